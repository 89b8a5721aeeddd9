"""A cartridge: ROM, perhaps RAM and an SCC, and the mapper that switches them in.

Every mapper is told in windows of 8 KB, eight to the address space; one that switches 16 KB sets
two. Not emulated: writing to flash ROM.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import OVERLAY, UNSAVED, Bytes, Ints, Record, offset_of
from machines.msx import scc
from machines.msx.cartridges.kinds import LARGEST_ROM, RAM_SIZE, Mapper
from machines.msx.scc import Layout, Scc

WINDOW_BITS = 13
WINDOW_SIZE = 1 << WINDOW_BITS
WINDOWS = 8
AT_4000, AT_6000, AT_8000, AT_A000 = range(2, 6)
NOTHING = -1

SCC_BANK = 0x3F  # at 8000h, this bank shows the SCC
ENHANCED_BANK = 0x80  # at A000h, this bit shows the SCC-I
SCC_AREA = 0x1800  # within its window
MODE_REGISTER = 0xBFFE
R_TYPE_FIXED_BANK = 0x17


class Mode(IntEnum):
    """The SCC-I cartridge's mode register."""

    RAM_AT_4000 = 0x01
    RAM_AT_6000 = 0x02
    RAM_AT_8000 = 0x04  # only beside ENHANCED
    ALL_RAM = 0x10
    ENHANCED = 0x20


class Cartridge(Record):
    ram: Annotated[Bytes, RAM_SIZE]  # the battery SRAM, or the SCC-I's RAM
    rom: Annotated[Bytes, LARGEST_ROM, UNSAVED]
    chips: Annotated[Bytes, OVERLAY]
    mapper: Annotated[int, UNSAVED]
    rom_banks: Annotated[int, UNSAVED]  # of 8 KB; a power of two
    first_window: Annotated[int, UNSAVED]  # where a plain ROM starts
    sram_size: Annotated[int, UNSAVED]
    sram_bit: Annotated[int, UNSAVED]  # in a bank's number
    first_voice: Annotated[int, UNSAVED]
    has_sram: bool
    banks: Annotated[Ints, WINDOWS]
    mode: int
    scc: Scc


ROM = offset_of(Cartridge, "rom")


@inline
def has_scc(cartridge: Cartridge) -> bool:
    return cartridge.mapper in (Mapper.KONAMI_SCC, Mapper.SCC_I)


@compiled
def bank_at(cartridge: Cartridge, address: int) -> int:
    """The 8 KB bank that the mapper selects, or NOTHING."""
    window = address >> WINDOW_BITS & WINDOWS - 1
    if not AT_4000 <= window <= AT_A000:
        # Mappers that leave an address line undecoded repeat their windows.
        if cartridge.mapper == Mapper.KONAMI:
            window ^= 2
        elif cartridge.mapper in (Mapper.KONAMI_SCC, Mapper.ASCII16X):
            window ^= 4
    return cartridge.banks[window]


@inline
def _selects_sram(cartridge: Cartridge, bank: int) -> bool:
    return bank != NOTHING and bank & cartridge.sram_bit != 0


@inline
def shows_sram(cartridge: Cartridge, address: int) -> bool:
    return cartridge.has_sram and _selects_sram(cartridge, bank_at(cartridge, address))


@compiled
def locate(cartridge: Cartridge, address: int) -> int:
    """Where in `chips` the memory at an address is, or NOTHING."""
    bank = bank_at(cartridge, address)
    place = bank << WINDOW_BITS | address & WINDOW_SIZE - 1
    if bank == NOTHING:
        return NOTHING
    if cartridge.mapper == Mapper.SCC_I:
        return place & RAM_SIZE - 1
    if shows_sram(cartridge, address):
        return place & cartridge.sram_size - 1
    return ROM + (place & (cartridge.rom_banks << WINDOW_BITS) - 1)


