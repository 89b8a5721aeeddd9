"""QuickDraw's pixel loops. They reach memory as the CPU does, so shadowing works.

Coordinates count from a pixel map's top left pixel. `boxes` and `clip` hold rectangles from the
top down, each as its top, left, bottom and right.
"""

import enum
from typing import Annotated

from machines.core.jit import compiled, entry, inline
from machines.core.lines import run_in_row
from machines.core.records import Bytes, Ints, Record
from machines.iigs.mapping import OFFSET, Kind
from machines.iigs.state import SLOW_RAM_SIZE, Iigs

PATTERN_ROWS = 8
PATTERN_ROW_BYTES = 4
PATTERN_SIZE = PATTERN_ROWS * PATTERN_ROW_BYTES


class Mode(enum.IntEnum):
    """An operation, to which FORE (for text: leave the background) and NOT can be added."""

    COPY = 0
    OR = 1
    XOR = 2
    BIC = 3
    FORE = 4
    NOT = 0x8000


OPERATION = 3


class Pixmap(Record):
    image: int
    row_bytes: int
    depth: int  # bits in a pixel


class Brush(Record):
    """A pattern and a mask, as the bytes that they are in a pixel map."""

    mode: int
    inks: Annotated[Bytes, PATTERN_SIZE]
    masks: Annotated[Bytes, PATTERN_SIZE]


@inline
def _load(m: Iigs, address: int) -> int:
    page = m.read_pages[address >> 8 & 0xFFFF]
    kind, at = page & ~OFFSET, (page & OFFSET) + (address & 0xFF)
    if kind == Kind.FAST:
        return m.ram[at]
    if kind == Kind.SLOW:
        return m.slow_ram[at]
    return m.rom[at] if kind == Kind.ROM else 0


@inline
def _store(m: Iigs, address: int, value: int) -> None:
    page = m.write_pages[address >> 8 & 0xFFFF]
    kind, at = page & ~OFFSET, (page & OFFSET) + (address & 0xFF)
    if kind == Kind.FAST or kind == Kind.SHADOWED:
        m.ram[at] = value
    if kind == Kind.SLOW or kind == Kind.SHADOWED:
        m.slow_ram[at & (SLOW_RAM_SIZE - 1)] = value


@inline
def _apply(m: Iigs, address: int, ink: int, mask: int, mode: int) -> None:
    old, operation = _load(m, address), mode & OPERATION
    if mode & Mode.NOT:
        ink ^= 0xFF
    if operation == Mode.OR:
        ink |= old
    elif operation == Mode.XOR:
        ink ^= old
    elif operation == Mode.BIC:
        ink = old & ~ink
    _store(m, address, (old & ~mask | ink & mask) & 0xFF)


@inline
def _share(column: int, first_bit: int, end_bit: int) -> int:
    """The bits of a row's byte that lie in a run."""
    return 0xFF >> max(first_bit - 8 * column, 0) & 0xFF << max(8 * column + 8 - end_bit, 0)


@inline
def _in_pattern(y: int, column: int) -> int:
    return (y & PATTERN_ROWS - 1) * PATTERN_ROW_BYTES + (column & PATTERN_ROW_BYTES - 1)


@compiled
def _paint_run(m: Iigs, to: Pixmap, brush: Brush, y: int, left: int, right: int) -> None:
    row, first_bit, end_bit = to.image + y * to.row_bytes, left * to.depth, right * to.depth
    for column in range(first_bit >> 3, end_bit + 7 >> 3):
        place = _in_pattern(y, column)
        mask = brush.masks[place] & _share(column, first_bit, end_bit)
        _apply(m, row + column, brush.inks[place], mask, brush.mode)


@entry
def paint(m: Iigs, to: Pixmap, brush: Brush, boxes: Ints) -> None:
    for n in range(0, len(boxes), 4):
        for y in range(boxes[n], boxes[n + 2]):
            _paint_run(m, to, brush, y, boxes[n + 1], boxes[n + 3])


