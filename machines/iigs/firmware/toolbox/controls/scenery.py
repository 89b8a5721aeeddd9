"""Controls that are only looked at: text, pictures, rectangles and thermometers."""

import enum

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Raw, integer, word
from machines.iigs.firmware.toolbox import quickdraw, resources
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.controls.kinds import Kind, colours_of, kind
from machines.iigs.firmware.toolbox.controls.records import (
    INACTIVE,
    Controls,
    Extended,
    Part,
    Proc,
    Template,
)
from machines.iigs.firmware.toolbox.look import text_box
from machines.iigs.firmware.toolbox.look.canvas import (
    BLACK,
    WHITE,
    background,
    dot_width,
    drawing,
    foreground,
    woven,
)
from machines.iigs.firmware.toolbox.look.substitution import substituted
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect
from machines.iigs.firmware.toolbox.resources import Reference

GREY, SOLID, PEN = 0x01, 0x02, 0x03  # a rectangle's
HORIZONTAL = 0x01  # a thermometer's
DOTTED = 0x8000  # in its fill colour
_THERMOMETER_COLOURS = (0x0000, 0x000F, 0x0000, 0x0004)
_RED_IN_320 = 0x0007
_ONE_PIXEL_LESS = -0x10000  # as a fixed-point number


class TextFlag(enum.IntEnum):
    PASCAL_STRINGS = 0x01
    SUBSTITUTES = 0x02
    ONE_LINE = 0x04  # and it may run on past the rectangle
    CAN_DIM = 0x08
    SQUISHES = 0x10


def _handle_of(system: System, control: Extended, resource_type: int) -> int:
    """Of what `data` refers to; null if that is a pointer, or missing."""
    how, reference = control.more_flags & 3, control.data
    if how == Reference.RESOURCE:
        is_there = resources.find(system, resource_type, reference)
        return resources.load(system, resource_type, reference) if is_there else 0
    return reference if how == Reference.HANDLE and heap.is_handle(system, reference) else 0


class TextRecord(Extended):
    justify = integer(at=0x28)


@kind(Proc.STATIC_TEXT)
class StaticText(Kind):
    def create(self, system: System, control: Extended, template: Template) -> None:
        record = system.view(TextRecord, control)
        record.data, record.value, record.justify = template.parameters("I", "H", "h")

    def value_changed(self, system: System, control: Extended, old: int) -> bool:
        """The value is the length, which programs set before the text."""
        return False

    def text(self, system: System, control: Extended) -> bytes:
        if control.more_flags & 3 == Reference.POINTER:
            text = system.memory.read(control.data, control.value) if control.data else b""
        else:
            handle = _handle_of(system, control, ResourceType.TEXT_FOR_LE_TEXT_BOX2)
            text = heap.content_of(system, handle) if handle else b""
        if control.flag & TextFlag.SUBSTITUTES:
            array = system.data(Controls).substitutions
            return substituted(system, text, array, bool(control.flag & TextFlag.PASCAL_STRINGS))
        return text

    def draw(self, system: System, control: Extended) -> None:
        text, rect = self.text(system, control), control.rect
        face = quickdraw.port(system).text_face
        with drawing(system) as canvas:
            canvas.erase(rect)
            if control.flag & TextFlag.SQUISHES and canvas.width_of(text, face) > rect.width:
                canvas.port.character_extra = _ONE_PIXEL_LESS
            canvas.port.text_face = face
            width = quickdraw.width_of(system, text) if control.flag & TextFlag.ONE_LINE else 0
            room = rect._replace(right=max(rect.right, rect.left + width))
            text_box.draw(system, text, room, system.view(TextRecord, control).justify)
            if control.flag & TextFlag.CAN_DIM and control.highlight == INACTIVE:
                canvas.dim(rect, WHITE)


@kind(Proc.PICTURE)
class Picture(Kind):
    part = Part.BUTTON
    is_scenery = True

    def create(self, system: System, control: Extended, template: Template) -> None:
        (control.data,) = template.parameters("I")

    def draw(self, system: System, control: Extended) -> None:
        if handle := _handle_of(system, control, ResourceType.PICTURE):
            quickdraw.draw_picture(system, handle, control.rect)

    def track(self, system: System, control: Extended, point: Point, action: int) -> int:
        return self.part


class RectangleRecord(Extended):
    pen_height = word()
    pen_width = word()
    mask = Raw(8)
    pattern = Raw(32)


@kind(Proc.RECTANGLE)
class Rectangle(Kind):
    size = RectangleRecord.SIZE

    def create(self, system: System, control: Extended, template: Template) -> None:
        height, width, mask, pattern = template.parameters("H", "H", "8s", "32s")
        given = template.count - template.SHARED_PARAMETERS
        usual = woven(BLACK, WHITE) if control.flag & PEN == GREY else quickdraw.BLACK
        system.view(RectangleRecord, control).set(
            pen_height=height or 1,
            pen_width=width or dot_width(system),
            mask=mask if given > 2 else quickdraw.FULL_MASK,
            pattern=pattern if given > 3 else usual,
        )

    def draw(self, system: System, control: Extended) -> None:
        record = system.view(RectangleRecord, control)
        if control.flag & PEN:
            with drawing(system) as canvas:
                size = Point(record.pen_width, record.pen_height)
                canvas.port.set(pen_size=size, pen_mask=record.mask, pen_pattern=record.pattern)
                quickdraw.frame_rect(system, control.rect)


@kind(Proc.THERMOMETER)
class Thermometer(Kind):
    def create(self, system: System, control: Extended, template: Template) -> None:
        control.value, control.data, control.colours = template.parameters("H", "H", "I")

    def draw(self, system: System, control: Extended) -> None:
        red = _THERMOMETER_COLOURS[-1] if quickdraw.is_640(system) else _RED_IN_320
        outline, empty, dots, full = colours_of(system, control, (*_THERMOMETER_COLOURS[:-1], red))
        scale = control.data & 0xFFFF or 1
        with drawing(system) as canvas:
            tube, level = control.rect.inset(canvas.dot, 1), min(control.value, scale)
            if control.flag & HORIZONTAL:
                mercury = Rect.at(*tube.corner, tube.width * level // scale, tube.height)
            else:
                mercury = tube._replace(top=tube.bottom - tube.height * level // scale)
            fill = foreground(full)
            canvas.frame(control.rect, foreground(outline) or background(outline))
            canvas.fill(quickdraw.Region.of(tube) - mercury, foreground(empty))
            canvas.fill(mercury, woven(foreground(dots), fill) if full & DOTTED else fill)
