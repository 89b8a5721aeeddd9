"""The palette and the 256 tiles: the drawings, then the font in white and in gold."""

import re
from collections.abc import Iterable, Sequence

from sources import GAME, lines_of

from machines.formats import font_art

Picture = list[str]  # rows of the palette's letters

HEIGHT = 11
NARROW, WIDE = 8, 12
COLUMNS = 40
THEMES = 4
WHITE, GOLD = 64, 160  # the tiles of the two spaces
FONT = GAME / "../../roms/msx/font/font.txt"

# view.c animates those from the gem up to the hero.
NAMES = """blank rock rock_2 ledge ledge_2 brick earth earth_2 boulder left_arrow right_arrow
balloon slash backslash mine arrival clock cage bomb crate blast gem gem_2 door open_door
open_door_2 teleport teleport_2 monster monster_2 sprite sprite_2 hero hero_2 hero_left
hero_left_2 hero_dead hero_won""".split()
MIRRORED = {
    "left_arrow": "right_arrow",
    "backslash": "slash",
    "hero_left": "hero",
    "hero_left_2": "hero_2",
}
INKS = ("wwwwGGGG", "yyyyoooo")  # by a letter's row

_PALETTE = lines_of(GAME / "art/palette.txt")
LETTERS = "".join(line[0] for line in _PALETTE)


def palette(theme: int) -> list[int]:
    """As 0xRGB."""
    return [int(colours[theme % len(colours)], 16) for _, *colours, _ in _PALETTE]


def palettes() -> list[int]:
    return [colour for theme in range(THEMES) for colour in palette(theme)]


def drawings(width: int) -> dict[str, Picture]:
    lines = lines_of(GAME / "art" / {NARROW: "narrow.txt", WIDE: "wide.txt"}[width])
    found = {"blank": ["." * width] * HEIGHT}
    for top in range(0, len(lines), HEIGHT + 1):
        for name, *rows in zip(*lines[top : top + HEIGHT + 1], strict=True):
            if any(len(row) != width for row in rows):
                raise SystemExit(f"the tile {name} isn't {width} pixels wide")
            found[name] = rows
    return found | {name: [row[::-1] for row in found[of]] for name, of in MIRRORED.items()}


def _glyphs() -> list[Picture]:
    font = font_art.parse(FONT.read_text("ascii"))
    rows = [f"{dots:08b}".replace("0", ".").replace("1", "#") for dots in font]
    glyphs = [rows[top : top + font_art.HEIGHT] for top in range(0, len(rows), font_art.HEIGHT)]
    return glyphs[ord(" ") : ord(" ") + GOLD - WHITE]


def _letter(glyph: Picture, width: int, inks: str) -> Picture:
    has_three_stems = sum("#.#.#" in row for row in glyph) > 1
    rows = []
    for row, ink in zip(glyph, inks, strict=True):
        if width == WIDE:
            row = "".join(pixel * 2 for pixel in f".{row}")[1 : WIDE + 1]
        elif has_three_stems:
            row = f"{row[0]}{row[:5]}{row[4]}."
        else:
            # Bold, except where that would close a gap.
            row = re.sub(r"#\.(?=\.)", "##", f".{row}")[:NARROW]
        rows.append(row.replace("#", ink))
    blank = "." * width
    return [blank, blank, *rows, blank]


def tiles(width: int, inks: tuple[str, str] = INKS) -> list[Picture]:
    drawn = drawings(width)
    pictures = [drawn[name] for name in NAMES] + [drawn["blank"]] * (WHITE - len(NAMES))
    return pictures + [_letter(glyph, width, ink) for ink in inks for glyph in _glyphs()]


def packed(pixels: Sequence[int], bits: int) -> bytes:
    """The leftmost pixel is in the highest bits."""
    number = 0
    for pixel in pixels:
        number = number << bits | pixel
    return number.to_bytes(len(pixels) * bits // 8)


def nibbles(rows: Iterable[str]) -> bytes:
    return b"".join(packed([LETTERS.index(letter) for letter in row], 4) for row in rows)


def planes(rows: Iterable[str]) -> bytes:
    """Four bit planes, interleaved by row."""
    return b"".join(
        packed([LETTERS.index(letter) >> plane & 1 for letter in row], 1)
        for row in rows
        for plane in range(4)
    )


def cga(rows: Iterable[str]) -> bytes:
    pairs = {line[0]: line[-1] for line in _PALETTE}
    return b"".join(
        packed([int(pairs[letter][(x + y) % 2]) for x, letter in enumerate(row)], 2)
        for y, row in enumerate(rows)
    )


def side_by_side(pictures: Sequence[Picture]) -> Picture:
    return ["".join(rows) for rows in zip(*pictures, strict=True)]
