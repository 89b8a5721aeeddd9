"""The opcode map, a function for each quarter of it. Each opcode's path folds to straight code."""

from machines.core.jit import inline, jump_table
from machines.cpu.i8088 import alu, flow, instructions
from machines.cpu.i8088.bus import (
    fetch,
    fetch_immediate,
    fetch_signed,
    fetch_word,
    load,
    port_in,
    port_out,
    push,
    read_stack,
    spend,
)
from machines.cpu.i8088.instructions import POP_CYCLES, PUSH_CYCLES, pop_value
from machines.cpu.i8088.multiply import join_digits, split_digits
from machines.cpu.i8088.operands import data_segment, middle
from machines.cpu.i8088.prefixes import is_prefix, take_prefixes
from machines.cpu.i8088.state import (
    AH,
    AL,
    AX,
    BX,
    DS,
    DX,
    ES,
    I8088Board,
    Vector,
    get_flags,
    get_register,
    set_flags,
    set_register,
    signed,
)
from machines.cpu.i8088.strings import string_instruction

DONE = -1
WIDE = 0x01
TO_REGISTER = 0x02


@inline
def _arithmetic_quarter(m: I8088Board, opcode: int) -> None:
    """00h to 3Fh."""
    row, column, wide = middle(opcode), opcode & 7, opcode & WIDE != 0
    if column < 4:
        instructions.arithmetic(m, row, wide, opcode & TO_REGISTER != 0)
    elif column < 6:
        instructions.arithmetic_on_accumulator(m, row, wide)
    elif row < 4 and column == 6:  # PUSH segment
        spend(m, PUSH_CYCLES - 1)
        push(m, m.cpu.segments[row])
    elif row < 4:  # POP segment, even CS
        instructions.set_segment(m, row, pop_value(m))
    elif row < 6 and column == 7:  # DAA, DAS
        spend(m, 3)
        alu.adjust_packed(m.cpu, row == 5)
    elif column == 7:  # AAA, AAS
        spend(m, 7)
        alu.adjust_unpacked(m.cpu, row == 7)


@inline
def _register_quarter(m: I8088Board, opcode: int) -> None:
    """40h to 7Fh."""
    cpu, register = m.cpu, opcode & 7
    if opcode < 0x50:  # INC, DEC
        spend(m, 1)
        cpu.registers[register] = alu.count(cpu, True, cpu.registers[register], opcode >= 0x48)
    elif opcode < 0x58:
        instructions.push_register(m, register)
    elif opcode < 0x60:
        spend(m, POP_CYCLES)
        cpu.registers[register] = read_stack(m)
    else:  # 60h to 6Fh are aliases of the conditional jumps
        flow.branch(m, alu.holds(cpu, opcode & 0xF))


@inline
def _operand_row(m: I8088Board, opcode: int) -> None:
    """80h to 8Fh."""
    wide, to_register = opcode & WIDE != 0, opcode & TO_REGISTER != 0
    if opcode < 0x84:
        instructions.arithmetic_immediate(m, wide, opcode >= 0x82)
    elif opcode < 0x86:
        instructions.test(m, wide)
    elif opcode < 0x88:
        instructions.exchange(m, wide)
    elif opcode < 0x8C:
        instructions.move(m, wide, to_register)
    elif opcode == 0x8D:
        instructions.load_address(m)
    elif opcode == 0x8F:
        instructions.pop_operand(m)
    else:
        instructions.move_segment(m, to_register)


@inline
def _accumulator_row(m: I8088Board, opcode: int) -> None:
    """90h to 9Fh."""
    cpu, registers = m.cpu, m.cpu.registers
    spend(m, 1)
    match opcode:
        case 0x98:  # CBW
            set_register(cpu, AX, True, signed(get_register(cpu, AL, False), False))
        case 0x99:  # CWD
            spend(m, 3)
            set_register(cpu, DX, True, -(registers[AX] >> 15))
        case 0x9A:
            offset = fetch_word(m)
            flow.call_far(m, fetch_word(m), offset)
        case 0x9B:  # WAIT
            spend(m, 1)
        case 0x9C:  # PUSHF
            spend(m, PUSH_CYCLES - 2)
            push(m, get_flags(cpu))
        case 0x9D:  # POPF
            set_flags(cpu, pop_value(m))
        case 0x9E:  # SAHF
            spend(m, 2)
            set_flags(cpu, get_flags(cpu) & 0xFF00 | get_register(cpu, AH, False))
        case 0x9F:  # LAHF
            set_register(cpu, AH, False, get_flags(cpu))
        case _:  # XCHG
            spend(m, 1)
            registers[AX], registers[opcode & 7] = registers[opcode & 7], registers[AX]


@inline
def _move_quarter(m: I8088Board, opcode: int) -> None:
    """80h to BFh."""
    wide = opcode & WIDE != 0
    if opcode < 0x90:
        _operand_row(m, opcode)
    elif opcode < 0xA0:
        _accumulator_row(m, opcode)
    elif opcode < 0xA4:
        instructions.move_accumulator(m, wide, opcode >= 0xA2)
    elif opcode & ~WIDE == 0xA8:  # TEST
        spend(m, 1)
        alu.logic(m.cpu, wide, get_register(m.cpu, AX, wide) & fetch_immediate(m, wide))
    elif opcode < 0xB0:
        string_instruction(m, opcode)
    else:
        spend(m, 1)
        set_register(m.cpu, opcode & 7, opcode >= 0xB8, fetch_immediate(m, opcode >= 0xB8))


