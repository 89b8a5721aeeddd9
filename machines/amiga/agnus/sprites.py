"""Sprite DMA: two slots a line for each sprite, which load Denise's registers."""

from machines.amiga.agnus.beam import frame_lines
from machines.amiga.agnus.state import RESERVED, SPRITES, Agnus, SpriteChannel, Want
from machines.amiga.denise import sprites as shapes
from machines.amiga.denise.sprites import Part
from machines.amiga.memory import dma_read, with_half
from machines.amiga.registers import Dma, Register
from machines.amiga.state import Amiga
from machines.core.jit import compiled, inline

FIRST_SLOT = 0x15
PAL_FIRST_LINE, NTSC_FIRST_LINE = 25, 20  # every sprite fetches its control words here
NO_LINE = 512
SV8, EV8 = 4, 2


@inline
def _first_line(agnus: Agnus) -> int:
    return PAL_FIRST_LINE if agnus.is_pal else NTSC_FIRST_LINE


@inline
def _compare_line(agnus: Agnus, sprite: SpriteChannel) -> None:
    if agnus.v == sprite.vstop or agnus.v <= _first_line(agnus):
        sprite.showing = False
    elif agnus.v == sprite.vstart:
        sprite.showing = True


@inline
def _next_event(agnus: Agnus) -> int:
    """The next line on which a sprite starts or stops."""
    event = NO_LINE
    for sprite in agnus.sprites:
        event = min(event, sprite.vstart) if sprite.vstart > agnus.v else event
        event = min(event, sprite.vstop) if sprite.vstop > agnus.v else event
    return event


@compiled
def plan(agnus: Agnus) -> None:
    """Decide for the sprites whose slots are still to come."""
    first_line = _first_line(agnus)
    is_on = agnus.channels & Dma.SPREN and first_line <= agnus.v < frame_lines(agnus) - 1
    for number in range(agnus.sprites_fetched + 1 >> 1, SPRITES):
        sprite, slot = agnus.sprites[number], FIRST_SLOT + 4 * number
        _compare_line(agnus, sprite)
        if not is_on:
            sprite.wants = Want.NOTHING
        elif agnus.v == sprite.vstop or agnus.v == first_line:
            sprite.wants = Want.CONTROL
        else:
            sprite.wants = Want.DATA if sprite.showing else Want.NOTHING
        agnus.sprites_wanting |= sprite.wants != Want.NOTHING
        taken = RESERVED * (sprite.wants != Want.NOTHING)
        agnus.owners[slot] = agnus.owners[slot] & ~RESERVED | taken
        agnus.owners[slot + 2] = agnus.owners[slot + 2] & ~RESERVED | taken
    agnus.sprite_event = agnus.v + 1 if agnus.sprites_fetched else _next_event(agnus)


@inline
def begin_line(agnus: Agnus) -> None:
    was_wanting, agnus.sprites_wanting, agnus.sprites_fetched = agnus.sprites_wanting, False, 0
    if was_wanting or agnus.v == agnus.sprite_event or agnus.v <= _first_line(agnus):
        plan(agnus)


@compiled
def _load(m: Amiga, number: int, part: int, value: int, slot: int) -> None:
    sprite = m.agnus.sprites[number]
    if part == Part.POS:
        sprite.vstart = sprite.vstart & 0x100 | value >> 8
    elif part == Part.CTL:
        sprite.vstart = sprite.vstart & 0xFF | (0x100 if value & SV8 else 0)
        sprite.vstop = value >> 8 | (0x100 if value & EV8 else 0)
    shapes.write(m.denise, number, part, value, slot)


@inline
def _fetch(m: Amiga, turn: int) -> None:
    agnus, number, slot = m.agnus, turn >> 1 & SPRITES - 1, FIRST_SLOT + 2 * turn
    sprite = agnus.sprites[number]
    if sprite.wants == Want.NOTHING or slot >= agnus.fetch_start:
        return  # bitplanes that start early take the last sprites' slots
    part = (Part.POS if sprite.wants == Want.CONTROL else Part.DATA) + (turn & 1)
    _load(m, number, part, dma_read(m, sprite.pointer), slot)
    sprite.pointer += 2
    if part == Part.CTL:
        _compare_line(agnus, sprite)
    elif part == Part.DATA and sprite.seen_in != m.frames:
        sprite.seen_in, sprite.seen_at = m.frames, agnus.v << 16 | m.denise.sprites[number].x


@compiled
def fetch_until(m: Amiga, slot: int) -> None:
    agnus = m.agnus
    turns = max(agnus.sprites_fetched, min(slot - FIRST_SLOT + 1 >> 1, 2 * SPRITES))
    if agnus.sprites_wanting:
        for turn in range(agnus.sprites_fetched, turns):
            _fetch(m, turn)
    agnus.sprites_fetched = turns


@compiled
def write(m: Amiga, register: int, value: int) -> None:
    agnus = m.agnus
    fetch_until(m, agnus.h)
    if register < Register.SPR0POS:
        sprite = agnus.sprites[register >> 2 & SPRITES - 1]
        sprite.pointer = with_half(sprite.pointer, register, value)
        return
    number, part = register >> 3 & SPRITES - 1, register >> 1 & 3
    _load(m, number, part, value, agnus.h)
    if part <= Part.CTL:
        _compare_line(agnus, agnus.sprites[number])
        plan(agnus)
