"""Jumps, calls, returns and interrupts."""

from machines.core.board import note_interrupt
from machines.core.jit import compiled, inline
from machines.cpu.i8088.bus import (
    fetch_signed,
    jump,
    load,
    pop,
    push,
    read_stack,
    spend,
    write_stack,
)
from machines.cpu.i8088.state import CS, CX, SP, I8088Board, adjust, get_flags, set_flags

LOOPNE, LOOPE, LOOP, JCXZ = range(4)
RELATIVE_JUMP_CYCLES = 8


@inline
def jump_by(m: I8088Board, distance: int) -> None:
    jump(m, m.cpu.ip + distance, RELATIVE_JUMP_CYCLES)


@inline
def branch(m: I8088Board, taken: bool) -> None:
    spend(m, 1)
    distance = fetch_signed(m)
    spend(m, 1)
    if taken:
        jump_by(m, distance)


@inline
def loop(m: I8088Board, kind: int) -> None:
    cpu = m.cpu
    spend(m, 3)
    distance = fetch_signed(m)
    if kind == JCXZ:
        taken = cpu.registers[CX] == 0
    else:
        taken = adjust(cpu, CX, -1) != 0 and (kind == LOOP or cpu.zero == (kind == LOOPE))
    spend(m, kind != LOOP)
    if taken:
        jump_by(m, distance)


@inline
def jump_far(m: I8088Board, segment: int, offset: int) -> None:
    m.cpu.segments[CS] = segment
    jump(m, offset, 5)


@inline
def call(m: I8088Board, offset: int) -> None:
    following = m.cpu.ip
    jump(m, offset, RELATIVE_JUMP_CYCLES)
    spend(m, 3)
    write_stack(m, following)


@compiled
def call_far(m: I8088Board, segment: int, offset: int) -> None:
    spend(m, 5)
    push(m, m.cpu.segments[CS])
    following = m.cpu.ip
    jump_far(m, segment, offset)
    spend(m, 3)
    push(m, following)


@inline
def return_from_call(m: I8088Board, far: bool, arguments: int) -> None:
    spend(m, 3)
    offset = read_stack(m)
    if far:
        spend(m, 5)
        m.cpu.segments[CS] = pop(m)
    adjust(m.cpu, SP, arguments)
    jump(m, offset, 3)


@compiled
def return_from_interrupt(m: I8088Board) -> None:
    return_from_call(m, True, 0)
    spend(m, 3)
    set_flags(m.cpu, pop(m))


@compiled
def interrupt(m: I8088Board, vector: int) -> None:
    cpu = m.cpu
    spend(m, 6)
    offset = load(m, 0, vector * 4, True)
    spend(m, 2)
    segment = load(m, 0, vector * 4 + 2, True)
    spend(m, 3)
    push(m, get_flags(cpu))
    cpu.interrupts = cpu.trap = False
    spend(m, 3)
    call_far(m, segment, offset)
    note_interrupt(m, vector)
