"""The calls on open files, which GS/OS, ProDOS 16 and ProDOS 8 share. See layouts.py."""

import enum
import itertools
from dataclasses import dataclass, field, replace

from machines.core.steps import Outcome
from machines.formats.apple.files import LARGEST_FORK, Access, Entry, FileSystem, Fork
from machines.formats.apple.prodos_storage import Storage
from machines.iigs.firmware.system import System, SystemData, console, paths
from machines.iigs.firmware.system.calling import CallError, give, pause
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import Results, call
from machines.iigs.firmware.system.paths import Place
from machines.iigs.firmware.system.volumes import CONSOLE
from machines.iigs.firmware.toolbox.events.idling import Idling

PRODOS_FILE_SYSTEM = 1
CYCLES_PER_BYTE = 7  # as from a RAM disk
READ_AND_WRITE = int(Access.READ | Access.WRITE)
MOST_FILES = 255
STANDARD_PREFIXES = (10, 11, 12)
_HAS_RESOURCE_FORK = 0x8000
_USER_LEVELS = 0x8000
_NEWLINE_PIECE = 1024


class Base(enum.IntEnum):
    """What a displacement counts from."""

    START = 0
    END = 1
    FORWARD = 2
    BACKWARD = 3


@dataclass
class OpenFile:
    medium: str = ""  # its key; none for the console
    path: tuple[str, ...] = ()
    fork: int = Fork.DATA
    access: int = READ_AND_WRITE
    level: int = 0
    is_folder: bool = False
    mark: int = 0
    entry_number: int = 0
    newline_mask: int = 0
    newlines: bytes = b""
    written: bool = False
    buffer: int = 0  # ProDOS 8's, which is only remembered


@dataclass
class OpenFiles(SystemData):
    files: dict[int, OpenFile] = field(default_factory=dict)
    level: int = 0
    standard: dict[int, int] = field(default_factory=dict)  # references by prefix
    name_rules: int = 0


def describe_entry(entry: Entry) -> Results:
    has_fork, info = entry.resource_size is not None, entry.info
    return {
        "access": info.access,
        "file_type": info.file_type,
        "aux_type": info.aux_type,
        "storage": Storage.SUBDIRECTORY
        if entry.is_folder
        else Storage.EXTENDED
        if has_fork
        else Storage.SEEDLING,
        "created": info.created,
        "modified": info.modified,
        "options": PRODOS_FILE_SYSTEM.to_bytes(2, "little"),
        "size": entry.size,
        "blocks": entry.blocks,
        "resource_size": entry.resource_size or 0,
        "resource_blocks": entry.resource_blocks,
    }


def describe_listing(entry: Entry) -> Results:
    flags = _HAS_RESOURCE_FORK * (entry.resource_size is not None)
    return {"flags": flags, "name": entry.name, "file_system": PRODOS_FILE_SYSTEM}


def describe(place: Place) -> Results:
    results, volume = describe_entry(place.entry), place.volume
    if place.path:
        return results
    used = volume.total_blocks - volume.free_blocks
    return results | {
        "storage": Storage.VOLUME_HEADER,
        "aux_type": volume.total_blocks,
        "blocks": used,
    }


def references_to(system: System, place: Place) -> list[int]:
    wanted = [*map(str.lower, place.path)]
    return [
        reference
        for reference, file in system.data(OpenFiles).files.items()
        if file.medium == place.key and [*map(str.lower, file.path)] == wanted
    ]


def file_of(system: System, reference: int, access: int = 0) -> OpenFile:
    file = system.data(OpenFiles).files.get(reference)
    if file is None:
        raise CallError(Error.BAD_REFERENCE)
    if access and not file.access & access:
        raise CallError(Error.NO_ACCESS)
    return file


def volume_of(system: System, file: OpenFile) -> FileSystem:
    if not file.medium:
        raise CallError(Error.NOT_BLOCK_DEVICE)
    volume: FileSystem | None = system.volumes.file_system(file.medium)
    if volume is None:
        raise CallError(Error.VOLUME_NOT_FOUND)
    return volume


def _size(system: System, file: OpenFile) -> int:
    volume = volume_of(system, file)
    if file.is_folder:
        return len(volume.read(file.path))
    entry = volume.find(file.path)
    return entry.size_of(file.fork) if entry else 0


def _is_console(system: System, full: tuple[str, ...]) -> bool:
    return len(full) == 1 and paths.device_named(system, full[0]).name == CONSOLE


