"""The 83-key keyboard, and the shift register that receives its codes. Time is in crystal ticks.

A real XT delivers nothing more until a program clears the register. Programs written on an AT
only read it, so here that is enough, and the last code stays readable as it does there.
"""

from typing import Annotated

from machines.core.board import NEVER
from machines.core.jit import compiled, inline
from machines.core.records import Bytes, Record
from machines.pc.timing import MILLISECOND

RELEASED = 0x80
SELF_TEST_PASSED = 0xAA
BUFFER_SIZE = 32
CODE_TIME = 2 * MILLISECOND
RESET_TIME = 10 * MILLISECOND  # of a clock line held low
REPEAT_DELAY = 500 * MILLISECOND
REPEAT_PERIOD = 92 * MILLISECOND


class Keyboard(Record):
    buffer: Annotated[Bytes, BUFFER_SIZE]
    first: int
    waiting: int
    repeated_code: int
    repeat_at: int = NEVER
    next_code_at: int  # NEVER until the last has been taken
    code: int
    interrupt: bool
    clearing: bool
    clock_low_since: int = NEVER


@inline
def _send(keyboard: Keyboard, code: int) -> None:
    if keyboard.waiting < BUFFER_SIZE:
        keyboard.buffer[(keyboard.first + keyboard.waiting) % BUFFER_SIZE] = code & 0xFF
        keyboard.waiting += 1


def set_key(keyboard: Keyboard, now: int, code: int, down: bool) -> None:
    _send(keyboard, code if down else code | RELEASED)
    if down:
        keyboard.repeated_code, keyboard.repeat_at = code, now + REPEAT_DELAY
    elif code == keyboard.repeated_code:
        keyboard.repeat_at = NEVER


@inline
def _next_delivery(keyboard: Keyboard) -> int:
    is_free = keyboard.waiting > 0 and not keyboard.clearing and keyboard.clock_low_since == NEVER
    return keyboard.next_code_at if is_free else NEVER


@inline
def next_event(keyboard: Keyboard) -> int:
    return min(keyboard.repeat_at, _next_delivery(keyboard))


@compiled
def catch_up(keyboard: Keyboard, now: int) -> bool:
    """Whether a code arrived."""
    if now >= keyboard.repeat_at:
        keyboard.repeat_at = now + REPEAT_PERIOD
        if not keyboard.waiting:
            _send(keyboard, keyboard.repeated_code)
    if now < _next_delivery(keyboard):
        return False
    keyboard.code = keyboard.buffer[keyboard.first % BUFFER_SIZE]
    keyboard.first = (keyboard.first + 1) % BUFFER_SIZE
    keyboard.waiting -= 1
    keyboard.interrupt, keyboard.next_code_at = True, NEVER
    return True


@inline
def read(keyboard: Keyboard, now: int) -> int:
    keyboard.next_code_at = min(keyboard.next_code_at, now + CODE_TIME)
    return keyboard.code & 0xFF


@compiled
def set_lines(keyboard: Keyboard, now: int, clock: bool, clear: bool) -> None:
    keyboard.clearing = clear
    if clear:
        keyboard.interrupt = False
        keyboard.next_code_at = min(keyboard.next_code_at, now + CODE_TIME)
        if keyboard.code == SELF_TEST_PASSED:
            keyboard.code = 0  # or a BIOS would report a stuck key
    if not clock:
        keyboard.clock_low_since = min(keyboard.clock_low_since, now)
        return
    if now - keyboard.clock_low_since >= RESET_TIME:
        keyboard.waiting, keyboard.repeat_at, keyboard.next_code_at = 0, NEVER, now + CODE_TIME
        _send(keyboard, SELF_TEST_PASSED)
    keyboard.clock_low_since = NEVER
