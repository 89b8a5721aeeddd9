"""A TextEdit record, and how its document is shown, scrolled and selected in."""

import enum
import functools
from dataclasses import dataclass, field

from machines.iigs.firmware.system.records import Raw, integer, long, pointer, word
from machines.iigs.firmware.toolbox import quickdraw, scrolling
from machines.iigs.firmware.toolbox.calls import CallError, Step, System, SystemData
from machines.iigs.firmware.toolbox.controls.records import INVISIBLE, Extended, target_of
from machines.iigs.firmware.toolbox.editing import Span
from machines.iigs.firmware.toolbox.fonts import installing
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Mode, Point, Rect, RectField, Region
from machines.iigs.firmware.toolbox.quickdraw.lettering import WHOLE_COLOURS
from machines.iigs.firmware.toolbox.text_edit.document import Document, Style
from machines.iigs.firmware.toolbox.text_edit.layout import Layout, Metrics
from machines.iigs.firmware.toolbox.windows import records as windows

DIRTY = 0x40  # in the control's flag
ACTIVE = 0xFFFF
LARGEST_BAR = 30_000


class Error(enum.IntEnum):
    BAD_HANDLE = 0x2203
    BAD_DESCRIPTOR = 0x2204
    BAD_COUNT = 0x2206
    BUFFER_TOO_SMALL = 0x2208
    BAD_LINE = 0x2209
    BAD_PARAMETER = 0x220B


class TextFlag(enum.IntEnum):
    NOT_CONTROL = 1 << 31
    SINGLE_STYLE = 1 << 29
    NO_WRAP = 1 << 28
    NO_SCROLL = 1 << 27
    READ_ONLY = 1 << 26
    TAB_SWITCHES = 1 << 24
    DRAW_BOUNDS = 1 << 23
    NO_SELECTION = 1 << 20


class TextRecord(Extended):
    text_flags = long(at=0x28)
    length = long()
    view = RectField(at=0x40)
    total_height = long()
    start = long(at=0x6E)
    end = long()
    is_active = word()
    caret_is_on = word()
    caret_time = long()
    top_offset = long(at=0x8C)
    bar = pointer(at=0x92)
    scrolled = long()
    most_scrolled = long()
    scroll_amount = word()
    most_characters = long(at=0xB2)
    key_filter = pointer(at=0xC8)
    key_record = Raw(14, at=0xD8)
    click_time = long(at=0xF6)
    clicks = word()
    last_click = long()
    kept_x = integer()  # for the up and down arrows; -1 if there is none
    # Not in Apple's record.
    indents = RectField(at=0x110)


@dataclass
class Documents(SystemData):
    by_handle: dict[int, Document] = field(default_factory=dict)


class _Layouts(dict[int, Layout]):
    pass


def use_style(system: System, port: GrafPort, style: Style) -> None:
    installing.install_font(system, style.font, 0)
    port.set(fore_colour=style.fore, back_colour=style.back, text_mode=Mode.FORE)
    port.font_flags |= WHOLE_COLOURS


