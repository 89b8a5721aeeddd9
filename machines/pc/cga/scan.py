"""Moves the 6845 and the beam on together."""

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import Bytes
from machines.pc.cga import crtc, monitor, pixels
from machines.pc.cga.monitor import FEWEST_LINES, MOST_LINES, SHORTEST_LINE
from machines.pc.cga.state import LONGEST_LINE, Cga, Mode, Monitor, Register, character_dots


@inline
def _stretch(cga: Cga) -> int:
    """The characters for which nothing changes."""
    last_dot = LONGEST_LINE - 1 - cga.monitor.x
    to_line_end = 1 + (last_dot // 8 if character_dots(cga) == 8 else last_dot // 16)
    return max(1, min(crtc.characters_to_change(cga.crtc), to_line_end))


@inline
def _dots_to_line(beam: Monitor, line: int) -> int:
    """At least."""
    return max(line - beam.y, 1) * SHORTEST_LINE - min(beam.x, SHORTEST_LINE)


@inline
def next_event(cga: Cga) -> int:
    """The earliest that the frame can end, unless a register is written first."""
    beam, width = cga.monitor, character_dots(cga)
    to_sync = 0 if beam.flyback_due else crtc.characters_to_vertical_sync(cga.crtc) * width
    soonest = min(max(to_sync, _dots_to_line(beam, FEWEST_LINES)), _dots_to_line(beam, MOST_LINES))
    return cga.time + max(soonest, _stretch(cga) * width)


@inline
def _start_vertical_sync(cga: Cga) -> None:
    cga.monitor.flyback_due = True
    cga.blink_count = cga.blink_count + 1 & 0xFF


@inline
def _skip_lines(cga: Cga, board: Board, now: int) -> None:
    """The same as `catch_up` does, a whole line at a time, while nobody looks."""
    registers, width = cga.crtc.registers, character_dots(cga)
    length = (registers[Register.HORIZONTAL_TOTAL] + 1) * width
    left, shown = length - cga.crtc.column * width, registers[Register.HORIZONTAL_DISPLAYED] * width
    if cga.crtc.showing_columns or not SHORTEST_LINE <= length <= LONGEST_LINE:
        return
    while cga.time + length <= now:
        cga.time += length
        if crtc.skip_line(cga.crtc):
            _start_vertical_sync(cga)
        if cga.crtc.showing_rows:
            monitor.note_display(cga.monitor, left, shown)
        monitor.end_line(cga.monitor, board, False)


@compiled
def catch_up(cga: Cga, board: Board, vram: Bytes, now: int) -> None:
    beam, width = cga.monitor, character_dots(cga)
    while cga.time + width <= now:
        characters = min(_stretch(cga), now - cga.time >> (3 if width == 8 else 4))
        dots = characters * width
        if board.picture.enabled:
            pixels.draw(cga, vram, beam.line[beam.x : beam.x + dots])
        if crtc.is_displaying(cga.crtc):
            monitor.note_display(beam, beam.x, dots)
        cga.time += dots
        beam.x += dots
        horizontal, vertical = crtc.advance(cga.crtc, characters)
        if vertical:
            _start_vertical_sync(cga)
        if beam.x >= (SHORTEST_LINE if horizontal else LONGEST_LINE):
            monitor.end_line(beam, board, not cga.mode & Mode.NO_COLOUR_BURST)
            if not board.picture.enabled and crtc.is_at_regular_sync(cga.crtc):
                _skip_lines(cga, board, now)
