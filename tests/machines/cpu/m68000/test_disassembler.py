import re
import shutil
import subprocess

import pytest

from machines.core.processor import Flow
from machines.cpu.m68000.disassembler import disassemble
from machines.cpu.m68000.opcodes import VARIANT_OF, VARIANTS, Kind
from tests.machines.cpu.m68000.flat import HANDLERS, START, Flat, load, step

# Even, valid as a brief extension word and as a byte, and too large for a "quick" form.
EXTENSION = (0x0012, 0x0034, 0x0056, 0x0078)
LEGAL = [opcode for opcode in range(1 << 16) if VARIANTS[VARIANT_OF[opcode]][0] >= Kind.MOVE]
SLOT = 16


def decode(*words, address=START):
    code = b"".join(word.to_bytes(2) for word in words)
    return disassemble(lambda place: code[place - address], address)


def test_the_68000_has_45815_opcodes():
    assert len(LEGAL) == 45_815


@pytest.mark.parametrize(
    ("words", "text", "flow", "target"),
    [
        ((0x48E7, 0xE0C1), "movem.l d0-d2/a0-a1/a7,-(a7)", Flow.ONWARD, None),
        ((0x33FC, 0x7FFF, 0x00DF, 0xF09A), "move.w #$7fff,($dff09a).l", Flow.ONWARD, 0xDFF09A),
        ((0x4EAE, 0xFDD8), "jsr -$228(a6)", Flow.CALL, None),
        ((0x66FE,), "bne.s $1000", Flow.JUMP, START),
        ((0x41FB, 0x9804), "lea $1006(pc,a1.l),a0", Flow.ONWARD, START + 6),
        ((0x4E73,), "rte", Flow.RETURN, None),
        ((0xF200,), "dc.w $f200", Flow.ONWARD, None),
    ],
)
def test_examples(words, text, flow, target):
    found = decode(*words)
    assert (found.text, found.length, found.flow, found.target) == (
        text,
        2 * len(words),
        flow,
        target,
    )


def test_every_length_agrees_with_the_cpu():
    m, compared = Flat(), 0
    registers = memoryview(bytes([0x40, 0, 0, 0] * 15)).cast("I")
    load(m)
    vectors = bytes(m.ram[:256])
    for opcode in LEGAL:
        found, cpu = decode(opcode, *EXTENSION), m.cpu
        m.ram[:256] = vectors
        m.ram[START : START + 10] = b"".join(word.to_bytes(2) for word in (opcode, *EXTENSION))
        cpu.r[:15], cpu.r[15], cpu.supervisor, cpu.trace = registers, 0x8000, True, False
        cpu.pc, cpu.ir, cpu.irc, cpu.pending = START, opcode, EXTENSION[0], 0
        step(m)
        if found.flow is Flow.CALL and not found.text.startswith("trap"):
            returns_to = int.from_bytes(m.ram[0x7FFC:0x8000])
            assert returns_to == START + found.length, found.text
        elif found.flow in (Flow.ONWARD, Flow.JUMP) and not HANDLERS <= cpu.pc < HANDLERS + 1024:
            if not found.text.startswith("jmp"):
                assert cpu.pc in (START + found.length, found.target), found.text
                compared += 1
    assert compared > 42_000


def source_line(found, address):
    """GNU as wants the target of a branch, or of `(pc)`, relative to the instruction."""
    text = found.text
    if found.target is not None and (found.flow is Flow.JUMP or "(pc" in text or "bsr" in text):
        pattern = r"\$(\w+)(?=\(pc|$)"
        text = re.sub(pattern, lambda match: f".+{int(match[1], 16) - address}", text)
    return f" .org {address}\n {text}\n"


@pytest.mark.skipif(not shutil.which("m68k-linux-gnu-as"), reason="needs binutils-m68k-linux-gnu")
def test_gnu_as_turns_the_text_back_into_the_opcode(tmp_path):
    # The assembler refuses a branch of -1, which later CPUs read as a long one.
    opcodes = [opcode for opcode in LEGAL if opcode & 0xF0FF != 0x60FF]
    places = {SLOT * (16 + n): opcode for n, opcode in enumerate(opcodes)}
    decoded = {at: decode(opcode, *EXTENSION, address=at) for at, opcode in places.items()}
    lines = [source_line(found, at) for at, found in decoded.items()]
    (tmp_path / "all.s").write_text("".join(lines).replace("$", "0x"))
    for command in (
        "m68k-linux-gnu-as -m68000 --register-prefix-optional -o all.o all.s",
        "m68k-linux-gnu-objcopy -O binary all.o all.bin",
    ):
        subprocess.run(command.split(), cwd=tmp_path, check=True)
    image = (tmp_path / "all.bin").read_bytes()
    for at, found in decoded.items():
        original = b"".join(word.to_bytes(2) for word in (places[at], *EXTENSION))
        if image[at : at + found.length] != original[: found.length]:
            # For `add #1,d0` and its like the assembler prefers the opcode of `addi`.
            assert disassemble(image.__getitem__, at).text == found.text.replace(".", "i.", 1)
