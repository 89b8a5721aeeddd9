"""Files and devices by handle. A program's handles are a table in its PSP."""

from typing import TYPE_CHECKING

from machines.core.media import join
from machines.core.steps import RESULT, Outcome, step
from machines.cpu.i8088.state import linear
from machines.formats.filesystem import Attribute, FileSystemError, Problem, Stamp
from machines.pc.firmware.dos import ansi, arena, clock, keys
from machines.pc.firmware.dos.calls import call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.paths import CONSOLE, Place, files_on, locate
from machines.pc.firmware.dos.state import NO_FILE, OpenFile

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

READ, WRITE, READ_WRITE = range(3)
ACCESS_MASK, NOT_INHERITED = 0x07, 0x80
FROM_START, FROM_HERE, FROM_END = range(3)
LONGEST_LINE = 127
CYCLES_PER_BYTE = 4


def table_of(dos: "Dos", psp: int) -> range:
    """The addresses of its handles' entries."""
    prefix = dos.psp_at(psp)
    start = linear(*divmod(prefix.handles, 0x10000))
    return range(start, start + prefix.handle_count)


def file_of(dos: "Dos", handle: int) -> OpenFile:
    table = table_of(dos, dos.state.psp)
    file = dos.state.files.get(dos.memory.byte(table[handle])) if handle < len(table) else None
    if file is None:
        raise DosError(Code.INVALID_HANDLE)
    return file


def _vacancy(dos: "Dos") -> tuple[int, int]:
    """The lowest handle that is free, and its entry's address."""
    for handle, at in enumerate(table_of(dos, dos.state.psp)):
        if dos.memory.byte(at) == NO_FILE and len(dos.state.files) < NO_FILE:
            return handle, at
    raise DosError(Code.TOO_MANY_OPEN_FILES)


def add(dos: "Dos", file: OpenFile) -> int:
    handle, at = _vacancy(dos)
    number = next(n for n in range(NO_FILE) if n not in dos.state.files)
    dos.state.files[number] = file
    dos.memory.set_byte(at, number)
    return handle


def release(dos: "Dos", at: int) -> None:
    """Close whatever an entry of a handle table holds."""
    number = dos.memory.byte(at)
    dos.memory.set_byte(at, NO_FILE)
    if file := dos.state.files.get(number):
        file.handles -= 1
        if file.handles <= 0:
            del dos.state.files[number]


def check_writable(place: Place) -> None:
    entry = place.files.find(place.path)
    if entry and entry.attributes & (Attribute.READ_ONLY | Attribute.FOLDER):
        raise DosError(Code.ACCESS_DENIED)


def _opened(dos: "Dos", place: Place, mode: int) -> None:
    drive = None if place.device else place.drive
    dos.frame.ax = add(dos, OpenFile(place.device or place.path, drive, mode))


@call(0x3C)
def create_file(dos: "Dos", path: str, cx: int) -> None:
    place = locate(dos, path)
    _vacancy(dos)
    if not place.device:
        check_writable(place)
        place.files.create(place.path, cx & 0xFF | Attribute.ARCHIVE, clock.stamp(dos))
    _opened(dos, place, READ_WRITE)


@call(0x5B)
def create_new_file(dos: "Dos", path: str, cx: int) -> None:
    place = locate(dos, path)
    if place.files.find(place.path):
        raise DosError(Code.FILE_EXISTS)
    create_file(dos, path, cx)


@call(0x5A)
def create_temporary_file(dos: "Dos", path: str, cx: int) -> None:
    folder = locate(dos, path)
    names = (f"{number:08X}" for number in range(1 << 32))
    name = next(name for name in names if not folder.files.find(join(folder.path, name)))
    path += name if path[-1:] in "\\/:" else "\\" + name
    create_file(dos, path, cx)
    dos.memory.write_far(dos.frame.ds, dos.frame.dx, path.encode("latin-1") + b"\0")


@call(0x3D)
def open_file(dos: "Dos", path: str, al: int) -> None:
    place = locate(dos, path)
    if al & ACCESS_MASK > READ_WRITE:
        raise DosError(Code.INVALID_ACCESS)
    if place.is_missing_shell and al & ACCESS_MASK == READ:
        place = place.at("NUL")
    if not place.device:
        place.files.file(place.path or "?")
        if al & ACCESS_MASK != READ:
            check_writable(place)
    _opened(dos, place, al)


@call(0x3E)
def close_file(dos: "Dos", bx: int) -> None:
    file_of(dos, bx)
    release(dos, table_of(dos, dos.state.psp)[bx])


def read_from(dos: "Dos", file: OpenFile, length: int) -> bytes:
    """Of a file, or of a device other than the console, which has nothing to give."""
    if file.drive is None:
        return b""
    data = files_on(dos, file.drive).read(file.path, file.position, length)
    file.position += len(data)
    dos.transferred(file.drive, len(data) * CYCLES_PER_BYTE)
    return data


def is_console(file: OpenFile) -> bool:
    return file.drive is None and file.path == CONSOLE


