"""What the two CIAs' pins are connected to."""

from machines.amiga import cia, drive, game_ports, keyboard
from machines.amiga.cia import Cia, CiaRegister, Control
from machines.amiga.drive import Line
from machines.amiga.paula import audio, disk, interrupts
from machines.amiga.paula.state import NO_TRACK
from machines.amiga.state import DRIVES, Amiga
from machines.core.board import NEVER
from machines.core.jit import compiled, inline

E_CLOCK = 10  # CPU clocks
OVL, LED = 0x01, 0x02  # CIA-A's port A; the rest of it are inputs


@inline
def chip(m: Amiga, which: int) -> Cia:
    return m.cia_b if which else m.cia_a


@inline
def follow_interrupts(m: Amiga, cycles: int) -> None:
    interrupts.request(m, interrupts.cia_requests(m), cycles)


@inline
def next_event(m: Amiga) -> int:
    return min(m.cia_a.event, m.cia_b.event, NEVER // E_CLOCK) * E_CLOCK


@compiled
def catch_up(m: Amiga) -> None:
    due = min(next_event(m), m.cycles)
    cia.catch_up(m.cia_a, m.cycles // E_CLOCK)
    cia.catch_up(m.cia_b, m.cycles // E_CLOCK)
    follow_interrupts(m, due)


@inline
def _is_selected(lines: int, unit: int) -> bool:
    return not lines & Line.SEL0 << unit


@compiled
def follow_heads(m: Amiga, cycles: int) -> None:
    """Tell Paula which track it hears: that of the first selected drive whose disk turns."""
    wanted = NO_TRACK
    for unit in range(DRIVES - 1, -1, -1):
        if _is_selected(m.drive_lines, unit) and drive.is_turning(m.drives[unit]):
            wanted = unit << 8 | drive.track(m.drives[unit], m.drive_lines)
    disk.choose_track(m, wanted, cycles)


@compiled
def follow_outputs(m: Amiga) -> None:
    pins = cia.port_a(m.cia_a)
    m.overlay = pins & OVL != 0
    if m.paula.filter_on == (pins & LED != 0):
        audio.catch_up(m, m.cycles)
        m.paula.filter_on = not pins & LED
    before, m.drive_lines = m.drive_lines, cia.port_b(m.cia_b)
    if before != m.drive_lines:
        for unit in range(DRIVES):
            drive.control(m.drives[unit], Line.SEL0 << unit, before, m.drive_lines, m.cycles)
        follow_heads(m, m.cycles)


@inline
def _inputs_a(m: Amiga) -> int:
    pulled_low = game_ports.fire_buttons(m.ports)
    for unit in range(DRIVES):
        if _is_selected(m.drive_lines, unit):
            pulled_low |= drive.signals(m.drives[unit], unit > 0, m.cycles)
    return ~pulled_low


@compiled
def read(m: Amiga, which: int, register: int) -> int:
    catch_up(m)
    value = cia.read(chip(m, which), m.cycles // E_CLOCK, register)
    m.deadline = min(m.deadline, next_event(m))
    return value & _inputs_a(m) if which == 0 and register == CiaRegister.PRA else value


def peek(m: Amiga, which: int, register: int) -> int:
    value = cia.peek(chip(m, which), register)
    return value & _inputs_a(m) if which == 0 and register == CiaRegister.PRA else value


@compiled
def write(m: Amiga, which: int, register: int, byte: int) -> None:
    catch_up(m)
    was_acknowledging = m.cia_a.a.control & Control.SPMODE
    cia.write(chip(m, which), m.cycles // E_CLOCK, register, byte)
    if register <= CiaRegister.DDRB:
        follow_outputs(m)
    elif was_acknowledging and not m.cia_a.a.control & Control.SPMODE:
        keyboard.acknowledge(m.keyboard, m.cycles)
    follow_interrupts(m, m.cycles)
    m.deadline = min(m.deadline, next_event(m))
