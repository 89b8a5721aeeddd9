"""What the keyboard's microcontroller makes of each key."""

from machines.core.keys import US_LEGENDS
from machines.iigs.input.adb import Modifier
from machines.iigs.keys import CODES

NAMES = {code: name for name, code in CODES.items()}
_FUNCTION_KEYS = {f"f{number}" for number in range(1, 11)}
RELEASED = 0x80  # added to a code

MODIFIERS = {
    "shift": Modifier.SHIFT,
    "ctrl": Modifier.CONTROL,
    "open-apple": Modifier.OPEN_APPLE,
    "option": Modifier.OPTION,
}

_SPECIAL = {
    "enter": 0x0D, "keypad-enter": 0x0D, "backspace": 0x7F, "clear": 0x18,
    "left": 0x08, "right": 0x15, "down": 0x0A, "up": 0x0B,
}  # fmt: skip
_CONTROLLED = {ord("2"): 0x00, ord("6"): 0x1E, ord("-"): 0x1F}


def keystroke(key: str, modifiers: int) -> int:
    """The modifiers, then the character."""
    if key in _FUNCTION_KEYS:
        # The extended keyboard's extra keys have no character: their code comes, as the keypad's.
        return (modifiers | Modifier.KEYPAD) << 8 | CODES[key]
    plain, shifted = [_SPECIAL[key]] * 2 if key in _SPECIAL else map(ord, US_LEGENDS[key])
    if key.startswith("keypad-") or key == "clear":
        return (modifiers | Modifier.KEYPAD) << 8 | plain
    is_locked = modifiers & Modifier.CAPS_LOCK and chr(plain).isalpha()
    character = shifted if modifiers & Modifier.SHIFT or is_locked else plain
    if modifiers & Modifier.CONTROL:
        is_letter = ord("@") <= character <= ord("~") and key != "grave"
        character = character & 0x1F if is_letter else _CONTROLLED.get(plain, character)
    return modifiers << 8 | character
