"""Checks that every machine must pass. Each takes a function that opens the same program anew."""

import numpy as np

from emu import states


def differences(first, second):
    """The names of the parts of two states that differ."""
    return list(states.differences(states.parse(first), states.parse(second)))


def check_runs_can_be_cut_anywhere(start, seconds=2):
    """One silent, undrawn run ends exactly as many odd, heard and drawn ones do."""
    whole, pieces = start(), start()
    assert whole.run(seconds=seconds).stop == "time"
    random, left = np.random.default_rng(1), round(seconds * 10**6)
    while left:
        microseconds = min(left, int(random.choice([1, 7, 130, 4_999, 31_000])))
        pieces.run(seconds=microseconds / 10**6, audio=True)
        left -= microseconds
    assert differences(whole.save_state(), pieces.save_state()) == []


def check_a_state_resumes(start, before=1.013, after=1):
    """A fresh machine runs on from a state as the one that never stopped does."""
    unbroken, resumed = start(), start()
    unbroken.run(seconds=before)
    resumed.load_state(unbroken.save_state())
    assert np.array_equal(unbroken.screen, resumed.screen)
    sounds = [machine.run(seconds=after, audio=True).audio for machine in (unbroken, resumed)]
    assert differences(unbroken.save_state(), resumed.save_state()) == []
    assert np.array_equal(*sounds)


def check_looking_changes_nothing(start, seconds=1):
    machine = start()
    machine.run(seconds=seconds)
    before, core = machine.save_state(), machine._session.machine
    for memory in machine.memory.values():
        assert len(memory[:: len(memory) // 4096 | 1]) > 0
    assert core.chips() and core.beam() and dict(machine.registers)
    assert all(len(view()) for view in core.views().values())
    core.text()
    machine._session.redraw(frozen=True)
    changed = differences(before, machine.save_state())
    assert [name for name in changed if not name.startswith("picture")] == []


def check_contract(start):
    check_runs_can_be_cut_anywhere(start)
    check_a_state_resumes(start)
    check_looking_changes_nothing(start)
