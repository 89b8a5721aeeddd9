"""Draws and measures text, and holds the port's settings for it."""

import array
import bisect
import functools
import struct
from typing import NamedTuple

from machines.iigs.firmware.toolbox.calls import (
    CString,
    Handle,
    Integer,
    Long,
    LongInteger,
    PascalString,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import pixels, recorder, transcript, typefaces
from machines.iigs.firmware.toolbox.quickdraw.canvas import Canvas, brush, canvas_of, is_opaque
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.lettering import WHOLE_COLOURS, Lettering, lettering
from machines.iigs.firmware.toolbox.quickdraw.pen import colour_byte
from machines.iigs.firmware.toolbox.quickdraw.pixels import PATTERN_SIZE, Brush, Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    FULL_MASK,
    GrafPort,
    LocInfo,
    QuickDraw,
    StoredRect,
    port,
    table,
)
from machines.iigs.firmware.toolbox.quickdraw.typefaces import Typeface

SETUP_CYCLES = 3500
CHARACTER_CYCLES = 550
MEASURE_CYCLES = 50
FONT_GLOBALS_SIZE = 12


class FontInfo(NamedTuple):
    ascent: int
    descent: int
    widest: int
    leading: int

    @property
    def line_height(self) -> int:
        return self.ascent + self.descent + self.leading


class _Settings(NamedTuple):
    """A port's fields from its pen mask on. Some programs draw a character a call, so they are
    read at once."""

    mask: bytes
    pen_level: int
    font: int
    flags: int
    face: int
    mode: int
    space_extra: int
    character_extra: int
    fore_colour: int
    back_colour: int
    open_picture: int


_SETTINGS, _SETTINGS_AT = struct.Struct("<8shI4xH2x2H2i2HI"), GrafPort.offset_of("pen_mask")


def _settings(system: System, current: GrafPort) -> _Settings:
    return _Settings(*_SETTINGS.unpack(system.memory.read(current + _SETTINGS_AT, _SETTINGS.size)))


def _typeface(system: System, font: int) -> Typeface:
    """A font that has been purged gives way to the system font."""
    has_font = font and system.pointer(font)
    return typefaces.typeface_in(system, font if has_font else typefaces.system_font(system))


def _lettering(system: System, settings: _Settings) -> Lettering:
    extras = settings.space_extra, settings.character_extra
    return lettering(_typeface(system, settings.font), settings.face, settings.flags, *extras)


def lettering_of(system: System, current: GrafPort) -> Lettering:
    """Its `width` and `edges` measure many texts quickly."""
    return _lettering(system, _settings(system, current))


def width_of(system: System, text: bytes) -> int:
    system.owed += len(text) * MEASURE_CYCLES
    return lettering_of(system, port(system)).width(text)


def font_info(system: System) -> FontInfo:
    letters = lettering_of(system, port(system))
    face = letters.typeface
    return FontInfo(face.ascent, face.descent, face.widest + letters.extra_width, face.leading)


