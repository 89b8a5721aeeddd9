"""Super Hi-Res. Its memory is always taken as linear, as every program sets it."""

from machines.core.jit import compiled, inline
from machines.core.picture import from_12_bits
from machines.core.records import Bytes, Longs
from machines.iigs.video.vgc import CONTROL_BYTES, PALETTES, PIXELS, SCREEN_WIDTH, Video

LINE_BYTES = 160
PALETTE_BYTES = 32
# In a line's control byte.
MODE_640 = 0x80
FILL = 0x20
PALETTE_NUMBER = 0x0F


@inline
def _draw_640(data: Bytes, palette: Longs, pixels: Longs) -> None:
    """Each of a byte's four pixels has its own quarter of the palette."""
    for n in range(LINE_BYTES):
        byte = data[n]
        pixels[4 * n] = palette[8 | byte >> 6]
        pixels[4 * n + 1] = palette[12 | byte >> 4 & 3]
        pixels[4 * n + 2] = palette[byte >> 2 & 3]
        pixels[4 * n + 3] = palette[4 | byte & 3]


@inline
def _draw_320(data: Bytes, palette: Longs, pixels: Longs, filling: bool) -> None:
    """In fill mode, colour 0 repeats the pixel to its left."""
    right = 0
    for n in range(LINE_BYTES):
        byte = data[n]
        left = right if filling and byte < 16 else byte >> 4
        right = left if filling and not byte & 15 else byte & 15
        pixels[4 * n] = pixels[4 * n + 1] = palette[left & 15]
        pixels[4 * n + 2] = pixels[4 * n + 3] = palette[right & 15]


@compiled
def draw(video: Video, slow_ram: Bytes, line: int, screen: Longs) -> None:
    control, palette = slow_ram[CONTROL_BYTES + line], video.palette
    colours = slow_ram[PALETTES + (control & PALETTE_NUMBER) * PALETTE_BYTES :][:PALETTE_BYTES]
    for n in range(16):
        palette[n] = from_12_bits(colours[2 * n] | colours[2 * n + 1] << 8)
    data, pixels = slow_ram[PIXELS + line * LINE_BYTES :][:LINE_BYTES], screen[:SCREEN_WIDTH]
    if control & MODE_640:
        _draw_640(data, palette, pixels)
    elif control & FILL:
        _draw_320(data, palette, pixels, True)
    else:
        _draw_320(data, palette, pixels, False)
