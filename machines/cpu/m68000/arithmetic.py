"""Instructions that calculate, compare, shift and change bits."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.cpu.m68000 import alu
from machines.cpu.m68000.bus import idle, next_word, prefetch, read, write
from machines.cpu.m68000.exceptions import Vector, enter
from machines.cpu.m68000.opcodes import Operation
from machines.cpu.m68000.operands import (
    Mode,
    advance,
    immediate,
    is_memory,
    is_register,
    mode_of,
    read_source,
    read_target,
    stride,
    upper_register,
    write_back,
)
from machines.cpu.m68000.state import (
    A0,
    BYTE,
    LONG,
    LONG_MASK,
    WORD,
    Board68000,
    mask_of,
    set_register,
    signed,
)

IN_MEMORY = 0x008
COUNT_IN_REGISTER = 0x020
LEFT = SIGNED = BIT_IN_REGISTER = 0x100


class BitAction(IntEnum):
    BTST = 0
    BCHG = 1
    BCLR = 2
    BSET = 3


@inline
def quick_value(opcode: int) -> int:
    return upper_register(opcode) or 8


@inline
def to_register(m: Board68000, opcode: int, operation: int, size: int) -> None:
    cpu, register = m.cpu, upper_register(opcode)
    source = read_source(m, opcode & 63, size)
    result = alu.binary(cpu, operation, cpu.r[register] & mask_of(size), source, size)
    if operation != Operation.CMP:
        set_register(cpu, register, result, size)
    prefetch(m)
    if size == LONG:
        idle(m, 2 if operation == Operation.CMP or is_memory(opcode & 63) else 4)


@inline
def to_address(m: Board68000, opcode: int, operation: int, size: int) -> None:
    cpu, register = m.cpu, A0 + upper_register(opcode)
    source = signed(read_source(m, opcode & 63, size), size)
    prefetch(m)
    if operation == Operation.CMP:
        alu.subtract(cpu, cpu.r[register], source & LONG_MASK, 0, LONG)
        idle(m, 2)
    else:
        advance(cpu, register, source if operation == Operation.ADD else -source)
        idle(m, 2 if size == LONG and is_memory(opcode & 63) else 4)


@inline
def _modify(m: Board68000, ea: int, operation: int, source: int, size: int) -> None:
    target, address = read_target(m, ea, size)
    result = alu.binary(m.cpu, operation, target, source, size)
    if operation == Operation.CMP:
        prefetch(m)
        idle(m, 2 if size == LONG and is_register(ea) else 0)
    else:
        write_back(m, ea, address, size, result, 4 if size == LONG else 0)


@inline
def from_register(m: Board68000, opcode: int, operation: int, size: int) -> None:
    _modify(m, opcode & 63, operation, m.cpu.r[upper_register(opcode)] & mask_of(size), size)


@inline
def with_immediate(m: Board68000, opcode: int, operation: int, size: int) -> None:
    _modify(m, opcode & 63, operation, immediate(m, size), size)


@inline
def quick(m: Board68000, opcode: int, operation: int, size: int) -> None:
    value = quick_value(opcode)
    if mode_of(opcode & 63) == Mode.ADDRESS:
        advance(m.cpu, opcode & 15, value if operation == Operation.ADD else -value)
        prefetch(m)
        idle(m, 4)
    else:
        _modify(m, opcode & 63, operation, value, size)


@compiled
def _read_downwards(m: Board68000, register: int, size: int) -> int:
    cpu = m.cpu
    if size != LONG:
        advance(cpu, register, -stride(register, size))
        return read(m, cpu.r[register], size, 4)
    low = read(m, cpu.r[register] - 2, WORD, 4)
    advance(cpu, register, -LONG)
    return read(m, cpu.r[register], WORD, 4) << 16 | low


@compiled
def _extended_in_memory(m: Board68000, opcode: int, operation: int, size: int) -> None:
    register = A0 + upper_register(opcode)
    idle(m, 2)
    source = _read_downwards(m, A0 + (opcode & 7), size)
    result = alu.extended(m.cpu, operation, _read_downwards(m, register, size), source, size)
    if size == LONG:
        write(m, m.cpu.r[register] + 2, WORD, result, 0)
        result >>= 16
    prefetch(m)
    write(m, m.cpu.r[register], min(size, WORD), result, 0)


@inline
def extended(m: Board68000, opcode: int, operation: int, size: int) -> None:
    if opcode & IN_MEMORY:
        _extended_in_memory(m, opcode, operation, size)
        return
    cpu, register, mask = m.cpu, upper_register(opcode), mask_of(size)
    result = alu.extended(cpu, operation, cpu.r[register] & mask, cpu.r[opcode & 7] & mask, size)
    is_decimal = operation == Operation.ABCD or operation == Operation.SBCD
    write_back(m, register, 0, size, result, 4 if size == LONG else 2 * is_decimal)


@compiled
def cmpm(m: Board68000, opcode: int, size: int) -> None:
    cpu, first, second = m.cpu, A0 + (opcode & 7), A0 + upper_register(opcode)
    address, early = cpu.r[first], stride(first, min(size, WORD))
    advance(cpu, first, early)
    source = read(m, address, size, 4)
    advance(cpu, first, stride(first, size) - early)
    target = read(m, cpu.r[second], size, 4)
    advance(cpu, second, stride(second, size))
    alu.subtract(cpu, target, source, 0, size)
    prefetch(m)


@inline
def unary(m: Board68000, opcode: int, operation: int, size: int) -> None:
    value, address = read_target(m, opcode & 63, size)
    delay = 2 if size == LONG or operation == Operation.NBCD else 0
    write_back(m, opcode & 63, address, size, alu.unary(m.cpu, operation, value, size), delay)


@inline
def tst(m: Board68000, opcode: int, size: int) -> None:
    alu.logical(m.cpu, read_source(m, opcode & 63, size), size)
    prefetch(m)


@compiled
def tas(m: Board68000, opcode: int) -> None:
    value, address = read_target(m, opcode & 63, BYTE)
    result = alu.logical(m.cpu, value, BYTE) | 0x80
    if is_register(opcode & 63):
        set_register(m.cpu, opcode & 7, result, BYTE)
    else:
        idle(m, 2)
        write(m, address, BYTE, result, 0)
    prefetch(m)


@compiled
def scc(m: Board68000, opcode: int) -> None:
    _, address = read_target(m, opcode & 63, BYTE)
    met = alu.holds(m.cpu, opcode >> 8)
    write_back(m, opcode & 63, address, BYTE, 0xFF * met, 2 * met)


@compiled
def bit(m: Board68000, opcode: int) -> None:
    ea, action = opcode & 63, opcode >> 6 & 3
    size = LONG if is_register(ea) else BYTE
    number = m.cpu.r[upper_register(opcode)] if opcode & BIT_IN_REGISTER else next_word(m)
    chosen = 1 << (number & 8 * size - 1)
    value, address = read_target(m, ea, size)
    m.cpu.z = not value & chosen
    if action == BitAction.BTST:
        prefetch(m)
        idle(m, 0 if is_memory(ea) else 2)
        return
    if action == BitAction.BCHG:
        value ^= chosen
    else:
        value = value | chosen if action == BitAction.BSET else value & ~chosen
    delay = 2 + 2 * (action == BitAction.BCLR) + 2 * (chosen > 0xFFFF)
    write_back(m, ea, address, size, value, delay)


@inline
def shift(m: Board68000, opcode: int, operation: int, size: int) -> None:
    cpu = m.cpu
    count = (
        cpu.r[upper_register(opcode)] & 63 if opcode & COUNT_IN_REGISTER else quick_value(opcode)
    )
    value = cpu.r[opcode & 7] & mask_of(size)
    result = alu.shift(cpu, operation, opcode & LEFT != 0, value, count, size)
    write_back(m, opcode & 7, 0, size, result, 2 * count + (4 if size == LONG else 2))


@compiled
def shift_memory(m: Board68000, opcode: int, operation: int) -> None:
    value, address = read_target(m, opcode & 63, WORD)
    result = alu.shift(m.cpu, operation, opcode & LEFT != 0, value, 1, WORD)
    write_back(m, opcode & 63, address, WORD, result, 0)


@inline
def _ones(word: int) -> int:
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count


@compiled
def multiply(m: Board68000, opcode: int) -> None:
    """Each set bit of the source costs an addition; when signed, each change of bit does."""
    cpu, register = m.cpu, upper_register(opcode)
    source = read_source(m, opcode & 63, WORD)
    if opcode & SIGNED:
        product = signed(source, WORD) * signed(cpu.r[register], WORD)
        source = (source ^ source << 1) & 0xFFFF
    else:
        product = source * (cpu.r[register] & 0xFFFF)
    write_back(m, register, 0, LONG, alu.logical(cpu, product, LONG), 34 + 2 * _ones(source))


@inline
def _unsigned_division_cycles(dividend: int, divisor: int) -> int:
    """A step is quickest when the shift carries, and slowest when the divisor doesn't go."""
    cycles = 72
    for _ in range(15):
        dividend <<= 1
        if dividend <= LONG_MASK:
            cycles += 2 if dividend >> 16 >= divisor else 4
        if dividend >> 16 >= divisor:
            dividend -= divisor << 16
    return cycles


