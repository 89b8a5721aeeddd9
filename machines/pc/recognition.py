"""Which files are the PC's. MSX disks are FAT12 too, and MSX-DOS has .COM files: code decides."""

import contextlib
import re
from collections.abc import Mapping
from typing import Any

from machines.core.errors import BadFile, Error
from machines.core.files import File, Folder, Member
from machines.core.model import Confidence, Match
from machines.core.programs import firmware_instead
from machines.formats import mz
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import SECTOR
from machines.formats.filesystem import FileSystemError
from machines.pc import programs
from machines.pc.floppy.geometry import LARGEST, by_size, geometry_of

BOOT_SIGNATURE = b"\x55\xaa"
BIOS_SIZES = tuple(kilobytes * 1024 for kilobytes in (8, 16, 32, 64, 128, 256))
RESET_JUMP = re.compile(rb"\xea...[\xf0-\xff]", re.DOTALL)
# MOV AH or AX, and soon after a call to DOS or the BIOS.
SERVICE_CALL = re.compile(rb"(?:\xb4.|\xb8..).{0,7}?\xcd[\x10\x13\x16\x1a\x21]", re.DOTALL)
ANY_INTERRUPT = re.compile(rb"\xcd[\x10\x13\x16\x1a\x20\x21]")
Z80_BDOS_CALL = re.compile(rb"[\xcd\xc3]\x05\x00")
# CLI, clearing AX, loading a segment register, or the address that a boot sector runs at.
BOOT_HABITS = re.compile(rb"\xfa|[\x31\x33]\xc0|\x8e[\xc0\xd0\xd8]|\xc0\x07|\x00\x7c|\xcd\x13")
ENOUGH_CALLS = 3
MOST_SAMPLED = 8
DISK_EXTENSIONS = (".img", ".ima", ".dsk", ".vfd", ".flp", ".360", ".720")


def is_bios(content: bytes) -> bool:
    return len(content) in BIOS_SIZES and bool(RESET_JUMP.match(content[-16:]))


def _is_z80(content: bytes) -> bool:
    return len(Z80_BDOS_CALL.findall(content)) > len(SERVICE_CALL.findall(content))


def _has_pc_programs(files: Fat12) -> bool | None:
    """None where there is nothing to judge by."""
    votes = 0
    for path in programs.programs_on(files)[:MOST_SAMPLED]:
        try:
            content = files.read(path)
        except FileSystemError:
            continue
        is_ours = mz.is_executable(content) or ANY_INTERRUPT.search(content)
        votes += -1 if _is_z80(content) and not mz.is_executable(content) else bool(is_ours)
    return votes > 0 if votes else None


def _is_8086_boot_code(sector: bytes) -> bool:
    habits = len(set(BOOT_HABITS.findall(sector)))
    has_calls = bool(ANY_INTERRUPT.search(sector))
    return programs.has_boot_code(sector) and habits >= (2 if has_calls else 4)


def _disk_confidence(file: File) -> tuple[Confidence, str] | None:
    content, sector = file.content, file.content[:SECTOR]
    files, is_standard = Fat12.of(content), by_size(len(content)) is not None
    is_signed = sector.endswith(BOOT_SIGNATURE)
    if files:
        verdict = _has_pc_programs(files)
        if verdict:
            return Confidence.CERTAIN, "It is a FAT12 disk with 8086 programs."
        if verdict is False or files.find("MSXDOS.SYS") or files.find("AUTOEXEC.BAS"):
            return None
        if _is_8086_boot_code(sector) and programs.boots(content):
            return Confidence.LIKELY, "It is a FAT12 disk with 8086 boot code."
        if sector.startswith(programs.ENDLESS_LOOP):
            return None
        return Confidence.POSSIBLE, "It is a FAT12 disk."
    if is_signed and (is_standard or len(content) % SECTOR == 0 or _is_8086_boot_code(sector)):
        return Confidence.LIKELY, "It starts with a PC boot sector."
    if (is_standard or len(content) == SECTOR) and _is_8086_boot_code(sector):
        return Confidence.LIKELY, "It has a floppy's size and starts with 8086 code."
    return None


def is_disk(file: File) -> bool:
    """Of a file that is known to be for the PC."""
    size = len(file.content)
    if mz.is_executable(file.content) or size < SECTOR or programs.is_batch(file.name):
        return False
    if size > programs.LARGEST_COM or file.name.lower().endswith(DISK_EXTENSIONS):
        return True
    return not file.name.lower().endswith(".com") and _disk_confidence(file) is not None


