"""Recorded input, as a text file. docs/testing.md gives the format."""

import base64
import re
import time
import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from emu import options
from emu.files import host
from emu.inputs import Event
from emu.messages import printable
from machines.core.errors import BadFile
from machines.core.machine import Machine

if TYPE_CHECKING:
    from emu.session import Session

VERSION = 1
HEADING = r"retroemu\s+replay\s+(\d{1,9})"
CHECK_SECONDS = 1
WRITE_SECONDS = 10  # so that a crash loses little
COORDINATES = r"(?P<x>-?\d{1,6})\s+(?P<y>-?\d{1,6})"
EVENTS = {
    "down": r"(?P<name>\S+)",
    "up": r"(?P<name>\S+)",
    "point": COORDINATES,
    "move": COORDINATES,
    "insert": r"(?P<name>\S+)\s*(?P<digest>\w{64}|)",
    "reset": "",
    "check": r"(?P<digest>\w{8})",
}


@dataclass
class Replay:
    machine: str = ""
    program: str | None = None
    args: str = ""
    options: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # names by hash; the first is what ran
    firmware: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    state: bytes = b""  # where it starts, if not at power-on


def checksum(machine: Machine[Any]) -> str:
    """Of the registers and the main RAM, which don't change shape from one release to the next."""
    registers = [machine.processor.get(name) for name in machine.processor.shown]
    memory = next(space.view for space in machine.spaces().values() if space.view is not None)
    return f"{zlib.crc32(memory, zlib.crc32(repr(registers).encode())):08x}"


def _event_line(event: Event) -> str:
    is_mouse = event.action in ("point", "move")
    details = (event.x, event.y) if is_mouse else filter(None, (event.name, event.digest))
    return " ".join(map(str, (event.cycles, event.action, *details)))


def text_of(replay: Replay) -> str:
    lines = [f"retroemu replay {VERSION}", f"machine {replay.machine}"]
    lines += [f"file {digest} {printable(name)}" for digest, name in replay.files.items()]
    lines += [f"firmware {digest}" for digest in replay.firmware]
    lines += [f"{key} {text}" for key in ("program", "args") if (text := getattr(replay, key))]
    lines += [f"option {key}={value}" for key, value in replay.options.items()]
    lines += ["", "# cycle, event", *map(_event_line, replay.events)]
    lines += [f"state {part}" for part in base64.encodebytes(replay.state).decode().split()]
    return "\n".join(lines) + "\n"


def _read_line(replay: Replay, line: str, state: list[str]) -> None:
    key, rest = [*line.split(None, 1), ""][:2]
    match key.lower():
        case "machine":
            replay.machine = rest.lower()
        case "program" | "args":
            setattr(replay, key.lower(), rest)
        case "option":
            name, value = rest.split("=")
            if options.normal_key(name) in options.USERS_OWN:
                raise ValueError(line)
            replay.options[options.normal_key(name)] = value.strip()
        case "file":
            replay.files[rest[:64].lower()] = rest[64:].strip()
        case "firmware":
            replay.firmware.append(rest.lower())
        case "state":
            state.append(rest)
        case _:
            action: Any
            action, details = [*rest.lower().split(None, 1), "", ""][:2]
            found = action in EVENTS and re.fullmatch(EVENTS[action], details)
            if not found or not re.fullmatch(r"[0-9]{1,16}", key):
                raise ValueError(line)
            parts: dict[str, Any] = {
                k: int(v) if k in "xy" else v for k, v in found.groupdict().items()
            }
            replay.events.append(Event(int(key), action, **parts))


