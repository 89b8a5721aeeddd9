"""Squeeze: runs, then a Huffman code. Binary II archives use it, and a few NuFX ones."""

import struct
from collections.abc import Iterator

MAGIC = b"\x76\xff"
_RUN = 0x90
_END = 256


def _symbols(data: bytes) -> Iterator[int]:
    (count,) = struct.unpack_from("<H", data)
    children = struct.unpack_from(f"<{2 * count}h", data, 2)
    node = 0
    for byte in data[2 + 4 * count :] if count else b"":
        for bit in range(8):
            node = children[2 * node + (byte >> bit & 1)]
            if node == ~_END:
                return
            if node < 0:
                yield ~node
                node = 0


def expand(data: bytes, most: int) -> bytes:
    """From the tree on, without a file's header. Damage raises ValueError."""
    output = bytearray()
    try:
        symbols = _symbols(data)
        for symbol in symbols:
            repeats = next(symbols, 0) if symbol == _RUN else 0
            output += output[-1:] * (repeats - 1) if repeats else bytes([symbol])
            if len(output) > most:
                raise ValueError("it unpacks to too much")
    except (struct.error, IndexError):
        raise ValueError("its Huffman tree is broken") from None
    return bytes(output)


def expand_file(content: bytes, most: int) -> bytes:
    """After the magic come a checksum and the original name."""
    data = expand(content[content.index(b"\0", 4) + 1 :], most)
    if sum(data) & 0xFFFF != int.from_bytes(content[2:4], "little"):
        raise ValueError("its checksum is wrong")
    return data
