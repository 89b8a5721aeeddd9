"""The pins that a board wires, and bus cycles: the prefetch queue, data and the stack.

An odd address aborts an instruction half way. Rather than have every instruction check, `abort`
notes the registers and mutes the bus; the instruction runs on to no effect, and the exception
begins from what was noted. The program counter that it stacks lies a little way from `cpu.pc`,
by how far the microcode had come: that is the `skew` of each access.
"""

from enum import IntEnum

from machines.core.board import note_access
from machines.core.jit import compiled, inline, pin
from machines.core.probe import Space
from machines.cpu.m68000.state import (
    ADDRESS_MASK,
    BYTE,
    LONG,
    LONG_MASK,
    SP,
    WORD,
    Board68000,
    Pending,
    get_sr,
)


class Access(IntEnum):
    """The low bits of an address error's status word."""

    WRITE = 0x01
    READ = 0x11
    FETCH = 0x12
    SUPERVISOR = 0x04


@pin
def fetch_word(m: Board68000, address: int) -> int:
    """Each bus cycle has a 24-bit address, and adds its 4 clocks and any wait to `m.cycles`."""
    raise NotImplementedError


@pin
def read_word(m: Board68000, address: int) -> int:
    raise NotImplementedError


@pin
def read_byte(m: Board68000, address: int) -> int:
    raise NotImplementedError


@pin
def write_word(m: Board68000, address: int, value: int) -> None:
    raise NotImplementedError


@pin
def write_byte(m: Board68000, address: int, value: int) -> None:
    raise NotImplementedError


@pin
def peek_word(m: Board68000, address: int) -> int:
    """Takes no time and has no effect."""
    raise NotImplementedError


@pin
def reset_devices(m: Board68000) -> None:
    raise NotImplementedError


@pin
def claims_line_a(m: Board68000, address: int, opcode: int) -> bool:
    """Whether the board serves this unassigned opcode itself, in place of the exception."""
    raise NotImplementedError


@compiled
def abort(m: Board68000, address: int, access: int, skew: int) -> None:
    cpu, noted = m.cpu, m.cpu.abort
    if cpu.pending & Pending.ADDRESS_ERROR:
        return
    cpu.pending |= Pending.ADDRESS_ERROR
    noted.r[:] = cpu.r
    noted.other_sp = cpu.other_sp
    noted.sr = get_sr(cpu)
    noted.cycles = m.cycles
    noted.pc = cpu.pc + skew
    noted.address = address & LONG_MASK
    noted.access = access | cpu.supervisor * Access.SUPERVISOR
    noted.opcode = cpu.opcode


@inline
def is_refused(m: Board68000, address: int) -> bool:
    return (address | m.cpu.pending) & 1 != 0


@inline
def idle(m: Board68000, cycles: int) -> None:
    m.cycles += cycles


@inline
def _fetch(m: Board68000, address: int) -> int:
    if m.cpu.pending & Pending.ADDRESS_ERROR:
        return 0
    return fetch_word(m, address & ADDRESS_MASK - 1)


@inline
def next_word(m: Board68000) -> int:
    """Take a word from the queue, and fetch one to replace it."""
    cpu = m.cpu
    word = cpu.irc
    cpu.pc = cpu.pc + 2 & LONG_MASK
    cpu.irc = _fetch(m, cpu.pc + 2)
    return word


@inline
def last_word(m: Board68000) -> int:
    """Take a word from the queue and leave it empty, since a jump follows."""
    m.cpu.pc += 2
    return m.cpu.irc


@inline
def prefetch(m: Board68000) -> None:
    """Every instruction does this once: the next opcode moves up the queue."""
    m.cpu.ir = next_word(m)


@inline
def begin_jump(m: Board68000, target: int, skew: int) -> None:
    """The first of the two fetches that refill the queue. `prefetch` is the second."""
    if target & 1:
        abort(m, target, Access.FETCH, skew)
    m.cpu.pc = target - 2
    m.cpu.irc = _fetch(m, target)


@inline
def jump(m: Board68000, target: int, skew: int) -> None:
    begin_jump(m, target, skew)
    prefetch(m)


@inline
def _read(m: Board68000, address: int, size: int) -> int:
    if size == BYTE:
        value = read_byte(m, address & ADDRESS_MASK)
    else:
        value = read_word(m, address & ADDRESS_MASK - 1)
    note_access(m, Space.CPU, address & ADDRESS_MASK, size, value, False)
    return value


@inline
def _write(m: Board68000, address: int, size: int, value: int) -> None:
    if size == BYTE:
        write_byte(m, address & ADDRESS_MASK, value)
    else:
        write_word(m, address & ADDRESS_MASK - 1, value)
    note_access(m, Space.CPU, address & ADDRESS_MASK, size, value, True)


@compiled
def read(m: Board68000, address: int, size: int, skew: int) -> int:
    if is_refused(m, 0 if size == BYTE else address):
        abort(m, address, Access.READ, skew)
        return 0
    if size == BYTE:
        return _read(m, address, BYTE)
    value = _read(m, address, WORD)
    return value << 16 | _read(m, address + 2, WORD) if size == LONG else value


@compiled
def write(m: Board68000, address: int, size: int, value: int, skew: int) -> None:
    if is_refused(m, 0 if size == BYTE else address):
        abort(m, address, Access.WRITE, skew)
    elif size == BYTE:
        _write(m, address, BYTE, value & 0xFF)
    else:
        if size == LONG:
            _write(m, address, WORD, value >> 16 & 0xFFFF)
            address += 2
        _write(m, address, WORD, value & 0xFFFF)


@inline
def write_low_first(m: Board68000, address: int, size: int, value: int, skew: int) -> None:
    """As predecrement and read-modify-write instructions do."""
    if size == LONG:
        write(m, address + 2, WORD, value, skew)
        write(m, address, WORD, value >> 16, skew)
    else:
        write(m, address, size, value, skew)


@inline
def push(m: Board68000, value: int, skew: int) -> None:
    m.cpu.r[SP] = m.cpu.r[SP] - LONG & LONG_MASK
    write(m, m.cpu.r[SP], LONG, value, skew)


@inline
def pop(m: Board68000, size: int) -> int:
    value = read(m, m.cpu.r[SP], size, 2)
    m.cpu.r[SP] = m.cpu.r[SP] + size & LONG_MASK
    return value
