"""The unprefixed opcodes, which DD and FD turn from HL to IX and IY.

An opcode is three octal digits: its quarter of the table, its row and its column. A row names a
register, an operation or a condition; its upper two bits name a pair.
"""

from machines.core.jit import compiled, inline, jump_table
from machines.cpu.z80 import alu, bits, extended
from machines.cpu.z80.bus import (
    end_burst,
    fetch,
    fetch_opcode,
    fetch_signed,
    fetch_word,
    idle,
    pass_opcode,
    pop,
    port_in,
    port_out,
    push,
    read,
    read_memory,
    write,
)
from machines.cpu.z80.state import (
    Z80,
    Flag,
    Index,
    Pair,
    Register,
    Z80Board,
    get_index,
    get_pair,
    get_register,
    set_index,
    set_pair,
    set_register,
)

EXTENDED_PREFIX = 0xED
CONDITION_FLAGS = (int(Flag.ZERO), int(Flag.CARRY), int(Flag.PARITY), int(Flag.SIGN))

# Operands


@inline
def _holds(cpu: Z80, condition: int) -> bool:
    """NZ, Z, NC, C, PO, PE, P, M."""
    return (cpu.f & CONDITION_FLAGS[condition >> 1 & 3] != 0) == (condition & 1 == 1)


@inline
def _operand_address(board: Z80Board, index: int, adding_states: int) -> int:
    cpu = board.cpu
    if index == Index.HL:
        return cpu.hl
    cpu.wz = (get_index(cpu, index) + fetch_signed(board)) & 0xFFFF
    idle(board, adding_states)
    return cpu.wz


@inline
def _operand(board: Z80Board, index: int, register: int) -> int:
    if register == Register.MEMORY:
        return read(board, _operand_address(board, index, 5))
    return get_register(board.cpu, index, register)


# 00 to 3F


@inline
def _jump_relative(board: Z80Board, taken: bool) -> None:
    cpu = board.cpu
    displacement = fetch_signed(board)
    if taken:
        idle(board, 5)
        cpu.pc = cpu.wz = (cpu.pc + displacement) & 0xFFFF


@inline
def _relative_jumps(board: Z80Board, row: int) -> None:
    cpu = board.cpu
    if row == 1:  # EX AF,AF'
        other, cpu.other_af = cpu.other_af, cpu.a << 8 | cpu.f
        cpu.a, cpu.f = other >> 8 & 0xFF, other & 0xFF
    elif row == 2:  # DJNZ
        idle(board, 1)
        cpu.bc = (cpu.bc - 0x100) & 0xFFFF
        _jump_relative(board, cpu.bc > 0xFF)
    elif row >= 3:  # JR and JR cc
        _jump_relative(board, row == 3 or _holds(cpu, row - 4))


@inline
def _transfer_a(board: Z80Board, pair: int, load: bool) -> None:
    """LD between A and (BC), (DE) or (nn)."""
    cpu = board.cpu
    address = fetch_word(board) if pair == Pair.SP else get_pair(cpu, Index.HL, pair)
    if load:
        cpu.a = read(board, address)
        cpu.wz = (address + 1) & 0xFFFF
    else:
        write(board, address, cpu.a)
        cpu.wz = cpu.a << 8 | (address + 1) & 0xFF


@inline
def _count(board: Z80Board, index: int, register: int, down: bool) -> None:
    cpu = board.cpu
    if register == Register.MEMORY:
        address = _operand_address(board, index, 5)
        value = read(board, address)
        idle(board, 1)
        write(board, address, alu.count(cpu, value, down))
    else:
        set_register(cpu, index, register, alu.count(cpu, get_register(cpu, index, register), down))


@inline
def _load_immediate(board: Z80Board, index: int, register: int) -> None:
    if register == Register.MEMORY:
        address = _operand_address(board, index, 2)  # the rest of the adding overlaps the fetch
        write(board, address, fetch(board))
    else:
        set_register(board.cpu, index, register, fetch(board))


@inline
def _adjust_a(cpu: Z80, row: int) -> None:
    if row < 4:  # RLCA, RRCA, RLA, RRA
        alu.rotate_a(cpu, row)
    elif row == 4:
        alu.decimal_adjust(cpu)
    elif row == 5:
        alu.complement(cpu)
    else:
        alu.change_carry(cpu, invert=row == 7)


@inline
def _first_quarter(board: Z80Board, index: int, row: int, column: int) -> None:
    cpu, pair, odd = board.cpu, row >> 1, row & 1 == 1
    match column:
        case 0:
            _relative_jumps(board, row)
        case 1 if odd:  # ADD HL,rr
            idle(board, 7)
            total = alu.add_words(cpu, get_index(cpu, index), get_pair(cpu, index, pair))
            set_index(cpu, index, total)
        case 1:  # LD rr,nn
            set_pair(cpu, index, pair, fetch_word(board))
        case 2 if pair == Pair.HL:
            extended.transfer_pair(board, index, Pair.HL, load=odd)
        case 2:
            _transfer_a(board, pair, load=odd)
        case 3:  # INC rr and DEC rr
            idle(board, 2)
            set_pair(cpu, index, pair, (get_pair(cpu, index, pair) + (-1 if odd else 1)) & 0xFFFF)
        case 4 | 5:
            _count(board, index, row, down=column == 5)
        case 6:
            _load_immediate(board, index, row)
        case _:
            _adjust_a(cpu, row)


# 40 to 7F


