"""The US keymap: what each raw key types."""

from machines.amiga.firmware.devices.structures import Code, Qualifier
from machines.amiga.keys import CODES
from machines.core.keys import US_LEGENDS

CSI = "\x9b"
LEFT, RIGHT = CODES["left"], CODES["right"]
KEYPAD = {code for name, code in CODES.items() if name.startswith("keypad-")}

# Plain, and shifted.
_SPECIAL = {
    **dict.fromkeys(("enter", "keypad-enter"), ("\r", "\r")),
    "delete": ("\x7f", "\x7f"),
    "up": (f"{CSI}A", f"{CSI}T"),
    "down": (f"{CSI}B", f"{CSI}S"),
    "right": (f"{CSI}C", f"{CSI} @"),
    "left": (f"{CSI}D", f"{CSI} A"),
    **{f"f{n + 1}": (f"{CSI}{n}~", f"{CSI}1{n}~") for n in range(10)},
    "help": (f"{CSI}?~", f"{CSI}?~"),
}
KEYS = {CODES[name]: texts for name, texts in (US_LEGENDS | _SPECIAL).items() if name in CODES}


def typed(code: int, qualifier: int) -> str:
    if code & Code.UP or code not in KEYS:
        return ""
    plain, shifted = KEYS[code]
    if qualifier & Qualifier.CONTROL and len(plain) == 1 and "@" <= plain < "\x7f":
        return chr(ord(plain) & 0x1F)
    is_locked = qualifier & Qualifier.CAPSLOCK and plain.isalpha()
    return shifted if qualifier & Qualifier.SHIFT or is_locked else plain
