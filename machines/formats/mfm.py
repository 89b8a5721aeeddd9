"""An AmigaDOS track as the bits on the disk: eleven sectors in MFM, then a gap."""

import functools
import operator
import re
import struct

SECTORS, SECTOR = 11, 512
TRACK_DATA = SECTORS * SECTOR
TRACK_BYTES = 12_668  # one turn at 300 a minute, with a bit every seven colour clocks
TRACK_BITS = 8 * TRACK_BYTES

SYNC = b"\x44\x89\x44\x89"
FORMAT = 0xFF
LABEL = 16
# After the sync, in bytes on the disk: the header, the label, their checksum, the data's, the data.
_LABEL_AT, _HEADER_SUM_AT, _DATA_SUM_AT, _DATA_AT, _END = 8, 40, 48, 56, 56 + 2 * SECTOR
_LEAD = 4  # bytes of zeros before the sync
_RAW_SECTOR = _LEAD + len(SYNC) + _END


def _data_bits(length: int) -> int:
    return int.from_bytes(b"\x55" * length)


def _split(data: bytes) -> bytes:
    """The odd bits, then the even ones, with room for clock bits."""
    bits, mask = int.from_bytes(data), _data_bits(len(data))
    return (bits >> 1 & mask).to_bytes(len(data)) + (bits & mask).to_bytes(len(data))


def _joined(raw: bytes) -> bytes:
    length = len(raw) // 2
    odd, even = (int.from_bytes(half) & _data_bits(length) for half in (raw[:length], raw[length:]))
    return (odd << 1 | even).to_bytes(length)


def _checksum(raw: bytes) -> bytes:
    total: int = functools.reduce(operator.xor, struct.unpack(f">{len(raw) // 4}I", raw))
    return (total & _data_bits(4)).to_bytes(4)


def encode(number: int, data: bytes) -> bytes:
    """`number` is 2 × cylinder + side."""
    parts = []
    for sector in range(SECTORS):
        header = _split(bytes([FORMAT, number, sector, SECTORS - sector])) + bytes(2 * LABEL)
        body = _split(data[sector * SECTOR : (sector + 1) * SECTOR])
        parts += [
            bytes(_LEAD),
            SYNC,
            header,
            _split(_checksum(header)),
            _split(_checksum(body)),
            body,
        ]
    mask = _data_bits(TRACK_BYTES)
    bits = int.from_bytes(b"".join(parts).ljust(TRACK_BYTES, b"\0")) & mask
    # A clock bit stands between two zeros. The sync is special for lacking one.
    track = bytearray((bits | mask << 1 & ~(bits << 1 | bits >> 1)).to_bytes(TRACK_BYTES))
    for start in range(_LEAD, SECTORS * _RAW_SECTOR, _RAW_SECTOR):
        track[start : start + len(SYNC)] = SYNC
    return bytes(track)


def decode(number: int, track: bytes) -> dict[int, bytes]:
    """The sectors of that track whose checksums hold, wherever on the circle they begin."""
    bits = f"{int.from_bytes(track):0{8 * len(track)}b}"
    circle, sectors = bits + bits[: 8 * _RAW_SECTOR], {}
    for sync in re.finditer(f"(?={int.from_bytes(SYNC):032b}(.{{{8 * _END}}}))", circle):
        raw = int(sync[1], 2).to_bytes(_END)
        _, found, sector, _ = _joined(raw[:_LABEL_AT])
        sums = _joined(raw[_HEADER_SUM_AT:_DATA_SUM_AT]), _joined(raw[_DATA_SUM_AT:_DATA_AT])
        is_sound = sums == (_checksum(raw[:_HEADER_SUM_AT]), _checksum(raw[_DATA_AT:]))
        if is_sound and found == number and sector < SECTORS:
            sectors[sector] = _joined(raw[_DATA_AT:])
    return sectors