@inline
def _load(board: Z80Board, index: int, target: int, source: int) -> None:
    """Beside (IX+d), H and L are themselves; otherwise they are the halves of IX."""
    cpu = board.cpu
    if target == source == Register.MEMORY:  # HALT
        cpu.halted = True
        end_burst(board)
    elif target == Register.MEMORY:
        write(board, _operand_address(board, index, 5), get_register(cpu, Index.HL, source))
    else:
        value = _operand(board, index, source)
        set_register(cpu, Index.HL if source == Register.MEMORY else index, target, value)


# C0 to FF


@inline
def _return(board: Z80Board) -> None:
    board.cpu.pc = board.cpu.wz = pop(board)


@inline
def call(board: Z80Board, address: int) -> None:
    push(board, board.cpu.pc)
    board.cpu.pc = board.cpu.wz = address


@inline
def _jump_if(board: Z80Board, taken: bool) -> None:
    board.cpu.wz = fetch_word(board)
    if taken:
        board.cpu.pc = board.cpu.wz


@inline
def _call_if(board: Z80Board, taken: bool) -> None:
    board.cpu.wz = fetch_word(board)
    if taken:
        call(board, board.cpu.wz)


@inline
def _pop_pair(board: Z80Board, index: int, pair: int) -> None:
    cpu, value = board.cpu, pop(board)
    if pair == Pair.SP:
        cpu.a, cpu.f = value >> 8, value & 0xFF
    else:
        set_pair(cpu, index, pair, value)


@inline
def _beside_pop(board: Z80Board, index: int, row: int) -> None:
    cpu = board.cpu
    if row == 1:
        _return(board)
    elif row == 3:  # EXX
        cpu.bc, cpu.other_bc = cpu.other_bc, cpu.bc
        cpu.de, cpu.other_de = cpu.other_de, cpu.de
        cpu.hl, cpu.other_hl = cpu.other_hl, cpu.hl
    elif row == 5:  # JP (HL)
        cpu.pc = get_index(cpu, index)
    else:  # LD SP,HL
        idle(board, 2)
        cpu.sp = get_index(cpu, index)


@inline
def _exchange_with_stack(board: Z80Board, index: int) -> None:
    cpu = board.cpu
    cpu.wz = pop(board)
    push(board, get_index(cpu, index))
    idle(board, 2)
    set_index(cpu, index, cpu.wz)


@inline
def _assorted(board: Z80Board, index: int, row: int) -> None:
    cpu = board.cpu
    match row:
        case 0:
            _jump_if(board, True)
        case 1 if index == Index.HL:
            bits.execute(board)
        case 1:
            bits.execute_indexed(board, get_index(cpu, index))
        case 2:  # OUT (n),A
            port = fetch(board)
            port_out(board, cpu.a << 8 | port, cpu.a)
            cpu.wz = cpu.a << 8 | (port + 1) & 0xFF
        case 3:  # IN A,(n)
            port = cpu.a << 8 | fetch(board)
            cpu.a = port_in(board, port)
            cpu.wz = (port + 1) & 0xFFFF
        case 4:
            _exchange_with_stack(board, index)
        case 5:  # EX DE,HL
            cpu.de, cpu.hl = cpu.hl, cpu.de
        case 6:  # DI
            cpu.iff1 = cpu.iff2 = False
        case _:  # EI
            cpu.iff1 = cpu.iff2 = True
            cpu.interrupts_deferred_at = cpu.fetches
            if cpu.interrupt_line:
                end_burst(board)


@inline
def _last_quarter(board: Z80Board, index: int, row: int, column: int) -> None:
    cpu, pair, odd = board.cpu, row >> 1, row & 1 == 1
    match column:
        case 0:  # RET cc
            idle(board, 1)
            if _holds(cpu, row):
                _return(board)
        case 1 if odd:
            _beside_pop(board, index, row)
        case 1:
            _pop_pair(board, index, pair)
        case 2:
            _jump_if(board, _holds(cpu, row))
        case 3:
            _assorted(board, index, row)
        case 4:
            _call_if(board, _holds(cpu, row))
        case 5 if not odd:  # PUSH
            push(board, cpu.a << 8 | cpu.f if pair == Pair.SP else get_pair(cpu, index, pair))
        case 5 if row == 1:
            _call_if(board, True)
        case 5 if row == 5:
            extended.execute(board)
        case 5:
            _execute_indexed(board, use_iy=row == 7)
        case 6:
            alu.operate(cpu, row, fetch(board))
        case _:  # RST
            call(board, row * 8)


@inline
def _decode(board: Z80Board, index: int, opcode: int) -> None:
    row, column = opcode >> 3 & 7, opcode & 7
    match opcode >> 6:
        case 0:
            _first_quarter(board, index, row, column)
        case 1:
            _load(board, index, row, column)
        case 2:
            alu.operate(board.cpu, row, _operand(board, index, column))
        case _:
            _last_quarter(board, index, row, column)


@compiled
def _execute_indexed(board: Z80Board, use_iy: bool) -> None:
    cpu = board.cpu
    if cpu.flags_computed_at == cpu.fetches - 1:
        cpu.flags_computed_at += 1  # a prefix leaves Q as it is
    if read_memory(board, cpu.pc) in (Index.IX, Index.IY, EXTENDED_PREFIX):
        # The next prefix overrules this one, which ends here so that a run of them can be left.
        cpu.interrupts_deferred_at = cpu.fetches
    else:
        _decode(board, Index.IY if use_iy else Index.IX, fetch_opcode(board))


@jump_table(256)
def execute(board: Z80Board, cycles: int, pc: int, opcode: int) -> tuple[int, int]:
    """The time and PC go in and come out, so that they stay in the host's registers."""
    board.cycles, board.cpu.pc = cycles, pc
    pass_opcode(board)
    _decode(board, Index.HL, opcode)
    return board.cycles, board.cpu.pc
