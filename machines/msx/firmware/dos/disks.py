"""Calls on whole drives and their sectors."""

from typing import TYPE_CHECKING

from machines.formats.fat_layout import SECTOR
from machines.msx.firmware.dos.calls import DONE, FAILED, call
from machines.msx.firmware.drives import DPB_ADDRESSES, NAMES

if TYPE_CHECKING:
    from machines.msx.firmware.dos.system import Dos

CPM_VERSION = 0x22
FAT_BUFFER, FAT_BUFFER_SIZE = 0xE500, 3 * SECTOR
DPB_FAT_POINTER = 19
WRITE_SECTORS = 0x30


@call(0x0C)
def get_version(dos: "Dos") -> int:
    return CPM_VERSION


@call(0x0D)
def reset_disks(dos: "Dos") -> int:
    dos.restart()
    return DONE


@call(0x0E)
def select_drive(dos: "Dos", e: int) -> int:
    if e < len(NAMES):
        dos.state.drive = e
    return len(NAMES)


@call(0x18)
def get_login_vector(dos: "Dos") -> int:
    return (1 << len(NAMES)) - 1


@call(0x19)
def get_drive(dos: "Dos") -> int:
    return dos.state.drive


@call(0x1A)
def set_dma(dos: "Dos", de: int) -> int:
    dos.state.dma = de
    return DONE


@call(0x1B, as_cpm=False)
def get_allocation(dos: "Dos", e: int) -> int:
    guest, drives = dos.guest, dos.drives
    number = e - 1 if e else dos.state.drive
    capacity, layout = drives.files(number).capacity(), drives.layout(number)
    drives.write_parameters(number, DPB_ADDRESSES[number])
    guest.ram.set_word(DPB_ADDRESSES[number] + DPB_FAT_POINTER, FAT_BUFFER)
    drives.transfer(number, layout.reserved_sectors, FAT_BUFFER_SIZE // SECTOR, FAT_BUFFER, False)
    guest["bc"], guest["de"], guest["hl"] = SECTOR, capacity.clusters, capacity.free_clusters
    guest["ix"], guest["iy"] = DPB_ADDRESSES[number], FAT_BUFFER
    return capacity.sectors_per_cluster


@call(0x2E)
def set_verify(dos: "Dos") -> int:
    """A write to an image can't go wrong, so there is nothing to switch."""
    return DONE


@call(0x2F, WRITE_SECTORS)
def transfer_sectors(dos: "Dos", c: int, de: int, hl: int) -> int:
    count, drive = divmod(hl, 0x100)
    error = dos.drives.transfer(drive, de, count, dos.state.dma, writing=c == WRITE_SECTORS)
    return DONE if error is None else FAILED
