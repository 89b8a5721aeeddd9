"""The keys by name, with the scan codes of the 83-key keyboard."""

from machines.core.keys import JOYSTICK_KEYS, MOUSE_KEYS, numbered

_ROWS = {
    0x01: "esc 1 2 3 4 5 6 7 8 9 0 minus equals backspace",
    0x0F: "tab q w e r t y u i o p left-bracket right-bracket enter",
    0x1D: "ctrl a s d f g h j k l semicolon apostrophe grave",
    0x2A: "shift backslash z x c v b n m comma period slash right-shift keypad-asterisk",
    0x38: "alt space caps-lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 num-lock scroll-lock",
    0x47: "keypad-7 keypad-8 keypad-9 keypad-minus keypad-4 keypad-5 keypad-6 keypad-plus",
    0x4F: "keypad-1 keypad-2 keypad-3 keypad-0 keypad-period",
}
# Further legends on the same keys, and keys that only later keyboards have twice.
_ALIASES = {
    "home": "keypad-7", "up": "keypad-8", "page-up": "keypad-9", "left": "keypad-4",
    "right": "keypad-6", "end": "keypad-1", "down": "keypad-2", "page-down": "keypad-3",
    "insert": "keypad-0", "delete": "keypad-period", "break": "scroll-lock",
    "print-screen": "keypad-asterisk", "keypad-enter": "enter", "keypad-slash": "slash",
    "right-alt": "alt", "right-ctrl": "ctrl",
}  # fmt: skip

CODES = numbered(_ROWS)
CODES |= {alias: CODES[name] for alias, name in _ALIASES.items()}
KEYS = (*CODES, *JOYSTICK_KEYS, *MOUSE_KEYS)
# What the host's keys stand for, where the PC has no key of that name.
HOST_KEYS = {"pause": "break"}
