"""Locks, folders and assigns. A lock is a reference and never keeps anyone out."""

from dataclasses import replace
from typing import Any

from machines.amiga.firmware.calls import D1, D2, D3, DOS, Long
from machines.amiga.firmware.dos import names
from machines.amiga.firmware.dos.errors import call, process_of
from machines.amiga.firmware.dos.structures import (
    BCPL,
    TRUE,
    DateStamp,
    DosError,
    DosLibrary,
    DosList,
    FileInfoBlock,
    FileLock,
    InfoData,
    Problem,
)
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.state import Place
from machines.amiga.firmware.system import System
from machines.amiga.trees import VolumeTree
from machines.core.media import join
from machines.formats import amigados
from machines.formats.amigados import Entry

SHARED = -2
FOLDER_KIND, FILE_KIND = 2, -3
WRITE_PROTECTED, VALIDATED = 80, 82
SAME, SAME_VOLUME, DIFFERENT = 0, 1, -1
NAME_ROOM, COMMENT_ROOM = 108, 80


def new_lock(system: System, place: Place) -> int:
    key, volume = names.entry_at(system, place).key, names.volume_node(system, place.volume)
    lock = allocation.new(system, FileLock).set(key=key, access=SHARED, volume=volume)
    lock.port = names.handler_port(system, names.device_of(system, place.volume))
    system.data.dos.locks[lock >> BCPL] = place
    return lock >> BCPL


@call(-84)
def Lock(system: System, name: D1[str]) -> int:
    return new_lock(system, names.resolve(system, name))


@DOS.call(-90)
def UnLock(system: System, lock: D1[int]) -> int:
    if system.data.dos.locks.pop(lock, None):
        allocation.dispose(system, FileLock(system, lock << BCPL))
    return TRUE


@call(-96)
def DupLock(system: System, lock: D1[int]) -> int:
    return lock and new_lock(system, names.place_of(system, lock))


@call(-210)
def ParentDir(system: System, lock: D1[int]) -> int:
    place = names.place_of(system, lock)
    process_of(system).error = 0
    return new_lock(system, replace(place, path=place.path.rpartition("/")[0])) if place.path else 0


@DOS.call(-126)
def CurrentDir(system: System, lock: D1[int]) -> int:
    process = process_of(system)
    old, process.folder = process.folder, lock
    return old


