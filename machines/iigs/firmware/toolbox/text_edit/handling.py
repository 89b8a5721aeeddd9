"""What keys, clicks and the Edit menu do to a text."""

from machines.iigs.firmware.toolbox import editing, quickdraw, scrap
from machines.iigs.firmware.toolbox.calls import (
    Handle,
    Later,
    Outcome,
    Step,
    System,
    step,
    tool,
    wait,
)
from machines.iigs.firmware.toolbox.controls.records import Edit
from machines.iigs.firmware.toolbox.editing import Key, Span
from machines.iigs.firmware.toolbox.events import mouse, polling, queue
from machines.iigs.firmware.toolbox.events.records import Event, Modifier
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.quickdraw import Point
from machines.iigs.firmware.toolbox.text_edit.view import ACTIVE, TextFlag, View

STYLE_SCRAP = 0x0064
DRAWING_CYCLES = 25_000


def _vertically(view: View, key: int, modifiers: int) -> list[Step]:
    """Option goes to an end of the text, and Apple by a page."""
    layout, selection, is_up = view.layout, view.selection, key == Key.UP
    place = selection.start if is_up else selection.end
    x, number = (
        view.record.kept_x if view.record.kept_x >= 0 else layout.x_of(place),
        layout.line_of(place),
    )
    page = view.box.height * bool(modifiers & Modifier.APPLE)
    far = layout.tops[-1] if modifiers & Modifier.OPTION else page
    place = layout.place_at(
        x, layout.tops[number] - 1 - far if is_up else layout.tops[number + 1] + far
    )
    moved = (
        selection.joined(Span(place, place)) if modifiers & Modifier.SHIFT else Span(place, place)
    )
    steps = view.select(moved, place)
    view.record.kept_x = x
    return steps


def type_key(view: View, key: int, modifiers: int) -> list[Step]:
    text, selection = view.document.text, view.selection
    line = view.layout.span_of(view.layout.line_of(selection.start))
    if key in (Key.UP, Key.DOWN):
        return _vertically(view, key, modifiers)
    if key in (Key.LEFT, Key.RIGHT):
        moved = editing.after_arrow(text, selection, line, key, modifiers)
        return view.select(moved, moved.start if key == Key.LEFT else moved.end)
    if view.record.text_flags & TextFlag.READ_ONLY:
        return []
    if (
        gone := selection
        if key == Key.CLEAR
        else editing.deleted_by(key, selection, line, len(text))
    ):
        return view.replace(gone, b"")
    quickdraw.obscure_cursor(view.system)
    is_text = key >= ord(" ") or key in (Key.RETURN, Key.TAB)
    return view.replace(selection, bytes([key])) if is_text else []


@tool(0x1422, cycles=DRAWING_CYCLES)
def te_key(system: System, event: Event, handle: Handle) -> Later[None]:
    return type_key(View(system, handle), event.message & 0xFF, event.modifiers)


def _unit_at(view: View, point: Point) -> Span:
    place, layout = view.place_at(point), view.layout
    number = layout.line_of(place)
    units = (
        Span(place, place),
        editing.word_at(view.document.text, place),
        Span(*layout.starts[number : number + 2]),
    )
    return units[(view.record.clicks - 1) % len(units)]


def click(view: View, point: Point, modifiers: int) -> list[Step]:
    record, system, place = view.record, view.system, view.place_at(point)
    if record.text_flags & TextFlag.NO_SELECTION:
        return []
    ticks, is_near = system.ticks - record.click_time, place == record.last_click
    record.clicks = editing.clicks_after(
        record.clicks, ticks, is_near, polling.get_dbl_time(system)
    )
    record.set(click_time=system.ticks, last_click=place)
    unit = _unit_at(view, point)
    anchor = view.selection if modifiers & Modifier.SHIFT else unit
    return [*view.select(anchor.joined(unit)), _drag_over_text(record, anchor)]


@step
def _drag_over_text(system: System, handle: int, anchor: Span) -> Outcome:
    if not queue.is_held(system):
        return None
    view = View(system, handle)
    point = ports.to_local(system, view.record.owner, Point(*mouse.position(system)))
    unit = _unit_at(view, point._replace(y=max(min(point.y, view.box.bottom), view.box.top - 1)))
    steps = (
        view.select(anchor.joined(unit), unit.start)
        if anchor.joined(unit) != view.selection
        else []
    )
    return [*steps, wait(), _drag_over_text(handle, anchor)]


@tool(0x1122, cycles=DRAWING_CYCLES)
def te_click(system: System, event: Event, handle: Handle) -> Later[None]:
    view = View(system, handle)
    return click(view, ports.to_local(system, view.record.owner, event.where), event.modifiers)


@tool(0x0E22)
def te_idle(system: System, handle: Handle) -> None:
    view = View(system, handle)
    record = view.record
    is_due = system.ticks - record.caret_time >= polling.get_caret_time(system)
    if is_due and record.is_active and record.start == record.end:
        view.set_mark(caret_is_on=0 if record.caret_is_on else ACTIVE)


@tool(0x0F22, cycles=5000)
def te_activate(system: System, handle: Handle) -> None:
    View(system, handle).set_mark(is_active=ACTIVE)


@tool(0x1022, cycles=5000)
def te_deactivate(system: System, handle: Handle) -> None:
    View(system, handle).set_mark(is_active=0)


def obey(view: View, command: int) -> list[Step]:
    system, document, selection = view.system, view.document, view.selection
    if command in (Edit.CUT, Edit.COPY) and selection.start < selection.end:
        scrap.zero_scrap(system)
        scrap.append(system, scrap.TEXT, document.text[selection.start : selection.end])
        scrap.append(system, STYLE_SCRAP, document.format(selection))
    if command in (Edit.COPY, Edit.UNDO) or view.record.text_flags & TextFlag.READ_ONLY:
        return []
    text = scrap.content(system, scrap.TEXT) if command == Edit.PASTE else b""
    marks = document.read_format(scrap.content(system, STYLE_SCRAP), len(text))[1] if text else b""
    return view.replace(selection, text, marks)


@tool(0x1622, cycles=DRAWING_CYCLES)
def te_cut(system: System, handle: Handle) -> Later[None]:
    return obey(View(system, handle), Edit.CUT)


@tool(0x1722, cycles=5000)
def te_copy(system: System, handle: Handle) -> Later[None]:
    return obey(View(system, handle), Edit.COPY)


@tool(0x1822, cycles=DRAWING_CYCLES)
def te_paste(system: System, handle: Handle) -> Later[None]:
    return obey(View(system, handle), Edit.PASTE)


@tool(0x1922, cycles=DRAWING_CYCLES)
def te_clear(system: System, handle: Handle) -> Later[None]:
    view = View(system, handle)
    return view.replace(view.selection, b"")
