"""Text wrapped into a rectangle, with the codes that LETextBox2 allows in it."""

import enum
import itertools
import re
from typing import NamedTuple

from machines.iigs.firmware.system.records import signed
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.fonts.installing import install_font
from machines.iigs.firmware.toolbox.look.canvas import WHOLE_WORD_COLOURS
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Mode, Point, Rect

_WITH_CODES = re.compile(rb"\x01[Ff].{4}|\x01...|\r| |[^\x01\r ]{1,200}", re.DOTALL)
_PLAIN = re.compile(rb"\r| |[^\r ]{1,200}")
_TALLEST, _MOST_LINES = 0x4000, 0x800
_CODE, _RETURN, _SPACE = b"\x01", b"\r", b" "


class Justify(enum.IntEnum):
    RIGHT = -1
    LEFT = 0
    CENTRE = 1
    FULL = 2


class _Piece(NamedTuple):
    text: bytes
    width: int
    state: bytes  # the port's text settings
    has_background: bool


class _Line(NamedTuple):
    pieces: list[_Piece]
    x: int
    baseline: int
    spread: int  # pixels to share among its spaces


class _Layout:
    """It changes the current port's text settings as it goes."""

    def __init__(self, system: System, width: int, justify: int, has_margin: bool) -> None:
        self._has_margin = has_margin
        self._system, self._port = system, quickdraw.port(system)
        self._width, self._justify = width, signed(justify)
        self._left = self._right = self._spacing = self._ascent = self._descent = 0
        self._used = 0  # by the pieces of this line
        self._has_background = False
        self._pieces: list[_Piece] = []
        self._note_settings()
        self.lines: list[_Line] = []
        self.height = 0

    def _note_settings(self) -> None:
        self._state = quickdraw.drawing_state(self._system)
        self._font = quickdraw.font_info(self._system)
        self._letters = quickdraw.lettering_of(self._system, self._port)

    @property
    def _room(self) -> int:
        return self._width - self._left - self._right - self._used

    def obey(self, code: bytes) -> None:
        letter, value = code[1:2].upper(), int.from_bytes(code[2:], "little")
        match letter:
            case b"S":
                self._port.text_face = value
            case b"C":
                self._port.fore_colour = _whole(self._port, value)
            case b"B":
                self._port.back_colour, self._has_background = _whole(self._port, value), True
            case b"F":
                install_font(self._system, value, 0)
            case b"J":
                self._justify = signed(value)
            case b"L":
                self._left = signed(value)
            case b"R" if self._has_margin:
                self._right = signed(value)
            case b"X":
                self._spacing = signed(value)
        self._note_settings()

    def add(self, text: bytes) -> None:
        width = self._letters.width(text)
        if text != _SPACE and width > self._room and self._pieces:
            self.end_line(is_wrapped=True)
        while text != _SPACE and width > self._room and len(text) > 1:
            fitting = max(sum(edge <= self._room for edge in self._letters.edges(text)[1:]), 1)
            self._append(text[:fitting], self._letters.width(text[:fitting]))
            self.end_line()
            text = text[fitting:]
            width = self._letters.width(text)
        self._append(text, width)

    def _append(self, text: bytes, width: int) -> None:
        self._pieces.append(_Piece(text, width, self._state, self._has_background))
        self._used += width
        self._ascent = max(self._ascent, self._font.ascent)
        self._descent = max(self._descent, self._font.descent + self._font.leading)

    def end_line(self, is_wrapped: bool = False) -> None:
        if not self._pieces:
            self._append(b"", 0)
        while is_wrapped and self._pieces and self._pieces[-1].text == _SPACE:
            self._used -= self._pieces.pop().width
        room = max(self._room, 0)
        indents: dict[int, int] = {Justify.RIGHT: room, Justify.CENTRE: room // 2}
        x = indents.get(self._justify, 0)
        spread = room if is_wrapped and self._justify == Justify.FULL else 0
        self.lines.append(_Line(self._pieces, self._left + x, self.height + self._ascent, spread))
        self.height += self._ascent + self._descent + self._spacing
        self._pieces, self._ascent, self._descent, self._used = [], 0, 0, 0


def _whole(port: GrafPort, colour: int) -> int:
    """A colour as a whole word of pixels, given either that way or as one pixel."""
    if colour > 0xF:
        return colour
    return (colour & 3) * 0x5555 if port.location.depth == 2 else colour * 0x1111


def _lay_out(
    system: System, text: bytes, box: Rect, justify: int, has_codes: bool, has_margin: bool = True
) -> _Layout:
    """It stops soon after the bottom of the box, however long the text is."""
    port = quickdraw.port(system)
    if not port.font_flags & WHOLE_WORD_COLOURS:
        port.fore_colour = _whole(port, port.fore_colour & 0xF)
        port.back_colour = _whole(port, port.back_colour & 0xF)
        port.font_flags |= WHOLE_WORD_COLOURS
    layout = _Layout(system, box.width, justify, has_margin)
    for token in (_WITH_CODES if has_codes else _PLAIN).findall(text):
        if layout.height > box.height or len(layout.lines) > _MOST_LINES:
            break
        if token == _RETURN:
            layout.end_line()
        elif has_codes and token.startswith(_CODE):
            layout.obey(token)
        else:
            layout.add(token)
    layout.end_line()
    return layout


def _fitted(system: System, text: bytes, rect: Rect, justify: int, has_codes: bool) -> list[_Line]:
    """The right margin gives way where that keeps a last line from falling out of the box."""
    state = quickdraw.drawing_state(system)
    lines = _lay_out(system, text, rect, justify, has_codes).lines
    if has_codes and len(lines) > 1 and lines[-1].baseline > rect.height:
        quickdraw.set_drawing_state(system, state)
        wider = _lay_out(system, text, rect, justify, has_codes, has_margin=False).lines
        if wider[-1].baseline <= rect.height:
            return wider
    return lines


def height_of(system: System, text: bytes, width: int) -> int:
    with quickdraw.using(system):
        return _lay_out(system, text, Rect(0, 0, _TALLEST, width), Justify.LEFT, True).height


def _joined(pieces: list[_Piece]) -> list[_Piece]:
    runs = (list(run) for _, run in itertools.groupby(pieces, lambda piece: piece[2:]))
    return [
        run[0]._replace(
            text=b"".join(piece.text for piece in run), width=sum(piece.width for piece in run)
        )
        for run in runs
    ]


def draw(
    system: System, text: bytes, rect: Rect, justify: int = Justify.LEFT, has_codes: bool = True
) -> None:
    """In the current port, with its font and colours. The caller erases the rectangle."""
    with quickdraw.using(system, clip=rect) as port:
        for line in _fitted(system, text, rect, justify, has_codes):
            x, spread = rect.left + line.x, line.spread
            gaps = sum(piece.text == _SPACE for piece in line.pieces)
            for piece in line.pieces if spread else _joined(line.pieces):
                quickdraw.set_drawing_state(system, piece.state)
                port.pen = Point(x, rect.top + line.baseline)
                port.text_mode = Mode.COPY if piece.has_background else Mode.FORE
                quickdraw.draw_string(system, piece.text)
                share = spread // gaps if spread and piece.text == _SPACE else 0
                x, spread, gaps = (
                    x + piece.width + share,
                    spread - share,
                    gaps - (piece.text == _SPACE),
                )
