"""What a guest can write to. The original never changes; the changes are kept beside it.

States, overlays and exports all work from a medium's `changes`, whatever the machine.
"""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from machines.core.files import File, Folder, Member

BLOCK = 512

Changes = dict[str, bytes | None]
Wrap = Callable[[bytes], bytes]  # from a disk's image to its file, with any header and trailer


class Medium:
    def __init__(self, name: str, key: str, host_path: Path | None) -> None:
        self.name = name
        self.key = key  # the same for the same content, wherever and whenever it is opened
        self.host_path = host_path  # where `write=through` writes
        self.changes: Changes = {}
        self.first_changes: Changes = {}  # as it came to the machine
        self.revision = 0  # grows with each change, so that caches and saves can follow

    def replace_changes(self, changes: Changes) -> None:
        if changes != self.changes:
            self.changes = dict(changes)
            self.revision += 1


class Disk(Medium):
    """A disk image or battery RAM. Its changes are whole blocks, by decimal number."""

    def __init__(
        self,
        name: str,
        original: bytes,
        key: str = "",
        host_path: Path | None = None,
        wrap: Wrap = bytes,
    ) -> None:
        super().__init__(name, key or hashlib.sha256(original).hexdigest(), host_path)
        self.original = original
        self.wrap = wrap
        self.write_protected = False

    def __len__(self) -> int:
        return len(self.original)

    def _block(self, number: int) -> bytes:
        return self.changes.get(str(number)) or self.original[number * BLOCK : (number + 1) * BLOCK]

    def read(self, offset: int, length: int) -> bytes:
        if offset < 0 or length < 0 or offset + length > len(self):
            raise IndexError(f"bytes {offset} to {offset + length} are outside {self.name}")
        if not self.changes:
            return self.original[offset : offset + length]
        blocks = range(offset // BLOCK, -(-(offset + length) // BLOCK))
        return b"".join(map(self._block, blocks))[offset % BLOCK :][:length]

    def write(self, offset: int, data: bytes) -> None:
        if self.read(offset, len(data)) == data:
            return
        first, end = offset - offset % BLOCK, offset + len(data)
        tail = self.read(end, min(-end % BLOCK, len(self) - end))
        whole = self.read(first, offset - first) + data + tail
        for start in range(0, len(whole), BLOCK):
            self.changes[str((first + start) // BLOCK)] = whole[start : start + BLOCK]
        self.revision += 1

    def image(self) -> bytes:
        return self.read(0, len(self))

    def file(self) -> bytes:
        """As it is now, in the format that it came in where that can be written."""
        return self.wrap(self.image())


class Volume(Medium):
    """A folder or archive as a drive. Paths are exact and joined by "/"; see `resolve`.

    Its changes are a file's content by path, b"" by "path/" for a new folder, and None for
    whatever was removed.
    """

    def __init__(self, name: str, key: str, root: Folder) -> None:
        super().__init__(name, key, root.host_path)
        self.root = root

    def is_folder(self, path: str) -> bool:
        if path + "/" in self.changes:
            return self.changes[path + "/"] is not None
        return isinstance(self.root.find(path), Folder)

    def size(self, path: str) -> int | None:
        """None where there is no such file."""
        if path in self.changes:
            content = self.changes[path]
            return None if content is None else len(content)
        found = self.root.find(path)
        return found.size if isinstance(found, Member) else None

    def exists(self, path: str) -> bool:
        return self.is_folder(path) or self.size(path) is not None

    def names(self, folder: str) -> list[str]:
        """The files and folders in a folder, sorted."""
        prefix, found = join(folder, ""), self.root.find(folder)
        names = set(found.entries) if isinstance(found, Folder) else set()
        names |= {
            path[len(prefix) :].split("/")[0] for path in self.changes if path.startswith(prefix)
        }
        return sorted(name for name in names if name and self.exists(prefix + name))

    def resolve(self, path: str) -> str:
        """The path with each part that exists, in whatever letter case, spelled as it is."""
        resolved = ""
        for part in filter(None, path.split("/")):
            if not self.exists(join(resolved, part)):
                matches = (name for name in self.names(resolved) if name.lower() == part.lower())
                part = next(matches, part)
            resolved = join(resolved, part)
        return resolved

    def read(self, path: str) -> bytes:
        if self.size(path) is None:
            raise KeyError(f"{self.name} has no file {path}")
        found = None if path in self.changes else self.root.find(path)
        return found.read() if isinstance(found, Member) else self.changes[path] or b""

    def write(self, path: str, content: bytes) -> None:
        self._change(path, bytes(content))

    def make_folder(self, path: str) -> None:
        self._change(path + "/", b"")

    def remove(self, path: str) -> None:
        """A file, or a folder that is empty."""
        self._change(path + "/" if self.is_folder(path) else path, None)

    def _change(self, path: str, content: bytes | None) -> None:
        if not is_contained(path):
            raise ValueError(f"{path!r} isn't a path inside {self.name}")
        self.changes[path] = content
        self.revision += 1


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def is_contained(path: str) -> bool:
    parts = path.removesuffix("/").split("/")
    return "\0" not in path and not any(part in ("", ".", "..") for part in parts)


def _with_trailer(trailer: bytes, image: bytes) -> bytes:
    return image + trailer


M = TypeVar("M", bound=Medium)


class Shelf:
    """Every medium that a machine has been given, in a drive or not."""

    def __init__(self, on_added: Callable[[Medium], None] = lambda medium: None) -> None:
        self.media: dict[str, Medium] = {}
        self._on_added = on_added  # applies a stored overlay before the machine reads anything

    def add(self, medium: M) -> M:
        """The medium, or the one with its key if that is here already."""
        known = self.media.get(medium.key)
        if isinstance(known, type(medium)):
            return known
        self.media[medium.key] = medium
        self._on_added(medium)
        medium.first_changes = dict(medium.changes)
        return medium

    def disk(self, file: File, image: bytes | None = None, wrap: Wrap | None = None) -> Disk:
        """A disk image. Give `image` if it is padded, trimmed or unpacked from the file, and
        `wrap` if an unpacked one can be put back."""
        content, image = file.content, image or file.content
        if not wrap and (image.startswith(content) or content.startswith(image)):
            wrap = partial(_with_trailer, content[len(image) :])
        host_path = file.host_path if wrap else None
        return self.add(Disk(file.name, image, host_path=host_path, wrap=wrap or bytes))

    def volume(self, file: File, root: Folder | None = None) -> Volume:
        """The folder that `file` came in, or `root` where the file is itself an archive."""
        key = file.digest if root else file.archive_digest or file.digest
        return self.add(Volume(file.name, f"{key}-files", root or file.root))

    def battery(self, name: str, blank: bytes, owner: File) -> Disk:
        """Battery RAM that belongs with a cartridge or program."""
        return self.add(Disk(name, blank, key=f"{owner.digest}-{name}"))
