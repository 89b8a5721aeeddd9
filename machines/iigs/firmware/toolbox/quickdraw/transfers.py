"""Moves pixels: between pixel maps, within a port, and off the screen and back."""

import array
from dataclasses import dataclass, field

from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Integer,
    System,
    SystemData,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import cursor, pixels, recorder, transcript
from machines.iigs.firmware.toolbox.quickdraw.canvas import (
    COPY_BYTE_CYCLES,
    Canvas,
    Image,
    canvas_for,
    canvas_of,
    pixmap,
    port_brush,
)
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.pixels import Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    Error,
    GrafPort,
    LocInfo,
    LocInfoAt,
    RectAt,
    port,
    read_location,
    read_point,
    read_rect,
    read_region,
    screen_location,
    write_region,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import Region

STRETCH_BYTE_CYCLES = 60


class PaintParameters(Record):
    source = pointer()
    destination = pointer()
    source_rect = pointer()
    destination_point = pointer()
    mode = word()
    mask = pointer()


@dataclass
class SavedScreens(SystemData):
    """By number: the rectangle that was asked for, its image, and the text in it."""

    images: dict[int, tuple[bytes, bytes, int, bytes]] = field(default_factory=dict)
    texts: dict[int, list[transcript.Run]] = field(default_factory=dict)


def _shielded(system: System, source: LocInfo, rect: Rect) -> cursor.Shield:
    within = rect.offset(-source.bounds.left, -source.bounds.top)
    return cursor.Shield(system, within if source.is_screen else None)


def capture(system: System, source: LocInfo, rect: Rect) -> Image:
    """Widened to whole bytes. As in the original, a source isn't clipped to its bounds."""
    per_byte, bounds = 8 // source.depth, source.bounds
    first, end = (rect.left - bounds.left) // per_byte, -((bounds.left - rect.right) // per_byte)
    rect = rect._replace(left=bounds.left + first * per_byte, right=bounds.left + end * per_byte)
    data = bytearray((end - first) * rect.height)
    if data:
        address = source.image + (rect.top - bounds.top) * source.row_bytes + first
        with _shielded(system, source, rect):
            board = system.machine.board
            pixels.gather(board, address, source.row_bytes, rect.height, memoryview(data))
    return Image(rect, end - first, data)


def _copy(
    system: System, source: LocInfo, by: Point, canvas: Canvas, area: Region, mode: int
) -> None:
    """`by` leads from the source's coordinates to the canvas's local ones."""
    to_source = Point(-canvas.shift.x - by.x, -canvas.shift.y - by.y)
    image = capture(system, source, area.bounds.offset(*to_source))
    within = to_source.offset(-source.bounds.left, -source.bounds.top)
    runs = transcript.runs_in(system, source, area.offset(*within), Point(-within.x, -within.y))
    canvas.place(system, image._replace(rect=image.rect.offset(*by)), area, mode)
    transcript.add(system, canvas.location, runs, area)


