"""The CPU's bus. Chip RAM, slow RAM and the custom chips wait for a DMA slot, a CIA for E."""

from machines.amiga import autoconfig, cia, cia_wiring, custom
from machines.amiga.agnus import slots
from machines.amiga.agnus.state import CopperState, Stage
from machines.amiga.cia_wiring import E_CLOCK
from machines.amiga.denise import drawing
from machines.amiga.memory import ROM_BASE, SLOW_BASE, Region, decode, set_word_at, storage, word_at
from machines.amiga.registers import Register
from machines.amiga.state import MOST_CHIP, MOST_SLOW, Amiga
from machines.core.board import request_trap
from machines.core.jit import compiled, inline, wired
from machines.cpu.m68000 import bus as pins
from machines.cpu.m68000.state import ADDRESS_MASK

BUS_CYCLE = 4
NOT_CIA_A, NOT_CIA_B = 0x1000, 0x2000  # address lines
EVERYTHING = 0x7FFF

# Line-A opcodes in the built-in ROM are its traps. Other traps have numbers above theirs.
FIRMWARE_TRAP_NUMBER = 0x0FFF
# No Amiga has this: a guest ends the run by writing the word EXIT_KEY + its status here.
EXIT_PORT, EXIT_KEY = 0xF0_FF00, 0xE500


@inline
def _wait_for_e_clock(m: Amiga) -> None:
    m.cycles += E_CLOCK + -m.cycles % E_CLOCK
    slots.advance(m, m.cycles)


@compiled
def _read_device(m: Amiga, region: int, address: int) -> int:
    if region == Region.CUSTOM:
        slots.claim(m)
        value = custom.read(m, address & Register.NOOP)
        slots.release(m)
        return value
    if region == Region.CIA:
        _wait_for_e_clock(m)
        low = 0xFF if address & NOT_CIA_A else cia_wiring.read(m, 0, address >> 8 & 15)
        high = 0xFF if address & NOT_CIA_B else cia_wiring.read(m, 1, address >> 8 & 15)
        return high << 8 | low
    m.cycles += BUS_CYCLE
    return autoconfig.read(m, address) if region == Region.AUTOCONFIG else 0


@compiled
def _write_device(m: Amiga, region: int, address: int, word: int) -> None:
    if region == Region.CUSTOM:
        slots.claim(m)
        custom.write(m, address & Register.NOOP, word)
        slots.release(m)
        m.cpu.level = min(m.cpu.level, m.paula.level)  # what it masks can't interrupt it any more
    elif region == Region.CIA:
        _wait_for_e_clock(m)
        if not address & NOT_CIA_A:
            cia_wiring.write(m, 0, address >> 8 & 15, word & 0xFF)
        if not address & NOT_CIA_B:
            cia_wiring.write(m, 1, address >> 8 & 15, word >> 8)
    else:
        m.cycles += BUS_CYCLE
        if region == Region.AUTOCONFIG:
            autoconfig.write(m, address, word)
        elif region == Region.NOTHING and address == EXIT_PORT and word & 0xFF00 == EXIT_KEY:
            request_trap(m, word)


@inline
def _take_time(m: Amiga, region: int) -> None:
    if region <= Region.SLOW:
        slots.access_memory(m)
    else:
        m.cycles += BUS_CYCLE


@compiled
def _read_word(m: Amiga, address: int) -> int:
    region, offset = decode(m, address, True)
    if region > Region.EXTENDED_ROM:
        return _read_device(m, region, offset)
    _take_time(m, region)
    return word_at(storage(m, region), offset)


@wired(pins.fetch_word)
@wired(pins.read_word)
@inline
def read_word(m: Amiga, address: int) -> int:
    if slots.is_free(m):
        if address < m.chip_size and not m.overlay:
            m.cycles += BUS_CYCLE
            return word_at(m.chip, address & MOST_CHIP - 2)
        if SLOW_BASE <= address < SLOW_BASE + min(m.slow_size, MOST_SLOW - 1):
            m.cycles += BUS_CYCLE
            return word_at(m.slow, address - SLOW_BASE)
    return _read_word(m, address)


@wired(pins.read_byte)
@inline
def read_byte(m: Amiga, address: int) -> int:
    word = read_word(m, address & ~1)
    return word & 0xFF if address & 1 else word >> 8


@wired(pins.write_word)
@compiled
def write_word(m: Amiga, address: int, value: int) -> None:
    region, offset = decode(m, address, False)
    if region > Region.FAST:
        _write_device(m, region, offset, value)
    else:
        _take_time(m, region)
        set_word_at(storage(m, region), offset, value)


@wired(pins.write_byte)
@compiled
def write_byte(m: Amiga, address: int, value: int) -> None:
    region, offset = decode(m, address, False)
    if region > Region.FAST:
        _write_device(m, region, offset, value << 8 | value)  # on both halves of the bus
    else:
        _take_time(m, region)
        storage(m, region)[offset] = value


@wired(pins.peek_word)
@compiled
def peek_word(m: Amiga, address: int) -> int:
    region, offset = decode(m, address, True)
    return word_at(storage(m, region), offset) if region <= Region.EXTENDED_ROM else 0


def peek(m: Amiga, address: int) -> int:
    region, offset = decode(m, address & ADDRESS_MASK, True)
    if region <= Region.EXTENDED_ROM:
        return storage(m, region)[offset]
    if region == Region.CUSTOM:
        return custom.peek(m, address & Register.NOOP).to_bytes(2)[address & 1]
    if region == Region.CIA and not address & (NOT_CIA_A if address & 1 else NOT_CIA_B):
        return cia_wiring.peek(m, ~address & 1, address >> 8 & 15)
    return 0


def poke(m: Amiga, address: int, value: int) -> None:
    region, offset = decode(m, address & ADDRESS_MASK, False)
    if region <= Region.FAST:
        storage(m, region)[offset] = value


@wired(pins.claims_line_a)
@compiled
def claims_line_a(m: Amiga, address: int, opcode: int) -> bool:
    if m.has_own_firmware and address >= ROM_BASE:
        request_trap(m, opcode & FIRMWARE_TRAP_NUMBER)
        return True
    return False


@wired(pins.reset_devices)
@compiled
def reset_devices(m: Amiga) -> None:
    slots.advance(m, m.cycles)
    cia.reset(m.cia_a)
    cia.reset(m.cia_b)
    cia_wiring.follow_outputs(m)
    for register in (Register.DMACON, Register.INTENA, Register.INTREQ, Register.ADKCON):
        custom.write(m, register, EVERYTHING)
    for register in (Register.BPLCON0, Register.DSKLEN, Register.COPCON, Register.POTGO):
        custom.write(m, register, 0)
    for number in range(len(m.paula.channels)):
        custom.write(m, Register.AUD0VOL + 0x10 * number, 0)
    for drive in m.drives:
        drive.motor = False
    m.copper.state, m.blitter.stage = CopperState.STOPPED, Stage.IDLE
    m.agnus.is_pal = m.agnus.wants_pal = not m.is_ntsc
    m.agnus.long_frame = True
    drawing.map_colours(m.denise)
    autoconfig.reset(m)
    slots.note_quiet(m)
