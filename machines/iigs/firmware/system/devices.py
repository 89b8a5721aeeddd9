"""GS/OS's calls on devices and volumes."""

import enum
import struct

from machines.core.media import Disk
from machines.core.steps import Outcome
from machines.formats.apple import prodos
from machines.formats.apple.files import BLOCK, LARGEST_FORK
from machines.formats.apple.images import Blocks
from machines.iigs.firmware.system import System, console, paths
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import Results, call
from machines.iigs.firmware.system.open_files import PRODOS_FILE_SYSTEM, transferred
from machines.iigs.firmware.system.settings import VERSION
from machines.iigs.firmware.system.volumes import Device


class Characteristic(enum.IntFlag):
    REMOVABLE = 0x0004
    FORMATTABLE = 0x0008
    READABLE = 0x0020
    WRITABLE = 0x0040
    BLOCK_DEVICE = 0x0080
    FAST = 0x0300


class DeviceId(enum.IntEnum):
    DISK_35 = 0x03
    CONSOLE = 0x0A
    HARD_DISK = 0x13
    FILE_SERVER = 0x1F


class Status(enum.IntFlag):
    OPEN = 0x0001
    WRITE_PROTECTED = 0x0004
    DISK_IN_DRIVE = 0x0010


class Code(enum.IntEnum):
    """Those of DStatus and DControl that every driver has."""

    DEVICE = 0
    CONFIGURATION = 1
    WAIT_STATUS = EJECT = 2
    FORMAT_OPTIONS = 3
    LAST_STANDARD = 9


def numbered(system: System, number: int) -> Device:
    devices: list[Device] = system.volumes.devices()
    if not 0 < number <= len(devices):
        raise CallError(Error.BAD_DEVICE_NUMBER)
    return devices[number - 1]


def _named(system: System, path: str) -> Device:
    if path[:1] not in ".:/" and not path.rstrip(":/").isdigit() and path[:1] != paths.BOOT:
        raise CallError(Error.BAD_PATH)
    return paths.device_named(system, paths.expand(system, path)[0])


def disk_in(device: Device) -> Disk:
    if device.drive and device.medium is None:
        raise CallError(Error.OFF_LINE)
    if not isinstance(device.medium, Disk):
        raise CallError(Error.NOT_BLOCK_DEVICE)
    return device.medium


def _total_blocks(device: Device) -> int:
    if isinstance(device.medium, Disk):
        return len(device.medium) // BLOCK
    return device.volume.total_blocks if device.volume else 0


def _describe(device: Device) -> Results:
    traits, kind = (
        Characteristic.READABLE | Characteristic.WRITABLE | Characteristic.FAST,
        DeviceId.CONSOLE,
    )
    if device.drive:
        traits |= Characteristic.BLOCK_DEVICE | Characteristic.REMOVABLE
        traits |= Characteristic.FORMATTABLE if device.drive[1].isdigit() else 0
        kind = DeviceId.DISK_35 if device.is_floppy else DeviceId.HARD_DISK
    return {"characteristics": int(traits), "id": kind, "total": _total_blocks(device)}


@call("GetDevNumber")
def get_dev_number(system: System, path: str) -> Results:
    return {"device": _named(system, path).number}


@call("GetLastDev")
def get_last_dev(system: System) -> Results:
    return {"device": paths.device_named(system, paths.prefix(system, paths.BOOT)[0]).number}


@call("DInfo")
def d_info(system: System, device: int) -> Results:
    found = numbered(system, device)
    slot, _, unit = found.drive.removeprefix("s").partition("d")
    place = (
        {"slot": int(slot), "unit": int(unit)} if unit.isdigit() else {"slot": 0, "unit": device}
    )
    return _describe(found) | place | {"name": found.name, "version": VERSION, "head": 0, "next": 0}


@call("Volume")
def volume(system: System, path: str) -> Results:
    device = _named(system, path)
    found = paths.volume_in(device)
    return _describe(device) | {
        "name": f":{found.name}",
        "total": found.total_blocks,
        "free": found.free_blocks,
        "file_system": PRODOS_FILE_SYSTEM,
        "block_size": BLOCK,
    }


@call("DStatus")
def d_status(system: System, device: int, code: int, buffer: int, request: int) -> Results:
    found = numbered(system, device)
    if not found.drive and code > Code.LAST_STANDARD:
        status = console.status(system, code)
    elif code == Code.DEVICE:
        flags = (
            Status.DISK_IN_DRIVE * bool(found.medium) | Status.WRITE_PROTECTED * found.is_protected
        )
        status = struct.pack("<HI", flags if found.drive else Status.OPEN, _total_blocks(found))
    elif code in (Code.CONFIGURATION, Code.WAIT_STATUS):
        status = bytes(2)
    elif code == Code.FORMAT_OPTIONS:
        status = bytes(8)
    else:
        raise CallError(Error.BAD_DRIVER_CODE)
    system.memory.write(buffer, status[:request])
    return {"transferred": len(status[:request])}


@call("DControl")
def d_control(system: System, device: int, code: int, buffer: int, request: int) -> Results:
    """Resetting and low-level formatting leave an image as it is."""
    found = numbered(system, device)
    if found.is_floppy and code == Code.EJECT:
        system.volumes.insert(found.drive, None)
    elif not found.drive:
        console.control(system, code, system.memory.read(buffer, min(request, 0xFFFF)))
    elif code > Code.LAST_STANDARD:
        raise CallError(Error.BAD_DRIVER_CODE)
    return {"transferred": request}


def _span(disk: Disk, block: int, request: int) -> int:
    if request % BLOCK:
        raise CallError(Error.BAD_BYTE_COUNT)
    if block * BLOCK + request > len(disk):
        raise CallError(Error.BAD_BLOCK)
    return block * BLOCK


@call("DRead")
def d_read(system: System, device: int, buffer: int, block: int, request: int = BLOCK) -> Outcome:
    found = numbered(system, device)
    if not found.drive:
        return console.read(system, buffer, request, 0, b"")
    disk = disk_in(found)
    system.memory.write(buffer, disk.read(_span(disk, block, request), request))
    return transferred(system, request)


@call("DWrite")
def d_write(system: System, device: int, buffer: int, block: int, request: int = BLOCK) -> Outcome:
    found = numbered(system, device)
    if not found.drive:
        return console.write(system, system.memory.read(buffer, min(request, LARGEST_FORK)))
    disk = disk_in(found)
    if disk.write_protected:
        raise CallError(Error.WRITE_PROTECTED)
    disk.write(_span(disk, block, request), system.memory.read(buffer, request))
    return transferred(system, request)


@call("Format", "EraseDisk")
def erase_disk(system: System, path: str, name: str = "") -> Results:
    disk, name = disk_in(_named(system, path)), name.strip(":/") or "Untitled"
    if not prodos.is_valid_name(name):
        raise CallError(Error.BAD_PATH)
    if disk.write_protected:
        raise CallError(Error.WRITE_PROTECTED)
    prodos.format_volume(Blocks(disk), name, system.machine.now())
    return {"file_system": PRODOS_FILE_SYSTEM, "real_name": f":{name}"}
