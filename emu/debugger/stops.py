"""Breakpoints, watchpoints and catchpoints: arming the probe, and judging its halts."""

import enum
import fnmatch
import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from emu.debugger.expressions import Value
from emu.debugger.target import Target
from machines.core.errors import BadUsage
from machines.core.probe import Halt, Space, clear_marks, mark_break, set_watches

Listener = Callable[[str, Mapping[str, Any]], None]

PROBED_SPACES = {"cpu": Space.CPU, "ports": Space.PORTS, "vram": Space.VIDEO}
LINES_PER_SECOND = 15_700
LOOKS_PER_LINE = 4
MOST_PEEKED = 4096  # bytes of a watched range outside RAM, around each firmware call


class Kind(enum.Enum):
    BREAK = "breakpoint"
    WRITE = "watchpoint"
    READ = "read watchpoint"
    ACCESS = "access watchpoint"
    INTERRUPT = "interrupt catchpoint"
    LINE = "line catchpoint"
    FRAME = "frame catchpoint"
    CALL = "call catchpoint"


WATCHES = (Kind.WRITE, Kind.READ, Kind.ACCESS)


@dataclass(eq=False)
class Stop:
    kind: Kind
    where: str  # as it is listed; a call's pattern
    first: int | None = None  # the address, vector, line or frame; None for any
    length: int = 1
    space: str = "cpu"
    banks: Mapping[str, int] = field(default_factory=dict)
    condition: Value | None = None
    condition_text: str = ""
    number: int = 0  # the user's stops count from 1
    is_enabled: bool = True
    is_temporary: bool = False
    hits: int = 0
    ignore_count: int = 0
    remake: "Callable[[str], Stop] | None" = None  # from its condition, while it has no address yet

    def place(self) -> None:
        if self.remake:
            made, self.remake = self.remake(self.condition_text), None
            self.where, self.first, self.condition = made.where, made.first, made.condition


