"""The MSX-DOS 1 functions for drives, dates and files. The console's are in the disk ROM."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from machines.formats.fat12 import packed_entry
from machines.formats.fat_layout import SECTOR
from machines.formats.filesystem import (
    Attribute,
    Entry,
    FileSystem,
    FileSystemError,
    Problem,
    Stamp,
    name_matches,
    packed_name,
    unpacked_name,
)
from machines.msx.firmware.drives import DPB_ADDRESSES, NAMES, Drives
from machines.msx.firmware.fcb import RECORD, Fcb
from machines.msx.firmware.guest import ZERO, Guest

DONE, END_OF_FILE, DISK_FULL, FAILED = 0x00, 0x01, 0x01, 0xFF
INVALID_FUNCTION = 0xDC  # as MSX-DOS 2 numbers it
FIRST_DOS_2_FUNCTION = 0x31
# MSX-DOS 1 answers 0 to any function that it lacks. Programs count on that with these two:
# to learn the version, and to exit with a code where they can.
DOS_2_PROBES = (0x6F, 0x62)
CPM_VERSION = 0x22
DEFAULT_DMA = 0x0080
FAT_BUFFER, FAT_BUFFER_SIZE = 0xE500, 3 * SECTOR
DPB_FAT_POINTER = 19
DEVICES = ("CON", "AUX", "PRN", "LST", "NUL")
UNLISTED = Attribute.HIDDEN | Attribute.SYSTEM | Attribute.LABEL
CALL_CYCLES = 400
YEARS = range(1980, 2080)


@dataclass
class DosState:
    dma: int = DEFAULT_DMA
    drive: int = 0
    search_drive: int = 0
    search_pattern: bytes = b""
    search_slot: int = 0
    clock_offset: int = 0  # the seconds by which the program has set the clock forward


class Dos:
    def __init__(self, guest: Guest, drives: Drives, clock: Callable[[], datetime]) -> None:
        self.guest, self.drives, self._clock = guest, drives, clock
        self.state = guest.machine.keep("dos", DosState())

    def serve(self) -> None:
        guest, number = self.guest, self.guest["c"]
        guest.spend(CALL_CYCLES)
        if number not in _FUNCTIONS:
            is_missed = number >= FIRST_DOS_2_FUNCTION and number not in DOS_2_PROBES
            if is_missed:
                guest.machine.note_unimplemented(f"MSX-DOS 2 function {number:02X}h")
            self._return(INVALID_FUNCTION if is_missed else 0, as_cpm=True)
            return
        handler, failure, as_cpm = _FUNCTIONS[number]
        guest.machine.announce(handler.__name__, {"de": guest["de"], "hl": guest["hl"]})
        try:
            result = handler(self)
        except FileSystemError:
            result = failure
        self._return(result, as_cpm)

    def _return(self, result: int, as_cpm: bool) -> None:
        guest = self.guest
        guest["a"], guest["f"] = result, 0 if result else ZERO
        if as_cpm:
            guest["hl"], guest["b"] = result, 0

    def restart(self) -> None:
        self.state.dma, self.state.drive = DEFAULT_DMA, 0

    def now(self) -> datetime:
        return self._clock() + timedelta(seconds=self.state.clock_offset)

    def set_clock(self, **fields: int) -> int:
        try:
            wanted = self.now().replace(**fields)  # type: ignore[arg-type]
        except ValueError:
            return FAILED
        if wanted.year not in YEARS:
            return FAILED
        self.state.clock_offset = round((wanted - self._clock()).total_seconds())
        return DONE

    def stamp(self) -> Stamp:
        now = self.now()
        return Stamp.of(min(now.year, YEARS[-1]), *now.timetuple()[1:6])

    def fcb(self) -> tuple[Fcb, FileSystem]:
        """The block at DE, and its drive."""
        fcb = Fcb(self.guest.ram, self.guest["de"], self.state.drive)
        if fcb.name in DEVICES:
            self.guest.machine.note_unimplemented(f"{fcb.name} as a file")
            raise FileSystemError(Problem.BAD_NAME)
        return fcb, self.drives.files(fcb.drive)

    def read(self, first: int, count: int, size: int) -> int:
        """Reads records to the DMA address, the last filled up with zeros. Returns how many."""
        fcb, files = self.fcb()
        data = files.read(fcb.name, first * size, min(count * size, 2**16))
        records = -(-len(data) // size)
        self.guest.ram.write(self.state.dma, data.ljust(records * size, b"\0"))
        self.drives.transferred(len(data))
        return records

    def write(self, first: int, count: int, size: int) -> None:
        """Writes records from the DMA address. With none, the file ends before `first`."""
        fcb, files = self.fcb()
        if count * size > 2**16 or files.file(fcb.name).attributes & Attribute.READ_ONLY:
            raise FileSystemError(Problem.WRITE_PROTECTED)
        if count:
            files.write(fcb.name, first * size, self.guest.ram.read(self.state.dma, count * size))
        else:
            files.resize(fcb.name, first * size)
        files.update(fcb.name, stamp=self.stamp())
        fcb.describe(files.file(fcb.name))
        self.drives.transferred(count * size)


Handler = Callable[[Dos], int]
_FUNCTIONS: dict[int, tuple[Handler, int, bool]] = {}


def function(
    *numbers: int, failure: int = FAILED, as_cpm: bool = True
) -> Callable[[Handler], Handler]:
    """The handler returns A. CP/M's functions return it in HL too, and clear B."""

    def declare(handler: Handler) -> Handler:
        _FUNCTIONS.update(dict.fromkeys(numbers, (handler, failure, as_cpm)))
        return handler

    return declare


