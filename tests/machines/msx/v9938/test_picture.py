"""What still scenes can't show: changes within a frame and from frame to frame."""

import numpy as np
import pytest

from machines.msx.v9938.names import EO, IE0, IE1, IL, LN, Port, Register, Status
from tests.machines.msx.v9938.bench import FRAME, LINE, Bench

BLACK, RED, WHITE = 0x000000, 0xFF2424, 0xFFFFFF  # codes 1, 8 and 15 after a reset
LEFT, TOP = 12, 24  # of 192 lines in the picture
PAGE = 0x8000


def bitmap(screen=5):
    """Page 0 is red and page 1 white, in a black border, with no sprites."""
    bench = Bench(screen)
    bench.set(Register.BACKDROP, 0x01, 0x0A)
    bench.vdp.vram[:] = (b"\x88" * PAGE + b"\xff" * PAGE) * 2
    bench.wait(FRAME)
    return bench


def finished(bench):
    bench.wait_for(-30)
    return bench.shown()


def test_a_page_flip_shows_from_the_beam_on():
    bench = bitmap()
    bench.wait_for(100, tick=258 + 4 * 60)
    bench.set(Register.NAME_TABLE, 0x3F)
    display = finished(bench)[TOP : TOP + 192, LEFT : LEFT + 256].ravel()
    assert list(display) == [RED] * (100 * 256 + 60) + [WHITE] * (92 * 256 - 60)


def test_a_palette_write_shows_from_the_beam_on():
    bench = bitmap()
    bench.set(Register.PALETTE_POINTER, 8)
    bench.wait_for(10, tick=258 + 4 * 90)
    bench.out(Port.PALETTE, 0x07, 0x00)
    assert list(finished(bench)[TOP + 10, LEFT + 89 : LEFT + 91]) == [RED, 0x0000FF]


def test_blanking_waits_for_the_next_line():
    bench = bitmap()
    bench.wait_for(10, tick=600)
    bench.set(Register.MODE_1, 0)
    assert list(finished(bench)[TOP + 10 : TOP + 12, LEFT + 255]) == [RED, BLACK]


def test_one_wide_line_widens_its_frame_only():
    bench = bitmap()
    bench.vdp.vram[51 * 128] = 0x8F
    bench.wait_for(50, tick=600)
    bench.set_screen(7)
    bench.set_screen(5)
    picture = finished(bench)
    assert picture.shape == (240, 560)
    assert list(picture[TOP + 51, 2 * LEFT - 1 : 2 * LEFT + 3]) == [BLACK, RED, WHITE, RED]
    for y in (TOP + 50, TOP + 52):
        assert list(picture[y]) == [BLACK] * 24 + [RED] * 512 + [BLACK] * 24
    assert bench.frame().shape == (240, 280)


def test_interlace_weaves_the_even_page_above_the_odd():
    bench = bitmap()
    bench.set(Register.NAME_TABLE, 0x3F)
    bench.set(Register.MODE_3, IL | EO)
    bench.wait(FRAME)
    for _ in range(2):
        bench.wait(FRAME)
        column = bench.frame()[:, 100]
        assert list(column) == [BLACK] * 48 + [RED, WHITE] * 192 + [BLACK] * 48


def colours_by_frame(bench, x, count):
    seen = []
    for _ in range(count):
        bench.wait(FRAME)
        seen.append(bench.shown()[TOP, x])
    return seen


def test_blinking_alternates_pages():
    bench = bitmap()
    bench.set(Register.NAME_TABLE, 0x3F)
    bench.set(Register.BLINK_PERIOD, 0x12)
    assert colours_by_frame(bench, 100, 40) == [RED] * 10 + [WHITE] * 20 + [RED] * 10


def test_80_column_text_blinks():
    bench = Bench(80)
    bench.set(Register.COLOUR_TABLE_LOW, 0x47, 0x04)
    bench.set(Register.BACKDROP, 0xF1)
    bench.vdp.vram[0x1000] = 0x80
    bench.wait(FRAME)
    bench.set(Register.BLINK_COLOURS, 0xF8, 0x21)
    assert colours_by_frame(bench, 2 * (LEFT + 9), 30) == [RED] * 20 + [BLACK] * 10


def test_overscan_fills_the_borders():
    bench = bitmap()
    for _ in range(2):
        bench.wait_for(100)
        bench.set(Register.MODE_3, LN)
        bench.wait_for(200)
        bench.set(Register.MODE_3, 0)
    assert np.all(finished(bench)[:, 100] == RED)


def test_a_sprite_moved_in_mid_frame_shows_twice():
    bench = bitmap()
    bench.set(Register.SPRITE_ATTRIBUTES_LOW, 0xEF, 0x10, 0x01, 0x08)
    bench.poke(0x7400, [15] * 8)
    bench.poke(0x7600, [9, 40, 0, 0, 216])
    bench.wait_for(-10)
    steps = [(50 * LINE, Port.CONTROL, 0x00), (12, Port.CONTROL, 0x76), (12, Port.VRAM, 99)]
    bench.play(steps)
    rows = np.flatnonzero(finished(bench)[:, LEFT + 40] == WHITE) - TOP
    assert list(rows) == [*range(10, 18), *range(100, 108)]


@pytest.mark.parametrize(
    ("register", "value", "status", "tick"),
    [
        (Register.MODE_1, IE0, Status.FRAME, (42 + 192) * 1368 + 202),
        (Register.MODE_0, IE1, Status.LINE, 42 * 1368 + 258 + 1024),
    ],
)
def test_an_interrupt_is_announced_and_lasts_until_read(register, value, status, tick):
    bench = Bench()
    bench.set(register, value)
    while not bench.vdp.interrupt:
        bench.wait(bench.vdp.next_event - bench.board.cycles)
    assert bench.board.cycles == -(-tick // 6)
    bench.wait(FRAME)
    assert bench.vdp.interrupt
    bench.status(status)
    assert not bench.vdp.interrupt


def test_enabling_a_pending_interrupt_stops_the_cpu():
    bench = Bench()
    bench.wait(FRAME)
    bench.board.deadline = 2 * FRAME
    bench.set(Register.MODE_1, IE0)
    assert bench.vdp.interrupt
    assert bench.board.deadline <= bench.board.cycles
