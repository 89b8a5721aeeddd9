"""A player is killed while the guest saves. Run as a module, this is that player."""

import random
import shutil
import subprocess
import sys
import time
import zipfile

import pytest

import emu
from tests.emu.floppies import floppy, save_on
from tests.emu.helpers import ROOT, emu_main
from tests.emu.scenario import program
from tests.sizes import size

LATEST_KILL = size(quick=1.6, full=2.5)  # too soon for the save's number to come round again
SETUPS = [
    ("msx", "disk", "through"),
    ("amiga", "folder", "overlay"),
    ("pc", "disk", "overlay"),
    ("iigs", "disk", "through"),
    ("amiga", "disk", "overlay"),
    ("msx", "disk", "overlay"),
    ("pc", "disk", "through"),
    ("pc", "folder", "through"),
    ("iigs", "folder", "overlay"),
    ("amiga", "disk", "through"),
]


def saving(path, mode):
    machine = emu.open(path, write=mode)
    machine.run(seconds=20, until_text="READY")
    machine.press("4")
    assert machine.run(seconds=30, until_text=".").stop == "text"
    return machine


def play(path, mode):
    """Prints the host's time and the number of finished saves, after each frame."""
    machine = saving(path, mode)
    while True:
        print(time.monotonic(), machine.output.count("."), flush=True)
        time.sleep(0.05)
        machine.run(frames=1)


def await_write(folder):
    """Until a new partial file is there, or for a second."""
    end, known = time.monotonic() + 1, {*folder.glob(".*")}
    while time.monotonic() < end and {*folder.glob(".*")} <= known:
        time.sleep(0.0002)


def kill(path, mode, delay, watched):
    """The time of the kill, and the player's reports."""
    words = [sys.executable, "-m", "tests.emu.files.test_kills", path, mode]
    with subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True) as player:
        try:
            lines = [player.stdout.readline()]
            time.sleep(delay)
            if watched:
                await_write(watched)
        finally:
            player.kill()
        killed_at = time.monotonic()
        lines += player.stdout
    return killed_at, [(float(at), int(count)) for at, count in map(str.split, lines)]


def left_by(name, medium, mode, path):
    if mode == "through" and medium == "folder":
        return (path.parent / "SAVE").read_bytes()
    if mode == "overlay":
        game, path = path, path.parent.with_name("out")
        assert emu_main("saves", game, "--export", path) == 0
    if medium == "disk":
        return save_on(name, path.read_bytes())
    with zipfile.ZipFile(path) as changed:
        return changed.read(min(name for name in changed.namelist() if name.startswith("SAVE")))


@pytest.mark.parametrize(("name", "medium", "mode"), SETUPS[: size(quick=2, full=10)])
def test_a_kill_leaves_a_whole_and_recent_save(tmp_path, data_folder, capsys, name, medium, mode):
    (folder := tmp_path / "game").mkdir()
    path = folder / program(name).name
    if medium == "disk":
        (path := folder / "disk").write_bytes(floppy(name))
    else:
        shutil.copy(program(name), path)
    saving(path, mode).close()
    written = folder if mode == "through" else data_folder / "saves"
    chance, save = random.Random(name + medium + mode), left_by(name, medium, mode, path)
    oldest_lost, in_a_write = 0, 0

    for turn in range(size(quick=1, full=10)):
        partials, before = {*written.glob(".*")}, save
        delay = chance.uniform(size(quick=1.2, full=0), LATEST_KILL)
        # Chance seldom hits a write, so every other kill waits for one.
        killed_at, reports = kill(path, mode, delay, written if turn % 2 else None)
        save = left_by(name, medium, mode, path)
        assert save == save[:1] * 1024
        # By the player's own clock, since a starved process can write nothing.
        last_at, last = reports[-1]
        due = max((count for at, count in reports if at < last_at - 1), default=0)
        assert due <= save[0] <= last + 4 or (not due and save == before)
        lost_at = next((at for at, count in reports if count > save[0]), killed_at)
        oldest_lost = max(oldest_lost, killed_at - lost_at)
        in_a_write += bool({*written.glob(".*")} - partials)
    capsys.readouterr()
    print(f"{name} {medium} {mode}: {in_a_write} in a write; lost at most {oldest_lost:.2f} s")


if __name__ == "__main__":
    play(*sys.argv[1:])
