"""The memory map: auxiliary memory, the language card, slot ROMs and shadowing.

A page's entry is a kind plus an offset into that kind's memory. Fast RAM's kind is zero, so its
entries are plain indexes. Not emulated: shadowing from banks other than 0 and 1.
"""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.core.records import Longs
from machines.iigs.state import BANK, PAGES, ROM_SIZE, SLOW_RAM_SIZE, Iigs
from machines.iigs.switches import Inhibit, Switch

OFFSET = 0xFFFFFF


class Kind(IntEnum):
    FAST = 0
    ROM = 1 << 24
    NOTHING = 2 << 24
    # The rest are reached through the Mega II, at 1 MHz.
    SLOW = 3 << 24
    SHADOWED = 4 << 24  # fast RAM, with a copy of each write in slow RAM
    IO = 5 << 24


SLOW_BANK = 0xE0
SYSTEM_ROM = Kind.ROM + ROM_SIZE - BANK  # bank $FF
UPPER_SWITCHES = Switch.INTCXROM | Switch.SLOTC3ROM | Switch.LCBANK2 | Switch.RDROM | Switch.LCWRITE
AUXILIARY_SWITCHES = Switch.ALTZP | Switch.STORE80 | Switch.PAGE2 | Switch.HIRES

# Areas of a bank, by first page and the page after the last.
ZERO_PAGE_AND_STACK = (0x00, 0x02)
MAIN_MEMORY = (0x02, 0xC0)
TEXT1 = (0x04, 0x08)
TEXT2 = (0x08, 0x0C)
HIRES1 = (0x20, 0x40)
HIRES2 = (0x40, 0x60)
REST_OF_SUPER_HIRES = (0x60, 0xA0)
UPPER_MEMORY = (0xC0, 0x100)
SLOT_ROMS = (0xC1, 0xD0)
LANGUAGE_CARD = (0xD0, 0x100)
SWITCHED_4K = (0xD0, 0xE0)
IO_PAGE = 0xC0
BANK1_DISTANCE = 0x1000  # the language card's bank 1 is the RAM that I/O hides


@compiled
def _fill(pages: Longs, area: tuple[int, int], bank: int) -> None:
    first, end = area
    part = pages[first:end]
    for n in range(len(part)):
        part[n] = bank + (first + n << 8)


@inline
def _shadow(pages: Longs, area: tuple[int, int], from_main: bool, from_auxiliary: bool) -> None:
    """The whole area is in one bank."""
    part = pages[area[0] : area[1]]
    if from_auxiliary if part[0] & BANK else from_main:
        for n in range(len(part)):
            part[n] |= Kind.SHADOWED


@compiled
def _shadow_video(pages: Longs, shadow: int) -> None:
    text1, text2 = not shadow & Inhibit.TEXT1, not shadow & Inhibit.TEXT2
    hires1, hires2 = not shadow & Inhibit.HIRES1, not shadow & Inhibit.HIRES2
    auxiliary, super_hires = not shadow & Inhibit.AUXILIARY_HIRES, not shadow & Inhibit.SUPER_HIRES
    _shadow(pages, TEXT1, text1, text1)
    _shadow(pages, TEXT2, text2, text2)
    _shadow(pages, HIRES1, hires1, super_hires or (hires1 and auxiliary))
    _shadow(pages, HIRES2, hires2, super_hires or (hires2 and auxiliary))
    _shadow(pages, REST_OF_SUPER_HIRES, False, super_hires)


@inline
def _map_upper_memory(m: Iigs, pages: Longs, ram: int, writing: bool) -> None:
    switches = m.switches
    pages[IO_PAGE] = Kind.IO + (IO_PAGE << 8)
    _fill(pages, SLOT_ROMS, Kind.NOTHING if writing else SYSTEM_ROM)
    for slot in range(1, 8):
        is_card = switches & Switch.SLOTC3ROM if slot == 3 else m.slot_cards >> slot & 1
        if is_card and not switches & Switch.INTCXROM:
            pages[IO_PAGE + slot] = Kind.NOTHING
    if switches & Switch.LCWRITE if writing else ~switches & Switch.RDROM:
        _fill(pages, LANGUAGE_CARD, ram)
        if not switches & Switch.LCBANK2:
            _fill(pages, SWITCHED_4K, ram - BANK1_DISTANCE)
    else:
        _fill(pages, LANGUAGE_CARD, Kind.NOTHING if writing else SYSTEM_ROM)


