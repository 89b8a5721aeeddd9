"""State files: a session's fields by name, checked before anything is loaded."""

import functools
import hashlib
import struct
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from emu import bundles, options, trial
from machines.core import picture, plain, snapshot
from machines.core.errors import BadFile
from machines.core.media import Changes
from machines.core.records import Array, Field, Record, memory_of

if TYPE_CHECKING:
    from emu.session import Session

VERSION = 1
LARGEST_COUNT = 1 << 56
SCALAR_FORMATS = {int: "<q", bool: "<q", float: "<d"}
PAGES = {"picture/shown": True, "picture/drawing": False}
BAD_DATA = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, struct.error)
TRIAL_SECONDS = 0.05  # emulated: long enough for every chip to catch up and for a whole frame

_known_to_run: set[bytes] = set()  # the hashes of the states that this process has saved or tried


@dataclass
class State:
    manifest: dict[str, Any]
    parts: dict[str, bytes]


# By the version that each upgrades from. A renamed or removed field needs one; a new field doesn't.
MIGRATIONS: dict[int, Callable[[State], None]] = {}


def _records(session: "Session") -> dict[str, Record]:
    return {"board": session.board, "sound": session.board.sound}


def _export(prefix: str, record: Record, state: State) -> None:
    memory, scalars = memory_of(record), {}
    for name, field in snapshot.saved_fields(record).items():
        if isinstance(field.kind, Array):
            state.parts[f"{prefix}/{name}"] = bytes(memory[field.offset :][: field.size]).rstrip(
                b"\0"
            )
        else:
            scalars[name] = struct.unpack_from(SCALAR_FORMATS[field.kind], memory, field.offset)[0]
    state.manifest[prefix] = scalars


def save(session: "Session") -> bytes:
    machine, plan, shown = session.machine, session.plan, session.board.picture
    machine.flush()
    manifest: dict[str, Any] = {
        "machine": plan.model.name,
        "file": {"name": plan.files[0].name, "sha256": plan.files[0].digest},
        "program": plan.program,
        "options": options.seen_by_guest(plan.model, plan.options),
        "firmware": sorted(file.digest for file in plan.firmware),
        "kept": {name: plain.encode(data) for name, data in machine.kept.items()},
        "output": machine.output.getvalue(),
        "picture": [shown.width, shown.height],
        "media": {},
    }
    state = State(manifest, {name: session.pixels(page).tobytes() for name, page in PAGES.items()})
    for prefix, record in _records(session).items():
        if prefix == "board" or not machine.ended:  # what no longer runs makes no more sound
            _export(prefix, record, state)
    state.parts |= {
        f"firmware/{name}": bytes(image) for name, image in machine.firmware_images.items()
    }
    for key, medium in sorted(machine.setup.shelf.media.items()):
        if medium.changes or key in machine.status.drives.values():
            lengths, state.parts[f"media/{key}"] = bundles.pack_changes(medium.changes)
            manifest["media"][key] = {"name": medium.name, "changes": lengths}
    content = bundles.pack("state", VERSION, state.manifest, state.parts)
    _known_to_run.add(hashlib.sha256(content).digest())
    return content


def parse(content: bytes) -> State:
    state = State(*bundles.unpack("state", VERSION, content))
    for version, migrate in sorted(MIGRATIONS.items()):
        if state.manifest["version"] <= version:
            migrate(state)
    kinds = {"machine": str, "output": str, "firmware": list, "picture": list}
    kinds |= dict.fromkeys(("file", "options", "kept", "media", "board"), dict)
    for name, kind in kinds.items():
        if not isinstance(state.manifest.get(name), kind):
            raise BadFile(f"this state is damaged (it lacks its {name})")
    for name in map(options.normal_key, state.manifest["options"]):
        if name in options.USERS_OWN:
            raise BadFile(f"this state is damaged (it sets {name}=)")
    return state


def _check_origin(session: "Session", manifest: Mapping[str, Any]) -> None:
    plan = session.plan
    if (manifest["machine"], manifest["file"]["sha256"]) != (plan.model.name, plan.files[0].digest):
        raise BadFile(f"this state is for another file; open the {manifest['file']['name']} it ran")
    for name, value in options.seen_by_guest(plan.model, plan.options).items():
        if (saved := manifest["options"].get(name, value)) != value:
            raise BadFile(f"this state was saved with {name}={saved}; set that option to load it")
    # A folder of ROMs may have gained or lost files that the machine doesn't use.
    saved, given = set(manifest["firmware"]), {file.digest for file in plan.firmware}
    if saved != given and not (saved and given and (saved <= given or given <= saved)):
        remedy = "set firmware= to the ROMs that it used" if saved else "leave out firmware="
        raise BadFile(f"this state ran on other firmware; {remedy}")


def _field_bytes(field: Field, name: str, scalars: Mapping[str, Any], state: State) -> bytes:
    if not isinstance(field.kind, Array):
        value = scalars.get(field.name, field.default)
        if field.kind is bool and value not in (0, 1):
            raise ValueError(f"{name} is out of range")
        return struct.pack(SCALAR_FORMATS[field.kind], value)
    content = state.parts.get(name, b"")
    if len(content) > field.size:
        raise ValueError(f"{name} is too long")
    return content.ljust(field.size, b"\0")


