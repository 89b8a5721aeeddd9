"""SingleStepTests/z80: every opcode's registers, memory, ports and cycle count."""

import gzip
import json

import pytest

from machines.cpu.z80.processor import Z80Processor
from machines.cpu.z80.state import LONG_AGO
from tests.machines.cpu.z80.flat import Flat, run

LATCHES = {"q": "flags_computed_at", "ei": "interrupts_deferred_at", "p": "iff2_copied_at"}
PAGES = {"": 252, "cb": 256, "dd": 252, "dd cb __": 256, "ed": 80, "fd": 252, "fd cb __": 256}


def load(flat, processor, state):
    for name, value in state.items():
        if name == "ram":
            for address, byte in value:
                flat.memory[address] = byte
        elif name in LATCHES:
            setattr(flat.cpu, LATCHES[name], flat.cpu.fetches if value else LONG_AGO)
        else:
            processor.set(name.replace("_", "'"), value)


def observe(flat, processor, name, expected):
    if name == "ram":
        return [[address, flat.memory[address]] for address, _ in expected]
    if name in LATCHES:
        is_set = getattr(flat.cpu, LATCHES[name]) == flat.cpu.fetches
        return is_set * (flat.cpu.f if name == "q" else 1)
    return processor.get(name.replace("_", "'"))


def check(flat, processor, case):
    load(flat, processor, case["initial"])
    port, value, direction = case.get("ports", [(-1, 0, "r")])[0]
    flat.cycles, flat.port, flat.port_value = 0, -1, value if direction == "r" else -1
    run(flat, 1)
    final = {name: observe(flat, processor, name, value) for name, value in case["final"].items()}
    assert final == case["final"], case["name"]
    assert flat.cycles == len(case["cycles"]), case["name"]
    assert (flat.port, flat.port_value) == (port, value), case["name"]


@pytest.mark.parametrize("prefix", PAGES)
def test_vectors(vectors, prefix):
    flat = Flat()
    processor = Z80Processor(flat.cpu)
    paths = sorted((vectors / "z80").glob(f"{prefix} ??.json.gz".strip()))
    assert len(paths) == PAGES[prefix]
    for path in paths:
        for case in json.loads(gzip.decompress(path.read_bytes())):
            check(flat, processor, case)
