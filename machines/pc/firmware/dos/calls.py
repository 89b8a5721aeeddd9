"""Declares INT 21h's functions.

    @call(0x3E)
    def close(dos: "Dos", bx: int) -> None: ...

A parameter is a register of the caller, or `path` for the string at DS:DX. Results go into
`dos.frame`. A function raises DosError to fail, and may return steps.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Reports(Enum):
    """How a function tells that it failed."""

    NEVER = auto()
    BY_CARRY = auto()  # with the code in AX
    BY_AL = auto()  # FFh, and otherwise 0


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    parameters: tuple[str, ...]
    reports: Reports


CALLS: dict[int, Call] = {}


def call(*numbers: int, reports: Reports = Reports.BY_CARRY) -> Callable[[F], F]:
    def declare(function: F) -> F:
        parameters = tuple(inspect.signature(function).parameters)[1:]
        CALLS.update(dict.fromkeys(numbers, Call(function, parameters, reports)))
        return function

    return declare


def plain_call(*numbers: int) -> Callable[[F], F]:
    return call(*numbers, reports=Reports.NEVER)


def fcb_call(*numbers: int) -> Callable[[F], F]:
    return call(*numbers, reports=Reports.BY_AL)
