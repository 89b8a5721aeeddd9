"""Calls a program's own window definition procedure, as Technical Note 42 describes."""

import enum
import functools
import struct
from collections.abc import Callable
from typing import Any

from machines.core.calls import F
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Raw, Record, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import Signature, Step, System, call_guest
from machines.iigs.firmware.toolbox.look.canvas import dot_width
from machines.iigs.firmware.toolbox.windows.records import LINK_SIZE, Desktop, Window

TITLE_HEIGHT = 13
USUAL_COLOURS = (0x0000, 0x0F0F, 0x0000, 0xF0F0, 0x00F0)
HIGHLIGHT = 0x80000000  # in the part to draw


class Operation(enum.IntEnum):
    DRAW = 0
    HIT = 1
    CALCULATE_REGIONS = 2
    NEW = 3
    DISPOSE = 4
    RECORD_SIZE = 7
    POSITION = 8
    BEHIND = 9
    REQUEST = 10


class Piece(enum.IntEnum):
    WHOLE = 0
    CLOSE_BOX = 1
    ZOOM_BOX = 2


class Request(enum.IntEnum):
    SET_ORIGIN_MASK = 0
    SET_MAX_GROW = 1
    SET_SCROLL = 2
    SET_PAGE = 3
    SET_INFO_REF_CON = 4
    SET_INFO_DRAW = 5
    SET_ORIGIN = 6
    SET_DATA_SIZE = 7
    SET_ZOOM_RECT = 8
    SET_TITLE = 9
    SET_COLOURS = 10
    SET_FRAME = 11
    GET_MAX_GROW = 13
    GET_SCROLL = 14
    GET_PAGE = 15
    GET_INFO_REF_CON = 16
    GET_INFO_DRAW = 17
    GET_ORIGIN = 18
    GET_DATA_SIZE = 19
    GET_ZOOM_RECT = 20
    GET_TITLE = 21
    GET_INFO_RECT = 24
    DRAW_INFO = 25
    ZOOM = 28
    TASK = 33


class Globals(Record):
    line_width = word()
    title_height = word()
    title_baseline = word()
    close_height = word()
    close_width = word()
    usual_colours = pointer()
    icon_font = pointer()
    is_640 = word()
    pattern = Raw(32)
    direct_page = word()
    data_bank = word()
    colour_table = Raw(10)  # ours from here on
    request = Raw(16)


def window_globals(system: System) -> Globals:
    desktop, dot = system.data(Desktop), dot_width(system)
    desktop.globals = desktop.globals or heap.allocate(system, Globals.SIZE)
    table = system.view(Globals, desktop.globals)
    table.set(line_width=dot, title_height=TITLE_HEIGHT, title_baseline=TITLE_HEIGHT - 3)
    table.set(close_height=7, close_width=9 * dot, is_640=-quickdraw.is_640(system))
    table.set(usual_colours=table.address_of("colour_table"), icon_font=desktop.icon_font)
    table.set(direct_page=system.cpu.d, data_bank=system.cpu.dbr * 0x101)
    return table.set(colour_table=struct.pack("<5H", *USUAL_COLOURS))


def is_custom(system: System, window: Window) -> bool:
    return window.procedure != system.data(Desktop).standard_procedure


def has_own_record(system: System, window: int) -> bool:
    return window in system.data(Desktop).own_records


def ask(system: System, procedure: int, window: int, operation: int, parameter: int = 0) -> Step:
    record = window and window - LINK_SIZE
    arguments = window_globals(system), operation, record, parameter
    return call_guest(procedure, "lwll", *arguments, returns="l")


def request(system: System, window: Window, number: int, parameters: bytes = b"") -> Step:
    table = window_globals(system).set(request=struct.pack("<HH", number, 0) + parameters)
    return ask(system, window.procedure, window, Operation.REQUEST, table.address_of("request"))


def definable(number: Request) -> Callable[[F], F]:
    """For a call whose last parameter is a window: one with a record of its own gets a request,
    with the other parameters as they lie on the stack."""

    def declare(function: F) -> F:
        @functools.wraps(function)
        def either(system: System, *arguments: Any) -> Any:
            if not has_own_record(system, arguments[-1]):
                return function(system, *arguments)
            stack = Signature(function).layout.pack(*reversed(arguments))
            return request(system, arguments[-1], number, stack[4:])

        return either  # type: ignore[return-value]

    return declare
