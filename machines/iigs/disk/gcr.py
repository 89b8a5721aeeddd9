"""The tracks of an 800 KB disk: five speed zones, and sectors in Apple's 6-and-2 code."""

import re
from collections.abc import Iterator, Sequence

BLOCK = 512
DISK_SIZE = 1600 * BLOCK
TAG_SIZE = 12
CODED_SIZE = 703  # a tag, a block and a checksum of three bytes, at six bits to a disk byte
ADDRESS_MARK = b"\xd5\xaa\x96"
DATA_MARK = b"\xd5\xaa\xad"
END_MARK = b"\xde\xaa"
SYNC = b"\xff"
DOUBLE_SIDED_2_TO_1 = 0x22
SECTOR_GAP, FIELD_GAP = 64, 7


def _is_disk_byte(byte: int) -> bool:
    """Besides its top bit it has two ones together, and at most one pair of zeros."""
    bits = f"{byte:08b}"
    return "11" in bits[1:] and "000" not in bits and bits.count("00") <= 1


DISK_BYTES = bytes(byte for byte in range(0x80, 0x100) if _is_disk_byte(byte))
_CODE = bytes.maketrans(bytes(range(64)), DISK_BYTES)
_DECODE = bytes.maketrans(DISK_BYTES, bytes(range(64)))


def sector_count(cylinder: int) -> int:
    return 12 - cylinder // 16


def first_block(cylinder: int, head: int) -> int:
    return 2 * sum(map(sector_count, range(cylinder))) + head * sector_count(cylinder)


def _scrambled(data: bytes, undo: bool) -> tuple[bytes, bytes]:
    """Each byte is mixed with one of three running sums. Returns the result and the sums."""
    sums, carry, result = [0, 0, 0], 0, bytearray()
    for n, byte in enumerate(data):
        turn = n % 3
        if turn == 0:
            carry = sums[2] >> 7
            sums[2] = (sums[2] << 1 | carry) & 0xFF
        result.append(byte ^ sums[turn - 1])
        carry, sums[turn] = divmod(sums[turn] + (result[-1] if undo else byte) + carry, 256)
    return bytes(result), bytes(sums)


def _split(data: bytes) -> Iterator[int]:
    """Three bytes become four: their top bits together, then the rest of each."""
    for start in range(0, len(data), 3):
        group = data[start : start + 3]
        yield sum(byte >> 6 << 4 - 2 * n for n, byte in enumerate(group))
        yield from (byte & 0x3F for byte in group)


def _joined(coded: bytes) -> bytes:
    return bytes(
        (coded[start] << 2 + 2 * n & 0xC0) | low & 0x3F
        for start in range(0, len(coded), 4)
        for n, low in enumerate(coded[start + 1 : start + 4])
    )


def _sector(cylinder: int, head: int, number: int, block: bytes) -> bytes:
    address = [cylinder & 0x3F, number, head << 5 | cylinder >> 6, DOUBLE_SIDED_2_TO_1]
    address.append(address[0] ^ address[1] ^ address[2] ^ address[3])
    data, sums = _scrambled(bytes(TAG_SIZE) + block, undo=False)
    return b"".join([
        SYNC * SECTOR_GAP, ADDRESS_MARK, bytes(address).translate(_CODE), END_MARK,
        SYNC * FIELD_GAP, DATA_MARK,
        bytes([number, *_split(data), *_split(sums)]).translate(_CODE), END_MARK,
    ])  # fmt: skip


def encode_track(cylinder: int, head: int, blocks: Sequence[bytes]) -> bytes:
    half = (len(blocks) + 1) // 2
    order = (place // 2 + place % 2 * half for place in range(len(blocks)))
    return b"".join(_sector(cylinder, head, number, blocks[number]) for number in order)


def decode_track(track: bytes) -> dict[int, bytes]:
    """The blocks whose checksums hold, by sector."""
    blocks, circle = {}, track + track[: CODED_SIZE + len(DATA_MARK)]
    for mark in re.finditer(DATA_MARK, circle):
        field = circle[mark.end() : mark.end() + 1 + CODED_SIZE].translate(_DECODE)
        data, sums = _scrambled(_joined(field[1:-4]), undo=True)
        if len(field) > CODED_SIZE and sums == _joined(field[-4:]):
            blocks[field[0]] = data[TAG_SIZE:]
    return blocks
