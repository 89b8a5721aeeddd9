"""The Copper. It has every second slot, and `step` is one of those that fixed DMA leaves it."""

from machines.amiga.agnus.beam import is_ecs
from machines.amiga.agnus.state import NO_SLOT, Copper, CopperState, Stage
from machines.amiga.memory import dma_read, with_half
from machines.amiga.registers import Dma, Register
from machines.amiga.state import Amiga
from machines.core.jit import compiled, inline

NOT_MOVE = SKIP = 1  # in an instruction's first word, and in its second
BLITTER_FINISH_DISABLE = 0x8000
CDANG = 2
# The line has an odd length, so the Copper's last slot moves from here to the odd one after.
SKIPPED_SLOT = 0xE0
LEAD = 2  # the comparator is this far ahead of the slot

# What `step` returns, unless it is the register that a MOVE writes `copper.second` to.
BUS_UNUSED, BUS_USED = -2, -1


@inline
def following_slot(h: int) -> int:
    """The first slot at or after `h` that can be the Copper's."""
    if h < SKIPPED_SLOT - 1:
        return h + 1 & ~1
    return SKIPPED_SLOT + 1 if h <= SKIPPED_SLOT + 1 else NO_SLOT


@inline
def _is_reached(copper: Copper, v: int, h: int) -> bool:
    mask = copper.second & 0x7FFE | 0x8000
    return (v << 8 | (h + LEAD if h < SKIPPED_SLOT else 0)) & mask >= copper.first & mask


@inline
def _is_waiting(copper: Copper) -> bool:
    return copper.state == CopperState.WAITING and not copper.second & SKIP


@inline
def _is_blitter_awaited(m: Amiga) -> bool:
    return not m.copper.second & BLITTER_FINISH_DISABLE and m.blitter.stage != Stage.IDLE


@compiled
def schedule(m: Amiga, since: int) -> None:
    """Find when, on this line, the Copper next has something to do."""
    copper, v, h = m.copper, m.agnus.v, following_slot(since)
    if copper.state == CopperState.STOPPED or not m.agnus.channels & Dma.COPEN:
        h = NO_SLOT
    elif _is_waiting(copper) and not _is_reached(copper, v, h):
        rows = copper.second & 0x7F00 | 0x8000
        if v << 8 & rows < copper.first & rows:
            h = NO_SLOT
        elif copper.second & 0xFE == 0xFE:
            h = max(h, (copper.first & 0xFE) - LEAD)
        while h < NO_SLOT and not _is_reached(copper, v, h):
            h = following_slot(h + 1)
    copper.wake = following_slot(h)


@inline
def _fetch(m: Amiga) -> int:
    m.copper.pc += 2
    return dma_read(m, m.copper.pc - 2)


@inline
def _move(m: Amiga) -> int:
    copper, register = m.copper, m.copper.first & Register.NOOP
    lowest = (0 if is_ecs(m) else Register.BLTCON0) if copper.danger else Register.COP1LCH
    if register < lowest:
        copper.state, copper.wake = CopperState.STOPPED, NO_SLOT
        return BUS_USED
    copper.state = CopperState.FETCH_FIRST
    is_skipped, copper.skipping = copper.skipping, False
    return BUS_USED if is_skipped else register


@inline
def step(m: Amiga, h: int) -> int:
    copper = m.copper
    copper.wake = following_slot(h + 1)
    match copper.state:
        case CopperState.FETCH_FIRST:
            copper.first, copper.state = _fetch(m), CopperState.FETCH_SECOND
            return BUS_USED
        case CopperState.FETCH_SECOND:
            copper.second = _fetch(m)
            if not copper.first & NOT_MOVE:
                return _move(m)
            copper.state, copper.skipping = CopperState.DECODE_WAIT, False
            return BUS_USED
        case CopperState.DECODE_WAIT:
            copper.state = CopperState.WAITING
        case CopperState.WAITING:
            is_met = _is_reached(copper, m.agnus.v, h) and not _is_blitter_awaited(m)
            if is_met or copper.second & SKIP:
                copper.state = CopperState.FETCH_FIRST
                copper.skipping = is_met and copper.second & SKIP != 0
            else:
                schedule(m, h + 1)
        case CopperState.LEAVE:
            copper.state = CopperState.JUMP
        case CopperState.JUMP:
            copper.pc, copper.state = (
                copper.locations[copper.next_list & 1],
                CopperState.FETCH_FIRST,
            )
            return BUS_USED
    return BUS_UNUSED


@compiled
def jump(m: Amiga, which: int, since: int) -> None:
    copper = m.copper
    copper.next_list, copper.state, copper.skipping = which, CopperState.LEAVE, False
    schedule(m, since)
    m.deadline = 0


@compiled
def write(m: Amiga, register: int, value: int) -> None:
    copper = m.copper
    if register == Register.COPCON:
        copper.danger = value & CDANG != 0
    elif register >= Register.COPJMP1:
        jump(m, register >> 1 & 1, m.agnus.h + 1)
    else:
        which = register >> 2 & 1
        copper.locations[which] = with_half(copper.locations[which], register, value)
