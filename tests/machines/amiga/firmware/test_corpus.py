"""Other people's programs on the built-in firmware. With EMU_PICTURES set to a folder, each
picture that a test judges is saved there to be looked at."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import emu
from machines.amiga.firmware.boot import BOOT_BLOCK_ADDRESS
from machines.formats import adf, amigados
from tests.machines.amiga.firmware.bench import LEFT, TOP, disk, problems
from tests.machines.contract import check_a_state_resumes


@pytest.fixture
def look(request):
    count = iter(range(100))

    def look(machine, seconds):
        assert machine.run(seconds=seconds).stop == "time"
        if folder := os.environ.get("EMU_PICTURES"):
            name = f"{request.node.name}-{next(count)}.png".replace("/", "-")
            Image.fromarray(machine.screen).save(Path(folder, name))
        return machine.screen.astype(int) @ [1 << 16, 1 << 8, 1]

    return look


def needed(path):
    if not path.exists():
        pytest.skip(f"needs {path.name} in the corpus; see docs/amiga-firmware.md")
    return path


def colours(picture):
    return len(np.unique(picture))


def steered(look, machine, keys, seconds):
    """The pictures without the keys held, and with them."""
    state = machine.save_state()
    idle = look(machine, seconds)
    machine.load_state(state)
    machine.hold(keys)
    moved = look(machine, seconds)
    machine.release(keys)
    return idle, moved


DISKS = """
    stateart rinkadink hamazing absoluteinebriation1 desertdream1 eon1 sushiboyz traprunner
    amigatestkit alpine-parallax alpine-blit-speed cputest-abcd-b asenseofchaos goingtotheshadow
""".split()


@pytest.mark.parametrize("name", DISKS)
def test_a_boot_block_is_entered_at_once(corpus, name):
    machine = emu.open(corpus / f"amiga/{name}.adf")
    machine.debugger.execute(f"break {BOOT_BLOCK_ADDRESS + adf.BOOT_CODE:#x}")
    machine.run(seconds=1)
    assert machine.registers["pc"] == BOOT_BLOCK_ADDRESS + adf.BOOT_CODE
    assert machine.seconds < 0.01


def test_turbohockey_with_two_joysticks(corpus, look):
    machine = emu.open(corpus / "amiga/turbohockey.dms", program="TurboHockey")
    machine.run(seconds=5)
    machine.press("joy2.fire")
    machine.run(seconds=4)
    for keys, is_left in (("joy1.up", True), ("joy2.down", False)):
        idle, moved = steered(look, machine, keys, 0.6)
        columns = np.nonzero((idle != moved).any(axis=0))[0]
        assert len(columns) and np.all((columns < idle.shape[1] // 2) == is_left)


@pytest.mark.parametrize(
    ("file", "program", "loading", "start", "opening", "control"),
    [
        ("insectoids2.dms", "insectoids2", 10, "joy2.fire", 7, "joy2.left+joy2.fire"),
        ("defender.dms", "defender", 20, "f1", 4, "space"),
        ("kcmunchkin-files/kcmunchkin", None, 14, "joy2.fire", 2, "joy2.left"),
        ("worm.dms", "worm", 5, "space", 7, "down"),
        ("zombies.dms", "Zombies", 5, "mouse.left", 8, "mouse.left"),
    ],
)
def test_a_blitz_game_is_played(corpus, look, file, program, loading, start, opening, control):
    machine = emu.open(needed(corpus / "amiga" / file), program=program)
    title = look(machine, loading)
    machine.press(start)
    assert np.mean(title != look(machine, opening)) > 0.005
    assert not np.array_equal(*steered(look, machine, control, 0.7))


def test_speed_leads_through_its_windows_to_its_cards(corpus, look):
    machine = emu.open(corpus / "amiga/speed.dms", program="speed")
    for _ in range(2):
        look(machine, 3)
        machine.press("mouse.left")
    assert colours(look(machine, 12)) > 8


@pytest.mark.parametrize("before", [0.05, 0.31, 2.5])
def test_states_resume_while_games_call_the_system(corpus, before):
    check_a_state_resumes(lambda: emu.open(corpus / "amiga/asenseofchaos.adf"), before, 0.5)
    check_a_state_resumes(
        lambda: emu.open(corpus / "amiga/speed.dms", program="speed"), before, 0.5
    )


def compiled(corpus, folder, source):
    """By AMOS Professional's own compiler, running on the built-in firmware."""
    amos = needed(corpus / "amiga/amos-pro")
    shutil.copytree(amos / "APSystem", folder / "APSystem")
    for target, pattern in {
        "s": "AMOSPro_*_Config",
        "libs": "*/AMOS.library",
        "": "*/APCmp",
    }.items():
        (folder / target).mkdir(exist_ok=True)
        for file in amos.glob(pattern):
            shutil.copy(file, folder / target)
    shutil.copy(source, folder / "source")
    with emu.open(folder / "APCmp", args="source TO object INCLIB", write="through") as machine:
        assert machine.run(seconds=120).exit_code == 0, machine.output
    return folder / "object"


def test_quatro_is_played_with_the_mouse(corpus, tmp_path, look):
    machine = emu.open(compiled(corpus, tmp_path, corpus / "amiga/amos-quatro.amos"))
    menu = look(machine, 7)
    machine.click(360, 250)  # player against player
    board = look(machine, 4)
    assert np.mean(menu != board) > 0.4
    machine.click(186, 230)  # the empty square beside the red counter at the top left
    played = look(machine, 4)
    assert board[222, 178] != played[222, 178] == board[222, 218]


def test_an_amos_program_reads_everything_and_finds_its_file_again(corpus, tmp_path, look):
    program = compiled(corpus, tmp_path, Path(__file__).with_name("controls.amos.txt"))
    path = tmp_path / "controls.adf"
    path.write_bytes(disk({"s/startup-sequence": b"controls\n", "controls": program.read_bytes()}))
    for run in (1, 2):
        with emu.open(path, write="through") as machine:
            machine.run(seconds=3)
            machine.point(LEFT + 2 * 200, TOP + 2 * 126)  # an AMOS screen starts six lines lower
            machine.run(seconds=2)
            machine.press("mouse.right")
            machine.run(seconds=0.5)
            machine.press("joy1.left+joy1.fire+joy2.down+up", 1)
            machine.type("ok")
            look(machine, 0.7)
            machine.run(seconds=0.5)
            machine.press("esc")
            assert machine.run(seconds=3).exit_code == 0
        saved = amigados.FileSystem(amigados.Image(path.read_bytes())).read("runs.txt").split()
        assert saved[0] == b"%d" % run
        assert saved[1:] == [b"20", b"2", b"1", b"ok", b"200", b"120", b"1.41421"]
    assert problems(path.read_bytes(), tmp_path) == []
