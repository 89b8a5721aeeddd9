"""Whatever a guest does, the machine neither faults nor hangs."""

import random

import pytest

from tests.machines.pc.bench import DATA, Bench, disk_with

PORTS = [*range(0x10), 0x20, 0x21, *range(0x40, 0x44), *range(0x60, 0x64), 0x81, 0x201]
PORTS += [0x3D4, 0x3D5] * 6 + [*range(0x3D8, 0x3DD), 0x3F2] + [0x3F5] * 12
NAMES = [
    "A.TXT",
    "SUB",
    "SUB\\B",
    "..\\..\\X",
    "*.*",
    "CON",
    "NUL",
    "A:A.TXT",
    "",
    "Z:",
    "IDLE.COM",
]
# These wait for keys, or end the program.
BLOCKING = (0x00, 0x01, 0x07, 0x08, 0x0A, 0x0C, 0x31, 0x4C)


@pytest.fixture
def pc(tmp_path):
    (tmp_path / "a.img").write_bytes(disk_with({"A.TXT": bytes(3000)}))
    return Bench(tmp_path, tmp_path / "a.img")


def run_on(pc, seconds):
    """A wild guest may well exit or reach ROM BASIC; nothing else may stop it."""
    status = pc.core.status
    pc.machine.run(seconds=seconds, audio=True)
    assert "invalid" not in (status.fault or "")
    status.exit_code = status.fault = None
    pc.core.text(), pc.core.chips()


@pytest.mark.parametrize("seed", range(8))
def test_random_code(pc, seed):
    dice = random.Random(seed)
    for _ in range(25):
        pc.put(0, dice.randbytes(0x10000))
        pc.start(dice.randbytes(200), flags=dice.getrandbits(16), ss=dice.getrandbits(16))
        run_on(pc, 0.02)


@pytest.mark.parametrize("seed", range(8))
def test_random_port_accesses(pc, seed):
    dice = random.Random(seed)
    for _ in range(40):
        code = b"\xfa"
        for _ in range(300):
            port = dice.choice(PORTS) if dice.random() < 0.9 else dice.randrange(0x400)
            value = dice.choice([dice.randrange(256), dice.randrange(4), 0x1C, 0x46])
            code += bytes(
                [
                    0xBA,
                    *port.to_bytes(2, "little"),
                    0xB0,
                    value,
                    dice.choice(b"\xee\xee\xec"),
                ]
            )
        pc.start(code)
        run_on(pc, 0.03)
    frames = pc.machine.frames
    run_on(pc, 1)
    assert 40 < pc.machine.frames - frames < 75


@pytest.mark.parametrize("seed", range(6))
def test_random_firmware_calls(pc, seed):
    dice, fresh = random.Random(seed), pc.machine.save_state()
    for turn in range(300):
        if turn % 50 == 0:
            pc.machine.load_state(fresh)
            pc.machine.run(seconds=0)
        vector = dice.choice([0x21] * 8 + [0x13, 0x25, 0x26, 0x33])
        ah = dice.randrange(0x6A if vector == 0x21 else 9) * (vector != 0x33)
        words = {n: dice.choice([dice.randrange(8), dice.getrandbits(16)]) for n in ("bx", "cx")}
        words |= {n: dice.choice([DATA, DATA, dice.getrandbits(16)]) for n in ("dx", "si", "di")}
        pc.put(
            DATA,
            dice.choice([dice.choice(NAMES), dice.randbytes(40), b"\1A       TXT"]),
        )
        al = dice.randrange(0x25 if vector == 0x33 else 4)
        if vector != 0x21 or ah not in BLOCKING:
            pc.start(bytes([0xCD, vector]), ax=ah << 8 | al, ss=pc.psp, sp=0xFFFE, **words)
            run_on(pc, 0.002)
