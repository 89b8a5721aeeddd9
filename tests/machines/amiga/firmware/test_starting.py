import struct
import zipfile

import pytest

import emu
from emu.cli import main
from machines.core.errors import BadFile, ChoiceNeeded
from machines.formats import adf, dms
from tests.machines.amiga.firmware.bench import SPIN, disk, longs, program, returning
from tests.machines.contract import check_contract

# Prints the file that its argument names: opens dos.library, then Open, Read, Output and Write.
TYPE = program(
    bytes.fromhex(
        "423000ff 28082c78 000443fa 00304eae fe682c40 2204243c 000003ed 4eaeffe2"
        " 2200343c 01007640 4eaeffd6 26004eae ffc42200 4eaeffd0 70004e75"
    )
    + b"dos.library\0"
)


def start(tmp_path, files, **options):
    (tmp_path / "game.adf").write_bytes(disk(files))
    return emu.open(tmp_path / "game.adf", **options)


def lha(files):
    """An archive with level-0 headers and no compression."""
    members = []
    for path, content in files.items():
        name = path.replace("/", "\\").encode()
        sizes = struct.pack("<IIIBBB", len(content), len(content), 0x21210000, 0x20, 0, len(name))
        header = b"-lh0-" + sizes + name + struct.pack("<H", dms.crc(content))
        members.append(bytes([len(header), sum(header) & 0xFF]) + header + content)
    return b"".join(members) + b"\0"


@pytest.mark.parametrize("memory", [{}, {"chip": 512, "slow": 0}, {"fast": 2048}])
def test_a_boot_block_is_entered_at_once_with_nearly_all_memory_free(tmp_path, memory):
    # moveq #0,d1; jsr AvailMem(a6); move.l d0,$100.w
    code = bytes.fromhex("7200 4eaeff28 21c00100") + SPIN
    (tmp_path / "boot.adf").write_bytes(adf.boot_block(code).ljust(adf.SIZE, b"\0"))
    machine = emu.open(tmp_path / "boot.adf", **memory)
    machine.run(seconds=0.02)
    fitted = sum(({"chip": 1024, "slow": 512} | memory).values()) * 1024
    assert 0 < fitted - int.from_bytes(machine.memory["cpu"][0x100:0x104]) < 28 * 1024


def test_a_start_up_sequence(tmp_path):
    script = b"""; a comment
        SetPatch >NIL:
        makedir ram:copy
        copy data/#? ram:copy quiet
        assign Stuff: ram:copy
        if not exists Stuff:b
          echo "lost"
        else
          show Stuff:b
        endif
        Absent
        five
        if warn
          skip last
        endif
        echo "skipped"
        lab last
        twenty
        echo "after a failure"
    """
    commands = {"c/show": TYPE, "five": returning(5), "twenty": returning(20)}
    machine = start(tmp_path, {"s/startup-sequence": script, "data/b": b"found\n", **commands})
    assert machine.run(seconds=5).exit_code == 20
    assert machine.output == "found\nAbsent: object not found\n" == machine.text + "\n"


def test_the_run_ends_with_the_last_process(tmp_path):
    files = {"s/startup-sequence": b"run game\nendcli\n", "game": program(SPIN)}
    assert start(tmp_path, files).run(seconds=1).stop == "time"
    assert start(tmp_path, files | {"game": returning(0)}).run(seconds=1).stop == "exit"


def test_a_desktop_disk_starts_its_program_or_offers_the_choice(tmp_path):
    files = {"s/startup-sequence": b"loadwb\n", "c/tool": returning(1), "a/one": returning(2)}
    assert start(tmp_path, files).run(seconds=1).exit_code == 2
    prompt = files | {"s/startup-sequence": b'echo "Type a/one"'}
    assert start(tmp_path, prompt).run(seconds=1).exit_code == 2
    files["b/two"] = returning(3)
    with pytest.raises(ChoiceNeeded, match="a/one, b/two"):
        start(tmp_path, files)
    assert start(tmp_path, files, program="TWO").run(seconds=1).exit_code == 3
    assert start(tmp_path, files | {"b/two.info": b""}).run(seconds=1).exit_code == 3


GAME = {
    "Game/Game": TYPE,
    "Game/data/level": b"level one",
    "Game/libs/own.library": returning(1),
    "Game/MuchMore": returning(2),
    "Game/Game.AMOS": b"AMOS Basic V1.3 ",
}


@pytest.mark.parametrize("name", ["data/level", "GameDisk:data/level", "df0:game/data/level"])
@pytest.mark.parametrize("kind", ["program", "folder", "zip", "lha"])
def test_a_program_finds_its_files(tmp_path, kind, name):
    with zipfile.ZipFile(tmp_path / "zip", "w") as archive:
        for path, content in GAME.items():
            archive.writestr(path, content)
        archive.extractall(tmp_path / "folder")
    (tmp_path / "lha").write_bytes(lha(GAME))
    machine = emu.open(tmp_path / ("folder/Game/Game" if kind == "program" else kind), args=name)
    assert machine.run(seconds=1).exit_code == 0
    assert machine.output == "level one"


def test_a_program_reaches_nothing_outside_its_folder(tmp_path):
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/show").write_bytes(TYPE)
    for name in ("/secret", "../secret", "SYS:/secret", "Other:../secret"):
        machine = emu.open(tmp_path / "game/show", args=name)
        machine.run(seconds=1)
        assert "secret" not in machine.output


def test_the_reset_button_starts_it_again(tmp_path):
    files = {"s/startup-sequence": b"echo again\ngame\n", "game": program(SPIN)}
    machine = start(tmp_path, files)
    machine.run(seconds=0.5)
    machine.reset()
    machine.run(seconds=0.5)
    assert machine.output == "again\nagain\n"


def test_the_contract_holds_while_a_script_waits_and_prints(tmp_path):
    script = b"lab again\necho line\ncopy s/#? ram:\nwait 1\nskip again back\n"
    check_contract(lambda: start(tmp_path, {"s/startup-sequence": script}))


def broken_root():
    image = bytearray(disk({"game": returning(0)}))
    image[880 * 512 + 40] ^= 1
    return bytes(image)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (returning(0)[:-8], "cut short"),
        (program(SPIN, (4000,)), "relocation"),
        (longs(0x3F3, 0, 1, 0, 0, 0x1FFFFFFF), "claims"),
        (disk({"s/startup-sequence": b"game", "game": returning(0)[:-8]}), "cut short"),
        (broken_root(), "file system is damaged"),
        (disk({"data": b"only"}), "starts nothing"),
        (b"DOS\0".ljust(adf.SIZE, b"\1"), "no valid boot block"),
        (disk({})[:500_000], "79 to 84 cylinders"),
        (b"CAPS\0\0\0\x0c" + bytes(100), "IPF"),
        (b"\x11\x11\x4e\xf9".ljust(256 << 10, b"\0"), "Kickstart ROM"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_status_2(tmp_path, capsys, content, complaint):
    (tmp_path / "file").write_bytes(content)
    assert main(["run", str(tmp_path / "file"), "--seconds", "1"]) == 2
    assert complaint in capsys.readouterr().err
    with pytest.raises(BadFile):
        emu.open(tmp_path / "file")
