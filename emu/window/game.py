"""A game in play: its frames at the right pace, with pause, rewind and fast-forward."""

import time

import numpy as np

from emu import settings
from emu.recording import Filmed
from emu.rewind import Rewind
from emu.session import Samples, Session
from emu.window.controls import Controls
from emu.window.gamepads import Press
from emu.window.keepsakes import Recorder
from emu.window.monitor import Monitor
from emu.window.speaker import Speaker
from machines.core.board import NEVER
from machines.core.errors import BadFile, BadUsage
from machines.core.files import File
from machines.core.keys import JOYSTICK_CONTROLS
from machines.core.model import Model

IDLE_SECONDS = 1 / 30  # between drawings while nothing runs, and between steps of a rewind
FAST_FORWARD = 6
HURRY_SECONDS = 0.025  # of running between drawings while unthrottled
SILENCE = 48  # the largest sample that counts as none
SILENT_FRAMES = 25  # before loading is hurried, so that a rest in a tune isn't
MOST_LATENESS = 0.1


def _is_disk(file: File, model: Model) -> bool:
    """A data disk may be recognised as nothing, or refused as something to start."""
    try:
        match = model.recognise(file)
    except BadFile:
        return True
    return match is None or match.is_disk


class Game:
    def __init__(self, session: Session, speaker: Speaker) -> None:
        self.session = session
        self.settings = settings.load(session.plan)
        self.controls = [Controls(session, self.settings)]
        self.monitors = [Monitor(session)]
        self.is_paused = self.is_rewinding = self.is_hurrying = False
        self.is_held = False  # by the debugger
        self.recorder: Recorder | None = None
        self.slot = 1
        self._speaker = speaker
        self.filmed: Filmed = session
        self._rewind: Rewind | None = Rewind(session.machine)
        self._silent_frames = 0
        self._is_disk: dict[str, bool] = {}  # by digest
        self._due = time.perf_counter()
        self.apply_volumes()

    def apply_volumes(self) -> None:
        for monitor in self.monitors:
            for chip, percent in self.settings.volume.items():
                monitor.session.machine.set_volume(chip, percent)

    def require_one_machine(self) -> None:
        """Raises where there are several, for what would part them."""

    def require_no_debugger(self) -> None:
        if self.session.supervisor:
            raise BadUsage("The debugger moves this machine; use its console")

    @property
    def typist(self) -> Controls:
        """Those of the machine that has the keyboard."""
        return self.controls[0]

    def disks(self) -> list[File]:
        """Of the files that were opened or inserted, all but the cartridges and programs."""
        model, disks = self.session.plan.model, []
        for file in self.session.files.values():
            if file.digest not in self._is_disk:
                self._is_disk[file.digest] = _is_disk(file, model)
            disks += [file] * self._is_disk[file.digest]
        return disks

    def drives(self) -> dict[str, str]:
        """The name of what is in each, or ""."""
        machine = self.session.machine
        media = machine.setup.shelf.media
        return {
            drive: media[key].name if key in media else ""
            for drive, key in machine.status.drives.items()
        }

    @property
    def banner(self) -> str:
        return ""

    @property
    def status_session(self) -> Session:
        """The one whose ending is shown."""
        return self.session

    def pass_keyboard(self) -> str:
        return "There is only one machine"

    def key_help(self) -> list[tuple[str, str]]:
        return []

    def key_down(self, name: str, character: str, has_gamepad: bool) -> None:
        self.typist.key_down(name, character, has_gamepad)

    def button_down(self, press: Press, job: str) -> None:
        controls = self.controls[0]
        is_joystick = job in JOYSTICK_CONTROLS
        controls.hold(
            press.source, f"{controls.gamepad_port(press.pad)}.{job}" if is_joystick else job
        )

    @property
    def title(self) -> str:
        plan = self.session.plan
        return plan.profile.title if plan.profile else plan.program or plan.files[0].name

    def close(self) -> None:
        try:
            self.stop_recording()
        finally:
            for monitor in self.monitors:
                monitor.session.close()

    def stop_recording(self) -> None:
        recorder, self.recorder = self.recorder, None
        if recorder:
            recorder.close()

    def state_was_loaded(self) -> None:
        """Or the debugger has left the machine somewhere: the past starts anew."""
        self._rewind = self._rewind and Rewind(self.session.machine)
        self.controls[0].follow_state()

    def _emulate_frame(self) -> Samples:
        session, pieces = self.session, [np.zeros((0, 2), np.int16)]
        goal = session.board.frames + 1
        session.enable(drawing=True, sounding=True)
        while session.board.frames < goal and not self._is_stopped:
            session.advance(NEVER, goal, lambda samples: pieces.append(samples.copy()))
        if session.machine.ended:
            session.redraw(frozen=True)
        return np.concatenate(pieces)

    def run_frame(self) -> Samples:
        samples = self._emulate_frame()
        is_silent = samples.max(initial=0) < SILENCE and samples.min(initial=0) > -SILENCE
        self._silent_frames = self._silent_frames + 1 if is_silent else 0
        if self.recorder:
            self.recorder.add(samples)
        if self._rewind and not self.session.supervisor:  # a debugger keeps its own past
            self._rewind.remember()
        return samples

    @property
    def _is_stopped(self) -> bool:
        return self.session.machine.ended or bool(self.session.board.probe.halt)

    @property
    def is_loading(self) -> bool:
        is_quiet = self._silent_frames > SILENT_FRAMES and not self.session.progress.inputs.held
        return self.settings.fast_loading and is_quiet and self.session.machine.disk_active

    def advance(self, is_covered: bool) -> None:
        """Do what is due before the next drawing. `is_covered` pauses, as under the menu."""
        session, started = self.session, self.filmed.seconds
        is_covered |= self.is_held
        if self.is_rewinding and self._rewind and not is_covered:
            self._rewind.step_back()
            if session.recording:
                session.recording.rewound()
            session.redraw(frozen=False)
            self.controls[0].follow_state()
            self._rest(IDLE_SECONDS)
        elif is_covered or self.is_paused or self._is_stopped:
            session.saves.write_if_due(session.machine)
            self._rest(IDLE_SECONDS)
        elif self.is_hurrying or self.is_loading:
            self._hurry()
            self._rest(0 if self.is_loading else (self.filmed.seconds - started) / FAST_FORWARD)
        else:
            self._speaker.play(self.run_frame())
            self._due += self.filmed.seconds - started + self._speaker.delay()

    def _hurry(self) -> None:
        deadline = time.perf_counter() + HURRY_SECONDS
        frames = 0
        while not self._is_stopped and time.perf_counter() < deadline:
            if not (self.is_loading or (self.is_hurrying and frames < FAST_FORWARD)):
                break
            self.run_frame()
            frames += 1

    def _rest(self, seconds: float) -> None:
        self._speaker.pause()
        self._due = min(self._due, time.perf_counter()) + seconds

    @property
    def wait(self) -> float:
        """Seconds until the next frame is due; negative when it is late."""
        now = time.perf_counter()
        self._due = max(self._due, now - MOST_LATENESS)
        return self._due - now
