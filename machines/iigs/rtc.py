"""The clock chip, with its 256 bytes of battery RAM, behind CLOCKDATA and CLOCKCTL.

A transfer takes no time. The test and write-protect registers do nothing.
"""

from datetime import datetime
from typing import Annotated

from machines.core.jit import compiled, inline
from machines.core.records import Bytes, Record
from machines.iigs.timing import CLOCK_RATE

START = 0x80
READ = 0x40
SELECT = 0x20
# Commands, in bits 2 to 6 of their first byte.
LAST_SECONDS_COMMAND = 0x07
EXTENDED_COMMANDS = 0x0E  # and $0F: the address of a byte of RAM follows
SHORT_RAM_COMMANDS = (0x08, 0x10)  # four bytes from $10, and sixteen from $00

EPOCH = datetime(1904, 1, 1)
POWER_ON_TIME = int((datetime(1990, 6, 4, 12) - EPOCH).total_seconds())


class Clock(Record):
    data: int
    control: int
    received: int  # bytes of this command
    command: int
    address: int
    power_on_time: int = POWER_ON_TIME
    battery_ram: Annotated[Bytes, 256]


@inline
def seconds(clock: Clock, cycles: int) -> int:
    return clock.power_on_time + cycles // CLOCK_RATE & 0xFFFFFFFF


@inline
def _ram_address(clock: Clock, command: int) -> int:
    if command & ~1 == EXTENDED_COMMANDS:
        return clock.address & 0xFF
    if command & ~3 == SHORT_RAM_COMMANDS[0]:
        return 0x10 | command & 3
    return command & 15 if command >= SHORT_RAM_COMMANDS[1] else -1


@inline
def _transfer(clock: Clock, cycles: int, reading: bool) -> None:
    command = clock.command >> 2 & 0x1F
    address = _ram_address(clock, command)
    if command <= LAST_SECONDS_COMMAND:
        shift = 8 * (command & 3)
        present = seconds(clock, cycles) >> shift & 0xFF
        if reading:
            clock.data = present
        else:
            clock.power_on_time += clock.data - present << shift
    elif address >= 0 and reading:
        clock.data = clock.battery_ram[address]
    elif address >= 0:
        clock.battery_ram[address] = clock.data & 0xFF


@compiled
def write_control(clock: Clock, cycles: int, value: int) -> None:
    clock.control = value & (READ | SELECT)
    if not value & SELECT:
        clock.received = 0
    elif value & START:
        clock.received += 1
        if clock.received == 1:
            clock.command = clock.data
        elif clock.received == 2 and clock.command >> 2 & 0x1E == EXTENDED_COMMANDS:
            clock.address = (clock.command & 7) << 5 | clock.data >> 2 & 0x1F
        else:
            _transfer(clock, cycles, value & READ != 0)
            clock.received = 0
