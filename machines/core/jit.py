"""Marks the functions that are compiled. Importing this doesn't import numba.

A marked function stays an ordinary Python function, so firmware and tests can call it too. Only
a call to an `entry` crosses into native code. docs/architecture.md lists what compiles.
"""

import array
import enum
import functools
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# numba's own switch: run everything as slow Python, for a traceback or a debugger.
INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT") == "1"


class Role(enum.Enum):
    INLINE = enum.auto()
    CALLED = enum.auto()
    ENTRY = enum.auto()
    PIN = enum.auto()


@dataclass(eq=False)
class Marked:
    """What the compiler knows about a function."""

    function: Any
    role: Role
    cases: int = 0
    is_rare: bool = False
    wiring: dict[type, "Marked"] = field(default_factory=dict)

    @property
    def symbol(self) -> str:
        return f"{self.function.__module__}.{self.function.__qualname__}"

    def wired_for(self, board: type) -> "Marked | None":
        return next((self.wiring[base] for base in board.__mro__ if base in self.wiring), None)


def marking_of(value: object) -> Marked | None:
    marking = getattr(value, "marking", None)
    return marking if isinstance(marking, Marked) else None


def _mark(callable_: F, marking: Marked) -> F:
    cast(Any, callable_).marking = marking
    return callable_


def inline(function: F) -> F:
    """Copied into each caller. For the hot path: everything inlined costs compile time."""
    return _mark(function, Marked(function, Role.INLINE))


def compiled(function: F) -> F:
    """Compiled once and called."""
    return _mark(function, Marked(function, Role.CALLED))


def rare(function: F) -> F:
    """As `compiled`, and callers keep the ways that lead to it out of their hot path."""
    return _mark(function, Marked(function, Role.CALLED, is_rare=True))


def jump_table(cases: int) -> Callable[[F], F]:
    """Inline one copy for each value of the last argument below `cases`, behind a jump table.

    Each copy is simplified for its constant, so a readable decode tree costs nothing to run.
    Other values do nothing, and give a result of zeros.
    """
    return lambda function: _mark(function, Marked(function, Role.INLINE, cases))


def entry(function: F) -> F:
    """Runs as native code, without the GIL, when Python calls it. Returns None, int or bool.

    The entries of one module are compiled and loaded together, at the first call of any.
    """
    marking = Marked(function, Role.ENTRY)
    if INTERPRETED:
        return _mark(function, marking)
    native: Callable[..., Any] | None = None

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal native
        if native is None:
            from machines.core.compiler.loader import native_function

            native = native_function(marking)
        return native(*arguments)

    return _mark(cast(F, call), marking)


def pin(declaration: F) -> F:
    """Declares what a CPU needs from its board. Each board supplies it through `wired`."""
    marking = Marked(declaration, Role.PIN)

    @functools.wraps(declaration)
    def call(board: Any, *arguments: Any) -> Any:
        chosen = marking.wired_for(type(board))
        if chosen is None:
            raise TypeError(f"{type(board).__name__} doesn't wire {marking.symbol}")
        return chosen.function(board, *arguments)

    return _mark(cast(F, call), marking)


def wired(to_pin: Callable[..., Any]) -> Callable[[F], F]:
    """Connect a marked function to a pin, for the board class of its first parameter."""

    def connect(function: F) -> F:
        board = next(iter(function.__annotations__.values()))
        cast(Any, to_pin).marking.wiring[board] = cast(Any, function).marking
        return function

    return connect


def table(element: str, values: Iterable[int] | Iterable[float]) -> memoryview:
    """A constant array for compiled code. `element` is a `struct` letter, as in `records`."""
    return memoryview(array.array(element, cast(Any, values))).toreadonly()
