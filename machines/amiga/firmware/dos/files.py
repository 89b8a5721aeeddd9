"""Open files, NIL: and consoles. What is written to a file reaches its medium when it is closed."""

from dataclasses import replace

from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import D1, D2, D3, DOS, Long
from machines.amiga.firmware.devices import timer
from machines.amiga.firmware.dos import consoles, locks, names
from machines.amiga.firmware.dos.errors import FAILURES, call, problem_of, process_of
from machines.amiga.firmware.dos.structures import (
    BCPL,
    FALSE,
    TRUE,
    DosError,
    FileHandle,
    FileInfoBlock,
    Mode,
    Problem,
)
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.state import OpenFile, Place
from machines.amiga.firmware.system import System
from machines.core.steps import Outcome, step

FAILED = -1
FROM_START, FROM_HERE, FROM_END = -1, 0, 1
BYTE_CYCLES = 2
CACHED_FILES = 8
ABSENT_DEVICES = ("SER", "PAR", "PRT", "AUX", "SPEAK", "PIPE")


def new_handle(system: System, file: OpenFile) -> int:
    handle = allocation.new(system, FileHandle).set(position=-1, end=-1)
    handle.argument = handle >> BCPL
    if file.console:
        handle.set(interactive=TRUE, port=names.handler_port(system, f"CON{file.console}"))
        system.data.consoles[file.console].users += 1
    elif file.place:
        handle.port = names.handler_port(system, names.device_of(system, file.place.volume))
    system.data.dos.files[handle >> BCPL] = file
    return handle >> BCPL


def file_of(system: System, handle: int) -> OpenFile:
    if handle not in system.data.dos.files:
        raise DosError(Problem.INVALID_LOCK)
    return system.data.dos.files[handle]


def content_of(system: System, file: OpenFile) -> bytes | bytearray:
    if file.content is not None or file.place is None:
        return file.content or b""
    place, folder = file.place, system.plan.folder
    if place.volume == names.RAM:
        return names.content_at(system, place)
    is_folder = place.volume == names.FOLDER and folder
    medium = (
        folder.volume if folder and is_folder else system.machine.setup.shelf.media[place.volume]
    )
    key, cache = (place.volume, place.path, medium.revision), system.caches.setdefault(OpenFile, {})
    if key not in cache:
        if len(cache) >= CACHED_FILES:
            cache.clear()
        cache[key] = names.content_at(system, place)
    content: bytes = cache[key]
    return content


def open_place(system: System, place: Place, mode: int) -> int:
    entry = names.tree_of(system, place.volume).entry(place.path)
    if entry and entry.is_folder:
        raise DosError(Problem.OBJECT_WRONG_TYPE)
    if mode == Mode.NEWFILE or (mode == Mode.READWRITE and not entry):
        names.writable_tree(system, place).write(place.path, b"", names.today(system))
    file = OpenFile(place)
    content_of(system, file)
    return new_handle(system, file)


@call(-30)
def Open(system: System, name: D1[str], mode: D2[int]) -> int:
    device, colon, rest = name.partition(":")
    device = device.upper() if colon else ""
    if device == "NIL":
        return new_handle(system, OpenFile())
    if name == "*" or device == "CONSOLE":
        return new_handle(system, OpenFile(console=system.data.dos.console))
    if device in ("CON", "RAW", "NEWCON"):
        return new_handle(system, OpenFile(console=consoles.new(system, rest, device != "RAW")))
    if device in ABSENT_DEVICES and not names.assigned(system, device):
        system.lacks(f"{device}:")
        raise DosError(Problem.DEVICE_NOT_MOUNTED)
    system.data.dos.missing_file = name
    handle = open_place(system, names.resolve(system, name), mode)
    system.data.dos.missing_file = ""
    return handle


def _commit(system: System, file: OpenFile) -> None:
    if file.content is not None and file.place:
        content, file.content = bytes(file.content), None
        names.writable_tree(system, file.place).write(file.place.path, content, names.today(system))


def commit_all(system: System) -> None:
    for file in system.data.dos.files.values():
        try:
            _commit(system, file)
        except FAILURES as error:
            reason = problem_of(system, error).text
            system.machine.setup.notify(f"a file that the program left open wasn't saved: {reason}")


@call(-36)
def Close(system: System, handle: D1[int]) -> int:
    if file := system.data.dos.files.pop(handle, None):
        allocation.dispose(system, FileHandle(system, handle << BCPL))
        if file.console:
            consoles.release(system, file.console)
        _commit(system, file)
    return TRUE


def take(system: System, file: OpenFile, count: int) -> bytes | None:
    """None where a console has nothing yet."""
    if file.console:
        return consoles.take(system, file.console, count)
    data = bytes(content_of(system, file)[file.position : file.position + max(count, 0)])
    file.position += len(data)
    system.spend(len(data) * BYTE_CYCLES)
    return data


