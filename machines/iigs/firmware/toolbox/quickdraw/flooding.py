"""The auxiliary calls that find shapes in a pixel map."""

import itertools
from collections.abc import Collection

from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Integer,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import transfers
from machines.iigs.firmware.toolbox.quickdraw.canvas import LARGEST_MAP, brush, canvas_for
from machines.iigs.firmware.toolbox.quickdraw.geometry import Rect
from machines.iigs.firmware.toolbox.quickdraw.pixels import PATTERN_SIZE, Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    BLACK,
    FULL_MASK,
    WHITE,
    Error,
    LocInfo,
    LocInfoAt,
    RectAt,
    new_region,
    write_region,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import NO_REGION, Edges, Region

PIXEL_CYCLES = 25
# In the mode word: how pixels are told apart, and what becomes of the rest of the destination.
RESOLUTION, PURE_640 = 0x0003, 0
BACKGROUND, COPY_SOURCE, ALL_ONES, ALL_ZEROS = 0x3000, 0x0000, 0x2000, 0x3000
BAD_RECT_SIZE = 0x1211


def _coloured(
    system: System, source: LocInfo, rect: Rect, bits: int, colours: Collection[int]
) -> Region:
    """The pixels of those colours. With four bits in 640 mode, a colour is a dithered pair."""
    if rect.is_empty or rect.width * rect.height > LARGEST_MAP:
        raise CallError(Error.BAD_RECT)
    image, bits = transfers.capture(system, source, rect), max(bits, source.depth)
    shifts = [8 - bits - at // bits * bits for at in range(0, 8, source.depth)]
    mask = (1 << bits) - 1
    flags = ["".join("01"[n >> shift & mask in colours] for shift in shifts) for n in range(256)]
    bands = []
    for y in range(rect.height):
        row = image.data[y * image.row_bytes : (y + 1) * image.row_bytes]
        bands.append((rect.top + y, _edges("".join([flags[n] for n in row]), image.rect.left)))
    system.owed += rect.width * rect.height * PIXEL_CYCLES
    return Region([*bands, (rect.bottom, ())]) & rect


def _edges(flags: str, left: int) -> Edges:
    edges: list[int] = []
    at, flags = 0, flags + "0"
    while (at := flags.find("10"[len(edges) % 2], at)) >= 0:
        edges.append(left + at)
    return tuple(edges)


def connected(region: Region, seeds: Region) -> Region:
    """The parts of a region that hold a seed. Pixels that only share a corner aren't joined."""
    bands = [list(zip(edges[::2], edges[1::2], strict=True)) for _, edges in region.bands]
    tops = [y for y, _ in region.bands]
    waiting = [
        (n, run)
        for n, runs in enumerate(bands)
        for run in runs
        if seeds & Rect(tops[n], run[0], tops[n + 1], run[1])
    ]
    reached = set(waiting)
    while waiting:
        n, (left, right) = waiting.pop()
        for near in (n - 1, n + 1):
            for run in bands[near]:  # the last band is empty, and serves for both ends
                if run[0] < right and left < run[1] and (near, run) not in reached:
                    reached.add((near, run))
                    waiting.append((near, run))
    kept = ([run for run in runs if (n, run) in reached] for n, runs in enumerate(bands))
    return Region(zip(tops, (tuple(itertools.chain(*runs)) for runs in kept), strict=True))


def _leaking(system: System, source: LocInfo, rect: Rect, mode: int, table: int) -> Region:
    """A leak table is a count, and that many colours."""
    bits = 2 if mode & RESOLUTION == PURE_640 else 4
    mask, count = (1 << max(bits, source.depth)) - 1, min(system.memory.word(table), 16)
    colours = {system.memory.word(table + 2 + 2 * n) & mask for n in range(count)}
    return _coloured(system, source, rect, bits, colours)


def _draw_result(
    system: System, source: LocInfo, rect: Rect, destination: LocInfo, to: Rect,
    found: Region, mode: int, pattern: int,
) -> None:  # fmt: skip
    if (rect.width, rect.height) != (to.width, to.height):
        raise CallError(BAD_RECT_SIZE)
    canvas = canvas_for(system, destination)
    if mode & BACKGROUND == COPY_SOURCE:
        transfers.transfer(system, source, rect, canvas, to)
    elif mode & BACKGROUND in (ALL_ONES, ALL_ZEROS):
        rest = WHITE if mode & BACKGROUND == ALL_ONES else BLACK
        canvas.paint(system, to, brush(rest, FULL_MASK, Mode.COPY, canvas.depth))
    inks = system.memory.read(pattern, PATTERN_SIZE) if pattern else WHITE
    ink = brush(inks, FULL_MASK, Mode.COPY, canvas.depth, False)
    canvas.paint(system, found.offset(to.left - rect.left, to.top - rect.top), ink)


@tool(0x0D12)
def seed_fill(
    system: System, source: LocInfoAt, rect: RectAt, destination: LocInfoAt, to: RectAt,
    x: Integer, y: Integer, mode: Word, pattern: Pointer, leaks: Pointer,
) -> None:  # fmt: skip
    """The paint bucket."""
    seed = Region.of(Rect.at(x, y, 1, 1))
    found = connected(_leaking(system, source, rect, mode, leaks), seed)
    _draw_result(system, source, rect, destination, to, found, mode, pattern)


@tool(0x0E12)
def calc_mask(
    system: System, source: LocInfoAt, rect: RectAt, destination: LocInfoAt, to: RectAt,
    mode: Word, pattern: Pointer, leaks: Pointer,
) -> None:  # fmt: skip
    """The lasso: what paint from outside the rectangle wouldn't reach."""
    whole = Region.of(rect)
    outside = connected(_leaking(system, source, rect, mode, leaks), whole - rect.inset(1, 1))
    _draw_result(system, source, rect, destination, to, whole - outside, mode, pattern)


@tool(0x1012)
def pixel_map_2_rgn(system: System, source: LocInfoAt, bits: Word, colours: Word) -> Handle:
    """`colours` has a bit for each."""
    chosen = {n for n in range(16) if colours >> n & 1}
    found = _coloured(system, source, source.bounds, 2 if bits == 2 else 4, chosen)
    handle = new_region(system, NO_REGION)
    write_region(system, handle, found)
    return handle
