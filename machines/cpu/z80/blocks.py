"""LDI, CPI, INI and OUTI, with their downward and repeating forms."""

from enum import IntEnum

from machines.core.jit import inline
from machines.cpu.z80.alu import LOGIC_FLAGS, RESULT_FLAGS, XY, subtract
from machines.cpu.z80.bus import idle, port_in, port_out, read, write
from machines.cpu.z80.state import Z80, Flag, Z80Board, set_flags

DOWNWARD = 0x08
REPEATING = 0x10


class Kind(IntEnum):
    LOAD = 0
    COMPARE = 1
    IN = 2
    OUT = 3


@inline
def is_block(opcode: int) -> bool:
    return opcode & ~(DOWNWARD | REPEATING | 3) == 0xA0


@inline
def _count_byte(cpu: Z80, flags: int, leaked: int) -> None:
    cpu.bc = (cpu.bc - 1) & 0xFFFF
    flags |= leaked & Flag.X | leaked << 4 & Flag.Y
    set_flags(cpu, flags | Flag.PARITY if cpu.bc else flags)


@inline
def _load(board: Z80Board, step: int) -> bool:
    cpu = board.cpu
    value = read(board, cpu.hl)
    write(board, cpu.de, value)
    idle(board, 2)
    cpu.de = (cpu.de + step) & 0xFFFF
    _count_byte(cpu, cpu.f & (Flag.SIGN | Flag.ZERO | Flag.CARRY), cpu.a + value)
    return cpu.bc != 0


@inline
def _compare(board: Z80Board, step: int) -> bool:
    cpu = board.cpu
    carry = cpu.f & Flag.CARRY
    difference = subtract(cpu, cpu.a, read(board, cpu.hl), 0)
    idle(board, 5)
    cpu.wz = (cpu.wz + step) & 0xFFFF
    leaked = difference - 1 if cpu.f & Flag.HALF_CARRY else difference
    _count_byte(cpu, cpu.f & ~(XY | Flag.PARITY | Flag.CARRY) | carry, leaked)
    return cpu.bc != 0 and difference != 0


@inline
def _set_transfer_flags(cpu: Z80, value: int, addend: int) -> None:
    b, total = cpu.bc >> 8 & 0xFF, value + (addend & 0xFF)
    flags = RESULT_FLAGS[b] | LOGIC_FLAGS[total & 7 ^ b] & Flag.PARITY | value >> 6 & Flag.SUBTRACT
    set_flags(cpu, flags | Flag.HALF_CARRY | Flag.CARRY if total > 0xFF else flags)


@inline
def _input(board: Z80Board, step: int) -> bool:
    cpu = board.cpu
    idle(board, 1)
    value = port_in(board, cpu.bc)
    write(board, cpu.hl, value)
    cpu.wz = (cpu.bc + step) & 0xFFFF
    cpu.bc = (cpu.bc - 0x100) & 0xFFFF
    _set_transfer_flags(cpu, value, cpu.bc + step)
    return cpu.bc > 0xFF


@inline
def _output(board: Z80Board, step: int) -> bool:
    cpu = board.cpu
    idle(board, 1)
    value = read(board, cpu.hl)
    cpu.bc = (cpu.bc - 0x100) & 0xFFFF
    port_out(board, cpu.bc, value)
    cpu.wz = (cpu.bc + step) & 0xFFFF
    _set_transfer_flags(cpu, value, cpu.hl + step)
    return cpu.bc > 0xFF


@inline
def _repeat(board: Z80Board, is_transfer: bool) -> None:
    """Stepping PC back goes through the ALU, which an interrupt handler can see in the flags."""
    cpu = board.cpu
    idle(board, 5)
    cpu.pc = (cpu.pc - 2) & 0xFFFF
    cpu.wz = (cpu.pc + 1) & 0xFFFF
    cpu.f = cpu.f & ~XY | cpu.pc >> 8 & XY
    if is_transfer:
        b = stepped = cpu.bc >> 8
        if cpu.f & Flag.CARRY:
            stepped += -1 if cpu.f & Flag.SUBTRACT else 1
        cpu.f = cpu.f & ~Flag.HALF_CARRY | (b ^ stepped) & Flag.HALF_CARRY
        cpu.f ^= ~LOGIC_FLAGS[stepped & 7] & Flag.PARITY


@inline
def execute(board: Z80Board, opcode: int) -> None:
    step = -1 if opcode & DOWNWARD else 1
    match opcode & 3:
        case Kind.LOAD:
            unfinished = _load(board, step)
        case Kind.COMPARE:
            unfinished = _compare(board, step)
        case Kind.IN:
            unfinished = _input(board, step)
        case _:
            unfinished = _output(board, step)
    board.cpu.hl = (board.cpu.hl + step) & 0xFFFF
    if unfinished and opcode & REPEATING:
        _repeat(board, opcode & 3 >= Kind.IN)
