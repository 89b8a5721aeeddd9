"""The whole machine as one record."""

from typing import Annotated

from machines.core.board import NEVER
from machines.core.jit import inline
from machines.core.records import OVERLAY, UNSAVED, Bytes, offset_of
from machines.cpu.i8088.state import I8088Board
from machines.pc.cga.state import VRAM_SIZE, Cga
from machines.pc.dma import Dma
from machines.pc.floppy.controller import Fdc
from machines.pc.game_port import GamePort
from machines.pc.keyboard import Keyboard
from machines.pc.pic import Pic
from machines.pc.pit import Counter
from machines.pc.timing import SIXTHS

RAM_SIZE = 640 * 1024
VRAM_START = 0xB8000
VRAM_END = 0xC0000  # it appears twice
ADDRESS_SPACE = 1 << 20


class Pc(I8088Board):
    # The address space in order, so that code is fetched from any part of it without a branch.
    ram: Annotated[Bytes, RAM_SIZE]
    unmapped: Annotated[Bytes, VRAM_START - RAM_SIZE, UNSAVED]
    vram: Annotated[Bytes, VRAM_SIZE]
    roms: Annotated[Bytes, ADDRESS_SPACE - VRAM_START - VRAM_SIZE, UNSAVED]
    everything: Annotated[Bytes, OVERLAY]

    cpu_sixths: Annotated[int, UNSAVED] = 2
    # Where the built-in firmware lies. There, an ESC instruction calls its Python half.
    firmware_start: Annotated[int, UNSAVED]
    firmware_end: Annotated[int, UNSAVED]
    port_b: int  # of the 8255
    pic: Pic
    counters: Annotated[list[Counter], 3]
    dma: Dma
    keyboard: Keyboard
    game_port: GamePort
    fdc: Fdc
    cga: Cga


MEMORY_AT = offset_of(Pc, "ram")


@inline
def ticks(m: Pc) -> int:
    """The time by the crystal."""
    return m.cycles * SIXTHS // m.cpu_sixths


@inline
def cycles_at(m: Pc, time: int) -> int:
    """The first cycle at which that many ticks have passed."""
    return NEVER if time >= NEVER >> 8 else (time * m.cpu_sixths + SIXTHS - 1) // SIXTHS
