"""The Math-Pack: BASIC's decimal arithmetic, at the documented addresses in the main ROM.

Results are rounded correctly, so the last digits of a function can differ from BASIC's own.
"""

import decimal
import math
import operator
from collections.abc import Callable
from decimal import Decimal

from machines.core.errors import Fault
from machines.core.integers import signed
from machines.msx.firmware.guest import CARRY, SIGN, ZERO, Guest

VALTYP, FBUFFR, DAC, ARG = 0xF663, 0xF7C5, 0xF7F6, 0xF847
INTEGER, SINGLE, DOUBLE = 2, 4, 8  # VALTYP's values, and each type's size
INTEGER_OFFSET = 2
INTEGERS = range(-0x8000, 0x8000)
NEGATIVE, EXCESS = 0x80, 0x40

MOVE_CYCLES, ARITHMETIC_CYCLES, FUNCTION_CYCLES = 200, 4_000, 100_000

Routine = Callable[[Guest], None]
ENTRIES: dict[int, tuple[str, Routine, int]] = {}


def _rounded(value: Decimal, size: int) -> Decimal:
    return decimal.Context(2 * (size - 1), decimal.ROUND_HALF_UP).plus(value)


def unpack(raw: bytes) -> Decimal:
    """A sign and an exponent, and then two digits a byte."""
    if not raw[0] & ~NEGATIVE:
        return Decimal(0)
    digits = tuple(min(int(digit, 16), 9) for digit in raw[1:].hex())
    return Decimal((raw[0] >> 7, digits, (raw[0] & ~NEGATIVE) - EXCESS - len(digits)))


def pack(value: Decimal, size: int) -> bytes:
    value = _rounded(value, size)
    exponent = value.adjusted() + 1 + EXCESS
    if not value or exponent < 1:
        return bytes(size)
    if exponent >= NEGATIVE:
        raise OverflowError
    digits = "".join(map(str, value.as_tuple().digits)).ljust(2 * (size - 1), "0")
    return bytes([exponent | NEGATIVE * (value < 0)]) + bytes.fromhex(digits)


def _load(guest: Guest, size: int | None = None, address: int = DAC) -> Decimal:
    size = size or guest.memory.byte(VALTYP)
    if size == INTEGER:
        return Decimal(signed(guest.memory.word(address + INTEGER_OFFSET), 16))
    return unpack(guest.memory.read(address, SINGLE if size == SINGLE else DOUBLE))


def _store(guest: Guest, value: Decimal, size: int) -> None:
    if size != INTEGER:
        guest.memory.write(DAC, pack(value, size).ljust(DOUBLE, b"\0"))
    elif int(value) in INTEGERS:
        guest.memory.set_word(DAC + INTEGER_OFFSET, int(value))
        guest["hl"] = int(value)
    else:
        raise OverflowError
    guest.memory.set_byte(VALTYP, size)


def _store_whole(guest: Guest, value: int) -> None:
    _store(guest, Decimal(value), INTEGER if value in INTEGERS else SINGLE)


def _answer(guest: Guest, sign: Decimal | int) -> None:
    guest["a"] = (sign > 0) - (sign < 0)
    guest["f"] = ZERO if not sign else SIGN | CARRY if sign < 0 else 0


def _arithmetic(operation: Callable[[Decimal, Decimal], Decimal], size: int = DOUBLE) -> Routine:
    return lambda g: _store(g, operation(_load(g, size), _load(g, size, ARG)), DOUBLE)


def _function(operation: Callable[[Decimal], Decimal | float]) -> Routine:
    return lambda g: _store(g, Decimal(operation(_load(g, DOUBLE))), DOUBLE)


def _same_type(operation: Callable[[Decimal], Decimal | int]) -> Routine:
    return lambda g: _store(g, Decimal(operation(_load(g))), _type(g))


def _type(guest: Guest) -> int:
    size = guest.memory.byte(VALTYP)
    return size if size in (INTEGER, SINGLE) else DOUBLE


def _conversion(size: int) -> Routine:
    return lambda g: _store(g, _load(g), size)


def _whole(operation: Callable[[int, int], int]) -> Routine:
    return lambda g: _store_whole(g, operation(signed(g["de"], 16), signed(g["hl"], 16)))


def _move(target: int | str, source: int | str, size: int | None) -> Routine:
    """An end of the move is an address, or a register that is left after the number."""

    def move(guest: Guest) -> None:
        length = size or _type(guest)
        skip = INTEGER_OFFSET if length == INTEGER else 0
        to, start = (guest[end] if isinstance(end, str) else end + skip for end in (target, source))
        guest.memory.write(to, guest.memory.read(start, length))
        for end in (target, source):
            if isinstance(end, str):
                guest[end] += length

    return move


def _multiply_unsigned(guest: Guest) -> None:
    guest["de"] *= guest["bc"]


def _remainder(guest: Guest) -> None:
    dividend, divisor = signed(guest["de"], 16), signed(guest["hl"], 16)
    quotient = int(dividend / divisor)
    _store_whole(guest, dividend - quotient * divisor)
    guest["de"] = quotient


def _text(guest: Guest, text: str) -> None:
    guest.memory.write(FBUFFR, text.encode("ascii") + b"\0")
    guest["hl"] = FBUFFR


def _radix(form: str) -> Routine:
    return lambda g: _text(g, format(g.memory.word(DAC + INTEGER_OFFSET), form))


