"""HandleDiskInsert: tells a program of disks put in and taken out."""

import enum
from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import System, SystemData, Word, tool

SCAN_TICKS = 60
EJECTED = 0x0001


class Flag(enum.IntEnum):
    MARK_ALL_EMPTY = 0x0001
    NO_DELAY = 0x0800
    REPORT_EJECTS = 0x1000
    UPDATE_ONLY = 0x2000
    SCAN = 0x8000


@dataclass
class DiskWatch(SystemData):
    known: dict[int, str] = field(default_factory=dict)  # each device's medium
    scanned_at: int = -SCAN_TICKS


def _media(system: System) -> dict[int, str]:
    devices = system.volumes.devices()
    return {device.number: device.medium.key if device.medium else "" for device in devices}


@tool(0x6B0E)
def handle_disk_insert(system: System, flags: Word, device: Word) -> tuple[Word, Word]:
    """Its results are flags, and a device that has changed. It doesn't offer to format a disk."""
    watch = system.data(DiskWatch)
    if flags & (Flag.MARK_ALL_EMPTY | Flag.UPDATE_ONLY) or not watch.known:
        is_forgotten = flags & Flag.MARK_ALL_EMPTY
        watch.known = {
            number: "" if is_forgotten else key for number, key in _media(system).items()
        }
    if not flags & Flag.SCAN:
        return 0, device
    if not flags & Flag.NO_DELAY and system.ticks < watch.scanned_at + SCAN_TICKS:
        return 0, 0
    for number, key in _media(system).items():
        if key != watch.known.get(number):
            watch.known[number] = key
            if key or flags & Flag.REPORT_EJECTS:
                return 0 if key else EJECTED, number
    watch.scanned_at = system.ticks
    return 0, 0
