"""The Z80's registers and memory, as a trap sees them."""

from typing import Any

from machines.core.machine import Machine, MemorySpace
from machines.core.memory import GuestMemory

ADDRESS_MASK = 0xFFFF
CARRY, ZERO, SIGN = 0x01, 0x40, 0x80


class Memory(GuestMemory):
    """64 KB that wrap round."""

    def __init__(self, space: MemorySpace) -> None:
        self._peek, self._poke = space.peek, space.poke

    def read(self, address: int, length: int) -> bytes:
        return bytes(self._peek(at & ADDRESS_MASK) for at in range(address, address + length))

    def write(self, address: int, data: bytes) -> None:
        for at, byte in enumerate(data, address):
            self._poke(at & ADDRESS_MASK, byte)


class Guest:
    def __init__(self, machine: Machine[Any], ram: MemorySpace) -> None:
        self.machine = machine
        self.memory = Memory(machine.spaces()["cpu"])
        # What the disk system reads and writes: RAM, even in a page where a ROM is selected.
        self.ram = Memory(ram)

    def __getitem__(self, register: str) -> int:
        return self.machine.processor.get(register)

    def __setitem__(self, register: str, value: int) -> None:
        processor = self.machine.processor
        processor.set(register, value % (1 << processor.widths[register]))

    def set_carry(self, carry: bool) -> None:
        self["f"] = self["f"] & ~CARRY | carry

    def pop(self) -> int:
        word = self.memory.word(self["sp"])
        self["sp"] += 2
        return word

    def spend(self, cycles: int) -> None:
        self.machine.board.cycles += cycles
