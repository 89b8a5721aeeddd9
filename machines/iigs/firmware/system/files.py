"""The calls on files and folders, which GS/OS, ProDOS 16 and ProDOS 8 share. See layouts.py."""

import re
from dataclasses import replace
from datetime import datetime

from machines.formats.apple import prodos
from machines.formats.apple.files import UNLOCKED, Access, Entry, FileType, Fork, Info
from machines.formats.apple.prodos_storage import Storage
from machines.iigs.firmware.system import System, heap, open_files, paths
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import Results, call
from machines.iigs.firmware.system.open_files import PRODOS_FILE_SYSTEM, describe
from machines.iigs.firmware.system.paths import Place

ADD_RESOURCE_FORK = 0x8005
BOOT_PREFIX = 0xFFFF
_UPPER_CASE = 0x8000
_NAME_RULES = b"Names have up to 15 letters, digits and periods, and start with a letter."
_CHANGED, _TOO_LONG, _BAD_START = 0x4000, 0x2000, 0x1000


def _check_new(place: Place) -> None:
    if not place.path or place.volume.find(place.path):
        raise CallError(Error.DUPLICATE_NAME)
    place.check_folder()
    if not place.volume.allows(place.path[-1]):
        raise CallError(Error.BAD_PATH)
    place.check_writable()


def _check_allowed(system: System, place: Place, access: int) -> Entry:
    entry = place.entry
    if open_files.references_to(system, place):
        raise CallError(Error.FILE_IS_OPEN)
    place.check_writable()
    if not entry.info.access & access:
        raise CallError(Error.NO_ACCESS)
    return entry


@call("Create")
def create(
    system: System, path: str, access: int = UNLOCKED, file_type: int = 0, aux_type: int = 0,
    storage: int = Storage.SEEDLING, created: datetime | None = None,
) -> None:  # fmt: skip
    place = paths.locate(system, path)
    if storage == ADD_RESOURCE_FORK:
        _add_resource_fork(place)
        return
    if storage > Storage.TREE and storage not in (Storage.EXTENDED, Storage.SUBDIRECTORY):
        raise CallError(Error.BAD_STORAGE_TYPE)
    _check_new(place)
    now = system.machine.now()
    file_type = FileType.DIR if storage == Storage.SUBDIRECTORY else file_type & 0xFF
    info = Info(file_type, aux_type, access & 0xFF | int(Access.BACKUP), created or now, now)
    place.volume.create(place.path, info)
    if storage == Storage.EXTENDED and file_type != FileType.DIR:
        place.volume.add_resource_fork(place.path)


def _add_resource_fork(place: Place) -> None:
    if place.entry.is_folder:
        raise CallError(Error.CANT_ADD_RESOURCE_FORK)
    if place.entry.resource_size is not None:
        raise CallError(Error.RESOURCE_FORK_EXISTS)
    place.check_writable()
    place.volume.add_resource_fork(place.path)


@call("Destroy")
def destroy(system: System, path: str) -> None:
    place = paths.locate(system, path)
    entry = _check_allowed(system, place, Access.DESTROY)
    if not place.path or (entry.is_folder and place.volume.entries(place.path)):
        raise CallError(Error.NO_ACCESS)
    place.volume.remove(place.path)


@call("ChangePath")
def change_path(system: System, path: str, new_path: str) -> None:
    place, full = paths.locate(system, path), paths.expand(system, new_path)
    _check_allowed(system, place, Access.RENAME)
    if not place.path and len(full) == 1:
        if not prodos.is_valid_name(full[0]):
            raise CallError(Error.BAD_PATH)
        place.volume.rename((), full)
        return
    target = paths.place_of(system, full)
    old, new = ([*map(str.lower, each.path)] for each in (place, target))
    if target.key != place.key or (new[: len(old)] == old and new != old):
        raise CallError(Error.BAD_PATH_CHANGE)
    if new != old:
        _check_new(target)
    place.volume.rename(place.path, target.path)


@call("GetFileInfo")
def get_file_info(system: System, path: str) -> Results:
    return describe(paths.locate(system, path))


@call("SetFileInfo")
def set_file_info(
    system: System, path: str, access: int, file_type: int | None = None,
    aux_type: int | None = None, created: datetime | None = None, modified: datetime | None = None,
) -> None:  # fmt: skip
    place = paths.locate(system, path)
    entry = place.entry
    place.check_writable()
    old = entry.info
    keeps_type = file_type is None or entry.is_folder or file_type == FileType.DIR
    info = Info(
        old.file_type if keeps_type else (file_type or 0) & 0xFF,
        old.aux_type if aux_type is None else aux_type,
        access & 0xFF,
        created or old.created,
        modified or old.modified,
    )
    place.volume.set_info(place.path, info)


@call("ClearBackupBit")
def clear_backup_bit(system: System, path: str) -> None:
    place = paths.locate(system, path)
    info = place.entry.info
    place.check_writable()
    place.volume.set_info(place.path, replace(info, access=info.access & ~int(Access.BACKUP)))


def _designator(number: int) -> str:
    if paths.LAST_PREFIX < number != BOOT_PREFIX:
        raise CallError(Error.BAD_PARAMETER)
    return paths.APPLICATION if number == BOOT_PREFIX else str(number)


@call("SetPrefix")
def set_prefix(system: System, number: int = 0, path: str = "") -> None:
    designator = _designator(number)
    full = paths.expand(system, path, paths.prefix(system, designator)) if path.strip("/:") else ()
    if full and full[0].startswith(".") and (volume := paths.device_named(system, full[0]).volume):
        full = (volume.name, *full[1:])
    paths.set_prefix(system, designator, full)


def _as_prefix(full: tuple[str, ...]) -> Results:
    return {"path": paths.spell(full) + ":" * bool(full)}


@call("GetPrefix")
def get_prefix(system: System, number: int = 0) -> Results:
    return _as_prefix(paths.prefix(system, _designator(number)))


@call("GetBootVol")
def get_boot_vol(system: System) -> Results:
    return _as_prefix(paths.prefix(system, paths.BOOT))


@call("ExpandPath")
def expand_path(system: System, path: str, flags: int = 0) -> Results:
    expanded = paths.spell(paths.expand(system, path))
    return {"expanded": expanded.upper() if flags & _UPPER_CASE else expanded}


@call("JudgeName")
def judge_name(system: System, file_system: int, name: str = "") -> Results:
    if file_system != PRODOS_FILE_SYSTEM:
        raise CallError(Error.BAD_FILE_SYSTEM)
    state = system.data(open_files.OpenFiles)
    state.name_rules = state.name_rules or heap.allocate(
        system, bytes([len(_NAME_RULES)]) + _NAME_RULES
    )
    plain = re.sub(r"[^A-Za-z0-9.]", ".", name)
    started = plain if plain[:1].isalpha() else "A" + plain
    flags = _CHANGED * (plain != name) | _BAD_START * (started != plain)
    flags |= _TOO_LONG * (len(started) > prodos.LONGEST_NAME)
    return {
        "rules": state.name_rules,
        "longest": prodos.LONGEST_NAME,
        "name": started[: prodos.LONGEST_NAME],
        "flags": flags,
    }


def read_file(system: System, path: str, fork: int = Fork.DATA) -> bytes:
    """For the system's own use."""
    place = paths.locate(system, path)
    if place.entry.is_folder:
        raise CallError(Error.WRONG_FORMAT)
    return place.volume.read(place.path, fork)
