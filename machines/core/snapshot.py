"""A machine's whole state, held in memory: for rewinding and looking ahead."""

import functools
import pickle
from dataclasses import dataclass
from typing import Any

from machines.core import sound
from machines.core.board import NO_TRAP
from machines.core.machine import Machine
from machines.core.media import Changes
from machines.core.records import SCALAR_SIZE, Field, Record, leaves, memory_of

PAGE = 512


@dataclass(frozen=True)
class Snapshot:
    cycles: int
    record: bytes  # the saved fields, end to end, filled up to whole pages
    kept: bytes  # pickled; a snapshot never leaves the process
    changes: dict[str, Changes]
    output_length: int


def saved_fields(record: Record) -> dict[str, Field]:
    cls: Any = type(record)
    return _saved_fields(cls)


@functools.cache
def _saved_fields(cls: Any) -> dict[str, Field]:
    return {field.name: field for field in leaves(cls) if field.saved}


@functools.cache
def _saved_ranges(cls: Any, fitted: tuple[tuple[str, int], ...]) -> list[slice]:
    ranges: list[slice] = []
    for field in _saved_fields(cls).values():
        adjoins = ranges and field.offset - ranges[-1].stop < SCALAR_SIZE
        start = ranges.pop().start if adjoins else field.offset
        ranges.append(slice(start, field.offset + dict(fitted).get(field.name, field.size)))
    return ranges


def _ranges_of(machine: Machine[Any]) -> list[slice]:
    return _saved_ranges(machine.board.__class__, tuple(machine.fitted.items()))


def capture(machine: Machine[Any]) -> Snapshot:
    machine.flush()
    board, media = machine.board, machine.setup.shelf.media
    parts = [memory_of(board)[part] for part in _ranges_of(machine)]
    return Snapshot(
        board.cycles,
        b"".join([*parts, bytes(-sum(map(len, parts)) % PAGE)]),
        pickle.dumps(machine.kept),
        {key: dict(medium.changes) for key, medium in media.items()},
        machine.output.tell(),
    )


def restore(machine: Machine[Any], snapshot: Snapshot) -> None:
    memory, record, start = memory_of(machine.board), memoryview(snapshot.record), 0
    for part in _ranges_of(machine):
        end = start + part.stop - part.start
        memory[part] = record[start:end]
        start = end
    machine.output.seek(min(snapshot.output_length, machine.output.tell()))
    machine.output.truncate()
    settle(machine, pickle.loads(snapshot.kept), snapshot.changes)


def settle(machine: Machine[Any], kept: dict[str, Any], changes: dict[str, Changes]) -> None:
    """Finish loading a state whose record is in place."""
    for name, data in kept.items():
        attributes = vars(machine.kept[name])
        attributes.clear()
        attributes.update(vars(data))
    for key, medium in machine.setup.shelf.media.items():
        medium.replace_changes(changes.get(key, medium.first_changes))
    board = machine.board
    board.trap, board.output_length = NO_TRAP, 0
    sound.skip_to(board.sound, board.cycles)
    machine.restored()