@inline
def is_linear(cartridge: Cartridge, address: int) -> bool:
    """Whether the window is one run of memory, the SCC aside."""
    return cartridge.sram_size >= WINDOW_SIZE or not shows_sram(cartridge, address)


@compiled
def scc_window(cartridge: Cartridge) -> int:
    """The window whose last 2 KB are the SCC's at present, or NOTHING."""
    if cartridge.mode & Mode.ENHANCED:
        return AT_A000 if cartridge.banks[AT_A000] & ENHANCED_BANK else NOTHING
    is_shown = has_scc(cartridge) and cartridge.banks[AT_8000] & SCC_BANK == SCC_BANK
    return AT_8000 if is_shown else NOTHING


@inline
def _reaches_scc(cartridge: Cartridge, address: int) -> bool:
    return address & SCC_AREA == SCC_AREA and address >> WINDOW_BITS == scc_window(cartridge)


@inline
def _scc_layout(cartridge: Cartridge) -> int:
    if cartridge.mapper != Mapper.SCC_I:
        return Layout.SCC
    return Layout.ENHANCED if cartridge.mode & Mode.ENHANCED else Layout.COMPATIBLE


@compiled
def peek(cartridge: Cartridge, board: Board, address: int) -> int:
    if _reaches_scc(cartridge, address):
        return scc.peek(cartridge.scc, _scc_layout(cartridge), board.cycles, address)
    place = locate(cartridge, address)
    return 0xFF if place == NOTHING else cartridge.chips[place]


@compiled
def catch_up(cartridge: Cartridge, board: Board) -> None:
    if has_scc(cartridge):
        scc.catch_up(cartridge.scc, board.sound, cartridge.first_voice, board.cycles)


@compiled
def read(cartridge: Cartridge, board: Board, address: int) -> int:
    """The SCC's test register ignores /WR, so a read fills it from the floating bus."""
    value, layout = peek(cartridge, board, address), _scc_layout(cartridge)
    if _reaches_scc(cartridge, address) and scc.is_test_register(layout, address):
        catch_up(cartridge, board)
        scc.write(cartridge.scc, layout, address, value)
    return value


# Writing. Each mapper returns the windows that it has switched, as a bit for each.


@inline
def _switch(cartridge: Cartridge, window: int, bank: int) -> int:
    cartridge.banks[window] = bank
    return 1 << window


@inline
def _switch_pair(cartridge: Cartridge, window: int, bank: int) -> int:
    return _switch(cartridge, window, 2 * bank) | _switch(cartridge, window + 1, 2 * bank + 1)


@inline
def _write_konami_scc(cartridge: Cartridge, board: Board, address: int, value: int) -> int:
    """The registers are at 5000h, 7000h, 9000h and B000h."""
    if address & 0x1800 == 0x1000:
        return _switch(cartridge, address >> WINDOW_BITS, value)
    if _reaches_scc(cartridge, address):
        catch_up(cartridge, board)
        scc.write(cartridge.scc, _scc_layout(cartridge), address, value)
    return 0


@inline
def _write_scc_i(cartridge: Cartridge, board: Board, address: int, value: int) -> int:
    """A window that is writable has no registers."""
    if address & ~1 == MODE_REGISTER:
        cartridge.mode = value
        return 1 << AT_8000 | 1 << AT_A000
    writable = cartridge.mode & (Mode.RAM_AT_4000 | Mode.RAM_AT_6000)
    if cartridge.mode & Mode.ENHANCED:
        writable |= cartridge.mode & Mode.RAM_AT_8000
    if cartridge.mode & Mode.ALL_RAM or writable >> (address >> WINDOW_BITS) - AT_4000 & 1:
        cartridge.ram[locate(cartridge, address) & RAM_SIZE - 1] = value
        return 0
    return _write_konami_scc(cartridge, board, address, value)


