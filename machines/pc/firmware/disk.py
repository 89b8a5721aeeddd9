"""INT 13h. It reads the images directly, and leaves the controller as a real BIOS would."""

from enum import IntEnum
from typing import TYPE_CHECKING

from machines.cpu.i8088.state import linear
from machines.formats.fat_layout import SECTOR
from machines.pc.firmware import bios_data
from machines.pc.firmware.frame import Frame
from machines.pc.floppy.commands import SIZE_CODE
from machines.pc.floppy.controller import DRIVES, INTERRUPT_ENABLE, NOT_RESET, Phase
from machines.pc.floppy.drives import Floppy
from machines.pc.floppy.geometry import STANDARD

if TYPE_CHECKING:
    from machines.pc.machine import PcMachine

CALL_CYCLES, SECTOR_CYCLES = 2000, 2500
MOTOR_TICKS = 37
FIRST_MOTOR = 0x10
FILLER = 0xF6
NO_CHANGE_LINE = 1
DRIVE_TYPES = {(40, 9): 1, (80, 15): 2, (80, 9): 3, (80, 18): 4}  # by cylinders and sectors


class Function(IntEnum):
    RESET = 0x00
    STATUS = 0x01
    READ = 0x02
    WRITE = 0x03
    VERIFY = 0x04
    FORMAT = 0x05
    PARAMETERS = 0x08
    DRIVE_TYPE = 0x15
    CHANGE_LINE = 0x16
    SET_DISK_TYPE = 0x17


class Status(IntEnum):
    OK = 0x00
    BAD_COMMAND = 0x01
    WRITE_PROTECTED = 0x03
    SECTOR_NOT_FOUND = 0x04
    CHANGED = 0x06
    TIMED_OUT = 0x80


_FUNCTIONS = {function.value: function for function in Function}


def serve(machine: "PcMachine", frame: Frame) -> None:
    function = _FUNCTIONS.get(frame.ah)
    arguments = {"drive": frame.dl, "cylinder": frame.ch, "head": frame.dh, "sector": frame.cl}
    name = function.name.lower() if function is not None else f"{frame.ah:02x}"
    machine.announce(f"disk_{name}", arguments | {"count": frame.al})
    machine.spend(CALL_CYCLES)
    if function is Function.DRIVE_TYPE:
        frame.ah, frame.carry = NO_CHANGE_LINE * (frame.dl < DRIVES), False
        return
    status = _status_of(machine, frame, function)
    machine.memory.set_byte(bios_data.DISK_STATUS, status)
    frame.ah, frame.carry = status, status != Status.OK


def _status_of(machine: "PcMachine", frame: Frame, function: Function | None) -> int:
    if function is Function.RESET:
        fdc = machine.board.fdc
        fdc.output |= NOT_RESET | INTERRUPT_ENABLE
        fdc.phase, fdc.position, fdc.interrupt = Phase.COMMAND, 0, False
        return Status.OK
    if function is Function.STATUS:
        frame.al = machine.memory.byte(bios_data.DISK_STATUS)
        return frame.al
    if function is None or frame.dl >= DRIVES:
        if function is Function.PARAMETERS:
            frame.dl = 0  # the number of hard disks
        return Status.BAD_COMMAND
    floppy = machine.drives[frame.dl]
    match function:
        case Function.PARAMETERS:
            _report_parameters(frame, floppy)
            return Status.OK
        case Function.CHANGE_LINE:
            return Status.CHANGED
        case Function.SET_DISK_TYPE:
            return Status.OK
    count, frame.al = frame.al, 0
    if floppy is None:
        return Status.TIMED_OUT
    _select(machine, frame)
    if function in (Function.WRITE, Function.FORMAT) and floppy.disk.write_protected:
        return Status.WRITE_PROTECTED
    if function is Function.FORMAT:
        return _format(frame, floppy)
    return _transfer(machine, frame, floppy, function, count)


def _report_parameters(frame: Frame, floppy: Floppy | None) -> None:
    geometry = floppy.geometry if floppy else STANDARD[-1]
    frame.ax, frame.bx = 0, DRIVE_TYPES.get((geometry.cylinders, geometry.sectors), 1)
    frame.ch, frame.cl = geometry.cylinders - 1, geometry.sectors
    frame.dh, frame.dl = geometry.heads - 1, DRIVES
    frame.es, frame.di = bios_data.ROM_SEGMENT, bios_data.DISK_PARAMETERS


def _select(machine: "PcMachine", frame: Frame) -> None:
    """Programs that go on to drive the controller themselves count on the motor and the seek."""
    fdc, memory, unit = machine.board.fdc, machine.memory, frame.dl
    fdc.output = FIRST_MOTOR << unit | NOT_RESET | INTERRUPT_ENABLE | unit
    fdc.units[unit].cylinder = frame.ch
    memory.set_byte(bios_data.MOTORS, 1 << unit)
    memory.set_byte(bios_data.MOTOR_TICKS, MOTOR_TICKS)
    result = (frame.dh << 2 & 4 | unit, 0, 0, frame.ch, frame.dh, frame.cl, SIZE_CODE)
    memory.write(bios_data.DISK_RESULT, bytes(result))
    machine.note_disk_activity()


def _format(frame: Frame, floppy: Floppy) -> Status:
    at = floppy.geometry.offset(frame.ch, frame.dh, 1)
    if at is None:
        return Status.SECTOR_NOT_FOUND
    floppy.disk.write(at, bytes([FILLER]) * floppy.geometry.sectors * SECTOR)
    return Status.OK


def _transfer(
    machine: "PcMachine", frame: Frame, floppy: Floppy, function: Function, count: int
) -> Status:
    """More lenient than hardware: it may go on past a cylinder, and across a 64 KB boundary."""
    at = floppy.geometry.offset(frame.ch, frame.dh, frame.cl)
    if at is None:
        return Status.SECTOR_NOT_FOUND
    frame.al = min(count, (floppy.geometry.size - at) // SECTOR)
    address, length = linear(frame.es, frame.bx), frame.al * SECTOR
    if function is Function.READ:
        machine.memory.write(address, floppy.disk.read(at, length))
    elif function is Function.WRITE:
        floppy.disk.write(at, machine.memory.read(address, length))
    machine.spend(frame.al * SECTOR_CYCLES)
    return Status.OK if frame.al == count else Status.SECTOR_NOT_FOUND
