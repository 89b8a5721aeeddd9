"""Fonts and text."""

import struct
from typing import NamedTuple

from machines.amiga.firmware.calls import A0, A1, A2, D0, D1, GRAPHICS, UByte, UShort
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import NodeType
from machines.amiga.firmware.graphics import surfaces
from machines.amiga.firmware.graphics.structures import (
    Box,
    DrawMode,
    FontFlag,
    GfxBase,
    RastPort,
    Style,
    TextAttr,
    TextFont,
)
from machines.amiga.firmware.system import System
from machines.core.integers import signed

# Programs ask for the ROM's font by this name, in these sizes. The glyphs are our own.
ROM_FONT, ROM_SIZES = "topaz.font", ((8, 8), (10, 9))
FIRST_CHARACTER, LAST_CHARACTER, GLYPHS, BASELINE = 32, 255, 192, 6
SOFT_STYLES = Style.UNDERLINED | Style.BOLD | Style.ITALIC
LONGEST_TEXT, TALLEST_FONT, MARGIN = 1024, 256, 128
CHARACTER_CYCLES = 300
FAR = 0x7FFF


class Glyph(NamedTuple):
    x: int  # from the start of the text
    place: int  # in the font's bitmap
    width: int


def add_rom_fonts(system: System, base: GfxBase) -> None:
    base.fonts.clear()
    name = allocation.new_string(system, ROM_FONT)
    for width, height in ROM_SIZES:
        font = allocation.new(system, TextFont).set(type=NodeType.FONT, name=name, bold_smear=1)
        font.set(width=width, height=height, baseline=BASELINE, accessors=1)
        font.set(flags=FontFlag.ROMFONT | FontFlag.DESIGNED)
        font.set(first=FIRST_CHARACTER, last=LAST_CHARACTER)
        font.set(glyphs=system.rom["font_glyphs"], places=system.rom["font_places"])
        font.stride = GLYPHS
        base.fonts.append(font)
    base.default_font = base.fonts.head


def fonts_named(system: System, name: str) -> list[TextFont]:
    name = name.replace(":", "/").rpartition("/")[2].lower()
    fonts = surfaces.base_of(system).fonts.nodes(TextFont)
    return [font for font in fonts if system.string(font.name).lower() == name]


@GRAPHICS.call(-72, cycles=1000)
def OpenFont(system: System, wanted: A0[TextAttr]) -> int:
    fonts = fonts_named(system, system.string(wanted.name))
    if not fonts:
        return 0
    font = min(
        fonts, key=lambda font: (abs(font.height - wanted.height), font.style ^ wanted.style)
    )
    font.accessors += 1
    return font


@GRAPHICS.call(-78)
def CloseFont(system: System, font: A1[TextFont]) -> None:
    if font and font.accessors:
        font.accessors -= 1


@GRAPHICS.call(-480)
def AddFont(system: System, font: A1[TextFont]) -> None:
    surfaces.base_of(system).fonts.append(font.set(type=NodeType.FONT, accessors=0))


@GRAPHICS.call(-486)
def RemFont(system: System, font: A1[TextFont]) -> None:
    if font in surfaces.base_of(system).fonts.nodes(TextFont):
        font.remove()


@GRAPHICS.call(-66)
def SetFont(system: System, port: A1[RastPort], font: A0[TextFont]) -> None:
    if font:
        port.set(font=font, soft_style=0, text_height=font.height)
        port.set(text_width=font.width, text_baseline=font.baseline)


@GRAPHICS.call(-474)
def AskFont(system: System, port: A1[RastPort], answer: A0[TextAttr]) -> None:
    font = font_of(system, port)
    answer.set(name=font.name, height=font.height, style=font.style, flags=font.flags)


def font_of(system: System, port: RastPort) -> TextFont:
    return port.font or surfaces.base_of(system).default_font


@GRAPHICS.call(-84)
def AskSoftStyle(system: System, port: A1[RastPort]) -> int:
    return ~font_of(system, port).style & 0xFF


@GRAPHICS.call(-90)
def SetSoftStyle(system: System, port: A1[RastPort], style: D0[UByte], enable: D1[UByte]) -> int:
    enable &= AskSoftStyle(system, port)
    port.soft_style = port.soft_style & ~enable | style & enable
    return port.soft_style | font_of(system, port).style


