"""The instruction loop: prefixes, and what happens between instructions."""

from machines.core.board import NEVER, halts_before
from machines.core.jit import compiled, table
from machines.cpu.i8088 import decode, flow, pins, strings
from machines.cpu.i8088.bus_unit import BUS_CYCLE, begin_instruction, fetch, spend
from machines.cpu.i8088.state import CS, NO_OVERRIDE, I8088Board, Prefix, Vector, linear

SEGMENT_PREFIXES = (0x26, 0x2E, 0x36, 0x3E)
PREFIXES = (*SEGMENT_PREFIXES, Prefix.LOCK, Prefix.LOCK + 1, Prefix.REPNE, Prefix.REP)
IS_PREFIX = table("B", [opcode in PREFIXES for opcode in range(256)])
# The chip has no limit, but a segment that is all prefixes must not stop the clock.
MOST_PREFIXES = 64
ACKNOWLEDGE_CYCLES = 2 * BUS_CYCLE + 4


@compiled
def _take_prefixes(m: I8088Board, opcode: int) -> int:
    """Returns the opcode that follows them."""
    for _ in range(MOST_PREFIXES):
        if opcode < Prefix.LOCK:
            m.cpu.override = opcode >> 3 & 3
        elif opcode >= Prefix.REPNE:
            m.cpu.repeat = opcode
        spend(m, 1)
        opcode = fetch(m)
        if not IS_PREFIX[opcode]:
            break
    return opcode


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
        flow.interrupt(m, pins.acknowledge_interrupt(m))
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
    while m.cycles < m.deadline:
        if cpu.attention and not _attend(m):
            continue
        if halts_before(m, linear(cpu.segments[CS], cpu.ip)):
            return
        cpu.start_ip, cpu.override, cpu.repeat = cpu.ip, NO_OVERRIDE, Prefix.NONE
        begin_instruction(m)
        opcode = fetch(m)
        if IS_PREFIX[opcode & 0xFF]:
            opcode = _take_prefixes(m, opcode)
        decode.execute(m, opcode & 0xFF)
