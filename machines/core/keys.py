"""Key names that all machines share, and how text is typed on a US keyboard."""

import string

JOYSTICK_CONTROLS = ("up", "down", "left", "right", "fire", "fire2")
JOYSTICK_KEYS = tuple(f"joy{port}.{control}" for port in (1, 2) for control in JOYSTICK_CONTROLS)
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
_NAMES = {character: name for name, character in PUNCTUATION.items()}

US_CHARACTERS: dict[str, tuple[str, ...]] = {
    **{plain: (_NAMES.get(plain, plain),) for plain in _UNSHIFTED + " \n\t\b\x1b"},
    **{
        shifted: ("shift", _NAMES.get(plain, plain))
        for plain, shifted in zip(_UNSHIFTED, _SHIFTED, strict=True)
    },
}
