"""The edit-line control, whose `data` is an edit record."""

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import Long, Outcome, System, give, tool
from machines.iigs.firmware.toolbox.controls.kinds import Kind, kind
from machines.iigs.firmware.toolbox.controls.records import (
    INVISIBLE,
    Edit,
    Extended,
    More,
    Part,
    Proc,
    Template,
    is_usable,
    located,
)
from machines.iigs.firmware.toolbox.editing import Span, command_of
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.events.records import Event, Modifier
from machines.iigs.firmware.toolbox.line_edit import field as drawing
from machines.iigs.firmware.toolbox.line_edit import fields
from machines.iigs.firmware.toolbox.line_edit.field import ACTIVE, Field
from machines.iigs.firmware.toolbox.look import canvas
from machines.iigs.firmware.toolbox.quickdraw import Point
from machines.iigs.firmware.toolbox.windows.records import Frame, Window, is_window

USUAL_PASSWORD = ord("*")
_BLACK, _WHITE = 0x0, 0xF


def _field(system: System, control: Extended) -> Field:
    """Its rectangles follow the control's. While that is hidden, nothing of it is in view."""
    field = drawing.field_of(system, control.data)
    inside = control.rect.inset(2 * canvas.dot_width(system), 1)
    box = inside._replace(top=inside.top + max(inside.height - field.line_height, 0) // 2)
    return field.set(
        destination=box, view=quickdraw.NO_RECT if control.flag & INVISIBLE else inside
    )


@kind(Proc.EDIT_LINE)
class EditLine(Kind):
    part = Part.EDIT_LINE
    is_text = True

    def create(self, system: System, control: Extended, template: Template) -> None:
        most, default, password = template.parameters("H", "I", "h")
        self.create_classic(system, control, most, 0)
        text = system.pascal_string(
            located(system, control.more_flags, default, ResourceType.PASCAL_STRING)
        )
        field = _field(system, control)
        drawing.set_text(system, field, text)
        field.set(start=0, end=field.length, password=USUAL_PASSWORD if password < 0 else password)

    def create_classic(self, system: System, control: Extended, first: int, second: int) -> None:
        control.data = fields.le_new(system, control.rect, control.rect, first)

    def dispose(self, system: System, control: Extended) -> None:
        fields.le_dispose(system, control.data)

    def moved(self, system: System, control: Extended, right: int, down: int) -> None:
        _field(system, control)

    def visibility_changed(self, system: System, control: Extended) -> None:
        _field(system, control)

    def draw(self, system: System, control: Extended) -> Outcome:
        with canvas.drawing(system) as painter:
            painter.erase(control.rect)
            painter.frame(control.rect, _BLACK)
            steps = drawing.draw(system, _field(system, control))
            if not is_usable(control):
                painter.dim(control.rect, _WHITE)
        return steps

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        _field(system, control)
        return [
            *fields.click(system, control.data, point.x, queue.modifiers(system)),
            give(self.part),
        ]

    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        if not control.more_flags & More.TARGET or event.key is None:
            return Part.NONE
        _field(system, control)
        if command := command_of(event):
            return [*self.edit(system, control, command), give(self.part)]
        if event.modifiers & Modifier.APPLE and event.key >= ord(" "):
            return Part.NONE
        return [*fields.type_key(system, control.data, event.key, event.modifiers), give(self.part)]

    def idle(self, system: System, control: Extended) -> Outcome:
        _field(system, control)
        return fields.le_idle(system, control.data)

    def edit(self, system: System, control: Extended, command: int) -> Outcome:
        field = _field(system, control)
        selection = drawing.selection_of(field)
        if command in (Edit.CUT, Edit.COPY) and selection.start < selection.end:
            fields.le_copy(system, control.data)
            fields.le_to_scrap(system)
        if command in (Edit.COPY, Edit.UNDO):
            return [give(command == Edit.COPY)]
        pasted = fields.text_in_scrap(system) if command == Edit.PASTE else b""
        return [*drawing.replace(system, field, selection, pasted), give(True)]

    def target_changed(self, system: System, control: Extended, by_tab: bool) -> Outcome:
        field = _field(system, control)
        if by_tab and control.more_flags & More.TARGET:
            field.set(start=0, end=field.length, scrolled=0)
        window = system.view(Window, control.owner)
        return self.window_changed(
            system, control, not is_window(system, window) or window.frame & Frame.HIGHLIGHTED > 0
        )

    def window_changed(self, system: System, control: Extended, is_active: bool) -> Outcome:
        field, state = (
            _field(system, control),
            ACTIVE * bool(is_active and control.more_flags & More.TARGET),
        )
        field.set(
            is_active=state, caret_is_active=state, caret_is_on=state, caret_time=system.ticks
        )
        return drawing.draw(system, field)

    def text(self, system: System, control: Extended) -> bytes:
        return drawing.text_of(system, drawing.field_of(system, control.data))

    def set_text(self, system: System, control: Extended, text: bytes) -> Outcome:
        field = _field(system, control)
        drawing.set_text(system, field, text)
        return drawing.select(system, field, Span(0, field.length))

    def select(self, system: System, control: Extended, start: int, end: int) -> Outcome:
        field = _field(system, control)
        return drawing.select(
            system, field, Span(*sorted((min(start, field.length), min(end, field.length))))
        )


@tool(0x2414)
def get_le_def_proc(system: System) -> Long:
    """The Control Manager takes this code wherever it takes a procedure."""
    return Proc.EDIT_LINE
