"""Moves the machine forwards and backwards, to wherever it should stop."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from emu.api import LONGEST_WAIT
from emu.debugger.history import History
from emu.debugger.profile import Profile
from emu.debugger.stops import Kind, Stop, Stops, check_watch
from emu.debugger.target import Target
from emu.inputs import Event
from emu.session import Session
from machines.core.errors import BadUsage
from machines.core.probe import Halt
from machines.core.processor import Flow

Reason = Literal["step", "break", "time", "exit", "fault", "interrupt", "start"]

# A call may be followed by data that the routine skips, as with CALLF or the ProDOS MLI.
MOST_INLINE_BYTES = 8
# A stack pointer further off than this belongs to another stack.
STACK_REACH = 0x1000


@dataclass(frozen=True)
class Pause:
    """Why the machine stands where it does. "start" is the beginning of the history."""

    reason: Reason
    stops: tuple[int, ...] = ()  # the numbers of the breakpoints that were hit


class Engine:
    """The session's supervisor: every run passes through it, so every run has a past."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.board, self.probe = session.board, session.board.probe
        self.target = Target(session.machine)
        self.stops = Stops(self.target)
        self.history = History(session, self.stops)
        self.profile = Profile(session.board)
        self.hit: list[Stop] = []  # those that ended the last run
        self.is_interrupted = False  # set from a signal handler or another thread
        # With a window: runs at its pace up to a cycle, in place of as fast as possible.
        self.pace: Callable[[int], None] | None = None
        self._stops_now: list[Stop] | None = None
        self.has_passed = False  # their instruction has run
        self._is_stepping = False
        self._stepped_to = -1  # the moment that the last step reached
        self._landings: set[int] = set()  # moments that steps began at, between instructions
        self._slice_started = 0.0
        session.supervisor = self

    def detach(self) -> None:
        """The machine runs on as if it had never had a debugger."""
        self.stops.arm([])
        self.probe.halt, self.probe.trace_limit = Halt.NONE, -1
        self.session.supervisor = self.session.debugger = None

    # As a supervisor

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self.history.notice_edits()
        self.history.forget_future()
        self.hit, self.probe.halt = [], Halt.NONE
        self.profile.begin()
        tracing = self._is_stepping or self.profile.is_on
        self.stops.arm(self._stops_now or self.stops.enabled, tracing, listening=True)
        try:
            yield
        finally:
            self.probe.steps_left = 0
            self.history.leave()

    def scheduled(self, event: Event) -> None:
        self.history.record(event)

    def edited(self) -> None:
        self.history.mark(is_edit=True)

    def before_slice(self, until: int, frame_limit: int) -> tuple[int, int]:
        self._slice_started = time.thread_time()
        return self.stops.limits(self.history.feed(min(until, self.history.horizon)), frame_limit)

    def after_slice(self) -> None:
        self.hit = [stop for stop in self.stops.reached() if self._counts(stop)]
        self.has_passed = self.stops.has_passed(self.hit)
        if self.profile.is_on:
            self.profile.collect()
        has_stepped = self._is_stepping and self.probe.steps_left == 0
        self.probe.halt = (
            Halt.REQUEST if self.hit or has_stepped or self.is_interrupted else Halt.NONE
        )
        self.history.spend(time.thread_time() - self._slice_started, self._is_stepping)

    def _counts(self, stop: Stop) -> bool:
        stop.hits += 1
        if stop.ignore_count:
            stop.ignore_count -= 1
            return False
        if stop.is_temporary:
            self.stops.listed.pop(stop.number, None)
        return True

    # Forwards

    def _pause(self) -> Pause:
        status, numbers = self.session.machine.status, tuple(s.number for s in self.hit if s.number)
        was_interrupted, self.is_interrupted = self.is_interrupted, False
        if self.session.machine.ended:
            return Pause("fault" if status.fault else "exit")
        if numbers:
            return Pause("break", numbers)
        if was_interrupted:
            return Pause("interrupt")
        return Pause("step" if self.probe.halt else "time")

    def resume(
        self, seconds: float | None = None, until: list[Stop] | None = None, only: bool = False
    ) -> Pause:
        """Until one of the user's stops or of `until`, or with `only` the latter alone.

        A breakpoint where the machine stands doesn't stop it again.
        """
        session, is_endless = self.session, seconds is None and self.pace is not None
        limit = session.cycles_in(
            10**8 if is_endless else LONGEST_WAIT if seconds is None else seconds
        )
        self._stops_now = (until or []) + ([] if only else self.stops.enabled)
        self.probe.resumed_at = self.board.cycles
        try:
            if self.pace:
                with self.running():
                    self.pace(self.board.cycles + int(limit))
            else:
                session.run(session.now + limit)
        finally:
            self._stops_now = None
        return self._pause()

    def step(self, count: int = 1, before_each: Callable[[], None] | None = None) -> Pause:
        """To the start of a later instruction, which is a handler's if an interrupt comes."""
        session, board = self.session, self.board
        end = board.cycles + int(session.cycles_in(LONGEST_WAIT))
        self._is_stepping = True
        try:
            with self.running():
                session.enable(drawing=True, sounding=True)
                if board.cycles != self._stepped_to:
                    self.history.mark()
                    self._landings.add(board.cycles)
                session.progress.overshoot = (0, 1)
                for steps in [1] * count if before_each else [count]:
                    if before_each:
                        before_each()
                    self.probe.halt, self.probe.steps_left = Halt.NONE, steps
                    self.probe.resumed_at = board.cycles
                    while not (self.probe.halt or session.machine.ended or board.cycles >= end):
                        session.advance(end)
                    if self.hit or self.is_interrupted or not self.probe.halt:
                        break
        finally:
            self._is_stepping = False
        self._stepped_to = board.cycles
        return self._pause()

    def return_to(self, address: int, slot: int) -> Stop:
        """Stops at `address` once the stack is no deeper than `slot`, so recursion passes."""
        processor = self.target.processor
        return Stop(
            Kind.BREAK,
            "",
            address,
            condition=lambda: not slot - STACK_REACH < processor.stack_location < slot,
        )

    def step_over(self) -> Pause:
        processor = self.target.processor
        start, stack = processor.location, processor.stack_location
        instruction = self.target.instruction(start)
        following, pause = start + instruction.length, self.step()
        repeats = instruction.flow is Flow.ONWARD and processor.location == start
        is_inside = instruction.flow is Flow.CALL and processor.location != following
        if pause.reason != "step" or not (repeats or is_inside):
            return pause
        places = range(following, following + 1 + MOST_INLINE_BYTES * is_inside)
        return self.resume(until=[self.return_to(address, stack) for address in places])

    def finish(self) -> Pause:
        """Until a return address that is on the stack now has been popped and gone to."""
        frames = self.target.stacked()
        return self.resume(
            until=[self.return_to(frame.address, frame.slot + 1) for frame in frames]
        )

    # Backwards

    @contextlib.contextmanager
    def _looking_back(self) -> Iterator[None]:
        self.history.notice_edits()
        with self.history.excursion():
            yield

    def _go_back(self, cycles: int | None, stops: list[Stop]) -> Pause:
        is_whole = self.history.go_to(self.history.start if cycles is None else cycles)
        if not is_whole:
            self.session.redraw(frozen=True)
        self._stepped_to, self.hit = self.board.cycles if is_whole else -1, stops
        self.probe.halt, self.probe.resumed_at = Halt.REQUEST, self.board.cycles
        self.history.leave()
        if cycles is None:
            return Pause("start")
        return Pause("break" if stops else "step", tuple(stop.number for stop in stops))

    def recent_instructions(self, count: int) -> list[tuple[int, int]]:
        """Their moments and addresses, oldest first."""
        with self._looking_back():
            return self.history.instructions_before(self.board.cycles, count)

    def reverse_step(self, count: int = 1) -> Pause:
        now = self.board.cycles
        self.history.notice_edits()
        self.history.approach(now)
        moments = {cycles for cycles, _ in self.history.instructions_before(now, count)}
        self._landings = {cycles for cycles in self._landings if self.history.start <= cycles < now}
        ordered = sorted(moments | self._landings)
        return self._go_back(ordered[-count] if len(ordered) >= count else None, [])

    def _last_hit(self, stops: list[Stop]) -> tuple[int, int | None, list[Stop]] | None:
        """Its moment, and its instruction's address. An access is seen just after that ran."""
        now = self.board.cycles
        for cycles, reached, has_passed in self.history.hits_before(stops, now):
            if has_passed:
                before = self.history.instructions_before(cycles, 1)
                return (*before[0], reached) if before else None
            if cycles < now:
                return cycles, None, reached
        return None

    def reverse_resume(self) -> Pause:
        self.history.notice_edits()
        cycles, _, reached = self._last_hit(self.stops.enabled) or (None, None, [])
        return self._go_back(cycles, reached)

    def who_wrote(self, place: str | int) -> tuple[int, int] | None:
        """The address of the instruction that last wrote there, and its moment."""
        space, address = self.target.as_the_cpu_sees(*self.target.place(place))
        watch = Stop(Kind.WRITE, "", address, space=space)
        check_watch(watch)
        with self._looking_back():
            cycles, writer, _ = self._last_hit([watch]) or (0, None, [])
        return None if writer is None else (writer, cycles)


def checked_count(count: int) -> int:
    if not 1 <= count <= 10**9:
        raise BadUsage(f"{count} isn't a count; give 1 or more")
    return count
