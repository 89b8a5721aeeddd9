"""The CPU's two speeds, and the waits that the FPI adds to reach the 1 MHz side."""

from machines.core.jit import inline
from machines.iigs.state import Iigs
from machines.iigs.switches import FAST_SPEED
from machines.iigs.timing import FAST_CYCLE, SLOW_CYCLE


@inline
def cpu_cycles(m: Iigs) -> int:
    """Derived from the time, since counting them too would slow every instruction."""
    return m.counted_cycles + (m.cycles - m.counted_time) // m.cpu.cycle_length


@inline
def set_speed(m: Iigs, value: int) -> None:
    m.counted_cycles, m.counted_time, m.speed = cpu_cycles(m), m.cycles, value
    m.cpu.cycle_length = FAST_CYCLE if value & FAST_SPEED else SLOW_CYCLE


@inline
def stall(m: Iigs, ticks: int) -> None:
    m.cycles += ticks
    m.counted_time += ticks


@inline
def synchronise(m: Iigs) -> None:
    """The cycle just charged waits for the next slow cycle to begin, and lasts as long as that."""
    start = m.cycles - m.cpu.cycle_length
    stall(m, -start % SLOW_CYCLE + SLOW_CYCLE - m.cpu.cycle_length)
