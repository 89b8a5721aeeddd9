"""The colour stage: the display window, dual playfields, half-brite and hold-and-modify."""

from machines.amiga.denise import shifters, sprites
from machines.amiga.denise.state import (
    COUNTER_FIRST,
    COUNTER_LAST,
    LEFT,
    LINE,
    MOST_CHANGES,
    RIGHT,
    Denise,
)
from machines.amiga.registers import Bplcon0, Register
from machines.core.jit import compiled, inline
from machines.core.picture import fill, from_12_bits
from machines.core.records import Bytes, Longs

PF2PRI = 0x40
HIGHEST_PRIORITY = 4
SECOND_PLAYFIELD = 8  # its first colour
PLANE_5, HALF_BRITE = 16, 32
GROUP = 16  # pixels
MODES = Bplcon0.HOMOD | Bplcon0.DBLPF


@inline
def _playfield_colour(planes: int) -> int:
    return planes & 1 | planes >> 1 & 2 | planes >> 2 & 4


@inline
def _entry(denise: Denise, planes: int) -> int:
    """A priority that the manual doesn't allow has side effects, which some games use."""
    first_is_valid = denise.bplcon2 & 7 <= HIGHEST_PRIORITY
    second_is_valid = denise.bplcon2 >> 3 & 7 <= HIGHEST_PRIORITY
    if not denise.bplcon0 & Bplcon0.DBLPF:
        return planes if second_is_valid or not planes & PLANE_5 else PLANE_5
    first, second = _playfield_colour(planes), _playfield_colour(planes >> 1)
    if second and (not first or denise.bplcon2 & PF2PRI):
        return (SECOND_PLAYFIELD + second) * second_is_valid
    return first * first_is_valid


@compiled
def map_colours(denise: Denise) -> None:
    denise.is_mapped = False
    for planes in range(len(denise.entries)):
        denise.entries[planes] = entry = _entry(denise, planes)
        denise.shades[planes] = denise.palette[entry]
        denise.is_mapped |= entry != planes


@inline
def _set_colour(denise: Denise, entry: int, value: int) -> None:
    full, half = from_12_bits(value), from_12_bits(value >> 1 & 0x777)
    denise.palette[entry], denise.palette[HALF_BRITE + entry] = full, half
    if not denise.is_mapped:
        denise.shades[entry], denise.shades[HALF_BRITE + entry] = full, half
        return
    for planes in range(len(denise.entries)):
        chosen = denise.entries[planes]
        kept = half if chosen == HALF_BRITE + entry else denise.shades[planes]
        denise.shades[planes] = full if chosen == entry else kept


@inline
def _apply(denise: Denise, change: int) -> None:
    register, value = change >> 16 & Register.NOOP, change & 0xFFFF
    if register >= Register.COLOR00:
        _set_colour(denise, register >> 1 & 31, value)
    elif register == Register.DIWSTRT:
        denise.hstart = value & 0xFF
    elif register == Register.DIWSTOP:
        denise.hstop = 0x100 | value & 0xFF
    elif register == Register.BPLCON0:
        changed, denise.bplcon0 = denise.bplcon0 ^ value, value
        if changed & Bplcon0.DBLPF:
            map_colours(denise)
    elif value != denise.bplcon2:
        denise.bplcon2 = value
        map_colours(denise)


@compiled
def _apply_all(denise: Denise) -> None:
    for change in denise.changes[: denise.change_count]:
        _apply(denise, change)
    denise.change_count = 0


@inline
def note(denise: Denise, slot: int, register: int, value: int) -> None:
    """A write to a colour, BPLCON0, BPLCON2, DIWSTRT or DIWSTOP."""
    if denise.change_count >= MOST_CHANGES:  # only firmware, whose writes take no time
        _apply_all(denise)
    denise.changes[denise.change_count] = 2 * slot << 32 | register << 16 | value
    denise.change_count += 1


@inline
def _modified(denise: Denise, held: int, planes: int) -> int:
    level = (planes & 15) * 0x11
    match planes >> 4:
        case 0:
            return denise.palette[planes & 15]
        case 1:
            return held & 0xFFFF00 | level
        case 2:
            return held & 0x00FFFF | level << 16
    return held & 0xFF00FF | level << 8


@compiled
def _hold_and_modify(denise: Denise, pixels: Longs, start: int, end: int, held: int) -> int:
    """Left of the picture too, if the window is open there."""
    for x in range(start, end):
        held = _modified(denise, held, denise.planes[2 * x] & 63)
        if x >= LEFT:
            pixels[2 * (x - LEFT)] = pixels[2 * (x - LEFT) + 1] = held
    return held