def _register(system: System, file: OpenFile) -> int:
    state = system.data(OpenFiles)
    reference = next(number for number in itertools.count(1) if number not in state.files)
    if reference > MOST_FILES:
        raise CallError(Error.TOO_MANY_FILES)
    state.files[reference] = replace(file, level=state.level)
    return reference


@call("Open")
def open_file(
    system: System, path: str, wanted: int = 0, fork: int = 0, buffer: int = 0
) -> Results:
    full = paths.expand(system, path)
    if _is_console(system, full):
        return {"reference": _register(system, OpenFile()), "access": READ_AND_WRITE}
    if wanted > READ_AND_WRITE or fork > Fork.RESOURCE:
        raise CallError(Error.BAD_PARAMETER)
    place = paths.place_of(system, full)
    entry = place.entry
    if fork == Fork.RESOURCE and entry.resource_size is None:
        raise CallError(Error.NO_RESOURCE_FORK)
    allowed = int(Access.READ) if entry.is_folder else entry.info.access & READ_AND_WRITE
    if wanted & ~allowed:
        raise CallError(Error.NO_ACCESS)
    others = [file_of(system, reference) for reference in references_to(system, place)]
    if wanted & Access.WRITE and any(other.fork == fork and other.written for other in others):
        raise CallError(Error.FILE_IS_OPEN)
    file = OpenFile(
        place.key, place.path, fork, wanted or allowed, 0, entry.is_folder, buffer=buffer
    )
    return describe(place) | {"reference": _register(system, file), "handle": 0}


@call("NewLine")
def new_line(
    system: System, reference: int, mask: int, character: int = 0, count: int = 0, table: int = 0
) -> None:
    file = file_of(system, reference)
    file.newline_mask = mask & 0xFF
    file.newlines = (
        system.memory.read(table, min(count, 256)) if table else bytes([character & 0xFF])
    )


def _line(volume: FileSystem, file: OpenFile, request: int) -> bytes:
    line = b""
    while piece := volume.read(
        file.path, file.fork, file.mark + len(line), min(request - len(line), _NEWLINE_PIECE)
    ):
        for length, byte in enumerate(piece, 1):
            if byte & file.newline_mask in file.newlines:
                return line + piece[:length]
        line += piece
    return line


def transferred(system: System, count: int) -> Outcome:
    system.forget(Idling)  # a copying loop is as regular as an idle one
    return [pause(count * CYCLES_PER_BYTE), give({"transferred": count})]


@call("Read")
def read(system: System, reference: int, buffer: int, request: int) -> Outcome:
    file = file_of(system, reference, Access.READ)
    if not file.medium:
        return console.read(system, buffer, request, file.newline_mask, file.newlines)
    volume = volume_of(system, file)
    if file.newline_mask:
        data = _line(volume, file, request)
    else:
        data = volume.read(file.path, file.fork, file.mark, request)
    if request and not data:
        raise CallError(Error.END_OF_FILE, {"transferred": 0})
    system.memory.write(buffer, data)
    file.mark += len(data)
    return transferred(system, len(data))


def _for_writing(system: System, file: OpenFile) -> FileSystem:
    volume = volume_of(system, file)
    if system.volumes.device_of(file.medium).is_protected:
        raise CallError(Error.WRITE_PROTECTED)
    file.written = True
    return volume


@call("Write")
def write(system: System, reference: int, buffer: int, request: int) -> Outcome:
    file = file_of(system, reference, Access.WRITE)
    if request > LARGEST_FORK:
        raise CallError(Error.VOLUME_FULL)
    data = system.memory.read(buffer, request)
    if not file.medium:
        return console.write(system, data)
    _for_writing(system, file).write(file.path, file.fork, file.mark, data)
    file.mark += request
    return transferred(system, request)


def _chosen(system: System, reference: int) -> list[int]:
    """Zero stands for every file at the present level or above."""
    state = system.data(OpenFiles)
    if reference:
        file_of(system, reference)
        return [reference]
    return [number for number, file in state.files.items() if file.level >= state.level]


@call("Flush")
def flush(system: System, reference: int) -> None:
    """Data is on the volume already; only the time of the change is not."""
    for file in (file_of(system, number) for number in _chosen(system, reference)):
        volume = system.volumes.file_system(file.medium) if file.written else None
        if volume and (entry := volume.find(file.path)):
            access = entry.info.access | int(Access.BACKUP)
            volume.set_info(
                file.path, replace(entry.info, access=access, modified=system.machine.now())
            )


@call("Close")
def close(system: System, reference: int) -> None:
    flush(system, reference)
    state = system.data(OpenFiles)
    for number in _chosen(system, reference):
        del state.files[number]
        state.standard = {prefix: kept for prefix, kept in state.standard.items() if kept != number}


