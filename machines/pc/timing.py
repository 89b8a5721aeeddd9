"""The 14.318 MHz crystal, from which every clock of a PC is divided. A tick is one CGA dot."""

HERTZ = 14_318_180
MILLISECOND = HERTZ // 1000
TICKS_PER_TIMER_CLOCK = 12

# The CPU's clock by its name in MHz, in sixths of the crystal's.
SIXTHS = 6
CPU_SPEEDS = {"4.77": 2, "7.16": 3, "9.54": 4, "14.3": 6, "28.6": 12, "57.3": 24}
