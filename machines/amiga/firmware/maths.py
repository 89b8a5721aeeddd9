"""The maths libraries, in Motorola's fast floating point and in IEEE single and double precision.

The three share their offsets and differ in how a number lies in registers. Results are rounded to
nearest, and set the condition codes. Fast floating point's own arithmetic is in the ROM.
"""

import math
import operator
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from machines.amiga.firmware.calls import D0, Interface, Long
from machines.amiga.firmware.system import System

FFP_SIGN, FFP_BIAS, FFP_LARGEST = 0x80, 0x40, 0xFFFFFF7F
MANTISSA = 1 << 24
LARGEST_INTEGER = (1 << 31) - 1
SINGLE_LIMIT = float.fromhex("0x1.ffffffp127")


def from_ffp(bits: int) -> float:
    size = math.ldexp(bits >> 8, (bits & 0x7F) - FFP_BIAS - 24) if bits & 0xFF else 0.0
    return -size if bits & FFP_SIGN else size


def to_ffp(value: float) -> int:
    if value == 0 or math.isnan(value):
        return 0
    fraction, exponent = math.frexp(min(abs(value), 1e30))
    mantissa = int(fraction * MANTISSA + 0.5)
    if mantissa == MANTISSA:
        mantissa, exponent = mantissa >> 1, exponent + 1
    if exponent <= -FFP_BIAS:
        return 0
    size = mantissa << 8 | exponent + FFP_BIAS if exponent < FFP_BIAS else FFP_LARGEST
    return size | FFP_SIGN * (value < 0)


def from_single(bits: int) -> float:
    return float(struct.unpack(">f", bits.to_bytes(4))[0])


def to_single(value: float) -> int:
    value = math.copysign(math.inf, value) if abs(value) >= SINGLE_LIMIT else value
    return int.from_bytes(struct.pack(">f", value))


@dataclass(frozen=True)
class Format:
    prefix: str
    longs: int
    decode: Callable[[int], float]
    encode: Callable[[float], int]
    slowness: int

    def operand(self, register: int) -> Any:
        """An annotation for a number that starts in that data register."""

        def read(system: System, value: int) -> float:
            is_pair = self.longs == 2
            return self.decode(value << 32 | system.registers[register + 1] if is_pair else value)

        return Annotated[float, read, f"d{register}"]

    def give(self, system: System, value: float) -> None:
        bits, cpu = self.encode(value), system.cpu
        system.registers[0] = bits >> 32 * (self.longs - 1)
        if self.longs == 2:
            system.registers[1] = bits & 0xFFFFFFFF
        is_zero = value == 0 or bits == 0
        cpu.z, cpu.n, cpu.c = is_zero, value < 0 and not is_zero, False
        cpu.v = not math.isfinite(value) or (self is FFP and bits & ~FFP_SIGN == FFP_LARGEST)


FFP = Format("SP", 1, from_ffp, to_ffp, 1)
SINGLE = Format("IEEESP", 1, from_single, to_single, 2)
DOUBLE = Format(
    "IEEEDP",
    2,
    lambda bits: float(struct.unpack(">d", bits.to_bytes(8))[0]),
    lambda value: int.from_bytes(struct.pack(">d", value)),
    4,
)


def _total(function: Callable[..., float], *values: float) -> float:
    """Defined everywhere, as the hardware's arithmetic is."""
    try:
        return float(function(*values))
    except OverflowError:
        is_odd = function in (math.sinh, math.floor, math.ceil)
        return math.copysign(math.inf, values[0]) if is_odd else math.inf
    except ZeroDivisionError:
        return math.copysign(math.inf, values[0]) if values[0] else math.nan
    except ValueError:
        return -math.inf if function in (math.log, math.log10) and not values[0] else math.nan


def _unary(
    library: Interface,
    form: Format,
    offset: int,
    name: str,
    cycles: int,
    function: Callable[..., float],
) -> None:
    def call(system: System, value: form.operand(0)) -> None:  # type: ignore[valid-type]
        form.give(system, _total(function, value))

    library.call(offset, cycles * form.slowness, name=form.prefix + name)(call)


