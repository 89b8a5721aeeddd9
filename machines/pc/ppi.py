"""The 8255 as an XT wires it: keyboard in, control lines out, switches in.

The directions are fixed, whatever its control register is told.
"""

from machines.core.jit import compiled
from machines.pc import keyboard, pic, pit, timers
from machines.pc.state import Pc, ticks

PORT_A, PORT_B, PORT_C = range(3)
HIGH_SWITCHES, KEYBOARD_CLOCK, KEYBOARD_CLEAR = 0x08, 0x40, 0x80  # port B
SPEAKER_OUT, TONE_OUT = 0x10, 0x20  # port C
NORMAL_BOOT, FULL_MEMORY, CGA_80_COLUMNS, FOUR_DRIVES = 0x01, 0x0C, 0x20, 0xC0
SWITCHES = NORMAL_BOOT | FULL_MEMORY | CGA_80_COLUMNS | FOUR_DRIVES


@compiled
def read(m: Pc, register: int) -> int:
    if register == PORT_A:
        m.deadline = 0  # the next code may follow now
        return keyboard.read(m.keyboard, ticks(m))
    if register == PORT_B:
        return m.port_b & 0xFF
    if register != PORT_C:
        return 0xFF
    timers.catch_up(m)
    value = SWITCHES >> 4 if m.port_b & HIGH_SWITCHES else SWITCHES & 0xF
    if m.counters[timers.TONE].out:
        value |= TONE_OUT | (SPEAKER_OUT if m.port_b & timers.SPEAKER_DATA else 0)
    return value


@compiled
def write(m: Pc, register: int, value: int) -> None:
    if register != PORT_B:
        return
    timers.catch_up(m)
    m.port_b = value
    pit.set_gate(m.counters[timers.TONE], value & timers.TONE_GATE != 0)
    timers.report_speaker(m)
    keyboard.set_lines(
        m.keyboard, ticks(m), value & KEYBOARD_CLOCK != 0, value & KEYBOARD_CLEAR != 0
    )
    pic.set_line(m.pic, pic.Irq.KEYBOARD, m.keyboard.interrupt)
