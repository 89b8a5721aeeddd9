import random
import shutil

import pytest

import emu
from machines.core.data import ROMS
from machines.msx.cartridges.kinds import KINDS
from tests.machines import contract
from tests.machines.msx.images import STOP, image, output, started, store
from tests.machines.msx.openmsx import C_BIOS, needs_c_bios

RESULT = 0xE000


def random_writes(chance, count):
    """To every port but those that end the run or move the program, and all over a cartridge."""
    ports = [*range(0x98, 0x9C), 0xA0, 0xA1] * 20 + list(range(0xFF))
    ports = [port for port in ports if port not in (0x2C, 0x2D, 0xA8)]
    for _ in range(count):
        port, value = chance.choice(ports), chance.randrange(256)
        yield output(port, value) + f"db{port:02x}"
        place = chance.choice([0x9000, 0x9880, 0x98E0, 0xB8A0, 0xBFF0, chance.randrange(0xBFF0)])
        yield store(place + chance.randrange(16), chance.choice([0x3F, 0x80, 0x20, value]))


def in_ram(folder, code, **options):
    """It runs the code at C000h over and over, with the cartridge in the other pages."""
    machine = started(folder, image(size=64 * 1024), **options)
    program = bytes.fromhex(code + "c300c0")
    machine.memory["ports"][0xA8] = 0xD5
    machine.memory["ram"][: len(program)] = program
    machine._session.board.slots.secondary = 0xAA
    machine._session.machine.restored()
    machine.registers["pc"] = 0xC000
    return machine


@pytest.mark.parametrize(
    "options", [{"mapper": "konami-scc"}, {"mapper": "scc-i", "model": "msx1"}]
)
def test_contract_under_random_writes(tmp_path, options):
    code = "".join(random_writes(random.Random(1), 600)) + "010008 0b 78 b1 20fb"
    contract.check_contract(lambda: in_ram(tmp_path, code, **options))


def test_contract_with_the_demo():
    contract.check_contract(lambda: emu.open("demo", machine="msx"))


@pytest.mark.parametrize("mapper", KINDS)
def test_random_writes_never_fault(tmp_path, mapper):
    machine = in_ram(tmp_path, "".join(random_writes(random.Random(mapper), 1400)), mapper=mapper)
    assert machine.run(seconds=0.3, audio=True).fault is None
    assert machine.registers["pc"] >= 0xC000
    assert machine._session.machine.chips()


@pytest.mark.parametrize("mapper", KINDS)
def test_random_code_never_faults(tmp_path, mapper):
    chance = random.Random(mapper)
    model = chance.choice(["msx1", "msx2"])
    machine = started(
        tmp_path, image(chance.randbytes(60_000).hex(), 0x10000), mapper=mapper, model=model
    )
    machine.memory["ram"][:0x10000] = chance.randbytes(0x10000)
    core = machine._session.machine
    core.serve = lambda trap: None  # neither exit nor give up
    for _ in range(100):
        machine.memory["ports"][0xA8] = chance.choice([0x55, 0xD4, 0xFF])
        machine.registers["pc"] = chance.randrange(0x10000)
        assert machine.run(seconds=0.01, audio=True).stop == "time"


@pytest.mark.parametrize(
    ("key", "row", "bits"),
    [("0", 0, 0xFE), ("a", 2, 0xBF), ("f1", 6, 0xDF), ("select", 7, 0xBF), ("right", 8, 0x7F)],
)
def test_keyboard_matrix(tmp_path, key, row, bits):
    machine = started(tmp_path, image("f3" + output(0xAA, row) + "dba9 3200e0 18f9"))
    machine.hold(key)
    machine.run(seconds=0.5)
    assert machine.memory["cpu"][RESULT] == bits
    machine.release(key)
    machine.run(frames=1)
    assert machine.memory["cpu"][RESULT] == 0xFF


@pytest.mark.parametrize(("control", "bits"), [(0x0F, 0x2E), (0x4F, 0x17), (0x1F, 0x3F)])
def test_joysticks(tmp_path, control, bits):
    select = output(0xA0, 15) + output(0xA1, control) + output(0xA0, 14)
    machine = started(tmp_path, image("f3" + select + "dba2 e63f d32c"))
    machine.hold("joy1.up+joy1.fire+joy2.right+joy2.fire2")
    assert machine.run(seconds=1).exit_code == bits


