"""Arithmetic and its flags, on one byte if `short` and otherwise on two."""

from machines.core.jit import inline, rare
from machines.cpu.w65816.opcodes import Op
from machines.cpu.w65816.state import Cpu, mask_of, sign_of, size_of


@inline
def flagged(cpu: Cpu, value: int, short: bool) -> int:
    """The value cut to size, with N and Z set from it."""
    value &= mask_of(short)
    cpu.zero = value == 0
    cpu.negative = value >= sign_of(short)
    return value


@inline
def load_a(cpu: Cpu, value: int, short: bool) -> None:
    """A short accumulator keeps its hidden high byte."""
    cpu.a = cpu.a & ~mask_of(short) | flagged(cpu, value, short)


@rare
def _add_decimal(cpu: Cpu, a: int, value: int, subtracting: bool) -> None:
    """Digit by digit. V comes from the top digit before it is corrected."""
    total, carry = 0, int(cpu.carry)
    for shift in range(0, 8 * size_of(cpu.short_a), 4):
        digit = (a >> shift & 15) + (value >> shift & 15) + carry
        cpu.overflow = (~(a ^ value) >> shift & (a >> shift ^ digit)) & 8 != 0
        if subtracting:
            carry = int(digit > 15)
            digit -= 0 if carry else 6
        else:
            carry = int(digit > 9)
            digit += 6 if carry else 0
        total |= (digit & 15) << shift
    cpu.carry = carry != 0
    load_a(cpu, total, cpu.short_a)


@inline
def _add(cpu: Cpu, value: int, short: bool, subtracting: bool) -> None:
    mask = mask_of(short)
    a = cpu.a & mask
    if subtracting:
        value ^= mask
    if cpu.decimal:
        _add_decimal(cpu, a, value, subtracting)
    else:
        total = a + value + cpu.carry
        cpu.overflow = (value ^ total) & (a ^ total) & sign_of(short) != 0
        cpu.carry = total > mask
        load_a(cpu, total, short)


@inline
def _compare(cpu: Cpu, register: int, value: int, short: bool) -> None:
    difference = (register & mask_of(short)) - value
    cpu.carry = difference >= 0
    flagged(cpu, difference, short)


@inline
def consume(cpu: Cpu, operation: int, value: int, short: bool, immediate: bool) -> None:
    """An operation that only reads its operand."""
    if operation == Op.LDA:
        load_a(cpu, value, short)
    elif operation == Op.LDX:
        cpu.x = flagged(cpu, value, short)
    elif operation == Op.LDY:
        cpu.y = flagged(cpu, value, short)
    elif operation == Op.ADC or operation == Op.SBC:
        _add(cpu, value, short, operation == Op.SBC)
    elif operation == Op.AND:
        load_a(cpu, cpu.a & value, short)
    elif operation == Op.ORA:
        load_a(cpu, cpu.a | value, short)
    elif operation == Op.EOR:
        load_a(cpu, cpu.a ^ value, short)
    elif operation == Op.CMP:
        _compare(cpu, cpu.a, value, short)
    elif operation == Op.BIT:
        cpu.zero = cpu.a & value == 0
        if not immediate:
            cpu.negative = value & sign_of(short) != 0
            cpu.overflow = value & sign_of(short) >> 1 != 0
    else:
        _compare(cpu, cpu.x if operation == Op.CPX else cpu.y, value, short)


@inline
def modified(cpu: Cpu, operation: int, value: int, short: bool) -> int:
    """What a read-modify-write operation writes back."""
    if operation == Op.TSB or operation == Op.TRB:
        cpu.zero = cpu.a & value == 0
        return (value | cpu.a if operation == Op.TSB else value & ~cpu.a) & mask_of(short)
    if operation == Op.INC or operation == Op.DEC:
        result = value + (1 if operation == Op.INC else -1)
    elif operation == Op.ASL or operation == Op.ROL:
        result = value << 1 | int(operation == Op.ROL and cpu.carry)
        cpu.carry = value & sign_of(short) != 0
    else:
        result = value >> 1 | (sign_of(short) if operation == Op.ROR and cpu.carry else 0)
        cpu.carry = value & 1 != 0
    return flagged(cpu, result, short)
