"""Moves the 6845 and the beam on together."""

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import Bytes
from machines.pc.cga import crtc, monitor, pixels
from machines.pc.cga.monitor import FEWEST_LINES, SHORTEST_LINE
from machines.pc.cga.state import LONGEST_LINE, Cga, Mode, character_dots


@inline
def _stretch(cga: Cga) -> int:
    """The characters for which nothing changes."""
    last_dot = LONGEST_LINE - 1 - cga.monitor.x
    to_line_end = 1 + (last_dot // 8 if character_dots(cga) == 8 else last_dot // 16)
    return max(1, min(crtc.characters_to_change(cga.crtc), to_line_end))


@inline
def next_event(cga: Cga) -> int:
    """The earliest that the frame can end."""
    beam = cga.monitor
    soonest = max(FEWEST_LINES - beam.y, 1) * SHORTEST_LINE - min(beam.x, SHORTEST_LINE)
    return cga.time + max(soonest, _stretch(cga) * character_dots(cga))


@compiled
def catch_up(cga: Cga, board: Board, vram: Bytes, now: int) -> None:
    beam, width = cga.monitor, character_dots(cga)
    while cga.time + width <= now:
        characters = min(_stretch(cga), now - cga.time >> (3 if width == 8 else 4))
        dots = characters * width
        if board.picture.enabled:
            pixels.draw(cga, vram, beam.line[beam.x : beam.x + dots])
        if crtc.is_displaying(cga.crtc):
            monitor.note_display(beam, dots)
        cga.time += dots
        beam.x += dots
        horizontal, vertical = crtc.advance(cga.crtc, characters)
        if vertical:
            beam.flyback_due = True
            cga.blink_count = cga.blink_count + 1 & 0xFF
        if beam.x >= (SHORTEST_LINE if horizontal else LONGEST_LINE):
            monitor.end_line(beam, board, not cga.mode & Mode.NO_COLOUR_BURST)
