"""The standard window frame: its shape, its drawing, and what lies at a point of it."""

import struct
from typing import NamedTuple

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Later,
    Long,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    call_guest,
    give,
    routine,
    step,
)
from machines.iigs.firmware.toolbox.controls import creation, messages, scroll_bars
from machines.iigs.firmware.toolbox.controls.kinds import is_a, kind_of
from machines.iigs.firmware.toolbox.controls.records import Proc, frame_controls_of
from machines.iigs.firmware.toolbox.controls.scroll_bars import THICKNESS, BarFlag
from machines.iigs.firmware.toolbox.look.canvas import (
    WHITE,
    Canvas,
    background,
    dot_width,
    drawing,
    foreground,
    size_of,
    woven,
)
from machines.iigs.firmware.toolbox.quickdraw import (
    NO_RECT,
    GrafPort,
    Point,
    Rect,
    Region,
    StoredRect,
    read_region,
    write_region,
)
from machines.iigs.firmware.toolbox.windows import definitions, updates
from machines.iigs.firmware.toolbox.windows.definitions import (
    HIGHLIGHT,
    TITLE_HEIGHT,
    USUAL_COLOURS,
    Operation,
    Piece,
    is_custom,
)
from machines.iigs.firmware.toolbox.windows.records import (
    IS_HANDLE,
    LINK_SIZE,
    Desktop,
    Frame,
    Where,
    Window,
)
from machines.iigs.memory import ADDRESS_MASK

ALERT_BORDER = Point(5, 4)  # in dots
DITHERED, LINED = 1, 2  # a title bar's patterns, and the desk's
_BOX_MARGIN = 7


class Parts(NamedTuple):
    """In global coordinates, with their outlines. Those that it lacks are NO_RECT."""

    whole: Rect
    body: Rect  # below the title
    title: Rect
    close: Rect
    zoom: Rect
    info: Rect
    right_bar: Rect
    bottom_bar: Rect
    grow: Rect


def _edges(flags: int, content: Rect, dot: int) -> tuple[Rect, Rect, Rect, Rect]:
    """The content with its scroll bars, then the right bar, the bottom bar and the size box."""
    inner, grows = content.inset(-dot, -1), flags & Frame.GROW
    has_bottom = flags & Frame.BOTTOM_SCROLL
    has_right = flags & Frame.RIGHT_SCROLL or (grows and not has_bottom)
    right = content.right + THICKNESS * dot if has_right else inner.right
    body = Rect(
        inner.top, inner.left, content.bottom + THICKNESS if has_bottom else inner.bottom, right
    )
    grow = Rect(body.bottom - THICKNESS, right - THICKNESS * dot, body.bottom, right)
    right_bar = Rect(inner.top, content.right, grow.top + 1 if grows else inner.bottom, right)
    bottom_bar = Rect(
        content.bottom, inner.left, body.bottom, grow.left + dot if grows else inner.right
    )
    return (
        body,
        right_bar if flags & Frame.RIGHT_SCROLL else NO_RECT,
        bottom_bar if has_bottom else NO_RECT,
        grow if grows else NO_RECT,
    )


def parts_of(system: System, window: Window) -> Parts:
    flags, dot = window.frame, dot_width(system)
    body, *edges = _edges(flags, window.content_rect, dot)
    title = close = zoom = info = NO_RECT
    if flags & Frame.ALERT:
        body, edges = (
            window.content_rect.inset(-ALERT_BORDER.x * dot, -ALERT_BORDER.y),
            [NO_RECT] * 3,
        )
    elif flags & Frame.INFO:
        info = Rect(body.top - window.info_height, body.left, body.top + 1, body.right)
        body |= info
    if flags & Frame.TITLE:
        title = Rect(body.top - TITLE_HEIGHT + 1, body.left, body.top + 1, body.right)
        width, height = size_of("close")
        box = Rect.at(title.left + _BOX_MARGIN * dot, title.top + 3, width * dot, height)
        close = box if flags & Frame.CLOSE else NO_RECT
        zoom = (
            box.offset(title.right - _BOX_MARGIN * dot - box.right, 0)
            if flags & Frame.ZOOM
            else NO_RECT
        )
    return Parts(
        body | title if flags & Frame.TITLE else body, body, title, close, zoom, info, *edges
    )


def referent(system: System, reference: int) -> int:
    """Of a title or a colour table."""
    return system.pointer(reference) if reference & IS_HANDLE else reference & ADDRESS_MASK


def colours_of(system: System, window: Window) -> tuple[int, ...]:
    address = referent(system, (window and window.colours) or system.data(Desktop).colours)
    return struct.unpack("<5H", system.memory.read(address, 10)) if address else USUAL_COLOURS


def pattern_of(colours: int, solid: int) -> bytes | int:
    """From a word with a kind of pattern, its colour and the background's."""
    ink, paper = background(colours), foreground(colours)
    lines = bytes([paper * 0x11] * 4 + [ink * 0x11] * 4) * 4
    return {DITHERED: woven(ink, paper), LINED: lines}.get(colours >> 8 & 0xFF) or solid


