"""A 68000 on 16 MB of plain RAM, which logs its bus cycles."""

from typing import Annotated

from machines.core.jit import compiled, entry, wired
from machines.core.records import Bytes, Ints
from machines.cpu.m68000 import bus, execute, state

FETCH, READ, WRITE = range(3)


class Flat(state.Board68000):
    ram: Annotated[Bytes, 1 << 24]
    resets: int
    logged: int
    log: Annotated[Ints, 256]


@compiled
def bus_cycle(m: Flat, kind: int, address: int) -> None:
    m.log[m.logged & 255] = m.cycles << 32 | kind << 24 | address & ~1
    m.logged += 1
    m.cycles += 4


@wired(bus.peek_word)
@compiled
def peek_word(m: Flat, address: int) -> int:
    return m.ram[address] << 8 | m.ram[address + 1]


@wired(bus.fetch_word)
@compiled
def fetch_word(m: Flat, address: int) -> int:
    bus_cycle(m, FETCH, address)
    return peek_word(m, address)


@wired(bus.read_word)
@compiled
def read_word(m: Flat, address: int) -> int:
    bus_cycle(m, READ, address)
    return peek_word(m, address)


@wired(bus.read_byte)
@compiled
def read_byte(m: Flat, address: int) -> int:
    bus_cycle(m, READ, address)
    return m.ram[address]


@wired(bus.write_word)
@compiled
def write_word(m: Flat, address: int, value: int) -> None:
    bus_cycle(m, WRITE, address)
    m.ram[address], m.ram[address + 1] = value >> 8, value & 0xFF


@wired(bus.write_byte)
@compiled
def write_byte(m: Flat, address: int, value: int) -> None:
    bus_cycle(m, WRITE, address)
    m.ram[address] = value


@wired(bus.reset_devices)
@compiled
def reset_devices(m: Flat) -> None:
    m.resets += 1


@wired(bus.claims_line_a)
@compiled
def claims_line_a(m: Flat, address: int, opcode: int) -> bool:
    return False


@entry
def step(m: Flat) -> int:
    """One instruction or exception. Returns its cycles."""
    m.cycles, m.deadline, m.logged = 0, 1, 0
    execute.run(m)
    return m.cycles


def bus_log(m):
    """(cycle, kind, even address) for each bus cycle of the last step."""
    return [(entry >> 32, entry >> 24 & 3, entry & 0xFFFFFF) for entry in m.log[: m.logged]]


START, STACK, HANDLERS = 0x1000, 0x8000, 0x2000


def load(m, *words, sr=0x2700):
    """Put code at START and stand before it. Vector n leads to HANDLERS + 16 n."""
    for vector in range(48):
        m.ram[4 * vector : 4 * vector + 4] = (HANDLERS + 16 * vector).to_bytes(4)
    m.ram[START : START + 2 * len(words)] = b"".join(word.to_bytes(2) for word in words)
    cpu = m.cpu
    cpu.supervisor, cpu.r[15], cpu.other_sp, cpu.level = True, STACK, STACK // 2, 0
    state.set_sr(cpu, sr)
    cpu.pc, cpu.pending = START, state.Pending.REFILL
