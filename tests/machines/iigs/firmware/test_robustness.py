"""Whatever a program passes, it gets an error code or the run stops with a fault."""

import random
import struct

import pytest

from machines.core import snapshot
from machines.iigs.firmware.system import heap, layouts
from machines.iigs.firmware.toolbox import dispatcher, sets
from tests.machines.iigs.firmware.guest import Guest

TRIES = 2


def wild_bytes(noise, guest, size):
    """Words, and long words that are huge or addresses of noise, I/O and nothing."""
    longs = [0, 0xFFFFFFFF, 0x00C000, 0x123456, guest.noise, guest.noise_handle, 0x00010001]
    words = [0, 1, 2, 5, 0x80, 0x1FF, 0x400]
    return (
        struct.pack("<I", noise.choice(longs))
        if size == 4
        else struct.pack("<H", noise.choice(words))
    )


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    guest = Guest.start(tmp_path_factory.mktemp("wild"))
    guest.start_desktop()
    guest.noise_handle = heap.store(
        guest.system, struct.pack("<200H", *random.Random(1).choices(range(300), k=200))
    )
    guest.noise = guest.system.pointer(guest.noise_handle)
    guest.before = snapshot.capture(guest.core)
    return guest


def outcome(guest, code, pushed, **registers):
    snapshot.restore(guest.core, guest.before)
    guest.begin(code, pushed, **registers)
    return guest.machine.run(seconds=0.02).stop


@pytest.mark.parametrize("tool_set", sets.SETS, ids=lambda tool_set: tool_set.name)
def test_tool_calls(desktop, tool_set):
    noise = random.Random(tool_set)
    for number in (number for number in sets.catalog() if number & 0xFF == tool_set):
        call = dispatcher.built_in(number)
        sizes = (
            [2, 4, 4, 4, 4]
            if not call or call.is_varying
            else [p.size for p in call.signature.parameters[::-1]]
        )
        for _ in range(TRIES if call and sizes else 1):
            pushed = b"".join(wild_bytes(noise, desktop, size) for size in sizes) + bytes(12)
            assert outcome(desktop, bytes.fromhex("220000e1"), pushed, x=number) in (
                "time",
                "fault",
                "exit",
            )


def test_system_calls(desktop):
    noise = random.Random(2)
    for number, layout in [*layouts.GSOS.items()] * TRIES:
        count = struct.pack("<H", len(layout.fields.split())) if number & 0x2000 else b""
        block = count + b"".join(
            wild_bytes(noise, desktop, 4 if ":" in f else 2) for f in layout.fields.split()
        )
        code = bytes.fromhex("22a800e1") + struct.pack("<HI", number, 0x1F01 - len(block))
        assert outcome(desktop, code, block) in ("time", "fault", "exit")
