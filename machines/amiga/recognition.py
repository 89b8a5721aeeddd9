"""Which files are an Amiga's, and what is in them."""

import functools
from typing import Any

from machines.amiga import programs
from machines.amiga.trees import files_in
from machines.core.errors import BadFile, ChoiceNeeded
from machines.core.files import File
from machines.core.model import Confidence, Match
from machines.core.programs import firmware_instead
from machines.formats import adf, amigados, dms, hunk

KIB = 1024
KICKSTART_SIZES = (256 * KIB, 512 * KIB)
KICKSTART_STARTS = (b"\x11\x11\x4e\xf9", b"\x11\x14\x4e\xf9")
# Amiga files that can't run, by how they begin.
REFUSED = {
    b"CAPS\0\0\0\x0c": "an IPF image of a protected disk, which isn't supported; use an ADF or DMS",
    b"UAE-1ADF": "an extended ADF of raw tracks, which isn't supported; use a plain ADF or DMS",
    b"UAE--ADF": "an extended ADF of raw tracks, which isn't supported; use a plain ADF or DMS",
    b"RDSK\0\0\0\x40": "an Amiga hard disk image, which isn't supported; open a folder instead",
    b"AMIROMTYPE1": "an encrypted Kickstart ROM, not a program; the built-in firmware needs none",
    b"AMOS Basic ": "AMOS source code; open the compiled program, or a disk with its interpreter",
    b"AMOS Pro1": "AMOS source code; open the compiled program, or a disk with its interpreter",
}


def recognise(file: File) -> Match | None:
    content = file.content
    if content.startswith(hunk.SIGNATURE):
        return _recognise_program(file)
    if content.startswith(dms.SIGNATURE):
        reason = f"It is a DMS archive of {len(dms.tracks(content))} cylinders of an Amiga disk."
        return Match("dms", Confidence.CERTAIN, reason, is_disk=True)
    _refuse_by_kind(file)
    if not _is_adf(file):
        return None
    image = adf.normalised(content)
    if image.startswith(adf.SIGNATURE):
        kind = "a valid boot block" if adf.is_bootable(image) else "an AmigaDOS signature"
        return Match("adf", Confidence.CERTAIN, f"It is an Amiga disk with {kind}.", is_disk=True)
    return Match("adf", Confidence.LIKELY, "It has the size of an Amiga disk.", is_disk=True)


def _refuse_by_kind(file: File) -> None:
    if len(file.content) in KICKSTART_SIZES and file.content.startswith(KICKSTART_STARTS):
        raise firmware_instead(file.name, "a Kickstart ROM")
    for start, what in REFUSED.items():
        if file.content.startswith(start):
            raise BadFile(f"{file.name} is {what}")


def _is_adf(file: File) -> bool:
    content, is_named = file.content, file.name.lower().endswith(".adf")
    is_signed = content.startswith(adf.SIGNATURE) and content[3:4] < b"\x08"
    if adf.has_disk_size(len(content)):
        return is_signed or is_named or len(content) % adf.CYLINDER == 0
    return is_named or (is_signed and len(content) >= adf.BOOT_BLOCK)


def _recognise_program(file: File) -> Match:
    has_icon = f"{file.name}.info".lower() in map(str.lower, file.neighbours)
    standing = programs.standing(file.path, has_icon)
    if standing == programs.Standing.SUPPORT:
        return Match("hunk", Confidence.POSSIBLE, "It is an Amiga library, command or helper.")
    hunk.parse(file.content)
    if has_icon:
        return Match("hunk", Confidence.CERTAIN, "It is an AmigaDOS program with an icon.")
    return Match("hunk", Confidence.LIKELY, "It is an AmigaDOS program.")


def disk_image(file: File) -> bytes | None:
    """The file's sectors in whole cylinders, at least 80. None if it is no disk."""
    if file.content.startswith(dms.SIGNATURE):
        return _unpacked(file.content)
    if file.content.startswith(hunk.SIGNATURE):
        return None
    _refuse_by_kind(file)
    is_disk = _is_adf(file) or adf.has_disk_size(len(file.content))
    return adf.normalised(file.content) if is_disk else None


_unpacked = functools.lru_cache(maxsize=4)(dms.unpack)


def programs_in(file: File) -> list[str]:
    image = disk_image(file)
    if image is None or not amigados.has_file_system(device := amigados.Image(image)):
        return []
    return programs.candidates(amigados.FileSystem(device))


def describe(file: File, program: str | None) -> dict[str, Any]:
    image = disk_image(file)
    if image is None:
        return _describe_program(file.content) | {"starts": f"{file.path}, in its own folder"}
    facts: dict[str, Any] = {"cylinders": len(image) // adf.CYLINDER}
    facts["bootable"] = adf.is_bootable(image)
    facts["starts"] = "its boot block" if facts["bootable"] else "nothing: it is a further disk"
    device = amigados.Image(image)
    if amigados.has_file_system(device):
        try:
            facts |= _describe_files(amigados.FileSystem(device), image, program)
        except amigados.Damaged:
            if programs.boots_only_dos(image):
                raise
    return facts


def _describe_files(tree: amigados.FileSystem, image: bytes, program: str | None) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "volume": tree.name,
        "file system": "FFS" if tree.flavour & amigados.FAST else "OFS",
        "files": {path: entry.size for path, entry in files_in(tree)},
        "start-up sequence": programs.startup_lines(tree),
        "programs": programs.candidates(tree),
    }
    if program is not None:
        path = programs.chosen(tree, program)
        return facts | _describe_program(tree.read(path)) | {"starts": path}
    if not programs.boots_only_dos(image):
        return facts
    if programs.has_own_startup(tree):
        facts["starts"] = "its start-up sequence"
    elif facts["programs"]:
        try:
            facts["starts"] = programs.chosen(tree, None)
        except ChoiceNeeded:
            facts["starts"] = "the program that you choose"
    return facts


def _describe_program(content: bytes) -> dict[str, Any]:
    hunks = hunk.parse(content).hunks
    return {
        "hunks": [f"{h.kind}, {h.size} bytes" + ", chip memory" * h.needs_chip for h in hunks],
        "symbols": sum(len(h.symbols) for h in hunks),
    }
