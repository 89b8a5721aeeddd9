"""The instructions that take a ModR/M byte or an immediate operand."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.cpu.i8088 import alu, bus, flow
from machines.cpu.i8088.alu import Operation
from machines.cpu.i8088.bus import (
    fetch,
    fetch_immediate,
    fetch_word,
    jump,
    pop,
    push,
    read,
    spend,
    write,
    write_stack,
)
from machines.cpu.i8088.multiply import divide, multiply
from machines.cpu.i8088.operands import (
    READ_CYCLES,
    WRITE_CYCLES,
    data_segment,
    fetch_modrm,
    fetch_operand,
    in_memory,
    locate,
    middle,
    read_far_pointer,
    read_operand,
    write_operand,
)
from machines.cpu.i8088.state import AX, CL, DS, SP, I8088Board, get_register, set_register, signed

PUSH_CYCLES = 6
POP_CYCLES = 3


class Unary(IntEnum):
    """Opcodes F6h and F7h, by the middle of the ModR/M byte. 0 and 1 are both TEST."""

    NOT = 2
    NEG = 3
    MUL = 4
    IMUL = 5
    DIV = 6
    IDIV = 7


class Indirect(IntEnum):
    """Opcodes FEh and FFh likewise. 6 and 7 are both PUSH."""

    INC = 0
    DEC = 1
    CALL = 2
    CALL_FAR = 3
    JMP = 4
    JMP_FAR = 5


@inline
def hold_off_interrupts(m: I8088Board) -> None:
    """Until the next instruction has run. Must be the last thing that an instruction does."""
    m.cpu.shadow_at = m.cycles
    m.cpu.attention = True


@inline
def set_segment(m: I8088Board, number: int, value: int) -> None:
    m.cpu.segments[number & 3] = value
    hold_off_interrupts(m)


@inline
def push_register(m: I8088Board, number: int) -> None:
    spend(m, PUSH_CYCLES)
    # SP is lowered before it is read.
    write_stack(m, m.cpu.registers[number] - (2 if number == SP else 0) & 0xFFFF)


@inline
def pop_value(m: I8088Board) -> int:
    spend(m, POP_CYCLES)
    return pop(m)


@inline
def arithmetic(m: I8088Board, operation: int, wide: bool, to_register: bool) -> None:
    modrm, operand = fetch_operand(m, wide)
    register = get_register(m.cpu, middle(modrm), wide)
    left, right = (register, operand) if to_register else (operand, register)
    result = alu.operate(m.cpu, operation, wide, left, right)
    spend(m, 1)
    if operation == Operation.CMP:
        return
    if to_register:
        set_register(m.cpu, middle(modrm), wide, result)
    else:
        write_operand(m, modrm, wide, result)


@inline
def arithmetic_on_accumulator(m: I8088Board, operation: int, wide: bool) -> None:
    spend(m, 1)
    value = fetch_immediate(m, wide)
    result = alu.operate(m.cpu, operation, wide, get_register(m.cpu, AX, wide), value)
    if operation != Operation.CMP:
        set_register(m.cpu, AX, wide, result)


@inline
def arithmetic_immediate(m: I8088Board, wide: bool, short: bool) -> None:
    modrm, operand = fetch_operand(m, wide)
    value = fetch_immediate(m, wide and not short)
    if wide and short:
        value = signed(value, False) & 0xFFFF
    result = alu.operate(m.cpu, middle(modrm), wide, operand, value)
    if middle(modrm) != Operation.CMP:
        write_operand(m, modrm, wide, result)


@inline
def test(m: I8088Board, wide: bool) -> None:
    modrm, operand = fetch_operand(m, wide)
    alu.logic(m.cpu, wide, operand & get_register(m.cpu, middle(modrm), wide))
    spend(m, 1)


@compiled
def exchange(m: I8088Board, wide: bool) -> None:
    modrm, operand = fetch_operand(m, wide)
    spend(m, 2)
    write_operand(m, modrm, wide, get_register(m.cpu, middle(modrm), wide))
    set_register(m.cpu, middle(modrm), wide, operand)


@inline
def move(m: I8088Board, wide: bool, to_register: bool) -> None:
    """The commonest instruction, so it has its own copy of the way to memory."""
    cpu, modrm = m.cpu, fetch(m)
    register = middle(modrm)
    if not in_memory(modrm):
        source, target = (modrm & 7, register) if to_register else (register, modrm & 7)
        set_register(cpu, target, wide, get_register(cpu, source, wide))
        return
    segment, offset = locate(m, modrm)
    if to_register:
        set_register(cpu, register, wide, read(m, segment, offset, wide))
        spend(m, READ_CYCLES)
    else:
        spend(m, WRITE_CYCLES)
        write(m, segment, offset, wide, get_register(cpu, register, wide))


@inline
def move_segment(m: I8088Board, to_segment: bool) -> None:
    modrm = fetch_modrm(m)
    if to_segment:
        set_segment(m, middle(modrm), read_operand(m, modrm, True))
    else:
        write_operand(m, modrm, True, m.cpu.segments[middle(modrm) & 3])


@inline
def move_immediate(m: I8088Board, wide: bool) -> None:
    modrm = fetch_modrm(m)
    write_operand(m, modrm, wide, fetch_immediate(m, wide))


@inline
def move_accumulator(m: I8088Board, wide: bool, to_memory: bool) -> None:
    cpu = m.cpu
    spend(m, 1)
    offset = fetch_word(m)
    spend(m, 2)
    if to_memory:
        write(m, data_segment(cpu, DS), offset, wide, get_register(cpu, AX, wide))
    else:
        set_register(cpu, AX, wide, read(m, data_segment(cpu, DS), offset, wide))


@inline
def load_address(m: I8088Board) -> None:
    register = middle(fetch_modrm(m))
    set_register(m.cpu, register, True, m.cpu.operand_offset)


@compiled
def load_far_pointer(m: I8088Board, segment: int) -> None:
    register = middle(fetch_modrm(m))
    m.cpu.segments[segment], m.cpu.registers[register] = read_far_pointer(m)


@compiled
def pop_operand(m: I8088Board) -> None:
    modrm = fetch_modrm(m)
    write_operand(m, modrm, True, pop_value(m))


@inline
def shift(m: I8088Board, wide: bool, by_count: bool) -> None:
    cpu = m.cpu
    modrm, value = fetch_operand(m, wide)
    if by_count:
        places = get_register(cpu, CL, False)
        spend(m, 6 + 4 * places)
        value = alu.shift(cpu, middle(modrm), wide, value, places)
    else:
        value = alu.shift_once(cpu, middle(modrm), wide, value)
    write_operand(m, modrm, wide, value)


@compiled
def unary(m: I8088Board, wide: bool) -> None:
    cpu = m.cpu
    modrm, value = fetch_operand(m, wide)
    spend(m, 1)
    match middle(modrm):
        case Unary.NOT:
            write_operand(m, modrm, wide, value ^ alu.all_bits(wide))
        case Unary.NEG:
            write_operand(m, modrm, wide, alu.subtract(cpu, wide, 0, value, False))
        case Unary.MUL | Unary.IMUL:
            multiply(m, wide, middle(modrm) == Unary.IMUL, value)
        case Unary.DIV | Unary.IDIV:
            divide(m, wide, middle(modrm) == Unary.IDIV, value)
        case _:
            alu.logic(cpu, wide, value & fetch_immediate(m, wide))


@inline
def indirect(m: I8088Board, wide: bool) -> None:
    """Only INC and DEC are meant for a byte. The others take it as a word whose top is FFh."""
    modrm = fetch_modrm(m)
    kind = middle(modrm)
    if kind == Indirect.CALL_FAR or kind == Indirect.JMP_FAR:
        segment, offset = read_far_pointer(m)
        if kind == Indirect.CALL_FAR:
            flow.call_far(m, segment, offset)
        else:
            flow.jump_far(m, segment, offset)
        return
    value = read_operand(m, modrm, wide)
    word = value if wide else value | 0xFF00
    if kind <= Indirect.DEC:
        spend(m, 1)
        write_operand(m, modrm, wide, alu.count(m.cpu, wide, value, kind == Indirect.DEC))
    elif kind == Indirect.CALL:
        flow.call(m, word)
    elif kind == Indirect.JMP:
        jump(m, word, 5)
    elif wide and not in_memory(modrm):
        push_register(m, modrm & 7)
    else:
        spend(m, PUSH_CYCLES - 2)
        push(m, word)


@compiled
def escape(m: I8088Board, opcode: int) -> None:
    """The CPU reads a memory operand, so that a coprocessor can see it go by."""
    modrm = fetch_modrm(m)
    if in_memory(modrm):
        read_operand(m, modrm, True)
    else:
        bus.escape(m, (opcode & 7) << 6 | modrm & 0x3F)
