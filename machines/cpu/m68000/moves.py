"""Instructions that move data."""

from machines.core.jit import compiled, inline
from machines.cpu.m68000.alu import logical
from machines.cpu.m68000.bus import (
    Access,
    abort,
    idle,
    next_word,
    prefetch,
    push,
    read,
    write,
    write_low_first,
)
from machines.cpu.m68000.operands import (
    Mode,
    address_of,
    advance,
    is_memory,
    mode_of,
    read_source,
    stride,
    upper_register,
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
    set_register,
    signed,
)

MOVEP_TO_MEMORY = 0x80
EXG_MIXED = 0x80


@inline
def move_target(opcode: int) -> int:
    """MOVE's second effective address has its two halves the other way round."""
    return opcode >> 3 & 0o70 | upper_register(opcode)


@compiled
def _set_early_flags(cpu: Cpu, value: int, mode: int, from_memory: bool) -> None:
    """MOVE.L tests a word at a time, and an address error shows how far it had come."""
    is_direct = mode == Mode.INDIRECT or mode == Mode.POSTINCREMENT
    if from_memory:
        logical(cpu, value, WORD if is_direct or mode == Mode.ABSOLUTE_LONG else LONG)
    elif mode == Mode.DISPLACEMENT or mode == Mode.INDEX:
        cpu.n, cpu.z = value >> 31 != 0, value >> 16 == 0
    elif not is_direct:
        logical(cpu, value, LONG)


@inline
def _store(m: Board68000, opcode: int, address: int, size: int, value: int, skew: int) -> None:
    if size == LONG and address & 1:
        _set_early_flags(m.cpu, value, mode_of(move_target(opcode)), is_memory(opcode & 63))
    else:
        logical(m.cpu, value, size)
    write(m, address, size, value, skew)


@inline
def _store_predecrement(m: Board68000, register: int, size: int, value: int) -> None:
    cpu = m.cpu
    logical(cpu, value, size)
    prefetch(m)
    address = cpu.r[register] - stride(register, size) & LONG_MASK
    if size != LONG:
        cpu.r[register], cpu.opcode = address, cpu.ir
    write_low_first(m, address, size, value, 2)
    cpu.r[register] = address


@inline
def move(m: Board68000, opcode: int, size: int) -> None:
    cpu, target = m.cpu, move_target(opcode)
    value = read_source(m, opcode & 63, size)
    mode, register = mode_of(target), A0 + (target & 7)
    if mode == Mode.PREDECREMENT:
        _store_predecrement(m, register, size, value)
        return
    # After a read, the write goes ahead of the fetch that replaces the address's low word.
    is_hurried = mode == Mode.ABSOLUTE_LONG and is_memory(opcode & 63)
    if mode <= Mode.POSTINCREMENT:
        address, skew = cpu.r[register], 4
    elif is_hurried:
        address, skew = next_word(m) << 16 | cpu.irc, 2
    else:
        address, skew = address_of(m, target), 2
    _store(m, opcode, address, size, value, skew)
    if mode == Mode.POSTINCREMENT:
        advance(cpu, register, stride(register, size))
    elif is_hurried:
        next_word(m)
    prefetch(m)


@inline
def move_to_register(m: Board68000, opcode: int, size: int) -> None:
    value = logical(m.cpu, read_source(m, opcode & 63, size), size)
    set_register(m.cpu, upper_register(opcode), value, size)
    prefetch(m)


@inline
def movea(m: Board68000, opcode: int, size: int) -> None:
    value = signed(read_source(m, opcode & 63, size), size)
    m.cpu.r[A0 + upper_register(opcode)] = value & LONG_MASK
    prefetch(m)


@inline
def moveq(m: Board68000, opcode: int) -> None:
    m.cpu.r[upper_register(opcode)] = logical(m.cpu, signed(opcode, BYTE), LONG)
    prefetch(m)


