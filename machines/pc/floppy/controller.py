"""The µPD765's registers, and the adapter's output register. `commands` carries out what they hold.

Time is in crystal ticks. Transfers without DMA, which a PC is too slow for, aren't emulated.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.board import NEVER
from machines.core.jit import compiled, inline, table
from machines.core.records import Bytes, Record
from machines.pc.timing import MILLISECOND

DRIVES = 4
DIGITAL_OUTPUT, MAIN_STATUS, DATA, DIGITAL_INPUT = 2, 4, 5, 7
DISK_CHANGED = 0x80  # digital input, as on the later adapters that read 1.44 MB
NOT_RESET, INTERRUPT_ENABLE = 0x04, 0x08  # digital output; the rest select and spin drives
READY, TO_CPU, BUSY = 0x80, 0x40, 0x10  # main status
READY_CHANGED = 0xC0  # status register 0
COMMAND_MASK = 0x1F
# Far quicker than a drive, but long enough for a program to start waiting for the interrupt.
MECHANICAL_TIME = MILLISECOND


class Command(IntEnum):
    READ_TRACK = 0x02
    SPECIFY = 0x03
    SENSE_DRIVE = 0x04
    WRITE = 0x05
    READ = 0x06
    RECALIBRATE = 0x07
    SENSE_INTERRUPT = 0x08
    WRITE_DELETED = 0x09
    READ_ID = 0x0A
    READ_DELETED = 0x0C
    FORMAT = 0x0D
    SEEK = 0x0F
    SCAN_EQUAL = 0x11
    SCAN_LOW_OR_EQUAL = 0x19
    SCAN_HIGH_OR_EQUAL = 0x1D


class Phase(IntEnum):
    COMMAND = 0
    EXECUTION = 1
    RESULT = 2


_SHORT_COMMANDS: dict[int, int] = {
    Command.SPECIFY: 3,
    Command.SENSE_DRIVE: 2,
    Command.RECALIBRATE: 2,
    Command.SENSE_INTERRUPT: 1,
    Command.READ_ID: 2,
    Command.FORMAT: 6,
    Command.SEEK: 3,
}
LONGEST_COMMAND = 9
_LENGTHS = dict.fromkeys(map(int, Command), LONGEST_COMMAND) | _SHORT_COMMANDS
LENGTHS = table("B", [_LENGTHS.get(code, 1) for code in range(COMMAND_MASK + 1)])


class Unit(Record):
    cylinder: int
    sector: int  # the last that passed the head
    changed: bool  # since the head last moved
    has_news: bool  # for Sense Interrupt Status
    news: int


class Fdc(Record):
    output: int
    phase: int
    due: int = NEVER
    interrupt: bool
    command: Annotated[Bytes, LONGEST_COMMAND]
    result: Annotated[Bytes, 7]
    position: int
    result_length: int
    units: Annotated[list[Unit], DRIVES]


@inline
def is_interrupting(fdc: Fdc) -> bool:
    return fdc.interrupt and fdc.output & INTERRUPT_ENABLE != 0


@compiled
def main_status(fdc: Fdc) -> int:
    if not fdc.output & NOT_RESET:
        return 0
    if fdc.phase == Phase.COMMAND:
        return READY | (BUSY if fdc.position else 0)
    return READY | TO_CPU | BUSY if fdc.phase == Phase.RESULT else BUSY


@compiled
def read(fdc: Fdc, register: int) -> int:
    if register == MAIN_STATUS:
        return main_status(fdc)
    if register == DIGITAL_INPUT:
        return 0xFF if fdc.units[fdc.output & 3].changed else 0xFF ^ DISK_CHANGED
    if register != DATA or fdc.phase != Phase.RESULT:
        return 0xFF
    value = fdc.result[fdc.position]
    fdc.position += 1
    fdc.interrupt = False
    if fdc.position >= fdc.result_length:
        fdc.phase, fdc.position = Phase.COMMAND, 0
    return value


@inline
def _write_output(fdc: Fdc, value: int) -> None:
    if not value & NOT_RESET:
        fdc.phase, fdc.position, fdc.due, fdc.interrupt = Phase.COMMAND, 0, NEVER, False
    elif not fdc.output & NOT_RESET:
        fdc.interrupt = True
        for number in range(DRIVES):
            fdc.units[number].has_news, fdc.units[number].news = True, READY_CHANGED | number
    fdc.output = value


@compiled
def write(fdc: Fdc, now: int, register: int, value: int) -> None:
    if register == DIGITAL_OUTPUT:
        _write_output(fdc, value)
    elif register == DATA and fdc.phase == Phase.COMMAND and fdc.output & NOT_RESET:
        fdc.command[fdc.position] = value
        fdc.position += 1
        code = fdc.command[0] & COMMAND_MASK
        if fdc.position >= LENGTHS[code]:
            is_instant = code == Command.SPECIFY or code == Command.SENSE_DRIVE or fdc.position == 1
            fdc.due = now if is_instant else now + MECHANICAL_TIME
            fdc.phase, fdc.position, fdc.interrupt = Phase.EXECUTION, 0, False
