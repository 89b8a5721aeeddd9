"""Trees of files as AmigaDOS sees them: a floppy's file system, a folder or archive, or RAM:."""

from collections.abc import Iterator
from typing import Protocol

from machines.core.errors import BadFile
from machines.core.media import Volume, join
from machines.formats.amigados import BLOCK, Date, Entry

MOST_FILES_SEARCHED = 2000
DEEPEST_SEARCH = 4


class Tree(Protocol):
    """Paths are joined by "/" and match in any letter case."""

    @property
    def name(self) -> str: ...
    @property
    def is_writable(self) -> bool: ...
    def entry(self, path: str) -> Entry | None: ...
    def entries(self, path: str) -> list[Entry]: ...
    def read(self, path: str) -> bytes: ...
    def write(self, path: str, content: bytes, date: Date) -> None: ...
    def make_folder(self, path: str, date: Date) -> None: ...
    def remove(self, path: str) -> None: ...
    def rename(self, path: str, new_path: str) -> None: ...
    def annotate(self, path: str, entry: Entry) -> None: ...
    def room(self) -> int:
        """The size of the largest file that would still fit."""


class VolumeTree:
    """A folder or archive. It keeps no dates, comments or protection bits."""

    CAPACITY = 1 << 16  # blocks that the guest may write
    is_writable = True

    def __init__(self, volume: Volume, name: str) -> None:
        self.volume = volume
        self.name = name

    def entry(self, path: str) -> Entry | None:
        return self._entry(self.volume.resolve(path))

    def _entry(self, path: str) -> Entry | None:
        name = path.rpartition("/")[2] or self.name
        if self.volume.is_folder(path):
            return Entry(name, is_folder=True)
        size = self.volume.size(path)
        return None if size is None else Entry(name, is_folder=False, size=size)

    def entries(self, path: str) -> list[Entry]:
        path = self.volume.resolve(path)
        found = (self._entry(join(path, name)) for name in self.volume.names(path))
        return [entry for entry in found if entry]

    def read(self, path: str) -> bytes:
        return self.volume.read(self.volume.resolve(path))

    def write(self, path: str, content: bytes, date: Date) -> None:
        self.volume.write(self.volume.resolve(path), content)

    def make_folder(self, path: str, date: Date) -> None:
        self.volume.make_folder(self.volume.resolve(path))

    def remove(self, path: str) -> None:
        self.volume.remove(self.volume.resolve(path))

    def rename(self, path: str, new_path: str) -> None:
        path, new_path = self.volume.resolve(path), self.volume.resolve(new_path)
        if path == new_path:
            return
        if self.volume.is_folder(path):
            self.volume.make_folder(new_path)
            for name in self.volume.names(path):
                self.rename(join(path, name), join(new_path, name))
        else:
            self.volume.write(new_path, self.volume.read(path))
        self.volume.remove(path)

    def annotate(self, path: str, entry: Entry) -> None:
        pass

    def room(self) -> int:
        written = sum(len(content or b"") + BLOCK for content in self.volume.changes.values())
        return max(0, self.CAPACITY * BLOCK - written)


def _readable(tree: Tree, folder: str) -> list[Entry]:
    try:
        return tree.entries(folder)
    except (BadFile, KeyError):  # on a damaged disk, a listed name may not be found again
        return []


def files_in(tree: Tree) -> Iterator[tuple[str, Entry]]:
    """Each file's path and entry, shallowest first, as far as a search for programs goes."""
    folders, left = [""], MOST_FILES_SEARCHED
    for folder in folders:
        for entry in sorted(_readable(tree, folder), key=lambda entry: entry.name.lower())[:left]:
            left -= 1
            path = join(folder, entry.name)
            if not entry.is_folder:
                yield path, entry
            elif path.count("/") < DEEPEST_SEARCH and entry.name:
                folders.append(path)
