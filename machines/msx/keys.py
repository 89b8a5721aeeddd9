"""The keys by name, with their places in the international keyboard's matrix."""

from machines.core.keys import JOYSTICK_KEYS, numbered

# Eight codes to a row of the matrix, from bit 0 to bit 7.
_ROWS = {
    0x00: "0 1 2 3 4 5 6 7",
    0x08: "8 9 minus equals backslash left-bracket right-bracket semicolon",
    0x10: "apostrophe grave comma period slash accent a b",
    0x18: "c d e f g h i j",
    0x20: "k l m n o p q r",
    0x28: "s t u v w x y z",
    0x30: "shift ctrl graph caps-lock code f1 f2 f3",
    0x38: "f4 f5 esc tab stop backspace select enter",
    0x40: "space home insert delete left up down right",
    0x48: "keypad-asterisk keypad-plus keypad-slash keypad-0 keypad-1 keypad-2 keypad-3 keypad-4",
    0x50: "keypad-5 keypad-6 keypad-7 keypad-8 keypad-9 keypad-minus keypad-comma keypad-period",
}
CODES = numbered(_ROWS)
KEYS = (*CODES, *JOYSTICK_KEYS)
# What the host's keys stand for, where the MSX has no key of that name.
HOST_KEYS = {
    "alt": "graph",
    "right-alt": "code",
    "f7": "select",
    "end": "select",
    "f8": "stop",
    "page-up": "stop",
    "pause": "stop",
    "page-down": "accent",
    "right-shift": "shift",
    "right-ctrl": "ctrl",
    "keypad-enter": "enter",
}


def switch_of(key: str) -> tuple[int, int]:
    """Its row in the matrix, and its bit."""
    row, column = divmod(CODES[key], 8)
    return row, 1 << column
