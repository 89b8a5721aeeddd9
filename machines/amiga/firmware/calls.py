"""How library calls are declared.

    @GRAPHICS.call(-240, cycles=60)
    def Move(system: System, port: A1[RastPort], x: D0[Short], y: D1[Short]) -> None: ...

An annotation names the register and how to read it: as an unsigned `int`, one of the narrower
types below, a `bool`, a C `str` or a structure. A result other than None goes to D0 and sets the
condition codes. Every other register is kept. A call that must wait, or call the guest, returns
steps instead (`machines/core/steps.py` and `flow.py`).
"""

import functools
import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from machines.amiga.firmware import catalogue
from machines.amiga.firmware.catalogue import Trap
from machines.amiga.firmware.memory import ADDRESS_MASK
from machines.core import steps
from machines.core.integers import signed
from machines.core.structures import Structure

if TYPE_CHECKING:
    from machines.amiga.firmware.system import System

T = TypeVar("T")
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])
Reader: TypeAlias = "Callable[[System, int], Any]"

REGISTERS = [f"{kind}{number}" for kind in "da" for number in range(8)]

D0: TypeAlias = Annotated[T, "d0"]
D1: TypeAlias = Annotated[T, "d1"]
D2: TypeAlias = Annotated[T, "d2"]
D3: TypeAlias = Annotated[T, "d3"]
D4: TypeAlias = Annotated[T, "d4"]
D5: TypeAlias = Annotated[T, "d5"]
D6: TypeAlias = Annotated[T, "d6"]
D7: TypeAlias = Annotated[T, "d7"]
A0: TypeAlias = Annotated[T, "a0"]
A1: TypeAlias = Annotated[T, "a1"]
A2: TypeAlias = Annotated[T, "a2"]
A3: TypeAlias = Annotated[T, "a3"]
A5: TypeAlias = Annotated[T, "a5"]
A6: TypeAlias = Annotated[T, "a6"]

Long: TypeAlias = Annotated[int, lambda _, value: signed(value, 32)]
Short: TypeAlias = Annotated[int, lambda _, value: signed(value, 16)]
Byte: TypeAlias = Annotated[int, lambda _, value: signed(value, 8)]
UShort: TypeAlias = Annotated[int, lambda _, value: value & 0xFFFF]
UByte: TypeAlias = Annotated[int, lambda _, value: value & 0xFF]

_PLAIN_READERS: dict[type, Reader] = {
    int: lambda _, value: value,
    bool: lambda _, value: value & 0xFFFF != 0,
    str: lambda system, value: system.string(value),
}
USUAL_CYCLES = 200


class OutOfMemory(Exception):
    """The call in progress fails with a result of zero."""


@dataclass(frozen=True)
class Call:
    name: str
    function: Callable[..., steps.Outcome]
    parameters: tuple[tuple[str, int, Reader], ...]  # a name, a register, and how it is read
    cycles: int
    blits: bool  # it touches pixels, so the program's own blit must end first


CALLS: dict[int, Call] = {}  # by trap
SETUPS: "dict[str, tuple[type[Any], Callable[[System, Any], None]]]" = {}


def _is_structure(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Structure)


def _parameter(name: str, annotation: Any) -> tuple[str, int, Reader]:
    kind, (*readers, register) = annotation.__origin__, annotation.__metadata__
    if _is_structure(kind):
        readers = [lambda system, value: kind(system, value & ADDRESS_MASK)]
    return name, REGISTERS.index(register), readers[0] if readers else _PLAIN_READERS[kind]


def _annotations(function: Callable[..., Any]) -> list[tuple[str, Any]]:
    return [item for item in function.__annotations__.items() if item[0] != "return"][1:]


class Interface:
    """Declares the calls of one part of the catalogue."""

    def __init__(self, name: str) -> None:
        self.name = name

    def call(
        self, offset: int, cycles: int = USUAL_CYCLES, blits: bool = False, name: str = ""
    ) -> Callable[[F], F]:
        def declare(function: F) -> F:
            parameters = tuple(_parameter(*item) for item in _annotations(function))
            title = name or function.__name__
            trap = catalogue.trap_of(self.name, offset)
            CALLS[trap] = Call(title, function, parameters, cycles, blits)
            return function

        return declare

    def setup(self, function: F) -> F:
        """Fills in the base, whose structure is that of the function's second parameter."""
        SETUPS[self.name] = _annotations(function)[0][1], function
        return function


def trap(number: Trap, cycles: int = USUAL_CYCLES) -> Callable[[F], F]:
    """Declares a service for the ROM's own code."""
    return Interface("rom").call(-catalogue.VECTOR * (number + 1), cycles)


@functools.cache
def load(part: catalogue.Part, whole: bool = True) -> None:
    for module in (part.module + " " + part.further * whole).split():
        importlib.import_module(f"{__package__}.{module}")


def step(function: "Callable[Concatenate[System, P], steps.Outcome]") -> Callable[P, steps.Step]:
    """As `steps.step`. Structures are stored as addresses, and are views again when it runs."""
    kinds = [kind if _is_structure(kind) else None for _, kind in _annotations(function)]

    @functools.wraps(function)
    def with_views(system: "System", *arguments: Any) -> steps.Outcome:
        pairs = zip(kinds, arguments, strict=False)
        run: Callable[..., steps.Outcome] = function
        return run(system, *(kind(system, value) if kind else value for kind, value in pairs))

    deferred = steps.step(with_views)

    @functools.wraps(function)
    def with_addresses(*arguments: Any) -> steps.Step:
        return deferred(*(int(value) if isinstance(value, int) else value for value in arguments))

    return with_addresses  # type: ignore[return-value]
