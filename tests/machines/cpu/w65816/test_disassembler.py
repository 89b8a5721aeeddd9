import shutil
import subprocess

import pytest

from machines.core.processor import Flow
from machines.cpu.w65816.disassembler import disassemble
from tests.machines.cpu.w65816 import flat

WIDTHS = [0x00, 0x10, 0x20, 0x30]


@pytest.mark.parametrize("p", WIDTHS)
def test_lengths_agree_with_the_cpu(p):
    board = flat.Flat()
    for opcode in range(256):
        _, processor = flat.prepared([opcode, 0, 0, 0], board, p=p, a=0)
        instruction = processor.disassemble(board.ram.__getitem__, 0x1000)
        flat.run(board, 1)
        if instruction.flow is Flow.CALL:
            is_interrupt = opcode in (0x00, 0x02)
            at = board.cpu.s + 1 + is_interrupt
            after = int.from_bytes(board.ram[at : at + 2], "little") + (not is_interrupt)
            assert after == 0x1000 + instruction.length, instruction.text
        elif instruction.flow is Flow.ONWARD or instruction.text.startswith("b"):
            assert board.cpu.pc == 0x1000 + instruction.length, instruction.text


@pytest.mark.skipif(not shutil.which("64tass"), reason="needs 64tass")
@pytest.mark.parametrize("p", WIDTHS)
@pytest.mark.parametrize("origin", [0x1000, 0x051000])
def test_the_text_assembles_to_the_same_bytes(tmp_path, p, origin):
    lines = [f"* = {origin}", ".as" if p & 0x20 else ".al", ".xs" if p & 0x10 else ".xl"]
    expected = b""
    for operand in (b"\x12\x34\x56", b"\xf0\0\0", b"\0\x80\0"):
        for opcode in range(256):
            code, address = bytes([opcode]) + operand, origin + len(expected)
            peek = dict(enumerate(code, address)).__getitem__
            instruction = disassemble(peek, address, bool(p & 0x20), bool(p & 0x10))
            lines.append(instruction.text)
            expected += code[: instruction.length]
    (tmp_path / "all.s").write_text("".join(f" {line}\n" for line in lines))
    subprocess.run(["64tass", "-qxbw", "all.s", "-o", "all.bin"], cwd=tmp_path, check=True)
    assert (tmp_path / "all.bin").read_bytes() == expected


def test_a_listing_follows_rep_and_sep():
    board, processor = flat.prepared(bytes.fromhex("c220 a93412 a256 e220 a978 22efcdab"), p=0x30)
    address, texts = 0x1000, []
    for _ in range(6):
        instruction = processor.disassemble(board.ram.__getitem__, address)
        texts.append(instruction.text)
        address += instruction.length
    assert texts == ["rep #$20", "lda #$1234", "ldx #$56", "sep #$20", "lda #$78", "jsl $abcdef"]
    assert (instruction.flow, instruction.target) == (Flow.CALL, 0xABCDEF)
