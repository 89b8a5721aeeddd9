"""From video memory to RGBI dots."""

from machines.core.jit import compiled, inline
from machines.core.records import Bytes
from machines.pc.cga import crtc as counters
from machines.pc.cga.state import VRAM_SIZE, Cga, Mode, Register, character_dots, register_pair

BLUE, GREEN, RED, INTENSITY = 1, 2, 4, 8
BRIGHT_PALETTE, BLUE_PALETTE = 0x10, 0x20  # colour select; its low bits are a colour
BLINKING = 0x80  # in an attribute
CURSOR_BLINK, TEXT_BLINK = 0x08, 0x10  # bits of the frame count
CURSOR_MODE, CURSOR_OFF, CURSOR_SLOW = 0x60, 0x20, 0x60
BANK_SIZE = VRAM_SIZE // 2  # graphics keep odd scan lines in the second half


@inline
def graphics_colour(cga: Cga, pixel: int) -> int:
    """A pixel's two bits drive the green and red guns, and the palette supplies the rest."""
    if pixel == 0:
        return cga.colour_select & 0xF
    if cga.mode & Mode.NO_COLOUR_BURST:
        blue = pixel & 1
    else:
        blue = BLUE if cga.colour_select & BLUE_PALETTE else 0
    return pixel * GREEN | blue | (INTENSITY if cga.colour_select & BRIGHT_PALETTE else 0)


@inline
def _fill(dots: Bytes, colour: int) -> None:
    for x in range(len(dots)):
        dots[x] = colour


@inline
def _spread(dots: Bytes, at: int, pattern: int, width: int, ink: int, paper: int) -> None:
    """Eight bits over `width` dots."""
    cell = dots[at : at + width]
    for x in range(width):
        cell[x] = ink if pattern & 0x80 >> x * 8 // width else paper


@inline
def _cursor_address(cga: Cga) -> int:
    """-1 while it doesn't show."""
    style = cga.crtc.registers[Register.CURSOR_START] & CURSOR_MODE
    is_off = style == CURSOR_OFF or (style == CURSOR_SLOW and cga.blink_count & TEXT_BLINK != 0)
    if is_off or not cga.crtc.in_cursor_lines or cga.blink_count & CURSOR_BLINK:
        return -1
    return register_pair(cga.crtc, Register.CURSOR_HIGH)


@inline
def _draw_text(cga: Cga, vram: Bytes, dots: Bytes, width: int) -> None:
    first, scan_line = cga.crtc.address + cga.crtc.column, cga.crtc.scan_line & 7
    cursor, can_blink = _cursor_address(cga), cga.mode & Mode.BLINK != 0
    is_dark = cga.blink_count & TEXT_BLINK != 0
    for n in range(len(dots) // width):
        at = 2 * (first + n) & VRAM_SIZE - 2
        pattern, attribute = cga.font[vram[at] * 8 + scan_line], vram[at + 1]
        if can_blink and attribute & BLINKING:
            attribute &= ~BLINKING
            pattern = 0 if is_dark else pattern
        if first + n & counters.ADDRESS_MASK == cursor:
            pattern = 0xFF
        _spread(dots, n * width, pattern, width, attribute & 0xF, attribute >> 4)


@inline
def _draw_graphics(cga: Cga, vram: Bytes, dots: Bytes, one_bit: bool) -> None:
    first = 2 * (cga.crtc.address + cga.crtc.column)
    bank = vram[(cga.crtc.scan_line & 1) * BANK_SIZE :][:BANK_SIZE]
    colours = 0
    for pixel in range(4):
        colours |= graphics_colour(cga, pixel) << 8 * pixel
    for n in range(len(dots) // 8):
        byte = bank[first + n & BANK_SIZE - 1]
        if one_bit:
            _spread(dots, 8 * n, byte, 8, colours & 0xF, 0)
        else:
            cell = dots[8 * n : 8 * n + 8]
            for x in range(8):
                cell[x] = colours >> 8 * (byte >> 6 - (x & 6) & 3) & 0xF


@compiled
def draw(cga: Cga, vram: Bytes, dots: Bytes) -> None:
    """From the 6845's present position, for a whole number of characters."""
    mode = cga.mode
    background = 0 if mode & Mode.ONE_BIT_PIXELS else cga.colour_select & 0xF
    if not counters.is_displaying(cga.crtc):
        _fill(dots, background)
    elif not mode & Mode.VIDEO_ENABLE:
        _fill(dots, background if mode & Mode.GRAPHICS else 0)
    elif not mode & Mode.GRAPHICS:
        if character_dots(cga) == 8:
            _draw_text(cga, vram, dots, 8)
        else:
            _draw_text(cga, vram, dots, 16)
    elif mode & Mode.ONE_BIT_PIXELS:
        _draw_graphics(cga, vram, dots, True)
    else:
        _draw_graphics(cga, vram, dots, False)