def layout(
    system: System, font: TextFont, text: bytes, spacing: int = 0
) -> tuple[list[Glyph], int]:
    """Each glyph, and how far the pen moves."""
    first, last, width = font.first, font.last, font.width
    places, spaces, kerns = font.places, font.spaces, font.kerns
    glyphs, x = [], 0
    for character in text[:LONGEST_TEXT]:
        index = (character if first <= character <= last else last + 1) - first
        x += signed(system.word(kerns + 2 * index), 16) if kerns else 0
        glyphs.append(Glyph(x, *struct.unpack(">HH", system.read(places + 4 * index, 4))))
        x += spacing + (signed(system.word(spaces + 2 * index), 16) if spaces else width)
    return glyphs, x


def _rows(system: System, font: TextFont, glyphs: list[Glyph], right: int) -> list[int]:
    stride, rows = font.stride, []
    for y in range(min(font.height, TALLEST_FONT)):
        bits, row = int.from_bytes(system.read(font.glyphs + y * stride, stride)), 0
        for x, place, width in glyphs:
            if place + width <= 8 * stride:
                row |= (bits >> 8 * stride - place - width & (1 << width) - 1) << right - x - width
        rows.append(row)
    return rows


def write(system: System, port: RastPort, text: bytes) -> None:
    font, style = font_of(system, port), port.soft_style & SOFT_STYLES
    glyphs, advance = layout(system, font, text, port.text_spacing)
    if not glyphs or not font.height:
        return
    baseline, smear = font.baseline, min(font.bold_smear, 8) * bool(style & Style.BOLD)
    lean = min(baseline, MARGIN) // 2 * bool(style & Style.ITALIC)
    left = min(0, *(glyph.x for glyph in glyphs))
    right = max(advance, *(glyph.x + glyph.width for glyph in glyphs)) + smear + lean
    rows = [row | row >> smear for row in _rows(system, font, glyphs, right)]
    if lean:
        rows = [
            row << MARGIN >> MARGIN + min(baseline - y >> 1, lean) for y, row in enumerate(rows)
        ]
    if style & Style.UNDERLINED and baseline + 1 < len(rows):
        rows[baseline + 1] = -1
    if box := Box(left, 0, right, len(rows)).moved(port.x, port.y - baseline):
        surface, functions = surfaces.surface_of(system, port), surfaces.pen_functions(system, port)
        surfaces.paint(system, surface, box, functions, surfaces.stencil(system, box, rows))
    port.x += advance
    system.spend(len(glyphs) * CHARACTER_CYCLES)


@GRAPHICS.call(-60, cycles=1000, blits=True)
def Text(system: System, port: A1[RastPort], text: A0[int], count: D0[UShort]) -> None:
    write(system, port, system.read(text, count))


@GRAPHICS.call(-54, cycles=400)
def TextLength(system: System, port: A1[RastPort], text: A0[int], count: D0[UShort]) -> int:
    return layout(system, font_of(system, port), system.read(text, count), port.text_spacing)[1]


@GRAPHICS.call(-690, cycles=500)
def TextExtent(
    system: System, port: A1[RastPort], text: A0[int], count: D0[UShort], answer: A2[int]
) -> None:
    font, width = font_of(system, port), TextLength(system, port, text, count)
    corners = 0, -font.baseline, width - 1, font.height - font.baseline - 1
    system.set_words(answer, (width, font.height, *corners))


def _clear(system: System, port: RastPort, box: Box) -> None:
    surfaces.fill(system, port, box, port.paper if port.mode & DrawMode.JAM2 else 0)


@GRAPHICS.call(-42, cycles=500, blits=True)
def ClearEOL(system: System, port: A1[RastPort]) -> None:
    top = port.y - port.text_baseline
    _clear(system, port, Box(port.x, top, FAR, top + port.text_height))


@GRAPHICS.call(-48, cycles=500, blits=True)
def ClearScreen(system: System, port: A1[RastPort]) -> None:
    ClearEOL(system, port)
    _clear(system, port, Box(0, port.y - port.text_baseline + port.text_height, FAR, FAR))
