"""Declares the BDOS's functions.

    @call(0x1A)
    def set_dma(dos: "Dos", de: int) -> int: ...

A parameter is a register of the caller. The result goes to A, and any further ones into
`dos.guest`. A function that raises FileSystemError gives its `failure`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from machines.core.calls import Call, Calls, F

DONE, END_OF_FILE, DISK_FULL, FAILED = 0x00, 0x01, 0x01, 0xFF


@dataclass
class DosCall(Call):
    failure: int
    as_cpm: bool  # CP/M's functions return their result in HL too, and clear B


CALLS = Calls[int, DosCall]()


def call(*numbers: int, failure: int = FAILED, as_cpm: bool = True) -> Callable[[F], F]:
    return CALLS.declare(numbers, lambda function: DosCall(function, failure, as_cpm))
