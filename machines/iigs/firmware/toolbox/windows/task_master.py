"""TaskMaster: takes the next event and does all of the usual work that its mask allows."""

import enum
import struct

from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Later,
    Outcome,
    Step,
    System,
    Word,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.kinds import is_a
from machines.iigs.firmware.toolbox.controls.records import (
    Edit,
    Extended,
    Proc,
    frame_controls_of,
    is_extended,
    target_of,
)
from machines.iigs.firmware.toolbox.events import idling, polling, queue
from machines.iigs.firmware.toolbox.events.records import KEY_EVENTS, Modifier, Task, What
from machines.iigs.firmware.toolbox.look.canvas import dot_width
from machines.iigs.firmware.toolbox.look.ports import steps_of
from machines.iigs.firmware.toolbox.menus import bars, choosing
from machines.iigs.firmware.toolbox.quickdraw import Point
from machines.iigs.firmware.toolbox.sets import ToolSet
from machines.iigs.firmware.toolbox.windows import definitions, life, moving, scrolling
from machines.iigs.firmware.toolbox.windows.records import (
    Frame,
    Where,
    Window,
    front,
)

DESK_ACCESSORIES = range(1, Edit.UNDO)  # the IDs of menu items
SPECIAL_ITEMS = range(Edit.UNDO, 256)
LEAST_SIZE = Point(65, 40)  # in dots
DRAG_GRACE = 8
_SAME_PLACE = 3  # dots between the clicks of a double click
_SIZES_WINDOW = 0x01  # in a size box's flag


class Does(enum.IntEnum):
    """The task mask."""

    MENU_KEY = 0x000001
    UPDATE = 0x000002
    FIND_WINDOW = 0x000004
    MENU_SELECT = 0x000008
    OPEN_ACCESSORY = 0x000010
    DRAG = 0x000040
    CONTENT = 0x000080
    CLOSE = 0x000100
    ZOOM = 0x000200
    GROW = 0x000400
    SCROLL = 0x000800
    INACTIVE_ITEMS = 0x004000
    LEAVES_INFO = 0x008000
    CONTENT_CONTROLS = 0x010000
    CONTROL_KEY = 0x020000
    CONTROL_MENU = 0x040000
    MULTIPLE_CLICKS = 0x080000
    IDLE = 0x100000
    HAS_EVENT = 0x200000


@tool(0x1D0E, cycles=2500)
def task_master(system: System, mask: Word, task: Task) -> Later[Word]:
    if task.mask & Does.HAS_EVENT:
        return _dispatch(task)
    return [*idling.sleep(system, "event"), polling.next_event(mask, task, True), _dispatch(task)]


@tool(0x5F0E, cycles=2500)
def task_master_da(system: System, mask: Word, task: Task) -> Later[Word]:
    return _dispatch(task)


@step
def _dispatch(system: System, task: Task) -> Outcome:
    what, does = task.what, task.mask
    task.data = task.message
    if what == What.NULL:
        is_wanted = does & Does.IDLE and target_of(system, window := front(system))
        return [messages.idle(window), give(what)] if is_wanted else what
    if what == What.UPDATE:
        window = system.view(Window, task.message)
        if does & Does.UPDATE and window.content_draw:
            return [scrolling.update(window, window.content_draw), _done(task, what)]
    elif what in KEY_EVENTS:
        return (
            [choosing.by_key(task, 0), _after_menu_key(task)]
            if does & Does.MENU_KEY
            else _key(task)
        )
    elif what == What.MOUSE_DOWN:
        if does & Does.MULTIPLE_CLICKS:
            count_click(system, task)
        if does & Does.FIND_WINDOW:
            return [moving.find(task.where), _press(task, RESULT)]
    return what


@step
def _done(system: System, task: Task, performed: int) -> int:
    """The program is left nothing to do."""
    task.data = performed
    return What.NULL


def count_click(system: System, task: Task) -> None:
    (x, y), (last_x, last_y) = task.where, task.last_click
    is_near = abs(x - last_x) <= _SAME_PLACE * dot_width(system) and abs(y - last_y) <= _SAME_PLACE
    is_soon = 0 <= task.when - task.last_click_tick <= queue.DOUBLE_CLICK_TICKS
    task.click_count = task.click_count + 1 if is_near and is_soon else 1
    task.last_click_tick, task.last_click = task.when, task.where


# Menus and keys


@step
def _after_menu_key(system: System, task: Task) -> Outcome:
    if task.data & 0xFFFF:
        return _after_menu(task)
    task.data = task.message
    return _key(task)


@step
def _key(system: System, task: Task) -> Outcome:
    if not task.mask & Does.CONTROL_KEY or not (window := front(system)):
        return task.what
    return [
        in_content(window, messages.offer_key(window, task, False)),
        _report(task, window, task.what, RESULT),
    ]


@step
def _after_menu(system: System, task: Task) -> Outcome:
    menu, item = divmod(task.data, 0x10000)
    if not item:
        return (
            Where.INACTIVE_ITEM
            if menu and task.mask & Does.INACTIVE_ITEMS
            else _done(task, Where.MENU_BAR)
        )
    if item in DESK_ACCESSORIES:
        if not task.mask & Does.OPEN_ACCESSORY:
            return Where.DESK_ITEM
        return [bars.highlight_title(menu, False), _done(task, Where.DESK_ITEM)]
    if item in SPECIAL_ITEMS and task.mask & Does.CONTROL_MENU:
        return [messages.edit(front(system), item), _after_edit(task, RESULT)]
    return Where.SPECIAL if item in SPECIAL_ITEMS else Where.MENU_BAR


