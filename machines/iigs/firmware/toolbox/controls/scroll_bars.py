"""Scroll bars, and the size box. A bar's `data` has the view's size, and above it the whole's."""

import enum
from typing import NamedTuple

from machines.iigs.firmware.system.records import signed
from machines.iigs.firmware.toolbox.calls import RESULT, Outcome, System, give, step
from machines.iigs.firmware.toolbox.controls import dragging, messages
from machines.iigs.firmware.toolbox.controls.dragging import Drag, Style
from machines.iigs.firmware.toolbox.controls.kinds import Kind, colours_of, kind
from machines.iigs.firmware.toolbox.controls.records import (
    INACTIVE,
    Extended,
    Part,
    Proc,
    Template,
)
from machines.iigs.firmware.toolbox.look.canvas import (
    BLACK_ON_WHITE,
    WHITE_ON_BLACK,
    Canvas,
    background,
    dot_width,
    drawing,
    foreground,
)
from machines.iigs.firmware.toolbox.quickdraw import NO_RECT, Point, Rect, RectField, Region
from machines.iigs.firmware.toolbox.windows.records import Frame, Window, is_window

THICKNESS = 13  # in dots, with both outlines
_SHORTEST_THUMB = 8
_SLOP = 30  # dots
_DOTTED = 0x0100  # in the page region's colours
_BAR_COLOURS = (0x00, BLACK_ON_WHITE, WHITE_ON_BLACK, 0xF0, 0xF0, 0x00, _DOTTED | 0x0F, 0xF0)
_SIZE_BOX_COLOURS = (0x00, BLACK_ON_WHITE, WHITE_ON_BLACK)
UNCHANGED = -1


class BarFlag(enum.IntEnum):
    UP = 0x01
    DOWN = 0x02
    LEFT = 0x04
    RIGHT = 0x08
    HORIZONTAL = 0x10


VERTICAL_BAR = BarFlag.UP | BarFlag.DOWN
HORIZONTAL_BAR = BarFlag.HORIZONTAL | BarFlag.LEFT | BarFlag.RIGHT


class BarRecord(Extended):
    thumb = RectField(at=0x28)
    page = RectField()


class Parts(NamedTuple):
    """Each shares its outline with the next."""

    less: Rect
    more: Rect
    page: Rect
    thumb: Rect


def sizes(view: int, whole: int) -> int:
    return (whole & 0xFFFF) << 16 | view & 0xFFFF


def largest_value(control: Extended) -> int:
    whole, view = divmod(control.data, 0x10000)
    return max(whole - view, 0)


def _is_live(system: System, control: Extended) -> bool:
    window = system.view(Window, control.owner)
    awake = Frame.HIGHLIGHTED | Frame.CONTROLS_STAY_ACTIVE
    return control.highlight != INACTIVE and (
        not is_window(system, window) or window.frame & awake > 0
    )


