"""A drive as DOS and MSX-DOS see it, whether a FAT disk or a folder is behind it.

Paths are upper-case 8.3 names joined by "/", and "" is the root. Names hold one character for
each byte (Latin-1). A file system keeps no state of its own, so an open file is just a path and
a position.
"""

import enum
import string
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from machines.core.media import join

STEM, EXTENSION = 8, 3
NAME_CHARACTERS = frozenset(
    string.ascii_uppercase
    + string.digits
    + "!#$%&'()-@^_`{}~"
    + bytes(range(128, 256)).decode("l1")
)
MOST_WALKED = 10_000
DEEPEST = 8

_UPPER = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)


class Attribute(enum.IntFlag):
    READ_ONLY = 0x01
    HIDDEN = 0x02
    SYSTEM = 0x04
    LABEL = 0x08
    FOLDER = 0x10
    ARCHIVE = 0x20


class Problem(enum.Enum):
    NO_FILE = "there is no such file"
    NO_FOLDER = "there is no such folder"
    BAD_NAME = "the name isn't valid"
    EXISTS = "the name is taken"
    NOT_EMPTY = "the folder isn't empty"
    IS_FOLDER = "it is a folder"
    FOLDER_FULL = "the folder is full"
    DISK_FULL = "the disk is full"
    WRITE_PROTECTED = "the disk is write-protected"
    DAMAGED = "the disk is damaged"


class FileSystemError(Exception):
    """Each DOS turns the problem into its own error code. Nothing has been changed."""

    def __init__(self, problem: Problem, path: str = "") -> None:
        super().__init__(f"{path}: {problem.value}" if path else problem.value)
        self.problem = problem


