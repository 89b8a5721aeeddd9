"""Views of the records that the system shares with programs.

    class Task(Record):
        link = pointer()
        count = word()

See machines/core/structures.py. A view is an int, its own address, and is false when null.
"""

from machines.core import integers
from machines.core.structures import Field, Number, Structure
from machines.iigs.memory import ADDRESS_MASK


class Record(Structure, order="<"):
    pass


class _Address(Number):
    """The CPU ignores a pointer's fourth byte, so programs leave anything there."""

    def __get__(self, view: Structure, owner: type | None = None) -> int:
        return self.load(view) & ADDRESS_MASK


class Raw(Field):
    """Bytes as they are."""

    def __get__(self, view: Structure, owner: type | None = None) -> bytes:
        return bytes(view._memory.read(view + self.offset, self.size))

    def __set__(self, view: Structure, data: bytes) -> None:
        view._memory.write(view + self.offset, data[: self.size].ljust(self.size, b"\0"))


def byte(at: int | None = None) -> Number:
    return Number("B", at)


def word(at: int | None = None) -> Number:
    return Number("H", at)


def integer(at: int | None = None) -> Number:
    return Number("h", at)


def long(at: int | None = None) -> Number:
    return Number("I", at)


def long_integer(at: int | None = None) -> Number:
    return Number("i", at)


def pointer(at: int | None = None) -> Number:
    """Also for a handle."""
    return _Address("I", at)


def signed(word: int) -> int:
    return integers.signed(word, 16)
