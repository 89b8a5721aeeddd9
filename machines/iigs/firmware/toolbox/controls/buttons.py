"""Buttons, check boxes, radio buttons and icon buttons."""

import struct

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system.records import long, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import Outcome, Step, System, give, step, wait_until
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.kinds import Kind, colours_of, is_a, kind, title_of
from machines.iigs.firmware.toolbox.controls.records import (
    INACTIVE,
    Extended,
    Part,
    Proc,
    Template,
    controls_of,
    located,
)
from machines.iigs.firmware.toolbox.events.records import Event
from machines.iigs.firmware.toolbox.look.canvas import (
    BLACK_ON_WHITE,
    WHITE_ON_BLACK,
    Canvas,
    background,
    dot_width,
    drawing,
    foreground,
    size_of,
)
from machines.iigs.firmware.toolbox.quickdraw import Icon, Point, Rect, Region

BOLD, SQUARE = 0x01, 0x02  # a button's flag; both mean a drop shadow
NO_BORDER, NO_TRACKING = 0x04, 0x08  # an icon button's
FAMILY = 0x7F  # a radio button's
FLASH_TICKS = 6
BUTTON_HEIGHT = 13
_CORNER = 9
_BUTTON_COLOURS = (0x00, 0xF0, 0x00, BLACK_ON_WHITE, WHITE_ON_BLACK)
_BOX_COLOURS = (0x00, BLACK_ON_WHITE, WHITE_ON_BLACK, BLACK_ON_WHITE)
_KEY = struct.Struct("<BBHH")
_ICON_SHIFT = 4
_SELECTED_ICON = 0x0001


@step
def flash(system: System, control: Extended, part: int) -> Outcome:
    """Show that a key has pressed it."""
    pause = wait_until(system.ticks + FLASH_TICKS)
    return [messages.highlight(control, part), pause, messages.highlight(control, Part.NONE)]


def _is_pressed(control: Extended) -> bool:
    return control.highlight not in (Part.NONE, INACTIVE)


class _Pressable(Kind):
    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        first, second, modifiers, cared_for = _KEY.unpack(control.key)
        is_ours = event.key and event.key in (first, second)
        if not is_ours or (event.modifiers ^ modifiers) & cared_for:
            return Part.NONE
        return [flash(control, self.part), messages.choose(control, self.part)]

    def create_classic(self, system: System, control: Extended, first: int, second: int) -> None:
        self.fit(system, control)

    def fit(self, system: System, control: Extended) -> None:
        """A rectangle with no far corner takes its size from the title."""
        rect = control.rect
        if not rect.bottom or not rect.right:
            with drawing(system) as canvas:
                size = self.natural_size(canvas, canvas.width_of(title_of(system, control)))
            bottom, right = rect.bottom or rect.top + size.y, rect.right or rect.left + size.x
            control.rect = Rect(rect.top, rect.left, bottom, right)

    def natural_size(self, canvas: Canvas, title_width: int) -> Point:
        return Point(title_width + 12 * canvas.dot, max(canvas.text_height + 5, BUTTON_HEIGHT))


@kind(Proc.BUTTON)
class Button(_Pressable):
    part = Part.BUTTON

    def create(self, system: System, control: Extended, template: Template) -> None:
        control.data, control.colours, control.key = template.parameters("I", "I", "6s")
        self.fit(system, control)

    def bounds(self, system: System, control: Extended) -> Rect:
        rect, dot, style = control.rect, dot_width(system), control.flag & (BOLD | SQUARE)
        if style == BOLD | SQUARE:
            return rect | rect.offset(dot, 1)
        return rect.inset(-3 * dot, -2) if style == BOLD else rect

    def value_changed(self, system: System, control: Extended, old: int) -> bool:
        return False

    def draw(self, system: System, control: Extended) -> None:
        outline, normal, pressed, *text = colours_of(system, control, _BUTTON_COLOURS)
        inside = background(pressed if _is_pressed(control) else normal)
        with drawing(system) as canvas:
            self._draw_border(canvas, control, background(outline), inside)
        with drawing(system, clip=control.rect) as canvas:
            self._draw_face(canvas, control, foreground(text[_is_pressed(control)]))
            if control.highlight == INACTIVE:
                canvas.dim(control.rect.inset(3 * canvas.dot, 2), inside)

    def _draw_border(self, canvas: Canvas, control: Extended, outline: int, inside: int) -> None:
        rect, is_bold = control.rect, control.flag & BOLD
        if control.flag & SQUARE:
            canvas.box(rect, outline, inside)
            if is_bold:
                canvas.fill(Region.of(rect.offset(canvas.dot, 1)) - rect, outline)
            return
        canvas.fill_round(rect, _CORNER, inside)
        canvas.frame_round(rect, _CORNER, outline)
        if is_bold:
            canvas.frame_round(self.bounds(canvas.system, control), _CORNER + 4, outline)

    def _draw_face(self, canvas: Canvas, control: Extended, colour: int) -> None:
        canvas.centred_text(control.rect, title_of(canvas.system, control), colour)


