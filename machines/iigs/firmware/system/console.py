"""GS/OS's console driver: writing, reading raw keys or an edited line, and its settings."""

import enum
import struct
from dataclasses import dataclass, field

from machines.core.steps import RESULT, Outcome, step
from machines.iigs.firmware.system import System, SystemData, keyboard
from machines.iigs.firmware.system.calling import CallError, give, pause
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.keyboard import Key
from machines.iigs.firmware.system.terminal import ON, Terminal

CYCLES_PER_CHARACTER = 150
RAW_MODE = NO_WAIT = 0x8000
LONGEST_LINE = 254
_INTERRUPTS = 0x2000  # in a terminator
_CURSOR = ord(" ")  # inverse


class Request(enum.IntEnum):
    """Each number is one of DStatus's, and one of DControl's."""

    WAIT_STATUS = 0x0004
    GET_TEXT_PORT = SET_INPUT_PORT = 0x8000
    GET_INPUT_PORT = SET_TERMINATORS = 0x8001
    GET_TERMINATORS = RESTORE_TEXT_PORT = 0x8002
    SAVE_TEXT_PORT = SET_READ_MODE = 0x8003
    GET_SCREEN_CHARACTER = SET_DEFAULT_STRING = 0x8004
    GET_READ_MODE = ABORT_INPUT = 0x8005
    GET_DEFAULT_STRING = 0x8006


class Input(enum.IntEnum):
    """Offsets in the input port's record."""

    ENTRY_TYPE = 4
    EXIT_TYPE = 5
    LAST_CHARACTER = 6
    CURSOR = 10
    SIZE = 17


@dataclass
class ConsoleInput(SystemData):
    mode: int = 0
    wait_status: int = 0
    port: bytes = b" \x80".ljust(Input.SIZE, b"\0")
    terminator_mask: int = 0x00FF
    terminators: list[int] = field(default_factory=lambda: [keyboard.RETURN])
    default: bytes = b""
    is_interrupted: bool = False  # the next Read goes on with `line`
    line: bytes = b""
    cursor: int = 0


def write(system: System, data: bytes) -> Outcome:
    Terminal(system).write(data)
    return [pause(len(data) * CYCLES_PER_CHARACTER), give({"transferred": len(data)})]


def read(system: System, buffer: int, request: int, newline_mask: int, newlines: bytes) -> Outcome:
    state = system.data(ConsoleInput)
    if state.mode & RAW_MODE:
        return _read_raw(buffer, request, newline_mask, newlines, 0, None)
    if not state.is_interrupted:
        state.line, state.cursor = b"", 0
        _replace_line(system, state.default[:request], len(state.default[:request]))
    return _next_key(buffer, min(request, LONGEST_LINE))


@step
def _read_raw(
    system: System,
    buffer: int,
    request: int,
    mask: int,
    newlines: bytes,
    count: int,
    key: Key | None,
) -> Outcome:
    if key:
        system.memory.set_byte(buffer + count, key[0])
        count += 1
    if count >= request or (key and mask and key[0] & mask in newlines):
        return {"transferred": count}
    if system.data(ConsoleInput).wait_status & NO_WAIT:
        return [keyboard.poll_key(), _read_waiting(buffer, count, RESULT)]
    return [keyboard.read_key(), _read_raw(buffer, request, mask, newlines, count, RESULT)]


@step
def _read_waiting(system: System, buffer: int, count: int, key: Key) -> Outcome:
    if key:
        system.memory.set_byte(buffer + count, key.character)
    return {"transferred": count + bool(key)}


def _replace_line(system: System, line: bytes, cursor: int) -> None:
    """Redraws it from its start, which the cursor's place in the old one gives."""
    state, terminal = system.data(ConsoleInput), Terminal(system)
    back, erased = bytes([keyboard.BACKSPACE]), max(len(state.line) - len(line), 0)
    drawing = back * state.cursor + line + b" " * erased + back * (len(line) + erased - cursor)
    terminal.write(drawing, echo=False)
    state.line, state.cursor = line, cursor


@step
def _next_key(system: System, buffer: int, room: int) -> Outcome:
    terminal = Terminal(system)
    under = terminal.cell(terminal.port.column, terminal.port.row)
    terminal.set_cell(terminal.port.column, terminal.port.row, _CURSOR)
    return [keyboard.read_key(), _edit(buffer, room, under, RESULT)]


