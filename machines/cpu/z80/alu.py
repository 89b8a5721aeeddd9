"""Arithmetic, logic and the flags that they leave."""

from enum import IntEnum

from machines.core.jit import inline, table
from machines.cpu.z80.state import Z80, Flag, set_flags

XY = Flag.X | Flag.Y
SIGN_ZERO_PARITY = Flag.SIGN | Flag.ZERO | Flag.PARITY

# Sign, zero, X and Y of each byte; and those with its parity.
RESULT_FLAGS = table("B", [n & (Flag.SIGN | XY) if n else Flag.ZERO for n in range(256)])
LOGIC_FLAGS = table(
    "B", [RESULT_FLAGS[n] | (0 if n.bit_count() & 1 else Flag.PARITY) for n in range(256)]
)


class Operation(IntEnum):
    ADD = 0
    ADC = 1
    SUB = 2
    SBC = 3
    AND = 4
    XOR = 5
    OR = 6
    CP = 7


class Shift(IntEnum):
    """The even ones go left."""

    RLC = 0
    RRC = 1
    RL = 2
    RR = 3
    SLA = 4
    SRA = 5
    SLL = 6
    SRL = 7


@inline
def _carries(left: int, right: int, result: int) -> int:
    """Half carry, overflow and carry of a sum or difference of bytes that isn't yet truncated."""
    into = left ^ right ^ result  # the carry into each bit
    overflow = (into >> 5 ^ into >> 6) & Flag.PARITY
    return into & Flag.HALF_CARRY | overflow | into >> 8 & Flag.CARRY


@inline
def add(cpu: Z80, left: int, right: int, carry: int) -> int:
    result = left + right + carry
    set_flags(cpu, RESULT_FLAGS[result & 0xFF] | _carries(left, right, result))
    return result & 0xFF


@inline
def subtract(cpu: Z80, left: int, right: int, borrow: int) -> int:
    result = left - right - borrow
    set_flags(cpu, RESULT_FLAGS[result & 0xFF] | _carries(left, right, result) | Flag.SUBTRACT)
    return result & 0xFF


@inline
def _logic(cpu: Z80, result: int, half_carry: int) -> int:
    set_flags(cpu, LOGIC_FLAGS[result & 0xFF] | half_carry)
    return result


@inline
def operate(cpu: Z80, operation: int, value: int) -> None:
    """A = A <operation> value."""
    match operation:
        case Operation.ADD:
            cpu.a = add(cpu, cpu.a, value, 0)
        case Operation.ADC:
            cpu.a = add(cpu, cpu.a, value, cpu.f & Flag.CARRY)
        case Operation.SUB:
            cpu.a = subtract(cpu, cpu.a, value, 0)
        case Operation.SBC:
            cpu.a = subtract(cpu, cpu.a, value, cpu.f & Flag.CARRY)
        case Operation.AND:
            cpu.a = _logic(cpu, cpu.a & value, Flag.HALF_CARRY)
        case Operation.XOR:
            cpu.a = _logic(cpu, cpu.a ^ value, 0)
        case Operation.OR:
            cpu.a = _logic(cpu, cpu.a | value, 0)
        case _:
            subtract(cpu, cpu.a, value, 0)
            cpu.f = cpu.f & ~XY | value & XY


@inline
def count(cpu: Z80, value: int, down: bool) -> int:
    """INC and DEC, which keep the carry."""
    carry = cpu.f & Flag.CARRY
    result = subtract(cpu, value, 1, 0) if down else add(cpu, value, 1, 0)
    cpu.f = cpu.f & ~Flag.CARRY | carry
    return result


@inline
def add_words(cpu: Z80, left: int, right: int) -> int:
    result = left + right
    carries = _carries(left >> 8, right >> 8, result >> 8) & ~Flag.PARITY
    set_flags(cpu, cpu.f & SIGN_ZERO_PARITY | result >> 8 & XY | carries)
    cpu.wz = (left + 1) & 0xFFFF
    return result & 0xFFFF


@inline
def carry_words(cpu: Z80, left: int, right: int, down: bool) -> int:
    """ADC HL and SBC HL."""
    carry = cpu.f & Flag.CARRY
    result = left - right - carry if down else left + right + carry
    flags = result >> 8 & (Flag.SIGN | XY) | _carries(left >> 8, right >> 8, result >> 8)
    flags |= 0 if result & 0xFFFF else Flag.ZERO
    set_flags(cpu, flags | Flag.SUBTRACT if down else flags)
    cpu.wz = (left + 1) & 0xFFFF
    return result & 0xFFFF


@inline
def shift(cpu: Z80, kind: int, value: int) -> int:
    rightward = kind & 1
    leaving = value & 1 if rightward else value >> 7 & 1
    match kind:
        case Shift.RLC | Shift.RRC:
            entering = leaving
        case Shift.RL | Shift.RR:
            entering = cpu.f & Flag.CARRY
        case Shift.SRA:
            entering = value >> 7
        case Shift.SLL:
            entering = 1
        case _:
            entering = 0
    result = (value >> 1 | entering << 7 if rightward else value << 1 | entering) & 0xFF
    set_flags(cpu, LOGIC_FLAGS[result] | leaving)
    return result


@inline
def rotate_a(cpu: Z80, kind: int) -> None:
    kept = cpu.f & SIGN_ZERO_PARITY
    cpu.a = shift(cpu, kind, cpu.a)
    cpu.f = kept | cpu.a & XY | cpu.f & Flag.CARRY


@inline
def check_bit(cpu: Z80, bit: int, value: int, leaked: int) -> None:
    """BIT. X and Y come from whatever was last on the internal bus."""
    flags = LOGIC_FLAGS[value & 1 << bit & 0xFF] & SIGN_ZERO_PARITY
    set_flags(cpu, flags | Flag.HALF_CARRY | leaked & XY | cpu.f & Flag.CARRY)


@inline
def decimal_adjust(cpu: Z80) -> None:
    carry = Flag.CARRY if cpu.a > 0x99 else cpu.f & Flag.CARRY
    correction = 0x60 if carry else 0
    if cpu.a & 0x0F > 9 or cpu.f & Flag.HALF_CARRY:
        correction += 0x06
    subtracted = cpu.f & Flag.SUBTRACT
    result = (cpu.a - correction if subtracted else cpu.a + correction) & 0xFF
    set_flags(cpu, LOGIC_FLAGS[result] | (cpu.a ^ result) & Flag.HALF_CARRY | subtracted | carry)
    cpu.a = result


@inline
def complement(cpu: Z80) -> None:
    cpu.a ^= 0xFF
    set_flags(cpu, cpu.f & ~XY | cpu.a & XY | Flag.HALF_CARRY | Flag.SUBTRACT)


@inline
def change_carry(cpu: Z80, invert: bool) -> None:
    """SCF and CCF. X and Y keep their old bits only if the last instruction left F alone."""
    leaked = cpu.a if cpu.flags_computed_at == cpu.fetches - 1 else cpu.a | cpu.f
    carries = Flag.HALF_CARRY if invert and cpu.f & Flag.CARRY else Flag.CARRY
    set_flags(cpu, cpu.f & SIGN_ZERO_PARITY | leaked & XY | carries)
