"""Which disks and programs are the MSX's, and what on a disk is to be started."""

import enum
import struct
from dataclasses import dataclass
from typing import Any

from machines.core.errors import BadFile, ChoiceNeeded
from machines.core.files import File
from machines.core.model import Confidence, Match
from machines.core.programs import asked_for, likeliest, only
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import SECTOR, layout_of, parameter_block
from machines.formats.filesystem import FileSystem, FileSystemError

DISK_SIZES = tuple(kilobytes * 1024 for kilobytes in (320, 360, 640, 720))
SIZE_TOLERANCE = 4 * 9 * SECTOR  # two cylinders, as copiers add or drop
SHORTEST_DISK = 12 * SECTOR  # up to the end of its directory
BOOT_JUMPS = (b"\xeb", b"\xe9")
MSX_BOOT_JUMP = b"\xeb\xfe"  # an 8086 would loop on it for ever
PC_BOOT_SIGNATURE = b"\x55\xaa"
BOOT_CODE = slice(0x1E, 0x100)
RETURN, RETURN_UNLESS_CARRY = b"\xc9", b"\xd0"
# Calls to BDOS in page 3, to PHYDIO and its hook, and to DSKIO.
DISK_CALLS = (b"\xcd\x7d\xf3", b"\xcd\x44\x01", b"\xcd\xa7\xff", b"\xcd\x10\x40")
SINGLE_SIDED = 0xF8

BDOS_CALLS = (b"\xcd\x05\x00", b"\xc3\x05\x00")
INTER_SLOT_CALLS = (b"\xcd\x1c\x00", b"\xcd\x24\x00")
INTERRUPTS_8086 = (b"\xcd\x21", b"\xcd\x10", b"\xcd\x20", b"\xcd\x16")
PROGRAM_START, PROGRAM_END = 0x0100, 0xE400

BINARY_HEADER = struct.Struct("<BHHH")
BINARY_MARK, BASIC_MARK = 0xFE, 0xFF
BASIC_RAM = 0x8000
MOST_PADDING = 1024


@dataclass(frozen=True)
class Binary:
    """What BSAVE wrote."""

    start: int
    entry: int
    content: bytes

    @classmethod
    def of(cls, file: bytes) -> "Binary | None":
        if len(file) <= BINARY_HEADER.size:
            return None
        mark, start, end, entry = BINARY_HEADER.unpack_from(file)
        content, length = file[BINARY_HEADER.size :], end + 1 - start
        # Assemblers often give the address after the last byte as the end.
        if mark != BINARY_MARK or length < 1 or not -1 <= len(content) - length <= MOST_PADDING:
            return None
        return cls(start, entry or start, content[:length])

    @property
    def is_program(self) -> bool:
        return BASIC_RAM <= self.start <= self.entry < self.start + len(self.content)


def _count(content: bytes, patterns: tuple[bytes, ...]) -> int:
    return sum(map(content.count, patterns))


def fits_memory(program: bytes) -> bool:
    return 0 < len(program) <= PROGRAM_END - PROGRAM_START


def _is_z80_program(content: bytes) -> bool:
    """Three bytes in a row are far rarer by chance than the two of an 8086 interrupt."""
    calls = _count(content, BDOS_CALLS + INTER_SLOT_CALLS)
    chance = len(content) * len(INTERRUPTS_8086) // 2**12  # Z80 calls begin with CDh too
    return (
        fits_memory(content)
        and not content.startswith((b"MZ", b"AB"))
        and _count(content, BDOS_CALLS) > 0
        and 3 * calls > _count(content, INTERRUPTS_8086) - chance
    )


def _is_basic_program(content: bytes) -> bool:
    """Tokenised: the first line links to the second, just after its closing zero."""
    link = int.from_bytes(content[1:3], "little") - BASIC_RAM
    return (
        content[:1] == bytes([BASIC_MARK]) and 5 < link < 262 and content[link - 1 : link] == b"\0"
    )


def is_disk_sized(image: bytes) -> bool:
    """Or cut off after its last used sector, as some tools leave it."""
    if any(abs(len(image) - size) <= SIZE_TOLERANCE for size in DISK_SIZES):
        return True
    layout = parameter_block(image)
    least = SHORTEST_DISK if image.startswith(MSX_BOOT_JUMP) else PROGRAM_END
    return layout is not None and layout.size in DISK_SIZES and least < len(image) < layout.size


def padded_disk(image: bytes) -> bytes:
    """A short image gets its missing sectors, blank."""
    layout = layout_of(image)
    size = layout.size if layout else min(DISK_SIZES, key=lambda size: abs(size - len(image)))
    return image.ljust(min(size, max(DISK_SIZES)), b"\0")


def _names(files: FileSystem) -> list[str]:
    return [entry.name for entry in files.entries() if not entry.is_folder and not entry.is_label]


def _content(files: FileSystem, name: str) -> bytes:
    """Nothing for a file that is damaged, or too large for any program."""
    try:
        return files.read(name) if files.file(name).size <= 2**16 else b""
    except FileSystemError:
        return b""


def programs(files: FileSystem) -> list[str]:
    """The .COM programs and the BLOAD binaries that can be run, without MSX-DOS's own shell."""

    def runs(name: str) -> bool:
        content = _content(files, name)
        if name.endswith(".COM"):
            return fits_memory(content) and b"COMMAND version" not in content
        binary = Binary.of(content)
        return binary is not None and binary.is_program

    return list(filter(runs, _names(files)))


