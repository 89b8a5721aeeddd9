"""The portable core. The small caves' outcomes follow from the rules in docs/wanderer.md."""

import os
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.wanderer import EVENTS, LEVELS, MOVES, SCORES, SOLUTIONS, Core

# These move lists were recorded on another engine, and lose on Shipway's too.
LOSING_LISTS = {11, 31, 42, 43, 47}


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("gcc isn't installed")
    return Core(tmp_path_factory.mktemp("core"))


def walled(picture, limit=0):
    """A level from rows between bars, with rock all round."""
    rows = [row.ljust(40, "#") for row in picture.split("|")]
    return "\n".join([*rows, *["#" * 40] * (16 - len(rows)), "Name", str(limit)])


@pytest.mark.parametrize(
    ("before", "moves", "after", "score", "fate"),
    [
        ("@:*X", "RRR", "   @", 261, "won"),
        ("*@X", "R", "*@X", 0, "playing"),
        ("@=", "R", "@=", 0, "playing"),
        ("O  |@  |   ", "R", "   | @ |O  ", 0, "playing"),
        ("O|@| ", "D", " |O|@", 0, "crushed"),
        ("@O |## ", "R", " @ |##O", 0, "playing"),
        ("@OO ", "R", "@OO ", 0, "playing"),
        ("@|O| ", "D", "@|O| ", 0, "playing"),
        (">@  |# ##", "D", "   >|#@##", 0, "playing"),
        ("  @<", "L", " @< ", 0, "shot"),
        ("@##|>##|   ", "D", " ##|@##|  >", 0, "playing"),
        ("#@^ ^|#> ^ |#    ", "D", "# ^ ^|#@ ^ |#   >", 0, "playing"),
        (">@^ |# ##", "D", "   >|#@##", 0, "playing"),
        (" #|@ |^#", "R", "^#| @| #", 0, "playing"),
        ("#O#| @ |#\\ |## ", "L", "# #|@  |#\\ |##O", 0, "playing"),
        ("#O##|  @ | O #", "R", "# ##|   @|OO #", 0, "playing"),
        ("@!", "R", " \1", 0, "blown-up"),
        ("@T#A", "R", "  #@", 20, "playing"),
        ("@  M", "..", "@M  ", 0, "playing"),
        ("@ M", "..", "M  ", 0, "eaten"),
        ("@OM", "R", " @O", 100, "playing"),
        ("S: +#@", "...", " : *#@", 20, "playing"),
        ("S @", "..", "  S", 0, "stung"),
        ("@~ ", "R", " @~", 0, "playing"),
        ("O#|~#|@ | #", "R", " #| #|O@|~#", 0, "playing"),
        (">@  =|# #==", "D", "   >=|#@#==", 0, "playing"),
        (">@  BB=:|# #=#===", "D", "       :|#@# #  =", 0, "playing"),
        (">@ B|## #", "RD", " >@B|## #", 0, "shot"),
    ],
)
def test_a_rule(core, before, moves, after, score, fate):
    core.load(walled(before))
    core.play(moves)
    assert core.rows == walled(after).splitlines()[:16]
    assert (core.counts.score, core.fate) == (score, fate)


def test_moves_run_out_unless_a_clock_adds_more(core):
    core.load(walled("@ C", limit=2))
    core.play("RR")
    assert (core.counts.moves, core.counts.score) == (250, 5)
    core.load(walled("@  C", limit=2))
    core.play("RR")
    assert core.fate == "out-of-moves"


def test_a_level_may_have_short_lines_dos_line_ends_and_no_limit(core):
    assert core.load("@-*\r\n:\r\n")
    assert [row.rstrip() for row in core.rows] == ["@ *", ":"] + [""] * 14
    assert (core.counts.treasures, core.counts.moves) == (1, 0)
    assert not core.load("no start")


@pytest.mark.parametrize("number", range(20))
def test_each_solution_wins_on_its_last_move(core, number):
    core.load(LEVELS[number])
    core.play(SOLUTIONS[number][:-1])
    assert core.fate == "playing"
    core.play(SOLUTIONS[number][-1])
    assert (core.fate, core.counts.score) == ("won", SCORES[number])


def test_the_solutions_use_every_mechanism(core):
    seen = set()
    for level, solution in zip(LEVELS, SOLUTIONS, strict=True):
        core.load(level)
        core.play(solution)
        seen |= core.events
    assert seen >= set(EVENTS) - {"bumped", "died"}


@given(st.integers(), st.text(MOVES, max_size=12))
def test_undo_takes_back_any_turn_in_any_cave(core, seed, moves):
    things = "".join(random.Random(seed).choices(" " * 16 + "#=:*OOO<>^/\\!TACMS+B~", k=160))
    things = things[:85] + "@" + things[86:]
    core.load("\n".join(things[at : at + 10] for at in range(0, 160, 10)))
    states = []
    for move in moves:
        if core.fate == "playing":
            states.append(core.state)
            core.play(move)
    for state in reversed(states):
        assert core.undo()
        assert core.state == state
    assert not core.undo()


def test_undo_forgets_only_the_oldest_turns(core):
    core.load(walled("@ ", limit=5000))
    core.play("RL" * 1000)
    undone = sum(1 for _ in iter(core.undo, False))
    assert 150 < undone < 2000
    assert core.counts.moves == 3000 + undone
    assert core.rows[0][:2] == ("@ ", " @")[undone % 2]


def test_the_original_solutions_win(core):
    clones = Path(os.environ.get("WANDERER_CLONES") or "/nonexistent")
    if not clones.is_dir():
        pytest.skip("WANDERER_CLONES doesn't name a folder with sshipway/wanderer, csijh/wanderer")
    losers = set()
    for number in range(1, 61):
        level = clones / f"sshipway/wanderer/screens/screen.{number}"
        lines = (clones / f"csijh/wanderer/bin/tests/{number}a.txt").read_text().splitlines()
        assert core.load(level.read_text("latin-1"))
        core.play(MOVES["^>v<.".index(line[0])] for line in lines)
        if core.fate != "won":
            losers.add(number)
    assert losers == LOSING_LISTS
