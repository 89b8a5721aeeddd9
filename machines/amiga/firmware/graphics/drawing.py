"""RastPorts, dots, lines and ellipses. Move and the pens are in the ROM."""

import itertools
import math
import struct

from machines.amiga.firmware.calls import A0, A1, A2, D0, D1, D2, D3, GRAPHICS, Short, UByte, UShort
from machines.amiga.firmware.graphics import raster, surfaces, text
from machines.amiga.firmware.graphics.structures import Box, DrawMode, GfxBase, PortFlag, RastPort
from machines.amiga.firmware.graphics.surfaces import Surface
from machines.amiga.firmware.system import System
from machines.core.integers import signed

SOLID_LINE, FIRST_PHASE = 0xFFFF, 15
OUTSIDE = -1
DOT_CYCLES = 8
LARGEST_RADIUS = 2000


@GRAPHICS.call(-198)
def InitRastPort(system: System, port: A1[RastPort]) -> None:
    port.erase().set(mask=-1, pen=-1, outline_pen=-1, mode=DrawMode.JAM2, line_pattern=SOLID_LINE)
    text.SetFont(system, port, GfxBase(system, system.base(GRAPHICS.name)).default_font)


@GRAPHICS.call(-318, cycles=700, blits=True)
def ReadPixel(system: System, port: A1[RastPort], x: D0[Short], y: D1[Short]) -> int:
    for planes, box in surfaces.surface_of(system, port):
        if box.holds(x, y):
            x, y = x + planes.x, y + planes.y
            offset, shift = y * planes.stride + (x >> 3), 7 - (x & 7)
            bits = (system.byte(address + offset) >> shift & 1 for address in planes.addresses)
            return sum(bit << plane for plane, bit in enumerate(bits))
    return OUTSIDE


@GRAPHICS.call(-324, cycles=600, blits=True)
def WritePixel(system: System, port: A1[RastPort], x: D0[Short], y: D1[Short]) -> int:
    surface = [
        (planes, box) for planes, box in surfaces.surface_of(system, port) if box.holds(x, y)
    ]
    line(system, surface, surfaces.pen_functions(system, port), (x, y, x, y))
    return 0 if surface else OUTSIDE


def line(
    system: System,
    surface: Surface,
    functions: bytes,
    ends: tuple[int, int, int, int],
    pattern: int = SOLID_LINE,
    phase: int = FIRST_PHASE,
    first: int = 0,
) -> None:
    job, (x, y, to_x, to_y) = surfaces.job_of(system), ends
    dots = max(abs(to_x - x), abs(to_y - y))
    for planes, box in surface:
        surfaces.aim(job, planes, box, functions)
        points = x + planes.x, y + planes.y, to_x + planes.x, to_y + planes.y
        for index, value in enumerate(points):
            job.points[index] = signed(value, 16)
        raster.line(system.board, job, pattern, phase, first)
        system.spend(len(planes.addresses) * (surfaces.PLANE_CYCLES + dots * DOT_CYCLES))


@GRAPHICS.call(-246, cycles=800, blits=True)
def Draw(system: System, port: A1[RastPort], x: D0[Short], y: D1[Short]) -> None:
    ends, phase, flags = (port.x, port.y, x, y), port.line_phase, port.flags
    # Where two complemented lines join, the dot that they share must be inverted only once.
    first = int(bool(port.mode & DrawMode.COMPLEMENT) and not flags & PortFlag.FIRST_DOT)
    surface, functions = surfaces.surface_of(system, port), surfaces.pen_functions(system, port)
    line(system, surface, functions, ends, port.line_pattern, phase, first)
    port.line_phase = phase - max(abs(x - ends[0]), abs(y - ends[1])) & FIRST_PHASE
    port.x, port.y, port.flags = x, y, flags & ~PortFlag.FIRST_DOT


def points_at(system: System, address: int, count: int) -> list[tuple[int, int]]:
    return list(struct.iter_unpack(">hh", system.read(address, 4 * max(count, 0))))


@GRAPHICS.call(-336, blits=True)
def PolyDraw(system: System, port: A1[RastPort], count: D0[Short], points: A0[int]) -> None:
    for x, y in points_at(system, points, count):
        Draw(system, port, x, y)


