import numpy as np
import pytest

import emu
from machines.amiga.memory import EXTENDED_ROM_BASE
from tests.machines.amiga.bench import Bench, disk, rom

# A resident module's tag, which points at itself.
EXTENSION = rom(b"\x4a\xfc" + (EXTENDED_ROM_BASE + 8).to_bytes(4))


def start(folder, **files):
    (folder / "roms").mkdir()
    for name, content in files.items():
        (folder / "roms" / name).write_bytes(content)
    (folder / "disk.adf").write_bytes(disk())
    return emu.open(folder / "disk.adf", firmware=folder / "roms")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"AMIROMTYPE1" + bytes(256 * 1024), "encrypted"),
        (rom()[:100_000], "not a whole ROM"),
        (bytes(256 * 1024), "isn't a Kickstart"),
        (rom(b"AROS"), "half of AROS"),
        (EXTENSION, "only a ROM's extension"),
        (rom().replace(b"\0\xfc\0\x08", b"\0\x20\0\x08"), "doesn't start in the A500's ROM"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_rom_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(emu.Error, match=cause):
        start(tmp_path, kick=content)


def test_two_halves_find_their_places_by_content(tmp_path):
    m = start(tmp_path, a=EXTENSION, b=rom(b"AROS"), notes=b"text")
    memory = m.memory["cpu"]
    assert (memory[0xE00008:0xE0000A], memory[0xF80008:0xF8000C]) == (b"\x4a\xfc", b"AROS")


def test_an_image_for_an_eprom_is_put_in_order(tmp_path):
    swapped = np.frombuffer(rom(), np.uint16).byteswap().tobytes()
    assert start(tmp_path, kick=swapped).registers["pc"] == 0xFC0008


def test_a_damaged_rom_gets_a_notice(tmp_path, capsys):
    start(tmp_path, kick=rom()[:-1] + b"?")
    assert "checksum" in capsys.readouterr().err


def test_the_memory_map(tmp_path):
    bench = Bench(tmp_path, chip=512, slow=512)
    memory = bench.m.memory["cpu"]
    memory[0x100], memory[0xC00100] = 1, 2
    assert [memory[address] for address in (0x80100, 0xC00100, 0x200100)] == [1, 2, 0]
    bench.write(INTENA=0x8123)
    assert memory[0xC8F01C:0xC8F01E] == b"\x01\x23"  # past slow RAM the chips show through


@pytest.mark.parametrize(("size", "code"), [(512, 4), (2048, 6), (8192, 0)])
def test_fast_ram_waits_to_be_configured(tmp_path, size, code):
    bench = Bench(tmp_path, fast=size)
    read_type = (0x1039, 0x00E8, 0x0000, 0x1239, 0x00E8, 0x0002)  # move.b to d0 and d1
    configure = (0x13FC, 0x0020, 0x00E8, 0x0048)
    store = (0x11FC, 0x0055, 0x0100, 0x13FC, 0x0055, 0x0020, 0x0100)
    bench.execute(0x2000, *read_type, *configure, *store, 0x60FE)
    bench.wait(1000)
    assert (bench.board.cpu.r[0], bench.board.cpu.r[1]) == (0xE0, code << 4)
    assert bench.board.fast[0x100] == 0x55
