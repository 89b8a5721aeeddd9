"""The CPU's view of memory for Python, with no wait states and no side effects."""

from machines.core.memory import GuestMemory
from machines.cpu.i8088.state import ADDRESS_MASK, linear
from machines.pc.cga.state import VRAM_SIZE
from machines.pc.state import ADDRESS_SPACE, MEMORY_AT, RAM_SIZE, VRAM_END, VRAM_START, Pc

SEGMENT_SIZE = 0x10000
PARAGRAPH = 16


class Memory(GuestMemory):
    def __init__(self, board: Pc) -> None:
        self.flat = board.everything[MEMORY_AT : MEMORY_AT + ADDRESS_SPACE]

    @staticmethod
    def _unmirrored(address: int) -> int:
        address &= ADDRESS_MASK
        return address - VRAM_SIZE if VRAM_START + VRAM_SIZE <= address < VRAM_END else address

    def byte(self, address: int) -> int:
        return self.flat[self._unmirrored(address)]

    def set_byte(self, address: int, value: int) -> None:
        address = self._unmirrored(address)
        if address < RAM_SIZE or VRAM_START <= address < VRAM_END:
            self.flat[address] = value & 0xFF

    def read(self, address: int, length: int) -> bytes:
        if 0 <= address <= address + length <= VRAM_START + VRAM_SIZE or (
            VRAM_END <= address <= ADDRESS_SPACE - length
        ):
            return bytes(self.flat[address : address + length])
        return bytes(map(self.byte, range(address, address + length)))

    def write(self, address: int, data: bytes) -> None:
        if 0 <= address <= RAM_SIZE - len(data):
            self.flat[address : address + len(data)] = data
        else:
            for at, value in enumerate(data, address):
                self.set_byte(at, value)

    def read_far(self, segment: int, offset: int, length: int) -> bytes:
        """Wraps within the segment."""
        offset &= 0xFFFF
        before_end = min(length, SEGMENT_SIZE - offset)
        first = self.read(linear(segment, offset), before_end)
        return first + self.read(linear(segment, 0), length - before_end)

    def write_far(self, segment: int, offset: int, data: bytes) -> None:
        offset &= 0xFFFF
        self.write(linear(segment, offset), data[: SEGMENT_SIZE - offset])
        self.write(linear(segment, 0), data[SEGMENT_SIZE - offset :])

    def pointer(self, address: int) -> tuple[int, int]:
        """A far pointer's segment and offset."""
        return self.word(address + 2), self.word(address)

    def set_pointer(self, address: int, segment: int, offset: int) -> None:
        self.set_word(address, offset)
        self.set_word(address + 2, segment)
