"""The self-checking cartridges of tests/suites/roms.toml pass in openMSX too."""

import pytest

from machines.core.data import ROMS
from tests.machines.msx import openmsx

TESTS = ROMS / "msx/tests"
# How many tests each has, and openMSX's options.
CARTRIDGES = {
    "board": (8, ["-romtype", "Mirrored"]),
    "konami": (5, ["-romtype", "Konami"]),
    "konami-scc": (11, ["-romtype", "KonamiSCC"]),
    "scc-i": (6, ["-romtype", "Mirrored", "-extb", "scc+"]),
    "ascii8": (5, ["-romtype", "ASCII8"]),
    "ascii16": (5, ["-romtype", "ASCII16"]),
    "ascii8-sram": (3, ["-romtype", "ASCII8SRAM8"]),
    "ascii16-sram": (3, ["-romtype", "ASCII16SRAM2"]),
}


@openmsx.needs_openmsx
@pytest.mark.parametrize("name", CARTRIDGES)
def test_passes_in_openmsx(name, tmp_path):
    options = [*CARTRIDGES[name][1], "-ext", "debugdevice"]
    output = openmsx.run(tmp_path, TESTS / f"{name}.rom", "after time 8 exit", *options)
    assert "FAILED" not in output, output
    assert output.count(": ok\n") == CARTRIDGES[name][0]
