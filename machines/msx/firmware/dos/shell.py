"""In place of MSXDOS.SYS and COMMAND.COM: starts what was opened, and runs batch files."""

import contextlib
import enum
from dataclasses import dataclass, field

from machines.core.errors import BadFile, BadUsage, Fault, Unimplemented
from machines.core.files import File, Folder
from machines.core.media import Volume
from machines.formats.fat_layout import SECTOR
from machines.formats.filesystem import FileSystem, FileSystemError, packed_name, upper
from machines.msx.firmware.dos.system import DEFAULT_DMA, Dos
from machines.msx.firmware.drives import DPB_ADDRESSES, NAMES
from machines.msx.firmware.recognition import (
    PROGRAM_END,
    PROGRAM_START,
    Binary,
    Start,
    fits_memory,
    is_disk_sized,
    plan,
    programs,
)

BOOT_SECTOR, BOOT_SIZE = 0xC000, 256
SECTOR_BUFFER = 0xE500
FIRST_FCB, FCB_SPACING = 0x5C, 16
LONGEST_ARGUMENTS = 125
STACK_ROOM = 256
WORK_AREA = 0xF380
END_OF_TEXT = b"\x1a"
WIDTHS = range(1, 81)
# These only talk to the user, or dress the prompt.
REMARKS = ("REM", "ECHO", "PAUSE", "CLS", "COLOR", "VERIFY")
MOST_BATCH_LINES = 1000


class Loaded(enum.IntEnum):
    """The disk ROM's START_ values."""

    BOOT_SECTOR = 0
    COM = 1
    BINARY = 2
    BASIC = 3


@dataclass
class ShellState:
    started: bool = False
    lines: list[str] = field(default_factory=list)  # what is left of a batch file


