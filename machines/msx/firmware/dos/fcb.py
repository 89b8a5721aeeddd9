"""File control blocks, MSX-DOS 1's way to files."""

from typing import TYPE_CHECKING

from machines.core.fcb import USUAL_RECORD, FileControlBlock
from machines.core.structures import Number
from machines.formats.fat12 import packed_entry
from machines.formats.filesystem import (
    Attribute,
    Entry,
    FileSystem,
    FileSystemError,
    Problem,
    name_matches,
    packed_name,
    unpacked_name,
)
from machines.msx.firmware.dos import clock
from machines.msx.firmware.dos.calls import DISK_FULL, DONE, END_OF_FILE, FAILED, call

if TYPE_CHECKING:
    from machines.msx.firmware.dos.system import Dos

DEVICES = ("CON", "AUX", "PRN", "LST", "NUL")
UNLISTED = Attribute.HIDDEN | Attribute.SYSTEM | Attribute.LABEL
FIRST_DISK_DEVICE = 0x40


class Fcb(FileControlBlock):
    device = Number("B", at=0x18)
    slot = Number("B")
    first_cluster = Number("H")
    cluster = Number("H")
    clusters_passed = Number("H")

    @property
    def pattern(self) -> bytes:
        return self.name.replace(b"\0", b" ")

    @property
    def file_name(self) -> str:
        return unpacked_name(self.pattern)


def _drive(dos: "Dos", fcb: Fcb) -> int:
    return fcb.drive - 1 if fcb.drive else dos.state.drive


def _given(dos: "Dos") -> tuple[Fcb, FileSystem]:
    """The block at DE, and its drive."""
    fcb = Fcb(dos.guest.ram, dos.guest["de"])
    if fcb.file_name in DEVICES:
        dos.guest.machine.note_unimplemented(f"{fcb.file_name} as a file")
        raise FileSystemError(Problem.BAD_NAME)
    return fcb, dos.drives.files(_drive(dos, fcb))


def _describe(dos: "Dos", fcb: Fcb, entry: Entry) -> None:
    """Fill in what the directory says of the file."""
    drive = _drive(dos, fcb)
    fcb.set_name(packed_name(entry.name))
    fcb.set(drive=drive + 1, device=FIRST_DISK_DEVICE + drive, slot=entry.slot)
    fcb.set(size=entry.size, date=entry.stamp.date, time=entry.stamp.time)
    fcb.set(first_cluster=entry.cluster, cluster=entry.cluster, clusters_passed=0)


# Directories


def _matching(files: FileSystem, pattern: bytes) -> list[Entry]:
    """At least one."""
    listed = (e for e in files.entries() if not e.attributes & (UNLISTED | Attribute.FOLDER))
    found = [entry for entry in listed if name_matches(pattern, packed_name(entry.name))]
    if not found:
        raise FileSystemError(Problem.NO_FILE)
    return found


@call(0x0F)
def open_file(dos: "Dos") -> int:
    fcb, files = _given(dos)
    is_pattern = "?" in fcb.file_name
    entry = _matching(files, fcb.pattern)[0] if is_pattern else files.file(fcb.file_name)
    _describe(dos, fcb, entry)
    return DONE


@call(0x10)
def close_file(dos: "Dos") -> int:
    """Every write has reached the directory already."""
    fcb, files = _given(dos)
    files.file(fcb.file_name)
    return DONE


@call(0x11)
def find_first(dos: "Dos") -> int:
    fcb, state = _given(dos)[0], dos.state
    state.search_drive, state.search_pattern = _drive(dos, fcb), fcb.pattern
    state.search_slot = 0
    return find_next(dos)


@call(0x12)
def find_next(dos: "Dos") -> int:
    state = dos.state
    if not state.search_pattern:
        return FAILED
    for entry in _matching(dos.drives.files(state.search_drive), state.search_pattern):
        if entry.slot >= state.search_slot:
            state.search_slot = entry.slot + 1
            dos.guest.ram.write(state.dma, bytes([state.search_drive + 1]) + packed_entry(entry))
            return DONE
    return FAILED


@call(0x13)
def delete_files(dos: "Dos") -> int:
    fcb, files = _given(dos)
    doomed = [e for e in _matching(files, fcb.pattern) if not e.attributes & Attribute.READ_ONLY]
    for entry in doomed:
        files.remove(entry.name)
    return DONE if doomed else FAILED


