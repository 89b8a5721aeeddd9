"""The ProDOS file system, with GS/OS's resource forks and lower-case names."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from machines.core.errors import BadFile
from machines.formats.apple.files import (
    BLOCK,
    UNLOCKED,
    DirectoryFull,
    Entry,
    FileSystem,
    FileType,
    Fork,
    Info,
    Path,
    VolumeFull,
    from_prodos_time,
    to_prodos_time,
)
from machines.formats.apple.images import VOLUME_DIRECTORY, Blocks, is_volume_directory
from machines.formats.apple.prodos_storage import Extent, Storage, Store, blocks_for

ENTRY_LENGTH = 0x27
ENTRIES_PER_BLOCK = 13
LONGEST_NAME = 15
MOST_BLOCKS = 0xFFFF

_LINKS = struct.Struct("<HH")  # the directory's previous and next block
_ENTRY = struct.Struct("<B15sBHH3s4sHBH4sH")
_HEADER = struct.Struct("<B15sH4sH4sHBBBHHH")
_FORK = struct.Struct("<BHH3s")  # one in each half of an extended file's key block
# Offsets in a directory's first block.
_VOLUME_CASE, _FILE_COUNT, _BIT_MAP = 0x1A, 0x25, 0x27
_HAS_CASE = 0x8000
_SUBDIRECTORY_MARK = 0x76
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9.]{0,14}")


def is_valid_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def _cased(name: bytes, case: int) -> str:
    text = "".join(chr(byte & 0x7F) for byte in name)
    if not case & _HAS_CASE:
        return text
    return "".join(c.lower() if case & _HAS_CASE >> n else c for n, c in enumerate(text, 1))


def _case_bits(name: str) -> int:
    bits = sum(_HAS_CASE >> place for place, letter in enumerate(name, 1) if letter.islower())
    return bits and bits | _HAS_CASE


def _stored_name(name: str) -> bytes:
    return name.upper().encode("ascii", "replace")


def pack_entry(name: str, info: Info, extent: Extent, directory: int) -> bytes:
    return _ENTRY.pack(
        extent.storage << 4 | len(name), _stored_name(name), info.file_type & 0xFF, extent.key,
        extent.blocks & 0xFFFF, extent.size.to_bytes(3, "little"), to_prodos_time(info.created),
        _case_bits(name), info.access & 0xFF, info.aux_type & 0xFFFF,
        to_prodos_time(info.modified), directory,
    )  # fmt: skip


def pack_header(name: str, storage: int, time: datetime | None, count: int, *place: int) -> bytes:
    """`place` is a volume's bit map and size, or a subdirectory's entry: its block and number."""
    is_volume = storage == Storage.VOLUME_HEADER
    return _HEADER.pack(
        storage << 4 | len(name), _stored_name(name), 0 if is_volume else _SUBDIRECTORY_MARK,
        bytes(4), _case_bits(name) if is_volume else 0, to_prodos_time(time), 0, UNLOCKED,
        ENTRY_LENGTH, ENTRIES_PER_BLOCK, count, *place,
    )  # fmt: skip


def format_volume(blocks: Blocks, name: str, time: datetime | None = None) -> None:
    total, bit_map = min(blocks.count, MOST_BLOCKS), VOLUME_DIRECTORY + 4
    header = pack_header(name, Storage.VOLUME_HEADER, time, 0, bit_map, total)
    for number in range(VOLUME_DIRECTORY, bit_map):
        is_first = number == VOLUME_DIRECTORY
        links = _LINKS.pack(0 if is_first else number - 1, (number + 1) % bit_map)
        blocks.write(number, links + header * is_first)
    first_free = bit_map + blocks_for(-(-total // 8))
    for number in range(bit_map, first_free):
        blocks.write(number, b"")
    Store(blocks, bit_map, total).release(list(range(first_free, total)))


@dataclass(frozen=True)
class _Slot:
    """A directory entry and where it is."""

    directory: int
    block: int
    index: int
    name: str
    info: Info
    extent: Extent

    @property
    def offset(self) -> int:
        return _LINKS.size + self.index * ENTRY_LENGTH


class ProdosVolume(FileSystem):
    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks
        self._found: dict[Path, _Slot | None] = {}
        self._revision = blocks.disk.revision

    @staticmethod
    def is_on(blocks: Blocks) -> bool:
        has_room = blocks.count > VOLUME_DIRECTORY
        return has_room and is_volume_directory(blocks.read(VOLUME_DIRECTORY))

    @property
    def name(self) -> str:
        block = self.blocks.read(VOLUME_DIRECTORY)
        return _cased(block[5:][: block[4] & 15], struct.unpack_from("<H", block, _VOLUME_CASE)[0])

    @property
    def _store(self) -> Store:
        header = self.blocks.read(VOLUME_DIRECTORY)
        return Store(self.blocks, *struct.unpack_from("<HH", header, _BIT_MAP))

    @property
    def total_blocks(self) -> int:
        return self._store.total

    @property
    def free_blocks(self) -> int:
        return self._store.free_count

    def allows(self, name: str) -> bool:
        return is_valid_name(name)

    # Directories

    def _damaged(self, how: str) -> BadFile:
        return BadFile(f"{self.blocks.disk.name} is damaged: {how}; find another copy")

    def _chain(self, key: int) -> list[int]:
        numbers: dict[int, None] = {}
        while key:
            if key in numbers:
                raise self._damaged("a directory's blocks form a loop")
            numbers[key] = None
            key = _LINKS.unpack_from(self.blocks.read(key))[1]
        return list(numbers)

    def _places(self, key: int) -> Iterator[tuple[int, int, bytes]]:
        """The block, index and bytes of each entry of a directory, in use or not."""
        for number in self._chain(key):
            block = self.blocks.read(number)
            for index in range(number == key, ENTRIES_PER_BLOCK):
                start = _LINKS.size + index * ENTRY_LENGTH
                yield number, index, block[start : start + ENTRY_LENGTH]

    def _slot(self, directory: int, block: int, index: int, raw: bytes) -> _Slot:
        kind, name, file_type, key, used, size, created, case, access, aux, modified, _ = (
            _ENTRY.unpack(raw)
        )
        info = Info(file_type, aux, access, from_prodos_time(created), from_prodos_time(modified))
        extent = Extent(kind >> 4, key, used, int.from_bytes(size, "little"))
        return _Slot(directory, block, index, _cased(name[: kind & 15], case), info, extent)

    def _directory(self, folder: Path) -> int | None:
        """A folder's key block."""
        if not folder:
            return VOLUME_DIRECTORY
        slot = self._lookup(folder)
        if slot is None or slot.extent.storage != Storage.SUBDIRECTORY:
            return None
        if any(
            self._existing(folder[:n]).directory == slot.extent.key
            for n in range(1, len(folder) + 1)
        ):
            raise self._damaged(f"the folder {slot.name} contains itself")
        return slot.extent.key

    def _lookup(self, path: Path) -> _Slot | None:
        if self._revision != self.blocks.disk.revision:
            self._found, self._revision = {}, self.blocks.disk.revision
        if path not in self._found:
            key, name = self._directory(path[:-1]), _stored_name(path[-1])
            slots = (
                self._slot(key, block, index, raw)
                for block, index, raw in self._places(key)
                if raw[0] >> 4 and _cased(raw[1 : 1 + (raw[0] & 15)], 0).upper().encode() == name
            ) if key else iter(())  # fmt: skip
            self._found[path] = next(slots, None)
        return self._found[path]

    def _existing(self, path: Path) -> _Slot:
        slot = self._lookup(path)
        if slot is None:
            raise self._damaged(f"{'/'.join(path)} has vanished")
        return slot

    def _entry(self, slot: _Slot) -> Entry:
        data = self._extent(slot, Fork.DATA)
        entry = Entry(slot.name, slot.info, data.storage == Storage.SUBDIRECTORY, data.size)
        if slot.extent.storage != Storage.EXTENDED:
            return replace(entry, blocks=data.blocks)
        resource = self._extent(slot, Fork.RESOURCE)
        return replace(
            entry, blocks=data.blocks, resource_size=resource.size, resource_blocks=resource.blocks
        )

    def find(self, path: Path) -> Entry | None:
        if not path:
            count = len(self._chain(VOLUME_DIRECTORY))
            return Entry(self.name, Info(FileType.DIR), True, count * BLOCK, blocks=count)
        slot = self._lookup(path)
        return self._entry(slot) if slot else None

    def entries(self, folder: Path) -> list[Entry]:
        key = self._directory(folder) or 0
        places = (place for place in self._places(key) if place[2][0] >> 4)
        return [self._entry(self._slot(key, *place)) for place in places]

    def _patch(self, number: int, offset: int, data: bytes) -> None:
        block = self.blocks.read(number)
        self.blocks.write(number, block[:offset] + data + block[offset + len(data) :])

    def _put(self, slot: _Slot) -> None:
        entry = pack_entry(slot.name, slot.info, slot.extent, slot.directory)
        self._patch(slot.block, slot.offset, entry)

    def _count(self, directory: int, change: int) -> None:
        (count,) = struct.unpack_from("<H", self.blocks.read(directory), _FILE_COUNT)
        self._patch(directory, _FILE_COUNT, struct.pack("<H", (count + change) & 0xFFFF))

    def _vacancy(self, folder: Path) -> tuple[int, int, int]:
        """The directory, block and index of an unused entry. A subdirectory grows to make one."""
        key = self._directory(folder) or 0
        for block, index, raw in self._places(key):
            if raw[0] >> 4 == Storage.DELETED:
                return key, block, index
        if not folder:
            raise DirectoryFull
        chain, slot = self._chain(key), self._existing(folder)
        if not chain:
            raise self._damaged(f"the folder {slot.name} has no blocks")
        (block,) = self._store.allocate(1)
        self.blocks.write(block, _LINKS.pack(chain[-1], 0))
        self._patch(chain[-1], 2, struct.pack("<H", block))
        count = len(chain) + 1
        self._put(replace(slot, extent=replace(slot.extent, blocks=count, size=count * BLOCK)))
        return key, block, 0

    def _add(self, slot: _Slot) -> None:
        self._put(slot)
        self._count(slot.directory, 1)
        if slot.extent.storage == Storage.SUBDIRECTORY:
            key = slot.extent.key
            (count,) = struct.unpack_from("<H", self.blocks.read(key), _FILE_COUNT)
            place = slot.block, slot.index + 1 | ENTRY_LENGTH << 8
            kind = Storage.SUBDIRECTORY_HEADER
            self._patch(
                key, _LINKS.size, pack_header(slot.name, kind, slot.info.created, count, *place)
            )

    def _drop(self, slot: _Slot) -> None:
        self._patch(slot.block, slot.offset, b"\0")
        self._count(slot.directory, -1)

    def create(self, path: Path, info: Info) -> None:
        place = self._vacancy(path[:-1])
        extent = self._store.create()
        if info.file_type == FileType.DIR:
            extent = replace(extent, storage=Storage.SUBDIRECTORY, size=BLOCK)
        self._add(_Slot(*place, path[-1], info, extent))

    def set_info(self, path: Path, info: Info) -> None:
        if path:
            self._put(replace(self._existing(path), info=info))

    def remove(self, path: Path) -> None:
        slot, store = self._existing(path), self._store
        if slot.extent.storage == Storage.SUBDIRECTORY:
            store.release(self._chain(slot.extent.key))
        elif slot.extent.storage == Storage.EXTENDED:
            for fork in Fork:
                store.destroy(self._extent(slot, fork))
            store.release([slot.extent.key])
        else:
            store.destroy(slot.extent)
        self._drop(slot)

    def rename(self, path: Path, to: Path) -> None:
        if not path:
            name = bytes([Storage.VOLUME_HEADER << 4 | len(to[0])]) + _stored_name(to[0])
            self._patch(VOLUME_DIRECTORY, _LINKS.size, name.ljust(1 + LONGEST_NAME, b"\0"))
            self._patch(VOLUME_DIRECTORY, _VOLUME_CASE, struct.pack("<H", _case_bits(to[0])))
            return
        slot = self._existing(path)
        place = slot.directory, slot.block, slot.index
        if self._directory(to[:-1]) != slot.directory:
            place = self._vacancy(to[:-1])
        self._drop(slot)
        self._add(_Slot(*place, to[-1], slot.info, slot.extent))

    # Forks

    def _extent(self, slot: _Slot, fork: int) -> Extent:
        if slot.extent.storage != Storage.EXTENDED:
            return slot.extent
        storage, key, used, size = _FORK.unpack_from(
            self.blocks.read(slot.extent.key), fork * BLOCK // 2
        )
        return Extent(storage, key, used, int.from_bytes(size, "little"))

    def _set_extent(self, slot: _Slot, fork: int, extent: Extent) -> None:
        if slot.extent.storage == Storage.EXTENDED:
            packed = _FORK.pack(
                extent.storage, extent.key, extent.blocks, extent.size.to_bytes(3, "little")
            )
            self._patch(slot.extent.key, fork * BLOCK // 2, packed)
            used = 1 + sum(self._extent(slot, each).blocks for each in Fork)
            extent = replace(slot.extent, blocks=used)
        self._put(replace(slot, extent=extent))

    def read(self, path: Path, fork: int = Fork.DATA, start: int = 0, length: int = -1) -> bytes:
        key = self._directory(path)
        if key is not None:
            rest = b"".join(map(self.blocks.read, self._chain(key)))[start:]
            return rest if length < 0 else rest[:length]
        slot = self._existing(path)
        if fork == Fork.RESOURCE and slot.extent.storage != Storage.EXTENDED:
            return b""
        return self._store.read(self._extent(slot, fork), start, length)

    def write(self, path: Path, fork: int, start: int, data: bytes) -> None:
        if data:
            slot = self._existing(path)
            self._set_extent(slot, fork, self._store.write(self._extent(slot, fork), start, data))

    def resize(self, path: Path, fork: int, size: int) -> None:
        slot = self._existing(path)
        self._set_extent(slot, fork, self._store.resize(self._extent(slot, fork), size))

    def add_resource_fork(self, path: Path) -> None:
        slot, store = self._existing(path), self._store
        if store.free_count < 2:
            raise VolumeFull
        extended = replace(slot, extent=Extent(Storage.EXTENDED, store.create().key, 0, BLOCK))
        self._set_extent(extended, Fork.DATA, slot.extent)
        self._set_extent(extended, Fork.RESOURCE, store.create())
