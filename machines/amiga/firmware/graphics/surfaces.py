"""Where drawing on a RastPort lands: its bitmap, or the visible and hidden parts of its layer."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from machines.amiga.firmware.calls import GRAPHICS
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import raster
from machines.amiga.firmware.graphics.raster import COPY, KEEP, ONES, SCRATCH
from machines.amiga.firmware.graphics.structures import (
    MOST_PLANES,
    Box,
    DrawMode,
    GfxBase,
    Layer,
    RastPort,
    Region,
    intersect,
    subtract,
)
from machines.amiga.firmware.system import System
from machines.core.errors import Fault

BITMAP = struct.Struct(">HHxBxx8I")
PENS = struct.Struct(">BBBxB")  # a RastPort's mask, pens and mode
PENS_OFFSET = RastPort.offset_of("mask")
ALL_PLANES = 0xFF
WORD_CYCLES, PLANE_CYCLES = 6, 250  # the blitter's time, and the CPU's to set it up
TALLEST = 0x7FFF
SET, CLEAR, INVERT, LEAVE = 0b11, 0b00, 0b01, 0b10  # half of a plane's truth table


class Planes(NamedTuple):
    """Pixels, whose coordinates are those of whoever draws plus `x` and `y`."""

    addresses: Sequence[int]
    stride: int = 0
    rows: int = 0
    x: int = 0
    y: int = 0
    period: int = 0

    def at(self, x: int, y: int) -> "Planes":
        return Planes(self.addresses, self.stride, self.rows, x, y, self.period)

    @property
    def box(self) -> Box:
        return Box.sized(-self.x, -self.y, 8 * self.stride, self.rows or TALLEST)


SOLID = Planes((ONES,) * MOST_PLANES)
Surface = list[tuple[Planes, Box]]


def planes_of(system: System, bitmap: int) -> Planes:
    stride, rows, depth, *addresses = BITMAP.unpack(system.read(bitmap, BITMAP.size))
    return Planes(addresses[:depth], stride, rows)


def picked(data: int, stride: int, box: Box, plane_pick: int, plane_on_off: int) -> Planes:
    """An image at `box` whose planes go to those picked. The others are all on or all off."""
    addresses = [
        data + (plane_pick & (1 << plane) - 1).bit_count() * stride * box.height
        if plane_pick >> plane & 1
        else ONES * (plane_on_off >> plane & 1)
        for plane in range(MOST_PLANES)
    ]
    return Planes(addresses, stride, 0, -box.left, -box.top)


def whole(planes: Planes) -> Surface:
    return [(planes, planes.box)]


def boxes_of(region: Region) -> list[Box]:
    left, top, _, _ = region.bounds.box
    return [part.bounds.box.moved(left, top) for part in chain(region.first, "following")]


def visible_parts(layer: Layer) -> list[Box]:
    """In the coordinates of the bitmap that the layers share."""
    return subtract([layer.bounds.box], [other.bounds.box for other in chain(layer.ahead, "ahead")])


def surface_of(system: System, port: RastPort) -> Surface:
    planes, layer = planes_of(system, port.bitmap), port.layer
    if not layer:
        return whole(planes)
    bounds = layer.bounds.box
    x, y = bounds.left - layer.scroll_x, bounds.top - layer.scroll_y
    planes = planes.at(x, y)
    shown = [box.moved(-x, -y) & planes.box for box in visible_parts(layer)]
    surface = [(planes, box) for box in shown]
    if backing := layer.backing:
        hidden = planes_of(system, backing)
        extent = hidden.box if layer.super_bitmap else bounds.moved(-x, -y)
        hidden = hidden.at(-extent.left, -extent.top)
        surface += [(hidden, box) for box in subtract([extent], shown)]
    if region := layer.clip_region:
        allowed = boxes_of(region)
        return [(planes, part) for planes, box in surface for part in intersect([box], allowed)]
    return surface


def pen_functions(system: System, port: RastPort) -> bytes:
    """For each plane, what the pens and mode make of a source's set and clear bits."""
    key = PENS.unpack(system.read(port + PENS_OFFSET, PENS.size))
    if key not in system.caches:
        system.caches[key] = functions_for(*key)
    functions: bytes = system.caches[key]
    return functions


def functions_for(mask: int, pen: int, paper: int, mode: int) -> bytes:
    def function(plane: int) -> int:
        ink, ground = SET * (pen >> plane & 1), SET * (paper >> plane & 1)
        if mode & DrawMode.COMPLEMENT:
            ink, ground = INVERT, LEAVE
        elif not mode & DrawMode.JAM2:
            ground = LEAVE
        return ground << 2 | ink if mode & DrawMode.INVERSVID else ink << 2 | ground

    return bytes(function(plane) if mask >> plane & 1 else KEEP for plane in range(MOST_PLANES))


