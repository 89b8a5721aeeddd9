"""One plain face, drawn from strokes at any size, in place of the system disk's families."""

import functools
import itertools
import unicodedata
from typing import NamedTuple, TypeAlias

from machines.iigs.firmware.toolbox.quickdraw import art
from machines.iigs.firmware.toolbox.quickdraw.typefaces import MISSING, Glyph, Typeface

Stroke: TypeAlias = list[tuple[int, int]]
Dots: TypeAlias = set[tuple[int, int]]

# The drawings' grid
_RIGHT, _BASELINE, _SMALL, _CAPITAL = 8, 2, 8, 11
_USUAL_WIDTH = 4
_BOX = (_USUAL_WIDTH, [[(0, 2), (0, 11), (8, 11), (8, 2), (0, 2)]])


class Family(NamedTuple):
    name: bytes
    letter_width: float  # a usual letter's, from its first stem to its last, over the size
    is_fixed: bool = False


FAMILIES = {
    2: Family(b"New York", 0.36),
    3: Family(b"Geneva", 0.36),
    4: Family(b"Monaco", 0.40, is_fixed=True),
    5: Family(b"Venice", 0.36),
    20: Family(b"Times", 0.28),
    21: Family(b"Helvetica", 0.32),
    22: Family(b"Courier", 0.40, is_fixed=True),
}
SIZES = (9, 10, 12, 14, 18, 24)  # that are listed


@functools.cache
def _drawings() -> dict[str, tuple[int, list[Stroke]]]:
    found = {}
    for line in art.text_of("stroke-font.txt").partition("\n\n")[2].splitlines():
        name, width, *strokes = line.split()
        points = [[divmod(byte, 16) for byte in bytes.fromhex(stroke)] for stroke in strokes]
        found[name if len(name) == 1 else chr(int(name, 16))] = int(width), points
    return found


class _Pen:
    def __init__(self, family: Family, size: int) -> None:
        self.family, self.size = family, size
        self.thickness = max(round(size / 12 - 0.1), 1)
        self.descent = max(round(size * 0.2), 1)
        self.ascent = max(size - self.descent, 3)
        capital = max(round(size * 0.72), 3) - self.thickness
        self.levels = {
            0: -self.descent,
            _BASELINE: 0,
            _SMALL: round(capital * 0.68),
            _CAPITAL: capital,
        }
        self.usual = max(round(size * family.letter_width), 2)

    def height_of(self, level: int) -> int:
        low, high = next(pair for pair in itertools.pairwise(self.levels) if level <= pair[1])
        rise = (self.levels[high] - self.levels[low]) * (level - low) / (high - low)
        return self.levels[low] + int(rise + 0.5)

    def dots(self, strokes: list[Stroke], width: int) -> Dots:
        dots: Dots = set()
        for stroke in strokes:
            # Rounding away from the middle keeps letters symmetrical.
            points = [(_across(x, width), self.height_of(y)) for x, y in stroke]
            for (x, y), (to_x, to_y) in itertools.pairwise([points[0], *points]):
                steps = max(abs(to_x - x), abs(to_y - y), 1)
                dots |= {
                    (round(x + (to_x - x) * n / steps), round(y + (to_y - y) * n / steps))
                    for n in range(steps + 1)
                }
        return dots

    def glyph(self, character: str) -> Glyph:
        letter, *accents = list(unicodedata.normalize("NFD", character))
        quarters, strokes = _drawings().get(letter, (1, []) if letter.isspace() else _BOX)
        if accents and letter == "i":
            quarters, strokes = 2, [[(_RIGHT // 2, _BASELINE), (_RIGHT // 2, _SMALL)]]
        width = round(self.usual * quarters / _USUAL_WIDTH)
        width = min(width, self.usual) if self.family.is_fixed else width
        width += width % 2 if letter in "AMTVWYmvwy" else 0  # these have a middle column
        dots = self.dots(strokes, width)
        for accent in accents if letter.islower() else ():
            dots |= self.dots(_drawings().get(accent, (0, []))[1], width)
        spread = range(self.thickness)
        dots = {(x + dx, y + dy) for x, y in dots for dx in spread for dy in spread}
        rows = tuple(
            "".join("01"[(x, y) in dots] for x in range(width + self.thickness))
            for y in reversed(range(-self.descent, self.ascent))
        )
        cell = self.usual if self.family.is_fixed else width
        return Glyph(cell + 2 * self.thickness, (cell - width + 1) // 2, rows)


def _across(x: int, width: int) -> int:
    nearer = int(min(x, _RIGHT - x) * width / _RIGHT + 0.5)
    return nearer if 2 * x <= _RIGHT else width - nearer


@functools.lru_cache(maxsize=16)
def typeface(family: int, size: int) -> Typeface:
    pen = _Pen(FAMILIES[family], size)
    glyphs = {MISSING: pen.glyph("\ufffd"), ord("\t"): pen.glyph(" ")}
    for code in range(ord(" "), MISSING):
        character = bytes([code]).decode("mac_roman")
        if character.isspace() or unicodedata.normalize("NFD", character)[0] in _drawings():
            glyphs[code] = pen.glyph(character)
    glyphs |= dict.fromkeys(b"\0\r", Glyph(0, 0, ()))
    widest = max(glyph.advance for glyph in glyphs.values())
    return Typeface(family, 0, size, pen.ascent, pen.descent, 1, widest, glyphs)
