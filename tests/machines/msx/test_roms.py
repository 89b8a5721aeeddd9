"""The self-checking cartridges for the board, the mappers and the SCC, here and in openMSX."""

import pytest

import emu
from machines.core.data import ROMS
from tests.machines.msx import openmsx

TESTS = ROMS / "msx/tests"
# How many tests each has, our options beyond what is detected, and openMSX's.
CARTRIDGES = {
    "board": (8, {}, ["-romtype", "Mirrored"]),
    "konami": (5, {}, ["-romtype", "Konami"]),
    "konami-scc": (11, {}, ["-romtype", "KonamiSCC"]),
    "scc-i": (6, {"slot2": "scc-i"}, ["-romtype", "Mirrored", "-extb", "scc+"]),
    "ascii8": (5, {}, ["-romtype", "ASCII8"]),
    "ascii16": (5, {}, ["-romtype", "ASCII16"]),
    "ascii8-sram": (3, {"mapper": "ascii8-sram"}, ["-romtype", "ASCII8SRAM8"]),
    "ascii16-sram": (3, {"mapper": "ascii16-sram"}, ["-romtype", "ASCII16SRAM2"]),
}


def check_report(name, output):
    assert "FAILED" not in output, output
    assert output.count(": ok\n") == CARTRIDGES[name][0]


@pytest.mark.parametrize("name", CARTRIDGES)
def test_passes_here(name):
    with emu.open(TESTS / f"{name}.rom", **CARTRIDGES[name][1]) as machine:
        result = machine.run(seconds=5)
        check_report(name, machine.output)
        assert result.exit_code == 0
        assert "All tests passed" in machine.text


@openmsx.needs_openmsx
@pytest.mark.parametrize("name", CARTRIDGES)
def test_passes_in_openmsx(name, tmp_path):
    options = [*CARTRIDGES[name][2], "-ext", "debugdevice"]
    check_report(name, openmsx.run(tmp_path, TESTS / f"{name}.rom", "after time 8 exit", *options))