# Drives


@function(0x0C)
def get_version(dos: Dos) -> int:
    return CPM_VERSION


@function(0x0D)
def reset_disks(dos: Dos) -> int:
    dos.restart()
    return DONE


@function(0x0E)
def select_drive(dos: Dos) -> int:
    if dos.guest["e"] < len(NAMES):
        dos.state.drive = dos.guest["e"]
    return len(NAMES)


@function(0x18)
def get_login_vector(dos: Dos) -> int:
    return (1 << len(NAMES)) - 1


@function(0x19)
def get_drive(dos: Dos) -> int:
    return dos.state.drive


@function(0x1A)
def set_dma(dos: Dos) -> int:
    dos.state.dma = dos.guest["de"]
    return DONE


@function(0x1B, as_cpm=False)
def get_allocation(dos: Dos) -> int:
    guest, drives = dos.guest, dos.drives
    number = guest["e"] - 1 if guest["e"] else dos.state.drive
    capacity, layout = drives.files(number).capacity(), drives.layout(number)
    drives.write_parameters(number, DPB_ADDRESSES[number])
    guest.ram.set_number(DPB_ADDRESSES[number] + DPB_FAT_POINTER, FAT_BUFFER, 2)
    drives.transfer(number, layout.reserved_sectors, FAT_BUFFER_SIZE // SECTOR, FAT_BUFFER, False)
    guest["bc"], guest["de"], guest["hl"] = SECTOR, capacity.clusters, capacity.free_clusters
    guest["ix"], guest["iy"] = DPB_ADDRESSES[number], FAT_BUFFER
    return capacity.sectors_per_cluster


@function(0x2E)
def set_verify(dos: Dos) -> int:
    """A write to an image can't go wrong, so there is nothing to switch."""
    return DONE


@function(0x2F, 0x30)
def transfer_sectors(dos: Dos) -> int:
    guest = dos.guest
    error = dos.drives.transfer(
        guest["l"], guest["de"], guest["h"], dos.state.dma, guest["c"] == 0x30
    )
    return DONE if error is None else FAILED


# Dates


@function(0x2A, as_cpm=False)
def get_date(dos: Dos) -> int:
    guest, now = dos.guest, dos.now()
    guest["hl"], guest["d"], guest["e"] = now.year, now.month, now.day
    return now.isoweekday() % 7


@function(0x2B, as_cpm=False)
def set_date(dos: Dos) -> int:
    return dos.set_clock(year=dos.guest["hl"], month=dos.guest["d"], day=dos.guest["e"])


@function(0x2C, as_cpm=False)
def get_time(dos: Dos) -> int:
    guest, now = dos.guest, dos.now()
    guest["h"], guest["l"], guest["d"], guest["e"] = now.hour, now.minute, now.second, 0
    return DONE


@function(0x2D, as_cpm=False)
def set_time(dos: Dos) -> int:
    return dos.set_clock(hour=dos.guest["h"], minute=dos.guest["l"], second=dos.guest["d"])


# Directories


def _matching(files: FileSystem, pattern: bytes) -> list[Entry]:
    """At least one."""
    listed = (e for e in files.entries() if not e.attributes & (UNLISTED | Attribute.FOLDER))
    found = [entry for entry in listed if name_matches(pattern, packed_name(entry.name))]
    if not found:
        raise FileSystemError(Problem.NO_FILE)
    return found


@function(0x0F)
def open_file(dos: Dos) -> int:
    fcb, files = dos.fcb()
    fcb.describe(_matching(files, fcb.pattern)[0] if "?" in fcb.name else files.file(fcb.name))
    return DONE


@function(0x10)
def close_file(dos: Dos) -> int:
    """Every write has reached the directory already."""
    fcb, files = dos.fcb()
    files.file(fcb.name)
    return DONE


@function(0x11)
def find_first(dos: Dos) -> int:
    fcb, state = dos.fcb()[0], dos.state
    state.search_drive, state.search_pattern, state.search_slot = fcb.drive, fcb.pattern, 0
    return find_next(dos)


@function(0x12)
def find_next(dos: Dos) -> int:
    state = dos.state
    if not state.search_pattern:
        return FAILED
    for entry in _matching(dos.drives.files(state.search_drive), state.search_pattern):
        if entry.slot >= state.search_slot:
            state.search_slot = entry.slot + 1
            dos.guest.ram.write(state.dma, bytes([state.search_drive + 1]) + packed_entry(entry))
            return DONE
    return FAILED


@function(0x13)
def delete_files(dos: Dos) -> int:
    fcb, files = dos.fcb()
    doomed = [e for e in _matching(files, fcb.pattern) if not e.attributes & Attribute.READ_ONLY]
    for entry in doomed:
        files.remove(entry.name)
    return DONE if doomed else FAILED


@function(0x16)
def create_file(dos: Dos) -> int:
    fcb, files = dos.fcb()
    existing = files.find(fcb.name) if fcb.name else None
    if not fcb.name or (existing and existing.attributes & Attribute.READ_ONLY):
        return FAILED
    files.create(fcb.name, stamp=dos.stamp())
    fcb.describe(files.file(fcb.name))
    return DONE


@function(0x17)
def rename_files(dos: Dos) -> int:
    fcb, files = dos.fcb()
    for entry in _matching(files, fcb.pattern):
        letters = zip(packed_name(entry.name), fcb.new_pattern, strict=True)
        new_name = bytes(old if new == ord("?") else new for old, new in letters)
        files.rename(entry.name, unpacked_name(new_name))
    return DONE


@function(0x23)
def get_file_size(dos: Dos) -> int:
    fcb, files = dos.fcb()
    fcb.set_random_record(-(-_matching(files, fcb.pattern)[0].size // RECORD))
    return DONE


# Records


@function(0x14, failure=END_OF_FILE)
def read_next(dos: Dos) -> int:
    fcb = dos.fcb()[0]
    if not dos.read(fcb.sequential_record, 1, RECORD):
        return END_OF_FILE
    fcb.sequential_record += 1
    return DONE


@function(0x15, failure=DISK_FULL)
def write_next(dos: Dos) -> int:
    fcb = dos.fcb()[0]
    dos.write(fcb.sequential_record, 1, RECORD)
    fcb.sequential_record += 1
    return DONE


@function(0x21, failure=END_OF_FILE)
def read_random(dos: Dos) -> int:
    fcb = dos.fcb()[0]
    fcb.sequential_record = fcb.random_record()
    return DONE if dos.read(fcb.random_record(), 1, RECORD) else END_OF_FILE


@function(0x22, 0x28, failure=DISK_FULL)
def write_random(dos: Dos) -> int:
    fcb = dos.fcb()[0]
    fcb.sequential_record = fcb.random_record()
    dos.write(fcb.random_record(), 1, RECORD)
    return DONE


@function(0x24)
def set_random_record(dos: Dos) -> int:
    fcb = dos.fcb()[0]
    fcb.set_random_record(fcb.sequential_record)
    return DONE


@function(0x26, failure=DISK_FULL, as_cpm=False)
def write_block(dos: Dos) -> int:
    fcb, count = dos.fcb()[0], dos.guest["hl"]
    size = fcb.record_size
    dos.write(fcb.random_record(size), count, size)
    fcb.set_random_record(fcb.random_record(size) + count, size)
    return DONE


@function(0x27, failure=END_OF_FILE, as_cpm=False)
def read_block(dos: Dos) -> int:
    wanted, dos.guest["hl"] = dos.guest["hl"], 0
    fcb = dos.fcb()[0]
    size = fcb.record_size
    count = dos.guest["hl"] = dos.read(fcb.random_record(size), wanted, size)
    fcb.set_random_record(fcb.random_record(size) + count, size)
    return DONE if count == wanted else END_OF_FILE
