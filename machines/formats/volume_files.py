"""A folder or archive as a DOS drive: names in any case, and long ones as LONGNA~1.EXT."""

import itertools

from machines.core.files import Folder
from machines.core.media import Volume, join
from machines.formats.filesystem import (
    DEFAULT_STAMP,
    EXTENSION,
    NAME_CHARACTERS,
    STEM,
    Attribute,
    Capacity,
    Entry,
    FileSystem,
    FileSystemError,
    Problem,
    Stamp,
    is_valid_name,
    split,
    upper,
)

# What the guest may add: a 32 MB hard disk, the largest that DOS 3.3 knew.
SECTORS_PER_CLUSTER = 4
CLUSTER = SECTORS_PER_CLUSTER * 512
CLUSTERS = 16_000
FIXED_DISK = 0xF8
DOT_ENTRIES = (Entry(".", 0, Attribute.FOLDER, slot=0), Entry("..", 0, Attribute.FOLDER, slot=1))


def short_names(names: list[str]) -> dict[str, str]:
    """Each name by its 8.3 form. Those that need no shortening have first choice."""
    chosen: dict[str, str] = {}
    for name in names:
        if is_valid_name(upper(name)):
            chosen.setdefault(upper(name), name)
    plain = set(chosen.values())
    counters: dict[tuple[str, str], itertools.count[int]] = {}
    for name in (name for name in names if name not in plain):
        stem, _, extension = name.rpartition(".") if "." in name[1:] else (name, "", "")
        stem, extension = (_legal(part) for part in (stem, extension))
        suffix = f".{extension[:EXTENSION]}" if extension else ""
        for number in counters.setdefault((stem[: STEM - 2], suffix), itertools.count(1)):
            alias = f"{stem[: STEM - 1 - len(str(number))]}~{number}{suffix}"
            if chosen.setdefault(alias, name) == name:
                break
    return chosen


def _legal(text: str) -> str:
    kept = (c for c in upper(text) if c not in " .")
    return "".join(c if c in NAME_CHARACTERS and c.isascii() else "_" for c in kept)


class VolumeFiles(FileSystem):
    def __init__(self, volume: Volume) -> None:
        self.volume = volume
        self._listings: dict[tuple[str, tuple[str, ...]], dict[str, tuple[int, str]]] = {}
        self._last_read = ("", -1, b"")

    def dos_path(self, volume_path: str) -> str:
        """The 8.3 path of one of the volume's own paths."""
        folder, parts = "", []
        for part in filter(None, volume_path.split("/")):
            shorts = (short for short, (_, name) in self._listing(folder).items() if name == part)
            parts.append(next(shorts, upper(part)))
            folder = join(folder, part)
        return "/".join(parts)

    def _listing(self, folder: str) -> dict[str, tuple[int, str]]:
        """The slot and the real name by 8.3 name. Removed files stay, so that neither moves."""
        changed = (split(path.removesuffix("/")) for path in self.volume.changes)
        added = tuple(name for parent, name in changed if parent == folder)
        if (folder, added) not in self._listings:
            found = self.volume.root.find(folder)
            original = list(found.entries) if isinstance(found, Folder) else []
            names = list(dict.fromkeys([*original, *added]))
            slots = {name: slot for slot, name in enumerate(names, len(DOT_ENTRIES))}
            listing = {short: (slots[name], name) for short, name in short_names(names).items()}
            self._listings = {key: old for key, old in self._listings.items() if key[0] != folder}
            self._listings[folder, added] = dict(sorted(listing.items(), key=lambda item: item[1]))
        return self._listings[folder, added]

    def _real(self, path: str) -> str:
        """The volume's path for a file that may not exist yet, in a folder that does."""
        real = ""
        for part in filter(None, path.split("/")):
            if not self.volume.is_folder(real):
                raise FileSystemError(Problem.NO_FOLDER, path)
            real = join(real, self._listing(real).get(part, (0, part))[1])
        return real

    def _entry(self, short: str, slot: int, real: str) -> Entry | None:
        if self.volume.is_folder(real):
            return Entry(short, 0, Attribute.FOLDER, slot=slot)
        size = self.volume.size(real)
        return None if size is None else Entry(short, size, slot=slot)

    def entries(self, folder: str = "") -> list[Entry]:
        real = self._real(folder)
        if not self.volume.is_folder(real):
            raise FileSystemError(Problem.NO_FOLDER, folder)
        listed = self._listing(real).items()
        found = (self._entry(short, slot, join(real, name)) for short, (slot, name) in listed)
        return [*(DOT_ENTRIES if folder else ()), *filter(None, found)]

    def find(self, path: str) -> Entry | None:
        if not path:
            return super().find(path)
        real, name = self._real(path), split(path)[1]
        listed = self._listing(split(real)[0]).get(name)
        return self._entry(name, listed[0], real) if listed else None

    def _content(self, path: str) -> bytes:
        if self._last_read[:2] != (path, self.volume.revision):
            self.file(path)
            self._last_read = (path, self.volume.revision, self.volume.read(self._real(path)))
        return self._last_read[2]

    def read(self, path: str, offset: int = 0, length: int | None = None) -> bytes:
        return self._content(path)[offset : None if length is None else offset + length]

    def _check_room(self, path: str, size: int) -> None:
        if size - self.file(path).size > self.capacity().free_bytes:
            raise FileSystemError(Problem.DISK_FULL, path)

    def write(self, path: str, offset: int, data: bytes) -> None:
        self._check_room(path, offset + len(data))
        if data:
            old = self._content(path)
            new = old[:offset].ljust(offset, b"\0") + data + old[offset + len(data) :]
            self.volume.write(self._real(path), new)

    def resize(self, path: str, size: int) -> None:
        self._check_room(path, size)
        self.volume.write(self._real(path), self._content(path)[:size].ljust(size, b"\0"))

    def create(
        self, path: str, attributes: int = Attribute.ARCHIVE, stamp: Stamp = DEFAULT_STAMP
    ) -> None:
        if self.find(path):
            self.file(path)
        else:
            self._check_unused(path)
        self.volume.write(self._real(path), b"")

    def make_folder(self, path: str, stamp: Stamp = DEFAULT_STAMP) -> None:
        self._check_unused(path)
        self.volume.make_folder(self._real(path))

    def remove(self, path: str) -> None:
        self._removable(path)
        self.volume.remove(self._real(path))

    def rename(self, path: str, new_path: str) -> None:
        self._renamable(path, new_path)
        self._move(self._real(path), self._real(new_path))

    def _move(self, real: str, new_real: str) -> None:
        if self.volume.is_folder(real):
            self.volume.make_folder(new_real)
            for name in self.volume.names(real):
                self._move(join(real, name), join(new_real, name))
        else:
            self.volume.write(new_real, self.volume.read(real))
        self.volume.remove(real)

    def update(self, path: str, attributes: int | None = None, stamp: Stamp | None = None) -> None:
        self.existing(path)

    def capacity(self) -> Capacity:
        used = sum(
            -(-len(content) // CLUSTER) for content in self.volume.changes.values() if content
        )
        return Capacity(SECTORS_PER_CLUSTER, CLUSTERS, max(0, CLUSTERS - used), FIXED_DISK)
