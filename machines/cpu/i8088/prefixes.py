"""Segment overrides, LOCK and REP."""

from machines.core.jit import compiled, inline
from machines.cpu.i8088.bus import code_at, fetch, spend
from machines.cpu.i8088.state import I8088Board, Prefix

SEGMENT_PREFIXES = (0x26, 0x2E, 0x36, 0x3E)
PREFIXES = (*SEGMENT_PREFIXES, Prefix.LOCK, Prefix.LOCK + 1, Prefix.REPNE, Prefix.REP)
# The chip has no limit, but a segment that is all prefixes must not stop the clock.
MOST_PREFIXES = 64
NOP = 0x90


@inline
def is_prefix(opcode: int) -> bool:
    return opcode & 0xE7 == SEGMENT_PREFIXES[0] or opcode & 0xFC == Prefix.LOCK


@compiled
def take_prefixes(m: I8088Board, opcode: int) -> int:
    """The first has been fetched. Returns the opcode that follows them, which has not."""
    cpu = m.cpu
    cpu.prefixes_ip = cpu.ip - 1 & 0xFFFF
    for taken in range(MOST_PREFIXES):
        if taken:
            fetch(m)
        if opcode < Prefix.LOCK:
            cpu.override = opcode >> 3 & 3
        elif opcode >= Prefix.REPNE:
            cpu.repeat = opcode
        spend(m, 1)
        opcode = code_at(m, cpu.ip)
        if not is_prefix(opcode):
            return opcode
    return NOP
