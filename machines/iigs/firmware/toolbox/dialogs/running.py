"""Events in dialogs: the modal loop, modeless dialogs, and alerts."""

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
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
    wait_until,
)
from machines.iigs.firmware.toolbox.controls import buttons, messages
from machines.iigs.firmware.toolbox.controls.kinds import title_of
from machines.iigs.firmware.toolbox.controls.records import (
    Edit,
    Extended,
    Part,
    is_usable,
    target_of,
)
from machines.iigs.firmware.toolbox.dialogs import building
from machines.iigs.firmware.toolbox.dialogs.records import (
    CANCEL,
    DISABLED,
    OK,
    AlertTemplate,
    Dialogs,
    Error,
    Type,
    dialog_of,
    item_with,
)
from machines.iigs.firmware.toolbox.events import polling
from machines.iigs.firmware.toolbox.events.records import KEY_EVENTS, Event, Key, Modifier, What
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.quickdraw import RegionIn
from machines.iigs.firmware.toolbox.windows import alerts, updates
from machines.iigs.firmware.toolbox.windows import modal as modal_windows
from machines.iigs.firmware.toolbox.windows.records import Window, front
from machines.iigs.memory import ADDRESS_MASK

ALSO_DEFAULT = 0x80000000  # in a filter's address: the standard filter follows it
_MODAL_EVENTS = 0x0FFF  # not the program's own
_LAST_STAGE = 3
_SOUND, _CANCEL_IS_DEFAULT, _IS_DRAWN = 0x03, 0x40, 0x80  # in an alert's stage
NOT_DRAWN = 0xFFFF


class Turn(Event):
    """What a modal loop shares with a filter."""

    item = word()


def _hit(number: int, part: int) -> int:
    return part << 16 | number


def _is_dialog(system: System, window: int) -> bool:
    return window in system.data(Dialogs).by_window


@step
def draw(system: System, window: Window) -> Outcome:
    if _is_dialog(system, window) and (icon := dialog_of(system, window).icon):
        alerts.draw_icon(system, window, icon)
    return messages.draw_all(system, window) or None


@step
def _end_update(system: System, window: Window) -> None:
    updates.end_update(system, window)


@tool(0x1615, cycles=2000)
def draw_dialog(system: System, window: Window) -> Later[None]:
    return draw(window)


@tool(0x2515, cycles=2000)
def update_dialog(system: System, window: Window, region: RegionIn) -> Later[None]:
    updates.validate(system, window, region)
    return draw(window)


# One event


@step
def _without_part(system: System, hit: int) -> int:
    return hit & 0xFFFF


@step
def _handle(system: System, window: Window, event: Event) -> Outcome:
    what = event.what
    if what == What.UPDATE and _is_dialog(system, stale := system.view(Window, event.message)):
        updates.begin_update(system, stale)
        return [draw(stale), _end_update(stale), give(0)]
    if what == What.MOUSE_DOWN:
        if not window.content_rect.contains(event.where):
            return [_sound(1), give(0)]
        return [
            messages.find(window, quickdraw.to_local(window, event.where)),
            _press(event, RESULT),
        ]
    target = target_of(system, window)
    if what not in KEY_EVENTS or not target:
        return [messages.idle(window), give(0)]
    if event.key == Key.TAB:
        is_back = event.modifiers & Modifier.SHIFT
        following = messages.next_target(system, window, not is_back) or target
        return [messages.make_target(following, True), _report(following, Part.EDIT_LINE)]
    if event.key == Key.RETURN or not is_usable(target):
        return 0
    return [messages.key(target, event), _report(target, Part.EDIT_LINE)]


@step
def _press(system: System, event: Event, found: tuple[int, int]) -> Outcome:
    """The program sets the values of check boxes and radio buttons."""
    control = system.view(Extended, found[0])
    if not control:
        return 0
    item = item_with(system, control)
    aim = (
        [messages.make_target(control, False)] if item and item.base_type == Type.EDIT_LINE else []
    )
    return [
        *aim,
        messages.track(control, event.where, messages.OWN_ACTION),
        _report(control, RESULT),
    ]


