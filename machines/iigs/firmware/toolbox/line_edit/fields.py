"""LineEdit's calls."""

import string

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import editing, quickdraw, scrap
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Integer,
    Later,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    step,
    tool,
    wait,
)
from machines.iigs.firmware.toolbox.editing import Key, Span
from machines.iigs.firmware.toolbox.events import mouse, polling, queue
from machines.iigs.firmware.toolbox.events.records import Event, Modifier
from machines.iigs.firmware.toolbox.line_edit.field import (
    ACTIVE,
    LONGEST,
    Field,
    LineEdit,
    draw,
    field_of,
    place_at,
    replace,
    select,
    selection_of,
    set_text,
    text_of,
)
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Point, RectAt

SCRAP_TOO_LONG = 0x1404
DRAWING_CYCLES = 8000
_SPECIAL, _NOT_CONTROL = 0x8000, 0x0800
_KEY_CLASSES = {0x4000: string.digits, 0x2000: string.hexdigits, 0x1000: string.ascii_letters}


@tool(0x0214)
def le_start_up(system: System, user_id: Word, direct_page: Word) -> None:
    le_set_scrap_len(system, 0)


@tool(0x0914, cycles=5000)
def le_new(system: System, destination: RectAt, view: RectAt, most: Word) -> Handle:
    handle, font = heap.store(system, bytes(Field.SIZE)), quickdraw.font_info(system)
    field_of(system, handle).set(
        text_handle=heap.store(system, bytes(LONGEST)),
        most=min(most, LONGEST),
        destination=destination,
        view=view,
        port=quickdraw.port(system),
        line_height=font.line_height,
        base_height=font.ascent + font.leading,
    )
    return handle


@tool(0x0A14)
def le_dispose(system: System, handle: Handle) -> None:
    heap.dispose(system, field_of(system, handle).text_handle)
    heap.dispose(system, handle)


@tool(0x0B14)
def le_set_text(system: System, text: Pointer, length: Word, handle: Handle) -> None:
    field = field_of(system, handle)
    set_text(system, field, system.memory.read(text, length))
    field.set(start=field.length, end=field.length, scrolled=0)


@tool(0x0C14)
def le_idle(system: System, handle: Handle) -> Later[None]:
    field = field_of(system, handle)
    is_due = system.ticks - field.caret_time >= polling.get_caret_time(system)
    if not (field.is_active and field.start == field.end and is_due):
        return None
    field.set(caret_is_on=0 if field.caret_is_on else ACTIVE, caret_time=system.ticks)
    return draw(system, field)


def _unit_at(system: System, field: Field, x: int) -> Span:
    text, place = text_of(system, field), place_at(system, field, x)
    units = (Span(place, place), editing.word_at(text, place), Span(0, len(text)))
    return units[system.data(LineEdit).clicks - 1]


def _local_x(system: System, field: Field, x: int) -> int:
    return quickdraw.to_local(system.view(GrafPort, field.port), Point(x, 0)).x


@tool(0x0D14, cycles=DRAWING_CYCLES)
def le_click(system: System, event: Event, handle: Handle) -> Later[None]:
    return click(
        system, handle, _local_x(system, field_of(system, handle), event.where.x), event.modifiers
    )


def click(system: System, handle: int, x: int, modifiers: int) -> list[Step]:
    """Follows the mouse while its button is held. `x` is local."""
    field, state = field_of(system, handle), system.data(LineEdit)
    (then, before), place = state.last_click, place_at(system, field, x)
    double_time = polling.get_dbl_time(system)
    state.clicks = editing.clicks_after(
        state.clicks, system.ticks - then, place == before, double_time
    )
    state.last_click = system.ticks, place
    unit = _unit_at(system, field, x)
    anchor = selection_of(field) if modifiers & Modifier.SHIFT else unit
    return [*select(system, field, anchor.joined(unit)), _drag(handle, anchor)]


@step
def _drag(system: System, handle: int, anchor: Span) -> Outcome:
    if not queue.is_held(system):
        return None
    field = field_of(system, handle)
    unit = _unit_at(system, field, _local_x(system, field, mouse.position(system)[0]))
    has_changed = anchor.joined(unit) != selection_of(field)
    drawing = select(system, field, anchor.joined(unit), unit.start) if has_changed else []
    return [*drawing, wait(), _drag(handle, anchor)]


@tool(0x0E14, cycles=DRAWING_CYCLES)
def le_set_select(system: System, start: Word, end: Word, handle: Handle) -> Later[None]:
    field = field_of(system, handle)
    field.start, field.end = sorted((min(start, field.length), min(end, field.length)))
    return select(system, field, selection_of(field)) if field.is_active else None


def _set_active(system: System, handle: int, state: int) -> list[Step]:
    field = field_of(system, handle)
    field.set(is_active=state, caret_is_active=state, caret_is_on=state, caret_time=system.ticks)
    return draw(system, field)


