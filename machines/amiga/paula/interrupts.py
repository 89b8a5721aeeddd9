"""Fourteen requests, on six of the CPU's levels."""

from machines.amiga.registers import SET, Interrupt
from machines.amiga.state import Amiga
from machines.core.board import NEVER
from machines.core.jit import compiled, inline

DELAY = 10  # cycles from a request until an instruction that ends can be followed by the interrupt
# The lowest request of each level, from level 1 up.
LEVELS = (0x0001, 0x0008, 0x0010, 0x0080, 0x0800, 0x2000)


@inline
def set_or_cleared(bits: int, value: int) -> int:
    return bits | value & ~SET if value & SET else bits & ~value


@compiled
def _update(m: Amiga, cycles: int) -> None:
    paula, level = m.paula, 0
    if paula.intena & Interrupt.INTEN:
        for lowest in LEVELS:
            level += paula.intreq & paula.intena >= lowest
    if level != paula.level:
        earlier = 0 if paula.level_at == NEVER else paula.level_at
        paula.level, paula.level_at = level, max(earlier, cycles + DELAY)
        m.deadline = min(m.deadline, paula.level_at)


@inline
def request(m: Amiga, sources: int, cycles: int) -> None:
    if sources & ~m.paula.intreq:
        m.paula.intreq |= sources
        _update(m, cycles)


@inline
def cia_requests(m: Amiga) -> int:
    return Interrupt.PORTS * m.cia_a.interrupting | Interrupt.EXTER * m.cia_b.interrupting


@compiled
def write_intreq(m: Amiga, value: int, cycles: int) -> None:
    """A CIA holds its line until it is read, so its request comes straight back."""
    m.paula.intreq = set_or_cleared(m.paula.intreq, value) | cia_requests(m)
    _update(m, cycles)


@compiled
def write_intena(m: Amiga, value: int, cycles: int) -> None:
    m.paula.intena = set_or_cleared(m.paula.intena, value)
    m.deadline = 0  # the blitter may matter now
    _update(m, cycles)


@inline
def show_level(m: Amiga) -> None:
    if m.cycles >= m.paula.level_at:
        m.cpu.level, m.paula.level_at = m.paula.level, NEVER
