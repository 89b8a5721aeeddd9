"""The four drives, and the disks in them."""

from dataclasses import dataclass

from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.machine import Status
from machines.core.media import Disk, Shelf
from machines.formats.fat_layout import SECTOR
from machines.pc.floppy.geometry import Geometry, geometry_of

NAMES = ("a", "b", "c", "d")


@dataclass(frozen=True)
class Floppy:
    disk: Disk
    geometry: Geometry


class Drives:
    def __init__(self, shelf: Shelf, status: Status) -> None:
        self._shelf = shelf
        self._status = status
        self._floppies: dict[str, Floppy] = {}
        status.drives = dict.fromkeys(NAMES)

    def __getitem__(self, unit: int) -> Floppy | None:
        key = self._status.drives[NAMES[unit]] if unit < len(NAMES) else None
        return self._floppies[key] if key else None

    def add(self, file: File) -> str:
        """Make a disk known, as a state that has it inserted needs. Returns its key."""
        geometry, size = geometry_of(file.content), len(file.content)
        if geometry is None or size < SECTOR:
            raise BadFile(f"{file.name} isn't a PC floppy image; use one of 160 KB to 1.44 MB")
        padded = file.content.ljust(geometry.size, b"\0") if size < geometry.size else None
        disk = self._shelf.disk(file, padded)
        self._floppies[disk.key] = Floppy(disk, geometry)
        return disk.key

    def insert(self, drive: str, file: File | None) -> None:
        self._status.drives[drive] = self.add(file) if file else None
