"""What the user opened, as machines see it: a file, in a read-only folder."""

import functools
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

MIB = 1 << 20
LARGEST_FILE = 64 * MIB
LARGEST_ARCHIVE = 256 * MIB  # unpacked
MOST_MEMBERS = 10_000


@dataclass(frozen=True)
class Member:
    size: int
    read: Callable[[], bytes]


class Folder:
    """A tree that is listed and read only as far as it is used. Paths are joined by "/"."""

    def __init__(
        self, listing: Callable[[], Mapping[str, "Member | Folder"]], host_path: Path | None = None
    ) -> None:
        self._listing = listing
        self.host_path = host_path

    @functools.cached_property
    def entries(self) -> dict[str, "Member | Folder"]:
        return dict(sorted(self._listing().items()))

    @classmethod
    def of(cls, files: Mapping[str, "bytes | Member"]) -> "Folder":
        """From paths, as an archive lists them. One that ends in "/" is an empty folder."""
        leaves: dict[str, Member] = {}
        branches: dict[str, dict[str, bytes | Member]] = {}
        for path, content in files.items():
            parts = [part for part in path.split("/") if part not in ("", ".", "..")]
            is_folder = path.endswith("/")
            if len(parts) > 1 or (parts and is_folder):
                branches.setdefault(parts[0], {})["/".join(parts[1:]) + "/" * is_folder] = content
            elif parts:
                leaves[parts[0]] = content if isinstance(content, Member) else member_of(content)
        return cls(lambda: leaves | {name: cls.of(inner) for name, inner in branches.items()})

    def find(self, path: str) -> "Member | Folder | None":
        found: Member | Folder | None = self
        for part in filter(None, path.split("/")):
            found = found.entries.get(part) if isinstance(found, Folder) else None
        return found


def member_of(content: bytes) -> Member:
    return Member(len(content), lambda: content)


@dataclass(frozen=True)
class File:
    name: str  # without any folder; only a hint, since content decides the type
    content: bytes = field(repr=False)
    # What was opened: the file's own folder, or the folder or archive that it was found in.
    root: Folder = field(default_factory=lambda: Folder.of({}), repr=False)
    folder: str = ""  # where the file is within `root`
    archive_digest: str = ""
    host_path: Path | None = None  # if the content is that file's, byte for byte
    within: str = ""  # the archives that lie between what was opened and `root`, each with a "/"

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def neighbours(self) -> Mapping[str, Member | Folder]:
        """What its folder holds."""
        folder = self.root.find(self.folder)
        return folder.entries if isinstance(folder, Folder) else {}

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name

    @property
    def full_path(self) -> str:
        """As the user sees it, through any archives inside what they opened."""
        return self.within + self.path
