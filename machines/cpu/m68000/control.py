"""Instructions that jump, trap, or change the status register."""

from machines.core.jit import compiled, inline
from machines.cpu.m68000.alu import bitwise, holds
from machines.cpu.m68000.bus import (
    begin_jump,
    claims_line_a,
    idle,
    jump,
    last_word,
    next_word,
    pop,
    prefetch,
    push,
    reset_devices,
)
from machines.cpu.m68000.exceptions import Vector, enter, is_allowed, refuse
from machines.cpu.m68000.operands import (
    Mode,
    indexed,
    mode_of,
    read_source,
    read_target,
    write_back,
)
from machines.cpu.m68000.state import (
    A0,
    ADDRESS_MASK,
    BYTE,
    LONG,
    LONG_MASK,
    WORD,
    Board68000,
    Pending,
    get_sr,
    set_ccr,
    set_register,
    set_sr,
    signed,
)

FROM_USP = 0x08


@inline
def _branch_target(m: Board68000, opcode: int) -> int:
    distance = signed(opcode, BYTE) if opcode & 0xFF else signed(m.cpu.irc, WORD)
    return m.cpu.pc + 2 + distance


@inline
def bcc(m: Board68000, opcode: int) -> None:
    if holds(m.cpu, opcode >> 8):
        idle(m, 2)
        jump(m, _branch_target(m, opcode), 2)
        return
    idle(m, 4)
    if not opcode & 0xFF:
        next_word(m)
    prefetch(m)


@compiled
def bsr(m: Board68000, opcode: int) -> None:
    target = _branch_target(m, opcode)
    idle(m, 2)
    push(m, m.cpu.pc + (2 if opcode & 0xFF else 4), 2)
    jump(m, target, target - m.cpu.pc)


@inline
def dbcc(m: Board68000, opcode: int) -> None:
    cpu = m.cpu
    idle(m, 2)
    if holds(cpu, opcode >> 8):
        idle(m, 2)
    else:
        start, count = cpu.pc, cpu.r[opcode & 7] & 0xFFFF
        begin_jump(m, start + 2 + signed(cpu.irc, WORD), 4)
        set_register(cpu, opcode & 7, count - 1, WORD)
        if count:
            prefetch(m)
            return
        cpu.pc = start  # the loop has ended, and the fetch from its top was wasted
    next_word(m)
    prefetch(m)


@inline
def _jump_target(m: Board68000, ea: int) -> int:
    cpu, mode = m.cpu, mode_of(ea)
    base = cpu.pc + 2 if mode >= Mode.PC_DISPLACEMENT else cpu.r[A0 + (ea & 7)]
    if mode == Mode.INDIRECT:
        return base
    if mode == Mode.ABSOLUTE_LONG:
        return next_word(m) << 16 | last_word(m)
    if mode == Mode.INDEX or mode == Mode.PC_INDEX:
        idle(m, 6)
        return indexed(cpu, base, last_word(m))
    idle(m, 2)
    return (0 if mode == Mode.ABSOLUTE_SHORT else base) + signed(last_word(m), WORD)


@compiled
def jmp(m: Board68000, opcode: int) -> None:
    start = m.cpu.pc
    target = _jump_target(m, opcode & 63)
    jump(m, target, start + 2 - m.cpu.pc)


@compiled
def jsr(m: Board68000, opcode: int) -> None:
    target = _jump_target(m, opcode & 63)
    following = m.cpu.pc + 2
    begin_jump(m, target, 2)
    push(m, following, following - m.cpu.pc)
    prefetch(m)


@compiled
def rts(m: Board68000) -> None:
    jump(m, pop(m, LONG), 2)


@compiled
def _load_status(m: Board68000, value: int, size: int) -> None:
    if size == BYTE:
        set_ccr(m.cpu, value)
    else:
        set_sr(m.cpu, value)


@compiled
def return_with_status(m: Board68000, size: int) -> None:
    """RTR for a byte of status, RTE for a word."""
    if size == BYTE or is_allowed(m):
        status, target = pop(m, WORD), pop(m, LONG)
        _load_status(m, status, size)
        jump(m, target, 2)


@compiled
def to_status(m: Board68000, operation: int, size: int) -> None:
    if size == BYTE or is_allowed(m):
        _load_status(m, bitwise(operation, get_sr(m.cpu), next_word(m)), size)
        idle(m, 8)
        jump(m, m.cpu.pc + 2, 0)  # the queue is fetched again, in the new mode


@compiled
def move_to_status(m: Board68000, opcode: int, size: int) -> None:
    if size == BYTE or is_allowed(m):
        _load_status(m, read_source(m, opcode & 63, WORD), size)
        idle(m, 4)
        jump(m, m.cpu.pc + 2, 0)


@compiled
def move_from_sr(m: Board68000, opcode: int) -> None:
    _, address = read_target(m, opcode & 63, WORD)
    write_back(m, opcode & 63, address, WORD, get_sr(m.cpu), 2)


@compiled
def move_usp(m: Board68000, opcode: int) -> None:
    if is_allowed(m):
        cpu, register = m.cpu, A0 + (opcode & 7)
        if opcode & FROM_USP:
            cpu.r[register] = cpu.other_sp & LONG_MASK
        else:
            cpu.other_sp = cpu.r[register]
        prefetch(m)


@compiled
def trapv(m: Board68000) -> None:
    prefetch(m)
    if m.cpu.v:
        enter(m, Vector.TRAPV, m.cpu.pc, 0)


@compiled
def stop(m: Board68000) -> None:
    if is_allowed(m):
        cpu = m.cpu
        set_sr(cpu, cpu.irc)
        idle(m, 4)
        cpu.pc = cpu.pc + 4 & LONG_MASK
        cpu.pending |= Pending.STOPPED


@compiled
def reset(m: Board68000) -> None:
    if is_allowed(m):
        reset_devices(m)
        idle(m, 128)
        prefetch(m)


@compiled
def line_a(m: Board68000, opcode: int) -> None:
    cpu = m.cpu
    if claims_line_a(m, cpu.pc & ADDRESS_MASK, opcode):
        idle(m, 4)
        cpu.pc = cpu.pc + 2 & LONG_MASK
        cpu.pending |= Pending.REFILL
    else:
        refuse(m, Vector.LINE_A)
