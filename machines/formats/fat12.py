"""Files on a FAT12 disk. Every change goes straight to the disk, so sector access stays in step."""

import struct
from collections.abc import Iterator
from dataclasses import replace

from machines.core.media import Disk
from machines.formats.fat_layout import ENTRY_SIZE, FIRST_CLUSTER, SECTOR, layout_of
from machines.formats.filesystem import (
    DEFAULT_STAMP,
    Attribute,
    Capacity,
    Entry,
    FileSystem,
    FileSystemError,
    Problem,
    Stamp,
    packed_name,
    split,
    unpacked_name,
)

ENTRY = struct.Struct("<11sB10xHHHI")
NEVER_USED, ERASED, ESCAPED_E5 = b"\0", b"\xe5", b"\x05"
LONG_NAME = 0x0F
FREE, LAST = 0x000, 0xFFF
KINDS = Attribute.FOLDER | Attribute.LABEL


def packed_entry(entry: Entry) -> bytes:
    """The 32 bytes of a directory entry."""
    name = entry.name.ljust(11).encode("latin-1") if entry.is_label else packed_name(entry.name)
    name = ESCAPED_E5 + name[1:] if name.startswith(ERASED) else name
    stamp = entry.stamp
    return ENTRY.pack(name, entry.attributes, stamp.time, stamp.date, entry.cluster, entry.size)


def _unpacked_entry(raw: bytes, slot: int) -> Entry:
    name, attributes, time, date, cluster, size = ENTRY.unpack(raw)
    name = ERASED + name[1:] if name.startswith(ESCAPED_E5) else name
    text = name.decode("latin-1").rstrip() if attributes & Attribute.LABEL else unpacked_name(name)
    return Entry(text, size, attributes, Stamp(date, time), slot, cluster)


