"""Which files are the MSX's: cartridges, and what the disk system starts."""

from typing import Any

from machines.core.files import File
from machines.core.model import Match
from machines.formats.fat12 import Fat12
from machines.msx.cartridges import recognition as cartridges
from machines.msx.firmware import recognition as disks


def recognise(file: File) -> Match | None:
    """A disk can hold a cartridge's header by chance, and a megaROM can have a disk's size."""
    disk = disks.recognise(file) if disks.is_disk_sized(file.content) else None
    return disk or cartridges.recognise(file) or disks.recognise(file)


def is_cartridge(file: File) -> bool:
    """Whatever is nothing else is a ROM without a header, or by its size a disk of bare data."""
    match = recognise(file)
    return match.format == "cartridge" if match else not disks.is_disk_sized(file.content)


def programs_in(file: File) -> list[str]:
    files = None if is_cartridge(file) else Fat12.of(file.content)
    return disks.programs(files) if files else []


def describe(file: File, program: str | None) -> dict[str, Any]:
    return cartridges.describe(file) if is_cartridge(file) else disks.describe(file, program)
