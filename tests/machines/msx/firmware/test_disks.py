import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import emu
from machines.core.errors import BadFile, BadUsage, ChoiceNeeded
from machines.core.files import File
from machines.formats.fat12 import Fat12
from machines.msx.firmware import recognition
from machines.msx.firmware.traps import Trap
from tests.machines.contract import check_contract
from tests.machines.msx.firmware.programs import TESTS, binary, call, disk, printer

DOS_TEST = (TESTS / "dos.com").read_bytes()
DOS_ARGUMENTS = "b:one.txt *.c"
BOOT_TEST = (TESTS / "boot.bin").read_bytes()
DOS_BOOT = b"\xd0\xc3\x22\x40MSXDOS  SYS"
DOS_FILES = {"MSXDOS.SYS": b"\x76", "COMMAND.COM": b"\x76COMMAND version 1"}
PRINT_B = b"\x3e\x42" + call(0x00A2) + b"\xc9"
COUNTER = 9 * 512


def output_of(*files, **options):
    with emu.open(*files, **options) as m:
        result = m.run(seconds=10)
        assert (result.fault, result.exit_code) == (None, 0), m.output
        return m.output


@pytest.mark.parametrize(("kilobytes", "media"), [(720, 0xF9), (360, 0xF8)])
def test_the_system_calls_on_a_disk(tmp_path, kilobytes, media):
    path = disk(tmp_path / "a.dsk", {"DOS.COM": DOS_TEST}, kilobytes=kilobytes, media=media)
    assert output_of(path, args=DOS_ARGUMENTS, write="through") == "printed\ndone\n"
    files = Fat12.of(path.read_bytes())
    assert [entry.name for entry in files.entries()] == ["DOS.COM", "KEPT.NEW"]
    assert files.read("KEPT.NEW") == b"0123456789"


def test_the_system_calls_in_a_folder(tmp_path):
    (tmp_path / "dos.com").write_bytes(DOS_TEST)
    assert output_of(tmp_path / "dos.com", args=DOS_ARGUMENTS) == "printed\ndone\n"
    assert [path.name for path in tmp_path.iterdir()] == ["dos.com"]


def boot_disk(path, counter):
    image = bytearray(disk(path, boot=BOOT_TEST).read_bytes())
    image[COUNTER] = ord(counter)
    path.write_bytes(image)
    return path


def test_a_boot_sector_writes_and_sees_a_disk_change(tmp_path):
    first, second = boot_disk(tmp_path / "1.dsk", "a"), boot_disk(tmp_path / "2.dsk", "x")
    with emu.open(first, write="through") as m:
        assert m.run(seconds=1).stop == "time"
        m.insert("a", None)
        assert m.run(seconds=0.1).stop == "time"
        m.insert("a", second)
        assert m.run(seconds=1).exit_code == 0
        assert m.output == "ax"
    assert (first.read_bytes()[COUNTER], second.read_bytes()[COUNTER]) == tuple(b"by")


def test_a_machine_with_a_disk_keeps_the_contract(tmp_path):
    path = boot_disk(tmp_path / "1.dsk", "a")
    check_contract(lambda: emu.open(path))


def test_a_state_resumes_inside_a_program(tmp_path):
    path = disk(tmp_path / "a.dsk", {"DOS.COM": DOS_TEST})
    with emu.open(path, args=DOS_ARGUMENTS) as first, emu.open(path, args=DOS_ARGUMENTS) as second:
        while not first._session.machine.kept["dos"].dma == 0x4000:
            assert first.run(seconds=0.01).stop == "time"
        second.load_state(first.save_state())
        assert second.run(seconds=5).exit_code == 0


@pytest.mark.parametrize("model", ["msx2", "msx1"])
def test_a_batch_file_runs_its_programs(tmp_path, model):
    batch = b"rem hello\r\nMODE 32\r\none first\r\n\r\na:more\r\n\x1a junk"
    files = {"ONE.COM": printer(b"1"), "TWO.COM": printer(b"2"), "MORE.BAT": b"two.com second"}
    path = disk(tmp_path / "a.dsk", DOS_FILES | files | {"AUTOEXEC.BAT": batch}, DOS_BOOT)
    assert output_of(path, model=model) == "1 first2 second"


def test_an_unknown_batch_command_is_named(tmp_path):
    with emu.open(disk(tmp_path / "a.dsk", {"AUTOEXEC.BAT": b"COPY A B"})) as m:
        assert "batch command COPY" in m.run(seconds=2).fault


def test_several_programs_need_a_choice(tmp_path):
    files = DOS_FILES | {"ONE.COM": printer(b"1"), "TWO.COM": printer(b"2")}
    path = disk(tmp_path / "a.dsk", files, DOS_BOOT)
    with pytest.raises(ChoiceNeeded, match=r"ONE\.COM, TWO\.COM$"):
        emu.open(path)
    with pytest.raises(BadUsage, match="no program 'three'"):
        emu.open(path, program="three")
    assert output_of(path, program="two") == "2"