@pytest.mark.parametrize(
    ("mode", "printed"),
    [(0x63, "A"), (0x60, "41h "), (0x22, "\n065 "), (0x5F, "41h 01000001b 065 'A' \n"), (0x40, "")],
)
def test_debug_device(tmp_path, mode, printed):
    machine = started(tmp_path, image(output(0x2E, mode) + output(0x2F, 0x41) + STOP))
    machine.run(seconds=0.5)
    assert machine.output == printed


@pytest.mark.parametrize(("video", "frames"), [("auto", 599), ("ntsc", 599), ("pal", 502)])
@pytest.mark.parametrize("model", ["msx1", "msx2"])
def test_frame_rate(tmp_path, model, video, frames):
    machine = started(tmp_path, image(), model=model, video=video)
    machine.run(seconds=10)
    assert machine.frames == pytest.approx(frames, abs=2)
    assert machine.memory["cpu"][0x2B] >> 7 == (video == "pal")
    assert machine.memory["cpu"][0x2D] == (model == "msx2")


def test_an_msx1_has_no_ram_mapper_and_no_clock(tmp_path):
    machine = started(tmp_path, image(output(0xFF, 5) + STOP), model="msx1")
    machine.run(seconds=0.5)
    assert machine._session.machine.bank_at(0xC000) == {"slot": 3, "subslot": 2, "bank": 0}
    assert machine.memory["ports"][0xB5] == 0xFF
    assert (len(machine.memory["ram"]), len(machine.memory["vram"])) == (0x10000, 0x4000)


def test_the_debugger_sees_banks_and_chips(tmp_path):
    code = output(0xA8, 0xD4) + store(0x7000, 5) + output(0xA0, 8) + output(0xA1, 16) + STOP
    machine = started(tmp_path, image(code, 128 * 1024))
    machine.run(seconds=61)
    core = machine._session.machine
    assert core.bank_at(0xA000) == {"slot": 1, "bank": 5}
    assert core.chips()["mapper"] == {"type": "ascii16", "bank at 4000": 0, "bank at 8000": 5}
    assert core.chips()["psg"]["A volume"] == "envelope"
    assert core.chips()["rtc"]["time"] == "1990-01-01 12:01:01"
    machine.memory["cpu"][0x8000] = 0x42
    assert machine.memory["rom"][5 * 0x4000] == 0x42


def test_reset_starts_the_cartridge_again():
    machine = emu.open(ROMS / "msx/tests/konami-scc.rom")
    assert machine.run(seconds=1).exit_code == 0
    machine.reset()
    assert machine.run(seconds=1).exit_code == 0
    assert machine.output.count("All tests passed") == 2


@needs_c_bios
@pytest.mark.parametrize(
    ("firmware", "options", "identity"),
    [
        ("", {}, "a10201"),
        ("", {"video": "ntsc"}, "210201"),
        ("", {"model": "msx1", "video": "pal"}, "a10200"),
        ("cbios_main_msx2_jp.rom", {}, "000001"),
    ],
)
def test_c_bios(firmware, options, identity):
    machine = emu.open(ROMS / "msx/tests/ascii8.rom", firmware=C_BIOS / firmware, **options)
    assert machine.run(seconds=8).exit_code == 0
    assert bytes(machine.memory["cpu"][0x2B:0x2E]).hex() == identity


def test_a_users_firmware_must_be_complete(tmp_path):
    folder = tmp_path / "roms"
    folder.mkdir()
    shutil.copy(ROMS / "msx/subrom.rom", folder)
    with pytest.raises(emu.Error, match="no MSX main ROM"):
        started(tmp_path, image(), firmware=folder)
    shutil.copy(ROMS / "msx/bios.rom", folder)
    assert started(tmp_path, image(output(0x2C, 0)), firmware=folder).run(seconds=1).stop == "exit"
    with pytest.raises(emu.Error, match="isn't the BIOS of an MSX1"):
        started(tmp_path, image(), firmware=folder, model="msx1")
    (folder / "subrom.rom").unlink()
    with pytest.raises(emu.Error, match="needs its sub-ROM"):
        started(tmp_path, image(), firmware=folder)
