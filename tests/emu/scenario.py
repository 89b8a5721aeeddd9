"""The program that every machine has in roms/scenario/. Its Makefile says what it does."""

import pytest

import emu
from machines import registry
from tests.emu.helpers import ROOT

FOLDER = ROOT / "roms/scenario"
SUFFIXES = {"msx": ".com", "pc": ".com", "iigs": ".system", "amiga": ".exe"}
SYMBOLS = {"msx": "msx.sym", "pc": "pc.map", "iigs": "iigs.sym", "amiga": "amiga.elf"}

every_machine = pytest.mark.parametrize("name", registry.NAMES)


def program(name):
    return FOLDER / (name + SUFFIXES[name])


def started(name):
    """Counting, with its symbols loaded."""
    machine = emu.open(program(name))
    assert machine.run(seconds=5, until_text="READY").stop == "text"
    machine.debugger.load_symbols(FOLDER / SYMBOLS[name])
    return machine