def _binary(
    library: Interface,
    form: Format,
    offset: int,
    name: str,
    cycles: int,
    function: Callable[..., float],
) -> None:
    def call(
        system: System,
        left: form.operand(0),  # type: ignore[valid-type]
        right: form.operand(form.longs),  # type: ignore[valid-type]
    ) -> None:
        form.give(system, _total(function, left, right))

    library.call(offset, cycles * form.slowness, name=form.prefix + name)(call)


def _order(left: float, right: float) -> int:
    return (left > right) - (left < right)


def _declare_basics(library: Interface, form: Format) -> None:
    first, second = form.operand(0), form.operand(form.longs)

    @library.call(-30, 100 * form.slowness, name=f"{form.prefix}Fix")
    def fix(system: System, value: first) -> int:  # type: ignore[valid-type]
        limited = max(-LARGEST_INTEGER - 1, min(value, LARGEST_INTEGER))
        return 0 if math.isnan(value) else int(limited)

    @library.call(-36, 150 * form.slowness, name=f"{form.prefix}Flt")
    def flt(system: System, value: D0[Long]) -> None:
        form.give(system, value)

    @library.call(-42, 80 * form.slowness, name=f"{form.prefix}Cmp")
    def compare(system: System, left: first, right: second) -> int:  # type: ignore[valid-type]
        return _order(left, right)

    @library.call(-48, 60 * form.slowness, name=f"{form.prefix}Tst")
    def test(system: System, value: first) -> int:  # type: ignore[valid-type]
        return _order(value, 0)

    _unary(library, form, -54, "Abs", 30, abs)
    _unary(library, form, -60, "Neg", 30, operator.neg)
    _binary(library, form, -66, "Add", 220, operator.add)
    _binary(library, form, -72, "Sub", 230, operator.sub)
    _binary(library, form, -78, "Mul", 420, operator.mul)
    _binary(library, form, -84, "Div", 620, operator.truediv)


def _declare_rounding(library: Interface, form: Format) -> None:
    _unary(library, form, -90, "Floor", 150, math.floor)
    _unary(library, form, -96, "Ceil", 150, math.ceil)


_TRANSCENDENTAL = {
    -30: ("Atan", math.atan), -36: ("Sin", math.sin), -42: ("Cos", math.cos),
    -48: ("Tan", math.tan), -60: ("Sinh", math.sinh), -66: ("Cosh", math.cosh),
    -72: ("Tanh", math.tanh), -78: ("Exp", math.exp), -84: ("Log", math.log),
    -96: ("Sqrt", math.sqrt), -114: ("Asin", math.asin), -120: ("Acos", math.acos),
    -126: ("Log10", math.log10),
}  # fmt: skip
TRANSCENDENTAL_CYCLES = 3000


def _declare_transcendentals(library: Interface, form: Format) -> None:
    for offset, (name, function) in _TRANSCENDENTAL.items():
        _unary(library, form, offset, name, TRANSCENDENTAL_CYCLES, function)
    _binary(library, form, -90, "Pow", 2 * TRANSCENDENTAL_CYCLES, math.pow)
    number, single = form.operand(0), SINGLE.operand(0)
    address: Any = Annotated[int, "d1" if form is FFP else "a0"]

    @library.call(-54, TRANSCENDENTAL_CYCLES * form.slowness, name=f"{form.prefix}Sincos")
    def sincos(system: System, angle: number, cosine: address) -> None:  # type: ignore[valid-type]
        system.write(cosine, form.encode(_total(math.cos, angle)).to_bytes(4 * form.longs))
        form.give(system, _total(math.sin, angle))

    @library.call(-102, name=f"{form.prefix}Tieee")
    def to_ieee(system: System, value: number) -> None:  # type: ignore[valid-type]
        SINGLE.give(system, value)

    @library.call(-108, name=f"{form.prefix}Fieee")
    def from_ieee(system: System, value: single) -> None:  # type: ignore[valid-type]
        form.give(system, value)


for _form, _basics, _transcendentals in (
    (FFP, "mathffp", "mathtrans"),
    (SINGLE, "mathieeesingbas", "mathieeesingtrans"),
    (DOUBLE, "mathieeedoubbas", "mathieeedoubtrans"),
):
    if _form is not FFP:
        _declare_basics(Interface(f"{_basics}.library"), _form)
    _declare_rounding(Interface(f"{_basics}.library"), _form)
    _declare_transcendentals(Interface(f"{_transcendentals}.library"), _form)
