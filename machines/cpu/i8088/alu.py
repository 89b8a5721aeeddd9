"""Arithmetic, logic, shifts and decimal adjustment: results and flags, but no time."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.cpu.i8088.state import AH, AL, I8088, get_register, parity, set_register


class Operation(IntEnum):
    ADD = 0
    OR = 1
    ADC = 2
    SBB = 3
    AND = 4
    SUB = 5
    XOR = 6
    CMP = 7


class Shift(IntEnum):
    ROL = 0
    ROR = 1
    RCL = 2
    RCR = 3
    SHL = 4
    SHR = 5
    SETMO = 6  # undocumented: sets every bit
    SAR = 7


class Condition(IntEnum):
    """The next odd number is the opposite of each."""

    OVERFLOW = 0x0
    BELOW = 0x2
    EQUAL = 0x4
    BELOW_OR_EQUAL = 0x6
    SIGN = 0x8
    PARITY = 0xA
    LESS = 0xC
    LESS_OR_EQUAL = 0xE


@inline
def top_bit(wide: bool) -> int:
    return 0x8000 if wide else 0x80


@inline
def all_bits(wide: bool) -> int:
    return 0xFFFF if wide else 0xFF


@inline
def set_result(cpu: I8088, wide: bool, value: int) -> int:
    """Sets sign, zero and parity. Returns the value cut to size."""
    result = value & all_bits(wide)
    cpu.zero = result == 0
    cpu.sign = result & top_bit(wide) != 0
    cpu.parity_of = result
    return result


@inline
def _set_sum(cpu: I8088, wide: bool, left: int, right: int, total: int) -> int:
    """For a sum or a difference: all flags but the carry."""
    carries = left ^ right ^ total
    cpu.auxiliary = carries & 0x10 != 0
    cpu.overflow = (carries ^ carries >> 1) & top_bit(wide) != 0
    return set_result(cpu, wide, total)


@inline
def add(cpu: I8088, wide: bool, left: int, right: int, carry: bool) -> int:
    total = left + right + carry
    cpu.carry = total > all_bits(wide)
    return _set_sum(cpu, wide, left, right, total)


@inline
def subtract(cpu: I8088, wide: bool, left: int, right: int, borrow: bool) -> int:
    total = left - right - borrow
    cpu.carry = total < 0
    return _set_sum(cpu, wide, left, right, total)


@inline
def count(cpu: I8088, wide: bool, value: int, down: bool) -> int:
    """INC and DEC."""
    return _set_sum(cpu, wide, value, 1, value - 1 if down else value + 1)


@inline
def logic(cpu: I8088, wide: bool, value: int) -> int:
    cpu.carry = cpu.overflow = cpu.auxiliary = False
    return set_result(cpu, wide, value)


@inline
def operate(cpu: I8088, operation: int, wide: bool, left: int, right: int) -> int:
    match operation:
        case Operation.ADD | Operation.ADC:
            return add(cpu, wide, left, right, operation == Operation.ADC and cpu.carry)
        case Operation.OR:
            return logic(cpu, wide, left | right)
        case Operation.AND:
            return logic(cpu, wide, left & right)
        case Operation.XOR:
            return logic(cpu, wide, left ^ right)
    return subtract(cpu, wide, left, right, operation == Operation.SBB and cpu.carry)


@inline
def shift_once(cpu: I8088, kind: int, wide: bool, value: int) -> int:
    top = top_bit(wide)
    high, low = value & top != 0, value & 1 != 0
    match kind:
        case Shift.ROL:
            result = value << 1 | high
        case Shift.ROR:
            result = value >> 1 | top * low
        case Shift.RCL:
            result = value << 1 | cpu.carry
        case Shift.RCR:
            result = value >> 1 | top * cpu.carry
        case Shift.SHL:
            result = set_result(cpu, wide, value << 1)
            cpu.auxiliary = result & 0x10 != 0
        case Shift.SETMO:
            return logic(cpu, wide, -1)
        case _:
            result = set_result(cpu, wide, value >> 1 | top * (high and kind == Shift.SAR))
            cpu.auxiliary = False
    cpu.carry = low if kind & 1 else high
    cpu.overflow = (result ^ value) & top != 0
    return result & all_bits(wide)


@compiled
def shift(cpu: I8088, kind: int, wide: bool, value: int, places: int) -> int:
    for _ in range(places):
        value = shift_once(cpu, kind, wide, value)
    return value


@inline
def holds(cpu: I8088, condition: int) -> bool:
    match condition & 0xE:
        case Condition.OVERFLOW:
            met = cpu.overflow
        case Condition.BELOW:
            met = cpu.carry
        case Condition.EQUAL:
            met = cpu.zero
        case Condition.BELOW_OR_EQUAL:
            met = cpu.carry or cpu.zero
        case Condition.SIGN:
            met = cpu.sign
        case Condition.PARITY:
            met = parity(cpu)
        case Condition.LESS:
            met = cpu.sign != cpu.overflow
        case _:
            met = cpu.sign != cpu.overflow or cpu.zero
    return met != (condition & 1 != 0)


@compiled
def adjust_packed(cpu: I8088, subtracting: bool) -> None:
    """DAA and DAS."""
    value = get_register(cpu, AL, False)
    low = cpu.auxiliary or value & 0x0F > 9
    high = cpu.carry or value > (0x9F if cpu.auxiliary else 0x99)  # later chips always use 99h
    operation = Operation.SUB if subtracting else Operation.ADD
    set_register(cpu, AL, False, operate(cpu, operation, False, value, 0x06 * low + 0x60 * high))
    cpu.auxiliary, cpu.carry = low, high


@compiled
def adjust_unpacked(cpu: I8088, subtracting: bool) -> None:
    """AAA and AAS. Unlike on later chips, nothing carries from AL into AH."""
    value = get_register(cpu, AL, False)
    needed = cpu.auxiliary or value & 0x0F > 9
    operation = Operation.SUB if subtracting else Operation.ADD
    set_register(cpu, AL, False, operate(cpu, operation, False, value, 6 * needed) & 0x0F)
    if needed:
        set_register(cpu, AH, False, get_register(cpu, AH, False) + (-1 if subtracting else 1))
    cpu.auxiliary = cpu.carry = needed
