"""Whatever a guest does, the machine runs on, and does the same wherever runs are cut."""

import contextlib

import numpy as np
import pytest

from machines.amiga.registers import Register
from machines.core import snapshot
from machines.core.records import memory_of
from machines.cpu.m68000.state import Pending
from tests.machines import contract
from tests.machines.amiga.bench import Bench

MOVE_WORD, MOVE_BYTE, JMP = 0x33FC, 0x13FC, 0x4EF9
PROGRAM, HANDLER = 0xC00000, 0xC7F000
OPTIONS = [{}, {"video": "ntsc", "chip": 512}, {"fast": 512, "drives": 4}]


def words(*values):
    return b"".join(int(value).to_bytes(2) for value in values)


def register_writes(random, count):
    """A loop that writes noise to every chip, and reads some."""
    code = b""
    for _ in range(count):
        value = random.choice([random.integers(0x10000), random.integers(64), 0xFFFF, 0x87FF])
        if random.random() < 0.85:
            address = 0xDFF000 + 2 * random.integers(256)
            code += words(MOVE_WORD, value, address >> 16, address & 0xFFFF)
        else:
            address = random.choice([0xBFE001, 0xBFD000]) + 0x100 * random.integers(16)
            code += words(MOVE_BYTE, value, address >> 16, address & 0xFFFF)
        if random.random() < 0.2:
            code += words(0xD079, 0x00DF, 0xF000 + 2 * random.integers(16))  # add.w to d0
        if random.random() < 0.05:
            code += words(0x323C, random.integers(300), 0x51C9, 0xFFFE)  # a pause
    return code + words(JMP, PROGRAM >> 16, 0)


def noisy(folder, seed):
    random, bench = np.random.default_rng(seed), Bench(folder, **OPTIONS[seed % 3])
    board, code = bench.board, register_writes(random, 3000)
    board.chip[:] = random.bytes(len(board.chip))
    board.slow[: len(code)] = code
    board.cpu.pc, board.cpu.pending, board.cpu.r[15] = PROGRAM, Pending.REFILL, HANDLER
    return bench


@pytest.mark.parametrize("seed", range(12))
def test_noise_in_every_register(tmp_path, seed):
    contract.check_runs_can_be_cut_anywhere(lambda: noisy(tmp_path, seed).m, seconds=0.5)


def test_a_noisy_machine_keeps_the_whole_contract(tmp_path):
    contract.check_contract(lambda: noisy(tmp_path, 99).m)


@pytest.mark.parametrize("seed", range(6))
def test_noise_as_a_copper_list(tmp_path, seed):
    random, bench = np.random.default_rng(seed), Bench(tmp_path, **OPTIONS[seed % 3])
    moves = random.integers(0x10000, size=(0x20000, 2))
    moves[:, 0] = 2 * random.integers(Register.BLTCON0 // 2, 256, size=len(moves))
    bench.board.chip[: 4 * len(moves)] = moves.astype(">u2").tobytes()
    for _ in range(100):
        bench.write(COPCON=2, COP1LC=4 * int(random.integers(len(moves))), COPJMP1=0, DMACON=0x87FF)
        assert bench.m.run(seconds=0.003, audio=True).stop == "time"


@pytest.mark.parametrize("seed", range(6))
def test_noise_as_code(tmp_path, seed):
    random, bench = np.random.default_rng(seed), Bench(tmp_path, **OPTIONS[seed % 3])
    board, places = bench.board, [0xDFF000, 0xDFF100, 0xBFE001, 0xBFD100, 0xE80000, 0xFFFFFFFE]
    board.chip[:] = random.bytes(len(board.chip))
    for _ in range(300):
        vectors = 2 * random.integers(0x200, 0x40000, size=64)
        board.chip[:256] = vectors.astype(">u4").tobytes()
        for number in range(8, 15):
            board.cpu.r[number] = int(random.choice(places))
        bench.m.registers["sr"], bench.m.registers["sp"] = 0x2000, 0x70000
        bench.m.registers["pc"] = int(vectors[0])
        bench.write_cia(0, PRA=0, DDRA=3)
        bench.m.run(seconds=0.001)
        fault, bench.machine.status.fault = bench.machine.status.fault, None
        assert fault is None or "68000 has halted" in fault


@pytest.mark.parametrize("value", [-(1 << 61), -1, 300, 1 << 61])
def test_any_number_in_a_state_is_refused_or_runs(tmp_path, value):
    bench = noisy(tmp_path, 4)
    bench.wait(300_000)
    machine, memory = bench.machine, memory_of(bench.board).cast("q")
    sound, outcomes = snapshot.capture(machine), []
    for field in snapshot.saved_fields(bench.board).values():
        if field.kind is int and field.name != "frames":
            memory[field.offset // 8] = value
            with contextlib.suppress(ValueError, LookupError):
                machine.restored()
                bench.wait(1500)
                outcomes.append(machine.status.fault)
            snapshot.restore(machine, sound)
    assert outcomes.count(None) > 200
