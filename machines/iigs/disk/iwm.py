"""The Integrated Woz Machine and two 3.5-inch drives, at the level of whole disk bytes.

The track under the head is in the record, and Python is asked for it when another is wanted.
Seeking takes no time. There is no 5.25-inch drive.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.board import Board, request_trap
from machines.core.jit import compiled, inline
from machines.core.records import Bytes, Record
from machines.iigs.timing import CLOCK_RATE
from machines.iigs.traps import Trap

CYLINDERS = 80
LONGEST_TRACK = 10_000
NO_TRACK = -1
BYTE_TIME = CLOCK_RATE * 16 // 1_000_000
# A reader may lag by this many bytes and lose none, since the CPU's timing is approximate.
SLACK = 3
TACHOMETER_BYTES = 79  # in half of one of its 60 pulses a turn

# In DISKREG.
SEL = 0x80
ENABLE_35 = 0x40
# In the status and handshake registers.
SENSE = 0x80
DRIVE_ENABLED = 0x20
MODE_BITS = 0x1F
READY = 0x80
NO_UNDERRUN = 0x40


class Line(IntEnum):
    """Each has an address that clears it and one that sets it."""

    CA0 = 0x01
    CA1 = 0x02
    CA2 = 0x04
    LSTRB = 0x08
    ENABLE = 0x10
    SELECT = 0x20
    Q6 = 0x40
    Q7 = 0x80


class Sense(IntEnum):
    """What the drive is asked: CA1, CA0, SEL and CA2, as Apple's firmware numbers them."""

    OUTWARD = 0x0
    LOWER_HEAD = 0x1
    EMPTY = 0x2
    UPPER_HEAD = 0x3
    WRITABLE = 0x6
    MOTOR_OFF = 0x8
    OFF_TRACK_0 = 0xA
    NOT_READY = 0xB
    SWITCHED = 0xC
    TACHOMETER = 0xE
    NOT_INSTALLED = 0xF
    NOT_CONNECTED = 0xD


class Command(IntEnum):
    INWARD = 0x0
    OUTWARD = 0x1
    FORGET_SWITCH = 0x3
    STEP = 0x4
    MOTOR_ON = 0x8
    MOTOR_OFF = 0x9
    EJECT = 0xD


class Drive(Record):
    loaded: bool
    protected: bool
    switched: bool
    spinning: bool
    outward: bool
    cylinder: int
    head: int


class Iwm(Record):
    lines: int
    mode: int
    disk_register: int
    drives: Annotated[list[Drive], 2]
    position: int  # of the last byte read or written, in byte times since power-on
    written_at: int
    track_number: int = NO_TRACK
    track_length: int = 1
    dirty: bool
    track: Annotated[Bytes, LONGEST_TRACK]


@inline
def selected(iwm: Iwm) -> int:
    return 1 if iwm.lines & Line.SELECT else 0


@inline
def wanted_track(iwm: Iwm) -> int:
    """Numbered through both drives, by cylinder and then head."""
    drive = iwm.drives[selected(iwm)]
    return (selected(iwm) * CYLINDERS + drive.cylinder) * 2 + drive.head


@inline
def is_enabled(iwm: Iwm) -> bool:
    return iwm.lines & Line.ENABLE != 0 and iwm.disk_register & ENABLE_35 != 0


@inline
def _function(iwm: Iwm) -> int:
    return (iwm.lines & 3) << 2 | iwm.disk_register >> 6 & 2 | iwm.lines >> 2 & 1


@inline
def _sense(drive: Drive, function: int, cycles: int) -> bool:
    match function:
        case Sense.OUTWARD:
            return drive.outward
        case Sense.EMPTY:
            return not drive.loaded
        case Sense.WRITABLE:
            return not drive.protected
        case Sense.MOTOR_OFF:
            return not drive.spinning
        case Sense.OFF_TRACK_0:
            return drive.cylinder != 0
        case Sense.NOT_READY:
            return not (drive.spinning and drive.loaded)
        case Sense.SWITCHED:
            return drive.switched
        case Sense.TACHOMETER | Sense.LOWER_HEAD | Sense.UPPER_HEAD:
            return cycles // (BYTE_TIME * TACHOMETER_BYTES) & 1 != 0
        case Sense.NOT_INSTALLED | Sense.NOT_CONNECTED:
            return False
    return True  # double-sided, and not stepping


