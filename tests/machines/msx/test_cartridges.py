"""What the self-checking cartridges can't show in openMSX 18, and battery RAM."""

import pytest

import emu
from machines.core.data import ROMS
from tests.machines.msx.images import BANK, STOP, image, output, started, store, word

KIB = 1024
SLOTS = 0xA8
CARTRIDGE_IN_PAGES_0_TO_2 = 0xD5


def banks_after(tmp_path, mapper, writes, size=512 * KIB):
    """The banks from 0000h to A000h. The program is at the start of every 16 KB."""
    code = "f3" + output(SLOTS, CARTRIDGE_IN_PAGES_0_TO_2)
    code += "".join(store(*write) for write in writes) + STOP
    content = bytearray(image(code) * (size // (2 * BANK)))
    content[BANK - 1 :: BANK] = (
        number // (size // (256 * BANK) or 1) for number in range(size // BANK)
    )
    machine = started(tmp_path, content, mapper=mapper)
    machine.run(seconds=0.5)
    return list(machine.memory["cpu"][BANK - 1 : 6 * BANK : BANK])


@pytest.mark.parametrize(
    ("mapper", "writes", "banks"),
    [
        ("konami", [(0x6000, 18), (0x8000, 5), (0xA000, 6)], [0, 18, 0, 18, 5, 6]),
        ("konami-scc", [(0x9000, 5), (0xB000, 6)], [5, 6, 0, 1, 5, 6]),
        ("neo8", [(0x5000, 7), (0x1800, 8), (0xA800, 9), (0x7800, 3)], [7, 8, 0, 9, 0, 3]),
        ("neo16", [(0x5000, 7), (0x7000, 3), (0x7800, 9)], [14, 15, 0, 1, 6, 7]),
        ("r-type", [(0x7000, 0x1A)], [0xFF, 0xFF, 46, 47, 36, 37]),
        ("ascii16x", [(0xA000, 4), (0x3000, 3)], [6, 7, 8, 9, 6, 7]),
    ],
)
def test_windows(tmp_path, mapper, writes, banks):
    assert banks_after(tmp_path, mapper, writes) == banks


@pytest.mark.parametrize(
    ("mapper", "writes"), [("ascii16x", [(0x7100, 2)]), ("neo16", [(0x7000, 2), (0x7001, 1)])]
)
def test_banks_above_255(tmp_path, mapper, writes):
    assert banks_after(tmp_path, mapper, writes, 8192 * KIB)[4] == 0x102 * 2 // 4


@pytest.mark.parametrize("name", ["ascii8-sram", "ascii16-sram"])
@pytest.mark.parametrize("is_named", [True, False])
def test_battery_ram_outlasts_a_run(name, is_named):
    """Unless the mapper is named, the SRAM appears at the first write."""
    counts = []
    for write in ("overlay", "overlay", "discard", "overlay"):
        options = {"mapper": name} if is_named else {}
        with emu.open(ROMS / f"msx/tests/{name}.rom", write=write, **options) as machine:
            machine.run(seconds=1)
            counts.append(machine.memory["sram"][0])
    first = counts[0]
    assert [counts[1], counts[3]] == [first + 1, first + 2]


def test_koei_has_four_banks_of_sram(tmp_path):
    writes = "".join(store(0x7000, 0x10 + bank) + store(0x8000, bank) for bank in range(4))
    machine = started(
        tmp_path, image(output(SLOTS, 0xD4) + writes + STOP, 128 * KIB), mapper="koei"
    )
    machine.run(seconds=0.5)
    assert list(machine.memory["sram"][::BANK]) == [0, 1, 2, 3]


def test_a_second_file_goes_into_slot_2(tmp_path):
    second = tmp_path / "second.rom"
    second.write_bytes(image(output(0x2C, 7)))
    assert started(tmp_path, image("c9"), second).run(seconds=1).exit_code == 7
    with pytest.raises(emu.Error, match="two cartridge slots"):
        started(tmp_path, image(), second, second)


def test_a_second_rom_without_a_header_needs_its_mapper_named(tmp_path):
    second = tmp_path / "data.rom"
    second.write_bytes(b"data" * 2048)
    with pytest.raises(emu.Error, match="mapper2="):
        started(tmp_path, image(), second)
    assert started(tmp_path, image(), second, mapper2="plain").memory["rom2"][0] == ord("d")


def test_a_rom_for_page_2_is_started_once(tmp_path):
    count = f"21{word(0xE000)} 34 c9"
    machine = started(tmp_path, image(count, init=0x8010))
    machine.memory["ram"][0x2000] = 0
    machine.run(seconds=1)
    assert machine.memory["cpu"][0xE000] == 1


def test_an_image_too_large_for_its_mapper_is_refused(tmp_path):
    with pytest.raises(emu.Error, match="plain mapper holds 64 KB, not 128 KB"):
        started(tmp_path, image(size=128 * KIB), mapper="plain")
