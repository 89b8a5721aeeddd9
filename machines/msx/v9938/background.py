"""One line of each screen mode, without border or sprites."""

from machines.core.jit import compiled, inline
from machines.core.picture import fill
from machines.core.records import Bytes, Longs
from machines.msx.v9938 import vram
from machines.msx.v9938.colours import direct_rgb
from machines.msx.v9938.modes import TEXT_INDENT, TEXT_WIDTH, is_bitmap, is_planar, is_text
from machines.msx.v9938.names import EO, Mode, Register
from machines.msx.v9938.state import DISPLAY_WIDTH, V9938

COLUMNS = 32
TEXT_1_FIRST_NAME = 0xC00  # where its counter starts, so 1 KB tables work with a 12-bit index
ROW_BYTES = 128  # of a bitmap, in each bank
ODD_PAGE = 0x8000
UNDEFINED_MODE_COLOUR = 15


@inline
def _expand(pixels: Longs, count: int, pattern: int, ink: int, paper: int) -> None:
    for x in range(count):
        pixels[x] = ink if pattern & 0x80 >> x else paper


@inline
def text_name_address(vdp: V9938, row: int, column: int) -> int:
    index = row * 80 + column if vdp.mode == Mode.TEXT_2 else TEXT_1_FIRST_NAME + row * 40 + column
    return vram.in_table(vram.name_table(vdp), index, 12)


@inline
def names_of_line(vdp: V9938, line: int) -> Bytes:
    start = vram.in_table(vram.name_table(vdp), (line >> 3) * COLUMNS, 10)
    return vdp.vram[start : start + COLUMNS]


@inline
def pattern_bank(vdp: V9938, line: int) -> int:
    """With M3 each third of the screen has patterns of its own."""
    if vdp.mode == Mode.GRAPHIC_3 or vdp.mode & Mode.GRAPHIC_2:
        return vram.in_table(vram.pattern_table(vdp), line >> 6 << 11, 13)
    return vram.in_table(vram.pattern_table(vdp), 0, 11)


@inline
def _blinks(vdp: V9938, row: int, column: int) -> bool:
    flags = vdp.vram[vram.in_table(vram.colour_table(vdp), row * 10 + (column >> 3), 9)]
    return bool(flags & 0x80 >> (column & 7))


