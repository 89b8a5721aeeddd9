"""Disk Masher archives: an Amiga floppy, packed cylinder by cylinder in one of seven modes.

Every mode from QUICK on is LZ77 whose window may carry over to the next cylinder. Encrypted
archives are refused.
"""

import bisect
import enum
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from machines.core.errors import BadFile
from machines.formats import adf

SIGNATURE = b"DMS!"
HEADER = struct.Struct(">10xH38xH2x2x")
TRACK_HEADER = struct.Struct(">2sH2xHHHBBHH2x")
ENCRYPTED, HIGH_DENSITY = 0x02, 0x10
FILE_ARCHIVE = 7
KEEPS_WINDOW, NEW_CODES, RUN_LENGTHS = 1, 2, 4
LARGEST_NOTE = 2048  # banners and descriptions are stored as short tracks
RUN_MARK = 0x90
LITERALS = 256


class Mode(enum.IntEnum):
    NONE = 0
    SIMPLE = 1
    QUICK = 2
    MEDIUM = 3
    DEEP = 4
    HEAVY1 = 5
    HEAVY2 = 6


WINDOWS = {Mode.QUICK: 1 << 8, Mode.MEDIUM: 1 << 14, Mode.DEEP: 1 << 14}
WINDOWS |= {Mode.HEAVY1: 1 << 12, Mode.HEAVY2: 1 << 13}
# The packer's look-ahead, by which its window has moved on after each cylinder.
LOOK_AHEAD = {Mode.QUICK: 5, Mode.MEDIUM: 66, Mode.DEEP: 60}


@dataclass(frozen=True)
class Track:
    cylinder: int
    mode: Mode
    flags: int
    data: bytes
    middle_size: int  # before run lengths are expanded
    size: int
    checksum: int


def _damaged(problem: str) -> BadFile:
    return BadFile(f"this DMS archive is damaged: {problem}; get another copy")


