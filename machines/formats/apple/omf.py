"""The Object Module Format's load files: versions 1 and 2, with SUPER records and ExpressLoad."""

import enum
import functools
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from machines.core.errors import BadFile
from machines.formats.apple.files import BLOCK, ENCODING

BANK = 0x10000
LARGEST_SEGMENT = 0x800000

_HEADER = struct.Struct("<IIIBBBBIH2xIIBxHIHH")
_LOAD_NAME_LENGTH = 10
_LAST_CONST = 0xDF
_SUPER_SKIP = 0x80
# SUPER records: 0 and 1 are RELOCs, then come three runs of twelve INTERSEGs.
_SUPER_BY_FILE, _SUPER_LOW_WORD, _SUPER_BANK, _SUPER_END = 2, 14, 26, 38


class Kind(enum.IntEnum):
    CODE = 0x00
    DATA = 0x01
    JUMP_TABLE = 0x02
    PATHNAME = 0x04
    LIBRARY_DICTIONARY = 0x08
    INITIALIZATION = 0x10
    ABSOLUTE_BANK = 0x11
    DIRECT_PAGE = 0x12


class Attribute(enum.IntFlag):
    BANK_RELATIVE = 0x0100
    SKIP = 0x0200
    RELOAD = 0x0400
    ABSOLUTE_BANK = 0x0800
    NO_SPECIAL_MEMORY = 0x1000
    POSITION_INDEPENDENT = 0x2000
    PRIVATE = 0x4000
    DYNAMIC = 0x8000


class _Record(enum.IntEnum):
    END = 0x00
    RELOC = 0xE2
    INTERSEG = 0xE3
    DS = 0xF1
    LCONST = 0xF2
    COMPACT_RELOC = 0xF5
    COMPACT_INTERSEG = 0xF6
    SUPER = 0xF7


class Relocation(NamedTuple):
    """Store `size` bytes at `offset`: the address of `target` in `segment`, shifted left."""

    offset: int
    size: int
    shift: int
    segment: int
    target: int
    file: int = 1


@dataclass(frozen=True)
class Segment:
    number: int
    name: str
    kind: int
    attributes: Attribute
    length: int
    bank_size: int
    origin: int
    alignment: int
    entry: int
    body: bytes = field(repr=False)

    @property
    def is_static(self) -> bool:
        is_needed = self.kind not in (Kind.PATHNAME, Kind.LIBRARY_DICTIONARY)
        return is_needed and not self.attributes & (Attribute.DYNAMIC | Attribute.SKIP)

    @functools.cached_property
    def content(self) -> tuple[bytes, list[Relocation]]:
        try:
            return _Body(self).parse()
        except (struct.error, IndexError):
            raise self.damaged("ends early") from None

    def damaged(self, how: str) -> BadFile:
        return BadFile(
            f"the program is damaged: its segment {self.number} {how}; find another copy"
        )

    def relocated(self, address_of: Callable[[Relocation], int]) -> bytes:
        """The image, given the address of the segment that each relocation refers to."""
        image, relocations = self.content
        patched = bytearray(image)
        for relocation in relocations:
            offset, size, shift, _, target, _ = relocation
            value = address_of(relocation) + target
            value = value << shift if shift >= 0 else value >> -shift
            patched[offset : offset + size] = (value & (1 << 8 * size) - 1).to_bytes(size, "little")
        return bytes(patched)


def is_omf(content: bytes) -> bool:
    if len(content) < _HEADER.size:
        return False
    count, _, _, _, _, number_length, version, bank_size, *rest = _HEADER.unpack_from(content)
    *_, byte_order, _, _, names, data = rest
    is_native = number_length == 4 and byte_order == 0 and bank_size <= BANK
    return is_native and version in (1, 2) and count > 0 and _HEADER.size <= names < data < BLOCK


def segments(content: bytes) -> list[Segment]:
    """Their bodies are parsed when first used; `check` does so at once."""
    found: list[Segment] = []
    place = 0
    # Files that came by XMODEM are padded.
    while not found or content[place : place + _HEADER.size].strip(b"\0\x1a"):
        if not is_omf(content[place : place + _HEADER.size]):
            raise BadFile(f"the program is damaged after {len(found)} segments; find another copy")
        segment, place = _segment(content, place)
        found.append(segment)
    return found


