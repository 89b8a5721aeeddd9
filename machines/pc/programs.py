"""How the first file starts: as a disk that boots, or as a program under the built-in DOS."""

import re
from dataclasses import dataclass

from machines.core.errors import BadFile, BadUsage
from machines.core.files import File
from machines.core.programs import asked_for, likeliest, named, only
from machines.formats import mz
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import SECTOR
from machines.formats.filesystem import FileSystemError, packed_name, upper

LARGEST_COM = 0x10000 - 0x100 - 2
FREE_PARAGRAPHS = 0x9E70  # what DOS leaves a program
LONGEST_ARGUMENTS = 125
SHELL, AUTOEXEC = "COMMAND.COM", "AUTOEXEC.BAT"
SYSTEM_FILES = ("IO.SYS", "IBMBIO.COM", "MSDOS.SYS", "IBMDOS.COM", "KERNEL.SYS", "DRBIOS.SYS")
ENDLESS_LOOP = b"\xeb\xfe"  # how an MSX's boot sector keeps a PC out
READS_DISK = re.compile(rb"\xcd\x13")
# Boot code that wants a DOS, and that of mformat and mkfs.fat.
FORMATTERS_CODE = re.compile(rb"(?i)IO +SYS|IBMBIO +COM|KERNEL +SYS|MTOO|not a bootable disk")
APOLOGY = re.compile(
    rb"(?i)non-?\s?(system|boot)|not (a )?(system|boot)|disk error|any key|replace"
)


@dataclass(frozen=True)
class Launch:
    path: str  # on the disk, or in the folder or archive that was opened
    content: bytes
    is_on_disk: bool
    tail: bytes


def is_batch(name: str) -> bool:
    return upper(name).endswith(".BAT")


def check_program(content: bytes, name: str) -> None:
    """Raises BadFile if DOS couldn't load it."""
    if is_batch(name):
        return
    if not mz.is_executable(content):
        if not 0 < len(content) <= LARGEST_COM:
            raise BadFile(f"{name} is no DOS program: a .COM file holds 1 to {LARGEST_COM:,} bytes")
        return
    if kind := mz.newer_format(content):
        raise BadFile(f"{name} is {kind}; an 8088 PC runs only DOS programs")
    program = mz.parse(content, name)
    if (needed := len(program.image) // mz.PARAGRAPH + program.least_extra) > FREE_PARAGRAPHS:
        raise BadFile(f"{name} needs {needed // 64} KB, more than a 640 KB PC has free")


def programs_on(files: Fat12) -> list[str]:
    paths = [path for path, _ in files.walk() if path.endswith((".COM", ".EXE"))]
    return [path for path in paths if path not in SYSTEM_FILES]


def batches_on(files: Fat12) -> list[str]:
    return [path for path, _ in files.walk() if is_batch(path)]


def has_boot_code(image: bytes) -> bool:
    return len(set(image[:3])) > 1 and not image.startswith(ENDLESS_LOOP)


def boots(image: bytes) -> bool:
    """A disk that was formatted for data has boot code too, which only looks for a system."""
    files, code = Fat12.of(image), image[:SECTOR]
    if files is None or not has_boot_code(image):
        return has_boot_code(image)
    names = [entry.name for entry in files.entries() if entry.size and not entry.is_label]
    if any(name in SYSTEM_FILES or packed_name(name) in code.upper() for name in names):
        return True
    if FORMATTERS_CODE.search(code):
        return False
    return not programs_on(files) or bool(READS_DISK.search(code) and not APOLOGY.search(code))


def _autoexec_starts(files: Fat12, programs: list[str]) -> bool:
    """One that only sets the date or the prompt is of no use."""
    text = files.read(AUTOEXEC).decode("latin-1") if files.find(AUTOEXEC) else ""
    commands = re.findall(r"(?im)^[ \t@]*(?:call\s+)?([^\s/\x1a]+)", text)
    return any(named(programs, command) for command in commands)


def program_to_start(file: File, files: Fat12 | None, program: str | None) -> str:
    binaries = programs_on(files) if files else []
    programs = binaries + batches_on(files) if files else []
    if files is None or not programs:
        raise BadFile(f"{file.name} neither boots nor holds a DOS program; name one before it")
    if program:
        return asked_for(file.name, programs, program)
    if _autoexec_starts(files, [path for path in programs if path != SHELL]):
        return AUTOEXEC
    likely = likeliest([path for path in binaries if path != SHELL] or programs, file.name)
    return only(file.name, likely, programs)


def _tail(arguments: str) -> bytes:
    try:
        text = arguments.encode("cp437")
    except UnicodeEncodeError as error:
        raise BadUsage(f"DOS has no character {arguments[error.start]!r} for --args") from None
    if len(text) > LONGEST_ARGUMENTS:
        raise BadUsage(f"DOS takes at most {LONGEST_ARGUMENTS} characters of --args")
    return b" " + text if text else b""


def from_program(file: File, arguments: str) -> Launch:
    check_program(file.content, file.name)
    return Launch(file.path, file.content, False, _tail(arguments))


def from_disk(file: File, image: bytes, program: str | None, arguments: str) -> Launch:
    """`image` has any changes that were saved."""
    files = Fat12.of(image)
    try:
        path = program_to_start(file, files, program)
        content = files.read(path) if files else b""
    except FileSystemError as error:
        raise BadFile(f"{file.name} can't be read ({error}); get another copy") from None
    check_program(content, path)
    return Launch(path, content, True, _tail(arguments))
