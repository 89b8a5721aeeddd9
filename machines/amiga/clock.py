"""The run loop, and the other ways from Python into the compiled machine."""

from machines.amiga import bus, cia_wiring, custom
from machines.amiga.agnus import slots
from machines.amiga.agnus.state import LINE_SLOTS, NO_SLOT
from machines.amiga.paula import audio, interrupts
from machines.amiga.registers import Register
from machines.amiga.state import Amiga
from machines.core.board import NEVER
from machines.core.jit import entry, inline
from machines.cpu.m68000 import execute

LARGEST_BLIT = 0x8000 * 0x800  # words


@inline
def _next_event(m: Amiga) -> int:
    paula = m.paula
    return min(slots.next_event(m), cia_wiring.next_event(m), paula.audio_event, paula.level_at)


@inline
def _serve_events(m: Amiga) -> None:
    slots.advance(m, m.cycles)
    if m.cycles >= cia_wiring.next_event(m):
        cia_wiring.catch_up(m)
    if m.cycles >= m.paula.audio_event:
        audio.catch_up(m, m.cycles)
    interrupts.show_level(m)


def is_in_step(m: Amiga) -> bool:
    """As after every run. From another state, catching up might take for ever."""
    agnus = m.agnus
    slots_in_line = (agnus.h, agnus.fetched, agnus.fetch_start, agnus.fetch_end, agnus.quiet_until)
    return (
        0 <= m.cycles - agnus.line_start < 2 * NO_SLOT
        and m.cycles < NEVER // 2
        and agnus.line_slots in (LINE_SLOTS, LINE_SLOTS + 1)
        and all(0 <= slot <= NO_SLOT for slot in slots_in_line)
        and all(channel.due >= m.cycles for channel in m.paula.channels)
        and m.blitter.rows_left * m.blitter.width <= LARGEST_BLIT
    )


@entry
def run(m: Amiga, until: int) -> None:
    audio.sound_all(m, m.cycles)
    _serve_events(m)  # firmware may have charged cycles
    while m.cycles < until and not m.leaving:
        m.deadline = max(m.cycles + 1, min(until, _next_event(m)))
        if m.frozen:
            m.cycles = max(m.cycles, m.deadline)
        else:
            execute.run(m)
        _serve_events(m)
    cia_wiring.catch_up(m)
    audio.catch_up(m, m.cycles)


@entry
def finish_blit(m: Amiga) -> None:
    while m.blitter.running:
        m.cycles += 8
        slots.advance(m, m.cycles)


@entry
def reset(m: Amiga) -> None:
    bus.reset_devices(m)


@entry
def follow_heads(m: Amiga) -> None:
    cia_wiring.follow_heads(m, m.cycles)


@entry
def read_custom(m: Amiga, register: int) -> int:
    slots.advance(m, m.cycles)
    return custom.read(m, register & Register.NOOP)


@entry
def write_custom(m: Amiga, register: int, word: int) -> None:
    slots.advance(m, m.cycles)
    custom.write(m, register & Register.NOOP, word & 0xFFFF)
    m.cpu.level = min(m.cpu.level, m.paula.level)


@entry
def read_cia(m: Amiga, which: int, register: int) -> int:
    slots.advance(m, m.cycles)
    return cia_wiring.read(m, which, register & 15)


@entry
def write_cia(m: Amiga, which: int, register: int, byte: int) -> None:
    slots.advance(m, m.cycles)
    cia_wiring.write(m, which, register & 15, byte & 0xFF)
