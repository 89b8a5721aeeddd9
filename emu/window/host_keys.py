"""The host's keys by position, under the names that they have on a US keyboard."""

import string

import pygame

_SPELLINGS = {
    "RETURN": "enter", "ESCAPE": "esc", "LEFTBRACKET": "left-bracket",
    "RIGHTBRACKET": "right-bracket", "NONUSHASH": "backslash", "NONUSBACKSLASH": "backslash",
    "CAPSLOCK": "caps-lock", "NUMLOCKCLEAR": "num-lock", "SCROLLLOCK": "scroll-lock",
    "PRINTSCREEN": "print-screen", "PAGEUP": "page-up", "PAGEDOWN": "page-down",
    "LSHIFT": "shift", "RSHIFT": "right-shift", "LCTRL": "ctrl", "RCTRL": "right-ctrl",
    "LALT": "alt", "RALT": "right-alt", "LGUI": "left-gui", "RGUI": "right-gui",
    "KP_ENTER": "keypad-enter", "KP_PLUS": "keypad-plus", "KP_MINUS": "keypad-minus",
    "KP_MULTIPLY": "keypad-asterisk", "KP_DIVIDE": "keypad-slash", "KP_PERIOD": "keypad-period",
}  # fmt: skip
_SPELLINGS |= {f"KP_{digit}": f"keypad-{digit}" for digit in string.digits}
_SPELLINGS |= {
    name.upper(): name
    for name in (
        *string.ascii_lowercase,
        *string.digits,
        *(f"f{number}" for number in range(1, 13)),
        *("space", "tab", "backspace", "minus", "equals", "backslash", "semicolon", "apostrophe"),
        *("grave", "comma", "period", "slash", "pause", "insert", "delete", "home", "end"),
        *("up", "down", "left", "right"),
    )
}

NAMES: dict[int, str] = {getattr(pygame, f"KSCAN_{sdl}"): name for sdl, name in _SPELLINGS.items()}
