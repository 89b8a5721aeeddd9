"""Sprites: their shift registers, their priority over playfields, and collisions."""

from enum import IntEnum

from machines.amiga.denise.state import EVEN_PLANES, LEFT, LINE, ODD_PLANES, Denise
from machines.amiga.registers import Bplcon0
from machines.core.jit import compiled, inline, table
from machines.core.records import Longs

ATTACH = 0x80
SPRITE_WIDTH = 16
FIRST_COLOUR = 16
WRITE_DELAY = 3  # pixels from a write's slot until the comparator sees it

# CLXDAT: the playfields with each other, each with the four pairs, then the pairs among themselves.
PLAYFIELDS_MEET, ODD_SHIFT, EVEN_SHIFT = 1, 1, 5
_MEETINGS = [(first, second) for first in range(4) for second in range(first + 1, 4)]
PAIRS_MEET = table(
    "H",
    [
        sum((pairs >> a & pairs >> b & 1) << 9 + n for n, (a, b) in enumerate(_MEETINGS))
        for pairs in range(16)
    ],
)


class Part(IntEnum):
    """A sprite's four registers."""

    POS = 0
    CTL = 1
    DATA = 2
    DATB = 3


@compiled
def _shift_out(denise: Denise, number: int) -> None:
    sprite = denise.sprites[number]
    pixels, kept = denise.sprite_pixels[sprite.x : sprite.x + SPRITE_WIDTH], ~(3 << 2 * number)
    for n in range(SPRITE_WIDTH):
        bits = sprite.data_a >> 15 - n & 1 | sprite.data_b << 1 >> 15 - n & 2
        pixels[n] = pixels[n] & kept | bits << 2 * number
    denise.sprites_start = min(denise.sprites_start, sprite.x)
    denise.sprites_end = max(denise.sprites_end, sprite.x + SPRITE_WIDTH)


@inline
def _pass_to(denise: Denise, number: int, x: int) -> None:
    sprite = denise.sprites[number]
    if sprite.armed and sprite.passed <= sprite.x < x and sprite.data_a | sprite.data_b:
        _shift_out(denise, number)
    sprite.passed = max(sprite.passed, x)


@compiled
def write(denise: Denise, number: int, part: int, value: int, slot: int) -> None:
    _pass_to(denise, number, 2 * slot + WRITE_DELAY)
    sprite = denise.sprites[number]
    if part == Part.POS:
        sprite.x = ((value & 0xFF) << 1 | sprite.x - 1 & 1) + 1
    elif part == Part.CTL:
        sprite.x = (sprite.x - 1 & 0x1FE | value & 1) + 1
        sprite.attached, sprite.armed = value & ATTACH != 0, False
    elif part == Part.DATA:
        sprite.data_a, sprite.armed = value, True
    else:
        sprite.data_b = value


@inline
def finish_line(denise: Denise) -> None:
    for number in range(len(denise.sprites)):
        _pass_to(denise, number, LINE)
        denise.sprites[number].passed = 0


@inline
def _is_hidden(denise: Denise, pair: int, planes: int) -> bool:
    behind_first, behind_second = pair >= denise.bplcon2 & 7, pair >= denise.bplcon2 >> 3 & 7
    if denise.bplcon0 & Bplcon0.DBLPF:
        return (ODD_PLANES * behind_first | EVEN_PLANES * behind_second) & planes != 0
    return behind_second and planes != 0


@compiled
def overlay(denise: Denise, pixels: Longs, start: int, end: int) -> None:
    for x in range(start, end):
        bits, pair = denise.sprite_pixels[x], 0
        if not bits:
            continue
        while not bits & 15:
            bits, pair = bits >> 4, pair + 1
        if denise.sprites[2 * pair + 1].attached:
            entry = bits & 15
        else:
            entry = 4 * pair + (bits & 3 or bits >> 2 & 3)
        for fine in range(2 * x, 2 * x + 2):
            if not _is_hidden(denise, pair, denise.planes[fine]):
                pixels[fine - 2 * LEFT] = denise.palette[FIRST_COLOUR + entry]


@inline
def _mismatches(denise: Denise, x: int) -> int:
    """The planes that CLXCON enables, and that differ from the value it gives them."""
    return (denise.planes[2 * x] ^ denise.clxcon) & denise.clxcon >> 6 & 63


@compiled
def collide_playfields(denise: Denise, start: int, end: int) -> None:
    for x in range(start, end):
        if not _mismatches(denise, x):
            denise.clxdat |= PLAYFIELDS_MEET
            return


@compiled
def collide(denise: Denise, start: int, end: int) -> None:
    counted = 0
    for pair in range(4):  # the odd sprite of a pair takes part only if CLXCON says so
        counted |= (15 if denise.clxcon >> 12 + pair & 1 else 3) << 4 * pair
    for x in range(start, end):
        bits, pairs = denise.sprite_pixels[x] & counted, 0
        if bits:
            for pair in range(4):
                pairs |= (bits >> 4 * pair & 15 != 0) << pair
            wrong = _mismatches(denise, x)
            odd, even = not wrong & ODD_PLANES, not wrong & EVEN_PLANES
            denise.clxdat |= (
                PAIRS_MEET[pairs] | pairs * odd << ODD_SHIFT | pairs * even << EVEN_SHIFT
            )