def _segment(content: bytes, start: int) -> tuple[Segment, int]:
    (
        count, _, length, old_kind, name_length, _, version, bank_size, kind, origin, alignment,
        _, number, entry, names, data,
    ) = _HEADER.unpack_from(content, start)  # fmt: skip
    if version == 1:
        count, kind = count * BLOCK, old_kind & 0x1F | (old_kind & 0xE0) << 8
    name = content[start + names + _LOAD_NAME_LENGTH : start + data]
    name = name[:name_length] if name_length else name[1:][: sum(name[:1])]
    segment = Segment(
        number, name.decode(ENCODING).strip(" \0"), kind & 0x1F, Attribute(kind & 0xFF00), length,
        bank_size, origin, alignment, entry, content[start + data : start + count],
    )  # fmt: skip
    if count <= data or (version > 1 and start + count > len(content)):
        raise segment.damaged("ends early")
    if length > LARGEST_SEGMENT or alignment > BANK:
        raise segment.damaged("is larger than a IIGS's memory")
    return segment, start + count


def check(found: list[Segment]) -> None:
    """Raises BadFile unless every segment that can be loaded relocates."""
    numbers, room = {segment.number for segment in found}, 2 * LARGEST_SEGMENT
    for segment in found:
        if segment.attributes & Attribute.SKIP:
            continue
        image, relocations = segment.content
        if (room := room - len(image)) < 0:  # its records may make more than its header declares
            raise segment.damaged("and those before it are larger than a IIGS's memory")
        for relocation in relocations:
            if relocation.file == 1 and relocation.segment not in numbers:
                raise segment.damaged(f"refers to segment {relocation.segment}, which is missing")


class _Body:
    def __init__(self, segment: Segment) -> None:
        self.segment = segment
        self.place = 0
        self.image = bytearray()

    def fields(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from("<" + layout, self.segment.body, self.place)
        self.place += struct.calcsize("<" + layout)
        return values

    def take(self, length: int) -> bytes:
        self.place += length
        if self.place > len(self.segment.body):
            raise self.segment.damaged("ends early")
        return self.segment.body[self.place - length : self.place]

    def parse(self) -> tuple[bytes, list[Relocation]]:
        relocations: list[Relocation] = []
        while (record := self.fields("B")[0]) != _Record.END:
            if record <= _LAST_CONST or record == _Record.LCONST:
                self.image += self.take(record if record <= _LAST_CONST else self.fields("I")[0])
            elif record == _Record.DS:
                self.image += bytes(min(self.fields("I")[0], LARGEST_SEGMENT + 1))
            else:
                relocations += self.relocations(record)
            if len(self.image) > LARGEST_SEGMENT:
                raise self.segment.damaged("is larger than a IIGS's memory")
        image = bytes(self.image).ljust(self.segment.length, b"\0")
        for offset, size, shift, *_ in relocations:
            if not 1 <= size <= 4 or offset + size > len(image) or abs(shift) > 32:
                raise self.segment.damaged("has a relocation outside itself")
        return image, relocations

    def relocations(self, record: int) -> Iterator[Relocation]:
        own = self.segment.number
        match record:
            case _Record.RELOC | _Record.COMPACT_RELOC:
                size, shift, offset, target = self.fields(
                    "BbII" if record == _Record.RELOC else "BbHH"
                )
                yield Relocation(offset, size, shift, own, target)
            case _Record.INTERSEG:
                size, shift, offset, file, segment, target = self.fields("BbIHHI")
                yield Relocation(offset, size, shift, segment, target, file)
            case _Record.COMPACT_INTERSEG:
                size, shift, offset, segment, target = self.fields("BbHBH")
                yield Relocation(offset, size, shift, segment, target)
            case _Record.SUPER:
                packed = self.take(self.fields("I")[0])
                yield from (self.unpacked(packed[0], offset) for offset in _super_offsets(packed))
            case _:
                raise self.segment.damaged(f"has record ${record:02X}, which only a linker reads")

    def unpacked(self, kind: int, offset: int) -> Relocation:
        """A SUPER record gives only offsets; the targets stand in the image."""
        if kind >= _SUPER_END or offset + 2 + (0 < kind < _SUPER_LOW_WORD) > len(self.image):
            raise self.segment.damaged("has a relocation outside itself")
        target = self.image[offset] | self.image[offset + 1] << 8
        if kind < _SUPER_BY_FILE:
            return Relocation(offset, 2 + kind, 0, self.segment.number, target)
        if kind < _SUPER_LOW_WORD:
            return Relocation(
                offset, 3, 0, self.image[offset + 2], target, kind - _SUPER_BY_FILE + 1
            )
        if kind < _SUPER_BANK:
            return Relocation(offset, 2, 0, kind - _SUPER_LOW_WORD + 1, target)
        return Relocation(offset, 2, -16, kind - _SUPER_BANK + 1, target)


def _super_offsets(packed: bytes) -> Iterator[int]:
    """For each page in turn: a count less one and that many low bytes, or pages to skip."""
    place, page = 1, 0
    while place < len(packed):
        count, place = packed[place], place + 1
        if count & _SUPER_SKIP:
            page += count - _SUPER_SKIP
        else:
            yield from (page << 8 | low for low in packed[place : place + count + 1])
            place, page = place + count + 1, page + 1
