"""DoModalWindow, which other tool sets use for their dialogs too:

[modal.open_window(rect), add_controls(RESULT), ...]
[modal.turn(task, 0), after_turn(task, RESULT)]     # until a control's ID says to stop
life.close(window)
"""

import enum
from dataclasses import dataclass

from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Integer,
    Later,
    Long,
    Outcome,
    Pointer,
    Step,
    System,
    SystemData,
    Word,
    call_guest,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.kinds import kind_of
from machines.iigs.firmware.toolbox.controls.records import (
    Edit,
    Extended,
    controls_of,
    is_extended,
    is_usable,
    target_of,
)
from machines.iigs.firmware.toolbox.controls.working import store_found
from machines.iigs.firmware.toolbox.events import idling, polling
from machines.iigs.firmware.toolbox.events.records import (
    EVERY_EVENT,
    KEY_EVENTS,
    Event,
    Key,
    Modifier,
    Task,
    What,
)
from machines.iigs.firmware.toolbox.menus import bars, choosing
from machines.iigs.firmware.toolbox.menus.records import ItemFlag, Menus, all_items
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect
from machines.iigs.firmware.toolbox.windows import life, moving, scrolling, task_master, updates
from machines.iigs.firmware.toolbox.windows.records import (
    IN_FRONT,
    Frame,
    Where,
    Window,
    front,
    window_or_front,
    windows_of,
)
from machines.iigs.memory import ADDRESS_MASK

SYS_BEEP = 0x2C03
FROM_MENU = 0x80000000  # in DoModalWindow's result
_CANCELS_BY_PERIOD = 0x80000000  # in the event hook
_SILENT = 0xFFFFFFFF  # as the beep procedure
_EDIT_KEYS = {b"X": Edit.CUT, b"C": Edit.COPY, b"V": Edit.PASTE}


class Allows(enum.IntEnum):
    MENU_SELECT = 0x0002
    MENU_KEY = 0x0004
    I_BEAM = 0x0008
    UPDATE_ALL = 0x4000
    MOVING = 0x8000


@dataclass
class ModalWindow(SystemData):
    part: int = 0
    menu_routine: int = 0
    shows_i_beam: bool = False


@step
def open_window(system: System, rect: Rect) -> Outcome:
    """In front, with an alert's frame. Its result is the window."""
    return life.present(life.create(system, rect, Frame.ALERT | Frame.VISIBLE, IN_FRONT))


def beep() -> Step:
    return dispatcher.call_tool(SYS_BEEP)


def edit_command(event: Event) -> int | None:
    """What Open-Apple-X, C or V asks for."""
    key = bytes([event.key or 0]).upper()
    return _EDIT_KEYS.get(key) if event.modifiers & Modifier.APPLE else None


@step
def turn(
    system: System, task: Task, allows: int, update: int = 0, hook: int = _CANCELS_BY_PERIOD,
    beeper: int = 0,
) -> Outcome:  # fmt: skip
    """Handle one event for the front window. Its result is the ID of what was chosen, or zero."""
    fetched = [*idling.sleep(system, "event"), polling.next_event(EVERY_EVENT, task, True)]
    hooked = [call_guest(hook, "l", task)] if hook & ADDRESS_MASK else []
    converted = [_period_to_escape(task)] if hook & _CANCELS_BY_PERIOD else []
    return [*fetched, *converted, *hooked, _handle(task, allows, update, beeper)]


@tool(0x640E, cycles=2500)
def do_modal_window(
    system: System, task: Task, update: Pointer, hook: Long, beeper: Long, allows: Word
) -> Later[Long]:
    return turn(task, allows, update, hook, beeper)


@step
def _period_to_escape(system: System, event: Event) -> None:
    if event.is_cancel:
        event.set(message=Key.ESCAPE, modifiers=event.modifiers & ~Modifier.APPLE)


