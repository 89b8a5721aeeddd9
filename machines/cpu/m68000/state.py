"""The 68000's registers, and the board that it sits on."""

from enum import IntEnum
from typing import Annotated

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import Longs, Record

BYTE, WORD, LONG = 1, 2, 4
LONG_MASK = 0xFFFF_FFFF
ADDRESS_MASK = 0xFF_FFFF
A0, SP = 8, 15

# The trap that the CPU requests when a double fault has halted it.
DOUBLE_FAULT = 0x1_0000


class Flag(IntEnum):
    C = 0x01
    V = 0x02
    Z = 0x04
    N = 0x08
    X = 0x10
    S = 0x2000
    T = 0x8000


class Pending(IntEnum):
    """What must be seen to before the next instruction."""

    ADDRESS_ERROR = 1  # bit 0, so that one test finds both an odd address and an earlier one
    TRACE = 2
    REFILL = 4  # `pc` was set from outside
    STOPPED = 8
    HALTED = 16


class Abort(Record):
    """The CPU as it was when an instruction met an odd address."""

    r: Annotated[Longs, 16]
    other_sp: int
    sr: int
    cycles: int
    pc: int
    address: int
    access: int
    opcode: int


class Cpu(Record):
    r: Annotated[Longs, 16]  # d0-d7, then a0-a7
    other_sp: int  # the stack pointer that isn't a7 at present
    pc: int  # of the next instruction; during one, of the last word that it has used
    ir: int  # the word at pc
    irc: int  # the word after it
    opcode: int
    x: bool
    n: bool
    z: bool
    v: bool
    c: bool
    mask: int = 7
    supervisor: bool = True
    trace: bool
    level: int  # on the IPL pins
    pending: int
    abort: Abort


class Board68000(Board):
    cpu: Cpu


@inline
def get_ccr(cpu: Cpu) -> int:
    return cpu.x * Flag.X | cpu.n * Flag.N | cpu.z * Flag.Z | cpu.v * Flag.V | cpu.c * Flag.C


@inline
def set_ccr(cpu: Cpu, value: int) -> None:
    cpu.x = value & Flag.X != 0
    cpu.n = value & Flag.N != 0
    cpu.z = value & Flag.Z != 0
    cpu.v = value & Flag.V != 0
    cpu.c = value & Flag.C != 0


@compiled
def get_sr(cpu: Cpu) -> int:
    return cpu.trace * Flag.T | cpu.supervisor * Flag.S | cpu.mask << 8 | get_ccr(cpu)


@compiled
def set_sr(cpu: Cpu, value: int) -> None:
    set_ccr(cpu, value)
    cpu.trace = value & Flag.T != 0
    cpu.mask = value >> 8 & 7
    if cpu.supervisor != (value & Flag.S != 0):
        cpu.supervisor = not cpu.supervisor
        cpu.r[SP], cpu.other_sp = cpu.other_sp & LONG_MASK, cpu.r[SP]


@inline
def mask_of(size: int) -> int:
    return (1 << 8 * size) - 1


@inline
def sign_of(size: int) -> int:
    return 1 << 8 * size - 1


@inline
def signed(value: int, size: int) -> int:
    return (value & mask_of(size) ^ sign_of(size)) - sign_of(size)


@inline
def set_register(cpu: Cpu, number: int, value: int, size: int) -> None:
    cpu.r[number & 15] = cpu.r[number & 15] & ~mask_of(size) | value & mask_of(size)
