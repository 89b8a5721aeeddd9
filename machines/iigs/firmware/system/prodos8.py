"""ProDOS 8: its global page, its entry point, and the calls that only it has."""

import enum
from typing import Any

from machines.core.steps import Outcome, step
from machines.formats.apple.files import Entry, FileType, to_prodos_time
from machines.iigs.firmware.smartport import SECOND_DRIVE
from machines.iigs.firmware.system import System, devices, files, gsos, layouts, open_files, paths
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import NO_RETURN, Results, call
from machines.iigs.firmware.system.parameters import fields_of, store
from machines.iigs.firmware.system.paths import Place
from machines.iigs.firmware.system.volumes import Device
from machines.iigs.switches import Inhibit, Io

SYSTEM_LOAD_ADDRESS = 0x2000
PROGRAM_NAME = 0x0280
STACK_PAGE = 0x0100
IRQ_VECTOR = 0x03FE
MOST_HANDLERS = 4
MOST_DEVICES = 14
ON_LINE_RECORD = 16
# For folders, and for drives past a slot's second.
_SPARE_UNITS = (0x60, 0xE0, 0x20, 0xA0, 0x10, 0x90, 0x40, 0xC0)
_INLINE_SIZE = 3
_STARTUP_PROTOCOL = b"\xee\xee"


class Global(enum.IntEnum):
    ENTRY = 0xBF00
    ERROR = 0xBF0F
    DRIVERS = 0xBF10
    LAST_DEVICE = 0xBF30
    DEVICE_COUNT = 0xBF31
    INTERRUPT_HANDLERS = 0xBF80
    DATE = 0xBF90
    LEVEL = 0xBF94
    PREFIX_IS_SET = 0xBF9A


def load_address(entry: Entry) -> int:
    is_binary = entry.info.file_type == FileType.BIN and entry.info.aux_type
    return entry.info.aux_type if is_binary else SYSTEM_LOAD_ADDRESS


def units(system: System) -> dict[int, Device]:
    """A unit number holds the drive in bit 7 and the slot below it."""
    found, spare = {}, list(_SPARE_UNITS)
    for device in system.volumes.devices():
        slot, _, drive = device.drive.removeprefix("s").partition("d")
        if drive in ("1", "2"):
            found[int(slot) << 4 | SECOND_DRIVE * (drive == "2")] = device
        elif device.drive and spare:
            found[spare.pop(0)] = device
    return found


def launch(system: System, place: Place, content: bytes) -> None:
    memory, cpu, labels = system.memory, system.cpu, system.machine.labels
    memory.write_io(Io.SHADOW, Inhibit.SUPER_HIRES)
    system.machine.console.start(40)
    memory.write(Global.ENTRY, memory.read(labels["global_page"], 0x100))
    memory.set_word(IRQ_VECTOR, labels["prodos8_interrupt"] & 0xFFFF)
    _list_devices(system, place.device)
    get_time(system)
    system.set_pascal_string(PROGRAM_NAME, paths.encode(paths.spell(place.full, "/").upper())[:64])
    address = load_address(place.entry)
    memory.write(address, content[: Global.ENTRY - address])
    arguments = paths.encode(system.machine.setup.args)
    if arguments and content[3:5] == _STARTUP_PROTOCOL:
        system.set_pascal_string(address + 6, arguments[: max(content[5] - 1, 0)])
    cpu.e = cpu.short_a = cpu.short_index = True
    cpu.irq_disable = cpu.decimal = False
    cpu.a = cpu.x = cpu.y = cpu.d = cpu.dbr = 0
    cpu.s = STACK_PAGE + 0xFD
    memory.set_word(cpu.s + 1, (labels["prodos8_quit"] - 1) & 0xFFFF)
    system.jump(address)


def _list_devices(system: System, booted: Device) -> None:
    memory, found = system.memory, units(system)
    listed = list(found)[:MOST_DEVICES][::-1]  # searched from the end
    memory.write(Global.DEVICE_COUNT, bytes([len(listed) - 1, *listed]))
    for unit, device in found.items():
        if device.number == booted.number:
            memory.set_byte(Global.LAST_DEVICE, unit)
        if unit not in _SPARE_UNITS:
            card = 0xC000 | (unit & ~SECOND_DRIVE) << 4
            memory.set_word(Global.DRIVERS + (unit >> 3), card | memory.byte(card + 0xFF))


