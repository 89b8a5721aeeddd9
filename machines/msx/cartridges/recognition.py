"""Which files are cartridges, and how each would run."""

from typing import Any

from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.model import Confidence, Match
from machines.core.programs import firmware_instead
from machines.msx import system_roms
from machines.msx.cartridges.detection import detect
from machines.msx.cartridges.header import (
    HEADER_SIZE,
    PAGE_SIZE,
    SIGNATURE,
    Header,
    find_header,
    header_at,
    plain_address,
    used_size,
    without_repeats,
)
from machines.msx.cartridges.kinds import KIB, KINDS, LARGEST_ROM
from machines.msx.cartridges.truncation import SMALLEST_CHIP, what_is_missing

EXTENSIONS = (".rom", ".mx1", ".mx2")


def cartridge_image(file: File) -> bytes:
    """The ROM in a file, without an overdump's repeats or a few bytes that trail it."""
    content = file.content
    whole = len(content) - len(content) % PAGE_SIZE
    if len(once := without_repeats(content[:whole])) < whole:
        return once
    if whole.bit_count() == 1 and whole >= max(KINDS["plain"].largest, used_size(content)):
        return content[:whole]
    return content


def _header_of(image: bytes) -> Header | None:
    """One mapper starts from its last bank."""
    return find_header(image) or header_at(image, max(0, len(image) - PAGE_SIZE))


def _refuse_system_rom(file: File) -> None:
    is_named = file.name.lower().endswith(EXTENSIONS)
    if system_roms.is_main_rom(file.content) and not find_header(file.content):
        kind = "BIOS"
    elif is_named and system_roms.is_sub_rom(file.content):
        kind = "sub-ROM"
    else:
        return
    raise firmware_instead(file.name, f"an MSX {kind}")


def _confidence(file: File, header: Header) -> Confidence | None:
    """Text and other data can start with "AB" too."""
    is_named = file.name.lower().endswith(EXTENSIONS)
    is_text = file.content[: 4 * KIB].isascii() and 0 not in file.content[: 4 * KIB]
    if is_text or not header.entries:
        return None
    if header.is_tidy and not header.offset:
        return Confidence.CERTAIN
    is_whole_chips = len(file.content) % SMALLEST_CHIP == 0
    return Confidence.LIKELY if is_named or is_whole_chips or header.is_tidy else None


def recognise(file: File) -> Match | None:
    _refuse_system_rom(file)
    if file.content.startswith(SIGNATURE) and len(file.content) <= HEADER_SIZE:
        if file.name.lower().endswith(EXTENSIONS) or 0 in file.content:
            raise BadFile(f"{file.name} is cut short within its header; get a complete copy")
    header = _header_of(file.content)
    confidence = header and _confidence(file, header)
    if not header or not confidence:
        return None
    image = cartridge_image(file)
    if len(image) > LARGEST_ROM:
        raise BadFile(f"{file.name} is too large: a cartridge holds up to {LARGEST_ROM // KIB} KB")
    verdict = detect(image)
    options, doubts = {"mapper": verdict.mapper}, {}
    start = plain_address(image) if verdict.mapper == "plain" else PAGE_SIZE
    if missing := what_is_missing(image, header, verdict.mapper, start):
        raise BadFile(
            f"{file.name} is cut short: {missing}, past its {len(image)} bytes;"
            " get a complete copy, or pad it to a multiple of 8 KB to try it anyway"
        )
    if verdict.mapper == "plain":
        options["address"] = f"{start:04x}"
    if verdict.wants_scc:
        options["slot2"] = "scc"
    if verdict.rival:
        doubts["mapper"] = (
            f"the mapper {verdict.mapper} is a guess; if {file.name} doesn't run,"
            f" try --set mapper={verdict.rival}"
        )
    reason = f"it has an MSX cartridge's header and {verdict.reason}"
    return Match("cartridge", confidence, reason, options, doubts=doubts)


def describe(file: File) -> dict[str, Any]:
    image = cartridge_image(file)
    facts: dict[str, Any] = {"rom_size": len(image)}
    if len(image) < len(file.content):
        facts["ignored"] = f"{len(file.content) - len(image)} bytes of repeats or padding"
    if header := _header_of(image):
        entries = {
            "init": header.init,
            "statement": header.statement,
            "device": header.device,
            "basic_text": header.text,
        }
        facts["header_offset"] = header.offset
        facts |= {name: f"{entry:04X}h" for name, entry in entries.items() if entry}
    return facts
