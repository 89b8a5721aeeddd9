"""A machine's memory and registers, as scripts index them."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, overload

from machines.core.errors import BadUsage
from machines.core.machine import Machine, MemorySpace


class UnknownName(BadUsage, KeyError):
    def __init__(self, what: str, name: object, valid: Iterable[str]) -> None:
        super().__init__(f"there is no {what} {name!r}; use {', '.join(valid)}")

    def __str__(self) -> str:
        return str(self.args[0])


class OutOfRange(BadUsage, IndexError):
    pass


class Memory:
    """An address gives an int, and a slice gives bytes."""

    def __init__(self, machine: Machine[Any], space: MemorySpace) -> None:
        self._machine, self._space = machine, space

    def __len__(self) -> int:
        return self._space.size

    def _address(self, index: int) -> int:
        if not 0 <= operator.index(index) < len(self):
            raise OutOfRange(f"{index:#x} is outside this memory, which ends at {len(self) - 1:#x}")
        return int(index)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> bytes: ...
    def __getitem__(self, index: int | slice) -> int | bytes:
        if not isinstance(index, slice):
            return self._space.peek(self._address(index))
        if self._space.view is not None:
            return bytes(self._space.view[index])
        return bytes(map(self._space.peek, range(len(self))[index]))

    def __setitem__(self, index: int | slice, value: Any) -> None:
        addresses = range(len(self))[index] if isinstance(index, slice) else [self._address(index)]
        values = list(value) if isinstance(index, slice) else [value]
        if len(values) != len(addresses) or not all(0 <= byte <= 0xFF for byte in values):
            raise BadUsage(f"give exactly {len(addresses)} byte(s), each from 0 to 255")
        self._machine.edits += 1
        for address, byte in zip(addresses, values, strict=True):
            self._space.poke(address, int(byte))


class Spaces(Mapping[str, Memory]):
    def __init__(self, machine: Machine[Any]) -> None:
        self._machine, self._spaces = machine, machine.spaces()

    def __getitem__(self, name: str) -> Memory:
        if name not in self._spaces:
            raise UnknownName("memory", name, self._spaces)
        return Memory(self._machine, self._spaces[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._spaces)

    def __len__(self) -> int:
        return len(self._spaces)


class Registers(Mapping[str, int]):
    def __init__(self, machine: Machine[Any]) -> None:
        self._machine, self._processor = machine, machine.processor

    def _known(self, name: str) -> str:
        if str(name).lower() not in self._processor.widths:
            raise UnknownName("register", name, self)
        return name.lower()

    def __getitem__(self, name: str) -> int:
        return self._processor.get(self._known(name))

    def __setitem__(self, name: str, value: int) -> None:
        """A negative value is stored as its two's complement."""
        width = self._processor.widths[self._known(name)]
        if not -(1 << width - 1) <= operator.index(value) < 1 << width:
            raise BadUsage(f"{value:#x} doesn't fit the {width} bits of {name}")
        self._machine.edits += 1
        self._processor.set(self._known(name), int(value) & (1 << width) - 1)

    def __iter__(self) -> Iterator[str]:
        return iter(self._processor.widths)

    def __len__(self) -> int:
        return len(self._processor.widths)

    def __repr__(self) -> str:
        return " ".join(f"{name}={self[name]:x}" for name in self._processor.shown)
