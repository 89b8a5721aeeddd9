"""The CB page: shifts, BIT, RES and SET."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.cpu.z80 import alu
from machines.cpu.z80.bus import fetch, fetch_opcode, fetch_signed, idle, read, write
from machines.cpu.z80.state import Z80, Index, Register, Z80Board, get_register, set_register


class Group(IntEnum):
    SHIFT = 0
    BIT = 1
    RES = 2
    SET = 3


@inline
def _apply(cpu: Z80, opcode: int, value: int, leaked: int) -> int:
    bit = opcode >> 3 & 7
    match opcode >> 6:
        case Group.SHIFT:
            return alu.shift(cpu, bit, value)
        case Group.BIT:
            alu.check_bit(cpu, bit, value, leaked)
            return value
        case Group.RES:
            return value & ~(1 << bit)
        case _:
            return value | 1 << bit


@inline
def _apply_to_memory(board: Z80Board, opcode: int, address: int) -> int:
    result = _apply(board.cpu, opcode, read(board, address), board.cpu.wz >> 8)
    idle(board, 1)
    if opcode >> 6 != Group.BIT:
        write(board, address, result)
    return result


@compiled
def execute(board: Z80Board) -> None:
    cpu = board.cpu
    opcode = fetch_opcode(board)
    if opcode & 7 == Register.MEMORY:
        _apply_to_memory(board, opcode, cpu.hl)
    else:
        value = get_register(cpu, Index.HL, opcode & 7)
        set_register(cpu, Index.HL, opcode & 7, _apply(cpu, opcode, value, value))


@compiled
def execute_indexed(board: Z80Board, base: int) -> None:
    """The displacement comes before the opcode, and a register that it names gets a copy."""
    cpu = board.cpu
    cpu.wz = (base + fetch_signed(board)) & 0xFFFF
    opcode = fetch(board)
    idle(board, 2)
    result = _apply_to_memory(board, opcode, cpu.wz)
    if opcode >> 6 != Group.BIT and opcode & 7 != Register.MEMORY:
        set_register(cpu, Index.HL, opcode & 7, result)
