"""The 8520 complex interface adapter. Its time is in E clocks, and it knows no machine.

Not emulated: timer output on port B, and timers that count pulses on CNT.
"""

from enum import IntEnum

from machines.core.board import NEVER
from machines.core.jit import compiled, inline
from machines.core.records import Record

TOD_MASK = 0xFF_FFFF
UNDERFLOWS_PER_BYTE = 16


class CiaRegister(IntEnum):
    PRA = 0
    PRB = 1
    DDRA = 2
    DDRB = 3
    TALO = 4
    TAHI = 5
    TBLO = 6
    TBHI = 7
    TODLOW = 8
    TODMID = 9
    TODHI = 10
    SDR = 12
    ICR = 13
    CRA = 14
    CRB = 15


class Source(IntEnum):
    TA = 0x01
    TB = 0x02
    ALRM = 0x04
    SP = 0x08
    FLG = 0x10
    IR = 0x80  # when written: set the other bits named, or clear them


class Control(IntEnum):
    START = 0x01
    RUNMODE = 0x08  # one shot
    LOAD = 0x10
    COUNT_CNT = 0x20
    SPMODE = 0x40  # in CRA: the serial pin is an output
    COUNT_TA = 0x40  # in CRB
    ALARM = 0x80  # in CRB: writes to the clock set its alarm


class Timer(Record):
    control: int
    latch: int = 0xFFFF
    count: int = 0xFFFF


class Cia(Record):
    tick: int
    event: int = NEVER  # the tick at which a timer next interrupts
    pra: int
    prb: int
    ddra: int
    ddrb: int
    a: Timer
    b: Timer
    tod: int
    tod_running: bool
    tod_latch: int = -1  # the clock as it was when its high byte was read
    alarm: int
    sdr: int
    shifts_left: int
    requests: int
    enabled: int
    interrupting: bool


@inline
def port_a(cia: Cia) -> int:
    """What the chip drives on the pins; its inputs float high."""
    return (cia.pra | ~cia.ddra) & 0xFF


@inline
def port_b(cia: Cia) -> int:
    return (cia.prb | ~cia.ddrb) & 0xFF


@inline
def signal(cia: Cia, sources: int) -> None:
    cia.requests |= sources
    cia.interrupting |= cia.requests & cia.enabled != 0


@inline
def _count(timer: Timer, pulses: int) -> int:
    """Returns how often it underflowed."""
    if not timer.control & Control.START:
        return 0
    if pulses <= timer.count:
        timer.count -= pulses
        return 0
    if timer.control & Control.RUNMODE:
        timer.control &= ~Control.START
        timer.count = timer.latch
        return 1
    beyond, period = pulses - timer.count - 1, (timer.latch & 0xFFFF) + 1
    timer.count = timer.latch - beyond % period
    return 1 + beyond // period


@inline
def _is_clocked(timer: Timer, other_inputs: int) -> bool:
    return timer.control & (Control.START | other_inputs) == Control.START


@inline
def _schedule(cia: Cia) -> None:
    ticks = NEVER
    if not cia.interrupting:
        uses_a = cia.enabled & Source.TA or cia.b.control & Control.COUNT_TA or cia.shifts_left
        if uses_a and _is_clocked(cia.a, Control.COUNT_CNT):
            ticks = cia.a.count
        if cia.enabled & Source.TB and _is_clocked(cia.b, Control.COUNT_CNT | Control.COUNT_TA):
            ticks = min(ticks, cia.b.count)
    cia.event = NEVER if ticks == NEVER else cia.tick + max(ticks, 0) + 1


@compiled
def catch_up(cia: Cia, tick: int) -> None:
    ticks = max(tick - cia.tick, 0)
    cia.tick += ticks
    underflows = _count(cia.a, 0 if cia.a.control & Control.COUNT_CNT else ticks)
    if cia.b.control & Control.COUNT_TA:
        ticks = underflows
    elif cia.b.control & Control.COUNT_CNT:
        ticks = 0
    sources = Source.TA * (underflows > 0) | Source.TB * (_count(cia.b, ticks) > 0)
    if cia.shifts_left:
        cia.shifts_left = max(cia.shifts_left - underflows, 0)
        sources |= Source.SP * (cia.shifts_left == 0)
    signal(cia, sources)
    _schedule(cia)


@inline
def count_time(cia: Cia) -> None:
    """A pulse on the TOD pin."""
    if cia.tod_running:
        cia.tod = cia.tod + 1 & TOD_MASK
        if cia.tod == cia.alarm:
            signal(cia, Source.ALRM)


