"""Icons: four bits a pixel in either mode, so in 640 mode each is a dithered pair."""

import enum
import struct

from machines.iigs.firmware.system.records import Record, word
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Integer,
    Long,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import art
from machines.iigs.firmware.toolbox.quickdraw.canvas import Image, canvas_of
from machines.iigs.firmware.toolbox.quickdraw.geometry import Rect
from machines.iigs.firmware.toolbox.quickdraw.records import Error, port, table

COLOURED = 0x8000  # in an icon's type
_HEADER = struct.Struct("<4H")
_LIGHT_GREY = (b"\x0f\xff", b"\xff\x0f")
# GetSysIcon's kinds, and its drawings by file type, by device type and by number.
_KIND, _FILE, _DEVICE, _OTHER = 0x03, 0, 1, 2
_OPEN_FOLDER = 0x04
_FILE_ICONS = {0x0F: "folder", 0xB3: "program", 0xFF: "program", 0x55: "stack"}
_DEVICE_ICONS = {0x00: "floppy", 0x03: "disk", 0x17: "disk"}
_OTHER_ICONS = ("desktop", "lock", "up", "down", "down")


class Display(enum.IntFlag):
    """Above these, a black-and-white icon's foreground colour and then its background colour."""

    SELECTED = 0x01
    OPEN = 0x02
    OFF_LINE = 0x04


class Icon(Record):
    """Its image and its mask follow."""

    kind = word()
    size = word()
    height = word()
    width = word()


def _coloured(image: bytes, mode: int) -> bytes:
    colours = {0x0: mode >> 8 & 15, 0xF: mode >> 12}
    pixel = [colours.get(n, n) for n in range(16)]
    return image.translate(bytes(pixel[n >> 4] << 4 | pixel[n & 15] for n in range(256)))


def _displayed(image: bytes, row_bytes: int, mode: int) -> bytes:
    rows = range(len(image) // row_bytes)
    grey = int.from_bytes(b"".join((_LIGHT_GREY[y & 1] * row_bytes)[:row_bytes] for y in rows))
    bits = grey if mode & Display.OPEN else int.from_bytes(image)
    if mode & Display.OFF_LINE:
        bits &= grey
    if mode & Display.SELECTED:
        bits ^= (1 << 8 * len(image)) - 1
    return bits.to_bytes(len(image))


def draw_image(system: System, x: int, y: int, row_bytes: int, image: bytes, mask: bytes) -> None:
    """Pixels in the port's mode. An empty mask lets all through."""
    current = port(system)
    if current.pen_level >= 0 and image:
        canvas = canvas_of(system, current)
        rect = Rect.at(x, y, row_bytes * 8 // canvas.depth, len(image) // row_bytes)
        canvas.place(system, Image(rect, row_bytes, image, mask), canvas.area_of(rect))


@tool(0x0B12, cycles=4000)
def draw_icon(system: System, icon: Icon, mode: Word, x: Integer, y: Integer) -> None:
    row_bytes = (icon.width + 1) // 2
    size = row_bytes * icon.height
    if not 0 < size <= 0xFFFF:
        return
    image = system.memory.read(icon + Icon.SIZE, size)
    mask = bytearray(system.memory.read(icon + Icon.SIZE + icon.size, size))
    if icon.width % 2:
        last = slice(row_bytes - 1, None, row_bytes)
        mask[last] = bytes(pair & 0xF0 for pair in mask[last])
    if mode >> 8 and not icon.kind & COLOURED:
        image = _coloured(image, mode)
    draw_image(system, x, y, row_bytes, _displayed(image, row_bytes, mode), bytes(mask))


def packed_icon(rows: tuple[str, ...]) -> bytes:
    """From a drawing in which "#" is black, "o" is white and "." is clear."""
    row_bytes = (len(rows[0]) + 1) // 2
    image, mask = (art.packed(rows, dots, 4, row_bytes) for dots in ("o", "o#"))
    return _HEADER.pack(0, len(image), len(rows), len(rows[0])) + image + mask


@tool(0x0F12, cycles=2000)
def get_sys_icon(system: System, flags: Word, value: Word, auxiliary: Long) -> Pointer:
    kind = flags & _KIND
    if kind == _FILE:
        name = _FILE_ICONS.get(value, "document")
        name = "open" if name == "folder" and flags & _OPEN_FOLDER else name
    elif kind == _DEVICE:
        name = _DEVICE_ICONS.get(value, "drive")
    elif kind == _OTHER and value < len(_OTHER_ICONS):
        name = _OTHER_ICONS[value]
    else:
        raise CallError(Error.BAD_ICON_REQUEST)
    return table(system, f"{name} icon", packed_icon(art.drawings("icons.txt")[name]))
