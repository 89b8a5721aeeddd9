"""Other people's disks on AROS, a Kickstart replacement that knows nothing of this emulator."""

import re
import shutil

import numpy as np
import pytest

import emu
from machines.amiga.keys import CODES
from tests.machines import contract

KIT_STACK = slice(0x3F000, 0x40000)  # where Amiga Test Kit formats each line that it prints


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


@pytest.fixture(scope="module")
def kit_at_its_menu(start):
    m = start("amigatestkit")
    m.run(seconds=13)
    return m.save_state()


@pytest.fixture
def kit(start, kit_at_its_menu):
    def choose(*keys):
        m = start("amigatestkit")
        m.load_state(kit_at_its_menu)
        for key in keys:
            m.press(key)
            m.run(seconds=0.5)
        return m

    return choose


@pytest.mark.parametrize(
    ("keys", "seconds", "last_line"),
    [
        (("f1", "f1"), 25, rb"(Filling|Checking) 0x"),  # in its second round; an error stops it
        (("f7", "f1"), 6, rb"ALL TESTS PASSED"),
        (("f3", "f6"), 72, rb"All tracks read okay"),
        (("f3", "f7"), 6, rb"Tracks 158 & 159 written okay"),
    ],
    ids=["memory", "cia", "read", "write"],
)
def test_the_test_kit_passes(kit, keys, seconds, last_line):
    m = kit(*keys)
    m.run(seconds=seconds)
    assert re.search(last_line, m.memory["chip"][KIT_STACK])


def test_the_test_kits_writes_reach_the_disk(kit):
    m = kit("f3", "f7")
    m.run(seconds=6)
    disk = m._session.machine.floppies.disks[0]
    assert {int(block) // 11 for block in disk.changes} == {158, 159}


def test_the_test_kit_sees_every_key(kit):
    m = kit("f2")
    for key in CODES:
        before = m.screen[:320]  # its keyboard, on which a key stays marked
        m.press(key, 0.04)
        m.run(seconds=0.1)
        assert (m.screen[:320] != before).any(), key


JOY1 = {"joy1.up": (231, 249), "joy1.down": (231, 329), "joy1.fire": (165, 233)}
JOY1 |= {"joy1.left": (189, 289), "joy1.right": (273, 289), "joy1.fire2": (289, 233)}
JOY2 = {key.replace("1", "2"): (x + 280, y) for key, (x, y) in JOY1.items()}
MOUSE = {"mouse.left": (184, 229), "mouse.middle": (216, 229), "mouse.right": (248, 229)}


@pytest.mark.parametrize(("keys", "boxes"), [(["f4"], MOUSE | JOY2), (["f4", "f1"], JOY1 | JOY2)])
def test_the_test_kit_lights_the_box_of_each_switch(kit, keys, boxes):
    m = kit(*keys)
    for key in boxes:
        m.hold(key)
        m.run(seconds=0.2)
        m.release(key)
        red = m.screen[..., 0]
        insides = {name: red[y - 10 : y + 10, x - 6 : x + 6] for name, (x, y) in boxes.items()}
        assert [name for name, inside in insides.items() if inside.mean() > 150] == [key]


def test_the_test_kit_follows_the_mouse(kit):
    m = kit()
    m.click(230, 229)  # on "F4: Mouse, Joystick, Gamepad"
    m.run(seconds=2)
    assert b"Port 2" in m.memory["chip"][KIT_STACK]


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
