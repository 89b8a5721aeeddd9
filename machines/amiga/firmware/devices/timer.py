"""timer.device, and the alarms behind it. The time of day is the machine's, from its cycles."""

import datetime

from machines.amiga.cia_wiring import E_CLOCK
from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import A0, A1, D0, trap
from machines.amiga.firmware.devices import requests, resources
from machines.amiga.firmware.devices.requests import OK, OPEN, PENDING, Device
from machines.amiga.firmware.devices.structures import (
    MICROSECONDS,
    CiaRegister,
    CiaSource,
    IOError_,
    TimerBase,
    TimeRequest,
    TimeVal,
)
from machines.amiga.firmware.exec import interrupts, tasks
from machines.amiga.firmware.exec.structures import Source
from machines.amiga.firmware.state import Alarm
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.core.steps import Outcome, Step, step

TIMER = Device("timer.device")

UNIT_MICROHZ, UNIT_VBLANK, UNIT_ECLOCK, UNIT_WAITUNTIL, UNIT_WAITECLOCK = range(5)
TR_ADDREQUEST, TR_GETSYSTIME, TR_SETSYSTIME = 9, 10, 11
EPOCH = datetime.date(1978, 1, 1)
POWER_ON = (datetime.date(1995, 1, 1) - EPOCH).days * 86_400 * MICROSECONDS
LONGEST_COUNT = 0xFFFF
ONE_SHOT = 0x08
TICKS = 50  # in a second, for AmigaDOS


@TIMER.setup
def start(system: System, base: TimerBase) -> None:
    server = interrupts.new_interrupt(system, system.rom["timer_server"], base)
    interrupts.AddIntServer(system, Source.VERTB, server)
    resources.claim_cia_a(system, CiaSource.TIMER_B, system.rom.gate(Trap.TIMER_DUE), base)


def now(system: System) -> int:
    """Microseconds since 1978."""
    running = system.board.cycles * MICROSECONDS // system.machine.clock_rate
    return POWER_ON + system.data.clock_offset + running


def _cycles(system: System, microseconds: int) -> int:
    return microseconds * system.machine.clock_rate // MICROSECONDS


def _set(system: System, alarm: Alarm) -> None:
    system.data.alarms.append(alarm)
    _wind(system)


def _wind(system: System) -> None:
    """Have the ROM call again when the next alarm is near."""
    base, cycles = TimerBase(system, system.base("timer.device")), system.board.cycles
    frame = system.machine.clock_rate // system.exec.frame_rate
    waits = [alarm.due - cycles for alarm in system.data.alarms]
    base.frames_left = max(1, min(waits) // frame) if waits else 0
    precise = [alarm.due - cycles for alarm in system.data.alarms if alarm.is_precise]
    if precise and (count := max(1, min(precise) // E_CLOCK + 1)) <= LONGEST_COUNT:
        system.machine.write_cia(0, CiaRegister.CRB, ONE_SHOT)
        system.machine.write_cia(0, CiaRegister.TBLO, count & 0xFF)
        system.machine.write_cia(0, CiaRegister.TBHI, count >> 8)  # which starts it


@trap(Trap.TIMER_DUE)
def ring_alarms(system: System) -> None:
    for alarm in sorted(system.data.alarms, key=lambda alarm: alarm.due):
        if alarm.due <= system.board.cycles:
            system.data.alarms.remove(alarm)
            if alarm.request:
                TimeRequest(system, alarm.request).time.assign(0)
                requests.complete(system, alarm.request)
            else:
                tasks.rouse(system, alarm.task)
    _wind(system)


def rouse_after(system: System, microseconds: int) -> int:
    """Ends a doze of the running task then. Returns the cycle at which that is due."""
    due = system.board.cycles + _cycles(system, microseconds)
    _set(system, Alarm(due, task=int(system.task)))
    return due


def sleep(system: System, ticks: int) -> Step:
    # A little short, so that it ends at that many vertical blanks and not one later.
    return sleep_until(rouse_after(system, max(0, 4 * ticks - 3) * MICROSECONDS // TICKS // 4))


@step
def sleep_until(system: System, due: int) -> Outcome:
    return None if system.board.cycles >= due else [flow.doze(), sleep_until(due)]


@TIMER.call(OPEN)
def open_timer(system: System, request: A1[TimeRequest], unit: D0[int]) -> None:
    request.set(unit=unit + 1, error=OK if unit <= UNIT_WAITECLOCK else IOError_.OPENFAIL)


@TIMER.command(TR_ADDREQUEST)
def add_request(system: System, request: TimeRequest) -> Outcome:
    unit, time, cycles = request.unit - 1, request.time, system.board.cycles
    if unit in (UNIT_ECLOCK, UNIT_WAITECLOCK):
        count = (time.seconds << 32 | time.microseconds) * E_CLOCK
        due = count + cycles * (unit == UNIT_ECLOCK)
    else:
        due = cycles + _cycles(system, time.total - now(system) * (unit == UNIT_WAITUNTIL))
    is_precise = unit not in (UNIT_VBLANK, UNIT_WAITUNTIL)
    _set(system, Alarm(min(due, 1 << 48), request=int(request), is_precise=is_precise))
    return PENDING


@TIMER.withdrawal
def withdraw(system: System, request: int) -> bool:
    found = [alarm for alarm in system.data.alarms if alarm.request == request]
    for alarm in found:
        system.data.alarms.remove(alarm)
    return bool(found)


@TIMER.command(TR_GETSYSTIME)
def get_system_time(system: System, request: TimeRequest) -> int:
    request.time.assign(now(system))
    return OK


@TIMER.command(TR_SETSYSTIME)
def set_system_time(system: System, request: TimeRequest) -> int:
    system.data.clock_offset += request.time.total - now(system)
    return OK


@TIMER.call(-42)
def AddTime(system: System, target: A0[TimeVal], source: A1[TimeVal]) -> None:
    target.assign(target.total + source.total)


@TIMER.call(-48)
def SubTime(system: System, target: A0[TimeVal], source: A1[TimeVal]) -> None:
    target.assign(target.total - source.total)


@TIMER.call(-54)
def CmpTime(system: System, first: A0[TimeVal], second: A1[TimeVal]) -> int:
    return (first.total < second.total) - (first.total > second.total)


@TIMER.call(-60)
def ReadEClock(system: System, target: A0[int]) -> int:
    system.write(target, (system.board.cycles // E_CLOCK).to_bytes(8))
    return system.exec.e_clock_rate


@TIMER.call(-66)
def GetSysTime(system: System, target: A0[TimeVal]) -> None:
    target.assign(now(system))
