"""File control blocks, DOS 1's way to files. All that is known about one is in the block."""

import re
from typing import TYPE_CHECKING

from machines.core.fcb import NAME_SIZE, USUAL_RECORD, FileControlBlock
from machines.core.media import join
from machines.core.steps import Outcome
from machines.core.structures import Number
from machines.cpu.i8088.state import linear
from machines.formats.fat12 import packed_entry
from machines.formats.filesystem import (
    STEM,
    Attribute,
    Entry,
    FileSystemError,
    packed_name,
    split,
    unpacked_name,
)
from machines.pc.firmware.dos import clock, handles, paths
from machines.pc.firmware.dos.calls import fcb_call, plain_call
from machines.pc.firmware.dos.directories import matching
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.paths import Place
from machines.pc.firmware.dos.state import DRIVE_COUNT, OpenFile

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

EXTENDED, EXTENSION_SIZE = 0xFF, 7  # an extended block has that mark and, last, attributes
OK, END_OF_FILE, WOULD_WRAP, PARTIAL_RECORD = range(4)
DISK_FULL = 1
SKIP_SEPARATORS, KEEP_DRIVE, KEEP_STEM, KEEP_EXTENSION = 1, 2, 4, 8
HAS_WILDCARDS, BAD_DRIVE = 0x01, 0xFF
_PART = r'([^\x00- ."/\\\[\]:|<>+=;,]*)'
FILE_NAME = re.compile(rf"[ \t]*(?:([A-Za-z]):)?{_PART}(?:\.{_PART})?")


class Fcb(FileControlBlock):
    """In a search, `block` is the next slot."""

    folder = Number("H", at=0x18)


def _given(dos: "Dos") -> tuple[Fcb, bytes]:
    """The block at DS:DX, and its extension if it has one."""
    at = linear(dos.frame.ds, dos.frame.dx)
    extension = dos.memory.read(at, EXTENSION_SIZE * (dos.memory.byte(at) == EXTENDED))
    return Fcb(dos.memory, at + len(extension)), extension


def _place(dos: "Dos", fcb: Fcb, is_open: bool = False) -> Place:
    drive = paths.numbered(dos, fcb.drive)
    files, known = paths.files_on(dos, drive), dos.state.known_folders
    folder = known[fcb.folder] if is_open and fcb.folder < len(known) else dos.state.folders[drive]
    return Place(drive, files, join(folder, unpacked_name(fcb.name).replace("/", "?")))


def _matches(dos: "Dos") -> tuple[Place, list[Entry]]:
    """The folder, and what the block's pattern finds there."""
    fcb, extension = _given(dos)
    place = _place(dos, fcb)
    folder, pattern = split(place.path)[0], fcb.name
    if b"*" in pattern:
        pattern = packed_name(unpacked_name(pattern))
    found = matching(place.files, folder, pattern, extension[-1] if extension else 0)
    if not found:
        raise DosError(Code.FILE_NOT_FOUND)
    return Place(place.drive, place.files, folder), found


@fcb_call(0x0F)
def open_fcb(dos: "Dos") -> None:
    fcb, _ = _given(dos)
    place = _place(dos, fcb)
    if b"?" in fcb.name:
        fcb.set_name(packed_name(_matches(dos)[1][0].name))
        place = _place(dos, fcb)
    entry = Entry("") if place.device else place.files.file(place.path)
    fcb.set(drive=place.drive + 1, block=0, record_size=USUAL_RECORD, size=entry.size)
    fcb.set(date=entry.stamp.date, time=entry.stamp.time)
    fcb.folder = paths.folder_index(dos, split(place.path)[0])


@fcb_call(0x10)
def close_fcb(dos: "Dos") -> None:
    place = _place(dos, _given(dos)[0], is_open=True)
    if not place.device:
        place.files.file(place.path)


@fcb_call(0x11, 0x12)
def search_fcb(dos: "Dos", ah: int) -> None:
    (fcb, extension), (folder, found) = _given(dos), _matches(dos)
    entry = next((entry for entry in found if ah == 0x11 or entry.slot >= fcb.block), None)
    if entry is None:
        raise DosError(Code.NO_MORE_FILES)
    fcb.block = entry.slot + 1
    result = extension + bytes([folder.drive + 1]) + packed_entry(entry)
    dos.memory.write_far(*dos.state.transfer_area, result)


@fcb_call(0x13)
def delete_fcb(dos: "Dos") -> None:
    folder, found = _matches(dos)
    protected = Attribute.READ_ONLY | Attribute.FOLDER | Attribute.LABEL
    if not (names := [entry.name for entry in found if not entry.attributes & protected]):
        raise DosError(Code.ACCESS_DENIED)
    for name in names:
        folder.files.remove(join(folder.path, name))


