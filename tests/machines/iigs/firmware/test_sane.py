"""Against the host's IEEE doubles, and constants."""

import math
import operator
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from machines.iigs.firmware.toolbox.sane import decimals, elementary, numbers
from machines.iigs.firmware.toolbox.sane.decimals import Form
from machines.iigs.firmware.toolbox.sane.elementary import Function
from machines.iigs.firmware.toolbox.sane.numbers import DOUBLE, EXTENDED, Environment

doubles = st.floats(allow_nan=False)


def number(value):
    return numbers.unpack(struct.pack("<d", value), DOUBLE)


def double(result):
    return struct.unpack("<d", numbers.pack(result, DOUBLE, Environment()))[0]


@given(doubles, doubles)
def test_arithmetic_rounds_as_ieee_does(x, y):
    pairs = (
        (numbers.add, operator.add),
        (numbers.multiply, operator.mul),
        (numbers.divide, operator.truediv),
    )
    for ours, theirs in pairs[: 2 + bool(y)]:
        assert repr(double(ours(number(x), number(y), Environment()))) == repr(theirs(x, y))
    assert double(numbers.square_root(number(abs(x)), Environment())) == math.sqrt(abs(x))
    assert numbers.compare(number(x), number(y)) == (x > y) - (x < y)
    assert double(numbers.unpack(numbers.pack(number(x), EXTENDED, Environment()), EXTENDED)) == x
    if y and math.isfinite(x):
        assert double(numbers.remainder(number(x), number(y), Environment())[0]) == math.remainder(
            x, y
        )


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_decimal_text_both_ways(x):
    text = decimals.spell(
        decimals.from_binary(number(x), Form(False, 17), Environment()), Form(False, 17)
    )
    mantissa, exponent = f"{x: .16e}".split("e")
    assert text == f"{mantissa}e{int(exponent):+}"
    assert double(decimals.to_binary(decimals.parse(text)[0])) == x


@pytest.mark.parametrize(
    ("function", "peer"),
    [
        (Function.LN, math.log),
        (Function.EXP, math.exp),
        (Function.SINE, math.sin),
        (Function.COSINE, math.cos),
        (Function.TANGENT, math.tan),
        (Function.ARCTANGENT, math.atan),
        (Function.EXP1, math.expm1),
        (Function.LOG2, math.log2),
    ],
)
@given(x=st.floats(1e-40, 700))
def test_elementary_functions(function, peer, x):
    assert double(elementary.evaluate(function, [number(x)], Environment())) == pytest.approx(
        peer(x), rel=1e-15, abs=0
    )


def test_calls_from_the_guest(guest):
    def sane(call, operation, *addresses):
        guest.begin(
            bytes.fromhex("220000e1"),
            struct.pack(f"<H{len(addresses)}I", operation, *addresses[::-1]),
            x=call,
        )
        guest.finish()
        assert guest.cpu.s == 0x1F00

    x, record, text, form = guest.put(10), guest.put(34), guest.put(81), guest.put(b"\1\0\4\0")
    sane(0x090A, 0x040E, guest.put(b"\1\0"), x)  # x = 1
    sane(0x0B0A, 0x0018, x)  # its arctangent
    sane(0x090A, 0x0404, guest.put(b"\4\0"), x)  # times 4
    assert guest.memory.read(x, 10)[::-1].hex() == "4000c90fdaa22168c235"
    sane(0x090A, 0x0408, guest.put(b"\3\0"), x)
    assert (guest.cpu.negative, guest.cpu.overflow, guest.cpu.zero) == (True, False, False)
    sane(0x090A, 0x000B, form, x, record)
    sane(0x0A0A, 0x0001, form, record, text)
    assert guest.system.pascal_string(text) == b"3.1416"
