"""The soft switches and registers in page $C0, under Apple's names."""

from enum import IntEnum


class Io(IntEnum):
    KBD = 0xC000
    CLR80COL = 0xC000
    SET80COL = 0xC001
    CLR80VID = 0xC00C
    SET80VID = 0xC00D
    CLRALTCHAR = 0xC00E
    SETALTCHAR = 0xC00F
    KBDSTRB = 0xC010
    RDVBLBAR = 0xC019
    RD80VID = 0xC01F
    MONOCOLOR = 0xC021
    TBCOLOR = 0xC022
    VGCINT = 0xC023
    MOUSEDATA = 0xC024
    KEYMODREG = 0xC025
    DATAREG = 0xC026
    KMSTATUS = 0xC027
    NEWVIDEO = 0xC029
    LANGSEL = 0xC02B
    SLTROMSEL = 0xC02D
    VERTCNT = 0xC02E
    HORIZCNT = 0xC02F
    SPKR = 0xC030
    DISKREG = 0xC031
    SCANINT = 0xC032
    CLOCKDATA = 0xC033
    CLOCKCTL = 0xC034
    SHADOW = 0xC035
    CYAREG = 0xC036
    DMAREG = 0xC037
    SCCBREG = 0xC038
    SCCAREG = 0xC039
    SOUNDCTL = 0xC03C
    SOUNDDATA = 0xC03D
    SOUNDADRL = 0xC03E
    SOUNDADRH = 0xC03F
    INTEN = 0xC041
    INTFLAG = 0xC046
    CLRVBLINT = 0xC047
    TXTCLR = 0xC050
    TXTSET = 0xC051
    MIXCLR = 0xC052
    MIXSET = 0xC053
    TXTPAGE1 = 0xC054
    TXTPAGE2 = 0xC055
    LORES = 0xC056
    HIRES = 0xC057
    SETAN3 = 0xC05F
    BUTN3 = 0xC060
    BUTN0 = 0xC061
    BUTN1 = 0xC062
    BUTN2 = 0xC063
    PADDL0 = 0xC064
    PADDL3 = 0xC067
    STATEREG = 0xC068
    PTRIG = 0xC070
    LANGUAGE_CARD = 0xC080  # sixteen switches
    IWM = 0xC0E0  # likewise


class Switch(IntEnum):
    """The bits of `Iigs.switches`. Its low byte is STATEREG."""

    INTCXROM = 0x01
    ROMBANK = 0x02
    LCBANK2 = 0x04
    RDROM = 0x08
    RAMWRT = 0x10
    RAMRD = 0x20
    PAGE2 = 0x40
    ALTZP = 0x80
    STORE80 = 0x100
    SLOTC3ROM = 0x200
    LCWRITE = 0x400
    HIRES = 0x800
    TEXT = 0x1000
    MIXED = 0x2000
    VID80 = 0x4000
    ALTCHAR = 0x8000
    AN0 = 0x10000
    AN1 = 0x20000
    AN2 = 0x40000
    AN3 = 0x80000
    LCPREWRITE = 0x100000  # one of the two reads that enable writing has been made


class Inhibit(IntEnum):
    """SHADOW: each bit stops the copying of an area's writes to banks $E0 and $E1."""

    TEXT1 = 0x01
    HIRES1 = 0x02
    HIRES2 = 0x04
    SUPER_HIRES = 0x08
    AUXILIARY_HIRES = 0x10
    TEXT2 = 0x20
    IOLC = 0x40  # plain RAM in place of I/O, ROM and the language card


class NewVideo(IntEnum):
    BANK_LATCH = 0x01
    MONOCHROME = 0x20  # of double hi-res
    LINEAR = 0x40
    SUPER_HIRES = 0x80


class VgcInterrupt(IntEnum):
    SCAN_ENABLE = 0x02
    SECOND_ENABLE = 0x04
    SCAN = 0x20
    SECOND = 0x40
    ANY = 0x80


class MegaInterrupt(IntEnum):
    """INTEN and INTFLAG."""

    IRQ_LINE = 0x01
    VBL = 0x08
    QUARTER = 0x10


FAST_SPEED = 0x80  # in CYAREG
