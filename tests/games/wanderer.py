"""Wanderer's levels, and its rules compiled for this computer."""

import ctypes
import subprocess
from pathlib import Path

from machines.core.data import GAMES

GAME = GAMES / "wanderer"
LEVELS = [path.read_text() for path in sorted(GAME.glob("levels/*.txt"))]
SOLUTIONS = [level.splitlines()[19] for level in LEVELS]
SCORES = [
    428, 510, 396, 405, 450, 397, 404, 450, 503, 482,
    393, 420, 466, 500, 536, 436, 517, 464, 471, 629,
]  # fmt: skip

MOVES = "URDL."
FATES = "playing won crushed shot blown-up eaten stung out-of-moves".split()
EVENTS = """stepped bumped dug pushed flew landed popped collected wound caged teleported opened
slew exploded died escaped""".split()
COLUMNS, ROWS, STRIDE, MARGIN = 40, 16, 64, 2


class Counts(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int) for name in ("hero", "monster", "score", "moves", "treasures")),
        ("fate", ctypes.c_ubyte),
        ("sprites", ctypes.c_ubyte),
    ]


class Core:
    def __init__(self, folder):
        parts = ("cave", "cascade", "creatures", "turn", "history")
        sources = [Path(__file__).with_name("hooks.c"), *(GAME / f"core/{p}.c" for p in parts)]
        options = ["-std=c89", "-pedantic-errors", "-O1", "-I", GAME / "core"]
        options += ["-shared", "-fPIC", "-Wl,-Bsymbolic"]  # or else poll is the C library's
        subprocess.run(["gcc", *options, "-o", folder / "core.so", *sources], check=True)
        self._library = ctypes.CDLL(str(folder / "core.so"))
        self._board = (ctypes.c_char * (STRIDE * (ROWS + MARGIN))).in_dll(self._library, "board")
        self._events = (ctypes.c_int * len(EVENTS)).in_dll(self._library, "event_counts")
        self.counts = Counts.in_dll(self._library, "cave")

    def load(self, level):
        self._events[:] = [0] * len(EVENTS)
        return bool(self._library.load_cave(level.encode("latin-1")))

    def play(self, moves):
        for move in moves:
            if self.fate == "playing":
                self._library.take_turn(MOVES.index(move))

    def undo(self):
        return bool(self._library.undo_turn())

    @property
    def fate(self):
        return FATES[self.counts.fate]

    @property
    def events(self):
        return {event for event, count in zip(EVENTS, self._events, strict=True) if count}

    @property
    def rows(self):
        board = self._board.raw.decode("latin-1")
        return [board[(row + MARGIN) * STRIDE + MARGIN :][:COLUMNS] for row in range(ROWS)]

    @property
    def state(self):
        return self.rows, bytes(self.counts)