def _format(guest: Guest) -> None:
    """As PRINT shows a number: a blank or a minus, and no zero before the point."""
    value = _load(guest).normalize()
    is_plain = not value or -3 < value.adjusted() < 14
    mantissa, _, exponent = format(abs(value), "f" if is_plain else "E").partition("E")
    digits = mantissa.lstrip("0") or "0"
    _text(
        guest, ("-" if value < 0 else " ") + digits + (f"E{int(exponent):+03}" if exponent else "")
    )


def _declare(cycles: int, **entries: tuple[int, Routine]) -> None:
    ENTRIES.update({at: (name, routine, cycles) for name, (at, routine) in entries.items()})


_declare(
    ARITHMETIC_CYCLES,
    DECSUB=(0x268C, _arithmetic(operator.sub)),
    DECADD=(0x269A, _arithmetic(operator.add)),
    DECNRM=(0x26FA, _function(lambda value: value)),
    DECMUL=(0x27E6, _arithmetic(operator.mul)),
    DECDIV=(0x289F, _arithmetic(operator.truediv)),
    FRCINT=(0x2F8A, _conversion(INTEGER)),
    FRCSNG=(0x2FB2, _conversion(SINGLE)),
    FRCDBL=(0x303A, _conversion(DOUBLE)),
    FIXER=(0x30BE, _same_type(int)),
    UMULT=(0x314A, _multiply_unsigned),
    ISUB=(0x3167, _whole(operator.sub)),
    IADD=(0x3172, _whole(operator.add)),
    IMULT=(0x3193, _whole(operator.mul)),
    IDIV=(0x31E6, _whole(lambda left, right: int(left / right))),
    IMOD=(0x323A, _remainder),
    FOUT=(0x3425, _format),
    FOUTB=(0x371A, _radix("b")),
    FOUTO=(0x371E, _radix("o")),
    FOUTH=(0x3722, _radix("X")),
)
_declare(
    FUNCTION_CYCLES,
    COS=(0x2993, _function(math.cos)),
    SIN=(0x29AC, _function(math.sin)),
    TAN=(0x29FB, _function(math.tan)),
    ATN=(0x2A14, _function(math.atan)),
    LOG=(0x2A72, _function(math.log)),
    SQR=(0x2AFF, _function(Decimal.sqrt)),
    EXP=(0x2B4A, _function(Decimal.exp)),
    SGNEXP=(0x37C8, _arithmetic(lambda base, power: Decimal(math.pow(base, power)), SINGLE)),
    DBLEXP=(0x37D7, _arithmetic(lambda base, power: Decimal(math.pow(base, power)))),
)
_declare(
    MOVE_CYCLES,
    MAF=(0x2C4D, _move(ARG, DAC, DOUBLE)),
    MAM=(0x2C50, _move(ARG, "hl", DOUBLE)),
    MOV8DH=(0x2C53, _move("de", "hl", DOUBLE)),
    MFA=(0x2C59, _move(DAC, ARG, DOUBLE)),
    MFM=(0x2C5C, _move(DAC, "hl", DOUBLE)),
    MMF=(0x2C67, _move("hl", DAC, DOUBLE)),
    MOV8HD=(0x2C6A, _move("hl", "de", DOUBLE)),
    SIGN=(0x2E71, lambda g: _answer(g, _load(g, DOUBLE))),
    ABSFN=(0x2E82, _same_type(abs)),
    NEG=(0x2E8D, _same_type(operator.neg)),
    SGN=(0x2E97, lambda g: _store(g, _load(g).compare(0), INTEGER)),
    MOVFM=(0x2EBE, _move(DAC, "hl", SINGLE)),
    MOVMF=(0x2EE8, _move("hl", DAC, SINGLE)),
    MOVE=(0x2EEB, _move("hl", "de", SINGLE)),
    VMOVAM=(0x2EEF, _move(ARG, "hl", None)),
    MOVVFM=(0x2EF2, _move("de", "hl", None)),
    VMOVE=(0x2EF3, _move("hl", "de", None)),
    VMOVFA=(0x2F05, _move(DAC, ARG, None)),
    VMOVFM=(0x2F08, _move(DAC, "hl", None)),
    VMOVAF=(0x2F0D, _move(ARG, DAC, None)),
    VMOVMF=(0x2F10, _move("hl", DAC, None)),
    ICOMP=(0x2F4D, lambda g: _answer(g, signed(g["hl"], 16) - signed(g["de"], 16))),
    XDCOMP=(0x2F5C, lambda g: _answer(g, _load(g, DOUBLE) - _load(g, DOUBLE, ARG))),
)


def serve(guest: Guest) -> None:
    """The stack holds AF, the address that was called and the caller. At an address that is no
    entry the ROM carries on, and gives up."""
    address = guest.memory.word(guest["sp"] + 2)
    if address not in ENTRIES:
        return
    name, routine, cycles = ENTRIES[address]
    guest["af"] = guest.pop()
    guest.pop()
    guest["pc"] = guest.pop()
    guest.machine.announce(name, {})
    try:
        with decimal.localcontext(decimal.Context(prec=32)):
            routine(guest)
    except (ArithmeticError, ValueError) as error:
        raise Fault(f"the Math-Pack's {name} overflowed or got an illegal number") from error
    guest.spend(cycles)
