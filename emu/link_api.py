"""The Python API for linked machines."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, NoReturn, Self

from emu.api import Machine, Result, run_for
from machines.core.errors import BadUsage

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from emu.linking import Lockstep


class _LinkedMachine(Machine):
    """Whatever moved it through time alone would take it out of step with the others."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise BadUsage("a linked machine moves only with the others; use the link's run")

    run = call = load_state = _refuse
    debugger = property(_refuse)


class Link:
    """Machines on one shared disk, made by `emu.link`. Index it for each player's machine."""

    def __init__(self, lockstep: Lockstep) -> None:
        self._lockstep = lockstep
        self._machines = [_LinkedMachine(session) for session in lockstep.sessions]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._machines)

    def __iter__(self) -> Iterator[Machine]:
        return iter(self._machines)

    def __getitem__(self, player: int) -> Machine:
        return self._machines[player]

    def close(self) -> None:
        self._lockstep.close()

    def run(
        self,
        seconds: float | None = None,
        *,
        frames: int | None = None,
        until_text: str | None = None,
        audio: bool = False,
    ) -> Result:
        """As a machine's `run`, for all of them, in steps of 1/240 s. The text may appear on any,
        and they have exited once all have."""
        lockstep = self._lockstep
        stop, sound = run_for(lockstep, seconds, frames, until_text, audio)
        status = lockstep.telling_session.machine.status
        exit_code = status.exit_code if lockstep.ended else None
        return Result(stop, exit_code, sound, status.fault)

    @property
    def seconds(self) -> float:
        return self._lockstep.seconds

    @property
    def screen(self) -> NDArray[np.uint8]:
        """The machines' screens as tiles, two to a row."""
        return self._lockstep.screen()


def link(
    *files: str | os.PathLike[str],
    players: int = 2,
    disk: str | os.PathLike[str] | None = None,
    drive: str | None = None,
    join: bool = True,
    machine: str | None = None,
    program: str | None = None,
    args: str = "",
    **options: object,
) -> Link:
    """Power on several machines as `emu.open` would one, all with the same disk in one drive.

    That is `disk`, else the one that a known game needs, else the last among `files`, else a
    blank one. A known game is run until every player has joined it, unless `join` is False.
    """
    from emu.plan import make_plan

    plan = make_plan(files, machine, program, args, options)
    from emu.linking import Lockstep

    lockstep = Lockstep(plan, players, disk, drive)
    if join:
        lockstep.join()
        lockstep.run(lockstep.cycles_in(lockstep.joined_at))
    return Link(lockstep)
