"""The character calls, which go through the standard handles."""

from typing import TYPE_CHECKING

from machines.core.steps import RESULT, Outcome, step
from machines.pc.firmware.dos import handles, keys
from machines.pc.firmware.dos.calls import plain_call
from machines.pc.firmware.dos.errors import DosError
from machines.pc.firmware.dos.handles import file_of, is_console
from machines.pc.firmware.dos.state import OpenFile
from machines.pc.memory import SEGMENT_SIZE

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

INPUT, OUTPUT = 0, 1
READY = 0xFF
WANTS_INPUT = 0xFF


def _standard(dos: "Dos", handle: int) -> OpenFile:
    try:
        return file_of(dos, handle)
    except DosError:
        return OpenFile("NUL")


def has_input(dos: "Dos", file: OpenFile) -> Outcome:
    if is_console(file):
        return keys.is_waiting()
    return keys.give(file.position < handles.size_of(dos, file))


def _input(dos: "Dos", may_break: bool) -> Outcome:
    if is_console(file := _standard(dos, INPUT)):
        return keys.read_character(may_break)
    return keys.give(next(iter(handles.read_from(dos, file, 1)), keys.CTRL_Z))


def write_output(dos: "Dos", text: bytes) -> Outcome:
    return handles.write_to(dos, _standard(dos, OUTPUT), text)


@step
def report_status(dos: "Dos", is_ready: bool) -> None:
    dos.frame.al = READY if is_ready else 0


@step
def report_character(dos: "Dos", code: int, echoes: bool) -> Outcome:
    dos.frame.al = code
    return write_output(dos, bytes([code])) if echoes else None


@plain_call(0x01, 0x07, 0x08)
def read_character(dos: "Dos", ah: int) -> Outcome:
    return [_input(dos, may_break=ah != 0x07), report_character(RESULT, ah == 0x01)]


@plain_call(0x02)
def write_character(dos: "Dos", dl: int) -> Outcome:
    if keys.is_break_pending(dos):
        return keys.raise_break()
    dos.frame.al = dl
    return write_output(dos, bytes([dl]))


@plain_call(0x03)
def read_auxiliary(dos: "Dos") -> None:
    """There is no serial port."""
    dos.frame.al = keys.CTRL_Z


@plain_call(0x04, 0x05)
def write_auxiliary_or_printer(dos: "Dos", dl: int) -> None:
    dos.frame.al = dl


@plain_call(0x06)
def direct_console(dos: "Dos", dl: int) -> Outcome:
    if dl == WANTS_INPUT:
        return [has_input(dos, _standard(dos, INPUT)), read_if_ready(RESULT)]
    dos.frame.al = dl
    return write_output(dos, bytes([dl]))


@step
def read_if_ready(dos: "Dos", is_ready: bool) -> Outcome:
    dos.frame.al, dos.frame.zero = 0, not is_ready
    return [_input(dos, may_break=False), report_character(RESULT, False)] if is_ready else None


@plain_call(0x09)
def write_string(dos: "Dos", ds: int, dx: int) -> Outcome:
    if keys.is_break_pending(dos):
        return keys.raise_break()
    dos.frame.al = ord("$")
    return write_output(dos, dos.memory.read_far(ds, dx, SEGMENT_SIZE).partition(b"$")[0])


@plain_call(0x0A)
def read_line(dos: "Dos", ds: int, dx: int) -> Outcome:
    room, length = dos.memory.read_far(ds, dx, 2)
    if room == 0:
        return None
    if is_console(file := _standard(dos, INPUT)):
        template = dos.memory.read_far(ds, dx + 2, length if length < room else 0)
        return [keys.read_line(b"", room - 1, template), store_line(RESULT)]
    line = b""
    while (code := handles.read_from(dos, file, 1)) not in (b"", b"\r"):
        line += code.strip(b"\n")
    return store_line(line[: room - 1])


@step
def store_line(dos: "Dos", line: bytes) -> None:
    dos.memory.write_far(dos.frame.ds, dos.frame.dx + 1, bytes([len(line)]) + line + b"\r")


@plain_call(0x0B)
def input_status(dos: "Dos") -> Outcome:
    if keys.is_break_pending(dos):
        return keys.raise_break()
    return [has_input(dos, _standard(dos, INPUT)), report_status(RESULT)]


@plain_call(0x0C)
def flush_and_read(dos: "Dos", al: int, ds: int, dx: int) -> Outcome:
    keys.discard(dos)
    dos.frame.al = 0
    if al in (0x01, 0x07, 0x08):
        return read_character(dos, al)
    if al == 0x06:
        return direct_console(dos, dos.frame.dl)
    return read_line(dos, ds, dx) if al == 0x0A else None