@inline
def _chosen(ram: int, auxiliary: int) -> int:
    return ram | BANK if auxiliary else ram


@compiled
def _map_bank(m: Iigs, bank: int, writing: bool) -> None:
    """One of the four banks that are laid out as an Apple IIe's memory."""
    m.deadline = 0  # the CPU holds on to the page that it is running in
    switches, is_slow = m.switches, bank >= SLOW_BANK
    pages = (m.write_pages if writing else m.read_pages)[bank << 8 : bank + 1 << 8]
    ram = (Kind.SLOW if is_slow else Kind.FAST) + (bank & 1) * BANK
    zero_page = _chosen(ram, switches & Switch.ALTZP)
    _fill(pages, ZERO_PAGE_AND_STACK, zero_page)
    _fill(pages, MAIN_MEMORY, _chosen(ram, switches & (Switch.RAMWRT if writing else Switch.RAMRD)))
    if switches & Switch.STORE80:
        _fill(pages, TEXT1, _chosen(ram, switches & Switch.PAGE2))
        if switches & Switch.HIRES:
            _fill(pages, HIRES1, _chosen(ram, switches & Switch.PAGE2))
    if m.shadow & Inhibit.IOLC and not is_slow:
        _fill(pages, UPPER_MEMORY, zero_page)
    else:
        _map_upper_memory(m, pages, zero_page, writing)
    if writing and not is_slow:
        _shadow_video(pages, m.shadow)


@compiled
def remap(m: Iigs) -> None:
    for bank in (0, 1, SLOW_BANK, SLOW_BANK + 1):
        _map_bank(m, bank, False)
        _map_bank(m, bank, True)


@compiled
def set_switches(m: Iigs, switches: int) -> None:
    """Games flip the auxiliary switches many times a frame, so only what they move is mapped."""
    changed, m.switches = m.switches ^ switches, switches
    if changed & UPPER_SWITCHES:
        remap(m)
        return
    for bank in (0, SLOW_BANK):
        if changed & (AUXILIARY_SWITCHES | Switch.RAMRD):
            _map_bank(m, bank, False)
        if changed & (AUXILIARY_SWITCHES | Switch.RAMWRT):
            _map_bank(m, bank, True)


@compiled
def set_shadow(m: Iigs, shadow: int) -> None:
    changed, m.shadow = m.shadow ^ shadow, shadow
    if changed & Inhibit.IOLC:
        remap(m)
    elif changed:
        _map_bank(m, 0, True)
        _map_bank(m, 1, True)


@compiled
def map_everything(m: Iigs) -> None:
    for page in range(PAGES):
        bank, address = page >> 8, page << 8
        entry = address if bank < m.ram_banks else Kind.NOTHING
        m.write_pages[page] = entry
        is_rom = bank >= 0x100 - m.rom_banks
        m.read_pages[page] = Kind.ROM + (address & ROM_SIZE - 1) if is_rom else entry
    remap(m)


@inline
def load(m: Iigs, entry: int, address: int) -> int:
    """A byte of anything but I/O. Where there is nothing, the bus still holds the bank."""
    kind = entry & ~OFFSET
    if kind == Kind.FAST:
        return m.ram[entry]
    if kind == Kind.ROM:
        return m.rom[entry & ROM_SIZE - 1]
    return m.slow_ram[entry & SLOW_RAM_SIZE - 1] if kind == Kind.SLOW else address >> 16


@inline
def store(m: Iigs, entry: int, value: int) -> None:
    kind = entry & ~OFFSET
    if kind == Kind.FAST or kind == Kind.SHADOWED:
        m.ram[entry & OFFSET] = value
    if kind == Kind.SLOW or kind == Kind.SHADOWED:
        m.slow_ram[entry & SLOW_RAM_SIZE - 1] = value
