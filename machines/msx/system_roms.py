"""Chooses the main ROM and the sub-ROM: the project's own, or those among a user's files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from machines.core.data import ROMS
from machines.core.errors import BadFile
from machines.core.files import File, Folder, Member

MAIN_SIZE = 0x8000
PAGE_SIZE = 0x4000
SUB_ROM_SIGNATURE = b"CD"
LOGO_SIGNATURE = b"C-BIOS Logo ROM"
# In a main ROM:
VDP_PORTS = slice(6, 8)
REGION = 0x2B
FIFTY_HERTZ = 0x80
KEYBOARD = 0x2C
VERSION = 0x2D
MODELS = ("msx1", "msx2")  # by version; later ones need a V9958


@dataclass(frozen=True)
class SystemRoms:
    main: bytes  # with C-BIOS's logo, if any, in page 2
    sub: bytes  # empty in an MSX1
    is_msx2: bool
    is_pal: bool


def is_main_rom(content: bytes) -> bool:
    """It starts with DI and JP, and then names the VDP's ports."""
    has_size = MAIN_SIZE <= len(content) <= 2 * MAIN_SIZE
    return has_size and content.startswith(b"\xf3\xc3") and content[VDP_PORTS] == b"\x98\x98"


def is_sub_rom(content: bytes) -> bool:
    has_size = len(content) in (PAGE_SIZE, 2 * PAGE_SIZE)
    return has_size and content.startswith(SUB_ROM_SIGNATURE) and content[3] < 0x40


def own(name: str) -> bytes:
    return (ROMS / "msx" / f"{name}.rom").read_bytes()


def built_in(model: str, video: str) -> SystemRoms:
    is_msx2, is_pal = model != "msx1", video == "pal"
    main = bytearray(own("bios"))
    main[REGION] = main[REGION] & ~FIFTY_HERTZ | (FIFTY_HERTZ if is_pal else 0)
    main[VERSION] = is_msx2
    sub = own("subrom") if is_msx2 else b""
    return SystemRoms(bytes(main), sub, is_msx2, is_pal)


def _video_of(main: bytes) -> str:
    return "pal" if main[REGION] & FIFTY_HERTZ else "ntsc"


def _choose_main(files: Sequence[File], model: str, video: str) -> File:
    mains = [file for file in files if is_main_rom(file.content)]
    if not mains:
        raise BadFile("firmware= names no MSX main ROM; give a 32 KB BIOS, or a folder with one")
    versions = [version for version, name in enumerate(MODELS) if model in ("auto", name)]
    fitting = [file for file in mains if file.content[VERSION] in versions]
    if not fitting:
        wanted = " or ".join(MODELS[version].upper() for version in versions)
        raise BadFile(f"{mains[0].name} isn't the BIOS of an {wanted}; give firmware= one that is")

    def merit(file: File) -> tuple[bool, int, bool]:
        main = file.content
        return video in ("auto", _video_of(main)), main[VERSION], main[KEYBOARD] & 0x0F != 0

    return max(fitting, key=merit)


def _pages_beside(main: File, files: Sequence[File]) -> Iterator[tuple[str, bytes]]:
    """Other ROMs: appended to the main one, among the files, or else in its folder."""
    yield main.name, main.content[MAIN_SIZE : MAIN_SIZE + PAGE_SIZE]
    yield from ((file.name, file.content) for file in files)
    folder = main.root.find(main.folder)
    if len(files) == 1 and isinstance(folder, Folder):
        for name, member in folder.entries.items():
            if isinstance(member, Member) and member.size == PAGE_SIZE:
                yield name, member.read()


def _likeness(name: str, other: str) -> int:
    """Files of one set have names that start or end alike."""
    pairs = (zip(name, other, strict=False), zip(name[::-1], other[::-1], strict=False))
    return sum(next((n for n, (a, b) in enumerate(pair) if a != b), len(name)) for pair in pairs)


def from_files(
    files: Sequence[File], model: str, video: str, notify: Callable[[str], None]
) -> SystemRoms:
    """A user's ROMs are never patched, so they decide between MSX1 and MSX2, 50 and 60 Hz."""
    main = _choose_main(files, model, video)
    others = sorted(_pages_beside(main, files), key=lambda rom: -_likeness(main.name, rom[0]))
    subs = [content[:PAGE_SIZE] for _, content in others if is_sub_rom(content)]
    logos = [content[:PAGE_SIZE] for _, content in others if content.startswith(LOGO_SIGNATURE)]
    is_msx2 = main.content[VERSION] != 0
    if is_msx2 and not subs:
        raise BadFile(f"{main.name} needs its sub-ROM; put both in a folder and name that")
    if video not in ("auto", _video_of(main.content)):
        notify(f"{main.name} is a {_video_of(main.content)} BIOS, so video={video} is ignored")
    logo = logos[0] if logos and b"C-BIOS" in main.content else b""
    is_pal = _video_of(main.content) == "pal"
    return SystemRoms(
        main.content[:MAIN_SIZE] + logo, subs[0] * is_msx2 if subs else b"", is_msx2, is_pal
    )
