"""The AmigaDOS floppy file systems, OFS and FFS, read and written in place.

Paths are joined by "/" and match in any letter case. Disks with directory caches are read-only,
and links aren't followed.
"""

import contextlib
import enum
import itertools
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from machines.core.errors import BadFile
from machines.formats import adf

BLOCK = adf.SECTOR
BLOCKS = adf.SIZE // BLOCK
ROOT = BLOCKS // 2
RESERVED = 2  # the boot block
SLOTS = 72  # of a directory's hash table, or a file header's list of data blocks
OFS_HEADER = 24
LONGEST_NAME, LONGEST_COMMENT = 30, 79
FAST, INTERNATIONAL, DIRECTORY_CACHE = 1, 2, 4  # the last byte of the signature

Date = tuple[int, int, int]  # days since 1978, minutes, and fiftieths of a second


class Type(enum.IntEnum):
    HEADER = 2
    DATA = 8
    LIST = 16


class Kind(enum.IntEnum):
    ROOT = 1
    DIRECTORY = 2
    FILE = -3 & 0xFFFFFFFF


class At(enum.IntEnum):
    """The long words of a header block."""

    TYPE = 0
    KEY = 1
    HIGH_SEQUENCE = 2
    TABLE_SIZE = 3
    FIRST_DATA = 4
    CHECKSUM = 5
    TABLE = 6
    BITMAP_VALID = 78
    BITMAP = 79
    PROTECTION = 80
    SIZE = 81
    COMMENT = 82
    DATE = 105
    NAME = 108
    HASH_CHAIN = 124
    PARENT = 125
    EXTENSION = 126
    KIND = 127


class Device(Protocol):
    def read(self, offset: int, length: int) -> bytes: ...
    def write(self, offset: int, data: bytes) -> None: ...


class Image:
    """A device in memory."""

    def __init__(self, content: bytes) -> None:
        self.content = bytearray(content)

    def read(self, offset: int, length: int) -> bytes:
        return bytes(self.content[offset : offset + length])

    def write(self, offset: int, data: bytes) -> None:
        self.content[offset : offset + len(data)] = data


class Damaged(BadFile):
    def __init__(self, problem: str) -> None:
        super().__init__(f"this disk's file system is damaged: {problem}; get another copy")


class DiskFull(Exception):
    pass


@dataclass(frozen=True)
class Entry:
    name: str
    is_folder: bool
    size: int = 0
    protection: int = 0
    comment: str = ""
    date: Date = (0, 0, 0)
    key: int = 0  # its header block


