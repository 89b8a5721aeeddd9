import math
import operator
import random
import struct
from fractions import Fraction

import pytest

from machines.amiga.firmware.maths import from_ffp, to_ffp

# From Motorola's description of the format.
KNOWN = {1.0: 0x80000041, -1.0: 0x800000C1, 10.0: 0xA0000044, 0.5: 0x80000040, math.pi: 0xC90FDB42}


def exact(bits):
    return Fraction(from_ffp(bits & 0xFFFFFFFF))


def samples():
    choose = random.Random(11)

    def number(spread):
        fraction = choose.choice([0, 0x7FFFFF, choose.getrandbits(23), choose.getrandbits(23)])
        return (
            1 << 31
            | fraction << 8
            | choose.getrandbits(1) << 7
            | 64 + choose.randint(-spread, spread)
        )

    pairs = [(number(spread), number(spread)) for spread in (0, 1, 14, 30) for _ in range(40)]
    return [*pairs, (0, KNOWN[10]), (KNOWN[10], KNOWN[10])]


def test_the_format():
    assert {value: to_ffp(value) for value in KNOWN} == KNOWN
    assert from_ffp(KNOWN[-1]) == -1


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("SPAdd", operator.add),
        ("SPSub", operator.sub),
        ("SPMul", operator.mul),
        ("SPDiv", operator.truediv),
    ],
)
def test_fast_arithmetic_is_correctly_rounded(bench, name, function):
    call = getattr(bench.library("mathffp"), name)
    for left, right in samples():
        result, true = call(right, left), function(exact(left), exact(right))
        half_unit = Fraction(2) ** ((result & 0x7F) - 64 - 25)
        assert abs(exact(result) - true) <= (half_unit if true else 0), (hex(left), hex(right))
        assert (bench.core.board.cpu.z, bench.core.board.cpu.n) == (true == 0, true < 0)


def test_fast_conversions_and_comparisons(bench):
    ffp, cpu = bench.library("mathffp"), bench.core.board.cpu
    for left, right in samples():
        order = (exact(left) > exact(right)) - (exact(left) < exact(right))
        assert ffp.SPCmp(left, right) == order
        assert (cpu.z, cpu.n == cpu.v) == (order == 0, order <= 0)
        assert ffp.SPFix(left) == int(exact(left))
        assert ffp.SPTst(left) == (exact(left) > 0) - (exact(left) < 0)
    for value in (0, 1, -1, 65535, 65536, -(1 << 31), (1 << 24) - 1):
        assert exact(ffp.SPFlt(value)) == value
    assert exact(ffp.SPFloor(to_ffp(-2.5))) == -3
    assert ffp.SPDiv(0, KNOWN[1]) & 0xFFFFFFFF == 0xFFFFFF7F and cpu.v


def test_fast_transcendentals(bench):
    trans = bench.library("mathtrans")
    assert exact(trans.SPSin(to_ffp(math.pi / 6))) == pytest.approx(0.5, abs=1e-7)
    assert exact(trans.SPPow(to_ffp(10), to_ffp(2))) == 1024
    assert trans.SPTieee(KNOWN[10]) == 0x41200000
    trans.SPSqrt(KNOWN[-1])
    assert bench.core.board.cpu.v


def test_double_precision(bench):
    def halves(*values):
        return struct.unpack(f">{2 * len(values)}I", struct.pack(f">{len(values)}d", *values))

    basics, registers = bench.library("mathieeedoubbas"), bench.core.board.cpu.r
    basics.IEEEDPDiv(*halves(1, 3))
    assert registers[:2].tolist() == [0x3FD55555, 0x55555555]
    assert basics.IEEEDPCmp(*halves(1, 3)) == -1
    assert basics.IEEEDPFix(*halves(-7.9)) == -7
    bench.library("mathieeedoubtrans").IEEEDPSqrt(*halves(2))
    assert registers[:2].tolist() == [0x3FF6A09E, 0x667F3BCD]
