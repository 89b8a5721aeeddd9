"""SANE's formats, and arithmetic on exact numbers. Rounding happens once, when one is stored."""

import enum
import math
from dataclasses import dataclass
from typing import NamedTuple

_GUARD_BITS = 140  # enough that what is cut off can stand as one sticky bit


class Special(enum.IntEnum):
    NO = 0
    INFINITY = 1
    NAN = 2


class NanCode(enum.IntEnum):
    SQUARE_ROOT = 1
    ADDITION = 2
    DIVISION = 4
    MULTIPLICATION = 8
    REMAINDER = 9
    TEXT = 17
    COMP = 20
    ZERO = 21
    TRIGONOMETRY = 33
    LOGARITHM = 36
    POWER = 37
    FINANCE = 38


class Flag(enum.IntEnum):
    INVALID = 0x01
    UNDERFLOW = 0x02
    OVERFLOW = 0x04
    DIVIDE_BY_ZERO = 0x08
    INEXACT = 0x10


class Rounding(enum.IntEnum):
    TO_NEAREST = 0
    UPWARD = 1
    DOWNWARD = 2
    TOWARD_ZERO = 3


@dataclass
class Environment:
    rounding: int = Rounding.TO_NEAREST
    raised: int = 0


class Number(NamedTuple):
    """digits × 2^exponent. A NaN's digits are its code."""

    negative: bool
    digits: int
    exponent: int = 0
    special: int = Special.NO

    @property
    def is_zero(self) -> bool:
        return not (self.digits or self.special)

    @property
    def magnitude(self) -> int:
        return self.digits.bit_length() + self.exponent


class Format(NamedTuple):
    size: int
    precision: int = 0  # none for integers
    exponent_bits: int = 0

    @property
    def lowest(self) -> int:
        """The exponent of the least bit. Extended uses its field's zero as an ordinary value."""
        bias = (1 << self.exponent_bits - 1) - 1
        return (self.precision != 64) - bias - self.precision + 1


EXTENDED, DOUBLE, SINGLE = Format(10, 64, 15), Format(8, 53, 11), Format(4, 24, 8)
LONG, INTEGER, COMP = Format(4), Format(2), Format(8)


def infinity(negative: bool) -> Number:
    return Number(negative, 0, 0, Special.INFINITY)


def invalid(code: int, environment: Environment) -> Number:
    environment.raised |= Flag.INVALID
    return Number(False, code, 0, Special.NAN)


def of_integer(value: int) -> Number:
    return Number(value < 0, abs(value))


def of_ratio(negative: bool, numerator: int, denominator: int, exponent: int = 0) -> Number:
    shift = max(_GUARD_BITS + denominator.bit_length() - numerator.bit_length(), 0)
    quotient, remainder = divmod(numerator << shift, denominator)
    return Number(negative, quotient << 1 | bool(remainder), exponent - shift - 1)


def unpack(raw: bytes, kind: Format) -> Number:
    bits = int.from_bytes(raw, "little", signed=not kind.precision)
    if not kind.precision:
        is_nan = kind is COMP and bits == -(1 << 63)
        return Number(False, NanCode.COMP, 0, Special.NAN) if is_nan else of_integer(bits)
    stored = kind.size * 8 - 1 - kind.exponent_bits
    negative, field = divmod(bits >> stored, 1 << kind.exponent_bits)
    digits, fraction_bits = bits & (1 << stored) - 1, kind.precision - 1
    if field == (1 << kind.exponent_bits) - 1:
        if not digits & (1 << fraction_bits) - 1:
            return infinity(bool(negative))
        return Number(bool(negative), digits >> fraction_bits - 15 & 0xFF, 0, Special.NAN)
    if kind is not EXTENDED and field:
        digits, field = digits | 1 << stored, field - 1
    return Number(bool(negative), digits, kind.lowest + field)


def rounded(number: Number, exponent: int, environment: Environment) -> int:
    """Its size as a whole multiple of 2^exponent."""
    shift = min(exponent - number.exponent, number.digits.bit_length() + 2)
    if shift <= 0:
        return number.digits << -shift
    whole, rest, half = number.digits >> shift, number.digits & (1 << shift) - 1, 1 << shift - 1
    if not rest:
        return whole
    environment.raised |= Flag.INEXACT
    if environment.rounding == Rounding.TO_NEAREST:
        return whole + (rest > half or (rest == half and whole & 1))
    return whole + (
        environment.rounding == (Rounding.DOWNWARD if number.negative else Rounding.UPWARD)
    )


def pack(number: Number, kind: Format, environment: Environment) -> bytes:
    bits = (
        _float_bits(number, kind, environment)
        if kind.precision
        else _integer_bits(number, kind, environment)
    )
    return bits.to_bytes(kind.size, "little")