class Stops:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._machine = target.machine
        self._board = target.machine.board
        self._serve = target.machine.serve
        self.listed: dict[int, Stop] = {}
        self._count = 0
        self._armed: list[Stop] = []
        self._at: dict[int | None, list[Stop]] = {}
        self._calls: list[str] = []
        self._beam = (0, 0)  # the frame and the line at the last look
        self.on_call: Listener | None = None
        self._listener: Listener | None = None
        self._entries: Mapping[int, str] = {}  # the firmware's entry points that are marked
        self._arm_again: Callable[[], None] | None = None  # once the program has been loaded
        self._serving = self._writing_call = ""
        self.last_call = ""
        self.writer = ""  # the firmware call, if it was one, that reached the last watchpoint

    def add(self, stop: Stop) -> Stop:
        if stop.kind in WATCHES:
            check_watch(stop)
            if sum(other.kind in WATCHES for other in self.listed.values()) == len(
                self._board.probe.watches
            ):
                raise BadUsage("there is no room for another watchpoint; delete one")
        self._count += 1
        stop.number = self._count
        self.listed[stop.number] = stop
        return stop

    def numbered(self, number: int) -> Stop:
        if number not in self.listed:
            raise BadUsage(f"there is no stop {number}; `info breakpoints` lists them")
        return self.listed[number]

    @property
    def enabled(self) -> list[Stop]:
        return [stop for stop in self.listed.values() if stop.is_enabled]

    def arm(self, stops: list[Stop], tracing: bool = False, listening: bool = False) -> None:
        """From now on the probe halts for these alone. `listening` lets `on_call` hear calls."""
        if self._machine.program_sections():
            for stop in stops:
                stop.place()
        waits = any(stop.remake for stop in stops)
        self._arm_again = functools.partial(self.arm, stops, tracing, listening) if waits else None
        stops = [stop for stop in stops if not stop.remake]
        probe, kinds = self._board.probe, {stop.kind for stop in stops}
        self._armed, self._at, self._calls = [], {}, []
        clear_marks(probe, tracing)
        for stop in stops:
            if stop.kind is Kind.BREAK:
                self._at.setdefault(stop.first, []).append(stop)
                mark_break(probe, stop.first or 0)
            else:
                self._armed.append(stop)
        watches = [stop for stop in stops if stop.kind in WATCHES]
        set_watches(probe, [_as_watch(stop) for stop in watches])
        probe.catching_interrupts = Kind.INTERRUPT in kinds
        self._listener = self.on_call if listening else None
        is_heard = bool(self._listener) or Kind.CALL in kinds
        self._machine.on_call = self._hear_call if is_heard or watches else None
        self._mark_entries(self._entry_points if is_heard else {})
        serve = self._serve_watched if watches or waits else self._serve
        setattr(self._machine, "serve", serve)  # noqa: B010
        self._beam = (self._board.frames, self._machine.beam()[0])

    @functools.cached_property
    def _entry_points(self) -> Mapping[int, str]:
        return self._machine.entry_points()

    def _mark_entries(self, entries: Mapping[int, str]) -> None:
        self._entries = {
            at: name for at, name in entries.items() if self._listener or self._is_caught(name)
        }
        for address in self._entries:
            mark_break(self._board.probe, address)

    def _is_caught(self, name: str) -> bool:
        return any(s.kind is Kind.CALL and matches_call(name, s.where) for s in self._armed)

    def _hear_entry(self, location: int) -> None:
        machine, processor = self._machine, self._target.processor
        if machine.firmware_banks.items() <= machine.bank_at(location).items():
            arguments = {name: processor.get(name) for name in processor.arguments}
            self._hear_call(self._entries[location], arguments)

    def _hear_call(self, name: str, arguments: Mapping[str, Any]) -> None:
        self._serving = name
        if self._listener:
            self._listener(name, arguments)
        if self._is_caught(name):
            self._calls.append(name)
            self.last_call = call_text(name, arguments)
            self._board.probe.halt = self._board.probe.halt or Halt.REQUEST

    def _serve_watched(self, trap: int) -> None:
        """Firmware in Python writes past the bus, so look at what it changed."""
        ranges = [
            (stop.space, stop.first or 0, stop.length)
            for stop in self._armed
            if stop.kind in (Kind.WRITE, Kind.ACCESS) and stop.space != "ports"
        ]
        read, probe = self._target.read, self._board.probe
        before = [read(*watched, MOST_PEEKED) for watched in ranges]
        self._serving = ""
        self._serve(trap)
        for (space, first, length), old in zip(ranges, before, strict=True):
            if (new := read(space, first, length, MOST_PEEKED)) != old:
                self._writing_call = self._serving
                offset = next(n for n in range(length) if old[n] != new[n])
                probe.halt, probe.space, probe.wrote = Halt.WATCHPOINT, PROBED_SPACES[space], True
                probe.address, probe.value, probe.size = first + offset, new[offset], 1
        if self._arm_again and self._machine.program_sections():
            self._arm_again()

    def limits(self, until: int, frame_limit: int) -> tuple[int, int]:
        """Lines and frames are caught by running in short slices."""
        for stop in self._armed:
            if stop.kind is Kind.LINE:
                look = self._machine.clock_rate // (LINES_PER_SECOND * LOOKS_PER_LINE)
                until = min(until, (self._board.cycles // look + 1) * look)
            elif stop.kind is Kind.FRAME:
                frame_limit = min(frame_limit, self._board.frames + 1)
        return until, frame_limit

    def reached(self) -> list[Stop]:
        """Those whose place and condition hold, now that a slice has ended."""
        probe = self._board.probe
        if not probe.halt and not self._armed:
            return []
        location = self._target.processor.location
        found = list(self._at.get(location, ())) if probe.halt == Halt.BREAKPOINT else []
        if found:
            banks = self._machine.bank_at(location).items()
            found = [stop for stop in found if stop.banks.items() <= banks]
        if probe.halt == Halt.BREAKPOINT and location in self._entries:
            self._hear_entry(location)
        if self._armed:
            beam = (self._board.frames, self._machine.beam()[0])
            found += [stop for stop in self._armed if self._is_reached(stop, beam)]
            self._beam, self._calls = beam, []
        found = [stop for stop in found if stop.condition is None or _holds(stop.condition)]
        if found:
            self.writer = self._writing_call
        self._writing_call = ""
        return found

    def has_passed(self, reached: list[Stop]) -> bool:
        """Whether the instruction that reached them has run, as with an access or a served call."""
        is_before = self._board.probe.halt == Halt.BREAKPOINT
        return not is_before and any(stop.kind in (*WATCHES, Kind.CALL) for stop in reached)

    def _is_reached(self, stop: Stop, beam: tuple[int, int]) -> bool:
        probe, first = self._board.probe, stop.first or 0
        match stop.kind:
            case Kind.INTERRUPT:
                return probe.halt == Halt.INTERRUPT and stop.first in (None, probe.address)
            case Kind.FRAME:
                return beam[0] != self._beam[0] and stop.first in (None, beam[0])
            case Kind.LINE:
                before, now = self._beam[1], beam[1]
                return before < first <= now if before <= now else first <= now
            case Kind.CALL:
                return any(matches_call(name, stop.where) for name in self._calls)
        is_wanted = stop.kind in (Kind.ACCESS, Kind.WRITE if probe.wrote else Kind.READ)
        overlaps = first < probe.address + probe.size and probe.address < first + stop.length
        is_here = probe.halt == Halt.WATCHPOINT and probe.space == PROBED_SPACES[stop.space]
        return bool(is_here and is_wanted and overlaps)


def _as_watch(stop: Stop) -> tuple[Space, range, bool, bool]:
    first, kind = stop.first or 0, stop.kind
    addresses = range(first, first + stop.length)
    return PROBED_SPACES[stop.space], addresses, kind is not Kind.WRITE, kind is not Kind.READ


def _holds(condition: Value) -> bool:
    try:
        return bool(condition())
    except BadUsage:
        return True  # as in gdb, a condition that can't be worked out stops


def check_watch(stop: Stop) -> None:
    if stop.space not in PROBED_SPACES:
        raise BadUsage(f"{stop.space} can't be watched; give the address at which the CPU sees it")
    if stop.length < 1:
        raise BadUsage("a watchpoint needs a length of at least 1")


def matches_call(name: str, pattern: str) -> bool:
    """The pattern "Open" finds "dos.library/Open", and "*" stands for anything."""
    spaced = " " + "".join(" " if sign in "/:" else sign for sign in name.lower())
    wanted = "".join(" " if sign in "/:" else sign for sign in pattern.lower())
    return fnmatch.fnmatchcase(spaced + " ", f"*[ .]{wanted} *")


def call_text(name: str, arguments: Mapping[str, Any]) -> str:
    shown = (
        f"{key}=${value:x}" if isinstance(value, int) and value > 9 else f"{key}={value!r}"
        for key, value in arguments.items()
    )
    return f"{name}({', '.join(shown)})"