def give(system: System, file: OpenFile, data: bytes) -> int:
    if file.console:
        consoles.write(system, file.console, data)
    elif file.place:
        _reserve(system, file, file.position + len(data))[file.position :][: len(data)] = data
        file.position += len(data)
        system.spend(len(data) * BYTE_CYCLES)
    return len(data)


def _reserve(system: System, file: OpenFile, size: int) -> memoryview:
    """The file's own copy of its content, at least that long."""
    if file.content is None and file.place:
        room = names.writable_tree(system, file.place).room()
        file.content = bytearray(content_of(system, file))
        file.room = room + len(file.content)
    if file.content is None or size > file.room:
        raise DosError(Problem.DISK_FULL)
    file.content += bytes(max(0, size - len(file.content)))
    return memoryview(file.content)


@step
def read_again(system: System) -> Outcome:
    return system.invoke()


def await_typing() -> Outcome:
    """Makes the call in progress again once a key has come."""
    return [flow.doze(), read_again()]


@call(-42, FAILED, cycles=1500)
def Read(system: System, handle: D1[int], buffer: D2[int], count: D3[Long]) -> Outcome:
    data = take(system, file_of(system, handle), count)
    if data is None:
        return await_typing()
    system.write(buffer, data)
    return len(data)


@call(-48, FAILED, cycles=1500)
def Write(system: System, handle: D1[int], buffer: D2[int], count: D3[Long]) -> int:
    return give(system, file_of(system, handle), system.read(buffer, max(count, 0)))


def _offset(system: System, file: OpenFile, offset: int, origin: int) -> int:
    if origin == FROM_HERE:
        return offset + file.position
    return offset + (len(content_of(system, file)) if origin >= FROM_END else 0)


@call(-66, FAILED, cycles=1500)
def Seek(system: System, handle: D1[int], offset: D2[Long], origin: D3[Long]) -> int:
    file = file_of(system, handle)
    old, new = file.position, _offset(system, file, offset, origin)
    if not 0 <= new <= len(content_of(system, file)):
        raise DosError(Problem.SEEK_ERROR)
    file.position, process_of(system).error = new, 0
    return old


@call(-456, FAILED)
def SetFileSize(system: System, handle: D1[int], offset: D2[Long], origin: D3[Long]) -> int:
    file = file_of(system, handle)
    size = max(0, _offset(system, file, offset, origin))
    file.content = bytearray(_reserve(system, file, size)[:size])
    file.position = min(file.position, size)
    return size


@DOS.call(-54)
def Input(system: System) -> int:
    return process_of(system).input


@DOS.call(-60)
def Output(system: System) -> int:
    return process_of(system).output


@DOS.call(-294)
def SelectInput(system: System, handle: D1[int]) -> int:
    process = process_of(system)
    old, process.input = process.input, handle
    return old


@DOS.call(-300)
def SelectOutput(system: System, handle: D1[int]) -> int:
    process = process_of(system)
    old, process.output = process.output, handle
    return old


@call(-216, cycles=200)
def IsInteractive(system: System, handle: D1[int]) -> int:
    return TRUE if file_of(system, handle).console else FALSE


@call(-204, cycles=800)
def WaitForChar(system: System, handle: D1[int], microseconds: D2[int]) -> Outcome:
    window = file_of(system, handle).console
    if not window or consoles.has_input(system, window) or not microseconds:
        return TRUE if window and consoles.has_input(system, window) else FALSE
    return await_character(window, timer.rouse_after(system, microseconds))


@step
def await_character(system: System, window: int, due: int) -> Outcome:
    if consoles.has_input(system, window):
        return TRUE
    return FALSE if system.board.cycles >= due else [flow.doze(), await_character(window, due)]


@call(-426)
def SetMode(system: System, handle: D1[int], is_raw: D2[int]) -> int:
    if console := system.data.consoles.get(file_of(system, handle).console):
        console.is_cooked = not is_raw
    return TRUE if console else FALSE


def place_of(system: System, handle: int) -> Place:
    if place := file_of(system, handle).place:
        return place
    raise DosError(Problem.ACTION_NOT_KNOWN)


@call(-390)
def ExamineFH(system: System, handle: D1[int], block: D2[FileInfoBlock]) -> int:
    entry = names.entry_at(system, place_of(system, handle))
    size = len(content_of(system, file_of(system, handle)))
    return locks.describe(system, replace(entry, size=size), block)


@call(-372)
def DupLockFromFH(system: System, handle: D1[int]) -> int:
    return locks.new_lock(system, place_of(system, handle))


def say(system: System, text: str) -> None:
    """To the process's output, if it has any."""
    if file := system.data.dos.files.get(process_of(system).output):
        give(system, file, text.encode("latin-1", "replace"))
