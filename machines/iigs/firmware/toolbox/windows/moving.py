"""Moving, sizing and zooming windows, and following the mouse in their frames."""

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Integer,
    Later,
    Long,
    Outcome,
    Pointer,
    System,
    Word,
    give,
    step,
    tool,
    wait,
)
from machines.iigs.firmware.toolbox.controls import dragging, messages
from machines.iigs.firmware.toolbox.controls.dragging import GRID_SHIFT, Drag, Style
from machines.iigs.firmware.toolbox.controls.records import More, controls_of, is_extended
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.look.canvas import dot_width
from machines.iigs.firmware.toolbox.quickdraw import (
    EVERYWHERE,
    NO_REGION,
    GrafPort,
    Point,
    Rect,
    RectAt,
    Region,
    read_region,
    write_region,
)
from machines.iigs.firmware.toolbox.windows import frames, screen, scrolling
from machines.iigs.firmware.toolbox.windows.definitions import (
    Piece,
    Request,
    definable,
    has_own_record,
)
from machines.iigs.firmware.toolbox.windows.records import (
    Desktop,
    Frame,
    Where,
    Window,
    is_window,
    windows_of,
)
from machines.iigs.firmware.toolbox.windows.updates import set_shown, shown

SYSTEM_WINDOW = 0x8000  # in FindWindow's result
USUAL_GRID = 4  # dots; it keeps dithered colours as they are
EDGE = 4  # of the desk, where a dragging pointer stops


def _screen_port(system: System) -> GrafPort:
    port = system.view(GrafPort, system.data(Desktop).frame_port)
    write_region(system, port.visible_region, read_region(system, system.data(Desktop).region))
    return port


@step
def find(system: System, point: Point) -> Outcome:
    """Its result is the `Where` of a global point, and the window there."""
    if not read_region(system, system.data(Desktop).region).contains(point):
        return Where.MENU_BAR if quickdraw.screen_rect(system).contains(point) else Where.NOWHERE, 0
    for window in windows_of(system):
        if shown(system, window).contains(point):
            return [frames.hit(window, point), _paired(RESULT, window)]
    return Where.DESK, 0


@step
def _paired(system: System, where: int, window: int) -> tuple[int, int]:
    return where & 0xFFFF, window


@tool(0x170E, cycles=2000)
def find_window(system: System, result: Pointer, x: Integer, y: Integer) -> Later[Word]:
    return [find(Point(x, y)), _store_found(result, RESULT)]


@step
def _store_found(system: System, result: int, found: tuple[int, int]) -> int:
    where, window = found
    system.memory.set_long(result, window)
    return where | (window in system.data(Desktop).system_windows) * SYSTEM_WINDOW


@tool(0x210E)
def pin_rect(system: System, x: Integer, y: Integer, rect: RectAt) -> Long:
    pinned = Point(max(rect.left, min(x, rect.right - 1)), max(rect.top, min(y, rect.bottom - 1)))
    return quickdraw.long_of(pinned)


# The close box and the zoom box


@step
def track_box(system: System, window: Window, where: int, was_in: bool, under: int) -> Outcome:
    """`under` is where the mouse is. The result is whether it is released in that box."""
    piece, is_in = Piece.CLOSE_BOX if where == Where.GO_AWAY else Piece.ZOOM_BOX, under == where
    is_held = queue.is_held(system)
    is_lit = is_in and is_held
    steps = [frames.draw_box(window, piece, is_lit)] if is_lit != was_in else []
    if not is_held:
        return [*steps, give(is_in)]
    return [*steps, wait(), _hit_by_mouse(window), track_box(window, where, is_lit, RESULT)]


@step
def _hit_by_mouse(system: System, window: Window) -> Outcome:
    return frames.hit(window, queue.pointer(system))


@tool(0x180E)
def track_go_away(system: System, x: Integer, y: Integer, window: Window) -> Later[bool]:
    return [frames.hit(window, Point(x, y)), track_box(window, Where.GO_AWAY, False, RESULT)]


@tool(0x260E)
def track_zoom(system: System, x: Integer, y: Integer, window: Window) -> Later[bool]:
    return [frames.hit(window, Point(x, y)), track_box(window, Where.ZOOM, False, RESULT)]


# Moving


@step
def move(system: System, window: Window, corner: Point) -> Outcome:
    """What can be seen both before and after is copied, and needs no update."""
    old = window.content_rect
    right, down = corner.x - old.left, corner.y - old.top
    if not is_window(system, window) or not (right or down):
        return None
    window.bounds = window.bounds.offset(-right, -down)
    write_region(system, window.update, read_region(system, window.update).offset(right, down))
    kept = shown(system, window).offset(right, down) & _uncovered(system, window)
    quickdraw.move_screen(system, kept, right, down)
    set_shown(system, window, kept)
    return [frames.shape(window), screen.refresh()]


def _uncovered(system: System, window: Window) -> Region:
    free, windows = read_region(system, system.data(Desktop).region), windows_of(system)
    for above in windows[: windows.index(window)]:
        free -= shown(system, above)
    return free


