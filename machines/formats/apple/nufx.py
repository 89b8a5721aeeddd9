"""NuFX, ShrinkIt's archive (.shk, .sdk), also in Binary II (.bxy) or self-extracting (.sea)."""

import binascii
import enum
import functools
import struct
from dataclasses import dataclass

from machines.core.errors import BadFile
from machines.core.files import LARGEST_ARCHIVE, LARGEST_FILE, MIB, MOST_MEMBERS, Member, member_of
from machines.formats.apple import binary2, lzw, squeeze
from machines.formats.apple.files import BLOCK, ENCODING, Archived, FileType, Info, from_gsos_time
from machines.formats.apple.prodos_storage import Storage

MASTER_SIGNATURE = b"N\xf5F\xe9l\xe5"
RECORD_SIGNATURE = b"N\xf5F\xd8"
EXTRACTOR_LENGTH = 12005  # of GS/ShrinkIt's self-extracting program

_MASTER = struct.Struct("<8xI36x")
_RECORD = struct.Struct("<4sHHHI2xcxIIIH8s8s8x")
_THREAD = struct.Struct("<HHHHII")
_FIRST_WITH_CHECKSUMS = 3


class Holds(enum.Enum):
    """A thread's class and kind."""

    DIRECTORY = (1, 0)
    DATA_FORK = (2, 0)
    DISK_IMAGE = (2, 1)
    RESOURCE_FORK = (2, 2)
    NAME = (3, 0)


class Packing(enum.IntEnum):
    STORED = 0
    SQUEEZE = 1
    LZW1 = 2
    LZW2 = 3


@dataclass(frozen=True)
class _Thread:
    packing: int
    checksum: int | None
    size: int
    stored: bytes


def start_of(content: bytes) -> int | None:
    """Where the archive is, past any wrappers."""
    start = 0
    if binary2.is_binary2(content):
        if content[binary2.RECORD - 1 : binary2.RECORD] != b"\0":
            return None  # more files follow, so Binary II is itself the archive
        start = binary2.RECORD
    places = (start, start + EXTRACTOR_LENGTH)
    return next((place for place in places if content.startswith(MASTER_SIGNATURE, place)), None)


def members(content: bytes) -> list[Archived]:
    reader = _Reader(content, start_of(content) or 0)
    (count,) = _MASTER.unpack(reader.take(_MASTER.size))
    if count > MOST_MEMBERS:
        raise BadFile(f"this archive has more than {MOST_MEMBERS:,} members; unpack what you need")
    found = [_record(reader) for _ in range(count)]
    sizes = [fork.size for member in found for fork in (member.data, member.resource) if fork]
    if sum(sizes) > LARGEST_ARCHIVE or max(sizes, default=0) > LARGEST_FILE:
        limits = f"{LARGEST_FILE // MIB} MiB a file or {LARGEST_ARCHIVE // MIB} MiB in all"
        raise BadFile(f"this archive unpacks to more than {limits}; unpack what you need")
    return found


@dataclass
class _Reader:
    content: bytes
    place: int

    def take(self, length: int) -> bytes:
        self.place += length
        if length < 0 or self.place > len(self.content):
            raise BadFile("this ShrinkIt archive ends early; download it again")
        return self.content[self.place - length : self.place]


def _record(reader: _Reader) -> Archived:
    start = reader.place
    (
        signature, checksum, length, version, count, separator, access, file_type, aux, storage,
        created, modified,
    ) = _RECORD.unpack(reader.take(_RECORD.size))  # fmt: skip
    name = reader.take(int.from_bytes(reader.take(length - _RECORD.size)[-2:], "little"))
    headers = reader.take(count * _THREAD.size)
    checked = reader.content[start + len(RECORD_SIGNATURE) + 2 : reader.place]
    if signature != RECORD_SIGNATURE or binascii.crc_hqx(checked, 0) != checksum:
        raise BadFile("a header in this ShrinkIt archive is damaged; download it again")
    threads: dict[tuple[int, int], _Thread] = {}
    for class_, packing, kind, crc, size, stored in _THREAD.iter_unpack(headers):
        if (class_, kind) == Holds.DISK_IMAGE.value:
            size = aux * BLOCK  # the thread's own length is often wrong
        crc = crc if version >= _FIRST_WITH_CHECKSUMS else None
        threads.setdefault((class_, kind), _Thread(packing, crc, size, reader.take(stored)))
    if thread := threads.get(Holds.NAME.value):
        name = thread.stored[: thread.size]
    path = tuple(map(_text, filter(None, name.split(separator)))) or ("Untitled",)

    def fork(holds: Holds) -> Member | None:
        thread = threads.get(holds.value)
        if thread is None:
            return None
        return Member(thread.size, functools.cache(lambda: _unpacked(path[-1], thread)))

    if disk := fork(Holds.DISK_IMAGE):
        return Archived(path, Info(), disk, is_disk=True)
    file_type = FileType.DIR if Holds.DIRECTORY.value in threads else file_type & 0xFF
    info = Info(file_type, aux, access & 0xFF, from_gsos_time(created), from_gsos_time(modified))
    # GS/ShrinkIt stores no thread for an empty fork.
    resource = fork(Holds.RESOURCE_FORK) or (
        member_of(b"") if storage == Storage.EXTENDED else None
    )
    return Archived(path, info, fork(Holds.DATA_FORK) or member_of(b""), resource)


def _text(name: bytes) -> str:
    """Some 8-bit archivers set every character's high bit."""
    return (bytes(byte & 0x7F for byte in name) if min(name) > 0x7F else name).decode(ENCODING)


def _unpacked(name: str, thread: _Thread) -> bytes:
    if not thread.size:
        return b""
    try:
        match thread.packing:
            case Packing.STORED:
                data = thread.stored[: thread.size]
            case Packing.SQUEEZE:
                data = squeeze.expand(thread.stored, thread.size)
            case Packing.LZW1 | Packing.LZW2:
                data = lzw.expand(thread.stored, thread.size, thread.packing - Packing.SQUEEZE)
            case _:
                raise BadFile(
                    f"{name} has a compression that ShrinkIt lacks; unpack it with nulib2"
                )
        if len(data) != thread.size or thread.checksum not in (
            None,
            binascii.crc_hqx(data, 0xFFFF),
        ):
            raise ValueError("its checksum is wrong")
    except ValueError as error:
        raise BadFile(f"{name} is damaged in its archive: {error}; download it again") from None
    return data
