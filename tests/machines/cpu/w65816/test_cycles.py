"""Every opcode's cycles in every width, by the rules of the W65C816S data sheet's tables."""

import itertools

import pytest

from tests.machines.cpu.w65816 import flat

# Columns of the accumulator group (ORA to SBC): cycles, uses the direct page, may cross a page.
ACCUMULATOR_GROUP = {
    0x01: (6, 1, 0), 0x03: (4, 0, 0), 0x05: (3, 1, 0), 0x07: (6, 1, 0), 0x09: (2, 0, 0),
    0x0D: (4, 0, 0), 0x0F: (5, 0, 0), 0x11: (5, 1, 1), 0x12: (5, 1, 0), 0x13: (7, 0, 0),
    0x15: (4, 1, 0), 0x17: (6, 1, 0), 0x19: (4, 0, 1), 0x1D: (4, 0, 1), 0x1F: (5, 0, 0),
}  # fmt: skip
STA_ROW = 0x80
SHIFT_ROWS = (0x00, 0x20, 0x40, 0x60, 0xC0, 0xE0)
BRANCHES = {
    0x10: (0x80, 0), 0x30: (0x80, 1), 0x50: (0x40, 0), 0x70: (0x40, 1), 0x80: (0, 0),
    0x90: (0x01, 0), 0xB0: (0x01, 1), 0xD0: (0x02, 0), 0xF0: (0x02, 1),
}  # fmt: skip
# By cycles and notes. m, x: one more if that register is wide; M: two more; d: one more if the
# direct page is unaligned; p: one more if indexing crosses a page or X is wide; n: native mode.
OTHERS = {
    "2": "0a 2a 4a 6a 1a 3a 18 38 58 78 b8 d8 f8 88 c8 ca e8 8a 98 9a 9b a8 aa ba bb 1b 3b 5b 7b"
    " ea 42 fb",
    "2x": "a0 a2 c0 e0", "3": "08 4b 8b 4c c2 e2 eb cb db", "3m": "48", "3x": "5a da",
    "3md": "24 64", "3xd": "84 86 a4 a6 c4 e4", "4": "0b 28 ab 5c 82", "4m": "68 2c 9c",
    "4x": "7a fa 8c 8e ac ae cc ec", "4md": "34 74", "4xd": "94 96 b4 b6", "4mp": "3c",
    "4xp": "bc be", "5": "2b 6c f4", "5m": "9e", "5Md": "04 14", "6": "20 60 6b 62 7c dc",
    "6d": "d4", "6M": "0c 1c", "6n": "40", "7": "44 54", "7n": "00 02", "8": "22 fc",
}  # fmt: skip


def rules():
    found = {int(code, 16): rule for rule, codes in OTHERS.items() for code in codes.split()}
    for row, (column, facts) in itertools.product(range(0, 256, 32), ACCUMULATOR_GROUP.items()):
        cycles, direct, crosses = facts
        if row == STA_ROW:
            cycles, crosses = cycles + crosses, 0
        found[row | column] = f"{cycles}m" + "d" * direct + "p" * crosses
    for row in SHIFT_ROWS:
        found |= {row | 0x06: "5Md", row | 0x16: "6Md", row | 0x0E: "6M", row | 0x1E: "7M"}
    return found


def test_the_rules_cover_every_opcode():
    assert sorted([*rules(), *BRANCHES]) == list(range(256))


@pytest.mark.parametrize("e, p", [(1, 0x30), (0, 0x30), (0, 0x20), (0, 0x10), (0, 0x08)])
@pytest.mark.parametrize("d", [0, 1])
@pytest.mark.parametrize("index", [0, 0xF0])
def test_cycles(e, p, d, index):
    board = flat.Flat()
    wide_a, wide_index = not p & 0x20, not p & 0x10
    extra = {"m": wide_a, "M": 2 * wide_a, "x": wide_index, "d": d, "n": not e}
    extra["p"] = wide_index or index > 0
    for opcode, rule in rules().items():
        board.ram[:0x200] = b"\x20" * 0x200
        flat.prepared([opcode, 0x20, 0x20, 0], board, e=e, p=p, d=d, x=index, y=index)
        expected = int(rule[0]) + sum(extra[note] for note in rule[1:])
        assert flat.run(board, 1) == expected, f"{opcode:02x}"


@pytest.mark.parametrize("e, p, offset", list(itertools.product((0, 1), (0, 0xC3), (0x10, 0xF0))))
def test_branch_cycles(e, p, offset):
    board = flat.Flat()
    for opcode, (flag, wanted) in BRANCHES.items():
        flat.prepared([opcode, offset], board, e=e, p=p)
        taken = bool(p & flag) == wanted
        assert flat.run(board, 1) == 2 + taken + (taken and e and offset == 0xF0)
