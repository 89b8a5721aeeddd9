"""Vectors, interrupt sources, user IDs, queues and the way into 8-bit firmware."""

from machines.core.errors import Fault, Unimplemented
from machines.iigs.firmware import battery
from machines.iigs.firmware.system import calling, heap, interrupts, paths
from machines.iigs.firmware.system.interrupts import TICK_COUNT
from machines.iigs.firmware.system.settings import Settings
from machines.iigs.firmware.toolbox import dispatcher, queues
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Later,
    Outcome,
    PascalString,
    Pointer,
    Registers,
    System,
    Word,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.miscellaneous.clock import BAD_INPUT
from machines.iigs.firmware.toolbox.resources.lookup import code_resource_converter
from machines.iigs.input import adb
from machines.iigs.switches import Io, MegaInterrupt, VgcInterrupt

BELL = 0xFBDD
LAST_VECTOR = 0x30
_SILENT_BEEPS = 0x4000
# GetAddr's, by reference number.
_VARIABLES = {
    0: 0xE100C4, 1: 0xE100C5, 2: 0xE10103, 3: 0xE10104, 4: 0xE10105, 5: TICK_COUNT,
    6: battery.IRQ_VOLUME, 7: 0xE100CB, 8: 0xE100CC,
}  # fmt: skip
# IntSource's, by half the reference number, and their bits in GetIRQEnable's result.
_SOURCES = {
    0: (Io.KMSTATUS, adb.Status.KEY_ENABLE, 0x80),
    1: (Io.INTEN, MegaInterrupt.VBL, 0x40),
    2: (Io.INTEN, MegaInterrupt.QUARTER, 0x20),
    3: (Io.VGCINT, VgcInterrupt.SECOND_ENABLE, 0x10),
    5: (Io.KMSTATUS, adb.Status.DATA_ENABLE, 0x04),
    6: (Io.VGCINT, VgcInterrupt.SCAN_ENABLE, 0x02),
}
_LAST_SOURCE = 7


@tool(0x1003)
def set_vector(system: System, number: Word, address: Pointer) -> None:
    if number <= LAST_VECTOR:
        interrupts.set_vector(system, number, address)


@tool(0x1103)
def get_vector(system: System, number: Word) -> Pointer:
    return interrupts.get_vector(system, number) if number <= LAST_VECTOR else 0


@tool(0x1603)
def get_addr(system: System, number: Word) -> Pointer:
    if number not in _VARIABLES:
        raise Unimplemented(f"GetAddr({number})")
    if _VARIABLES[number] == TICK_COUNT:
        dispatcher.enable_ticks(system)
    return _VARIABLES[number]


@tool(0x2303)
def int_source(system: System, number: Word) -> None:
    """An even number enables a source, and the next one disables it."""
    source, disables = divmod(number, 2)
    if source > _LAST_SOURCE:
        raise CallError(BAD_INPUT)
    if source in _SOURCES:
        register, bit, _ = _SOURCES[source]
        value = system.memory.byte(0xE00000 | register)
        system.memory.write_io(register, value & ~bit if disables else value | bit)


@tool(0x2903)
def get_irq_enable(system: System) -> Word:
    peek = system.memory.byte
    return sum(flag for register, bit, flag in _SOURCES.values() if peek(0xE00000 | register) & bit)


@tool(0x1503)
def sys_fail_mgr(system: System, code: Word, message: PascalString) -> None:
    text = paths.decode(bytes(byte & 0x7F for byte in message)).strip() or "Fatal system error"
    raise Fault(f"the program gave up: {text} {code:04X}")


@tool(0x2003)
def get_new_id(system: System, kind: Word) -> Word:
    if not kind >> 12:
        raise CallError(BAD_INPUT)
    return heap.new_user_id(system, kind)


@tool(0x2103)
def delete_id(system: System, user_id: Word) -> None:
    system.data(heap.Heap).user_ids.discard(heap.main_id(user_id))


@tool(0x2203)
def status_id(system: System, user_id: Word) -> None:
    if heap.main_id(user_id) not in system.data(heap.Heap).user_ids:
        raise CallError(heap.Error.NO_MORE_IDS)


@tool(0x2403)
def fw_entry(
    system: System, a: Word, x: Word, y: Word, address: Word
) -> Later[tuple[Word, Word, Word, Word]]:
    return [calling.call_emulated(address, a, x, y), _firmware_results(RESULT)]


@step
def _firmware_results(system: System, registers: Registers) -> Outcome:
    return registers.status, registers.a & 0xFF, registers.x, registers.y


@tool(0x2C03)
def sys_beep(system: System) -> Later[None]:
    return [calling.call_emulated(BELL, 0, 0, 0), give(None)]


@tool(0x3803)
def sys_beep2(system: System, kind: Word) -> Later[None]:
    """Of the kinds of event, only alerts and refusals have a sound."""
    is_notice = kind & _SILENT_BEEPS or 0x0010 <= kind & 0x3FFF < 0x0050 or kind & 0x3FFF > 0x00FF
    return None if is_notice else sys_beep(system)


@tool(0x2E03)
def add_to_queue(system: System, task: queues.Task, header: Pointer) -> None:
    queued = _queued(system, header)
    queues.add_task(system, queued, task)
    _link(system, header, queued)


@tool(0x2F03)
def delete_from_queue(system: System, task: queues.Task, header: Pointer) -> None:
    queued = _queued(system, header)
    queues.remove_task(queued, task)
    _link(system, header, queued)


def _queued(system: System, header: int) -> list[int]:
    tasks: list[int] = []
    while (header := system.pointer(header)) and header not in tasks:
        tasks.append(header)
    return tasks


def _link(system: System, header: int, tasks: list[int]) -> None:
    for place, following in zip([header, *tasks], [*tasks, 0], strict=True):
        system.memory.set_long(place, following)


@tool(0x3403)
def get_code_res_converter(system: System) -> Pointer:
    return dispatcher.address_of(system, code_resource_converter)


@tool(0x3C03)
def show_boot_info(system: System, text: Pointer, icon: Pointer) -> None:
    """It shows nothing once the system has started."""


@tool(0x3D03)
def scan_devices(system: System) -> Word:
    """No disk is ever reported as newly inserted."""
    return 0


@tool(0x3F03)
def do_sys_prefs(system: System, to_clear: Word, to_set: Word) -> Word:
    settings = system.data(Settings)
    old, settings.preferences = settings.preferences, settings.preferences & ~to_clear | to_set
    return old
