"""The instruction loop, and what happens between instructions."""

from machines.core.board import NEVER, halts_before
from machines.core.jit import compiled
from machines.cpu.i8088 import decode, flow, strings
from machines.cpu.i8088.bus import (
    BUS_CYCLE,
    acknowledge_interrupt,
    begin_instruction,
    fetch,
    set_position,
    spend,
)
from machines.cpu.i8088.state import CS, NO_OVERRIDE, I8088Board, Prefix, Vector, linear

ACKNOWLEDGE_CYCLES = 2 * BUS_CYCLE + 4


@compiled
def _attend(m: I8088Board) -> bool:
    """Take an interrupt, stay halted or go on with a string. If none, returns True, and can be
    asked again at the same cycle with the same result."""
    cpu = m.cpu
    shadowed, suspended = m.cycles == cpu.shadow_at, cpu.suspended_opcode
    cpu.suspended_opcode = 0
    if m.cycles > cpu.stepping_since and not (shadowed or suspended or cpu.halted):
        cpu.stepping_since = NEVER
        flow.interrupt(m, Vector.SINGLE_STEP)
    elif cpu.intr and cpu.interrupts and not shadowed:
        if suspended:
            cpu.ip = cpu.suspended_end - 2 & 0xFFFF  # the chip remembers only the last prefix
        cpu.halted, cpu.stepping_since = False, NEVER
        spend(m, ACKNOWLEDGE_CYCLES)
        flow.interrupt(m, acknowledge_interrupt(m))
    elif suspended:
        cpu.ip = cpu.suspended_end
        strings.repeat(m, suspended)
    elif cpu.halted:
        m.cycles = m.deadline
    else:
        if cpu.trap:
            cpu.stepping_since = m.cycles
        cpu.attention = shadowed or cpu.stepping_since != NEVER
        return True
    cpu.attention = True
    return False


@compiled
def run(m: I8088Board) -> None:
    """Until `m.deadline`."""
    cpu = m.cpu
    cycles, ip, next_byte_at = m.cycles, cpu.ip, cpu.next_byte_at
    while cycles < m.deadline:
        if cpu.attention and not _attend(m):
            cycles, ip, next_byte_at = m.cycles, cpu.ip, cpu.next_byte_at
            continue
        if halts_before(m, linear(cpu.segments[CS], ip)):
            return
        set_position(m, cycles, ip, next_byte_at)
        cpu.override, cpu.repeat = NO_OVERRIDE, Prefix.NONE
        begin_instruction(m)
        opcode = fetch(m)
        cycles, ip, next_byte_at = m.cycles, cpu.ip, cpu.next_byte_at
        while opcode != decode.DONE:
            cycles, ip, next_byte_at, opcode = decode.execute(
                m, cycles, ip, next_byte_at, opcode & 0xFF
            )
