"""Band-limited sound: chips report each change of level, and 48 kHz stereo comes out.

A change adds a windowed sinc to a buffer of differences, which is then summed. All of it is
integer arithmetic with a finite memory, so `SETTLING_SECONDS` after sound is enabled the
samples are exactly what they would be had it never been off.
"""

import cmath
import math
from collections.abc import Iterable
from typing import Annotated

from machines.core.jit import compiled, entry, inline, table
from machines.core.records import UNSAVED, Ints, Record, SignedLongs, SignedWords

SAMPLE_RATE = 48_000
VOICES = 32
UNITY_GAIN = 256
CAPACITY = 16_384  # samples that can wait to be rendered
SETTLING_SECONDS = 0.11

TAPS = 16
FILTERED_TAPS = 32  # a step that has been through a chip's analogue filter takes longer to settle
PHASES = 256
KERNEL_BITS = 14
CUTOFF = 19_000 / SAMPLE_RATE
AVERAGE_BITS = 12  # the output capacitor: the mean of this many (log 2) samples is removed
AVERAGED = 1 << AVERAGE_BITS


def _kernel(phase: int) -> list[int]:
    def tap(t: float) -> float:
        angle, turn = 2 * math.pi * CUTOFF * t, 2 * math.pi * t / TAPS
        blackman = 0.42 + 0.5 * math.cos(turn) + 0.08 * math.cos(2 * turn)
        return blackman * math.sin(angle) / angle

    taps = [tap(n + 1 - TAPS / 2 - (phase + 0.5) / PHASES) for n in range(TAPS)]
    scale = (1 << KERNEL_BITS) / sum(taps)
    whole = [round(value * scale) for value in taps]
    whole[TAPS // 2] += (1 << KERNEL_BITS) - sum(whole)  # an exact sum leaves no drift
    return whole


KERNELS = table("i", [tap for phase in range(PHASES) for tap in _kernel(phase)])


def filtered_kernels(poles: Iterable[complex]) -> memoryview:
    """The kernels after a low-pass filter with these poles, in hertz, none much below 3 kHz.

    The filter's memory ends with the kernel, so it stays finite.
    """
    phases = range(PHASES - 1, -1, -1)
    curve: list[complex] = [KERNELS[phase * TAPS + tap] for tap in range(TAPS) for phase in phases]
    curve += [0] * (FILTERED_TAPS - TAPS) * PHASES
    for pole in poles:
        share, held = 1 - cmath.exp(2 * math.pi * pole / (SAMPLE_RATE * PHASES)), 0j
        curve = [held := held + share * (value - held) for value in curve]
    kernels = []
    for start in phases:
        whole = [round(value.real) for value in curve[start::PHASES]]
        whole[TAPS // 2] += (1 << KERNEL_BITS) - sum(whole)
        kernels += whole
    return table("i", kernels)


class Side(Record):
    """The left or the right."""

    gains: Annotated[Ints, VOICES, UNSAVED]
    levels: Annotated[Ints, VOICES]  # after the gain
    total: int
    recent_sum: int
    recent: Annotated[SignedLongs, AVERAGED]
    differences: Annotated[SignedLongs, CAPACITY + FILTERED_TAPS]


class Sound(Record):
    enabled: Annotated[bool, UNSAVED]  # while False nobody listens, and chips may skip ahead
    stereo: Annotated[bool, UNSAVED]
    clock_rate: Annotated[int, UNSAVED] = 1
    rendered: int  # samples since power-on
    left: Side
    right: Side


@inline
def _position(sound: Sound, cycles: int) -> int:
    """In phases since power-on."""
    seconds = cycles // sound.clock_rate
    rest = cycles - seconds * sound.clock_rate
    return seconds * SAMPLE_RATE * PHASES + rest * SAMPLE_RATE * PHASES // sound.clock_rate


@inline
def _scaled(side: Side, voice: int, level: int) -> int:
    return level * side.gains[voice] // UNITY_GAIN


@inline
def _changes(side: Side, voice: int, level: int) -> bool:
    return _scaled(side, voice, level) != side.levels[voice]


@inline
def _step(
    side: Side, voice: int, position: int, level: int, kernels: SignedLongs, taps: int
) -> None:
    scaled = _scaled(side, voice, level)
    change = scaled - side.levels[voice]
    if change:
        side.levels[voice] = scaled
        start, phase = position // PHASES, position % PHASES
        differences = side.differences[start : start + taps]
        kernel = kernels[phase * taps : phase * taps + taps]
        for tap in range(taps):
            differences[tap] += change * kernel[tap]


@inline
def _set_level(
    sound: Sound, voice: int, cycles: int, level: int, kernels: SignedLongs, taps: int
) -> None:
    position = _position(sound, cycles) - sound.rendered * PHASES
    position = max(0, min(position, CAPACITY * PHASES - 1))
    _step(sound.left, voice, position, level, kernels, taps)
    if sound.stereo:
        _step(sound.right, voice, position, level, kernels, taps)


@compiled
def _set_plain_level(sound: Sound, voice: int, cycles: int, level: int) -> None:
    _set_level(sound, voice, cycles, level, KERNELS, TAPS)


@inline
def _is_news(sound: Sound, voice: int, level: int) -> bool:
    """Most reports repeat a level, and finding the position takes two divisions."""
    return sound.enabled and (_changes(sound.left, voice, level) or sound.stereo)


@inline
def set_level(sound: Sound, voice: int, cycles: int, level: int) -> None:
    """From `cycles` on, the voice is at `level`. All voices together span about 16 bits.

    A chip also reports its level whenever it starts to catch up, since sound may have been off.
    """
    if _is_news(sound, voice, level):
        _set_plain_level(sound, voice, cycles, level)


@compiled
def set_filtered_level(
    sound: Sound, voice: int, cycles: int, level: int, kernels: SignedLongs
) -> None:
    """`set_level` through a filter, given as a table from `filtered_kernels`."""
    if _is_news(sound, voice, level):
        _set_level(sound, voice, cycles, level, kernels, FILTERED_TAPS)


@compiled
def _render_side(side: Side, first: int, count: int, samples: SignedWords) -> None:
    total, recent_sum = side.total, side.recent_sum
    for n in range(count):
        total += side.differences[n]
        level = total >> KERNEL_BITS
        slot = (first + n) & AVERAGED - 1
        recent_sum += level - side.recent[slot]
        side.recent[slot] = level
        samples[2 * n] = max(-32768, min(level - (recent_sum >> AVERAGE_BITS), 32767))
    side.total, side.recent_sum = total, recent_sum
    side.differences[:FILTERED_TAPS] = side.differences[count : count + FILTERED_TAPS]
    spent = side.differences[FILTERED_TAPS : count + FILTERED_TAPS]
    for n in range(len(spent)):
        spent[n] = 0


@entry
def render(sound: Sound, cycles: int, samples: SignedWords) -> int:
    """Write the left and right pairs up to `cycles`, at most CAPACITY. Returns how many.

    Every chip must have caught up to `cycles`, and none past it.
    """
    count = max(0, min(_position(sound, cycles) // PHASES - sound.rendered, CAPACITY))
    _render_side(sound.left, sound.rendered, count, samples)
    if sound.stereo:
        _render_side(sound.right, sound.rendered, count, samples[1:])
    else:
        for n in range(count):
            samples[2 * n + 1] = samples[2 * n]
    sound.rendered += count
    return count


def skip_to(sound: Sound, cycles: int) -> None:
    """Continue from another time, after a silence or a rewind."""
    sound.rendered = _position(sound, cycles) // PHASES
