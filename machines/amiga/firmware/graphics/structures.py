"""The structures and constants of graphics.library and layers.library."""

import enum
import struct
from typing import NamedTuple

from machines.amiga.firmware.exec.structures import (
    Interrupt,
    Library,
    List,
    Message,
    SignalSemaphore,
)
from machines.core.structures import Inner, Number, Numbers, Pointer, Skip, Structure

MOST_PLANES = 8
SPRITES = 8


class Box(NamedTuple):
    """A rectangle whose right and bottom edges are outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> "Box":
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def __bool__(self) -> bool:
        return self.left < self.right and self.top < self.bottom

    def __and__(self, other: "Box") -> "Box":
        left, top, right, bottom = other
        return Box(max(self[0], left), max(self[1], top), min(self[2], right), min(self[3], bottom))

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def moved(self, right: int, down: int) -> "Box":
        return Box(self[0] + right, self[1] + down, self[2] + right, self[3] + down)

    def inset(self, sides: int, ends: int) -> "Box":
        return Box(self[0] + sides, self[1] + ends, self[2] - sides, self[3] - ends)

    def without(self, other: "Box") -> list["Box"]:
        if not (cut := self & other):
            return [self]
        above, below = self._replace(bottom=cut.top), self._replace(top=cut.bottom)
        before = cut._replace(left=self.left, right=cut.left)
        after = cut._replace(left=cut.right, right=self.right)
        return [part for part in (above, before, after, below) if part]


def subtract(boxes: list[Box], others: list[Box]) -> list[Box]:
    for other in others:
        boxes = [part for box in boxes for part in box.without(other)]
    return boxes


def intersect(boxes: list[Box], others: list[Box]) -> list[Box]:
    return [part for box in boxes for other in others if (part := box & other)]


class Rectangle(Structure):
    _corners = Numbers("h", 4)

    @property
    def box(self) -> Box:
        left, top, right, bottom = struct.unpack(">4h", self._memory.read(self, self.SIZE))
        return Box(left, top, right + 1, bottom + 1)

    def assign(self, box: Box) -> None:
        for index, value in enumerate((box.left, box.top, box.right - 1, box.bottom - 1)):
            self._corners[index] = value


class RegionRectangle(Structure):
    following: "Pointer[RegionRectangle]" = Pointer(lambda: RegionRectangle)
    previous = Number("I")
    bounds = Inner(Rectangle)  # from the region's corner


class Region(Structure):
    bounds = Inner(Rectangle)
    first = Pointer(lambda: RegionRectangle)


class BitMap(Structure):
    stride = Number("H")
    rows = Number("H")
    flags = Number("B")
    depth = Number("B")
    planes = Numbers("I", MOST_PLANES, at=8)


class TextAttr(Structure):
    name = Number("I")
    height = Number("H")
    style = Number("B")
    flags = Number("B")


class Style(enum.IntEnum):
    UNDERLINED = 1
    BOLD = 2
    ITALIC = 4


class FontFlag(enum.IntEnum):
    ROMFONT = 0x01
    DISKFONT = 0x02
    PROPORTIONAL = 0x20
    DESIGNED = 0x40


class TextFont(Message):
    height = Number("H")
    style = Number("B")
    flags = Number("B")
    width = Number("H")
    baseline = Number("H")
    bold_smear = Number("H")
    accessors = Number("H")
    first = Number("B")
    last = Number("B")
    glyphs = Number("I")
    stride = Number("H")
    places = Number("I")
    spaces = Number("I")
    kerns = Number("I")


class AreaInfo(Structure):
    vectors = Number("I")
    next_vector = Number("I")
    kinds = Number("I")
    next_kind = Number("I")
    count = Number("h")
    capacity = Number("h")
    first_x = Number("h")
    first_y = Number("h")


class DrawMode(enum.IntEnum):
    JAM1 = 0
    JAM2 = 1
    COMPLEMENT = 2
    INVERSVID = 4


class PortFlag(enum.IntEnum):
    FIRST_DOT = 1
    DOUBLE_BUFFERED = 4
    AREA_OUTLINE = 8


class RastPort(Structure):
    layer: "Pointer[Layer]" = Pointer(lambda: Layer)
    bitmap = Pointer(lambda: BitMap)
    pattern = Number("I")
    temporary_raster = Number("I")
    area = Pointer(lambda: AreaInfo)
    gels = Number("I")
    mask = Number("B")
    pen = Number("B")
    paper = Number("B")
    outline_pen = Number("B")
    mode = Number("B")
    pattern_size = Number("b")  # log2 of its rows; negative if each plane has its own
    line_phase = Number("B")
    flags = Number("H", at=32)
    line_pattern = Number("H")
    x = Number("h")
    y = Number("h")
    font = Pointer(lambda: TextFont, at=52)
    soft_style = Number("B")
    text_flags = Number("B")
    text_height = Number("H")
    text_width = Number("H")
    text_baseline = Number("H")
    text_spacing = Number("h")
    _1 = Skip(34)


class LayerFlag(enum.IntEnum):
    SIMPLE = 0x01
    SMART = 0x02
    SUPER = 0x04
    BACKDROP = 0x40


class LayerInfo(Structure):
    front: "Pointer[Layer]" = Pointer(lambda: Layer)
    _1 = Skip(98)


class Layer(Structure):
    ahead: "Pointer[Layer]" = Pointer(lambda: Layer)
    behind: "Pointer[Layer]" = Pointer(lambda: Layer)
    clip_rectangles = Number("I")
    port = Pointer(lambda: RastPort)
    bounds = Inner(Rectangle)
    backing = Pointer(lambda: BitMap)  # ours: where its hidden parts are drawn
    flags = Number("H", at=30)
    super_bitmap = Pointer(lambda: BitMap)
    window = Number("I", at=40)
    scroll_x = Number("h")
    scroll_y = Number("h")
    info = Pointer(lambda: LayerInfo, at=68)
    lock = Inner(SignalSemaphore)
    screen_bitmap = Pointer(lambda: BitMap, at=122)  # ours: programs repoint the RastPort's
    clip_region = Pointer(lambda: Region)
    width = Number("h", at=134)
    height = Number("h")
    damage = Number("I", at=156)


class Mode(enum.IntEnum):
    LACE = 0x0004
    PFBA = 0x0040
    EXTRA_HALFBRITE = 0x0080
    DUALPF = 0x0400
    HAM = 0x0800
    HIDE = 0x2000
    SPRITES = 0x4000
    HIRES = 0x8000


class ColorMap(Structure):
    flags = Number("B")
    type = Number("B")
    count = Number("H")
    table = Number("I")


class RasInfo(Structure):
    following: "Pointer[RasInfo]" = Pointer(lambda: RasInfo)
    bitmap = Pointer(lambda: BitMap)
    x = Number("h")
    y = Number("h")


class CopIns(Structure):
    MOVE, WAIT = 0, 1

    operation = Number("H")
    where = Number("h")  # a register, or a row
    what = Number("H")  # its value, or a column


class CopList(Structure):
    following = Number("I")
    view = Number("I")
    view_port = Number("I")
    instructions = Number("I")
    current = Pointer(lambda: CopIns)
    long_frame_start = Number("I")
    short_frame_start = Number("I")
    count = Number("h")
    capacity = Number("h")
    top = Number("h")


class UCopList(Structure):
    following: "Pointer[UCopList]" = Pointer(lambda: UCopList)
    first = Pointer(lambda: CopList)
    current = Pointer(lambda: CopList)


class CprList(Structure):
    following = Number("I")
    start = Number("I")
    capacity = Number("h")


class ViewPort(Structure):
    following: "Pointer[ViewPort]" = Pointer(lambda: ViewPort)
    colours = Pointer(lambda: ColorMap)
    display_list = Pointer(lambda: CopList)
    user_list = Pointer(lambda: UCopList, at=20)
    width = Number("h")
    height = Number("h")
    left = Number("h")
    top = Number("h")
    modes = Number("H")
    sprite_priorities = Number("B")
    raster = Pointer(lambda: RasInfo, at=36)


class View(Structure):
    first = Pointer(lambda: ViewPort)
    long_frame_list = Pointer(lambda: CprList)
    short_frame_list = Pointer(lambda: CprList)
    top = Number("h")
    left = Number("h")
    modes = Number("H")


class SimpleSprite(Structure):
    data = Number("I")
    height = Number("H")
    x = Number("h")
    y = Number("h")
    number = Number("H")


class GfxBase(Library):
    active_view = Pointer(lambda: View)
    copper_start = Number("I")
    long_frame_list = Number("I", at=50)
    short_frame_list = Number("I")
    server = Inner(Interrupt, at=74)
    fonts = Inner(List, at=140)
    default_font = Pointer(lambda: TextFont)
    modes = Number("H")
    frame_rate = Number("B")
    system_bplcon0 = Number("H", at=164)
    sprites_reserved = Number("B")
    blitter_lock = Number("h", at=170)
    blitter_waiters = Inner(List, at=174)
    blitter_owner = Number("I")
    frame_waiters = Inner(List)
    display_flags = Number("H")
    simple_sprites = Number("I")
    last_row = Number("H")
    last_column = Number("H")
    normal_rows = Number("H")
    normal_columns = Number("H")
    normal_dots_per_metre = Numbers("H", 2)
    micros_per_line = Number("H", at=232)
    first_column = Number("H")
    chip_revision = Number("B")
    blank_list = Number("I", at=244)  # ours, as are the next two
    blank_sprite = Number("I")
    frame_count = Number("I")
    _1 = Skip(64)
