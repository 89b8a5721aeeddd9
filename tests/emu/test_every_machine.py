"""What must hold alike on all machines."""

import json
import shutil
import zipfile

import pytest

import emu
from tests.emu.helpers import emu_main, emu_process
from tests.emu.scenario import every_machine, program
from tests.machines.contract import check_contract, differences


@every_machine
@pytest.mark.parametrize(
    ("status", "words"),
    [
        (0, "--press 2:1"),
        (1, "--press 2:2"),
        (2, "--press 2:hyper"),
        (3, "--until-text never --seconds 2"),
        (4, "--press 2:3"),
    ],
)
def test_statuses(name, status, words, capsys):
    assert emu_main("run", program(name), *words.split()) == status
    printed = capsys.readouterr()
    assert ("READY" in printed.out) == (status != 2)
    assert status == 0 or printed.err.splitlines()[-1].startswith("emu: ")


@every_machine
def test_the_contract(name):
    check_contract(lambda: emu.open(program(name)))


@every_machine
def test_other_processes_zones_and_locales_give_the_same(name, tmp_path):
    """One runs on from the other's state, to where a run of single frames ends."""
    hosts = [
        {"TZ": "Asia/Kathmandu", "LC_ALL": "C", "PYTHONHASHSEED": "1"},
        {"TZ": "America/Lima", "LC_ALL": "tr_TR.UTF-8", "PYTHONHASHSEED": "2"},
    ]
    first = ["--frames", 70, "--press", "1:4", "--save-state", tmp_path / "a"]
    second = ["--state", tmp_path / "a", "--frames", 100, "--save-state", tmp_path / "b"]
    for words, host in zip((first, second), hosts, strict=True):
        assert emu_process("run", program(name), *words, **host).returncode == 0
    machine = emu.open(program(name))
    machine._session.press("4", at=1)
    for _ in range(100):
        machine.run(frames=1)
    assert "." in machine.output
    assert differences(machine.save_state(), (tmp_path / "b").read_bytes()) == []


def saved_by(path, tmp_path):
    assert emu_main("saves", path, "--export", tmp_path / "saves.zip") == 0
    with zipfile.ZipFile(tmp_path / "saves.zip") as archive:
        return archive.read(
            next(name for name in archive.namelist() if name.lower().startswith("save"))
        )


@every_machine
def test_where_the_guests_writes_go(name, tmp_path, capsys):
    (tmp_path / "game").mkdir()
    path = shutil.copy(program(name), tmp_path / "game")

    def save(mode):
        capsys.readouterr()
        words = ["--press", "1:4", "--seconds", 2, "--set", f"write={mode}", "--json"]
        assert emu_main("run", path, *words) == 0
        return json.loads(capsys.readouterr().out)["output"].count(".")

    save("discard")
    assert emu_main("saves", path, "--export", tmp_path / "nothing") == 2
    count = save("overlay")
    assert len(list((tmp_path / "game").iterdir())) == 1
    assert saved_by(path, tmp_path) in (bytes([n & 0xFF]) * 1024 for n in (count, count + 1))
    save("through")
    (written,) = (tmp_path / "game").glob("[Ss][Aa][Vv][Ee]*")
    assert written.read_bytes() == saved_by(path, tmp_path)


def test_a_full_disk_is_reported_and_keeps_the_old_save(tmp_path, monkeypatch, capsys):
    words = ["run", program("msx"), "--press", "1:4", "--set", "write=overlay", "--seconds"]
    assert emu_main(*words, 2) == 0
    old = saved_by(program("msx"), tmp_path)

    def fail(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fail)
        assert emu_main(*words, 3) == 2
    assert "No space left" in capsys.readouterr().err
    assert saved_by(program("msx"), tmp_path) == old
