"""The whole machine's record."""

from typing import Annotated

from machines.core.records import UNSAVED, Bytes, Ints, Longs
from machines.cpu.w65816.state import CpuBoard
from machines.iigs.disk.iwm import Iwm
from machines.iigs.input.adb import Adb
from machines.iigs.input.game_port import GamePort
from machines.iigs.rtc import Clock
from machines.iigs.sound.doc import Doc
from machines.iigs.sound.glu import SoundGlu
from machines.iigs.sound.speaker import Speaker
from machines.iigs.timing import LINE
from machines.iigs.video.vgc import Video

PAGE = 0x100
BANK = 0x10000
RAM_SIZE = 128 * BANK
SLOW_RAM_SIZE = 2 * BANK
ROM_SIZE = 4 * BANK
PAGES = 0x10000


class Iigs(CpuBoard):
    switches: int
    shadow: int
    speed: int  # CYAREG
    counted_cycles: int  # the CPU's, when its speed last changed
    counted_time: int  # that time, plus its waits since
    slot_cards: int  # SLTROMSEL: a slot whose bit is set shows its card, and has none
    dma_bank: int
    serial_pointers: Annotated[Ints, 2]  # the SCC's, which is all there is of it
    next_line: int = LINE  # the cycle at which the next that has an event begins
    dozing: bool  # firmware has the CPU wait, until an interrupt or the next half of a frame
    sound_irq: bool  # the DOC's line, as last sampled
    ram_banks: Annotated[int, UNSAVED] = RAM_SIZE // BANK
    rom_banks: Annotated[int, UNSAVED] = 2
    video: Video
    doc: Doc
    glu: SoundGlu
    speaker: Speaker
    adb: Adb
    game_port: GamePort
    clock: Clock
    iwm: Iwm
    # What each page of 256 bytes is at present; see mapping.py.
    read_pages: Annotated[Longs, PAGES, UNSAVED]
    write_pages: Annotated[Longs, PAGES, UNSAVED]
    rom: Annotated[Bytes, ROM_SIZE, UNSAVED]  # banks $FC to $FF
    slow_ram: Annotated[Bytes, SLOW_RAM_SIZE]
    ram: Annotated[Bytes, RAM_SIZE]
