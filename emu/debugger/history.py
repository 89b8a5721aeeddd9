"""The past, as checkpoints and a log of input. Any moment between them is reached by running again.

A moment is a cycle count. Checkpoints are spaced by the host time that running took, so going
back is as quick on a slow machine as on a fast one.
"""

import bisect
import contextlib
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emu.debugger.stops import Stop, Stops
from emu.inputs import Event
from emu.session import Session
from machines.core import snapshot
from machines.core.board import NEVER
from machines.core.files import MIB
from machines.core.probe import TRACE_LENGTH, Halt
from machines.core.records import memory_of
from machines.core.snapshot import Snapshot

BUDGET = 256 * MIB
SHORTEST_INTERVAL = 0.03  # host seconds of running between checkpoints
MOST_OVERHEAD = 1 / 25
SHORTEST_STRIDE = 50_000  # cycles
MOST_CHECKPOINTS = 400
APPROACH_SECONDS = 0.025  # over a frame, which a halted CPU may have slept through
FIRST_REACH = 2000  # cycles that are traced to find the instructions before a moment
REACH_GROWTH = 16


@dataclass(frozen=True)
class Outputs:
    """Picture and sound, which a snapshot leaves out."""

    pages: tuple[NDArray[np.uint32], ...]
    sound: bytes


class Hit(NamedTuple):
    cycles: int
    stops: list[Stop]
    has_passed: bool  # it is seen just after its instruction


@dataclass
class Checkpoint:
    state: Snapshot
    logged: int  # how much of the log it holds already
    outputs: Outputs | None = None
    is_edit: bool = False  # running doesn't lead here
    drawn_until: int = 0  # how far steps went from here, with picture and sound on

    @property
    def cycles(self) -> int:
        return self.state.cycles

    def has_outputs_for(self, cycles: int) -> bool:
        return self.outputs is not None and cycles <= max(self.cycles, self.drawn_until)

    @property
    def size(self) -> int:
        outputs = self.outputs
        extra = len(outputs.sound) + 2 * outputs.pages[0].nbytes if outputs else 0
        return len(self.state.record) + len(self.state.kept) + extra


