"""The MSX's record."""

from enum import IntEnum
from typing import Annotated

from machines.core.records import UNSAVED, Bytes
from machines.cpu.z80.state import Z80Board
from machines.msx import psg
from machines.msx.ppi import Ppi
from machines.msx.psg import Psg
from machines.msx.rtc import Rtc
from machines.msx.slots import Slots
from machines.msx.v9938 import V9938

CLOCK_RATE = 3_579_545


class FirstVoice(IntEnum):
    PSG = 0
    CLICK = PSG + psg.CHANNELS
    SCC = CLICK + 1  # of the first cartridge; the second's follow


class Msx(Z80Board):
    is_msx2: Annotated[bool, UNSAVED]  # an MSX1 has no clock chip and no RAM mapper
    serves_traps: Annotated[bool, UNSAVED]  # some of the built-in firmware is fitted
    debug_mode: int
    joysticks: Annotated[Bytes, 2]  # a bit for each switch that is closed
    ppi: Ppi
    psg: Psg
    rtc: Rtc
    vdp: V9938
    slots: Slots
