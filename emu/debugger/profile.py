"""Where the cycles went and which code ran, from the probe's trace."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from emu.debugger.symbols import Symbols
from machines.core.board import Board
from machines.core.probe import TRACE_LENGTH

UNNAMED_BLOCK = 0x100


class Profile:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.is_on = False
        self.counts: Counter[int] = Counter()  # by address
        self.cycles: Counter[int] = Counter()
        self._last: tuple[int, int] | None = None  # an instruction whose end hasn't been seen

    def clear(self) -> None:
        self.counts.clear()
        self.cycles.clear()

    def begin(self) -> None:
        probe = self._board.probe
        probe.traced, probe.trace_limit = 0, TRACE_LENGTH if self.is_on else -1
        self._last = None

    def collect(self) -> None:
        """An instruction's cycles run to the start of the next, so they include any wait."""
        probe, now = self._board.probe, self._board.cycles
        addresses = np.frombuffer(probe.trace_addresses, np.int64)[: probe.traced]
        starts = np.frombuffer(probe.trace_cycles, np.int64)[: probe.traced]
        if self._last:
            address, counted_to = self._last
            self.cycles[address] += (int(starts[0]) if probe.traced else now) - counted_to
            self._last = address, now
        if probe.traced:
            distinct, which, counts = np.unique(addresses, return_inverse=True, return_counts=True)
            spent = np.bincount(which, np.diff(starts, append=now)).astype(np.int64)
            self.counts.update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
            self.cycles.update(dict(zip(distinct.tolist(), spent.tolist(), strict=True)))
            self._last = int(addresses[-1]), now
        probe.traced = 0

    def by_symbol(self, symbols: Symbols, format_address: Callable[[int], str]) -> dict[str, int]:
        """Cycles, most first. Code with no symbol is grouped in blocks."""
        total: Counter[str] = Counter()
        for address, cycles in self.cycles.items():
            nearest = symbols.nearest(address)
            total[nearest[0] if nearest else format_address(address & -UNNAMED_BLOCK)] += cycles
        return dict(total.most_common())
