"""A user's Kickstart, or AROS with its second half, from the files that they name."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from machines.amiga.memory import AUTOCONFIG_BASE, EXTENDED_ROM_BASE, ROM_BASE
from machines.amiga.state import ROM_SIZE
from machines.core.errors import BadFile
from machines.core.files import File

SIZES = (ROM_SIZE // 2, ROM_SIZE)
ENCRYPTED = b"AMIROMTYPE1"
MAGIC, JMP = 0x11, b"\x4e\xf9"
AROS = b"AROS"
REMEDY = "give a Kickstart for the A500, or leave the option out to use the built-in firmware"


@dataclass(frozen=True)
class Kickstart:
    rom: bytes
    extended: bytes | None


def _in_order(content: bytes) -> bytes:
    """An image for an EPROM programmer has its bytes swapped."""
    if content[2:4] != JMP[::-1] or len(content) % 2:
        return content
    swapped = bytearray(content)
    swapped[0::2], swapped[1::2] = content[1::2], content[0::2]
    return bytes(swapped)


def _is_rom(image: bytes) -> bool:
    return len(image) >= 8 and image[0] == MAGIC and image[2:4] == JMP


def _is_extended(image: bytes) -> bool:
    """Its header may lead to the main ROM, so go by where its resident modules say they are."""
    start = 0
    while (start := image.find(b"\x4a\xfc\x00", start + 1)) > 0:
        address = int.from_bytes(image[start + 2 : start + 6])
        if address >= EXTENDED_ROM_BASE and address % len(image) == start:
            return address < AUTOCONFIG_BASE
    return False


def _is_intact(image: bytes) -> bool:
    """Its longs, added with the carry brought round, give all ones."""
    return sum(struct.unpack(f">{len(image) // 4}I", image)) % 0xFFFF_FFFF == 0


def _refuse_all(files: Sequence[File]) -> BadFile:
    for file in files:
        if file.content.startswith(ENCRYPTED):
            return BadFile(
                f"{file.name} is an encrypted ROM; decrypt it with its rom.key, or {REMEDY}"
            )
        if _is_rom(_in_order(file.content)) and len(file.content) not in SIZES:
            return BadFile(
                f"{file.name} has {len(file.content):,} bytes, not a whole ROM; {REMEDY}"
            )
    what = f"{files[0].name} isn't" if len(files) == 1 else "none of the firmware files is"
    return BadFile(f"{what} a Kickstart ROM; {REMEDY}")


def load(files: Sequence[File]) -> tuple[Kickstart, list[str]]:
    """The ROMs, and notices about them. Of several Kickstarts, the first by name is taken."""
    images: dict[str, bytes] = {}
    for file in files:
        image = _in_order(file.content)
        if _is_rom(image) and len(image) == 2 * ROM_SIZE:
            images |= {file.name: image[ROM_SIZE:], f"{file.name} (first half)": image[:ROM_SIZE]}
        elif _is_rom(image) and len(image) in SIZES:
            images[file.name] = image
    extended = [name for name, image in images.items() if _is_extended(image)]
    mains = [name for name in images if name not in extended]
    if extended and not mains:
        raise BadFile(f"{extended[0]} is only a ROM's extension; name the folder that holds both")
    if not mains:
        raise _refuse_all(files)
    name, *others = mains
    rom, is_aros = images[name], AROS in images[name]
    if not _is_rom(rom) or int.from_bytes(rom[4:8]) < ROM_BASE:
        raise BadFile(f"{name} doesn't start in the A500's ROM; {REMEDY}")
    if is_aros and not extended:
        raise BadFile(f"{name} is only half of AROS; name a folder that holds its extension too")
    notices = [f"using {name}; name one file to choose another Kickstart"] * bool(others)
    notices += [f"{name} fails its checksum, and may be damaged"] * (not _is_intact(rom))
    second = images[extended[0]] if is_aros or (extended and not others) else None
    return Kickstart(_mirrored(rom), second and _mirrored(second)), notices


def _mirrored(image: bytes) -> bytes:
    return image * (ROM_SIZE // len(image))
