"""Calls about drives, and INT 25h and 26h, which reach their sectors."""

import struct
from typing import TYPE_CHECKING

from machines.cpu.i8088.state import linear
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import SECTOR, Layout
from machines.pc.firmware.disk import SECTOR_CYCLES
from machines.pc.firmware.dos import paths
from machines.pc.firmware.dos.calls import fcb_call, plain_call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.state import DATA_SEGMENT, DRIVE_COUNT, DRIVE_PARAMETERS, MEDIA_BYTE

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

NO_SUCH_DRIVE = 0xFFFF
# The BIOS's status and DOS's critical error code.
NOT_READY, WRITE_PROTECTED, SECTOR_NOT_FOUND = 0x8002, 0x0300, 0x0408
PARAMETER_BLOCK = struct.Struct("<BBHBBHBHHHBHIBBIHH")
NO_POINTER, UNKNOWN = 0xFFFFFFFF, 0xFFFF


@plain_call(0x0D)
def reset_disks(dos: "Dos") -> None:
    """Nothing is ever buffered."""


@plain_call(0x0E)
def select_drive(dos: "Dos", dl: int) -> None:
    if dl < DRIVE_COUNT and dos.file_system(dl):
        dos.state.drive = dl
    dos.frame.al = DRIVE_COUNT


@plain_call(0x19)
def get_drive(dos: "Dos") -> None:
    dos.frame.al = dos.state.drive


@plain_call(0x1A)
def set_transfer_area(dos: "Dos", ds: int, dx: int) -> None:
    dos.state.transfer_area = ds, dx


@plain_call(0x2F)
def get_transfer_area(dos: "Dos") -> None:
    dos.frame.es, dos.frame.bx = dos.state.transfer_area


@fcb_call(0x1B, 0x1C)
def get_allocation(dos: "Dos", ah: int, dl: int) -> None:
    frame = dos.frame
    capacity = paths.files_on(dos, paths.numbered(dos, dl if ah == 0x1C else 0)).capacity()
    frame.al, frame.cx, frame.dx = capacity.sectors_per_cluster, SECTOR, capacity.clusters
    frame.ds, frame.bx = DATA_SEGMENT, MEDIA_BYTE
    dos.memory.set_byte(linear(DATA_SEGMENT, MEDIA_BYTE), capacity.media)


@plain_call(0x36)
def get_free_space(dos: "Dos", dl: int) -> None:
    frame = dos.frame
    try:
        capacity = paths.files_on(dos, paths.numbered(dos, dl)).capacity()
    except DosError:
        frame.ax = NO_SUCH_DRIVE
    else:
        frame.ax, frame.bx = capacity.sectors_per_cluster, capacity.free_clusters
        frame.cx, frame.dx = SECTOR, capacity.clusters


def _parameter_block(drive: int, layout: Layout) -> bytes:
    cluster = layout.sectors_per_cluster
    return PARAMETER_BLOCK.pack(
        *(drive, drive, SECTOR, cluster - 1, cluster.bit_length() - 1, layout.reserved_sectors),
        *(layout.fat_count, layout.root_entries, layout.data_sector, layout.clusters + 1),
        *(layout.sectors_per_fat & 0xFF, layout.root_sector, NO_POINTER, layout.media, 0),
        *(NO_POINTER, 0, UNKNOWN),
    )


@fcb_call(0x1F, 0x32)
def get_drive_parameters(dos: "Dos", ah: int, dl: int) -> None:
    """A folder has none, like a network drive."""
    drive = paths.numbered(dos, dl if ah == 0x32 else 0)
    if not isinstance(files := paths.files_on(dos, drive), Fat12):
        raise DosError(Code.INVALID_DRIVE)
    dos.memory.write_far(DATA_SEGMENT, DRIVE_PARAMETERS, _parameter_block(drive, files.layout))
    dos.frame.ds, dos.frame.bx = DATA_SEGMENT, DRIVE_PARAMETERS


def transfer_sectors(dos: "Dos", writes: bool) -> None:
    frame = dos.frame
    arguments = {"drive": frame.al, "sector": frame.dx, "count": frame.cx}
    dos.machine.announce("write_sectors" if writes else "read_sectors", arguments)
    floppy, error = dos.machine.drives[frame.al], 0
    at, length, address = frame.dx * SECTOR, frame.cx * SECTOR, linear(frame.ds, frame.bx)
    if floppy is None:
        error = NOT_READY
    elif at + length > len(floppy.disk):
        error = SECTOR_NOT_FOUND
    elif writes and floppy.disk.write_protected:
        error = WRITE_PROTECTED
    elif writes:
        floppy.disk.write(at, dos.memory.read(address, length))
    else:
        dos.memory.write(address, floppy.disk.read(at, length))
    dos.transferred(frame.al, 0 if error else frame.cx * SECTOR_CYCLES)
    frame.ax, frame.carry = error, error != 0
