"""The data book's names for ports, registers, bits and modes."""

from enum import IntEnum


class Port(IntEnum):
    VRAM = 0
    CONTROL = 1  # reads the status
    PALETTE = 2
    INDIRECT = 3


class Register(IntEnum):
    MODE_0 = 0
    MODE_1 = 1
    NAME_TABLE = 2
    COLOUR_TABLE_LOW = 3
    PATTERN_TABLE = 4
    SPRITE_ATTRIBUTES_LOW = 5
    SPRITE_PATTERNS = 6
    BACKDROP = 7  # and the text colour
    MODE_2 = 8
    MODE_3 = 9
    COLOUR_TABLE_HIGH = 10
    SPRITE_ATTRIBUTES_HIGH = 11
    BLINK_COLOURS = 12
    BLINK_PERIOD = 13
    VRAM_BANK = 14
    STATUS_POINTER = 15
    PALETTE_POINTER = 16
    REGISTER_POINTER = 17
    ADJUST = 18
    INTERRUPT_LINE = 19
    SCROLL = 23
    SX = 32  # these six take two registers each, low byte first
    SY = 34
    DX = 36
    DY = 38
    NX = 40
    NY = 42
    CLR = 44
    ARG = 45
    CMR = 46


class Status(IntEnum):
    FRAME = 0
    LINE = 1
    FLAGS = 2
    COLLISION_X_LOW = 3
    COLLISION_X_HIGH = 4
    COLLISION_Y_LOW = 5
    COLLISION_Y_HIGH = 6
    COLOUR = 7
    BORDER_X_LOW = 8
    BORDER_X_HIGH = 9


# R#0
IE1 = 0x10  # line interrupt
M5_M4_M3 = 0x0E
# R#1
BL = 0x40  # the display is on
IE0 = 0x20  # frame interrupt
M1 = 0x10
M2 = 0x08
SI = 0x02  # sprites of 16 by 16
MAG = 0x01
# R#8
TP = 0x20  # colour 0 is a colour, not transparent
SPD = 0x02  # no sprites
# R#9
LN = 0x80  # 212 lines
IL = 0x08  # interlace
EO = 0x04  # the two fields show two pages
NT = 0x02  # 50 Hz
# R#17
AII = 0x80  # no auto-increment
# R#45
MXC = 0x40  # expansion RAM for the CPU,
MXD = 0x20  # for the destination
MXS = 0x10  # and for the source
DIY = 0x08  # upwards
DIX = 0x04  # leftwards
EQ = 0x02  # search for another colour than CLR
MAJ = 0x01  # a line's long side is vertical

# S#0
F = 0x80  # the display period has ended
FIFTH = 0x40  # too many sprites on a line
C = 0x20  # sprites have collided
SPRITE_NUMBER = 0x1F
# S#1
FH = 0x01  # the line of R#19 has ended
# S#2
TR = 0x80  # ready to transfer
VR = 0x40  # vertical retrace
HR = 0x20  # horizontal retrace
BD = 0x10  # the search has found its colour
ALWAYS_SET = 0x0C
ODD_FIELD = 0x02
CE = 0x01  # a command is executing

# A sprite's colour byte
EC = 0x80  # 32 pixels to the left
CC = 0x40  # combines with the sprite before
IC = 0x20  # doesn't collide


class Mode(IntEnum):
    """M5 down to M1, as a number."""

    GRAPHIC_1 = 0x00
    TEXT_1 = 0x01
    MULTICOLOUR = 0x02
    STRIPES = 0x03  # this and the next three: undocumented, and on the TMS9918 only
    BANKED_TEXT = 0x05
    BANKED_MULTICOLOUR = 0x06
    BANKED_STRIPES = 0x07
    GRAPHIC_2 = 0x04
    GRAPHIC_3 = 0x08
    TEXT_2 = 0x09
    GRAPHIC_4 = 0x0C
    GRAPHIC_5 = 0x10
    GRAPHIC_6 = 0x14
    GRAPHIC_7 = 0x1C


class Opcode(IntEnum):
    """The high half of R#46."""

    STOP = 0
    POINT = 4
    PSET = 5
    SRCH = 6
    LINE = 7
    LMMV = 8
    LMMM = 9
    LMCM = 10
    LMMC = 11
    HMMV = 12
    HMMM = 13
    YMMM = 14
    HMMC = 15


class Logic(IntEnum):
    """The low three bits of R#46."""

    IMP = 0
    AND = 1
    OR = 2
    EOR = 3
    NOT = 4


SKIP_TRANSPARENT = 0x08  # makes TIMP of IMP, and so on