@step
def _after_edit(system: System, task: Task, was_obeyed: bool) -> Outcome:
    if not was_obeyed or not (target := target_of(system, front(system))):
        return Where.SPECIAL
    task.set(data2=target, data3=0, data4=target.id)
    return [bars.highlight_title(task.data >> 16, False), give(Where.CONTROL_MENU)]


# The mouse


@step
def _press(system: System, task: Task, found: tuple[int, int]) -> Outcome:
    where, window = found[0], system.view(Window, found[1])
    task.data = window
    if where == Where.MENU_BAR:
        is_wanted = task.mask & Does.MENU_SELECT and dispatcher.is_started(
            system, ToolSet.MENU_MANAGER
        )
        return [choosing.by_mouse(task, 0), _after_menu(task)] if is_wanted else where
    if not window:
        return where
    if definitions.has_own_record(system, window):
        asked = definitions.request(
            system, window, definitions.Request.TASK, struct.pack("<IH", task, where)
        )
        return [asked, _after_definition(task, RESULT)]
    if where == Where.DRAG and task.mask & Does.DRAG:
        raised = [] if task.modifiers & Modifier.APPLE else [life.select(window)]
        return [*raised, drag(window, task.where), _done(task, where)]
    if window == front(system):
        return _press_in_front(task, window, where)
    selects = {
        Where.CONTENT: task.mask & Does.CONTENT,
        Where.INFO: not task.mask & Does.LEAVES_INFO,
        Where.GROW: task.mask & Does.GROW,
        Where.FRAME: task.mask & Does.SCROLL,
    }
    if not selects.get(Where(where) if where in selects else Where.NOWHERE):
        return where
    goes_on = where in (Where.CONTENT, Where.INFO) and window.frame & Frame.QUICK_CONTENT
    return [
        life.select(window),
        _press_in_front(task, window, where) if goes_on else _done(task, where),
    ]


@step
def _after_definition(system: System, task: Task, result: int) -> Outcome:
    return result & 0xFFFF or _done(task, result >> 16)


@step
def drag(system: System, window: Window, start: Point) -> Outcome:
    return moving.drag_window(system, 0, *start, DRAG_GRACE, 0, window)


@step
def _press_in_front(system: System, task: Task, window: Window, where: int) -> Outcome:
    does, point = task.mask, task.where
    if where == Where.CONTENT and does & Does.CONTENT_CONTROLS:
        return [in_content(window, click(window, point)), _report(task, window, where, RESULT)]
    if (where == Where.GO_AWAY and does & Does.CLOSE) or (where == Where.ZOOM and does & Does.ZOOM):
        return [
            moving.track_box(window, where, False, where),
            _after_box(task, window, where, RESULT),
        ]
    if where == Where.GROW and does & Does.GROW:
        return [_grow(window, point), _done(task, where)]
    if where == Where.FRAME and does & Does.SCROLL:
        for bar in frame_controls_of(system, window):
            if bar.rect.contains(point):
                return [messages.track(bar, point, messages.OWN_ACTION), _done(task, where)]
    return where


@step
def _after_box(system: System, task: Task, window: Window, where: int, is_chosen: bool) -> Outcome:
    if not is_chosen:
        return _done(task, Where.TRACK_ZOOM if where == Where.ZOOM else where)
    if where == Where.GO_AWAY:
        return where
    return [*steps_of(moving.zoom_window(system, window)), _done(task, where)]


@step
def _grow(system: System, window: Window, start: Point) -> Outcome:
    least = LEAST_SIZE.x * dot_width(system), LEAST_SIZE.y
    return [*steps_of(moving.grow_window(system, *least, *start, window)), _size(window, RESULT)]


@step
def _size(system: System, window: Window, size: int) -> Outcome:
    return size and moving.size_window(system, *quickdraw.point_of(size), window)


# Controls in the content


@step
def in_content(system: System, window: Window, work: Step) -> Outcome:
    """Take a step with the port's origin set as it is when the content is drawn."""
    origin, corner = scrolling.origin_of(system, window), window.port_rect.corner
    if origin == corner:
        return work
    return [
        scrolling.set_port_origin(window, origin, None),
        work,
        scrolling.set_port_origin(window, corner, RESULT),
    ]


@step
def click(system: System, window: Window, point: Point) -> Outcome:
    """Work the control at a global point. The result is that, and the part released in."""
    return [
        messages.find(window, quickdraw.to_local(window, point)),
        _click_found(window, point, RESULT),
    ]


@step
def _click_found(system: System, window: Window, point: Point, found: tuple[int, int]) -> Outcome:
    control = system.view(Extended, found[0])
    if not control:
        return found
    if is_a(control, Proc.SIZE_BOX) and is_extended(control) and control.flag & _SIZES_WINDOW:
        return [_grow(window, point), give(found)]
    return [*messages.click(control, point), _with_control(control, RESULT)]


@step
def _with_control(system: System, control: int, part: int) -> tuple[int, int]:
    return control, part


@step
def _report(system: System, task: Task, window: int, otherwise: int, hit: tuple[int, int]) -> int:
    control, part = system.view(Extended, hit[0]), hit[1]
    if not control:
        return otherwise
    task.set(data=window, data2=control, data3=part & 0xFFFF, data4=0)
    if not part:
        return What.NULL
    task.data4 = control.id if is_extended(control) else 0
    return Where.CONTROL
