"""The Z80's registers, and the numbers by which opcodes name them."""

from enum import IntEnum

from machines.core.board import Board
from machines.core.jit import inline
from machines.core.records import Record

LONG_AGO = -2


class Flag(IntEnum):
    CARRY = 0x01
    SUBTRACT = 0x02
    PARITY = 0x04  # or overflow
    X = 0x08  # X and Y are undocumented copies of bits 3 and 5 of some result
    HALF_CARRY = 0x10
    Y = 0x20
    ZERO = 0x40
    SIGN = 0x80


class Register(IntEnum):
    B = 0
    C = 1
    D = 2
    E = 3
    H = 4
    L = 5
    MEMORY = 6  # (HL), (IX+d) or (IY+d)
    A = 7


class Pair(IntEnum):
    BC = 0
    DE = 1
    HL = 2
    SP = 3  # AF in PUSH and POP


class Index(IntEnum):
    """What stands for HL in an instruction. The values are the prefixes."""

    HL = 0
    IX = 0xDD
    IY = 0xFD


class Z80(Record):
    a: int = 0xFF
    f: int = 0xFF
    bc: int
    de: int
    hl: int
    ix: int
    iy: int
    sp: int = 0xFFFF
    pc: int
    wz: int  # the internal address latch, which BIT n,(HL) leaks into X and Y
    other_af: int
    other_bc: int
    other_de: int
    other_hl: int
    i: int
    interrupt_mode: int
    iff1: bool
    iff2: bool
    halted: bool
    interrupt_line: bool  # /INT is low; the board drives it

    # R, and three latches that last one instruction, are kept as moments in the count of opcode
    # fetches, so that no instruction spends time on clearing them.
    fetches: int
    r_loaded: int
    r_loaded_at: int
    flags_computed_at: int = LONG_AGO  # known as Q; SCF and CCF leak it into X and Y
    interrupts_deferred_at: int = LONG_AGO  # by EI or a prefix
    iff2_copied_at: int = LONG_AGO  # by LD A,I or LD A,R


class Z80Board(Board):
    cpu: Z80


def reset(cpu: Z80) -> None:
    cpu.a = cpu.f = 0xFF
    cpu.sp = 0xFFFF
    cpu.pc = cpu.i = cpu.interrupt_mode = 0
    cpu.iff1 = cpu.iff2 = cpu.halted = False
    set_refresh(cpu, 0)


@inline
def refresh(cpu: Z80) -> int:
    """R: its low seven bits count opcode fetches."""
    return cpu.r_loaded & 0x80 | (cpu.r_loaded + cpu.fetches - cpu.r_loaded_at) & 0x7F


@inline
def set_refresh(cpu: Z80, value: int) -> None:
    cpu.r_loaded, cpu.r_loaded_at = value, cpu.fetches


@inline
def set_flags(cpu: Z80, flags: int) -> None:
    cpu.f, cpu.flags_computed_at = flags, cpu.fetches


@inline
def get_index(cpu: Z80, index: int) -> int:
    if index == Index.HL:
        return cpu.hl
    return cpu.ix if index == Index.IX else cpu.iy


@inline
def set_index(cpu: Z80, index: int, value: int) -> None:
    if index == Index.HL:
        cpu.hl = value
    elif index == Index.IX:
        cpu.ix = value
    else:
        cpu.iy = value


@inline
def get_pair(cpu: Z80, index: int, pair: int) -> int:
    match pair:
        case Pair.BC:
            return cpu.bc
        case Pair.DE:
            return cpu.de
        case Pair.HL:
            return get_index(cpu, index)
        case _:
            return cpu.sp


@inline
def set_pair(cpu: Z80, index: int, pair: int, value: int) -> None:
    match pair:
        case Pair.BC:
            cpu.bc = value
        case Pair.DE:
            cpu.de = value
        case Pair.HL:
            set_index(cpu, index, value)
        case _:
            cpu.sp = value


@inline
def get_register(cpu: Z80, index: int, register: int) -> int:
    if register == Register.A:
        return cpu.a
    pair = get_pair(cpu, index, register >> 1)
    return pair & 0xFF if register & 1 else pair >> 8 & 0xFF


@inline
def set_register(cpu: Z80, index: int, register: int, value: int) -> None:
    if register == Register.A:
        cpu.a = value
    else:
        pair = get_pair(cpu, index, register >> 1)
        pair = pair & 0xFF00 | value if register & 1 else pair & 0xFF | value << 8
        set_pair(cpu, index, register >> 1, pair)
