import json

import pytest

import emu
from emu.round_robin import RoundRobinDisk
from machines.core.media import Disk
from tests.emu.helpers import TABLE, emu_main, refusal
from tests.machines.contract import differences
from tests.machines.pc.bench import PROGRAMS, disk_with

SHARED = PROGRAMS / "shared.com"


def log_keys(link, step=1.0):
    for machine, key in zip([*link, link[0]], "abcde", strict=False):
        machine.type(key)
        for _ in range(round(1 / step)):
            link.run(seconds=step)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_machine_sees_what_the_others_wrote(players):
    with emu.link(SHARED, players=players) as link:
        log_keys(link)
        assert link[0].output.split() == ["a", "abcde"[: players + 1]]
        assert link[1].output.split() == ["ab"]
        assert link.screen.shape == (200 if players == 2 else 400, 1280, 3)


def test_a_linked_machine_does_not_run_alone():
    link = emu.link(SHARED)
    with pytest.raises(emu.BadUsage, match="the link's run"):
        link[1].run(seconds=1)
    assert link[1].seconds == link[0].seconds


def test_cuts_change_nothing():
    whole, pieces = emu.link(SHARED), emu.link(SHARED)
    log_keys(whole)
    log_keys(pieces, step=0.05)
    for a, b in zip(whole, pieces, strict=True):
        assert differences(a.save_state(), b.save_state()) == []


def test_the_others_go_on_when_one_exits():
    link = emu.link(SHARED)
    link.run(seconds=0.5)
    link[0].press("esc")
    assert link.run(seconds=1).stop == "time"
    link[1].type("z")
    assert link.run(seconds=1, until_text="z").stop == "text"
    link[1].press("esc")
    result = link.run()
    assert (result.stop, result.exit_code) == ("exit", 0)


def test_a_named_disk_is_shared_and_saved(tmp_path):
    disk = tmp_path / "shared.img"
    disk.write_bytes(disk_with({}))
    with emu.link(SHARED, disk, write="through") as link:
        log_keys(link)
    assert b"\3abc" in disk.read_bytes()


def test_the_sound_is_mixed():
    link, alone = emu.link(PROGRAMS / "raster.com"), emu.open(PROGRAMS / "raster.com")
    both, one = (each.run(seconds=1, audio=True).audio for each in (link, alone))
    assert both[:47000] == pytest.approx(one[:47000] * 2**0.5, abs=1)


def test_the_command_line(capsys):
    words = "--players 2 --type 0.5:k --seconds 1 --json".split()
    assert emu_main("run", SHARED, *words) == 0
    assert len(json.loads(capsys.readouterr().out)["players"]) == 2
    assert "2 to 4" in refusal(capsys, "run", SHARED, "--players", 5)
    assert "can't be linked" in refusal(capsys, "run", TABLE, "--players", 2)


def test_a_round_that_a_machine_missed_is_shown_to_it_once():
    disk = RoundRobinDisk(Disk("shared", bytes(1024)))
    for player, record in ((0, b"a--"), (1, b"ab-"), (2, b"abc"), (0, b"Abc")):
        disk.player = player
        disk.write(512, record)
    seen = []
    for player in (1, 1, 2, 3):
        disk.player = player
        seen.append(disk.read(512, 3))
    assert seen == [b"abc", b"Abc", b"Abc", b"Abc"]