@tool(0x0F14, cycles=DRAWING_CYCLES)
def le_activate(system: System, handle: Handle) -> Later[None]:
    return _set_active(system, handle, ACTIVE)


@tool(0x1014, cycles=DRAWING_CYCLES)
def le_deactivate(system: System, handle: Handle) -> Later[None]:
    return _set_active(system, handle, 0)


@tool(0x1114, cycles=DRAWING_CYCLES)
def le_key(system: System, key: Word, modifiers: Word, handle: Handle) -> Later[None]:
    return type_key(system, handle, key & 0xFF, modifiers)


def type_key(system: System, handle: int, key: int, modifiers: int) -> list[Step]:
    field = field_of(system, handle)
    text, selection = text_of(system, field), selection_of(field)
    line = Span(0, len(text))
    if key in (Key.LEFT, Key.RIGHT):
        moved = editing.after_arrow(text, selection, line, key, modifiers)
        return select(system, field, moved, moved.start if key == Key.LEFT else moved.end)
    if gone := line if key == Key.CLEAR else editing.deleted_by(key, selection, line, len(text)):
        return replace(system, field, gone, b"")
    return replace(system, field, selection, bytes([key])) if key >= ord(" ") else []


@tool(0x1214, cycles=DRAWING_CYCLES)
def le_cut(system: System, handle: Handle) -> Later[None]:
    le_copy(system, handle)
    return le_delete(system, handle)


@tool(0x1314)
def le_copy(system: System, handle: Handle) -> None:
    field = field_of(system, handle)
    if not field.password and (chosen := text_of(system, field)[slice(*selection_of(field))]):
        heap.set_content(system, le_scrap_handle(system), chosen)


@tool(0x1414, cycles=DRAWING_CYCLES)
def le_paste(system: System, handle: Handle) -> Later[None]:
    field = field_of(system, handle)
    return replace(
        system, field, selection_of(field), heap.content_of(system, le_scrap_handle(system))
    )


@tool(0x1514, cycles=DRAWING_CYCLES)
def le_delete(system: System, handle: Handle) -> Later[None]:
    field = field_of(system, handle)
    return replace(system, field, selection_of(field), b"")


@tool(0x1614, cycles=DRAWING_CYCLES)
def le_insert(system: System, text: Pointer, length: Word, handle: Handle) -> Later[None]:
    """Before the selection, which stays selected."""
    field = field_of(system, handle)
    (start, end), before = selection_of(field), field.length
    replace(system, field, Span(start, start), system.memory.read(text, length))
    return select(system, field, Span(start + field.length - before, end + field.length - before))


@tool(0x1714, cycles=DRAWING_CYCLES)
def le_update(system: System, handle: Handle) -> Later[None]:
    return draw(system, field_of(system, handle))


def text_in_scrap(system: System) -> bytes:
    """Its first line."""
    return scrap.content(system, scrap.TEXT).partition(b"\r")[0]


@tool(0x1914)
def le_from_scrap(system: System) -> None:
    text = scrap.content(system, scrap.TEXT)
    if len(text) > LONGEST:
        raise CallError(SCRAP_TOO_LONG)
    heap.set_content(system, le_scrap_handle(system), text)


@tool(0x1A14)
def le_to_scrap(system: System) -> None:
    scrap.zero_scrap(system)
    scrap.append(system, scrap.TEXT, heap.content_of(system, le_scrap_handle(system)))


@tool(0x1B14)
def le_scrap_handle(system: System) -> Handle:
    state = system.data(LineEdit)
    state.scrap = state.scrap or heap.store(system, b"")
    return state.scrap


@tool(0x1C14)
def le_get_scrap_len(system: System) -> Word:
    return heap.size_of(system, le_scrap_handle(system))


@tool(0x1D14)
def le_set_scrap_len(system: System, length: Word) -> None:
    heap.resize(system, le_scrap_handle(system), min(length, LONGEST), despite_lock=True)


@tool(0x1E14)
def le_set_hilite(system: System, procedure: Pointer, handle: Handle) -> None:
    field_of(system, handle).highlight_hook = procedure


@tool(0x1F14)
def le_set_caret(system: System, procedure: Pointer, handle: Handle) -> None:
    field_of(system, handle).caret_hook = procedure


@tool(0x2114)
def le_set_just(system: System, justification: Integer, handle: Handle) -> None:
    field_of(system, handle).justification = justification


@tool(0x2214)
def le_get_text_hand(system: System, handle: Handle) -> Handle:
    return field_of(system, handle).text_handle


@tool(0x2314)
def le_get_text_len(system: System, handle: Handle) -> Word:
    return field_of(system, handle).length


@tool(0x2514)
def le_classify_key(system: System, event: Event) -> Word:
    key = event.key
    if key is None:
        return 0
    if key in list(Key) or event.modifiers & Modifier.APPLE:
        return _SPECIAL
    kinds = sum(flag for flag, members in _KEY_CLASSES.items() if chr(key) in members)
    return kinds | _NOT_CONTROL * (key >= ord(" "))