def _recognise_disk(file: File) -> Match | None:
    if len(file.content) > LARGEST.size:
        if file.content[:SECTOR].endswith(BOOT_SIGNATURE):
            raise BadFile(f"{file.name} is a PC hard disk image; copy its files to a folder")
        return None
    if not (found := _disk_confidence(file)) or not geometry_of(file.content):
        return None
    kind = "boot sector" if len(file.content) == SECTOR else "floppy"
    boot = "on" if programs.boots(file.content) else "off"
    return Match(kind, *found, options={"boot": boot}, is_disk=True)


def _recognise_com(file: File) -> Match | None:
    content, is_named = file.content, file.name.lower().endswith((".com", ".exe"))
    calls = len(SERVICE_CALL.findall(content))
    if _is_z80(content) or not content:
        return None
    if is_named and calls:
        return Match("com", Confidence.CERTAIN, "Its 8086 code calls DOS or the BIOS.")
    if file.name.lower().endswith(".com"):
        if ANY_INTERRUPT.search(content) or b"\xe6\xe9" in content or b"\xe6\xf4" in content:
            return Match("com", Confidence.LIKELY, "It is named .COM and looks like 8086 code.")
        return Match("com", Confidence.POSSIBLE, "It is named .COM.")
    if calls >= ENOUGH_CALLS or SERVICE_CALL.search(content[:SECTOR]):
        return Match("com", Confidence.POSSIBLE, "It looks like 8086 code that calls DOS.")
    return None


def _has_dos_program(entries: Mapping[str, Member | Folder]) -> bool:
    for name, member in entries.items():
        if isinstance(member, Member) and name.lower().endswith((".com", ".exe")):
            with contextlib.suppress(BadFile):
                if member.size <= LARGEST.size and recognise(File(name, member.read())):
                    return True
    return False


def _recognise_batch(file: File) -> Match | None:
    """MSX-DOS and Windows have batch files too, so the programs beside it decide."""
    inner = (each.entries for each in file.neighbours.values() if isinstance(each, Folder))
    if _has_dos_program(file.neighbours) or any(map(_has_dos_program, inner)):
        return Match("bat", Confidence.LIKELY, "It is a batch file among DOS programs.")
    return None


def recognise(file: File) -> Match | None:
    content, name = file.content, file.name.lower()
    if programs.is_batch(name):
        return _recognise_batch(file)
    if mz.is_executable(content):
        programs.check_program(content, file.name)
        is_overlay = bool(re.search(r"\.(ov.|drv|sys|dll|\d+)$", name))
        confidence = Confidence.POSSIBLE if is_overlay else Confidence.CERTAIN
        return Match("exe", confidence, "It has a DOS program's MZ header.")
    if is_bios(content):
        raise firmware_instead(file.name, "a PC BIOS")
    if is_disk(file):
        return _recognise_disk(file)
    return _recognise_com(file)


def _describe_program(content: bytes, name: str) -> dict[str, Any]:
    if not mz.is_executable(content):
        return {"program": name, "size": len(content)}
    program = mz.parse(content, name)
    return {
        "program": name,
        "size": len(program.image),
        "memory_needed": (program.size + program.least_extra) * mz.PARAGRAPH,
        "entry": f"{program.cs:04x}:{program.ip:04x}",
        "stack": f"{program.ss:04x}:{program.sp:04x}",
        "relocations": len(program.relocations),
    }


def programs_in(file: File) -> list[str]:
    files = Fat12.of(file.content) if is_disk(file) else None
    return programs.programs_on(files) + programs.batches_on(files) if files else []


def describe(file: File, program: str | None) -> dict[str, Any]:
    geometry = geometry_of(file.content)
    if not is_disk(file) or geometry is None:
        return _describe_program(file.content, file.name) | {"starts": "under the built-in DOS"}
    facts: dict[str, Any] = vars(geometry).copy()
    if files := Fat12.of(file.content):
        facts["files"] = {path: entry.size for path, entry in files.walk()}
    if programs.boots(file.content) and not program:
        return facts | {"starts": "from its boot sector"}
    try:
        started = programs.from_disk(file, file.content, program, "")
    except Error as problem:
        if program:
            raise
        return facts | {"starts": str(problem)}
    return (
        facts
        | _describe_program(started.content, started.path)
        | {"starts": "under the built-in DOS"}
    )
