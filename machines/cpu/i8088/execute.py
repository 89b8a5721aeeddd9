"""The instruction loop."""

from machines.core.board import halts_before
from machines.core.jit import compiled
from machines.cpu.i8088 import decode
from machines.cpu.i8088.attention import attend
from machines.cpu.i8088.bus import code_at, opcode_ready_at
from machines.cpu.i8088.state import CS, NO_OVERRIDE, I8088Board, Prefix, linear


@compiled
def run(m: I8088Board) -> None:
    """Until `m.deadline`."""
    cpu = m.cpu
    cycles, ip, next_byte_at = m.cycles, cpu.ip, cpu.next_byte_at
    while cycles < m.deadline:
        if cpu.attention and not attend(m):
            cycles, ip, next_byte_at = m.cycles, cpu.ip, cpu.next_byte_at
            continue
        if halts_before(m, linear(cpu.segments[CS], ip)):
            return
        cpu.override, cpu.repeat = NO_OVERRIDE, Prefix.NONE
        next_byte_at = opcode_ready_at(cpu, cycles, next_byte_at)
        opcode = code_at(m, ip)
        while opcode != decode.DONE:
            cycles, ip, next_byte_at, opcode = decode.execute(
                m, cycles, ip, next_byte_at, opcode & 0xFF
            )
