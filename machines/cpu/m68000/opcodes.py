"""The instruction set as one table, from which both the CPU and the disassembler decode."""

import enum
from collections.abc import Iterator
from typing import NamedTuple

from machines.core.jit import table
from machines.cpu.m68000.operands import Mode, mode_of
from machines.cpu.m68000.state import BYTE, LONG, WORD


class Kind(enum.IntEnum):
    """Instructions of one kind share their operands and their bus cycles."""

    ILLEGAL = 0
    LINE_A = enum.auto()
    LINE_F = enum.auto()
    MOVE = enum.auto()
    MOVE_TO_REGISTER = enum.auto()
    MOVEA = enum.auto()
    MOVEQ = enum.auto()
    MOVEM_STORE = enum.auto()
    MOVEM_LOAD = enum.auto()
    MOVEP = enum.auto()
    LEA = enum.auto()
    PEA = enum.auto()
    EXG = enum.auto()
    SWAP = enum.auto()
    EXT = enum.auto()
    LINK = enum.auto()
    UNLK = enum.auto()
    TO_REGISTER = enum.auto()
    FROM_REGISTER = enum.auto()
    TO_ADDRESS = enum.auto()
    IMMEDIATE = enum.auto()
    QUICK = enum.auto()
    EXTENDED = enum.auto()
    CMPM = enum.auto()
    UNARY = enum.auto()
    TST = enum.auto()
    TAS = enum.auto()
    SCC = enum.auto()
    BIT = enum.auto()
    SHIFT = enum.auto()
    SHIFT_MEMORY = enum.auto()
    MULTIPLY = enum.auto()
    DIVIDE = enum.auto()
    CHK = enum.auto()
    BCC = enum.auto()
    BSR = enum.auto()
    DBCC = enum.auto()
    JMP = enum.auto()
    JSR = enum.auto()
    RTS = enum.auto()
    RTE = enum.auto()
    RTR = enum.auto()
    TRAP = enum.auto()
    TRAPV = enum.auto()
    NOP = enum.auto()
    STOP = enum.auto()
    RESET = enum.auto()
    TO_STATUS = enum.auto()
    MOVE_TO_STATUS = enum.auto()
    MOVE_FROM_SR = enum.auto()
    MOVE_USP = enum.auto()


class Operation(enum.IntEnum):
    """What the arithmetic unit does. The names are the mnemonics."""

    NONE = 0
    ADD = enum.auto()
    SUB = enum.auto()
    CMP = enum.auto()
    AND = enum.auto()
    OR = enum.auto()
    EOR = enum.auto()
    ADDX = enum.auto()
    SUBX = enum.auto()
    ABCD = enum.auto()
    SBCD = enum.auto()
    NEG = enum.auto()
    NEGX = enum.auto()
    NBCD = enum.auto()
    NOT = enum.auto()
    CLR = enum.auto()
    AS = enum.auto()
    LS = enum.auto()
    ROX = enum.auto()
    RO = enum.auto()


ALL = frozenset(Mode)
DATA = ALL - {Mode.ADDRESS}
ALTERABLE = ALL - {Mode.PC_DISPLACEMENT, Mode.PC_INDEX, Mode.IMMEDIATE}
DATA_ALTERABLE = DATA & ALTERABLE
MEMORY_ALTERABLE = DATA_ALTERABLE - {Mode.DATA}
CONTROL = DATA - {Mode.DATA, Mode.POSTINCREMENT, Mode.PREDECREMENT, Mode.IMMEDIATE}


class Form(NamedTuple):
    # "x" is any bit, "ss" the size, and "eeeeee" an effective address among `modes`.
    pattern: str
    kind: Kind
    operation: Operation = Operation.NONE
    modes: frozenset[Mode] = ALL
    size: int = WORD


