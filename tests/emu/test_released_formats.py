"""What users stored must open in every later release. Never remake a version's fixtures.

Each is of the scenario program, made with `emu run PROGRAM --press 1:4 --seconds 2 --set
write=overlay --save-state MACHINE.state --record MACHINE.replay`.
"""

import shutil
from pathlib import Path

import pytest

import emu
from emu import settings
from tests.emu.helpers import emu_main
from tests.emu.scenario import every_machine, program
from tests.emu.test_every_machine import saved_by

VERSIONS = sorted((Path(__file__).parent / "formats").iterdir())
every_version = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


@every_version
@every_machine
def test_a_state_runs_on(folder, name):
    machine = emu.open(program(name))
    machine.load_state((folder / f"{name}.state").read_bytes())
    saves = machine.output.count(".")
    machine.run(seconds=1)
    assert machine.output.count(".") > saves > 0
    machine.press("2")
    assert machine.run(seconds=2).exit_code == 1


@every_version
@every_machine
def test_an_overlay_holds_its_save(folder, name, data_folder, tmp_path):
    shutil.copytree(folder / "saves", data_folder / "saves")
    save = saved_by(program(name), tmp_path)
    assert save == save[:1] * 1024


@every_version
@every_machine
def test_a_replay_plays(folder, name, capsys):
    """Its checksums hold only until the machine's timing or firmware is corrected."""
    assert emu_main("run", program(name), "--replay", folder / f"{name}.replay") in (0, 1)
    assert ".." in capsys.readouterr().out


@every_version
def test_settings_load(folder):
    assert settings.read(folder / "settings.toml") == {"scan_lines": True, "volume": {"scc": 120}}