@compiled
def _draw_text(vdp: V9938, line: int, pixels: Longs) -> None:
    """Scrolling turns each character over in its place; the rows stay."""
    colours, row = vdp.canvas.colours, line >> 3
    patterns = pattern_bank(vdp, line) | (line + vdp.registers[Register.SCROLL]) & 7
    plain, blink = vdp.registers[Register.BACKDROP], vdp.registers[Register.BLINK_COLOURS]
    if blink >> 4 == 0:
        blink |= blink << 4
    blinking = vdp.blink_on and vdp.mode == Mode.TEXT_2
    for column in range(len(pixels) // 6):
        if blinking and _blinks(vdp, row, column):
            ink, paper = vdp.canvas.solid_colours[blink >> 4], vdp.canvas.solid_colours[blink & 15]
        else:
            ink, paper = colours[plain >> 4], colours[plain & 15]
        pattern = vdp.vram[patterns | vdp.vram[text_name_address(vdp, row, column)] << 3]
        _expand(pixels[6 * column : 6 * column + 6], 6, pattern, ink, paper)


@compiled
def _draw_stripes(vdp: V9938, pixels: Longs) -> None:
    colours, code = vdp.canvas.colours, vdp.registers[Register.BACKDROP]
    for x in range(0, TEXT_WIDTH, 6):
        _expand(pixels[x : x + 6], 6, 0xF0, colours[code >> 4], colours[code & 15])


@inline
def tile_addresses(vdp: V9938, line: int, name: int) -> tuple[int, int]:
    """Of the pattern and the colours of one line of a tile in GRAPHIC 1 to 3."""
    patterns, colours = vram.pattern_table(vdp), vram.colour_table(vdp)
    if vdp.mode == Mode.GRAPHIC_1:
        return vram.in_table(patterns, name << 3 | line & 7, 11), vram.in_table(
            colours, name >> 3, 6
        )
    if vdp.tms9918:
        patterns &= colours | ~0x7FF  # there R#3 masks the name for both tables
    index = line >> 6 << 11 | name << 3 | line & 7
    return vram.in_table(patterns, index, 13), vram.in_table(colours, index, 13)


@compiled
def _draw_tiles(vdp: V9938, line: int, pixels: Longs) -> None:
    colours, names = vdp.canvas.colours, names_of_line(vdp, line)
    for column in range(COLUMNS):
        pattern, colour = tile_addresses(vdp, line, names[column])
        code = vdp.vram[colour]
        cell = pixels[8 * column : 8 * column + 8]
        _expand(cell, 8, vdp.vram[pattern], colours[code >> 4], colours[code & 15])


@compiled
def _draw_multicolour(vdp: V9938, line: int, pixels: Longs) -> None:
    colours, names = vdp.canvas.colours, names_of_line(vdp, line)
    patterns = pattern_bank(vdp, line) | line >> 2 & 7
    for column in range(COLUMNS):
        code = vdp.vram[patterns | names[column] << 3]
        _expand(
            pixels[8 * column : 8 * column + 8], 8, 0xF0, colours[code >> 4], colours[code & 15]
        )


@inline
def _draw_nibbles(colours: Longs, row: Bytes, pixels: Longs, stride: int) -> None:
    for n in range(ROW_BYTES):
        byte = row[n]
        pixels[stride * n] = colours[byte >> 4]
        pixels[stride * n + 1] = colours[byte & 15]


@compiled
def draw_bitmap_row(vdp: V9938, start: int, pixels: Longs) -> None:
    """`start` is the row's physical address."""
    colours, odd_colours = vdp.canvas.colours, vdp.canvas.odd_colours
    row = vdp.vram[start : start + ROW_BYTES]
    other_bank = start | vram.SECOND_BANK
    odd_bytes = vdp.vram[other_bank : other_bank + ROW_BYTES]
    if vdp.mode == Mode.GRAPHIC_4:
        _draw_nibbles(colours, row, pixels[:256], 2)
    elif vdp.mode == Mode.GRAPHIC_5:
        line = pixels[:512]
        for n in range(ROW_BYTES):
            byte = row[n]
            line[4 * n], line[4 * n + 1] = colours[byte >> 6], odd_colours[byte >> 4 & 3]
            line[4 * n + 2], line[4 * n + 3] = colours[byte >> 2 & 3], odd_colours[byte & 3]
    elif vdp.mode == Mode.GRAPHIC_6:
        _draw_nibbles(colours, row, pixels[:512], 4)
        _draw_nibbles(colours, odd_bytes, pixels[2:512], 4)
    else:
        line = pixels[:256]
        for n in range(ROW_BYTES):
            line[2 * n], line[2 * n + 1] = direct_rgb(row[n]), direct_rgb(odd_bytes[n])


@inline
def _bitmap_row(vdp: V9938, line: int) -> int:
    """Blinking and the even field both swap an odd page for the one before."""
    start = vram.in_table(vram.name_table(vdp), line * ROW_BYTES, 15)
    if vdp.blink_on or (vdp.registers[Register.MODE_3] & EO and not vdp.beam.odd_field):
        start &= ~ODD_PAGE
    return start & ~vram.SECOND_BANK if is_planar(vdp.mode) else start


@compiled
def draw_background(vdp: V9938, line: int, pixels: Longs) -> None:
    """`pixels` is 256 long, or 512 in a wide mode. `line` isn't scrolled yet."""
    mode, scrolled = vdp.mode, (line + vdp.registers[Register.SCROLL]) & 0xFF
    if is_bitmap(mode):
        draw_bitmap_row(vdp, _bitmap_row(vdp, scrolled), pixels)
    elif mode == Mode.GRAPHIC_1 or mode == Mode.GRAPHIC_2 or mode == Mode.GRAPHIC_3:
        _draw_tiles(vdp, scrolled, pixels[:DISPLAY_WIDTH])
    elif mode == Mode.MULTICOLOUR or (mode == Mode.BANKED_MULTICOLOUR and vdp.tms9918):
        _draw_multicolour(vdp, scrolled, pixels)
    elif mode == Mode.TEXT_1 or mode == Mode.TEXT_2 or vdp.tms9918:
        scale = len(pixels) // DISPLAY_WIDTH
        left, right = TEXT_INDENT * scale, (TEXT_INDENT + TEXT_WIDTH) * scale
        fill(pixels[:left], vdp.canvas.even_border)
        fill(pixels[right:], vdp.canvas.even_border)
        if is_text(mode):
            _draw_text(vdp, line & 0xFF, pixels[left:right])
        else:
            _draw_stripes(vdp, pixels[left:right])
    else:
        fill(pixels, vdp.canvas.colours[UNDEFINED_MODE_COLOUR])
