"""The Integer Math tool set. A Fixed has 16 bits after the point, and a Frac 30."""

import enum
import math
import re
from decimal import Decimal

from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Integer,
    Long,
    LongInteger,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.sane import elementary, numbers

FIXED, FRAC = 16, 30


class Error(enum.IntEnum):
    BAD_INPUT = 0x0B01
    ILLEGAL_CHARACTER = 0x0B02
    OVERFLOW = 0x0B03
    STRING_OVERFLOW = 0x0B04


def _pinned(value: int, bits: int = 32) -> int:
    return max(-(1 << bits - 1), min(value, (1 << bits - 1) - 1))


def _ratio(numerator: int, denominator: int) -> int:
    """Rounded, with halves away from zero. What is too large is pinned."""
    size = (
        (2 * abs(numerator) + abs(denominator)) // (2 * abs(denominator))
        if denominator
        else 1 << 32
    )
    return _pinned(size if (numerator < 0) == (denominator < 0) else -size)


@tool(0x090B)
def multiply(system: System, first: Word, second: Word) -> Long:
    return first * second


@tool(0x0A0B, cycles=700)
def s_divide(system: System, dividend: Integer, divisor: Integer) -> tuple[Integer, Integer]:
    remainder, quotient = u_divide(system, abs(dividend), abs(divisor))
    return -remainder if dividend < 0 else remainder, quotient if (dividend < 0) == (
        divisor < 0
    ) else -quotient


@tool(0x0B0B, cycles=700)
def u_divide(system: System, dividend: Word, divisor: Word) -> tuple[Word, Word]:
    if not divisor:
        raise CallError(Error.BAD_INPUT)
    return dividend % divisor, dividend // divisor


@tool(0x0C0B, cycles=1200)
def long_mul(system: System, first: Long, second: Long) -> tuple[Long, Long]:
    return divmod(first * second, 1 << 32)


@tool(0x0D0B, cycles=1800)
def long_divide(system: System, dividend: Long, divisor: Long) -> tuple[Long, Long]:
    return u_divide(system, dividend, divisor)


@tool(0x0E0B, cycles=1500)
def fix_ratio(system: System, numerator: Integer, denominator: Integer) -> LongInteger:
    size = (abs(numerator) << FIXED) // abs(denominator) if denominator else 1 << 32
    return _pinned(size if (numerator < 0) == (denominator < 0) else -size)


@tool(0x0F0B, cycles=1200)
def fix_mul(system: System, first: LongInteger, second: LongInteger) -> LongInteger:
    return _ratio(first * second, 1 << FIXED)


@tool(0x100B, cycles=1200)
def frac_mul(system: System, first: LongInteger, second: LongInteger) -> LongInteger:
    return _ratio(first * second, 1 << FRAC)


@tool(0x110B, cycles=1800)
def fix_div(system: System, dividend: LongInteger, divisor: LongInteger) -> LongInteger:
    return _ratio(dividend << FIXED, divisor)


@tool(0x120B, cycles=1800)
def frac_div(system: System, dividend: LongInteger, divisor: LongInteger) -> LongInteger:
    return _ratio(dividend << FRAC, divisor)


@tool(0x130B)
def fix_round(system: System, value: LongInteger) -> Integer:
    return _pinned(fix2_long(system, value), 16)


@tool(0x140B, cycles=3000)
def frac_sqrt(system: System, value: Long) -> Long:
    return (math.isqrt(value << FRAC + 2) + 1) // 2


@tool(0x150B, cycles=6000)
def frac_cos(system: System, angle: LongInteger) -> LongInteger:
    return round(elementary.cosine(Decimal(angle / (1 << FIXED))) * (1 << FRAC))


@tool(0x160B, cycles=6000)
def frac_sin(system: System, angle: LongInteger) -> LongInteger:
    return round(elementary.sine(Decimal(angle / (1 << FIXED))) * (1 << FRAC))


@tool(0x170B, cycles=6000)
def fix_a_tan2(system: System, x: LongInteger, y: LongInteger) -> LongInteger:
    return round(math.atan2(y, x) * (1 << FIXED))


@tool(0x180B)
def hi_word(system: System, value: Long) -> Word:
    return value >> 16


@tool(0x190B)
def lo_word(system: System, value: Long) -> Word:
    return value & 0xFFFF


@tool(0x1A0B)
def long2_fix(system: System, value: LongInteger) -> LongInteger:
    return _pinned(value << FIXED)


