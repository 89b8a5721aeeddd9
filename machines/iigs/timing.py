"""The board's time, in ticks of its 28.6 MHz crystal.

The hardware stretches one slow cycle of each line by four ticks. Here the ticks are that much
longer instead, so a line is a whole number of equal slow cycles and keeps its true duration.
"""

from machines.core.jit import inline

SLOW_CYCLE = 28
# Ten ticks, and the tenth of its time that the CPU loses to refreshing RAM.
FAST_CYCLE = 11
LINE_CYCLES = 65
LINE = LINE_CYCLES * SLOW_CYCLE
LINES = 262
FRAME = LINES * LINE
CLOCK_RATE = 28_636_360 * LINE // (LINE + 4)

BLANKING_CYCLES = 25  # a line begins with these
VERTICAL_BLANK_LINE = 192
FIRST_LINE = 222  # a frame begins just below the bottom border


@inline
def scan_line(cycles: int) -> int:
    return (cycles // LINE + FIRST_LINE) % LINES


@inline
def line_cycle(cycles: int) -> int:
    return cycles % LINE // SLOW_CYCLE
