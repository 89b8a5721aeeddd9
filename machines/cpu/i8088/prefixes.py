"""Segment overrides, LOCK and REP."""

from machines.core.jit import compiled, inline
from machines.cpu.i8088.bus import fetch, spend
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
    """Returns the opcode that follows them."""
    m.cpu.prefixes_ip = m.cpu.ip - 1 & 0xFFFF
    for _ in range(MOST_PREFIXES):
        if opcode < Prefix.LOCK:
            m.cpu.override = opcode >> 3 & 3
        elif opcode >= Prefix.REPNE:
            m.cpu.repeat = opcode
        spend(m, 1)
        opcode = fetch(m)
        if not is_prefix(opcode):
            return opcode
    return NOP
