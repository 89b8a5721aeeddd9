"""Sets text in a font and a style.

The picture of a text is one number with a bit for each pixel, column after column. Moving it is
then a shift, and each style is a few shifts of the whole.
"""

import functools
import itertools
from typing import NamedTuple

from machines.iigs.firmware.toolbox.quickdraw.typefaces import Style, Typeface

# A port's font flags
ALL_WIDEST = 0x0001
ALL_AS_ZERO = 0x0002
WHOLE_COLOURS = 0x0004

_ONE = 0x10000  # in fixed point
_ABOVE, _BELOW = 1, 2  # spare rows, for outlines and shadows
_EXTRA_WIDTHS = {Style.BOLD: 1, Style.OUTLINE: 1, Style.SHADOW: 2}
_UNDERLINE_DESCENT = 2  # a font with less can't be underlined


class Setting(NamedTuple):
    """A line of text. `left` and `top` place its stencil, from the pen."""

    stencil: bytes
    height: int
    left: int
    top: int
    width: int


class Lettering:
    def __init__(
        self, typeface: Typeface, style: int, flags: int, space_extra: int, character_extra: int
    ) -> None:
        self.typeface = typeface
        self.style = style & ~typeface.style
        self.height = _ABOVE + typeface.height + _BELOW
        self.extra_width = sum(n for each, n in _EXTRA_WIDTHS.items() if self.style & each)
        self._glyphs = [typeface.glyph(code) for code in range(256)]
        self._pictures: dict[int, int] = {}
        fixed = typeface.glyph(ord("0")).advance if flags & ALL_AS_ZERO else 0
        fixed = typeface.widest if flags & ALL_WIDEST else fixed
        self._steps = [
            glyph.advance and ((fixed or glyph.advance) + self.extra_width) * _ONE + character_extra
            for glyph in self._glyphs
        ]
        self._steps[ord(" ")] += space_extra
        slant = typeface.descent // 2 + 1 if self.style & Style.ITALIC else 0
        self._margin = 1 + slant - min(0, *(glyph.left for glyph in self._glyphs))

    def width(self, text: bytes) -> int:
        return (sum([self._steps[code] for code in text]) + _ONE // 2) // _ONE

    def edges(self, text: bytes) -> list[int]:
        """Where the pen is before each character, and after the last."""
        steps = itertools.accumulate([self._steps[code] for code in text], initial=_ONE // 2)
        return [step // _ONE for step in steps]

    def _slant(self, row: int) -> int:
        return (self.typeface.ascent - 1 - row) // 2 if self.style & Style.ITALIC else 0

    def _picture(self, code: int) -> int:
        if code not in self._pictures:
            glyph = self._glyphs[code]
            left = self._margin + glyph.left
            rows = ["0" * (left + self._slant(y)) + row for y, row in enumerate(glyph.rows)]
            columns = itertools.zip_longest(*rows, fillvalue="0")
            bits = "".join("".join(column).ljust(self.height, "0") for column in columns)
            self._pictures[code] = int(bits[::-1] or "0", 2) << _ABOVE
        return self._pictures[code]

    def _spread(self, picture: int) -> int:
        picture |= picture << self.height | picture >> self.height
        return picture | picture << 1 | picture >> 1

    def _styled(self, picture: int, width: int) -> int:
        column = self.height
        if self.style & Style.BOLD:
            picture |= picture << column
        if self.style & Style.UNDERLINE and self.typeface.descent >= _UNDERLINE_DESCENT:
            row = ((1 << width * column) - 1) // ((1 << column) - 1)
            underline = row << self._margin * column + _ABOVE + self.typeface.ascent + 1
            picture |= underline & ~self._spread(picture)
        if self.style & (Style.OUTLINE | Style.SHADOW):
            around = self._spread(picture)
            if self.style & Style.SHADOW:
                around |= around << column | around << 1 | around << column + 1
            picture = around & ~picture
        return picture

    def set(self, text: bytes, edges: list[int]) -> Setting:
        picture, start = 0, min(edges)
        for code, x in zip(text, edges, strict=False):
            picture |= self._picture(code) << (x - start) * self.height
        picture = self._styled(picture, max(edges) - start)
        size = picture.bit_length()
        return Setting(
            picture.to_bytes((size + 7) // 8, "little"),
            self.height,
            start - self._margin,
            -self.typeface.ascent - _ABOVE,
            size // self.height + 1,
        )


lettering = functools.lru_cache(maxsize=64)(Lettering)
