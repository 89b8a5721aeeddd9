import contextlib
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import emu
from emu.debugger import symbol_files
from emu.debugger.symbol_files import Symbol
from tests.emu.helpers import TABLE

LINES = {
    "sjasmplus": "main: EQU 0x00004010",
    "pasmo": "main\t\tEQU 04010H",
    "z88dk": "main                            = $4010 ; addr, public, , game, code_user, game.c:5",
    "sdcc noi": "DEF main 0x4010",
    "sdcc map": "     00004010  main                              game",
    "ca65": "al 004010 .main",
    "64tass": "main\t\t= $4010",
    "nm": "00004010 T main",
}


@pytest.mark.parametrize("tool", LINES)
@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_each_tools_lines(tmp_path, tool, encoding):
    (tmp_path / "s").write_bytes(f"{LINES[tool]}\r\n\r\n; A comment\r\n".encode(encoding))
    assert symbol_files.read(tmp_path / "s") == [Symbol("main", 0x4010)]


def test_a_dos_link_map_counts_from_the_load_segment(tmp_path):
    (tmp_path / "s").write_text(
        " Start  Stop   Length Name   Class\n 00000H 0001FH 00020H _TEXT  CODE\n\n"
        "  Address         Publics by Name\n\n"
        " 0002:0004       _main\n\nProgram entry point at 0000:0000\n"
    )
    assert symbol_files.read(tmp_path / "s") == [Symbol("_main", 0x24, section=0)]


def test_bits_above_the_address_are_a_bank(tmp_path):
    (tmp_path / "s").write_text("DEF _level 0x38000\nDEF s__CODE 0x4000\n")
    debugger = emu.open(TABLE).debugger
    debugger.load_symbols(tmp_path / "s")
    assert debugger.execute("break level").endswith("8000 bank 3\n")


@pytest.mark.skipif(not shutil.which("m68k-linux-gnu-as"), reason="needs binutils-m68k-linux-gnu")
def test_elf_symbols_count_from_their_sections(tmp_path):
    (tmp_path / "a.s").write_text(
        "nop\n.globl _start\n_start: rts\n.data\n.long 0\nscore: .long 0\n"
    )
    subprocess.run(
        "m68k-linux-gnu-as a.s -o a.o && m68k-linux-gnu-ld a.o",
        shell=True,
        cwd=tmp_path,
        check=True,
    )
    assert {Symbol("_start", 2, 0), Symbol("score", 4, 1)} <= set(
        symbol_files.read(tmp_path / "a.out")
    )


@given(st.sampled_from([b"", b"\x7fELF\x01\x02", b"\0\0\x03\xf3"]), st.binary(max_size=200))
def test_anything_else_is_refused(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "symbols"
    path.write_bytes(start + rest)
    with contextlib.suppress(emu.BadFile):
        assert symbol_files.read(path)
