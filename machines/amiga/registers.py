"""The custom chips' registers and their bits, under the Hardware Reference Manual's names."""

from enum import IntEnum


class Register(IntEnum):
    """Offsets from $DFF000. Of a row of like registers, only the first is named."""

    BLTDDAT = 0x000
    DMACONR = 0x002
    VPOSR = 0x004
    VHPOSR = 0x006
    DSKDATR = 0x008
    JOY0DAT = 0x00A
    JOY1DAT = 0x00C
    CLXDAT = 0x00E
    ADKCONR = 0x010
    POT0DAT = 0x012
    POT1DAT = 0x014
    POTGOR = 0x016
    SERDATR = 0x018
    DSKBYTR = 0x01A
    INTENAR = 0x01C
    INTREQR = 0x01E
    DSKPTH = 0x020
    DSKPTL = 0x022
    DSKLEN = 0x024
    DSKDAT = 0x026
    REFPTR = 0x028
    VPOSW = 0x02A
    VHPOSW = 0x02C
    COPCON = 0x02E
    SERDAT = 0x030
    SERPER = 0x032
    POTGO = 0x034
    JOYTEST = 0x036
    BLTCON0 = 0x040
    BLTCON1 = 0x042
    BLTAFWM = 0x044
    BLTALWM = 0x046
    BLTCPTH = 0x048
    BLTCPTL = 0x04A
    BLTBPTH = 0x04C
    BLTBPTL = 0x04E
    BLTAPTH = 0x050
    BLTAPTL = 0x052
    BLTDPTH = 0x054
    BLTDPTL = 0x056
    BLTSIZE = 0x058
    BLTCON0L = 0x05A
    BLTSIZV = 0x05C
    BLTSIZH = 0x05E
    BLTCMOD = 0x060
    BLTBMOD = 0x062
    BLTAMOD = 0x064
    BLTDMOD = 0x066
    BLTCDAT = 0x070
    BLTBDAT = 0x072
    BLTADAT = 0x074
    DSKSYNC = 0x07E
    COP1LCH = 0x080
    COP1LCL = 0x082
    COP2LCH = 0x084
    COP2LCL = 0x086
    COPJMP1 = 0x088
    COPJMP2 = 0x08A
    COPINS = 0x08C
    DIWSTRT = 0x08E
    DIWSTOP = 0x090
    DDFSTRT = 0x092
    DDFSTOP = 0x094
    DMACON = 0x096
    CLXCON = 0x098
    INTENA = 0x09A
    INTREQ = 0x09C
    ADKCON = 0x09E
    AUD0LCH = 0x0A0
    AUD0LCL = 0x0A2
    AUD0LEN = 0x0A4
    AUD0PER = 0x0A6
    AUD0VOL = 0x0A8
    AUD0DAT = 0x0AA
    BPL1PTH = 0x0E0
    BPL1PTL = 0x0E2
    BPLCON0 = 0x100
    BPLCON1 = 0x102
    BPLCON2 = 0x104
    BPL1MOD = 0x108
    BPL2MOD = 0x10A
    BPL1DAT = 0x110
    SPR0PTH = 0x120
    SPR0PTL = 0x122
    SPR0POS = 0x140
    SPR0CTL = 0x142
    SPR0DATA = 0x144
    SPR0DATB = 0x146
    COLOR00 = 0x180
    BEAMCON0 = 0x1DC
    DIWHIGH = 0x1E4
    NOOP = 0x1FE


SET = 0x8000  # in DMACON, INTENA, INTREQ and ADKCON: set the other bits named, or clear them
LOW_HALF = 2  # of the offset of a pointer's register


class Dma(IntEnum):
    AUD0EN = 0x0001
    AUD1EN = 0x0002
    AUD2EN = 0x0004
    AUD3EN = 0x0008
    DSKEN = 0x0010
    SPREN = 0x0020
    BLTEN = 0x0040
    COPEN = 0x0080
    BPLEN = 0x0100
    DMAEN = 0x0200
    BLTPRI = 0x0400
    BZERO = 0x2000
    BBUSY = 0x4000


class Interrupt(IntEnum):
    TBE = 0x0001
    DSKBLK = 0x0002
    SOFT = 0x0004
    PORTS = 0x0008
    COPER = 0x0010
    VERTB = 0x0020
    BLIT = 0x0040
    AUD0 = 0x0080
    AUD1 = 0x0100
    AUD2 = 0x0200
    AUD3 = 0x0400
    RBF = 0x0800
    DSKSYN = 0x1000
    EXTER = 0x2000
    INTEN = 0x4000


class Bplcon0(IntEnum):
    LACE = 0x0004
    DBLPF = 0x0400
    HOMOD = 0x0800
    BPU = 0x7000
    HIRES = 0x8000


class Adkcon(IntEnum):
    USE0V1 = 0x0001
    USE0P1 = 0x0010
    FAST = 0x0100
    WORDSYNC = 0x0400


class Bltcon0(IntEnum):
    LF = 0x00FF
    USED = 0x0100
    USEC = 0x0200
    USEB = 0x0400
    USEA = 0x0800


class Bltcon1(IntEnum):
    LINE = 0x01
    DESC = 0x02
    FCI = 0x04
    IFE = 0x08
    EFE = 0x10
    # The same bits in line mode.
    SING = 0x02
    AUL = 0x04
    SUL = 0x08
    SUD = 0x10
    SIGN = 0x40


# Rows of registers: the first, what replaces its number, the numbers, and the distance between.
_ROWS = (
    ("AUD0", "AUD{}", range(4), 0x10),
    ("BPL1PT", "BPL{}PT", range(1, 7), 4),
    ("BPL1DAT", "BPL{}DAT", range(1, 7), 2),
    ("SPR0PT", "SPR{}PT", range(8), 4),
    ("SPR0POS", "SPR{}POS", range(8), 8),
    ("SPR0CTL", "SPR{}CTL", range(8), 8),
    ("SPR0DAT", "SPR{}DAT", range(8), 8),
    ("COLOR00", "COLOR{:02}", range(32), 2),
)

NAMES: dict[int, str] = {register.value: register.name for register in Register} | {
    register + distance * place: register.name.replace(first, spelling.format(number))
    for first, spelling, numbers, distance in _ROWS
    for register in Register
    if register.name.startswith(first)
    for place, number in enumerate(numbers)
}
