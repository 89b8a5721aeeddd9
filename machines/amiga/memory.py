"""What answers at each address, and chip RAM as DMA sees it."""

from enum import IntEnum

from machines.amiga.registers import LOW_HALF
from machines.amiga.state import MOST_CHIP, ROM_SIZE, Amiga
from machines.core.jit import inline
from machines.core.records import Bytes

FAST_BASE = 0x20_0000
CIA_BASE = 0xA0_0000
SLOW_BASE = 0xC0_0000
CLOCK_BASE = 0xD8_0000
GARY_BASE = 0xDE_0000
EXTENDED_ROM_BASE = 0xE0_0000
AUTOCONFIG_BASE = 0xE8_0000
AUTOCONFIG_END = 0xE9_0000
ROM_BASE = 0xF8_0000


class Region(IntEnum):
    CHIP = 0
    SLOW = 1
    FAST = 2
    ROM = 3
    EXTENDED_ROM = 4
    CUSTOM = 5
    CIA = 6
    AUTOCONFIG = 7
    NOTHING = 8


@inline
def decode(m: Amiga, address: int, reading: bool) -> tuple[int, int]:
    """The region of a 24-bit address, and the offset in it."""
    if address < FAST_BASE:
        if m.overlay and reading:
            return Region.ROM, address & ROM_SIZE - 1
        return Region.CHIP, address & m.chip_size - 1
    if address >= ROM_BASE:
        return Region.ROM, address - ROM_BASE
    if SLOW_BASE <= address < EXTENDED_ROM_BASE:
        if address - SLOW_BASE < m.slow_size:
            return Region.SLOW, address - SLOW_BASE
        # Kickstart finds the end of slow RAM by the custom chips showing through.
        return Region.NOTHING if CLOCK_BASE <= address < GARY_BASE else Region.CUSTOM, address
    if CIA_BASE <= address < SLOW_BASE:
        return Region.CIA, address
    if 0 <= address - m.expansion.base < m.expansion.size:
        return Region.FAST, address - m.expansion.base
    if EXTENDED_ROM_BASE <= address < AUTOCONFIG_BASE:
        return Region.EXTENDED_ROM if m.has_extended_rom else Region.ROM, address & ROM_SIZE - 1
    if AUTOCONFIG_BASE <= address < AUTOCONFIG_END:
        return Region.AUTOCONFIG, address - AUTOCONFIG_BASE
    return Region.NOTHING, address


@inline
def storage(m: Amiga, region: int) -> Bytes:
    """The bytes of a region up to EXTENDED_ROM."""
    if region <= Region.SLOW:
        return m.chip if region == Region.CHIP else m.slow
    if region == Region.FAST:
        return m.fast
    return m.rom if region == Region.ROM else m.extended_rom


@inline
def word_at(memory: Bytes, offset: int) -> int:
    return memory[offset] << 8 | memory[offset + 1]


@inline
def set_word_at(memory: Bytes, offset: int, value: int) -> None:
    memory[offset], memory[offset + 1] = value >> 8 & 0xFF, value & 0xFF


@inline
def dma_read(m: Amiga, pointer: int) -> int:
    return word_at(m.chip, pointer & m.chip_size - 1 & MOST_CHIP - 2)


@inline
def dma_write(m: Amiga, pointer: int, value: int) -> None:
    set_word_at(m.chip, pointer & m.chip_size - 1 & MOST_CHIP - 2, value)


@inline
def with_half(pointer: int, register: int, value: int) -> int:
    """A DMA pointer after a write to one of its two registers."""
    if register & LOW_HALF:
        return pointer & MOST_CHIP - 0x1_0000 | value & 0xFFFE
    return (value << 16 | pointer & 0xFFFF) & MOST_CHIP - 1