@call(0x3F)
def read(dos: "Dos", bx: int, cx: int) -> Outcome:
    file, console = file_of(dos, bx), dos.state.console
    if file.mode & ACCESS_MASK == WRITE:
        raise DosError(Code.ACCESS_DENIED)
    if not is_console(file) or cx == 0:
        return deliver(read_from(dos, file, cx))
    if file.is_raw:
        return [keys.read_character(False), collect(RESULT, b"")]
    if console.line:
        return deliver_line()
    return [keys.read_line(b"", LONGEST_LINE, console.template), end_line(RESULT), deliver_line()]


@step
def deliver(dos: "Dos", data: bytes) -> None:
    dos.memory.write(linear(dos.frame.ds, dos.frame.dx), data)
    dos.frame.ax = len(data)


@step
def collect(dos: "Dos", code: int, data: bytes) -> Outcome:
    data += bytes([code])
    if len(data) >= dos.frame.cx:
        return deliver(data)
    return [keys.read_character(False), collect(RESULT, data)]


@step
def end_line(dos: "Dos", line: bytes) -> Outcome:
    console = dos.state.console
    console.template, console.line = line, (line + b"\r\n").partition(bytes([keys.CTRL_Z]))[0]
    return ansi.show_plain(b"\n")


@step
def deliver_line(dos: "Dos") -> Outcome:
    console = dos.state.console
    data, console.line = console.line[: dos.frame.cx], console.line[dos.frame.cx :]
    return deliver(data)


def write_to(dos: "Dos", file: OpenFile, data: bytes) -> Outcome:
    """Devices other than the console swallow what they are given."""
    if file.drive is None:
        return ansi.show(data) if is_console(file) else None
    files = files_on(dos, file.drive)
    files.write(file.path, file.position, data)
    if not file.is_written:
        files.update(file.path, stamp=clock.stamp(dos))
    file.position, file.is_written = file.position + len(data), True
    dos.transferred(file.drive, len(data) * CYCLES_PER_BYTE)
    return None


@call(0x40)
def write(dos: "Dos", bx: int, cx: int) -> Outcome:
    file = file_of(dos, bx)
    if file.mode & ACCESS_MASK == READ and file.drive is not None:
        raise DosError(Code.ACCESS_DENIED)
    if is_console(file) and not file.is_raw and keys.is_break_pending(dos):
        return keys.raise_break()
    dos.frame.ax = cx
    try:
        if cx == 0 and file.drive is not None:
            files_on(dos, file.drive).resize(file.path, file.position)
        return write_to(dos, file, dos.memory.read(linear(dos.frame.ds, dos.frame.dx), cx))
    except FileSystemError as error:
        if error.problem is not Problem.DISK_FULL:
            raise
        dos.frame.ax = 0  # a full disk is no error: the count just falls short
        return None


def size_of(dos: "Dos", file: OpenFile) -> int:
    return 0 if file.drive is None else files_on(dos, file.drive).file(file.path).size


@call(0x42)
def seek(dos: "Dos", bx: int, al: int, cx: int, dx: int) -> None:
    file = file_of(dos, bx)
    if al > FROM_END:
        raise DosError(Code.INVALID_FUNCTION)
    origin = size_of(dos, file) if al == FROM_END else file.position * (al == FROM_HERE)
    file.position = 0 if file.drive is None else origin + (cx << 16 | dx) & 0xFFFFFFFF
    dos.frame.dx, dos.frame.ax = divmod(file.position, 0x10000)


@call(0x45)
def duplicate(dos: "Dos", bx: int) -> None:
    handle, _ = _vacancy(dos)
    redirect(dos, bx, handle)
    dos.frame.ax = handle


@call(0x46)
def redirect(dos: "Dos", bx: int, cx: int) -> None:
    file, table = file_of(dos, bx), table_of(dos, dos.state.psp)
    if cx >= len(table):
        raise DosError(Code.INVALID_HANDLE)
    if bx != cx:
        file.handles += 1
        release(dos, table[cx])
        dos.memory.set_byte(table[cx], dos.memory.byte(table[bx]))


@call(0x57)
def file_time(dos: "Dos", bx: int, al: int, cx: int, dx: int) -> None:
    file = file_of(dos, bx)
    if al > 1:
        raise DosError(Code.INVALID_FUNCTION)
    if file.drive is None:
        stamp = clock.stamp(dos)
    elif al:
        files_on(dos, file.drive).update(file.path, stamp=(stamp := Stamp(dx, cx)))
        file.is_written = True
    else:
        stamp = files_on(dos, file.drive).file(file.path).stamp
    dos.frame.cx, dos.frame.dx = stamp.time, stamp.date


@call(0x5C)
def lock(dos: "Dos") -> None:
    """As DOS answers without SHARE."""
    raise DosError(Code.INVALID_FUNCTION)


@call(0x67)
def set_handle_count(dos: "Dos", bx: int) -> None:
    old = table_of(dos, dos.state.psp)
    if bx > len(old):
        segment = arena.take(dos.memory, -(-bx // 16), dos.state.psp).segment
        entries = dos.memory.read(old.start, len(old)).ljust(bx, bytes([NO_FILE]))
        dos.memory.write_far(segment, 0, entries)
        dos.psp_at(dos.state.psp).set(handle_count=bx, handles=segment << 16)


@call(0x68)
def commit(dos: "Dos", bx: int) -> None:
    """Nothing is ever buffered."""
    file_of(dos, bx)
