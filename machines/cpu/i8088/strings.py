"""String instructions. A repeated one can stop after any element, and go on at no cost."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.cpu.i8088.alu import subtract
from machines.cpu.i8088.bus import BUS_CYCLE, read, refresh_delay, spend, wait, write
from machines.cpu.i8088.operands import data_segment
from machines.cpu.i8088.state import (
    AX,
    CX,
    DI,
    DS,
    ES,
    I8088,
    SI,
    I8088Board,
    Prefix,
    adjust,
    get_register,
    set_register,
)


class String(IntEnum):
    """The opcodes for bytes; those for words are one more."""

    MOVS = 0xA4
    CMPS = 0xA6
    STOS = 0xAA
    LODS = 0xAC
    SCAS = 0xAE


@inline
def _advance(cpu: I8088, index: int, wide: bool) -> int:
    """Step SI or DI. Returns what it was."""
    offset = cpu.registers[index]
    adjust(cpu, index, -1 - wide if cpu.direction else 1 + wide)
    return offset


@inline
def _element(m: I8088Board, kind: int, wide: bool) -> None:
    cpu = m.cpu
    if kind == String.STOS or kind == String.SCAS:
        value = get_register(cpu, AX, wide)
    else:
        value = read(m, data_segment(cpu, DS), _advance(cpu, SI, wide), wide)
        spend(m, 3)
    if kind == String.LODS:
        set_register(cpu, AX, wide, value)
        spend(m, 2)
    elif kind == String.MOVS or kind == String.STOS:
        write(m, cpu.segments[ES], _advance(cpu, DI, wide), wide, value)
        spend(m, 3)
    else:
        subtract(cpu, wide, value, read(m, cpu.segments[ES], _advance(cpu, DI, wide), wide), False)
        spend(m, 8)


@compiled
def repeat(m: I8088Board, opcode: int) -> None:
    """Until it is finished, or else suspended for the deadline or an interrupt. CX isn't zero."""
    cpu, kind = m.cpu, opcode & ~1
    compares = kind == String.CMPS or kind == String.SCAS
    while True:
        spend(m, 3)
        _element(m, kind, opcode & 1 != 0)
        wait(m, refresh_delay(cpu, m.cycles, BUS_CYCLE))
        if adjust(cpu, CX, -1) == 0 or (compares and cpu.zero != (cpu.repeat == Prefix.REP)):
            return
        if m.cycles >= m.deadline or (cpu.intr and cpu.interrupts):
            cpu.suspended_opcode, cpu.suspended_end = opcode, cpu.ip
            cpu.ip = cpu.prefixes_ip
            cpu.attention = True
            return


@inline
def string_instruction(m: I8088Board, opcode: int) -> None:
    if m.cpu.repeat == Prefix.NONE:
        spend(m, 3)
        _element(m, opcode & ~1, opcode & 1 != 0)
    else:
        spend(m, 6)
        if m.cpu.registers[CX]:
            repeat(m, opcode)
