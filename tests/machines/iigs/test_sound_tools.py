import struct

import numpy as np
import pytest

from tests.machines.iigs.bench import DATA, Bench, pitch, sine

SOUND_START_UP, FF_START_SOUND, FF_STOP_SOUND, FF_DONE = 0x0208, 0x0E08, 0x0F08, 0x1408
NS_START_UP, ALLOC_GEN, NOTE_ON, NOTE_OFF = 0x0219, 0x0919, 0x0B19, 0x0C19
WAVE, WORK_AREA = 0x040000, 0x1000
FREQUENCY, RATE = 311, 311 * 1645 / 32  # by Technical Note #37


@pytest.fixture
def sound(bench):
    assert bench.tool(SOUND_START_UP, "H", WORK_AREA) == 0
    return bench


def wave_block(pages, start=WAVE, size_code=1, next_wave=0):
    return struct.pack("<IHHHHIH", start, pages, FREQUENCY, 0x8000, size_code, next_wave, 255)


@pytest.mark.parametrize("size_code", [0, 3, 6])
def test_a_wave_streams_through_the_doc_without_a_break(sound, size_code):
    sound.memory.write(WAVE, sine(40, 125 * 256))
    sound.memory.write(DATA, wave_block(125, size_code=size_code))
    assert sound.tool(FF_START_SOUND, "HI", 0x0301, DATA) == 0
    assert sound.tool(FF_START_SOUND, "HI", 0x0301, DATA) == 0x0815
    assert sound.tool(FF_DONE, "H", 3, result="H") == 0
    samples = sound.listen(2.3)[:, 0].astype(float)
    assert pitch(samples[:80_000]) == pytest.approx(RATE / 40, rel=0.002)
    assert abs(np.diff(samples[4800:80_000])).max() < 0.25 * abs(samples).max()
    assert np.flatnonzero(abs(samples) > 1000)[-1] / 48_000 == pytest.approx(
        32_000 / RATE, abs=0.03
    )
    assert sound.tool(FF_DONE, "H", 3, result="H") == 0xFFFF


def test_a_chain_loops_until_it_is_stopped_and_survives_a_state(sound, tmp_path):
    sound.memory.write(WAVE, sine(32, 0x300))
    sound.memory.write(DATA, wave_block(3, next_wave=DATA))
    sound.tool(FF_START_SOUND, "HI", 0x1001, DATA)
    resumed = Bench.idle(tmp_path)
    resumed.machine.load_state(sound.machine.save_state())
    left, right = resumed.listen(1)[-20_000:].T
    assert pitch(left) == pytest.approx(RATE / 32, rel=0.01)
    assert right.std() < 1
    resumed.tool(FF_STOP_SOUND, "H", 1)
    assert resumed.listen(0.3)[-4800:].std() < 1


def test_errors(bench):
    assert bench.tool(FF_START_SOUND, "HI", 0x0001, DATA) == 0x0812
    assert bench.tool(NS_START_UP, "HI", 150, 0) == 0x1902
    bench.tool(SOUND_START_UP, "H", WORK_AREA)
    assert bench.tool(SOUND_START_UP, "H", WORK_AREA) == 0x0818
    assert bench.tool(FF_START_SOUND, "HI", 0x0F01, DATA) == 0x0813
    assert bench.tool(FF_START_SOUND, "HI", 0x0000, DATA) == 0x0814
    assert bench.tool(0x0908, "IHH", DATA, 0xFF00, 0x101) == 0x0811


def test_the_low_level_routines_reach_sound_ram(sound):
    table = sound.tool(0x0B08, result="I")
    calls = b"".join(
        b"\x22" + (table + offset).to_bytes(3, "little") for offset in (0x0C, 0x14, 0x08)
    )
    sound.execute(calls, e=0, p=0x20, a=0x5A, x=0x4321)
    assert (sound.board.doc.ram[0x4321:0x4323], sound.cpu.a & 0xFF) == (b"ZZ", 0x5A)


@pytest.fixture
def synthesizer(sound):
    """At 100 updates a second, with a routine that counts them."""
    sound.memory.write(WAVE, sine(256, 256) + bytes.fromhex("ee0003 6b"))
    sound.memory.set_word(0x300, 0)
    sound.tool(0x0908, "IHH", WAVE, 0x100, 0x100)
    assert sound.tool(NS_START_UP, "HI", 250, WAVE + 256) == 0
    envelope = struct.pack("<" + "BH" * 3, 127, 0x7F00, 127, 0, 0, 0x0400).ljust(24, b"\0")
    waves = struct.pack("<4Bh4Bh", 70, 1, 0, 0, 0, 127, 1, 0, 0, 12 << 8) + bytes(
        [127, 1, 0, 1, 0, 0]
    )
    sound.memory.write(DATA, envelope + bytes([2, 32, 2, 0, 0, 0, 2, 1]) + waves)
    return sound


@pytest.mark.parametrize("semitone, hertz", [(69, 440), (60, 261.63), (72, 1046.5)])
def test_a_note_sounds_until_it_is_released(synthesizer, semitone, hertz):
    generator = synthesizer.tool(ALLOC_GEN, "H", 64, result="H")
    synthesizer.tool(NOTE_ON, "HHHI", generator, semitone, 127, DATA)
    before = synthesizer.memory.word(0x300)
    assert pitch(synthesizer.listen(1)[:, 0]) == pytest.approx(hertz, rel=0.001)
    assert synthesizer.memory.word(0x300) - before == pytest.approx(100, abs=1)
    synthesizer.tool(NOTE_OFF, "HH", generator, semitone)
    fading = synthesizer.listen(0.6)[:, 0]
    # Four steps an update are 6 dB in 40 ms.
    assert fading[:1920].std() / fading[1920:3840].std() == pytest.approx(2, rel=0.15)
    assert fading[-4800:].std() < 1


def test_generators_are_taken_by_priority(synthesizer):
    assert {synthesizer.tool(ALLOC_GEN, "H", 100, result="H") for _ in range(14)} == set(range(14))
    assert synthesizer.tool(ALLOC_GEN, "H", 50, result="H") == 0x1921
    assert synthesizer.tool(ALLOC_GEN, "H", 100, result="H") == 0  # the oldest
