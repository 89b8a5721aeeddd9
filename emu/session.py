"""A machine in use: its input, its runs, its picture and sound. Every frontend drives this."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from emu import inputs, messages
from emu.inputs import Event, Inputs
from emu.plan import PathLike, Plan, open_medium
from emu.replays import Playback, Recording
from emu.saves import Saves
from emu.text_search import FRAMES_PER_SEARCH, TextSearch
from machines.core import picture, snapshot, sound
from machines.core.board import NEVER
from machines.core.compiler import loader
from machines.core.errors import BadFile, BadUsage, Error
from machines.core.files import File
from machines.core.machine import Machine
from machines.core.media import Shelf
from machines.core.model import Setup
from machines.core.probe import Halt

Stop = Literal["time", "text", "exit", "fault", "break"]
Samples = NDArray[np.int16]

LONGEST_SECONDS = 10**8
SLICE_SECONDS = 0.25  # Python has a turn this often; the sound buffer holds a little more
QUIET_SLICE_SECONDS = 1  # with no sound to collect, and no saves to write in time
SETTLING_FRAMES = 8  # no shorter than sound.SETTLING_SECONDS, at any frame rate
FRAMES_PER_PICTURE = 2  # the two fields of an interlaced one


@dataclass
class Progress:
    """Kept with the machine's state."""

    inputs: Inputs
    # How far the last instruction ran past the time asked for. The next run allows for it, so
    # that ten runs of a second end where one of ten seconds does.
    overshoot: tuple[int, int] = (0, 1)


class Supervisor(Protocol):
    """How a debugger takes part in every run, whoever starts it."""

    def running(self) -> AbstractContextManager[None]: ...
    def scheduled(self, event: Event) -> None: ...
    def edited(self) -> None: ...
    def before_slice(self, until: int, frame_limit: int) -> tuple[int, int]: ...
    def after_slice(self) -> None: ...


