"""Workbench icons (".info" files), as far as they say how a program is started."""

import struct
from dataclasses import dataclass

from machines.core.errors import BadFile

SIGNATURE = b"\xe3\x10\x00\x01"
# Whether it has each image, its default tool, its tool types and a drawer; and the stack size.
HEADER = struct.Struct(">22xII20xII8xI4xi")
IMAGE = struct.Struct(">4xHHH10x")
DRAWER_SIZE = 56


@dataclass(frozen=True)
class Icon:
    default_tool: str
    tool_types: tuple[str, ...]
    stack: int


def parse(content: bytes) -> Icon:
    if not content.startswith(SIGNATURE):
        raise BadFile("an icon is damaged: it has no signature")
    try:
        return _parse(content)
    except struct.error:
        raise BadFile("an icon is damaged: it is cut short") from None


def _parse(content: bytes) -> Icon:
    *images, has_tool, has_types, has_drawer, stack = HEADER.unpack_from(content)
    at = HEADER.size + DRAWER_SIZE * bool(has_drawer)
    for _ in filter(None, images):
        width, height, depth = IMAGE.unpack_from(content, at)
        at += IMAGE.size + (width + 15) // 16 * 2 * height * depth

    def number() -> int:
        nonlocal at
        at += 4
        return int(struct.unpack_from(">I", content, at - 4)[0])

    def text() -> str:
        nonlocal at
        size = number()
        at += size
        return content[at - size : at].partition(b"\0")[0].decode("latin-1")

    tool = text() if has_tool else ""
    count = number() // 4 - 1 if has_types else 0
    return Icon(tool, tuple(text() for _ in range(count)), stack)
