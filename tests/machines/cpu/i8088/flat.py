"""An 8088 with a megabyte of RAM and nothing else."""

from typing import Annotated

from machines.core.jit import entry, inline, wired
from machines.core.records import Bytes
from machines.cpu.i8088 import bus, execute
from machines.cpu.i8088.state import I8088Board, set_intr

INTR_VECTOR = 8


class Flat(I8088Board):
    memory: Annotated[Bytes, 1 << 20]


@wired(bus.read_code)
@inline
def read_code(m: Flat, address: int) -> int:
    return m.memory[address]


@wired(bus.plain_memory)
@inline
def plain_memory(m: Flat) -> Bytes:
    """Only half, so that the vectors try both ways to memory."""
    return m.memory[: 1 << 19]


@wired(bus.read_memory)
@inline
def read_memory(m: Flat, address: int) -> int:
    return m.memory[address]


@wired(bus.write_memory)
@inline
def write_memory(m: Flat, address: int, value: int) -> None:
    m.memory[address] = value


@wired(bus.read_port)
@inline
def read_port(m: Flat, port: int) -> int:
    return 0xFF


@wired(bus.write_port)
@inline
def write_port(m: Flat, port: int, value: int) -> None:
    pass


@wired(bus.escape)
@inline
def escape(m: Flat, operation: int) -> None:
    pass


@wired(bus.acknowledge_interrupt)
@inline
def acknowledge_interrupt(m: Flat) -> int:
    set_intr(m.cpu, False)
    return INTR_VECTOR


@entry
def run(m: Flat, cycles: int) -> None:
    m.deadline = m.cycles + cycles
    execute.run(m)


def step(m):
    """One whole instruction."""
    run(m, 1)
    while m.cpu.suspended_opcode:
        run(m, 1)
