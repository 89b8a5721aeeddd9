import emu
from machines.core import snapshot
from tests.emu.scenario import program

MEGABYTE = 1 << 20


def test_a_snapshot_holds_all_the_fitted_ram_and_no_more():
    small, large = (emu.open(program("iigs"), ram=size)._session.machine for size in (1, 8))
    small.memory.write(MEGABYTE - 1, b"\x5a")
    taken = snapshot.capture(small)
    assert len(snapshot.capture(large).record) - len(taken.record) == 7 * MEGABYTE
    small.memory.write(MEGABYTE - 1, b"\x00")
    snapshot.restore(small, taken)
    assert small.memory.byte(MEGABYTE - 1) == 0x5A
