"""Who has the chip bus in each colour clock: fixed DMA, the Copper, the blitter, then the CPU.

Fixed DMA is a table for the line, `agnus.owners`. The Copper and the blitter are stepped through
the other slots, lazily: when the CPU next needs the bus, or could next be interrupted by them.
"""

from machines.amiga import custom, lines
from machines.amiga.agnus import blitter, copper
from machines.amiga.agnus.beam import line_end, now
from machines.amiga.agnus.state import NO_SLOT
from machines.amiga.paula.interrupts import DELAY
from machines.amiga.registers import Dma, Interrupt
from machines.amiga.state import Amiga
from machines.core.jit import compiled, inline

CPU_PATIENCE = 3  # slots that the CPU waits before a blitter without BLTPRI lets it in
# With BLTPRI, a big blit could hold one instruction up for a minute. The CPU gets a slot a frame.
LONGEST_WAIT = 70_000
BUS_PHASE = 2  # the CPU needs the bus for the second half of its four clocks


@compiled
def _run_copper(m: Amiga, h: int, is_free: bool) -> bool:
    """Whether the Copper takes the slot."""
    if not is_free:
        m.copper.wake = copper.following_slot(h + 1)
        return False
    outcome = copper.step(m, h)
    if outcome >= 0:
        m.agnus.h = h
        custom.write(m, outcome, m.copper.second)
    return outcome != copper.BUS_UNUSED


@inline
def _is_left_by_dma(m: Amiga, h: int) -> bool:
    """Pass a slot, up to the blitter's turn."""
    is_free = m.agnus.owners[h & NO_SLOT - 1] == 0
    if h >= m.copper.wake and _run_copper(m, h, is_free):
        return False
    return is_free


@inline
def _run_until(m: Amiga, stop: int) -> None:
    h = m.agnus.h
    while h < stop:
        if not m.blitter.running:
            h = max(h, m.copper.wake)
            if h >= stop:
                break
        if _is_left_by_dma(m, h) and m.blitter.running:
            blitter.step(m, h)
        h += 1
    m.agnus.h = max(m.agnus.h, stop)


@inline
def _advance(m: Amiga, cycles: int) -> None:
    agnus = m.agnus
    while True:
        slot = cycles - agnus.line_start >> 1
        _run_until(m, min(slot, agnus.line_slots))
        if slot < agnus.line_slots:
            return
        lines.next_line(m)


@inline
def note_quiet(m: Amiga) -> None:
    m.agnus.quiet_until = 0 if m.blitter.running else min(m.copper.wake, m.agnus.line_slots)


@compiled
def advance(m: Amiga, cycles: int) -> None:
    """Pass every slot before that cycle."""
    _advance(m, cycles)
    note_quiet(m)


@compiled
def claim(m: Amiga) -> None:
    """Keep the CPU waiting until a slot is its own, and stand at that slot. `release` follows."""
    agnus, waited = m.agnus, 0
    _advance(m, m.cycles + BUS_PHASE)
    h = agnus.h
    while True:
        if _is_left_by_dma(m, h):
            patience = LONGEST_WAIT if agnus.dmacon & Dma.BLTPRI else CPU_PATIENCE
            if not m.blitter.running or waited >= patience or not blitter.step(m, h):
                break
        h += 1
        waited += 1
        if h >= agnus.line_slots:
            lines.next_line(m)
            h = 0
    agnus.h = h
    m.cycles += 2 * waited


@inline
def release(m: Amiga) -> None:
    m.agnus.h += 1
    m.cycles += 4
    note_quiet(m)


@compiled
def _wait_for_slot(m: Amiga) -> None:
    claim(m)
    release(m)


@inline
def is_free(m: Amiga) -> bool:
    """Whether it is plain that a bus cycle beginning now needn't wait."""
    h = m.cycles + BUS_PHASE - m.agnus.line_start >> 1
    return h < m.agnus.quiet_until and m.agnus.owners[h & NO_SLOT - 1] == 0


@inline
def access_memory(m: Amiga) -> None:
    """A whole bus cycle of the CPU in chip or slow RAM."""
    agnus = m.agnus
    h = m.cycles + BUS_PHASE - agnus.line_start >> 1
    while h < agnus.quiet_until:
        if agnus.owners[h & NO_SLOT - 1] == 0:
            m.cycles += 4
            return
        m.cycles += 2
        h += 1
    _wait_for_slot(m)


@inline
def next_event(m: Amiga) -> int:
    """The end of the line, or the soonest that the CPU could feel the Copper or the blitter."""
    soonest = min(line_end(m.agnus), m.agnus.line_start + 2 * m.copper.wake + DELAY)
    if m.blitter.running and m.paula.intena & Interrupt.BLIT:
        return min(soonest, now(m.agnus) + 2 * blitter.least_slots_left(m.blitter) + DELAY)
    return soonest
