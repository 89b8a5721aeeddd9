"""The 8237 DMA controller and its page registers.

A device moves its bytes in blocks, which take no time from the CPU. Memory-to-memory transfers
and software requests aren't emulated: a PC can't use them while channel 0 refreshes its memory.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, inline
from machines.core.records import Record

REFRESH_CHANNEL, FLOPPY_CHANNEL = 0, 2
DISABLED = 0x04  # in the command register
TO_MEMORY, FROM_MEMORY, DIRECTION_MASK = 0x04, 0x08, 0x0C
AUTO_INITIALISE, DECREMENT = 0x10, 0x20
SET_MASK = 0x04
CHANNEL_BY_PAGE_REGISTER = (0, 2, 3, 1)


class Register(IntEnum):
    """Those after the four channels' addresses and counts."""

    STATUS_OR_COMMAND = 8
    SINGLE_MASK = 10
    MODE = 11
    CLEAR_FLIP_FLOP = 12
    MASTER_CLEAR = 13
    CLEAR_MASKS = 14
    ALL_MASKS = 15


class Channel(Record):
    base_address: int
    base_count: int
    address: int
    count: int  # one less than the bytes that are left
    page: int
    mode: int


class Dma(Record):
    channels: Annotated[list[Channel], 4]
    masks: int = 0xF
    command: int
    terminal_counts: int
    high_byte_next: bool


@inline
def is_ready(dma: Dma, number: int) -> bool:
    return not (dma.command & DISABLED or dma.masks >> number & 1)


@compiled
def count_transfers(dma: Dma, number: int, transfers: int) -> None:
    """Move a ready channel on by that many bytes."""
    channel = dma.channels[number]
    if transfers > channel.count:
        dma.terminal_counts |= 1 << number
        if channel.mode & AUTO_INITIALISE:
            transfers = (transfers - channel.count - 1) % ((channel.base_count & 0xFFFF) + 1)
            channel.address, channel.count = channel.base_address, channel.base_count
        else:
            transfers = channel.count + 1
            dma.masks |= 1 << number
    step = -transfers if channel.mode & DECREMENT else transfers
    channel.address = channel.address + step & 0xFFFF
    channel.count = channel.count - transfers & 0xFFFF


@compiled
def read(dma: Dma, register: int) -> int:
    if register < Register.STATUS_OR_COMMAND:
        channel = dma.channels[register >> 1]
        word = channel.count if register & 1 else channel.address
        dma.high_byte_next = not dma.high_byte_next
        return (word if dma.high_byte_next else word >> 8) & 0xFF
    if register == Register.STATUS_OR_COMMAND:
        status, dma.terminal_counts = dma.terminal_counts, 0
        return status & 0xFF
    return 0xFF


@inline
def _with_byte(dma: Dma, word: int, value: int) -> int:
    return word & 0x00FF | value << 8 if dma.high_byte_next else word & 0xFF00 | value


@compiled
def write(dma: Dma, register: int, value: int) -> None:
    if register < Register.STATUS_OR_COMMAND:
        channel = dma.channels[register >> 1]
        if register & 1:
            channel.count = channel.base_count = _with_byte(dma, channel.base_count, value)
        else:
            channel.address = channel.base_address = _with_byte(dma, channel.base_address, value)
        dma.high_byte_next = not dma.high_byte_next
    match register:
        case Register.STATUS_OR_COMMAND:
            dma.command = value
        case Register.SINGLE_MASK:
            bit = 1 << (value & 3)
            dma.masks = dma.masks | bit if value & SET_MASK else dma.masks & ~bit
        case Register.MODE:
            dma.channels[value & 3].mode = value
        case Register.CLEAR_FLIP_FLOP:
            dma.high_byte_next = False
        case Register.MASTER_CLEAR:
            dma.command, dma.terminal_counts, dma.masks, dma.high_byte_next = 0, 0, 0xF, False
        case Register.CLEAR_MASKS:
            dma.masks = 0
        case Register.ALL_MASKS:
            dma.masks = value & 0xF


@inline
def write_page(dma: Dma, register: int, value: int) -> None:
    dma.channels[CHANNEL_BY_PAGE_REGISTER[register]].page = value & 0xF
