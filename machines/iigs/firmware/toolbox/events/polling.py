"""The Event Manager's calls."""

import enum

from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Integer,
    Later,
    Long,
    System,
    Word,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.events import idling, mouse, queue
from machines.iigs.firmware.toolbox.events.queue import Events
from machines.iigs.firmware.toolbox.events.records import Event, Modifier, What
from machines.iigs.firmware.toolbox.quickdraw import StoredPoint
from machines.iigs.firmware.toolbox.sets import ToolSet
from machines.iigs.firmware.toolbox.windows import updates
from machines.iigs.input.adb import Modes

LARGEST_QUEUE = 3639
TIGHT_LOOP = 1500  # cycles; the time and the mouse are also read in loops that do work
_POSTED = {What.MOUSE_DOWN, What.MOUSE_UP, What.KEY_DOWN, What.AUTO_KEY}
_POSTED_TOO = range(What.DESK_ACCESSORY, What.APPLICATION_4 + 1)
_MOVED, _BUTTON_CHANGED = 0x02, 0x04  # FakeMouse's flags
_BUTTON_0_IS_DOWN = 0x8000


class Error(enum.IntEnum):
    ALREADY_STARTED = 0x0601
    BAD_EVENT_CODE = 0x0604
    BAD_BUTTON = 0x0605
    QUEUE_TOO_LARGE = 0x0606


@tool(0x0206, cycles=5000)
def em_start_up(
    system: System, direct_page: Word, queue_size: Word, least_x: Integer, most_x: Integer,
    least_y: Integer, most_y: Integer, user_id: Word,
) -> None:  # fmt: skip
    if dispatcher.is_started(system, ToolSet.EVENT_MANAGER):
        raise CallError(Error.ALREADY_STARTED)
    if queue_size > LARGEST_QUEUE:
        raise CallError(Error.QUEUE_TOO_LARGE)
    system.forget(Events)
    events = system.data(Events)
    events.direct_page, events.size = direct_page, queue_size or queue.USUAL_QUEUE_SIZE
    system.machine.board.adb.modes |= Modes.BUFFER_KEYS


@tool(0x0306)
def em_shut_down(system: System) -> None:
    system.forget(Events)
    system.machine.board.adb.modes &= ~Modes.BUFFER_KEYS


@tool(0x0906)
def do_windows(system: System) -> Word:
    return system.data(Events).direct_page


@step
def next_event(system: System, mask: int, event: Event, removes: bool = True) -> bool:
    """Activations come first, then a switch, then the queue, and updates last."""
    events = system.data(Events)
    if mask >> What.ACTIVATE & 1 and (change := updates.next_activation(system, removes)):
        window, is_active = change
        return _report(system, event, What.ACTIVATE, window, is_active * Modifier.ACTIVE)
    if events.is_switching and mask >> What.SWITCH & 1:
        events.is_switching = not removes
        return _report(system, event, What.SWITCH)
    if queue.take(system, mask, event, removes):
        return True
    if mask >> What.UPDATE & 1 and check_update(system, event):
        return True
    return _report(system, event, What.NULL)


@tool(0x0A0E)
def check_update(system: System, event: Event) -> bool:
    window = updates.next_to_update(system)
    return bool(window) and _report(system, event, What.UPDATE, window)


def _report(system: System, event: Event, what: What, message: int = 0, more: int = 0) -> bool:
    system.memory.write(event, queue.record_of(system, what, message, more=more))
    return what != What.NULL


@tool(0x0A06, cycles=1500)
def get_next_event(system: System, mask: Word, event: Event) -> Later[bool]:
    return [*idling.rest(system, "event"), next_event(mask, event, True)]


@tool(0x0B06, cycles=1500)
def event_avail(system: System, mask: Word, event: Event) -> Later[bool]:
    return [*idling.rest(system, "available"), next_event(mask, event, False)]


@step
def _next_queued(system: System, mask: int, event: Event, removes: bool) -> bool:
    return queue.take(system, mask, event, removes) or _report(system, event, What.NULL)


