"""Intuition's own kinds of picture: images, borders and text."""

import contextlib
from collections.abc import Iterator

from machines.amiga.firmware.calls import A0, A1, D0, D1, INTUITION, Short
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import blits, drawing, surfaces, text
from machines.amiga.firmware.graphics.raster import COPY
from machines.amiga.firmware.graphics.structures import Box, DrawMode, PortFlag, RastPort, TextFont
from machines.amiga.firmware.intuition.structures import Border, Image, IntuiText
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System


@contextlib.contextmanager
def borrowed(system: System, port: RastPort) -> Iterator[None]:
    """The program's pens, font and position come back afterwards."""
    saved = system.read(port, RastPort.SIZE)
    port.set(
        mask=surfaces.ALL_PLANES, line_pattern=drawing.SOLID_LINE, soft_style=0, text_spacing=0
    )
    yield
    system.write(port, saved)


def invert(system: System, port: RastPort, box: Box) -> None:
    functions = surfaces.functions_for(surfaces.ALL_PLANES, 0, 0, DrawMode.COMPLEMENT)
    surfaces.paint(system, surfaces.surface_of(system, port), box, functions)


def frame(system: System, port: RastPort, box: Box, pen: int, sides: int = 2) -> None:
    for edge in box.without(box.inset(sides, 1)):
        surfaces.fill(system, port, edge, pen)


def ghost(system: System, port: RastPort, box: Box, pen: int) -> None:
    """Dots over something that can't be chosen."""
    if box := box & surfaces.extent(surface := surfaces.surface_of(system, port)):
        dots = int("0001" * (box.width // 4 + 1), 2)
        mask = surfaces.stencil(system, box, [dots << y % 2 * 2 for y in range(box.height)])
        surfaces.paint(system, surface, box, surfaces.plain(pen), mask=mask)


def label(system: System, port: RastPort, x: int, top: int, words: str, pen: int) -> None:
    with borrowed(system, port):
        port.set(x=x, y=top + text.font_of(system, port).baseline, pen=pen, mode=DrawMode.JAM1)
        text.write(system, port, encoded(words))


@INTUITION.call(-114, cycles=1500, blits=True)
def DrawImage(
    system: System, port: A0[RastPort], first: A1[Image], x: D0[Short], y: D1[Short]
) -> None:
    functions = surfaces.minterm_functions(COPY << 4, port.mask)
    for image in chain(first, "following"):
        box = Box.sized(x + image.left, y + image.top, image.width, image.height)
        stride, pick = blits.stride_for(image.width), image.plane_pick if image.data else 0
        source = surfaces.picked(image.data, stride, box, pick, image.plane_on_off)
        surfaces.paint(system, surfaces.surface_of(system, port), box, functions, source)


@INTUITION.call(-108, cycles=1000, blits=True)
def DrawBorder(
    system: System, port: A0[RastPort], first: A1[Border], x: D0[Short], y: D1[Short]
) -> None:
    with borrowed(system, port):
        for border in chain(first, "following"):
            port.set(pen=border.pen, paper=border.paper, mode=border.mode, flags=PortFlag.FIRST_DOT)
            points = drawing.points_at(system, border.points, border.count)
            points = [(x + border.left + across, y + border.top + down) for across, down in points]
            port.x, port.y = points[0] if points else (0, 0)
            for point in points[1:]:
                drawing.Draw(system, port, *point)


def _font(system: System, words: IntuiText, usual: TextFont) -> TextFont:
    return TextFont(system, words.font and text.OpenFont(system, words.font)) or usual


@INTUITION.call(-216, cycles=1500, blits=True)
def PrintIText(
    system: System, port: A0[RastPort], first: A1[IntuiText], x: D0[Short], y: D1[Short]
) -> None:
    usual = text.font_of(system, port)
    with borrowed(system, port):
        for words in chain(first, "following"):
            port.set(font=_font(system, words, usual), pen=words.pen, paper=words.paper)
            port.set(x=x + words.left, y=y + words.top + port.font.baseline, mode=words.mode)
            port.soft_style = words.font and words.font.style & ~port.font.style
            text.write(system, port, encoded(system.string(words.text)))


@INTUITION.call(-330, cycles=600)
def IntuiTextLength(system: System, words: A0[IntuiText]) -> int:
    font = _font(system, words, surfaces.base_of(system).default_font)
    return text.layout(system, font, encoded(system.string(words.text)))[1]
