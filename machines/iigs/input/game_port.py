"""The game port: four buttons, and four timers whose periods the paddles set."""

from typing import Annotated

from machines.core.jit import inline
from machines.core.records import Bytes, Record
from machines.iigs.switches import Io
from machines.iigs.timing import SLOW_CYCLE

# The monitor's PREAD counts once in this time.
STEP = 11 * SLOW_CYCLE
CENTRE = 128
FARTHEST = 255


class GamePort(Record):
    sticks: int  # the host's joysticks: a bit for each of their controls
    buttons: int  # a bit for each, by the low bits of its address
    triggered: int = -(FARTHEST + 1) * STEP
    paddles: Annotated[Bytes, 4]


@inline
def trigger(port: GamePort, cycles: int) -> None:
    port.triggered = cycles


@inline
def peek(port: GamePort, cycles: int, address: int) -> int:
    if address < Io.PADDL0:
        return (port.buttons >> (address & 3) & 1) << 7
    return (cycles < port.triggered + port.paddles[address & 3] * STEP) << 7
