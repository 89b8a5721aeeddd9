"""Other people's programs that drive the hardware themselves."""

import numpy as np

import emu
from tests.machines import contract


def loudness(machine, seconds):
    return machine.run(seconds=seconds, audio=True).audio.std(axis=0).min()


def test_nucleus_keeps_the_contract(corpus):
    def start():
        machine = emu.open(corpus / "iigs/nucleus-fta.gz")
        machine.run(seconds=4)
        return machine

    contract.check_contract(start)


def test_cat_fight_plays_a_turn(corpus):
    machine = emu.open(corpus / "iigs/cat-fight.2mg", program="CATFIGHT")
    for _ in range(2):
        machine.run(seconds=5)
        machine.press("space")
    name = machine.screen[20:36, 32:200]
    assert loudness(machine, 1) > 500
    machine.run(seconds=10)
    assert not np.array_equal(name, machine.screen[20:36, 32:200])  # the other cat's