@inline
def _write_ascii(cartridge: Cartridge, address: int, value: int) -> int:
    """The registers are at 6000h, 6800h, 7000h and 7800h; ASCII16 has every second one."""
    window, register = address >> WINDOW_BITS, address >> 11 & 3
    if window == AT_6000 and cartridge.mapper == Mapper.ASCII8:
        return _switch(cartridge, AT_4000 + register, value)
    if window == AT_6000:
        return 0 if register & 1 else _switch_pair(cartridge, AT_4000 + register, value)
    if window < AT_8000 or not _selects_sram(cartridge, cartridge.banks[window]):
        return 0
    appeared, cartridge.has_sram = not cartridge.has_sram, True
    cartridge.ram[locate(cartridge, address)] = value
    return (1 << WINDOWS) - 1 if appeared else 0


@inline
def _write_neo(cartridge: Cartridge, address: int, value: int) -> int:
    """A 12-bit register for each window, every 800h from 5000h, repeated in each page."""
    window, is_16 = (address >> 11 & 7) - 2, cartridge.mapper == Mapper.NEO16
    if window < 0 or (is_16 and window & 1):
        return 0
    bank = cartridge.banks[window] >> is_16
    bank = (value & 0x0F) << 8 | bank & 0xFF if address & 1 else bank & 0xF00 | value
    return _switch_pair(cartridge, window, bank) if is_16 else _switch(cartridge, window, bank)


@compiled
def write(cartridge: Cartridge, board: Board, address: int, value: int) -> int:
    window = address >> WINDOW_BITS
    match cartridge.mapper:
        case Mapper.NEO8 | Mapper.NEO16:
            return _write_neo(cartridge, address, value)
        case Mapper.ASCII16X if window & 1:  # four more bits of the bank ride on the address
            window = AT_8000 if address & 0x1000 else AT_4000
            return _switch_pair(cartridge, window, address & 0xF00 | value)
        case _ if not AT_4000 <= window <= AT_A000:
            return 0
        case Mapper.KONAMI if window != AT_4000:
            return _switch(cartridge, window, value)
        case Mapper.KONAMI_SCC:
            return _write_konami_scc(cartridge, board, address, value)
        case Mapper.SCC_I:
            return _write_scc_i(cartridge, board, address, value)
        case Mapper.ASCII8 | Mapper.ASCII16:
            return _write_ascii(cartridge, address, value)
        case Mapper.R_TYPE if window < AT_8000:  # its second ROM chip is half the size
            return _switch_pair(cartridge, AT_8000, value & (0x17 if value & 0x10 else 0x0F))
    return 0


def _first_banks(cartridge: Cartridge) -> list[int]:
    """For the windows from 0000h."""
    unmapped = [NOTHING, NOTHING]
    match cartridge.mapper:
        case Mapper.PLAIN:
            banks = [(window - cartridge.first_window) % WINDOWS for window in range(WINDOWS)]
            # A ROM repeats, but one for page 2 must not be started from page 1.
            return (
                [NOTHING] * AT_8000 + banks[AT_8000:]
                if cartridge.first_window == AT_8000
                else banks
            )
        case Mapper.KONAMI | Mapper.KONAMI_SCC | Mapper.SCC_I:
            return [*unmapped, 0, 1, 2, 3, *unmapped]
        case Mapper.ASCII8:
            return [*unmapped, 0, 0, 0, 0, *unmapped]
        case Mapper.ASCII16 | Mapper.ASCII16X:
            return [*unmapped, 0, 1, 0, 1, *unmapped]
        case Mapper.NEO8:
            return [0, 0, 0, 0, 0, 0, *unmapped]
        case Mapper.NEO16:
            return [0, 1, 0, 1, 0, 1, *unmapped]
        case Mapper.R_TYPE:
            return [*unmapped, 2 * R_TYPE_FIXED_BANK, 2 * R_TYPE_FIXED_BANK + 1, 0, 1, *unmapped]
    return [NOTHING] * WINDOWS


def reset(cartridge: Cartridge) -> None:
    for window, bank in enumerate(_first_banks(cartridge)):
        cartridge.banks[window] = bank
    cartridge.mode = 0
    scc.reset(cartridge.scc)