@inline
def _obey(drive: Drive, command: int) -> None:
    match command:
        case Command.INWARD | Command.OUTWARD:
            drive.outward = command == Command.OUTWARD
        case Command.FORGET_SWITCH:
            drive.switched = False
        case Command.STEP:
            step = -1 if drive.outward else 1
            drive.cylinder = max(0, min(drive.cylinder + step, CYLINDERS - 1))
        case Command.MOTOR_ON | Command.MOTOR_OFF:
            drive.spinning = command == Command.MOTOR_ON
        case Command.EJECT:
            drive.loaded, drive.spinning, drive.switched = False, False, True


@compiled
def _switch(iwm: Iwm, board: Board, address: int) -> None:
    line, before = 1 << (address >> 1 & 7), iwm.lines
    iwm.lines = before | line if address & 1 else before & ~line
    if is_enabled(iwm) and iwm.lines & ~before & Line.LSTRB:
        _obey(iwm.drives[selected(iwm)], _function(iwm))
    if iwm.dirty and not iwm.lines & Line.Q7:
        request_trap(board, Trap.TRACK)
    elif iwm.lines & ~before & Line.ENABLE and not iwm.dirty:
        iwm.track_number = NO_TRACK  # block calls may have changed the disk meanwhile


@inline
def write_disk_register(iwm: Iwm, value: int) -> None:
    iwm.disk_register = value & (SEL | ENABLE_35)


@inline
def _has_track(iwm: Iwm, board: Board) -> bool:
    drive = iwm.drives[selected(iwm)]
    if not (is_enabled(iwm) and drive.loaded and drive.spinning):
        return False
    if iwm.track_number != wanted_track(iwm):
        request_trap(board, Trap.TRACK)
    return iwm.track_number == wanted_track(iwm)


@inline
def _read_data(iwm: Iwm, board: Board) -> int:
    """Each byte is seen once. Until the next is complete, bit 7 is clear."""
    if not _has_track(iwm, board):
        return 0 if is_enabled(iwm) else 0xFF
    passing = board.cycles // BYTE_TIME
    if passing <= iwm.position:
        return 0
    iwm.position = iwm.position + 1 if passing - iwm.position <= SLACK else passing
    return iwm.track[iwm.position % iwm.track_length]


@compiled
def read(iwm: Iwm, board: Board, address: int) -> int:
    _switch(iwm, board, address)
    drive, function = iwm.drives[selected(iwm)], _function(iwm)
    if iwm.lines & Line.Q7:
        return READY | (NO_UNDERRUN if board.cycles < iwm.written_at + SLACK * BYTE_TIME else 0)
    if is_enabled(iwm) and not address & 1 and function & ~2 == Sense.LOWER_HEAD:
        drive.head = function >> 1
    if iwm.lines & Line.Q6:
        sense = not is_enabled(iwm) or _sense(drive, function, board.cycles)
        return sense * SENSE | (DRIVE_ENABLED if iwm.lines & Line.ENABLE else 0) | iwm.mode
    return 0 if address & 1 else _read_data(iwm, board)


@compiled
def write(iwm: Iwm, board: Board, address: int, value: int) -> None:
    was_writing = iwm.lines & Line.Q7
    _switch(iwm, board, address)
    if not address & 1 or ~iwm.lines & (Line.Q6 | Line.Q7):
        return
    if not iwm.lines & Line.ENABLE:
        iwm.mode = value & MODE_BITS
    elif _has_track(iwm, board) and not iwm.drives[selected(iwm)].protected:
        iwm.position = (iwm.position if was_writing else board.cycles // BYTE_TIME) + 1
        iwm.track[iwm.position % iwm.track_length] = value
        iwm.written_at, iwm.dirty = board.cycles, True
