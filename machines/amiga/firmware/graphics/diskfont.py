"""diskfont.library: bitmap fonts from FONTS:. Sizes that aren't on the disk aren't scaled to."""

import struct
from typing import NamedTuple

from machines.amiga.firmware.calls import A0, D0, D1, Interface
from machines.amiga.firmware.dos import loader, names
from machines.amiga.firmware.dos.structures import DosError
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.graphics import surfaces, text
from machines.amiga.firmware.graphics.structures import FontFlag, TextAttr, TextFont
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System

DISKFONT = Interface("diskfont.library")

CONTENTS_IDS = (b"\x0f\x00", b"\x0f\x02")
CONTENTS_ENTRY = struct.Struct(">256sHBB")
FONT_ID, FONT_ID_OFFSET, FONT_OFFSET = 0x0F80, 22, 62  # from the link of its segment
AVAILABLE = struct.Struct(">HIHBB")
IN_MEMORY, ON_DISK = 1, 2


class Size(NamedTuple):
    file: str
    height: int
    style: int
    flags: int


def _sizes(system: System, path: str) -> list[Size]:
    """What a ".font" file lists."""
    try:
        content = names.content_of(system, path)
    except DosError:
        return []
    count = min(int.from_bytes(content[2:4]), (len(content) - 4) // CONTENTS_ENTRY.size)
    if not content.startswith(CONTENTS_IDS) or count <= 0:
        return []
    entries = CONTENTS_ENTRY.iter_unpack(content[4:][: count * CONTENTS_ENTRY.size])
    return [Size(name.partition(b"\0")[0].decode("latin-1"), *rest) for name, *rest in entries]


def _load(system: System, name: str, height: int) -> None:
    for path in [name] if ":" in name else [f"FONTS:{name}", f"fonts/{name}", name]:
        folder = path[: max(path.rfind("/"), path.rfind(":")) + 1]
        for size in sorted(_sizes(system, path), key=lambda size: abs(size.height - height)):
            if any(font.height == size.height for font in text.fonts_named(system, name)):
                return
            start = loader.load_quietly(system, folder + size.file) << 2
            if start and system.word(start + FONT_ID_OFFSET) == FONT_ID:
                font = TextFont(system, start + FONT_OFFSET)
                font.name = allocation.new_string(system, path[len(folder) :])
                text.AddFont(system, font.set(flags=font.flags | FontFlag.DISKFONT))
                return


@DISKFONT.call(-30, cycles=5000)
def OpenDiskFont(system: System, wanted: A0[TextAttr]) -> int:
    name = system.string(wanted.name)
    if all(font.height != wanted.height for font in text.fonts_named(system, name)):
        _load(system, name, wanted.height)
    if font := text.OpenFont(system, wanted):
        return font
    # Games took the fonts of the Workbench disk for granted, and stop without them.
    system.machine.setup.notify(f"the font {name!r} isn't on the disk; using the built-in one")
    return surfaces.base_of(system).default_font


@DISKFONT.call(-36, cycles=5000)
def AvailFonts(system: System, buffer: A0[int], room: D0[int], where: D1[int]) -> int:
    """Returns how many more bytes the buffer needs."""
    found = []
    for font in surfaces.base_of(system).fonts.nodes(TextFont) if where & IN_MEMORY else ():
        found.append((IN_MEMORY, system.string(font.name), font.height, font.style, font.flags))
    for name in names.names_in(system, "FONTS:") if where & ON_DISK else ():
        found += [(ON_DISK, name, *size[1:]) for size in _sizes(system, f"FONTS:{name}")]
    table, strings = len(found).to_bytes(2), b""
    for kind, name, *attributes in found:
        address = buffer + 2 + AVAILABLE.size * len(found) + len(strings)
        table += AVAILABLE.pack(kind, address, *attributes)
        strings += encoded(name) + b"\0"
    shortfall = max(0, len(table + strings) - room)
    system.write(buffer, bytes(min(room, 2)) if shortfall else table + strings)
    return shortfall