def serve(system: System, trap: int) -> None:
    """The call's number and its block's address follow the JSR."""
    memory, cpu = system.memory, system.cpu
    top = [STACK_PAGE | (cpu.s + n) & 0xFF if cpu.e else cpu.s + n for n in (1, 2)]
    inline = (memory.byte(top[0]) | memory.byte(top[1]) << 8) + 1
    for place, byte in zip(
        top, ((inline + _INLINE_SIZE - 1) & 0xFFFF).to_bytes(2, "little"), strict=True
    ):
        memory.set_byte(place, byte)
    number, block = memory.byte(inline), memory.word(inline + 1)
    layout = layouts.PRODOS8.get(number)
    if layout is None:
        _set_error(system, Error.BAD_CALL)
    elif layout.least not in (None, memory.byte(block)):
        _set_error(system, Error.BAD_PARAMETER_COUNT)
    else:
        system.data(open_files.OpenFiles).level = memory.byte(Global.LEVEL)
        ending = _finish(number, block + 1)  # type: ignore[call-arg]
        gsos.perform(system, layout, block + 1, len(fields_of(layout.fields)), ending)


def _set_error(system: System, error: int) -> None:
    system.memory.set_byte(Global.ERROR, error & 0xFF)
    gsos.set_error(system, error)


@step
def _finish(system: System, number: int, block: int, results: Any, error: int) -> None:
    if results != NO_RETURN:
        fields = layouts.PRODOS8[number].fields
        store(system, fields, block, len(fields_of(fields)), results or {})
        _set_error(system, error)


def _device(system: System, unit: int) -> Device:
    device = units(system).get(unit & 0xF0)
    if device is None:
        raise CallError(Error.NO_DEVICE)
    system.memory.set_byte(Global.LAST_DEVICE, unit & 0xF0)
    return device


@call("GetTime")
def get_time(system: System) -> None:
    system.memory.write(Global.DATE, to_prodos_time(system.machine.now()))


@call("SetPrefix8")
def set_prefix(system: System, path: str) -> None:
    """Unlike GS/OS, ProDOS 8 checks that the folder is there."""
    if path.strip("/") and not paths.locate(system, path).entry.is_folder:
        raise CallError(Error.BAD_STORAGE_TYPE)
    files.set_prefix(system, 0, path)
    paths.set_prefix(system, 8, ())
    system.memory.set_byte(Global.PREFIX_IS_SET, bool(paths.prefix(system, 0)))


@call("OnLine")
def on_line(system: System, unit: int, buffer: int) -> None:
    """A record has the unit and the name's length in one byte, then the name or an error."""
    chosen = {unit & 0xF0: _device(system, unit)} if unit else units(system)
    records = b""
    for number, device in list(chosen.items())[:MOST_DEVICES]:
        name = paths.encode(device.volume.name.upper()) if device.volume else b""
        error = Error.UNKNOWN_VOLUME if device.medium else Error.OFF_LINE
        records += (bytes([number | len(name)]) + (name or bytes([error]))).ljust(
            ON_LINE_RECORD, b"\0"
        )
    system.memory.write(buffer, records if unit else records.ljust(0x100, b"\0"))
    if unit:
        paths.volume_in(_device(system, unit))


@call("ReadBlock")
def read_block(system: System, unit: int, buffer: int, block: int) -> Outcome:
    return devices.d_read(system, _device(system, unit).number, buffer, block)


@call("WriteBlock")
def write_block(system: System, unit: int, buffer: int, block: int) -> Outcome:
    return devices.d_write(system, _device(system, unit).number, buffer, block)


@call("AllocInterrupt")
def alloc_interrupt(system: System, handler: int) -> Results:
    for index in range(MOST_HANDLERS):
        if not system.memory.word(Global.INTERRUPT_HANDLERS + 2 * index):
            system.memory.set_word(Global.INTERRUPT_HANDLERS + 2 * index, handler)
            return {"number": index + 1}
    raise CallError(Error.INTERRUPT_TABLE_FULL)


@call("DeallocInterrupt")
def dealloc_interrupt(system: System, number: int) -> None:
    if not 1 <= number <= MOST_HANDLERS:
        raise CallError(Error.BAD_PARAMETER)
    system.memory.set_word(Global.INTERRUPT_HANDLERS + 2 * (number - 1), 0)
