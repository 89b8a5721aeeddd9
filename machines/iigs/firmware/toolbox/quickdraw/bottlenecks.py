"""A port's own low-level drawing procedures, and the standard ones in bank $E0 that they call.

Both take their arguments on QuickDraw's direct page, as Technical Note 34 describes. A program's
procedures see the text, lines and shapes that it draws itself, not those of other tool sets.
"""

import enum
import functools
from typing import Any

from machines.core.errors import Unimplemented
from machines.iigs.firmware.system.interrupts import JUMP_LONG
from machines.iigs.firmware.system.records import Raw, Record, integer, pointer, word
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import (
    DETOURS,
    Pointer,
    Step,
    System,
    call_guest,
    routine,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import cursor, pen, shapes, text
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point
from machines.iigs.firmware.toolbox.quickdraw.pixels import PATTERN_SIZE
from machines.iigs.firmware.toolbox.quickdraw.recorder import Opcode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    PointField,
    QuickDraw,
    RectField,
    Verb,
    port,
    read_rect,
    read_region,
    sized_block,
)
from machines.iigs.firmware.toolbox.quickdraw.shapes import Conic

VECTORS = 0xE01E04
SHIELD_CURSOR, UNSHIELD_CURSOR = 0xE01E98, 0xE01E9C
ONE_CHARACTER, COUNTED_TEXT = 0, 1  # text's verbs
LINE_TO, LINE = 0x3C04, 0x3D04
DRAW_CHAR, DRAW_STRING, DRAW_C_STRING, DRAW_TEXT = 0xA404, 0xA504, 0xA604, 0xA704


class Procedure(enum.IntEnum):
    TEXT = 0
    LINE = 1
    RECT = 2
    ROUND_RECT = 3
    OVAL = 4
    ARC = 5
    POLYGON = 6
    REGION = 7
    PIXELS = 8
    COMMENT = 9
    TEXT_MEASURE = 10
    TEXT_BOUNDS = 11
    GET_PICTURE = 12
    PUT_PICTURE = 13


# Each shape's first call; the other verbs follow it.
_FRAME_CALLS = {
    0x5304: Procedure.RECT,
    0x5804: Procedure.OVAL,
    0x5D04: Procedure.ROUND_RECT,
    0x6204: Procedure.ARC,
    0x7904: Procedure.REGION,
    0xBC04: Procedure.POLYGON,
}


class DirectPage(Record):
    port = pointer(at=0x24)
    verb = word(at=0x38)
    polygon = pointer(at=0x50)
    region = pointer(at=0x70)
    rect = RectField(at=0xA6)
    line_start = PointField(at=0xA6)
    line_end = PointField()
    sweep = integer(at=0xD2)
    start = integer()
    character = word()
    text_length = word()
    text = pointer()
    fill_pattern = Raw(PATTERN_SIZE, at=0x10E)
    oval = PointField(at=0x208)


def _page(system: System) -> DirectPage:
    return system.view(DirectPage, system.data(QuickDraw).direct_page)


def _draw_conic(system: System, kind: int, *details: Any) -> None:
    page = _page(system)
    shapes.draw_conic(system, page.verb, Conic(kind, page.rect, *details), page.fill_pattern)


@routine
def standard_text(system: System) -> None:
    page = _page(system)
    if page.verb == ONE_CHARACTER:
        text.draw_char(system, page.character)
    elif page.verb == COUNTED_TEXT:
        text.draw_text(system, page.text, page.text_length)
    else:
        text.draw_string(system, system.c_string(page.text))


@routine
def standard_line(system: System) -> None:
    pen.move_to(system, *_page(system).line_start)
    pen.line_to(system, *_page(system).line_end)


@routine
def standard_rect(system: System) -> None:
    _draw_conic(system, Opcode.RECT)


@routine
def standard_round_rect(system: System) -> None:
    _draw_conic(system, Opcode.ROUND_RECT, _page(system).oval)


@routine
def standard_oval(system: System) -> None:
    _draw_conic(system, Opcode.OVAL)


@routine
def standard_arc(system: System) -> None:
    _draw_conic(system, Opcode.ARC, shapes.SQUARE, _page(system).start, _page(system).sweep)


@routine
def standard_polygon(system: System) -> None:
    page = _page(system)
    points = shapes.polygon_points(sized_block(system, page.polygon))
    shapes.draw_polygon(system, page.verb, points, page.fill_pattern)


