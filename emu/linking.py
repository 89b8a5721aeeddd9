"""Several machines in lockstep on one shared disk.

They take turns of a fixed length, in a fixed order, and a run always ends with a whole round. So
the outcome doesn't depend on where runs are cut.
"""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emu import messages
from emu.plan import PathLike, Plan, check_linking, open_medium
from emu.round_robin import RoundRobinDisk
from emu.session import Samples, Session, Stop
from machines.core import sound
from machines.core.board import NEVER
from machines.core.errors import BadUsage
from machines.core.files import File
from machines.core.machine import Machine
from machines.core.media import Disk

ROUNDS_PER_SECOND = 240
ROUNDS_PER_TEXT_SEARCH = 24
SETTLING_ROUNDS = math.ceil(sound.SETTLING_SECONDS * ROUNDS_PER_SECOND)
SETTLING_FRAMES = 8
TILE_COLUMNS = 2


@dataclass(frozen=True)
class Recipe:
    """A profile's [link] table: the disk that a game needs, and how its players join and play."""

    drive: str | None = None
    files: list[list[str]] = field(default_factory=list)  # names, and contents in hexadecimal
    file_size: int = 0  # to which each is filled with zeros
    round_robin: bool = False  # see emu/round_robin.py
    first_types: str = ""  # "{players}" stands for their number
    others_type: str = ""
    first_at: float = 0  # seconds
    interval: float = 0  # until the next player types, and after the last until the game is on
    keys: list[list[list[str]]] = field(default_factory=list)  # for each player: host key, own key
    gamepad: list[list[str]] = field(default_factory=list)  # pairs of a button and a key


