"""A Z80 on 64 KB of RAM, with ports that record what happens to them."""

from typing import Annotated

from machines.core.jit import entry, inline, wired
from machines.core.records import Bytes
from machines.cpu.z80 import bus, execute
from machines.cpu.z80.state import Z80Board


class Flat(Z80Board):
    memory: Annotated[Bytes, 0x10000]
    wait_states: int
    vector: int = 0xFF
    port: int = -1
    port_value: int


@wired(bus.read_memory)
@inline
def read_memory(flat: Flat, address: int) -> int:
    return flat.memory[address]


@wired(bus.write_memory)
@inline
def write_memory(flat: Flat, address: int, value: int) -> None:
    flat.memory[address] = value


@wired(bus.read_port)
@inline
def read_port(flat: Flat, address: int) -> int:
    flat.port = address
    return flat.port_value


@wired(bus.write_port)
@inline
def write_port(flat: Flat, address: int, value: int) -> None:
    flat.port, flat.port_value = address, value


@wired(bus.acknowledge_interrupt)
@inline
def acknowledge_interrupt(flat: Flat) -> int:
    return flat.vector


@wired(bus.fetch_wait_states)
@inline
def fetch_wait_states(flat: Flat) -> int:
    return flat.wait_states


@entry
def run(flat: Flat, cycles: int) -> None:
    """One cycle runs one instruction."""
    until = flat.cycles + cycles
    flat.leaving = False
    while flat.cycles < until and not flat.leaving:
        flat.deadline = until
        execute.run(flat)
