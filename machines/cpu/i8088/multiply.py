"""Multiplication and division. Their microcode loops over the bits, so time depends on the data."""

from machines.core.jit import compiled, inline
from machines.cpu.i8088.alu import add, all_bits, logic, set_result, top_bit
from machines.cpu.i8088.bus import spend
from machines.cpu.i8088.flow import interrupt
from machines.cpu.i8088.state import (
    AH,
    AL,
    AX,
    DX,
    I8088,
    I8088Board,
    Prefix,
    Vector,
    get_register,
    set_register,
    signed,
)

# The data sheet's least times, for a byte and for a word, less two cycles of decoding.
MULTIPLY_CYCLES = (67, 115)
DIVIDE_CYCLES = (78, 142)
SIGNED_MULTIPLY_CYCLES = 10
SIGNED_DIVIDE_CYCLES = 21
NEGATE_CYCLES = 5


@inline
def _ones(value: int) -> int:
    ones = 0
    while value:
        value &= value - 1
        ones += 1
    return ones


@inline
def _set_halves(cpu: I8088, wide: bool, high: int, low: int) -> None:
    set_register(cpu, AX, wide, low)
    set_register(cpu, DX if wide else AH, wide, high)


@inline
def _sign_by_prefix(cpu: I8088) -> int:
    """The microcode keeps the result's sign in the same flag that a REP prefix sets."""
    return 1 if cpu.repeat == Prefix.NONE else -1


@compiled
def multiply(m: I8088Board, wide: bool, is_signed: bool, factor: int) -> None:
    cpu = m.cpu
    other = get_register(cpu, AX, wide)
    if is_signed:
        other, factor = signed(other, wide), signed(factor, wide) * _sign_by_prefix(cpu)
        spend(m, SIGNED_MULTIPLY_CYCLES + NEGATE_CYCLES * ((other < 0) + (factor < 0)))
    spend(m, MULTIPLY_CYCLES[int(wide)] + _ones(abs(other)))
    product = other * factor
    high, low = product >> (16 if wide else 8), product & all_bits(wide)
    _set_halves(cpu, wide, high, low)
    logic(cpu, wide, high)  # undefined, but programs tell an 8088 from a V20 by this zero flag
    cpu.carry = cpu.overflow = product != (signed(low, wide) if is_signed else low)


@compiled
def divide(m: I8088Board, wide: bool, is_signed: bool, divisor: int) -> None:
    cpu = m.cpu
    dividend = cpu.registers[DX] << 16 | cpu.registers[AX] if wide else cpu.registers[AX]
    if is_signed:
        top = 1 << (31 if wide else 15)
        dividend, divisor = (dividend ^ top) - top, signed(divisor, wide)
        spend(m, SIGNED_DIVIDE_CYCLES)
    # Unlike later chips, this one refuses the most negative quotient too.
    limit = top_bit(wide) - 1 if is_signed else all_bits(wide)
    if divisor == 0 or abs(dividend) // abs(divisor) > limit:
        spend(m, 12)
        interrupt(m, Vector.DIVIDE_ERROR)
        return
    quotient, remainder = abs(dividend) // abs(divisor), abs(dividend) % abs(divisor)
    spend(m, DIVIDE_CYCLES[int(wide)] + _ones(quotient))
    if is_signed:
        quotient *= _sign_by_prefix(cpu) * (-1 if (dividend < 0) != (divisor < 0) else 1)
    _set_halves(cpu, wide, -remainder if dividend < 0 else remainder, quotient)


@compiled
def split_digits(m: I8088Board, base: int) -> None:
    """AAM."""
    cpu = m.cpu
    value = get_register(cpu, AL, False)
    if base == 0:
        logic(cpu, False, 0)
        interrupt(m, Vector.DIVIDE_ERROR)
    else:
        spend(m, 75 + _ones(value // base))
        _set_halves(cpu, False, value // base, logic(cpu, False, value % base))


@compiled
def join_digits(m: I8088Board, base: int) -> None:
    """AAD."""
    cpu = m.cpu
    spend(m, 57 + _ones(base))
    tens = set_result(cpu, False, get_register(cpu, AH, False) * base)
    cpu.registers[AX] = add(cpu, False, get_register(cpu, AL, False), tens, False)
