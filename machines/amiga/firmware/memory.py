"""Guest memory as the firmware sees it. Where there is no RAM it reads zeros and writes nothing."""

from collections.abc import Iterable

from machines.core.memory import GuestMemory

ADDRESS_MASK = 0xFFFFFF
FAST_START, SLOW_START, ROM_START = 0x200000, 0xC00000, 0xF80000
LONG_MASK = 0xFFFFFFFF
BANK_BITS = 16
LONGEST_STRING = 4096


def encoded(text: str) -> bytes:
    return text.encode("latin-1", "replace")


class Memory(GuestMemory):
    BYTE_ORDER = "big"

    def __init__(self, ram: Iterable[tuple[int, memoryview]], rom: tuple[int, memoryview]) -> None:
        self.ram = [(start, view) for start, view in ram if view]
        self._writable = _banks(self.ram)
        self._readable = _banks([*self.ram, rom])

    def read(self, address: int, length: int) -> bytes:
        address &= ADDRESS_MASK
        start, view = self._readable[address >> BANK_BITS]
        data = view[address - start : address - start + length].tobytes()
        return data if len(data) == length else data.ljust(min(length, ADDRESS_MASK), b"\0")

    def write(self, address: int, data: bytes) -> None:
        address &= ADDRESS_MASK
        start, view = self._writable[address >> BANK_BITS]
        target = view[address - start : address - start + len(data)]
        target[:] = data[: len(target)]

    def set_words(self, address: int, values: Iterable[int]) -> None:
        self.write(address, b"".join((value & 0xFFFF).to_bytes(2) for value in values))

    def string(self, address: int) -> str:
        """A C string; "" for a null pointer."""
        data = self.read(address, LONGEST_STRING) if address else b""
        return data.partition(b"\0")[0].decode("latin-1")

    def set_string(self, address: int, text: str, room: int = LONGEST_STRING) -> None:
        if room > 0:
            self.write(address, encoded(text)[: room - 1] + b"\0")

    def counted_string(self, address: int) -> str:
        """A BCPL string: a length byte and the text."""
        return self.read(address + 1, self.byte(address)).decode("latin-1") if address else ""

    def set_counted_string(self, address: int, text: str, room: int = 257) -> None:
        data = encoded(text)[: room - 2]
        self.write(address, bytes([len(data)]) + data + b"\0")


def _banks(regions: list[tuple[int, memoryview]]) -> list[tuple[int, memoryview]]:
    banks = [(0, memoryview(bytearray()))] * (ADDRESS_MASK + 1 >> BANK_BITS)
    for start, view in regions:
        for address in range(start, start + len(view), 1 << BANK_BITS):
            banks[address >> BANK_BITS] = start, view
    return banks
