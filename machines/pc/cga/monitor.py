"""The monitor: it follows the sync pulses where they come at about the right time.

The picture is the usual 640 by 200 dots. It grows to take in the overscan for as long as a
program displays something there.
"""

from machines.core.board import Board, finish_frame
from machines.core.jit import compiled, inline
from machines.core.picture import fill, row
from machines.pc.cga import colours
from machines.pc.cga.state import Monitor

# A standard picture has 912 dots by 262 lines.
SHORTEST_LINE = 848
FEWEST_LINES, MOST_LINES = 240, 320
# Where the BIOS's modes put their display, from the sync pulses.
LEFT, TOP, WIDTH, HEIGHT = 192, 37, 640, 200
SIDE_OVERSCAN, TOP_OVERSCAN = 64, 20
STEADY_FRAMES = 12  # a mode change disturbs fewer


@inline
def window(monitor: Monitor) -> tuple[int, int, int, int]:
    """The picture's left, top, width and height."""
    if monitor.shows_overscan or monitor.always_overscan:
        width, height = WIDTH + 2 * SIDE_OVERSCAN, HEIGHT + 2 * TOP_OVERSCAN
        return LEFT - SIDE_OVERSCAN, TOP - TOP_OVERSCAN, width, height
    return LEFT, TOP, WIDTH, HEIGHT


@inline
def note_display(monitor: Monitor, x: int, dots: int) -> None:
    inside = LEFT <= x <= LEFT + WIDTH - dots and TOP <= monitor.y < TOP + HEIGHT
    monitor.overflowed = monitor.overflowed or not inside


@compiled
def _show_line(monitor: Monitor, board: Board, has_burst: bool) -> None:
    left, top, width, height = window(monitor)
    if top <= monitor.y < top + height:
        for x in range(monitor.x, left + width + colours.MARGIN):
            monitor.line[x] = 0
        pixels = row(board.picture, monitor.y - top)[:width]
        if monitor.is_composite:
            colours.show_composite(monitor.line[left - colours.MARGIN :], pixels, has_burst)
        else:
            colours.show_rgb(monitor.line[left:], pixels)


@compiled
def _fly_back(monitor: Monitor, board: Board) -> None:
    _, top, width, height = window(monitor)
    if board.picture.enabled:
        for y in range(monitor.y - top, height):
            fill(row(board.picture, y)[:width], 0)
    finish_frame(board, width, height)
    is_fitting = monitor.overflowed == monitor.shows_overscan
    monitor.frames_unchanged = 0 if is_fitting else monitor.frames_unchanged + 1
    if monitor.frames_unchanged >= STEADY_FRAMES:
        monitor.shows_overscan, monitor.frames_unchanged = monitor.overflowed, 0
    monitor.y, monitor.overflowed = 0, False


@inline
def end_line(monitor: Monitor, board: Board, has_burst: bool) -> None:
    if board.picture.enabled:
        _show_line(monitor, board, has_burst)
    monitor.x, monitor.y = 0, monitor.y + 1
    if monitor.y >= (FEWEST_LINES if monitor.flyback_due else MOST_LINES):
        _fly_back(monitor, board)
    monitor.flyback_due = False