class Lockstep:
    """The shared disk is `disk`, else one made as the game's profile says, else the last that
    was opened, else a blank one. Only the first machine keeps saves."""

    def __init__(
        self,
        plan: Plan,
        players: int,
        disk: PathLike | None = None,
        drive: str | None = None,
        notify: Callable[[str], None] = messages.notify,
    ) -> None:
        check_linking(plan, players)
        self.plan = plan
        self.recipe = Recipe(**plan.profile.link) if plan.profile else Recipe()
        unsaved = replace(plan, options=plan.options | {"write": "discard"}, notices=())
        self.sessions = [Session(unsaved if n else plan, notify) for n in range(players)]
        self.machine: Machine[Any] = self.sessions[0].machine
        self.joined_at = 0.0  # the second by which `join` has every player in the game
        self._unmixed = [np.zeros((0, 2), np.int16)] * players
        self._round_robin: RoundRobinDisk | None = None
        self._share(disk, drive or self.recipe.drive)

    def _share(self, path: PathLike | None, drive: str | None) -> None:
        drives, media = self.machine.status.drives, self.machine.setup.shelf.media
        filled = [name for name, key in drives.items() if key]
        keeper = self.sessions[0]
        if path is not None:
            file = open_medium(path, self.plan.model.name)[0]
        elif filled and not self.recipe.files:
            name = media[drives[filled[-1]] or ""].name
            file = next(file for file in reversed(self.plan.files) if file.name == name)
            drive = drive or filled[-1]
        else:
            file, keeper = self._new_disk(), self.sessions[-1]  # so that it starts afresh each time
        drive = (drive or next((name for name in drives if name not in filled), "")).lower()
        if drive not in drives:
            raise BadUsage(
                f"there is no drive {drive!r} for the shared disk; use {', '.join(drives)}"
            )
        keeper.machine.insert(drive, file)
        key = keeper.machine.status.drives[drive] or ""
        shared = keeper.machine.setup.shelf.media[key]
        if self.recipe.round_robin and isinstance(shared, Disk):
            shared = self._round_robin = RoundRobinDisk(shared)
        for session in self.sessions:
            session.machine.setup.shelf.media[key] = shared
            session.machine.insert(drive, file)

    def _new_disk(self) -> File:
        recipe, make_disk = self.recipe, self.plan.model.make_disk
        assert make_disk
        contents = {name: bytes.fromhex(content) for name, content in recipe.files}
        return make_disk(
            {name: data.ljust(recipe.file_size, b"\0") for name, data in contents.items()}
        )

    def join(self) -> None:
        """Have each player type what gets it into the game, as the run goes on."""
        recipe, players = self.recipe, len(self.sessions)
        for number, session in enumerate(self.sessions):
            text = recipe.others_type if number else recipe.first_types
            at = recipe.first_at + number * recipe.interval
            session.type(text.replace("{players}", str(players)), at)
        self.joined_at = recipe.first_at + players * recipe.interval

    def close(self) -> None:
        for session in self.sessions:
            session.close()

    # Input

    def key_map(self, player: int) -> dict[str, str]:
        """The host keys that belong to a player, counted from 0, with the key that each is."""
        pairs = self.recipe.keys[player] if player < len(self.recipe.keys) else []
        return {pair[0]: pair[1] for pair in pairs}

    @property
    def gamepad_map(self) -> dict[str, str]:
        """The key that each button is. Where there is none, a gamepad is its player's joystick."""
        return {pair[0]: pair[1] for pair in self.recipe.gamepad}

    # Running

    @property
    def _running(self) -> list[Session]:
        return [session for session in self.sessions if not session.machine.ended]

    @property
    def ended(self) -> bool:
        return not self._running

    @property
    def telling_session(self) -> Session:
        """The first whose machine has failed, or else the first."""

        def has_failed(session: Session) -> bool:
            return bool(session.machine.status.fault or session.machine.status.exit_code)

        return next(filter(has_failed, self.sessions), self.sessions[0])

    @property
    def _rounds(self) -> int:
        """Those that every machine has finished. A firmware call can take one far ahead."""
        sessions = self._running or [max(self.sessions, key=lambda session: session.seconds)]
        return min(
            int(s.board.cycles) * ROUNDS_PER_SECOND // s.machine.clock_rate for s in sessions
        )

    @property
    def now(self) -> Fraction:
        """In cycles."""
        return Fraction(self._rounds * self.machine.clock_rate, ROUNDS_PER_SECOND)

    def cycles_in(self, seconds: float) -> Fraction:
        return self.sessions[0].cycles_in(seconds)

    @property
    def seconds(self) -> float:
        return self._rounds / ROUNDS_PER_SECOND

    @property
    def frames(self) -> int:
        return max(int(session.board.frames) for session in self._running or self.sessions)

    def _run_round(self, drawing: bool, sounding: bool) -> None:
        goal = self._rounds + 1
        for number, session in enumerate(self.sessions):
            if session.machine.ended:
                continue
            board, hear = session.board, functools.partial(self._hear, number)
            until = -(-goal * session.machine.clock_rate // ROUNDS_PER_SECOND)
            session.enable(drawing, sounding)
            self._give_turn(number)
            while board.cycles < until and not session.machine.ended and not board.probe.halt:
                session.advance(until, NEVER, hear)
            self._give_turn(None)
            if session.machine.ended:
                session.redraw(frozen=True)

    def _give_turn(self, player: int | None) -> None:
        if self._round_robin:
            self._round_robin.player = player

    def _hear(self, player: int, samples: Samples) -> None:
        self._unmixed[player] = np.concatenate((self._unmixed[player], samples))

    def _mixed(self) -> Samples:
        """All the sound that every running machine has made."""
        pairs = zip(self._unmixed, self.sessions, strict=True)
        count = min((len(made) for made, session in pairs if not session.machine.ended), default=0)
        total = np.zeros((count, 2), np.int32)
        for made in self._unmixed:
            total[: len(made)] += made[:count]
        self._unmixed = [made[count:] for made in self._unmixed]
        return (total / math.sqrt(len(self.sessions))).clip(-32768, 32767).astype(np.int16)

    def run_frame(self) -> Samples:
        """Run all until the next frame has been drawn. Returns their mixed sound."""
        goal = self.frames + 1
        while self.frames < goal and not self._stop():
            self._run_round(drawing=True, sounding=True)
        return self._mixed()

    def _stop(self) -> Stop | None:
        if any(session.machine.status.fault for session in self.sessions):
            return "fault"
        if any(session.board.probe.halt for session in self.sessions):
            return "break"
        return "exit" if self.ended else None

    def _shows(self, text: str) -> bool:
        machines = (session.machine for session in self.sessions)
        return any(
            text in machine.output.getvalue() or text in machine.text() for machine in machines
        )

    def run(
        self,
        until: Fraction | int = NEVER,
        frame_limit: int = NEVER,
        text: str | None = None,
        on_sound: Callable[[Samples], None] | None = None,
        on_frame: Callable[[], None] | None = None,
    ) -> Stop:
        """To a cycle or a frame count since power-on, or until any machine shows `text`."""
        last = math.ceil(until * ROUNDS_PER_SECOND / self.machine.clock_rate)
        self._unmixed = [made[: len(made) * bool(on_sound)] for made in self._unmixed]
        while not (stop := self._stop()) and self._rounds < last and self.frames < frame_limit:
            frames = self.frames
            is_late = (
                self._rounds + SETTLING_ROUNDS >= last or frames + SETTLING_FRAMES >= frame_limit
            )
            self._run_round(is_late or on_frame is not None, on_sound is not None)
            if on_sound:
                on_sound(self._mixed())
            if on_frame and self.frames > frames:
                on_frame()
            if (
                text is not None
                and self._rounds % ROUNDS_PER_TEXT_SEARCH == 0
                and self._shows(text)
            ):
                break
        if stop != "fault" and text is not None and self._shows(text):
            for session in self._running:
                session.redraw(frozen=True)
            return "text"
        return stop or "time"

    # The picture

    @property
    def aspect(self) -> float:
        return self.machine.aspect * TILE_COLUMNS / math.ceil(len(self.sessions) / TILE_COLUMNS)

    def screen(self) -> NDArray[np.uint8]:
        """The machines' screens as tiles, two to a row."""
        return _tiled([session.screen() for session in self.sessions])


def _tiled(screens: Sequence[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    height, width = (max(screen.shape[axis] for screen in screens) for axis in (0, 1))
    rows = math.ceil(len(screens) / TILE_COLUMNS)
    whole = np.zeros((rows * height, TILE_COLUMNS * width, 3), np.uint8)
    for number, screen in enumerate(screens):
        top, left = number // TILE_COLUMNS * height, number % TILE_COLUMNS * width
        whole[top : top + screen.shape[0], left : left + screen.shape[1]] = screen
    return whole
