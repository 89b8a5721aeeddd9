"""The ROM's directory. It is read from the image itself, since a state brings its own ROM."""

import struct

from machines.amiga.firmware.memory import Memory
from machines.core.data import ROMS

START = 0xFC0000
SIZE = 256 << 10
DIRECTORY_POINTER = START + 0x18
ENTRY = struct.Struct(">Ih")  # an address and, for a library call, its offset; then a C string
# Programs find the start of a Kickstart from its size, which the autovector numbers follow.
FOOTER = struct.pack(">I8H", SIZE, *range(24, 32))
GATE = 4  # a trap and an RTS


def image() -> bytes:
    code = (ROMS / "amiga" / "firmware.rom").read_bytes()
    return code.ljust(SIZE - len(FOOTER), b"\xff") + FOOTER


class Directory(dict[str, int]):
    """Addresses by name. A library call's name is as in "exec.library/Wait"."""

    def __init__(self, memory: Memory) -> None:
        self.vectors: dict[tuple[str, int], int] = {}
        at = memory.long(DIRECTORY_POINTER)
        while START <= at < START + SIZE and memory.long(at):
            address, offset = ENTRY.unpack(memory.read(at, ENTRY.size))
            name = memory.string(at + ENTRY.size)
            self[name] = address
            if offset:
                self.vectors[name.partition("/")[0], offset] = address
            at += ENTRY.size + (len(name) + 2 & ~1)

    def gate(self, trap: int) -> int:
        return self["gates"] + GATE * trap
