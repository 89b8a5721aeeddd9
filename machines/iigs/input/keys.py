"""The keyboard's keys: their names, ADB codes and characters."""

from machines.core.keys import US_CHARACTERS
from machines.iigs.input.adb import Modifier

# In the order of their codes; a dash marks one that is unused.
_LAYOUT = """
a s d f h g z x c v - b q w e r
y t 1 2 3 4 6 5 equals 9 7 minus 8 0 right-bracket o
u left-bracket i p enter l j apostrophe k semicolon backslash comma slash n m period
tab space grave backspace - esc ctrl open-apple shift caps-lock option left right down up -
- keypad-period - keypad-asterisk - keypad-plus - clear - - - keypad-slash keypad-enter -
keypad-minus - - keypad-equals keypad-0 keypad-1 keypad-2 keypad-3 keypad-4 keypad-5 keypad-6
keypad-7 - keypad-8 keypad-9 - - -
f5 f6 f7 f3 f8 f9 - - - - - - - f10 - -
- - - - - - f4 - f2 - f1
"""
CODES = {name: code for code, name in enumerate(_LAYOUT.split()) if name != "-"}
NAMES = {code: name for name, code in CODES.items()}
_FUNCTION_KEYS = {f"f{number}" for number in range(1, 11)}
RELEASED = 0x80  # added to a code

MODIFIERS = {
    "shift": Modifier.SHIFT,
    "ctrl": Modifier.CONTROL,
    "open-apple": Modifier.OPEN_APPLE,
    "option": Modifier.OPTION,
}
HOST_KEYS = {
    "right-shift": "shift", "right-ctrl": "ctrl", "alt": "open-apple", "left-gui": "open-apple",
    "right-alt": "option", "right-gui": "option", "delete": "backspace", "num-lock": "clear",
}  # fmt: skip

_CHARACTERS = {keys: ord(character) for character, keys in US_CHARACTERS.items()} | {
    ("enter",): 0x0D, ("backspace",): 0x7F, ("clear",): 0x18,
    ("left",): 0x08, ("right",): 0x15, ("down",): 0x0A, ("up",): 0x0B,
    ("asterisk",): ord("*"), ("plus",): ord("+"),
}  # fmt: skip
_CONTROLLED = {ord("2"): 0x00, ord("6"): 0x1E, ord("-"): 0x1F}


def keystroke(key: str, modifiers: int) -> int:
    """The modifiers, then the character."""
    if key in _FUNCTION_KEYS:
        # The extended keyboard's extra keys have no character: their code comes, as the keypad's.
        return (modifiers | Modifier.KEYPAD) << 8 | CODES[key]
    name = key.removeprefix("keypad-")
    character = plain = _CHARACTERS[name,]
    if name != key or key == "clear":
        return (modifiers | Modifier.KEYPAD) << 8 | character
    if modifiers & Modifier.SHIFT or (modifiers & Modifier.CAPS_LOCK and chr(plain).isalpha()):
        character = _CHARACTERS.get(("shift", name), plain)
    if modifiers & Modifier.CONTROL:
        is_letter = ord("@") <= character <= ord("~") and name != "grave"
        character = character & 0x1F if is_letter else _CONTROLLED.get(plain, character)
    return modifiers << 8 | character