@step
def _report(system: System, control: Extended, part: int) -> int:
    item = item_with(system, control)
    return _hit(item.id, part) if item and part and not item.type & DISABLED else 0


@step
def _sound(system: System, number: int) -> Outcome:
    if routine := system.data(Dialogs).sound:
        return call_guest(routine, "w", number)
    return [modal_windows.beep()] * number or None


@tool(0x0915)
def error_sound(system: System, routine: Pointer) -> None:
    system.data(Dialogs).sound = routine


# Modal dialogs


@step
def standard_filter(system: System, window: Window, event: Event) -> Outcome:
    """Return presses the default button, and the Edit keys work. Its result is an item or zero."""
    if (command := modal_windows.edit_command(event)) and (target := target_of(system, window)):
        event.what = What.NULL
        return [messages.edit(window, command), _report(target, Part.EDIT_LINE)]
    if event.key != Key.RETURN and not event.is_cancel:
        return 0
    dialog = dialog_of(system, window)
    for item in dialog.items:
        control = system.view(Extended, item.control)
        is_cancel = item.base_type == Type.BUTTON and title_of(system, control).strip() == b"Cancel"
        if (is_cancel if event.is_cancel else item.id == dialog.default) and is_usable(control):
            shown = [buttons.flash(control, Part.BUTTON)] if item.base_type == Type.BUTTON else []
            return [*shown, _report(control, Part.BUTTON)]
    return 0


@tool(0x3615, cycles=1000)
def default_filter(system: System, window: Window, event: Event, result: Pointer) -> Later[bool]:
    return [standard_filter(window, event), _store_hit(result, RESULT)]


@step
def _store_hit(system: System, result: int, hit: int) -> bool:
    if hit:
        system.memory.set_word(result, hit)
    return hit != 0


@step
def modal(system: System, own_filter: int) -> Outcome:
    """Run the front dialog until an item is hit. That item is its result."""
    return [_modal(own_filter), _without_part(RESULT)]


@step
def _modal(system: System, own_filter: int) -> Outcome:
    window = front(system)
    if not _is_dialog(system, window):
        raise CallError(Error.NOT_MODAL)
    turn = system.view(Turn, heap.allocate(system, Turn.SIZE))
    return ports.within(
        system, window, lambda: [_loop(window, turn, own_filter, 0), _free(turn, RESULT)]
    )


@step
def _free(system: System, turn: int, hit: int) -> int:
    heap.free(system, turn)
    return hit


@step
def _loop(system: System, window: Window, turn: Turn, own_filter: int, hit: int) -> Outcome:
    if hit or not _is_dialog(system, window):
        return hit
    # Other windows' updates wait until the dialog is gone, and so are no reason to hurry.
    is_idle = turn.what == What.NULL or (turn.what == What.UPDATE and turn.message != window)
    steps = [wait_until(system.ticks + 1)] if is_idle else []
    steps.append(polling.next_event(_MODAL_EVENTS, turn, True))
    if own_filter & ADDRESS_MASK:
        steps.append(
            call_guest(own_filter, "lll", window, turn, turn.address_of("item"), returns="w")
        )
    else:
        steps.append(give(False))
    return [
        *steps,
        _filtered(window, turn, own_filter, RESULT),
        _loop(window, turn, own_filter, RESULT),
    ]


@step
def _filtered(
    system: System, window: Window, turn: Turn, own_filter: int, is_done: bool
) -> Outcome:
    if is_done:
        return _hit(turn.item, Part.BUTTON)
    if own_filter & ADDRESS_MASK and not own_filter & ALSO_DEFAULT:
        return _handle(window, turn)
    return [standard_filter(window, turn), _unless_hit(window, turn, RESULT)]


@step
def _unless_hit(system: System, window: Window, event: Event, hit: int) -> Outcome:
    return hit or _handle(window, event)


