"""What every chip does between one scan line and the next."""

from machines.amiga import cia, cia_wiring, drive, game_ports, keyboard
from machines.amiga.agnus import bitplanes, copper, sprites
from machines.amiga.agnus.beam import frame_lines, line_end
from machines.amiga.agnus.state import LINE_SLOTS, NO_SLOT, RESERVED, Agnus
from machines.amiga.denise import drawing
from machines.amiga.denise.state import WIDTH, first_line, visible_lines
from machines.amiga.paula import audio, disk, interrupts, serial
from machines.amiga.registers import Bplcon0, Interrupt
from machines.amiga.state import Amiga
from machines.core.board import finish_frame, leave
from machines.core.jit import compiled, inline
from machines.core.picture import row, shown_row

REFRESH_SLOTS = (0x01, 0x03, 0x05, 0xE2)
FIRST_DISK_SLOT, DISK_SLOTS = 0x07, 3
FIRST_AUDIO_SLOT = 0x0D


@inline
def _neighbour_slots(agnus: Agnus) -> int:
    """The length of the line before or after. At 60 Hz, short and long ones alternate."""
    return LINE_SLOTS + (not agnus.is_pal and agnus.line_slots == LINE_SLOTS)


@inline
def _own_row(agnus: Agnus, y: int) -> int:
    return 2 * y + (agnus.is_woven and not agnus.began_long)


@inline
def _mend_line_before(m: Amiga, y: int) -> None:
    agnus = m.agnus
    length = 2 * _neighbour_slots(agnus)
    if drawing.reaches_back(m.denise, length) and 0 <= y < visible_lines(agnus.is_pal):
        own = _own_row(agnus, y)
        drawing.redraw_border(m.denise, row(m.picture, own)[:WIDTH], length)
        if not agnus.is_woven:
            drawing.redraw_border(m.denise, row(m.picture, own ^ 1)[:WIDTH], length)


@inline
def _show_line(m: Amiga) -> None:
    """Each line is two rows of the picture; an interlaced one keeps the other field's row."""
    agnus, picture = m.agnus, m.picture
    y = agnus.v - first_line(agnus.is_pal)
    is_seen = picture.enabled and 0 <= y < visible_lines(agnus.is_pal)
    if picture.enabled:
        _mend_line_before(m, y - 1)
    own = _own_row(agnus, y)
    pixels = row(picture, own)[:WIDTH]
    drawing.finish_line(m.denise, pixels, is_seen)
    if is_seen:
        other = shown_row(picture, own ^ 1)[:WIDTH] if agnus.is_woven else pixels
        row(picture, own ^ 1)[:WIDTH] = other


@compiled
def _next_frame(m: Amiga) -> None:
    agnus = m.agnus
    finish_frame(m, WIDTH, 2 * visible_lines(agnus.is_pal))
    agnus.v, agnus.is_pal = 0, agnus.wants_pal
    is_laced = agnus.bplcon0 & Bplcon0.LACE != 0
    agnus.long_frame ^= is_laced
    agnus.is_woven = is_laced and agnus.long_frame != agnus.began_long
    agnus.began_long = agnus.long_frame
    interrupts.request(m, Interrupt.VERTB, agnus.line_start)
    copper.jump(m, 0, 0)
    cia.count_time(m.cia_a)
    for unit in m.drives:
        if drive.settle(unit, agnus.line_start):
            cia_wiring.follow_heads(m, agnus.line_start)
    if m.steering:
        leave(m)


@inline
def _reserve(agnus: Agnus, slot: int, is_taken: bool) -> None:
    agnus.owners[slot] = agnus.owners[slot] & ~RESERVED | RESERVED * is_taken


@inline
def _serve_paula(m: Amiga, cycles: int) -> None:
    words = disk.begin_line(m, cycles)
    for n in range(DISK_SLOTS):
        _reserve(m.agnus, FIRST_DISK_SLOT + 2 * n, DISK_SLOTS - n <= words)
    served = audio.begin_line(m, cycles)
    for n in range(audio.CHANNELS):
        _reserve(m.agnus, FIRST_AUDIO_SLOT + 2 * n, served >> n & 1 != 0)
    serial.catch_up(m, cycles)


@compiled
def next_line(m: Amiga) -> None:
    agnus = m.agnus
    sprites.fetch_until(m, NO_SLOT)
    bitplanes.fetch_until(m, NO_SLOT)
    _show_line(m)
    agnus.line_start = cycles = line_end(agnus)
    agnus.line_slots = _neighbour_slots(agnus)
    agnus.h = 0
    agnus.v += 1
    if agnus.v >= frame_lines(agnus):
        _next_frame(m)
    bitplanes.begin_line(agnus)
    sprites.begin_line(agnus)
    copper.schedule(m, 0)
    for slot in REFRESH_SLOTS:
        agnus.owners[slot] |= RESERVED
    _serve_paula(m, cycles)
    cia.count_time(m.cia_b)
    keyboard.send(m.keyboard, m.cia_a, cycles)
    game_ports.roll(m.ports, agnus.v)
    cia_wiring.follow_interrupts(m, cycles)
