"""The Control Panel's settings in battery RAM, and the firmware calls that reach the clock chip."""

from enum import IntEnum
from typing import TYPE_CHECKING

from machines.iigs import rtc
from machines.iigs.switches import Io

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

SIZE = 256
BUFFER = 0xE102C0
TIME_READ = 0xE103E1
TIME_TO_WRITE = 0xE103E5
IRQ_VOLUME = 0xE100CA  # sound drivers write this to SOUNDCTL


class Setting(IntEnum):
    TEXT_COLOUR = 0x1A
    BACKGROUND_COLOUR = 0x1B
    BORDER_COLOUR = 0x1C
    VOLUME = 0x1E
    BELL_PITCH = 0x1F
    FAST = 0x20
    SLOT_7_CARD = 0x27
    REPEAT_SPEED = 0x2C
    REPEAT_DELAY = 0x2D
    DOUBLE_CLICK = 0x2E
    FLASH_RATE = 0x2F


_DEFAULTS: dict[int, int] = {
    Setting.TEXT_COLOUR: 15, Setting.BACKGROUND_COLOUR: 6, Setting.BORDER_COLOUR: 6,
    Setting.VOLUME: 5, Setting.BELL_PITCH: 6, Setting.FAST: 1, Setting.SLOT_7_CARD: 1,
    Setting.REPEAT_SPEED: 3, Setting.REPEAT_DELAY: 2, Setting.DOUBLE_CLICK: 2,
    Setting.FLASH_RATE: 2,
}  # fmt: skip


def defaults() -> bytes:
    """Without a checksum, so that Apple's ROM puts in its own."""
    return bytes(_DEFAULTS.get(setting, 0) for setting in range(SIZE))


def read(machine: "IigsMachine") -> None:
    machine.memory.write(BUFFER, machine.board.clock.battery_ram)


def write(machine: "IigsMachine") -> None:
    machine.board.clock.battery_ram[:] = machine.memory.read(BUFFER, SIZE)


def apply(machine: "IigsMachine") -> None:
    memory = machine.memory
    read(machine)
    settings = [byte & 15 for byte in memory.read(BUFFER, SIZE)]
    colours = settings[Setting.TEXT_COLOUR] << 4 | settings[Setting.BACKGROUND_COLOUR]
    memory.write_io(Io.TBCOLOR, colours)
    memory.write_io(Io.CLOCKCTL, settings[Setting.BORDER_COLOUR])
    memory.write_io(Io.SOUNDCTL, settings[Setting.VOLUME])
    memory.set_byte(IRQ_VOLUME, settings[Setting.VOLUME])


def read_time(machine: "IigsMachine") -> None:
    machine.memory.set_long(TIME_READ, rtc.seconds(machine.board.clock, machine.board.cycles))


def write_time(machine: "IigsMachine") -> None:
    clock = machine.board.clock
    now = rtc.seconds(clock, machine.board.cycles)
    clock.power_on_time += machine.memory.long(TIME_TO_WRITE) - now
