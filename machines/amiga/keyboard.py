"""The keyboard: it sends each change to CIA-A's serial register, and waits for a handshake."""

from typing import Annotated

from machines.amiga import cia
from machines.amiga.cia import Cia, Control
from machines.core.jit import inline
from machines.core.records import Bytes, Record

KEY_UP = 0x80
QUEUE = 32
# In cycles: the time that a code takes on the wire, and the 143 ms that a handshake may take.
SENDING, PATIENCE = 7_000, 1_014_000

_ROWS = {
    0x00: "grave 1 2 3 4 5 6 7 8 9 0 minus equals backslash",
    0x0F: "keypad-0 q w e r t y u i o p left-bracket right-bracket",
    0x1D: "keypad-1 keypad-2 keypad-3 a s d f g h j k l semicolon apostrophe",
    0x2D: "keypad-4 keypad-5 keypad-6",
    0x31: "z x c v b n m comma period slash",
    0x3C: "keypad-period keypad-7 keypad-8 keypad-9",
    0x40: "space backspace tab keypad-enter enter esc delete",
    0x4A: "keypad-minus",
    0x4C: "up down right left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10",
    0x5A: "keypad-left-parenthesis keypad-right-parenthesis",
    0x5C: "keypad-slash keypad-asterisk keypad-plus help",
    0x60: "shift right-shift caps-lock ctrl alt right-alt left-amiga right-amiga",
}
CODES = {name: first + n for first, row in _ROWS.items() for n, name in enumerate(row.split())}
RESET_CHORD = ("ctrl", "left-amiga", "right-amiga")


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
