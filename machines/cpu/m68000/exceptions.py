"""Exceptions, interrupts and reset."""

from enum import IntEnum

from machines.core.board import note_interrupt, request_trap
from machines.core.jit import compiled, inline
from machines.cpu.m68000.bus import begin_jump, idle, prefetch, read, write
from machines.cpu.m68000.operands import advance
from machines.cpu.m68000.state import (
    DOUBLE_FAULT,
    LONG,
    SP,
    WORD,
    Board68000,
    Cpu,
    Flag,
    Pending,
    get_sr,
    set_sr,
)

STATUS_OPCODE_BITS = 0xFFE0  # the unused bits of an address error's status word show the opcode


class Vector(IntEnum):
    ADDRESS_ERROR = 3
    ILLEGAL = 4
    ZERO_DIVIDE = 5
    CHK = 6
    TRAPV = 7
    PRIVILEGE = 8
    TRACE = 9
    LINE_A = 10
    LINE_F = 11
    AUTOVECTOR = 24
    TRAP = 32


@compiled
def _stack(m: Board68000, pc: int, pause: int) -> None:
    """Enter supervisor mode and push the return frame, in the order that the chip does."""
    cpu = m.cpu
    sr = get_sr(cpu)
    set_sr(cpu, sr & ~Flag.T | Flag.S)
    advance(cpu, SP, -6)
    write(m, cpu.r[SP] + 4, WORD, pc, 0)
    idle(m, pause)
    write(m, cpu.r[SP], WORD, sr, 0)
    write(m, cpu.r[SP] + 2, WORD, pc >> 16, 0)


@compiled
def _take_vector(m: Board68000, vector: int) -> None:
    m.cpu.pc = vector * LONG
    begin_jump(m, read(m, vector * LONG, LONG, 0), 0)
    idle(m, 2)
    prefetch(m)
    note_interrupt(m, vector)


@compiled
def enter(m: Board68000, vector: int, pc: int, delay: int) -> None:
    idle(m, delay)
    _stack(m, pc, 0)
    _take_vector(m, vector)


@compiled
def refuse(m: Board68000, vector: int) -> None:
    """The instruction isn't executed, so it isn't traced either."""
    m.cpu.pending &= ~Pending.TRACE
    enter(m, vector, m.cpu.pc, 4)


@inline
def is_allowed(m: Board68000) -> bool:
    """A privileged instruction asks first."""
    if m.cpu.supervisor:
        return True
    refuse(m, Vector.PRIVILEGE)
    return False


@compiled
def interrupt(m: Board68000) -> None:
    level = m.cpu.level & 7
    idle(m, 6)
    _stack(m, m.cpu.pc, 8)  # the acknowledge cycle comes between the writes
    m.cpu.mask = level
    _take_vector(m, Vector.AUTOVECTOR + level)


@compiled
def address_error(m: Board68000) -> None:
    cpu, noted = m.cpu, m.cpu.abort
    set_sr(cpu, noted.sr)
    cpu.r[:] = noted.r
    cpu.other_sp = noted.other_sp
    cpu.pending = 0
    m.cycles = noted.cycles + 12
    pc, address, opcode = noted.pc, noted.address, noted.opcode
    status = opcode & STATUS_OPCODE_BITS | noted.access
    _stack(m, pc, 0)
    advance(cpu, SP, -8)
    write(m, cpu.r[SP] + 6, WORD, opcode, 0)
    write(m, cpu.r[SP] + 4, WORD, address, 0)
    write(m, cpu.r[SP], WORD, status, 0)
    write(m, cpu.r[SP] + 2, WORD, address >> 16, 0)
    _take_vector(m, Vector.ADDRESS_ERROR)
    if cpu.pending & Pending.ADDRESS_ERROR:
        cpu.pc, cpu.pending = pc, Pending.HALTED
        request_trap(m, DOUBLE_FAULT)


def reset(cpu: Cpu, stack: int, start: int) -> None:
    """`stack` and `start` are the two longs at address 0."""
    set_sr(cpu, Flag.S)
    cpu.mask = 7
    cpu.r[SP], cpu.pc, cpu.pending = stack, start, Pending.REFILL
