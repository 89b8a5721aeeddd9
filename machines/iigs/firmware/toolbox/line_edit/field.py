"""An edit record, and how it is drawn and changed. Every change draws the whole line again."""

import bisect
import itertools
from dataclasses import dataclass

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, integer, long, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import Step, System, SystemData, call_guest
from machines.iigs.firmware.toolbox.editing import Span
from machines.iigs.firmware.toolbox.quickdraw import Mode, Point, Rect, RectField

LONGEST = 256
CENTRED, RIGHT = 1, -1
ACTIVE = 0xFFFF


class Field(Record):
    text_handle = pointer()
    length = word()
    most = word()
    destination = RectField()
    view = RectField()
    port = pointer()
    line_height = integer()
    base_height = integer()
    start = word()
    end = word()
    is_active = word()
    caret_is_active = word()
    caret_is_on = word()
    caret_time = long()
    highlight_hook = pointer()
    caret_hook = pointer()
    justification = integer()
    password = word()
    # Not in Apple's record.
    scrolled = integer()
    hook_rect = RectField()


@dataclass
class LineEdit(SystemData):
    scrap: int = 0
    clicks: int = 0
    last_click: tuple[int, int] = (0, 0)  # its tick and place in the text


def field_of(system: System, handle: int) -> Field:
    return system.view(Field, heap.master_of(system, handle).address)


def text_of(system: System, field: Field) -> bytes:
    return system.memory.read(system.pointer(field.text_handle), min(field.length, LONGEST))


def selection_of(field: Field) -> Span:
    end = min(field.end, field.length, LONGEST)
    return Span(min(field.start, end), end)


def set_text(system: System, field: Field, text: bytes) -> None:
    field.length = len(text[: field.most])
    system.memory.write(system.pointer(field.text_handle), text[: field.most])


def _shown(system: System, field: Field) -> bytes:
    text = text_of(system, field)
    return bytes([field.password & 0xFF]) * len(text) if field.password else text


def _edges(system: System, field: Field) -> list[int]:
    """Each character's left edge, and the last one's right."""
    lettering = quickdraw.lettering_of(system, system.view(quickdraw.GrafPort, field.port))
    edges, box = lettering.edges(_shown(system, field)), field.destination
    spare = max(box.width - edges[-1] - 1, 0)
    left = box.left + {CENTRED: spare // 2, RIGHT: spare}.get(field.justification, 0)
    return [left + edge - field.scrolled for edge in edges]


def place_at(system: System, field: Field, x: int) -> int:
    edges = _edges(system, field)
    middles = [(left + right) // 2 for left, right in itertools.pairwise(edges)]
    return bisect.bisect_right(middles, x)


def select(system: System, field: Field, span: Span, shown: int | None = None) -> list[Step]:
    """Scrolls so that the caret, or the place `shown`, is in view."""
    field.set(start=span.start, end=span.end, caret_is_on=ACTIVE, caret_time=system.ticks)
    edges, view = _edges(system, field), field.view
    x = edges[min(span.start if shown is None else shown, len(edges) - 1)]
    wanted = field.scrolled + max(x - view.right + 2, 0) + min(x - view.left, 0)
    field.scrolled = max(min(wanted, edges[-1] + field.scrolled - view.right + 2), 0)
    return draw(system, field)


def replace(system: System, field: Field, span: Span, new: bytes) -> list[Step]:
    text = text_of(system, field)
    new = new[: max(field.most - len(text) + span.end - span.start, 0)]
    set_text(system, field, text[: span.start] + new + text[span.end :])
    return select(system, field, Span(span.start + len(new), span.start + len(new)))


def draw(system: System, field: Field) -> list[Step]:
    """The steps call the program's own routine for the selection or the caret."""
    edges, (start, end), top = _edges(system, field), selection_of(field), field.destination.top
    with quickdraw.using(system, field.port, clip=field.view) as port:
        quickdraw.erase_rect(system, field.view)
        port.pen, port.text_mode = Point(edges[0], top + field.base_height), Mode.FORE
        quickdraw.draw_string(system, _shown(system, field))
        if not field.is_active or (start == end and not field.caret_is_on):
            return []
        mark = Rect(top, edges[start], top + field.line_height, edges[end] + (start == end))
        hook = field.caret_hook if start == end else field.highlight_hook
        if not hook:
            quickdraw.invert_rect(system, mark)
    field.hook_rect = mark
    return [call_guest(hook, "l", field.address_of("hook_rect"))] if hook else []
