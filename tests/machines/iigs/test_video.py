import numpy as np
import pytest

import emu
from machines.iigs.video.vgc import LEFT, TOP
from tests.machines.iigs.bench import PROGRAMS, Bench

# From Technical Note #63.
DEEP_RED, PURPLE, MEDIUM_BLUE, ORANGE, GREEN, WHITE = 0xD03, 0xD2D, 0x22F, 0xF60, 0x1D0, 0xFFF
DARK_BLUE = 0x009
MAIN, AUXILIARY = 0xE00000, 0xE10000


def apple2_screen(bench):
    return bench.picture()[TOP : TOP + 192, LEFT + 40 : LEFT + 600]


def test_super_hires_modes_and_a_change_in_mid_frame():
    bench = Bench(emu.open(PROGRAMS / "display.system"))
    bench.machine.run(seconds=0.5)
    picture = bench.picture()
    assert picture.shape == (240, 704)
    red, green = 0xF00, 0x0F0
    bands = {
        range(50): np.repeat([red, 0, red, 0xBBB], 2),
        range(50, 100): [0x888, 0xDDD, 0, 0x444, 0x888, 0xDDD, 0x222, 0x777],
        range(100, 150): np.repeat([red, red, red, 0xBBB], 2),
        range(151, 192): np.repeat([green, 0, green, 0xBBB], 2),
    }
    for lines, pattern in bands.items():
        for line in lines:
            assert list(picture[TOP + line, LEFT:-LEFT]) == list(pattern) * 80
    assert set(picture[: TOP + 149, :LEFT].flat) == {DEEP_RED}
    assert set(picture[TOP + 153 : TOP + 191, -LEFT:].flat) == {GREEN}


def test_the_border_changes_within_a_line(bench):
    bench.poke(CYAREG=0)
    bench.execute(bytes.fromhex("1a 290f 8d34c0 80f8"))  # a new colour every 11 cycles
    top_row = bench.picture()[0]
    edges = np.flatnonzero(np.diff(top_row))
    assert set(np.diff(edges)) == {11 * 16}


@pytest.mark.parametrize("wide", [False, True])
def test_text(bench, wide):
    bench.core.console.start(80 if wide else 40)
    bench.poke(TBCOLOR=0x92)
    bench.memory.write(MAIN + 0x428, b"\xd4\x14")  # row 8: T, then an inverse T
    cells = apple2_screen(bench)[64:72, :: 1 if wide else 2]
    normal, inverse = (cells[:, x : x + 7] for x in ((7, 21) if wide else (0, 7)))
    assert ["".join(".#"[int(dot == ORANGE)] for dot in row) for row in normal[:2]] == [
        ".#####.",
        "...#...",
    ]
    assert np.array_equal(normal == ORANGE, inverse == DARK_BLUE)
    assert bench.machine.text.split("\n")[8] == (" T T" if wide else "TT")


def test_lores_with_mixed_text(bench):
    bench.poke(TXTCLR=0, MIXSET=0, LORES=0, CLR80VID=0)
    bench.memory.set_byte(MAIN + 0x401, 0xC9)
    screen = apple2_screen(bench)
    assert (set(screen[:4, 14:28].flat), set(screen[4:8, 14:28].flat)) == ({ORANGE}, {GREEN})
    assert set(screen[160:].flat) == {MEDIUM_BLUE}


@pytest.mark.parametrize(
    "pair, colour",
    [("552a", PURPLE), ("2a55", GREEN), ("d5aa", MEDIUM_BLUE), ("aad5", ORANGE), ("7f7f", WHITE)],
)
def test_hires_colours_on_page_2(bench, pair, colour):
    bench.poke(TXTCLR=0, HIRES=0, CLR80COL=0, CLR80VID=0, TXTPAGE2=0)
    bench.memory.write(MAIN + 0x4480, bytes.fromhex(pair) * 20)  # line 9
    screen = apple2_screen(bench)
    assert set(screen[9, 2:-2]) == {colour}
    assert not screen[8].any()


@pytest.mark.parametrize(
    "four, colour", [("08112244", DEEP_RED), ("11224408", DARK_BLUE), ("4c193366", ORANGE)]
)
def test_double_hires_colours(bench, four, colour):
    bench.poke(TXTCLR=0, HIRES=0, SET80VID=0)
    bench.memory.write_io(0xC05E, 0)
    data = bytes.fromhex(four) * 20
    bench.memory.write(AUXILIARY + 0x2000, data[::2])
    bench.memory.write(MAIN + 0x2000, data[1::2])
    assert set(apple2_screen(bench)[0, 4:-4]) == {colour}
    bench.poke(NEWVIDEO=0x21)
    assert set(apple2_screen(bench)[0]) == {0, WHITE}
