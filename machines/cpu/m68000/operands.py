"""Effective addresses. `ea` is an opcode's six bits: the mode above the register."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.cpu.m68000.bus import (
    Access,
    abort,
    idle,
    next_word,
    prefetch,
    read,
    write_low_first,
)
from machines.cpu.m68000.state import (
    A0,
    BYTE,
    LONG,
    LONG_MASK,
    SP,
    WORD,
    Board68000,
    Cpu,
    mask_of,
    set_register,
    signed,
)

LONG_INDEX = 0x800


class Mode(IntEnum):
    DATA = 0
    ADDRESS = 1
    INDIRECT = 2
    POSTINCREMENT = 3
    PREDECREMENT = 4
    DISPLACEMENT = 5
    INDEX = 6
    ABSOLUTE_SHORT = 7
    ABSOLUTE_LONG = 8
    PC_DISPLACEMENT = 9
    PC_INDEX = 10
    IMMEDIATE = 11


@inline
def mode_of(ea: int) -> int:
    return ea >> 3 if ea >> 3 < Mode.ABSOLUTE_SHORT else Mode.ABSOLUTE_SHORT + (ea & 7)


@inline
def is_register(ea: int) -> bool:
    return ea >> 3 <= Mode.ADDRESS


@inline
def is_memory(ea: int) -> bool:
    return not is_register(ea) and mode_of(ea) != Mode.IMMEDIATE


@inline
def upper_register(opcode: int) -> int:
    return opcode >> 9 & 7


@inline
def stride(register: int, size: int) -> int:
    """The stack pointer stays even."""
    return WORD if size == BYTE and register == SP else size


@inline
def advance(cpu: Cpu, register: int, distance: int) -> None:
    cpu.r[register & 15] = cpu.r[register & 15] + distance & LONG_MASK


@inline
def indexed(cpu: Cpu, base: int, extension: int) -> int:
    index = cpu.r[extension >> 12 & 15]
    return (
        base + signed(extension, BYTE) + (index if extension & LONG_INDEX else signed(index, WORD))
    )


@inline
def immediate(m: Board68000, size: int) -> int:
    value = next_word(m)
    return value << 16 | next_word(m) if size == LONG else value & mask_of(size)


@compiled
def address_of(m: Board68000, ea: int) -> int:
    """For the modes that leave their register alone; for the other two, its value."""
    cpu, mode = m.cpu, mode_of(ea)
    base = cpu.pc + 2 if mode >= Mode.PC_DISPLACEMENT else cpu.r[A0 + (ea & 7)]
    if mode <= Mode.PREDECREMENT:
        return base
    if mode == Mode.INDEX or mode == Mode.PC_INDEX:
        idle(m, 2)
        return indexed(cpu, base, next_word(m)) & LONG_MASK
    word = next_word(m)
    if mode == Mode.ABSOLUTE_LONG:
        return word << 16 | next_word(m)
    return (0 if mode == Mode.ABSOLUTE_SHORT else base) + signed(word, WORD) & LONG_MASK


@compiled
def read_memory(m: Board68000, ea: int, size: int) -> tuple[int, int]:
    """The value and the address of an operand that isn't a register."""
    cpu, mode, register = m.cpu, mode_of(ea), A0 + (ea & 7)
    address = cpu.r[register]
    if mode == Mode.INDIRECT:
        return read(m, address, size, 2), address
    if mode == Mode.POSTINCREMENT:
        if size != LONG or not address & 1:
            advance(cpu, register, stride(register, size))
        return read(m, address, size, 2), address
    if mode == Mode.PREDECREMENT:
        idle(m, 2)
        advance(cpu, register, -stride(register, size))
        return read(m, cpu.r[register], size, 2 if size == LONG else 4), cpu.r[register]
    if mode == Mode.IMMEDIATE:
        return immediate(m, size), 0
    address = address_of(m, ea)
    if mode >= Mode.PC_DISPLACEMENT and size != BYTE and address & 1:
        abort(m, address, Access.FETCH, 0)
    is_absolute = mode == Mode.ABSOLUTE_SHORT or mode == Mode.ABSOLUTE_LONG
    return read(m, address, size, 2 if is_absolute else 0), address


@inline
def read_target(m: Board68000, ea: int, size: int) -> tuple[int, int]:
    """The value of an operand that is to be changed, and the address for `write_back`."""
    if is_register(ea):
        return m.cpu.r[ea & 15] & mask_of(size), 0
    return read_memory(m, ea, size)


@inline
def read_source(m: Board68000, ea: int, size: int) -> int:
    return read_target(m, ea, size)[0]


@inline
def write_back(m: Board68000, ea: int, address: int, size: int, value: int, delay: int) -> None:
    """Ends a read-modify-write instruction. On a register it takes `delay` cycles more."""
    prefetch(m)
    if is_register(ea):
        set_register(m.cpu, ea, value, size)
        idle(m, delay)
    else:
        write_low_first(m, address, size, value, 0)
