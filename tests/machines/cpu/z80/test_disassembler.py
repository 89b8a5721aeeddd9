import shutil
import subprocess

import pytest

from machines.core.processor import Flow
from machines.cpu.z80.disassembler import disassemble
from tests.machines.cpu.z80.flat import Flat, run

START = 0x1000
PREFIXES = ["", "cb", "ed", "dd", "fd", "ddcb85", "fdcb7f"]
EVERY_OPCODE = [
    bytes.fromhex(f"{prefix}{opcode:02x}{operands}")
    for prefix in PREFIXES
    for opcode in range(256)
    for operands in ("80ff12", "7f0034")
]


def decoded(code, address=START):
    return disassemble(lambda at: code[(at - address) & 0xFFFF], address)


def successors(flat, code):
    """Where the CPU goes, both with every condition false and with every condition true."""
    for flags, count in ((0x00, 0x0101), (0xFF, 0x0001), (0xFF, 0x0202)):
        flat.memory[START : START + len(code)] = code
        flat.memory[0x8000:0x8002] = b"\x00\x50"
        cpu = flat.cpu
        cpu.pc, cpu.sp, cpu.f, cpu.bc, cpu.halted = START, 0x8000, flags, count, False
        cpu.hl = cpu.ix = cpu.iy = cpu.de = 0x5000
        run(flat, 1)
        yield (
            cpu.pc if cpu.sp != 0x7FFE else (cpu.pc, flat.memory[0x7FFF] << 8 | flat.memory[0x7FFE])
        )


def test_lengths_flows_and_targets_agree_with_the_cpu():
    flat = Flat()
    for code in EVERY_OPCODE:
        instruction = decoded(code)
        following, seen = START + instruction.length, set(successors(flat, code))
        if instruction.flow is Flow.CALL:
            assert seen - {following} == {(instruction.target, following)}, instruction
        elif instruction.flow is Flow.ONWARD:
            went_to = {place[0] if isinstance(place, tuple) else place for place in seen}
            assert went_to - {START} == {following}, instruction  # a block instruction repeats
        else:
            assert seen - {following} == {instruction.target or 0x5000}, instruction


@pytest.mark.skipif(not shutil.which("pasmo"), reason="Debian's pasmo isn't installed")
def test_every_instruction_assembles_back_to_its_bytes(tmp_path):
    lines, expected = [f"org {START}"], b""
    for code in EVERY_OPCODE:
        instruction = decoded(code, START + len(expected))
        lines.append(instruction.text)
        expected += code[: instruction.length]
    (tmp_path / "all.asm").write_text("".join(f"\t{line}\n" for line in lines))
    subprocess.run(["pasmo", "all.asm", "all.bin"], cwd=tmp_path, check=True)
    assert (tmp_path / "all.bin").read_bytes() == expected


@pytest.mark.parametrize(("prefix", "count"), [("", 256), ("cb", 256), ("ed", 56), ("fdcb00", 32)])
def test_documented_instructions_have_mnemonics(prefix, count):
    texts = [decoded(bytes.fromhex(f"{prefix}{opcode:02x}460000")).text for opcode in range(256)]
    assert sum(not text.startswith("defb") for text in texts) == count


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("dd36fe12", "ld (ix-$02),$12"),
        ("fd6605", "ld h,(iy+$05)"),
        ("dd65", "ld ixh,ixl"),
        ("10fe", "djnz $1000"),
        ("ddcb0100", "defb $dd,$cb,$01,$00 ; rlc (ix+$01),b"),
        ("ed71", "defb $ed,$71 ; out (c),0"),
    ],
)
def test_spelling(code, text):
    assert decoded(bytes.fromhex(code)).text == text


def test_an_instruction_wraps_round_the_address_space():
    instruction = decoded(b"\xcd\x34\x12", 0xFFFF)
    assert (instruction.text, instruction.target_text) == ("call $1234", "$1234")
