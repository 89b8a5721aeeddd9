"""The names of addresses: the user's files, over the machine's own."""

import bisect
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from emu.debugger import symbol_files
from emu.debugger.symbol_files import Symbol
from machines.core.machine import Machine

FARTHEST = 0x1000  # from a symbol, beyond which an address isn't named after it
FARTHEST_ALONE = 0x100
LARGEST_SECTION = 0x80000


class Symbols(Mapping[str, int]):
    """Letter case matters only between names that differ in nothing else."""

    def __init__(self, machine: Machine[Any]) -> None:
        self._machine = machine
        self._files: list[tuple[list[Symbol], int | None]] = []
        self._placed: object = None
        self._addresses: dict[str, int] = {}
        self._banks: dict[str, int] = {}
        self._entries: set[str] = set()  # the firmware's, which name no code after them
        self._unplaced: set[str] = set()
        self._spellings: dict[str, str] = {}
        self._in_order: list[tuple[int, str]] = []
        self._checked_at = -1

    def load(self, path: Path, base: int | None = None) -> int:
        """`base` is added to every value, in place of where the program was loaded."""
        symbols = symbol_files.read(path)
        self._files.append((symbols, base))
        self._placed, self._checked_at = None, -1
        return len(symbols)

    def _place(self) -> None:
        """A program may be loaded, or loaded elsewhere, as the machine runs."""
        if self._checked_at == self._machine.board.cycles:
            return
        self._checked_at = self._machine.board.cycles
        own, sections = self._machine.symbols(), self._machine.program_sections()
        if self._placed == (own, sections):
            return
        self._placed = (dict(own), sections)
        self._addresses, self._banks, self._unplaced = dict(own), {}, set()
        low, high = min(sections, default=0), max(sections, default=-LARGEST_SECTION)
        self._entries = {name for name, at in own.items() if not low <= at < high + LARGEST_SECTION}
        bits = self._machine.processor.address_bits
        for symbols, base in self._files:
            for symbol in symbols:
                is_placed = symbol.section is not None and symbol.section < len(sections)
                start = sections[symbol.section or 0] if is_placed else 0
                # Linkers for banked cartridges put the bank above the address.
                bank, address = divmod(symbol.value + (start if base is None else base), 1 << bits)
                if symbol.section is not None and base is None and not sections:
                    self._unplaced.add(symbol.name)
                self._entries.discard(symbol.name)
                self._addresses.pop(symbol.name, None)
                self._addresses[symbol.name] = address
                self._banks[symbol.name] = bank
        self._spellings = {name.lower(): name for name in self._addresses}
        placed = ((at, name) for name, at in self._addresses.items() if name not in self._unplaced)
        self._in_order = sorted(placed, key=lambda entry: entry[0])

    def _spelled(self, name: str) -> str:
        """C's `main` is the linker's `_main`."""
        self._place()
        if name in self._addresses:
            return name
        return self._spellings.get(name.lower()) or self._spellings.get(f"_{name.lower()}", name)

    def __getitem__(self, name: str) -> int:
        spelled = self._spelled(name)
        return self._addresses[spelled]

    def __iter__(self) -> Iterator[str]:
        self._place()
        return iter(self._addresses)

    def __len__(self) -> int:
        self._place()
        return len(self._addresses)

    def awaits_program(self, name: str) -> bool:
        """Whether its address counts from a program that hasn't been loaded yet."""
        spelled = self._spelled(name)
        return spelled in self._unplaced

    def bank_of(self, name: str) -> int | None:
        spelled = self._spelled(name)
        return self._banks.get(spelled) or None

    def nearest(self, address: int) -> tuple[str, int] | None:
        """The name at or below an address, in the bank that is switched in, and the distance."""
        self._place()
        bank = self._machine.bank_at(address).get("bank")
        place = bisect.bisect_right(self._in_order, address, key=lambda entry: entry[0])
        following = self._in_order[place][0] if place < len(self._in_order) else address + FARTHEST
        for start, name in reversed(self._in_order[max(0, place - 500) : place]):
            is_alone = following - start > FARTHEST  # a constant, or a program's last label
            reach = 1 if name in self._entries else FARTHEST_ALONE if is_alone else FARTHEST
            if address - start < reach and (self._banks.get(name) or bank) == bank:
                return name, address - start
        return None

    def describe(self, address: int) -> str:
        """Such as "main+3", or ""."""
        name, distance = self.nearest(address) or ("", 0)
        return f"{name}+{distance}" if distance else name