class IconRecord(Extended):
    icon = long()
    display_mode = word()


@kind(Proc.ICON_BUTTON)
class IconButton(Button):
    size = IconRecord.SIZE

    def create(self, system: System, control: Extended, template: Template) -> None:
        record = system.view(IconRecord, control)
        fields = template.parameters("I", "I", "I", "H", "6s")
        record.icon, record.data, record.colours, record.display_mode, record.key = fields

    def bounds(self, system: System, control: Extended) -> Rect:
        return control.rect if control.flag & NO_BORDER else super().bounds(system, control)

    def track(self, system: System, control: Extended, point: Point, action: int) -> int | None:
        return self.part if control.flag & NO_TRACKING else None

    def draw(self, system: System, control: Extended) -> None:
        if not control.flag & NO_BORDER:
            super().draw(system, control)
            return
        _, normal, _, text, _ = colours_of(system, control, _BUTTON_COLOURS)
        with drawing(system, clip=control.rect) as canvas:
            canvas.fill(control.rect, background(normal))
            self._draw_face(canvas, control, foreground(text))
            if control.highlight == INACTIVE:
                canvas.dim(control.rect, background(normal))

    def _draw_face(self, canvas: Canvas, control: Extended, colour: int) -> None:
        system, rect = canvas.system, control.rect
        record, title = system.view(IconRecord, control), title_of(system, control)
        how = control.more_flags >> _ICON_SHIFT
        icon = system.view(Icon, located(system, how, record.icon, ResourceType.ICON))
        title_height = canvas.text_height + 2 if title else 0
        width, height = (icon.width * canvas.dot, icon.height) if icon else (0, 0)
        top = rect.top + max(rect.height - height - title_height, 0) // 2
        if icon:
            left = rect.left + (rect.width - width) // 2 & -canvas.dot
            mode = record.display_mode ^ _is_pressed(control) * _SELECTED_ICON
            quickdraw.draw_icon(system, icon, mode, left, top)
        row = Rect.at(rect.left, top + height, rect.width, title_height)
        canvas.centred_text(row, title, colour)


@kind(Proc.CHECK_BOX)
class CheckBox(_Pressable):
    part = Part.CHECK_BOX
    picture = "box"

    def create(self, system: System, control: Extended, template: Template) -> Outcome:
        fields = template.parameters("I", "H", "I", "6s")
        control.data, control.value, control.colours, control.key = fields
        self.fit(system, control)

    def _title_offset(self, canvas: Canvas) -> int:
        return size_of(self.picture).x * canvas.dot + 4

    def natural_size(self, canvas: Canvas, title_width: int) -> Point:
        height = max(canvas.text_height + 1, size_of(self.picture).y)
        return Point(self._title_offset(canvas) + title_width, height)

    def _draw_box(self, system: System, control: Extended) -> None:
        _, normal, pressed, _ = colours_of(system, control, _BOX_COLOURS)
        colours, rect = pressed if _is_pressed(control) else normal, control.rect
        corner = rect.corner.offset(0, (rect.height - size_of(self.picture).y) // 2)
        name = self.picture + ("-on" if control.value else "")
        with drawing(system) as canvas:
            canvas.drawing(name, corner, foreground(colours), background(colours))

    def draw(self, system: System, control: Extended) -> None:
        colours, rect = colours_of(system, control, _BOX_COLOURS)[-1], control.rect
        self._draw_box(system, control)
        with drawing(system) as canvas:
            title, x = title_of(system, control), rect.left + self._title_offset(canvas)
            height = canvas.text_height
            row = Rect.at(
                x, rect.top + (rect.height - height + 1) // 2, canvas.width_of(title), height
            )
            canvas.fill(row, background(colours))
            canvas.text(x, rect, title, foreground(colours))
            if control.highlight == INACTIVE:
                canvas.dim(row, background(colours))

    def chosen(self, system: System, control: Extended) -> Step:
        return messages.set_value(control, not control.value)


@kind(Proc.RADIO_BUTTON)
class RadioButton(CheckBox):
    part = Part.RADIO_BUTTON
    picture = "radio"

    def value_changed(self, system: System, control: Extended, old: int) -> Outcome:
        others = [
            each for each in family_of(system, control.owner, control.flag) if each != control
        ]
        cleared = [messages.set_value(each, 0) for each in others if control.value and each.value]
        return [*cleared, give(control.value != old)]

    def chosen(self, system: System, control: Extended) -> Step:
        return messages.set_value(control, 1)


def family_of(system: System, window: int, family: int) -> list[Extended]:
    radios = (each for each in controls_of(system, window) if is_a(each, Proc.RADIO_BUTTON))
    return [each for each in radios if not (each.flag ^ family) & FAMILY]