class _Block:
    def __init__(self, number: int, content: bytes = bytes(BLOCK)) -> None:
        self.number = number
        self.longs = list(struct.unpack(f">{BLOCK // 4}I", content))

    def __getitem__(self, at: int) -> int:
        return int(self.longs[at])

    def __setitem__(self, at: int, value: int) -> None:
        self.longs[at] = value & 0xFFFFFFFF

    def __bytes__(self) -> bytes:
        return struct.pack(f">{BLOCK // 4}I", *self.longs)

    @property
    def is_sound(self) -> bool:
        return not sum(self.longs) & 0xFFFFFFFF

    def put(self, at: int, data: bytes) -> None:
        count = -(-len(data) // 4)
        self.longs[at : at + count] = struct.unpack(f">{count}I", data.ljust(4 * count, b"\0"))

    def text(self, at: int, longest: int) -> str:
        field = bytes(self)[4 * at :]
        return field[1 : 1 + min(field[0], longest)].decode("latin-1")

    def put_text(self, at: int, text: str, longest: int) -> None:
        encoded = text.encode("latin-1", "replace")[:longest]
        self.put(at, bytes([len(encoded)]) + encoded.ljust(longest, b"\0"))

    @property
    def name(self) -> str:
        return self.text(At.NAME, LONGEST_NAME)

    @property
    def entry(self) -> Entry:
        is_folder = self[At.KIND] != Kind.FILE
        date = self[At.DATE], self[At.DATE + 1], self[At.DATE + 2]
        entry = Entry(self.name, is_folder, 0 if is_folder else self[At.SIZE], 0, "", date)
        if self[At.KIND] != Kind.ROOT:
            comment = self.text(At.COMMENT, LONGEST_COMMENT)
            entry = replace(entry, protection=self[At.PROTECTION], comment=comment)
        return replace(entry, key=self.number)


def has_file_system(device: Device) -> bool:
    root = _Block(ROOT, device.read(ROOT * BLOCK, BLOCK))
    is_root = root[At.TYPE] == Type.HEADER and root[At.KIND] == Kind.ROOT and root.is_sound
    return is_root and device.read(0, len(adf.SIGNATURE)) == adf.SIGNATURE


def blank(name: str, flavour: int = 0) -> Image:
    """A freshly formatted disk."""
    image = Image((adf.SIGNATURE + bytes([flavour])).ljust(adf.SIZE, b"\0"))
    root = _Block(ROOT)
    root[At.TYPE], root[At.KIND], root[At.TABLE_SIZE] = Type.HEADER, Kind.ROOT, SLOTS
    root[At.BITMAP] = ROOT + 1
    root.put_text(At.NAME, name, LONGEST_NAME)
    files = FileSystem(image)
    files._store(root)
    files._store_free(set(range(RESERVED, BLOCKS)) - {ROOT, ROOT + 1})
    return image


class FileSystem:
    """It holds nothing but the device, so the disk may change between any two calls."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.flavour = device.read(len(adf.SIGNATURE), 1)[0]
        self.payload = BLOCK if self.flavour & FAST else BLOCK - OFS_HEADER

    @property
    def is_writable(self) -> bool:
        return self.flavour < DIRECTORY_CACHE

    @property
    def name(self) -> str:
        return self._header(ROOT).name

    # Reading

    def _content(self, number: int) -> bytes:
        if not RESERVED <= number < BLOCKS:
            raise Damaged(f"it refers to block {number}, which doesn't exist")
        return self.device.read(number * BLOCK, BLOCK)

    def _header(self, number: int, expected: Type = Type.HEADER) -> _Block:
        block = _Block(number, self._content(number))
        if block[At.TYPE] != expected or not block.is_sound:
            raise Damaged(f"block {number} fails its check")
        return block

    def _chain(self, number: int, link: At, expected: Type = Type.HEADER) -> Iterator[_Block]:
        seen = set()
        while number:
            if number in seen:
                raise Damaged(f"block {number} leads back to itself")
            seen.add(number)
            yield (block := self._header(number, expected))
            number = block[link]

    def _folded(self, name: str) -> bytes:
        encoded = name.encode("latin-1", "replace")
        if self.flavour < INTERNATIONAL:
            return encoded.upper()
        return bytes(c - 32 if 0xE0 <= c <= 0xFE and c != 0xF7 else c for c in encoded.upper())

    def _slot(self, name: str) -> int:
        value = len(name)
        for character in self._folded(name):
            value = value * 13 + character & 0x7FF
        return At.TABLE + value % SLOTS

    def _find(self, path: str) -> _Block | None:
        block: _Block | None = self._header(ROOT)
        for part in filter(None, path.split("/")):
            if block is None or block[At.KIND] == Kind.FILE:
                return None
            chain, wanted = self._chain(block[self._slot(part)], At.HASH_CHAIN), self._folded(part)
            block = next((found for found in chain if self._folded(found.name) == wanted), None)
        return block if block and block[At.KIND] in tuple(Kind) else None

    def _existing(self, path: str) -> _Block:
        if (block := self._find(path)) is None:
            raise KeyError(f"the disk has no {path}")
        return block

    def _children(self, folder: _Block) -> Iterator[_Block]:
        for first in folder.longs[At.TABLE : At.TABLE + SLOTS]:
            yield from self._chain(first, At.HASH_CHAIN)

    def entry(self, path: str) -> Entry | None:
        block = self._find(path)
        return block.entry if block else None

    def entries(self, path: str) -> list[Entry]:
        """What a folder holds, in the disk's order, as far as it can be read. Working game disks
        often have a damaged directory."""
        found = []
        for first in self._existing(path).longs[At.TABLE : At.TABLE + SLOTS]:
            with contextlib.suppress(Damaged):
                for child in self._chain(first, At.HASH_CHAIN):
                    found += [child.entry] if child[At.KIND] in (Kind.FILE, Kind.DIRECTORY) else []
        return found

    def _walk(self) -> Iterator[tuple[str, _Block]]:
        folders, seen = [("", self._header(ROOT))], {ROOT}
        for prefix, folder in folders:
            for child in self._children(folder):
                if child.number in seen:
                    raise Damaged(f"block {child.number} is in two directories")
                seen.add(child.number)
                yield prefix + child.name, child
                if child[At.KIND] == Kind.DIRECTORY:
                    folders.append((f"{prefix}{child.name}/", child))

    def files(self) -> dict[str, Entry]:
        """Every file, by path."""
        return {path: block.entry for path, block in self._walk() if block[At.KIND] == Kind.FILE}

    def _blocks_of(self, header: _Block) -> tuple[list[int], list[int]]:
        """A file's extension blocks and its data blocks."""
        extensions = list(self._chain(header[At.EXTENSION], At.EXTENSION, Type.LIST))
        data = []
        for block in (header, *extensions):
            data += block.longs[At.TABLE : At.TABLE + SLOTS][::-1][: block[At.HIGH_SEQUENCE]]
        return [block.number for block in extensions], data

    def read(self, path: str) -> bytes:
        header = self._existing(path)
        count = -(-header[At.SIZE] // self.payload)
        numbers = self._blocks_of(header)[1][:count]
        if len(numbers) < count:
            raise Damaged(f"{header.name!r} has lost blocks")
        content = b"".join(self._content(number)[-self.payload :] for number in numbers)
        return content[: header[At.SIZE]]

    def free_blocks(self) -> set[int]:
        root = self._header(ROOT)
        bitmap = _Block(0, self._content(root[At.BITMAP] or ROOT + 1))
        free = set(range(RESERVED, BLOCKS)) - {ROOT, root[At.BITMAP] or ROOT + 1}
        if root[At.BITMAP_VALID] and bitmap.is_sound:
            return {n for n in free if bitmap[1 + (n - RESERVED) // 32] >> (n - RESERVED) % 32 & 1}
        for _, block in self._walk():
            free -= self._owned(block)
        return free

    def _owned(self, header: _Block) -> set[int]:
        extensions, data = self._blocks_of(header) if header[At.KIND] == Kind.FILE else ([], [])
        return {header.number, *extensions, *data}

    def room(self) -> int:
        """The size of the largest file that would still fit."""
        free = len(self.free_blocks())
        return (free - -(-free // (SLOTS + 1))) * self.payload

    # Writing

    def _store(self, block: _Block, checksum_at: int = At.CHECKSUM) -> None:
        block[checksum_at] -= sum(block.longs)
        self.device.write(block.number * BLOCK, bytes(block))

    def _store_free(self, free: set[int]) -> None:
        root = self._header(ROOT)
        bitmap = _Block(root[At.BITMAP] or ROOT + 1)
        for number in free & set(range(RESERVED, BLOCKS)):
            bitmap[1 + (number - RESERVED) // 32] |= 1 << (number - RESERVED) % 32
        self._store(bitmap, checksum_at=0)
        root[At.BITMAP_VALID], root[At.BITMAP] = -1, bitmap.number
        self._store(root)

    def _link(self, header: _Block, path: str) -> None:
        folder, _, name = path.rpartition("/")
        parent, slot = self._existing(folder), self._slot(name)
        header.put_text(At.NAME, name, LONGEST_NAME)
        # FFS needs each chain in the order of its block numbers.
        chain = self._chain(parent[slot], At.HASH_CHAIN)
        earlier = list(itertools.takewhile(lambda block: block.number < header.number, chain))
        holder, link = (earlier[-1], At.HASH_CHAIN) if earlier else (parent, slot)
        header[At.PARENT], header[At.HASH_CHAIN] = parent.number, holder[link]
        holder[link] = header.number
        self._store(header)
        self._store(holder)

    def _unlink(self, path: str) -> _Block:
        header, parent = self._existing(path), self._existing(path.rpartition("/")[0])
        slot = self._slot(header.name)
        chain = self._chain(parent[slot], At.HASH_CHAIN)
        before = next((block for block in chain if block[At.HASH_CHAIN] == header.number), None)
        holder, link = (before, At.HASH_CHAIN) if before else (parent, slot)
        holder[link] = header[At.HASH_CHAIN]
        self._store(holder)
        return header

    def write(self, path: str, content: bytes, date: Date) -> None:
        """Create or replace a file. If it doesn't fit, the disk stays as it was."""
        old, free = self._find(path), self.free_blocks()
        self._existing(path.rpartition("/")[0])
        free |= self._owned(old) if old else set()
        pieces = [content[at : at + self.payload] for at in range(0, len(content), self.payload)]
        list_count = max(1, -(-len(pieces) // SLOTS))
        numbers = _nearest(free, list_count + len(pieces))
        lists, data = numbers[:list_count], numbers[list_count:]
        if old:
            self._unlink(path)
        self._store_data(lists[0], data, pieces)
        header, *extensions = _list_blocks(lists, data)
        for extension in extensions:
            self._store(extension)
        header[At.SIZE], header[At.FIRST_DATA] = len(content), data[0] if data else 0
        header.longs[At.DATE : At.DATE + len(date)] = date
        self._link(header, path)
        self._store_free(free - set(numbers))

    def _store_data(self, header: int, numbers: list[int], pieces: list[bytes]) -> None:
        for index, (number, piece) in enumerate(zip(numbers, pieces, strict=True)):
            if self.flavour & FAST:
                self.device.write(number * BLOCK, piece.ljust(BLOCK, b"\0"))
                continue
            following = numbers[index + 1] if index + 1 < len(numbers) else 0
            block = _Block(number)
            block.longs[: At.CHECKSUM] = Type.DATA, header, index + 1, len(piece), following
            block.put(OFS_HEADER // 4, piece)
            self._store(block)

    def make_folder(self, path: str, date: Date) -> None:
        free = self.free_blocks()
        header = _Block(_nearest(free, 1)[0])
        header[At.TYPE], header[At.KEY], header[At.KIND] = (
            Type.HEADER,
            header.number,
            Kind.DIRECTORY,
        )
        header.longs[At.DATE : At.DATE + len(date)] = date
        self._link(header, path)
        self._store_free(free - {header.number})

    def remove(self, path: str) -> None:
        """A file, or a folder that is empty."""
        free = self.free_blocks() | self._owned(self._existing(path))
        self._unlink(path)
        self._store_free(free)

    def rename(self, path: str, new_path: str) -> None:
        self._existing(new_path.rpartition("/")[0])
        self._link(self._unlink(path), new_path)

    def annotate(self, path: str, entry: Entry) -> None:
        """Give a file or folder the protection, comment and date of `entry`."""
        header = self._existing(path)
        if header[At.KIND] != Kind.ROOT:
            header[At.PROTECTION] = entry.protection
            header.put_text(At.COMMENT, entry.comment, LONGEST_COMMENT)
        header.longs[At.DATE : At.DATE + len(entry.date)] = entry.date
        self._store(header)


def _nearest(free: set[int], count: int) -> list[int]:
    """Blocks are handed out from the root upwards, where the head already is."""
    if count > len(free):
        raise DiskFull
    return sorted(free, key=lambda number: (number - ROOT) % BLOCKS)[:count]


def _list_blocks(numbers: list[int], data: list[int]) -> Iterator[_Block]:
    """A file's header and extension blocks, each with its share of the data blocks."""
    for index, number in enumerate(numbers):
        block, share = _Block(number), data[index * SLOTS :][:SLOTS]
        block[At.TYPE], block[At.KIND] = Type.LIST if index else Type.HEADER, Kind.FILE
        block[At.KEY], block[At.HIGH_SEQUENCE], block[At.PARENT] = number, len(share), numbers[0]
        block[At.EXTENSION] = numbers[index + 1] if index + 1 < len(numbers) else 0
        block.longs[At.TABLE + SLOTS - len(share) : At.TABLE + SLOTS] = reversed(share)
        yield block
