"""Input as timed events, so that scripts, replays and the window drive a machine alike."""

import bisect
import difflib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from machines.core.board import NEVER
from machines.core.errors import BadUsage
from machines.core.keys import PUNCTUATION
from machines.core.machine import Machine

PRESS_SECONDS = 0.15
# The guest's pointer gets this long to arrive before the button goes down.
POINTING_SECONDS = 0.15

Action = Literal["down", "up", "point", "move", "insert", "reset", "check"]


@dataclass(frozen=True)
class Event:
    cycles: int
    action: Action
    name: str = ""  # the key or the drive
    x: int = 0
    y: int = 0
    digest: str = ""  # of the file to insert (none ejects), or a replay's checksum


@dataclass
class Inputs:
    held: set[str] = field(default_factory=set)
    pending: list[Event] = field(default_factory=list)  # in order of time
    typed_until: int = 0

    def schedule(self, event: Event) -> None:
        bisect.insort(self.pending, event, key=lambda pending: pending.cycles)

    @property
    def next_cycles(self) -> int:
        return self.pending[0].cycles if self.pending else NEVER


def keys_named(machine: Machine[Any], names: str) -> list[str]:
    """The keys of "ctrl+c". A sign such as "plus" is whichever keys type it on this machine."""
    keys: list[str] = []
    for name in names.strip().lower().split("+"):
        if name in machine.keys:
            keys.append(name)
        elif (character := PUNCTUATION.get(name, name)) in machine.characters:
            keys += machine.characters[character]
        else:
            near = difflib.get_close_matches(name, machine.keys, cutoff=0.7)
            raise BadUsage(
                f"there is no key {name!r}; use {', '.join(near or sorted(machine.keys))}"
            )
    return keys


def chord(keys: list[str], cycles: int, hold: int) -> Iterator[Event]:
    yield from (Event(cycles, "down", key) for key in keys)
    yield from (Event(cycles + hold, "up", key) for key in reversed(keys))


def typing(machine: Machine[Any], text: str, cycles: int) -> list[Event]:
    beat = round(machine.key_seconds * machine.clock_rate)
    events: list[Event] = []
    for character in text.replace("\r\n", "\n").replace("\r", "\n"):
        if character not in machine.characters:
            raise BadUsage(f"this machine's keyboard can't type {character!r}")
        *modifiers, key = machine.characters[character]
        # A guest that scans its keyboard must find the modifier there first.
        lead = beat if modifiers else 0
        events += chord(modifiers, cycles, lead + beat + beat // 2)
        events += chord([key], cycles + lead, beat)
        cycles += lead + 2 * beat
    return events
