"""What happens between instructions."""

from machines.core.board import NEVER
from machines.core.jit import rare
from machines.cpu.i8088 import flow, strings
from machines.cpu.i8088.bus import BUS_CYCLE, acknowledge_interrupt, spend
from machines.cpu.i8088.state import I8088Board, Vector

ACKNOWLEDGE_CYCLES = 2 * BUS_CYCLE + 4


@rare
def attend(m: I8088Board) -> bool:
    """Take an interrupt, stay halted or go on with a string. If none, returns True, and can be
    asked again at the same cycle with the same result."""
    cpu = m.cpu
    shadowed, suspended = m.cycles == cpu.shadow_at, cpu.suspended_opcode
    string_end = cpu.suspended_end
    cpu.suspended_opcode = cpu.suspended_end = 0  # no trace stays of where a run was cut
    if m.cycles > cpu.stepping_since and not (shadowed or suspended or cpu.halted):
        cpu.stepping_since = NEVER
        flow.interrupt(m, Vector.SINGLE_STEP)
    elif cpu.intr and cpu.interrupts and not shadowed:
        if suspended:
            cpu.ip = string_end - 2 & 0xFFFF  # the chip remembers only the last prefix
        cpu.halted, cpu.stepping_since = False, NEVER
        spend(m, ACKNOWLEDGE_CYCLES)
        flow.interrupt(m, acknowledge_interrupt(m))
    elif suspended:
        cpu.ip = string_end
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