def _disk_evidence(image: bytes) -> tuple[Confidence, str] | None:
    if image.startswith(BOOT_JUMPS) and _count(image[BOOT_CODE], DISK_CALLS):
        return Confidence.CERTAIN, "its boot sector calls the MSX's disk ROM"
    files = Fat12.of(image)
    for name in programs(files) if files else ():
        assert files
        if not name.endswith(".COM") or _is_z80_program(files.read(name)):
            return Confidence.CERTAIN, f"{name} is an MSX program"
    for name in _names(files) if files else ():
        assert files
        if name in ("MSXDOS.SYS", "AUTOEXEC.BAS") or _is_basic_program(_content(files, name)):
            return Confidence.CERTAIN, f"it holds the MSX's {name}"
    if image.startswith(MSX_BOOT_JUMP):
        return Confidence.LIKELY, "its boot sector starts as an MSX formats it"
    if files and files.layout.media == SINGLE_SIDED:
        return Confidence.LIKELY, "it has the MSX's single-sided format"
    if files or image.startswith(BOOT_JUMPS):
        return Confidence.POSSIBLE, "it has the size of an MSX disk"
    return None


def recognise(file: File) -> Match | None:
    """Disks, MSX-DOS programs and BLOAD binaries. Cartridges are recognised elsewhere."""
    content = file.content
    if is_disk_sized(content):
        evidence = _disk_evidence(content)
        return Match("dsk", *evidence, is_disk=True) if evidence else None
    if binary := Binary.of(content):
        if not binary.is_program:
            raise BadFile(
                f"{file.name} is an MSX picture or data file; open the program that loads it"
            )
        return Match("bload", Confidence.CERTAIN, "it has a BSAVE header that fits its length")
    if _is_basic_program(content):
        raise BadFile(
            f"{file.name} is an MSX-BASIC program, and the built-in firmware has no BASIC"
        )
    is_named = file.name.lower().endswith(".com")
    if _is_z80_program(content):
        return Match("com", Confidence.LIKELY, "its code calls MSX-DOS at 0005h")
    if is_named and fits_memory(content) and not content.startswith((b"MZ", b"AB")):
        return Match("com", Confidence.POSSIBLE, "it is named .com")
    return None


class Start(enum.Enum):
    BOOT_SECTOR = "its boot sector"
    BATCH = "AUTOEXEC.BAT"
    PROGRAM = "a program"
    BASIC = "Disk BASIC, which the built-in firmware lacks"


def _has_own_boot_code(sector: bytes, names: list[str], runnable: list[str]) -> bool:
    """MSX-DOS's boot sector counts only where a game has put itself in MSXDOS.SYS's place."""
    code = sector[BOOT_CODE].removeprefix(RETURN_UNLESS_CARRY)
    is_pc = sector.endswith(PC_BOOT_SIGNATURE) and not sector.startswith(MSX_BOOT_JUMP)
    if is_pc and not _count(code, DISK_CALLS):
        return False
    if not sector.startswith(BOOT_JUMPS) or code.startswith(RETURN) or not any(code):
        return False
    if b"MSXDOS  SYS" in code:
        is_dos = "COMMAND.COM" in names or "COMMAND2.COM" in names or bool(runnable)
        return "MSXDOS.SYS" in names and not is_dos
    return True


def plan(sector: bytes, files: FileSystem | None, program: str | None) -> tuple[Start, str]:
    """How a disk with that boot sector starts, and the program's name if it starts with one."""
    names, runnable = (_names(files), programs(files)) if files else ([], [])
    if program:
        return Start.PROGRAM, asked_for("the disk", runnable, program)
    if _has_own_boot_code(sector, names, runnable):
        return Start.BOOT_SECTOR, ""
    has_dos = "MSXDOS.SYS" in names
    if "COMMAND.COM" in runnable and has_dos:
        return Start.PROGRAM, "COMMAND.COM"
    if "AUTOEXEC.BAT" in names and (has_dos or "AUTOEXEC.BAS" not in names):
        return Start.BATCH, ""
    if not has_dos and any(name.endswith(".BAS") for name in names):
        return Start.BASIC, ""
    if not (candidates := [name for name in runnable if name.endswith(".COM")] or runnable):
        return Start.BASIC, ""
    return Start.PROGRAM, only("the disk", likeliest(candidates), runnable)


def describe(file: File, program: str | None) -> dict[str, Any]:
    """For a file that `recognise` knows."""
    content = file.content
    if is_disk_sized(content):
        files = Fat12.of(content)
        try:
            start, name = plan(content[:SECTOR], files, program)
            starts_with = name or start.value
        except ChoiceNeeded:
            starts_with = "the program chosen with --program"
        return {
            "starts_with": starts_with,
            "programs": programs(files) if files else [],
            "files": {path: entry.size for path, entry in files.walk()} if files else {},
        }
    if binary := Binary.of(content):
        return {"load_address": f"{binary.start:04X}h", "entry": f"{binary.entry:04X}h"}
    return {"load_address": f"{PROGRAM_START:04X}h", "drive_a": "the program's folder"}