def plain(pen: int, mask: int = ALL_PLANES) -> bytes:
    return functions_for(mask, pen, 0, DrawMode.JAM1)


def minterm_functions(minterm: int, mask: int = ALL_PLANES, depth: int = MOST_PLANES) -> bytes:
    mask &= (1 << depth) - 1
    return bytes(minterm >> 4 & 15 if mask >> plane & 1 else KEEP for plane in range(MOST_PLANES))


COPYING = bytes([COPY] * MOST_PLANES)


def job_of(system: System) -> raster.Job:
    if raster.Job not in system.caches:
        system.caches[raster.Job] = raster.Job()
    job: raster.Job = system.caches[raster.Job]
    return job


def aim(job: raster.Job, planes: Planes, box: Box, functions: bytes) -> None:
    for plane, address in enumerate(planes.addresses):
        job.planes[plane] = address
    job.depth, job.stride, job.functions[:] = len(planes.addresses), planes.stride, functions
    job.left, job.top, job.right, job.bottom = box.moved(planes.x, planes.y)


def _feed(source: raster.Source, planes: Planes, target: Planes) -> None:
    for plane in range(MOST_PLANES):
        source.planes[plane] = planes.addresses[plane] if plane < len(planes.addresses) else 0
    source.stride, source.period = planes.stride, planes.period
    source.x, source.y = planes.x - target.x, planes.y - target.y


def paint(
    system: System,
    surface: Surface,
    box: Box,
    functions: bytes,
    source: Planes = SOLID,
    mask: Planes = SOLID,
) -> None:
    job = job_of(system)
    for planes, clip in surface:
        if part := box & clip:
            aim(job, planes, part, functions)
            _feed(job.source, source, planes)
            _feed(job.mask, mask, planes)
            raster.blit(system.board, job)
            words = (part.width // 16 + 1) * part.height
            system.spend(len(planes.addresses) * (PLANE_CYCLES + words * WORD_CYCLES))


def fill(system: System, port: RastPort, box: Box, pen: int) -> None:
    """Whatever the port's mode and pattern."""
    paint(system, surface_of(system, port), box, plain(pen, port.mask))


def scratch(system: System, box: Box, depth: int = 1) -> Planes:
    """Blank planes outside guest memory that cover `box`. There is one set at a time."""
    stride = box.width + 7 >> 3
    size = stride * box.height
    if size * depth > raster.SCRATCH_SIZE:
        raise Fault(f"the program draws an area of {box.width} by {box.height} pixels at once")
    start = SCRATCH - raster.SCRATCH_START
    job_of(system).scratch[start : start + size * depth] = bytes(size * depth)
    addresses = [SCRATCH + plane * size for plane in range(depth)]
    return Planes(addresses, stride, box.height, -box.left, -box.top)


def stencil(system: System, box: Box, rows: list[int]) -> Planes:
    """From a number for each row, whose lowest bit is the pixel at the right edge."""
    planes, spare = scratch(system, box), -box.width % 8
    limit = (1 << box.width) - 1
    data = b"".join(((row & limit) << spare).to_bytes(planes.stride) for row in rows)
    start = SCRATCH - raster.SCRATCH_START
    job_of(system).scratch[start : start + len(data)] = data
    return Planes([SCRATCH] * MOST_PLANES, *planes[1:])


def grab(system: System, surface: Surface, box: Box) -> Planes:
    """A copy, in scratch memory."""
    copy = scratch(system, box, max((len(planes.addresses) for planes, _ in surface), default=1))
    for planes, clip in surface:
        paint(system, whole(copy), box & clip, COPYING, planes)
    return copy


def rows_of(system: System, planes: Planes, plane: int) -> list[int]:
    """One plane in scratch memory, as `stencil` takes it but for padding to whole bytes."""
    data = job_of(system).scratch[planes.addresses[plane] - raster.SCRATCH_START :]
    starts = range(0, planes.stride * planes.rows, planes.stride)
    return [int.from_bytes(data[start : start + planes.stride]) for start in starts]


def extent(surface: Surface) -> Box:
    boxes = [box for _, box in surface if box] or [Box(0, 0, 0, 0)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def base_of(system: System) -> GfxBase:
    return GfxBase(system, system.base(GRAPHICS.name))