@fcb_call(0x16)
def create_fcb(dos: "Dos") -> None:
    fcb, extension = _given(dos)
    place, attributes = _place(dos, fcb), extension[-1] if extension else 0
    if attributes & Attribute.LABEL:
        raise DosError(Code.ACCESS_DENIED)
    if not place.device:
        handles.check_writable(place)
        place.files.create(place.path, attributes | Attribute.ARCHIVE, clock.stamp(dos))
    open_fcb(dos)


@fcb_call(0x17)
def rename_fcb(dos: "Dos") -> None:
    folder, found = _matches(dos)
    fcb, _ = _given(dos)
    for entry in found:
        name = unpacked_name(fcb.renamed(packed_name(entry.name)))
        folder.files.rename(join(folder.path, entry.name), join(folder.path, name))


def _transfer(dos: "Dos", fcb: Fcb, first: int, count: int, writes: bool) -> tuple[int, Outcome]:
    """Sets AL. Returns the number of records moved, and any steps that a device needs."""
    size = fcb.record_size = fcb.record_size or USUAL_RECORD
    segment, offset = dos.state.transfer_area
    if offset + count * size > 0x10000:
        dos.frame.al = WOULD_WRAP
        return 0, None
    try:
        place = _place(dos, fcb, is_open=True)
        drive = None if place.device else place.drive
        file = OpenFile(place.device or place.path, drive, position=first * size)
        if writes:
            if count == 0 and not place.device:
                place.files.resize(place.path, file.position)
            steps = handles.write_to(dos, file, dos.memory.read_far(segment, offset, count * size))
            fcb.size, dos.frame.al = handles.size_of(dos, file), OK
            return count, steps
        data = handles.read_from(dos, file, count * size)
    except (DosError, FileSystemError):
        dos.frame.al = DISK_FULL if writes else END_OF_FILE
        return 0, None
    records = -(-len(data) // size)
    dos.memory.write_far(segment, offset, data.ljust(records * size, b"\0"))
    dos.frame.al = PARTIAL_RECORD if len(data) % size else END_OF_FILE if records < count else OK
    return records, None


@plain_call(0x14, 0x15)
def transfer_next_record(dos: "Dos", ah: int) -> Outcome:
    fcb, _ = _given(dos)
    records, steps = _transfer(dos, fcb, fcb.sequential, 1, writes=ah == 0x15)
    fcb.set_sequential(fcb.sequential + records)
    return steps


@plain_call(0x21, 0x22)
def transfer_random_record(dos: "Dos", ah: int) -> Outcome:
    fcb, _ = _given(dos)
    record = fcb.random(fcb.record_size)
    fcb.set_sequential(record)
    return _transfer(dos, fcb, record, 1, writes=ah == 0x22)[1]


@plain_call(0x27, 0x28)
def transfer_random_block(dos: "Dos", ah: int, cx: int) -> Outcome:
    fcb, _ = _given(dos)
    first = fcb.random(fcb.record_size)
    dos.frame.cx, steps = _transfer(dos, fcb, first, cx, writes=ah == 0x28)
    fcb.set_random(first + dos.frame.cx, fcb.record_size)
    fcb.set_sequential(first + dos.frame.cx)
    return steps


@fcb_call(0x23)
def count_records(dos: "Dos") -> None:
    fcb, _ = _given(dos)
    place = _place(dos, fcb)
    records = -(-place.files.file(place.path).size // (fcb.record_size or USUAL_RECORD))
    fcb.set_random(records, fcb.record_size)


@plain_call(0x24)
def set_random_record(dos: "Dos") -> None:
    fcb, _ = _given(dos)
    fcb.set_random(fcb.sequential, fcb.record_size)


def parsed(text: str, control: int, old: bytes = bytes(1 + NAME_SIZE)) -> tuple[bytes, int]:
    """A block's drive and name, and how many characters gave them."""
    separators = re.match(r"[ \t]*[:;,=+]?" if control & SKIP_SEPARATORS else "", text)
    found = FILE_NAME.match(text, separators.end() if separators else 0)
    assert found  # every part of the pattern is optional
    letter, stem, extension = found.groups()
    name = packed_name(f"{stem}.{extension}" if extension else stem)
    drive = ord(letter.upper()) - ord("@") if letter else old[0] * bool(control & KEEP_DRIVE)
    keeps_stem = control & KEEP_STEM and not stem
    keeps_extension = control & KEEP_EXTENSION and extension is None
    parts = (old[1:] if keeps_stem else name)[:STEM], (old[1:] if keeps_extension else name)[STEM:]
    return bytes([drive]) + b"".join(parts), found.end()


@plain_call(0x29)
def parse_name(dos: "Dos", al: int, ds: int, si: int, es: int, di: int) -> None:
    block, length = parsed(dos.string_at(ds, si), al, dos.memory.read_far(es, di, 1 + NAME_SIZE))
    dos.memory.write_far(es, di, block + bytes(4))
    dos.frame.si += length
    dos.frame.al = BAD_DRIVE if block[0] > DRIVE_COUNT else HAS_WILDCARDS * (b"?" in block)
