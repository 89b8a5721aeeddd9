"""Shrinking and imploding: PKZIP 1's methods, which DOS downloads use and zipfile lacks."""

import zipfile
from collections.abc import Iterator

from machines.core.files import MIB

SHRUNK, IMPLODED = 1, 6
LARGEST = 4 * MIB  # more than a floppy of those years, and as much as Python unpacks in good time

CONTROL, CODES = 256, 1 << 13
WIDEN = 1  # after CONTROL; the other request frees codes

WIDE_WINDOW, HAS_LITERAL_TREE = 2, 4
LONGEST_LENGTH_CODE = 63


class _Bits:
    """From the lowest bit of each byte."""

    def __init__(self, data: memoryview) -> None:
        self._bytes: Iterator[int] = iter(data)
        self._held = self._count = 0

    def take(self, count: int) -> int:
        while self._count < count:
            if (byte := next(self._bytes, None)) is None:
                raise ValueError("it is cut short")
            self._held |= byte << self._count
            self._count += 8
        value = self._held & (1 << count) - 1
        self._held >>= count
        self._count -= count
        return value


class _Tree:
    """A Shannon-Fano code, stored as runs of bit lengths: a Huffman code with inverted bits."""

    def __init__(self, bits: _Bits) -> None:
        runs = [bits.take(8) for _ in range(bits.take(8) + 1)]
        lengths = [(run & 15) + 1 for run in runs for _ in range((run >> 4) + 1)]
        self._bits = bits
        self._symbols: dict[int, int] = {}  # by code, behind a leading one
        code = width = 0
        for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths)):
            code, width = code << length - width, length
            self._symbols[1 << width | code] = symbol
            code += 1

    def take(self) -> int:
        code = 1
        while code not in self._symbols:
            if code >> 16:
                raise ValueError("it has an unknown code")
            code = code << 1 | self._bits.take(1) ^ 1
        return self._symbols[code]


def _explode(bits: _Bits, size: int, flags: int) -> bytearray:
    literals = _Tree(bits) if flags & HAS_LITERAL_TREE else None
    lengths, distances = _Tree(bits), _Tree(bits)
    low_bits, text = 7 if flags & WIDE_WINDOW else 6, bytearray()
    while len(text) < size:
        if bits.take(1):
            text.append(literals.take() if literals else bits.take(8))
            continue
        distance = 1 + bits.take(low_bits) + (distances.take() << low_bits)
        length = lengths.take()
        length += (bits.take(8) if length == LONGEST_LENGTH_CODE else 0) + (3 if literals else 2)
        source = text[-distance:].rjust(distance, b"\0")  # the window starts as zeros
        text += (source * (length // distance + 1))[:length]
    return text


def _spelled(code: int, table: dict[int, tuple[int, int]]) -> bytes:
    letters = bytearray()
    while code > CONTROL:
        if code not in table or len(letters) > CODES:
            raise ValueError("it has an unknown code")
        code, letter = table[code]
        letters.append(letter)
    return bytes([code]) + letters[::-1]


def _unshrink(bits: _Bits, size: int) -> bytearray:
    """LZW whose writer says when codes widen, and frees only those that no other code extends."""
    table: dict[int, tuple[int, int]] = {}  # each code's prefix and last letter
    free = list(range(CODES - 1, CONTROL, -1))
    width, previous = 9, bits.take(9)
    text = bytearray([previous])
    first_letter = previous
    while len(text) < size:
        code = bits.take(width)
        if code == CONTROL:
            if bits.take(width) == WIDEN:
                width = min(width + 1, 13)
            elif table:
                prefixes = {prefix for prefix, _ in table.values()}
                table = {code: entry for code, entry in table.items() if code in prefixes}
                free = [code for code in range(CODES - 1, CONTROL, -1) if code not in table]
            continue
        newest = free.pop() if free else None
        if newest:
            table[newest] = (previous, first_letter)  # right for now if `code` is this very one
        word = _spelled(code, table)
        if newest:
            table[newest] = (previous, word[0])
        text += word
        previous, first_letter = code, word[0]
    return text


def unpack(packed: memoryview, entry: zipfile.ZipInfo) -> bytes:
    """Raises ValueError for damage."""
    if entry.file_size > LARGEST:
        raise NotImplementedError
    bits, size = _Bits(packed), entry.file_size
    is_shrunk = entry.compress_type == SHRUNK
    text = _unshrink(bits, size) if is_shrunk else _explode(bits, size, entry.flag_bits)
    return bytes(text[:size])
