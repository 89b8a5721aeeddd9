"""Pathnames and prefixes: from what a program writes to a file on a volume."""

import re
from dataclasses import dataclass, field

from machines.formats.apple.files import ENCODING, Entry, FileSystem, Path
from machines.iigs.firmware.system import System, SystemData
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.volumes import Device

BOOT, APPLICATION = "*", "@"
LAST_PREFIX = 31
_DESIGNATOR = re.compile(r"[*@]|\d+")


@dataclass
class Prefixes(SystemData):
    """Each is a volume's or device's name and then folders, by its designator."""

    paths: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Place:
    """Where a file is, or would be."""

    device: Device
    volume: FileSystem
    path: Path

    @property
    def key(self) -> str:
        return self.device.medium.key if self.device.medium else ""

    @property
    def full(self) -> Path:
        return (self.volume.name, *self.path)

    @property
    def entry(self) -> Entry:
        entry = self.volume.find(self.path)
        if entry is None:
            self.check_folder()
            raise CallError(Error.FILE_NOT_FOUND)
        return entry

    def check_folder(self) -> None:
        folder = self.volume.find(self.path[:-1])
        if folder is None or not folder.is_folder:
            raise CallError(Error.PATH_NOT_FOUND)

    def check_writable(self) -> None:
        if self.device.is_protected:
            raise CallError(Error.WRITE_PROTECTED)


def decode(name: bytes) -> str:
    return name.decode(ENCODING)


def encode(name: str) -> bytes:
    return name.encode(ENCODING, "replace")


def spell(full: Path, separator: str = ":") -> str:
    is_device = not full or full[0].startswith(".")
    return separator * (not is_device) + separator.join(full)


def prefix(system: System, designator: int | str) -> Path:
    return system.data(Prefixes).paths.get(str(designator), ())


def set_prefix(system: System, designator: int | str, full: Path) -> None:
    system.data(Prefixes).paths[str(designator)] = full


def expand(system: System, name: str, relative_to: Path = ()) -> Path:
    """The first of ":" and "/" in a name is its separator."""
    separator = next((character for character in name if character in ":/"), ":")
    first, *rest = name.removesuffix(separator).split(separator)
    if "" in rest or "\0" in name or not (first or rest):
        raise CallError(Error.BAD_PATH)
    if not first:
        return tuple(rest)
    if first.startswith("."):
        return (first, *rest)
    if _DESIGNATOR.fullmatch(first) and (separator in name or not first.isdigit()):
        base = prefix(system, first.lstrip("0") or 0)
    else:
        base = relative_to or prefix(system, 0) or prefix(system, 8)
        rest = [first, *rest]
    if not base:
        raise CallError(Error.BAD_PATH)
    return (*base, *rest)


def device_named(system: System, name: str) -> Device:
    """By its own name, as ".D1", or by its volume's."""
    for device in system.volumes.devices():
        names = (device.name, f".D{device.number}", device.volume.name if device.volume else "")
        if name.upper() in map(str.upper, names):
            return device
    if system.volumes.bring_back(name):
        return device_named(system, name)
    raise CallError(Error.DEVICE_NOT_FOUND if name.startswith(".") else Error.VOLUME_NOT_FOUND)


def volume_in(device: Device) -> FileSystem:
    if not device.drive:
        raise CallError(Error.NOT_BLOCK_DEVICE)
    if device.volume is None:
        raise CallError(Error.UNKNOWN_VOLUME if device.medium else Error.OFF_LINE)
    return device.volume


def place_of(system: System, full: Path) -> Place:
    device = device_named(system, full[0])
    place = Place(device, volume_in(device), tuple(full[1:]))
    if (
        place.path
        and (place.volume.name,) == prefix(system, BOOT)
        and not place.volume.find(place.path)
    ):
        return _on_system_disk(system, place) or place
    return place


def _on_system_disk(system: System, missing: Place) -> Place | None:
    """Where that disk has the file, or the folder for it and the user's disk doesn't."""
    device = system.volumes.device_of(system.volumes.system_disk)
    volume, path = volume_in(device), missing.path
    has_folder = len(path) > 1 and volume.find(path[:-1]) and not missing.volume.find(path[:-1])
    return Place(device, volume, path) if has_folder or volume.find(path) else None


def locate(system: System, name: str) -> Place:
    return place_of(system, expand(system, name))
