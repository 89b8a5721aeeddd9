"""An Amiga 500's whole state. `cycles` counts CPU clocks: two make a colour clock, or DMA slot."""

from typing import Annotated

from machines.amiga.agnus.state import Agnus, Blitter, Copper
from machines.amiga.cia import Cia
from machines.amiga.denise.state import Denise
from machines.amiga.drive import Drive
from machines.amiga.game_ports import GamePorts
from machines.amiga.keyboard import Keyboard
from machines.amiga.paula.state import Paula
from machines.core.records import UNSAVED, Bytes, Record, Words
from machines.cpu.m68000.state import Board68000

KIB = 1024
PAL_CLOCK, NTSC_CLOCK = 7_093_790, 7_159_090
MOST_CHIP, MOST_SLOW, MOST_FAST, ROM_SIZE = 1024 * KIB, 1536 * KIB, 8192 * KIB, 512 * KIB
DRIVES = 4


class Expansion(Record):
    """The board that carries the fast RAM."""

    configured: bool
    base: int
    size: int  # that answers at `base`: none until the board is configured


class Amiga(Board68000):
    chip_size: Annotated[int, UNSAVED] = MOST_CHIP
    slow_size: Annotated[int, UNSAVED]
    fast_size: Annotated[int, UNSAVED]
    is_ntsc: Annotated[bool, UNSAVED]
    has_own_firmware: Annotated[bool, UNSAVED]
    has_extended_rom: Annotated[bool, UNSAVED]
    overlay: bool = True  # the ROM answers reads in place of chip RAM
    steering: bool  # Python is moving the mouse, and wants a turn after each frame
    expansion: Expansion
    agnus: Agnus
    copper: Copper
    blitter: Blitter
    denise: Denise
    paula: Paula
    cia_a: Cia
    cia_b: Cia
    drive_lines: int = 0xFF  # CIA-B's port B, as the drives last saw it
    drives: Annotated[list[Drive], DRIVES]
    keyboard: Keyboard
    ports: GamePorts
    written: Annotated[Words, 256]  # the last word that each custom register was given
    chip: Annotated[Bytes, MOST_CHIP]
    slow: Annotated[Bytes, MOST_SLOW]
    fast: Annotated[Bytes, MOST_FAST]
    rom: Annotated[Bytes, ROM_SIZE, UNSAVED]
    extended_rom: Annotated[Bytes, ROM_SIZE, UNSAVED]