@step
def _handle(system: System, task: Task, allows: int, update: int, beeper: int) -> Outcome:
    window, what = front(system), task.what
    if not window:
        return 0
    if what == What.MOUSE_DOWN:
        task_master.count_click(system, task)
        return [moving.find(task.where), _press(task, window, allows, beeper, RESULT)]
    if what in KEY_EVENTS:
        task.data = 0
        by_menu = [choosing.by_key(task, 0)] if allows & Allows.MENU_KEY else []
        return [*by_menu, _key(task, window)]
    if what == What.UPDATE:
        for each in windows_of(system) if allows & Allows.UPDATE_ALL else [window]:
            if updates.needs_update(system, each) and (each == window or each.content_draw):
                routine = update if update and each == window else each.content_draw
                return [scrolling.update(each, routine), give(0)]
    if allows & Allows.I_BEAM:
        _shape_cursor(system, window, task.where)
    return [messages.idle(window), give(0)]


def _shape_cursor(system: System, window: Window, where: Point) -> None:
    state, point = system.data(ModalWindow), quickdraw.to_local(window, where)
    is_over_text = any(
        each.rect.contains(point) and kind_of(each).is_text and is_usable(each)
        for each in controls_of(system, window)
    )
    if is_over_text != state.shows_i_beam:
        state.shows_i_beam = is_over_text
        (quickdraw.i_beam_cursor if is_over_text else quickdraw.init_cursor)(system)


@step
def _key(system: System, task: Task, window: Window) -> Outcome:
    if task.data & 0xFFFF:
        return _after_menu(task, window)
    if (command := edit_command(task)) and target_of(system, window):
        return [messages.edit(window, command), give(0)]
    return [messages.offer_key(window, task, False), _report(task, RESULT)]


@step
def _press(
    system: System, task: Task, window: Window, allows: int, beeper: int, found: tuple[int, int]
) -> Outcome:
    where, hit = found
    if where == Where.MENU_BAR and allows & Allows.MENU_SELECT:
        return [choosing.by_mouse(task, 0), _after_menu(task, window)]
    if hit != window:
        own = [] if beeper == _SILENT else [call_guest(beeper, "l", task)]
        return [*(own if beeper else [beep()]), give(0)]
    if where == Where.CONTENT:
        return [task_master.click(window, task.where), _report(task, RESULT)]
    if where == Where.DRAG and allows & Allows.MOVING:
        return [task_master.drag(window, task.where), give(0)]
    return 0


@step
def _after_menu(system: System, task: Task, window: Window) -> Outcome:
    menu, item = divmod(task.data, 0x10000)
    if item in _EDIT_KEYS.values() or item == Edit.CLEAR:
        return [messages.edit(window, item), bars.highlight_title(menu, False), give(0)]
    return item and task.data | FROM_MENU


@step
def _report(system: System, task: Task, hit: tuple[int, int]) -> int:
    control, part = system.view(Extended, hit[0]), hit[1]
    system.data(ModalWindow).part = part
    number = control.id if part and is_extended(control) else 0
    task.set(data2=control, data3=part, data4=number)
    return number


@tool(0x650E)
def mw_get_ctl_part(system: System) -> Word:
    return system.data(ModalWindow).part


@tool(0x660E)
def mw_set_menu_proc(system: System, routine: Long) -> Long:
    """It is for when a desk accessory comes to the front, and none does."""
    state = system.data(ModalWindow)
    old, state.menu_routine = (
        state.menu_routine,
        state.menu_routine if routine == _SILENT else routine,
    )
    return old


@tool(0x670E, cycles=2000)
def mw_std_draw_proc(system: System) -> Later[None]:
    return messages.draw_all(system, quickdraw.get_port(system))


@tool(0x680E, cycles=2000)
def mw_set_up_edit_menu(system: System) -> None:
    target = target_of(system, front(system))
    can_edit = target is not None and kind_of(target).is_text
    for _, item in all_items(system, system.data(Menus).current_bar):
        if Edit.UNDO <= item.id <= Edit.CLEAR:
            is_dim = item.id == Edit.UNDO or not can_edit
            item.flag = item.flag & ~ItemFlag.DISABLED | is_dim * ItemFlag.DISABLED


@tool(0x690E, cycles=1500)
def find_cursor_ctl(
    system: System, result: Pointer, x: Integer, y: Integer, window: Window
) -> Later[Word]:
    return [
        messages.find(window_or_front(system, window), Point(x, y)),
        store_found(result, RESULT),
    ]