def read(path: Path) -> Replay:
    numbered = enumerate(map(str.strip, host.read_text(path).split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("#")]
    if not (heading := lines and re.fullmatch(HEADING, lines[0][1], re.IGNORECASE)):
        raise BadFile(f"{path} isn't a replay: it doesn't begin with 'retroemu replay'")
    if int(heading[1]) > VERSION:
        raise BadFile(f"{path} is from a newer retroemu; upgrade to play it")
    replay, state = Replay(), list[str]()
    for number, line in lines[1:]:
        try:
            _read_line(replay, line, state)
        except ValueError:
            raise BadFile(
                f"{path}, line {number}: {line[:60]!r} isn't a line of a replay"
            ) from None
    try:
        replay.state = base64.b64decode("".join(state), validate=True)
    except ValueError:
        raise BadFile(f"{path} is damaged: its state can't be read") from None
    if not replay.files or not replay.machine:
        raise BadFile(f"{path} is damaged: it names no machine or no file")
    return replay


class Playback:
    """Schedules a replay's input, and watches its checksums."""

    def __init__(self, session: "Session", replay: Replay) -> None:
        self._session = session
        self.divergence: str | None = None
        self._check_media(replay)
        if replay.state:
            from emu import states

            states.load(session, replay.state)
            session.progress.inputs.pending.clear()  # the replay has them as they happened
        events = list(map(self._checked, replay.events))
        self._agreed = session.seconds
        self.end = max((event.cycles for event in events), default=session.board.cycles)
        session.schedule(*(event for event in events if event.cycles >= session.board.cycles))
        session.on_event.append(self._hear)

    def _checked(self, event: Event) -> Event:
        """With its drive's name as the machine spells it."""
        machine = self._session.machine
        if event.action in ("down", "up") and event.name not in machine.keys:
            raise BadFile(f"the replay presses {event.name!r}, which this machine lacks")
        if event.action != "insert":
            return event
        drives = {name.lower(): name for name in machine.status.drives}
        if event.name not in drives:
            raise BadFile(f"the replay uses drive {event.name!r}, which this machine lacks")
        return replace(event, name=drives[event.name])

    def _check_media(self, replay: Replay) -> None:
        plan, (first, name) = self._session.plan, next(iter(replay.files.items()))
        if first != plan.files[0].digest:
            raise BadFile(f"the replay is for another file; open the {name} that it was made with")
        for digest, name in replay.files.items():
            if digest not in self._session.files:
                raise BadFile(f"the replay needs {name}; name it as a further file")
        if bool(replay.firmware) != bool(plan.firmware):
            remedy = (
                "set firmware= to the ROMs that it used"
                if replay.firmware
                else "leave out firmware="
            )
            raise BadFile(f"the replay ran on other firmware; {remedy}")

    def _hear(self, event: Event) -> None:
        if event.action != "check" or self.divergence:
            return
        if event.digest == checksum(self._session.machine):
            self._agreed = self._session.seconds
        else:
            span = f"{self._agreed:.3f} s and {self._session.seconds:.3f} s"
            self.divergence = f"the replay diverges between {span}"
            self._session.notify(self.divergence)

    def finish(self) -> None:
        """A run that stops at the end hasn't made the last check yet."""
        self._session.run_slice(0)


class Recording:
    def __init__(self, session: "Session", path: Path) -> None:
        self._session, self._path = session, path
        self._replay = Replay()
        self._checked = self._written = 0.0
        self.restart()
        session.on_event.append(self._hear)
        session.on_slice.append(self._check_if_due)

    def restart(self) -> None:
        """Begin again from the present, as after loading a state."""
        from emu import states

        session, plan = self._session, self._session.plan
        has_saves = any(medium.changes for medium in session.machine.setup.shelf.media.values())
        self._replay = Replay(
            plan.model.name,
            plan.program,
            plan.args,
            options.seen_by_guest(plan.model, plan.options),
            {file.digest: file.name for file in plan.files},
            [file.digest for file in plan.firmware],
            state=states.save(session) if session.board.cycles or has_saves else b"",
        )
        self._checked = session.seconds
        self._write()

    def rewound(self) -> None:
        events = self._replay.events
        while events and events[-1].cycles >= self._session.board.cycles:
            events.pop()
        self._checked = self._session.seconds

    def _hear(self, event: Event) -> None:
        if event.action != "check":
            self._replay.events.append(event)
        if event.action == "insert" and event.digest:
            self._replay.files[event.digest] = self._session.files[event.digest].name

    def _check(self) -> None:
        digest, self._checked = checksum(self._session.machine), self._session.seconds
        self._replay.events.append(Event(self._session.board.cycles, "check", digest=digest))

    def _check_if_due(self) -> None:
        if self._session.seconds < self._checked:
            self.rewound()
        if self._session.seconds >= self._checked + CHECK_SECONDS:
            self._check()
            if time.monotonic() >= self._written + WRITE_SECONDS:
                self._write()

    def _write(self) -> None:
        self._written = time.monotonic()
        host.write_atomically(self._path, text_of(self._replay).encode())

    def close(self) -> None:
        self._check()
        self._write()