class History:
    def __init__(self, session: Session, stops: Stops) -> None:
        self._session, self._stops = session, stops
        self._board, self._probe = session.board, session.board.probe
        self._log: list[tuple[int, Event]] = []  # when each was scheduled
        self._logged = 0  # those past this lie in the future, after going back
        self._checkpoints = [self.capture(with_outputs=True)]
        self._checkpoints[0].is_edit = True
        self.leave()
        self._interval = SHORTEST_INTERVAL
        self._spent = 0.0
        self._stride = SHORTEST_STRIDE

    @property
    def start(self) -> int:
        return self._checkpoints[0].cycles

    def capture(self, with_outputs: bool) -> Checkpoint:
        session, outputs = self._session, None
        if with_outputs:
            pages = tuple(session.pixels(shown).copy() for shown in (False, True))
            outputs = Outputs(pages, bytes(memory_of(self._board.sound)))
        return Checkpoint(snapshot.capture(session.machine), self._logged, outputs)

    def restore(self, checkpoint: Checkpoint) -> None:
        if outputs := checkpoint.outputs:
            memory_of(self._board.sound)[:] = outputs.sound
            self._board.picture.height, self._board.picture.width = outputs.pages[0].shape
            for shown, page in enumerate(outputs.pages):
                self._session.pixels(bool(shown))[:] = page
        snapshot.restore(self._session.machine, checkpoint.state)
        self._logged = checkpoint.logged
        self._probe.halt, self._probe.resumed_at = Halt.NONE, -1

    # Recording

    def notice_edits(self) -> None:
        """Whatever changed the machine since `leave`, it is now in a checkpoint."""
        if (self._board.cycles, self._session.machine.edits) != self._left_at:
            self.mark(is_edit=True)

    def leave(self) -> None:
        self._left_at = self._board.cycles, self._session.machine.edits

    def mark(self, is_edit: bool = False, with_outputs: bool = True) -> None:
        """Add a checkpoint here, and forget those of an abandoned future."""
        started, checkpoint = time.thread_time(), self.capture(with_outputs)
        self.forget_future()
        if self._checkpoints and self._checkpoints[-1].cycles == checkpoint.cycles:
            is_edit |= self._checkpoints.pop().is_edit
        checkpoint.is_edit = is_edit or not self._checkpoints
        self._checkpoints.append(checkpoint)
        self._thin()
        self._interval = max(SHORTEST_INTERVAL, (time.thread_time() - started) / MOST_OVERHEAD)
        self._spent = 0

    def forget_future(self) -> None:
        del self._checkpoints[self._index_at(self._board.cycles) + 1 :]

    def _thin(self) -> None:
        """The further back, the further apart."""
        points, now = self._checkpoints, self._board.cycles
        while sum(point.size for point in points) > BUDGET or len(points) > MOST_CHECKPOINTS:
            crowding = {
                n: (points[n + 1].cycles - points[n - 1].cycles) / (abs(now - points[n].cycles) + 1)
                for n in range(1, len(points) - 1)
                if not points[n].is_edit
            }
            del points[min(crowding, key=crowding.__getitem__, default=0)]

    def spend(self, seconds: float, with_outputs: bool) -> None:
        """A slice has taken this much host time. Slices are sized to about half an interval."""
        self._spent += seconds
        if with_outputs:
            self._checkpoints[-1].drawn_until = self._board.cycles
        if seconds > self._interval / 2:
            self._stride = max(SHORTEST_STRIDE, self._stride // 2)
        elif seconds < self._interval / 8:
            self._stride = min(self._stride * 2, self._session.machine.clock_rate)
        if self._spent >= self._interval and not self._probe.halt:
            self.mark(with_outputs=with_outputs)

    @property
    def horizon(self) -> int:
        """How far the next slice may run."""
        return int(self._board.cycles + self._stride)

    def record(self, event: Event) -> None:
        """New input replaces whatever was recorded for the future."""
        while self._logged and self._log[self._logged - 1][0] > self._board.cycles:
            self._logged -= 1  # a state from the past has been loaded
        self._log[self._logged :] = [(self._board.cycles, event)]
        self._logged += 1

    def feed(self, until: int) -> int:
        """Schedule the recorded input that is due. Returns how far the next slice may run."""
        while self._logged < len(self._log):
            cycles, event = self._log[self._logged]
            if cycles > self._board.cycles:
                return min(until, cycles)
            self._session.progress.inputs.schedule(event)
            self._logged += 1
        return until

    # Running again

    def _index_at(self, cycles: int) -> int:
        return bisect.bisect_right(self._checkpoints, cycles, key=lambda point: point.cycles) - 1

    @contextlib.contextmanager
    def excursion(self) -> Iterator[None]:
        """Whatever is run within this, the machine ends as it began."""
        here, probe = self.capture(with_outputs=True), self._probe
        text = self._session.machine.output.getvalue()
        held = {
            name: getattr(probe, name)
            for name in ("halt", "resumed_at", "address", "value", "wrote")
        }
        try:
            yield
        finally:
            self._session.machine.output.seek(0)
            self._session.machine.output.write(text)
            self.restore(here)
            for name, value in held.items():
                setattr(probe, name, value)

    def _resume(self, checkpoint: Checkpoint, stops: list[Stop], tracing: bool = False) -> None:
        self.restore(checkpoint)
        self._probe.steps_left, self._probe.traced, self._probe.trace_limit = 0, 0, -1
        self._stops.arm(stops, tracing)
        self._session.enable(drawing=False, sounding=False)

    def _run_slice(self, until: int, frame_limit: int) -> None:
        session = self._session
        listeners, session.on_event = session.on_event, []
        session.progress.overshoot = (0, 1)
        try:
            session.run_slice(until, frame_limit)
        finally:
            session.on_event = listeners

    def _slices(self, end: int) -> Iterator[None]:
        while self._board.cycles < end and not self._session.machine.ended:
            self._run_slice(*self._stops.limits(self.feed(end), NEVER))
            yield
            self._probe.halt = Halt.NONE

    def _run_to(self, end: int) -> None:
        for _ in self._slices(end):
            pass

    def approach(self, cycles: int) -> None:
        """Add a checkpoint shortly before a moment, so that the way there is run only once."""
        index = self._index_at(cycles - 1)
        near = cycles - round(APPROACH_SECONDS * self._session.machine.clock_rate)
        if (
            index >= 0
            and not self._checkpoints[index].has_outputs_for(cycles)
            and self._checkpoints[index].cycles < near
        ):
            self._resume(self._checkpoints[index], [])
            self._run_to(near)
            if self._board.cycles < cycles:
                self._checkpoints.insert(index + 1, self.capture(with_outputs=False))
                self._thin()

    def go_to(self, cycles: int) -> bool:
        """Returns whether the picture and the sound, too, are as they were."""
        checkpoint = self._checkpoints[self._index_at(cycles)]
        self._resume(checkpoint, [])
        is_whole = checkpoint.has_outputs_for(cycles)
        self._session.enable(drawing=is_whole, sounding=is_whole)
        if cycles > checkpoint.cycles:
            self._run_to(cycles)
            self.feed(cycles)
            self._run_slice(cycles, NEVER)  # the input that was due here
        return is_whole

    def _spans_before(self, cycles: int) -> Iterator[tuple[Checkpoint, int]]:
        """Each checkpoint with the end of its stretch, from the latest."""
        for checkpoint in self._checkpoints[: self._index_at(cycles - 1) + 1][::-1]:
            yield checkpoint, cycles
            cycles = checkpoint.cycles

    def hits_before(self, stops: list[Stop], cycles: int) -> Iterator[Hit]:
        """The last moments, up to `cycles`, at which any of the stops was reached, latest first."""
        for checkpoint, end in self._spans_before(cycles) if stops else ():
            self._resume(checkpoint, stops)
            latest: deque[Hit] = deque(maxlen=2)
            for _ in self._slices(end):
                if reached := self._stops.reached():
                    latest.appendleft(
                        Hit(self._board.cycles, reached, self._stops.has_passed(reached))
                    )
            yield from latest

    def instructions_before(self, cycles: int, count: int) -> list[tuple[int, int]]:
        """The moments and addresses of the last instructions, oldest first."""
        found: list[tuple[int, int]] = []
        for checkpoint, end in self._spans_before(cycles):
            reach = FIRST_REACH + 16 * count
            while len(found) < count and end > checkpoint.cycles:
                start, traced = self._trace(checkpoint, end - reach, end)
                found[:0], end, reach = traced, start, reach * REACH_GROWTH
            if len(found) >= count:
                break
        return found[-count:]

    def _trace(
        self, checkpoint: Checkpoint, start: int, end: int
    ) -> tuple[int, list[tuple[int, int]]]:
        """The instructions up to `end`, and the moment from which they are complete."""
        probe = self._probe
        self._resume(checkpoint, [])
        self._run_to(start)
        traced_from = self._board.cycles
        if traced_from >= end:
            return start, []  # one long instruction or call covers all of it
        self._stops.arm([], tracing=True)
        self._run_to(end)
        numbers = range(max(0, probe.traced - TRACE_LENGTH), probe.traced)
        places = (number % TRACE_LENGTH for number in numbers)
        traced = [(probe.trace_cycles[n], probe.trace_addresses[n]) for n in places]
        return (traced[0][0] if probe.traced > TRACE_LENGTH else traced_from), traced
