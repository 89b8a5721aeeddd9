"""Machine state: annotated classes laid out in one block of memory.

    class Channel(Record):
        period: int                         # 64 bits, signed; bool and float work too
        volume: int = 15                    # the value at power-on; zero otherwise
        wave: Annotated[SignedBytes, 32]

    class Chip(Record):
        channels: Annotated[list[Channel], 5]
        scratch: Annotated[Ints, 256, UNSAVED]

`Chip()` allocates one. Python sees its arrays as memoryviews, compiled code as pointers.
"""

import ctypes
import enum
import mmap
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, get_args, get_origin

Bytes: TypeAlias = Annotated[memoryview, "B"]
SignedBytes: TypeAlias = Annotated[memoryview, "b"]
Words: TypeAlias = Annotated[memoryview, "H"]
SignedWords: TypeAlias = Annotated[memoryview, "h"]
Longs: TypeAlias = Annotated[memoryview, "I"]
SignedLongs: TypeAlias = Annotated[memoryview, "i"]
Ints: TypeAlias = Annotated[memoryview, "q"]
if TYPE_CHECKING:
    Floats: TypeAlias = memoryview[float]
else:
    Floats = Annotated[memoryview, "d"]

SCALAR_SIZE = 8
# Marks a field that states leave out: ROM, options, caches, picture, sound, the debugger's probe.
UNSAVED = "unsaved"
# Marks a `Bytes` field that takes no room: it shows all the fields above it as one array, so a
# page table can point into RAM and ROM alike. `offset_of` tells where each lies within it.
OVERLAY = "overlay"

Element: TypeAlias = "str | type[Record]"


@dataclass(frozen=True)
class Array:
    """The kind of an array: its element is a `struct` format letter or a record class."""

    element: Element

    @property
    def element_size(self) -> int:
        element = self.element
        return struct.calcsize(element) if isinstance(element, str) else element._size


@dataclass(frozen=True)
class Field:
    name: str
    owner: str
    kind: Any  # int, bool, float, an Array or a record class
    offset: int
    count: int
    saved: bool
    default: float
    is_overlay: bool = False

    @property
    def size(self) -> int:
        if isinstance(self.kind, Array):
            return self.count * self.kind.element_size
        return self.kind._size if is_record(self.kind) else SCALAR_SIZE


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


def kind_of(annotation: Any) -> Any:
    """Reduce an annotation to None, int, bool, float, an Array, a record class or a tuple."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return Array(arguments[1]) if arguments[0] is memoryview else kind_of(arguments[0])
    if origin is list:
        return Array(arguments[0])
    if origin is tuple:
        return tuple(kind_of(argument) for argument in arguments)
    if annotation in (None, int, bool, float) or is_record(annotation):
        return annotation
    if isinstance(annotation, enum.EnumType):
        return int
    raise TypeError(f"compiled code has no type for {annotation!r}")


def _scalar(field: Field) -> property:
    slot = field.offset // SCALAR_SIZE

    def get_int(record: Record) -> int:
        return record._ints[slot]

    def get_bool(record: Record) -> bool:
        return record._ints[slot] != 0

    def set_int(record: Record, value: int) -> None:
        record._ints[slot] = value

    def get_float(record: Record) -> float:
        return record._memory.cast("d")[slot]

    def set_float(record: Record, value: float) -> None:
        record._memory.cast("d")[slot] = value

    if field.kind is float:
        return property(get_float, set_float)
    return property(get_bool if field.kind is bool else get_int, set_int)


class Record:
    """A subclass starts with its base's fields, so it can be passed wherever the base can."""

    _fields: ClassVar[dict[str, Field]] = {}
    _size: ClassVar[int] = 0

    def __init_subclass__(cls) -> None:
        cls._fields = dict(cls._fields)
        owner = f"{cls.__module__}.{cls.__qualname__}"
        for name, annotation in cls.__annotations__.items():
            if name in cls._fields:
                raise TypeError(f"{owner} declares {name} again")
            notes = getattr(annotation, "__metadata__", ())
            count = next((note for note in notes if isinstance(note, int)), 0)
            kind, default = kind_of(annotation), cls.__dict__.get(name, 0)
            if OVERLAY in notes:
                cls._fields[name] = Field(name, owner, kind, 0, cls._size, False, 0, True)
                continue
            field = Field(name, owner, kind, cls._size, count, UNSAVED not in notes, default)
            cls._fields[name] = field
            cls._size += -(-field.size // SCALAR_SIZE) * SCALAR_SIZE
            if kind in (int, bool, float):
                setattr(cls, name, _scalar(field))

    def __init__(self, memory: memoryview | None = None) -> None:
        if memory is None:
            # Pages that are never touched, such as most of a cartridge's space, cost nothing.
            memory = memoryview(mmap.mmap(-1, self._size, access=mmap.ACCESS_COPY))
        self._memory = memory
        self._ints = memory.cast("q")
        self._address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        for field in self._fields.values():
            if field.kind not in (int, bool, float):
                setattr(self, field.name, _view(field, memory))
            elif field.default:
                setattr(self, field.name, field.default)


def _view(field: Field, memory: memoryview) -> Any:
    part: Any = memory[field.offset : field.offset + field.size]
    if not isinstance(field.kind, Array):
        return field.kind(part)
    element, size = field.kind.element, field.kind.element_size
    if isinstance(element, str):
        return part.cast(element)
    return [element(part[start : start + size]) for start in range(0, len(part), size)]


def leaves(cls: type[Record]) -> Iterator[Field]:
    """Every scalar and plain array, named by its path and placed from the start of `cls`."""
    for field in cls._fields.values():
        if is_record(field.kind):
            inner, places = field.kind, [(field.name, field.offset)]
        elif isinstance(field.kind, Array) and is_record(field.kind.element):
            inner, size = field.kind.element, field.kind.element_size
            places = [(f"{field.name}[{n}]", field.offset + n * size) for n in range(field.count)]
        else:
            if not field.is_overlay:
                yield field
            continue
        parts = list(leaves(inner))
        for path, offset in places:
            for part in parts:
                yield replace(
                    part,
                    name=f"{path}.{part.name}",
                    offset=offset + part.offset,
                    saved=field.saved and part.saved,
                )


def memory_of(record: Record) -> memoryview:
    """The record's bytes."""
    return record._memory


def offset_of(cls: type[Record], name: str, element: int = 0) -> int:
    """Where a field starts, or that element of an array."""
    field = cls._fields[name]
    return field.offset + (element and element * field.kind.element_size)
