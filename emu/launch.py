"""How a session starts: its files and options, and a state or a replay to go on from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from emu import replays, states
from emu.files import host
from emu.plan import Plan, check_linking, make_plan, programs_offered
from machines.core.errors import BadFile
from machines.core.files import LARGEST_ARCHIVE

if TYPE_CHECKING:
    from emu.session import Session


@dataclass(frozen=True)
class Launch:
    files: tuple[str, ...]
    machine: str | None = None
    program: str | None = None
    args: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    state: Path | None = None
    replay: Path | None = None
    record: Path | None = None
    players: int = 1  # more are linked machines

    def plan(self) -> Plan:
        """A state or a replay supplies the machine, program and options that it was made with."""
        made = replays.read(self.replay) if self.replay else replays.Replay()
        if self.state:
            content = host.read_bytes(self.state, LARGEST_ARCHIVE)
            try:
                saved = states.parse(content).manifest
            except BadFile as error:
                raise BadFile(f"{self.state}: {error}") from None
            made.machine, made.options = saved["machine"], saved["options"]
            made.program = str(saved["program"]) if saved.get("program") else None
        plan = make_plan(
            self.files,
            self.machine or made.machine or None,
            self.program or made.program,
            self.args or made.args,
            {**made.options, **self.options},
        )
        if self.players != 1:
            check_linking(plan, self.players)
        return plan

    @cached_property
    def programs(self) -> list[str]:
        return programs_offered(self.files[0], self.machine)

    def prepare(self, session: "Session") -> None:
        """Bring a new session to where this starts."""
        if self.state:
            content = host.read_bytes(self.state, LARGEST_ARCHIVE)
            try:
                states.load(session, content)
            except BadFile as error:
                raise BadFile(f"{self.state}: {error}") from None
        if self.replay:
            session.playback = replays.Playback(session, replays.read(self.replay))
        if self.record:
            session.recording = replays.Recording(session, self.record)
