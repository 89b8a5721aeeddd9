"""From colour codes to RGB."""

from machines.core.jit import compiled, inline
from machines.msx.v9938.modes import zero_is_transparent
from machines.msx.v9938.names import Mode, Register
from machines.msx.v9938.state import V9938

# As 0x0GRB, like the palette registers.
RESET_PALETTE = (
    0x000, 0x000, 0x611, 0x733, 0x117, 0x327, 0x151, 0x627,
    0x171, 0x373, 0x661, 0x664, 0x411, 0x265, 0x555, 0x777,
)  # fmt: skip
GRAPHIC_7_SPRITE_PALETTE = (
    0x000, 0x002, 0x030, 0x032, 0x300, 0x302, 0x330, 0x332,
    0x472, 0x007, 0x070, 0x077, 0x700, 0x707, 0x770, 0x777,
)  # fmt: skip
TMS9918_RGB = (
    0x000000, 0x000000, 0x21C842, 0x5EDC78, 0x5455ED, 0x7D76FC, 0xD4524D, 0x42EBF5,
    0xFC5554, 0xFF7978, 0xD4C154, 0xE6CE80, 0x21B03B, 0xC95BBA, 0xCCCCCC, 0xFFFFFF,
)  # fmt: skip


@inline
def _intensity(level: int) -> int:
    """From three bits to eight, by repeating them."""
    return level * 0b001_001_001 >> 1


@inline
def rgb(grb: int) -> int:
    return _intensity(grb >> 4 & 7) << 16 | _intensity(grb >> 8 & 7) << 8 | _intensity(grb & 7)


@inline
def direct_rgb(byte: int) -> int:
    """GGGRRRBB, where blue's levels are 0, 2, 4 and 7. Arithmetic vectorises, unlike a table."""
    blue = (byte & 3) * 19 >> 3
    return _intensity(byte >> 2 & 7) << 16 | _intensity(byte >> 5) << 8 | _intensity(blue)


@inline
def palette_rgb(vdp: V9938, code: int) -> int:
    return TMS9918_RGB[code] if vdp.tms9918 else rgb(vdp.palette[code])


@compiled
def prepare_colours(vdp: V9938) -> None:
    canvas, backdrop = vdp.canvas, vdp.registers[Register.BACKDROP]
    for code in range(16):
        colour = palette_rgb(vdp, code)
        canvas.colours[code] = canvas.odd_colours[code] = canvas.solid_colours[code] = colour
    if vdp.mode == Mode.GRAPHIC_7:
        canvas.even_border = canvas.odd_border = direct_rgb(backdrop)
        for code in range(16):
            canvas.solid_colours[code] = rgb(GRAPHIC_7_SPRITE_PALETTE[code])
    elif vdp.mode == Mode.GRAPHIC_5:
        canvas.even_border = canvas.colours[backdrop >> 2 & 3]
        canvas.odd_border = canvas.colours[backdrop & 3]
    else:
        canvas.even_border = canvas.odd_border = canvas.colours[backdrop & 15]
    if zero_is_transparent(vdp):
        canvas.colours[0], canvas.odd_colours[0] = canvas.even_border, canvas.odd_border
    canvas.colours_ready = True
