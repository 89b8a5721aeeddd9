"""Text, lo-res and hi-res, single and double, as an RGB monitor shows them."""

from machines.core.jit import compiled, inline
from machines.core.picture import fill
from machines.core.records import Bytes, Longs
from machines.iigs.state import BANK, Iigs
from machines.iigs.switches import NewVideo, Switch
from machines.iigs.video.vgc import COLOURS, DOTS, GLYPH_HEIGHT

COLUMNS, ROWS = 40, 24
TEXT_PAGE = 0x400
HIRES_PAGE = 0x2000
FIRST_MIXED_LINE = 160
FLASH_FRAMES = 16
WHITE = 15
# Hi-res colours by a byte's top bit and the column's lowest: violet, green, blue, orange.
HIRES_COLOURS = (3, 12, 6, 9)


@inline
def row_offset(text_row: int) -> int:
    """Within a page."""
    return (text_row & 7) * 0x80 + (text_row >> 3) * COLUMNS


@inline
def shows_page_2(switches: int) -> bool:
    return switches & (Switch.PAGE2 | Switch.STORE80) == Switch.PAGE2


@inline
def shows_text(switches: int, line: int) -> bool:
    return switches & Switch.TEXT != 0 or (
        switches & Switch.MIXED != 0 and line >= FIRST_MIXED_LINE
    )


@inline
def glyph_of(code: int, alternate: bool) -> int:
    """A screen byte's place in the font."""
    if code >= 0xA0 or (alternate and 0x60 <= code < 0x80):
        return code & 0x7F
    if alternate and 0x40 <= code < 0x60:
        return code & 0x1F
    return code & 0x3F if code & 0x20 else code & 0x1F | 0x40


@inline
def _glyph_row(m: Iigs, code: int, line: int) -> int:
    alternate = m.switches & Switch.ALTCHAR != 0
    glyph = glyph_of(code, alternate)
    dots = m.video.font[glyph * GLYPH_HEIGHT + (line & GLYPH_HEIGHT - 1)]
    is_flashing = code >= 0x40 and not alternate
    if code >= 0x80 or glyph < 0x20 or (is_flashing and m.frames & FLASH_FRAMES):
        return dots
    return ~dots


@compiled
def _draw_text(m: Iigs, main: Bytes, auxiliary: Bytes, line: int, pixels: Longs) -> None:
    ink, paper = COLOURS[m.video.text_colours >> 4 & 15], COLOURS[m.video.text_colours & 15]
    for column in range(COLUMNS):
        cell, dots = pixels[14 * column :][:14], _glyph_row(m, main[column], line)
        if m.switches & Switch.VID80:
            dots = dots << 7 | _glyph_row(m, auxiliary[column], line) & 0x7F
            for x in range(14):
                cell[x] = ink if dots >> x & 1 else paper
        else:
            for x in range(14):
                cell[x] = ink if dots >> (x >> 1) & 1 else paper


@inline
def _rotated(colour: int) -> int:
    """Auxiliary memory is shown a quarter of a colour cycle early."""
    return (colour << 1 | colour >> 3) & 15


@compiled
def _draw_lores(main: Bytes, auxiliary: Bytes, shift: int, double: bool, pixels: Longs) -> None:
    for column in range(COLUMNS):
        right = main[column] >> shift & 15
        left = _rotated(auxiliary[column] >> shift & 15) if double else right
        fill(pixels[14 * column :][:7], COLOURS[left])
        fill(pixels[14 * column + 7 :][:7], COLOURS[right])


@compiled
def _draw_hires(data: Bytes, in_colour: bool, pixels: Longs) -> None:
    """A lone dot is coloured, as is a gap between two dots. Dots together are white."""
    before = 0
    for column in range(COLUMNS):
        byte, after = data[column], data[column + 1] & 1 if column < COLUMNS - 1 else 0
        dots, before = after << 8 | (byte & 0x7F) << 1 | before, byte >> 6 & 1
        for bit in range(7):
            x, near = 7 * column + bit, dots >> bit & 7
            colour = WHITE if near & 2 else 0
            if in_colour and (near == 0b010 or near == 0b101):
                colour = HIRES_COLOURS[byte >> 6 & 2 | (x ^ near) & 1]
            pixels[2 * x] = pixels[2 * x + 1] = COLOURS[colour]


@compiled
def _draw_double_hires(
    main: Bytes, auxiliary: Bytes, dots: Bytes, in_colour: bool, pixels: Longs
) -> None:
    """A dot's colour is the four dots around it, each in its place in the colour cycle."""
    for column in range(COLUMNS):
        both = (main[column] & 0x7F) << 7 | auxiliary[column] & 0x7F
        for bit in range(14):
            dots[14 * column + bit] = both >> bit & 1
    colour = dots[0] << 1 | dots[1] << 2
    for x in range(DOTS):
        place = x + 3 & 3
        colour = colour & ~(1 << place) | dots[x + 2] << place
        pixels[x] = COLOURS[colour & 15 if in_colour else dots[x] * WHITE & 15]


@compiled
def draw(m: Iigs, line: int, pixels: Longs) -> None:
    switches, video = m.switches, m.video
    is_text = shows_text(switches, line)
    is_hires = switches & Switch.HIRES != 0 and not is_text
    page = HIRES_PAGE if is_hires else TEXT_PAGE
    start = page * (1 + shows_page_2(switches)) + row_offset(line >> 3)
    start += (line & 7) * TEXT_PAGE if is_hires else 0
    main, auxiliary = m.slow_ram[start:][:COLUMNS], m.slow_ram[BANK + start :][:COLUMNS]
    double = switches & (Switch.VID80 | Switch.AN3) == Switch.VID80
    in_colour = not video.new_video & NewVideo.MONOCHROME or switches & Switch.AN3 != 0
    if is_text:
        _draw_text(m, main, auxiliary, line, pixels)
    elif not is_hires:
        _draw_lores(main, auxiliary, line & 4, double, pixels)
    elif double:
        _draw_double_hires(main, auxiliary, video.dots, in_colour, pixels)
    else:
        _draw_hires(main, in_colour, pixels)
