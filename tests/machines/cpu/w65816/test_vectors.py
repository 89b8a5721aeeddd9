"""SingleStepTests' JSON files and gilyon's cputest-full.sfc, from EMU_CORPUS/w65816."""

import json
import os
from pathlib import Path

import pytest

from tests.machines.cpu.w65816 import flat

FOLDER = Path(os.environ.get("EMU_CORPUS", "absent")) / "w65816"
CPUTEST = FOLDER / "cputest-full.sfc"
REGISTERS = ("e", "p", "pc", "pbr", "s", "a", "x", "y", "dbr", "d")


def outcome(board, processor, case):
    for name in REGISTERS:
        processor.set(name, case["initial"][name])
    for address, byte in case["initial"]["ram"]:
        board.ram[address] = byte
    cycles = flat.run(board, 1)
    final = {name: processor.get(name) for name in REGISTERS} | {"pc": board.cpu.pc}
    final["ram"] = [[address, board.ram[address]] for address, _ in case["final"]["ram"]]
    return final, cycles


@pytest.mark.skipif(not any(FOLDER.glob("*.json")), reason="needs EMU_CORPUS/w65816/*.json")
def test_single_step_vectors():
    board, processor = flat.prepared([])
    for path in sorted(FOLDER.glob("*.json")):
        for case in json.loads(path.read_text()):
            expected = case["final"], len(case["cycles"])
            assert outcome(board, processor, case) == expected, case["name"]


@pytest.mark.skipif(not CPUTEST.exists(), reason="needs EMU_CORPUS/w65816/cputest-full.sfc")
def test_cputest_reaches_its_end():
    wait_for_blank, rts, test_number = bytes.fromhex("2c104230fb"), b"\x60", 0x10
    rom = CPUTEST.read_bytes().replace(wait_for_blank, rts * len(wait_for_blank))
    board, processor = flat.prepared([], e=1)
    for bank in range(len(rom) // 0x8000):
        board.ram[bank << 16 | 0x8000 : bank + 1 << 16] = rom[bank * 0x8000 :][:0x8000]
    processor.set("pc", int.from_bytes(board.ram[0xFFFC:0xFFFE], "little"))
    flat.run(board, 5_000_000)
    assert int.from_bytes(board.ram[test_number : test_number + 2], "little") == 1610 - 1
    # A failure waits for a key; success jumps to itself.
    here = processor.location
    assert processor.disassemble(board.ram.__getitem__, here).text == f"jmp ${here:04x}"
