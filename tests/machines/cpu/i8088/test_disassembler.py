import random
import shutil
import subprocess

import pytest

from machines.core.processor import Flow
from machines.cpu.i8088.disassembler import disassemble
from machines.cpu.i8088.prefixes import PREFIXES
from machines.cpu.i8088.state import resume_at
from tests.machines.cpu.i8088.flat import Flat, step

ORIGIN = 0x1000


def decoded(code, origin=ORIGIN):
    return disassemble(lambda address: code[address - origin], 0, origin)


def samples():
    """Each opcode with each operation and addressing mode, and now and then a segment prefix."""
    dice = random.Random(8088)
    for opcode in (opcode for opcode in range(256) if opcode not in PREFIXES):
        for high in range(32):
            prefix = dice.choice([b"", b"", b"\x2e", b"\x26"]) * (opcode != 0x9B)
            yield prefix + bytes([opcode, high << 3 | dice.randrange(8)]) + dice.randbytes(5)


@pytest.mark.parametrize(
    ("code", "text", "flow", "target"),
    [
        ("268b47fe", "mov ax,[es:bx-0x2]", Flow.ONWARD, None),
        ("83063412ff", "add word [0x1234],-0x1", Flow.ONWARD, None),
        ("2ef3a4", "rep cs movsb", Flow.ONWARD, None),
        ("64fe", "jz short 0x1000", Flow.JUMP, 0x1000),
        ("9a1000ffff", "call 0xffff:0x10", Flow.CALL, 0),
        ("cd21", "int 0x21", Flow.CALL, None),
        ("c9", "retf", Flow.RETURN, None),
        ("dbe3", "db 0xdb,0xe3 ; esc bx", Flow.ONWARD, None),
    ],
)
def test_examples(code, text, flow, target):
    found = decoded(bytes.fromhex(code))
    assert (found.text, found.flow, found.target) == (text, flow, target)


def test_the_cpu_takes_as_many_bytes():
    board = Flat()
    for code in samples():
        found = decoded(code)
        board.memory[ORIGIN : ORIGIN + len(code)] = code
        board.cpu.trap, board.cpu.registers[1], board.cpu.registers[4] = False, 1, 0x800
        board.cpu.segments[2] = 0
        resume_at(board.cpu, 0, ORIGIN)
        step(board)
        divide_error = board.cpu.registers[4] == 0x800 - 6
        if found.flow is Flow.ONWARD and not divide_error:
            assert board.cpu.ip - ORIGIN == found.length, found.text


@pytest.mark.skipif(not shutil.which("nasm"), reason="needs Debian's nasm")
def test_nasm_assembles_the_text_to_the_same_instruction(tmp_path):
    """An instruction can have several encodings, so nasm's is compared by its text."""
    places = range(ORIGIN, 0xF000, 8)
    codes = list(samples())
    for start in range(0, len(codes), len(places)):
        texts = [decoded(*pair).text for pair in zip(codes[start:], places, strict=False)]
        source = tmp_path / "all.asm"
        source.write_text(f"org {ORIGIN}\n" + "".join(f"{text}\nalign 8\n" for text in texts))
        subprocess.run(["nasm", "-w-all", source, "-o", tmp_path / "all.bin"], check=True)
        image = (tmp_path / "all.bin").read_bytes()
        for text, place in zip(texts, places, strict=False):
            again = decoded(image[place - ORIGIN : place - ORIGIN + 8], place).text
            assert plain(again) == plain(text)


def plain(text):
    """Without what a shorter encoding changes: the way a number is written, XCHG's order."""
    words = text.replace("+0x0]", "]").replace("-0x", "+-0x").replace("xchg ax,ax", "nop")
    for sign in ",[]+":
        words = words.replace(sign, " ")
    parts = [int(w, 16) & 0xFFFF if "0x" in w[:3] and ":" not in w else w for w in words.split()]
    return sorted(map(str, parts)) if "xchg" in parts else parts
