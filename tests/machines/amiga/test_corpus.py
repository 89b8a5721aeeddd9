"""Other people's disks on AROS, a Kickstart replacement that knows nothing of this emulator."""

import re
import shutil

import numpy as np
import pytest

import emu
from tests.machines import contract


@pytest.fixture(scope="module")
def start(corpus, tmp_path_factory):
    folder, aros = corpus / "amiga", tmp_path_factory.mktemp("aros")
    if not (folder / "aros-rom.bin").exists():
        pytest.skip("the corpus has no AROS")
    for half in folder.glob("aros-*"):
        shutil.copy(half, aros)
    return lambda name, **options: emu.open(folder / f"{name}.adf", firmware=aros, **options)


def has_said(m, pattern):
    """A ROM's console isn't `m.text`, so look for the text where the program formats it."""
    return any(re.search(pattern, m.memory[name][:]) for name in ("chip", "slow"))


def test_cputest(start):
    m = start("cputest-abcd-b")
    while not has_said(m, rb"All tests complete \(total \d"):
        assert m.seconds < 90
        m.run(seconds=2)


def test_the_test_kit_writes_and_reads_back_a_disk(start):
    m = start("amigatestkit")
    m.run(seconds=13)
    for key in ("f3", "f7"):
        m.press(key)
        m.run(seconds=0.5)
    m.run(seconds=6)
    disk = m._session.machine.floppies.disks[0]
    assert {int(block) // 11 for block in disk.changes} == {158, 159}


def test_a_trackloader_demo_keeps_the_contract(start):
    m = start("stateart")
    m.run(seconds=55)
    state = m.save_state()
    assert len(np.unique(m.screen.reshape(-1, 3), axis=0)) > 4
    assert m.run(seconds=1, audio=True).audio.std() > 1000

    def resumed():
        fresh = start("stateart")
        fresh.load_state(state)
        return fresh

    contract.check_contract(resumed)
