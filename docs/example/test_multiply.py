from pathlib import Path

import pytest


@pytest.fixture
def machine(open_machine):
    machine = open_machine("table.rom")
    machine.debugger.load_symbols(Path(__file__).with_name("table.sym"))
    machine.debugger.until("start")  # by now the cartridge is switched in
    return machine


@pytest.mark.parametrize(("de", "a"), [(6, 7), (0, 9), (257, 255)])
def test_multiply(machine, de, a):
    result = machine.call("multiply", de=de, a=a)
    assert result["hl"] == de * a
    assert result.cycles < 500


def test_the_picture(machine, assert_screen):
    assert machine.run(seconds=2).exit_code == 0
    assert_screen(machine, "table.png")
