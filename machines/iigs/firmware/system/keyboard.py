"""Keys for the console and the Text tools: from the hardware, or the Event Manager's queue."""

from dataclasses import dataclass
from typing import NamedTuple

from machines.core.steps import RESULT, Outcome, step
from machines.iigs.firmware.system import System, SystemData, heap
from machines.iigs.firmware.system.calling import wait
from machines.iigs.firmware.system.records import Record, long, word
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.sets import ToolSet
from machines.iigs.input.adb import STROBE, Modifier
from machines.iigs.switches import Io

BACKSPACE, RETURN, ESCAPE, DELETE = 0x08, 0x0D, 0x1B, 0x7F
RIGHT_ARROW, CONTROL_X, CONTROL_Y = 0x15, 0x18, 0x19
_GET_OS_EVENT = 0x1606
_KEY_EVENTS = 0x0028
_EVENT_MODIFIERS = {
    0x0100: Modifier.OPEN_APPLE,
    0x0200: Modifier.SHIFT,
    0x0400: Modifier.CAPS_LOCK,
    0x0800: Modifier.OPTION,
    0x1000: Modifier.CONTROL,
    0x2000: Modifier.KEYPAD,
}


class Key(NamedTuple):
    character: int
    modifiers: int  # as in KEYMODREG


class _Event(Record):
    message = long(at=2)
    modifiers = word(at=14)


@dataclass
class KeyboardScratch(SystemData):
    event: int = 0


@step
def poll_key(system: System) -> Outcome:
    """Its result is a Key, or None."""
    if dispatcher.is_started(system, ToolSet.EVENT_MANAGER):
        scratch = system.data(KeyboardScratch)
        scratch.event = scratch.event or heap.allocate(system, _Event.SIZE)
        ask = dispatcher.call_tool(_GET_OS_EVENT, _KEY_EVENTS, scratch.event)
        return [ask, _key_of(system.view(_Event, scratch.event), RESULT)]
    character = system.memory.read_io(Io.KBD)
    if not character & STROBE:
        return None
    modifiers = system.memory.read_io(Io.KEYMODREG)
    system.memory.read_io(Io.KBDSTRB)
    return Key(character & ~STROBE, modifiers)


@step
def _key_of(system: System, event: _Event, is_there: bool) -> Key | None:
    modifiers = sum(ours for theirs, ours in _EVENT_MODIFIERS.items() if event.modifiers & theirs)
    return Key(event.message & 0x7F, modifiers) if is_there else None


@step
def read_key(system: System, key: Key | None = None) -> Outcome:
    """Waits for one."""
    return key or [wait(), poll_key(), read_key(RESULT)]
