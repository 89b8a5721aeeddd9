"""The disk controller: the bits under the selected head, to and from chip RAM.

The record holds that one track. When another is wanted, or this one has been written, compiled
code leaves and `floppies.py` exchanges it.
"""

from machines.amiga import cia
from machines.amiga.memory import dma_read, dma_write, word_at
from machines.amiga.paula import interrupts
from machines.amiga.paula.state import NO_TRACK, DiskController, Transfer
from machines.amiga.registers import Adkcon, Dma, Interrupt
from machines.amiga.state import DRIVES, PAL_CLOCK, Amiga
from machines.core.board import leave
from machines.core.jit import compiled, inline
from machines.formats.mfm import TRACK_BITS

BIT_CYCLES = 14
DMAEN, WRITE, LENGTH = 0x8000, 0x4000, 0x3FFF
DSKBYT, DMAON, DISKWRITE, WORDEQUAL = 0x8000, 0x4000, 0x2000, 0x1000
AFTERGLOW = PAL_CLOCK // 2  # a loader still counts as busy this long after a transfer


@inline
def _is_dma_on(m: Amiga) -> bool:
    return m.agnus.channels & Dma.DSKEN != 0


@inline
def _finish(m: Amiga, cycles: int) -> None:
    m.paula.disk.transfer = Transfer.NONE
    interrupts.request(m, Interrupt.DSKBLK, cycles)
    if m.paula.disk.is_dirty:
        leave(m)


@inline
def _count_word(m: Amiga, cycles: int) -> None:
    disk = m.paula.disk
    disk.pointer += 2
    disk.words_moved += 1
    disk.words_left -= 1
    disk.active_until = cycles + AFTERGLOW
    if disk.words_left <= 0:
        _finish(m, cycles)


@inline
def _take_byte(m: Amiga, word: int, ends_word: bool, cycles: int) -> None:
    disk = m.paula.disk
    disk.byte, disk.byte_ready = word & 0xFF, True
    if ends_word and disk.transfer == Transfer.READING and _is_dma_on(m):
        dma_write(m, disk.pointer, word)
        _count_word(m, cycles)


@inline
def _read_bit(m: Amiga, bit: int, cycles: int) -> None:
    disk = m.paula.disk
    disk.shifter = (disk.shifter << 1 | bit) & 0xFFFF
    disk.bit_count = disk.bit_count + 1 & 15
    if not disk.bit_count & 7:
        _take_byte(m, disk.shifter, disk.bit_count == 0, cycles)
    if disk.shifter == disk.sync:
        disk.synced_at = cycles // BIT_CYCLES
        interrupts.request(m, Interrupt.DSKSYN, cycles)
        if m.paula.adkcon & Adkcon.WORDSYNC:
            disk.bit_count = 0
            if disk.transfer == Transfer.AWAITING_SYNC:
                disk.transfer = Transfer.READING


@inline
def _write_bit(m: Amiga, place: int, is_loaded: bool, cycles: int) -> None:
    disk = m.paula.disk
    if disk.bit_count == 0:
        disk.shifter = dma_read(m, disk.pointer)
    if is_loaded and not m.drives[disk.loaded >> 8 & DRIVES - 1].protected:
        chosen, bit = 0x80 >> (place & 7), disk.shifter >> 15 - disk.bit_count & 1
        disk.track[place >> 3] = disk.track[place >> 3] & ~chosen | chosen * bit
        disk.is_dirty = True
    disk.bit_count = disk.bit_count + 1 & 15
    if disk.bit_count == 0:
        _count_word(m, cycles)


@inline
def _holds_sync(disk: DiskController, bits: int) -> bool:
    """Whether the sync word passes through the shifter as the low byte of `bits` comes in."""
    found = False
    for later in range(8):
        found |= bits >> later & 0xFFFF == disk.sync
    return found


