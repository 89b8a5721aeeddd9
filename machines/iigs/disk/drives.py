"""The disks in the machine: two 3.5-inch drives in slot 5, and hard disks in slot 7."""

from typing import Any

from machines.core.drives import Bays
from machines.core.errors import BadUsage
from machines.core.machine import Machine
from machines.core.media import Disk
from machines.iigs.disk import gcr
from machines.iigs.disk.gcr import BLOCK
from machines.iigs.disk.iwm import CYLINDERS, NO_TRACK, Iwm, wanted_track

FLOPPY_SLOT = 5
FLOPPIES = ("s5d1", "s5d2")
HARD_DISKS = tuple(f"s7d{unit}" for unit in range(1, 9))


def drive_name(slot: int, unit: int) -> str:
    return f"s{slot}d{unit}"


class Drives(Bays):
    """Every Disk here holds ProDOS blocks in order."""

    def __init__(self, machine: Machine[Any], iwm: Iwm) -> None:
        super().__init__(machine, FLOPPIES + HARD_DISKS[:2])
        self._iwm = iwm
        self.first = ""  # the drive that was filled first, which is the one to start from

    def mount(self, disk: Disk) -> str:
        """Put it in the first free drive that takes its size, and return that drive's name."""
        for name in FLOPPIES + HARD_DISKS if len(disk) == gcr.DISK_SIZE else HARD_DISKS:
            if not self.media_keys.get(name):
                self.insert(name, disk)
                self.first = self.first or name
                return name
        raise BadUsage(f"there is no drive left for {disk.name}; open fewer disks")

    def insert(self, name: str, disk: Disk | None) -> None:
        if name not in FLOPPIES + HARD_DISKS:
            raise BadUsage(f"there is no drive {name!r}; use {', '.join(self.media_keys)}")
        if name in FLOPPIES:
            if disk is not None and len(disk) != gcr.DISK_SIZE:
                raise BadUsage(f"{disk.name} isn't an 800 KB disk; use {HARD_DISKS[0]}")
            self._save_track()
            self._iwm.track_number = NO_TRACK
            drive = self._iwm.drives[FLOPPIES.index(name)]
            drive.switched = drive.switched or drive.loaded
            drive.loaded, drive.protected = disk is not None, bool(disk and disk.write_protected)
        self.hold(name, disk)

    def change_track(self) -> None:
        """Store what the IWM has written, and give it the track under the head."""
        self._save_track()
        iwm, wanted = self._iwm, wanted_track(self._iwm)
        disk, cylinder, head = self._place(wanted)
        if iwm.track_number != wanted:
            track = gcr.SYNC
            if disk is not None:
                first = gcr.first_block(cylinder, head)
                numbers = range(first, first + gcr.sector_count(cylinder))
                blocks = [disk.read(number * BLOCK, BLOCK) for number in numbers]
                track = gcr.encode_track(cylinder, head, blocks)
            iwm.track[: len(track)] = track
            iwm.track_number, iwm.track_length = wanted, len(track)

    def _place(self, track_number: int) -> tuple[Disk | None, int, int]:
        drive, track = divmod(track_number, 2 * CYLINDERS)
        return self.disk_in(FLOPPIES[drive]), *divmod(track, 2)

    def _save_track(self) -> None:
        iwm = self._iwm
        disk, cylinder, head = self._place(iwm.track_number)
        if iwm.dirty and disk is not None:
            for sector, block in gcr.decode_track(bytes(iwm.track[: iwm.track_length])).items():
                if sector < gcr.sector_count(cylinder):
                    disk.write((gcr.first_block(cylinder, head) + sector) * BLOCK, block)
        iwm.dirty = False
