"""The disks in the drives, and their tracks on the way to and from Paula."""

from dataclasses import dataclass, field
from typing import Any

from machines.amiga import clock, recognition
from machines.amiga.paula.disk import AFTERGLOW
from machines.amiga.paula.state import NO_TRACK
from machines.amiga.state import DRIVES, Amiga
from machines.core.board import NEVER
from machines.core.drives import Bays
from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.machine import Machine
from machines.core.media import Disk
from machines.formats import mfm

NAMES = tuple(f"df{unit}" for unit in range(DRIVES))
SWAP_SECONDS = 1.5  # a drive stands empty between two disks, since loaders watch for that
UNFORMATTED = b"\xaa" * mfm.TRACK_BYTES
ERASED_VARIETY = 8  # a track with no more different bytes than this holds nothing


@dataclass
class RawTracks:
    """What guests wrote in formats of their own, which an ADF can't hold, by disk and track."""

    tracks: dict[str, bytes] = field(default_factory=dict)


class Floppies(Bays):
    def __init__(self, machine: Machine[Any], board: Amiga) -> None:
        super().__init__(machine, NAMES)
        self.board, self.setup = board, machine.setup
        self.raw = machine.keep("raw_tracks", RawTracks())
        self.disks: list[Disk | None] = [None] * DRIVES
        self._has_warned = False
        self._revision = 0  # of the disk whose track Paula has
        found = [disk for file in self.setup.files if (disk := self.open(file)) is not None]
        for unit, drive in enumerate(board.drives):
            drive.connected = unit < int(self.setup.options["drives"])
            self.put(unit, found[unit] if unit < len(found) else None)

    def open(self, file: File) -> Disk | None:
        image = recognition.disk_image(file)
        if image is None:
            return None
        return self.shelf.disk(file, image)

    def insert(self, name: str, file: File | None) -> None:
        disk = self.open(file) if file else None
        if file and disk is None:
            raise BadFile(f"{file.name} isn't an Amiga disk; insert an ADF, ADZ or DMS file")
        for unit, other in enumerate(self.disks):
            if disk is not None and other is disk and NAMES[unit] != name:
                self.put(unit, None)
        self.put(NAMES.index(name), disk)

    def put(self, unit: int, disk: Disk | None) -> None:
        board, drive = self.board, self.board.drives[unit]
        self._store_track()
        is_swap = drive.inserted or drive.inserted_at != NEVER
        self.disks[unit] = disk
        self.hold(NAMES[unit], disk)
        drive.inserted, drive.inserted_at = disk is not None and not is_swap, NEVER
        drive.changed, drive.changes = True, drive.changes + 1
        if disk is not None:
            drive.connected = True
            drive.protected = disk.write_protected = self.setup.options["protect"] == "on"
            if is_swap:
                drive.inserted_at = board.cycles + round(SWAP_SECONDS * self.machine.clock_rate)
        board.paula.disk.loaded = NO_TRACK
        clock.follow_heads(board)
        self.serve()

    def restored(self) -> None:
        self.disks[:] = map(self.disk_in, NAMES)
        disk = self._loaded()[0]
        self._revision = 0 if disk is None else disk.revision

    def note_activity(self) -> None:
        self.board.paula.disk.active_until = self.board.cycles + AFTERGLOW

    def serve(self) -> None:
        """Keep the track that Paula has in step with the head and with the disk."""
        controller = self.board.paula.disk
        if controller.is_dirty and (
            not controller.transfer or controller.wanted != controller.loaded
        ):
            self._store_track()
        disk = self._loaded()[0]
        if disk is not None and disk.revision != self._revision:
            controller.loaded = NO_TRACK  # firmware has written to it
        if NO_TRACK != controller.wanted != controller.loaded:
            controller.loaded = controller.wanted
            controller.track[:] = self._encoded()

    def _loaded(self) -> tuple[Disk | None, int]:
        unit, number = divmod(self.board.paula.disk.loaded, 256)
        return self.disks[unit] if unit >= 0 else None, number

    def _encoded(self) -> bytes:
        disk, number = self._loaded()
        if disk is None:
            return UNFORMATTED
        self._revision = disk.revision
        if raw := self.raw.tracks.get(f"{disk.key}/{number}"):
            return raw
        if (number + 1) * mfm.TRACK_DATA > len(disk):
            return UNFORMATTED
        return mfm.encode(number, disk.read(number * mfm.TRACK_DATA, mfm.TRACK_DATA))

    def _store_track(self) -> None:
        controller, (disk, number) = self.board.paula.disk, self._loaded()
        is_dirty, controller.is_dirty = controller.is_dirty, False
        if not is_dirty or disk is None:
            return
        track, key = bytes(controller.track), f"{disk.key}/{number}"
        sectors = mfm.decode(number, track) if (number + 1) * mfm.TRACK_DATA <= len(disk) else {}
        for sector, data in sectors.items():
            disk.write(number * mfm.TRACK_DATA + sector * mfm.SECTOR, data)
        self._revision = disk.revision
        if len(sectors) == mfm.SECTORS:
            self.raw.tracks.pop(key, None)
            return
        if not self._has_warned and len(set(track)) > ERASED_VARIETY:
            self._has_warned = True
            self.setup.notify(
                f"{disk.name} got a track that an ADF can't hold; only a saved state keeps it"
            )
        self.raw.tracks[key] = track
