"""Where each key is in the international keyboard's matrix, and each joystick switch."""

from machines.core.keys import JOYSTICK_CONTROLS

# From bit 0 to bit 7.
ROWS = (
    "0 1 2 3 4 5 6 7",
    "8 9 minus equals backslash left-bracket right-bracket semicolon",
    "apostrophe grave comma period slash accent a b",
    "c d e f g h i j",
    "k l m n o p q r",
    "s t u v w x y z",
    "shift ctrl graph caps-lock code f1 f2 f3",
    "f4 f5 esc tab stop backspace select enter",
    "space home insert delete left up down right",
    "keypad-asterisk keypad-plus keypad-slash keypad-0 keypad-1 keypad-2 keypad-3 keypad-4",
    "keypad-5 keypad-6 keypad-7 keypad-8 keypad-9 keypad-minus keypad-comma keypad-period",
)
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

# The row and the bit of each key.
KEYS = {
    key: (row, 1 << bit) for row, keys in enumerate(ROWS) for bit, key in enumerate(keys.split())
}
# The port and the bit of each switch.
JOYSTICKS = {
    f"joy{port + 1}.{control}": (port, 1 << bit)
    for port in (0, 1)
    for bit, control in enumerate(JOYSTICK_CONTROLS)
}
