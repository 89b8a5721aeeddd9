"""What sets the screen modes apart."""

from machines.core.jit import inline
from machines.msx.v9938.names import LN, M1, M2, M5_M4_M3, TP, Mode, Register
from machines.msx.v9938.state import V9938

TEXT_WIDTH = 240
TEXT_INDENT = 9  # pixels from where a graphic mode starts


@inline
def selected_mode(vdp: V9938) -> int:
    """As the registers have it; `vdp.mode` follows at the next line."""
    low = vdp.registers[Register.MODE_1]
    return (vdp.registers[Register.MODE_0] & M5_M4_M3) << 1 | (low & M2) >> 2 | (low & M1) >> 4


@inline
def is_text(mode: int) -> bool:
    return mode == Mode.TEXT_1 or mode == Mode.TEXT_2 or mode == Mode.BANKED_TEXT


@inline
def is_bitmap(mode: int) -> bool:
    return mode in (Mode.GRAPHIC_4, Mode.GRAPHIC_5, Mode.GRAPHIC_6, Mode.GRAPHIC_7)


@inline
def is_planar(mode: int) -> bool:
    return mode & Mode.GRAPHIC_6 == Mode.GRAPHIC_6


@inline
def is_wide(mode: int) -> bool:
    return mode == Mode.TEXT_2 or mode == Mode.GRAPHIC_5 or mode == Mode.GRAPHIC_6


@inline
def sprite_mode(vdp: V9938) -> int:
    """1, 2, or 0 where there are no sprites."""
    mode = vdp.mode
    if mode == Mode.GRAPHIC_3 or is_bitmap(mode):
        return 2
    if mode == Mode.GRAPHIC_1 or mode == Mode.GRAPHIC_2 or mode == Mode.MULTICOLOUR:
        return 1
    return int(mode == Mode.BANKED_MULTICOLOUR and vdp.tms9918)


@inline
def display_lines(vdp: V9938) -> int:
    return 212 if vdp.registers[Register.MODE_3] & LN else 192


@inline
def zero_is_transparent(vdp: V9938) -> bool:
    return not vdp.registers[Register.MODE_2] & TP
