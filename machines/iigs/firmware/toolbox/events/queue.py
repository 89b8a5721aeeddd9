"""The event queue, and what fills it from the keyboard and the mouse."""

import struct
from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import System, SystemData, on_tick
from machines.iigs.firmware.toolbox.events import mouse
from machines.iigs.firmware.toolbox.events.records import EVERY_EVENT, Event, Modifier, What
from machines.iigs.firmware.toolbox.quickdraw import Point
from machines.iigs.firmware.toolbox.sets import ToolSet
from machines.iigs.input import adb
from machines.iigs.switches import Io

USUAL_QUEUE_SIZE = 20
DOUBLE_CLICK_TICKS = 30
CARET_TICKS = 30
_LAYOUT = struct.Struct("<HIIhhH")
_FROM_KEYMODREG = {
    adb.Modifier.OPEN_APPLE: Modifier.APPLE,
    adb.Modifier.SHIFT: Modifier.SHIFT,
    adb.Modifier.CAPS_LOCK: Modifier.CAPS_LOCK,
    adb.Modifier.OPTION: Modifier.OPTION,
    adb.Modifier.CONTROL: Modifier.CONTROL,
    adb.Modifier.KEYPAD: Modifier.KEYPAD,
}
_MODIFIERS = [sum(m for bit, m in _FROM_KEYMODREG.items() if n & bit) for n in range(0x100)]


@dataclass
class Events(SystemData):
    queue: list[bytes] = field(default_factory=list)  # event records, the oldest first
    size: int = USUAL_QUEUE_SIZE
    direct_page: int = 0
    mask: int = EVERY_EVENT
    auto_key_limit: int = 0
    key_translation: int = 0
    button: bool = False
    host_button: bool = False  # FakeMouse makes these two differ
    is_switching: bool = False


def what_of(record: bytes) -> int:
    return record[0]


def record_of(
    system: System, what: int, message: int = 0, keys: int | None = None, more: int = 0
) -> bytes:
    """An event that happens now. `keys` is as in KEYMODREG, and `more` has further modifiers."""
    keys = system.machine.controller.modifiers if keys is None else keys
    buttons = Modifier.BUTTON_1_UP | (0 if system.data(Events).button else Modifier.BUTTON_0_UP)
    x, y = mouse.position(system)
    modifiers = _MODIFIERS[keys & 0xFF] | buttons | more
    return _LAYOUT.pack(what, message, system.ticks & 0xFFFFFFFF, y, x, modifiers)


def modifiers(system: System) -> int:
    """The keys that are held now."""
    return _MODIFIERS[system.machine.controller.modifiers & 0xFF]


def post(
    system: System, what: int, message: int = 0, keys: int | None = None, more: int = 0
) -> bool:
    """A full queue loses its oldest event."""
    events = system.data(Events)
    if not events.mask >> what & 1:
        return False
    events.queue.append(record_of(system, what, message, keys, more))
    del events.queue[: -events.size]
    return True


def set_button(system: System, is_down: bool) -> None:
    events = system.data(Events)
    if is_down != events.button:
        events.button = is_down
        post(system, What.MOUSE_DOWN if is_down else What.MOUSE_UP)


@on_tick(ToolSet.EVENT_MANAGER)
def poll_devices(system: System) -> Events:
    """Each call that looks at the queue does this too, for programs that mask interrupts."""
    events, glu = system.data(Events), system.machine.board.adb
    if glu.button != events.host_button:
        events.host_button = glu.button
        set_button(system, glu.button)
    while glu.key & adb.STROBE:
        character, keys = glu.key & ~adb.STROBE, glu.modifiers
        system.memory.read_io(Io.KBDSTRB)
        if not keys & adb.Modifier.REPEAT:
            post(system, What.KEY_DOWN, character, keys)
        elif len(events.queue) <= events.auto_key_limit:
            post(system, What.AUTO_KEY, character, keys)
    return events


def take(system: System, mask: int, event: Event, removes: bool = True) -> bool:
    """Fills in the first queued event that the mask allows, if there is one."""
    queue = poll_devices(system).queue
    for index, record in enumerate(queue):
        if mask >> what_of(record) & 1:
            system.memory.write(event, queue.pop(index) if removes else record)
            return True
    return False


def is_still_down(system: System) -> bool:
    """Down, and not released and pressed again since the event being handled."""
    events = poll_devices(system)
    clicks = (What.MOUSE_DOWN, What.MOUSE_UP)
    return events.button and not any(what_of(record) in clicks for record in events.queue)


def pointer(system: System) -> Point:
    """For loops that track the mouse: where it is or, if they are late, where it was released."""
    for record in poll_devices(system).queue:
        if what_of(record) == What.MOUSE_UP:
            return Point.unpack(record, Event.offset_of("where"))
    return mouse.position(system)


def is_held(system: System) -> bool:
    """For loops that track the mouse: as `is_still_down`, but the release leaves the queue."""
    if is_still_down(system):
        return True
    drop(system, What.MOUSE_UP)
    return False


def drop(system: System, what: What) -> bool:
    """Removes the first such event, if there is one."""
    queue = poll_devices(system).queue
    record = next((each for each in queue if what_of(each) == what), None)
    if record:
        queue.remove(record)
    return record is not None
