"""The firmware's vectors in bank $E1, and GS/OS's calls that bind handlers to them."""

import enum
import itertools
from dataclasses import dataclass, field

from machines.iigs.firmware.system import System, SystemData, heap
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import Results, call

VECTORS = 0xE10000
JUMP_LONG = 0x5C
TICK_COUNT = 0xE11B00  # where GetAddr says that it is
# As in roms/iigs/system/system.s.
HEARTBEAT_QUEUE = 0xE11B04
TICKS_WANTED = 0xE11B08


class Vector(enum.IntEnum):
    """As SetVector numbers them. Each is a JML, four bytes after the one before."""

    TOOL = 0x00
    TOOL_FROM_GLUE = 0x01
    USER_TOOL = 0x02
    USER_TOOL_FROM_GLUE = 0x03
    SYSTEM_FAILURE = 0x07
    APPLETALK = 0x08
    VERTICAL_BLANKING = 0x0C
    OTHER_INTERRUPT = 0x17
    INCREMENT_BUSY = 0x19
    DECREMENT_BUSY = 0x1A
    GSOS_INLINE = 0x2A
    GSOS_STACK = 0x2C


@dataclass
class Bindings(SystemData):
    """By number: the vector, its earlier target, and the glue that calls the handler."""

    bound: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    notified: list[int] = field(default_factory=list)


def get_vector(system: System, number: int) -> int:
    return system.pointer(VECTORS + 4 * number + 1)


def set_vector(system: System, number: int, address: int) -> None:
    system.memory.set_long(VECTORS + 4 * number, (address << 8 | JUMP_LONG) & 0xFFFFFFFF)


@call("BindInt")
def bind_int(system: System, handler: int, vector: int = Vector.OTHER_INTERRUPT) -> Results:
    if not Vector.APPLETALK <= vector <= Vector.OTHER_INTERRUPT:
        raise CallError(Error.BAD_PARAMETER)
    labels, earlier = system.machine.labels, get_vector(system, vector)
    template = labels["bound_interrupt"]
    glue = heap.allocate(system, system.memory.read(template, labels["bound_end"] - template))
    for label, target in (("bound_handler", handler), ("bound_earlier", earlier)):
        system.memory.write(glue + labels[label] - template + 1, target.to_bytes(3, "little"))
    set_vector(system, vector, glue)
    bound = system.data(Bindings).bound
    number = next(number for number in itertools.count(1) if number not in bound)
    bound[number] = int(vector), earlier, glue
    return {"number": number}


@call("UnbindInt")
def unbind_int(system: System, number: int) -> None:
    bound = system.data(Bindings).bound
    if number not in bound:
        raise CallError(Error.BAD_PARAMETER)
    vector, earlier, glue = bound.pop(number)
    if get_vector(system, vector) == glue:
        set_vector(system, vector, earlier)
    # A later binding may still pass through this glue.
    system.memory.set_long(glue, earlier << 8 | JUMP_LONG)


@call("AddNotifyProc")
def add_notify_proc(system: System, procedure: int) -> None:
    """The events that these hear of, such as a switch to ProDOS 8, are never announced."""
    system.data(Bindings).notified.append(procedure)


@call("DelNotifyProc")
def del_notify_proc(system: System, procedure: int) -> None:
    notified = system.data(Bindings).notified
    if procedure not in notified:
        raise CallError(Error.BAD_PARAMETER)
    notified.remove(procedure)
