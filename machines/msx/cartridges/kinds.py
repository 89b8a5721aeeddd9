"""The cartridge circuits, by the names that users give them."""

from dataclasses import dataclass
from enum import IntEnum

KIB = 1024
LARGEST_ROM = 8192 * KIB
RAM_SIZE = 128 * KIB


class Mapper(IntEnum):
    NONE = 0
    PLAIN = 1
    KONAMI = 2
    KONAMI_SCC = 3
    SCC_I = 4
    ASCII8 = 5
    ASCII16 = 6
    ASCII16X = 7
    NEO8 = 8
    NEO16 = 9
    R_TYPE = 10


@dataclass(frozen=True)
class Kind:
    mapper: Mapper
    largest: int  # the most that it can address
    sram_size: int = 0
    sram_is_certain: bool = True  # if not, it appears once the program writes to it


KINDS = {
    "plain": Kind(Mapper.PLAIN, 64 * KIB),
    "konami": Kind(Mapper.KONAMI, 2048 * KIB),
    "konami-scc": Kind(Mapper.KONAMI_SCC, 2048 * KIB),
    "scc-i": Kind(Mapper.SCC_I, RAM_SIZE),
    "ascii8": Kind(Mapper.ASCII8, 2048 * KIB, 8 * KIB, sram_is_certain=False),
    "ascii8-sram": Kind(Mapper.ASCII8, 1024 * KIB, 8 * KIB),
    "koei": Kind(Mapper.ASCII8, 1024 * KIB, 32 * KIB),
    "ascii16": Kind(Mapper.ASCII16, 4096 * KIB, 8 * KIB, sram_is_certain=False),
    "ascii16-sram": Kind(Mapper.ASCII16, 2048 * KIB, 2 * KIB),
    "ascii16-sram8": Kind(Mapper.ASCII16, 2048 * KIB, 8 * KIB),
    "ascii16x": Kind(Mapper.ASCII16X, LARGEST_ROM),
    "neo8": Kind(Mapper.NEO8, LARGEST_ROM),
    "neo16": Kind(Mapper.NEO16, LARGEST_ROM),
    "r-type": Kind(Mapper.R_TYPE, 512 * KIB),
}
