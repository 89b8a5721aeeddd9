"""Whatever a program passes, a call returns or faults: nothing else is raised."""

import random

import pytest

from machines.amiga.firmware import calls, catalogue
from tests.machines.amiga.firmware.bench import Bench
from tests.machines.amiga.firmware.test_intuition import Desk

EDGES = [
    0,
    0,
    1,
    2,
    3,
    8,
    100,
    0x7FFF,
    0x8000,
    0xFFFF,
    0xFFFFFF,
    0x7FFFFFFF,
    0x80000000,
    0xFFFFFFFF,
]


def wild_calls(folder, seed):
    bench, choose = Bench(folder), random.Random(seed)
    desk, dos, system = Desk(bench), bench.library("dos"), bench.core.system
    for part in catalogue.PARTS[1:]:
        system.base(part.name)
        calls.load(part)
    junk = bench.put(choose.randbytes(4096))
    small = bench.put(bytes(choose.choice([0, 0, 0, 1, 5]) for _ in range(4096)))
    things = [junk, small, small + 2, desk.window, desk.screen, desk.screen + 44, desk.screen + 84]
    things += [desk.screen + 184, bench.long(desk.window + 50), bench.long(desk.window + 124)]
    things += [dos.Open("file", 1006), dos.Lock("", -2), dos.Output(), bench.put(b"ram:a/b\0")]
    state = bench.machine.save_state()
    traps = [trap for trap in sorted(calls.CALLS) if trap >= catalogue.PARTS[0].vectors]
    choose.shuffle(traps)
    for count, trap in enumerate(traps):
        if bench.core.ended or not bench.has_returned or count % 16 == 0:
            bench.machine.load_state(state)
        values = {
            name: choose.choice(choose.choice([EDGES, things])) for name in calls.REGISTERS[:14]
        }
        bench.begin(system.rom.gate(trap), **values)
        yield trap, bench


@pytest.mark.parametrize("seed", [1])
def test_wild_arguments(tmp_path, seed):
    for _, bench in wild_calls(tmp_path, seed):
        bench.core.run(bench.core.board.cycles + 30_000)
    assert bench.machine.save_state()