class View:
    """Made for one call. A null handle stands for the front window's target."""

    def __init__(self, system: System, handle: int) -> None:
        handle = handle or target_of(system, windows.front(system)) or 0
        document = system.data(Documents).by_handle.get(handle)
        if document is None:
            raise CallError(Error.BAD_HANDLE)
        self.system, self.document = system, document
        self.record = record = system.view(TextRecord, handle)
        bounds, indents = record.rect, record.indents
        right = bounds.right - indents.right - scrolling.bar_width(system) * bool(record.bar)
        record.view = Rect(
            bounds.top + indents.top,
            bounds.left + indents.left,
            bounds.bottom - indents.bottom,
            right,
        )
        self.box = record.view

    @property
    def selection(self) -> Span:
        end = min(self.record.end, len(self.document.text))
        return Span(min(self.record.start, end), end)

    def _metrics(self, mark: int) -> Metrics:
        with quickdraw.using(self.system, self.record.owner) as port:
            use_style(self.system, port, self.document.style(mark))
            lettering = quickdraw.lettering_of(self.system, port)
            widths = [lettering.width(bytes([code])) for code in range(256)]
            return Metrics(quickdraw.font_info(self.system), widths)

    def layout_in(self, width: int) -> Layout:
        layout = self.system.cached(_Layouts).setdefault(int(self.record), Layout())
        wraps = not self.record.text_flags & TextFlag.NO_WRAP
        layout.update(self.document, max(width, 1) * wraps, functools.cache(self._metrics))
        return layout

    @property
    def layout(self) -> Layout:
        return self.layout_in(self.box.width)

    def forget(self) -> None:
        del self.system.data(Documents).by_handle[self.record]
        self.system.cached(_Layouts).pop(self.record, None)

    def place_at(self, point: Point) -> int:
        return self.layout.place_at(
            point.x - self.box.left, point.y - self.box.top + self.record.scrolled
        )

    # Drawing

    def draw_line(self, port: GrafPort, layout: Layout, number: int, corner: Point) -> None:
        line, place = layout.lines[number], layout.starts[number]
        start = place
        for mark, length in self.document.runs(Span(start, layout.starts[number + 1])):
            use_style(self.system, port, self.document.style(mark))
            for piece in self.document.text[place : place + length].split(b"\t"):
                port.pen = corner.offset(line.edges[place - start], line.ascent)
                quickdraw.draw_string(self.system, piece.rstrip(b"\r"))
                place += len(piece) + 1
            place -= 1

    def _mark(self, layout: Layout) -> Region:
        """The caret or the selection."""
        (start, end), record, box = self.selection, self.record, self.box
        region = quickdraw.NO_REGION
        if not record.is_active or record.text_flags & TextFlag.NO_SELECTION:
            return region
        if start == end and (not record.caret_is_on or record.text_flags & TextFlag.READ_ONLY):
            return region
        first, last = layout.line_of(start), layout.line_of(end)
        for number in (n for n in self._visible(layout) if first <= n <= last):
            left = layout.x_of(start) if number == first else 0
            right = layout.x_of(end) + (start == end) if number == last else box.width
            top = box.top + layout.tops[number] - record.scrolled
            region |= Rect(
                top, box.left + left, top + layout.lines[number].height, box.left + right
            )
        return region

    def _visible(self, layout: Layout) -> range:
        top = self.record.scrolled
        return range(layout.line_at(top), layout.line_at(top + self.box.height - 1) + 1)

    def draw(self) -> list[Step]:
        """Also brings the record and the scroll bar up to date."""
        system, record, layout, box = self.system, self.record, self.layout, self.box
        record.total_height, record.length = layout.tops[-1], len(self.document.text)
        record.most_scrolled = max(layout.tops[-1] - box.height, 0)
        record.scrolled = min(record.scrolled, record.most_scrolled)
        record.top_offset = layout.starts[layout.line_at(record.scrolled)]
        if not record.flag & INVISIBLE:
            with quickdraw.using(system, record.owner, clip=box) as port:
                quickdraw.fill_rect(system, box, quickdraw.WHITE)
                for number in self._visible(layout):
                    corner = box.corner.offset(0, layout.tops[number] - record.scrolled)
                    self.draw_line(port, layout, number, corner)
                quickdraw.invert_rgn(system, self._mark(layout))
        unit = self.bar_unit
        sizes = (record.scrolled // unit, box.height // unit, layout.tops[-1] // unit)
        return [scrolling.set_bar(record.bar, *sizes)]

    @property
    def bar_unit(self) -> int:
        """A scroll bar's values have 16 bits."""
        return self.record.total_height // LARGEST_BAR + 1

    def _invert_mark(self) -> None:
        if not self.record.flag & INVISIBLE:
            with quickdraw.using(self.system, self.record.owner, clip=self.box):
                quickdraw.invert_rgn(self.system, self._mark(self.layout))

    def set_mark(self, **fields: int) -> None:
        """Changes what shows of the selection, without drawing the text."""
        self._invert_mark()
        self.record.set(**{"caret_is_on": ACTIVE, "caret_time": self.system.ticks} | fields)
        self._invert_mark()

    # Changing

    def scroll_to(self, top: int) -> list[Step]:
        self.record.scrolled = max(top, 0)
        return self.draw()

    def _showing(self, place: int) -> int:
        """How far to be scrolled for that place to be in view."""
        layout, scrolled = self.layout, self.record.scrolled
        number = layout.line_of(place)
        wanted = min(max(scrolled, layout.tops[number + 1] - self.box.height), layout.tops[number])
        return scrolled if self.record.text_flags & TextFlag.NO_SCROLL else wanted

    def select(self, span: Span, shown: int | None = None) -> list[Step]:
        marks = self.document.marks
        if marks:
            self.document.next_mark = marks[
                min(max(span.start - (span.start == span.end), 0), len(marks) - 1)
            ]
        self.set_mark(start=span.start, end=span.end, kept_x=-1)
        is_in_view = shown is None or self._showing(shown) == self.record.scrolled
        return [] if is_in_view else self.scroll_to(self._showing(shown or 0))

    def replace(self, span: Span, text: bytes, marks: bytes = b"") -> list[Step]:
        """Leaves the caret after the new text."""
        record, document = self.record, self.document
        room = record.most_characters - len(document.text) + span.end - span.start
        text = text[: max(room, 0)] if record.most_characters else text
        document.replace(span, text, b"" if record.text_flags & TextFlag.SINGLE_STYLE else marks)
        place = span.start + len(text)
        record.set(start=place, end=place, kept_x=-1, flag=record.flag | DIRTY)
        record.set(caret_is_on=ACTIVE, caret_time=self.system.ticks)
        return self.scroll_to(self._showing(place))
