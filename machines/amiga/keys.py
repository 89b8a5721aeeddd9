"""The keys by name, with their raw codes."""

from machines.core.keys import JOYSTICK_KEYS, MOUSE_KEYS, numbered

_ROWS = {
    0x00: "grave 1 2 3 4 5 6 7 8 9 0 minus equals backslash",
    0x0F: "keypad-0 q w e r t y u i o p left-bracket right-bracket",
    0x1D: "keypad-1 keypad-2 keypad-3 a s d f g h j k l semicolon apostrophe",
    0x2D: "keypad-4 keypad-5 keypad-6",
    0x31: "z x c v b n m comma period slash",
    0x3C: "keypad-period keypad-7 keypad-8 keypad-9",
    0x40: "space backspace tab keypad-enter enter esc delete",
    0x4A: "keypad-minus",
    0x4C: "up down right left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10",
    0x5A: "keypad-left-parenthesis keypad-right-parenthesis",
    0x5C: "keypad-slash keypad-asterisk keypad-plus help",
    0x60: "shift right-shift caps-lock ctrl alt right-alt left-amiga right-amiga",
}
CODES = numbered(_ROWS)
KEYS = (*CODES, *JOYSTICK_KEYS, *MOUSE_KEYS, "mouse.middle")
# What the host's keys stand for, where the Amiga has no key of that name.
HOST_KEYS = {
    "left-gui": "left-amiga",
    "right-gui": "right-amiga",
    "page-up": "left-amiga",
    "page-down": "right-amiga",
    "right-ctrl": "ctrl",
    "insert": "help",
    "home": "keypad-left-parenthesis",
    "end": "keypad-right-parenthesis",
}
RESET_CHORD = ("ctrl", "left-amiga", "right-amiga")
