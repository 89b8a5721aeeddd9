"""Results and their flags. Operands are unsigned and fit their size."""

from machines.core.jit import compiled, inline
from machines.cpu.m68000.opcodes import Operation
from machines.cpu.m68000.state import BYTE, Cpu, mask_of, sign_of, signed


@inline
def logical(cpu: Cpu, result: int, size: int) -> int:
    result &= mask_of(size)
    cpu.n, cpu.z = result & sign_of(size) != 0, result == 0
    cpu.v = cpu.c = False
    return result


@inline
def add(cpu: Cpu, target: int, source: int, carry: int, size: int) -> int:
    total = target + source + carry
    result = logical(cpu, total, size)
    cpu.v = (target ^ result) & (source ^ result) & sign_of(size) != 0
    cpu.c = total > mask_of(size)
    return result


@inline
def subtract(cpu: Cpu, target: int, source: int, borrow: int, size: int) -> int:
    difference = target - source - borrow
    result = logical(cpu, difference, size)
    cpu.v = (target ^ source) & (target ^ result) & sign_of(size) != 0
    cpu.c = difference < 0
    return result


@compiled
def _add_decimal(cpu: Cpu, target: int, source: int) -> int:
    binary = target + source + cpu.x
    carry, half_carry = binary > 0x99, (target & 15) + (source & 15) + cpu.x > 9
    result = logical(cpu, binary + 0x06 * half_carry + 0x60 * carry, BYTE)
    cpu.v, cpu.c = ~binary & result & 0x80 != 0, carry
    return result


@compiled
def _subtract_decimal(cpu: Cpu, target: int, source: int) -> int:
    binary = target - source - cpu.x
    adjusted = binary - 0x06 * ((target & 15) - (source & 15) - cpu.x < 0)
    result = logical(cpu, adjusted - 0x60 * (binary < 0), BYTE)
    cpu.v, cpu.c = binary & ~result & 0x80 != 0, adjusted < 0
    return result


@inline
def extended(cpu: Cpu, operation: int, target: int, source: int, size: int) -> int:
    """These take X in, and only ever clear Z, so that they chain."""
    was_zero = cpu.z
    if operation == Operation.ADDX:
        result = add(cpu, target, source, int(cpu.x), size)
    elif operation == Operation.SUBX:
        result = subtract(cpu, target, source, int(cpu.x), size)
    elif operation == Operation.ABCD:
        result = _add_decimal(cpu, target, source)
    else:
        result = _subtract_decimal(cpu, target, source)
    cpu.x, cpu.z = cpu.c, cpu.z and was_zero
    return result


@inline
def bitwise(operation: int, target: int, source: int) -> int:
    if operation == Operation.AND:
        return target & source
    return target | source if operation == Operation.OR else target ^ source


@inline
def binary(cpu: Cpu, operation: int, target: int, source: int, size: int) -> int:
    if operation == Operation.ADD:
        result = add(cpu, target, source, 0, size)
    elif operation == Operation.SUB or operation == Operation.CMP:
        result = subtract(cpu, target, source, 0, size)
    else:
        return logical(cpu, bitwise(operation, target, source), size)
    if operation != Operation.CMP:
        cpu.x = cpu.c
    return result


@inline
def unary(cpu: Cpu, operation: int, value: int, size: int) -> int:
    if operation == Operation.NEG:
        return binary(cpu, Operation.SUB, 0, value, size)
    if operation == Operation.NEGX:
        return extended(cpu, Operation.SUBX, 0, value, size)
    if operation == Operation.NBCD:
        return extended(cpu, Operation.SBCD, 0, value, size)
    return logical(cpu, ~value if operation == Operation.NOT else 0, size)


@inline
def _rotated(value: int, left: bool, count: int, width: int) -> int:
    count = (count if left else -count) % width
    return (value >> width - count) | (value & (1 << width - count) - 1) << count


@inline
def shift(cpu: Cpu, operation: int, left: bool, value: int, count: int, size: int) -> int:
    width = 8 * size
    if operation == Operation.ROX:
        ring = _rotated(cpu.x << width | value, left, count, width + 1)
        result = logical(cpu, ring, size)
        cpu.x = cpu.c = ring >> width != 0
        return result
    if count == 0:
        return logical(cpu, value, size)
    if operation == Operation.RO:
        result = logical(cpu, _rotated(value, left, count, width), size)
        cpu.c = result & (1 if left else sign_of(size)) != 0
        return result
    if left:
        count = min(count, width + 1)
        result = logical(cpu, value << count, size)
        cpu.c = value << count >> width & 1 != 0
        if operation == Operation.AS:
            cpu.v = signed(result, size) >> count != signed(value, size)
    else:
        value = signed(value, size) if operation == Operation.AS else value
        result = logical(cpu, value >> count, size)
        cpu.c = value >> count - 1 & 1 != 0
    cpu.x = cpu.c
    return result


@inline
def holds(cpu: Cpu, condition: int) -> bool:
    """Each odd condition is the opposite of the one before it."""
    match condition >> 1 & 7:
        case 0:
            met = True
        case 1:
            met = not (cpu.c or cpu.z)
        case 2:
            met = not cpu.c
        case 3:
            met = not cpu.z
        case 4:
            met = not cpu.v
        case 5:
            met = not cpu.n
        case 6:
            met = cpu.n == cpu.v
        case _:
            met = cpu.n == cpu.v and not cpu.z
    return met != (condition & 1 != 0)
