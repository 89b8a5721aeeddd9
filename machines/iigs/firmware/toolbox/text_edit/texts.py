"""Making a text, as a control or by itself, and the calls that select, measure and scroll."""

import enum
import struct

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher, editing, quickdraw, scrolling
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Later,
    Long,
    LongInteger,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    give,
    routine,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import creation, messages
from machines.iigs.firmware.toolbox.controls.kinds import Kind, kind
from machines.iigs.firmware.toolbox.controls.records import (
    Edit,
    Extended,
    More,
    Part,
    Proc,
    Template,
)
from machines.iigs.firmware.toolbox.controls.scroll_bars import THICKNESS
from machines.iigs.firmware.toolbox.editing import Key, Span
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.events.records import Event, Modifier
from machines.iigs.firmware.toolbox.look import canvas
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Point, Rect, RectAt, Region
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.text_edit import handling, transfers
from machines.iigs.firmware.toolbox.text_edit.document import Document, Style
from machines.iigs.firmware.toolbox.text_edit.handling import DRAWING_CYCLES
from machines.iigs.firmware.toolbox.text_edit.view import (
    ACTIVE,
    Documents,
    Error,
    TextFlag,
    TextRecord,
    View,
)
from machines.iigs.firmware.toolbox.windows.records import Frame, Window, is_window

PART = 0x80
USUAL_INDENTS = Rect(2, 6, 2, 4)
USUAL_SCROLL = 9
NO_MORE_LINES = 0xFFFFFFFF
_DONT_DRAW = 0x4000
_GROWS_WINDOW = 0x0001  # in a size box's flag
_BLACK, _WHITE = 0x0, 0xF
# From textFlags to maxChars.
_LAYOUT = ("I", "8s", "I", "H", "I", "H", "I", "H", "I", "I", "I")


class Scroll(enum.IntEnum):
    PLACE_TO_TOP = 0
    PLACE_TO_MIDDLE = 1
    LINE_TO_TOP = 2
    LINE_TO_MIDDLE = 3
    TO_PIXEL = 4
    BY_PIXELS = 5


@tool(0x0222)
def te_start_up(system: System, user_id: Word, direct_page: Word) -> None:
    """Each text carries all that it needs."""


@routine
def scroll_text(system: System, part: Word, bar: Extended) -> Later[None]:
    view = View(system, bar.ref_con)
    line = view.record.scroll_amount
    motion = scrolling.motion(part, line, max(view.box.height - line, line))
    return view.scroll_to(
        bar.value * view.bar_unit if motion is None else view.record.scrolled + motion
    )


def _frame(system: System, record: TextRecord) -> Rect:
    return record.rect._replace(
        right=record.rect.right - scrolling.bar_width(system) * bool(record.bar)
    )


def _beside_bar(system: System, control: Extended) -> Rect:
    """A text that follows its window's size has the size box under its scroll bar."""
    rect, has_size_box = control.rect, bool(control.more_flags & More.TELL_ABOUT_SIZE)
    return rect._replace(
        right=rect.right - scrolling.bar_width(system),
        bottom=rect.bottom - (THICKNESS - 1) * has_size_box,
    )


@step
def _keep_text_bar(system: System, record: TextRecord, bar: int) -> None:
    record.bar = bar