@entry
def paint_line(
    m: Iigs, to: Pixmap, brush: Brush, clip: Ints,
    x: int, y: int, across: int, down: int, pen_width: int, pen_height: int,
) -> None:  # fmt: skip
    """`down` isn't negative. The pen hangs below and to the right, and no pixel is drawn twice."""
    for n in range(0, len(clip), 4):
        for row in range(max(clip[n], y), min(clip[n + 2], y + down + pen_height)):
            near, _ = run_in_row(max(row - y - pen_height + 1, 0), abs(across), down)
            _, far = run_in_row(min(row - y, down), abs(across), down)
            left = max(x + near if across >= 0 else x - far, clip[n + 1])
            right = min((x + far if across >= 0 else x - near) + pen_width, clip[n + 3])
            if left < right:
                _paint_run(m, to, brush, row, left, right)


@entry
def gather(m: Iigs, address: int, row_bytes: int, rows: int, into: Bytes) -> None:
    """Copy a rectangle of bytes, as wide as fills `into`."""
    width = len(into) // rows
    for y in range(rows):
        for column in range(width):
            into[y * width + column] = _load(m, address + y * row_bytes + column)


@entry
def sample(m: Iigs, source: Pixmap, columns: Ints, rows: Ints, into: Bytes) -> None:
    """Collect the pixels at which those rows and columns cross. `into` starts as zeros."""
    width, depth = len(into) // len(rows), source.depth
    for y in range(len(rows)):
        row = source.image + rows[y] * source.row_bytes
        for x in range(len(columns)):
            bit = columns[x] * depth
            pixel = _load(m, row + (bit >> 3)) >> 8 - depth - (bit & 7) & (1 << depth) - 1
            into[y * width + (x * depth >> 3)] |= pixel << 8 - depth - (x * depth & 7)


@inline
def _byte_at(row: Bytes, bit: int) -> int:
    index = bit >> 3
    high = row[index] if 0 <= index < len(row) else 0
    low = row[index + 1] if 0 <= index + 1 < len(row) else 0
    return (high << 8 | low) >> 8 - (bit & 7) & 0xFF


@entry
def place(
    m: Iigs, to: Pixmap, boxes: Ints, image: Bytes, mask: Bytes,
    row_bytes: int, x: int, y: int, mode: int,
) -> None:  # fmt: skip
    """Draw an image whose top left pixel belongs at x, y. An empty mask lets all through."""
    for n in range(0, len(boxes), 4):
        first_bit, end_bit = boxes[n + 1] * to.depth, boxes[n + 3] * to.depth
        for row in range(boxes[n], boxes[n + 2]):
            start = (row - y) * row_bytes
            for column in range(first_bit >> 3, end_bit + 7 >> 3):
                bit, share = 8 * column - x * to.depth, _share(column, first_bit, end_bit)
                if len(mask):
                    share &= _byte_at(mask[start : start + row_bytes], bit)
                ink = _byte_at(image[start : start + row_bytes], bit)
                _apply(m, to.image + row * to.row_bytes + column, ink, share, mode)


@inline
def has_ink(stencil: Bytes, height: int, x: int, y: int) -> bool:
    """A stencil has a bit for each pixel, column by column."""
    bit = x * height + y
    return 0 <= bit < 8 * len(stencil) and stencil[bit >> 3] >> (bit & 7) & 1 != 0


@entry
def stamp(
    m: Iigs, to: Pixmap, brush: Brush, boxes: Ints, stencil: Bytes,
    height: int, x: int, y: int, paper: Ints, paper_colours: int,
) -> None:  # fmt: skip
    """Draw text in the brush's ink. The background is one box, in a word of colours."""
    depth, is_negative = to.depth, brush.mode & Mode.NOT != 0
    for n in range(0, len(boxes), 4):
        for row in range(boxes[n], boxes[n + 2]):
            for at in range(boxes[n + 1], boxes[n + 3]):
                column = at * depth >> 3
                has_paper = paper[0] <= row < paper[2] and paper[1] <= at < paper[3]
                spot = _in_pattern(row, column)
                is_ink = has_ink(stencil, height, at - x, row - y) != (is_negative and has_paper)
                if is_ink or (has_paper and not brush.mode & Mode.FORE):
                    ink = brush.inks[spot] if is_ink else paper_colours >> 8 * (column & 1) & 0xFF
                    mask = brush.masks[spot] & _share(column, at * depth, (at + 1) * depth)
                    address = to.image + row * to.row_bytes + column
                    _apply(m, address, ink, mask, brush.mode & OPERATION)
