"""Colour maps, and the colours of a ViewPort."""

from machines.amiga.firmware.calls import A0, A1, D0, D1, D2, D3, GRAPHICS, UShort
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.graphics import views
from machines.amiga.firmware.graphics.copper import COLOURS
from machines.amiga.firmware.graphics.structures import ColorMap, ViewPort
from machines.amiga.firmware.system import System

NO_COLOUR = -1
DEFAULT_COLOURS = (
    0x358, 0xEEE, 0x112, 0xE93, 0x24D, 0xC3C, 0x3CC, 0xDDD, 0x731, 0xD52, 0x9D2, 0xEC2, 0x56E,
    0x83D, 0x2D8, 0xBBB, 0x000, 0xFFF, 0x000, 0xE93, *(0x111 * grey for grey in range(4, 16)),
)  # fmt: skip


@GRAPHICS.call(-570, cycles=800)
def GetColorMap(system: System, count: D0[UShort]) -> int:
    colours = ColorMap(system, allocation.vector(system, ColorMap.SIZE + 2 * max(count, COLOURS)))
    system.set_words(colours + ColorMap.SIZE, DEFAULT_COLOURS)
    return colours.set(count=count, table=colours + ColorMap.SIZE)


@GRAPHICS.call(-576)
def FreeColorMap(system: System, colours: A0[ColorMap]) -> None:
    allocation.FreeVec(system, colours)


@GRAPHICS.call(-582)
def GetRGB4(system: System, colours: A0[ColorMap], pen: D0[UShort]) -> int:
    return system.word(colours.table + 2 * pen) & 0xFFF if pen < colours.count else NO_COLOUR


@GRAPHICS.call(-630)
def SetRGB4CM(
    system: System,
    colours: A0[ColorMap],
    pen: D0[UShort],
    red: D1[int],
    green: D2[int],
    blue: D3[int],
) -> None:
    if colours and pen < colours.count:
        system.set_word(colours.table + 2 * pen, (red & 15) << 8 | (green & 15) << 4 | blue & 15)


@GRAPHICS.call(-288, cycles=800)
def SetRGB4(
    system: System, port: A0[ViewPort], pen: D0[UShort], red: D1[int], green: D2[int], blue: D3[int]
) -> None:
    if port:
        SetRGB4CM(system, port.colours, pen, red, green, blue)
        views.patch(system, port, with_geometry=False)


@GRAPHICS.call(-192, cycles=2000)
def LoadRGB4(system: System, port: A0[ViewPort], values: A1[int], count: D0[UShort]) -> None:
    if port and (colours := port.colours):
        system.write(colours.table, system.read(values, 2 * min(count, colours.count)))
        views.patch(system, port, with_geometry=False)
