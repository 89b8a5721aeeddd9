"""Remembers the text in each pixel map, so that scripts can read the screen.

Text goes when it is painted over, and follows its pixels when they are scrolled or copied. Since
programs also write to the screen directly, it is checked against the pixels when it is read.
"""

import bisect
import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import System, SystemData
from machines.iigs.firmware.toolbox.quickdraw import cursor, legibility
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point
from machines.iigs.firmware.toolbox.quickdraw.records import SCREEN, SCREEN_ROW_BYTES, LocInfo
from machines.iigs.firmware.toolbox.quickdraw.regions import Edges, Region

MOST_MAPS = 32
WORD_GAP = 3  # pixels between runs that read as a space
FEW = 3
GRID = 8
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
    colours: int | None = None  # a word; none once its pixels may have any colour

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
        corner = x + skipped, y
        return dataclasses.replace(self, text=text, edges=edges, stencil=stencil, corner=corner)

    def is_on(self, screen: memoryview) -> bool:
        """A picture could pass for a few characters by chance, so their colour must be right."""
        place = screen, SCREEN_ROW_BYTES, self.depth, memoryview(self.stencil), self.height
        if not legibility.shows(*place, *self.corner):
            return False
        if self.colours is None or len(self.text.strip()) > FEW or not self.stencil:
            return True
        return legibility.is_inked(*place, *self.corner, self.colours)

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


def recolour(system: System, location: LocInfo, area: Region) -> None:
    """For drawing that leaves text legible, such as inverting or dimming."""
    rows, bounds = system.data(Transcript).maps.get(_key(location), {}), area.bounds
    for y in _rows_in(rows, area):
        for n, run in enumerate(rows[y]):
            is_touched = run.edges[0] < bounds.right and bounds.left < run.edges[-1]
            if is_touched and run.colours is not None:
                rows[y][n] = dataclasses.replace(run, colours=None)


def _within(run: Run, area: Region) -> Iterable[Run]:
    edges = area.edges_at(run.middle)
    if len(edges) == 2 and edges[0] <= run.edges[0] and run.edges[-1] <= edges[1]:
        return [run]
    return run.parts(edges, inside=True)


def add(system: System, location: LocInfo, runs: Iterable[Run], area: Region) -> None:
    """As far as they lie in `area`. They replace what was on their rows."""
    maps = system.data(Transcript).maps
    for part in [part for run in runs for part in _within(run, area)]:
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
        if len(text) == 1:  # programs set single characters on a grid, however narrow they are
            right = max(right, run.edges[0] + GRID)
    return line.strip()


class _Verdicts:
    """Scripts ask every few frames, so a row is checked again only when it has changed."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[list[Run], bytes, list[Run]]] = {}

    def visible(self, y: int, runs: list[Run], screen: memoryview) -> list[Run]:
        reach = max((run.height for run in runs), default=0)
        band = bytes(screen[max(y - reach, 0) * SCREEN_ROW_BYTES : (y + reach) * SCREEN_ROW_BYTES])
        if self._rows.get(y, ())[:2] != (runs, band):
            self._rows[y] = list(runs), band, [run for run in runs if run.is_on(screen)]
        return self._rows[y][2]


def screen_text(system: System) -> str:
    screen, verdicts = memoryview(cursor.bare_screen(system)), system.cached(_Verdicts)
    lines: list[list[Run]] = []
    for y, runs in sorted(system.peek_data(Transcript).maps.get(SCREEN, {}).items()):
        for run in verdicts.visible(y, runs, screen):
            if not lines or y - lines[-1][0].middle > LINE_SPREAD:
                lines.append([])
            lines[-1].append(run)
    return "\n".join(filter(None, map(_line, lines)))