def _moves() -> Iterator[Form]:
    for bits, size in (("01", BYTE), ("11", WORD), ("10", LONG)):
        yield Form(f"00{bits} xxx 000 eeeeee", Kind.MOVE_TO_REGISTER, size=size)
        for target in ("xxx 01x", "xxx 10x", "xxx 110", "00x 111"):
            yield Form(f"00{bits} {target} eeeeee", Kind.MOVE, size=size)
    for bit, size in (("0", WORD), ("1", LONG)):
        stores, loads = CONTROL & ALTERABLE | {Mode.PREDECREMENT}, CONTROL | {Mode.POSTINCREMENT}
        yield Form(f"0100 1000 1{bit} eeeeee", Kind.MOVEM_STORE, modes=stores, size=size)
        yield Form(f"0100 1100 1{bit} eeeeee", Kind.MOVEM_LOAD, modes=loads, size=size)
        yield Form(f"0000 xxx1 x{bit}00 1xxx", Kind.MOVEP, size=size)
        yield Form(f"0100 1000 1{bit}00 0xxx", Kind.EXT, size=size)
    yield Form("0011 xxx0 01 eeeeee", Kind.MOVEA)
    yield Form("0010 xxx0 01 eeeeee", Kind.MOVEA, size=LONG)
    yield Form("0111 xxx0 xxxx xxxx", Kind.MOVEQ)
    yield Form("0100 xxx1 11 eeeeee", Kind.LEA, modes=CONTROL)
    yield Form("0100 1000 01 eeeeee", Kind.PEA, modes=CONTROL)
    yield Form("1100 xxx1 0100 xxxx", Kind.EXG)
    yield Form("1100 xxx1 1000 1xxx", Kind.EXG)
    yield Form("0100 1000 0100 0xxx", Kind.SWAP)
    yield Form("0100 1110 0101 0xxx", Kind.LINK)
    yield Form("0100 1110 0101 1xxx", Kind.UNLK)


def _arithmetic() -> Iterator[Form]:
    op = Operation
    for line, operation in (("1101", op.ADD), ("1001", op.SUB), ("1011", op.CMP)):
        yield Form(f"{line} xxx0 ss eeeeee", Kind.TO_REGISTER, operation)
        yield Form(f"{line} xxx0 11 eeeeee", Kind.TO_ADDRESS, operation)
        yield Form(f"{line} xxx1 11 eeeeee", Kind.TO_ADDRESS, operation, size=LONG)
    for line, operation in (("1100", op.AND), ("1000", op.OR)):
        yield Form(f"{line} xxx0 ss eeeeee", Kind.TO_REGISTER, operation, DATA)
    for line, operation in (("1101", op.ADD), ("1001", op.SUB), ("1100", op.AND), ("1000", op.OR)):
        yield Form(f"{line} xxx1 ss eeeeee", Kind.FROM_REGISTER, operation, MEMORY_ALTERABLE)
    yield Form("1011 xxx1 ss eeeeee", Kind.FROM_REGISTER, op.EOR, DATA_ALTERABLE)
    yield Form("1011 xxx1 ss00 1xxx", Kind.CMPM)
    for code, operation in {
        0: op.OR,
        1: op.AND,
        2: op.SUB,
        3: op.ADD,
        5: op.EOR,
        6: op.CMP,
    }.items():
        yield Form(f"0000 {code:03b}0 ss eeeeee", Kind.IMMEDIATE, operation, DATA_ALTERABLE)
        if operation in (op.OR, op.AND, op.EOR):
            yield Form(f"0000 {code:03b}0 0011 1100", Kind.TO_STATUS, operation, size=BYTE)
            yield Form(f"0000 {code:03b}0 0111 1100", Kind.TO_STATUS, operation)
    yield Form("0101 xxx0 ss eeeeee", Kind.QUICK, op.ADD, ALTERABLE)
    yield Form("0101 xxx1 ss eeeeee", Kind.QUICK, op.SUB, ALTERABLE)
    yield Form("1101 xxx1 ss00 xxxx", Kind.EXTENDED, op.ADDX)
    yield Form("1001 xxx1 ss00 xxxx", Kind.EXTENDED, op.SUBX)
    yield Form("1100 xxx1 0000 xxxx", Kind.EXTENDED, op.ABCD, size=BYTE)
    yield Form("1000 xxx1 0000 xxxx", Kind.EXTENDED, op.SBCD, size=BYTE)
    for code, operation in enumerate((op.NEGX, op.CLR, op.NEG, op.NOT)):
        yield Form(f"0100 0{code:02b}0 ss eeeeee", Kind.UNARY, operation, DATA_ALTERABLE)
    yield Form("0100 1000 00 eeeeee", Kind.UNARY, op.NBCD, DATA_ALTERABLE, BYTE)
    yield Form("0100 1010 ss eeeeee", Kind.TST, modes=DATA_ALTERABLE)
    yield Form("1100 xxxx 11 eeeeee", Kind.MULTIPLY, modes=DATA)
    yield Form("1000 xxxx 11 eeeeee", Kind.DIVIDE, modes=DATA)
    yield Form("0100 xxx1 10 eeeeee", Kind.CHK, modes=DATA)


