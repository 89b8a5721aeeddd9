"""The four drives, and the disks in them."""

from dataclasses import dataclass
from typing import Any

from machines.core.drives import Bays
from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.machine import Machine
from machines.core.media import Disk
from machines.formats.fat_layout import SECTOR
from machines.pc.floppy.geometry import Geometry, geometry_of

NAMES = ("a", "b", "c", "d")


@dataclass(frozen=True)
class Floppy:
    disk: Disk
    geometry: Geometry


class Drives(Bays):
    def __init__(self, machine: Machine[Any]) -> None:
        super().__init__(machine, NAMES)
        self._floppies: dict[str, Floppy] = {}

    def __getitem__(self, unit: int) -> Floppy | None:
        key = self.media_keys[NAMES[unit]] if unit < len(NAMES) else None
        return self._floppies[key] if key else None

    def add(self, file: File) -> Disk:
        """Make a disk known, as a state that has it inserted needs."""
        geometry, size = geometry_of(file.content), len(file.content)
        if geometry is None or size < SECTOR:
            raise BadFile(f"{file.name} isn't a PC floppy image; use one of 160 KB to 1.44 MB")
        padded = file.content.ljust(geometry.size, b"\0") if size < geometry.size else None
        disk = self.shelf.disk(file, padded)
        self._floppies[disk.key] = Floppy(disk, geometry)
        return disk

    def insert(self, drive: str, file: File | None) -> None:
        self.hold(drive, self.add(file) if file else None)