@compiled
def movem_store(m: Board68000, opcode: int, size: int) -> None:
    cpu, chosen = m.cpu, next_word(m)
    address = address_of(m, opcode & 63)
    if mode_of(opcode & 63) == Mode.PREDECREMENT:
        for bit in range(16):
            if chosen >> bit & 1:
                address -= size
                write_low_first(m, address, size, cpu.r[15 - bit], 4)
        cpu.r[A0 + (opcode & 7)] = address & LONG_MASK
    else:
        for bit in range(16):
            if chosen >> bit & 1:
                write(m, address, size, cpu.r[bit], 4)
                address += size
    prefetch(m)


@compiled
def movem_load(m: Board68000, opcode: int, size: int) -> None:
    cpu, chosen, mode = m.cpu, next_word(m), mode_of(opcode & 63)
    address = address_of(m, opcode & 63)
    if mode >= Mode.PC_DISPLACEMENT and address & 1:
        abort(m, address, Access.FETCH, 4)
    for bit in range(16):
        if chosen >> bit & 1:
            cpu.r[bit] = signed(read(m, address, size, 4), size) & LONG_MASK
            address += size
    read(m, address, WORD, 4)  # the chip reads one word too many
    if mode == Mode.POSTINCREMENT:
        cpu.r[A0 + (opcode & 7)] = address & LONG_MASK
    prefetch(m)


@compiled
def movep(m: Board68000, opcode: int, size: int) -> None:
    cpu, register = m.cpu, upper_register(opcode)
    address, value = cpu.r[A0 + (opcode & 7)] + signed(next_word(m), WORD), 0
    for n in range(size):
        if opcode & MOVEP_TO_MEMORY:
            write(m, address + 2 * n, BYTE, cpu.r[register] >> 8 * (size - 1 - n), 0)
        else:
            value = value << 8 | read(m, address + 2 * n, BYTE, 0)
    if not opcode & MOVEP_TO_MEMORY:
        set_register(cpu, register, value, size)
    prefetch(m)


@inline
def _calculate(m: Board68000, ea: int) -> int:
    address = address_of(m, ea)
    if mode_of(ea) == Mode.INDEX or mode_of(ea) == Mode.PC_INDEX:
        idle(m, 2)
    return address


@inline
def lea(m: Board68000, opcode: int) -> None:
    m.cpu.r[A0 + upper_register(opcode)] = _calculate(m, opcode & 63)
    prefetch(m)


@compiled
def pea(m: Board68000, opcode: int) -> None:
    address, mode = _calculate(m, opcode & 63), mode_of(opcode & 63)
    if mode == Mode.ABSOLUTE_SHORT or mode == Mode.ABSOLUTE_LONG:
        push(m, address, 2)
        prefetch(m)
    else:
        prefetch(m)
        push(m, address, 2)


@inline
def exchanged(opcode: int) -> tuple[int, int]:
    second = opcode & 15
    return upper_register(opcode) + (0 if opcode & EXG_MIXED else second & A0), second


@inline
def exg(m: Board68000, opcode: int) -> None:
    r, (first, second) = m.cpu.r, exchanged(opcode)
    r[first], r[second] = r[second], r[first]
    prefetch(m)
    idle(m, 2)


@inline
def swap(m: Board68000, opcode: int) -> None:
    value = m.cpu.r[opcode & 7]
    m.cpu.r[opcode & 7] = logical(m.cpu, value << 16 | value >> 16, LONG)
    prefetch(m)


@inline
def ext(m: Board68000, opcode: int, size: int) -> None:
    value = signed(m.cpu.r[opcode & 7], size // 2)
    set_register(m.cpu, opcode & 7, logical(m.cpu, value, size), size)
    prefetch(m)


@compiled
def link(m: Board68000, opcode: int) -> None:
    cpu, register = m.cpu, A0 + (opcode & 7)
    room = signed(next_word(m), WORD)
    outer, frame = cpu.r[register], cpu.r[SP] - LONG & LONG_MASK
    cpu.r[register] = frame
    write(m, frame, LONG, outer, 4)
    cpu.r[SP] = frame + room & LONG_MASK
    prefetch(m)


@compiled
def unlk(m: Board68000, opcode: int) -> None:
    cpu, register = m.cpu, A0 + (opcode & 7)
    outer = read(m, cpu.r[register], LONG, 4)
    cpu.r[SP] = cpu.r[register] + LONG & LONG_MASK
    cpu.r[register] = outer
    prefetch(m)