@inline
def _signed_division_cycles(dividend: int, divisor: int, quotient: int) -> int:
    signs = (6 if divisor >= 0 else 4) if dividend < 0 else (0 if divisor >= 0 else 2)
    return 116 + signs + 2 * _ones(~quotient & 0xFFFE)


@compiled
def divide(m: Board68000, opcode: int) -> None:
    cpu, register, is_signed = m.cpu, upper_register(opcode), opcode & SIGNED != 0
    divisor, dividend = read_source(m, opcode & 63, WORD), cpu.r[register]
    if divisor == 0:
        alu.logical(cpu, 0 if is_signed else dividend >> 16, WORD)
        enter(m, Vector.ZERO_DIVIDE, cpu.pc + 2, 8)
        return
    if is_signed:
        divisor, dividend = signed(divisor, WORD), signed(dividend, LONG)
    quotient = abs(dividend) // abs(divisor)
    if quotient > 0xFFFF:
        idle(m, 12 + 2 * (dividend < 0) if is_signed else 6)
    elif is_signed:
        idle(m, _signed_division_cycles(dividend, divisor, quotient))
    else:
        idle(m, _unsigned_division_cycles(dividend, divisor))
    quotient = quotient if (dividend < 0) == (divisor < 0) else -quotient
    if quotient == (signed(quotient, WORD) if is_signed else quotient & 0xFFFF):
        remainder = dividend - quotient * divisor
        cpu.r[register] = (remainder & 0xFFFF) << 16 | alu.logical(cpu, quotient, WORD)
    else:
        cpu.n, cpu.z, cpu.v, cpu.c = True, False, True, False
    prefetch(m)


@compiled
def chk(m: Board68000, opcode: int) -> None:
    cpu = m.cpu
    bound = signed(read_source(m, opcode & 63, WORD), WORD)
    value = signed(alu.logical(cpu, cpu.r[upper_register(opcode)], WORD), WORD)
    if 0 <= value <= bound:
        idle(m, 6)
        prefetch(m)
    else:
        is_early = value > bound or signed(bound - value, WORD) < 0
        enter(m, Vector.CHK, cpu.pc + 2, 8 if is_early else 10)
