"""console.device: a terminal in a window, and the keymap calls."""

from machines.amiga.firmware.calls import A0, A1, D0, D1, Interface, Long
from machines.amiga.firmware.devices import keymap, requests
from machines.amiga.firmware.devices.requests import CLOSE, OK, OPEN, PENDING, Device
from machines.amiga.firmware.devices.structures import Command, EventClass, InputEvent, IOError_
from machines.amiga.firmware.devices.terminal import Terminal
from machines.amiga.firmware.exec import tasks
from machines.amiga.firmware.exec.structures import IOStdReq, Task
from machines.amiga.firmware.intuition.structures import Window
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.state import Console
from machines.amiga.firmware.system import System
from machines.core.steps import Outcome

CONSOLE, KEYMAP = Device("console.device"), Interface("keymap.library")

NO_UNIT = -1
UNTIL_NULL = 0xFFFFFFFF
OVERFLOW = -1
END_OF_FILE, ERASE_LINE = "\x1c", "\x18"
BREAKS = {"\x03": 1 << 12, "\x04": 1 << 13, "\x05": 1 << 14, "\x06": 1 << 15}
LONGEST_TYPE_AHEAD = 256


def attach(system: System, window: Window) -> Console:
    return system.data.consoles.setdefault(int(window), Console(int(window)))


def write(system: System, window: Window, text: str) -> None:
    terminal = Terminal(system, window)
    terminal.write(text)
    if terminal.reports:
        _receive(system, terminal.state, terminal.reports)


def press(system: System, window: Window, event: InputEvent) -> None:
    """A key that the window's own program hasn't asked Intuition for."""
    state, text = system.data.consoles[window], keymap.typed(event.code, event.qualifier)
    if text in BREAKS and state.owner:
        tasks.signal(system, Task(system, state.owner), BREAKS[text])
    if not state.is_cooked:
        _receive(system, state, text)
    elif text in ("\r", END_OF_FILE):
        write(system, window, "\n")
        line, state.line = state.line + text.replace("\r", "\n"), ""
        _receive(system, state, line)
    elif text in ("\b", ERASE_LINE):
        count = min(len(state.line), 1 if text == "\b" else LONGEST_TYPE_AHEAD)
        state.line = state.line[: len(state.line) - count]
        write(system, window, "\b \b" * count)
    elif text.isprintable() and len(state.line) < LONGEST_TYPE_AHEAD:
        state.line += text
        # Keys that a game read from the hardware come here too, and aren't its output.
        Terminal(system, window, is_printed=bool(state.waiters)).write(text)


def _receive(system: System, state: Console, text: str) -> None:
    state.typed = (state.typed + text)[-LONGEST_TYPE_AHEAD:]
    while state.typed and state.readers:
        request = IOStdReq(system, state.readers.pop(0))
        _fill(system, state, request)
        requests.complete(system, request)
    while state.typed and state.waiters:
        tasks.rouse(system, state.waiters.pop())


def _fill(system: System, state: Console, request: IOStdReq) -> None:
    text, state.typed = state.typed[: request.count], state.typed[request.count :]
    system.write(request.data, encoded(text))
    request.actual = len(text)


@CONSOLE.call(OPEN)
def open_console(system: System, request: A1[IOStdReq], unit: D0[Long]) -> None:
    if unit & 0xFFFF != NO_UNIT & 0xFFFF:
        request.unit = request.data
        if request.data:
            attach(system, Window(system, request.data))
        else:
            request.error = IOError_.OPENFAIL


@CONSOLE.call(CLOSE)
def close_console(system: System, request: A1[IOStdReq]) -> int:
    if (state := system.data.consoles.get(request.unit)) and not state.users:
        del system.data.consoles[request.unit]
    return 0


@CONSOLE.command(Command.WRITE)
def write_text(system: System, request: IOStdReq) -> int:
    if request.unit not in system.data.consoles:
        return IOError_.NOCMD
    if request.count == UNTIL_NULL:
        text = system.string(request.data)
    else:
        text = system.read(request.data, request.count).decode("latin-1")
    write(system, Window(system, request.unit), text)
    request.actual = len(text)
    return OK


@CONSOLE.command(Command.READ)
def read_text(system: System, request: IOStdReq) -> Outcome:
    if (state := system.data.consoles.get(request.unit)) is None:
        return IOError_.NOCMD
    if not state.typed:
        state.readers.append(int(request))
        return PENDING
    _fill(system, state, request)
    return OK


@CONSOLE.command(Command.CLEAR)
def clear(system: System, request: IOStdReq) -> int:
    if state := system.data.consoles.get(request.unit):
        state.typed = ""
    return OK


@CONSOLE.withdrawal
def withdraw(system: System, request: int) -> bool:
    return any(
        requests.taken_from(state.readers, request) for state in system.data.consoles.values()
    )


@KEYMAP.call(-42, name="MapRawKey")
@CONSOLE.call(-48, cycles=500)
def RawKeyConvert(system: System, event: A0[InputEvent], buffer: A1[int], room: D1[Long]) -> int:
    text = keymap.typed(event.code, event.qualifier) if event.kind == EventClass.RAWKEY else ""
    system.write(buffer, encoded(text)[: max(room, 0)])
    return len(text) if len(text) <= room else OVERFLOW
