import subprocess
import sys
from pathlib import Path

import pytest

from machines.amiga.firmware import calls, catalogue, rom
from machines.amiga.firmware.dos import structures as dos
from machines.amiga.firmware.exec import structures as exec_
from machines.amiga.firmware.graphics import structures as graphics
from machines.amiga.firmware.intuition import structures as intuition
from machines.amiga.firmware.memory import Memory
from tests.machines.amiga.firmware.bench import documented

WITH_FILES = """
    exec.library graphics.library intuition.library dos.library utility.library icon.library
    mathffp.library mathtrans.library mathieeedoubbas.library mathieeesingtrans.library timer.device
""".split()


@pytest.mark.parametrize("name", WITH_FILES)
def test_offsets_and_registers_are_commodores(name):
    calls.load(catalogue.BY_NAME["rom"])
    calls.load(catalogue.BY_NAME[name])
    expected, checked = documented(name.partition(".")[0]), 0
    for trap, call in calls.CALLS.items():
        part, offset = catalogue.vector_of(trap)
        used = {calls.REGISTERS[register] for register, _ in call.readers}
        if part.name == name and call.name in expected:
            assert offset == expected[call.name][0], call.name
            # An overlay manager passes LoadSeg two further registers.
            assert used <= set(expected[call.name][1]) or call.name == "LoadSeg", call.name
            checked += 1
    assert checked >= 2


def test_the_roms_own_calls_are_at_commodores_offsets():
    directory = rom.Directory(Memory([], (rom.START, memoryview(rom.image()))))
    names = [name.split("/") for name in directory if "/" in name and "ExitIntr" not in name]
    for library, name in names:
        offset = documented(library.partition(".")[0])[name][0]
        assert directory.vectors[library, offset] == directory[f"{library}/{name}"]
    assert len(names) > 50


def test_the_catalogue_reaches_every_module_with_calls():
    """In a new process, since modules are imported only as the catalogue names them."""
    code = (
        "import sys; from machines.amiga.firmware import calls, catalogue\n"
        "for part in catalogue.PARTS: calls.load(part)\n"
        "print(*(getattr(module, '__file__', '') for module in sys.modules.values()))"
    )
    folder = Path(calls.__file__).parent
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=folder.parents[2])
    assert [path.name for path in folder.rglob("*.py") if str(path) not in loaded] == ["reading.py"]


def test_trap_numbers_have_not_moved():
    """States hold them, in the jump tables of guest memory."""
    assert catalogue.trap_of("exec.library", -6) == 64
    assert catalogue.trap_of("narrator.device", -36) == 1024


@pytest.mark.parametrize(
    ("structure", "size"),  # as Commodore's include files give them
    [
        (exec_.Task, 92), (exec_.MsgPort, 34), (exec_.IOStdReq, 48), (exec_.SignalSemaphore, 46),
        (exec_.Library, 34), (exec_.MemHeader, 32), (exec_.Resident, 26), (graphics.RastPort, 100),
        (graphics.ViewPort, 40), (graphics.TextFont, 52), (graphics.Layer, 160),
        (graphics.LayerInfo, 102), (intuition.Screen, 346), (intuition.NewWindow, 48),
        (intuition.Gadget, 44), (intuition.Requester, 112), (dos.FileInfoBlock, 260), (dos.Cli, 64),
    ],
)  # fmt: skip
def test_sizes(structure, size):
    assert size == structure.SIZE
