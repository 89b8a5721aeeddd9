"""Pitches and levels, against the data sheets' formulas."""

import numpy as np
import pytest

from machines.msx import psg
from tests.machines.msx import openmsx
from tests.machines.msx.images import STOP, image, output, started, store

CLOCK = 3_579_545
SHOW_SLOT_1, SHOW_SLOT_2 = output(0xA8, 0xD4), output(0xA8, 0xE4)
CLICKING = "".join(output(0xAB, word) + "0664 10fe" for word in (0x0F, 0x0E)) + "18ee"
SINE = [round(127 * np.sin(2 * np.pi * n / 32)) & 0xFF for n in range(32)]


def psg_code(registers):
    return "".join(output(0xA0, n) + output(0xA1, value) for n, value in registers.items())


def scc_code(wave, control, channel, period, volume=15):
    writes = [(wave + n, sample) for n, sample in enumerate(SINE)]
    writes += [(control + 2 * channel, period & 0xFF), (control + 2 * channel + 1, period >> 8)]
    writes += [(control + 10 + channel, volume), (control + 15, 1 << channel)]
    return "".join(store(*write) for write in writes)


@pytest.fixture
def heard(tmp_path):
    def record(code, **options):
        """One second, so the spectrum's index is in hertz."""
        machine = started(tmp_path, image("f3" + code + STOP), **options)
        machine.run(seconds=0.5)
        return machine.run(seconds=1, audio=True).audio[:, 0].astype(float)

    return record


def spectrum(samples):
    return abs(np.fft.rfft(samples * np.hanning(len(samples))))


def pitch(samples):
    return spectrum(samples).argmax()


@pytest.mark.parametrize(("channel", "period"), [(0, 254), (1, 1000), (2, 9)])
def test_psg_tone(heard, channel, period):
    registers = {2 * channel: period & 0xFF, 2 * channel + 1: period >> 8, 7: 0xB8, 8 + channel: 15}
    assert pitch(heard(psg_code(registers))) == pytest.approx(CLOCK / 32 / period, abs=1)


def test_psg_volume_steps_are_3_db(heard):
    loud, soft = (heard(psg_code({0: 254, 7: 0xB8, 8: volume})).std() for volume in (15, 11))
    assert loud / soft == pytest.approx(4, rel=0.01)


def test_high_tones_do_not_alias(heard):
    levels = spectrum(heard(psg_code({0: 11, 7: 0xB8, 8: 15})))
    peak = levels.argmax()
    assert np.delete(levels, range(peak - 50, peak + 50))[:16_000].max() < levels[peak] / 300


@pytest.mark.parametrize(("shape", "ramps"), [(8, 1), (10, 2), (12, 1), (14, 2)])
def test_repeating_envelopes(heard, shape, ramps):
    samples = heard(psg_code({7: 0xBF, 8: 16, 11: 20, 13: shape}))
    assert pitch(samples) == pytest.approx(CLOCK / 512 / 20 / ramps, abs=1)


@pytest.mark.parametrize(("shape", "level"), [(0, 0), (4, 0), (9, 0), (11, 31), (13, 31), (15, 0)])
def test_envelopes_that_end(heard, shape, level):
    samples = heard(psg_code({0: 254, 7: 0xB8, 8: 16, 11: 20, 13: shape}))
    assert samples.std() == pytest.approx(psg.LEVELS[level] / 2, rel=0.02)


def test_noise_has_its_first_null_at_its_clock(heard):
    levels, rate = spectrum(heard(psg_code({6: 31, 7: 0xB7, 8: 15}))), round(CLOCK / 32 / 31)
    assert levels[rate - 30 : rate + 30].mean() < levels[100:500].mean() / 30


def test_key_click(heard):
    half_period = 8 + 12 + 8 + 100 * 14 - 5
    samples = heard(CLICKING)
    assert pitch(samples) == pytest.approx(CLOCK / (2 * half_period + 13), abs=1)


@pytest.mark.parametrize(("channel", "period"), [(0, 253), (3, 2000), (4, 20)])
def test_scc_tone(heard, channel, period):
    code = scc_code(0x9800 + 32 * min(channel, 3), 0x9880, channel, period)
    samples = heard(SHOW_SLOT_1 + store(0x9000, 0x3F) + code, mapper="konami-scc")
    assert pitch(samples) == pytest.approx(CLOCK / 32 / (period + 1), abs=1)


def test_scc_i_as_a_second_cartridge_has_a_fifth_waveform(heard):
    enhance = SHOW_SLOT_2 + store(0xBFFE, 0x20) + store(0xB000, 0x80)
    samples = heard(enhance + scc_code(0xB880, 0xB8A0, 4, 253), slot2="scc-i")
    assert pitch(samples) == 440


def test_scc_volume_is_linear_and_each_chip_has_its_own(heard):
    def loudness(volume, **options):
        code = SHOW_SLOT_2 + store(0x9000, 0x3F) + scc_code(0x9800, 0x9880, 0, 253, volume)
        return heard(code, slot2="scc", **options).std()

    full = loudness(15)
    assert loudness(5) == pytest.approx(full / 3, rel=0.02)
    assert loudness(15, scc_volume=50, psg_volume=0) == pytest.approx(full / 2, rel=0.01)


@openmsx.needs_openmsx
def test_the_chips_are_balanced_as_in_openmsx(heard, tmp_path):
    sounds = [
        SHOW_SLOT_1 + store(0x9000, 0x3F) + scc_code(0x9800, 0x9880, 0, 253),
        psg_code({0: 254, 1: 0, 7: 0xB8, 8: 15}),
        psg_code({0: 254, 1: 0, 7: 0xB8, 8: 8}),
        psg_code({6: 16, 7: 0xB7, 8: 15}),
        psg_code({7: 0xBF, 8: 16, 11: 20, 12: 0, 13: 8}),
        CLICKING,
    ]
    ratios = []
    for code in sounds:
        ours = heard(code, mapper="konami-scc").std()
        script = openmsx.recording_script(5, 6)
        openmsx.run(tmp_path, tmp_path / "test.rom", script, "-romtype", "KonamiSCC")
        ratios.append(ours / openmsx.recorded(tmp_path)[0].std())
    assert ratios == pytest.approx([ratios[0]] * len(sounds), rel=0.03)
