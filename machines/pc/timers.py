"""What the 8253's three counters drive: IRQ 0, memory refresh and the speaker."""

from machines.core.board import NEVER
from machines.core.jit import compiled, inline
from machines.core.sound import set_level
from machines.pc import dma, pic, pit
from machines.pc.pit import Counter
from machines.pc.state import Pc, cycles_at, ticks
from machines.pc.timing import TICKS_PER_TIMER_CLOCK

SYSTEM, REFRESH, TONE = range(3)
CONTROL = 3
TONE_GATE, SPEAKER_DATA = 0x01, 0x02  # in the 8255's port B
SPEAKER_VOICE = 0
SPEAKER_LEVEL = 12_000
SHORTEST_AUDIBLE_PERIOD = 50  # 24 kHz


@inline
def _next_change(counter: Counter) -> int:
    return counter.time + pit.quiet_clocks(counter) + 1


@inline
def next_event(m: Pc) -> int:
    return min(_next_change(m.counters[SYSTEM]), NEVER >> 4) * TICKS_PER_TIMER_CLOCK


@inline
def _is_ultrasonic(tone: Counter) -> bool:
    is_steady = pit.is_periodic(tone) and pit.is_counting(tone) and not tone.loading
    return is_steady and max(tone.count, pit.period(tone)) < SHORTEST_AUDIBLE_PERIOD


@compiled
def report_speaker(m: Pc) -> None:
    tone = m.counters[TONE]
    if not m.port_b & SPEAKER_DATA:
        level = 0
    elif _is_ultrasonic(tone):
        level = SPEAKER_LEVEL // 2 if tone.mode == pit.Mode.SQUARE_WAVE else SPEAKER_LEVEL
    else:
        level = SPEAKER_LEVEL * tone.out
    set_level(m.sound, SPEAKER_VOICE, cycles_at(m, tone.time * TICKS_PER_TIMER_CLOCK), level)


@compiled
def catch_up_system(m: Pc, now: int) -> None:
    counter, clock = m.counters[SYSTEM], now // TICKS_PER_TIMER_CLOCK
    if pit.advance(counter, clock):
        pic.set_line(m.pic, pic.Irq.TIMER, False)
    pic.set_line(m.pic, pic.Irq.TIMER, counter.out)


@compiled
def catch_up(m: Pc) -> None:
    now = ticks(m)
    clock, tone = now // TICKS_PER_TIMER_CLOCK, m.counters[TONE]
    catch_up_system(m, now)
    refreshes = pit.advance(m.counters[REFRESH], clock)
    if dma.is_ready(m.dma, dma.REFRESH_CHANNEL):
        dma.count_transfers(m.dma, dma.REFRESH_CHANNEL, refreshes)
    if m.sound.enabled:
        report_speaker(m)
        while m.port_b & SPEAKER_DATA and tone.time < clock and not _is_ultrasonic(tone):
            pit.advance(tone, min(_next_change(tone), clock))
            report_speaker(m)
    pit.advance(tone, clock)


@compiled
def update_refresh(m: Pc) -> None:
    """Tell the CPU how often refresh takes its bus."""
    counter, cpu = m.counters[REFRESH], m.cpu
    is_on = pit.is_periodic(counter) and counter.has_count
    if is_on and dma.is_ready(m.dma, dma.REFRESH_CHANNEL):
        cpu.refresh_period = cycles_at(m, pit.period(counter) * TICKS_PER_TIMER_CLOCK)
        cpu.refresh_at = min(cpu.refresh_at, m.cycles + cpu.refresh_period)
    else:
        cpu.refresh_at = NEVER


@compiled
def read(m: Pc, register: int) -> int:
    catch_up(m)
    return 0xFF if register == CONTROL else pit.read(m.counters[register])


@compiled
def write(m: Pc, register: int, value: int) -> None:
    catch_up(m)
    if register != CONTROL:
        pit.write(m.counters[register], value)
    elif value >> 6 != CONTROL:
        pit.control(m.counters[value >> 6], value)
    pic.set_line(m.pic, pic.Irq.TIMER, m.counters[SYSTEM].out)
    update_refresh(m)
    report_speaker(m)
