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
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

from machines.amiga.firmware import catalogue
from machines.amiga.firmware.memory import ADDRESS_MASK
from machines.amiga.firmware.traps import Trap
from machines.core.calls import Call, Calls, F, Function, parameters_of
from machines.core.integers import signed
from machines.core.structures import Structure

if TYPE_CHECKING:
    from machines.amiga.firmware.system import System

T = TypeVar("T")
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


def _reader(annotation: Any) -> tuple[int, Reader]:
    kind, (*readers, register) = annotation.__origin__, annotation.__metadata__
    if issubclass(kind, Structure):
        readers = [lambda system, value: kind(system, value & ADDRESS_MASK)]
    return REGISTERS.index(register), readers[0] if readers else _PLAIN_READERS[kind]


@dataclass
class LibraryCall(Call):
    cycles: int
    blits: bool  # it touches pixels, so the program's own blit must end first
    title: str  # where the function's own name isn't the call's

    @property
    def name(self) -> str:
        return self.title or super().name

    @functools.cached_property
    def readers(self) -> list[tuple[int, Reader]]:
        """Each parameter's register, and how it is read."""
        return [_reader(annotation) for annotation in self.parameters.values()]


CALLS = Calls[int, LibraryCall]()  # by trap
COMMANDS: dict[str, Calls[int, Call]] = {}  # by device
SETUPS: dict[str, tuple[type[Any], Function]] = {}


class Interface:
    """Declares the calls of one part of the catalogue."""

    def __init__(self, name: str) -> None:
        self.name = name

    def call(
        self, offset: int, cycles: int = USUAL_CYCLES, blits: bool = False, name: str = ""
    ) -> Callable[[F], F]:
        trap = catalogue.trap_of(self.name, offset)
        return CALLS.declare([trap], lambda function: LibraryCall(function, cycles, blits, name))

    def setup(self, function: F) -> F:
        """Fills in the base, whose structure is that of the function's second parameter."""
        (base,) = parameters_of(function).values()
        SETUPS[self.name] = base, function
        return function


# Those whose calls are spread over several modules.
EXEC, DOS = Interface("exec.library"), Interface("dos.library")
GRAPHICS, INTUITION = Interface("graphics.library"), Interface("intuition.library")


def trap(number: Trap, cycles: int = USUAL_CYCLES) -> Callable[[F], F]:
    """Declares a service for the ROM's own code."""
    return Interface("rom").call(-catalogue.VECTOR * (number + 1), cycles)


@functools.cache
def load(part: catalogue.Part, whole: bool = True) -> None:
    for module in (part.module + " " + part.further * whole).split():
        importlib.import_module(f"{__package__}.{module}")
