"""Workbench icons: the ".info" files."""

import struct
from dataclasses import dataclass

from machines.core.errors import BadFile

SIGNATURE = b"\xe3\x10\x00\x01"
# A DiskObject. Its pointers say whether each image, a default tool, tool types and a drawer follow.
HEADER = struct.Struct(">22xII20xII8xI8x")
IMAGE = struct.Struct(">4xHHH10x")
DRAWER_SIZE = 56


@dataclass(frozen=True)
class Icon:
    header: bytes
    drawer: bytes
    images: tuple[bytes, ...]  # each an Image and its planes
    default_tool: bytes | None  # these strings have their terminators
    tool_types: tuple[bytes, ...] | None

    @property
    def stack(self) -> int:
        return int.from_bytes(self.header[-4:])

    def __bytes__(self) -> bytes:
        def counted(text: bytes) -> bytes:
            return len(text).to_bytes(4) + text

        parts = [self.header, self.drawer, *self.images]
        if self.default_tool is not None:
            parts.append(counted(self.default_tool))
        if self.tool_types is not None:
            parts += [(4 * len(self.tool_types) + 4).to_bytes(4), *map(counted, self.tool_types)]
        return b"".join(parts)


def planes_size(image: bytes) -> int:
    width, height, depth = IMAGE.unpack_from(image)
    return int((width + 15) // 16 * 2 * height * depth)


def parse(content: bytes) -> Icon:
    at = 0

    def take(size: int) -> bytes:
        nonlocal at
        at += size
        if at > len(content) or not content.startswith(SIGNATURE):
            raise BadFile("an icon is damaged")
        return content[at - size : at]

    def counted() -> bytes:
        return take(int.from_bytes(take(4)))

    def image() -> bytes:
        return (start := take(IMAGE.size)) + take(planes_size(start))

    *has_images, has_tool, has_types, has_drawer = HEADER.unpack(header := take(HEADER.size))
    drawer = take(DRAWER_SIZE * bool(has_drawer))
    images = tuple(image() for is_there in has_images if is_there)
    tool = counted() if has_tool else None
    count = int.from_bytes(take(4)) // 4 - 1 if has_types else 0
    types = tuple(counted() for _ in range(count))
    return Icon(header, drawer, images, tool, types if has_types else None)
