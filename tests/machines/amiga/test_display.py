"""Denise's modes and Agnus's beam, against the Hardware Reference Manual."""

import pytest

from machines.amiga.registers import SET, Bplcon0, Dma, Register
from tests.machines.amiga.bench import COPPER_LIST, LEFT, PLANES, TOP, Bench, colours_of

RED, GREEN, BLUE, WHITE = 0xF00, 0x0F0, 0x00F, 0xFFF


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_five_planes_choose_among_32_colours(bench):
    colours = {entry: 0x111 * (entry & 15) ^ entry >> 4 for entry in range(32)}
    assert bench.show(list(range(32)), colours)[:32] == list(colours.values())


def test_the_window_has_its_place_and_size(bench):
    bench.show([1] * 320, {0: BLUE, 1: WHITE})
    picture = colours_of(bench.m.screen)
    assert picture.shape == (568, 720)
    assert (picture[TOP : TOP + 400, LEFT : LEFT + 640] == WHITE).all()
    assert (picture == WHITE).sum() == 400 * 640


def test_high_resolution(bench):
    line = bench.show([1, 2, 0, 3] * 160, {1: RED, 2: GREEN, 3: BLUE}, hires=True)
    assert line == [RED, GREEN, 0, BLUE] * 160


def test_the_sixth_plane_halves_the_brightness(bench):
    assert bench.show([1, 33], {1: 0xF84})[:2] == [0xF84, 0x742]


def test_hold_and_modify(bench):
    line = bench.show([0x15, 1, 0x2A, 0x3B, 0x1C], {0: 0x700, 1: 0x123}, Bplcon0.HOMOD)
    assert line[:5] == [0x705, 0x123, 0xA23, 0xAB3, 0xABC]


@pytest.mark.parametrize(("bplcon2", "in_front"), [(0x00, RED), (0x40, GREEN)])
def test_dual_playfield(bench, bplcon2, in_front):
    colours = {1: RED, 9: GREEN, 10: BLUE}
    line = bench.show([1, 2, 3, 8], colours, Bplcon0.DBLPF, BPLCON2=bplcon2)
    assert line[:4] == [RED, GREEN, in_front, BLUE]


def test_odd_and_even_planes_scroll_apart(bench):
    line = bench.show([3], {1: RED, 2: GREEN}, BPLCON1=0xF3)
    assert (line.index(RED), line.index(GREEN)) == (3, 15)


@pytest.mark.parametrize(
    ("before", "after", "wait", "starts"),
    [
        (5, 4, 0x70, [85, 101, 116, 132]),
        (6, 5, 0x70, [86, 117, 133, 149]),
        (7, 6, 0x70, [87, 102, 118, 134]),
        (6, 10, 0x70, [86, 106, 122, 138]),
        (9, 8, 0x72, [89, 105, 120, 136]),
    ],
)
def test_a_new_scroll_value_catches_the_word_that_is_waiting(bench, before, after, wait, starts):
    """Zoomers drop pixels this way. A word whose new moment has passed is lost. FS-UAE agrees."""
    bench.show([1, *[0] * 15] * 20, {1: WHITE}, planes=4)
    change = (128 << 8 | wait | 1, 0xFFFE, Register.BPLCON1, after)
    bench.store(COPPER_LIST + 4 * 8, Register.BPLCON1, before, *change, 0xFFFF, 0xFFFE)
    bench.m.run(frames=2)
    line = colours_of(bench.m.screen)[200, LEFT::2]
    assert [x for x in range(80, 160) if line[x] == WHITE][:4] == starts


def test_an_early_colour_begins_in_the_right_border_of_the_line_before(bench):
    bench.show([0], {}, planes=1)
    change = (128 << 8 | 1, 0xFFFE, Register.COLOR00, RED)
    bench.store(COPPER_LIST, Register.COLOR00, BLUE, *change, 0xFFFF, 0xFFFE)
    bench.m.run(frames=2)
    picture = colours_of(bench.m.screen)
    assert (picture[:198] == BLUE).all() and (picture[200:] == RED).all()
    assert picture[198:200].tolist() == [[BLUE] * 706 + [RED] * 14] * 2


def test_interlace_weaves_two_fields(bench):
    bench.write(BPLCON0=Bplcon0.LACE)
    for _ in range(4):
        bench.m.run(frames=1)
        bench.write(COLOR00=RED if bench.read("VPOSR") & 0x8000 else BLUE)
    assert list(colours_of(bench.m.screen)[100:104, 300]) == [RED, BLUE, RED, BLUE]


@pytest.mark.parametrize(
    ("options", "identity", "slots", "rows"),
    [
        ({}, 0x20, 313 * 227, 568),
        ({"chip": 512}, 0x00, 313 * 227, 568),
        ({"video": "ntsc"}, 0x30, 263 * 227.5, 480),
    ],
)
def test_frames(tmp_path, options, identity, slots, rows):
    bench = Bench(tmp_path, **options)
    bench.m.run(frames=1)
    start = bench.board.agnus.line_start
    bench.m.run(frames=2)
    assert bench.board.agnus.line_start - start == 2 * 2 * slots
    assert (bench.read("VPOSR") >> 8 & 0x7F, len(bench.m.screen)) == (identity, rows)


@pytest.mark.parametrize(
    ("planes", "hires", "least", "most"),
    [(0, False, 0.97, 1), (4, False, 0.97, 1), (6, False, 0.76, 0.8), (4, True, 0.53, 0.57)],
)
def test_bitplanes_take_time_from_the_cpu(bench, planes, hires, least, most):
    """Six planes take half of the CPU's slots, and four in high resolution all, while they are
    fetched: for 160 slots in 227, on 200 lines in 313."""
    if planes:
        bench.show([0], {}, planes=planes, hires=hires)
    bench.execute(0x2000, 0x5280, *[0x4E71] * 19, 0x60D6)  # addq.l, NOPs and bra: 94 cycles
    bench.wait(2 * 313 * 227 * 10)
    assert least <= bench.board.cpu.r[0] * 94 / (2 * 313 * 227 * 10) <= most


def test_views(bench):
    bench.store(0x3000, 0x5060, 0x5200, 0xFFFF, 0, 0, 0xFFFF, 0, 0)
    bench.point(Register.SPR0PTH, 0x3000)
    bench.show([1, 0, 3], {1: RED, 17: GREEN, 18: BLUE})
    bench.write(DMACON=SET | Dma.SPREN)
    views = bench.machine.views()
    listing = views["copper"]().splitlines()
    assert listing[0] == f"001000  00e0 0001  move ${PLANES >> 16:04x},BPL1PTH"
    assert listing[-1].endswith("end")
    assert list(views["bitplanes"]()[0, [0, 1, 2, 324, 326], 0]) == [255, 0, 255, 0, 255]
    assert list(colours_of(views["sprites"]())[:2, 0]) == [GREEN, BLUE]
    assert colours_of(views["palette"]())[0, 16] == RED
    assert bench.machine.chips()["denise"]["mode"] == "2 planes"
