"""The debugger's pictures of palette, tiles, sprites and bitmap pages."""

from collections.abc import Callable
from functools import partial

from machines.core.views import Image, Rows, View, Views, image_of, swatches
from machines.msx.v9938 import sprites, vram
from machines.msx.v9938.background import ROW_BYTES, draw_bitmap_row, tile_addresses
from machines.msx.v9938.colours import palette_rgb, prepare_colours
from machines.msx.v9938.modes import is_bitmap, is_planar, is_wide, sprite_mode
from machines.msx.v9938.names import Mode, Register
from machines.msx.v9938.state import DISPLAY_WIDTH, SPRITES, V9938, VRAM_SIZE, Sprite

GAP_COLOUR = 0x202020
TRANSPARENT_COLOUR = 0x404040


def _palette(vdp: V9938) -> Image:
    return swatches([[palette_rgb(vdp, code) for code in range(16)]])


def _tile_line(vdp: V9938, line: int, name: int) -> list[int]:
    if vdp.mode in (Mode.GRAPHIC_1, Mode.GRAPHIC_2, Mode.GRAPHIC_3):
        pattern, code = (vdp.vram[address] for address in tile_addresses(vdp, line, name))
    else:
        pattern = vdp.vram[vram.in_table(vram.pattern_table(vdp), name << 3 | line & 7, 11)]
        code = vdp.registers[Register.BACKDROP]
        if vdp.mode == Mode.MULTICOLOUR:
            pattern, code = 0xF0, pattern
    return [vdp.canvas.colours[code >> 4 if pattern & 0x80 >> x else code & 15] for x in range(8)]


def _tiles(vdp: V9938) -> Rows:
    """32 to a row; in GRAPHIC 2 and 3, those of all three thirds of the screen."""
    lines = 192 if vdp.mode in (Mode.GRAPHIC_2, Mode.GRAPHIC_3) else 64
    return [
        [pixel for n in range(32) for pixel in _tile_line(vdp, line, (line >> 3 & 7) * 32 + n)]
        for line in range(lines)
    ]


def _attributes(vdp: V9938, number: int) -> list[int]:
    start = sprites.attribute_address(vdp, sprite_mode(vdp), number)
    return [vram.load(vdp, start + offset) for offset in range(4)]


def _sprites(vdp: V9938) -> Rows:
    """All 32 in their colours, eight to a row."""
    size, sprite = sprites.height(vdp), Sprite()
    cell = size + 1
    rows = [[GAP_COLOUR] * (8 * cell + 1) for _ in range(4 * cell + 1)]
    for number in range(SPRITES):
        top, left = number // 8 * cell + 1, number % 8 * cell + 1
        y = _attributes(vdp, number)[sprites.Y]
        for row in range(size):
            sprites.fetch(vdp, sprite_mode(vdp), number, y + row, sprite)
            colour = vdp.canvas.solid_colours[sprite.colour & 15]
            rows[top + row][left : left + size] = [
                colour if sprite.pixels << x & sprites.LEFTMOST else TRANSPARENT_COLOUR
                for x in range(size)
            ]
    return rows


def _sprite_list(vdp: V9938) -> str:
    kind, sprite = sprite_mode(vdp), Sprite()
    lines = ["sprite    x    y  pattern  colour"]
    for number in range(SPRITES):
        y, _, pattern, _ = _attributes(vdp, number)
        if y == sprites.end_marker(kind):
            break
        sprites.fetch(vdp, kind, number, y, sprite)
        lines.append(f"{number:6} {sprite.x:4} {y:4} {pattern:8} {sprite.colour & 15:7}")
    return "\n".join(lines)


def _pages(vdp: V9938) -> Rows:
    """All of VRAM as one bitmap, so that a pixel's place is its coordinates for a command."""
    pixels = vdp.canvas.scratch[: DISPLAY_WIDTH << is_wide(vdp.mode)]
    rows = []
    for start in range(0, VRAM_SIZE >> is_planar(vdp.mode), ROW_BYTES):
        draw_bitmap_row(vdp, start, pixels)
        rows.append(list(pixels))
    return rows


def _picture(draw: Callable[[V9938], Rows], vdp: V9938) -> Image:
    prepare_colours(vdp)
    vdp.canvas.colours_ready = False  # a state may be loaded before the next run
    return image_of(draw(vdp))


def views(vdp: V9938) -> Views:
    """A view that the screen mode lacks says so."""

    def where(applies: Callable[[], object], view: View, things: str) -> View:
        return lambda: view() if applies() else f"this screen mode has no {things}"

    has_sprites = partial(sprite_mode, vdp)
    return {
        "palette": partial(_palette, vdp),
        "tiles": where(lambda: not is_bitmap(vdp.mode), partial(_picture, _tiles, vdp), "tiles"),
        "pages": where(lambda: is_bitmap(vdp.mode), partial(_picture, _pages, vdp), "bitmap pages"),
        "sprites": where(has_sprites, partial(_picture, _sprites, vdp), "sprites"),
        "sprite-list": where(has_sprites, partial(_sprite_list, vdp), "sprites"),
    }
