"""Brings the screen into line with the list of windows. Also the desk behind them."""

import enum

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    NO_RESULT,
    Later,
    Long,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    call_guest,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.records import controls_of
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.look.canvas import background, drawing
from machines.iigs.firmware.toolbox.quickdraw import (
    NO_REGION,
    GrafPort,
    Rect,
    Region,
    read_region,
    write_region,
)
from machines.iigs.firmware.toolbox.sets import ToolSet
from machines.iigs.firmware.toolbox.windows import frames, updates
from machines.iigs.firmware.toolbox.windows.records import (
    Desktop,
    Frame,
    Window,
    front,
    is_window,
    windows_of,
)
from machines.iigs.firmware.toolbox.windows.updates import DESK, set_shown, shown
from machines.iigs.memory import ADDRESS_MASK

MENU_NEW_RES = 0x290F  # it redraws the system menu bar
_PATTERN_POINTER, _PATTERN_COLOURS = 0x80000000, 0x40000000  # otherwise a routine
_USUAL_PATTERN = (_PATTERN_COLOURS | 0xBB, _PATTERN_COLOURS | 0xDD)  # light blue in each mode


class Operation(enum.IntEnum):
    FROM_DESK = 0
    TO_DESK = 1
    GET_DESKTOP = 2
    SET_DESKTOP = 3
    GET_PATTERN = 4
    SET_PATTERN = 5
    GET_VISIBLE = 6
    BACKGROUND = 7
    CHECK_FOR_MESSAGE = 8


def _pattern(system: System) -> int:
    return system.data(Desktop).pattern or _USUAL_PATTERN[quickdraw.is_640(system)]


def _paint_desk(system: System, area: Region) -> list[Step]:
    desktop, pattern = system.data(Desktop), _pattern(system)
    port = system.view(GrafPort, desktop.frame_port)
    write_region(system, port.visible_region, area)
    if not pattern & (_PATTERN_POINTER | _PATTERN_COLOURS):
        return ports.steps_of(ports.within(system, port, lambda: call_guest(pattern)))
    with drawing(system, port) as canvas:
        if pattern & _PATTERN_POINTER:
            canvas.fill(area, system.memory.read(pattern & ADDRESS_MASK, len(quickdraw.WHITE)))
        else:
            canvas.fill(area, frames.pattern_of(pattern, background(pattern)))
    return []


def _expose(system: System, window: Window, visible: Region) -> list[Step]:
    fresh, content = visible - shown(system, window), read_region(system, window.content)
    set_shown(system, window, visible)
    updates.restore_visible(system, window)
    stale = fresh & content
    write_region(
        system, window.update, (read_region(system, window.update) | stale) & visible & content
    )
    if stale:
        port = system.view(GrafPort, system.data(Desktop).frame_port)
        write_region(system, port.visible_region, stale)
        with drawing(system, port) as canvas:
            canvas.fill(stale, window.back_pattern)
    return [frames.draw(window)] if fresh - content else []


@step
def refresh(system: System, paints_desk: bool = True) -> Outcome:
    """Draw the frames and desk that have come into view, and leave contents to update events."""
    desktop, steps = system.data(Desktop), []
    free = read_region(system, desktop.region)
    for window in windows_of(system):
        is_visible = window.frame & Frame.VISIBLE
        visible = read_region(system, window.structure) & free if is_visible else NO_REGION
        free -= visible
        steps += _expose(system, window, visible)
    fresh = free - shown(system, DESK)
    set_shown(system, DESK, free)
    if heap.is_handle(system, desktop.background):
        write_region(system, desktop.background, free)
    return [*(_paint_desk(system, fresh) if fresh and paints_desk else []), *steps, give(None)]


def forget(system: System, area: Region | Rect) -> None:
    """Something else has drawn there."""
    for window in system.data(Desktop).shown:
        set_shown(system, window, shown(system, window) - area)


def reserve(system: System, area: Region | Rect, is_reserved: bool) -> list[Step]:
    """Take an area from windows and the desk, as the menu bar does, or give it back."""
    handle = system.data(Desktop).region
    if not handle:
        return []
    region = read_region(system, handle)
    write_region(system, handle, region - area if is_reserved else region | area)
    return [refresh()]


@step
def set_highlight(system: System, window: Window, is_on: bool) -> Outcome:
    if not is_window(system, window) or bool(window.frame & Frame.HIGHLIGHTED) == is_on:
        return None
    window.frame ^= Frame.HIGHLIGHTED
    told = [messages.window_changed(control, is_on) for control in controls_of(system, window)]
    return [frames.draw(window), *told]


@step
def settle(system: System) -> Outcome:
    """After a change of order: refresh, with the frontmost window as the active one."""
    desktop, new = system.data(Desktop), front(system)
    old, desktop.active = system.view(Window, desktop.active), int(new)
    if old == new:
        return refresh()
    return [set_highlight(old, False), set_highlight(new, True), refresh()]


@tool(0x390E, cycles=5000)
def refresh_desktop(system: System, rect: Pointer) -> Later[None]:
    if not system.data(Desktop).region:
        return None
    area = quickdraw.read_rect(system, rect) if rect else quickdraw.EVERYWHERE
    forget(system, area)
    covers_bar = Region.of(area & quickdraw.screen_rect(system)) - read_region(
        system, system.data(Desktop).region
    )
    has_bar = covers_bar and dispatcher.is_started(system, ToolSet.MENU_MANAGER)
    return [refresh(), *([dispatcher.call_tool(MENU_NEW_RES)] if has_bar else [])]


@tool(0x0C0E, cycles=2000)
def desktop(system: System, operation: Word, parameter: Long) -> Later[Long]:
    state, handle = system.data(Desktop), parameter & ADDRESS_MASK
    match operation:
        case Operation.FROM_DESK | Operation.TO_DESK:
            area = read_region(system, handle)
            return [*reserve(system, area, operation == Operation.FROM_DESK), give(parameter)]
        case Operation.GET_DESKTOP:
            return state.region
        case Operation.SET_DESKTOP:
            read_region(system, handle)
            state.region = handle
            return [refresh(), give(parameter)]
        case Operation.GET_PATTERN:
            return _pattern(system)
        case Operation.SET_PATTERN:
            state.pattern = parameter
            set_shown(system, DESK, NO_REGION)
            return [refresh(), give(NO_RESULT)]
        case Operation.GET_VISIBLE | Operation.BACKGROUND:
            state.background = handle if operation == Operation.BACKGROUND else state.background
            if handle:
                write_region(system, handle, shown(system, DESK))
    return parameter