def ellipse(x: int, y: int, across: int, down: int, is_filled: bool) -> tuple[Box, list[int]]:
    """Its box, and its rows for `surfaces.stencil`."""
    across, down = min(abs(across), LARGEST_RADIUS), min(abs(down), LARGEST_RADIUS)
    heights = (row / (down + 0.5) for row in range(down + 1))
    reaches = [int((across + 0.5) * math.sqrt(1 - height * height)) for height in heights]

    def span(reach: int) -> int:
        return ((1 << 2 * reach + 1) - 1) << across - reach if reach >= 0 else 0

    hollows = [-1 if is_filled else min(a - 1, b) for a, b in itertools.pairwise([*reaches, -1])]
    half = [span(reach) & ~span(hollow) for reach, hollow in zip(reaches, hollows, strict=True)]
    return Box(x - across, y - down, x + across + 1, y + down + 1), half[:0:-1] + half


def outline_ellipse(
    system: System, port: RastPort, functions: bytes, x: int, y: int, across: int, down: int
) -> None:
    box, rows = ellipse(x, y, across, down, is_filled=False)
    mask = surfaces.stencil(system, box, rows)
    surfaces.paint(system, surfaces.surface_of(system, port), box, functions, mask=mask)


@GRAPHICS.call(-180, cycles=4000, blits=True)
def DrawEllipse(
    system: System,
    port: A1[RastPort],
    x: D0[Short],
    y: D1[Short],
    across: D2[Short],
    down: D3[Short],
) -> None:
    outline_ellipse(system, port, surfaces.pen_functions(system, port), x, y, across, down)


@GRAPHICS.call(-894)
def SetABPenDrMd(
    system: System, port: A1[RastPort], pen: D0[UByte], paper: D1[UByte], mode: D2[UByte]
) -> None:
    port.set(pen=pen, paper=paper, mode=mode)


@GRAPHICS.call(-780, blits=True)
def ReadPixelArray8(
    system: System,
    port: A0[RastPort],
    left: D0[UShort],
    top: D1[UShort],
    right: D2[UShort],
    bottom: D3[UShort],
    pixels: A2[int],
) -> int:
    if not (box := Box(left, top, right + 1, bottom + 1)):
        return 0
    copy = surfaces.grab(system, surfaces.surface_of(system, port), box)
    planes = [surfaces.rows_of(system, copy, plane) for plane in range(len(copy.addresses))]
    for y, rows in enumerate(zip(*planes, strict=True)):
        spread = (f"{row:0{8 * copy.stride}b}".encode().translate(_DIGIT_VALUES) for row in rows)
        pens = sum(int.from_bytes(bits) << plane for plane, bits in enumerate(spread))
        system.write(pixels + y * (box.width + 15 & -16), pens.to_bytes(8 * copy.stride))
    return box.width * box.height


_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_PLANE_DIGITS = [bytes(b"01"[pen >> plane & 1] for pen in range(256)) for plane in range(8)]


@GRAPHICS.call(-786, blits=True)
def WritePixelArray8(
    system: System,
    port: A0[RastPort],
    left: D0[UShort],
    top: D1[UShort],
    right: D2[UShort],
    bottom: D3[UShort],
    pixels: A2[int],
) -> int:
    surface, pitch = surfaces.surface_of(system, port), right - left + 16 & -16
    if not (box := Box(left, top, right + 1, bottom + 1) & surfaces.extent(surface)):
        return 0
    pixels += (box.top - top) * pitch + box.left - left
    lines = [system.read(pixels + y * pitch, box.width) for y in range(box.height)]
    for plane, digits in enumerate(_PLANE_DIGITS[: port.bitmap.depth]):
        bits = surfaces.stencil(system, box, [int(pens.translate(digits), 2) for pens in lines])
        functions = surfaces.minterm_functions(raster.COPY << 4, port.mask & 1 << plane)
        surfaces.paint(system, surface, box, functions, bits)
    return box.width * box.height


@GRAPHICS.call(-774, blits=True)
def WritePixelLine8(
    system: System,
    port: A0[RastPort],
    x: D0[UShort],
    y: D1[UShort],
    width: D2[UShort],
    pixels: A2[int],
) -> int:
    return WritePixelArray8(system, port, x, y, x + width - 1, y, pixels)
