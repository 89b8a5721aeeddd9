"""The 8255 as the MSX wires it: slot selection on port A, the keyboard on B and C, the key click.

Not emulated: the 8255's other modes and directions, which the MSX can't use, and the cassette.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, inline
from machines.core.records import Bytes, Record
from machines.core.sound import Sound, set_level

SET_MODE = 0x80
USUAL_MODE = 0x82
CLICK_LEVEL = 5470  # against psg.FULL_LEVEL


class PortC(IntEnum):
    ROW = 0x0F
    MOTOR_OFF = 0x10
    CASSETTE_OUT = 0x20
    CAPS_LAMP_OFF = 0x40
    CLICK = 0x80


class Ppi(Record):
    cycles: int
    port_c: int
    mode: int = USUAL_MODE
    pressed: Annotated[Bytes, 16]  # a bit for each key that is down, by row


@inline
def read_keys(ppi: Ppi) -> int:
    return ppi.pressed[ppi.port_c & PortC.ROW] ^ 0xFF


@compiled
def catch_up(ppi: Ppi, sound: Sound, voice: int, cycles: int) -> None:
    set_level(sound, voice, ppi.cycles, CLICK_LEVEL if ppi.port_c & PortC.CLICK else 0)
    ppi.cycles = cycles


@inline
def write_control(ppi: Ppi, value: int) -> None:
    """Sets the mode, or one bit of port C."""
    if value & SET_MODE:
        ppi.mode = value
    else:
        bit = value >> 1 & 7
        ppi.port_c = ppi.port_c & ~(1 << bit) | (value & 1) << bit


def registers(ppi: Ppi) -> dict[str, int | str]:
    return {
        "keyboard row": ppi.port_c & PortC.ROW,
        "keys": read_keys(ppi),
        "motor": "off" if ppi.port_c & PortC.MOTOR_OFF else "on",
        "caps lamp": "off" if ppi.port_c & PortC.CAPS_LAMP_OFF else "on",
        "click": int(ppi.port_c & PortC.CLICK != 0),
    }
