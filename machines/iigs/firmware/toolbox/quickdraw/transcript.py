"""Remembers the text in each pixel map, so that scripts can read the screen.

Text goes when it is painted over, and follows its pixels when they are scrolled or copied. Since
programs also write to the screen directly, it is checked against the pixels when it is read.
"""

import bisect
import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import System, SystemData
from machines.iigs.firmware.toolbox.quickdraw import cursor, pixels
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point
from machines.iigs.firmware.toolbox.quickdraw.records import (
    SCREEN,
    SCREEN_ROW_BYTES,
    LocInfo,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import Edges, Region

MOST_MAPS = 32
WORD_GAP = 3  # pixels between runs that read as a space
LINE_SPREAD = 3  # runs this far above each other are still one line
_SYMBOLS = {0x11: "⌘", 0x12: "✓", 0x13: "◆", 0x14: "●", 0xCA: " "}
_CHARACTERS = [
    _SYMBOLS.get(code) or (bytes([code]).decode("mac_roman") if 32 <= code != 127 else " ")
    for code in range(256)
]


@dataclass(frozen=True)
class Run:
    """Characters drawn by one call. `edges` has each one's left edge, and the last one's right."""

    text: bytes = b""
    edges: tuple[int, ...] = ()
    middle: int = 0  # a row through its small letters
    depth: int = 4
    # As `pixels.stamp` takes it, and its top left pixel.
    stencil: bytes = b""
    height: int = 1
    corner: tuple[int, int] = (0, 0)

    def parts(self, edges: Edges, inside: bool) -> Iterator["Run"]:
        """The characters whose middles are inside a row's runs, or those outside."""
        first = None
        for n in range(len(self.text) + 1):
            centre = sum(self.edges[n : n + 2]) // 2
            stays = n < len(self.text) and bisect.bisect(edges, centre) % 2 == inside
            if stays and first is None:
                first = n
            elif not stays and first is not None:
                yield self._part(first, n)
                first = None

    def _part(self, first: int, end: int) -> "Run":
        if end - first == len(self.text):
            return self
        x, y = self.corner
        skipped, width = max(self.edges[first] - x, 0), max(self.edges[end] - self.edges[first], 0)
        bits = int.from_bytes(self.stencil, "little") >> skipped * self.height
        size = width * self.height
        stencil = (bits & (1 << size) - 1).to_bytes((size + 7) // 8, "little")
        text, edges = self.text[first:end], self.edges[first : end + 1]
        return Run(text, edges, self.middle, self.depth, stencil, self.height, (x + skipped, y))

    def moved(self, by: Point) -> "Run":
        edges = tuple([edge + by.x for edge in self.edges])
        corner = self.corner[0] + by.x, self.corner[1] + by.y
        return dataclasses.replace(self, edges=edges, middle=self.middle + by.y, corner=corner)


@dataclass
class Transcript(SystemData):
    """By a pixel map's address, and then by the runs' middle row."""

    maps: dict[int, dict[int, list[Run]]] = field(default_factory=dict)


def _key(location: LocInfo) -> int:
    return SCREEN if location.is_screen else location.image


def _rows_in(rows: dict[int, list[Run]], area: Region) -> list[int]:
    top, _, bottom, _ = area.bounds
    return [y for y in rows if top <= y < bottom]


def _without(runs: list[Run], edges: Edges) -> list[Run]:
    if not edges:
        return runs
    left, right = edges[0], edges[-1]
    kept = []
    for run in runs:
        if run.edges[-1] <= left or run.edges[0] >= right:
            kept.append(run)
        elif len(edges) > 2 or run.edges[0] < left or run.edges[-1] > right:
            kept += run.parts(edges, inside=False)
    return kept


def cover(system: System, location: LocInfo, area: Region) -> None:
    rows = system.data(Transcript).maps.get(_key(location), {})
    for y in _rows_in(rows, area):
        rows[y] = _without(rows[y], area.edges_at(y))
        if not rows[y]:
            del rows[y]


def _within(run: Run, area: Region) -> Iterable[Run]:
    edges = area.edges_at(run.middle)
    if len(edges) == 2 and edges[0] <= run.edges[0] and run.edges[-1] <= edges[1]:
        return [run]
    return run.parts(edges, inside=True)


def add(system: System, location: LocInfo, runs: Iterable[Run], area: Region) -> None:
    """As far as they lie in `area`. They replace what was on their rows."""
    maps = system.data(Transcript).maps
    for part in [part for run in runs for part in _within(run, area) if part.text.strip()]:
        if _key(location) not in maps and len(maps) >= MOST_MAPS:
            del maps[next(key for key in maps if key != SCREEN)]
        rows = maps.setdefault(_key(location), {})
        # Near rows too, for text that is drawn twice to give it a shadow.
        for y in range(part.middle - LINE_SPREAD, part.middle + LINE_SPREAD + 1):
            if y in rows:
                rows[y] = _without(rows[y], (part.edges[0], part.edges[-1]))
        rows.setdefault(part.middle, []).append(part)


def runs_in(system: System, location: LocInfo, area: Region, moved_by: Point) -> list[Run]:
    rows = system.data(Transcript).maps.get(_key(location), {})
    runs = [run for y in _rows_in(rows, area) for run in rows[y]]
    return [part.moved(moved_by) for run in runs for part in _within(run, area)]


def _line(runs: list[Run]) -> str:
    line, right = "", 0
    for run in sorted(runs, key=lambda run: run.edges[0]):
        text = "".join([_CHARACTERS[code] for code in run.text])
        if run.edges[0] - right >= WORD_GAP and not (line.endswith(" ") or text.startswith(" ")):
            line += " "
        line, right = line + text, run.edges[-1]
    return line.strip()


def screen_text(system: System) -> str:
    screen = memoryview(cursor.bare_screen(system))
    lines: list[list[Run]] = []
    for y, runs in sorted(system.peek_data(Transcript).maps.get(SCREEN, {}).items()):
        for run in runs:
            stencil = memoryview(run.stencil)
            if pixels.shows(screen, SCREEN_ROW_BYTES, run.depth, stencil, run.height, *run.corner):
                if not lines or y - lines[-1][0].middle > LINE_SPREAD:
                    lines.append([])
                lines[-1].append(run)
    return "\n".join(filter(None, map(_line, lines)))
