"""The four builds, played by key. Each says on its debug port when a cave starts or ends."""

import re
import shutil
from itertools import accumulate

import numpy as np
import pytest

import emu
from tests.games.wanderer import GAME, SCORES, SOLUTIONS

MACHINES = ["msx", "pc", "iigs", "amiga"]
KEYS = {"U": "up", "R": "right", "D": "down", "L": "left", ".": "space"}
KEY_SECONDS, MOVE_SECONDS = 0.03, 0.06
STICKS = {"amiga": "joy2"}


def wait_for(machine, text, seconds=20):
    result = machine.run(until_text=text, seconds=seconds)
    assert result.stop == "text", (text, result.fault, machine.output)


def tap(machine, *keys):
    for key in keys:
        machine.press(key, 0.06)
        machine.run(seconds=0.15)


def started(file="wanderer", **options):
    machine = emu.open(file, **options)
    wait_for(machine, "offered")
    tap(machine, "space")
    wait_for(machine, "entered")
    return machine


def solve(machine, number):
    """All the keys are set beforehand, since a run for each would draw every frame."""
    moves, start = SOLUTIONS[number - 1], machine.seconds
    for count, move in enumerate(moves, 1):
        machine._session.press(KEYS[move], KEY_SECONDS, at=start + count * MOVE_SECONDS)
    machine.run(seconds=len(moves) * MOVE_SECONDS)
    wait_for(machine, f"cave {number:02} won")


