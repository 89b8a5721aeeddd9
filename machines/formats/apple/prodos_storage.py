"""How a ProDOS volume stores a fork: index blocks, data blocks and the bit map of free ones."""

import enum
from dataclasses import dataclass

from machines.core.errors import BadFile
from machines.formats.apple.files import BLOCK, LARGEST_FORK, VolumeFull
from machines.formats.apple.images import Blocks

PER_INDEX = 256
SPARSE = 0  # in place of a block that holds only zeros


class Storage(enum.IntEnum):
    DELETED = 0x0
    SEEDLING = 0x1
    SAPLING = 0x2
    TREE = 0x3
    EXTENDED = 0x5
    SUBDIRECTORY = 0xD
    SUBDIRECTORY_HEADER = 0xE
    VOLUME_HEADER = 0xF


@dataclass(frozen=True)
class Extent:
    """What a directory says of a fork."""

    storage: int
    key: int
    blocks: int
    size: int


def blocks_for(size: int) -> int:
    return -(-size // BLOCK)


def _index_count(data_blocks: int) -> int:
    saplings = -(-data_blocks // PER_INDEX)
    return 0 if data_blocks <= 1 else saplings + (saplings > 1)


def blocks_used(size: int) -> int:
    """By a fork that isn't sparse."""
    return max(blocks_for(size), 1) + _index_count(blocks_for(size))


class Store:
    def __init__(self, blocks: Blocks, bit_map: int, total: int) -> None:
        self.blocks = blocks
        self.total = total
        self._map = range(bit_map, bit_map + blocks_for(-(-total // 8)))
        self._map_bits = len(self._map) * BLOCK * 8

    def _free(self) -> int:
        """Block 0 is the highest bit."""
        bits = int.from_bytes(b"".join(map(self.blocks.read, self._map)), "big")
        beyond = self._map_bits - min(self.total, self.blocks.count)
        return bits >> beyond << beyond

    def _set_free(self, bits: int) -> None:
        content = bits.to_bytes(self._map_bits // 8, "big")
        for place, number in enumerate(self._map):
            self.blocks.write(number, content[place * BLOCK :][:BLOCK])

    @property
    def free_count(self) -> int:
        return self._free().bit_count()

    def allocate(self, count: int) -> list[int]:
        if not count:
            return []
        free, numbers = self._free(), []
        if free.bit_count() < count:
            raise VolumeFull
        for _ in range(count):
            numbers.append(self._map_bits - free.bit_length())
            free ^= 1 << free.bit_length() - 1
        self._set_free(free)
        return numbers

    def release(self, numbers: list[int]) -> None:
        bits = sum(1 << self._map_bits - 1 - n for n in set(numbers) if SPARSE < n < self.total)
        if bits:
            self._set_free(self._free() | bits)

    def _index(self, number: int) -> list[int]:
        if number == SPARSE:
            return [SPARSE] * PER_INDEX
        block = self.blocks.read(number)
        return [low | high << 8 for low, high in zip(block, block[PER_INDEX:], strict=False)]

    def _write_index(self, number: int, numbers: list[int]) -> None:
        lows = bytes(n & 0xFF for n in numbers).ljust(PER_INDEX, b"\0")
        self.blocks.write(number, lows + bytes(n >> 8 for n in numbers))

    def layout(self, extent: Extent) -> tuple[list[int], list[int]]:
        """A fork's data blocks in order, and its index blocks."""
        match extent.storage:
            case Storage.SEEDLING:
                data, indexes = [extent.key], []
            case Storage.SAPLING:
                data, indexes = self._index(extent.key), [extent.key]
            case Storage.TREE:
                saplings = _trimmed(self._index(extent.key)[: PER_INDEX // 2])
                data = [number for sapling in saplings for number in self._index(sapling)]
                indexes = [extent.key, *filter(None, saplings)]
            case _:
                raise BadFile(f"{self.blocks.disk.name} has a file of unknown storage type")
        data = _trimmed(data)
        return data + [SPARSE] * (blocks_for(extent.size) - len(data)), indexes

    def _read_data(self, number: int) -> bytes:
        return bytes(BLOCK) if number == SPARSE else self.blocks.read(number)

    def read(self, extent: Extent, start: int, length: int) -> bytes:
        end = extent.size if length < 0 else min(extent.size, start + length)
        numbers = self.layout(extent)[0][start // BLOCK : blocks_for(end)]
        return b"".join(map(self._read_data, numbers))[start % BLOCK :][: max(end - start, 0)]

    def create(self) -> Extent:
        (key,) = self.allocate(1)
        self.blocks.write(key, b"")
        return Extent(Storage.SEEDLING, key, 1, 0)

    def destroy(self, extent: Extent) -> None:
        data, indexes = self.layout(extent)
        self.release(data + indexes)

    def write(self, extent: Extent, start: int, content: bytes) -> Extent:
        end = start + len(content)
        if end > LARGEST_FORK:
            raise VolumeFull
        data, indexes = self.layout(extent)
        data += [SPARSE] * (blocks_for(end) - len(data))
        places = range(start // BLOCK, blocks_for(end))
        head = self._read_data(data[places[0]])[: start % BLOCK]
        tail = self._read_data(data[places[-1]])[(end - 1) % BLOCK + 1 :]
        missing = [place for place in places if data[place] == SPARSE]
        fresh = self.allocate(len(missing) + max(_index_count(len(data)) - len(indexes), 0))
        for place, number in zip(missing, fresh, strict=False):
            data[place] = number
        whole = head + content + tail
        for offset, place in enumerate(places):
            self.blocks.write(data[place], whole[offset * BLOCK : (offset + 1) * BLOCK])
        if not fresh and end <= extent.size:
            return extent
        return self._link(data, indexes + fresh[len(missing) :], max(end, extent.size))

    def resize(self, extent: Extent, size: int) -> Extent:
        if size > LARGEST_FORK:
            raise VolumeFull
        data, indexes = self.layout(extent)
        count = max(blocks_for(size), 1)
        indexes += self.allocate(max(_index_count(count) - len(indexes), 0))
        if count == 1 and data[0] == SPARSE:
            data[0] = self.create().key
        self.release(data[count:])
        data = data[:count] + [SPARSE] * (count - len(data))
        # What lies past the end must read as zeros if the fork grows.
        last, used = divmod(min(size, extent.size), BLOCK)
        if last < count and data[last] != SPARSE:
            self.blocks.write(data[last], self.blocks.read(data[last])[:used])
        return self._link(data, indexes, size)

    def _link(self, data: list[int], indexes: list[int], size: int) -> Extent:
        """Write the index blocks for `data` into `indexes`, and free those left over."""
        needed = _index_count(len(data))
        self.release(indexes[needed:])
        used = needed + len(data) - data.count(SPARSE)
        if not needed:
            return Extent(Storage.SEEDLING, data[0], used, size)
        if needed == 1:
            self._write_index(indexes[0], data)
            return Extent(Storage.SAPLING, indexes[0], used, size)
        self._write_index(indexes[0], indexes[1:needed])
        for place, number in enumerate(indexes[1:needed]):
            self._write_index(number, data[place * PER_INDEX : (place + 1) * PER_INDEX])
        return Extent(Storage.TREE, indexes[0], used, size)


def _trimmed(numbers: list[int]) -> list[int]:
    """Without the sparse ones at the end, though never empty."""
    while len(numbers) > 1 and numbers[-1] == SPARSE:
        numbers.pop()
    return numbers