@step
def _edit(system: System, buffer: int, room: int, under: int, key: Key) -> Outcome:
    state, terminal = system.data(ConsoleInput), Terminal(system)
    terminal.set_cell(terminal.port.column, terminal.port.row, under)
    pressed = (key.modifiers << 8 | key.character) & state.terminator_mask & ~_INTERRUPTS
    for number, terminator in enumerate(state.terminators, 1):
        if terminator & state.terminator_mask & ~_INTERRUPTS == pressed:
            return _end_line(system, buffer, key, number, bool(terminator & _INTERRUPTS))
    _replace_line(system, *edited(state.line, state.cursor, key.character, room))
    return _next_key(buffer, room)


def edited(line: bytes, cursor: int, character: int, room: int) -> tuple[bytes, int]:
    before, after = line[:cursor], line[cursor:]
    match character:
        case keyboard.BACKSPACE:
            return line, max(cursor - 1, 0)
        case keyboard.RIGHT_ARROW:
            return line, min(cursor + 1, len(line))
        case keyboard.DELETE:
            before = before[:-1]
        case keyboard.CONTROL_X:
            before = after = b""
        case keyboard.CONTROL_Y:
            after = b""
        case _ if character >= ord(" ") and len(line) < room:
            before += bytes([character])
    return before + after, len(before)


def _end_line(system: System, buffer: int, key: Key, number: int, interrupts: bool) -> Outcome:
    state = system.data(ConsoleInput)
    state.is_interrupted = interrupts
    if not interrupts:
        _replace_line(system, state.line, len(state.line))
        system.machine.print(state.line.decode("ascii", "replace"))
    port = bytearray(state.port)
    port[Input.ENTRY_TYPE : Input.CURSOR] = bytes([interrupts, number, *key, *key])
    port[Input.CURSOR : Input.CURSOR + 2] = bytes([state.cursor, len(state.line)])
    state.port = bytes(port)
    system.memory.write(buffer, state.line)
    return {"transferred": len(state.line)}


def status(system: System, code: int) -> bytes:
    state, terminal = system.data(ConsoleInput), Terminal(system)
    port = terminal.port
    match code:
        case Request.GET_TEXT_PORT:
            return terminal.port_record()
        case Request.GET_INPUT_PORT:
            return state.port
        case Request.GET_TERMINATORS:
            words = (state.terminator_mask, len(state.terminators), *state.terminators)
            return struct.pack(f"<{len(words)}H", *words)
        case Request.SAVE_TEXT_PORT:
            lines = map(terminal.line, range(port.top, port.bottom + 1))
            return bytes([port.width, port.length]) + b"".join(lines)
        case Request.GET_SCREEN_CHARACTER:
            return bytes([terminal.cell(port.column, port.row) ^ ON])
        case Request.GET_READ_MODE:
            return state.mode.to_bytes(2, "little")
        case Request.GET_DEFAULT_STRING:
            return state.default
    raise CallError(Error.BAD_DRIVER_CODE)


def control(system: System, code: int, data: bytes) -> None:
    state, terminal = system.data(ConsoleInput), Terminal(system)
    words = [word for (word,) in struct.iter_unpack("<H", data[: len(data) & -2])] + [0, 0]
    match code:
        case Request.WAIT_STATUS:
            state.wait_status = words[0]
        case Request.SET_INPUT_PORT:
            state.port = data[: Input.SIZE].ljust(Input.SIZE, b"\0")
            state.is_interrupted = state.is_interrupted and bool(state.port[Input.ENTRY_TYPE])
        case Request.SET_TERMINATORS:
            state.terminator_mask, state.terminators = (
                words[0],
                words[2:][: min(words[1], LONGEST_LINE)],
            )
        case Request.RESTORE_TEXT_PORT:
            port = terminal.port
            for index, row in enumerate(range(port.top, port.bottom + 1)):
                terminal.set_line(row, data[2 + index * port.width :][: port.width])
        case Request.SET_READ_MODE:
            state.mode = words[0]
        case Request.SET_DEFAULT_STRING:
            state.default = data[:LONGEST_LINE]
        case Request.ABORT_INPUT:
            state.is_interrupted = False
        case _ if code >= Request.SET_INPUT_PORT:
            raise CallError(Error.BAD_DRIVER_CODE)