def _position(system: System, file: OpenFile, base: int, displacement: int) -> int:
    if base > Base.BACKWARD:
        raise CallError(Error.BAD_PARAMETER)
    origin = (0, _size(system, file), file.mark, file.mark)[base]
    position = origin - displacement if base in (Base.END, Base.BACKWARD) else origin + displacement
    if not 0 <= position <= LARGEST_FORK:
        raise CallError(Error.OUT_OF_RANGE)
    return position


@call("SetMark")
def set_mark(system: System, reference: int, position: int, base: int = Base.START) -> None:
    file = file_of(system, reference)
    mark = _position(system, file, base, position)
    if mark > _size(system, file):
        raise CallError(Error.OUT_OF_RANGE)
    file.mark = mark


@call("GetMark")
def get_mark(system: System, reference: int) -> Results:
    file = file_of(system, reference)
    volume_of(system, file)
    return {"position": file.mark}


@call("SetEOF")
def set_eof(system: System, reference: int, position: int, base: int = Base.START) -> None:
    file = file_of(system, reference, Access.WRITE)
    size = _position(system, file, base, position)
    _for_writing(system, file).resize(file.path, file.fork, size)
    file.mark = min(file.mark, size)


@call("GetEOF")
def get_eof(system: System, reference: int) -> Results:
    return {"position": _size(system, file_of(system, reference))}


@call("SetLevel")
def set_level(system: System, level: int, mode: int = _USER_LEVELS) -> None:
    """The system's own levels lie below the user's, so a program's Close leaves those files."""
    if level > 0xFF:
        raise CallError(Error.BAD_LEVEL)
    system.data(OpenFiles).level = level if mode & _USER_LEVELS else level - 0x100


@call("GetLevel")
def get_level(system: System) -> Results:
    return {"level": system.data(OpenFiles).level & 0xFF}


@call("GetDirEntry")
def get_dir_entry(system: System, reference: int, base: int, displacement: int) -> Results:
    """Base 0 counts from the start, 1 forward and 2 backward. Entry 0 gives their number."""
    file = file_of(system, reference)
    if not file.is_folder:
        raise CallError(Error.WRONG_FORMAT)
    if base > 2:
        raise CallError(Error.BAD_PARAMETER)
    entries = volume_of(system, file).entries(file.path)
    if base == displacement == 0:
        file.entry_number = 0
        return {"number": len(entries)}
    number = (displacement, file.entry_number + displacement, file.entry_number - displacement)[
        base
    ]
    if not 0 < number <= len(entries):
        raise CallError(Error.END_OF_DIRECTORY)
    file.entry_number, entry = number, entries[number - 1]
    return describe_entry(entry) | describe_listing(entry) | {"number": number}


@call("GetRefNum")
def get_ref_num(system: System, path: str, fork: int = 0, displacement: int = 0) -> Results:
    full, files = paths.expand(system, path), system.data(OpenFiles).files
    if _is_console(system, full):
        found = [reference for reference, file in files.items() if not file.medium]
    else:
        found = [
            n for n in references_to(system, paths.place_of(system, full)) if files[n].fork == fork
        ]
    if displacement >= len(found):
        raise CallError(Error.DATA_UNAVAILABLE)
    return {"reference": found[displacement], "access": files[found[displacement]].access}


@call("GetRefInfo")
def get_ref_info(system: System, reference: int) -> Results:
    file = file_of(system, reference)
    full = (volume_of(system, file).name, *file.path) if file.medium else (CONSOLE,)
    return {
        "access": file.access,
        "path": paths.spell(full),
        "fork": file.fork,
        "level": file.level & 0xFF,
    }


@call("GetStdRefNum")
def get_std_ref_num(system: System, number: int) -> Results:
    if number not in STANDARD_PREFIXES:
        raise CallError(Error.BAD_PARAMETER)
    if number not in system.data(OpenFiles).standard:
        raise CallError(Error.DATA_UNAVAILABLE)
    return {"reference": system.data(OpenFiles).standard[number]}


@call("SetStdRefNum")
def set_std_ref_num(system: System, number: int, reference: int) -> None:
    if number not in STANDARD_PREFIXES:
        raise CallError(Error.BAD_PARAMETER)
    file_of(system, reference)
    system.data(OpenFiles).standard[number] = reference


@call("SetBuf")
def set_buf(system: System, reference: int, buffer: int) -> None:
    file_of(system, reference).buffer = buffer


@call("GetBuf")
def get_buf(system: System, reference: int) -> Results:
    return {"buffer": file_of(system, reference).buffer}
