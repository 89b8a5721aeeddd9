"""The text on screen, read from the name table."""

import functools
import string

from machines.msx.v9938.background import names_of_line, pattern_bank, text_name_address
from machines.msx.v9938.modes import display_lines, is_text
from machines.msx.v9938.names import Mode, Register
from machines.msx.v9938.state import V9938

_ASCII = "".join(map(chr, range(ord(" "), ord("~") + 1)))
# The international character set shares these with the IBM PC's. The rest are mostly graphics.
_SHARED = {*_ASCII.encode(), *range(0x80, 0xB0), *range(0xE0, 0xFF)}
_STANDARD = "".join(
    bytes([code]).decode("cp437") if code in _SHARED else " " for code in range(256)
)


def _has_font(patterns: bytes, space: int) -> bool:
    """Whether the shapes from that name on look like a font in ASCII order."""

    def inked_rows(character: str) -> set[int]:
        start = 8 * (space + ord(character) - ord(" "))
        return {row for row, bits in enumerate(patterns[start : start + 8]) if bits}

    if inked_rows(" "):
        return False
    dash, period = inked_rows("-"), inked_rows(".")
    return (
        len(dash) in (1, 2)
        and dash <= {2, 3, 4, 5}
        and min(period, default=0) >= 4
        and all(len(inked_rows(sign)) >= 4 for sign in string.digits + string.ascii_uppercase)
    )


@functools.lru_cache(maxsize=8)
def _characters(patterns: bytes) -> str | None:
    """What each name stands for, if there is a font: programs load theirs at any code."""
    if _has_font(patterns, ord(" ")):
        return _STANDARD
    found = next((space for space in range(256) if _has_font(patterns, space)), None)
    return None if found is None else (" " * found + _ASCII).ljust(256)


def _text_names(vdp: V9938, row: int) -> bytes:
    """In eights, which the table's mask never splits: a run that waits for text reads it often."""
    columns = 80 if vdp.mode == Mode.TEXT_2 else 40
    starts = (text_name_address(vdp, row, column) for column in range(0, columns, 8))
    return b"".join(vdp.vram[start : start + 8] for start in starts)


def _row(vdp: V9938, row: int) -> str:
    line = 8 * row
    if is_text(vdp.mode):
        names = _text_names(vdp, row)
    else:
        line = (line + vdp.registers[Register.SCROLL]) & 0xFF
        names = bytes(names_of_line(vdp, line))
    start = pattern_bank(vdp, line)
    characters = _characters(bytes(vdp.vram[start : start + 8 * 256]))
    if vdp.mode in (Mode.GRAPHIC_2, Mode.GRAPHIC_3):
        if characters is None:
            return ""
        characters = "".join(sign if sign.isascii() else " " for sign in characters)  # not tiles
    return names.decode("latin-1").translate(characters or _STANDARD).rstrip()


def text(vdp: V9938) -> str:
    tiled = vdp.mode in (Mode.GRAPHIC_1, Mode.GRAPHIC_2, Mode.GRAPHIC_3)
    if not vdp.display_on or not (tiled or is_text(vdp.mode)):
        return ""
    return "\n".join(_row(vdp, row) for row in range(-(-display_lines(vdp) // 8))).rstrip()
