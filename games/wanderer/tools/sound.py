"""Tunes and effects: as bytes for the players in core/, and as samples."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sources import GAME, lines_of

HOLD, REST, TUNE_END = range(3)
NOTES = 96  # semitones from C0
CONCERT_A = 57
NOISY = 0x80
LOUDEST = 15
FRAME_RATE = 50
SAMPLE_RATE = 8000
HARP_C, BASS_C = 36, 24

# The strengths of each voice's harmonics.
TIMBRES = ((1, 0.35, 0.3, 0.08, 0.1), (1, 0.5, 0.1, 0.2), (1, 0.6, 0.3, 0.15))


def _semitone(name: str) -> int:
    return "C D EF G A B".index(name[0]) + name.count("#")


def _note(name: str) -> int:
    return {"-": HOLD, ".": REST}[name] if len(name) == 1 else _semitone(name) + 12 * int(name[-1])


def frequency(note: float) -> float:
    return float(440 * 2 ** ((note - CONCERT_A) / 12))


def pitches(to_register: Callable[[float], float], most: int) -> list[int]:
    return [min(most, round(to_register(frequency(note)))) for note in range(NOTES)]


def wave(voice: int, length: int) -> list[int]:
    """One cycle, as signed bytes."""
    harmonics = list(enumerate(TIMBRES[voice], 1))
    levels = [
        sum(strength * math.sin(math.tau * number * at / length) for number, strength in harmonics)
        for at in range(length)
    ]
    return [round(126 * level / max(levels)) for level in levels]


def _figure(steps: str, chord: str, lowest_c: int) -> list[int]:
    third = 3 if chord.endswith("m") else 4
    notes = [lowest_c + _semitone(chord) + interval for interval in (0, third, 7, 12, 12 + third)]
    return [HOLD if step == "-" else notes[int(step) - 1] for step in steps]


def tunes() -> list[tuple[int, bytes]]:
    """Each one's pace and rows."""
    found: list[tuple[int, bytearray]] = []
    for first, *words in lines_of(GAME / "sound/music.txt"):
        if first == "tune":
            _, pace, harp, bass = words
            found.append((int(pace), bytearray()))
            continue
        voices = map(_note, words), _figure(harp, first, HARP_C), _figure(bass, first, BASS_C)
        found[-1][1].extend(note for row in zip(*voices, strict=True) for note in row)
    return [(pace, bytes([*rows, TUNE_END])) for pace, rows in found]


@dataclass(frozen=True)
class Effect:
    timbre: str
    loudness: int
    slides: list[tuple[int, int, int]]  # from a note, to a note, in so many frames

    @property
    def frames(self) -> int:
        return sum(frames for _, _, frames in self.slides)

    def _contour(self, steps_per_frame: float) -> Iterator[tuple[float, float]]:
        """The note and the level, from 1 down, at each step. Only the last note dies away."""
        for number, (start, end, frames) in enumerate(self.slides, 1):
            steps, fall = round(frames * steps_per_frame), 1 if number == len(self.slides) else 0.4
            for step in range(steps):
                yield start + (end - start) * step / steps, 1 - fall * step / steps

    def beeps(self) -> bytes:
        flag = NOISY if self.timbre == "noise" else 0
        pairs = (
            (round(note), math.ceil(self.loudness * level) | flag)
            for note, level in self._contour(1)
        )
        return bytes([number for pair in pairs for number in pair] + [0, 0])

    def samples(self) -> list[int]:
        """Signed bytes."""
        found, phase, seed, hiss = [], 0.0, 1, 0.0
        for note, level in self._contour(SAMPLE_RATE / FRAME_RATE):
            step = frequency(note) / SAMPLE_RATE
            phase += math.tau * step
            seed = (seed * 1103515245 + 12345) % 2**31
            hiss += (seed / 2**30 - 1 - hiss) * min(1, 12 * step)
            value = {
                "noise": 2 * hiss,
                "thud": 1.5 * math.sin(phase) + 1.5 * hiss * level,
                "bell": math.sin(phase + 1.2 * level * level * math.sin(phase)),
                "reed": 0.8 * math.sin(phase + 1.5 * math.sin(2 * phase)),
            }[self.timbre]
            found.append(round(126 * max(-1, min(1, value)) * level * self.loudness / LOUDEST))
        return found


def _slide(text: str) -> tuple[int, int, int]:
    *notes, frames = re.split("[-:]", text)
    return _note(notes[0]), _note(notes[-1]), int(frames)


def effects() -> list[Effect]:
    return [
        Effect(timbre, int(loudness), [_slide(slide) for slide in slides])
        for _, timbre, loudness, *slides in lines_of(GAME / "sound/effects.txt")
    ]