@tool(0x1606, cycles=900)
def get_os_event(system: System, mask: Word, event: Event) -> Later[bool]:
    return [*idling.rest(system, "queued"), _next_queued(mask, event, True)]


@tool(0x1706, cycles=900)
def os_event_avail(system: System, mask: Word, event: Event) -> Later[bool]:
    return [*idling.rest(system, "queued"), _next_queued(mask, event, False)]


@step
def _store_mouse(system: System, result: StoredPoint) -> None:
    result.value = quickdraw.to_local(quickdraw.port(system), mouse.position(system))


@tool(0x0C06)
def get_mouse(system: System, result: StoredPoint) -> Later[None]:
    return [*idling.rest(system, "mouse", TIGHT_LOOP), _store_mouse(result)]


def _is_first_button(button: int) -> bool:
    if button > 1:
        raise CallError(Error.BAD_BUTTON)
    return button == 0


@step
def _button_is_down(system: System) -> bool:
    return queue.poll_devices(system).button


@step
def _button_is_held(system: System, takes_release: bool) -> bool:
    return queue.is_held(system) if takes_release else queue.is_still_down(system)


@tool(0x0D06)
def button(system: System, number: Word) -> Later[bool]:
    return _is_first_button(number) and [*idling.rest(system, "button"), _button_is_down()]


@tool(0x0E06)
def still_down(system: System, number: Word) -> Later[bool]:
    return _is_first_button(number) and [*idling.rest(system, "button"), _button_is_held(False)]


@tool(0x0F06)
def wait_mouse_up(system: System, number: Word) -> Later[bool]:
    return _is_first_button(number) and [*idling.rest(system, "button"), _button_is_held(True)]


@step
def _ticks(system: System) -> int:
    return system.ticks


@tool(0x1006)
def tick_count(system: System) -> Later[Long]:
    return [*idling.rest(system, "ticks", TIGHT_LOOP), _ticks()]


@tool(0x1106)
def get_dbl_time(system: System) -> Long:
    return queue.DOUBLE_CLICK_TICKS


@tool(0x1206)
def get_caret_time(system: System) -> Long:
    return queue.CARET_TICKS


@tool(0x1306)
def set_switch(system: System) -> None:
    system.data(Events).is_switching = True


@tool(0x1406)
def post_event(system: System, what: Word, message: Long) -> Word:
    """For a key or the button, the message's high word is the event's modifiers."""
    if what not in _POSTED and what not in _POSTED_TOO:
        raise CallError(Error.BAD_EVENT_CODE)
    modifiers, message = divmod(message, 0x10000) if what in _POSTED else (0, message)
    return int(not queue.post(system, what, message, more=modifiers))


@tool(0x1506)
def flush_events(system: System, mask: Word, stop_mask: Word) -> Word:
    events = queue.poll_devices(system)
    kinds = [queue.what_of(record) for record in events.queue]
    end = next((n for n, what in enumerate(kinds) if stop_mask >> what & 1), len(kinds))
    events.queue[:end] = [
        each for each in events.queue[:end] if not mask >> queue.what_of(each) & 1
    ]
    return kinds[end] if end < len(kinds) else 0


@tool(0x1806)
def set_event_mask(system: System, mask: Word) -> None:
    system.data(Events).mask = mask


@tool(0x1906)
def fake_mouse(
    system: System, changes: Word, keys: Word, x: Integer, y: Integer, buttons: Word
) -> None:
    if changes & _MOVED:
        mouse.place(system, x, y)
    if changes & _BUTTON_CHANGED:
        queue.set_button(system, bool(buttons & _BUTTON_0_IS_DOWN))


@tool(0x1A06)
def set_auto_key_limit(system: System, limit: Word) -> None:
    system.data(Events).auto_key_limit = limit


@tool(0x1B06)
def get_key_translation(system: System) -> Word:
    return system.data(Events).key_translation


@tool(0x1C06)
def set_key_translation(system: System, table: Word) -> None:
    system.data(Events).key_translation = table
