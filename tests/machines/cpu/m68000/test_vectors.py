"""SingleStepTests/m68000: registers, memory, the prefetch queue, and when each bus cycle comes."""

import gzip
import json
import os
from pathlib import Path

import pytest

from machines.cpu.m68000.state import Pending, get_sr, set_sr
from tests.machines.cpu.m68000.flat import WRITE, Flat, bus_log, step

FOLDER = Path(os.environ.get("EMU_VECTORS", "")) / "m68000"
UNVOUCHED = ("TAS", "TRAPV")
FILES = [path for path in sorted(FOLDER.glob("*.json.gz")) if not path.name.startswith(UNVOUCHED)]
REGISTERS = [f"d{n}" for n in range(8)] + [f"a{n}" for n in range(7)]

pytestmark = pytest.mark.skipif(not FILES, reason="EMU_VECTORS has no m68000 folder")


def prepare(m, initial):
    cpu = m.cpu
    for number, name in enumerate(REGISTERS):
        cpu.r[number] = initial[name]
    cpu.supervisor, cpu.r[15], cpu.other_sp = True, initial["ssp"], initial["usp"]
    set_sr(cpu, initial["sr"])
    cpu.pc, cpu.pending = initial["pc"] - 4, 0
    cpu.ir, cpu.irc = initial["prefetch"]
    for address, byte in initial["ram"]:
        m.ram[address] = byte


def outcome(m, addresses):
    cpu = m.cpu
    ssp, usp = (cpu.r[15], cpu.other_sp) if cpu.supervisor else (cpu.other_sp, cpu.r[15])
    return dict(zip(REGISTERS, cpu.r, strict=False)) | {
        "usp": usp,
        "ssp": ssp,
        "sr": get_sr(cpu),
        # The vectors leave the counter of a stopped CPU at the STOP.
        "pc": cpu.pc if cpu.pending & Pending.STOPPED else cpu.pc + 4 & 0xFFFFFFFF,
        "prefetch": [cpu.ir, cpu.irc],
        "ram": [[address, m.ram[address]] for address in addresses],
    }


def expected_cycles(transactions):
    time, cycles = 0, []
    for kind, length, *details in transactions:
        if kind in ("r", "w"):
            cycles.append((time, kind == "w", details[1] & 0xFFFFFE))
        time += length
    return cycles


def differences(m, case):
    prepare(m, case["initial"])
    found = {"length": step(m)}
    found |= outcome(m, [address for address, _ in case["final"]["ram"]])
    found["bus"] = [(time, kind == WRITE, address) for time, kind, address in bus_log(m)]
    for address, _ in case["initial"]["ram"] + case["final"]["ram"]:
        m.ram[address] = 0
    wanted = case["final"] | {
        "length": case["length"],
        "bus": expected_cycles(case["transactions"]),
    }
    return {name: (found[name], value) for name, value in wanted.items() if found[name] != value}


@pytest.fixture(scope="module")
def board():
    return Flat()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name.removesuffix(".json.gz"))
def test_vectors(board, path):
    for case in json.loads(gzip.decompress(path.read_bytes())):
        assert not differences(board, case), case["name"]
