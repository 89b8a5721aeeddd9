"""The Z80's pins, wired to the MSX. Only plain memory is inlined into the instructions."""

from machines.core.jit import inline, wired
from machines.cpu.z80 import bus as z80
from machines.msx import ports, slots
from machines.msx.slots import BLOCK_BITS
from machines.msx.state import Msx

FLOATING_BUS = 0xFF


@wired(z80.read_memory)
@inline
def read_memory(msx: Msx, address: int) -> int:
    place = msx.slots.readable[address >> BLOCK_BITS & 0xFF] + address
    if 0 <= place < len(msx.slots.memory):
        return msx.slots.memory[place]
    return slots.read(msx.slots, msx, address) & 0xFF


@wired(z80.write_memory)
@inline
def write_memory(msx: Msx, address: int, value: int) -> None:
    place = msx.slots.writable[address >> BLOCK_BITS & 0xFF] + address
    if 0 <= place < len(msx.slots.ram):
        msx.slots.ram[place] = value
    else:
        slots.write(msx.slots, msx, address, value)


@wired(z80.read_port)
@inline
def read_port(msx: Msx, address: int) -> int:
    return ports.read(msx, address & 0xFF)


@wired(z80.write_port)
@inline
def write_port(msx: Msx, address: int, value: int) -> None:
    ports.write(msx, address & 0xFF, value & 0xFF)


@wired(z80.acknowledge_interrupt)
@inline
def acknowledge_interrupt(msx: Msx) -> int:
    return FLOATING_BUS


@wired(z80.fetch_wait_states)
@inline
def fetch_wait_states(msx: Msx) -> int:
    return 1
