"""Our own test disks, from roms/amiga/tests. They check themselves, and pass in FS-UAE too."""

import numpy as np
import pytest

import emu
from machines.core.data import ROMS
from tests.machines import contract
from tests.machines.amiga.bench import LEFT, TOP, colours_of, loudest

RED, GREEN, BLUE, YELLOW, WHITE = 0xF00, 0x0F0, 0x00F, 0xFF0, 0xFFF


def start(name, **options):
    return emu.open(ROMS / "amiga" / "tests" / f"{name}.adz", **options)


def passed(name, **options):
    m = start(name, **options)
    assert (m.run(seconds=10).exit_code, m.output.splitlines()[-1]) == (0, "passed")
    return m


def test_blitter():
    assert (colours_of(passed("blitter").screen) == GREEN).all()


def test_copper():
    expected = np.zeros((568, 720), int)
    expected[TOP + 2 * (64 - 44) : TOP + 2 * (96 - 44)] = BLUE
    # A MOVE takes eight pixels. After a WAIT for slot $60, the first lands at pixel $C4.
    for n, colour in enumerate((RED, GREEN, WHITE)):
        x = LEFT + 2 * (0xC4 - 0x81 + 8 * n)
        expected[TOP + 2 * (128 - 44) : TOP + 2 * (160 - 44), x : x + 16] = colour
    assert np.array_equal(colours_of(passed("copper").screen), expected)


def test_sprites():
    expected = np.zeros((256, 320), int)
    for x, y, colour in ((28, 18, GREEN), (152, 70, GREEN), (60, 100, YELLOW)):
        expected[y : y + 16, x : x + 16] = colour
    expected[:, 160:] = WHITE
    for x, y in ((20, 10), (153, 40)):
        expected[y : y + 16, x : x + 16] = RED
    window = colours_of(passed("sprites").screen)[TOP : TOP + 512 : 2, LEFT : LEFT + 640 : 2]
    assert np.array_equal(window, expected)


def test_sound():
    m = start("sound", separation=100)
    m.run(seconds=10, until_text="playing")
    m.run(seconds=0.2)
    sound = m.run(seconds=0.5, audio=True).audio.astype(float)
    (low, loud), (high, soft) = loudest(sound[:, 0]), loudest(sound[:, 1])
    assert (low, high) == pytest.approx((443.4, 886.7), abs=0.5)
    assert soft / loud == pytest.approx(0.5, abs=0.02)
    assert m.run(seconds=2).exit_code == 0


def test_a_click_waits_until_the_pointer_has_arrived():
    m = start("pointer")
    m.run(seconds=10, until_text="ready")
    for x, y in ((130, 84), (3, 190), (319, 0)):
        m.click(LEFT + 2 * x, TOP + 2 * y)
        m.run(seconds=1.2)
        assert m.output.split()[-2:] == [f"{x:04X}", f"{y:04X}"]


def test_the_contract_holds_while_the_pointer_is_steered():
    def pointing():
        m = start("pointer")
        m._session.click(300, 200, at=0.9)
        return m

    contract.check_contract(pointing)
