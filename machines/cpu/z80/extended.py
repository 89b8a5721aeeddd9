"""The ED page. Its many undefined opcodes do nothing."""

from machines.core.jit import compiled, inline
from machines.cpu.z80 import alu, blocks
from machines.cpu.z80.bus import (
    end_burst,
    fetch_opcode,
    fetch_word,
    idle,
    pop,
    port_in,
    port_out,
    read,
    read_word,
    write,
    write_word,
)
from machines.cpu.z80.state import (
    Flag,
    Index,
    Register,
    Z80Board,
    get_pair,
    get_register,
    refresh,
    set_flags,
    set_pair,
    set_refresh,
    set_register,
)

INTERRUPT_MODES = (0, 0, 1, 2)


@inline
def transfer_pair(board: Z80Board, index: int, pair: int, load: bool) -> None:
    """LD rr,(nn) and LD (nn),rr."""
    address = fetch_word(board)
    if load:
        set_pair(board.cpu, index, pair, read_word(board, address))
    else:
        write_word(board, address, get_pair(board.cpu, index, pair))
    board.cpu.wz = (address + 1) & 0xFFFF


@inline
def _transfer_port(board: Z80Board, register: int, is_input: bool) -> None:
    """Where (HL) would be, IN sets only the flags and OUT writes zero."""
    cpu = board.cpu
    cpu.wz = (cpu.bc + 1) & 0xFFFF
    if is_input:
        value = port_in(board, cpu.bc)
        set_flags(cpu, alu.LOGIC_FLAGS[value & 0xFF] | cpu.f & Flag.CARRY)
        if register != Register.MEMORY:
            set_register(cpu, Index.HL, register, value)
    else:
        value = 0 if register == Register.MEMORY else get_register(cpu, Index.HL, register)
        port_out(board, cpu.bc, value)


@inline
def _rotate_digits(board: Z80Board, leftward: bool) -> None:
    cpu = board.cpu
    value, digit = read(board, cpu.hl), cpu.a & 0x0F
    idle(board, 4)
    write(board, cpu.hl, (value << 4 | digit if leftward else digit << 4 | value >> 4) & 0xFF)
    cpu.a = cpu.a & 0xF0 | (value >> 4 if leftward else value) & 0x0F
    cpu.wz = (cpu.hl + 1) & 0xFFFF
    set_flags(cpu, alu.LOGIC_FLAGS[cpu.a] | cpu.f & Flag.CARRY)


@inline
def _transfer_special(board: Z80Board, row: int) -> None:
    cpu = board.cpu
    idle(board, 1)
    if row == 0:  # LD I,A
        cpu.i = cpu.a
    elif row == 1:  # LD R,A
        set_refresh(cpu, cpu.a)
    else:  # LD A,I and LD A,R
        cpu.a = cpu.i & 0xFF if row == 2 else refresh(cpu)
        enabled = Flag.PARITY if cpu.iff2 else 0
        set_flags(cpu, alu.RESULT_FLAGS[cpu.a] | enabled | cpu.f & Flag.CARRY)
        cpu.iff2_copied_at = cpu.fetches


@inline
def _second_quarter(board: Z80Board, row: int, column: int) -> None:
    cpu = board.cpu
    match column:
        case 0 | 1:  # IN r,(C) and OUT (C),r
            _transfer_port(board, row, is_input=column == 0)
        case 2:  # SBC HL,rr and ADC HL,rr
            idle(board, 7)
            cpu.hl = alu.carry_words(cpu, cpu.hl, get_pair(cpu, Index.HL, row >> 1), row & 1 == 0)
        case 3:
            transfer_pair(board, Index.HL, row >> 1, load=row & 1 == 1)
        case 4:  # NEG
            cpu.a = alu.subtract(cpu, 0, cpu.a, 0)
        case 5:  # RETN and RETI
            cpu.iff1 = cpu.iff2
            cpu.pc = cpu.wz = pop(board)
            end_burst(board)
        case 6:  # IM
            cpu.interrupt_mode = INTERRUPT_MODES[row & 3]
        case _ if row < 4:
            _transfer_special(board, row)
        case _ if row < 6:  # RRD and RLD
            _rotate_digits(board, leftward=row == 5)


@compiled
def execute(board: Z80Board) -> None:
    opcode = fetch_opcode(board)
    if blocks.is_block(opcode):
        blocks.execute(board, opcode)
    elif opcode >> 6 == 1:
        _second_quarter(board, opcode >> 3 & 7, opcode & 7)
