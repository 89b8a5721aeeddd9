"""What `pip install .` ships."""

import shutil
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_wheel_has_firmware_and_games_and_nothing_that_make_left(tmp_path):
    wheel = pytest.importorskip("hatchling.builders.wheel")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("emu/api.py", "roms/msx/bios.rom", "games/demo/demo.rom", "roms/msx/build/a.sym"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (path,) = wheel.WheelBuilder(str(tmp_path)).build(versions=["standard"])
    with zipfile.ZipFile(path) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == {
            "emu/api.py",
            "machines/data/roms/msx/bios.rom",
            "machines/data/games/demo/demo.rom",
        }
