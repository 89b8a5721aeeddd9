"""The timer, the interrupt controller and the small devices, against their data sheets."""

import random

import numpy as np
import pytest

from machines.core.records import memory_of
from machines.pc import pic, pit
from tests.machines.pc.bench import Bench


def programmed(mode, count, bcd=False):
    counter = pit.Counter()
    pit.control(counter, 0x30 | mode << 1 | bcd)
    for byte in count.to_bytes(2, "little"):
        pit.write(counter, byte)
    return counter


def wave(counter, clocks):
    levels = ""
    for _ in range(clocks):
        pit.advance(counter, counter.time + 1)
        levels += "_#"[counter.out]
    return levels


@pytest.mark.parametrize(
    ("mode", "count", "expected"),
    [
        (0, 4, "____########"),
        (1, 3, "___#########"),
        (2, 3, "##_##_##_##_"),
        (3, 4, "##__##__##__"),
        (3, 5, "###__###__##"),
        (4, 3, "###_########"),
        (5, 3, "###_########"),
    ],
)
def test_the_timers_modes(mode, count, expected):
    counter = programmed(mode, count)
    if mode in (1, 5):
        assert wave(counter, 5) == "#####"
        pit.set_gate(counter, False)
        pit.set_gate(counter, True)
    assert wave(counter, 12) == expected


def test_the_timer_counts_in_decimal_and_latches():
    counter = programmed(0, 0x1000, bcd=True)
    pit.advance(counter, 3)
    pit.control(counter, 0)
    pit.advance(counter, 1002)
    assert [pit.read(counter) for _ in range(4)] == [0x98, 0x09, 0x99, 0x99]


@pytest.mark.parametrize("seed", range(40))
def test_a_long_step_of_the_timer_equals_many_short_ones(seed):
    dice = random.Random(seed)
    setup = dice.randrange(6), dice.randint(1, 20), dice.random() < 0.3
    leaping, walking = programmed(*setup), programmed(*setup)
    for _ in range(6):
        clocks, gate, before = (
            dice.randrange(90),
            dice.random() < 0.7,
            "_#"[walking.out],
        )
        rises = pit.advance(leaping, leaping.time + clocks)
        assert rises == (before + wave(walking, clocks)).count("_#")
        assert memory_of(leaping) == memory_of(walking)
        for counter in (leaping, walking):
            pit.set_gate(counter, gate)


def test_interrupts_nest_by_priority():
    chip = pic.Pic()
    for address, value in ((0, 0x13), (1, 0x08), (1, 0x09), (1, 0x40)):
        pic.write(chip, address, value)
    for irq in (6, 3, 1):
        pic.set_line(chip, irq, True)
    assert pic.acknowledge(chip) == 0x09
    assert pic.pending(chip) == pic.NONE
    pic.set_line(chip, 0, True)
    assert pic.acknowledge(chip) == 0x08
    for _ in range(2):
        pic.write(chip, 0, 0x20)
    assert pic.acknowledge(chip) == 0x0B
    pic.write(chip, 0, 0x20)
    assert pic.pending(chip) == pic.NONE
    assert pic.read(chip, 0) == 0x40


def spectrum(pc):
    samples = pc.machine.run(seconds=1, audio=True).audio[:48000, 0]
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 48000))


def test_a_tone_has_its_pitch_and_no_aliases(pc):
    pc.out((0x43, 0xB6), (0x42, 238, 0), (0x61, 0x43))
    levels = spectrum(pc)
    assert levels.argmax() == round(1193182 / 238)
    assert levels[100:4900].max() < levels.max() / 300


def test_pulse_width_modulation_is_heard(pc):
    """One-shots of two widths in turn, 16 of each, make a low tone under the carrier."""
    pc.out((0x43, 0x90), (0x61, 0x43))
    # cli; again: inc bx; mov al,bl; and al,10h; shl al,1; add al,4; out 42h,al; mov cx,12; loop $
    pc.start(bytes.fromhex("fa 43 88d8 2410 d0e0 0404 e642 b90c00 e2fe ebee"))
    levels = spectrum(pc)
    tone, carrier = levels[100:3000].argmax() + 100, levels[10_000:].argmax() + 10_000
    assert carrier == pytest.approx(32 * tone, rel=0.04)
    assert levels[tone] > 100 * np.median(levels)


def test_a_joystick_sets_the_length_of_its_pulse(pc):
    def counted():
        # cli; out dx,al; again: inc cx; in al,dx; test al,1; jnz again; sti
        return pc.execute(bytes.fromhex("fa ee 41 ec a801 75fa fb"), dx=0x201, cx=0)["cx"]

    centre = counted()
    pc.machine.hold("joy1.right+joy2.fire")
    assert counted() == pytest.approx(2 * centre, rel=0.1)
    assert pc.read_port(0x201) >> 4 == 0b1011


@pytest.mark.parametrize(("clock", "hertz"), [("4.77", 4.77e6), ("9.54", 9.54e6)])
def test_the_clock_option_changes_the_cpu_alone(tmp_path, clock, hertz):
    pc = Bench(tmp_path, clock=clock)
    cycles, frames, ticks = (
        pc.machine.cycles,
        pc.machine.frames,
        pc.call(0x1A, ax=0)["dx"],
    )
    pc.machine.run(seconds=10)
    assert pc.machine.cycles - cycles == pytest.approx(10 * hertz, rel=0.002)
    assert pc.machine.frames - frames in (599, 600)
    assert pc.call(0x1A, ax=0)["dx"] - ticks in (182, 183)