def _crc_entry(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ (0xA001 if value & 1 else 0)
    return value


_CRC_TABLE = [_crc_entry(byte) for byte in range(256)]


def crc(data: bytes) -> int:
    """CRC-16/ARC."""
    value = 0
    for byte in data:
        value = value >> 8 ^ _CRC_TABLE[(value ^ byte) & 0xFF]
    return value


def _is_sealed(header: bytes) -> bool:
    return crc(header[:-2]) == int.from_bytes(header[-2:])


def tracks(content: bytes) -> list[Track]:
    """The cylinders, still packed."""
    if len(content) < HEADER.size or not _is_sealed(content[len(SIGNATURE) : HEADER.size]):
        raise _damaged("its header fails its check")
    flags, disk_type = HEADER.unpack_from(content)
    if flags & ENCRYPTED:
        raise BadFile("this DMS archive has a password; unpack it to an ADF with xdms first")
    if flags & HIGH_DENSITY or disk_type == FILE_ARCHIVE:
        raise BadFile("this DMS archive doesn't hold an 880 KB disk, the only kind an A500 reads")
    found = list(_tracks(content))
    if not found or len(found) > 2 * adf.MOST_CYLINDERS:
        raise _damaged(f"it holds {len(found)} cylinders")
    return found


def _tracks(content: bytes) -> Iterator[Track]:
    at = HEADER.size
    # Bulletin boards appended advertisements, so whatever follows the last track is ignored.
    while content.startswith(b"TR", at):
        header = content[at : at + TRACK_HEADER.size]
        if len(header) < TRACK_HEADER.size or not _is_sealed(header):
            raise _damaged("a track's header fails its check")
        _, number, packed, middle, size, flags, mode, checksum, _ = TRACK_HEADER.unpack(header)
        at += len(header) + packed
        if at > len(content):
            raise _damaged(f"it ends within cylinder {number}")
        if number < adf.MOST_CYLINDERS and size > LARGEST_NOTE:
            if mode > max(Mode) or size > adf.CYLINDER:
                raise _damaged(f"cylinder {number} has an unknown layout")
            data = content[at - packed : at]
            yield Track(number, Mode(mode), flags, data, middle, size, checksum)


def unpack(content: bytes) -> bytes:
    """The disk as an ADF image. Cylinders that the archive leaves out are blank."""
    found = tracks(content)
    cylinders = max(adf.CYLINDERS, *(track.cylinder + 1 for track in found))
    image = bytearray(cylinders * adf.CYLINDER)
    unpacker = _Unpacker()
    for track in found:
        try:
            data = unpacker.unpack(track)
        except (IndexError, ValueError):
            data = b""
        if len(data) != track.size or sum(data) & 0xFFFF != track.checksum:
            raise _damaged(f"cylinder {track.cylinder} fails its check")
        start = track.cylinder * adf.CYLINDER
        image[start : start + len(data)] = data
    return bytes(image)


class _Code:
    """A canonical prefix code, looked up by as many bits as its longest word has."""

    LONGEST = 20

    def __init__(self, lengths: Sequence[int], only_symbol: int = 0) -> None:
        self.width = max(lengths, default=0)
        if self.width > self.LONGEST:
            raise ValueError("a code word is too long")
        self.table = [] if self.width else [(only_symbol, 0)]
        for length, symbol in sorted((n, symbol) for symbol, n in enumerate(lengths) if n):
            if len(self.table) >= 1 << self.width:
                raise ValueError("too many code words")
            self.table += [(symbol, length)] * (1 << self.width - length)


# MEDIUM and DEEP give the high six bits of a distance in this fixed code.
_SIX_BITS = _Code([3] + [4] * 3 + [5] * 8 + [6] * 12 + [7] * 24 + [8] * 16)


class _Bits:
    """Most significant first."""

    def __init__(self, data: bytes) -> None:
        self._words = iter(struct.unpack_from(f">{len(data) // 4 + 2}I", data + bytes(8)))
        self._held = self._count = 0

    def _refill(self) -> None:
        word = next(self._words, None)
        if word is None:
            raise ValueError("the data ends early")
        self._held = self._held << 32 | word
        self._count += 32

    def take(self, count: int) -> int:
        if self._count < count:
            self._refill()
        self._count -= count
        value = self._held >> self._count
        self._held ^= value << self._count
        return value

    def symbol(self, code: _Code) -> int:
        if self._count < code.width:
            self._refill()
        symbol, length = code.table[self._held >> self._count - code.width]
        self._count -= length
        self._held &= (1 << self._count) - 1
        return symbol

    def code(self, count_bits: int, length_bits: int) -> _Code:
        count = self.take(count_bits)
        lengths = [self.take(length_bits) for _ in range(count)]
        return _Code(lengths, 0 if count else self.take(count_bits))


class _AdaptiveCode:
    """DEEP's Huffman tree. Nodes stay sorted by weight, with siblings side by side."""

    SYMBOLS = LITERALS + 58
    NODES = 2 * SYMBOLS - 1
    HEAVIEST = 0x8000

    def __init__(self) -> None:
        self._build([(1, self.NODES + symbol) for symbol in range(self.SYMBOLS)])

    def _build(self, leaves: list[tuple[int, int]]) -> None:
        self.weights = [weight for weight, _ in leaves]
        self.children = [child for _, child in leaves]  # a first child, or NODES + a symbol
        for first in range(0, self.NODES - 1, 2):
            weight = self.weights[first] + self.weights[first + 1]
            place = bisect.bisect_right(self.weights, weight)
            self.weights.insert(place, weight)
            self.children.insert(place, first)
        self.parents = [0] * self.NODES
        for node in range(self.NODES):
            self._adopt(node)

    def _adopt(self, node: int) -> None:
        if (child := self.children[node]) < self.NODES:
            self.parents[child] = self.parents[child + 1] = node

    def symbol(self, bits: _Bits) -> int:
        node = self.NODES - 1
        while self.children[node] < self.NODES:
            node = self.children[node] + bits.take(1)
        leaf = self.children[node]
        if self.weights[-1] == self.HEAVIEST:
            nodes = zip(self.weights, self.children, strict=True)
            self._build([((weight + 1) // 2, n) for weight, n in nodes if n >= self.NODES])
            node = self.children.index(leaf)
        self._count(node)
        return leaf - self.NODES

    def _count(self, node: int) -> None:
        weights, children = self.weights, self.children
        while node != self.NODES - 1:
            last = bisect.bisect_right(weights, weights[node]) - 1
            children[node], children[last] = children[last], children[node]
            self._adopt(node)
            self._adopt(last)
            weights[last] += 1
            node = self.parents[last]
        weights[node] += 1


class _Unpacker:
    def __init__(self) -> None:
        self._lengths = self._distances = _Code([])
        self._last_distance = 0
        self._forget()

    def _forget(self) -> None:
        self._windows: dict[Mode, bytearray] = {}
        self._adaptive: _AdaptiveCode | None = None

    def unpack(self, track: Track) -> bytes:
        data = track.data if track.mode <= Mode.SIMPLE else self._expand_matches(track)
        has_runs = track.flags & RUN_LENGTHS if track.mode >= Mode.HEAVY1 else track.mode
        if not track.flags & KEEPS_WINDOW:
            self._forget()
        return _expand_runs(data, track.size) if has_runs else data[: track.size]

    def _expand_matches(self, track: Track) -> bytes:
        span = WINDOWS[track.mode]
        text = self._windows.get(track.mode) or bytearray(span)
        bits, end = _Bits(track.data), span + track.middle_size
        if track.mode >= Mode.HEAVY1:
            self._heavy(bits, text, end, track)
        else:
            read = {Mode.QUICK: _quick, Mode.MEDIUM: _medium, Mode.DEEP: self._deep}[track.mode]
            while len(text) < end:
                read(bits, text)
        data = bytes(text[span:end])
        _copy(text, span, LOOK_AHEAD.get(track.mode, 0))
        self._windows[track.mode] = text[-span:]
        return data

    def _deep(self, bits: _Bits, text: bytearray) -> None:
        self._adaptive = self._adaptive or _AdaptiveCode()
        symbol = self._adaptive.symbol(bits)
        if symbol < LITERALS:
            text.append(symbol)
        else:
            _copy(text, _far_distance(bits), symbol - LITERALS + 3)

    def _heavy(self, bits: _Bits, text: bytearray, end: int, track: Track) -> None:
        if track.flags & NEW_CODES:
            self._lengths, self._distances = bits.code(9, 5), bits.code(5, 4)
        same_again = WINDOWS[track.mode].bit_length()
        while len(text) < end:
            symbol = bits.symbol(self._lengths)
            if symbol < LITERALS:
                text.append(symbol)
                continue
            width = bits.symbol(self._distances)
            if width != same_again:
                self._last_distance = width and 1 << width - 1 | bits.take(width - 1)
            _copy(text, self._last_distance + 1, symbol - LITERALS + 3)


def _copy(text: bytearray, distance: int, length: int) -> None:
    start = len(text) - distance
    if length <= distance:
        text += text[start : start + length]
    else:
        text += (text[start:] * (length // distance + 1))[:length]


def _quick(bits: _Bits, text: bytearray) -> None:
    if bits.take(1):
        text.append(bits.take(8))
    else:
        length = bits.take(2) + 2
        _copy(text, bits.take(8) + 1, length)


def _medium(bits: _Bits, text: bytearray) -> None:
    if bits.take(1):
        text.append(bits.take(8))
    else:
        length = bits.symbol(_SIX_BITS) + 3
        _copy(text, _far_distance(bits), length)


def _far_distance(bits: _Bits) -> int:
    return (bits.symbol(_SIX_BITS) << 8 | bits.take(8)) + 1


def _expand_runs(data: bytes, size: int) -> bytes:
    text, at = bytearray(), 0
    while len(text) < size and (mark := data.find(RUN_MARK, at)) >= 0:
        text += data[at:mark]
        count = data[mark + 1]
        if count == 0:
            run, at = bytes([RUN_MARK]), mark + 2
        elif count < 0xFF:
            run, at = bytes([data[mark + 2]]) * count, mark + 3
        else:
            run, at = bytes([data[mark + 2]]) * int.from_bytes(data[mark + 3 : mark + 5]), mark + 5
        text += run
    return bytes(text + data[at:])[:size]
