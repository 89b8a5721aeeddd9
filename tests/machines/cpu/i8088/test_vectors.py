"""SingleStepTests/8086: instructions captured from a real chip."""

import gzip
import json
import os
from pathlib import Path

import pytest

from machines.cpu.i8088.disassembler import disassemble
from machines.cpu.i8088.processor import I8088Processor
from machines.cpu.i8088.state import linear
from tests.machines.cpu.i8088.flat import Flat, step

FOLDER = Path(os.environ.get("EMU_VECTORS", "")) / "8086"
DIVIDES = ("D4", "F6.6", "F6.7", "F7.6", "F7.7")

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="EMU_VECTORS has no 8086 folder")


def defined_flags(name):
    opcode, _, middle = name.partition(".")
    facts = json.loads((FOLDER / "metadata.json").read_text())["opcodes"][opcode]
    return (facts["reg"][middle] if middle else facts).get("flags-mask", 0xFFFF)


def check(board, case, flags_mask, may_push_flags):
    processor, before = I8088Processor(board.cpu), case["initial"]["regs"]
    for name, value in before.items():
        processor.set(name, value)
    for address, value in case["initial"]["ram"]:
        board.memory[address] = value
    length = disassemble(board.memory.__getitem__, before["cs"], before["ip"]).length
    assert length == len(case["bytes"]), case["name"]
    step(board)

    expected = before | case["final"]["regs"]
    actual = {name: processor.get(name) for name in expected}
    for registers in (expected, actual):
        registers["flags"] &= flags_mask
    assert actual == expected, case["name"]
    masks = {}
    if may_push_flags and expected["sp"] != before["sp"]:
        pushed = (linear(expected["ss"], expected["sp"] + at & 0xFFFF) for at in (4, 5))
        masks = dict(zip(pushed, flags_mask.to_bytes(2, "little"), strict=True))
    for address, value in case["final"]["ram"]:
        assert (board.memory[address] ^ value) & masks.get(address, 0xFF) == 0, case["name"]


@pytest.mark.parametrize("row", "0123456789ABCDEF")
def test_every_case(row):
    board, paths = Flat(), sorted(FOLDER.glob(f"{row}*.json.gz"))
    assert paths
    for path in paths:
        name = path.name.removesuffix(".json.gz")
        mask = defined_flags(name)
        for case in json.loads(gzip.decompress(path.read_bytes())):
            check(board, case, mask, name in DIVIDES)
