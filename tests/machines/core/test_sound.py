import itertools

import numpy as np

from machines.core import sound

CLOCK = 3_579_545


def square_wave(half_period, start=0, pieces=10):
    """One second of it."""
    mixer = sound.Sound()
    mixer.enabled, mixer.clock_rate, mixer.left.gains[0] = True, CLOCK, sound.UNITY_GAIN
    sound.skip_to(mixer, start)
    buffer, parts = np.zeros((sound.CAPACITY, 2), np.int16), []
    ends = np.linspace(start, CLOCK, pieces + 1).astype(int).tolist()
    for first, end in itertools.pairwise(ends):
        for cycles in [first, *range(first - first % half_period + half_period, end, half_period)]:
            sound.set_level(mixer, 0, cycles, 16_000 * (cycles // half_period & 1))
        parts.append(buffer[: sound.render(mixer, end, buffer)].copy())
    return np.concatenate(parts)


def test_a_square_wave_has_its_harmonics_and_no_audible_aliases():
    samples = square_wave(half_period=511)[-24_000:, 0]
    pitch = CLOCK / 1022
    window = np.blackman(len(samples))
    spectrum = np.abs(np.fft.rfft(samples * window)) / window.sum() * 2
    hertz = np.fft.rfftfreq(len(samples), 1 / sound.SAMPLE_RATE)
    fundamental = spectrum[abs(hertz - pitch) < 10].max()
    assert abs(fundamental / (8000 * 4 / np.pi) - 1) < 0.05
    is_harmonic = (abs(hertz - pitch) < 20) | (abs(hertz - 3 * pitch) < 20)
    assert spectrum[~is_harmonic & (hertz < 17_000)].max() < fundamental / 1000


def test_samples_depend_neither_on_the_pieces_nor_on_an_earlier_silence():
    whole = square_wave(1777)
    late = square_wave(1777, start=CLOCK // 2 + 5, pieces=37)
    settled = len(late) - round(sound.SETTLING_SECONDS * sound.SAMPLE_RATE)
    assert len(whole) == sound.SAMPLE_RATE
    assert np.array_equal(whole[-settled:], late[-settled:])
