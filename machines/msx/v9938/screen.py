"""Puts border, background and sprites together, and makes a picture of the lines.

A line is drawn when it ends. A register or palette write that would show first draws the line
up to the beam.
"""

from machines.core.board import Board, finish_frame
from machines.core.jit import compiled, inline
from machines.core.picture import Picture, row, shown_row
from machines.core.records import Longs
from machines.msx.v9938.background import draw_background
from machines.msx.v9938.colours import prepare_colours
from machines.msx.v9938.modes import is_wide, sprite_mode, zero_is_transparent
from machines.msx.v9938.names import CC, SPD, Mode, Register
from machines.msx.v9938.sprites import LEFTMOST, WIDEST
from machines.msx.v9938.state import (
    BORDER,
    DISPLAY_TICK,
    DISPLAY_WIDTH,
    PICTURE_HEIGHT,
    PICTURE_WIDTH,
    TICKS_PER_PIXEL,
    V9938,
    Canvas,
    Sprite,
)

# The lines at the top of the picture, which centre the display.
NTSC_TOP = 18
PAL_TOP = 45


@inline
def _plot(vdp: V9938, pixels: Longs, x: int, code: int) -> None:
    colours = vdp.canvas.solid_colours
    if len(pixels) == DISPLAY_WIDTH:
        pixels[x] = colours[code]
    elif vdp.mode == Mode.GRAPHIC_5:
        pixels[2 * x], pixels[2 * x + 1] = colours[code >> 2], colours[code & 3]
    else:
        pixels[2 * x] = pixels[2 * x + 1] = colours[code]


@inline
def _covers(sprite: Sprite, x: int) -> bool:
    return 0 <= x - sprite.x < WIDEST and bool(sprite.pixels << x - sprite.x & LEFTMOST)


@compiled
def _draw_sprites(vdp: V9938, pixels: Longs) -> None:
    """From the back. Sprites with CC join the one before them, and their colours are ORed."""
    sprites = vdp.sprites.on_line
    group_end = vdp.sprites.count
    first = 0
    while first < group_end and sprites[first].colour & CC:
        first += 1  # with none before it to join, a sprite doesn't show
    for number in range(group_end - 1, first - 1, -1):
        sprite = sprites[number]
        if sprite.colour & 15 or not zero_is_transparent(vdp):
            x = max(sprite.x, 0)
            bits = sprite.pixels << x - sprite.x & 2 * LEFTMOST - 1
            while bits and x < DISPLAY_WIDTH:
                if bits & LEFTMOST:
                    code = sprite.colour
                    for joined in range(number + 1, group_end):
                        code |= sprites[joined].colour if _covers(sprites[joined], x) else 0
                    _plot(vdp, pixels, x, code & 15)
                bits = bits << 1 & 2 * LEFTMOST - 1
                x += 1
        if not sprite.colour & CC:
            group_end = number


@inline
def _draw_border(canvas: Canvas, pixels: Longs) -> None:
    even, odd = canvas.even_border, canvas.odd_border
    for x in range(len(pixels)):
        pixels[x] = odd if x & 1 else even


@compiled
def _draw_line(vdp: V9938, pixels: Longs) -> None:
    canvas, beam = vdp.canvas, vdp.beam
    if not canvas.colours_ready:
        prepare_colours(vdp)
    if not (beam.in_display and vdp.display_on):
        _draw_border(canvas, pixels)
        return
    scale = len(pixels) // PICTURE_WIDTH
    left = (BORDER + vdp.horizontal_adjust) * scale
    right = left + DISPLAY_WIDTH * scale
    _draw_border(canvas, pixels[:left])
    _draw_border(canvas, pixels[right:])
    draw_background(vdp, beam.line - beam.first_line, pixels[left:right])
    if vdp.sprites.count and sprite_mode(vdp) and not vdp.registers[Register.MODE_2] & SPD:
        _draw_sprites(vdp, pixels[left:right])


@inline
def _double(narrow: Longs, wide: Longs) -> None:
    """From the right, since the two may start at the same pixel."""
    for x in range(len(narrow) - 1, -1, -1):
        wide[2 * x] = wide[2 * x + 1] = narrow[x]


@compiled
def _widen(picture: Picture, rows: int) -> None:
    for y in range(rows):
        _double(row(picture, y)[:PICTURE_WIDTH], row(picture, y))


@compiled
def draw_until(vdp: V9938, picture: Picture, end: int) -> None:
    """Draw the beam's line up to that x of the picture."""
    canvas, beam = vdp.canvas, vdp.beam
    y, start = beam.line - (PAL_TOP if beam.pal else NTSC_TOP), canvas.x
    if end <= start or not 0 <= y < PICTURE_HEIGHT:
        return
    canvas.x = end
    # In the border only GRAPHIC 5 has detail that needs 512 pixels.
    wide = is_wide(vdp.mode) and (beam.in_display or vdp.mode == Mode.GRAPHIC_5)
    if wide and not canvas.wide:
        canvas.wide = True
        _widen(picture, y + 1)
    scale, pixels = 2 if wide else 1, row(picture, y)
    if wide == canvas.wide and end - start == PICTURE_WIDTH:
        _draw_line(vdp, pixels[: PICTURE_WIDTH * scale])
        return
    _draw_line(vdp, canvas.scratch[: PICTURE_WIDTH * scale])
    if wide == canvas.wide:
        pixels[start * scale : end * scale] = canvas.scratch[start * scale : end * scale]
    else:
        _double(canvas.scratch[start:end], pixels[2 * start :])


@inline
def draw_to_beam(vdp: V9938, picture: Picture) -> None:
    if picture.enabled:
        x = (vdp.beam.now - vdp.beam.line_start - DISPLAY_TICK) // TICKS_PER_PIXEL + BORDER
        draw_until(vdp, picture, min(x, PICTURE_WIDTH))


@compiled
def _weave(picture: Picture, width: int, field: int) -> None:
    """Spread the field over every other row, between those of the field before."""
    woven_before = picture.width == width and picture.height == 2 * PICTURE_HEIGHT
    for y in range(PICTURE_HEIGHT - 1, -1, -1):
        own, other = 2 * y + field, 2 * y + 1 - field
        row(picture, own)[:width] = row(picture, y)[:width]
        between = shown_row(picture, other) if woven_before else row(picture, own)
        row(picture, other)[:width] = between[:width]


@compiled
def show_frame(vdp: V9938, board: Board) -> None:
    width = 2 * PICTURE_WIDTH if vdp.canvas.wide else PICTURE_WIDTH
    if vdp.beam.interlaced and board.picture.enabled:
        _weave(board.picture, width, int(vdp.beam.odd_field))
    finish_frame(board, width, 2 * PICTURE_HEIGHT if vdp.beam.interlaced else PICTURE_HEIGHT)
    vdp.canvas.wide = False
