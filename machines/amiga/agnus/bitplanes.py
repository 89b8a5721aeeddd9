"""Bitplane DMA. A line's slots are planned ahead, and fetched in one go when something changes."""

from machines.amiga.agnus.beam import frame_lines, is_ecs
from machines.amiga.agnus.state import LAST_FETCH, NO_SLOT, PLANE, RESERVED, Agnus
from machines.amiga.denise import shifters
from machines.amiga.memory import dma_read, with_half
from machines.amiga.registers import Bplcon0, Dma, Register
from machines.amiga.state import Amiga
from machines.core.jit import compiled, inline, table
from machines.cpu.m68000.state import WORD, signed

UNIT = 8  # slots
LOW_RESOLUTION_ORDER = table("B", (0, 4, 6, 2, 0, 3, 5, 1))
HIGH_RESOLUTION_ORDER = table("B", (4, 2, 3, 1, 4, 2, 3, 1))
EARLIEST_START, LATEST_STOP = 0x18, 0xD8
# How many slots after a write the fetches feel it.
SHORT_DELAY, LONG_DELAY = 2, 4


@inline
def planes_fetched(bplcon0: int) -> int:
    count = (bplcon0 & Bplcon0.BPU) >> 12
    if bplcon0 & Bplcon0.HIRES:
        return count if count <= 4 else 0
    return count if count <= 6 else 4


@inline
def _is_enabled(agnus: Agnus) -> bool:
    return agnus.window_open and agnus.channels & Dma.BPLEN != 0


@inline
def _end_of_fetch(agnus: Agnus, since: int) -> int:
    """The unit that begins at or after the stop is the last."""
    start, stop = agnus.fetch_start, agnus.ddfstop
    if not max(start + 1, since) <= stop <= LATEST_STOP:
        stop = max(LATEST_STOP, start)
    return min(start + (stop - start + UNIT - 1) // UNIT * UNIT + UNIT, NO_SLOT)


@compiled
def _plan(agnus: Agnus, since: int) -> None:
    """Give out the rest of the line, as the registers now stand."""
    if since <= agnus.fetch_start:
        will_start = _is_enabled(agnus) and since <= agnus.ddfstrt < agnus.line_slots
        agnus.fetch_start = agnus.ddfstrt if will_start else NO_SLOT
        agnus.fetch_end = _end_of_fetch(agnus, since)
    elif since < agnus.fetch_end - UNIT:
        agnus.fetch_end = _end_of_fetch(agnus, since - UNIT + 1)
    start, end, is_hires = agnus.fetch_start, agnus.fetch_end, agnus.bplcon0 & Bplcon0.HIRES
    order = HIGH_RESOLUTION_ORDER if is_hires else LOW_RESOLUTION_ORDER
    planes = planes_fetched(agnus.bplcon0) * _is_enabled(agnus)
    last = end - (UNIT // 2 if is_hires else UNIT)
    for h in range(since, NO_SLOT):
        plane = order[h - start & UNIT - 1]
        owner = plane | LAST_FETCH * (h >= last) if start <= h < end and 0 < plane <= planes else 0
        agnus.owners[h] = agnus.owners[h] & RESERVED | owner


@inline
def _fetch_whole_groups(m: Amiga) -> int:
    """On a line without changes, all but each plane's last word. Returns the slot that follows."""
    agnus, denise, planes = m.agnus, m.denise, planes_fetched(m.agnus.bplcon0)
    length = UNIT // 2 if agnus.bplcon0 & Bplcon0.HIRES else UNIT
    groups = (agnus.fetch_end - agnus.fetch_start) // length - 1
    if planes == 0 or groups <= 0:
        return agnus.fetch_start
    shifters.finish_waiting(denise)
    for group in range(groups):
        for plane in range(planes):
            denise.plane_data[plane] = dma_read(m, agnus.plane_pointers[plane] + 2 * group)
        shifters.load(denise, agnus.fetch_start + length * (group + 1) - 1)
    for plane in range(planes):
        agnus.plane_pointers[plane] += 2 * groups
    return agnus.fetch_start + length * groups


@compiled
def fetch_until(m: Amiga, slot: int) -> None:
    agnus, denise = m.agnus, m.denise
    first, end = max(agnus.fetched, agnus.fetch_start), min(slot, agnus.fetch_end)
    if agnus.plan > 0 and first == agnus.fetch_start and end == agnus.fetch_end:
        first = _fetch_whole_groups(m)
    for h in range(first, end):
        owner = agnus.owners[h & NO_SLOT - 1]
        if owner & PLANE:
            plane = owner - 1 & PLANE
            pointer = agnus.plane_pointers[plane]
            denise.plane_data[plane] = dma_read(m, pointer)
            step = 2 + agnus.modulos[plane & 1] if owner & LAST_FETCH else 2
            agnus.plane_pointers[plane] = pointer + step
            if plane == 0:
                shifters.latch(denise, h)
    agnus.fetched = max(agnus.fetched, slot)


@inline
def _compare_line(agnus: Agnus) -> None:
    if agnus.v == agnus.vstop or agnus.v == frame_lines(agnus) - 1:
        agnus.window_open = False
    elif agnus.v == agnus.vstart:
        agnus.window_open = True


@inline
def begin_line(agnus: Agnus) -> None:
    _compare_line(agnus)
    agnus.fetched = 0
    mode = agnus.bplcon0 & (Bplcon0.HIRES | Bplcon0.BPU)
    plan = (mode << 16 | agnus.ddfstrt << 8 | agnus.ddfstop) + 1 if _is_enabled(agnus) else 0
    if plan != agnus.plan:
        agnus.plan = plan
        _plan(agnus, 0)


@compiled
def replan(m: Amiga, delay: int) -> None:
    m.agnus.plan = -1
    _plan(m.agnus, max(m.agnus.h + delay, m.agnus.fetched))


@inline
def _fetch_limit(m: Amiga, value: int) -> int:
    return value & (0xFE if is_ecs(m) else 0xFC)


@compiled
def write_control(m: Amiga, register: int, value: int) -> None:
    agnus = m.agnus
    if register == Register.BPLCON0:
        agnus.bplcon0 = value
    elif register == Register.DDFSTRT:
        start = _fetch_limit(m, value)
        agnus.ddfstrt = start if is_ecs(m) else max(start, EARLIEST_START)
    elif register == Register.DDFSTOP:
        agnus.ddfstop = _fetch_limit(m, value)
    elif register == Register.DIWSTRT:
        agnus.vstart = value >> 8
    elif register == Register.DIWSTOP:
        agnus.vstop = value >> 8 | (~value & 0x8000) >> 7
    elif is_ecs(m):
        agnus.vstart = agnus.vstart & 0xFF | (value & 7) << 8
        agnus.vstop = agnus.vstop & 0xFF | value & 0x700
    _compare_line(agnus)
    replan(m, LONG_DELAY)


@compiled
def write_address(m: Amiga, register: int, value: int) -> None:
    """A pointer or a modulo."""
    agnus = m.agnus
    fetch_until(m, agnus.h + SHORT_DELAY)
    if register >= Register.BPL1MOD:
        agnus.modulos[register >> 1 & 1] = signed(value & 0xFFFE, WORD)
    else:
        plane = register - Register.BPL1PTH >> 2 & PLANE
        agnus.plane_pointers[plane] = with_half(agnus.plane_pointers[plane], register, value)