@tool(0x0F15, cycles=2000)
def modal_dialog(system: System, own_filter: Long) -> Later[Word]:
    return modal(own_filter)


@tool(0x2C15, cycles=2000)
def modal_dialog2(system: System, own_filter: Long) -> Later[Long]:
    """The part is in the high word."""
    return _modal(own_filter)


# Modeless dialogs


@tool(0x1015)
def is_dialog_event(system: System, event: Event) -> bool:
    if event.what in (What.UPDATE, What.ACTIVATE):
        return _is_dialog(system, event.message)
    window = front(system)
    is_inside = event.what != What.MOUSE_DOWN or window.content_rect.contains(event.where)
    return _is_dialog(system, window) and is_inside


@tool(0x1115, cycles=1500)
def dialog_select(system: System, event: Event, result: Pointer, item: Pointer) -> Later[bool]:
    if not is_dialog_event(system, event):
        return False
    window = front(system)
    system.memory.set_long(result, window)
    return [_handle(window, event), _store_hit(item, RESULT)]


@tool(0x1215)
def dlg_cut(system: System, window: Window) -> Later[None]:
    return messages.edit(window, Edit.CUT)


@tool(0x1315)
def dlg_copy(system: System, window: Window) -> Later[None]:
    return messages.edit(window, Edit.COPY)


@tool(0x1415)
def dlg_paste(system: System, window: Window) -> Later[None]:
    return messages.edit(window, Edit.PASTE)


@tool(0x1515)
def dlg_delete(system: System, window: Window) -> Later[None]:
    return messages.edit(window, Edit.CLEAR)


# Alerts


def _alert(system: System, template: AlertTemplate, own_filter: int, icon: str) -> list[Step]:
    """The same alert again goes on to its next stage."""
    dialogs = system.data(Dialogs)
    dialogs.stage = min(dialogs.stage + 1, _LAST_STAGE) if template.id == dialogs.last_alert else 0
    dialogs.last_alert, stage = template.id, template.stages[dialogs.stage]
    if not stage & _IS_DRAWN:
        return [_sound(stage & _SOUND), give(NOT_DRAWN)]
    opened = building.open_modal(template.rect, True, 0)
    run = _run_alert(template, own_filter, icon, stage, RESULT)
    return [_sound(stage & _SOUND), opened, run, ports.restore(quickdraw.get_port(system), RESULT)]


@step
def _run_alert(
    system: System, template: AlertTemplate, own_filter: int, icon: str, stage: int, window: Window
) -> Outcome:
    dialog = dialog_of(system, window)
    dialog.icon, dialog.default = icon, CANCEL if stage & _CANCEL_IS_DEFAULT else OK
    filled = building.add_listed(template + template.SIZE, window)
    return [filled, modal(own_filter), _close_alert(window, RESULT)]


@step
def _close_alert(system: System, window: Window, item: int) -> Outcome:
    return [building.close(window), give(item)]


@tool(0x1715, cycles=20_000)
def alert(system: System, template: AlertTemplate, own_filter: Long) -> Later[Word]:
    return _alert(system, template, own_filter, "")


@tool(0x1815, cycles=20_000)
def stop_alert(system: System, template: AlertTemplate, own_filter: Long) -> Later[Word]:
    return _alert(system, template, own_filter, "stop")


@tool(0x1915, cycles=20_000)
def note_alert(system: System, template: AlertTemplate, own_filter: Long) -> Later[Word]:
    return _alert(system, template, own_filter, "note")


@tool(0x1A15, cycles=20_000)
def caution_alert(system: System, template: AlertTemplate, own_filter: Long) -> Later[Word]:
    return _alert(system, template, own_filter, "caution")


@tool(0x3415)
def get_alert_stage(system: System) -> Word:
    return max(system.data(Dialogs).stage, 0)


@tool(0x3515)
def reset_alert_stage(system: System) -> None:
    system.data(Dialogs).stage = -1
