"""Plays Trove, our desktop program with PLUNDER!'s structure (roms/iigs/tests/trove)."""

import json
import subprocess
import sys

import numpy as np
import pytest

import emu
from machines.iigs.video import vgc
from tests.machines.iigs.bench import PROGRAMS, pitch

TROVE = PROGRAMS / "trove.as"
# Places on the screen, from the program's templates.
GAME_MENU, GOAL_MENU = (90, 6), (135, 6)
THREE_PLAYERS, RICH_SEAS, TAME_CRABS, SET_SAIL = (350, 75), (350, 119), (130, 141), (450, 158)
CHESTS = [(150 + 168 * n, 85) for n in range(3)]
DOC_RATE = 26_320


class Player:
    def __init__(self):
        self.machine = emu.open(TROVE)
        assert self.machine.run(seconds=3, until_text="Trove").stop == "text"
        self.wait()

    @property
    def text(self):
        return self.machine.text

    def wait(self):
        assert self.machine.run(seconds=1.5).stop == "time"

    def click(self, *places):
        for x, y in places:
            self.machine.click(x + vgc.LEFT, y + vgc.TOP)
            self.wait()

    def point(self, x, y):
        self.machine.point(x + vgc.LEFT, y + vgc.TOP)
        self.machine.run(seconds=0.3)

    def pull_down(self, place):
        self.point(*place)
        self.machine.hold("mouse.left")
        self.wait()

    def let_go(self, x, y):
        self.point(x, y)
        self.machine.release("mouse.left")
        self.wait()

    def command(self, key):
        self.machine.press(f"open-apple+{key}")
        self.wait()

    def type(self, text):
        self.machine.type(text)
        self.machine.run(seconds=0.1 * len(text))
        self.wait()

    def pixels(self, x, y, width, height):
        part = self.machine.screen[vgc.TOP + y :, vgc.LEFT + x :][:height, :width]
        return [tuple(colour) for colour in part.reshape(-1, 3).tolist()]

    def colours(self, *place):
        return set(self.pixels(*place))

    def ink(self, *place):
        return self.pixels(*place).count((0, 0, 0))


@pytest.fixture
def player():
    return Player()


@pytest.fixture
def playing(player):
    player.command("n")
    player.type("\n")
    return player


def test_the_dialog_sets_up_a_game(player):
    player.command("n")
    assert "Who sails with us?" in player.text
    player.type("Ching\tGrace\t\tNobody")
    player.click(THREE_PLAYERS, RICH_SEAS, TAME_CRABS, SET_SAIL)
    assert player.text.endswith("Trove\n◆ Ching  0\nGrace  0\nJack  0")
    player.click(CHESTS[0], CHESTS[2], CHESTS[0], CHESTS[1])
    assert player.text.endswith("Ching  6\n◆ Grace 11\nJack  6")


def test_pictures_come_from_resources_and_text_has_colours(playing):
    black, white, red, blue = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
    assert playing.colours(80, 130, 100, 10) == {black, white, red}
    assert playing.colours(80, 144, 100, 10) == {black, white, blue}
    inside_the_lid = 120, 64, 40, 4
    assert playing.colours(*inside_the_lid) == {white}
    playing.click(CHESTS[0])
    assert playing.colours(*inside_the_lid) == {black, red}


def test_menus_show_marks_and_shortcuts_and_dimmed_items(player):
    player.pull_down(GAME_MENU)
    new_game, dimmed = (player.ink(92, y, 32, 9) for y in (15, 27))
    assert dimmed < 0.7 * new_game
    assert all(item in player.text for item in ("New Game... ⌘N", "Pass ⌘P", "✓ Sound ⌘S"))
    player.let_go(0, 190)
    player.command("s")
    player.pull_down(GAME_MENU)
    assert "\nSound ⌘S" in player.text
    player.let_go(0, 190)
    player.command("n")
    player.type("\n")
    player.command("p")
    assert "◆ Mary" in player.text


def test_reaching_the_goal_asks_to_play_again(playing):
    playing.pull_down(GOAL_MENU)
    playing.let_go(150, 30)
    playing.pull_down(GOAL_MENU)
    assert "20 coins\n✓ 50 coins" in playing.text
    playing.let_go(150, 18)
    playing.click(CHESTS[2], CHESTS[1], CHESTS[2])
    assert "\nAnne wins! Play again?" in playing.text
    playing.type("\n")
    assert playing.text.endswith("◆ Anne  0\nMary  0")
    playing.command("q")
    assert "Really abandon ship?" in playing.text
    playing.machine.type("\n")
    assert playing.machine.run(seconds=3).exit_code == 0


@pytest.mark.parametrize(("chest", "side", "period"), [(0, 0, 16), (1, 1, 64)])
def test_each_chest_sounds_on_its_own_side(playing, chest, side, period):
    x, y = CHESTS[chest]
    playing.machine.click(x + vgc.LEFT, y + vgc.TOP)
    sound = playing.machine.run(seconds=1, audio=True).audio.astype(float)
    assert pitch(sound[:, side]) == pytest.approx(DOC_RATE / 2 / period, rel=0.02)
    if side == 0:  # until a program uses the left channel, both sides play the right one
        assert np.std(sound[:, 1]) < np.std(sound[:, 0]) / 20


def test_a_state_saved_in_the_dialog_resumes_in_a_fresh_process(player, tmp_path):
    player.command("n")
    player.type("Ching")
    (tmp_path / "state").write_bytes(player.machine.save_state())
    now = player.machine.seconds
    command = (
        "run",
        TROVE,
        "--state",
        tmp_path / "state",
        "--type",
        f"{now + 0.1}: Shih\\n",
        "--json",
    )
    result = subprocess.run(
        [sys.executable, "-m", "emu", *command, "--seconds", str(now + 4)],
        capture_output=True,
        check=True,
    )
    assert json.loads(result.stdout)["text"].endswith("◆ Ching Shih  0\nMary  0")
