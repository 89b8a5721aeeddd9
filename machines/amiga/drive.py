"""A floppy drive's motor, head and status lines. Every line is active when low."""

from enum import IntEnum

from machines.core.board import NEVER
from machines.core.jit import inline
from machines.core.records import Record

LAST_CYLINDER = 83
SPIN_UP = 2_500_000  # cycles: about 0.35 s


class Line(IntEnum):
    """From CIA-B's port B."""

    STEP = 0x01
    DIR = 0x02  # high: towards cylinder 0
    SIDE = 0x04
    SEL0 = 0x08
    MTR = 0x80


class Signal(IntEnum):
    """To CIA-A's port A."""

    CHNG = 0x04
    WPRO = 0x08
    TK0 = 0x10
    RDY = 0x20


class Drive(Record):
    connected: bool
    cylinder: int
    motor: bool
    ready_at: int
    inserted: bool
    inserted_at: int = NEVER  # a disk is on its way in
    protected: bool
    changes: int
    changed: bool = True  # no step has been made with this disk in


@inline
def is_turning(drive: Drive) -> bool:
    return drive.motor and drive.inserted


@inline
def track(drive: Drive, lines: int) -> int:
    return (2 * drive.cylinder + (not lines & Line.SIDE)) & 0xFF


@inline
def control(drive: Drive, select: int, before: int, lines: int, cycles: int) -> None:
    """The motor line is latched as the drive is selected; the head moves as a pulse ends."""
    if not drive.connected:
        return
    if before & select and not lines & select:
        is_on = not before & lines & Line.MTR
        if is_on and not drive.motor:
            drive.ready_at = cycles + SPIN_UP
        drive.motor = is_on
    if not before & select and lines & ~before & Line.STEP:
        cylinder = drive.cylinder + (-1 if lines & Line.DIR else 1)
        drive.cylinder = max(0, min(cylinder, LAST_CYLINDER))
        drive.changed &= not drive.inserted


@inline
def signals(drive: Drive, is_external: bool, cycles: int) -> int:
    """Those that it pulls low. With its motor off, an external drive sends its type, all ones."""
    if not drive.connected:
        return 0
    is_ready = drive.inserted and cycles >= drive.ready_at if drive.motor else is_external
    return (
        Signal.CHNG * drive.changed
        | Signal.WPRO * (drive.protected or not drive.inserted)
        | Signal.TK0 * (drive.cylinder == 0)
        | Signal.RDY * is_ready
    )


@inline
def settle(drive: Drive, cycles: int) -> bool:
    """Whether a disk has just arrived."""
    if cycles < drive.inserted_at:
        return False
    drive.inserted, drive.inserted_at = True, NEVER
    drive.changes += 1
    return True
