"""The devices that the operating system sees: the machine's drives, folders and the console."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from machines.core.errors import BadUsage
from machines.core.files import File
from machines.core.media import Disk, Volume
from machines.formats.apple.files import FileSystem
from machines.formats.apple.folders import FolderVolume
from machines.formats.apple.images import LARGE_DISK
from machines.iigs import containers
from machines.iigs.firmware.system import system_disk
from machines.iigs.recognition import open_disk

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

CONSOLE = ".CONSOLE"
FOLDER_DRIVE, SYSTEM_DRIVE = "files", "system"
_FLOPPY_NAMES = {"s5d1": ".APPLEDISK3.5A", "s5d2": ".APPLEDISK3.5B"}


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    drive: str = ""  # none for the console
    medium: Disk | Volume | None = None
    volume: FileSystem | None = None

    @property
    def is_floppy(self) -> bool:
        return self.drive in _FLOPPY_NAMES

    @property
    def is_protected(self) -> bool:
        return isinstance(self.medium, Disk) and self.medium.write_protected


class Volumes:
    """Mounts the user's files."""

    def __init__(self, machine: "IigsMachine") -> None:
        self._bays = machine.drives
        self._file_systems: dict[str, FileSystem | None] = {}
        self._folder_drives: list[str] = []
        setup = machine.setup
        self.containers = [containers.open_container(setup.shelf, file) for file in setup.files]
        for container in self.containers:
            for medium in container.media:
                if isinstance(medium, Disk):
                    self._bays.mount(medium)
                elif medium.key not in self._file_systems:
                    self._put(self._new_folder_drive(), medium, container.name)
        self._new_folder_drive()  # to insert an archive into
        self.system_disk = f"{setup.files[0].digest}-system"
        stand_in = Volume(system_disk.NAME, self.system_disk, system_disk.contents())
        self._put(SYSTEM_DRIVE, setup.shelf.add(stand_in), system_disk.NAME)
        drives = self._bays.media_keys
        keys = [medium.key for container in self.containers for medium in container.media]
        # The disk that starts is device 1.
        self._drives = sorted(
            drives, key=lambda d: keys.index(drives[d] or "") if drives[d] in keys else len(keys)
        )

    def _new_folder_drive(self) -> str:
        drive = f"{FOLDER_DRIVE}{len(self._folder_drives) + 1}"
        self._folder_drives.append(drive)
        self._bays.hold(drive, None)
        return drive

    def _put(self, drive: str, volume: Volume, name: str) -> None:
        if volume.key not in self._file_systems:
            taken = {known.name.lower() for known in self._file_systems.values() if known}
            name = f"{name[:13]}.{len(taken) + 1}" if name.lower() in taken else name
            self._file_systems[volume.key] = FolderVolume(volume, name)
        self._bays.hold(drive, volume)

    def insert(self, drive: str, file: File | None) -> None:
        drives = [name for name in self._drives if name != SYSTEM_DRIVE]
        if drive not in drives:
            raise BadUsage(f"no disk goes into a drive {drive}; use {', '.join(drives)}")
        if drive not in self._folder_drives:
            disk = open_disk(self._bays.shelf, file) if file else None
            self._bays.insert(drive, disk)
            return
        self._bays.hold(drive, None)
        if file:
            container = containers.open_container(self._bays.shelf, file)
            if not container.media or not isinstance(container.media[0], Volume):
                raise BadUsage(f"{drive} takes an archive or a file; put a disk in s5d1 or s7d1")
            self._put(drive, container.media[0], container.name)

    def bring_back(self, name: str) -> bool:
        """Puts the ejected disk with that volume into a free drive, as a user would."""
        drives = self._bays.media_keys
        free = next((drive for drive in _FLOPPY_NAMES if not drives[drive]), None)
        for disk in (medium for container in self.containers for medium in container.media):
            if (
                isinstance(disk, Disk)
                and len(disk) == LARGE_DISK
                and disk.key not in drives.values()
            ):
                volume = containers.volume_on(disk)
                if free and volume and volume.name.upper() == name.upper():
                    self._bays.insert(free, disk)
                    return True
        return False

    def devices(self) -> list[Device]:
        found = [self._device(number, drive) for number, drive in enumerate(self._drives, 1)]
        return [*found, Device(len(found) + 1, CONSOLE)]

    def _device(self, number: int, drive: str) -> Device:
        name = _FLOPPY_NAMES.get(drive, f".{drive.upper()}")
        medium = self._bays.medium_in(drive)
        if not isinstance(medium, Disk | Volume):
            return Device(number, name, drive)
        return Device(number, name, drive, medium, self.file_system(medium.key))

    def file_system(self, key: str) -> FileSystem | None:
        """Of the medium with that key, if it is in a drive."""
        if key not in self._bays.media_keys.values():
            return None
        medium = self._bays.shelf.media[key]
        if isinstance(medium, Disk) and self._file_systems.get(key) is None:
            self._file_systems[key] = containers.volume_on(medium)
        return self._file_systems.get(key)

    def device_of(self, key: str) -> Device:
        return next(
            device for device in self.devices() if device.medium and device.medium.key == key
        )
