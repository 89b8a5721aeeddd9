"""Finds the sprites of each line, one line ahead as the chip does, and reports on them in S#0."""

from machines.core.jit import compiled, inline, table
from machines.msx.v9938 import vram
from machines.msx.v9938.modes import sprite_mode, zero_is_transparent
from machines.msx.v9938.names import CC, EC, FIFTH, IC, MAG, SI, SPRITE_NUMBER, C, F, Register
from machines.msx.v9938.state import (
    DISPLAY_WIDTH,
    INDEX_PITCH,
    MOST_SPRITES_ON_LINE,
    SPRITES,
    V9938,
    Sprite,
)

Y, X, PATTERN, COLOUR = range(4)  # a sprite's attributes
LEFTMOST = 1 << 31
WIDEST = 32
EARLY_CLOCK = 32
COLLISION_X_OFFSET = 12
COLLISION_Y_OFFSET = 8

DOUBLED = table("H", [sum(3 << 2 * n for n in range(8) if byte >> n & 1) for byte in range(256)])


@inline
def attribute_address(vdp: V9938, kind: int, number: int) -> int:
    """In sprite mode 2 the attributes come after 512 bytes of colours."""
    base = vram.sprite_attribute_table(vdp)
    if kind == 2:
        return vram.in_table(base, 512 + 4 * number, 10)
    return vram.in_table(base, 4 * number, 7)


@inline
def height(vdp: V9938) -> int:
    flags = vdp.registers[Register.MODE_1]
    return (16 if flags & SI else 8) << (flags & MAG)


@inline
def end_marker(kind: int) -> int:
    """The Y that hides a sprite and all after it."""
    return 216 if kind == 2 else 208


@compiled
def _index(vdp: V9938, kind: int) -> None:
    sprites = vdp.sprites
    for line in range(256):
        sprites.counts[line] = 0
    first, rows = attribute_address(vdp, kind, 0), height(vdp)
    for number in range(SPRITES):
        sprites.last_examined = number
        y = vram.load(vdp, first + 4 * number + Y)
        if y == end_marker(kind):
            break
        for row in range(rows):
            line = (y + row) & 0xFF
            count = sprites.counts[line]
            if count <= MOST_SPRITES_ON_LINE:
                sprites.numbers[line * INDEX_PITCH + count] = number
                sprites.counts[line] = count + 1
    sprites.watched_block = vram.block_of(vram.physical(vdp, first))
    sprites.indexed = True


@inline
def fetch(vdp: V9938, kind: int, number: int, line: int, sprite: Sprite) -> None:
    flags = vdp.registers[Register.MODE_1]
    attributes = attribute_address(vdp, kind, number)
    row = ((line - vram.load(vdp, attributes + Y)) & 0xFF) >> (flags & MAG)
    name = vram.load(vdp, attributes + PATTERN) & (0xFC if flags & SI else 0xFF)
    pattern = vram.in_table(vram.sprite_pattern_table(vdp), name * 8 + row, 11)
    left, right = vram.load(vdp, pattern), vram.load(vdp, pattern + 16) if flags & SI else 0
    if flags & MAG:
        sprite.pixels = DOUBLED[left] << 16 | DOUBLED[right]
    else:
        sprite.pixels = left << 24 | right << 16
    if kind == 2:
        colours = vram.sprite_attribute_table(vdp)
        sprite.colour = vram.load(vdp, vram.in_table(colours, 16 * number + row, 10))
    else:
        sprite.colour = vram.load(vdp, attributes + COLOUR) & ~(CC | IC)
    sprite.x = vram.load(vdp, attributes + X) - (EARLY_CLOCK if sprite.colour & EC else 0)


@inline
def _can_collide(vdp: V9938, sprite: Sprite) -> bool:
    if sprite.colour & (CC | IC):
        return False
    return sprite.colour & 15 != 0 or vdp.tms9918 or not zero_is_transparent(vdp)


@compiled
def _first_overlap(one: Sprite, other: Sprite) -> int:
    """The leftmost x on the screen that both cover, or DISPLAY_WIDTH."""
    x = max(one.x, other.x, 0)
    if x - min(one.x, other.x) >= WIDEST:
        return DISPLAY_WIDTH
    both = one.pixels << x - one.x & other.pixels << x - other.x & 2 * LEFTMOST - 1
    if not both:
        return DISPLAY_WIDTH
    while not both & LEFTMOST:
        both <<= 1
        x += 1
    return min(x, DISPLAY_WIDTH)


@inline
def _detect_collision(vdp: V9938) -> None:
    sprites = vdp.sprites
    x = DISPLAY_WIDTH
    for later in range(1, sprites.count):
        one = sprites.on_line[later]
        if _can_collide(vdp, one):
            for earlier in range(later):
                other = sprites.on_line[earlier]
                if abs(one.x - other.x) < WIDEST and _can_collide(vdp, other):
                    x = min(x, _first_overlap(one, other))
    if x < DISPLAY_WIDTH:
        vdp.status |= C
        vdp.collision_x = x + COLLISION_X_OFFSET
        vdp.collision_y = vdp.beam.line - vdp.beam.first_line + COLLISION_Y_OFFSET


@compiled
def _fetch_line(vdp: V9938, kind: int, line: int, count: int) -> None:
    sprites = vdp.sprites
    for place in range(count):
        number = sprites.numbers[line * INDEX_PITCH + place]
        fetch(vdp, kind, number, line, sprites.on_line[place])
    sprites.count = count
    if not vdp.status & C:
        _detect_collision(vdp)


@inline
def prepare_next_line(vdp: V9938, drawing: bool) -> None:
    """This is why a sprite appears one line below its Y."""
    sprites, kind = vdp.sprites, sprite_mode(vdp)
    if kind == 0:
        return
    if not sprites.indexed:
        _index(vdp, kind)
    line = (vdp.beam.line - vdp.beam.first_line + vdp.registers[Register.SCROLL]) & 0xFF
    count, limit = sprites.counts[line], 4 * kind
    if not vdp.status & FIFTH:
        number = sprites.last_examined
        if count > limit and not vdp.status & F:
            number = FIFTH | sprites.numbers[line * INDEX_PITCH + limit]
        vdp.status = vdp.status & ~SPRITE_NUMBER | number
    if (count > 0 and drawing) or (count > 1 and not vdp.status & C):
        _fetch_line(vdp, kind, line, min(count, limit))
