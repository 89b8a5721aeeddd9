"""Arrange the demo's tune for five SCC voices: score.py SCORE.txt OUT.bin

The result is a page of periods by note number, and then a page for each voice with the note
that starts in each of the 256 rows, or 0.
"""

import struct
import sys
from pathlib import Path

CLOCK = 3_579_545
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ECHO_ROWS = 3
BASS = (0, None, 0, 12, None, 0, 12, None, 0, None, 0, 12, None, 0, 7, 12)
ARPEGGIO = (0, 1, 2, 3, 2, 1, 2, 3) * 2


def number(note: str) -> int:
    """The MIDI number of a note such as G#4."""
    return SEMITONES[note[0]] + ("#" in note) + 12 * (int(note[-1]) + 1)


def period(note: int) -> int:
    return min(round(CLOCK / (32 * 440 * 2.0 ** ((note - 69) / 12))) - 1, 0xFFF)


def arrange(score: str) -> bytes:
    lead: list[int] = []
    bass: list[int] = []
    arpeggio: list[int] = []
    pad: list[int] = []
    for chord, *notes in (line.split() for line in score.splitlines() if line[0] != ";"):
        root = number("E2") + (SEMITONES[chord[0]] - SEMITONES["E"]) % 12
        tones = (0, 3 if chord.endswith("m") else 4, 7, 12)
        lead += [0 if note == "." else number(note) for note in notes]
        bass += [0 if step is None else root - 12 + step for step in BASS]
        arpeggio += [root + 12 + tones[step] for step in ARPEGGIO]
        pad += [root + 12 + tones[1]] + [0] * 15
    echo = lead[-ECHO_ROWS:] + lead[:-ECHO_ROWS]
    periods = struct.pack("<128H", *map(period, range(128)))
    return periods + bytes(lead + echo + bass + arpeggio + pad)


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_bytes(arrange(source.read_text(encoding="ascii")))