@tool(0x190E, cycles=5000)
def move_window(system: System, x: Integer, y: Integer, window: Window) -> Later[None]:
    return move(window, Point(x, y))


@tool(0x1A0E, cycles=3000)
def drag_window(
    system: System,
    grid: Word,
    x: Integer,
    y: Integer,
    grace: Integer,
    limit: Pointer,
    window: Window,
) -> Later[None]:
    desk = read_region(system, system.data(Desktop).region).bounds.inset(EDGE, EDGE)
    within, start = quickdraw.read_rect(system, limit) if limit else desk, Point(x, y)
    how = Drag(_screen_port(system), (grid or USUAL_GRID * dot_width(system)) << GRID_SHIFT)
    reach = dragging.travel(Rect.at(x, y, 1, 1), within) | Rect(0, 0, 0, 0)
    slop = within.inset(-grace, -grace) if limit else EVERYWHERE
    outline = read_region(system, window.structure).bounds
    return [dragging.drag(how, outline, start, reach, slop), _drop(window, RESULT)]


@step
def _drop(system: System, window: Window, motion: Point) -> Outcome:
    return motion and move(window, window.content_rect.corner.offset(*motion))


@tool(0x530E)
def wind_drag_rect(
    system: System, action: Pointer, pattern: Pointer, x: Integer, y: Integer, rect: RectAt,
    limit: Pointer, slop: Pointer, style: Word,
) -> Later[Long]:  # fmt: skip
    return dragging.drag_rect(system, action, pattern, x, y, rect, limit, slop, style)


# Sizing


@step
def resize(system: System, window: Window, content: Rect, keeps_content: bool) -> Outcome:
    """To a global rectangle."""
    old = window.content_rect
    if not is_window(system, window) or content.is_empty or (keeps_content and content == old):
        return None
    window.bounds = window.bounds.offset(old.left - content.left, old.top - content.top)
    window.port_rect = Rect.at(*window.port_rect.corner, content.width, content.height)
    if not has_own_record(system, window) and not window.frame & Frame.FLEXIBLE:
        origin, window.origin = window.origin, scrolling.within_data(window, window.origin)
        keeps_content &= origin == window.origin
    set_shown(system, window, shown(system, window) & old & content if keeps_content else NO_REGION)
    growth = content.width - old.width, content.height - old.height
    told = [
        messages.window_resized(control, *growth)
        for control in controls_of(system, window)
        if is_extended(control) and control.more_flags & More.TELL_ABOUT_SIZE
    ]
    return [frames.shape(window), screen.refresh(), *told]


@tool(0x1C0E, cycles=5000)
def size_window(system: System, width: Integer, height: Integer, window: Window) -> Later[None]:
    if is_window(system, window) and not has_own_record(system, window):
        window.frame &= ~Frame.ZOOMED
    return resize(window, Rect.at(*window.content_rect.corner, width, height), True)


@tool(0x5C0E, cycles=5000)
def resize_window(system: System, hides: bool, content: RectAt, window: Window) -> Later[None]:
    return resize(window, content, False)


@tool(0x1B0E, cycles=3000)
def grow_window(
    system: System,
    least_width: Integer,
    least_height: Integer,
    x: Integer,
    y: Integer,
    window: Window,
) -> Later[Long]:
    """The result is the new size, or zero if it is the same."""
    size, whole = window.port_rect, quickdraw.screen_rect(system)
    largest = Point(0, 0) if has_own_record(system, window) else window.largest
    reach = Rect(
        min(least_height - size.height, 0),
        min(least_width - size.width, 0),
        max((largest.y or whole.height) - size.height, 0),
        max((largest.x or whole.width) - size.width, 0),
    )
    how, outline = (
        Drag(_screen_port(system), Style.GROWS),
        read_region(system, window.structure).bounds,
    )
    return [dragging.drag(how, outline, Point(x, y), reach), _grown(window, RESULT)]


@step
def _grown(system: System, window: Window, motion: Point) -> int:
    size = window.port_rect
    return quickdraw.long_of(motion.offset(size.width, size.height)) if any(motion) else 0


def _zoomed_rect(system: System, window: Window) -> Rect:
    """Without a rectangle of its own, a window fills the desk as far as it may grow."""
    if not window.zoom_rect.is_empty:
        return window.zoom_rect
    desk = read_region(system, system.data(Desktop).region).bounds.inset(2 * dot_width(system), 2)
    border = dragging.travel(window.content_rect, frames.parts_of(system, window).whole)
    full, largest = dragging.travel(border, desk), window.largest
    return full & Rect.at(*full.corner, largest.x or full.width, largest.y or full.height)


@tool(0x270E, cycles=5000)
@definable(Request.ZOOM)
def zoom_window(system: System, window: Window) -> Later[None]:
    if not is_window(system, window):
        return None
    window.frame ^= Frame.ZOOMED
    if window.frame & Frame.ZOOMED:
        window.unzoomed_rect = window.content_rect
        return resize(window, _zoomed_rect(system, window), False)
    return resize(window, window.unzoomed_rect, False)