# Shape


def make_controls(system: System, window: Window, action: int) -> None:
    """Those that the frame's flags ask for, in place of any that it had."""
    for control in frame_controls_of(system, window):
        heap.dispose(system, control)
    window.frame_controls = 0
    wanted = (
        (Frame.GROW, Proc.SIZE_BOX, 0),
        (Frame.BOTTOM_SCROLL, Proc.SCROLL_BAR, scroll_bars.HORIZONTAL_BAR),
        (Frame.RIGHT_SCROLL, Proc.SCROLL_BAR, scroll_bars.VERTICAL_BAR),
    )
    for bit, proc, flag in wanted:
        if window.frame & bit and not window.frame & Frame.ALERT:
            control = creation.allocate(system, window, proc, 0)
            window.frame_controls = control.set(
                flag=flag, action=action, following=window.frame_controls
            )


def place_controls(system: System, window: Window) -> None:
    parts, content = parts_of(system, window), window.port_rect
    for control in frame_controls_of(system, window):
        if is_a(control, Proc.SIZE_BOX):
            control.rect = parts.grow
            continue
        if control.flag & BarFlag.HORIZONTAL:
            rect, value, view, whole = (
                parts.bottom_bar,
                window.origin.x,
                content.width,
                window.data_size.x,
            )
        else:
            rect, value, view, whole = (
                parts.right_bar,
                window.origin.y,
                content.height,
                window.data_size.y,
            )
        control.set(rect=rect, value=value, data=scroll_bars.sizes(view, whole))
        kind_of(control).value_changed(system, control, value)


def _shape(system: System, window: Window) -> None:
    write_region(system, window.structure, parts_of(system, window).whole)
    write_region(system, window.content, window.content_rect)
    place_controls(system, window)


@step
def shape(system: System, window: Window) -> Outcome:
    """Work out its regions from its port."""
    if is_custom(system, window):
        return definitions.ask(system, window.procedure, window, Operation.CALCULATE_REGIONS)
    _shape(system, window)
    return None


# The Window Manager's port, lent to a program's routine


def begin_drawing(system: System, window: Window) -> None:
    """It becomes current, with its origin at the frame's corner and only the frame to draw on."""
    desktop = system.data(Desktop)
    port, corner = system.view(GrafPort, desktop.port), _corner(system, window)
    screen = quickdraw.screen_rect(system).offset(-corner.x, -corner.y)
    visible = updates.shown(system, window) - read_region(system, window.content)
    port.bounds = port.port_rect = screen
    write_region(system, port.visible_region, visible.offset(-corner.x, -corner.y))
    desktop.earlier_ports.append(quickdraw.get_port(system))
    quickdraw.set_port(system, port)


def end_drawing(system: System) -> None:
    desktop, screen = system.data(Desktop), quickdraw.screen_rect(system)
    if desktop.earlier_ports:
        port = system.view(GrafPort, desktop.port).set(bounds=screen, port_rect=screen)
        write_region(system, port.visible_region, screen)
        quickdraw.set_port(system, desktop.earlier_ports.pop())


@step
def _end_drawing(system: System, result: Outcome) -> Outcome:
    end_drawing(system)
    return result


def _corner(system: System, window: Window) -> Point:
    return read_region(system, window.structure).bounds.corner


def _ask_in_frame(system: System, window: Window, operation: int, parameter: int) -> list[Step]:
    begin_drawing(system, window)
    return [
        definitions.ask(system, window.procedure, window, operation, parameter),
        _end_drawing(RESULT),
    ]


def info_rect(system: System, window: Window) -> Rect:
    """Inside its outline, and from the frame's corner."""
    parts = parts_of(system, window)
    inside = parts.info.inset(dot_width(system), 1).offset(-parts.whole.left, -parts.whole.top)
    return NO_RECT if parts.info == NO_RECT else inside


# Drawing


