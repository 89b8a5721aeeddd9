"""Numbers are laid out as in appendix 2 of the MSX2 Technical Handbook."""

import struct

import pytest

import emu
from machines.msx.firmware.math_pack import ARG, DAC, ENTRIES, VALTYP
from tests.machines.msx.firmware.programs import call, cartridge

ADDRESSES = {name: address for address, (name, _, _) in ENTRIES.items()}
ONE, TWO, THREE = "4110", "4120", "4130"


def calculate(tmp_path, names, dac="", arg="", de=0, hl=0):
    wait = b"\x3a\x00\xc0\xfe\x01\x20\xf9"
    calls = b"".join(call(ADDRESSES[name]) for name in names.split())
    code = wait + struct.pack("<BHBH", 0x11, de & 0xFFFF, 0x21, hl & 0xFFFF) + calls + b"\xd3\x2c"
    m = emu.open(cartridge(tmp_path, code))
    m.run(seconds=0.2)
    for address, number in ((DAC, dac), (ARG, arg)):
        m.memory["cpu"][address : address + 8] = bytes.fromhex(number).ljust(8, b"\0")
    m.memory["cpu"][VALTYP], m.memory["cpu"][0xC000] = 8, 1
    return m, m.run(seconds=1)


@pytest.mark.parametrize(
    ("names", "dac", "arg", "result"),
    [
        ("DECADD", "46123456", "4078901234", "4612345678901234"),
        ("DECSUB", ONE, THREE, "c120000000000000"),
        ("DECDIV", TWO, THREE, "4066666666666667"),
        ("MAF DECMUL", THREE, "", "4190000000000000"),
        ("SQR", TWO, "", "4114142135623731"),
        ("ATN", ONE, "", "4078539816339745"),
        ("FRCSNG", "4612345678901234", "", "4612345700000000"),
        ("NEG FIXER", "4129", "", "c120000000000000"),
    ],
)
def test_decimal_arithmetic(tmp_path, names, dac, arg, result):
    m, _ = calculate(tmp_path, names, dac, arg)
    assert bytes(m.memory["cpu"][DAC : DAC + 8]).hex() == result


@pytest.mark.parametrize(
    ("names", "de", "hl", "text"),
    [
        ("IMULT FOUT", -12, 11, b"-132"),
        ("IADD FOUT", 30_000, 30_000, b" 60000"),
        ("IDIV FOUTH", -7, 2, b"FFFD"),
        ("IMOD FOUTB", 17, 6, b"101"),
    ],
)
def test_integers_and_text(tmp_path, names, de, hl, text):
    m, _ = calculate(tmp_path, names, de=de, hl=hl)
    start = m.registers["hl"]
    assert bytes(m.memory["cpu"][start : start + len(text) + 1]) == text + b"\0"


def test_a_comparison_answers_in_a(tmp_path):
    assert calculate(tmp_path, "XDCOMP", dac=TWO, arg=ONE)[1].exit_code == 1


def test_division_by_zero_is_a_fault(tmp_path):
    assert "DECDIV" in calculate(tmp_path, "DECDIV", ONE)[1].fault
