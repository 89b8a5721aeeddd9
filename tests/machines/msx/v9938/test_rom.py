"""The self-checking cartridge, which passes in openMSX too."""

import pytest

import emu
from machines.core.data import ROMS


@pytest.mark.parametrize(
    ("model", "video", "tests"), [("msx2", "ntsc", 43), ("msx1", "ntsc", 12), ("msx1", "pal", 12)]
)
def test_every_check_passes(model, video, tests):
    with emu.open(ROMS / "msx/tests/vdp.rom", model=model, video=video) as machine:
        result = machine.run(seconds=15)
        assert "FAILED" not in machine.output
        assert machine.output.count(": ok\n") == tests
        assert result.exit_code == 0
        assert "VDP tests passed" in machine.text
