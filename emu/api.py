"""The Python API. Everything heavy is imported only once a machine is opened."""

from __future__ import annotations

import os
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Self

from machines.core.errors import BadUsage

if TYPE_CHECKING:
    from collections.abc import Mapping

    import numpy as np
    from numpy.typing import NDArray

    from emu.debugger import Debugger
    from emu.debugger.calls import Return
    from emu.inspection import Memory, Registers
    from emu.linking import Lockstep
    from emu.session import Session

LONGEST_WAIT = 600  # emulated seconds, for a run that names no time


@dataclass(frozen=True, eq=False)
class Result:
    """How a run ended."""

    stop: str  # "time", "text", "exit", "fault", or "break" at one of the debugger's stops
    exit_code: int | None
    audio: NDArray[np.int16] | None  # shape (n, 2) at 48 kHz, if it was asked for
    fault: str | None  # why emulation can't go on


def run_for(
    runner: Session | Lockstep,
    seconds: float | None,
    frames: int | None,
    until_text: str | None,
    audio: bool,
) -> tuple[str, NDArray[np.int16] | None]:
    """How it stopped, and its sound."""
    import numpy as np

    from machines.core.board import NEVER

    if frames is not None and not (isinstance(frames, Integral) and 0 <= frames < 1 << 40):
        raise BadUsage(f"{frames!r} isn't a number of frames")
    if seconds is None and frames is None:
        seconds = LONGEST_WAIT
    pieces = [np.zeros((0, 2), np.int16)] if audio else []
    stop = runner.run(
        NEVER if seconds is None else runner.now + runner.cycles_in(seconds),
        NEVER if frames is None else runner.frames + int(frames),
        until_text,
        (lambda samples: pieces.append(samples.copy())) if audio else None,
    )
    return stop, np.concatenate(pieces) if audio else None


class Machine:
    """A running machine, made by `emu.open`. Input takes effect during the next run."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        name = self._session.plan.files[0].name
        return f"<emu.Machine {self.machine} {name!r} at {self.seconds:.3f} s>"

    def close(self) -> None:
        """Finish saving the guest's writes, where `write=` keeps them."""
        self._session.close()

    def run(
        self,
        seconds: float | None = None,
        *,
        frames: int | None = None,
        until_text: str | None = None,
        audio: bool = False,
    ) -> Result:
        """Run on until the first of these, or until the guest exits. With no time: 600 s."""
        stop, sound = run_for(self._session, seconds, frames, until_text, audio)
        status = self._session.machine.status
        return Result(stop, status.exit_code, sound, status.fault)

    def press(self, keys: str, seconds: float = 0.15) -> None:
        """Hold a key, or several as in "ctrl+c", for the start of the next run."""
        self._session.press(keys, seconds)

    def hold(self, keys: str) -> None:
        self._session.set_keys(keys, down=True)

    def release(self, keys: str) -> None:
        self._session.set_keys(keys, down=False)

    def type(self, text: str) -> None:
        """Type at a person's pace, after anything that is still being typed."""
        self._session.type(text)

    def point(self, x: int, y: int) -> None:
        """Move the mouse to a pixel of `screen`."""
        self._session.point(x, y)

    def click(self, x: int, y: int) -> None:
        self._session.click(x, y)

    def insert(self, drive: str | int, file: str | os.PathLike[str] | None) -> None:
        """Change the disk in a drive, which is named or counted from 0. None ejects it."""
        self._session.insert(drive, file)

    def reset(self) -> None:
        self._session.reset()

    def call(self, routine: str | int, /, **registers: int) -> Return:
        """Run a guest routine, named by a symbol or an address, with interrupts masked.

        The CPU's registers are put back afterwards; changes to memory stay.
        """
        from emu.debugger import calls

        return calls.call(self.debugger._engine, routine, registers)

    def save_state(self) -> bytes:
        from emu import states

        return states.save(self._session)

    def load_state(self, state: bytes) -> None:
        from emu import states

        states.load(self._session, state)

    @property
    def machine(self) -> str:
        """Its name, as `--machine` takes it."""
        return self._session.plan.model.name

    @property
    def seconds(self) -> float:
        return self._session.seconds

    @property
    def frames(self) -> int:
        return self._session.frames

    @property
    def cycles(self) -> int:
        return self._session.machine.cpu_cycles

    @property
    def screen(self) -> NDArray[np.uint8]:
        """The last whole frame: shape (height, width, 3), in native pixels."""
        return self._session.screen()

    @property
    def text(self) -> str:
        return self._session.machine.text()

    @property
    def output(self) -> str:
        return self._session.machine.output.getvalue()

    @property
    def debugger(self) -> Debugger:
        """Breakpoints, stepping and symbols. It can go back as far as its first use."""
        from emu.debugger import debugger_of

        return debugger_of(self._session)

    @property
    def memory(self) -> Mapping[str, Memory]:
        """Named spaces, read and written without side effects. "cpu" is the CPU's view."""
        from emu.inspection import Spaces

        return Spaces(self._session.machine)

    @property
    def registers(self) -> Registers:
        from emu.inspection import Registers

        return Registers(self._session.machine)


def open(
    *files: str | os.PathLike[str],
    machine: str | None = None,
    program: str | None = None,
    args: str = "",
    **options: object,
) -> Machine:
    """Power on whichever machine runs the first file. `options` are those of `--set`."""
    from emu.plan import make_plan

    plan = make_plan(files, machine, program, args, options)
    from emu.session import Session

    return Machine(Session(plan))
