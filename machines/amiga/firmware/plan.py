"""What the firmware will start, decided before the machine runs so that problems are BadFile."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from machines.amiga import programs
from machines.amiga.trees import VolumeTree
from machines.core.errors import BadFile, BadUsage
from machines.core.media import Disk, Volume
from machines.formats import adf, amigados, hunk

if TYPE_CHECKING:
    from machines.amiga.machine import AmigaMachine

FOLDER_NAME = "Work"


@dataclass(frozen=True)
class Plan:
    runs_boot_block: bool = False
    program: str | None = None  # its path; it takes the place of the start-up sequence
    folder: VolumeTree | None = None  # the boot volume, where that isn't the disk in DF0:


def make(machine: "AmigaMachine") -> Plan:
    setup, disk = machine.setup, machine.floppies.disks[0]
    if setup.files and setup.files[0].content.startswith(hunk.SIGNATURE):
        hunk.parse(setup.files[0].content)
        return _for_program(setup.shelf.volume(setup.files[0]), machine)
    if disk is None:
        raise BadFile("this is neither an Amiga disk nor an AmigaDOS program")
    return _for_disk(disk, setup.program)


def _for_program(volume: Volume, machine: "AmigaMachine") -> Plan:
    file = machine.setup.files[0]
    if not volume.exists(file.path):  # it came as bytes, with no folder
        volume.write(file.path, file.content)
    return Plan(program=file.path, folder=VolumeTree(volume, FOLDER_NAME))


def _for_disk(disk: Disk, wanted: str | None) -> Plan:
    boot = disk.read(0, adf.BOOT_BLOCK)
    is_bootable = adf.is_bootable(boot)
    if not amigados.has_file_system(disk):
        if wanted is not None:
            raise BadUsage(f"{disk.name} has no files to choose from; leave out --program")
        if not is_bootable:
            raise BadFile(f"{disk.name} has no valid boot block; give the game's first disk")
        if programs.boots_only_dos(boot):
            raise amigados.Damaged("its root block fails its check")
        return Plan(runs_boot_block=True)
    tree = amigados.FileSystem(disk)
    if wanted is None and not programs.boots_only_dos(boot):
        return Plan(runs_boot_block=True)
    if wanted is None and programs.has_own_startup(tree):
        for path in programs.started_by_startup(tree):
            hunk.parse(tree.read(path))
        return Plan(runs_boot_block=is_bootable)
    path = programs.chosen(tree, wanted)
    hunk.parse(tree.read(path))
    return Plan(program=path)
