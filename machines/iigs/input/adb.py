"""The ADB GLU's registers, and what its microcontroller does by itself: keys and mouse motion.

The microcontroller's commands are in microcontroller.py.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.board import Board, request_trap
from machines.core.jit import compiled, inline
from machines.core.records import Bytes, Record, Words
from machines.iigs.switches import Io
from machines.iigs.traps import Trap

STROBE = 0x80
BUTTON_UP = 0x80
LARGEST_MOTION = 63
TYPE_AHEAD = 16
REPLY_SIZE = 16
BUS_LINES = 64
REPEAT_DELAY = 45  # frames
REPEAT_PERIOD = 3


class Status(IntEnum):
    Y_IS_NEXT = 0x02
    KEY_ENABLE = 0x04
    KEY_FULL = 0x08
    DATA_ENABLE = 0x10
    DATA_FULL = 0x20
    MOUSE_ENABLE = 0x40
    MOUSE_FULL = 0x80


ENABLES = Status.KEY_ENABLE | Status.DATA_ENABLE | Status.MOUSE_ENABLE


class Modifier(IntEnum):
    SHIFT = 0x01
    CONTROL = 0x02
    CAPS_LOCK = 0x04
    REPEAT = 0x08
    KEYPAD = 0x10
    UPDATED = 0x20  # with no key pressed
    OPTION = 0x40
    OPEN_APPLE = 0x80


class Modes(IntEnum):
    """The microcontroller's."""

    NO_KEYBOARD_POLLING = 0x01
    NO_MOUSE_POLLING = 0x02
    BUFFER_KEYS = 0x10


class Adb(Record):
    status: int
    modes: int
    key: int  # KBD
    modifiers: int  # KEYMODREG, as it was when that key was pressed or has changed since
    keys_down: int
    repeating: int  # a keystroke: the modifiers, then the character
    repeat_frames: int
    waiting_count: int
    waiting: Annotated[Words, TYPE_AHEAD]  # keystrokes
    # The host's mouse, in 640 × 200 pixels.
    pointer_x: int
    pointer_y: int
    button: bool
    # Its motion, for a program that reads the hardware.
    motion_x: int
    motion_y: int
    reported_button: bool
    motion_is_read: bool
    command: int  # the byte last written
    reply_length: int
    reply: Annotated[Bytes, REPLY_SIZE]


@inline
def is_interrupting(adb: Adb) -> bool:
    return adb.status >> 1 & adb.status & ENABLES != 0


@compiled
def type_key(adb: Adb, keystroke: int) -> None:
    if adb.key & STROBE and adb.modes & Modes.BUFFER_KEYS:
        if adb.waiting_count < TYPE_AHEAD:
            adb.waiting[adb.waiting_count] = keystroke
            adb.waiting_count += 1
    else:
        adb.key, adb.modifiers = STROBE | keystroke & 0x7F, keystroke >> 8
        adb.status |= Status.KEY_FULL


@compiled
def clear_strobe(adb: Adb) -> None:
    adb.key &= ~STROBE
    adb.status &= ~Status.KEY_FULL
    if adb.waiting_count:
        type_key(adb, adb.waiting[0])
        adb.waiting[: TYPE_AHEAD - 1] = adb.waiting[1:]
        adb.waiting_count -= 1


@compiled
def poll(adb: Adb) -> None:
    """Once a frame."""
    if adb.repeat_frames:
        adb.repeat_frames -= 1
        if not adb.repeat_frames:
            adb.repeat_frames = REPEAT_PERIOD
            if not adb.key & STROBE:
                type_key(adb, adb.repeating | Modifier.REPEAT << 8)
    has_news = adb.motion_x != 0 or adb.motion_y != 0 or adb.button != adb.reported_button
    if has_news and not adb.modes & Modes.NO_MOUSE_POLLING:
        adb.status |= Status.MOUSE_FULL


@inline
def deliver_reply(adb: Adb) -> None:
    """Every BUS_LINES, about the time that a device takes to answer."""
    if adb.reply_length:
        adb.status |= Status.DATA_FULL


@inline
def limited(motion: int) -> int:
    return max(-LARGEST_MOTION, min(motion, LARGEST_MOTION))


@compiled
def peek(adb: Adb, port: int) -> int:
    if port == Io.KEYMODREG:
        return adb.modifiers
    if port == Io.KMSTATUS:
        return adb.status
    if port == Io.DATAREG:
        return adb.reply[0] if adb.reply_length else 0
    if adb.status & Status.Y_IS_NEXT:
        return limited(adb.motion_y) & 0x7F | (0 if adb.button else BUTTON_UP)
    return limited(adb.motion_x) & 0x7F | BUTTON_UP


@compiled
def advance(adb: Adb, port: int) -> None:
    """MOUSEDATA or DATAREG has been read."""
    if port == Io.DATAREG:
        adb.reply[: REPLY_SIZE - 1] = adb.reply[1:]
        adb.reply_length = max(adb.reply_length - 1, 0)
        if not adb.reply_length:
            adb.status &= ~Status.DATA_FULL
    elif adb.status & Status.Y_IS_NEXT:
        adb.motion_y -= limited(adb.motion_y)
        adb.reported_button = adb.button
        adb.status &= ~(Status.Y_IS_NEXT | Status.MOUSE_FULL)
    else:
        adb.motion_x -= limited(adb.motion_x)
        adb.status |= Status.Y_IS_NEXT
        adb.motion_is_read = True


@inline
def write(adb: Adb, board: Board, port: int, value: int) -> None:
    if port == Io.KMSTATUS:
        adb.status = adb.status & ~ENABLES | value & ENABLES
    else:
        adb.command = value
        request_trap(board, Trap.ADB_COMMAND)