def _picks(start: int, length: int, stretched: int, wanted: range) -> memoryview:
    picks = [start + (2 * n + 1) * length // (2 * stretched) for n in wanted]
    return memoryview(array.array("q", picks))


def _stretched(system: System, source: LocInfo, rect: Rect, to: Rect, part: Rect) -> Image:
    within, wanted = (
        rect.offset(-source.bounds.left, -source.bounds.top),
        part.offset(-to.left, -to.top),
    )
    columns = _picks(within.left, rect.width, to.width, range(wanted.left, wanted.right))
    rows = _picks(within.top, rect.height, to.height, range(wanted.top, wanted.bottom))
    row_bytes = (part.width * source.depth + 7) // 8
    data = bytearray(row_bytes * part.height)
    with _shielded(system, source, rect):
        origin = pixmap(source.image, source.row_bytes, source.depth)
        pixels.sample(system.machine.board, origin, columns, rows, memoryview(data))
    system.owed += len(data) * STRETCH_BYTE_CYCLES
    return Image(part, row_bytes, data)


def in_depth_of(scb: int, source: LocInfo, rect: Rect) -> tuple[LocInfo, Rect]:
    """The same bytes as pixels of another mode, and a rectangle of them."""
    changed = source._replace(scb=scb)
    left, right = (
        source.bounds.left + (x - source.bounds.left) * source.depth // changed.depth
        for x in (rect.left, rect.right)
    )
    return changed, rect._replace(left=left, right=right)


def transfer(
    system: System, source: LocInfo, rect: Rect, canvas: Canvas, to: Rect, mode: int = Mode.COPY
) -> None:
    source, rect = in_depth_of(canvas.location.scb, source, rect)
    area = canvas.area_of(to)
    if rect.is_empty or not area:
        return
    if (rect.width, rect.height) == (to.width, to.height):
        _copy(system, source, Point(to.left - rect.left, to.top - rect.top), canvas, area, mode)
    else:
        part = area.bounds.offset(-canvas.shift.x, -canvas.shift.y)
        canvas.place(system, _stretched(system, source, rect, to, part), area, mode)


def _record(
    system: System,
    current: GrafPort,
    source: LocInfo,
    rect: Rect,
    to: Rect,
    mode: int,
    mask: Region | None,
) -> None:
    image = capture(system, source, rect)
    header = recorder.words(source.scb & 0xFF, 0xFFFF, image.row_bytes)
    rects = image.rect.pack() + rect.pack() + to.pack()
    region = b"" if mask is None else mask.pack()
    opcode = recorder.Opcode.MASKED_PIXELS if region else recorder.Opcode.PIXELS
    data = header + rects + recorder.words(mode) + region + image.data
    recorder.record(system, current, opcode, data)


def transfer_to_port(
    system: System, source: LocInfo, rect: Rect, to: Rect, mode: int, mask: Region | None
) -> None:
    current = port(system)
    if current.open_picture and not rect.is_empty:
        _record(system, current, source, rect, to, mode, mask)
    if current.pen_level >= 0:
        canvas = canvas_of(system, current)
        if mask is not None:
            canvas = Canvas(canvas.location, canvas.local_clip & mask)
        transfer(system, source, rect, canvas, to, mode)


def _check_depths(source: LocInfo, destination: LocInfo) -> None:
    if source.depth != destination.depth:
        raise CallError(Error.UNEQUAL_DEPTHS)


@tool(0xD604, cycles=2000)
def pp_to_port(
    system: System, source: LocInfoAt, rect: RectAt, x: Integer, y: Integer, mode: Word
) -> None:
    _check_depths(source, port(system).location)
    transfer_to_port(system, source, rect, Rect.at(x, y, rect.width, rect.height), mode, None)


@tool(0x7F04, cycles=2000)
def paint_pixels(system: System, parameters: PaintParameters) -> None:
    source = read_location(system, parameters.source)
    destination = read_location(system, parameters.destination)
    _check_depths(source, destination)
    rect = read_rect(system, parameters.source_rect)
    to = Rect.at(*read_point(system, parameters.destination_point), rect.width, rect.height)
    canvas = canvas_for(system, destination, parameters.mask)
    transfer(system, source, rect, canvas, to, parameters.mode)


@tool(0x0912, cycles=3000)
def copy_pixels(
    system: System, source: LocInfoAt, destination: LocInfoAt, rect: RectAt, to: RectAt,
    mode: Word, mask: Handle,
) -> None:  # fmt: skip
    """Into the current port's own pixel map, it is clipped and recorded like other drawing."""
    if destination == port(system).location and (
        destination.is_screen or port(system).open_picture
    ):
        region = read_region(system, mask) if mask else None
        transfer_to_port(system, source, rect, to, mode, region)
    else:
        transfer(system, source, rect, canvas_for(system, destination, mask), to, mode)


def scroll(system: System, rect: Rect, right: int, down: int) -> Region:
    """Returns what is uncovered, which it fills with the background pattern."""
    current = port(system)
    canvas = canvas_of(system, current)
    whole = canvas.local_clip & rect
    kept = whole & whole.offset(right, down)
    if kept:
        _copy(system, canvas.location, Point(right, down), canvas, canvas.area_of(kept), Mode.COPY)
    uncovered = whole - kept
    canvas.paint(system, uncovered, port_brush(current, current.back_pattern, Mode.COPY))
    return uncovered


@tool(0x7E04, cycles=8000)
def scroll_rect(
    system: System, rect: RectAt, right: Integer, down: Integer, uncovered: Handle
) -> None:
    region = scroll(system, rect, right, down)
    if uncovered:
        write_region(system, uncovered, region)


@tool(0x8804, cycles=2000)
def get_pixel(system: System, x: Integer, y: Integer) -> Word:
    source = port(system).location
    if not source.bounds.contains(Point(x, y)):
        return 0
    image = capture(system, source, Rect.at(x, y, 1, 1))
    return image.data[0] >> 8 - (x - image.rect.left + 1) * source.depth & (1 << source.depth) - 1


def move_screen(system: System, destination: Region, right: int, down: int) -> None:
    """Fill a region of the screen with the pixels that were that far up and to the left."""
    canvas = Canvas(screen_location(system), destination)
    if canvas.clip:
        _copy(system, canvas.location, Point(right, down), canvas, canvas.clip, Mode.COPY)


def save_screen(system: System, rect: Rect) -> int:
    """Keeps a rectangle of the screen, under a number for `restore_screen`."""
    saved, screen = system.data(SavedScreens), screen_location(system)
    rect &= screen.bounds
    image, number = capture(system, screen, rect), max(saved.images, default=0) + 1
    saved.images[number] = rect.pack(), image.rect.pack(), image.row_bytes, bytes(image.data)
    saved.texts[number] = transcript.runs_in(system, screen, Region.of(rect), Point(0, 0))
    system.owed += len(image.data) * COPY_BYTE_CYCLES
    return number


def restore_screen(system: System, number: int) -> None:
    """Also forgets it."""
    saved = system.data(SavedScreens)
    rect, widened, row_bytes, data = saved.images.pop(number)
    canvas = Canvas(screen_location(system), Region.of(Rect.unpack(rect)))
    canvas.place(system, Image(Rect.unpack(widened), row_bytes, data), canvas.clip)
    transcript.add(system, canvas.location, saved.texts.pop(number), canvas.clip)
