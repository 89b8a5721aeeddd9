import numpy as np
import pytest

from machines.amiga.registers import SET, Adkcon, Dma, Register
from tests.machines.amiga.bench import CIA_A, Bench, loudest

WAVE, COLOUR_CLOCK = 0x4000, 3_546_895
SQUARE = (0x7F81,)


def voice(bench, number, words, period, volume=64):
    address, base = WAVE + 0x100 * number, Register.AUD0LCH + 0x10 * number
    bench.store(address, *words)
    bench.point(base, address)
    for offset, value in ((4, len(words)), (6, period), (8, volume)):
        bench.machine.write_custom(base + offset, value)
    bench.write(DMACON=SET | Dma.DMAEN | 1 << number)


def listen(bench):
    bench.m.run(seconds=0.2)
    return bench.m.run(seconds=0.5, audio=True).audio.astype(float)


@pytest.mark.parametrize(("number", "side"), [(0, 0), (1, 1), (2, 1), (3, 0)])
def test_each_channel_has_its_side_and_pitch(tmp_path, number, side):
    bench = Bench(tmp_path, separation=100)
    voice(bench, number, SQUARE, 2000)
    sound = listen(bench)
    assert loudest(sound[:, side])[0] == pytest.approx(COLOUR_CLOCK / 4000, abs=1)
    assert not sound[:, 1 - side].any()


@pytest.mark.parametrize(("separation", "share"), [(0, 1), (50, 1 / 3)])
def test_separation(tmp_path, separation, share):
    bench = Bench(tmp_path, separation=separation)
    voice(bench, 0, SQUARE, 2000)
    left, right = listen(bench).std(axis=0)
    assert right / left == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("period", [1000, 400, 200])
@pytest.mark.parametrize("led", [False, True])
def test_the_filters_follow_their_circuits(tmp_path, period, led):
    bench, tone = Bench(tmp_path, separation=100), COLOUR_CLOCK / (2 * period)
    bench.write_cia(CIA_A, PRA=0 if led else 0b10)
    voice(bench, 0, SQUARE, period)
    gain = (1 + (tone / 4420) ** 2) ** -0.5 * (1 + led * (tone / 3275) ** 4) ** -0.5
    assert loudest(listen(bench)[:, 0])[1] == pytest.approx(
        2 * 127 * 64 * 4 / np.pi * gain, rel=0.07
    )


def test_one_channel_sets_the_next_ones_volume(tmp_path):
    bench = Bench(tmp_path, separation=100)
    bench.write(ADKCON=SET | Adkcon.USE0V1)
    voice(bench, 0, (0, 64), 60_000)
    voice(bench, 1, SQUARE, 1000, volume=5)
    sound = listen(bench)
    loudness = np.abs(sound[:, 1]).reshape(-1, 240).max(axis=1)
    assert not sound[:, 0].any() and loudness.min() < 200 and loudness.max() > 12_000


def test_one_channel_sets_the_next_ones_period(tmp_path):
    bench = Bench(tmp_path)
    bench.write(ADKCON=SET | Adkcon.USE0P1)
    voice(bench, 0, (1500,), 5000)
    voice(bench, 1, SQUARE, 400)
    assert loudest(listen(bench)[:, 1])[0] == pytest.approx(COLOUR_CLOCK / 3000, abs=1)
