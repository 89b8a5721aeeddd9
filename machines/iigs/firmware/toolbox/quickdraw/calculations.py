"""The calls that only calculate: with points, rectangles, regions and polygons."""

import functools
import operator

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import CallError, Handle, Integer, Long, System, tool
from machines.iigs.firmware.toolbox.quickdraw import figures
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.pen import Outlines
from machines.iigs.firmware.toolbox.quickdraw.records import (
    Error,
    PointAt,
    QuickDraw,
    RectAt,
    RegionIn,
    StoredPoint,
    StoredRect,
    new_region,
    port,
    read_region,
    sized_block,
    write_region,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import HEADER_SIZE, LARGEST, NO_REGION, Region
from machines.iigs.firmware.toolbox.quickdraw.shapes import (
    BAND_CYCLES,
    pack_polygon,
    polygon_points,
)

REGION_CYCLES = 2500
# Park and Miller's generator
RANDOM_MULTIPLIER, RANDOM_MODULUS = 16807, 0x7FFFFFFF


@tool(0x8604, cycles=1200)
def random(system: System) -> Integer:
    state = system.data(QuickDraw)
    state.seed = state.seed * RANDOM_MULTIPLIER % RANDOM_MODULUS
    return 0 if state.seed & 0xFFFF == 0x8000 else state.seed & 0xFFFF


@tool(0x8704)
def set_rand_seed(system: System, seed: Long) -> None:
    system.data(QuickDraw).seed = seed % RANDOM_MODULUS or 1


# Points


@tool(0x8004)
def add_pt(system: System, added: PointAt, point: StoredPoint) -> None:
    point.value = point.value.offset(*added)


@tool(0x8104)
def sub_pt(system: System, taken: PointAt, point: StoredPoint) -> None:
    point.value = point.value.offset(-taken.x, -taken.y)


@tool(0x8204)
def set_pt(system: System, point: StoredPoint, x: Integer, y: Integer) -> None:
    point.value = Point(x, y)


@tool(0x8304)
def equal_pt(system: System, first: PointAt, second: PointAt) -> bool:
    return first == second


@tool(0x8904, cycles=2000)
def scale_pt(system: System, size: StoredPoint, source: RectAt, target: RectAt) -> None:
    size.value = size.value.scaled(source, target)


@tool(0x8A04, cycles=2000)
def map_pt(system: System, point: StoredPoint, source: RectAt, target: RectAt) -> None:
    point.value = point.value.mapped(source, target)


# Rectangles


@tool(0x4A04)
def set_rect(
    system: System, rect: StoredRect, left: Integer, top: Integer, right: Integer, bottom: Integer
) -> None:
    rect.value = Rect(top, left, bottom, right)


@tool(0x4B04)
def offset_rect(system: System, rect: StoredRect, right: Integer, down: Integer) -> None:
    rect.value = rect.value.offset(right, down)


@tool(0x4C04)
def inset_rect(system: System, rect: StoredRect, across: Integer, down: Integer) -> None:
    rect.value = rect.value.inset(across, down)


@tool(0x4D04)
def sect_rect(system: System, first: RectAt, second: RectAt, result: StoredRect) -> bool:
    result.value = first & second
    return first.overlaps(second)


@tool(0x4E04)
def union_rect(system: System, first: RectAt, second: RectAt, result: StoredRect) -> None:
    result.value = first | second


@tool(0x4F04)
def pt_in_rect(system: System, point: PointAt, rect: RectAt) -> bool:
    return rect.contains(point)


@tool(0x5004)
def pt_2_rect(system: System, first: PointAt, second: PointAt, result: StoredRect) -> None:
    result.value = Rect.at(*first, 0, 0) | Rect.at(*second, 0, 0)


@tool(0x5104)
def equal_rect(system: System, first: RectAt, second: RectAt) -> bool:
    return first == second


@tool(0x5204)
def not_empty_rect(system: System, rect: RectAt) -> bool:
    return not rect.is_empty


@tool(0x8B04, cycles=4000)
def map_rect(system: System, rect: StoredRect, source: RectAt, target: RectAt) -> None:
    rect.value = rect.value.mapped(source, target)


# Regions


def _store(system: System, handle: int, region: Region) -> None:
    system.owed += REGION_CYCLES + len(region.bands) * BAND_CYCLES
    write_region(system, handle, region)


@tool(0x6704, cycles=3000)
def new_rgn(system: System) -> Handle:
    return new_region(system, NO_REGION)


@tool(0x6804, cycles=1500)
def dispose_rgn(system: System, region: Handle) -> None:
    heap.dispose(system, region)


@tool(0x6904)
def copy_rgn(system: System, source: RegionIn, result: Handle) -> None:
    _store(system, result, source)


@tool(0x6A04)
def set_empty_rgn(system: System, region: Handle) -> None:
    _store(system, region, NO_REGION)


@tool(0x6B04)
def set_rect_rgn(
    system: System, region: Handle, left: Integer, top: Integer, right: Integer, bottom: Integer
) -> None:
    rect_rgn(system, region, Rect(top, left, bottom, right))


@tool(0x6C04)
def rect_rgn(system: System, region: Handle, rect: RectAt) -> None:
    _store(system, region, Region.of(rect))


@tool(0x6F04)
def offset_rgn(system: System, region: Handle, right: Integer, down: Integer) -> None:
    _store(system, region, read_region(system, region).offset(right, down))


@tool(0x7004, cycles=8000)
def inset_rgn(system: System, region: Handle, across: Integer, down: Integer) -> None:
    _store(system, region, read_region(system, region).inset(across, down))


@tool(0x8C04, cycles=8000)
def map_rgn(system: System, region: Handle, source: RectAt, target: RectAt) -> None:
    _store(system, region, read_region(system, region).mapped(source, target))


@tool(0x7104)
def sect_rgn(system: System, first: RegionIn, second: RegionIn, result: Handle) -> None:
    _store(system, result, first & second)


@tool(0x7204)
def union_rgn(system: System, first: RegionIn, second: RegionIn, result: Handle) -> None:
    _store(system, result, first | second)


@tool(0x7304)
def diff_rgn(system: System, first: RegionIn, second: RegionIn, result: Handle) -> None:
    _store(system, result, first - second)


@tool(0x7404)
def xor_rgn(system: System, first: RegionIn, second: RegionIn, result: Handle) -> None:
    _store(system, result, first ^ second)


@tool(0x7504, cycles=900)
def pt_in_rgn(system: System, point: PointAt, region: RegionIn) -> bool:
    return region.contains(point)


@tool(0x7604, cycles=2000)
def rect_in_rgn(system: System, rect: RectAt, region: RegionIn) -> bool:
    return bool(region & rect)


@tool(0x7704, cycles=900)
def equal_rgn(system: System, first: RegionIn, second: RegionIn) -> bool:
    return first == second


@tool(0x7804)
def empty_rgn(system: System, region: RegionIn) -> bool:
    return not region


def _take_lines(system: System, handle: int) -> list[tuple[Point, Point]]:
    lines = system.data(Outlines).lines.pop(handle, [])
    return [(Point.unpack(line), Point.unpack(line, 4)) for line in lines]


@tool(0x6D04, cycles=3000)
def open_rgn(system: System) -> None:
    current, outlines = port(system), system.data(Outlines)
    if current.open_region:
        raise CallError(Error.REGION_ALREADY_OPEN)
    current.open_region = handle = new_rgn(system)
    outlines.lines[handle], outlines.frames[handle] = [], []
    current.pen_level -= 1


@tool(0x6E04, cycles=8000)
def close_rgn(system: System, result: Handle) -> None:
    current, frames = port(system), system.data(Outlines).frames
    handle = current.open_region
    if handle not in frames:
        raise CallError(Error.REGION_NOT_OPEN)
    current.open_region = 0
    current.pen_level += 1
    heap.dispose(system, handle)
    enclosed, framed = figures.enclosed(_take_lines(system, handle)), frames.pop(handle)
    _store(system, result, functools.reduce(operator.xor, map(Region.unpack, framed), enclosed))


# Polygons


@tool(0xC104, cycles=3000)
def open_poly(system: System) -> Handle:
    current = port(system)
    if current.open_polygon:
        raise CallError(Error.POLYGON_ALREADY_OPEN)
    current.open_polygon = handle = heap.store(
        system, pack_polygon([]), system.data(QuickDraw).owner
    )
    system.data(Outlines).lines[handle] = []
    current.pen_level -= 1
    return handle


@tool(0xC204, cycles=3000)
def close_poly(system: System) -> None:
    current = port(system)
    handle = current.open_polygon
    if not handle:
        raise CallError(Error.POLYGON_NOT_OPEN)
    current.open_polygon = 0
    current.pen_level += 1
    lines = _take_lines(system, handle)
    points = [start for start, _ in lines[:1]] + [end for _, end in lines]
    if HEADER_SIZE + 4 * len(points) > LARGEST:
        raise CallError(Error.POLYGON_TOO_BIG)
    heap.set_content(system, handle, pack_polygon(points))


@tool(0xC304, cycles=1500)
def kill_poly(system: System, polygon: Handle) -> None:
    heap.dispose(system, polygon)


@tool(0xC404, cycles=1500)
def offset_poly(system: System, polygon: Handle, right: Integer, down: Integer) -> None:
    points = [point.offset(right, down) for point in polygon_points(sized_block(system, polygon))]
    system.memory.write(system.pointer(polygon), pack_polygon(points))


@tool(0xC504, cycles=8000)
def map_poly(system: System, polygon: Handle, source: RectAt, target: RectAt) -> None:
    points = [each.mapped(source, target) for each in polygon_points(sized_block(system, polygon))]
    system.memory.write(system.pointer(polygon), pack_polygon(points))
