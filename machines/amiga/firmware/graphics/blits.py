"""Bitmaps, and copying between them."""

from machines.amiga.firmware.calls import (
    A0,
    A1,
    A2,
    D0,
    D1,
    D2,
    D3,
    D4,
    D5,
    D6,
    D7,
    GRAPHICS,
    OutOfMemory,
    Short,
    UByte,
    UShort,
)
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import Memf
from machines.amiga.firmware.graphics import surfaces
from machines.amiga.firmware.graphics.structures import MOST_PLANES, BitMap, Box, RastPort
from machines.amiga.firmware.graphics.surfaces import Planes
from machines.amiga.firmware.system import System

BY_ROWS = 2  # in BltClear's flags
CLEARING_CYCLES = 2  # for each byte
# Through a mask, the documented minterms for "copy" and "copy inverted" mean these.
MASKED_MINTERMS = {0xE0: 0xC0, 0x20: 0x30}
EVERYWHERE = Box(-0x8000, -0x8000, 0x8000, 0x8000)


def stride_for(width: int) -> int:
    return (width + 15 >> 4) * 2


@GRAPHICS.call(-390)
def InitBitMap(
    system: System, bitmap: A0[BitMap], depth: D0[UByte], width: D1[UShort], height: D2[UShort]
) -> None:
    bitmap.set(stride=stride_for(width), rows=height, flags=0, depth=depth)


@GRAPHICS.call(-492, cycles=600)
def AllocRaster(system: System, width: D0[UShort], height: D1[UShort]) -> int:
    return allocation.AllocMem(system, stride_for(width) * height, Memf.CHIP)


@GRAPHICS.call(-498, cycles=500)
def FreeRaster(system: System, plane: A0[int], width: D0[UShort], height: D1[UShort]) -> None:
    allocation.FreeMem(system, plane, stride_for(width) * height)


def give_planes(system: System, bitmap: BitMap, requirements: int) -> None:
    """Blank ones, for a bitmap that has none yet."""
    try:
        for plane in range(min(bitmap.depth, MOST_PLANES)):
            size = bitmap.stride * bitmap.rows
            bitmap.planes[plane] = allocation.allocate(system, size, requirements)
    except OutOfMemory:
        free_planes(system, bitmap)
        raise


def free_planes(system: System, bitmap: BitMap) -> None:
    for address in filter(None, surfaces.planes_of(system, bitmap).addresses):
        allocation.FreeMem(system, address, bitmap.stride * bitmap.rows)


@GRAPHICS.call(-300, cycles=400, blits=True)
def BltClear(system: System, memory: A1[int], size: D0[int], flags: D1[int]) -> None:
    size = min((size >> 16) * (size & 0xFFFF) if flags & BY_ROWS else size, system.board.chip_size)
    system.write(memory, bytes(size & ~1))
    system.spend(size * CLEARING_CYCLES)


@GRAPHICS.call(-234, cycles=400, blits=True)
def SetRast(system: System, port: A1[RastPort], pen: D0[UByte]) -> None:
    surfaces.fill(system, port, EVERYWHERE, pen)


@GRAPHICS.call(-810, cycles=400, blits=True)
def EraseRect(
    system: System,
    port: A1[RastPort],
    left: D0[Short],
    top: D1[Short],
    right: D2[Short],
    bottom: D3[Short],
) -> None:
    surfaces.fill(system, port, Box(left, top, right + 1, bottom + 1), 0)


@GRAPHICS.call(-30, cycles=1000, blits=True)
def BltBitMap(
    system: System, source: A0[BitMap], x: D0[Short], y: D1[Short],
    target: A1[BitMap], left: D2[Short], top: D3[Short], width: D4[Short], height: D5[Short],
    minterm: D6[UByte], mask: D7[UByte],
) -> int:  # fmt: skip
    planes = surfaces.planes_of(system, source).at(x - left, y - top)
    depth, box = min(source.depth, target.depth), Box.sized(left, top, width, height)
    surface = [(surfaces.planes_of(system, target), EVERYWHERE)]  # as unclipped as the blitter
    surfaces.paint(system, surface, box, surfaces.minterm_functions(minterm, mask, depth), planes)
    return (mask & (1 << depth) - 1).bit_count()