@inline
def receive(cia: Cia, byte: int) -> None:
    cia.sdr = byte
    signal(cia, Source.SP)


@compiled
def peek(cia: Cia, register: int) -> int:
    match register:
        case CiaRegister.PRA:
            return port_a(cia)
        case CiaRegister.PRB:
            return port_b(cia)
        case CiaRegister.DDRA:
            return cia.ddra
        case CiaRegister.DDRB:
            return cia.ddrb
        case CiaRegister.TALO | CiaRegister.TAHI:
            return cia.a.count >> 8 * (register & 1) & 0xFF
        case CiaRegister.TBLO | CiaRegister.TBHI:
            return cia.b.count >> 8 * (register & 1) & 0xFF
        case CiaRegister.TODLOW | CiaRegister.TODMID | CiaRegister.TODHI:
            return (cia.tod if cia.tod_latch < 0 else cia.tod_latch) >> 8 * (register & 3) & 0xFF
        case CiaRegister.SDR:
            return cia.sdr
        case CiaRegister.ICR:
            return cia.requests | Source.IR * cia.interrupting
        case CiaRegister.CRA:
            return cia.a.control
        case CiaRegister.CRB:
            return cia.b.control
    return 0xFF


@compiled
def read(cia: Cia, tick: int, register: int) -> int:
    catch_up(cia, tick)
    value = peek(cia, register)
    if register == CiaRegister.ICR:
        cia.requests, cia.interrupting = 0, False
        _schedule(cia)
    elif register == CiaRegister.TODLOW:
        cia.tod_latch = -1
    elif register == CiaRegister.TODHI and cia.tod_latch < 0 and not cia.b.control & Control.ALARM:
        cia.tod_latch = cia.tod
    return value


@inline
def _with_byte(value: int, place: int, byte: int) -> int:
    return value & ~(0xFF << 8 * place) | byte << 8 * place


@inline
def _write_latch(timer: Timer, register: int, byte: int) -> None:
    timer.latch = _with_byte(timer.latch, register & 1, byte)
    if register & 1 and timer.control & (Control.START | Control.RUNMODE) != Control.START:
        timer.count = timer.latch
        if timer.control & Control.RUNMODE:
            timer.control |= Control.START


@inline
def _write_clock(cia: Cia, register: int, byte: int) -> None:
    if cia.b.control & Control.ALARM:
        cia.alarm = _with_byte(cia.alarm, register & 3, byte)
        return
    cia.tod = _with_byte(cia.tod, register & 3, byte)
    if register != CiaRegister.TODMID:
        cia.tod_running = register == CiaRegister.TODLOW


@inline
def _write_control(timer: Timer, byte: int) -> None:
    timer.control = byte & ~Control.LOAD
    if byte & Control.LOAD:
        timer.count = timer.latch


@compiled
def write(cia: Cia, tick: int, register: int, byte: int) -> None:
    catch_up(cia, tick)
    match register:
        case CiaRegister.PRA:
            cia.pra = byte
        case CiaRegister.PRB:
            cia.prb = byte
        case CiaRegister.DDRA:
            cia.ddra = byte
        case CiaRegister.DDRB:
            cia.ddrb = byte
        case CiaRegister.TALO | CiaRegister.TAHI:
            _write_latch(cia.a, register, byte)
        case CiaRegister.TBLO | CiaRegister.TBHI:
            _write_latch(cia.b, register, byte)
        case CiaRegister.TODLOW | CiaRegister.TODMID | CiaRegister.TODHI:
            _write_clock(cia, register, byte)
        case CiaRegister.SDR:
            cia.sdr = byte
            cia.shifts_left = UNDERFLOWS_PER_BYTE if cia.a.control & Control.SPMODE else 0
        case CiaRegister.ICR:
            sources = byte & 0x1F
            cia.enabled = cia.enabled | sources if byte & Source.IR else cia.enabled & ~sources
            signal(cia, 0)
        case CiaRegister.CRA:
            _write_control(cia.a, byte)
            cia.shifts_left *= byte & Control.SPMODE != 0
        case CiaRegister.CRB:
            _write_control(cia.b, byte)
    _schedule(cia)


@compiled
def reset(cia: Cia) -> None:
    cia.pra = cia.prb = cia.ddra = cia.ddrb = cia.sdr = cia.shifts_left = 0
    cia.a.control = cia.b.control = cia.requests = cia.enabled = cia.tod = cia.alarm = 0
    cia.a.latch = cia.a.count = cia.b.latch = cia.b.count = 0xFFFF
    cia.interrupting, cia.tod_running, cia.tod_latch, cia.event = False, True, -1, NEVER