def _writes(session: "Session", state: State) -> list[tuple[memoryview, bytes]]:
    """Each piece of memory to be replaced, with its new content."""
    writes = []
    for prefix, record in _records(session).items():
        fields, scalars = snapshot.saved_fields(record), state.manifest.get(prefix, {})
        arrays = [name.split("/")[1] for name in state.parts if name.startswith(prefix + "/")]
        if unknown := [name for name in (*scalars, *arrays) if name not in fields]:
            raise BadFile(f"this state is from a newer retroemu (it has {unknown[0]}); upgrade")
        for name, field in fields.items():
            target = memory_of(record)[field.offset :][: field.size]
            writes.append((target, _field_bytes(field, f"{prefix}/{name}", scalars, state)))
    for name, image in session.machine.firmware_images.items():
        content = state.parts.get(f"firmware/{name}", bytes(image))
        if len(content) > image.nbytes:
            raise ValueError(f"its {name} firmware is too long")
        writes.append((image.cast("B"), content.ljust(image.nbytes, b"\0")))
    if not all(0 <= state.manifest["board"][name] < LARGEST_COUNT for name in ("cycles", "frames")):
        raise ValueError("its time is out of range")
    return writes


def _changes(session: "Session", state: State) -> dict[str, Changes]:
    media = session.machine.setup.shelf.media
    changes: dict[str, Changes] = {key: {} for key in media}
    for key, saved in state.manifest["media"].items():
        if key not in media:
            raise BadFile(f"this state needs the disk {saved['name']}; name it as a further file")
        changes[key] = bundles.unpack_changes(
            media[key], saved["changes"], state.parts[f"media/{key}"]
        )
    return changes


def _pages(state: State) -> dict[bool, Any]:
    import numpy as np

    width, height = state.manifest["picture"]
    if not (0 < width <= picture.PITCH and 0 < height <= picture.ROWS):
        raise ValueError("its picture's size is out of range")
    return {
        page: np.frombuffer(state.parts[name], np.uint32).reshape(height, width)
        for name, page in PAGES.items()
    }


def _kept(session: "Session", state: State) -> dict[str, Any]:
    saved = state.manifest["kept"]
    kept = {
        name: plain.decode(type(data), saved[name]) if name in saved else type(data)()
        for name, data in session.machine.kept.items()
    }
    late, parts = kept["progress"].overshoot
    if not 0 <= late < parts * session.machine.clock_rate:
        raise ValueError("its time is out of range")
    for event in kept["progress"].inputs.pending:
        if event.action == "insert" and event.name not in session.machine.status.drives:
            raise ValueError(f"it uses drive {event.name!r}, which this machine lacks")
    return kept


def load(session: "Session", content: bytes) -> None:
    """A state that is refused leaves the session as it was."""
    state, machine = parse(content), session.machine
    try:
        _check_origin(session, state.manifest)
        writes, changes = _writes(session, state), _changes(session, state)
        kept, pages = _kept(session, state), _pages(state)
    except BAD_DATA as error:
        raise BadFile(f"this state is damaged ({error})") from None

    def put_in_place() -> None:
        _write(writes)
        snapshot.settle(machine, kept, changes)

    if (digest := hashlib.sha256(content).digest()) not in _known_to_run:
        for is_watched in (True, False):
            if trial.fails(functools.partial(_runs, session, put_in_place, is_watched)):
                raise BadFile("this state is damaged (the machine can't run on from it)")
        _known_to_run.add(digest)
    before = snapshot.capture(machine)
    images = [(image.cast("B"), bytes(image)) for image in machine.firmware_images.values()]
    try:
        put_in_place()
    except BAD_DATA as error:
        _write(images)
        snapshot.restore(machine, before)
        raise BadFile(f"this state is damaged ({error})") from None
    session.board.picture.height, session.board.picture.width = pages[True].shape
    for page, pixels in pages.items():
        session.pixels(page)[:] = pixels
    machine.output.seek(0)
    machine.output.truncate()
    machine.output.write(state.manifest["output"])
    session.note_edit()
    if session.recording:
        session.recording.restart()


def _runs(session: "Session", put_in_place: Callable[[], None], is_watched: bool) -> bool:
    """What any frontend will do. Chips take other paths while nobody watches or listens."""
    put_in_place()
    machine, board = session.machine, session.board
    session.supervisor, session.on_event = None, []
    session.enable(is_watched, is_watched)
    session.press("space", TRIAL_SECONDS / 2)
    end = board.cycles + round(TRIAL_SECONDS * machine.clock_rate)
    try:
        machine.text()
        while board.cycles < end and not machine.ended and not board.probe.halt:
            session.run_slice(end)
        if machine.ended:
            session.redraw(frozen=True)
        snapshot.restore(machine, snapshot.capture(machine))
    except BAD_DATA:
        return False
    return True


def _write(writes: list[tuple[memoryview, bytes]]) -> None:
    for target, content in writes:
        target[:] = content


def _flattened(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and value.keys() == {"class", "fields"}:
        yield from _flattened(value["fields"], path)
    elif isinstance(value, dict) and value.keys() == {"pairs"}:
        yield from _flattened({str(key): item for key, item in value["pairs"]}, path)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _flattened(item, f"{path}.{name}" if path else name)
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for number, item in enumerate(value):
            yield from _flattened(item, f"{path}[{number}]")
    else:
        yield path, value


def differences(first: State, second: State) -> dict[str, tuple[Any, Any]]:
    """The fields that differ, with both values. An array's is bytes; a missing one's is None."""
    a, b = (
        dict(_flattened(state.manifest, ""))
        | {name.replace("/", "."): part for name, part in state.parts.items()}
        for state in (first, second)
    )
    return {name: (a.get(name), b.get(name)) for name in a | b if a.get(name) != b.get(name)}
