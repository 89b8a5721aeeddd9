"""The registers, and the board that an 8088 sits on."""

from enum import IntEnum
from typing import Annotated

from machines.core.board import NEVER, Board
from machines.core.jit import compiled, inline, table
from machines.core.records import Record, Words

# Registers, numbered as instructions encode them.
AX, CX, DX, BX, SP, BP, SI, DI = range(8)
AL, CL, DL, BL, AH, CH, DH, BH = range(8)
ES, CS, SS, DS = range(4)

ADDRESS_MASK = 0xFFFFF
NO_OVERRIDE = -1
RESET_SEGMENT = 0xFFFF
FLAGS_ALWAYS_SET = 0xF002
EVEN_PARITY = table("B", [~byte.bit_count() & 1 for byte in range(256)])


class Flag(IntEnum):
    CARRY = 0x001
    PARITY = 0x004
    AUXILIARY = 0x010
    ZERO = 0x040
    SIGN = 0x080
    TRAP = 0x100
    INTERRUPT = 0x200
    DIRECTION = 0x400
    OVERFLOW = 0x800


class Prefix(IntEnum):
    NONE = 0
    LOCK = 0xF0
    REPNE = 0xF2
    REP = 0xF3


class Vector(IntEnum):
    DIVIDE_ERROR = 0
    SINGLE_STEP = 1
    BREAKPOINT = 3
    OVERFLOW = 4


class I8088(Record):
    registers: Annotated[Words, 8]
    segments: Annotated[Words, 4]
    ip: int
    # The flags of a result alternate with the modes. As neighbours, LLVM would store them by way
    # of a vector register, which is much slower.
    carry: bool
    parity_of: int = 1  # the last result; parity is rarely read, so it is worked out then
    auxiliary: bool
    trap: bool
    zero: bool
    interrupts: bool
    sign: bool
    direction: bool
    overflow: bool

    # The instruction in hand
    prefixes_ip: int  # where it starts, if it has any
    override: int = NO_OVERRIDE
    repeat: int
    operand_segment: int
    operand_offset: int

    # Between instructions
    attention: bool  # one of the following may need handling
    intr: bool  # the pin
    halted: bool
    suspended_opcode: int  # of a repeated string instruction that the deadline cut short, or 0
    suspended_end: int
    shadow_at: int = -1  # the cycle at which interrupts are held off, as after MOV SS
    stepping_since: int = NEVER  # when an instruction began with the trap flag set

    # The bus
    next_byte_at: int  # when the queue has, or had, the next byte of code
    refresh_at: int = NEVER
    refresh_period: int


class I8088Board(Board):
    cpu: I8088


@inline
def linear(segment: int, offset: int) -> int:
    return (segment << 4) + offset & ADDRESS_MASK


@inline
def signed(value: int, wide: bool) -> int:
    top = 0x8000 if wide else 0x80
    return (value ^ top) - top


@inline
def get_register(cpu: I8088, number: int, wide: bool) -> int:
    if wide:
        return cpu.registers[number & 7]
    return cpu.registers[number & 3] >> (number & 4) * 2 & 0xFF


@inline
def set_register(cpu: I8088, number: int, wide: bool, value: int) -> None:
    if wide:
        cpu.registers[number & 7] = value & 0xFFFF
    else:
        shift = (number & 4) * 2
        other_half = cpu.registers[number & 3] & 0xFF00 >> shift
        cpu.registers[number & 3] = other_half | (value & 0xFF) << shift


@inline
def adjust(cpu: I8088, number: int, amount: int) -> int:
    """Add to a word register. Returns its new value."""
    value = cpu.registers[number] + amount & 0xFFFF
    cpu.registers[number] = value
    return value


@inline
def parity(cpu: I8088) -> bool:
    return EVEN_PARITY[cpu.parity_of & 0xFF] != 0


@compiled
def get_flags(cpu: I8088) -> int:
    return (
        FLAGS_ALWAYS_SET
        | cpu.carry * Flag.CARRY
        | parity(cpu) * Flag.PARITY
        | cpu.auxiliary * Flag.AUXILIARY
        | cpu.zero * Flag.ZERO
        | cpu.sign * Flag.SIGN
        | cpu.trap * Flag.TRAP
        | cpu.interrupts * Flag.INTERRUPT
        | cpu.direction * Flag.DIRECTION
        | cpu.overflow * Flag.OVERFLOW
    )


@compiled
def set_flags(cpu: I8088, flags: int) -> None:
    cpu.carry = flags & Flag.CARRY != 0
    cpu.parity_of = 0 if flags & Flag.PARITY else 1
    cpu.auxiliary = flags & Flag.AUXILIARY != 0
    cpu.zero = flags & Flag.ZERO != 0
    cpu.sign = flags & Flag.SIGN != 0
    cpu.trap = flags & Flag.TRAP != 0
    cpu.interrupts = flags & Flag.INTERRUPT != 0
    cpu.direction = flags & Flag.DIRECTION != 0
    cpu.overflow = flags & Flag.OVERFLOW != 0
    cpu.attention = True


@inline
def set_intr(cpu: I8088, level: bool) -> None:
    if level != cpu.intr:
        cpu.intr = level
        cpu.attention = True


def resume_at(cpu: I8088, segment: int, offset: int) -> None:
    """Send the CPU elsewhere from outside, dropping whatever it was waiting in."""
    cpu.segments[CS], cpu.ip = segment & 0xFFFF, offset & 0xFFFF
    cpu.halted, cpu.suspended_opcode = False, 0


def reset(cpu: I8088) -> None:
    cpu.segments[ES] = cpu.segments[SS] = cpu.segments[DS] = 0
    cpu.stepping_since = NEVER
    set_flags(cpu, 0)
    resume_at(cpu, RESET_SEGMENT, 0)
