"""The instruction loop."""

from machines.core.board import halts_before
from machines.core.jit import compiled, inline, jump_table
from machines.cpu.m68000 import arithmetic, control, exceptions, moves
from machines.cpu.m68000.bus import Access, abort, peek_word, prefetch
from machines.cpu.m68000.exceptions import Vector
from machines.cpu.m68000.opcodes import KINDS, OPERATIONS, SIZES, VARIANT_OF, Kind
from machines.cpu.m68000.state import ADDRESS_MASK, BYTE, WORD, Board68000, Pending

STOPPED_STEP = 4  # a stopped CPU looks at its interrupt pins this often


@inline
def _move(m: Board68000, opcode: int, kind: int, size: int) -> None:
    match kind:
        case Kind.MOVE:
            moves.move(m, opcode, size)
        case Kind.MOVE_TO_REGISTER:
            moves.move_to_register(m, opcode, size)
        case Kind.MOVEA:
            moves.movea(m, opcode, size)
        case Kind.MOVEQ:
            moves.moveq(m, opcode)
        case Kind.MOVEM_STORE:
            moves.movem_store(m, opcode, size)
        case Kind.MOVEM_LOAD:
            moves.movem_load(m, opcode, size)
        case Kind.MOVEP:
            moves.movep(m, opcode, size)
        case Kind.LEA:
            moves.lea(m, opcode)
        case Kind.PEA:
            moves.pea(m, opcode)
        case Kind.EXG:
            moves.exg(m, opcode)
        case Kind.SWAP:
            moves.swap(m, opcode)
        case Kind.EXT:
            moves.ext(m, opcode, size)
        case Kind.LINK:
            moves.link(m, opcode)
        case Kind.UNLK:
            moves.unlk(m, opcode)


@inline
def _calculate(m: Board68000, opcode: int, kind: int, operation: int, size: int) -> None:
    match kind:
        case Kind.TO_REGISTER:
            arithmetic.to_register(m, opcode, operation, size)
        case Kind.FROM_REGISTER:
            arithmetic.from_register(m, opcode, operation, size)
        case Kind.TO_ADDRESS:
            arithmetic.to_address(m, opcode, operation, size)
        case Kind.IMMEDIATE:
            arithmetic.with_immediate(m, opcode, operation, size)
        case Kind.QUICK:
            arithmetic.quick(m, opcode, operation, size)
        case Kind.EXTENDED:
            arithmetic.extended(m, opcode, operation, size)
        case Kind.CMPM:
            arithmetic.cmpm(m, opcode, size)
        case Kind.UNARY:
            arithmetic.unary(m, opcode, operation, size)
        case Kind.TST:
            arithmetic.tst(m, opcode, size)
        case Kind.TAS:
            arithmetic.tas(m, opcode)
        case Kind.SCC:
            arithmetic.scc(m, opcode)
        case Kind.BIT:
            arithmetic.bit(m, opcode)
        case Kind.SHIFT:
            arithmetic.shift(m, opcode, operation, size)
        case Kind.SHIFT_MEMORY:
            arithmetic.shift_memory(m, opcode, operation)
        case Kind.MULTIPLY:
            arithmetic.multiply(m, opcode)
        case Kind.DIVIDE:
            arithmetic.divide(m, opcode)
        case Kind.CHK:
            arithmetic.chk(m, opcode)


@inline
def _control(m: Board68000, opcode: int, kind: int, operation: int, size: int) -> None:
    match kind:
        case Kind.BCC:
            control.bcc(m, opcode)
        case Kind.BSR:
            control.bsr(m, opcode)
        case Kind.DBCC:
            control.dbcc(m, opcode)
        case Kind.JMP:
            control.jmp(m, opcode)
        case Kind.JSR:
            control.jsr(m, opcode)
        case Kind.RTS:
            control.rts(m)
        case Kind.RTE:
            control.return_with_status(m, WORD)
        case Kind.RTR:
            control.return_with_status(m, BYTE)
        case Kind.TRAP:
            exceptions.enter(m, Vector.TRAP + (opcode & 15), m.cpu.pc + 2, 4)
        case Kind.TRAPV:
            control.trapv(m)
        case Kind.NOP:
            prefetch(m)
        case Kind.STOP:
            control.stop(m)
        case Kind.RESET:
            control.reset(m)
        case Kind.TO_STATUS:
            control.to_status(m, operation, size)
        case Kind.MOVE_TO_STATUS:
            control.move_to_status(m, opcode, size)
        case Kind.MOVE_FROM_SR:
            control.move_from_sr(m, opcode)
        case Kind.MOVE_USP:
            control.move_usp(m, opcode)


@jump_table(len(KINDS))
def _execute(m: Board68000, opcode: int, variant: int) -> None:
    kind, operation, size = KINDS[variant], OPERATIONS[variant], SIZES[variant]
    if kind >= Kind.BCC:
        _control(m, opcode, kind, operation, size)
    elif kind >= Kind.TO_REGISTER:
        _calculate(m, opcode, kind, operation, size)
    elif kind >= Kind.MOVE:
        _move(m, opcode, kind, size)
    elif kind == Kind.LINE_A:
        control.line_a(m, opcode)
    else:
        exceptions.refuse(m, Vector.LINE_F if kind == Kind.LINE_F else Vector.ILLEGAL)


@compiled
def _attend(m: Board68000) -> None:
    """Do the one most urgent thing that isn't an instruction."""
    cpu = m.cpu
    if cpu.pending & Pending.REFILL:
        cpu.pending &= Pending.TRACE
        cpu.ir = peek_word(m, cpu.pc & ADDRESS_MASK - 1)
        cpu.irc = peek_word(m, cpu.pc + 2 & ADDRESS_MASK - 1)
        if cpu.pc & 1:
            abort(m, cpu.pc, Access.FETCH, 0)
    elif cpu.pending & Pending.TRACE:
        cpu.pending = 0
        exceptions.enter(m, Vector.TRACE, cpu.pc, 4)
    elif cpu.level > cpu.mask and not cpu.pending & Pending.HALTED:
        cpu.pending = 0
        exceptions.interrupt(m)
    else:
        m.cycles += (m.deadline - m.cycles + STOPPED_STEP - 1) // STOPPED_STEP * STOPPED_STEP


@compiled
def run(m: Board68000) -> None:
    cpu = m.cpu
    while m.cycles < m.deadline:
        if cpu.pending or cpu.level > cpu.mask:
            _attend(m)
        elif halts_before(m, cpu.pc & ADDRESS_MASK):
            return
        else:
            cpu.pending = Pending.TRACE * cpu.trace
            cpu.opcode = opcode = cpu.ir & 0xFFFF
            _execute(m, opcode, VARIANT_OF[opcode])
        if cpu.pending & Pending.ADDRESS_ERROR:
            exceptions.address_error(m)
