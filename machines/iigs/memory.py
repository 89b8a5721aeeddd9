"""The CPU's view of memory, for firmware in Python. It takes no time, and addresses wrap."""

from collections.abc import Iterator

from machines.core.memory import GuestMemory
from machines.iigs import clock
from machines.iigs.mapping import OFFSET, Kind
from machines.iigs.state import BANK, PAGE, RAM_SIZE, SLOW_RAM_SIZE, Iigs

ADDRESS_MASK = 0xFFFFFF
_FIRST_PLAIN = 2 * BANK  # no switch moves the banks from here on
_ROM, _SLOW, _SHADOWED, _IO = map(int, (Kind.ROM, Kind.SLOW, Kind.SHADOWED, Kind.IO))


def _pieces(address: int, length: int) -> Iterator[tuple[int, int]]:
    """The address and length of each page's share."""
    end = address + length
    while address < end:
        size = min(end - address, PAGE - address % PAGE)
        yield address & ADDRESS_MASK, size
        address += size


class Memory(GuestMemory):
    """Follows bank switching and shadowing. Only `read_io` and `write_io` affect devices."""

    def __init__(self, board: Iigs) -> None:
        self._board = board
        self._ram, self._slow_ram = board.ram, board.slow_ram
        self._read_pages, self._write_pages = board.read_pages, board.write_pages
        self._ram_end = board.ram_banks * BANK

    def read(self, address: int, length: int) -> bytes:
        address &= ADDRESS_MASK
        if length <= 0:
            return b""
        if _FIRST_PLAIN <= address <= self._ram_end - length:
            return self._ram[address : address + length].tobytes()
        if address % PAGE + length <= PAGE:
            return self._read_in_page(address, length)
        if length > ADDRESS_MASK + 1:
            raise ValueError(f"{length} bytes are more than all of memory")
        return b"".join(self._read_in_page(*piece) for piece in _pieces(address, length))

    def _read_in_page(self, address: int, length: int) -> bytes:
        entry = self._read_pages[address >> 8] + address % PAGE
        if entry < RAM_SIZE:
            return self._ram[entry : entry + length].tobytes()
        kind, at = entry & ~OFFSET, entry & OFFSET
        if kind == _SLOW or kind == _ROM:
            return (self._slow_ram if kind == _SLOW else self._board.rom)[at:][:length].tobytes()
        if kind == _IO:
            return bytes(clock.peek(self._board, address + n) for n in range(length))
        return bytes([address >> 16]) * length

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        address &= ADDRESS_MASK
        length = len(data)
        if _FIRST_PLAIN <= address <= self._ram_end - length:
            self._ram[address : address + length] = data
        elif address % PAGE + length <= PAGE:
            self._write_in_page(address, data)
        else:
            start = 0
            for at, size in _pieces(address, length):
                self._write_in_page(at, data[start : start + size])
                start += size

    def _write_in_page(self, address: int, data: bytes | bytearray | memoryview) -> None:
        entry = self._write_pages[address >> 8] + address % PAGE
        kind, at = entry & ~OFFSET, entry & OFFSET
        if not kind or kind == _SHADOWED:
            self._ram[at : at + len(data)] = data
        if kind == _SLOW or kind == _SHADOWED:
            at %= SLOW_RAM_SIZE
            self._slow_ram[at : at + len(data)] = data

    def set_byte(self, address: int, value: int) -> None:
        self._write_in_page(address & ADDRESS_MASK, bytes([value & 0xFF]))

    def read_io(self, address: int) -> int:
        return clock.read_io(self._board, address & 0xFFFF)

    def write_io(self, address: int, value: int) -> None:
        clock.write_io(self._board, address & 0xFFFF, value & 0xFF)