class Session:
    def __init__(
        self,
        plan: Plan,
        notify: Callable[[str], None] = messages.notify,
        progress: loader.Progress | None = None,
    ) -> None:
        self.plan = plan
        self.notify = notify
        for notice in plan.notices:
            notify(notice)
        self.saves = Saves(plan.options["write"], notify)
        self.files = {file.digest: file for file in plan.files}
        shelf = Shelf(self.saves.adopt)
        setup = Setup(
            plan.files, plan.options, shelf, plan.program, plan.args, plan.firmware, notify
        )
        # Before the machine is built, which may call compiled code.
        loader.load(
            [*plan.model.compiled_modules, sound.__name__],
            progress or messages.compiling(plan.model),
        )
        self.machine: Machine[Any] = plan.model.build(setup)
        self.board = self.machine.board
        self.progress = self.machine.keep("progress", Progress(Inputs()))
        self.on_event: list[Callable[[Event], None]] = []  # each hears input as it takes effect
        self.on_slice: list[Callable[[], None]] = []  # each is called whenever Python has a turn
        self.supervisor: Supervisor | None = None
        self.playback: Playback | None = None
        self.recording: Recording | None = None
        self.debugger: object = None  # made at its first use, so that it costs nothing before
        self._samples = np.zeros((sound.CAPACITY, 2), np.int16)
        self._sample_words = self._samples.reshape(-1).data
        self._settling = math.ceil(sound.SETTLING_SECONDS * self.machine.clock_rate)
        self._slice = round(SLICE_SECONDS * self.machine.clock_rate)
        quiet = QUIET_SLICE_SECONDS if plan.options["write"] == "discard" else SLICE_SECONDS
        self._quiet_slice = round(quiet * self.machine.clock_rate)

    def close(self) -> None:
        try:
            if self.recording:
                self.recording.close()
        finally:
            self.saves.write(self.machine)

    # Time

    @property
    def seconds(self) -> float:
        return float(self.board.cycles / self.machine.clock_rate)

    @property
    def frames(self) -> int:
        return int(self.board.frames)

    @property
    def now(self) -> Fraction:
        """The cycle that the last run was asked to stop at."""
        return Fraction(self.board.cycles) - Fraction(*self.progress.overshoot)

    def cycles_in(self, seconds: float) -> Fraction:
        if not isinstance(seconds, Real) or not 0 <= seconds <= LONGEST_SECONDS:
            raise BadUsage(f"{seconds!r} isn't a time; give seconds from 0 to {LONGEST_SECONDS:,}")
        return Fraction(float(seconds)).limit_denominator(10**9) * self.machine.clock_rate

    # Input. `at` is in seconds since power-on, and now if it is left out.

    def _when(self, at: float | None) -> int:
        return math.ceil(self.now if at is None else self.cycles_in(at))

    def schedule(self, *events: Event) -> None:
        self.machine.edits += 1
        for event in events:
            self.progress.inputs.schedule(event)
            if self.supervisor:
                self.supervisor.scheduled(event)

    def set_keys(self, names: str, down: bool, at: float | None = None) -> None:
        keys = inputs.keys_named(self.machine, names)
        self.schedule(*(Event(self._when(at), "down" if down else "up", key) for key in keys))

    def press(
        self, names: str, hold: float = inputs.PRESS_SECONDS, at: float | None = None
    ) -> None:
        keys = inputs.keys_named(self.machine, names)
        self.schedule(*inputs.chord(keys, self._when(at), math.ceil(self.cycles_in(hold))))

    def type(self, text: str, at: float | None = None) -> None:
        start = max(self._when(at), self.progress.inputs.typed_until)
        if events := inputs.typing(self.machine, text, start):
            self.schedule(*events)
            pause = math.ceil(self.cycles_in(self.machine.key_seconds))
            self.progress.inputs.typed_until = events[-1].cycles + pause

    def point(self, x: int, y: int, at: float | None = None) -> None:
        if "mouse.left" not in self.machine.keys:
            raise BadUsage(f"the {self.plan.model.title} has no mouse")
        if not (0 <= x < picture.PITCH and 0 <= y < picture.ROWS):
            raise BadUsage(f"{x},{y} is outside the picture; give a pixel of a screenshot")
        self.schedule(Event(self._when(at), "point", x=int(x), y=int(y)))

    def click(self, x: int, y: int, at: float | None = None) -> None:
        self.point(x, y, at)
        start = self._when(at) + math.ceil(self.cycles_in(inputs.POINTING_SECONDS))
        hold = math.ceil(self.cycles_in(inputs.PRESS_SECONDS))
        self.schedule(*inputs.chord(["mouse.left"], start, hold))

    def insert(
        self, drive: str | int, disk: PathLike | File | None, at: float | None = None
    ) -> None:
        """A drive is named, or counted from 0. With no time, a misfit is refused at once."""
        drives = list(self.machine.status.drives)
        names = {name.lower(): name for name in drives}
        names = {str(number): name for number, name in enumerate(drives)} | names
        if (name := names.get(str(drive).lower().removesuffix(":"))) is None:
            valid = f"use {', '.join(drives)}" if drives else "this machine has none"
            raise BadUsage(f"there is no drive {drive!r}; {valid}")
        if disk is not None and not isinstance(disk, File):
            disk = open_medium(disk, self.plan.model.name)[0]
        event = Event(self._when(at), "insert", name, digest=disk.digest if disk else "")
        known = self.files
        self.files = {**known, disk.digest: known.get(disk.digest, disk)} if disk else known
        if at is not None:
            return self.schedule(event)
        try:
            self._apply(event)
        except Error:
            self.files = known
            raise
        self.note_edit()

    def note_edit(self) -> None:
        """The machine was changed otherwise than by running, so running again won't lead here."""
        if self.supervisor:
            self.supervisor.edited()

    def reset(self) -> None:
        had_ended = self.machine.ended
        self._apply(Event(self.board.cycles, "reset"))
        self.note_edit()
        if had_ended and self.recording:  # a replay stops where the guest does
            self.recording.restart()

    def _apply(self, event: Event) -> None:
        machine, held = self.machine, self.progress.inputs.held
        match event.action:
            case "down" | "up":
                down = event.action == "down"
                if down == (event.name in held) or event.name not in machine.keys:
                    return
                held ^= {event.name}
                machine.set_key(event.name, down)
            case "point":
                machine.point(event.x, event.y)
            case "move":
                machine.move_mouse(event.x, event.y)
            case "insert":
                if event.digest and event.digest not in self.files:
                    raise BadFile(f"the disk for drive {event.name} is missing; name it as a FILE")
                machine.insert(event.name, self.files.get(event.digest))
            case "reset":
                machine.status.exit_code = machine.status.fault = None
                machine.reset()
        for listener in self.on_event:
            listener(
                Event(self.board.cycles, event.action, event.name, event.x, event.y, event.digest)
            )

    # Running

    def run(
        self,
        until: Fraction | int = NEVER,
        frame_limit: int = NEVER,
        text: str | None = None,
        on_sound: Callable[[Samples], None] | None = None,
        on_frame: Callable[[], None] | None = None,
    ) -> Stop:
        """Run to a cycle or a frame count since power-on, or until `text` appears.

        Picture and sound are made throughout only for a listener. The samples given to
        `on_sound` are valid until it returns.
        """
        with self.supervisor.running() if self.supervisor else nullcontext():
            return self._run(until, frame_limit, text, on_sound, on_frame)

    def _run(
        self,
        until: Fraction | int,
        frame_limit: int,
        text: str | None,
        on_sound: Callable[[Samples], None] | None,
        on_frame: Callable[[], None] | None,
    ) -> Stop:
        board, end = self.board, math.ceil(until)
        search = None if text is None else TextSearch(self.machine, text)
        self.progress.overshoot = (0, 1)
        while not (stop := self._stop(end, frame_limit, search)):
            quiet_end, quiet_frames = end - self._settling, frame_limit - SETTLING_FRAMES
            is_quiet = board.cycles < quiet_end and board.frames < quiet_frames
            last_cycle, last_frame = (quiet_end, quiet_frames) if is_quiet else (end, frame_limit)
            if on_frame or search:
                period = 1 if on_frame else FRAMES_PER_SEARCH
                last_frame = min(last_frame, (board.frames // period + 1) * period)
            frames = board.frames
            self.enable(on_frame is not None or not is_quiet, on_sound is not None or not is_quiet)
            self.advance(last_cycle, last_frame, on_sound)
            if on_frame and board.frames > frames:
                on_frame()
        if stop == "time" and board.cycles >= end and board.cycles - until < self._slice:
            self.progress.overshoot = (board.cycles - until).as_integer_ratio()
        elif stop != "time":
            self.redraw(frozen=stop == "break" or self.machine.ended)
        return stop

    def _stop(self, end: int, frame_limit: int, search: TextSearch | None) -> Stop | None:
        board, status = self.board, self.machine.status
        is_over = board.cycles >= end or board.frames >= frame_limit
        if status.fault is not None:
            return "fault"
        if search and search.finds(thoroughly=is_over or self.machine.ended):
            return "text"
        if status.exit_code is not None:
            return "exit"
        return "break" if board.probe.halt else "time" if is_over else None

    def enable(self, drawing: bool, sounding: bool) -> None:
        board = self.board
        if sounding and not board.sound.enabled:
            sound.skip_to(board.sound, board.cycles)
        board.picture.enabled, board.sound.enabled = drawing, sounding

    def advance(
        self,
        until: int,
        frame_limit: int = NEVER,
        on_sound: Callable[[Samples], None] | None = None,
    ) -> None:
        """Apply the input that is due, and run one slice: at most to the next input."""
        if self.supervisor:
            until, frame_limit = self.supervisor.before_slice(until, frame_limit)
        self.run_slice(until, frame_limit, on_sound)
        if self.supervisor:
            self.supervisor.after_slice()
        self.saves.write_if_due(self.machine)
        for listener in self.on_slice:
            listener()

    def run_slice(
        self,
        until: int,
        frame_limit: int = NEVER,
        on_sound: Callable[[Samples], None] | None = None,
    ) -> None:
        """`advance` with nobody told, as when the past is run again."""
        board, waiting = self.board, self.progress.inputs
        while waiting.next_cycles <= board.cycles:
            self._apply(waiting.pending.pop(0))
        longest = self._slice if board.sound.enabled else self._quiet_slice
        self.machine.run(min(until, waiting.next_cycles, board.cycles + longest), frame_limit)
        count = sound.CAPACITY if board.sound.enabled else 0
        while count == sound.CAPACITY:
            count = sound.render(board.sound, board.cycles, self._sample_words)
            if on_sound:
                on_sound(self._samples[:count])

    # The picture

    def redraw(self, frozen: bool) -> None:
        """Draw the frames that follow, and come back. `frozen` keeps the CPU from changing them."""
        board, probe = self.board, self.board.probe
        before, halt, listener = snapshot.capture(self.machine), probe.halt, self.machine.on_call
        sounding, frozen = board.sound.enabled, frozen or self.supervisor is not None
        self.enable(True, False)
        board.frozen, probe.halt, self.machine.on_call = frozen, Halt.NONE, None
        try:
            # A frozen machine may be anywhere in a frame, which then has to end first.
            frame_limit = board.frames + FRAMES_PER_PICTURE * (1 + frozen)
            self.machine.run(board.cycles + self._slice, frame_limit)
            was_cut_short = board.frames < frame_limit
        finally:
            snapshot.restore(self.machine, before)
            board.frozen, probe.halt, self.machine.on_call = False, halt, listener
            board.sound.enabled = sounding
        if was_cut_short and not frozen:
            self.redraw(frozen=True)

    def pixels(self, shown: bool = True) -> NDArray[np.uint32]:
        """A view of the finished frame, or of the one being drawn, as 0xRRGGBB."""
        drawn = self.board.picture
        pages = np.frombuffer(drawn.pixels, np.uint32).reshape(2, picture.ROWS, picture.PITCH)
        page: NDArray[np.uint32] = pages[drawn.page ^ shown, : drawn.height, : drawn.width]
        return page

    @property
    def aspect(self) -> float:
        return self.machine.aspect

    def screen(self) -> NDArray[np.uint8]:
        blue_first = self.pixels()[..., np.newaxis].view(np.uint8)
        return np.stack([blue_first[..., channel] for channel in (2, 1, 0)], axis=-1)
