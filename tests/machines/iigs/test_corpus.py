"""Other people's programs that drive the hardware themselves."""

import numpy as np

import emu
from tests.machines import contract


def colours(machine):
    return len(np.unique(machine.screen.reshape(-1, 3), axis=0))


def loudness(machine, seconds):
    return machine.run(seconds=seconds, audio=True).audio.std(axis=0).min()


def test_nucleus_plays_both_parts(corpus):
    machine = emu.open(corpus / "iigs/nucleus-fta.gz")
    machine.run(seconds=5)
    assert loudness(machine, 3) > 200 and colours(machine) > 8
    title = machine.screen
    machine.press("space")
    assert machine.run(seconds=70).stop == "time"
    assert loudness(machine, 3) > 500
    assert (machine.screen != title).any(axis=2).mean() > 0.3


def test_nucleus_keeps_the_contract(corpus):
    def start():
        machine = emu.open(corpus / "iigs/nucleus-fta.gz")
        machine.run(seconds=4)
        return machine

    contract.check_contract(start)


def test_tool222_plays_its_music(corpus):
    machine = emu.open(corpus / "iigs/tool222-demo.2mg", program="TOOL222DEMO")
    machine.run(seconds=2)
    assert loudness(machine, 1) > 500 and colours(machine) > 8


def test_cat_fight_plays_a_turn(corpus):
    machine = emu.open(corpus / "iigs/cat-fight.2mg", program="CATFIGHT")
    for _ in range(2):
        machine.run(seconds=5)
        machine.press("space")
    name = machine.screen[20:36, 32:200]
    assert loudness(machine, 1) > 500
    machine.run(seconds=10)
    assert not np.array_equal(name, machine.screen[20:36, 32:200])  # the other cat's


def test_mmt_finds_no_errors(corpus):
    machine = emu.open(corpus / "iigs/mmt.2mg", ram=1)
    for key in ["space", "up", "up", "up", "enter", *"001", "down", "down", "enter"]:
        machine.run(seconds=2)
        machine.press(key)
    assert machine.run(seconds=200, until_text="DONE WITH TEST").stop == "text"
    assert "Errors:  0000" in machine.text and "Expansion RAM 0896K" in machine.text