def _parts(system: System, control: Extended) -> Parts:
    rect, flag, is_horizontal = control.rect, control.flag, control.flag & BarFlag.HORIZONTAL
    dot = dot_width(system) if is_horizontal else 1
    start, end = (rect.left, rect.right) if is_horizontal else (rect.top, rect.bottom)

    def span(low: int, high: int) -> Rect:
        return (
            rect._replace(left=low, right=high)
            if is_horizontal
            else rect._replace(top=low, bottom=high)
        )

    arrow = min((THICKNESS - 1) * dot, (end - start) // 2)
    has_less = flag & (BarFlag.LEFT if is_horizontal else BarFlag.UP)
    has_more = flag & (BarFlag.RIGHT if is_horizontal else BarFlag.DOWN)
    low, high = start + (arrow if has_less else 0), end - (arrow if has_more else 0)
    thumb, largest = NO_RECT, largest_value(control)
    if largest and high - low > _SHORTEST_THUMB * dot:
        whole, view = divmod(control.data, 0x10000)
        length = max((high - low) * view // whole, _SHORTEST_THUMB * dot)
        at = low + (high - low - length) * min(control.value, largest) // largest
        thumb = span(at, at + length)
    less = span(start, low + dot) if has_less else NO_RECT
    return Parts(less, span(high - dot, end) if has_more else NO_RECT, span(low, high), thumb)


def _dotted(dots: int, ground: int) -> bytes:
    plain = ground << 4 | ground
    first, second = [dots << 4 | ground, plain] * 2, [plain, dots << 4 | ground] * 2
    return bytes(first + second) * 4


@kind(Proc.SCROLL_BAR)
class ScrollBar(Kind):
    repeat_ticks = (15, 3)

    def create(self, system: System, control: Extended, template: Template) -> None:
        whole, view, control.value, control.colours = template.parameters("H", "H", "H", "I")
        self.create_classic(system, control, view, whole)

    def create_classic(self, system: System, control: Extended, first: int, second: int) -> None:
        control.data = sizes(first, second)
        self.value_changed(system, control, control.value)

    def value_changed(self, system: System, control: Extended, old: int) -> bool:
        largest = largest_value(control)
        if control.value > largest:
            control.value = 0 if signed(control.value) < 0 <= signed(largest) else largest
        parts = _parts(system, control)
        system.view(BarRecord, control).set(thumb=parts.thumb, page=parts.page)
        return control.value != old

    def set_parameters(self, system: System, control: Extended, first: int, second: int) -> bool:
        old, (whole, view) = control.data, divmod(control.data, 0x10000)
        control.data = sizes(
            view if first == UNCHANGED else first, whole if second == UNCHANGED else second
        )
        return self.value_changed(system, control, control.value) or control.data != old

    def window_changed(self, system: System, control: Extended, is_active: bool) -> Outcome:
        return messages.draw(control)

    def draw(self, system: System, control: Extended) -> None:
        colours = colours_of(system, control, _BAR_COLOURS)
        outline, arrow, pressed, _, thumb, _, page, inactive = colours
        parts, is_live = _parts(system, control), _is_live(system, control)
        names = ("left", "right") if control.flag & BarFlag.HORIZONTAL else ("up", "down")
        with drawing(system) as canvas:
            ends = zip(parts[:2], names, (Part.UP_ARROW, Part.DOWN_ARROW), strict=True)
            for rect, name, part in ends:
                if rect != NO_RECT:
                    colour = pressed if control.highlight == part else arrow
                    _draw_boxed(canvas, rect, name if is_live else "", background(outline), colour)
            if not is_live or parts.thumb == NO_RECT:
                canvas.box(parts.page, background(outline), background(inactive))
                return
            track = Region.of(parts.page.inset(canvas.dot, 1)) - parts.thumb
            dots, ground = background(page), foreground(page)
            canvas.fill(track, _dotted(dots, ground) if page & _DOTTED else dots)
            canvas.frame(parts.page, background(outline))
            canvas.box(parts.thumb, background(outline), background(thumb))

    def test(self, system: System, control: Extended, point: Point) -> int:
        less, more, page, thumb = _parts(system, control)
        if less.contains(point) or more.contains(point):
            return Part.UP_ARROW if less.contains(point) else Part.DOWN_ARROW
        if thumb == NO_RECT or not page.contains(point):
            return Part.NONE
        if thumb.contains(point):
            return Part.THUMB
        return Part.PAGE_UP if point.x < thumb.left or point.y < thumb.top else Part.PAGE_DOWN

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        _, _, page, thumb = _parts(system, control)
        if not thumb.contains(point):
            return None
        axis = Style.HORIZONTAL if control.flag & BarFlag.HORIZONTAL else Style.VERTICAL
        how = Drag(messages.port_for(system, control), axis)
        slop = control.rect.inset(-_SLOP * dot_width(system), -_SLOP)
        dragged = dragging.drag(how, thumb, point, dragging.travel(thumb, page), slop)
        return [dragged, _drop_thumb(control, action, RESULT)]


@step
def _drop_thumb(system: System, control: Extended, action: int, motion: Point) -> Outcome:
    if not motion:
        return Part.NONE
    _, _, page, thumb = _parts(system, control)
    room = page.width - thumb.width + page.height - thumb.height
    at = thumb.left - page.left + thumb.top - page.top + motion.x + motion.y
    value = round(at * largest_value(control) / room) if room and any(motion) else control.value
    told = [messages.act(control, action, Part.THUMB)] if action else []
    return [messages.set_value(control, value), *told, give(Part.THUMB)]


def _draw_boxed(canvas: Canvas, rect: Rect, name: str, outline: int, colours: int) -> None:
    canvas.box(rect, outline, background(colours))
    if name:
        canvas.centred_drawing(name, rect, foreground(colours), background(colours))


@kind(Proc.SIZE_BOX)
class SizeBox(Kind):
    part = Part.SIZE_BOX

    def create(self, system: System, control: Extended, template: Template) -> None:
        (control.colours,) = template.parameters("I")
        self.create_classic(system, control, 0, 0)

    def create_classic(self, system: System, control: Extended, first: int, second: int) -> None:
        if control.rect.is_empty:
            control.rect = Rect.at(*control.rect.corner, THICKNESS * dot_width(system), THICKNESS)

    def window_changed(self, system: System, control: Extended, is_active: bool) -> Outcome:
        return messages.draw(control)

    def draw(self, system: System, control: Extended) -> None:
        outline, colours, _ = colours_of(system, control, _SIZE_BOX_COLOURS)
        with drawing(system) as canvas:
            name = "grow" if _is_live(system, control) else ""
            _draw_boxed(canvas, control.rect, name, background(outline), colours)

    def window_resized(self, system: System, control: Extended, wider: int, taller: int) -> None:
        messages.erase(system, control)
        messages.invalidate(system, control)
        control.rect = control.rect.offset(wider, taller)
        messages.invalidate(system, control)

    def track(self, system: System, control: Extended, point: Point, action: int) -> int:
        return self.part
