"""Apple II files: a type, an auxiliary type and two forks, wherever they are stored."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from machines.core.errors import BadFile
from machines.core.files import MOST_MEMBERS, Member

BLOCK = 512
LARGEST_FORK = 0xFFFFFF
DEEPEST_FOLDER = 32
ENCODING = "mac_roman"

Path: TypeAlias = tuple[str, ...]  # from a volume's root; letter case doesn't matter


class FileType(enum.IntEnum):
    NON = 0x00
    TXT = 0x04
    BIN = 0x06
    DIR = 0x0F
    GWP = 0x50
    SRC = 0xB0
    OBJ = 0xB1
    LIB = 0xB2
    S16 = 0xB3
    RTL = 0xB4
    EXE = 0xB5
    PIF = 0xB6
    TIF = 0xB7
    NDA = 0xB8
    CDA = 0xB9
    TOL = 0xBA
    DVR = 0xBB
    LDF = 0xBC
    FST = 0xBD
    PNT = 0xC0
    PIC = 0xC1
    CDV = 0xC7
    FON = 0xC8
    FND = 0xC9
    ICN = 0xCA
    MUS = 0xD5
    INS = 0xD6
    SND = 0xD8
    LBR = 0xE0
    OS = 0xF9
    INT = 0xFA
    BAS = 0xFC
    SYS = 0xFF


class Access(enum.IntFlag):
    READ = 0x01
    WRITE = 0x02
    INVISIBLE = 0x04
    BACKUP = 0x20
    RENAME = 0x40
    DESTROY = 0x80


UNLOCKED = int(Access.READ | Access.WRITE | Access.RENAME | Access.DESTROY)


class Fork(enum.IntEnum):
    DATA = 0
    RESOURCE = 1


class VolumeFull(Exception):
    pass


class DirectoryFull(Exception):
    pass


@dataclass(frozen=True)
class Info:
    file_type: int = FileType.NON
    aux_type: int = 0
    access: int = UNLOCKED
    created: datetime | None = None
    modified: datetime | None = None


@dataclass(frozen=True)
class Entry:
    """A file or folder, as its directory lists it."""

    name: str
    info: Info
    is_folder: bool = False
    size: int = 0
    resource_size: int | None = None  # None without a resource fork
    blocks: int = 0
    resource_blocks: int = 0

    def size_of(self, fork: int) -> int:
        return self.size if fork == Fork.DATA else self.resource_size or 0


@dataclass(frozen=True)
class Archived:
    """A member of an archive. Its forks are unpacked when they are read."""

    path: Path
    info: Info
    data: Member
    resource: Member | None = None
    is_disk: bool = False  # `data` is a disk image in ProDOS order


class FileSystem(ABC):
    """A volume. Callers see to it that a path exists, or for a new one that its folder does.

    Damage raises BadFile, and lack of room VolumeFull or DirectoryFull with nothing changed.
    """

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def total_blocks(self) -> int: ...

    @property
    @abstractmethod
    def free_blocks(self) -> int: ...

    @abstractmethod
    def allows(self, name: str) -> bool:
        """Whether a new file may have that name."""

    @abstractmethod
    def find(self, path: Path) -> Entry | None: ...

    @abstractmethod
    def entries(self, folder: Path) -> list[Entry]: ...

    @abstractmethod
    def read(self, path: Path, fork: int = Fork.DATA, start: int = 0, length: int = -1) -> bytes:
        """Fewer bytes at the fork's end; all the rest if `length` is -1."""

    @abstractmethod
    def write(self, path: Path, fork: int, start: int, data: bytes) -> None: ...

    @abstractmethod
    def resize(self, path: Path, fork: int, size: int) -> None: ...

    @abstractmethod
    def create(self, path: Path, info: Info) -> None:
        """An empty file, or a folder if its type is DIR."""

    @abstractmethod
    def add_resource_fork(self, path: Path) -> None: ...

    @abstractmethod
    def set_info(self, path: Path, info: Info) -> None: ...

    @abstractmethod
    def remove(self, path: Path) -> None:
        """A file, or a folder that is empty."""

    @abstractmethod
    def rename(self, path: Path, to: Path) -> None: ...

    def walk(self) -> Iterator[tuple[Path, Entry]]:
        """Everything on the volume, shallowest first."""
        folders: list[Path] = [()]
        count = 0
        for folder in folders:
            for entry in self.entries(folder):
                count += 1
                if count > MOST_MEMBERS or len(folder) > DEEPEST_FOLDER:
                    raise BadFile(f"the volume {self.name} has too many files or levels of folders")
                yield (*folder, entry.name), entry
                if entry.is_folder:
                    folders.append((*folder, entry.name))


def type_name(file_type: int) -> str:
    return next((kind.name for kind in FileType if kind == file_type), f"${file_type:02X}")


def _valid_time(*fields: int) -> datetime | None:
    try:
        return datetime(*fields)  # type: ignore[arg-type]
    except ValueError:
        return None


def from_prodos_time(stamp: bytes) -> datetime | None:
    """Four bytes: the date's word, then the minute and the hour."""
    date = int.from_bytes(stamp[:2], "little")
    year = date >> 9
    year += 2000 if year < 40 else 1900
    return _valid_time(year, date >> 5 & 15, date & 31, stamp[3] & 31, stamp[2] & 63)


def to_prodos_time(time: datetime | None) -> bytes:
    if time is None:
        return bytes(4)
    date = time.year % 100 << 9 | time.month << 5 | time.day
    return date.to_bytes(2, "little") + bytes([time.minute, time.hour])


def from_gsos_time(stamp: bytes) -> datetime | None:
    """Eight bytes: second, minute, hour, year, day, month, nothing, weekday."""
    second, minute, hour, year, day, month = stamp[:6]
    if not any(stamp):
        return None
    return _valid_time(
        year + (2000 if year < 40 else 1900), month + 1, day + 1, hour, minute, second
    )


def to_gsos_time(time: datetime | None) -> bytes:
    if time is None:
        return bytes(8)
    year, weekday = (time.year - 1900) & 0xFF, time.isoweekday() % 7 + 1
    return bytes(
        [time.second, time.minute, time.hour, year, time.day - 1, time.month - 1, 0, weekday]
    )