def describe(system: System, entry: Entry, block: FileInfoBlock) -> int:
    kind = FOLDER_KIND if entry.is_folder else FILE_KIND
    block.set(key=entry.key, kind=kind, entry_kind=kind, protection=entry.protection)
    block.set(size=entry.size, blocks=-(-entry.size // amigados.BLOCK))
    block.date.days, block.date.minutes, block.date.ticks = entry.date
    system.set_string(block.address_of("name"), entry.name, NAME_ROOM)
    system.set_string(block.address_of("comment"), entry.comment, COMMENT_ROOM)
    return TRUE


@call(-102)
def Examine(system: System, lock: D1[int], block: D2[FileInfoBlock]) -> int:
    system.data.dos.listings.pop(block, None)
    return describe(system, names.entry_at(system, names.place_of(system, lock)), block)


@call(-108)
def ExNext(system: System, lock: D1[int], block: D2[FileInfoBlock]) -> int:
    place, listings = names.place_of(system, lock), system.data.dos.listings
    tree = names.tree_of(system, place.volume)
    if not names.entry_at(system, place).is_folder:
        raise DosError(Problem.OBJECT_WRONG_TYPE)
    if block not in listings:
        listings[int(block)] = [entry.name for entry in tree.entries(place.path)]
    while listings[block]:
        if entry := tree.entry(join(place.path, listings[block].pop(0))):
            return describe(system, entry, block)
    raise DosError(Problem.NO_MORE_ENTRIES)


def describe_volume(system: System, volume: str, info: InfoData) -> int:
    tree, device = names.tree_of(system, volume), names.device_of(system, volume)
    if isinstance(tree, amigados.FileSystem):
        blocks, size, free = (
            amigados.BLOCKS - amigados.RESERVED,
            tree.payload,
            len(tree.free_blocks()),
        )
    else:
        blocks, size, free = VolumeTree.CAPACITY, amigados.BLOCK, tree.room() // amigados.BLOCK
    info.erase().set(blocks=blocks, blocks_used=blocks - free, block_size=size, in_use=TRUE)
    info.state = WRITE_PROTECTED if names.is_protected(system, volume) else VALIDATED
    info.unit = names.DRIVES.index(device) if device in names.DRIVES else 0
    info.set(disk_type=names.DOS_DISK, volume=names.volume_node(system, volume) >> BCPL)
    return TRUE


@call(-114)
def Info(system: System, lock: D1[int], info: D2[InfoData]) -> int:
    return describe_volume(system, names.place_of(system, lock).volume, info)


@call(-120)
def CreateDir(system: System, name: D1[str]) -> int:
    place = names.resolve(system, name)
    if names.tree_of(system, place.volume).entry(place.path):
        raise DosError(Problem.OBJECT_EXISTS)
    names.writable_tree(system, place).make_folder(place.path, names.today(system))
    return new_lock(system, place)


@call(-72)
def DeleteFile(system: System, name: D1[str]) -> int:
    place = names.resolve(system, name)
    entry, tree = names.entry_at(system, place), names.writable_tree(system, place)
    if entry.is_folder and tree.entries(place.path):
        raise DosError(Problem.DIRECTORY_NOT_EMPTY)
    tree.remove(place.path)
    return TRUE


@call(-78)
def Rename(system: System, name: D1[str], new_name: D2[str]) -> int:
    place, target = names.resolve(system, name), names.resolve(system, new_name)
    names.entry_at(system, place)
    if place.volume != target.volume:
        raise DosError(Problem.RENAME_ACROSS_DEVICES)
    tree, old, new = names.writable_tree(system, target), place.path.lower(), target.path.lower()
    if tree.entry(new) and old != new:
        raise DosError(Problem.OBJECT_EXISTS)
    if not old or new.startswith(old + "/"):
        raise DosError(Problem.OBJECT_IN_USE)
    tree.rename(place.path, target.path)
    return TRUE


def _annotate(system: System, name: str, **changes: Any) -> int:
    place = names.resolve(system, name)
    entry = replace(names.entry_at(system, place), **changes)
    names.writable_tree(system, place).annotate(place.path, entry)
    return TRUE


@call(-180)
def SetComment(system: System, name: D1[str], comment: D2[str]) -> int:
    return _annotate(system, name, comment=comment)


@call(-186)
def SetProtection(system: System, name: D1[str], bits: D2[int]) -> int:
    return _annotate(system, name, protection=bits)


@call(-396)
def SetFileDate(system: System, name: D1[str], date: D2[DateStamp]) -> int:
    return _annotate(system, name, date=(date.days, date.minutes, date.ticks))


@call(-174)
def DeviceProc(system: System, name: D1[str]) -> int:
    prefix = name.partition(":")[0].upper() if ":" in name else ""
    if prefix in system.data.dos.ports:
        return system.data.dos.ports[prefix]
    entry = names.assigned(system, prefix)
    process_of(system).error = entry.lock if entry else 0
    return names.handler_port(system, names.device_of(system, names.resolve(system, name).volume))


@call(-402)
def NameFromLock(system: System, lock: D1[int], buffer: D2[int], room: D3[Long]) -> int:
    name = names.full_name(system, names.place_of(system, lock))
    system.set_string(buffer, name, room)
    if len(name) >= room:
        raise DosError(Problem.LINE_TOO_LONG)
    return TRUE


@call(-420)
def SameLock(system: System, lock: D1[int], other: D2[int]) -> int:
    first, second = names.place_of(system, lock), names.place_of(system, other)
    if first.volume != second.volume:
        return DIFFERENT
    return SAME if first.path.lower() == second.path.lower() else SAME_VOLUME


@call(-612)
def AssignLock(system: System, name: D1[str], lock: D2[int]) -> int:
    """The assign keeps the lock. With none, it is removed."""
    if old := names.assigned(system, name):
        UnLock(system, old.lock)
        info = DosLibrary(system, system.base(DOS.name)).root.info
        before = next(
            (entry for entry in names.device_list(system) if entry.following == old), None
        )
        setattr(before or info, "following" if before else "devices", old.following)
        allocation.FreeVec(system, old.name << BCPL)
        allocation.dispose(system, old)
    if lock:
        names.add_entry(system, name, DosList.ASSIGN, FileLock(system, lock << BCPL).port, lock)
    return TRUE


@call(-624)
def AssignPath(system: System, name: D1[str], path: D2[str]) -> int:
    return AssignLock(system, name, Lock(system, path))


@call(-618)
def AssignLate(system: System, name: D1[str], path: D2[str]) -> int:
    return AssignPath(system, name, path)