@routine
def standard_region(system: System) -> None:
    page = _page(system)
    shapes.draw_region(system, page.verb, read_region(system, page.region), page.fill_pattern)


@routine
def other_standard_procedure(system: System) -> None:
    raise Unimplemented("QuickDraw's low-level procedure for pixels, pictures or measuring text")


_STANDARD = (
    standard_text, standard_line, standard_rect, standard_round_rect,
    standard_oval, standard_arc, standard_polygon, standard_region,
)  # fmt: skip


def install_vectors(system: System) -> None:
    targets = {SHIELD_CURSOR: cursor.shield_cursor, UNSHIELD_CURSOR: cursor.unshield_cursor}
    for n in Procedure:
        targets[VECTORS + 4 * n] = _STANDARD[n] if n < len(_STANDARD) else other_standard_procedure
    for vector, target in targets.items():
        system.memory.set_long(vector, dispatcher.address_of(system, target) << 8 | JUMP_LONG)


def _programs_own(system: System, procedure: int) -> int:
    """Its address, or 0. The table holds each address less one."""
    table = port(system).procedures
    address = table and system.pointer(table + 4 * procedure) + 1
    return 0 if address == VECTORS + 4 * procedure else address


def _call(system: System, address: int) -> Step:
    _page(system).port = port(system)
    return call_guest(address, direct_page=int(_page(system)))


def _shape_detour(procedure: int, verb: int, system: System, shape: int, *more: int) -> Step | None:
    if not (address := _programs_own(system, procedure)):
        return None
    page = _page(system)
    page.verb = verb
    if verb == Verb.FILL:
        page.fill_pattern = system.memory.read(more[-1], PATTERN_SIZE)
    if procedure in (Procedure.POLYGON, Procedure.REGION):
        page.polygon = page.region = shape
    else:
        page.rect = rect = read_rect(system, shape)
        size = more[:2] if procedure == Procedure.ROUND_RECT else (rect.width, rect.height)
        page.oval = Point(*size)
        page.start, page.sweep = more[:2] if procedure == Procedure.ARC else (0, 360)
    return _call(system, address)


def _line_detour(is_relative: bool, system: System, x: int, y: int) -> Step | None:
    if not (address := _programs_own(system, Procedure.LINE)):
        return None
    page, current = _page(system), port(system)
    page.line_start = current.pen
    page.line_end = current.pen = current.pen.offset(x, y) if is_relative else Point(x, y)
    return _call(system, address)


def _text_detour(call: int, system: System, first: int, length: int = 0) -> Step | None:
    if not (address := _programs_own(system, Procedure.TEXT)):
        return None
    if call == DRAW_STRING:
        first, length = first + 1, system.memory.byte(first)
    elif call == DRAW_C_STRING:
        length = len(system.c_string(first))
    verb = ONE_CHARACTER if call == DRAW_CHAR else COUNTED_TEXT
    _page(system).set(verb=verb, character=first & 0xFF, text=first, text_length=length)
    return _call(system, address)


_DETOURS = {
    first + (verb << 8): functools.partial(_shape_detour, procedure, verb)
    for first, procedure in _FRAME_CALLS.items()
    for verb in Verb
}
_DETOURS |= {call: functools.partial(_line_detour, call == LINE) for call in (LINE_TO, LINE)}
_DETOURS |= {
    call: functools.partial(_text_detour, call)
    for call in (DRAW_CHAR, DRAW_STRING, DRAW_C_STRING, DRAW_TEXT)
}
DETOURS.update(_DETOURS.items())


@tool(0x8D04, cycles=1000)
def set_std_procs(system: System, table: Pointer) -> None:
    for n in Procedure:
        system.memory.set_long(table + 4 * n, VECTORS + 4 * n - 1)


@tool(0x4404)
def set_graf_procs(system: System, table: Pointer) -> None:
    port(system).procedures = table
    for procedure in list(Procedure)[len(_STANDARD) :]:
        if _programs_own(system, procedure):
            name = procedure.name.lower().replace("_", " ")
            system.machine.note_unimplemented(f"calling a port's own {name} procedure")


@tool(0x4504)
def get_graf_procs(system: System) -> Pointer:
    return port(system).procedures
