"""The keyboard: it sends each change to CIA-A's serial register, and waits for a handshake."""

from typing import Annotated

from machines.amiga import cia
from machines.amiga.cia import Cia, Control
from machines.amiga.keys import CODES, RESET_CHORD
from machines.core.jit import inline
from machines.core.records import Bytes, Record

KEY_UP = 0x80
QUEUE = 32
# In cycles: the time that a code takes on the wire, and the 143 ms that a handshake may take.
SENDING, PATIENCE = 7_000, 1_014_000


class Keyboard(Record):
    ready_at: int
    first: int
    count: int
    queue: Annotated[Bytes, QUEUE]
    down: Annotated[Bytes, KEY_UP]


def set_key(keyboard: Keyboard, name: str, down: bool) -> None:
    code = CODES[name]
    if name == "caps-lock":  # it reports its lamp, not its key
        if not down:
            return
        down = not keyboard.down[code]
    keyboard.down[code] = down
    if keyboard.count < QUEUE:
        keyboard.queue[(keyboard.first + keyboard.count) % QUEUE] = code | KEY_UP * (not down)
        keyboard.count += 1


def asks_for_reset(keyboard: Keyboard) -> bool:
    return all(keyboard.down[CODES[name]] for name in RESET_CHORD)


@inline
def send(keyboard: Keyboard, receiver: Cia, cycles: int) -> None:
    """On the wire a code is inverted, with its top bit last."""
    if keyboard.count and cycles >= keyboard.ready_at and not receiver.a.control & Control.SPMODE:
        code = keyboard.queue[keyboard.first & QUEUE - 1]
        cia.receive(receiver, ~(code << 1 | code >> 7) & 0xFF)
        keyboard.first, keyboard.count = keyboard.first + 1 & QUEUE - 1, keyboard.count - 1
        keyboard.ready_at = cycles + PATIENCE


@inline
def acknowledge(keyboard: Keyboard, cycles: int) -> None:
    keyboard.ready_at = min(keyboard.ready_at, cycles + SENDING)
