"""The 8259 interrupt controller, alone and edge-triggered as in a PC. Cascading isn't emulated."""

from enum import IntEnum

from machines.core.jit import compiled, inline
from machines.core.records import Record

NONE = -1
SPURIOUS = 7
ICW1, ICW1_SINGLE, ICW1_NEEDS_ICW4, ICW4_AUTO_EOI = 0x10, 0x02, 0x01, 0x02
OCW2_ROTATE, OCW2_SPECIFIC, OCW2_EOI = 0x80, 0x40, 0x20
OCW3, OCW3_POLL = 0x08, 0x04
OCW3_SET_SPECIAL_MASK, OCW3_SPECIAL_MASK = 0x40, 0x20
OCW3_SET_READ, OCW3_READ_IN_SERVICE = 0x02, 0x01
POLLED_REQUEST = 0x80


class Irq(IntEnum):
    TIMER = 0
    KEYBOARD = 1
    MOUSE = 4
    FLOPPY = 6


class Pic(Record):
    lines: int
    requests: int
    in_service: int
    mask: int = 0xFF
    first_vector: int
    highest_priority: int
    icw1: int
    awaited_icw: int  # 2 to 4 while it is being initialised
    auto_eoi: bool
    special_mask: bool
    reads_in_service: bool
    polling: bool


@inline
def set_line(pic: Pic, irq: int, high: bool) -> None:
    bit = 1 << irq
    if high:
        pic.requests |= bit & ~pic.lines
        pic.lines |= bit
    else:
        pic.requests &= ~bit
        pic.lines &= ~bit


@inline
def _most_urgent(pic: Pic, levels: int) -> int:
    if levels:
        for rank in range(8):
            irq = pic.highest_priority + rank & 7
            if levels >> irq & 1:
                return irq
    return NONE


@compiled
def pending(pic: Pic) -> int:
    """The request that INT is raised for, or NONE."""
    blocking = pic.in_service & ~pic.mask if pic.special_mask else pic.in_service
    irq = _most_urgent(pic, pic.requests & ~pic.mask | blocking)
    return NONE if irq == NONE or blocking >> irq & 1 else irq


@compiled
def acknowledge(pic: Pic) -> int:
    """Returns the vector."""
    irq = pending(pic)
    if irq == NONE:
        return pic.first_vector | SPURIOUS
    pic.requests &= ~(1 << irq)
    if not pic.auto_eoi:
        pic.in_service |= 1 << irq
    return pic.first_vector | irq


@compiled
def read(pic: Pic, address: int) -> int:
    if pic.polling:
        pic.polling = False
        return 0 if pending(pic) == NONE else POLLED_REQUEST | acknowledge(pic) & 7
    if address:
        return pic.mask & 0xFF
    return (pic.in_service if pic.reads_in_service else pic.requests) & 0xFF


@inline
def _write_command(pic: Pic, value: int) -> None:
    if value & ICW1:
        pic.icw1, pic.awaited_icw = value, 2
        pic.mask = pic.requests = pic.in_service = pic.highest_priority = 0
        pic.auto_eoi = pic.special_mask = pic.reads_in_service = False
    elif value & OCW3:
        pic.polling = value & OCW3_POLL != 0
        if value & OCW3_SET_READ:
            pic.reads_in_service = value & OCW3_READ_IN_SERVICE != 0
        if value & OCW3_SET_SPECIAL_MASK:
            pic.special_mask = value & OCW3_SPECIAL_MASK != 0
    elif value & (OCW2_SPECIFIC | OCW2_EOI):
        irq = value & 7 if value & OCW2_SPECIFIC else _most_urgent(pic, pic.in_service)
        if irq != NONE and value & OCW2_EOI:
            pic.in_service &= ~(1 << irq)
        if irq != NONE and value & OCW2_ROTATE:
            pic.highest_priority = irq + 1 & 7


@compiled
def write(pic: Pic, address: int, value: int) -> None:
    if not address:
        _write_command(pic, value)
    elif not pic.awaited_icw:
        pic.mask = value
    else:
        if pic.awaited_icw == 2:
            pic.first_vector = value & 0xF8
        elif pic.awaited_icw == 4:
            pic.auto_eoi = value & ICW4_AUTO_EOI != 0
        following = pic.awaited_icw + 1
        if following == 3 and pic.icw1 & ICW1_SINGLE:
            following = 4
        is_last = following > 4 or (following == 4 and not pic.icw1 & ICW1_NEEDS_ICW4)
        pic.awaited_icw = 0 if is_last else following