@inline
def _look_up(denise: Denise, out: Longs, planes: Bytes, width: int) -> None:
    """Whole groups first: their bounds are checked once."""
    whole = len(out) // GROUP * GROUP
    for first in range(0, whole, GROUP):
        group, source = out[first : first + GROUP], planes[first : first + GROUP]
        for n in range(GROUP // width):
            fill(group[n * width : n * width + width], denise.shades[source[n * width]])
    for n in range(whole, len(out)):
        out[n] = denise.shades[planes[n // width * width]]


@compiled
def _draw_playfields(denise: Denise, pixels: Longs, start: int, end: int) -> None:
    out, planes = pixels[2 * (start - LEFT) : 2 * (end - LEFT)], denise.planes[2 * start : 2 * end]
    if denise.bplcon0 & Bplcon0.HIRES:
        _look_up(denise, out, planes, 1)
    else:
        _look_up(denise, out, planes, 2)


@inline
def _draw(denise: Denise, pixels: Longs, start: int, end: int, held: int) -> int:
    """A stretch in which nothing changes. Returns the colour that is held after it."""
    is_active = denise.window_open and start >= denise.first_load
    is_modified = denise.bplcon0 & (MODES | Bplcon0.HIRES) == Bplcon0.HOMOD and is_active
    held = _hold_and_modify(denise, pixels, start, end, held) if is_modified else denise.palette[0]
    start = max(start, LEFT)
    if start >= end:
        return held
    if not is_active:
        fill(pixels[2 * (start - LEFT) : 2 * (end - LEFT)], denise.palette[0])
        return held
    if not is_modified:
        _draw_playfields(denise, pixels, start, end)
    if start < denise.sprites_end and denise.sprites_start < end:
        sprites.overlay(
            denise, pixels, max(start, denise.sprites_start), min(end, denise.sprites_end)
        )
    return held


@inline
def _collide(denise: Denise, start: int, end: int) -> None:
    if denise.window_open and start >= denise.first_load:
        if not denise.clxdat & sprites.PLAYFIELDS_MEET:
            sprites.collide_playfields(denise, start, end)
        if start < denise.sprites_end and denise.sprites_start < end:
            sprites.collide(denise, max(start, denise.sprites_start), min(end, denise.sprites_end))


@inline
def _sooner(end: int, x: int, edge: int) -> int:
    return edge if x < edge < end else end


@inline
def _clear_line(denise: Denise) -> None:
    if denise.first_load < LINE:
        for n in range(len(denise.planes)):
            denise.planes[n] = 0
    covered = denise.sprite_pixels[
        min(denise.sprites_start, denise.sprites_end) : denise.sprites_end
    ]
    for n in range(len(covered)):
        covered[n] = 0
    denise.first_load, denise.sprites_start, denise.sprites_end = LINE, LINE, 0
    denise.change_count = 0


@inline
def reaches_back(denise: Denise, length: int) -> bool:
    """Agnus begins a line while the beam is still in the right border of the one before."""
    is_early = denise.change_count > 0 and length + (denise.changes[0] >> 32) < RIGHT
    return is_early and not denise.window_open


@compiled
def redraw_border(denise: Denise, pixels: Longs, length: int) -> None:
    """The end of the line before, whose length that is. Comes before `finish_line`."""
    for change in denise.changes[: denise.change_count]:
        x = length + (change >> 32)
        if x < RIGHT and change >> 16 & Register.NOOP == Register.COLOR00:
            fill(pixels[2 * (x - LEFT) :], from_12_bits(change))


@compiled
def finish_line(denise: Denise, pixels: Longs, is_seen: bool) -> None:
    shifters.finish_waiting(denise)
    sprites.finish_line(denise)
    changes = denise.changes[: denise.change_count]
    x = applied = held = 0
    while x < RIGHT:
        while applied < len(changes) and changes[applied] >> 32 <= x:
            _apply(denise, changes[applied])
            applied += 1
        if COUNTER_FIRST <= x <= COUNTER_LAST and (x == denise.hstart or x == denise.hstop):
            denise.window_open = x == denise.hstart
        end = min(changes[applied] >> 32, RIGHT) if applied < len(changes) else RIGHT
        end = _sooner(
            _sooner(_sooner(end, x, denise.hstart), x, denise.hstop), x, denise.first_load
        )
        _collide(denise, x, end)
        if is_seen:
            held = _draw(denise, pixels, x, end, held)
        x = end
    _clear_line(denise)
