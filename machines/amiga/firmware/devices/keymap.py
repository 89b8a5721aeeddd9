"""The US keymap: what each raw key types."""

from machines.amiga.firmware.devices.structures import Code, Qualifier

CSI = "\x9b"
_ROWS = {
    0x00: ("`1234567890-=\\", "~!@#$%^&*()_+|"),
    0x10: ("qwertyuiop[]", "QWERTYUIOP{}"),
    0x20: ("asdfghjkl;'", 'ASDFGHJKL:"'),
    0x31: ("zxcvbnm,./", "ZXCVBNM<>?"),
    0x40: (" \b\t\r\r\x1b\x7f", " \b\t\r\r\x1b\x7f"),
}
_KEYPAD_ROWS = {0x0F: "0", 0x1D: "123", 0x2D: "456", 0x3C: ".789", 0x4A: "-", 0x5A: "()/*+"}
ENTER, UP, DOWN, RIGHT, LEFT, F1, HELP = 0x43, 0x4C, 0x4D, 0x4E, 0x4F, 0x50, 0x5F

_KEYPAD = {
    first + n: (text, text) for first, row in _KEYPAD_ROWS.items() for n, text in enumerate(row)
}
KEYPAD = {*_KEYPAD, ENTER}
# Plain, and shifted.
KEYS: dict[int, tuple[str, str]] = {
    **{
        first + n: pair
        for first, (plain, shifted) in _ROWS.items()
        for n, pair in enumerate(zip(plain, shifted, strict=True))
    },
    **_KEYPAD,
    UP: (f"{CSI}A", f"{CSI}T"),
    DOWN: (f"{CSI}B", f"{CSI}S"),
    RIGHT: (f"{CSI}C", f"{CSI} @"),
    LEFT: (f"{CSI}D", f"{CSI} A"),
    **{F1 + n: (f"{CSI}{n}~", f"{CSI}1{n}~") for n in range(10)},
    HELP: (f"{CSI}?~", f"{CSI}?~"),
}


def typed(code: int, qualifier: int) -> str:
    if code & Code.UP or code not in KEYS:
        return ""
    plain, shifted = KEYS[code]
    if qualifier & Qualifier.CONTROL and len(plain) == 1 and "@" <= plain < "\x7f":
        return chr(ord(plain) & 0x1F)
    is_locked = qualifier & Qualifier.CAPSLOCK and plain.isalpha()
    return shifted if qualifier & Qualifier.SHIFT or is_locked else plain