@GRAPHICS.call(-606, cycles=1200, blits=True)
def BltBitMapRastPort(
    system: System, source: A0[BitMap], x: D0[Short], y: D1[Short],
    port: A1[RastPort], left: D2[Short], top: D3[Short], width: D4[Short], height: D5[Short],
    minterm: D6[UByte],
) -> bool:  # fmt: skip
    BltMaskBitMapRastPort(system, source, x, y, port, left, top, width, height, minterm, 0)
    return True


@GRAPHICS.call(-636, cycles=1500, blits=True)
def BltMaskBitMapRastPort(
    system: System, source: A0[BitMap], x: D0[Short], y: D1[Short],
    port: A1[RastPort], left: D2[Short], top: D3[Short], width: D4[Short], height: D5[Short],
    minterm: D6[UByte], mask: A2[int],
) -> None:  # fmt: skip
    planes = surfaces.planes_of(system, source).at(x - left, y - top)
    through = planes._replace(addresses=[mask]) if mask else surfaces.SOLID
    minterm = MASKED_MINTERMS.get(minterm, minterm) if mask else minterm
    functions = surfaces.minterm_functions(minterm, port.mask, source.depth)
    box = Box.sized(left, top, width, height)
    surfaces.paint(system, surfaces.surface_of(system, port), box, functions, planes, through)


@GRAPHICS.call(-552, cycles=1500, blits=True)
def ClipBlit(
    system: System, source: A0[RastPort], x: D0[Short], y: D1[Short],
    port: A1[RastPort], left: D2[Short], top: D3[Short], width: D4[Short], height: D5[Short],
    minterm: D6[UByte],
) -> None:  # fmt: skip
    surface = surfaces.surface_of(system, source)
    if box := Box.sized(x, y, width, height) & surfaces.extent(surface):
        target, right, down = surfaces.surface_of(system, port), left - x, top - y
        is_one_blit = len(surface) == len(target) == 1  # which allows for overlap by itself
        planes = surface[0][0] if is_one_blit else surfaces.grab(system, surface, box)
        functions = surfaces.minterm_functions(minterm, port.mask, len(planes.addresses))
        planes = planes.at(planes.x - right, planes.y - down)
        surfaces.paint(system, target, box.moved(right, down), functions, planes)


@GRAPHICS.call(-36, cycles=800, blits=True)
def BltTemplate(
    system: System, template: A0[int], x: D0[Short], stride: D1[Short],
    port: A1[RastPort], left: D2[Short], top: D3[Short], width: D4[Short], height: D5[Short],
) -> None:  # fmt: skip
    source = Planes([template] * MOST_PLANES, stride, 0, x - left, -top)
    surface, functions = surfaces.surface_of(system, port), surfaces.pen_functions(system, port)
    surfaces.paint(system, surface, Box.sized(left, top, width, height), functions, source)


@GRAPHICS.call(-396, cycles=1500, blits=True)
def ScrollRaster(
    system: System, port: A1[RastPort], across: D0[Short], down: D1[Short],
    left: D2[Short], top: D3[Short], right: D4[Short], bottom: D5[Short],
) -> None:  # fmt: skip
    """The picture moves towards the origin."""
    box = Box(left, top, right + 1, bottom + 1) & surfaces.extent(surfaces.surface_of(system, port))
    if kept := box & box.moved(-across, -down):
        x, y = kept.left + across, kept.top + down
        ClipBlit(system, port, x, y, port, kept.left, kept.top, kept.width, kept.height, 0xC0)
    for vacated in box.without(kept):
        surfaces.fill(system, port, vacated, port.paper)
