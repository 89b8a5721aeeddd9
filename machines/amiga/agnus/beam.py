"""The beam's counters."""

from machines.amiga.agnus.state import LINE_SLOTS, Agnus
from machines.amiga.state import MOST_CHIP, Amiga
from machines.core.jit import compiled, inline

PAL_LINES, NTSC_LINES = 312, 262  # a long frame has one more
LOF, LOL = 0x8000, 0x0080
ID_ECS, ID_NTSC = 0x2000, 0x1000
READ_LEAD = 5  # the position that the CPU reads is this far past the slot in which it does


@inline
def is_ecs(m: Amiga) -> bool:
    return m.chip_size == MOST_CHIP


@inline
def now(agnus: Agnus) -> int:
    """The cycle of the present slot."""
    return agnus.line_start + 2 * agnus.h


@inline
def line_end(agnus: Agnus) -> int:
    return agnus.line_start + 2 * agnus.line_slots


@inline
def frame_lines(agnus: Agnus) -> int:
    return (PAL_LINES if agnus.is_pal else NTSC_LINES) + agnus.long_frame


@inline
def _position(agnus: Agnus) -> tuple[int, int]:
    h = agnus.h + READ_LEAD
    if h < agnus.line_slots:
        return agnus.v, h
    h -= agnus.line_slots
    if h < 2:  # the line's number follows a little late
        return agnus.v, h
    return (agnus.v + 1) % frame_lines(agnus), h


@compiled
def read_vposr(m: Amiga) -> int:
    agnus = m.agnus
    identity = ID_ECS * is_ecs(m) | ID_NTSC * m.is_ntsc
    is_long_line = is_ecs(m) and agnus.line_slots > LINE_SLOTS
    return LOF * agnus.long_frame | identity | LOL * is_long_line | _position(agnus)[0] >> 8


@compiled
def read_vhposr(agnus: Agnus) -> int:
    v, h = _position(agnus)
    return (v & 0xFF) << 8 | h & 0xFF