def test_a_basic_disk_is_told_so_and_its_binary_can_be_chosen(tmp_path):
    files = {"AUTOEXEC.BAS": b'10 BLOAD"GAME.BIN",R', "GAME.BIN": binary(PRINT_B)}
    path = disk(tmp_path / "a.dsk", files, DOS_BOOT)
    with emu.open(path) as m:
        assert m.run(seconds=2).fault.endswith("lacks; try --program with GAME.BIN")
        assert "needs Disk BASIC" in m.text
    assert output_of(path, program="game.bin") == "B"


def test_a_bare_binary_runs(tmp_path):
    (tmp_path / "x").write_bytes(binary(PRINT_B, 0x9000))
    assert output_of(tmp_path / "x") == "B"


def test_a_line_is_read_and_edited(tmp_path):
    code = bytes.fromhex("21 0002 3608 eb 0e0a cd0500 3a0302 d32c")
    (tmp_path / "line.com").write_bytes(code)
    with emu.open(tmp_path / "line.com") as m:
        m.run(seconds=0.5)
        m.type("ab\bc\n")
        assert m.run(seconds=2).exit_code == ord("c")
        assert m.text.strip() == "ac"


def test_a_dos_2_call_fails_and_is_named(tmp_path):
    (tmp_path / "new.com").write_bytes(bytes.fromhex("0e43 cd0500 d32c"))
    with emu.open(tmp_path / "new.com") as m:
        assert m.run(seconds=2).exit_code == 0xDC
        assert m._session.machine.status.unimplemented == ["MSX-DOS 2 function 43h"]


@pytest.mark.parametrize("change", [-512, -100, 1, 9216])
def test_a_slightly_short_or_long_image_runs(tmp_path, change):
    path = disk(tmp_path / "a.dsk", {"ONE.COM": printer(b"1")})
    path.write_bytes((path.read_bytes() + bytes(9216))[: 720 * 1024 + change])
    assert output_of(path) == "1"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(binary(bytes(100), 0), "picture"), (b"\xff\x07\x80\x0a\x00\x9f\x00\x00\x00", "BASIC")],
)
def test_files_that_cannot_run_are_named(content, complaint):
    with pytest.raises(BadFile, match=complaint):
        recognition.recognise(File("x", content))


def test_an_8086_program_is_not_claimed():
    assert recognition.recognise(File("x", bytes.fromhex("b409 ba0901 cd21 cd20") + b"Hi$")) is None


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 15 * 512), st.binary(min_size=1, max_size=40))))
def test_damaged_disks_are_described_without_an_error(tmp_path_factory, damage):
    files = {"ONE.COM": printer(b"1"), "GAME.BIN": binary(PRINT_B)}
    image = bytearray(disk(tmp_path_factory.getbasetemp() / "damaged.dsk", files).read_bytes())
    for offset, junk in damage:
        image[offset : offset + len(junk)] = junk
    file = File("x", bytes(image))
    if recognition.recognise(file):
        assert recognition.describe(file, None)["starts_with"]


@pytest.mark.parametrize("on_disk", [True, False])
def test_random_calls_only_return_errors(tmp_path, on_disk):
    (tmp_path / "one.com").write_bytes(printer(b"1"))
    path = disk(tmp_path / "a.dsk", {"ONE.COM": printer(b"1")}) if on_disk else tmp_path / "one.com"
    dice = random.Random(1)
    names = (b"ONE     COM", b"?" * 11, b" " * 11, b"..         ", b"A/B     C  ", b"NEW        ")
    with emu.open(path) as m:
        m.run(seconds=0.2)
        machine = m._session.machine
        for _ in range(1500):
            fields = bytes(dice.choice([0, 0, 0, 1, dice.randrange(256)]) for _ in range(37))
            name = dice.choice([*names, dice.randbytes(11)])
            m.memory["cpu"][0xD000:0xD025] = fields[:1] + name + fields[12:]
            for register in ("b", "h", "l", "ixl"):
                m.registers[register] = dice.choice([0, 0, 1, 2, dice.randrange(16)])
            m.registers["de"] = dice.choice([0xD000, 0xD000, 0, 1, dice.randrange(0x10000)])
            m.registers["c"], m.registers["f"] = dice.randrange(0x0C, 0x32), dice.randrange(2)
            machine.serve(dice.choice([Trap.BDOS] * 9 + [Trap.DSKIO, Trap.DSKCHG, Trap.GETDPB]))
        assert machine.status.fault is None
    assert (tmp_path / "one.com").read_bytes() == printer(b"1")
