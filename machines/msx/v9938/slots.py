"""The moments in a line at which the display leaves VRAM to the CPU or a command.

The figures are from Wouter Vermaelen's "V9938 VRAM timings", parts I and II.
"""

from collections.abc import Iterable
from enum import IntEnum

from machines.core.jit import compiled, inline, table
from machines.core.records import Words
from machines.msx.v9938.modes import is_bitmap, is_text
from machines.msx.v9938.names import SPD, Mode, Register
from machines.msx.v9938.state import TICKS_PER_LINE, V9938

SPAN = 2048  # of each pattern in the table: a line, and the start of the next


class Pattern(IntEnum):
    BLANK = 0
    BITMAP = 1
    BITMAP_WITH_SPRITES = 2
    CHARACTERS = 3
    TEXT = 4
    TMS_BLANK = 5
    TMS_CHARACTERS = 6
    TMS_MULTICOLOUR = 7


def _every(step: int, first: int, last: int) -> set[int]:
    return set(range(first, last + 1, step))


_REFRESH = _every(128, 284, 1180)
_BETWEEN_FETCHES = _every(32, 188, 1212) - _REFRESH
_TMS_CHARACTERS = {
    *_every(8, 4, 28), *_every(8, 116, 140), *_every(128, 220, 1116), 1236, 1244, 1364,
}  # fmt: skip
_SLOTS = {
    Pattern.BLANK: {
        *_every(8, 0, 120), *_every(8, 164, 1228) - _REFRESH, *_every(8, 1268, 1324),
        1334, 1344, 1352, 1360,
    },
    Pattern.BITMAP: {
        *_every(8, 6, 118), 162, 170, *_every(32, 182, 1206), *_BETWEEN_FETCHES,
        *_every(8, 1266, 1322), 1332, *_every(8, 1342, 1366),
    },
    Pattern.BITMAP_WITH_SPRITES: {28, 92, 162, 170, *_BETWEEN_FETCHES, 1264, 1330},
    Pattern.CHARACTERS: {32, 96, 166, 174, *_BETWEEN_FETCHES, 1268, 1334},
    Pattern.TEXT: {
        *_every(8, 2, 66), *_every(8, 166, 222), *_every(96, 312, 1176), *_every(8, 1206, 1326),
        1336, 1346, 1354, 1362,
    },
    Pattern.TMS_BLANK: _every(16, 4, 1364),
    Pattern.TMS_CHARACTERS: _TMS_CHARACTERS,
    Pattern.TMS_MULTICOLOUR: _TMS_CHARACTERS | _every(32, 228, 1220),
}  # fmt: skip


def _next_slots(slots: Iterable[int]) -> list[int]:
    """For each tick, the first slot from then on."""
    following: list[int] = []
    for slot in sorted(slot + line * TICKS_PER_LINE for slot in slots for line in (0, 1)):
        following += [slot] * (slot + 1 - len(following))
    return following[:SPAN]


NEXT_SLOT = table("H", [slot for pattern in Pattern for slot in _next_slots(_SLOTS[pattern])])
LAST_INDEX = len(NEXT_SLOT) - 1


@compiled
def choose_pattern(vdp: V9938) -> None:
    mode, fetching = vdp.mode, vdp.display_on and vdp.beam.in_display
    if vdp.tms9918:
        if not fetching or mode & Mode.TEXT_1:
            vdp.slot_pattern = Pattern.TMS_BLANK  # in text too, no Z80 is fast enough to tell
        elif mode & Mode.MULTICOLOUR:
            vdp.slot_pattern = Pattern.TMS_MULTICOLOUR
        else:
            vdp.slot_pattern = Pattern.TMS_CHARACTERS
    elif not fetching:
        vdp.slot_pattern = Pattern.BLANK
    elif is_text(mode):
        vdp.slot_pattern = Pattern.TEXT
    elif not is_bitmap(mode):
        vdp.slot_pattern = Pattern.CHARACTERS
    elif vdp.registers[Register.MODE_2] & SPD:
        vdp.slot_pattern = Pattern.BITMAP
    else:
        vdp.slot_pattern = Pattern.BITMAP_WITH_SPRITES


@inline
def slots_of_line(vdp: V9938) -> Words:
    """For each tick since the beam's line began, that of the first slot from then on."""
    start = vdp.slot_pattern * SPAN & LAST_INDEX
    return NEXT_SLOT[start : start + SPAN]


@inline
def next_slot(vdp: V9938, earliest: int) -> int:
    """`earliest` is at most half a line past the beam's."""
    start = vdp.beam.line_start
    return start + NEXT_SLOT[(vdp.slot_pattern * SPAN + max(0, earliest - start)) & LAST_INDEX]
