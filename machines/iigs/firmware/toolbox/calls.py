"""How a tool call is declared: one function, whose annotations are its stack layout.

    @tool(0x1902)
    def set_handle_size(system: System, size: Long, handle: Handle) -> None:
        if ...:
            raise CallError(Error.HANDLE)

Parameters stand in the order in which they are pushed. A Record class stands for a pointer to
one, and `bool` for a word. Several results are a tuple, the deepest on the stack first. A call
that waits or calls the guest returns steps, and declares its result as `Later[Word]`. The function
stays as it is, so other tool sets call it directly.

Every set gets BootInit, Version, Reset and Status, and an empty StartUp and ShutDown, unless it
declares its own. A test holds each name and layout against calls.tsv.
"""

import functools
import inspect
import struct
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, TypeVar

from machines.core.calls import Call, Calls, F
from machines.core.steps import RESULT, Outcome, Step, step
from machines.iigs.firmware.system import System, SystemData
from machines.iigs.firmware.system.calling import (
    CallError,
    Registers,
    call_guest,
    give,
    pause,
    wait,
    wait_until,
)
from machines.iigs.firmware.system.records import Record
from machines.iigs.memory import ADDRESS_MASK

__all__ = [
    "RESULT", "CString", "CallError", "Handle", "Integer", "Later", "Long", "LongInteger",
    "Outcome", "PascalString", "Passed", "Pointer", "Registers", "Step", "System", "SystemData",
    "Word", "WordString", "call_guest", "give", "on_tick", "pause", "routine", "step", "tool",
    "varying_tool", "wait", "wait_until",
]  # fmt: skip

T = TypeVar("T")

TRUE = 0xFFFF
NO_RESULT = b""  # leaves the stack alone, for a variant of a call that programs give no room
USUAL_CYCLES = 450


@dataclass(frozen=True)
class Passed:
    """How a value goes over the stack. `letter` is `struct`'s; `load` and `store` convert."""

    letter: str
    load: Callable[[System, int], Any] | None = None
    store: Callable[[Any], int] = int

    @property
    def size(self) -> int:
        return struct.calcsize("<" + self.letter)


def _at(read: Callable[[System, int], Any]) -> Passed:
    return Passed("I", lambda system, address: read(system, address & ADDRESS_MASK))


Word: TypeAlias = Annotated[int, Passed("H")]
Integer: TypeAlias = Annotated[int, Passed("h")]
Long: TypeAlias = Annotated[int, Passed("I")]
LongInteger: TypeAlias = Annotated[int, Passed("i")]
Pointer: TypeAlias = Annotated[int, Passed("I", lambda system, value: value & ADDRESS_MASK)]
Handle: TypeAlias = Pointer
# Pointers to text, which arrives already read.
PascalString: TypeAlias = Annotated[bytes, _at(System.pascal_string)]
CString: TypeAlias = Annotated[bytes, _at(System.c_string)]
WordString: TypeAlias = Annotated[bytes, _at(System.word_string)]
Later: TypeAlias = typing.Union[T, Step, list[Step], None]  # noqa: UP007 - T has no `|` with these

_BOOLEAN = Passed("H", lambda system, value: value != 0, lambda value: TRUE if value else 0)


def _passed(annotation: Any) -> Passed:
    if annotation is bool:
        return _BOOLEAN
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return Passed("I", lambda system, address: system.view(annotation, address))
    for note in getattr(annotation, "__metadata__", ()):
        if isinstance(note, Passed):
            return note
    raise TypeError(f"{annotation!r} doesn't say how it goes over the stack")


def _results(annotation: Any) -> list[Passed]:
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        annotation = typing.get_args(annotation)[0]
    if annotation in (None, types.NoneType, Outcome):
        return []
    is_tuple = typing.get_origin(annotation) is tuple
    return [_passed(each) for each in (typing.get_args(annotation) if is_tuple else [annotation])]


class Signature:
    def __init__(self, function: Callable[..., Any]) -> None:
        signature = inspect.signature(function, eval_str=True)
        parameters = [p for p in signature.parameters.values() if p.kind is not p.KEYWORD_ONLY][1:]
        self.names = [parameter.name for parameter in parameters]
        self.parameters = [_passed(parameter.annotation) for parameter in parameters]
        self.results = _results(signature.return_annotation)
        self.layout = struct.Struct("<" + "".join(p.letter for p in reversed(self.parameters)))
        self.result_size = sum(result.size for result in self.results)

    def convert(self, system: System, numbers: tuple[int, ...]) -> list[Any]:
        pairs = zip(self.parameters, numbers, strict=True)
        return [kind.load(system, number) if kind.load else number for kind, number in pairs]

    def pack(self, result: Any) -> bytes:
        if result is None or not self.results:
            return bytes(self.result_size)
        pairs = zip(self.results, result if len(self.results) > 1 else [result], strict=True)
        return b"".join(
            (kind.store(value) % (1 << 8 * kind.size)).to_bytes(kind.size, "little")
            for kind, value in reversed(list(pairs))
        )


@dataclass
class ToolCall(Call):
    cycles: int = USUAL_CYCLES
    is_varying: bool = False

    @functools.cached_property
    def signature(self) -> Signature:
        return Signature(self.function)


# By number; a routine by its name.
CALLS = Calls[int | str, ToolCall]()
# Offered a program's call first, with the numbers that it pushed. A step replaces the call.
DETOURS: dict[int | str, Callable[..., Step | None]] = {}
TICK_HOOKS: dict[int, Callable[[System], None]] = {}


def tool(number: int, cycles: int = USUAL_CYCLES) -> Callable[[F], F]:
    """`number` is as in X: the function, then the set. The call costs `cycles` at least."""
    return CALLS.declare([number], lambda function: ToolCall(function, cycles))


def varying_tool(number: int) -> Callable[[F], F]:
    """For SANE, whose layout depends on an operation word. The function gets the address of that,
    sets any flags and registers itself, and returns the size of its arguments."""
    return CALLS.declare([number], lambda function: ToolCall(function, is_varying=True))


def routine(function: F) -> F:
    """Like a tool call, but the guest reaches it by JSL to `dispatcher.address_of(function)`,
    as it does a standard definition procedure. States hold its name."""
    return CALLS.declare([function.__name__], ToolCall)(function)


def on_tick(tool_set: int) -> Callable[[F], F]:
    """Runs in each vertical-blanking interrupt while that set is started. It can't use steps."""

    def declare(function: F) -> F:
        TICK_HOOKS[tool_set] = function
        return function

    return declare
