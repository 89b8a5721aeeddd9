"""Whatever a guest runs or writes, no index leaves its array and nothing is raised."""

import itertools
import time
from collections import Counter

import pytest

from machines.core import snapshot
from tests.emu.scenario import every_machine
from tests.machines.noise import NOISES
from tests.sizes import size

SECONDS = size(quick=1, full=600)
BURST = 0.01  # random code soon falls into a loop, so it is started afresh this often
BURSTS_PER_SEED = size(quick=50, full=1000)
BURSTS_PER_POWER_ON = 50


def bursts(noise, start):
    """How each ended. The machine is put back now and then, while firmware is left to break."""
    session, status = noise.machine._session, noise.core.status
    fresh, cycles = snapshot.capture(noise.core), round(BURST * noise.core.clock_rate)
    for turn in range(BURSTS_PER_SEED):
        if turn % BURSTS_PER_POWER_ON == 0:
            session.enable(False, False)
            noise.core.text(), noise.core.chips()
            snapshot.restore(noise.core, fresh)
            session.enable(True, True)
        status.exit_code = status.fault = None
        start()
        session.run_slice(noise.board.cycles + cycles)
        if "invalid" in (status.fault or ""):
            yield status.fault
        else:
            yield "ended" if noise.core.ended else "halted" if noise.is_halted else "ran"


@every_machine
@pytest.mark.parametrize("kind", ["code", "writes"])
def test_noise(tmp_path, capsys, name, kind):
    """Only bursts that the CPU runs to their end count as time."""
    endings, slowest = Counter(), 0
    for seed in itertools.count():
        noise = NOISES[name](tmp_path, seed)
        began = time.process_time()
        for ending in bursts(noise, getattr(noise, f"start_{kind}")):
            endings[ending] += 1
            slowest, began = max(slowest, time.process_time() - began), time.process_time()
        assert endings["ran"] > endings.total() / 4, endings
        if endings["ran"] * BURST >= SECONDS:
            break
    capsys.readouterr()  # thousands of notices of missing calls
    assert endings.keys() <= {"ran", "halted", "ended"}
    print(f"{name} {kind}: {seed + 1} seeds, {dict(endings)}, slowest burst {slowest:.2f} s")
