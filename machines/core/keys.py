"""Key names that all machines share, and how text is typed on a US keyboard."""

import string
from collections.abc import Mapping

JOYSTICK_CONTROLS = ("up", "down", "left", "right", "fire", "fire2")
# The port, from 0, and the bit of each.
JOYSTICK_SWITCHES = {
    f"joy{port + 1}.{control}": (port, 1 << bit)
    for port in (0, 1)
    for bit, control in enumerate(JOYSTICK_CONTROLS)
}
JOYSTICK_KEYS = tuple(JOYSTICK_SWITCHES)
MOUSE_KEYS = ("mouse.left", "mouse.right")

# Further names that machines use where they have the key: shift, right-shift, ctrl, alt,
# right-alt, caps-lock, backspace, delete, insert, home, end, page-up, page-down, up, down, left,
# right, esc, f1 and so on, keypad-0 to keypad-9, keypad-enter, keypad-plus, keypad-minus,
# keypad-asterisk, keypad-slash, keypad-period.
PUNCTUATION = {
    "space": " ", "enter": "\n", "tab": "\t", "backspace": "\b", "esc": "\x1b",
    "grave": "`", "minus": "-", "equals": "=", "left-bracket": "[", "right-bracket": "]",
    "backslash": "\\", "semicolon": ";", "apostrophe": "'", "comma": ",", "period": ".",
    "slash": "/", "tilde": "~", "exclamation": "!", "at": "@", "hash": "#", "dollar": "$",
    "percent": "%", "caret": "^", "ampersand": "&", "asterisk": "*", "left-parenthesis": "(",
    "right-parenthesis": ")", "underscore": "_", "plus": "+", "left-brace": "{",
    "right-brace": "}", "bar": "|", "colon": ":", "quote": '"', "less": "<", "greater": ">",
    "question": "?",
}  # fmt: skip

_UNSHIFTED = string.ascii_lowercase + "1234567890`-=[]\\;',./"
_SHIFTED = string.ascii_uppercase + '!@#$%^&*()~_+{}|:"<>?'
_PAIRS = list(zip(_UNSHIFTED, _SHIFTED, strict=True))
_CONTROLS = " \n\t\b\x1b"
_NAMES = {character: name for name, character in PUNCTUATION.items()}

# The keys that type each character.
US_CHARACTERS: dict[str, tuple[str, ...]] = {
    **{plain: (_NAMES.get(plain, plain),) for plain in _UNSHIFTED + _CONTROLS},
    **{shifted: ("shift", _NAMES.get(plain, plain)) for plain, shifted in _PAIRS},
}

# What each key types, plain and shifted.
US_LEGENDS = {
    **{_NAMES.get(plain, plain): (plain, shifted) for plain, shifted in _PAIRS},
    **{_NAMES[control]: (control, control) for control in _CONTROLS},
    **{f"keypad-{_NAMES.get(sign, sign)}": (sign, sign) for sign in "0123456789+-*/.=()"},
}


def numbered(rows: Mapping[int, str]) -> dict[str, int]:
    """Keys' codes, from rows of names by the code of their first. A dash skips a code."""
    return {
        name: code
        for first, row in rows.items()
        for code, name in enumerate(row.split(), first)
        if name != "-"
    }
