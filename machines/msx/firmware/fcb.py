"""A file control block in guest memory. It is all that MSX-DOS 1 remembers of an open file."""

import struct

from machines.formats.filesystem import Entry, packed_name, unpacked_name
from machines.msx.firmware.guest import Memory

RECORD = 128
RECORDS_IN_BLOCK = 128
NAME_SIZE = 11
FIRST_DISK_DEVICE = 0x40
SMALL_RECORD = 64  # below this size, a record's number has four bytes and not three

DRIVE, NAME, BLOCK, RECORD_SIZE, FILE_SIZE, NEW_NAME = 0, 1, 12, 14, 16, 17
CURRENT_RECORD, RANDOM_RECORD = 32, 33
DIRECTORY_FIELDS = struct.Struct("<IHHBBHHH")


class Fcb:
    def __init__(self, memory: Memory, address: int, default_drive: int) -> None:
        self._memory, self._address = memory, address
        drive = self._get(DRIVE)
        self.drive = drive - 1 if drive else default_drive

    def _get(self, offset: int, size: int = 1) -> int:
        return self._memory.number(self._address + offset, size)

    def _set(self, offset: int, value: int, size: int = 1) -> None:
        self._memory.set_number(self._address + offset, value, size)

    @property
    def pattern(self) -> bytes:
        return self._memory.read(self._address + NAME, NAME_SIZE).replace(b"\0", b" ")

    @property
    def new_pattern(self) -> bytes:
        return self._memory.read(self._address + NEW_NAME, NAME_SIZE)

    @property
    def name(self) -> str:
        return unpacked_name(self.pattern)

    @property
    def record_size(self) -> int:
        return self._get(RECORD_SIZE, 2) or RECORD

    @property
    def sequential_record(self) -> int:
        return self._get(BLOCK, 2) * RECORDS_IN_BLOCK + self._get(CURRENT_RECORD)

    @sequential_record.setter
    def sequential_record(self, number: int) -> None:
        self._set(BLOCK, number // RECORDS_IN_BLOCK, 2)
        self._set(CURRENT_RECORD, number % RECORDS_IN_BLOCK)

    def random_record(self, record_size: int = RECORD) -> int:
        return self._get(RANDOM_RECORD, 4 if record_size < SMALL_RECORD else 3)

    def set_random_record(self, number: int, record_size: int = RECORD) -> None:
        self._set(RANDOM_RECORD, number, 4 if record_size < SMALL_RECORD else 3)

    def describe(self, entry: Entry) -> None:
        """Fill in what the directory says of the file."""
        self._set(DRIVE, self.drive + 1)
        self._memory.write(self._address + NAME, packed_name(entry.name))
        stamp, cluster, device = entry.stamp, entry.cluster, FIRST_DISK_DEVICE + self.drive
        fields = entry.size, stamp.date, stamp.time, device, entry.slot & 0xFF, cluster, cluster, 0
        self._memory.write(self._address + FILE_SIZE, DIRECTORY_FIELDS.pack(*fields))
