import pytest

import emu
from machines.iigs.sound.doc import Control, Mode, Register
from machines.iigs.switches import Io
from tests.machines.iigs.bench import PROGRAMS, pitch, sine

SLOT_RATE = 7_159_090 / 8


def write(bench, register, value):
    bench.poke(SOUNDCTL=0, SOUNDADRL=register, SOUNDDATA=value)


def read(bench, register):
    bench.poke(SOUNDCTL=0, SOUNDADRL=register)
    bench.memory.read_io(Io.SOUNDDATA)
    bench.poke(SOUNDADRL=0)
    return bench.memory.read_io(Io.SOUNDDATA)


def play(bench, oscillator, frequency, control=0, page=0, size=0, volume=200):
    for register, value in {
        Register.FREQUENCY_LOW: frequency, Register.FREQUENCY_HIGH: frequency >> 8,
        Register.VOLUME: volume, Register.POINTER: page, Register.SIZE: size,
        Register.CONTROL: control,
    }.items():  # fmt: skip
        write(bench, register + oscillator, value)


def halted(bench, *oscillators):
    return [read(bench, Register.CONTROL + each) & Control.HALT for each in oscillators]


@pytest.fixture
def doc(bench):
    bench.board.doc.ram[:0x1000] = sine(256, 0x1000)
    bench.cpu.irq_disable = True
    return bench


def test_the_tone_programs_pitch_and_stereo():
    machine = emu.open(PROGRAMS / "tone.system")
    machine.run(seconds=0.3)
    left, right = machine.run(seconds=1, audio=True).audio.T
    assert (pitch(left), pitch(right)) == pytest.approx((660, 440), abs=0.2)


@pytest.mark.parametrize(
    "enabled, size, resolution", [(32, 0, 0), (8, 0, 2), (1, 2, 5), (20, 4, 4)]
)
def test_the_rate_follows_the_data_sheet(doc, enabled, size, resolution):
    write(doc, Register.ENABLE, 2 * (enabled - 1))
    play(doc, 0, 1500, size=size << 3 | resolution)
    tables = SLOT_RATE / (enabled + 2) * 1500 / 2 ** (17 + resolution)
    assert pitch(doc.listen(0.5)[:, 0]) == pytest.approx(tables * 2**size, rel=0.001)


@pytest.mark.parametrize("stereo, sides", [("auto", [1, 1]), ("on", [0, 1]), ("off", [1, 1])])
def test_channel_0_alone(tmp_path, doc, stereo, sides):
    bench = type(doc).idle(tmp_path, stereo=stereo)
    bench.board.doc.ram[:256] = sine(256, 256)
    play(bench, 0, 1000)
    assert list(bench.listen(0.2).std(axis=0) > 100) == sides


def test_one_shot_and_a_zero_halt_and_interrupt_in_order(doc):
    doc.board.doc.ram[0x180] = 0
    play(doc, 7, 512, Mode.ONE_SHOT | Control.INTERRUPT_ENABLE)  # 9.7 ms
    play(doc, 3, 512, Mode.FREE_RUN | Control.INTERRUPT_ENABLE, page=1)
    play(doc, 9, 512, Mode.FREE_RUN)
    doc.machine.run(seconds=0.007)
    assert halted(doc, 7, 3, 9) == [0, 1, 0]
    doc.machine.run(seconds=0.004)
    assert halted(doc, 7, 3, 9) == [1, 1, 0]
    assert doc.cpu.irq
    assert [read(doc, Register.INTERRUPT) & 0xBE for _ in range(3)] == [
        3 << 1,
        7 << 1,
        0x80 | 7 << 1,
    ]
    assert not doc.cpu.irq


def test_swap_mode_takes_turns(doc):
    play(doc, 5, 512, Mode.SWAP | Control.HALT)
    play(doc, 4, 512, Mode.SWAP)
    doc.machine.run(seconds=0.005)
    turns = []
    for _ in range(4):
        turns.append(halted(doc, 4, 5))
        doc.machine.run(seconds=0.0097)
    assert turns == [[0, 1], [1, 0]] * 2


def test_sync_restarts_the_oscillator_below(doc):
    play(doc, 1, 1300)
    play(doc, 2, 1000, Mode.SYNC, volume=0)
    assert pitch(doc.listen(0.5)[:, 0]) == pytest.approx(SLOT_RATE / 34 * 1000 / 2**17, rel=0.005)


def test_an_odd_oscillator_modulates_the_next(doc):
    doc.board.doc.ram[0x100:0x200] = b"\x33" * 256
    play(doc, 1, 100, Mode.SYNC, page=1)
    assert doc.listen(0.2).std() < 1
    assert read(doc, Register.VOLUME + 2) == 0x33


def test_reads_through_the_glu_lag_by_one(doc):
    doc.board.doc.ram[0x1234:0x1237] = b"abc"
    doc.poke(SOUNDCTL=0x60, SOUNDADRL=0x34, SOUNDADRH=0x12)
    assert bytes(doc.memory.read_io(Io.SOUNDDATA) for _ in range(4))[1:] == b"abc"


def test_the_speaker_rings_the_bell_at_1_khz(bench):
    bench.jsr(0xFF3A, seconds=0)
    assert pitch(bench.listen(0.15)[:, 0]) == pytest.approx(1000, rel=0.12)
