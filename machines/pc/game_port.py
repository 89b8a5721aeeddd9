"""The game adapter, with two sticks that are either centred or at an end. Time is in ticks."""

from typing import Annotated

from machines.core.jit import compiled
from machines.core.keys import JOYSTICK_CONTROLS
from machines.core.records import Ints, Record
from machines.pc.timing import MILLISECOND

UP, DOWN, LEFT, RIGHT, FIRE, FIRE2 = (1 << bit for bit in range(len(JOYSTICK_CONTROLS)))
# Each axis is a one-shot that lasts 24 µs, plus 11 µs for each kilohm of up to 100.
SHORTEST_PULSE = 24 * MILLISECOND // 1000
HALF_TRAVEL = 550 * MILLISECOND // 1000
FIRST_BUTTON = 0x10


class GamePort(Record):
    held: Annotated[Ints, 2]
    pulse_ends: Annotated[Ints, 4]


def set_switch(port: GamePort, stick: int, bit: int, down: bool) -> None:
    port.held[stick] = port.held[stick] | bit if down else port.held[stick] & ~bit


@compiled
def trigger(port: GamePort, now: int) -> None:
    for axis in range(4):
        held = port.held[axis >> 1]
        less, more = (UP, DOWN) if axis & 1 else (LEFT, RIGHT)
        position = 1 + (held & more != 0) - (held & less != 0)
        if now >= port.pulse_ends[axis]:
            port.pulse_ends[axis] = now + SHORTEST_PULSE + position * HALF_TRAVEL


@compiled
def read(port: GamePort, now: int) -> int:
    value = 0
    for line in range(4):
        if now < port.pulse_ends[line]:
            value |= 1 << line
        if not port.held[line >> 1] & (FIRE2 if line & 1 else FIRE):
            value |= FIRST_BUTTON << line
    return value
