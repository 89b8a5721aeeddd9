"""Other people's programs."""

import re
import shutil
import zipfile

import pytest

import emu
from benchmarks.pc import assembler_source
from machines.formats.fat12 import Fat12


def answer(machine, prompt, text, seconds=120):
    assert machine.run(seconds=seconds, until_text=prompt).stop == "text", machine.text
    machine.run(seconds=1)
    machine.type(text)


def written(machine, name):
    return machine._session.machine.system.dos.file_system(2).read(name)


@pytest.mark.parametrize(
    ("disk", "firmware"),
    [
        ("freedos-360k.img", None),
        ("freedos13-360k.img", None),
        ("freedos-360k.img", "glabios-026-xt.rom"),
        ("freedos-360k.img", "skiselev-xt-bios.bin"),
    ],
)
def test_freedos_lists_and_copies(corpus, disk, firmware):
    options = {"firmware": corpus / "pc" / firmware} if firmware else {}
    machine = emu.open(corpus / "pc" / disk, **options)
    name = "SETUP.BAT" if "13" in disk else "README.TXT"
    answer(machine, "A:\\>", f"copy {name} twin\n")
    machine.run(seconds=10)
    machine.type("dir\n")
    answer(machine, "bytes free", "")
    assert "TWIN" in machine.text
    files = Fat12(machine._session.machine.drives[0].disk)
    assert files.read("TWIN") == files.read(name)


def test_masm_assembles(corpus, tmp_path):
    shutil.copy(corpus / "pc/msdos2-masm.exe", tmp_path / "masm.exe")
    (tmp_path / "a.asm").write_bytes(assembler_source(3))
    machine = emu.open(tmp_path / "masm.exe", args="a,a,a;")
    assert machine.run(seconds=100).exit_code == 0
    assert re.search(r"Errors\s+Errors\s+0\s+0", machine.output)
    assert bytes.fromhex("b90200 8b4702") in written(machine, "A.OBJ")
    assert b"B9 0002" in written(machine, "A.LST")


def test_debug_traces(corpus, tmp_path):
    shutil.copy(corpus / "pc/msdos2-debug.com", tmp_path / "debug.com")
    (tmp_path / "a.com").write_bytes(bytes.fromhex("b83412 40 cd20"))
    machine = emu.open(tmp_path / "debug.com", args="a.com")
    answer(machine, "-", "t\nt\n")
    answer(machine, "AX=1235", "g\n", seconds=5)
    answer(machine, "Program terminated normally", "q\n", seconds=5)
    assert machine.run(seconds=2).exit_code == 0


def test_what_exepack_packs_runs(corpus, tmp_path):
    shutil.copy(corpus / "pc/msdos4-exepack.exe", tmp_path / "exepack.exe")
    with zipfile.ZipFile(corpus / "pc/sopwith1.zip") as archive:
        (tmp_path / "a.exe").write_bytes(archive.read("sopwith1/sopwith1.exe"))
    machine = emu.open(tmp_path / "exepack.exe", args="a.exe b.exe")
    assert machine.run(seconds=100).exit_code == 0
    (tmp_path / "b.exe").write_bytes(packed := written(machine, "B.EXE"))
    assert b"Packed file is corrupt" in packed
    answer(emu.open(tmp_path / "b.exe"), "single player", "", seconds=5)


def test_the_timer_test_fails_only_what_needs_its_authors_rig(corpus):
    """One check wants a CPU as fast as the timer, and one a floating bus. DOSBox 0.74 fails six."""
    machine = emu.open(corpus / "pc/acid8253.com")
    machine.run(seconds=10)
    assert (machine.output.count("PASS"), machine.output.count("FAIL")) == (12, 2)


def test_8088_mph_measures_nearly_the_real_speed(corpus):
    machine = emu.open(corpus / "pc/8088mph.img", program="8088mph")
    machine.run(seconds=5)
    assert int(re.search(r"cycle count of (\d+)", machine.text)[1]) == pytest.approx(1678, rel=0.03)


@pytest.mark.parametrize("name", ["bootrogue.img", "bootrogue-com.com"])
def test_the_rogue_moves(corpus, name):
    machine, places = emu.open(corpus / "pc" / name), set()
    for key in ("left", "up", "right"):
        machine.run(seconds=1)
        places.add(machine.text.index("☺"))
        machine.press(key)
    assert len(places) > 1