@kind(Proc.EDIT_TEXT)
class EditText(Kind):
    size = TextRecord.SIZE
    part = PART
    takes_tab = takes_return = is_text = True

    def create(self, system: System, control: Extended, template: Template) -> list[Step]:
        flags, raw, bar, amount, _, _, style, descriptor, text, length, most = template.parameters(
            *_LAYOUT
        )
        given = (
            Rect.unpack(raw) if template.count > Template.SHARED_PARAMETERS + 1 else USUAL_INDENTS
        )
        indents = Rect(
            *(usual if edge < 0 else edge for edge, usual in zip(given, USUAL_INDENTS, strict=True))
        )
        record = system.view(TextRecord, control).set(
            text_flags=flags, indents=indents, most_characters=most
        )
        if control.rect.is_empty:  # it is to fill its window
            record.rect = system.view(GrafPort, control.owner).port_rect.inset(
                -canvas.dot_width(system), -1
            )
        record.scroll_amount = amount or USUAL_SCROLL
        system.data(Documents).by_handle[int(control)] = Document(styles=[Style(0)])
        transfers.set_text(
            View(system, control), descriptor, text, length, control.more_flags & 3, style
        )
        if not bar or flags & TextFlag.NOT_CONTROL:
            return []
        action = dispatcher.address_of(system, scroll_text)
        steps = [
            scrolling.add_bar(control, _beside_bar(system, control), action),
            _keep_text_bar(record, RESULT),
        ]
        if control.more_flags & More.TELL_ABOUT_SIZE:
            corner = Rect.at(
                _beside_bar(system, control).right - canvas.dot_width(system),
                control.rect.bottom - THICKNESS,
                0,
                0,
            )
            window = system.view(Window, control.owner)
            steps.append(
                creation.from_parts(
                    window, 0, corner, Proc.SIZE_BOX, _GROWS_WINDOW, More.TELL_ABOUT_SIZE, ""
                )
            )
        return steps

    def window_resized(self, system: System, control: Extended, wider: int, taller: int) -> None:
        control.rect = control.rect._replace(
            right=control.rect.right + wider, bottom=control.rect.bottom + taller
        )
        bar = system.view(Extended, system.view(TextRecord, control).bar)
        if bar:
            bar.rect = bar.rect.offset(wider, 0)._replace(bottom=bar.rect.bottom + taller)
        messages.invalidate(system, control)

    def dispose(self, system: System, control: Extended) -> Outcome:
        view = View(system, control)
        view.forget()
        return creation.discard(system.view(Extended, view.record.bar))

    def moved(self, system: System, control: Extended, right: int, down: int) -> None:
        scrolling.follow(system, control, system.view(TextRecord, control).bar, right, down)

    def visibility_changed(self, system: System, control: Extended) -> None:
        self.moved(system, control, 0, 0)

    def draw(self, system: System, control: Extended) -> list[Step]:
        view = View(system, control)
        frame = _frame(system, view.record)
        with canvas.drawing(system, control.owner) as painter:
            painter.fill(Region.of(frame) - view.box, _WHITE)
            if view.record.text_flags & TextFlag.DRAW_BOUNDS:
                painter.frame(frame, _BLACK)
        bar = [messages.draw(system.view(Extended, view.record.bar))] if view.record.bar else []
        return view.draw() + bar

    def test(self, system: System, control: Extended, point: Point) -> int:
        return (
            PART if _frame(system, system.view(TextRecord, control)).contains(point) else Part.NONE
        )

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        return [*handling.click(View(system, control), point, queue.modifiers(system)), give(PART)]

    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        view, key = View(system, control), event.key
        if key is None or not control.more_flags & More.TARGET:
            return Part.NONE
        if key == Key.TAB and view.record.text_flags & TextFlag.TAB_SWITCHES:
            return [
                messages.make_target(messages.next_target(system, control.owner) or control, True),
                give(PART),
            ]
        if command := editing.command_of(event):
            return [*handling.obey(view, command), give(PART)]
        is_refused = key == Key.RETURN and view.record.text_flags & TextFlag.READ_ONLY
        if is_refused or (event.modifiers & Modifier.APPLE and key >= ord(" ")):
            return Part.NONE
        return [*handling.type_key(view, key, event.modifiers), give(PART)]

    def idle(self, system: System, control: Extended) -> None:
        handling.te_idle(system, control)

    def edit(self, system: System, control: Extended, command: int) -> Outcome:
        return [*handling.obey(View(system, control), command), give(command != Edit.UNDO)]

    def target_changed(self, system: System, control: Extended, by_tab: bool) -> None:
        window = system.view(Window, control.owner)
        self.window_changed(
            system, control, not is_window(system, window) or window.frame & Frame.HIGHLIGHTED > 0
        )

    def window_changed(self, system: System, control: Extended, is_active: bool) -> None:
        View(system, control).set_mark(
            is_active=ACTIVE * bool(is_active and control.more_flags & More.TARGET)
        )


@tool(0x0922, cycles=DRAWING_CYCLES)
def te_new(system: System, template: Template) -> Later[Handle]:
    port = quickdraw.port(system)
    if template.count <= Template.SHARED_PARAMETERS:
        raise CallError(Error.BAD_COUNT)
    if not template.parameters("I")[0] & TextFlag.NOT_CONTROL:
        return creation.from_template(system.view(Window, port), Reference.POINTER, template)
    control = creation.allocate(system, port, Proc.EDIT_TEXT, TextRecord.SIZE)
    control.set(rect=template.rect, flag=template.flag, id=template.id, ref_con=template.ref_con)
    control.more_flags = template.more_flags
    return [*EditText().create(system, control, template), give(control)]