def _bits() -> Iterator[Form]:
    for code, operation in enumerate((Operation.AS, Operation.LS, Operation.ROX, Operation.RO)):
        yield Form(f"1110 xxxx ssx{code:02b} xxx", Kind.SHIFT, operation)
        yield Form(f"1110 0{code:02b}x 11 eeeeee", Kind.SHIFT_MEMORY, operation, MEMORY_ALTERABLE)
    for number, tested in (("xxx1", DATA), ("1000", DATA - {Mode.IMMEDIATE})):
        yield Form(f"0000 {number} 00 eeeeee", Kind.BIT, modes=tested, size=BYTE)
        yield Form(f"0000 {number} xx eeeeee", Kind.BIT, modes=DATA_ALTERABLE, size=BYTE)
    yield Form("0100 1010 11 eeeeee", Kind.TAS, modes=DATA_ALTERABLE, size=BYTE)
    yield Form("0101 xxxx 11 eeeeee", Kind.SCC, modes=DATA_ALTERABLE, size=BYTE)


_CONTROL = (
    Form("0110 xxxx xxxx xxxx", Kind.BCC),
    Form("0110 0001 xxxx xxxx", Kind.BSR),
    Form("0101 xxxx 1100 1xxx", Kind.DBCC),
    Form("0100 1110 11 eeeeee", Kind.JMP, modes=CONTROL),
    Form("0100 1110 10 eeeeee", Kind.JSR, modes=CONTROL),
    Form("0100 1110 0100 xxxx", Kind.TRAP),
    Form("0100 1110 0110 xxxx", Kind.MOVE_USP),
    Form("0100 1110 0111 0000", Kind.RESET),
    Form("0100 1110 0111 0001", Kind.NOP),
    Form("0100 1110 0111 0010", Kind.STOP),
    Form("0100 1110 0111 0011", Kind.RTE),
    Form("0100 1110 0111 0101", Kind.RTS),
    Form("0100 1110 0111 0110", Kind.TRAPV),
    Form("0100 1110 0111 0111", Kind.RTR),
    Form("0100 0000 11 eeeeee", Kind.MOVE_FROM_SR, modes=DATA_ALTERABLE),
    Form("0100 0100 11 eeeeee", Kind.MOVE_TO_STATUS, modes=DATA, size=BYTE),
    Form("0100 0110 11 eeeeee", Kind.MOVE_TO_STATUS, modes=DATA),
    Form("1010 xxxx xxxx xxxx", Kind.LINE_A),
    Form("1111 xxxx xxxx xxxx", Kind.LINE_F),
)


def _sized(form: Form) -> list[Form]:
    if "ss" not in form.pattern:
        return [form]
    sizes = {"00": BYTE, "01": WORD, "10": LONG}.items()
    return [form._replace(pattern=form.pattern.replace("ss", s), size=size) for s, size in sizes]


_MODES = [mode_of(ea) for ea in range(64)]


def _opcodes(form: Form) -> list[int]:
    bits = form.pattern.replace(" ", "")
    opcodes = [int(bits.replace("x", "0").replace("e", "0"), 2)]
    if bits.endswith("e"):
        modes = form.modes - {Mode.ADDRESS} if form.size == BYTE else form.modes
        opcodes = [opcodes[0] | ea for ea, mode in enumerate(_MODES) if mode in modes]
    for place, letter in enumerate(reversed(bits)):
        if letter == "x":
            opcodes += [opcode | 1 << place for opcode in opcodes]
    return opcodes


def _decode() -> tuple[list[tuple[Kind, Operation, int]], memoryview]:
    variants = {(Kind.ILLEGAL, Operation.NONE, WORD): 0}
    numbers = bytearray(1 << 16)
    for general in (*_moves(), *_arithmetic(), *_bits(), *_CONTROL):
        for form in _sized(general):
            number = variants.setdefault((form.kind, form.operation, form.size), len(variants))
            for opcode in _opcodes(form):
                numbers[opcode] = number
    return list(variants), table("B", numbers)


# Every (kind, operation, size) that exists, and each opcode's place among them.
VARIANTS, VARIANT_OF = _decode()
KINDS, OPERATIONS, SIZES = (table("B", column) for column in zip(*VARIANTS, strict=True))
