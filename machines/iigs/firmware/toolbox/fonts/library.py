"""Which fonts there are: built in, on the mounted volumes, and added by the program."""

import enum
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from machines.core.errors import BadFile
from machines.formats.apple.files import FileSystem, FileType, Path
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import CallError, System, SystemData
from machines.iigs.firmware.toolbox.fonts import stand_ins
from machines.iigs.firmware.toolbox.quickdraw import typefaces
from machines.iigs.firmware.toolbox.quickdraw.typefaces import SYSTEM_FAMILY, SYSTEM_SIZE, Typeface

DEEPEST_FOLDER = 2
MOST_FOLDERS = 64
TRUETYPE = 1  # a font file's auxiliary type


class Error(enum.IntEnum):
    ALREADY_STARTED = 0x1B01
    FAMILY_NOT_FOUND = 0x1B04
    FONT_NOT_FOUND = 0x1B05
    NOT_IN_MEMORY = 0x1B06
    SYSTEM_FONT = 0x1B07
    BAD_FAMILY = 0x1B08
    BAD_SIZE = 0x1B09
    BAD_NAME = 0x1B0A
    NO_MENU = 0x1B0B
    TOO_BIG_TO_SCALE = 0x1B0C


class Stats(enum.IntEnum):
    IN_MEMORY = 0x0001
    SCALED = 0x0002
    PROGRAMS_FAMILY = 0x0004
    PROGRAMS_FONT = 0x0008
    PURGEABLE = 0x0010
    NOT_ON_DISK = 0x0020  # of a family: it has no plain, unscaled font
    NOT_FOUND = 0x8000


class FontId(NamedTuple):
    family: int
    style: int
    size: int

    @classmethod
    def of(cls, number: int) -> "FontId":
        return cls(number & 0xFFFF, number >> 16 & 0xFF, number >> 24 & 0xFF)

    @property
    def number(self) -> int:
        return self.family | self.style << 16 | self.size << 24


BUILT_IN = FontId(SYSTEM_FAMILY, 0, SYSTEM_SIZE)


@dataclass
class Font:
    stats: int = 0
    handle: int = 0
    medium: str = ""  # with `path`, where its file is
    path: Path = ()


@dataclass
class Fonts(SystemData):
    families: dict[int, bytes] = field(default_factory=dict)
    programs_families: set[int] = field(default_factory=set)
    by_id: dict[int, Font] = field(default_factory=dict)
    system_id: int = BUILT_IN.number
    menu_items: dict[int, int] = field(default_factory=dict)  # FixFontMenu's families


def _font_files(volume: FileSystem) -> Iterator[Path]:
    """Not only in System/Fonts: programs come with fonts that the user was told to copy there."""
    folders: list[Path] = [()]
    for folder in folders:
        for entry in volume.entries(folder):
            if not entry.is_folder:
                if entry.info.file_type == FileType.FON and entry.info.aux_type != TRUETYPE:
                    yield (*folder, entry.name)
            elif len(folder) < DEEPEST_FOLDER and len(folders) < MOST_FOLDERS:
                folders.append((*folder, entry.name))


def _add_files(fonts: Fonts, key: str, volume: FileSystem) -> None:
    """A file is its family's name, and then the font."""
    for path in _font_files(volume):
        start = volume.read(path, length=0x110) or b"\0"
        name, header = start[1 : 1 + start[0]], start[1 + start[0] :]
        if name and len(header) >= 8:
            _, family, style, size = struct.unpack_from("<4H", header)
            font_id = FontId(family, style & 0xFF, size & 0xFF)
            if font_id.size and font_id != BUILT_IN:
                fonts.families.setdefault(family, name)
                fonts.by_id.setdefault(font_id.number, Font(medium=key, path=path))


def known(system: System) -> Fonts:
    """The volumes are searched when a program first asks."""
    fonts = system.data(Fonts)
    if fonts.families:
        return fonts
    fonts.families[SYSTEM_FAMILY] = typefaces.SYSTEM_FAMILY_NAME
    fonts.by_id[BUILT_IN.number] = Font(Stats.IN_MEMORY, typefaces.built_in_font(system))
    for device in system.volumes.devices():
        if device.volume and device.medium:
            try:
                _add_files(fonts, device.medium.key, device.volume)
            except BadFile:
                continue  # the program hears of the damage if it goes there itself
    fonts.by_id.setdefault(BUILT_IN._replace(size=2 * SYSTEM_SIZE).number, Font())
    for number, family in stand_ins.FAMILIES.items():
        if number not in fonts.families:
            fonts.families[number] = family.name
            fonts.by_id |= {FontId(number, 0, size).number: Font() for size in stand_ins.SIZES}
    return fonts


def is_loaded(system: System, font: Font) -> bool:
    is_valid = heap.is_handle(system, font.handle) or font.stats & Stats.PROGRAMS_FONT
    return bool(is_valid and system.pointer(font.handle))


def _from_file(system: System, font: Font) -> bytes:
    volume = system.volumes.file_system(font.medium)
    if volume is None or volume.find(font.path) is None:
        raise CallError(Error.FONT_NOT_FOUND)
    try:
        content = volume.read(font.path)
        typefaces.unpack(content[1 + content[0] :])
    except (BadFile, IndexError, ValueError, struct.error) as error:
        raise CallError(Error.FONT_NOT_FOUND) from error
    return content[1 + content[0] :]


def _made(font_id: FontId) -> Typeface:
    if font_id.family in stand_ins.FAMILIES:
        return stand_ins.typeface(font_id.family, font_id.size)
    return resized(typefaces.built_in_typeface(), font_id.size)


def resized(typeface: Typeface, size: int) -> Typeface:
    factor = size / max(typeface.size, 1)
    if typeface.height * factor > typefaces.TALLEST:
        raise CallError(Error.TOO_BIG_TO_SCALE)
    return typeface.scaled(size, factor)


def load(system: System, font_id: FontId) -> int:
    """The handle of a font that is known."""
    font = known(system).by_id[font_id.number]
    if not is_loaded(system, font):
        content = _from_file(system, font) if font.path else _made(font_id).pack()
        font.handle = heap.store(system, content)
    font.stats = font.stats & ~Stats.PURGEABLE | Stats.IN_MEMORY
    return font.handle
