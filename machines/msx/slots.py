"""The slots, the RAM mapper, and what the Z80 finds at each address.

    0    main ROM            3-0  sub-ROM, in page 0
    1    first cartridge     3-1  disk ROM, in page 1
    2    second cartridge    3-2  RAM

`locate` decodes an address. `remap` keeps its answers in two tables, so that most accesses are
one look-up; whatever isn't plain memory takes the long way each time.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.board import Board
from machines.core.jit import compiled, inline, rare
from machines.core.records import OVERLAY, UNSAVED, Bytes, Record, SignedLongs, offset_of
from machines.msx.cartridges import mappers
from machines.msx.cartridges.mappers import NOTHING, WINDOW_BITS, WINDOWS, Cartridge

PAGE_BITS = 14
PAGE_SIZE = 1 << PAGE_BITS
LARGEST_RAM = 512 * 1024
SECONDARY_REGISTER = 0xFFFF
ALL_WINDOWS = (1 << WINDOWS) - 1

BLOCK_BITS = 8  # the tables have an entry for each 256 bytes
BLOCKS = 0x10000 >> BLOCK_BITS
WINDOW_BLOCKS = BLOCKS // WINDOWS
NOT_MEMORY = -0x20000  # leaves any address negative


class Slot(IntEnum):
    """The primary slot times four, plus the secondary one."""

    MAIN_ROM = 0
    FIRST_CARTRIDGE = 4
    SECOND_CARTRIDGE = 8
    SUB_ROM = 12
    DISK_ROM = 13
    RAM = 14


EXPANDED = 3


class Slots(Record):
    ram: Annotated[Bytes, LARGEST_RAM]
    main_rom: Annotated[Bytes, 3 * PAGE_SIZE, UNSAVED]
    sub_rom: Annotated[Bytes, PAGE_SIZE, UNSAVED]
    disk_rom: Annotated[Bytes, PAGE_SIZE, UNSAVED]
    cartridges: Annotated[list[Cartridge], 2]
    memory: Annotated[Bytes, OVERLAY]
    primary: int  # two bits for each page
    secondary: int
    segments: Annotated[Bytes, 4]  # the RAM mapper's choice for each page
    segment_mask: Annotated[int, UNSAVED]
    # What to add to an address to index `memory`.
    readable: Annotated[SignedLongs, BLOCKS, UNSAVED]
    writable: Annotated[SignedLongs, BLOCKS, UNSAVED]


MAIN_ROM = offset_of(Slots, "main_rom")
SUB_ROM = offset_of(Slots, "sub_rom")
DISK_ROM = offset_of(Slots, "disk_rom")
CARTRIDGES = (offset_of(Slots, "cartridges", 0), offset_of(Slots, "cartridges", 1))


@inline
def slot_at(slots: Slots, address: int) -> int:
    shift = 2 * (address >> PAGE_BITS & 3)
    primary = slots.primary >> shift & 3
    return 4 * primary + (slots.secondary >> shift & 3 if primary == EXPANDED else 0)


@inline
def is_cartridge(slot: int) -> bool:
    return slot in (Slot.FIRST_CARTRIDGE, Slot.SECOND_CARTRIDGE)


@inline
def cartridge_in(slots: Slots, slot: int) -> Cartridge:
    return slots.cartridges[slot // 4 - 1]


@inline
def segment_at(slots: Slots, address: int) -> int:
    return slots.segments[address >> PAGE_BITS & 3] & slots.segment_mask


@compiled
def locate(slots: Slots, address: int) -> int:
    """Where in `memory` the ROM or RAM at an address is, or NOTHING."""
    slot, page, within = slot_at(slots, address), address >> PAGE_BITS, address & PAGE_SIZE - 1
    if slot == Slot.RAM:
        return segment_at(slots, address) << PAGE_BITS | within
    if is_cartridge(slot):
        place = mappers.locate(cartridge_in(slots, slot), address)
        return NOTHING if place == NOTHING else CARTRIDGES[slot // 4 - 1] + place
    if slot == Slot.MAIN_ROM and address < len(slots.main_rom):
        return MAIN_ROM + address
    if slot == Slot.SUB_ROM and page == 0:
        return SUB_ROM + within
    return DISK_ROM + within if slot == Slot.DISK_ROM and page == 1 else NOTHING


@inline
def _fill(blocks: SignedLongs, start: int, end: int, value: int) -> None:
    for block in range(start, end):
        blocks[block] = value


@inline
def _remap_window(slots: Slots, window: int) -> None:
    address, first = window << WINDOW_BITS, window * WINDOW_BLOCKS
    slot, place, end = slot_at(slots, address), locate(slots, address), first + WINDOW_BLOCKS
    distance = NOT_MEMORY if place == NOTHING else place - address
    _fill(slots.readable, first, end, distance)
    _fill(slots.writable, first, end, distance if slot == Slot.RAM else NOT_MEMORY)
    if is_cartridge(slot):
        cartridge = cartridge_in(slots, slot)
        if not mappers.is_linear(cartridge, address):
            _fill(slots.readable, first, end, NOT_MEMORY)
        elif window == mappers.scc_window(cartridge):
            _fill(slots.readable, first + (mappers.SCC_AREA >> BLOCK_BITS), end, NOT_MEMORY)
    elif end == BLOCKS and slot // 4 == EXPANDED:
        slots.readable[end - 1] = slots.writable[end - 1] = NOT_MEMORY


@compiled
def remap(slots: Slots, windows: int) -> None:
    """`windows` has a bit for each 8 KB that may have changed."""
    for window in range(WINDOWS):
        if windows >> window & 1:
            _remap_window(slots, window)


@inline
def _remap_pages(slots: Slots, changed: int) -> None:
    """A slot register has two bits for a page, which has two windows."""
    remap(slots, changed | (changed & 0xAA) >> 1 | (changed & 0x55) << 1)


@inline
def select_primary(slots: Slots, value: int) -> None:
    changed, slots.primary = slots.primary ^ value, value
    _remap_pages(slots, changed)


@inline
def select_segment(slots: Slots, page: int, value: int) -> None:
    slots.segments[page] = value
    _remap_pages(slots, 1 << 2 * page)


@inline
def _is_secondary_register(slots: Slots, address: int) -> bool:
    return address == SECONDARY_REGISTER and slot_at(slots, address) // 4 == EXPANDED


@compiled
def peek(slots: Slots, board: Board, address: int) -> int:
    slot = slot_at(slots, address)
    if _is_secondary_register(slots, address):
        return ~slots.secondary & 0xFF
    if is_cartridge(slot):
        return mappers.peek(cartridge_in(slots, slot), board, address)
    place = locate(slots, address)
    return 0xFF if place == NOTHING else slots.memory[place]


@rare
def read(slots: Slots, board: Board, address: int) -> int:
    slot = slot_at(slots, address)
    if is_cartridge(slot):
        return mappers.read(cartridge_in(slots, slot), board, address)
    return peek(slots, board, address)


@rare
def write(slots: Slots, board: Board, address: int, value: int) -> None:
    slot = slot_at(slots, address)
    if _is_secondary_register(slots, address):
        changed, slots.secondary = slots.secondary ^ value, value
        _remap_pages(slots, changed)
    elif slot == Slot.RAM:
        slots.ram[locate(slots, address)] = value
    elif is_cartridge(slot):
        switched = mappers.write(cartridge_in(slots, slot), board, address, value)
        if switched:
            # The cartridge's outer windows may repeat its inner ones.
            is_shown_outside = slot in (slot_at(slots, 0), slot_at(slots, 0xFFFF))
            remap(slots, ALL_WINDOWS if is_shown_outside else switched)


def poke(slots: Slots, address: int, value: int) -> None:
    """For the debugger: changes ROM as well as RAM, and never a register."""
    place = locate(slots, address)
    if place != NOTHING and not _is_secondary_register(slots, address):
        slots.memory[place] = value


def reset(slots: Slots) -> None:
    slots.primary = slots.secondary = 0
    slots.segments[:] = bytes((3, 2, 1, 0))
    for cartridge in slots.cartridges:
        mappers.reset(cartridge)
    remap(slots, ALL_WINDOWS)
