"""When lines are drawn: each all at once, as the beam leaves its horizontal blanking."""

from machines.core.board import NEVER, finish_frame
from machines.core.jit import compiled, inline
from machines.core.picture import fill, row
from machines.iigs.state import Iigs
from machines.iigs.switches import NewVideo
from machines.iigs.timing import BLANKING_CYCLES, LINE, SLOW_CYCLE, VERTICAL_BLANK_LINE, scan_line
from machines.iigs.video import apple2, super_hires
from machines.iigs.video.vgc import (
    COLOURS,
    DOTS,
    HEIGHT,
    LEFT,
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    TOP,
    WIDTH,
    paint_border,
)

MARGIN = (SCREEN_WIDTH - DOTS) // 2
BLANKING = BLANKING_CYCLES * SLOW_CYCLE


@inline
def resume(m: Iigs) -> None:
    """A run begins, and the picture may have been switched on or off."""
    if not m.picture.enabled:
        m.video.next_drawing = NEVER
    elif m.video.next_drawing == NEVER:
        m.video.next_drawing = (m.cycles + LINE - BLANKING) // LINE * LINE + BLANKING


@compiled
def draw_line(m: Iigs) -> None:
    video, line = m.video, scan_line(m.video.next_drawing)
    video.next_drawing += LINE
    if line >= SCREEN_HEIGHT:
        return
    pixels = row(m.picture, TOP + line)[LEFT : LEFT + SCREEN_WIDTH]
    border = COLOURS[video.border & 15]
    if video.new_video & NewVideo.SUPER_HIRES:
        super_hires.draw(video, m.slow_ram, line, pixels)
    elif line < VERTICAL_BLANK_LINE:
        fill(pixels[:MARGIN], border)
        apple2.draw(m, line, pixels[MARGIN : MARGIN + DOTS])
        fill(pixels[MARGIN + DOTS :], border)
    else:
        fill(pixels, border)


@compiled
def finish(m: Iigs, cycles: int) -> None:
    paint_border(m.video, m, cycles)
    finish_frame(m, WIDTH, HEIGHT)
