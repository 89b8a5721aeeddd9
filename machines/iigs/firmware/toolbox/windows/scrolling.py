"""The content's origin within the data area, and drawing the content for the program."""

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    Integer,
    Later,
    Long,
    Outcome,
    Step,
    System,
    Word,
    call_guest,
    routine,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.records import Extended, Part, frame_controls_of
from machines.iigs.firmware.toolbox.controls.scroll_bars import BarFlag
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.quickdraw import Point, read_region, write_region
from machines.iigs.firmware.toolbox.windows import frames, updates
from machines.iigs.firmware.toolbox.windows.definitions import Request, definable, has_own_record
from machines.iigs.firmware.toolbox.windows.records import Frame, Window, is_window

PAGE_OVERLAP = 10


def origin_of(system: System, window: Window) -> Point:
    return Point(0, 0) if has_own_record(system, window) else window.origin


@tool(0x4D0E, cycles=1500)
def start_drawing(system: System, window: Window) -> None:
    quickdraw.set_port(system, window)
    quickdraw.set_origin(system, *origin_of(system, window))


@step
def set_port_origin(system: System, window: Window, origin: Point, result: Outcome) -> Outcome:
    if is_window(system, window):
        with quickdraw.using(system, window):
            quickdraw.set_origin(system, *origin)
    return result


@step
def update(system: System, window: Window, routine: int) -> Outcome:
    """Have a program's routine draw what needs it. Without one, the controls are drawn."""
    if not is_window(system, window):
        return None
    earlier, corner = quickdraw.get_port(system), window.port_rect.corner
    start_drawing(system, window)
    updates.begin_update(system, window)
    drawing = [call_guest(routine)] if routine else messages.draw_all(system, window)
    return [
        *drawing,
        _end_update(window),
        set_port_origin(window, corner, None),
        ports.restore(earlier, None),
    ]


@step
def _end_update(system: System, window: Window) -> None:
    updates.end_update(system, window)


@tool(0x6C0E, cycles=2000)
def update_window(system: System, flags: Word, window: Window) -> Later[None]:
    return update(window, window.content_draw) if window.content_draw else None


def redraw_bars(system: System, window: Window) -> list[Step]:
    """Those that no longer show the window's origin and sizes."""
    before = {
        control: (control.value, control.data) for control in frame_controls_of(system, window)
    }
    frames.place_controls(system, window)
    return [messages.draw(each) for each, old in before.items() if old != (each.value, each.data)]


def within_data(window: Window, origin: Point) -> Point:
    """Each way in which the window has a scroll bar."""
    view, data, (x, y) = window.port_rect, window.data_size, origin
    if window.frame & Frame.BOTTOM_SCROLL:
        x = max(0, min(x, (data.x & 0xFFFF) - view.width))
    if window.frame & Frame.RIGHT_SCROLL:
        y = max(0, min(y, (data.y & 0xFFFF) - view.height))
    return Point(x & (window.origin_mask | ~0xFFFF), y)


def _scroll_to(system: System, window: Window, origin: Point, moves_pixels: bool) -> list[Step]:
    old, window.origin = window.origin, within_data(window, origin)
    right, down = old.x - window.origin.x, old.y - window.origin.y
    if moves_pixels and (right or down):
        stale = read_region(system, window.update).offset(right, down)
        write_region(system, window.update, stale & read_region(system, window.content))
        with quickdraw.using(system, window):
            updates.invalidate(
                system, window, quickdraw.scroll(system, window.port_rect, right, down)
            )
    return redraw_bars(system, window)


@tool(0x3F0E, cycles=3000)
def set_content_origin(system: System, x: Integer, y: Integer, window: Window) -> Later[None]:
    return set_content_origin2(system, 1, x, y, window)


@tool(0x570E, cycles=3000)
@definable(Request.SET_ORIGIN)
def set_content_origin2(
    system: System, scrolls: Word, x: Integer, y: Integer, window: Window
) -> Later[None]:
    return (
        _scroll_to(system, window, Point(x, y), bool(scrolls))
        if is_window(system, window)
        else None
    )


@tool(0x3E0E)
@definable(Request.GET_ORIGIN)
def get_content_origin(system: System, window: Window) -> Long:
    return quickdraw.long_of(window.origin)


@tool(0x410E, cycles=1500)
@definable(Request.SET_DATA_SIZE)
def set_data_size(system: System, width: Word, height: Word, window: Window) -> Later[None]:
    if not is_window(system, window):
        return None
    window.data_size = Point(width, height)
    return redraw_bars(system, window)


@routine
def scroll_window(system: System, part: Word, bar: Extended) -> Later[None]:
    """The action procedure of a frame's scroll bars."""
    window, axis = system.view(Window, bar.owner), 0 if bar.flag & BarFlag.HORIZONTAL else 1
    view = (window.port_rect.width, window.port_rect.height)[axis]
    line, page = window.scroll_step[axis], window.page_step[axis] or max(view - PAGE_OVERLAP, 1)
    distances = {
        Part.UP_ARROW: -line,
        Part.DOWN_ARROW: line,
        Part.PAGE_UP: -page,
        Part.PAGE_DOWN: page,
    }
    origin = list(window.origin)
    origin[axis] = origin[axis] + distances[Part(part)] if part in distances else bar.value
    steps = _scroll_to(system, window, Point(*origin), True)
    must_draw = window.content_draw and updates.needs_update(system, window)
    return [*steps, update(window, window.content_draw)] if must_draw else steps
