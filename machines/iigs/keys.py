"""The keys by name, with their ADB codes."""

from machines.core.keys import JOYSTICK_KEYS, numbered

_ROWS = {
    0x00: "a s d f h g z x c v - b q w e r",
    0x10: "y t 1 2 3 4 6 5 equals 9 7 minus 8 0 right-bracket o",
    0x20: "u left-bracket i p enter l j apostrophe k semicolon backslash comma slash n m period",
    0x30: "tab space grave backspace - esc ctrl open-apple shift caps-lock option",
    0x3B: "left right down up",
    0x41: "keypad-period - keypad-asterisk - keypad-plus - clear",
    0x4B: "keypad-slash keypad-enter - keypad-minus",
    0x51: "keypad-equals keypad-0 keypad-1 keypad-2 keypad-3 keypad-4 keypad-5 keypad-6 keypad-7",
    0x5B: "keypad-8 keypad-9",
    0x60: "f5 f6 f7 f3 f8 f9",
    0x6D: "f10",
    0x76: "f4 - f2 - f1",
}
CODES = numbered(_ROWS)
KEYS = (*CODES, *JOYSTICK_KEYS, "mouse.left")
# What the host's keys stand for, where the IIGS has no key of that name.
HOST_KEYS = {
    "right-shift": "shift", "right-ctrl": "ctrl", "alt": "open-apple", "left-gui": "open-apple",
    "right-alt": "option", "right-gui": "option", "delete": "backspace", "num-lock": "clear",
}  # fmt: skip
