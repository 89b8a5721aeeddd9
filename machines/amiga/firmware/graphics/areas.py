"""Filled shapes: rectangles, polygons, ellipses and flood fills, in the port's pattern."""

import enum
import itertools

from machines.amiga.firmware.calls import A0, A1, D0, D1, D2, D3, D4, GRAPHICS, Short
from machines.amiga.firmware.graphics import drawing, raster, surfaces
from machines.amiga.firmware.graphics.structures import (
    MOST_PLANES,
    AreaInfo,
    Box,
    PortFlag,
    RastPort,
)
from machines.amiga.firmware.graphics.surfaces import SOLID, Planes
from machines.amiga.firmware.system import System
from machines.core.integers import signed

Polygon = list[tuple[int, int]]
FULL = -1
VECTOR_SIZE = 4
FLOOD_TO_OUTLINE = 0
EDGE_CYCLES, FLOOD_ROW_CYCLES = 600, 2000


class Vector(enum.IntEnum):
    MOVE = 0
    DRAW = 1
    CENTRE = 2
    RADII = 3


def _pattern(port: RastPort) -> Planes:
    if not port.pattern:
        return SOLID
    rows = 1 << min(abs(port.pattern_size), 8)
    plane_size = 2 * rows if port.pattern_size < 0 else 0
    return Planes([port.pattern + plane * plane_size for plane in range(MOST_PLANES)], period=rows)


def _fill(system: System, port: RastPort, box: Box, mask: Planes = SOLID) -> None:
    surface, functions = surfaces.surface_of(system, port), surfaces.pen_functions(system, port)
    surfaces.paint(system, surface, box, functions, _pattern(port), mask)


def _outline(system: System, port: RastPort, polygon: Polygon) -> None:
    if port.flags & PortFlag.AREA_OUTLINE:
        surface = surfaces.surface_of(system, port)
        functions = surfaces.plain(port.outline_pen, port.mask)
        for start, end in itertools.pairwise(polygon):
            drawing.line(system, surface, functions, (*start, *end), port.line_pattern)