@inline
def _return_row(m: I8088Board, opcode: int) -> None:
    """C0h to CFh. C0h, C1h, C8h and C9h are aliases of the returns."""
    if opcode & 7 < 4:
        flow.return_from_call(m, opcode >= 0xC8, 0 if opcode & 1 else fetch_word(m))
    elif opcode < 0xC6:
        instructions.load_far_pointer(m, ES if opcode == 0xC4 else DS)
    elif opcode < 0xC8:
        instructions.move_immediate(m, opcode & WIDE != 0)
    elif opcode == 0xCF:
        flow.return_from_interrupt(m)
    elif opcode == 0xCD:
        flow.interrupt(m, fetch(m))
    else:  # INT3, INTO
        spend(m, 3)
        if opcode == 0xCC or m.cpu.overflow:
            flow.interrupt(m, Vector.BREAKPOINT if opcode == 0xCC else Vector.OVERFLOW)


@inline
def _shift_row(m: I8088Board, opcode: int) -> None:
    """D0h to DFh."""
    cpu = m.cpu
    if opcode < 0xD4:
        instructions.shift(m, opcode & WIDE != 0, opcode >= 0xD2)
    elif opcode == 0xD4:
        split_digits(m, fetch(m))
    elif opcode == 0xD5:
        join_digits(m, fetch(m))
    elif opcode == 0xD6:  # SALC, undocumented
        spend(m, 2)
        set_register(cpu, AL, False, 0xFF * cpu.carry)
    elif opcode == 0xD7:  # XLAT
        spend(m, 6)
        offset = cpu.registers[BX] + get_register(cpu, AL, False)
        set_register(cpu, AL, False, load(m, data_segment(cpu, DS), offset, False))
    else:
        instructions.escape(m, opcode)


@inline
def _port_row(m: I8088Board, opcode: int) -> None:
    """E0h to EFh."""
    cpu, wide = m.cpu, opcode & WIDE != 0
    if opcode < 0xE4:
        flow.loop(m, opcode & 3)
        return
    spend(m, 1)
    if opcode & 4:  # IN, OUT
        port = cpu.registers[DX] if opcode >= 0xEC else fetch_immediate(m, False)
        spend(m, 2)
        if opcode & 2:
            port_out(m, port, wide, get_register(cpu, AX, wide))
        else:
            set_register(cpu, AX, wide, port_in(m, port, wide))
    elif opcode == 0xEB:
        flow.jump_by(m, fetch_signed(m))
    else:
        word = fetch_word(m)
        if opcode == 0xE8:
            flow.call(m, cpu.ip + word)
        elif opcode == 0xE9:
            flow.jump_by(m, word)
        else:
            flow.jump_far(m, fetch_word(m), word)


@inline
def _flag_row(m: I8088Board, opcode: int) -> None:
    """F0h to FFh."""
    cpu, on = m.cpu, opcode & 1 != 0
    if opcode & 6 == 6:
        if opcode < 0xF8:
            instructions.unary(m, on)
        else:
            instructions.indirect(m, on)
        return
    spend(m, 1)
    match opcode:
        case 0xF4:
            cpu.halted = cpu.attention = True
        case 0xF5:
            cpu.carry = not cpu.carry
        case 0xF8 | 0xF9:
            cpu.carry = on
        case 0xFA:
            cpu.interrupts = False
        case 0xFB:
            if not cpu.interrupts:
                instructions.hold_off_interrupts(m)
            cpu.interrupts = True
        case 0xFC | 0xFD:
            cpu.direction = on


@inline
def _execute(m: I8088Board, opcode: int) -> int:
    """Returns DONE, or after prefixes the opcode that is to be executed with them."""
    if is_prefix(opcode):
        return take_prefixes(m, opcode)
    if opcode < 0x40:
        _arithmetic_quarter(m, opcode)
    elif opcode < 0x80:
        _register_quarter(m, opcode)
    elif opcode < 0xC0:
        _move_quarter(m, opcode)
    elif opcode < 0xD0:
        _return_row(m, opcode)
    elif opcode < 0xE0:
        _shift_row(m, opcode)
    elif opcode < 0xF0:
        _port_row(m, opcode)
    else:
        _flag_row(m, opcode)
    return DONE


@jump_table(256)
def execute(
    m: I8088Board, cycles: int, ip: int, next_byte_at: int, opcode: int
) -> tuple[int, int, int, int]:
    """Fetch the opcode, which the caller has only looked at, and `_execute` it.

    The times and IP go in and come out, so that they stay in the host's registers.
    """
    m.cycles, m.cpu.ip, m.cpu.next_byte_at = cycles, ip, next_byte_at
    fetch(m)
    following = _execute(m, opcode)
    return m.cycles, m.cpu.ip, m.cpu.next_byte_at, following