def score_shown(machine):
    """The pixels of the header's right half, where nothing is animated."""
    screen = machine.screen
    lines = np.flatnonzero(screen.any(axis=(1, 2)))
    height = (lines[-1] - lines[0]) // 18
    return screen[lines[0] : lines[0] + height - 1, screen.shape[1] // 2 :].tobytes()


def loudness(machine, seconds):
    return machine.run(seconds=seconds, audio=True).audio.std()


@pytest.mark.parametrize("name", MACHINES)
def test_all_twenty_solutions_win_with_the_same_score(name):
    machine = started(machine=name)
    for number in range(1, 21):
        wait_for(machine, f"cave {number:02} entered")
        solve(machine, number)
    wait_for(machine, f"offered with {sum(SCORES):05}")
    assert [int(score) for score in re.findall(r"won for (\d+)", machine.output)] == SCORES
    totals = [int(score) for score in re.findall(r"entered with (\d+)", machine.output)]
    assert totals == [0, *accumulate(SCORES[:-1])]


@pytest.mark.parametrize("name", MACHINES)
def test_undo_restart_and_skip(name):
    machine = started(machine=name)
    machine.run(seconds=0.2)
    fresh = score_shown(machine)
    tap(machine, "up", "up")
    assert score_shown(machine) != fresh
    tap(machine, "u")
    assert score_shown(machine) == fresh
    tap(machine, "up", "r")
    machine.run(seconds=1)
    assert score_shown(machine) == fresh
    tap(machine, "shift+f3" if name == "msx" else "f8")
    wait_for(machine, "cave 02 entered")
    tap(machine, "esc")
    wait_for(machine, "cave 02 offered")


@pytest.mark.parametrize("name", MACHINES)
def test_a_joystick_alone_plays(name):
    stick = STICKS.get(name, "joy1")
    machine = emu.open("wanderer", machine=name)
    wait_for(machine, "offered")
    tap(machine, f"{stick}.right", f"{stick}.right", f"{stick}.left", f"{stick}.fire")
    wait_for(machine, "cave 02 entered")
    machine.run(seconds=0.2)
    fresh = score_shown(machine)
    tap(machine, *[f"{stick}.down"] * 2, *[f"{stick}.right"] * 2)
    assert score_shown(machine) != fresh
    tap(machine, f"{stick}.fire2")
    assert score_shown(machine) == fresh
    machine.hold(f"{stick}.fire")
    machine.run(seconds=0.1)
    tap(machine, f"{stick}.right")
    wait_for(machine, "cave 03 entered")


@pytest.mark.parametrize("name", MACHINES)
def test_music_can_be_stopped_and_effects_go_on(name):
    machine = emu.open("wanderer", machine=name)
    wait_for(machine, "offered")
    assert loudness(machine, 0.5) > 300
    tap(machine, "m")
    machine.run(seconds=0.3)
    assert loudness(machine, 0.3) < 20
    machine.press("right")
    assert loudness(machine, 0.15) > 100


@pytest.mark.parametrize(("name", "options"), [("pc", {}), ("msx", {"video": "pal"})])
def test_a_cascade_advances_every_80_ms(name, options):
    """In cave 4 a gem holds back an arrow with 15 cells to fly. The score waits for it."""
    machine = started(machine=name, **options)
    for number in (2, 3, 4):
        tap(machine, "n")
        wait_for(machine, f"cave {number:02} entered")
    tap(machine, "down", "down", *["right"] * 7, "up", "up", "left")
    before, start = score_shown(machine), machine.seconds
    machine.press("down")
    while score_shown(machine) == before and machine.seconds < start + 2:
        machine.run(frames=1)
    assert 15 * 0.08 <= machine.seconds - start < 15 * 0.09


def test_the_solution_is_shown_but_earns_nothing():
    machine = started(machine="msx")
    tap(machine, "s")
    wait_for(machine, f"cave 01 shown for {SCORES[0]:05}")
    tap(machine, "space")
    machine.run(seconds=1)
    tap(machine, "esc")
    machine.run(seconds=1)
    assert machine.output.endswith("cave 01 offered with 00000\n")


@pytest.mark.parametrize("has_scc", [True, False])
def test_msx_music_is_on_the_scc_or_else_the_psg(has_scc):
    machine = emu.open("wanderer", machine="msx", psg_volume=0)
    fallback = emu.open("wanderer", machine="msx", scc_volume=0)
    for each in (machine, fallback):
        if not has_scc:
            each.press("f1", 1)
        wait_for(each, "offered")
    assert (loudness(machine, 0.5) > 300, loudness(fallback, 0.5) > 300) == (has_scc, not has_scc)


def test_an_msx1_is_told_what_is_needed():
    wait_for(emu.open("wanderer", machine="msx", model="msx1"), "needs an MSX2")


def test_the_pc_plays_level_files_from_its_folder(tmp_path):
    shutil.copy(GAME / "wanderer.exe", tmp_path)
    (tmp_path / "screen.2").write_bytes(b"@*X\r\n")
    (tmp_path / "screen.10").write_text("no start")
    (tmp_path / "screen.11").write_text("@::X\n")
    (tmp_path / "screen.txt").write_text("@X\n")
    machine = started(tmp_path / "wanderer.exe")
    tap(machine, "right", "right")
    wait_for(machine, "cave 02 entered with 00260")
    tap(machine, "right", "f8")
    wait_for(machine, "cave 03 entered")
    tap(machine, "right", "right", "right")
    wait_for(machine, "offered with 00512")


@pytest.mark.parametrize("name", ["pc", "iigs"])
def test_esc_on_the_title_quits(name):
    machine = emu.open("wanderer", machine=name)
    wait_for(machine, "offered")
    machine.press("esc")
    assert machine.run(seconds=2).exit_code == 0


def test_the_amiga_keeps_progress_on_its_disk_and_on_no_other(tmp_path):
    disk, other = tmp_path / "game.adf", tmp_path / "other.adf"
    shutil.copy(GAME / "wanderer.adf", disk)
    other.write_bytes(b"DOS\0".ljust(disk.stat().st_size, b"\0"))
    untouched = other.read_bytes()
    with started(disk, write="through") as machine:
        solve(machine, 1)
        wait_for(machine, "cave 02 entered")
        machine.insert(0, other)
        solve(machine, 2)
        wait_for(machine, "cave 03 entered")
    assert other.read_bytes() == untouched
    wait_for(emu.open(disk), f"cave 02 offered with {SCORES[0]:05}")
