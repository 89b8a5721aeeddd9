"""Screen text, decoded registers and the debugger's pictures."""

import pytest

from machines.core.data import ROMS
from machines.msx import v9938
from machines.msx.v9938.names import Register
from tests.machines.msx.v9938.bench import Bench

RED, WHITE = [255, 36, 36], [255, 255, 255]


@pytest.mark.parametrize(("screen", "second_row"), [(40, 40), (80, 80), (1, 0x1820)])
def test_text(screen, second_row):
    bench = Bench(screen)
    bench.poke(second_row + 2, b"caf\x82 \x07")
    assert v9938.text(bench.vdp) == "\n  café"


@pytest.mark.parametrize(("screen", "space"), [(1, 33), (2, 0), (4, 100)])
def test_text_in_a_font_loaded_elsewhere(screen, space):
    bios = (ROMS / "msx/bios.rom").read_bytes()
    font = bios[int.from_bytes(bios[4:6], "little") :][8 * 32 : 8 * 127]  # by CGTABL
    bench = Bench(screen)
    bench.poke(8 * space, font)
    bench.poke(0x1800, bytes(code - 32 + space for code in b"Level 1".ljust(768)))
    assert v9938.text(bench.vdp) == "Level 1"


@pytest.mark.parametrize("screen", [2, 5])
def test_a_picture_has_no_text(screen):
    bench = Bench(screen)
    bench.poke(0, b"pixels" * 1200)
    assert v9938.text(bench.vdp) == ""


def test_registers_are_decoded():
    bench = Bench(7)
    bench.set(Register.NAME_TABLE, 0x3F, 0, 0, 0xF7, 0x1E)
    bench.set(Register.SPRITE_ATTRIBUTES_HIGH, 1)
    bench.start(0x98, dx=300, nx=100, ny=100)
    expected = {
        "mode": "GRAPHIC 6",
        "name table": 0x10000,
        "sprite attribute table": 0xFA00,
        "sprite pattern table": 0xF000,
        "command": "LMMM TIMP (executing)",
        "DX": 300,
    }
    assert expected.items() <= v9938.registers(bench.vdp).items()


def test_beam():
    bench = Bench()
    assert v9938.beam(bench.vdp, (42 + 5) * 228 + 10) == (5, 60)


def test_tiles_and_sprites():
    bench = Bench(2)
    bench.set(Register.COLOUR_TABLE_LOW, 0xFF, 0x03, 0x36, 0x07)
    bench.poke(0x0808, [0x80])
    bench.poke(0x2808, [0xF8])
    bench.poke(0x1B00, [30, 20, 1, 8, 208])
    bench.poke(0x3808, [0x40])
    views = v9938.views(bench.vdp)
    assert views["tiles"]()[64, 8:10].tolist() == [WHITE, RED]
    assert views["sprites"]()[1, 2].tolist() == views["palette"]()[0, 8 * 16].tolist() == RED
    assert [line.split() for line in views["sprite-list"]().splitlines()[1:]] == [
        ["0", "20", "30", "1", "8"]
    ]
    assert "no bitmap pages" in views["pages"]()


def test_pages_are_laid_out_by_command_coordinates():
    bench = Bench(7)
    bench.start(0x50, dx=302, dy=400, colour=15)
    bench.finish()
    pages = v9938.views(bench.vdp)["pages"]()
    assert pages.shape == (512, 512, 3)
    assert pages[400, 302].tolist() == WHITE
    assert pages.any(axis=-1).sum() == 1