def _integer_bits(number: Number, kind: Format, environment: Environment) -> int:
    limit = 1 << kind.size * 8 - 1
    size = (
        limit + 1
        if number.special or (number.digits and number.magnitude > 64)
        else rounded(number, 0, environment)
    )
    if size >= limit + number.negative:
        environment.raised |= Flag.INVALID
        return limit
    return (-size if number.negative else size) % (2 * limit)


def _float_bits(number: Number, kind: Format, environment: Environment) -> int:
    stored, top = kind.size * 8 - 1 - kind.exponent_bits, (1 << kind.exponent_bits) - 1
    sign, leading = number.negative << kind.size * 8 - 1, 1 << kind.precision - 1
    if number.special:
        payload = leading >> 1 | (number.digits or NanCode.ZERO) << kind.precision - 16
        return sign | top << stored | payload * (number.special == Special.NAN)
    if not number.digits:
        return sign
    local = Environment(environment.rounding)
    exponent = max(number.magnitude - kind.precision, kind.lowest)
    digits = rounded(number, exponent, local)
    if digits >> kind.precision:
        digits, exponent = digits >> 1, exponent + 1
    environment.raised |= local.raised | Flag.UNDERFLOW * bool(local.raised and digits < leading)
    field = exponent - kind.lowest + (kind is not EXTENDED and digits >= leading)
    if field < top:
        return sign | field << stored | digits & (1 << stored) - 1
    environment.raised |= Flag.OVERFLOW | Flag.INEXACT
    away = Rounding.DOWNWARD if number.negative else Rounding.UPWARD
    return sign | (top << stored) - (environment.rounding not in (Rounding.TO_NEAREST, away))


def negated(number: Number) -> Number:
    return number._replace(negative=not number.negative)


def add(first: Number, second: Number, environment: Environment) -> Number:
    """Like the other operations, for numbers that aren't NaNs."""
    if first.special or second.special:
        clash = first.special and second.special and first.negative != second.negative
        return (
            invalid(NanCode.ADDITION, environment) if clash else first if first.special else second
        )
    exponent = min(
        first.exponent if first.digits else second.exponent,
        second.exponent if second.digits else first.exponent,
    )
    total = sum(
        (-n.digits if n.negative else n.digits) << n.exponent - exponent
        for n in (first, second)
        if n.digits
    )
    if total:
        return Number(total < 0, abs(total), exponent)
    same = first.negative == second.negative
    return Number(first.negative if same else environment.rounding == Rounding.DOWNWARD, 0)


def subtract(first: Number, second: Number, environment: Environment) -> Number:
    return add(first, negated(second), environment)


def multiply(first: Number, second: Number, environment: Environment) -> Number:
    negative = first.negative != second.negative
    if not (first.special or second.special):
        return Number(negative, first.digits * second.digits, first.exponent + second.exponent)
    return (
        invalid(NanCode.MULTIPLICATION, environment)
        if first.is_zero or second.is_zero
        else infinity(negative)
    )


def divide(first: Number, second: Number, environment: Environment) -> Number:
    negative = first.negative != second.negative
    if (first.special and second.special) or (first.is_zero and second.is_zero):
        return invalid(NanCode.DIVISION, environment)
    if first.special or second.is_zero:
        environment.raised |= 0 if first.special else Flag.DIVIDE_BY_ZERO
        return infinity(negative)
    if second.special:
        return Number(negative, 0)
    return of_ratio(negative, first.digits, second.digits, first.exponent - second.exponent)


def remainder(first: Number, second: Number, environment: Environment) -> tuple[Number, int]:
    """What is left after the nearest quotient, and that quotient's size."""
    if first.special or second.is_zero:
        return invalid(NanCode.REMAINDER, environment), 0
    if second.special:
        return first, 0
    exponent = min(first.exponent, second.exponent)
    divisor = second.digits << second.exponent - exponent
    quotient, rest = divmod(first.digits << first.exponent - exponent, divisor)
    if 2 * rest + (quotient & 1) > divisor:
        return Number(not first.negative, divisor - rest, exponent), quotient + 1
    return Number(first.negative, rest, exponent), quotient


def square_root(number: Number, environment: Environment) -> Number:
    if number.negative and not number.is_zero:
        return invalid(NanCode.SQUARE_ROOT, environment)
    if not number.digits:
        return number
    shift = 2 * _GUARD_BITS + number.exponent % 2
    root = math.isqrt(number.digits << shift)
    return Number(
        False,
        root << 1 | (root * root != number.digits << shift),
        (number.exponent - shift) // 2 - 1,
    )


def whole(number: Number, environment: Environment) -> Number:
    if number.special or number.exponent >= 0:
        return number
    return Number(number.negative, rounded(number, 0, environment))


def compare(first: Number, second: Number) -> int:
    if first.special and first == second:
        return 0
    difference = subtract(first, second, Environment())
    return 0 if difference.is_zero else -1 if difference.negative else 1
