"""Enlarges a picture by any factor with sharp, even pixels: only their edges are blended."""

from machines.core.jit import compiled, entry, inline
from machines.core.picture import Picture, shown_row
from machines.core.records import Longs

WHOLE = 256
RED_AND_BLUE = 0xFF00FF
GREEN = 0x00FF00
SCAN_LINE_DEPTH = 96


@inline
def _blend(first: int, second: int, share: int) -> int:
    """`share` is the second colour's, out of WHOLE."""
    rest = WHOLE - share
    outer = (first & RED_AND_BLUE) * rest + (second & RED_AND_BLUE) * share
    middle = (first & GREEN) * rest + (second & GREEN) * share
    return (outer >> 8 & RED_AND_BLUE) | (middle >> 8 & GREEN)


@inline
def _source(place: int, source_size: int, target_size: int) -> tuple[int, int]:
    """The source pixel in which a target pixel starts, and the next one's share of it."""
    first = place * source_size // target_size
    beyond = (place + 1) * source_size - (first + 1) * target_size
    return first, max(0, min(beyond * WHOLE // source_size, WHOLE))


@compiled
def _widen(source: Longs, columns: Longs, target: Longs) -> None:
    for x in range(len(target)):
        first, share = columns[x] >> 16, columns[x] & 0xFFFF
        target[x] = _blend(source[first], source[first + 1], share) if share else source[first]


@entry
def scale(picture: Picture, target: Longs, width: int, scan_lines: bool, spare: Longs) -> None:
    """`target` is rows of `width`. `spare` has room for three such rows."""
    height = len(target) // width
    columns, upper, lower = spare[:width], spare[width : 2 * width], spare[2 * width : 3 * width]
    for x in range(width):
        first, share = _source(x, picture.width, width)
        columns[x] = first << 16 | share
    upper_row, lower_row = -1, -1
    for y in range(height):
        first, share = _source(y, picture.height, height)
        if first == lower_row:
            upper, lower, upper_row, lower_row = lower, upper, lower_row, -1
        if first != upper_row:
            _widen(shown_row(picture, first), columns, upper)
            upper_row = first
        line = target[y * width : (y + 1) * width]
        if share:
            _widen(shown_row(picture, first + 1), columns, lower)
            lower_row = first + 1
            for x in range(width):
                line[x] = _blend(upper[x], lower[x], share)
        else:
            line[:] = upper
        if scan_lines and height >= 2 * picture.height:
            within = (2 * y + 1) * picture.height * WHOLE // (2 * height) % WHOLE
            darkness = SCAN_LINE_DEPTH * within * within // (WHOLE * WHOLE)
            for x in range(width):
                line[x] = _blend(line[x], 0, darkness)
