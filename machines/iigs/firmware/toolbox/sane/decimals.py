"""Decimal records: to and from binary numbers, and to and from text."""

import re
from typing import NamedTuple

from machines.iigs.firmware.toolbox.sane import numbers
from machines.iigs.firmware.toolbox.sane.numbers import Environment, NanCode, Number, Special

MOST_DIGITS = 28
LONGEST_TEXT = 80
TOO_LONG = "?"
_LARGEST_EXPONENT = 6000
_NUMBER = re.compile(
    r"[ \t]*([-+]?)(?:(inf)|nan(?:\((\d{0,9})\))?|(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d{1,9}))?)",
    re.IGNORECASE,
)
_PREFIX = re.compile(
    r"[ \t]*[-+]?(?:i|in|inf|n|na|nan(?:\(\d*\)?)?|\.|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d*)?)?",
    re.IGNORECASE,
)


class DecimalRecord(NamedTuple):
    """digits × 10^exponent. The digits are "I" for infinity, and "N" and hexadecimal for a NaN."""

    negative: bool
    exponent: int
    digits: str


class Form(NamedTuple):
    is_fixed: bool
    digits: int  # after the point if fixed, else significant


def _nan(negative: bool, code: int) -> DecimalRecord:
    return DecimalRecord(negative, 0, f"N40{code & 0xFF:02X}")


def _nan_code(record: DecimalRecord) -> int:
    code = record.digits[1:5].zfill(4)[2:]
    return int(code, 16) if re.fullmatch(r"[0-9A-Fa-f]+", code) else 0


def _scaled(negative: bool, digits: int, twos: int, tens: int) -> Number:
    return numbers.of_ratio(negative, digits * 10 ** max(tens, 0), 10 ** max(-tens, 0), twos)


def to_binary(record: DecimalRecord) -> Number:
    if record.digits.startswith("I"):
        return numbers.infinity(record.negative)
    if record.digits.startswith("N"):
        return Number(record.negative, _nan_code(record), 0, Special.NAN)
    is_number = re.fullmatch(r"[1-9][0-9]*", record.digits)
    tens = max(-_LARGEST_EXPONENT, min(record.exponent, _LARGEST_EXPONENT))
    return _scaled(record.negative, int(record.digits) if is_number else 0, 0, tens)


def from_binary(number: Number, form: Form, environment: Environment) -> DecimalRecord:
    if number.special == Special.NAN:
        return _nan(number.negative, number.digits)
    if not number.digits:
        return DecimalRecord(number.negative, 0, "I" if number.special else "0")

    def digits_at(exponent: int) -> int:
        return numbers.rounded(
            _scaled(number.negative, number.digits, number.exponent, -exponent), 0, environment
        )

    if form.is_fixed:
        exponent = -max(-_LARGEST_EXPONENT, min(form.digits, _LARGEST_EXPONENT))
        digits = digits_at(exponent)
        return DecimalRecord(
            number.negative, exponent, str(digits) if digits < 10**MOST_DIGITS else TOO_LONG
        )
    count = max(1, min(form.digits, MOST_DIGITS))
    exponent = (number.magnitude - 1) * 30103 // 100000 - count  # from below
    while (digits := digits_at(exponent)) >= 10**count:
        exponent += 1
    return DecimalRecord(number.negative, exponent, str(digits))


def parse(text: str) -> tuple[DecimalRecord, int, bool]:
    """Also how much of the text is the number, and whether all of it could start one."""
    found, is_prefix = _NUMBER.match(text), bool(_PREFIX.fullmatch(text))
    if not found:
        return _nan(False, NanCode.TEXT), 0, is_prefix
    sign, infinite, code, whole, fraction, exponent = found.groups()
    if whole is None:
        record = (
            DecimalRecord(sign == "-", 0, "I") if infinite else _nan(sign == "-", int(code or 0))
        )
        return record, found.end(), is_prefix
    digits = (whole + fraction).lstrip("0")
    tens = int(exponent or 0) - len(fraction) + len(digits[MOST_DIGITS:])
    record = DecimalRecord(
        sign == "-", max(-0x7FFF, min(tens, 0x7FFF)), digits[:MOST_DIGITS] or "0"
    )
    return record, found.end(), is_prefix


def spell(record: DecimalRecord, form: Form) -> str:
    sign, digits = "-" if record.negative else " " * (not form.is_fixed), record.digits or "0"
    exponent = 0 if digits.startswith("0") else record.exponent
    if digits == TOO_LONG:
        return digits
    if digits[0] in "IN":
        return sign + ("INF" if digits[0] == "I" else f"NAN({_nan_code(record):03})")
    if form.is_fixed:
        places = max(form.digits, -exponent, 0)
        digits = (digits + "0" * (places + exponent)).zfill(places + 1)
        text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    else:
        fraction = digits[1:].ljust(form.digits - 1, "0")
        text = f"{digits[0]}{'.' * bool(fraction)}{fraction}e{exponent + len(digits) - 1:+}"
    return sign + text if len(sign + text) <= LONGEST_TEXT else TOO_LONG
