"""RGBI dots as an RGB monitor shows them, and as a television decodes the composite signal.

The card makes a square wave at the colour carrier, which is four dots long, in one of six phases.
A television can't tell that from a pattern of dots, so patterns take on colours of their own.
"""

import math

from machines.core.jit import compiled, inline, table
from machines.core.records import Bytes, Longs

BROWN = 6


@inline
def _rgb(colour: int) -> int:
    guns = (colour & 4) << 14 | (colour & 2) << 7 | colour & 1
    return guns * 0xAA + (colour >> 3 & 1) * 0x555555 - (0x5500 if colour == BROWN else 0)


RGB = table("I", map(_rgb, range(16)))

# In degrees on a vectorscope: each colour's hue, and the carrier's phase at a line's first dot.
HUES = {1: 350, 2: 235, 3: 280, 4: 100, 5: 55, 6: 170}
FIRST_DOT_PHASE = 190
WHITE = 7
CARRIER_LEVEL, INTENSITY_LEVEL = 0.72, 0.28
SATURATION = 0.62
SCALE_BITS = 8
# How much of U and of V goes into red, green and blue.
DECODING = ((0.0, 1.140), (-0.395, -0.581), (2.032, 0.0))


def _level(colour: int, dot: int, has_burst: bool) -> float:
    carrier = float(colour & WHITE != 0)
    if has_burst and colour & WHITE in HUES:
        away = abs((FIRST_DOT_PHASE - 90 * dot - HUES[colour & WHITE] + 180) % 360 - 180)
        carrier = min(1.0, max(0.0, (135 - away) / 90))  # the share of the dot for which it is high
    return CARRIER_LEVEL * carrier + INTENSITY_LEVEL * (colour >> 3)


def _contribution(colour: int, dot: int, has_burst: bool) -> int:
    """What one dot adds to the mean over a carrier cycle: red, green and blue in 20 bits each."""
    angle, level = math.radians(FIRST_DOT_PHASE - 90 * dot), _level(colour, dot, has_burst)
    u, v = (2 * SATURATION * has_burst * wave(angle) for wave in (math.cos, math.sin))
    guns = (level * (1 + from_u * u + from_v * v) / 4 for from_u, from_v in DECODING)
    return sum(round(gun * (255 << SCALE_BITS)) << 20 * n for n, gun in enumerate(guns))


CONTRIBUTIONS = table(
    "q",
    [
        _contribution(c, dot, burst)
        for burst in (False, True)
        for dot in range(4)
        for c in range(16)
    ],
)
BIAS = 1 << 18  # keeps each 20-bit part of a sum positive
BIASES = BIAS | BIAS << 20 | BIAS << 40
MARGIN = 4  # dots that the filter needs on each side


@compiled
def show_rgb(dots: Bytes, pixels: Longs) -> None:
    source = dots[: len(pixels)]
    for x in range(len(pixels)):
        pixels[x] = _rgb(source[x])  # arithmetic vectorises, unlike a table


@compiled
def show_composite(dots: Bytes, pixels: Longs, has_burst: bool) -> None:
    """`dots` starts MARGIN earlier than `pixels`, at the start of a carrier cycle."""
    contributions = CONTRIBUTIONS[64 * has_burst :][:64]
    total, previous = BIASES, BIASES
    for x in range(len(pixels) + MARGIN + 2):
        phase = (x & 3) * 16
        total += contributions[phase + (dots[x] & 15)]
        if x >= 4:
            total -= contributions[phase + (dots[x - 4] & 15)]
        if x >= MARGIN + 2:
            pixel = 0
            for gun in range(3):
                level = ((total + previous >> 20 * gun & 0xFFFFF) - 2 * BIAS) >> SCALE_BITS + 1
                pixel = pixel << 8 | max(0, min(level, 255))
            pixels[x - MARGIN - 2] = pixel
        previous = total
