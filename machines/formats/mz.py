"""DOS's .EXE format."""

import struct
from dataclasses import dataclass

from machines.core.errors import BadFile

SIGNATURES = (b"MZ", b"ZM")
HEADER = struct.Struct("<2s13H")
PAGE, PARAGRAPH = 512, 16
NEW_HEADER_POINTER = 0x3C
LARGEST_STUB = 2048  # a larger one is a DOS version of the program
NEWER_FORMATS = {
    b"PE": "a Windows program",
    b"NE": "a Windows or OS/2 program",
    b"LE": "a 32-bit program",
    b"LX": "a 32-bit program",
}


@dataclass(frozen=True)
class Executable:
    """Segments are relative to where the image is loaded, and sizes are in paragraphs."""

    image: bytes
    size: int  # of the image as the header declares it, which the file may fall short of
    least_extra: int
    most_extra: int
    cs: int
    ip: int
    ss: int
    sp: int
    relocations: tuple[int, ...]  # the offsets of words that hold a segment

    @property
    def loads_high(self) -> bool:
        return self.least_extra == self.most_extra == 0


def is_executable(content: bytes) -> bool:
    return content.startswith(SIGNATURES)


def newer_format(content: bytes) -> str | None:
    """What the file really is, if its DOS part only says that it needs another system."""
    at = int.from_bytes(content[NEW_HEADER_POINTER : NEW_HEADER_POINTER + 4], "little")
    signature = content[at : at + 2] if at > NEW_HEADER_POINTER and at % 4 == 0 else b""
    if signature == b"NE" and at > LARGEST_STUB and b"Microsoft Windows" not in content[:at]:
        return None
    return NEWER_FORMATS.get(signature)


def parse(content: bytes, name: str, is_overlay: bool = False) -> Executable:
    def damaged(problem: str) -> BadFile:
        return BadFile(f"{name} is a damaged DOS program: {problem}; get another copy")

    if len(content) < HEADER.size or not is_executable(content):
        raise damaged("its header is cut short")
    fields = HEADER.unpack_from(content)
    last_page, pages, count, header, least, most, ss, sp, _, ip, cs, table = fields[1:13]
    start = header * PARAGRAPH
    # DOS reads the last page whole, and early linkers didn't fill in its length.
    image = content[start : pages * PAGE]
    if not image:
        raise damaged("it holds no code")
    if count and table + 4 * count > len(content):
        raise damaged("its relocation table is cut short")
    entries = struct.iter_unpack("<HH", content[table : table + 4 * count])
    relocations = tuple(segment * PARAGRAPH + offset & 0xFFFFF for offset, segment in entries)
    size = (pages * PAGE - start) // PARAGRAPH
    if not is_overlay and cs * PARAGRAPH + ip & 0xFFFFF >= len(image):
        raise damaged("its entry point is past its end")
    is_short = len(content) < (pages - 1) * PAGE + last_page
    if max(relocations, default=0) >= (len(image) if is_short else (size + least) * PARAGRAPH):
        raise damaged("it is cut short" if is_short else "a relocation is past its end")
    return Executable(image, size, least, most, cs, ip, ss, sp, relocations)
