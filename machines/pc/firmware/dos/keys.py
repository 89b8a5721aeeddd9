"""The console's keyboard: characters, edited lines, and Ctrl-C."""

from typing import TYPE_CHECKING

from machines.core.steps import RESULT, Outcome, step
from machines.cpu.i8088.state import linear
from machines.pc.firmware import bios_data
from machines.pc.firmware.dos import guest
from machines.pc.firmware.dos.ansi import BACKSPACE, RETURN, SPACE, TAB, show_plain
from machines.pc.firmware.dos.state import BREAK_FLAG, DATA_SEGMENT

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

CTRL_C, CTRL_Z, ESCAPE = 0x03, 0x1A, 0x1B
F1, F3, F6, LEFT, RIGHT = 0x3B00, 0x3D00, 0x4000, 0x4B00, 0x4D00
BREAK_KEY = 0x0000  # what a BIOS buffers for Ctrl-Break
BREAK_FLAG_AT = linear(DATA_SEGMENT, BREAK_FLAG)
KEYBOARD_VECTOR = 0x16 * 4


def buffered_key(dos: "Dos") -> int:
    head = dos.memory.word(bios_data.KEY_HEAD)
    is_empty = head == dos.memory.word(bios_data.KEY_TAIL)
    return guest.NO_KEY if is_empty else dos.memory.word(linear(bios_data.DATA_SEGMENT, head))


def discard(dos: "Dos") -> None:
    dos.memory.set_word(bios_data.KEY_HEAD, dos.memory.word(bios_data.KEY_TAIL))
    dos.state.console.second_code = None


def is_break_pending(dos: "Dos") -> bool:
    return bool(dos.memory.byte(BREAK_FLAG_AT)) or buffered_key(dos) & 0xFF == CTRL_C


@step
def raise_break(dos: "Dos") -> Outcome:
    dos.memory.set_byte(BREAK_FLAG_AT, 0)
    discard(dos)
    return [show_plain(b"^C\r\n"), call_break_handler()]


@step
def call_break_handler(dos: "Dos") -> Outcome:
    dos.abandon_call()
    return guest.enter(dos.cpu, guest.Routine.RAISE_BREAK)


@step
def is_waiting(dos: "Dos") -> Outcome:
    """Whether a character could be read at once."""
    if dos.state.console.second_code is not None:
        return True
    if dos.memory.pointer(KEYBOARD_VECTOR)[0] == bios_data.ROM_SEGMENT:
        return buffered_key(dos) != guest.NO_KEY  # nobody has hooked it, so save the trip
    return [guest.peek_key(), is_key(RESULT)]


@step
def is_key(dos: "Dos", key: int) -> Outcome:
    return key != guest.NO_KEY


@step
def read_character(dos: "Dos", may_break: bool) -> Outcome:
    """A key that has no character gives 0, and then its scan code."""
    console = dos.state.console
    if console.second_code is None:
        return [guest.read_key(), take_character(RESULT, may_break)]
    code, console.second_code = console.second_code, None
    return code


@step
def take_character(dos: "Dos", key: int, may_break: bool) -> Outcome:
    if key == BREAK_KEY or key & 0xFF == CTRL_C:
        dos.memory.set_byte(BREAK_FLAG_AT, 0)
        return raise_break() if may_break else CTRL_C
    if key & 0xFF == 0:
        dos.state.console.second_code = key >> 8
    return key & 0xFF


def _echoed(text: bytes) -> bytes:
    return b"".join(
        b" " if code == TAB else bytes([code] if code >= SPACE else [ord("^"), code | 0x40])
        for code in text
    )


@step
def read_line(dos: "Dos", line: bytes, longest: int, template: bytes) -> Outcome:
    """Gives the line without its carriage return."""
    return [guest.read_key(), edit_line(RESULT, line, longest, template)]


@step
def edit_line(dos: "Dos", key: int, line: bytes, longest: int, template: bytes) -> Outcome:
    code = key & 0xFF
    if key == BREAK_KEY or code == CTRL_C:
        return raise_break()
    if code == RETURN:
        return [show_plain(b"\r"), give(line)]
    if code in (BACKSPACE, ESCAPE) or key == LEFT:
        edited = b"" if code == ESCAPE else line[:-1]
        echo = b"\b \b" * len(_echoed(line[len(edited) :]))
    else:
        rest = template[len(line) :]
        special = {F1: rest[:1], RIGHT: rest[:1], F3: rest, F6: bytes([CTRL_Z])}
        edited = (line + (bytes([code]) if code else special.get(key, b"")))[:longest]
        echo = _echoed(edited[len(line) :])
    return [show_plain(echo), read_line(edited, longest, template)]


@step
def give(dos: "Dos", value: bytes | int) -> Outcome:
    return value
