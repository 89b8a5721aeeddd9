"""The elementary functions. `decimal` computes them, so every host gets the same bits."""

import decimal
import enum
from collections.abc import Callable
from decimal import Decimal

from machines.iigs.firmware.toolbox.sane import numbers
from machines.iigs.firmware.toolbox.sane.numbers import Environment, Flag, NanCode, Number, Special

_CONTEXT = decimal.Context(prec=45, Emax=6000, Emin=-6000, traps=[])
_NEGLIGIBLE = Decimal("1e-30")
PI = Decimal("3.14159265358979323846264338327950288419716939937510")
_LN2 = _CONTEXT.ln(2)
_RANDOM_MULTIPLIER, _RANDOM_MODULUS = 7**5, 2**31 - 1


class Function(enum.IntEnum):
    LN = 0x00
    LOG2 = 0x02
    LN1 = 0x04
    LOG21 = 0x06
    EXP = 0x08
    EXP2 = 0x0A
    EXP1 = 0x0C
    EXP21 = 0x0E
    INTEGER_POWER = 0x10
    POWER = 0x12
    COMPOUND = 0x14
    ANNUITY = 0x16
    ARCTANGENT = 0x18
    SINE = 0x1A
    COSINE = 0x1C
    TANGENT = 0x1E
    RANDOM = 0x20


def _series(term: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    total, count = term, 0
    while abs(term) > abs(total) * _NEGLIGIBLE:
        count += 1
        term *= ratio(count)
        total += term
    return total


def sine(angle: Decimal) -> Decimal:
    with decimal.localcontext(_CONTEXT):
        turn = angle.remainder_near(2 * PI)
        return (
            _series(turn, lambda n: -turn * turn / (2 * n * (2 * n + 1)))
            if turn.is_finite()
            else turn
        )


def cosine(angle: Decimal) -> Decimal:
    return sine(_CONTEXT.add(angle, _CONTEXT.divide(PI, 2))) if angle else Decimal(1)


def _arctangent(x: Decimal) -> Decimal:
    if abs(x) > 1:
        return (PI / 2).copy_sign(x) - _arctangent(1 / x)
    if abs(x) > Decimal("0.2"):
        return 2 * _arctangent(x / (1 + (1 + x * x).sqrt()))
    return _series(x, lambda n: -x * x * (2 * n - 1) / (2 * n + 1))


def _ln1(x: Decimal) -> Decimal:
    return x if abs(x) < _NEGLIGIBLE else (1 + x).ln()


def _exp1(x: Decimal) -> Decimal:
    return x if abs(x) < _NEGLIGIBLE else x.exp() - 1


def _power(x: Decimal, y: Decimal) -> Decimal:
    return x**y if y else Decimal(1)


def _annuity(_: Decimal, periods: Decimal, rate: Decimal) -> Decimal:
    return (1 - _power(1 + rate, -periods)) / rate if rate else periods


# Each takes the destination, and then the sources from the top of the stack down.
_FUNCTIONS: dict[int, tuple[Callable[..., Decimal], int]] = {
    Function.LN: (Decimal.ln, NanCode.LOGARITHM),
    Function.LOG2: (lambda x: x.ln() / _LN2, NanCode.LOGARITHM),
    Function.LN1: (_ln1, NanCode.LOGARITHM),
    Function.LOG21: (lambda x: _ln1(x) / _LN2, NanCode.LOGARITHM),
    Function.EXP: (Decimal.exp, NanCode.POWER),
    Function.EXP2: (lambda x: 2**x, NanCode.POWER),
    Function.EXP1: (_exp1, NanCode.POWER),
    Function.EXP21: (lambda x: _exp1(x * _LN2), NanCode.POWER),
    Function.INTEGER_POWER: (_power, NanCode.POWER),
    Function.POWER: (_power, NanCode.POWER),
    Function.COMPOUND: (lambda _, periods, rate: _power(1 + rate, periods), NanCode.FINANCE),
    Function.ANNUITY: (_annuity, NanCode.FINANCE),
    Function.ARCTANGENT: (_arctangent, NanCode.TRIGONOMETRY),
    Function.SINE: (sine, NanCode.TRIGONOMETRY),
    Function.COSINE: (cosine, NanCode.TRIGONOMETRY),
    Function.TANGENT: (lambda x: sine(x) / cosine(x), NanCode.TRIGONOMETRY),
    Function.RANDOM: (lambda x: x * _RANDOM_MULTIPLIER % _RANDOM_MODULUS, NanCode.REMAINDER),
}


def _to_decimal(number: Number) -> Decimal:
    if number.special:
        return Decimal("-Infinity" if number.negative else "Infinity")
    numerator, denominator = number.digits << max(number.exponent, 0), 1 << max(-number.exponent, 0)
    size = Decimal(numerator) / Decimal(denominator) if number.digits else Decimal(0)
    return size.copy_negate() if number.negative else size


def evaluate(function: int, operands: list[Number], environment: Environment) -> Number:
    if nan := next((number for number in operands if number.special == Special.NAN), None):
        return nan
    compute, code = _FUNCTIONS[function]
    with decimal.localcontext(_CONTEXT) as context:
        result = compute(*map(_to_decimal, operands))
        if result.is_nan():
            return numbers.invalid(code, environment)
        if result.is_infinite():
            is_exact = any(number.special for number in operands)
            cause = (
                Flag.OVERFLOW | Flag.INEXACT
                if context.flags[decimal.Overflow]
                else Flag.DIVIDE_BY_ZERO
            )
            environment.raised |= 0 if is_exact else cause
            return numbers.infinity(result.is_signed())
    return numbers.of_ratio(result.is_signed(), *result.copy_abs().as_integer_ratio())