class Fat12(FileSystem):
    """Raises DAMAGED at once if the disk holds no FAT12."""

    def __init__(self, disk: Disk) -> None:
        layout = layout_of(disk.read(0, min(len(disk), 2 * SECTOR)), len(disk))
        if layout is None or layout.data_sector * SECTOR > len(disk):
            raise FileSystemError(Problem.DAMAGED, disk.name)
        self.disk = disk
        # An image that was cut short has only the clusters that are there.
        self.layout = replace(layout, sectors=min(layout.sectors, len(disk) // SECTOR))
        self._revision = -1
        self._links: list[int] = []
        self._folders: dict[str, list[Entry]] = {}

    @classmethod
    def of(cls, image: bytes) -> "Fat12 | None":
        """For looking inside an image, or building one."""
        try:
            return cls(Disk("the disk", image, key="image"))
        except FileSystemError:
            return None

    # The allocation table

    def _refresh(self) -> None:
        if self._revision != self.disk.revision:
            self._revision, self._links, self._folders = self.disk.revision, [], {}

    def _table(self) -> list[int]:
        self._refresh()
        if not self._links:
            count = self.layout.clusters + FIRST_CLUSTER
            raw = self.disk.read(self.layout.reserved_sectors * SECTOR, -(-count * 3 // 2))
            pairs = (int.from_bytes(raw[at : at + 3], "little") for at in range(0, len(raw), 3))
            self._links = [link for pair in pairs for link in (pair & LAST, pair >> 12)][:count]
        return self._links

    def _link(self, changes: dict[int, int]) -> None:
        layout = self.layout
        start = layout.reserved_sectors * SECTOR
        raw = bytearray(self.disk.read(start, layout.sectors_per_fat * SECTOR))
        for cluster, link in changes.items():
            at, shift = cluster * 3 // 2, cluster % 2 * 4
            word = int.from_bytes(raw[at : at + 2], "little") & ~(LAST << shift) | link << shift
            raw[at : at + 2] = word.to_bytes(2, "little")
        for copy in range(layout.fat_count):
            self._put(start + copy * len(raw), bytes(raw))

    def _chain(self, cluster: int) -> list[int]:
        """Ends at any link that isn't a cluster, or that leads back into the chain."""
        table = self._table()
        chain: dict[int, None] = {}
        while FIRST_CLUSTER <= cluster < len(table) and cluster not in chain:
            chain[cluster] = None
            cluster = table[cluster]
        return list(chain)

    def _free(self) -> list[int]:
        return [n for n, link in enumerate(self._table()) if link == FREE and n >= FIRST_CLUSTER]

    def _resized(self, first: int, size: int) -> list[int]:
        """The chain from `first`, cut or extended with zeroed clusters to hold `size` bytes."""
        chain, wanted = self._chain(first), -(-size // self.layout.cluster_size)
        if wanted == len(chain):
            return chain
        added = [n for n in self._free() if n not in chain][: max(0, wanted - len(chain))]
        kept = chain[:wanted] + added
        if len(kept) < wanted:
            raise FileSystemError(Problem.DISK_FULL)
        self._link(dict.fromkeys(chain, FREE) | dict(zip(kept, [*kept[1:], LAST], strict=False)))
        for cluster in added:
            self._put(self._offset(cluster), bytes(self.layout.cluster_size))
        return kept

    # Bytes

    def _put(self, offset: int, data: bytes) -> None:
        if self.disk.write_protected:
            raise FileSystemError(Problem.WRITE_PROTECTED)
        self.disk.write(offset, data)

    def _offset(self, cluster: int) -> int:
        layout = self.layout
        return layout.data_sector * SECTOR + (cluster - FIRST_CLUSTER) * layout.cluster_size

    def _extents(self, chain: list[int], offset: int, end: int) -> Iterator[tuple[int, int]]:
        """The offset on the disk and the length of each piece of that part of a file."""
        while offset < end:
            index, within = divmod(offset, self.layout.cluster_size)
            if index >= len(chain):
                raise FileSystemError(Problem.DAMAGED)
            length = min(self.layout.cluster_size - within, end - offset)
            yield self._offset(chain[index]) + within, length
            offset += length

    # Folders

    def _slots(self, folder: str) -> list[int]:
        """Where each of a folder's entries is on the disk."""
        entry, layout = self.find(folder), self.layout
        if entry is None or not entry.is_folder:
            raise FileSystemError(Problem.NO_FOLDER, folder)
        if entry.cluster:
            areas = [(self._offset(n), layout.cluster_size) for n in self._chain(entry.cluster)]
        else:
            areas = [(layout.root_sector * SECTOR, layout.root_entries * ENTRY_SIZE)]
        return [at for start, size in areas for at in range(start, start + size, ENTRY_SIZE)]

    def entries(self, folder: str = "") -> list[Entry]:
        self._refresh()
        if folder not in self._folders:
            found = []
            for slot, at in enumerate(self._slots(folder)):
                raw = self.disk.read(at, ENTRY_SIZE)
                if raw.startswith(NEVER_USED):
                    break
                entry = _unpacked_entry(raw, slot)
                if not raw.startswith(ERASED) and entry.attributes != LONG_NAME:
                    found.append(entry)
            self._folders[folder] = found
        return list(self._folders[folder])

    def _rewrite(self, path: str, entry: Entry) -> None:
        if not path:
            raise FileSystemError(Problem.BAD_NAME)
        self._put(self._slots(split(path)[0])[entry.slot], packed_entry(entry))

    def _vacancy(self, folder: str) -> int:
        """Where a new entry can go. Any folder but the root grows to make room."""
        slots = self._slots(folder)
        for at in slots:
            if self.disk.read(at, 1) in (NEVER_USED, ERASED):
                return at
        first = self.existing(folder).cluster
        if not first or not slots:
            raise FileSystemError(Problem.FOLDER_FULL, folder)
        return self._offset(self._resized(first, len(slots) * ENTRY_SIZE + 1)[-1])

    # Files

    def read(self, path: str, offset: int = 0, length: int | None = None) -> bytes:
        entry = self.file(path)
        end = entry.size if length is None else min(entry.size, offset + length)
        extents = self._extents(self._chain(entry.cluster), offset, end)
        return b"".join(self.disk.read(at, size) for at, size in extents)

    def write(self, path: str, offset: int, data: bytes) -> None:
        end = offset + len(data)
        if data and end > self.file(path).size:
            self.resize(path, end)
        done = 0
        for at, size in list(self._extents(self._chain(self.file(path).cluster), offset, end)):
            self._put(at, data[done : done + size])
            done += size

    def resize(self, path: str, size: int) -> None:
        entry = self.file(path)
        at = self._slots(split(path)[0])[entry.slot]
        chain = self._resized(entry.cluster, size)
        for start, length in self._extents(chain, entry.size, size):
            self._put(start, bytes(length))
        self._put(at, packed_entry(replace(entry, size=size, cluster=chain[0] if chain else 0)))

    def create(
        self, path: str, attributes: int = Attribute.ARCHIVE, stamp: Stamp = DEFAULT_STAMP
    ) -> None:
        folder, name = split(path)
        if self.find(path):
            self.resize(path, 0)
            self.update(path, attributes, stamp)
        else:
            self._check_unused(path)
            entry = Entry(name, 0, attributes & ~int(KINDS), stamp)
            self._put(self._vacancy(folder), packed_entry(entry))

    def make_folder(self, path: str, stamp: Stamp = DEFAULT_STAMP) -> None:
        self._check_unused(path)
        folder, name = split(path)
        parent, at = self.existing(folder).cluster, self._vacancy(folder)
        (cluster,) = self._resized(0, 1)
        entry = Entry(name, 0, Attribute.FOLDER, stamp, cluster=cluster)
        dots = replace(entry, name="."), replace(entry, name="..", cluster=parent)
        self._put(self._offset(cluster), b"".join(map(packed_entry, dots)))
        self._put(at, packed_entry(entry))

    def remove(self, path: str) -> None:
        entry = self._removable(path)
        self._put(self._slots(split(path)[0])[entry.slot], ERASED)
        self._resized(entry.cluster, 0)

    def rename(self, path: str, new_path: str) -> None:
        entry = self._renamable(path, new_path)
        folder, name = split(new_path)
        old_at = self._slots(split(path)[0])[entry.slot]
        new_at = old_at if folder == split(path)[0] else self._vacancy(folder)
        self._put(old_at, ERASED)
        self._put(new_at, packed_entry(replace(entry, name=name)))

    def update(self, path: str, attributes: int | None = None, stamp: Stamp | None = None) -> None:
        entry = self.existing(path)
        if attributes is not None:
            entry = replace(entry, attributes=entry.attributes & KINDS | attributes & ~int(KINDS))
        self._rewrite(path, replace(entry, stamp=stamp or entry.stamp))

    def capacity(self) -> Capacity:
        layout = self.layout
        return Capacity(
            layout.sectors_per_cluster, layout.clusters, len(self._free()), layout.media
        )