@tool(0x0A22)
def te_kill(system: System, handle: Handle) -> Later[None]:
    view = View(system, handle)
    if not view.record.text_flags & TextFlag.NOT_CONTROL:
        return creation.discard(view.record)
    view.forget()
    heap.dispose(system, view.record)
    return None


@tool(0x1222, cycles=DRAWING_CYCLES)
def te_update(system: System, handle: Handle) -> Later[None]:
    return EditText().draw(system, View(system, handle).record)


@tool(0x1322, cycles=DRAWING_CYCLES)
def te_paint_text(
    system: System, port: GrafPort, first: Long, rect: RectAt, flags: Word, handle: Handle
) -> Long:
    """The result is the first line that didn't fit."""
    view = View(system, handle)
    layout = view.layout_in(rect.width)
    if first >= len(layout.lines):
        raise CallError(Error.BAD_LINE, NO_MORE_LINES)
    with quickdraw.using(system, port, clip=rect) as current:
        for number in range(first, len(layout.lines)):
            if number > first and layout.tops[number + 1] - layout.tops[first] > rect.height:
                return number
            if not flags & _DONT_DRAW:
                view.draw_line(
                    current,
                    layout,
                    number,
                    rect.corner.offset(0, layout.tops[number] - layout.tops[first]),
                )
    return NO_MORE_LINES


@tool(0x0D22)
def te_get_text_info(system: System, info: Pointer, count: Word, handle: Handle) -> None:
    view = View(system, handle)
    length, document = len(view.document.text), view.document
    format_size = len(document.format(Span(0, length)))
    facts = (
        length,
        len(view.layout.lines),
        format_size,
        length + format_size,
        len(set(document.marks)) or 1,
        1,
    )
    if not 0 < count <= len(facts):
        raise CallError(Error.BAD_COUNT)
    system.memory.write(info, struct.pack(f"<{count}I", *facts[:count]))


@tool(0x1C22)
def te_get_selection(system: System, start: Pointer, end: Pointer, handle: Handle) -> None:
    for address, place in zip((start, end), View(system, handle).selection, strict=True):
        system.memory.set_long(address, place)


@tool(0x1D22, cycles=5000)
def te_set_selection(system: System, start: Long, end: Long, handle: Handle) -> Later[None]:
    view = View(system, handle)
    return view.select(Span(*sorted(min(place, len(view.document.text)) for place in (start, end))))


@tool(0x2022, cycles=3000)
def te_offset_to_point(system: System, place: Long, y: Pointer, x: Pointer, handle: Handle) -> None:
    view = View(system, handle)
    layout, place = view.layout, min(place, len(view.document.text))
    number = layout.line_of(place)
    baseline = layout.tops[number] + layout.lines[number].ascent
    system.memory.set_long(y, view.box.top + baseline - view.record.scrolled)
    system.memory.set_long(x, view.box.left + layout.x_of(place))


@tool(0x2122, cycles=3000)
def te_point_to_offset(system: System, y: LongInteger, x: LongInteger, handle: Handle) -> Long:
    return View(system, handle).place_at(Point(x, y))


@tool(0x2522, cycles=DRAWING_CYCLES)
def te_scroll(
    system: System, how: Word, down: LongInteger, right: LongInteger, handle: Handle
) -> Later[None]:
    view = View(system, handle)
    layout = view.layout
    if how > Scroll.BY_PIXELS:
        raise CallError(Error.BAD_DESCRIPTOR)
    if how >= Scroll.TO_PIXEL:
        return view.scroll_to(down + view.record.scrolled * (how == Scroll.BY_PIXELS))
    amount = down & NO_MORE_LINES
    number = (
        layout.line_of(amount)
        if how <= Scroll.PLACE_TO_MIDDLE
        else min(amount, len(layout.lines) - 1)
    )
    is_centred = how in (Scroll.PLACE_TO_MIDDLE, Scroll.LINE_TO_MIDDLE)
    return view.scroll_to(layout.tops[number] - view.box.height // 2 * is_centred)


@tool(0x2222)
def te_get_def_proc(system: System) -> Long:
    """The Control Manager takes this code wherever it takes a procedure."""
    return Proc.EDIT_TEXT


@tool(0x2722)
def te_get_last_error(system: System, clears: bool, handle: Handle) -> Word:
    """It reports what went wrong while the user typed, and here nothing can."""
    View(system, handle)
    return 0


@tool(0x2822)
def te_compact_record(system: System, handle: Handle) -> None:
    View(system, handle)
