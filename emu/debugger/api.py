"""`Machine.debugger`. A place is an address or an expression, as at the console."""

import os
from collections.abc import Mapping
from pathlib import Path

from emu.debugger import places
from emu.debugger.commands import Shell
from emu.debugger.engine import Engine, Pause, checked_count
from emu.debugger.stops import Kind
from emu.session import Session

Place = str | int


class Debugger:
    def __init__(self, session: Session) -> None:
        self._engine = Engine(session)
        self._shell = Shell(self._engine)

    def execute(self, command: str) -> str:
        """Any command of the console. Returns what it would print."""
        lines: list[str] = []
        self._shell.execute(command, lines.append)
        return "".join(line + "\n" for line in lines)

    def evaluate(self, expression: str) -> int:
        return self._engine.target.evaluate(expression)

    @property
    def symbols(self) -> Mapping[str, int]:
        return self._engine.target.symbols

    def load_symbols(self, file: str | os.PathLike[str], base: int | None = None) -> None:
        self._engine.target.symbols.load(Path(file), base)

    def disassemble(self, place: Place = "pc", count: int = 10) -> list[tuple[int, str]]:
        """Each instruction's address and text."""
        address, listing = self._engine.target.address(place), []
        for _ in range(count):
            instruction = self._engine.target.instruction(address)
            listing.append((address, instruction.text))
            address += instruction.length
        return listing

    def backtrace(self) -> list[int]:
        """The next instruction's address, then the return addresses on the stack."""
        target = self._engine.target
        return [target.processor.location, *(frame.address for frame in target.backtrace())]

    # Stops. Each returns its number.

    def break_at(self, place: Place, condition: str = "") -> int:
        stop = places.breakpoint_at(self._engine.target, str(place), condition)
        return self._engine.stops.add(stop).number

    def watch(
        self,
        place: Place,
        length: int = 1,
        condition: str = "",
        *,
        read: bool = False,
        write: bool = True,
    ) -> int:
        kind = Kind.ACCESS if read and write else Kind.READ if read else Kind.WRITE
        stop = places.watchpoint_at(self._engine.target, kind, f"{place}, {length}", condition)
        return self._engine.stops.add(stop).number

    def catch(self, event: str, condition: str = "") -> int:
        """`event` is "interrupt", "line N", "frame", "frame N" or "call NAME"."""
        return self._engine.stops.add(
            places.catchpoint(self._engine.target, event, condition)
        ).number

    def delete(self, number: int) -> None:
        del self._engine.stops.listed[self._engine.stops.numbered(number).number]

    # Moving. `Machine.run` honours the stops too.

    def resume(self, seconds: float | None = None) -> Pause:
        return self._engine.resume(seconds)

    def step(self, count: int = 1) -> Pause:
        return self._engine.step(checked_count(count))

    def next(self) -> Pause:
        return self._engine.step_over()

    def finish(self) -> Pause:
        return self._engine.finish()

    def until(self, place: Place) -> Pause:
        return self._engine.resume(
            until=[places.breakpoint_at(self._engine.target, str(place), "")]
        )

    def reverse_step(self, count: int = 1) -> Pause:
        return self._engine.reverse_step(checked_count(count))

    def reverse_continue(self) -> Pause:
        return self._engine.reverse_resume()

    def who_wrote(self, place: Place) -> int | None:
        """The address of the instruction that last wrote there, if one did within the history."""
        found = self._engine.who_wrote(place)
        return found and found[0]


def debugger_of(session: Session) -> Debugger:
    if not isinstance(session.debugger, Debugger):
        session.debugger = Debugger(session)
    return session.debugger