@tool(0x1B0B)
def fix2_long(system: System, value: LongInteger) -> LongInteger:
    return _ratio(value, 1 << FIXED)


@tool(0x1C0B)
def fix2_frac(system: System, value: LongInteger) -> LongInteger:
    return _pinned(value << FRAC - FIXED)


@tool(0x1D0B)
def frac2_fix(system: System, value: LongInteger) -> LongInteger:
    return _ratio(value, 1 << FRAC - FIXED)


def _to_extended(system: System, value: int, places: int, extended: int) -> None:
    number = numbers.Number(value < 0, abs(value), -places)
    system.memory.write(extended, numbers.pack(number, numbers.EXTENDED, numbers.Environment()))


def _from_extended(system: System, extended: int, places: int) -> int:
    number = numbers.unpack(system.memory.read(extended, numbers.EXTENDED.size), numbers.EXTENDED)
    digits, shift = -number.digits if number.negative else number.digits, number.exponent + places
    if number.special:
        return _ratio(-1 if number.negative else 1, 0)
    return _ratio(digits << max(shift, 0), 1 << max(-shift, 0))


@tool(0x1E0B)
def fix2_x(system: System, value: LongInteger, extended: Pointer) -> None:
    _to_extended(system, value, FIXED, extended)


@tool(0x1F0B)
def frac2_x(system: System, value: LongInteger, extended: Pointer) -> None:
    _to_extended(system, value, FRAC, extended)


@tool(0x200B)
def x2_fix(system: System, extended: Pointer) -> LongInteger:
    return _from_extended(system, extended, FIXED)


@tool(0x210B)
def x2_frac(system: System, extended: Pointer) -> LongInteger:
    return _from_extended(system, extended, FRAC)


def _spell(system: System, text: str, buffer: int, length: int) -> None:
    system.memory.write(buffer, text.rjust(length)[len(text.rjust(length)) - length :].encode())
    if len(text) > length:
        raise CallError(Error.STRING_OVERFLOW)


@tool(0x220B)
def int2_hex(system: System, value: Word, buffer: Pointer, length: Word) -> None:
    _spell(system, f"{value:X}".zfill(length), buffer, length)


@tool(0x230B)
def long2_hex(system: System, value: Long, buffer: Pointer, length: Word) -> None:
    int2_hex(system, value, buffer, length)


@tool(0x260B, cycles=2000)
def int2_dec(system: System, value: Word, buffer: Pointer, length: Word, is_signed: bool) -> None:
    _spell(system, str(value - (value >> 15 << 16) * is_signed), buffer, length)


@tool(0x270B, cycles=4000)
def long2_dec(system: System, value: Long, buffer: Pointer, length: Word, is_signed: bool) -> None:
    _spell(system, str(value - (value >> 31 << 32) * is_signed), buffer, length)


def _parse(system: System, buffer: int, length: int, base: int, bits: int, is_signed: bool) -> int:
    text = bytes(byte & 0x7F for byte in system.memory.read(buffer, length)).lstrip(b" \0")
    digits = rb"[0-9A-Fa-f]" if base == 16 else rb"[0-9]"
    found = re.fullmatch(rb"([-+]?)0*(%b{0,40})" % digits, text)
    if not found or (found[1] == b"-" and not is_signed):
        raise CallError(Error.ILLEGAL_CHARACTER)
    value = int(found[1] + (found[2] or b"0"), base)
    if value != _pinned(value, bits + (not is_signed)):
        raise CallError(Error.OVERFLOW)
    return value


@tool(0x240B)
def hex2_int(system: System, buffer: Pointer, length: Word) -> Word:
    return _parse(system, buffer, length, 16, 16, False)


@tool(0x250B)
def hex2_long(system: System, buffer: Pointer, length: Word) -> Long:
    return _parse(system, buffer, length, 16, 32, False)


@tool(0x280B, cycles=1000)
def dec2_int(system: System, buffer: Pointer, length: Word, is_signed: bool) -> Word:
    return _parse(system, buffer, length, 10, 16, is_signed)


@tool(0x290B, cycles=1500)
def dec2_long(system: System, buffer: Pointer, length: Word, is_signed: bool) -> Long:
    return _parse(system, buffer, length, 10, 32, is_signed)


@tool(0x2A0B)
def hex_it(system: System, value: Word) -> Long:
    return int.from_bytes(b"%04X" % value, "little")