@inline
def _read_plain_byte(m: Amiga, place: int, cycles: int) -> bool:
    """Eight bits at once, unless the sync word or the index hole is among them."""
    disk = m.paula.disk
    if not 0 < place < TRACK_BITS - 16:
        return False
    bits = disk.shifter << 8 | word_at(disk.track, place >> 3) >> 8 - (place & 7) & 0xFF
    if _holds_sync(disk, bits):
        return False
    early = disk.bit_count & 7  # so many bits follow the one that completes a byte
    disk.shifter, disk.bit_count = bits & 0xFFFF, disk.bit_count + 8 & 15
    _take_byte(m, bits >> early & 0xFFFF, disk.bit_count < 8, cycles + (7 - early) * BIT_CYCLES)
    return True


@compiled
def _turn(m: Amiga, first: int, last: int) -> None:
    disk = m.paula.disk
    is_loaded, place = disk.loaded == disk.wanted != NO_TRACK, first % TRACK_BITS
    passed = first
    while passed < last:
        cycles, count = passed * BIT_CYCLES, 1
        if place == 0 and disk.wanted != NO_TRACK:
            cia.signal(m.cia_b, cia.Source.FLG)  # the index hole
        if disk.transfer == Transfer.WRITING:
            if _is_dma_on(m):
                _write_bit(m, place, is_loaded, cycles)
        elif not is_loaded:
            _read_bit(m, 0, cycles)
        elif last - passed >= 8 and _read_plain_byte(m, place, cycles):
            count = 8
        else:
            _read_bit(m, disk.track[place >> 3] >> 7 - (place & 7) & 1, cycles)
        passed += count
        place = place + count if place + count < TRACK_BITS else 0


@inline
def catch_up(m: Amiga, cycles: int) -> None:
    disk, passed = m.paula.disk, cycles // BIT_CYCLES
    if disk.wanted != NO_TRACK or disk.transfer != Transfer.NONE:
        _turn(m, max(disk.bits_passed, passed - TRACK_BITS), passed)
    disk.bits_passed = max(disk.bits_passed, passed)


@inline
def begin_line(m: Amiga, cycles: int) -> int:
    """Returns how many DMA slots the disk has used since the last line."""
    catch_up(m, cycles)
    words, m.paula.disk.words_moved = m.paula.disk.words_moved, 0
    return words


@compiled
def choose_track(m: Amiga, wanted: int, cycles: int) -> None:
    disk = m.paula.disk
    if wanted != disk.wanted:
        catch_up(m, cycles)
        disk.wanted = wanted
        if disk.is_dirty or NO_TRACK != wanted != disk.loaded:
            leave(m)


@compiled
def write_dsklen(m: Amiga, value: int, cycles: int) -> None:
    """DMA starts only when it is asked for twice running."""
    catch_up(m, cycles)
    disk = m.paula.disk
    earlier, disk.dsklen, disk.words_left = disk.dsklen, value, value & LENGTH
    if not value & earlier & DMAEN:
        disk.transfer = Transfer.NONE
        if disk.is_dirty:
            leave(m)
    elif value & WRITE:
        disk.transfer, disk.bit_count = Transfer.WRITING, 0
    else:
        awaits_sync = m.paula.adkcon & Adkcon.WORDSYNC
        disk.transfer = Transfer.AWAITING_SYNC if awaits_sync else Transfer.READING
    if disk.transfer != Transfer.NONE and disk.words_left == 0:
        _finish(m, cycles)


@inline
def peek_dskbytr(disk: DiskController, is_dma_on: bool) -> int:
    state = DMAON * (is_dma_on and disk.dsklen & DMAEN != 0) | DISKWRITE * (
        disk.dsklen & WRITE != 0
    )
    # The match lasts one bit on the chip. Two lets any polling loop see it.
    is_equal = disk.bits_passed - disk.synced_at <= 2
    return state | DSKBYT * disk.byte_ready | WORDEQUAL * is_equal | disk.byte


@compiled
def read_dskbytr(m: Amiga, cycles: int) -> int:
    catch_up(m, cycles)
    value = peek_dskbytr(m.paula.disk, _is_dma_on(m))
    m.paula.disk.byte_ready = False
    return value