@functools.lru_cache(maxsize=64)
def _inks(settings: _Settings, location: LocInfo) -> tuple[Brush, int, int]:
    """The brush for the characters, and the words of the foreground and background colours."""
    fore, back = (
        colour if settings.flags & WHOLE_COLOURS else colour_byte(colour, location.scb) * 0x101
        for colour in (settings.fore_colour, settings.back_colour)
    )
    pattern = recorder.words(fore) * (PATTERN_SIZE // 2)
    return brush(pattern, settings.mask, settings.mode, location.depth), fore, back


def _in_sight(
    canvas: Canvas, letters: Lettering, text: bytes, pen: Point
) -> tuple[bytes, list[int]]:
    """The characters near the clipping region, and their edges. A text can be very long."""
    edges, face, limits = letters.edges(text), letters.typeface, canvas.local_clip.bounds
    if not limits.top - face.height < pen.y < limits.bottom + face.height:
        return b"", []
    slack = face.widest + face.height
    first = max(bisect.bisect(edges, limits.left - slack - pen.x) - 1, 0)
    end = bisect.bisect(edges, limits.right + slack - pen.x)
    return text[first:end], edges[first : end + 1]


def _stamp(
    system: System, canvas: Canvas, settings: _Settings, letters: Lettering, text: bytes, pen: Point
) -> None:
    text, edges = _in_sight(canvas, letters, text, pen)
    if not text:
        return
    face, setting, (x, y) = letters.typeface, letters.set(text, edges), pen.offset(*canvas.shift)
    paper = Rect(y - face.ascent, x + edges[0], y + face.descent, x + edges[-1])
    inked = Rect.at(x + setting.left, y + setting.top, setting.width, setting.height)
    area, (ink, fore, back) = canvas.clip & (inked | paper), _inks(settings, canvas.location)
    with canvas.shielded(system, area.bounds):
        pixels.stamp(
            system.machine.board, canvas.pixmap, ink, area.boxes,
            memoryview(bytearray(setting.stencil)), setting.height, inked.left, inked.top,
            memoryview(array.array("q", paper)), back,
        )  # fmt: skip
    # Small text hides only what is on its own line, which `add` sees to.
    if face.height > typefaces.SYSTEM_SIZE and is_opaque(ink):
        transcript.cover(system, canvas.location, area & paper)
    is_plain = settings.mode in (Mode.COPY, Mode.FORE) and settings.mask == FULL_MASK
    run = transcript.Run(
        text, tuple([x + edge for edge in edges]), y - (face.ascent + 2) // 3, canvas.depth,
        setting.stencil, setting.height, (inked.left, inked.top), fore if is_plain else None,
    )  # fmt: skip
    transcript.add(system, canvas.location, [run], area)
    system.owed += len(text) * CHARACTER_CYCLES * face.height // typefaces.SYSTEM_SIZE


def _record(system: System, current: GrafPort, text: bytes) -> None:
    if len(text) <= 0xFF:
        opcode, count = recorder.Opcode.LONG_TEXT, bytes([len(text)])
    else:
        opcode, count = recorder.Opcode.VERY_LONG_TEXT, recorder.words(len(text))
    recorder.record(system, current, opcode, current.pen.pack() + count + text)


@tool(0xA504)
def draw_string(system: System, text: PascalString) -> None:
    """From Python, the text can be of any length."""
    current = port(system)
    settings, pen = _settings(system, current), current.pen
    letters = _lettering(system, settings)
    if settings.open_picture:
        _record(system, current, text)
    if settings.pen_level >= 0:
        _stamp(system, canvas_of(system, current), settings, letters, text, pen)
    current.pen = pen.offset(letters.width(text), 0)
    system.owed += SETUP_CYCLES


@tool(0xA404)
def draw_char(system: System, code: Word) -> None:
    draw_string(system, bytes([code & 0xFF]))


@tool(0xA604)
def draw_c_string(system: System, text: CString) -> None:
    draw_string(system, text)


@tool(0xA704)
def draw_text(system: System, text: Pointer, length: Word) -> None:
    draw_string(system, system.memory.read(text, length))


@tool(0xA804, cycles=1500)
def char_width(system: System, code: Word) -> Integer:
    return width_of(system, bytes([code & 0xFF]))


@tool(0xA904, cycles=1500)
def string_width(system: System, text: PascalString) -> Integer:
    return width_of(system, text)


@tool(0xAA04, cycles=1500)
def c_string_width(system: System, text: CString) -> Integer:
    return width_of(system, text)


@tool(0xAB04, cycles=1500)
def text_width(system: System, text: Pointer, length: Word) -> Integer:
    return width_of(system, system.memory.read(text, length))


@tool(0xAD04, cycles=1500)
def string_bounds(system: System, text: PascalString, result: StoredRect) -> None:
    (x, y), info = port(system).pen, font_info(system)
    result.value = Rect(y - info.ascent, x, y + info.descent, x + width_of(system, text))


@tool(0xAC04, cycles=1500)
def char_bounds(system: System, code: Word, result: StoredRect) -> None:
    string_bounds(system, bytes([code & 0xFF]), result)


@tool(0xAE04, cycles=1500)
def c_string_bounds(system: System, text: CString, result: StoredRect) -> None:
    string_bounds(system, text, result)


@tool(0xAF04, cycles=1500)
def text_bounds(system: System, text: Pointer, length: Word, result: StoredRect) -> None:
    string_bounds(system, system.memory.read(text, length), result)


@tool(0x9604, cycles=900)
def get_font_info(system: System, result: Pointer) -> None:
    system.memory.write(result, recorder.words(*font_info(system)))


@tool(0xD904, cycles=900)
def get_font_lore(system: System, result: Pointer, room: Word) -> Word:
    face = _typeface(system, port(system).font)
    lore = face.family, face.style, face.size, typefaces.VERSION, face.widest, face.reach
    system.memory.write(result, recorder.words(*lore)[:room])
    return min(room, FONT_GLOBALS_SIZE)


@tool(0x9704, cycles=900)
def get_font_globals(system: System, result: Pointer) -> None:
    get_font_lore(system, result, FONT_GLOBALS_SIZE)


@tool(0xCF04)
def get_fg_size(system: System) -> Word:
    return FONT_GLOBALS_SIZE


@tool(0xD804)
def get_rom_font(system: System, result: Pointer) -> None:
    face, name = typefaces.built_in_typeface(), typefaces.SYSTEM_FAMILY_NAME
    pointers = typefaces.built_in_font(system), table(system, "font", bytes([len(name)]) + name)
    fields = face.family, face.style, face.size, *pointers, face.reach
    system.memory.write(result, struct.pack("<3H2IH", *fields))


@tool(0xB204)
def set_sys_font(system: System, font: Handle) -> None:
    system.data(QuickDraw).system_font = font


@tool(0xB304)
def get_sys_font(system: System) -> Handle:
    return typefaces.system_font(system)


@tool(0x9404)
def set_font(system: System, value: Handle) -> None:
    port(system).font = value


@tool(0x9504)
def get_font(system: System) -> Handle:
    return port(system).font


@tool(0xD004)
def set_font_id(system: System, value: Long) -> None:
    port(system).font_id = value


@tool(0xD104)
def get_font_id(system: System) -> Long:
    return port(system).font_id


@tool(0x9804)
def set_font_flags(system: System, value: Word) -> None:
    port(system).font_flags = value


@tool(0x9904)
def get_font_flags(system: System) -> Word:
    return port(system).font_flags


@tool(0x9A04)
def set_text_face(system: System, value: Word) -> None:
    port(system).text_face = value


@tool(0x9B04)
def get_text_face(system: System) -> Word:
    return port(system).text_face


@tool(0x9C04)
def set_text_mode(system: System, value: Word) -> None:
    port(system).text_mode = value


@tool(0x9D04)
def get_text_mode(system: System) -> Word:
    return port(system).text_mode


@tool(0xD204)
def set_text_size(system: System, value: Word) -> None:
    port(system).text_size = value


@tool(0xD304)
def get_text_size(system: System) -> Word:
    return port(system).text_size


@tool(0x9E04)
def set_space_extra(system: System, value: LongInteger) -> None:
    port(system).space_extra = value


@tool(0x9F04)
def get_space_extra(system: System) -> LongInteger:
    return port(system).space_extra


@tool(0xD404)
def set_char_extra(system: System, value: LongInteger) -> None:
    port(system).character_extra = value


@tool(0xD504)
def get_char_extra(system: System) -> LongInteger:
    return port(system).character_extra


@tool(0xA004)
def set_fore_color(system: System, value: Word) -> None:
    port(system).fore_colour = value


@tool(0xA104)
def get_fore_color(system: System) -> Word:
    return port(system).fore_colour


@tool(0xA204)
def set_back_color(system: System, value: Word) -> None:
    port(system).back_colour = value


@tool(0xA304)
def get_back_color(system: System) -> Word:
    return port(system).back_colour
