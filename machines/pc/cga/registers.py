"""The CGA's ports, 3D0h to 3DFh."""

from enum import IntEnum

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import Bytes
from machines.pc.cga import crtc, scan
from machines.pc.cga.state import Cga, Register

# The bits that each of the 6845's writable registers has.
REGISTER_MASKS = (
    0xFF, 0xFF, 0xFF, 0x0F, 0x7F, 0x1F, 0x7F, 0x7F, 0x03, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
)  # fmt: skip
NOT_DISPLAYING, LIGHT_PEN_LATCHED, LIGHT_PEN_SWITCH_OFF, VERTICAL_SYNC = 0x01, 0x02, 0x04, 0x08
UNDRIVEN = 0xF0


class Port(IntEnum):
    """Below MODE, even ports select a register of the 6845 and odd ones reach it."""

    MODE = 0x8
    COLOUR_SELECT = 0x9
    STATUS = 0xA
    CLEAR_LIGHT_PEN = 0xB
    SET_LIGHT_PEN = 0xC


@inline
def status(cga: Cga) -> int:
    return (
        UNDRIVEN
        | LIGHT_PEN_SWITCH_OFF
        | (0 if crtc.is_displaying(cga.crtc) else NOT_DISPLAYING)
        | (LIGHT_PEN_LATCHED if cga.light_pen_latched else 0)
        | (VERTICAL_SYNC if cga.crtc.sync_lines else 0)
    )


@inline
def _strobe(cga: Cga, port: int) -> None:
    """Reading these ports works as well as writing them."""
    if port == Port.CLEAR_LIGHT_PEN:
        cga.light_pen_latched = False
    elif port == Port.SET_LIGHT_PEN and not cga.light_pen_latched:
        address = cga.crtc.address + cga.crtc.column & crtc.ADDRESS_MASK
        cga.crtc.registers[Register.LIGHT_PEN_HIGH] = address >> 8
        cga.crtc.registers[Register.LIGHT_PEN_LOW] = address & 0xFF
        cga.light_pen_latched = True


@compiled
def read(cga: Cga, board: Board, vram: Bytes, now: int, port: int) -> int:
    scan.catch_up(cga, board, vram, now)
    if port == Port.STATUS:
        return status(cga)
    if port < Port.MODE and port & 1:
        selected = cga.crtc.selected & 0x1F
        return cga.crtc.registers[selected] if selected >= Register.CURSOR_HIGH else 0
    _strobe(cga, port)
    return 0xFF


@compiled
def write(cga: Cga, board: Board, vram: Bytes, now: int, port: int, value: int) -> None:
    scan.catch_up(cga, board, vram, now)
    selected = cga.crtc.selected & 0x1F
    if port == Port.MODE:
        cga.mode = value & 0x3F
    elif port == Port.COLOUR_SELECT:
        cga.colour_select = value & 0x3F
    elif port > Port.MODE:
        _strobe(cga, port)
    elif not port & 1:
        cga.crtc.selected = value & 0x1F
    elif selected < len(REGISTER_MASKS):
        cga.crtc.registers[selected] = value & REGISTER_MASKS[selected]
