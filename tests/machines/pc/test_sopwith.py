"""The 1984 Sopwith, flown by reading its planes' records."""

import struct
from collections import namedtuple
from itertools import groupby, pairwise, permutations

import numpy as np
import pytest

import emu

PLANES, PLANE_SIZE = 0xB310 + 0x5B5B, 100  # from where the program is loaded
Plane = namedtuple(
    "Plane",
    "state x y dx dy angle upside_down speed throttle flaps firing score rounds",
)
LEVEL, HOME_X = 0, 1270
SORTIES = 4  # each may cost a plane, and the game ends with the fifth
PAUSES = (10, 25, 45, 60)  # so that they meet less often
ENEMY_HANGAR_X = 1750


def plane(machine, number=0):
    at = machine._session.machine.program_sections()[0] + PLANES + number * PLANE_SIZE
    return Plane(*struct.unpack("<13h", machine.memory["ram"][at : at + 26]))


def fly_until(machine, condition, seconds=30):
    for _ in range(seconds * 20):
        if condition(plane(machine)):
            return
        machine.run(seconds=0.05)
    raise AssertionError(plane(machine))


def test_a_sortie(corpus):
    machine = emu.open(corpus / "pc/sopwith1.zip")
    assert machine.run(seconds=3, until_text="single player").stop == "text"
    machine.type("s")
    machine.run(seconds=8)
    machine.type("s")  # it starts with its sound off
    machine.run(seconds=0.5)
    runway = plane(machine)
    for _ in range(3):
        machine.type("x")
        machine.run(seconds=0.4)
    machine.type(",")
    fly_until(machine, lambda now: now.y > 150)
    machine.type("/")
    fly_until(machine, lambda now: now.angle == LEVEL)

    fly_until(machine, lambda now: now.x > ENEMY_HANGAR_X - 120)
    machine.type("b")
    assert np.std(machine.run(seconds=1, audio=True).audio) > 1000
    fly_until(machine, lambda now: now.score >= 100, seconds=5)
    machine.type(" ")
    machine.run(seconds=1)
    assert plane(machine).rounds < runway.rounds
    score = plane(machine).score
    assert machine.text.split() == [str(score)]

    machine.type(".")
    fly_until(machine, lambda now: now.upside_down, seconds=2)
    machine.type(".h")
    fly_until(
        machine,
        lambda now: (now.x, now.y, now.speed) == (HOME_X, runway.y, 0),
        seconds=60,
    )
    assert plane(machine).score == score  # a crash would have brought it here too, at a price

    machine.press("ctrl+break")
    assert machine.run(seconds=30).stop == "exit"


def sorties(machine, player):
    """Take off, climb, and let the game fly home. Each yield is a short wait."""
    runway = plane(machine, player)
    for _ in range(SORTIES):
        for _ in range(PAUSES[player]):
            yield
        while plane(machine, player).speed < 6:
            machine.type("x")
            yield
        machine.type(",")
        while 0 < plane(machine, player).speed and plane(machine, player).y < 140:
            yield
        machine.type("h")
        while plane(machine, player)[1:3] != runway[1:3] or plane(machine, player).speed:
            yield


@pytest.mark.parametrize("players", [2, 3, 4])
def test_linked_pcs_agree_on_every_planes_path(corpus, players):
    link = emu.link(corpus / "pc/sopwith1.zip", players=players)
    paths = [[[] for _ in link] for _ in range(players)]
    pilots = [sorties(machine, player) for player, machine in enumerate(link)]
    for tick in range(120 * 30):
        link.run(seconds=1 / 30)
        for player, machine in enumerate(link):
            if tick % 12 == 0:
                next(pilots[player], None)
            for number in range(players):
                paths[number][player].append(plane(machine, number)[1:3])
    for seen in paths:
        assert len(set(seen[0])) > 60
        for own, other in permutations(seen, 2):
            # A PC may be a move ahead, or wait for the disk between the updates of x and y.
            places = set(other)
            strays = [place not in places for place, _ in groupby(own[:-30])]
            assert (True, True) not in pairwise(strays)