def _draw_title(canvas: Canvas, window: Window, parts: Parts) -> None:
    outline, text, bar, *_ = colours_of(canvas.system, window)
    is_active, inside = window.frame & Frame.HIGHLIGHTED, parts.title.inset(canvas.dot, 1)
    paper = foreground(bar) if is_active else text >> 8 & 0xF
    ink = foreground(text) if is_active else background(text)
    canvas.box(parts.title, background(outline), paper)
    if is_active:
        canvas.fill(inside.inset(canvas.dot, 1), pattern_of(bar, paper))
        for box, name in ((parts.close, "close"), (parts.zoom, "zoom")):
            if box != NO_RECT:
                canvas.fill(box.inset(-canvas.dot, -1), paper)
                canvas.drawing(name, box.corner, ink, paper)
    title = canvas.system.pascal_string(referent(canvas.system, window.title))
    margin = (_BOX_MARGIN + 2) * canvas.dot + max(parts.close.width, parts.zoom.width)
    room = inside.inset(margin if parts.close != parts.zoom else 0, 0)
    while title and canvas.width_of(title) > room.width:
        title = title[:-1]
    if title:
        width = canvas.width_of(title)
        label = Rect.at(room.left + (room.width - width) // 2, room.top, width, room.height)
        canvas.fill(label.inset(-2 * canvas.dot, 0) & inside, paper)
        canvas.text(label.left, label, title, ink)


def _draw_standard(system: System, window: Window) -> list[Step]:
    parts, (outline, _, _, grow, info) = parts_of(system, window), colours_of(system, window)
    outline = background(outline)
    with drawing(system, updates.frame_port(system, window)) as canvas:
        if window.frame & Frame.ALERT:
            canvas.box(parts.body, outline, grow >> 12)
            canvas.frame(parts.body.inset(2 * canvas.dot, 2), info >> 12)
        else:
            covered = Region.of(parts.right_bar) | parts.bottom_bar | parts.grow
            canvas.fill(Region.of(parts.body.inset(canvas.dot, 1)) - covered, WHITE)
            canvas.frame(parts.body, outline)
            canvas.frame(window.content_rect.inset(-canvas.dot, -1), outline)
        if parts.info != NO_RECT:
            canvas.box(parts.info, outline, background(info))
        if parts.title != NO_RECT:
            _draw_title(canvas, window, parts)
    return [*map(messages.draw, frame_controls_of(system, window)), draw_info(window)]


@step
def draw(system: System, window: Window) -> Outcome:
    if not updates.shown(system, window):
        return None
    if is_custom(system, window):
        return _ask_in_frame(system, window, Operation.DRAW, Piece.WHOLE)
    return _draw_standard(system, window)


def clear_info(system: System, window: Window) -> None:
    colour = background(colours_of(system, window)[-1])
    with drawing(system, updates.frame_port(system, window)) as canvas:
        canvas.fill(parts_of(system, window).info.inset(canvas.dot, 1), colour)


@step
def draw_info(system: System, window: Window) -> Outcome:
    if not window.frame & Frame.INFO or not window.info_draw:
        return None
    desktop = system.data(Desktop)
    desktop.scratch = desktop.scratch or heap.allocate(system, StoredRect.SIZE)
    system.view(StoredRect, desktop.scratch).value = info_rect(system, window)
    begin_drawing(system, window)
    arguments = desktop.scratch, window.info_ref_con, window
    return [call_guest(window.info_draw, "lll", *arguments), _end_drawing(None)]


def _draw_box(system: System, window: Window, piece: int, is_pressed: bool) -> None:
    parts, (_, text, bar, *_) = parts_of(system, window), colours_of(system, window)
    box, name = (parts.close, "close") if piece == Piece.CLOSE_BOX else (parts.zoom, "zoom")
    with drawing(system, updates.frame_port(system, window)) as canvas:
        canvas.drawing(
            "pressed" if is_pressed else name, box.corner, foreground(text), foreground(bar)
        )


@step
def draw_box(system: System, window: Window, piece: int, is_pressed: bool) -> Outcome:
    if is_custom(system, window):
        return _ask_in_frame(system, window, Operation.DRAW, piece | is_pressed * HIGHLIGHT)
    _draw_box(system, window, piece, is_pressed)
    return None


# Hits


def _hit(system: System, window: Window, point: Point) -> int:
    parts, is_active = parts_of(system, window), window.frame & Frame.HIGHLIGHTED
    places = (
        (
            parts.close.inset(-1, -1) if is_active and parts.close != NO_RECT else NO_RECT,
            Where.GO_AWAY,
        ),
        (parts.zoom.inset(-1, -1) if is_active and parts.zoom != NO_RECT else NO_RECT, Where.ZOOM),
        (parts.title, Where.DRAG if window.frame & Frame.MOVABLE else Where.FRAME),
        (parts.grow, Where.GROW),
        (parts.info, Where.INFO),
        (parts.whole, Where.FRAME),
    )
    return next((where for rect, where in places if rect.contains(point)), Where.NOWHERE)


@step
def hit(system: System, window: Window, point: Point) -> Outcome:
    """Its result is the `Where` of a global point."""
    if read_region(system, window.content).contains(point):
        return Where.CONTENT
    if not is_custom(system, window):
        return _hit(system, window, point)
    corner = _corner(system, window)
    local = quickdraw.long_of(point.offset(-corner.x, -corner.y))
    return _ask_in_frame(system, window, Operation.HIT, local)


@routine
def standard_window_procedure(
    system: System, table: Pointer, operation: Word, record: Pointer, parameter: Long
) -> Later[Long]:
    """For a program's own procedure that passes some of its work on."""
    window = system.view(Window, record + LINK_SIZE)
    if operation == Operation.HIT:
        return _hit(system, window, quickdraw.point_of(parameter).offset(*_corner(system, window)))
    if operation == Operation.CALCULATE_REGIONS:
        _shape(system, window)
    elif operation == Operation.DRAW and parameter & 0xFFFF in (Piece.CLOSE_BOX, Piece.ZOOM_BOX):
        _draw_box(system, window, parameter & 0xFFFF, bool(parameter & HIGHLIGHT))
    elif operation == Operation.DRAW:
        return [*_draw_standard(system, window), give(0)]
    return 0
