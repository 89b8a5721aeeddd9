"""Whether text that was drawn is still on the screen, for the transcript."""

from machines.core.jit import entry, inline
from machines.core.records import Bytes
from machines.iigs.firmware.toolbox.quickdraw.pixels import has_ink


@inline
def _pixel_at(screen: Bytes, row_bytes: int, depth: int, x: int, y: int) -> int:
    index = y * row_bytes + (x * depth >> 3)
    if not 0 <= index < len(screen):
        return -1
    return screen[index] >> 8 - depth - (x * depth & 7) & (1 << depth) - 1


@entry
def shows(
    screen: Bytes, row_bytes: int, depth: int, stencil: Bytes, height: int, x: int, y: int
) -> bool:
    """Whether stamped text can still be made out, though it was since dimmed or recoloured.

    Only pixels of one column are compared, since dithered colours differ from column to column.
    """
    edges = contrasts = strokes = breaks = 0
    for column in range(8 * len(stencil) // height + 1):
        for row in range(height - 1):
            is_ink = has_ink(stencil, height, column, row)
            here = _pixel_at(screen, row_bytes, depth, x + column, y + row)
            if is_ink != has_ink(stencil, height, column, row + 1):
                below = _pixel_at(screen, row_bytes, depth, x + column, y + row + 1)
                edges, contrasts = edges + 1, contrasts + int(here != below)
            if is_ink and row + 2 < height and has_ink(stencil, height, column, row + 2):
                strokes += 1
                breaks += int(here != _pixel_at(screen, row_bytes, depth, x + column, y + row + 2))
    return 5 * contrasts >= edges and 6 * breaks <= strokes


@entry
def is_inked(
    screen: Bytes, row_bytes: int, depth: int, stencil: Bytes, height: int, x: int, y: int,
    colours: int,
) -> bool:  # fmt: skip
    """Whether nearly all of a stencil's pixels have those colours, and few of the others."""
    inks = kept = others = strays = 0
    for column in range(8 * len(stencil) // height + 1):
        bit = (x + column) * depth
        colour = colours >> (bit & 8) >> 8 - depth - (bit & 7) & (1 << depth) - 1
        for row in range(height):
            has_colour = int(_pixel_at(screen, row_bytes, depth, x + column, y + row) == colour)
            if has_ink(stencil, height, column, row):
                inks, kept = inks + 1, kept + has_colour
            else:
                others, strays = others + 1, strays + has_colour
    return 10 * kept >= 9 * inks and 3 * strays <= others
