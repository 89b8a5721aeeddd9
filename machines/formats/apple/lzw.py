"""ShrinkIt's compression: 4 KB chunks, each run-length coded and then LZW coded where it pays."""

import binascii
import re
import struct

CHUNK = 4096
CLEAR = 0x100
WIDEST_CODE = 12
_USES_LZW = 0x8000
_LENGTH = 0x1FFF


class _Table:
    """LZW/2 keeps this from one chunk to the next."""

    def __init__(self) -> None:
        self.strings = [bytes([byte]) for byte in range(256)] + [b""]
        self.previous = b""

    def clear(self) -> None:
        del self.strings[CLEAR + 1 :]
        self.previous = b""

    def expand(self, data: bytes, start: int, length: int) -> tuple[bytes, int]:
        """`length` bytes, and where their codes end."""
        strings, output, bit = self.strings, bytearray(), start * 8
        while len(output) < length:
            # The coder widens its codes one entry before it has to.
            width = min((len(strings) + 1).bit_length(), WIDEST_CODE)
            window = int.from_bytes(data[bit >> 3 : (bit >> 3) + 3], "little")
            code = window >> (bit & 7) & (1 << width) - 1
            bit += width
            if code == CLEAR:
                self.clear()
                continue
            if code > len(strings) - (not self.previous):
                raise ValueError("an LZW code is undefined")
            string = strings[code] if code < len(strings) else self.previous + self.previous[:1]
            if self.previous and len(strings) < 1 << WIDEST_CODE:
                strings.append(self.previous + string[:1])
            output += string
            self.previous = string
        return bytes(output), -(-bit // 8)


def expand(data: bytes, size: int, version: int) -> bytes:
    """LZW/1 or LZW/2. Damage raises ValueError."""
    try:
        return _expand(data, size, version)
    except (struct.error, IndexError):
        raise ValueError("the compressed data ends early") from None


def _expand(data: bytes, size: int, version: int) -> bytes:
    place = 4 if version == 1 else 2
    runs = re.compile(re.escape(bytes([data[place - 1]])) + b"(.)(.)", re.DOTALL)
    table, output = _Table(), bytearray()
    while len(output) < size:
        (length,) = struct.unpack_from("<H", data, place)
        if version == 1:
            uses_lzw, place = data[place + 2], place + 3
        else:
            uses_lzw = length & _USES_LZW
            length, place = length & _LENGTH, place + (4 if uses_lzw else 2)
        if version == 1 or not uses_lzw:
            table.clear()
        if uses_lzw:
            chunk, place = table.expand(data, place, length)
        else:
            chunk, place = data[place : place + length], place + length
        if length != CHUNK:
            chunk = runs.sub(lambda run: run[1] * (run[2][0] + 1), chunk)
        if len(chunk) != CHUNK or place > len(data):
            raise ValueError("a compressed chunk has the wrong length")
        output += chunk
    if version == 1 and binascii.crc_hqx(output, 0) != int.from_bytes(data[:2], "little"):
        raise ValueError("its checksum is wrong")
    return bytes(output[:size])
