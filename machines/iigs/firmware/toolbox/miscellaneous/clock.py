"""The clock, the tick count and battery RAM."""

import enum
from datetime import datetime, timedelta

from machines.formats.apple import files
from machines.iigs import rtc
from machines.iigs.firmware import battery
from machines.iigs.firmware.system.records import signed
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Later,
    Long,
    Pointer,
    System,
    Word,
    give,
    step,
    tool,
    wait_until,
)
from machines.iigs.firmware.toolbox.events import idling

BAD_INPUT, BAD_TIME_VERB, BAD_TIME_DATA = 0x0301, 0x0390, 0x0391
WAIT_UNITS_PER_TICK = 16


class Verb(enum.IntEnum):
    """ConvSeconds's."""

    SECONDS_TO_RECORD = 0
    RECORD_TO_SECONDS = 1
    SECONDS_TO_TEXT = 2
    SECONDS_TO_PRODOS = 4
    PRODOS_TO_SECONDS = 5
    GET_TIME = 6
    SET_TIME = 7
    PRODOS_TO_RECORD = 8
    RECORD_TO_PRODOS = 9


@tool(0x0903)
def write_b_ram(system: System, buffer: Pointer) -> None:
    system.machine.board.clock.battery_ram[:] = system.memory.read(buffer, battery.SIZE)


@tool(0x0A03)
def read_b_ram(system: System, buffer: Pointer) -> None:
    system.memory.write(buffer, system.machine.board.clock.battery_ram)


@tool(0x0B03)
def write_b_param(system: System, value: Word, number: Word) -> None:
    read_b_param(system, number)
    system.machine.board.clock.battery_ram[number] = value & 0xFF


@tool(0x0C03)
def read_b_param(system: System, number: Word) -> Word:
    if number >= battery.SIZE:
        raise CallError(BAD_INPUT)
    return system.machine.board.clock.battery_ram[number]


def _seconds(time: datetime | None) -> int:
    if time is None:
        raise CallError(BAD_TIME_DATA)
    return int((time - rtc.EPOCH).total_seconds())


def _set_time(system: System, seconds: int) -> None:
    board = system.machine.board
    board.clock.power_on_time += seconds - rtc.seconds(board.clock, board.cycles)


def _as_text(time: datetime) -> bytes:
    """Twenty characters with their high bits set."""
    hour, half = (time.hour + 11) % 12 + 1, "PM" if time.hour >= 12 else "AM"
    text = f"{time.month:2}/{time.day:2}/{time.year % 100:02} {hour:2}:{time:%M:%S} {half}"
    return bytes(ord(character) | 0x80 for character in text)


@tool(0x0D03, cycles=3000)
def read_time_hex(system: System) -> tuple[Long, Long]:
    stamp = files.to_gsos_time(system.machine.now())
    return int.from_bytes(stamp[4:], "little"), int.from_bytes(stamp[:4], "little")


@tool(0x0E03, cycles=3000)
def write_time_hex(system: System, date: Word, time: Long) -> None:
    stamp = time.to_bytes(4, "little") + date.to_bytes(4, "little")
    _set_time(system, _seconds(files.from_gsos_time(stamp)))


@tool(0x0F03, cycles=5000)
def read_ascii_time(system: System, buffer: Pointer) -> None:
    system.memory.write(buffer, _as_text(system.machine.now()))


@tool(0x3703, cycles=3000)
def conv_seconds(system: System, verb: Word, seconds: Long, date: Pointer) -> Long:
    memory = system.memory
    if verb in (Verb.RECORD_TO_SECONDS, Verb.RECORD_TO_PRODOS):
        seconds = _seconds(files.from_gsos_time(memory.read(date, 8)))
    elif verb in (Verb.PRODOS_TO_SECONDS, Verb.PRODOS_TO_RECORD):
        seconds = _seconds(files.from_prodos_time(memory.read(date, 4)))
    time = rtc.EPOCH + timedelta(seconds=seconds)
    match verb:
        case Verb.SECONDS_TO_RECORD | Verb.PRODOS_TO_RECORD:
            memory.write(date, files.to_gsos_time(time))
        case Verb.SECONDS_TO_PRODOS | Verb.RECORD_TO_PRODOS:
            memory.write(date, files.to_prodos_time(time))
        case Verb.SECONDS_TO_TEXT:
            memory.write(date, _as_text(time))
        case Verb.GET_TIME:
            return _seconds(system.machine.now())
        case Verb.SET_TIME:
            _set_time(system, seconds)
        case _ if verb not in (Verb.RECORD_TO_SECONDS, Verb.PRODOS_TO_SECONDS):
            raise CallError(BAD_TIME_VERB)
    return seconds


@tool(0x2503)
def get_tick(system: System) -> Later[Long]:
    return [*idling.rest(system, "GetTick"), _tick_count()]


@step
def _tick_count(system: System) -> int:
    return system.ticks


@tool(0x3A03)
def wait_until_(system: System, start: Word, delay: Word) -> Later[Word]:
    """Times are in 960ths of a second."""
    now = system.ticks * WAIT_UNITS_PER_TICK
    left = min(max(signed(start + delay - now), 0), delay)
    tick = -(-(now + left) // WAIT_UNITS_PER_TICK)
    return [wait_until(tick), give(tick * WAIT_UNITS_PER_TICK)]