@GRAPHICS.call(-306, cycles=600, blits=True)
def RectFill(
    system: System,
    port: A1[RastPort],
    left: D0[Short],
    top: D1[Short],
    right: D2[Short],
    bottom: D3[Short],
) -> None:
    _fill(system, port, Box(left, top, right + 1, bottom + 1))
    _outline(
        system, port, [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    )


@GRAPHICS.call(-312, cycles=600, blits=True)
def BltPattern(
    system: System,
    port: A1[RastPort],
    mask: A0[int],
    left: D0[Short],
    top: D1[Short],
    right: D2[Short],
    bottom: D3[Short],
    stride: D4[Short],
) -> None:
    through = Planes([mask], stride, 0, -left, -top) if mask else SOLID
    _fill(system, port, Box(left, top, right + 1, bottom + 1), through)


@GRAPHICS.call(-468)
def InitTmpRas(system: System, structure: A0[int], buffer: A1[int], size: D0[int]) -> int:
    system.set_long(structure, buffer)
    system.set_long(structure + 4, size)
    return structure


@GRAPHICS.call(-282)
def InitArea(system: System, area: A0[AreaInfo], buffer: A1[int], capacity: D0[Short]) -> None:
    area.set(vectors=buffer, kinds=buffer + VECTOR_SIZE * capacity, capacity=capacity)
    _empty(area)


def _empty(area: AreaInfo) -> None:
    area.set(count=0, next_vector=area.vectors, next_kind=area.kinds)


def _add(system: System, area: AreaInfo, kind: Vector, x: int, y: int) -> int:
    if not area or (count := area.count) >= area.capacity:
        return FULL
    vector, flag = area.vectors + VECTOR_SIZE * count, area.kinds + count
    system.set_words(vector, (x, y))
    system.write(flag, bytes([kind]))
    area.count, area.next_vector, area.next_kind = count + 1, vector + VECTOR_SIZE, flag + 1
    return 0


@GRAPHICS.call(-252)
def AreaMove(system: System, port: A1[RastPort], x: D0[Short], y: D1[Short]) -> int:
    return _add(system, port.area, Vector.MOVE, x, y)


@GRAPHICS.call(-258)
def AreaDraw(system: System, port: A1[RastPort], x: D0[Short], y: D1[Short]) -> int:
    return _add(system, port.area, Vector.DRAW, x, y)


@GRAPHICS.call(-186)
def AreaEllipse(
    system: System,
    port: A1[RastPort],
    x: D0[Short],
    y: D1[Short],
    across: D2[Short],
    down: D3[Short],
) -> int:
    area = port.area
    return _add(system, area, Vector.CENTRE, x, y) or _add(system, area, Vector.RADII, across, down)


@GRAPHICS.call(-264, cycles=1500, blits=True)
def AreaEnd(system: System, port: A1[RastPort]) -> int:
    if not (area := port.area):
        return FULL
    points = drawing.points_at(system, area.vectors, area.count)
    polygons: list[Polygon] = []
    for index, kind in enumerate(system.read(area.kinds, len(points))):
        if kind == Vector.RADII:
            _fill_ellipse(system, port, *points[index - 1], *points[index])
        elif kind == Vector.DRAW and polygons:
            polygons[-1].append(points[index])
        elif kind != Vector.CENTRE:
            polygons.append([points[index]])
    if polygons:
        _fill_polygons(system, port, [[*p[: raster.MOST_POINTS - 1], p[0]] for p in polygons])
    _empty(area)
    return 0


def _fill_ellipse(system: System, port: RastPort, x: int, y: int, across: int, down: int) -> None:
    box, rows = drawing.ellipse(x, y, across, down, is_filled=True)
    _fill(system, port, box, surfaces.stencil(system, box, rows))
    if port.flags & PortFlag.AREA_OUTLINE:
        functions = surfaces.plain(port.outline_pen, port.mask)
        drawing.outline_ellipse(system, port, functions, x, y, across, down)


def _fill_polygons(system: System, port: RastPort, polygons: list[Polygon]) -> None:
    """Together, so that one inside another is a hole. As with the blitter, edges are inside."""
    xs, ys = zip(*itertools.chain(*polygons), strict=True)
    box = Box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
    if not (box := box & surfaces.extent(surfaces.surface_of(system, port))):
        return
    mask, job = surfaces.scratch(system, box), surfaces.job_of(system)
    surfaces.aim(job, mask, box, surfaces.COPYING)
    for trace in (raster.cross_edges, raster.set_edges):
        for polygon in polygons:
            for index, (x, y) in enumerate(polygon):
                job.points[2 * index] = signed(x + mask.x, 16)
                job.points[2 * index + 1] = signed(y + mask.y, 16)
            trace(system.board, job, len(polygon))
        if trace is raster.cross_edges:
            raster.fill_between_edges(system.board, job)
    system.spend(len(xs) * EDGE_CYCLES)
    _fill(system, port, box, mask)
    for polygon in polygons:
        _outline(system, port, polygon)


@GRAPHICS.call(-330, cycles=2000, blits=True)
def Flood(system: System, port: A1[RastPort], mode: D2[int], x: D0[Short], y: D1[Short]) -> bool:
    surface, start_pen = surfaces.surface_of(system, port), drawing.ReadPixel(system, port, x, y)
    if start_pen == drawing.OUTSIDE:
        return False
    box, to_outline = surfaces.extent(surface), mode & 0xFFFF == FLOOD_TO_OUTLINE
    copy, pen = surfaces.grab(system, surface, box), port.outline_pen if to_outline else start_pen
    everything, spare = (1 << box.width) - 1, -box.width % 8
    differing = [0] * box.height
    for plane in range(len(copy.addresses)):
        for row, bits in enumerate(surfaces.rows_of(system, copy, plane)):
            differing[row] |= bits >> spare ^ everything * (pen >> plane & 1)
    passable = differing if to_outline else [everything ^ bits for bits in differing]
    filled = _spread(passable, y - box.top, 1 << box.right - 1 - x)
    system.spend(sum(map(bool, filled)) * FLOOD_ROW_CYCLES)
    _fill(system, port, box, surfaces.stencil(system, box, filled))
    return True


def _spread(passable: list[int], row: int, seed: int) -> list[int]:
    filled, seeds = [0] * len(passable), [(row, seed)]
    while seeds:
        row, bits = seeds.pop()
        if 0 <= row < len(passable) and (bits := bits & passable[row] & ~filled[row]):
            leftward = rightward = passable[row]
            distance = 1
            while leftward or rightward:  # each round doubles how far the run can have spread
                bits |= bits << distance & leftward | bits >> distance & rightward
                leftward &= leftward << distance
                rightward &= rightward >> distance
                distance *= 2
            filled[row] |= bits
            seeds += [(row - 1, bits), (row + 1, bits)]
    return filled
