"""`data` writes the MSX layer's C data; `image FILE` joins the code, art and levels in a ROM."""

import sys
from pathlib import Path

import art
import sound
import title
from c_source import array
from sources import BUILD, levels

BANK = 0x2000
ART_BANK, LEVEL_BANK, BANKS = 2, 9, 16
LEVELS_PER_BANK = 4
CODE_START = 0x4000
SHEET_COLUMNS = 32
TITLE_LINE = 256 // SHEET_COLUMNS * art.HEIGHT
LINE = 256  # bytes, in screen 7
TONE_CLOCK = 3579545 / 32
LONGEST_PERIOD = 0xFFF
WAVE_SIZE = 32


def _palette_bytes(colour: int) -> tuple[int, int]:
    red, green, blue = ((colour >> shift & 15) // 2 for shift in (8, 4, 0))
    return red << 4 | blue, green


def write_data() -> None:
    layout = {
        "ART_BANK": ART_BANK,
        "LEVEL_BANK": LEVEL_BANK,
        "LEVELS_PER_BANK": LEVELS_PER_BANK,
        "TITLE_LINE": TITLE_LINE,
    }
    colours = (byte for colour in art.palettes() for byte in _palette_bytes(colour))
    waves = (level & 0xFF for voice in (0, 1, 2, 0) for level in sound.wave(voice, WAVE_SIZE))
    periods = sound.pitches(lambda hertz: TONE_CLOCK / hertz, LONGEST_PERIOD)
    files = {
        "layout.h": "".join(f"#define {name} {value}\n" for name, value in layout.items()),
        "palettes.h": array("static const byte palettes", colours),
        "waves.h": array("static const byte waves", waves)
        + array("static const unsigned periods", periods),
    }
    for name, text in files.items():
        (BUILD / "msx" / name).write_text(text)


def _filled(part: bytes, size: int, what: str) -> bytes:
    if len(part) > size:
        raise SystemExit(f"{what} takes {len(part)} bytes, and there is room for {size}")
    return part.ljust(size, b"\xff")


def _hidden_page() -> bytes:
    tiles = art.tiles(art.WIDE)
    strips = (tiles[at : at + SHEET_COLUMNS] for at in range(0, len(tiles), SHEET_COLUMNS))
    rows = [row for strip in strips for row in art.side_by_side(strip)] + title.picture(art.WIDE)
    return b"".join(art.nibbles([row]).ljust(LINE, b"\0") for row in rows)


def write_image(path: Path) -> None:
    code = (BUILD / "msx/code.bin").read_bytes()[CODE_START:]
    caves = b"".join(_filled(level, BANK // LEVELS_PER_BANK, "a level") for level in levels())
    path.write_bytes(
        _filled(code, ART_BANK * BANK, "the code")
        + _filled(_hidden_page(), (LEVEL_BANK - ART_BANK) * BANK, "the art")
        + _filled(caves, (BANKS - LEVEL_BANK) * BANK, "the levels")
    )


if __name__ == "__main__":
    write_data() if sys.argv[1] == "data" else write_image(Path(sys.argv[2]))
