"""Guest memory as firmware in Python sees it: no time passes, and no device notices."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal


class GuestMemory(ABC):
    """A machine supplies `read` and `write`. A store keeps the low bits."""

    BYTE_ORDER: ClassVar[Literal["little", "big"]] = "little"

    @abstractmethod
    def read(self, address: int, length: int) -> bytes: ...

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...

    def byte(self, address: int) -> int:
        return self.read(address, 1)[0]

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 2), self.BYTE_ORDER)

    def long(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), self.BYTE_ORDER)

    def set_byte(self, address: int, value: int) -> None:
        self.write(address, bytes([value & 0xFF]))

    def set_word(self, address: int, value: int) -> None:
        self.write(address, (value & 0xFFFF).to_bytes(2, self.BYTE_ORDER))

    def set_long(self, address: int, value: int) -> None:
        self.write(address, (value & 0xFFFFFFFF).to_bytes(4, self.BYTE_ORDER))
