"""The chip's record."""

from typing import Annotated

from machines.core.records import UNSAVED, Bytes, Record


class V9938(Record):
    tms9918: Annotated[bool, UNSAVED]
    pal: Annotated[bool, UNSAVED]  # which TMS9918 it is; a V9938 has a register for this
    next_event: int  # in CPU cycles
    interrupt: bool
    registers: Annotated[Bytes, 64]
    vram: Annotated[Bytes, 0x20000]