@dataclass(frozen=True)
class Stamp:
    """A date and a time, each packed in 16 bits as a directory entry holds them."""

    date: int
    time: int

    @classmethod
    def of(
        cls, year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0
    ) -> "Stamp":
        return cls((year - 1980) << 9 | month << 5 | day, hour << 11 | minute << 5 | second // 2)


DEFAULT_STAMP = Stamp.of(1985, 1, 1)


@dataclass(frozen=True)
class Entry:
    name: str  # "NAME.EXT"; a label is its 11 characters without a dot
    size: int = 0
    attributes: int = Attribute.ARCHIVE
    stamp: Stamp = DEFAULT_STAMP
    slot: int = 0  # grows through a folder and survives removals, so a search resumes from it
    cluster: int = 0

    @property
    def is_folder(self) -> bool:
        return bool(self.attributes & Attribute.FOLDER)

    @property
    def is_label(self) -> bool:
        return bool(self.attributes & Attribute.LABEL)


ROOT = Entry("", attributes=Attribute.FOLDER)


@dataclass(frozen=True)
class Capacity:
    sectors_per_cluster: int
    clusters: int
    free_clusters: int
    media: int
    sector_size: int = 512

    @property
    def free_bytes(self) -> int:
        return self.free_clusters * self.sectors_per_cluster * self.sector_size


def upper(text: str) -> str:
    """Only ASCII letters change, as in DOS."""
    return text.translate(_UPPER)


def is_valid_name(name: str) -> bool:
    stem, dot, extension = name.partition(".")
    fits = 0 < len(stem) <= STEM and len(extension) <= EXTENSION and bool(dot) == bool(extension)
    return (
        fits and stem[0] != " " and NAME_CHARACTERS.issuperset((stem + extension).replace(" ", ""))
    )


def packed_name(name: str) -> bytes:
    """The 11 bytes of a directory entry or FCB. Long parts are cut, and "*" fills with "?"."""
    stem, _, extension = (name, "", "") if name in (".", "..") else upper(name).partition(".")

    def field(text: str, width: int) -> str:
        start, star, _ = text.partition("*")
        return start.ljust(width, "?" if star else " ")[:width]

    return (field(stem, STEM) + field(extension, EXTENSION)).encode("latin-1", "replace")


def unpacked_name(packed: bytes) -> str:
    text = upper(packed[: STEM + EXTENSION].decode("latin-1"))
    stem, extension = text[:STEM].rstrip(" "), text[STEM:].rstrip(" ")
    return f"{stem}.{extension}" if extension else stem


def name_matches(pattern: bytes, packed: bytes) -> bool:
    """Both are 11 bytes; "?" in the pattern stands for anything."""
    return all(want in (ord("?"), have) for want, have in zip(pattern.upper(), packed, strict=True))


def split(path: str) -> tuple[str, str]:
    """The folder and the name."""
    folder, _, name = path.rpartition("/")
    return folder, name


class FileSystem(ABC):
    """Every method may raise FileSystemError. Honouring READ_ONLY is the caller's business."""

    @abstractmethod
    def entries(self, folder: str = "") -> list[Entry]:
        """In the order of their slots, with a label if there is one, and "." and ".." first
        in any folder but the root."""

    @abstractmethod
    def read(self, path: str, offset: int = 0, length: int | None = None) -> bytes:
        """Fewer bytes, or none, past the end of the file."""

    @abstractmethod
    def write(self, path: str, offset: int, data: bytes) -> None:
        """The file exists, and grows as needed. All is written or nothing."""

    @abstractmethod
    def resize(self, path: str, size: int) -> None: ...

    @abstractmethod
    def create(
        self, path: str, attributes: int = Attribute.ARCHIVE, stamp: Stamp = DEFAULT_STAMP
    ) -> None:
        """An empty file, in place of any that has the name."""

    @abstractmethod
    def make_folder(self, path: str, stamp: Stamp = DEFAULT_STAMP) -> None: ...

    @abstractmethod
    def remove(self, path: str) -> None:
        """A file, or a folder that is empty."""

    @abstractmethod
    def rename(self, path: str, new_path: str) -> None:
        """A file may move to another folder too."""

    @abstractmethod
    def update(self, path: str, attributes: int | None = None, stamp: Stamp | None = None) -> None:
        """Only a FAT disk has room for these; a folder's files keep their defaults."""

    @abstractmethod
    def capacity(self) -> Capacity: ...

    def find(self, path: str) -> Entry | None:
        """None where the file is missing; NO_FOLDER where its folder is."""
        if not path:
            return ROOT
        folder, name = split(path)
        return next((e for e in self.entries(folder) if e.name == name and not e.is_label), None)

    def existing(self, path: str) -> Entry:
        if (entry := self.find(path)) is None:
            raise FileSystemError(Problem.NO_FILE, path)
        return entry

    def file(self, path: str) -> Entry:
        if (entry := self.existing(path)).is_folder:
            raise FileSystemError(Problem.IS_FOLDER, path)
        return entry

    def store(self, path: str, content: bytes) -> None:
        self.create(path)
        self.write(path, 0, content)

    def walk(self) -> Iterator[tuple[str, Entry]]:
        """Each file with its path, shallowest first. Bounded: a damaged disk's folders can loop."""
        folders, seen = [""], 0
        for folder in folders:
            try:
                entries = self.entries(folder)
            except FileSystemError:
                continue
            for entry in entries:
                if (seen := seen + 1) > MOST_WALKED:
                    return
                if entry.is_label or not is_valid_name(entry.name):
                    continue
                if not entry.is_folder:
                    yield join(folder, entry.name), entry
                elif folder.count("/") < DEEPEST:
                    folders.append(join(folder, entry.name))

    def _check_unused(self, path: str) -> None:
        if not is_valid_name(split(path)[1]):
            raise FileSystemError(Problem.BAD_NAME, path)
        if self.find(path):
            raise FileSystemError(Problem.EXISTS, path)

    def _removable(self, path: str) -> Entry:
        if not is_valid_name(split(path)[1]):
            raise FileSystemError(Problem.BAD_NAME, path)
        entry = self.existing(path)
        if entry.is_folder and any(e.name not in (".", "..") for e in self.entries(path)):
            raise FileSystemError(Problem.NOT_EMPTY, path)
        return entry

    def _renamable(self, path: str, new_path: str) -> Entry:
        if not is_valid_name(split(path)[1]):
            raise FileSystemError(Problem.BAD_NAME, path)
        entry = self.existing(path)
        self._check_unused(new_path)
        if entry.is_folder and split(path)[0] != split(new_path)[0]:
            raise FileSystemError(Problem.IS_FOLDER, path)
        return entry
