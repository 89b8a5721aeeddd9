"""Breaks a document into lines. A paragraph that hasn't changed isn't measured again."""

import bisect
import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

from machines.iigs.firmware.toolbox.editing import Key, Span
from machines.iigs.firmware.toolbox.quickdraw import FontInfo
from machines.iigs.firmware.toolbox.text_edit.document import Document, Ruler

CENTRED, RIGHT = 1, -1
_PARAGRAPHS = re.compile(rb"[^\r]*\r|[^\r]*\Z")
_MOST_REMEMBERED = 20_000


class Metrics(NamedTuple):
    font: FontInfo
    widths: list[int]  # by character


class Line(NamedTuple):
    """`edges` has each character's left edge, and the last one's right."""

    edges: list[int]
    ascent: int
    height: int


class Layout:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.starts: list[int] = []  # each line's, and the text's length
        self.tops: list[int] = []  # likewise
        self._source: object = None
        self._setting: object = None
        self._paragraphs: dict[tuple[bytes, bytes], list[Line]] = {}

    def update(self, document: Document, width: int, metrics: Callable[[int], Metrics]) -> None:
        """`width` is 0 if lines don't wrap. `metrics` takes a mark."""
        setting = width, document.ruler, tuple(document.styles)
        source = document.text, document.marks, document.next_mark, setting
        if source == self._source:
            return
        if setting != self._setting or len(self._paragraphs) > _MOST_REMEMBERED:
            self._paragraphs = {}
        self._source, self._setting, self.lines = source, setting, []
        ruler, text = Ruler.unpack(document.ruler), document.text
        for found in _PARAGRAPHS.finditer(text):
            key = (
                found[0],
                document.marks[found.start() : found.end()] or bytes([document.next_mark]),
            )
            if key not in self._paragraphs:
                self._paragraphs[key] = _wrapped(*key, ruler, width, metrics)
            self.lines += self._paragraphs[key]
            if not found[0].endswith(b"\r"):
                break
        self.starts = [0, *itertools.accumulate(len(line.edges) - 1 for line in self.lines)]
        self.tops = [0, *itertools.accumulate(line.height for line in self.lines)]

    def line_of(self, place: int) -> int:
        return min(bisect.bisect_right(self.starts, place), len(self.lines)) - 1

    def line_at(self, y: int) -> int:
        return max(min(bisect.bisect_right(self.tops, y), len(self.lines)) - 1, 0)

    def span_of(self, number: int) -> Span:
        """Without the return or space that ends it."""
        return Span(self.starts[number], self.starts[number + 1] - (number < len(self.lines) - 1))

    def x_of(self, place: int) -> int:
        number = self.line_of(place)
        return self.lines[number].edges[place - self.starts[number]]

    def place_at(self, x: int, y: int) -> int:
        if not 0 <= y < self.tops[-1]:
            return 0 if y < 0 else self.starts[-1]
        number = self.line_at(y)
        middles = [
            (left + right) // 2 for left, right in itertools.pairwise(self.lines[number].edges)
        ]
        return min(self.starts[number] + bisect.bisect_right(middles, x), self.span_of(number).end)


def _wrapped(
    text: bytes, marks: bytes, ruler: Ruler, width: int, metrics: Callable[[int], Metrics]
) -> list[Line]:
    lines: list[Line] = []
    used = {mark: metrics(mark) for mark in sorted(set(marks))}
    right, start = min(ruler.right, width) if ruler.right > ruler.margin else width, 0
    while start < len(text) or not lines:
        edges, fitting = [ruler.margin if lines else ruler.indent], 0
        for place in range(start, len(text)):
            code = text[place]
            stop = ruler.after_tab(edges[-1]) if code == Key.TAB else None
            edge = stop or edges[-1] + used[marks[place]].widths[code] * (code != Key.RETURN)
            if width and edge > right and place > start and code > ord(" "):
                del edges[(fitting or place - start) + 1 :]
                break
            edges.append(edge)
            fitting = len(edges) - 1 if code in b" \t-" else fitting
        end = start + len(edges) - 1
        fonts = [used[mark].font for mark in set(marks[start:end] or marks)]
        ascent = max(font.ascent + font.leading for font in fonts)
        spare = max(right - edges[len(text[start:end].rstrip())], 0)
        shift = {CENTRED: spare // 2, RIGHT: spare}.get(ruler.justification, 0)
        height = max(ascent + max(font.descent for font in fonts) + ruler.spacing, 1)
        lines.append(Line([edge + shift for edge in edges], ascent, height))
        start = end
    return lines
