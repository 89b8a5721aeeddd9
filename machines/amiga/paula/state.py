"""Paula's registers and counters."""

from enum import IntEnum
from typing import Annotated

from machines.core.board import NEVER
from machines.core.records import Bytes, Record
from machines.formats.mfm import TRACK_BYTES

NO_TRACK = -1


class Phase(IntEnum):
    """The audio state machine of the Hardware Reference Manual, with its numbers."""

    IDLE = 0b000
    STARTING = 0b001
    PRIMING = 0b101
    HIGH_BYTE = 0b010
    LOW_BYTE = 0b011


class AudioChannel(Record):
    location: int
    length: int
    period: int
    volume: int
    data: int
    phase: int
    pointer: int
    words_left: int
    buffer: int
    sample: int
    due: int = NEVER  # when the sample ends
    dma_on: bool
    wants_word: bool
    looped: bool  # the word in `data` is the block's last


class Transfer(IntEnum):
    NONE = 0
    AWAITING_SYNC = 1
    READING = 2
    WRITING = 3


class DiskController(Record):
    pointer: int
    dsklen: int
    sync: int
    transfer: int
    words_left: int
    words_moved: int  # since the line began
    bits_passed: int  # under the head, since power-on
    shifter: int
    bit_count: int
    byte: int
    byte_ready: bool
    synced_at: int = -NEVER  # in bits
    active_until: int
    # The track under the selected head, and the one in the buffer, as drive << 8 | track.
    wanted: int = NO_TRACK
    loaded: int = NO_TRACK
    is_dirty: bool
    track: Annotated[Bytes, TRACK_BYTES]


class Serial(Record):
    period: int
    buffer: int  # 0 when empty
    busy_until: int


class Paula(Record):
    intena: int
    intreq: int
    level: int  # that the CPU is to see from `level_at` on
    level_at: int = NEVER
    adkcon: int
    filter_on: bool = True
    audio_event: int = NEVER
    channels: Annotated[list[AudioChannel], 4]
    disk: DiskController
    serial: Serial
