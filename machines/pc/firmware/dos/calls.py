"""Declares INT 21h's functions.

    @call(0x3E)
    def close(dos: "Dos", bx: int) -> None: ...

A parameter is a register of the caller, or `path` for the string at DS:DX. Results go into
`dos.frame`. A function raises DosError to fail, and may return steps.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from machines.core.calls import Call, Calls, F


class Reports(Enum):
    """How a function tells that it failed."""

    NEVER = auto()
    BY_CARRY = auto()  # with the code in AX
    BY_AL = auto()  # FFh, and otherwise 0


@dataclass
class DosCall(Call):
    reports: Reports


CALLS = Calls[int, DosCall]()


def call(*numbers: int, reports: Reports = Reports.BY_CARRY) -> Callable[[F], F]:
    return CALLS.declare(numbers, lambda function: DosCall(function, reports))


def plain_call(*numbers: int) -> Callable[[F], F]:
    return call(*numbers, reports=Reports.NEVER)


def fcb_call(*numbers: int) -> Callable[[F], F]:
    return call(*numbers, reports=Reports.BY_AL)
