"""The recent past, as the pages that changed from each snapshot to the next."""

import zlib
from collections import deque
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from machines.core import snapshot
from machines.core.files import MIB
from machines.core.machine import Machine
from machines.core.snapshot import Snapshot

INTERVAL = 0.1  # emulated seconds
LONGEST = 300
BUDGET = 150 * MIB
PAGE_WORDS = snapshot.PAGE // 8


def _pages(record: bytes) -> NDArray[np.uint64]:
    return np.frombuffer(record, np.uint64).reshape(-1, PAGE_WORDS)


@dataclass(frozen=True)
class Step:
    """What turns a snapshot into the one before it."""

    earlier: Snapshot  # its record is the changed pages, exclusive-ored, and compressed like `kept`
    numbers: NDArray[np.int32]
    size: int

    @classmethod
    def between(cls, earlier: Snapshot, later: Snapshot) -> "Step":
        old, new = _pages(earlier.record), _pages(later.record)
        numbers = np.flatnonzero((old != new).any(axis=1)).astype(np.int32)
        record = zlib.compress((old[numbers] ^ new[numbers]).tobytes(), 1)
        kept = zlib.compress(earlier.kept, 1)
        size = len(record) + len(kept) + numbers.nbytes
        for key, changes in earlier.changes.items():
            if changes == later.changes[key]:
                later.changes[key] = changes  # one copy serves both
            else:
                replaced = changes.items() - later.changes[key].items()
                size += changes.__sizeof__() + sum(len(content or b"") for _, content in replaced)
        return cls(replace(earlier, record=record, kept=kept), numbers, size)

    def before(self, later: Snapshot) -> Snapshot:
        pages = _pages(later.record).copy()
        pages[self.numbers] ^= _pages(zlib.decompress(self.earlier.record))
        record = pages.tobytes()
        return replace(self.earlier, record=record, kept=zlib.decompress(self.earlier.kept))


class Rewind:
    def __init__(self, machine: Machine[Any]) -> None:
        self._machine = machine
        self._newest = snapshot.capture(machine)
        self._steps: deque[Step] = deque()
        self.size = 0

    @property
    def seconds(self) -> float:
        """How far back it reaches."""
        oldest = self._steps[0].earlier if self._steps else self._newest
        return float((self._newest.cycles - oldest.cycles) / self._machine.clock_rate)

    def remember(self) -> None:
        """Call after each frame."""
        if self._machine.board.cycles < self._newest.cycles + INTERVAL * self._machine.clock_rate:
            return
        earlier, self._newest = self._newest, snapshot.capture(self._machine)
        self._steps.append(Step.between(earlier, self._newest))
        self.size += self._steps[-1].size
        while self.size > BUDGET or self.seconds > LONGEST:
            self.size -= self._steps.popleft().size

    def step_back(self) -> None:
        """At the oldest snapshot, it stays there."""
        if self._steps:
            step = self._steps.pop()
            self._newest = step.before(self._newest)
            self.size -= step.size
        snapshot.restore(self._machine, self._newest)
        self._machine.edits += 1
