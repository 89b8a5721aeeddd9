"""Random traffic on every port."""

import random

import numpy as np
import pytest

from machines.core.records import leaves, memory_of
from machines.msx import v9938
from machines.msx.v9938.names import Port, Register
from tests.machines.msx.v9938.bench import FRAME, READ, SCREENS, WAIT, Bench


def traffic(seed):
    """Pure noise seldom finds a valid mode or starts a command, so some of it is aimed."""
    chance = random.Random(seed)
    steps = []
    for _ in range(2500):
        pause = chance.choice((0, 12, 18, 40, chance.randrange(3000)))
        if (kind := chance.random()) < 0.02:
            writes = list(enumerate(chance.choice(list(SCREENS.values()))[:2]))
        elif kind < 0.4:
            writes = [(chance.randrange(Register.CMR + 1), chance.randrange(256))]
        else:
            value = READ if chance.random() < 0.3 else chance.randrange(256)
            steps.append((pause, chance.randrange(4), value))
            continue
        steps.append((pause, Port.CONTROL, READ))  # clears the latch
        for register, value in writes:
            steps += [(12, Port.CONTROL, value), (12, Port.CONTROL, 0x80 | register)]
    return steps


def noisy_bench(seed):
    bench = Bench(tms9918=seed % 4 == 0)
    bench.vdp.vram[:] = random.Random(seed).randbytes(len(bench.vdp.vram))
    return bench


def saved(vdp):
    memory = memory_of(vdp)
    fields = (field for field in leaves(type(vdp)) if field.saved)
    return {field.name: bytes(memory[field.offset :][: field.size]) for field in fields}


def cut_up(steps):
    for pause, port, value in steps:
        yield from ((pause // 3, 0, WAIT), (pause - pause // 3, port, value))


@pytest.mark.parametrize("seed", range(24))
def test_neither_the_picture_nor_catching_up_changes_anything(seed):
    steps = [*traffic(seed), (FRAME, 0, WAIT)]
    plain, unseen, cut = (noisy_bench(seed) for _ in range(3))
    unseen.board.picture.enabled = False
    read = plain.play(steps)
    assert unseen.play(steps) == read
    assert cut.play(cut_up(steps))[1::2] == read
    assert saved(plain.vdp) == saved(unseen.vdp) == saved(cut.vdp)
    assert np.array_equal(plain.shown(), cut.shown())
    assert plain.vdp.next_event > plain.board.cycles


@pytest.mark.parametrize("seed", range(4))
def test_inspecting_changes_nothing(seed):
    bench = noisy_bench(seed)
    bench.play(traffic(seed))
    before = saved(bench.vdp)
    v9938.text(bench.vdp)
    v9938.registers(bench.vdp)
    for view in v9938.views(bench.vdp).values():
        view()
    assert saved(bench.vdp) == before
