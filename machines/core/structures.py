"""Named views of the structures that firmware shares with the guest, in guest memory.

    class Node(Structure):              # `class Port(Structure, order="<")` for little-endian
        successor = Pointer["Node"](lambda: Node)
        priority = Number("b")          # a `struct` letter; a store keeps the low bits
        _ = Skip(1)
        name = Number("I")

    class Task(Node):                   # a subclass's fields follow its base's
        signals = Numbers("I", 4)
        memory = Inner(List)
        stack = Number("I", at=58)      # an explicit offset; later fields go on from there

`Task(memory, address)` is an int, its own address: it is false when null, compares and stores as
a pointer, and goes into a state as a plain number. Fields are packed, with no padding of their own.
"""

import struct
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar


class Memory(Protocol):
    def read(self, address: int, length: int, /) -> bytes: ...
    def write(self, address: int, data: bytes, /) -> None: ...


class Field:
    def __init__(self, size: int, at: int | None = None) -> None:
        self.size = size
        self.at = at
        self.offset = 0

    def place(self, offset: int, order: str) -> None:
        self.offset = offset


class Structure(int):
    SIZE: ClassVar[int] = 0
    ORDER: ClassVar[str] = ">"
    _memory: Memory

    def __init_subclass__(cls, order: str = "") -> None:
        cls.ORDER = order or cls.ORDER
        offset = cls.SIZE
        for field in vars(cls).values():
            if isinstance(field, Field):
                field.place(offset if field.at is None else field.at, cls.ORDER)
                offset = field.offset + field.size
        cls.SIZE = max(cls.SIZE, offset)

    def __new__(cls, memory: Memory, address: int) -> Self:
        view = int.__new__(cls, address)
        view._memory = memory
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)

    @classmethod
    def offset_of(cls, name: str) -> int:
        field: Field = next(vars(base)[name] for base in cls.__mro__ if name in vars(base))
        return field.offset

    def address_of(self, name: str) -> int:
        return self + self.offset_of(name)

    def set(self, **fields: Any) -> Self:
        for name, value in fields.items():
            if not any(name in vars(base) for base in type(self).__mro__):
                raise AttributeError(f"{type(self).__name__} has no field {name}")
            setattr(self, name, value)
        return self

    def erase(self) -> Self:
        self._memory.write(self, bytes(self.SIZE))
        return self

    def copy_from(self, address: int) -> Self:
        self._memory.write(self, self._memory.read(address, self.SIZE))
        return self


S = TypeVar("S", bound=Structure)


class Skip(Field):
    """Bytes that firmware has no use for. Each needs a name of its own: `_1`, `_2`."""


class _Scalar(Field):
    def __init__(self, letter: str, at: int | None = None) -> None:
        super().__init__(struct.calcsize(">" + letter), at)
        self._letter = letter
        self._mask = (1 << 8 * self.size) - 1

    def place(self, offset: int, order: str) -> None:
        self.offset = offset
        self._unpack = struct.Struct(order + self._letter).unpack
        self._pack = struct.Struct(order + self._letter.upper()).pack

    def load(self, view: Structure, skip: int = 0) -> int:
        value: int = self._unpack(view._memory.read(view + self.offset + skip, self.size))[0]
        return value

    def store(self, view: Structure, value: int, skip: int = 0) -> None:
        view._memory.write(view + self.offset + skip, self._pack(value & self._mask))


class Number(_Scalar):
    def __get__(self, view: Structure, owner: type | None = None) -> int:
        value: int = self._unpack(view._memory.read(view + self.offset, self.size))[0]
        return value

    def __set__(self, view: Structure, value: int) -> None:
        view._memory.write(view + self.offset, self._pack(value & self._mask))


class Pointer(_Scalar, Generic[S]):
    """A long word that holds the address of a structure, shifted right by `shift` bits."""

    def __init__(
        self, target: Callable[[], type[S]], shift: int = 0, at: int | None = None
    ) -> None:
        super().__init__("I", at)
        self._target = target
        self._shift = shift

    def __get__(self, view: Structure, owner: type | None = None) -> S:
        return self._target()(view._memory, self.load(view) << self._shift)

    def __set__(self, view: Structure, address: int) -> None:
        self.store(view, address >> self._shift)


class Inner(Field, Generic[S]):
    """A structure within another."""

    def __init__(self, kind: type[S], at: int | None = None) -> None:
        super().__init__(kind.SIZE, at)
        self._kind = kind

    def __get__(self, view: Structure, owner: type | None = None) -> S:
        return self._kind(view._memory, view + self.offset)


class Elements:
    """An array field's numbers. As in C, an index isn't held to the declared count."""

    def __init__(self, view: Structure, element: _Scalar) -> None:
        self._view = view
        self._element = element

    def __getitem__(self, index: int) -> int:
        return self._element.load(self._view, index * self._element.size)

    def __setitem__(self, index: int, value: int) -> None:
        self._element.store(self._view, value, index * self._element.size)


class Numbers(Field):
    def __init__(self, letter: str, count: int, at: int | None = None) -> None:
        self._element = _Scalar(letter)
        super().__init__(count * self._element.size, at)

    def place(self, offset: int, order: str) -> None:
        self.offset = offset
        self._element.place(offset, order)

    def __get__(self, view: Structure, owner: type | None = None) -> Elements:
        return Elements(view, self._element)
