"""The pixel loops behind every drawing call: a masked blit, a line and a polygon's mask.

What happens to a plane is a truth table of four bits, indexed by twice the source's bit plus the
target's: the upper half of a blitter minterm.
"""

from typing import Annotated

from machines.amiga.firmware.memory import ADDRESS_MASK, FAST_START, SLOW_START
from machines.amiga.state import Amiga
from machines.core.jit import compiled, entry, inline
from machines.core.lines import along
from machines.core.records import Bytes, Ints, Record, SignedWords

KEEP, COPY = 0b1010, 0b1100
# Further plane addresses: the job's own memory, and a plane that is all ones. Zero is all zeros.
SCRATCH_START = 1 << 40
SCRATCH, SCRATCH_SIZE = SCRATCH_START + 8, 1 << 20
ONES = 0xFFFFFFFF
LONGEST_ROW = 4096
MOST_POINTS = 4096


class Source(Record):
    planes: Annotated[Ints, 8]
    stride: int
    x: int  # added to the target's coordinates
    y: int
    period: int  # the rows of a pattern, which is one word wide; zero for a bitmap
    row: Annotated[Bytes, LONGEST_ROW]


class Job(Record):
    planes: Annotated[Ints, 8]
    functions: Annotated[Bytes, 8]
    depth: int
    stride: int
    left: int  # nothing outside these is touched
    top: int
    right: int
    bottom: int
    source: Source
    mask: Source  # of one plane
    points: Annotated[SignedWords, 2 * MOST_POINTS]
    scratch: Annotated[Bytes, SCRATCH_SIZE + 16]


@inline
def _within(memory: Bytes, offset: int, length: int) -> Bytes:
    if offset < 0 or offset + length > len(memory):
        return memory[:0]
    return memory[offset : offset + length]


@compiled
def _span(m: Amiga, job: Job, address: int, length: int) -> Bytes:
    """Empty where there is no such memory."""
    if address >= SCRATCH_START // 2:
        return _within(job.scratch, address - SCRATCH_START, length)
    address &= ADDRESS_MASK
    if address < FAST_START:
        return _within(m.chip[: m.chip_size], address, length)
    if address < SLOW_START:
        return _within(m.fast[: m.fast_size], address - FAST_START, length)
    return _within(m.slow[: m.slow_size], address - SLOW_START, length)


@compiled
def _fetch(m: Amiga, job: Job, source: Source, plane: int, y: int, length: int) -> None:
    """Fill the source's `row` with what falls on the target's row, byte for byte."""
    row, start = source.row[:length], source.planes[plane]
    x, y = (job.left & -8) + source.x, y + source.y
    if start != 0 and start != ONES and source.period:
        word = _span(m, job, start + 2 * (y & source.period - 1), 2)
        pattern = (word[0] << 8 | word[1]) * 0x10001 if len(word) else 0
        for index in range(length):
            row[index] = pattern >> 24 - (x + 8 * index & 15) & 0xFF
        return
    data = _span(m, job, start + y * source.stride + (x >> 3), length + 1)
    if start == 0 or start == ONES or len(data) == 0:
        for index in range(length):
            row[index] = 0xFF if start == ONES else 0
        return
    for index in range(length):
        row[index] = (data[index] << 8 | data[index + 1]) >> 8 - (x & 7) & 0xFF


@inline
def _applied(function: int, source: int, target: int) -> int:
    if_set = target & -(function >> 3 & 1) | ~target & -(function >> 2 & 1)
    if_clear = target & -(function >> 1 & 1) | ~target & -(function & 1)
    return source & if_set | ~source & if_clear


@entry
def blit(m: Amiga, job: Job) -> None:
    length = min((job.right + 7 >> 3) - (job.left >> 3), LONGEST_ROW)
    source, mask = job.source.row[:length], job.mask.row[:length]
    for count in range(job.bottom - job.top):
        y = job.bottom - 1 - count if job.source.y < 0 else job.top + count  # they may overlap
        _fetch(m, job, job.mask, 0, y, length)
        mask[0] &= 0xFF >> (job.left & 7)
        mask[length - 1] &= 0xFF << (-job.right & 7) & 0xFF
        for plane in range(job.depth):
            function = job.functions[plane]
            if function == KEEP or job.planes[plane] == 0:
                continue
            _fetch(m, job, job.source, plane, y, length)
            row = _span(m, job, job.planes[plane] + y * job.stride + (job.left >> 3), length)
            for index in range(len(row)):
                old = row[index]
                row[index] = old ^ (old ^ _applied(function, source[index], old)) & mask[index]


@compiled
def _plot(m: Amiga, job: Job, x: int, y: int, source: int) -> None:
    if job.left <= x < job.right and job.top <= y < job.bottom:
        for plane in range(job.depth):
            byte = _span(m, job, job.planes[plane] + y * job.stride + (x >> 3), 1)
            if len(byte) and job.planes[plane] != 0:
                old = byte[0]
                byte[0] = old ^ (old ^ _applied(job.functions[plane], source, old)) & 0x80 >> (
                    x & 7
                )


@compiled
def _line(m: Amiga, job: Job, point: int, pattern: int, phase: int, first: int) -> None:
    x, y = job.points[2 * point], job.points[2 * point + 1]
    across, down = job.points[2 * point + 2] - x, job.points[2 * point + 3] - y
    step_x, step_y = -1 if across < 0 else 1, -1 if down < 0 else 1
    steps = max(abs(across), abs(down))
    for step in range(first, steps + 1):
        right, lower = along(step, steps, abs(across)), along(step, steps, abs(down))
        dot = -(pattern >> (phase - step & 15) & 1)
        _plot(m, job, x + step_x * right, y + step_y * lower, dot)


@entry
def line(m: Amiga, job: Job, pattern: int, phase: int, first: int) -> None:
    """Between the first two points, from its dot number `first` on."""
    _line(m, job, 0, pattern, phase, first)


@entry
def cross_edges(m: Amiga, job: Job, count: int) -> None:
    """Invert the dot where each row meets a side of the closed polygon in `points`."""
    job.functions[0] = 0b0101
    for point in range(count - 1):
        x, y = job.points[2 * point], job.points[2 * point + 1]
        across, down = job.points[2 * point + 2] - x, job.points[2 * point + 3] - y
        for row in range(max(min(y, y + down), job.top), min(max(y, y + down), job.bottom)):
            _plot(m, job, max(job.left, x + along(row - y, down, across)), row, -1)


@entry
def fill_between_edges(m: Amiga, job: Job) -> None:
    for y in range(job.top, job.bottom):
        row, inside = _span(m, job, job.planes[0] + y * job.stride, job.stride), 0
        for index in range(len(row)):
            byte = row[index]
            byte ^= byte >> 1
            byte ^= byte >> 2
            row[index] = byte ^ byte >> 4 ^ inside
            inside = 0xFF * (row[index] & 1)


@entry
def set_edges(m: Amiga, job: Job, count: int) -> None:
    job.functions[0] = 0b1111
    for point in range(count - 1):
        _line(m, job, point, 0xFFFF, 0, 0)
