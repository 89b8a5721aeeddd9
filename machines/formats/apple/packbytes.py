"""PackBytes, the Toolbox's run-length code. A flag byte gives a kind and a count of 1 to 64."""

import enum
import re
from collections.abc import Iterator

MOST = 64
_RUNS = re.compile(rb"(.)\1{2,255}|(....)\2{1,63}", re.DOTALL)


class _Kind(enum.IntEnum):
    DIFFERENT = 0x00  # that many bytes follow
    REPEATED = 0x40  # one byte follows
    REPEATED_FOUR = 0x80  # four bytes follow
    FOUR_TIMES_REPEATED = 0xC0  # one byte follows, which stands for four


def unpack(packed: bytes, room: int) -> tuple[bytes, int]:
    """The whole groups that fit in `room` bytes, and how much of `packed` they took."""
    output, place = bytearray(), 0
    while place < len(packed):
        kind, count = packed[place] & -MOST, packed[place] % MOST + 1
        length = count if kind == _Kind.DIFFERENT else 4 if kind == _Kind.REPEATED_FOUR else 1
        group = packed[place + 1 : place + 1 + length]
        repeats = 4 * count if kind == _Kind.FOUR_TIMES_REPEATED else count
        unpacked = group if kind == _Kind.DIFFERENT else group * repeats
        if len(group) < length or len(output) + len(unpacked) > room:
            break
        output += unpacked
        place += 1 + length
    return bytes(output), place


def groups(data: bytes) -> Iterator[tuple[bytes, int]]:
    """Each packed group, and how many bytes it stands for."""
    place = 0
    while place < len(data):
        run = _RUNS.search(data, place)
        end = run.start() if run else len(data)
        for start in range(place, end, MOST):
            part = data[start : min(start + MOST, end)]
            yield bytes([_Kind.DIFFERENT | len(part) - 1]) + part, len(part)
        if not run:
            return
        length = len(run[0])
        if run[2]:
            kind, count = _Kind.REPEATED_FOUR, length // 4
        elif length < 8 and length != 4:
            kind, count = _Kind.REPEATED, length
        else:
            kind, count, length = _Kind.FOUR_TIMES_REPEATED, length // 4, length & -4
        yield bytes([kind | count - 1]) + (run[1] or run[2]), length
        place = end + length


def pack(data: bytes) -> bytes:
    return b"".join(group for group, _ in groups(data))
