"""The Apple Desktop Bus tool set: commands for the microcontroller, and raw keys for games."""

import enum
from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.interrupts import set_vector
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Outcome,
    Pointer,
    System,
    SystemData,
    Word,
    call_guest,
    routine,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import address_of
from machines.iigs.input.adb import REPLY_SIZE, Status
from machines.iigs.input.microcontroller import KEYBOARD, Command
from machines.iigs.switches import Io

RESPONSE_VECTOR, SERVICE_REQUEST_VECTOR = 0x10, 0x11  # as SetVector numbers them
MOST_POLLED = 3
SCALE_SIZE = 12


class Error(enum.IntEnum):
    INCOMPLETE = 0x0910
    BUSY = 0x0982
    NOT_AT_ADDRESS = 0x0983
    LIST_FULL = 0x0984


@dataclass
class DesktopBus(SystemData):
    buffer: int = 0  # where completion routines find a reply
    awaited: tuple[int, int] | None = None  # a command and its completion routine
    polled: dict[int, int] = field(default_factory=dict)  # routines, by register and address
    absolute_polling: bool = True
    scale: bytes = bytes(SCALE_SIZE)


def _obey(system: System, command: int, arguments: bytes = b"") -> bytes:
    return system.machine.controller.obey(command & 0xFF, arguments)


@tool(0x0909)
def send_info(system: System, length: Word, data: Pointer, command: Word) -> None:
    _obey(system, command, system.memory.read(data, min(length, REPLY_SIZE)))


@tool(0x0A09)
def read_key_micro_data(system: System, length: Word, data: Pointer, command: Word) -> None:
    if not (reply := _obey(system, command)):
        raise CallError(Error.INCOMPLETE)
    system.memory.write(data, reply[: length or len(reply)])


@tool(0x0B09)
def read_key_micro_memory(system: System, address: Pointer, data: Pointer, command: Word) -> None:
    system.memory.write(data, _obey(system, Command.READ_MEMORY, system.memory.read(address, 2)))


@step
def _complete(system: System, completion: int, reply: bytes) -> Outcome:
    """The routine finds a pointer on its stack: to the reply's length less one, then the reply."""
    bus = system.data(DesktopBus)
    bus.buffer = bus.buffer or heap.allocate(system, bytes(REPLY_SIZE))
    system.memory.write(bus.buffer, bytes([max(len(reply) - 1, 0)]) + reply)
    return call_guest(completion, "l", bus.buffer, short=True) if completion else None


def _listen_for(system: System, vector: int, handler: int) -> None:
    set_vector(system, vector, handler)
    system.memory.write_io(Io.KMSTATUS, system.memory.read_io(Io.KMSTATUS) | Status.DATA_ENABLE)


@routine
def adb_response(system: System) -> Outcome:
    bus = system.data(DesktopBus)
    if bus.awaited is None:
        return None
    (command, completion), bus.awaited = bus.awaited, None
    return [_complete(completion, _obey(system, command)), _poll_keyboard()]


@tool(0x0D09)
def async_adb_receive(system: System, completion: Pointer, command: Word) -> None:
    bus = system.data(DesktopBus)
    if bus.awaited is not None:
        raise CallError(Error.BUSY)
    bus.awaited = command, completion
    _listen_for(system, RESPONSE_VECTOR, address_of(system, adb_response))
    system.machine.controller.respond_later()


@tool(0x0E09)
def sync_adb_receive(
    system: System, bus_command: Word, completion: Pointer, command: Word
) -> Outcome:
    """The bus's own commands have the address above the verb, and the register below it."""
    talk = Command.TALK | (bus_command & 3) << 4 | bus_command >> 4 & 15
    return _complete(completion, _obey(system, talk))


@step
def _poll_keyboard(system: System) -> Outcome:
    completion = system.data(DesktopBus).polled.get(KEYBOARD)
    if completion is None or not system.machine.controller.wants_service:
        return None
    return [_complete(completion, _obey(system, Command.TALK | KEYBOARD)), _poll_keyboard()]


@routine
def adb_service_request(system: System) -> Outcome:
    return _poll_keyboard()


@tool(0x1409)
def srq_poll(system: System, completion: Pointer, register_and_address: Word) -> None:
    polled = system.data(DesktopBus).polled
    if len(polled) >= MOST_POLLED:
        raise CallError(Error.LIST_FULL)
    polled[register_and_address & 0x3F] = completion
    _listen_for(system, SERVICE_REQUEST_VECTOR, address_of(system, adb_service_request))


@tool(0x1509)
def srq_remove(system: System, register_and_address: Word) -> None:
    if system.data(DesktopBus).polled.pop(register_and_address & 0x3F, None) is None:
        raise CallError(Error.NOT_AT_ADDRESS)


@tool(0x1609)
def clear_srq_table(system: System) -> None:
    system.data(DesktopBus).polled.clear()


# There is no graphics tablet on the bus, so its settings are only remembered.


@tool(0x0F09)
def abs_on(system: System) -> None:
    system.data(DesktopBus).absolute_polling = True


@tool(0x1009)
def abs_off(system: System) -> None:
    system.data(DesktopBus).absolute_polling = False


@tool(0x1109)
def rd_abs(system: System) -> bool:
    return system.data(DesktopBus).absolute_polling


@tool(0x1209)
def set_abs_scale(system: System, scale: Pointer) -> None:
    system.data(DesktopBus).scale = system.memory.read(scale, SCALE_SIZE)


@tool(0x1309)
def get_abs_scale(system: System, scale: Pointer) -> None:
    system.memory.write(scale, system.data(DesktopBus).scale)
