"""CP/M's file control block, as MSX-DOS and MS-DOS both extend it.

It is all that either remembers of an open file. Bytes 18h to 1Fh are each system's own.
"""

from machines.core.structures import Number, Structure

USUAL_RECORD = 128
RECORDS_PER_BLOCK = 128
SMALL_RECORD = 64  # only below this size does the random record number have a fourth byte
NAME, NEW_NAME, NAME_SIZE = 0x01, 0x11, 11


class FileControlBlock(Structure, order="<"):
    drive = Number("B")  # from 1, or 0 for the current one
    block = Number("H", at=0x0C)
    record_size = Number("H")
    size = Number("I")
    date = Number("H")
    time = Number("H")
    record = Number("B", at=0x20)
    random_low = Number("H")
    random_high = Number("B")
    random_top = Number("B")

    @property
    def name(self) -> bytes:
        return self._memory.read(self + NAME, NAME_SIZE)

    def set_name(self, name: bytes) -> None:
        self._memory.write(self + NAME, name)

    def renamed(self, name: bytes) -> bytes:
        """By the block's second name, in which a question mark keeps a letter."""
        letters = zip(name, self._memory.read(self + NEW_NAME, NAME_SIZE), strict=True)
        return bytes(old if new == ord("?") else new for old, new in letters)

    @property
    def sequential(self) -> int:
        return self.block * RECORDS_PER_BLOCK + self.record

    def set_sequential(self, record: int) -> None:
        self.block, self.record = divmod(record, RECORDS_PER_BLOCK)

    def random(self, record_size: int) -> int:
        top = self.random_top if record_size < SMALL_RECORD else 0
        return top << 24 | self.random_high << 16 | self.random_low

    def set_random(self, record: int, record_size: int) -> None:
        self.set(random_low=record, random_high=record >> 16)
        if record_size < SMALL_RECORD:
            self.random_top = record >> 24
