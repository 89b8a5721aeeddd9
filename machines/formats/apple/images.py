"""Disk images: 2MG, DiskCopy 4.2, and bare blocks in ProDOS or DOS 3.3 sector order."""

import struct
from dataclasses import dataclass

from machines.core.errors import BadFile
from machines.core.media import Disk
from machines.formats.apple.files import BLOCK

SECTOR = 256
TRACK = 16 * SECTOR
SMALL_DISK = 35 * TRACK
LARGE_DISK = 1600 * BLOCK
VOLUME_DIRECTORY = 2
# Where a DOS-order image keeps each half of a track's eight blocks.
DOS_SECTORS = (0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15)

_TWO_IMG = struct.Struct("<4s4sHHIIIII")
_TWO_IMG_DOS_ORDER, _TWO_IMG_NIBBLES = 0, 2
_TWO_IMG_LOCKED = 1 << 31
_DISK_COPY = struct.Struct(">64sII10xH")
_DISK_COPY_MAGIC = 0x0100
_DISK_COPY_CHECKSUM_AT = 72
_TOTAL_BLOCKS = slice(0x29, 0x2B)  # in the volume directory
_LONGEST_CYLINDER = 2 * 12 * BLOCK


@dataclass(frozen=True)
class Layout:
    """Where a file keeps a disk's blocks."""

    format: str
    start: int
    size: int
    dos_order: bool = False
    locked: bool = False

    def _ordered(self, image: bytes) -> bytes:
        """Between ProDOS's order and the file's, either way."""
        if not self.dos_order:
            return image
        places = (track + n * SECTOR for track in range(0, self.size, TRACK) for n in DOS_SECTORS)
        return b"".join(image[place : place + SECTOR] for place in places)

    def image(self, content: bytes) -> bytes:
        """The blocks, in ProDOS order. Those that a short file lacks are blank."""
        return self._ordered(content[self.start : self.start + self.size].ljust(self.size, b"\0"))

    def wrap(self, content: bytes, image: bytes) -> bytes:
        """The file with these blocks in place of its own."""
        header = bytearray(content[: self.start])
        if self.format == "diskcopy":
            struct.pack_into(">I", header, _DISK_COPY_CHECKSUM_AT, _disk_copy_checksum(image))
        return bytes(header) + self._ordered(image) + content[self.start + self.size :]


def _disk_copy_checksum(image: bytes) -> int:
    total = 0
    for (word,) in struct.iter_unpack(">H", image):
        total = (total + word) & 0xFFFFFFFF
        total = total >> 1 | (total & 1) << 31
    return total


class Blocks:
    """A disk by block number."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self.count = len(disk) // BLOCK

    def _place(self, number: int) -> int:
        if not 0 <= number < self.count:
            raise BadFile(f"{self.disk.name} is damaged: it refers to block {number}, past its end")
        return number * BLOCK

    def read(self, number: int) -> bytes:
        return self.disk.read(self._place(number), BLOCK)

    def write(self, number: int, data: bytes) -> None:
        self.disk.write(self._place(number), bytes(data).ljust(BLOCK, b"\0"))


def is_volume_directory(block: bytes) -> bool:
    """No block before it, a volume header with a name, and entries of the only size in use."""
    return (
        block[:2] == b"\0\0"
        and block[4:5] > b"\xf0"
        and block[0x23:0x25] in (b"\x27\x0d", b"\x27\x0c")
    )


def layout_of(content: bytes) -> Layout | None:
    """For an image with a header, or a bare one that holds a ProDOS volume."""
    if content.startswith(b"2IMG"):
        return _two_img(content)
    if len(content) > _DISK_COPY.size:
        name, size, tags, magic = _DISK_COPY.unpack_from(content)
        whole = _DISK_COPY.size + size + tags
        is_whole = size and size % BLOCK == 0 and 0 <= len(content) - whole < BLOCK
        if magic == _DISK_COPY_MAGIC and name[0] < len(name) and is_whole:
            return Layout("diskcopy", _DISK_COPY.size, size)
    directory = content[VOLUME_DIRECTORY * BLOCK : (VOLUME_DIRECTORY + 1) * BLOCK]
    if is_volume_directory(directory):
        return Layout("po", 0, _size(content, directory, BLOCK))
    place = DOS_SECTORS[2 * VOLUME_DIRECTORY] * SECTOR
    if len(content) >= TRACK and is_volume_directory(directory := content[place : place + SECTOR]):
        return Layout("do", 0, _size(content, directory, TRACK), dos_order=True)
    return None


def _most_missing(size: int) -> int:
    """Copiers drop a floppy's last cylinder."""
    return _LONGEST_CYLINDER if size >= SMALL_DISK else 0


def _size(content: bytes, directory: bytes, unit: int) -> int:
    """Of a bare image: its whole units, or its volume's size where it is slightly short."""
    announced = int.from_bytes(directory[_TOTAL_BLOCKS], "little") * BLOCK
    size = announced if 0 < announced - len(content) <= _most_missing(announced) else len(content)
    return size - size % unit


def _two_img(content: bytes) -> Layout:
    if len(content) < _TWO_IMG.size:
        raise BadFile("this 2MG image ends inside its header; download it again")
    _, _, header, _, order, flags, blocks, start, size = _TWO_IMG.unpack_from(content)
    if order == _TWO_IMG_NIBBLES:
        raise BadFile("this 2MG image holds 5.25-inch nibbles; convert it to blocks (.po) first")
    # Some emulators leave the data's place and length empty.
    start, size = start or header, size or blocks * BLOCK
    unit = TRACK if order == _TWO_IMG_DOS_ORDER else BLOCK
    if size < unit or start + size - len(content) > _most_missing(size):
        raise BadFile(
            f"this 2MG image lacks some of the {size} bytes it announces; download it again"
        )
    return Layout("2mg", start, size - size % unit, unit == TRACK, bool(flags & _TWO_IMG_LOCKED))


def is_dos33(image: bytes) -> bool:
    """Track 17 starts with a volume table of contents. Sector 0 has one place in either order."""
    contents = image[17 * TRACK :][:SECTOR]
    pairs_per_list, sectors_per_track = contents[0x27:0x28], contents[0x35:0x38]
    return (
        len(image) <= 50 * TRACK and pairs_per_list == b"\x7a" and sectors_per_track[:1] == b"\x10"
    )


def is_hfs(image: bytes) -> bool:
    return image[2 * BLOCK :].startswith(b"BD") and len(image) % BLOCK == 0