class Shell:
    def __init__(self, dos: Dos, files: list[File]) -> None:
        """Puts the files in the drives. The first is a disk or a program; the rest are disks."""
        self.dos, self.guest, self.drives = dos, dos.guest, dos.drives
        self.machine = dos.guest.machine
        self.state = self.machine.keep("shell", ShellState())
        setup, first = self.machine.setup, files[0]
        if len(setup.args) > LONGEST_ARGUMENTS:
            raise BadUsage(f"MSX-DOS takes at most {LONGEST_ARGUMENTS} characters of arguments")
        self._bare = None if is_disk_sized(first.content) else first.content
        if self._bare is not None and not (Binary.of(self._bare) or fits_memory(self._bare)):
            raise BadFile(f"{first.name} is too large for an MSX-DOS program")
        media = [self._folder_of(first) if self._bare else self.drives.open_disk(first)]
        media += map(self.drives.open_disk, files[1:])
        for drive, medium in zip(NAMES, media, strict=False):
            self.drives.insert(drive, medium)
        if not self._bare:
            self._plan()  # a choice that is needed is asked for before anything runs

    def _folder_of(self, file: File) -> Volume:
        shelf, folder = self.machine.setup.shelf, file.root.find(file.folder)
        return shelf.volume(file, folder if file.folder and isinstance(folder, Folder) else None)

    def _files(self) -> FileSystem | None:
        with contextlib.suppress(FileSystemError):
            return self.drives.files(0)
        return None

    def _plan(self) -> tuple[Start, str]:
        disk = self.drives.disk(0)
        sector = disk.read(0, SECTOR) if disk else b""
        return plan(sector, self._files(), self.machine.setup.program)

    def power_on(self) -> None:
        self.state.started, self.state.lines = False, []
        self.dos.restart()
        for number, address in enumerate(DPB_ADDRESSES):
            self.guest.ram.set_byte(address, number)
            self.drives.write_parameters(number, address)

    def start_next(self) -> None:
        """Load the first program or the next, and tell the disk ROM what it is."""
        self.dos.state.dma = DEFAULT_DMA
        is_first, self.state.started = not self.state.started, True
        try:
            loaded = self._load_first() if is_first else self._load_from_batch()
        except (FileSystemError, BadUsage) as error:
            raise Fault(str(error)) from error
        if loaded is None:
            self.machine.exit(0)
        else:
            self.guest["a"] = loaded

    def _load_first(self) -> Loaded | None:
        arguments, width = self.machine.setup.args, int(self.machine.setup.options["columns"])
        if self._bare:
            return self._load(self._bare, arguments, width)
        start, name = self._plan()
        if start is Start.PROGRAM:
            return self._load(self.drives.files(0).read(name), arguments, width)
        if start is Start.BATCH:
            self._queue(self.drives.files(0).read("AUTOEXEC.BAT"))
            return self._load_from_batch(width)
        if start is Start.BASIC:
            return Loaded.BASIC
        self.drives.transfer(0, 0, 1, SECTOR_BUFFER, writing=False)
        self.guest.ram.write(BOOT_SECTOR, self.guest.ram.read(SECTOR_BUFFER, BOOT_SIZE))
        return Loaded.BOOT_SECTOR

    def _queue(self, batch: bytes) -> None:
        """As in MSX-DOS, a batch file takes the place of the one that calls it."""
        lines = batch.partition(END_OF_TEXT)[0].decode("latin-1").splitlines()
        self.state.lines = [line.strip() for line in lines if line.strip()]

    def _load_from_batch(self, width: int = 0) -> Loaded | None:
        for _ in range(MOST_BATCH_LINES):
            if not self.state.lines:
                return None
            word, _space, arguments = self.state.lines.pop(0).partition(" ")
            drive, command = _split_drive(upper(word))
            if command == "BASIC":
                return Loaded.BASIC
            if command == "MODE" and arguments.strip() in map(str, WIDTHS):
                width = int(arguments)
            elif not command:
                self.dos.state.drive = drive - 1
            elif command not in REMARKS:
                files = self.drives.files(drive - 1 if drive else self.dos.state.drive)
                stem = command.partition(".")[0]
                if files.find(f"{stem}.COM"):
                    return self._load(files.read(f"{stem}.COM"), arguments, width)
                if not files.find(f"{stem}.BAT"):
                    raise Unimplemented(f"the batch command {word}", self._advice())
                self._queue(files.read(f"{stem}.BAT"))
        raise Fault("the batch file loops without starting a program")

    def _load(self, program: bytes, arguments: str, width: int) -> Loaded:
        guest = self.guest
        self.drives.transferred(len(program))
        if (binary := Binary.of(program)) and binary.is_program:
            guest.ram.write(binary.start, binary.content)
            guest["hl"], guest["de"] = binary.entry, _stack_beside(binary)
            return Loaded.BINARY
        if not fits_memory(program):
            raise Fault("the program is empty, or too large for MSX-DOS")
        guest.ram.write(FIRST_FCB, _command_line(arguments))
        guest.ram.write(PROGRAM_START, program)
        guest["c"] = width
        return Loaded.COM

    def _advice(self) -> str:
        """What to try when the disk can't start by itself."""
        files = self._files()
        runnable = programs(files) if files else []
        return f"try --program with {', '.join(runnable)}" if runnable else ""

    def refuse_basic(self) -> None:
        problem = "this disk needs Disk BASIC, which the built-in firmware lacks"
        raise Fault("; ".join(filter(None, (problem, self._advice()))))


def _split_drive(word: str) -> tuple[int, str]:
    """The drive as an FCB numbers it, and the rest."""
    has_drive = word[1:2] == ":" and "A" <= word[0] <= "Z"
    return (ord(word[0]) - ord("A") + 1, word[2:]) if has_drive else (0, word)


def _command_line(arguments: str) -> bytes:
    """From 005Ch to 00FFh: the first two arguments as FCBs, and then all of them as text."""
    page = bytearray(PROGRAM_START)
    for place, word in enumerate([*upper(arguments).split(), "", ""][:2]):
        drive, name = _split_drive(word)
        fcb = bytes([drive]) + packed_name(name)
        at = FIRST_FCB + place * FCB_SPACING
        page[at : at + len(fcb)] = fcb
    text = f" {arguments}".rstrip().encode("latin-1", "replace")[: LONGEST_ARGUMENTS + 1]
    page[DEFAULT_DMA : DEFAULT_DMA + 1 + len(text)] = bytes([len(text)]) + text
    return bytes(page[FIRST_FCB:])


def _stack_beside(binary: Binary) -> int:
    """Under the disk system's memory, unless the binary was saved on a machine without one."""
    end = binary.start + len(binary.content)
    if end + STACK_ROOM <= PROGRAM_END:
        return PROGRAM_END
    return WORK_AREA if end + STACK_ROOM <= WORK_AREA else binary.start
