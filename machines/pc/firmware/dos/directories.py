"""Calls that take a path: folders, searches, and a file's name and attributes."""

import struct
from typing import TYPE_CHECKING

from machines.formats.fat12 import packed_entry
from machines.formats.filesystem import (
    Attribute,
    Entry,
    FileSystem,
    name_matches,
    packed_name,
    split,
)
from machines.pc.firmware.dos import clock, paths
from machines.pc.firmware.dos.calls import call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.handles import check_writable
from machines.pc.firmware.dos.paths import locate

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

# In the transfer area: the drive, pattern, attributes, next slot and folder; then what was found.
SEARCH = struct.Struct("<B11sBHH4x")
FOUND = struct.Struct("<BHHI13s")
ONLY_IF_ASKED = Attribute.HIDDEN | Attribute.SYSTEM | Attribute.FOLDER | Attribute.LABEL
DEVICE_ATTRIBUTE = 0x40
LONGEST_FOLDER = 63


def matching(files: FileSystem, folder: str, pattern: bytes, attributes: int) -> list[Entry]:
    """Asking for a label alone finds nothing else."""
    return [
        entry
        for entry in files.entries(folder)
        if not entry.attributes & ONLY_IF_ASKED & ~attributes
        and (entry.is_label or attributes != Attribute.LABEL)
        and name_matches(pattern, packed_entry(entry)[: len(pattern)])
    ]


@call(0x39)
def make_directory(dos: "Dos", path: str) -> None:
    place = locate(dos, path)
    if len(place.path) > LONGEST_FOLDER or place.device:
        raise DosError(Code.ACCESS_DENIED)
    place.files.make_folder(place.path, clock.stamp(dos))


def _folder(dos: "Dos", path: str) -> paths.Place:
    place = locate(dos, path)
    if not ((entry := place.files.find(place.path)) and entry.is_folder):
        raise DosError(Code.PATH_NOT_FOUND)
    return place


@call(0x3A)
def remove_directory(dos: "Dos", path: str) -> None:
    place = _folder(dos, path)
    if place.path == dos.state.folders[place.drive]:
        raise DosError(Code.CURRENT_DIRECTORY)
    place.files.remove(place.path)


@call(0x3B)
def change_directory(dos: "Dos", path: str) -> None:
    place = _folder(dos, path)
    dos.state.folders[place.drive] = place.path


@call(0x47)
def get_directory(dos: "Dos", dl: int, ds: int, si: int) -> None:
    drive = paths.numbered(dos, dl)
    paths.files_on(dos, drive)
    folder = dos.state.folders[drive].replace("/", "\\")[:LONGEST_FOLDER]
    dos.memory.write_far(ds, si, folder.encode("latin-1") + b"\0")
    dos.frame.ax = 0x0100  # programs have come to rely on this


@call(0x41)
def delete_file(dos: "Dos", path: str) -> None:
    place = locate(dos, path)
    place.files.file(place.path)
    check_writable(place)
    place.files.remove(place.path)


@call(0x43)
def file_attributes(dos: "Dos", path: str, al: int, cx: int) -> None:
    place = locate(dos, path)
    entry = Entry(place.path) if place.is_missing_shell else place.files.existing(place.path)
    if al == 0:
        dos.frame.ax = dos.frame.cx = entry.attributes
    elif al > 1:
        raise DosError(Code.INVALID_FUNCTION)
    elif cx & (Attribute.FOLDER | Attribute.LABEL):
        raise DosError(Code.ACCESS_DENIED)
    else:
        place.files.update(place.path, cx & 0xFF)


@call(0x56)
def rename(dos: "Dos", path: str, es: int, di: int) -> None:
    old, new = locate(dos, path), locate(dos, dos.string_at(es, di))
    if old.files is not new.files:
        raise DosError(Code.NOT_SAME_DEVICE)
    old.files.rename(old.path, new.path)
    for file in dos.state.files.values():
        if (file.drive, file.path) == (old.drive, old.path):
            file.path = new.path


def _report(dos: "Dos", search: bytes, entry: Entry) -> None:
    name = entry.name
    if entry.is_label and len(name) > 8:
        name = f"{name[:8]}.{name[8:]}"
    stamp = entry.stamp
    found = FOUND.pack(entry.attributes, stamp.time, stamp.date, entry.size, name.encode("latin-1"))
    dos.memory.write_far(*dos.state.transfer_area, search + found)
    dos.frame.ax = 0


@call(0x4E)
def find_first(dos: "Dos", path: str, cx: int) -> None:
    place = locate(dos, path)
    folder, name = split(place.path)
    index = paths.folder_index(dos, folder)
    search = SEARCH.pack(place.drive + 1, packed_name(name), cx & 0xFF, 0, index)
    dos.memory.write_far(*dos.state.transfer_area, search)
    if place.device:
        place.files.entries(folder)  # "IF EXIST FOLDER\\NUL" is how a folder is tested for
        _report(dos, search, Entry(place.device, attributes=DEVICE_ATTRIBUTE))
    elif place.is_missing_shell:
        _report(dos, search, Entry(name))
    else:
        find_next(dos)


@call(0x4F)
def find_next(dos: "Dos") -> None:
    search = dos.memory.read_far(*dos.state.transfer_area, SEARCH.size)
    drive, pattern, attributes, slot, index = SEARCH.unpack(search)
    files, folder = paths.files_on(dos, drive - 1), paths.known_folder(dos, index)
    for entry in matching(files, folder, pattern, attributes):
        if entry.slot >= slot:
            _report(dos, SEARCH.pack(drive, pattern, attributes, entry.slot + 1, index), entry)
            return
    raise DosError(Code.NO_MORE_FILES)


@call(0x60)
def full_path(dos: "Dos", ds: int, si: int, es: int, di: int) -> None:
    place = locate(dos, dos.string_at(ds, si))
    dos.memory.write_far(es, di, str(place).encode("latin-1") + b"\0")
