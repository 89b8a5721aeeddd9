"""The two drives, and the sector-level driver that the disk ROM's entries call."""

import enum
import struct
from dataclasses import dataclass, field

from machines.core.drives import Bays
from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.media import Disk, Volume
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import ENTRY_SIZE, SECTOR, STANDARD_LAYOUTS, Layout, layout_of
from machines.formats.filesystem import FileSystem, FileSystemError, Problem
from machines.formats.volume_files import VolumeFiles
from machines.msx.firmware.guest import CARRY, Guest
from machines.msx.firmware.recognition import is_disk_sized, padded_disk

NAMES = ("A", "B")
DPB_ADDRESSES = (0xF195, 0xF1AA)
DPB = struct.Struct("<BHBBBBHBBHHBH")  # from the media byte to the directory's sector
UNCHANGED, CHANGED = 0x01, 0xFF
DOUBLE_SIDED = next(layout for layout in STANDARD_LAYOUTS if layout.size == 720 * 1024)
# Far quicker than a real drive, since nobody likes to wait for one.
CYCLES_PER_BYTE = 4
LAMP_CYCLES = 1_000_000


class DiskError(enum.IntEnum):
    WRITE_PROTECTED = 0
    NOT_READY = 2
    RECORD_NOT_FOUND = 8
    OTHER = 12


@dataclass
class DriveState:
    changed: set[str] = field(default_factory=set)  # since DSKCHG last asked
    lamp_until: int = 0


def _name(number: int) -> str:
    """Empty for a drive that there isn't."""
    return NAMES[number] if number < len(NAMES) else ""


class Drives(Bays):
    def __init__(self, guest: Guest) -> None:
        super().__init__(guest.machine, NAMES)
        self.guest = guest
        self.state = self.machine.keep("drives", DriveState())
        self._file_systems: dict[str, FileSystem] = {}

    def open_disk(self, file: File) -> Disk:
        if not is_disk_sized(file.content):
            raise BadFile(f"{file.name} isn't an MSX disk; use a 360 or 720 KB image")
        return self.shelf.disk(file, padded_disk(file.content))

    def insert(self, drive: str, medium: Disk | Volume | None) -> None:
        self.hold(drive, medium)
        self.state.changed.add(drive)

    def disk(self, number: int) -> Disk | None:
        return self.disk_in(_name(number))

    def files(self, number: int) -> FileSystem:
        medium = self.medium_in(_name(number))
        if isinstance(medium, Disk):
            known = self._file_systems.get(medium.key)
            if not isinstance(known, Fat12) or known.layout != self.layout(number):
                self._file_systems[medium.key] = Fat12(medium)
        elif not isinstance(medium, Volume):
            raise FileSystemError(Problem.NO_FOLDER)
        elif medium.key not in self._file_systems:
            self._file_systems[medium.key] = VolumeFiles(medium)
        return self._file_systems[medium.key]

    def layout(self, number: int) -> Layout:
        disk = self.disk(number)
        return (disk and layout_of(disk.read(0, 2 * SECTOR), len(disk))) or DOUBLE_SIDED

    def transferred(self, length: int) -> None:
        self.guest.spend(length * CYCLES_PER_BYTE)
        self.state.lamp_until = self.machine.board.cycles + LAMP_CYCLES

    def transfer(
        self, number: int, sector: int, count: int, address: int, writing: bool
    ) -> DiskError | None:
        disk, offset, length = self.disk(number), sector * SECTOR, count * SECTOR
        if disk is None:
            return DiskError.NOT_READY
        if offset + length > len(disk):
            return DiskError.RECORD_NOT_FOUND
        if writing and disk.write_protected:
            return DiskError.WRITE_PROTECTED
        if writing:
            disk.write(offset, self.guest.ram.read(address, length))
        else:
            self.guest.ram.write(address, disk.read(offset, length))
        self.transferred(length)
        return None

    def write_parameters(self, number: int, address: int) -> None:
        """Fill a drive parameter block, all but its drive number and its pointer to the FAT."""
        layout, entries = self.layout(number), SECTOR // ENTRY_SIZE
        block = DPB.pack(
            layout.media,
            SECTOR,
            entries - 1,
            (entries - 1).bit_length(),
            layout.sectors_per_cluster - 1,
            layout.sectors_per_cluster.bit_length(),
            layout.reserved_sectors,
            layout.fat_count,
            min(layout.root_entries, 0xFE),
            layout.data_sector,
            layout.clusters + 1,
            min(layout.sectors_per_fat, 0xFF),
            layout.root_sector,
        )
        self.guest.ram.write(address + 1, block)

    # The driver's entries, with the drive's number in IXL

    def _finish(self, error: DiskError | None) -> None:
        self.guest["a"] = error or 0
        self.guest.set_carry(error is not None)

    def dskio(self) -> None:
        guest = self.guest
        arguments = {"drive": guest["ixl"], "sector": guest["de"], "count": guest["b"]}
        writing = bool(guest["f"] & CARRY)
        self.machine.announce("DSKIO", arguments | {"address": guest["hl"], "write": writing})
        error = self.transfer(guest["ixl"], guest["de"], guest["b"], guest["hl"], writing)
        if error is None:
            guest["b"] = 0
        self._finish(error)

    def dskchg(self) -> None:
        number = self.guest["ixl"]
        self.getdpb()
        if self.disk(number):
            self.guest["b"] = CHANGED if NAMES[number] in self.state.changed else UNCHANGED
            self.state.changed.discard(NAMES[number])

    def getdpb(self) -> None:
        number = self.guest["ixl"]
        if self.disk(number):
            self.write_parameters(number, self.guest["hl"])
        self._finish(None if self.disk(number) else DiskError.NOT_READY)

    def dskfmt(self) -> None:
        self.machine.note_unimplemented("DSKFMT")
        self._finish(DiskError.OTHER)
