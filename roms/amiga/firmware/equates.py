"""Prints, for the assembler, the layouts and numbers that the ROM shares with Python, and the font.

A field is Task_state, a size Task_SIZE, and an enumeration's member TaskState_READY.
"""

import enum
import importlib
from collections.abc import Iterator
from pathlib import Path

from machines.core.structures import Field, Structure
from machines.formats import font_art

MODULES = (
    "traps", "exec.structures", "devices.structures", "graphics.structures",
    "intuition.structures", "dos.structures",
)  # fmt: skip
CHARACTERS = 192


def equates() -> Iterator[tuple[str, int]]:
    for module in MODULES:
        for name, kind in vars(
            importlib.import_module(f"machines.amiga.firmware.{module}")
        ).items():
            if isinstance(kind, enum.EnumType):
                members: dict[str, enum.Enum] = dict(kind.__members__)
                yield from ((f"{name}_{key}", member.value) for key, member in members.items())
            elif isinstance(kind, type) and issubclass(kind, Structure):
                yield f"{name}_SIZE", kind.SIZE
                fields = (item for item in vars(kind).items() if isinstance(item[1], Field))
                yield from ((f"{name}_{key}", field.offset) for key, field in fields)


def font_rows() -> list[bytes]:
    """Each line of all the glyphs, side by side."""
    font = font_art.parse(Path(__file__).with_name("font.txt").read_text(encoding="utf-8"))
    if len(font) != CHARACTERS * font_art.HEIGHT:
        raise SystemExit("font.txt: a glyph is missing or isn't 8 lines high")
    return [font[row :: font_art.HEIGHT] for row in range(font_art.HEIGHT)]


def main() -> None:
    for name, value in dict(equates()).items():
        print(f"{name} = {value}")
    print(f"CHARACTERS = {CHARACTERS}\n.macro glyph_rows")
    for row in font_rows():
        print(".byte", ",".join(map(str, row)))
    print(".endm")


if __name__ == "__main__":
    main()