@call(0x16)
def create_file(dos: "Dos") -> int:
    fcb, files = _given(dos)
    existing = files.find(fcb.file_name) if fcb.file_name else None
    if not fcb.file_name or (existing and existing.attributes & Attribute.READ_ONLY):
        return FAILED
    files.create(fcb.file_name, stamp=clock.stamp(dos))
    _describe(dos, fcb, files.file(fcb.file_name))
    return DONE


@call(0x17)
def rename_files(dos: "Dos") -> int:
    fcb, files = _given(dos)
    for entry in _matching(files, fcb.pattern):
        files.rename(entry.name, unpacked_name(fcb.renamed(packed_name(entry.name))))
    return DONE


@call(0x23)
def get_file_size(dos: "Dos") -> int:
    fcb, files = _given(dos)
    fcb.set_random(-(-_matching(files, fcb.pattern)[0].size // USUAL_RECORD), USUAL_RECORD)
    return DONE


# Records


def _read(dos: "Dos", first: int, count: int, size: int) -> int:
    """Reads records to the DMA address, the last filled up with zeros. Returns how many."""
    fcb, files = _given(dos)
    data = files.read(fcb.file_name, first * size, min(count * size, 2**16))
    records = -(-len(data) // size)
    dos.guest.ram.write(dos.state.dma, data.ljust(records * size, b"\0"))
    dos.drives.transferred(len(data))
    return records


def _write(dos: "Dos", first: int, count: int, size: int) -> None:
    """Writes records from the DMA address. With none, the file ends before `first`."""
    fcb, files = _given(dos)
    if count * size > 2**16 or files.file(fcb.file_name).attributes & Attribute.READ_ONLY:
        raise FileSystemError(Problem.WRITE_PROTECTED)
    if count:
        files.write(fcb.file_name, first * size, dos.guest.ram.read(dos.state.dma, count * size))
    else:
        files.resize(fcb.file_name, first * size)
    files.update(fcb.file_name, stamp=clock.stamp(dos))
    _describe(dos, fcb, files.file(fcb.file_name))
    dos.drives.transferred(count * size)


@call(0x14, failure=END_OF_FILE)
def read_next(dos: "Dos") -> int:
    fcb = _given(dos)[0]
    if not _read(dos, fcb.sequential, 1, USUAL_RECORD):
        return END_OF_FILE
    fcb.set_sequential(fcb.sequential + 1)
    return DONE


@call(0x15, failure=DISK_FULL)
def write_next(dos: "Dos") -> int:
    fcb = _given(dos)[0]
    _write(dos, fcb.sequential, 1, USUAL_RECORD)
    fcb.set_sequential(fcb.sequential + 1)
    return DONE


@call(0x21, failure=END_OF_FILE)
def read_random(dos: "Dos") -> int:
    fcb = _given(dos)[0]
    fcb.set_sequential(fcb.random(USUAL_RECORD))
    return DONE if _read(dos, fcb.random(USUAL_RECORD), 1, USUAL_RECORD) else END_OF_FILE


@call(0x22, 0x28, failure=DISK_FULL)
def write_random(dos: "Dos") -> int:
    fcb = _given(dos)[0]
    fcb.set_sequential(fcb.random(USUAL_RECORD))
    _write(dos, fcb.random(USUAL_RECORD), 1, USUAL_RECORD)
    return DONE


@call(0x24)
def set_random_record(dos: "Dos") -> int:
    fcb = _given(dos)[0]
    fcb.set_random(fcb.sequential, USUAL_RECORD)
    return DONE


@call(0x26, failure=DISK_FULL, as_cpm=False)
def write_block(dos: "Dos", hl: int) -> int:
    fcb = _given(dos)[0]
    size = fcb.record_size or USUAL_RECORD
    _write(dos, fcb.random(size), hl, size)
    fcb.set_random(fcb.random(size) + hl, size)
    return DONE


@call(0x27, failure=END_OF_FILE, as_cpm=False)
def read_block(dos: "Dos", hl: int) -> int:
    dos.guest["hl"] = 0  # if it fails
    fcb = _given(dos)[0]
    size = fcb.record_size or USUAL_RECORD
    count = dos.guest["hl"] = _read(dos, fcb.random(size), hl, size)
    fcb.set_random(fcb.random(size) + count, size)
    return DONE if count == hl else END_OF_FILE
