"""Expressions in C's style, parsed into functions. Nothing here reaches `eval`."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Protocol

from machines.core.errors import BadUsage

Value = Callable[[], int]

SIZES = {"byte": 1, "word": 2, "long": 4}
MOST_TOKENS = 200
WIDEST = 128  # bits, so that no expression takes long


class Scope(Protocol):
    address_parts: tuple[str, int] | None
    usual_segments: Mapping[str, str]

    def variable(self, name: str) -> Value | None: ...
    def reader(self, name: str) -> Callable[[int], int]: ...


def _divided(divide: Callable[[int, int], int]) -> Callable[[int, int], int]:
    def checked(left: int, right: int) -> int:
        if right == 0:
            raise BadUsage("the expression divides by zero")
        return divide(left, right)

    return checked


def _shifted(shift: Callable[[int, int], int]) -> Callable[[int, int], int]:
    return lambda left, right: shift(left, max(0, min(right, WIDEST)))


# From the loosest. Unlike in C, `f & 64 == 0` compares last, as people mean it to.
LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {
        **{"==": operator.eq, "!=": operator.ne, "<": operator.lt},
        **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
    },
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"<<": _shifted(operator.lshift), ">>": _shifted(operator.rshift)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divided(operator.floordiv), "%": _divided(operator.mod)},
)
UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}

PAIRS = {":": r"[0-9a-f]{1,4}:[0-9a-f]{1,4}", "/": r"[0-9a-f]{2}/[0-9a-f]{4}"}
TOKEN = r"'[^']'|[\w.$@?]+'?|<<|>>|[<>=!]=|&&|\|\||\S"
NUMBERS = (
    (r"(?:\$|0x)([0-9a-f]{1,32})", 16),
    (r"([0-9a-f]{1,32})h", 16),
    (r"0b([01]{1,128})", 2),
    (r"([0-9]{1,38})", 10),
)


def number(text: str) -> int | None:
    for pattern, base in NUMBERS:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return int(found[1], base)
    return None


def parse(text: str, scope: Scope, is_pointer: bool = False) -> Value:
    """`is_pointer` says that the value is an address in the CPU's memory."""
    return _Parser(text, scope).whole(is_pointer)


class _Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text.strip(), scope
        self.sign, self.shift = scope.address_parts or ("", 0)
        self.pair = rf"\$?{PAIRS[self.sign]}\b" if self.sign else "(?!)"
        self.tokens: list[str] = re.findall(f"{self.pair}|{TOKEN}", text, re.IGNORECASE)[::-1]

    def _fail(self, problem: str) -> BadUsage:
        return BadUsage(f"{problem} in {self.text[:80]!r}; see `help expressions`")

    def _take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None

    def whole(self, is_pointer: bool) -> Value:
        if len(self.tokens) > MOST_TOKENS or self.text.count("(") + self.text.count("[") > 40:
            raise self._fail("there is too much")
        value = self._address(is_pointer)
        if self.tokens:
            raise self._fail(f"{self.tokens[-1]!r} is out of place")
        return value

    def _usual_segment(self) -> Value | None:
        """That of a pointer which begins with the next token, as `bp+4` lies in SS."""
        first = self.tokens[-1].lower().removeprefix("$") if self.tokens else ""
        segment = self.scope.usual_segments.get(first)
        return self.scope.variable(segment) if segment else None

    def _joined(self, high: Value | None, low: Value) -> Value:
        return low if high is None else lambda: (high() << self.shift) + low()

    def _address(self, is_pointer: bool) -> Value:
        """`ds:si+2` and `dbr:$2000` join two parts, whichever sign the CPU writes."""
        segment = self._usual_segment() if is_pointer else None
        first = self._binary(0)
        if self.sign and self._take(":"):
            return self._joined(first, self._binary(0))
        return self._joined(segment, first)

    def _binary(self, level: int) -> Value:
        if level == len(LEVELS):
            return self._operand()
        value = self._binary(level + 1)
        while sign := self._take(*LEVELS[level]):
            value = self._combined(sign, LEVELS[level][sign], value, self._binary(level + 1))
        return value

    @staticmethod
    def _combined(
        sign: str, combine: Callable[[int, int], int], left: Value, right: Value
    ) -> Value:
        if sign == "&&":
            return lambda: int(bool(left() and right()))
        return lambda: int(combine(left(), right()))

    def _enclosed(self, closing: str, is_pointer: bool = False) -> Value:
        value = self._address(is_pointer)
        if not self._take(closing):
            raise self._fail(f"a {closing} is missing")
        return value

    def _operand(self) -> Value:
        if not self.tokens:
            raise self._fail("a value is missing")
        token = self.tokens.pop()
        if token == "(":
            return self._enclosed(")")
        if token in UNARY:
            inner, change = self._operand(), UNARY[token]
            return lambda: int(change(inner()))
        if token in ("[", "*") or self._take("["):
            name = "byte" if token in ("[", "*") else token.lower()
            read = self.scope.reader(name)
            if token == "*":
                address = self._joined(self._usual_segment(), self._operand())
            else:
                address = self._enclosed("]", is_pointer=name in SIZES)
            return lambda: read(address())
        return self._atom(token)

    def _atom(self, token: str) -> Value:
        """A register or a symbol goes before a number, so `ah` is never ten; `$bc` always is."""
        constant = number(token)
        if re.fullmatch(self.pair, token, re.IGNORECASE):
            high, low = (int(part, 16) for part in token.lstrip("$").split(self.sign))
            constant = (high << self.shift) + low
        elif re.fullmatch("'.'", token):
            constant = ord(token[1])
        is_name = constant is None or token[0].isalpha()
        if is_name and (value := self.scope.variable(token.removeprefix("$"))):
            return value
        if constant is None and re.fullmatch("[0-9a-f]{3,8}", token, re.IGNORECASE):
            raise BadUsage(f"{token!r} is no register or symbol; for a number, write ${token}")
        if constant is None:
            is_word = re.match(r"[\w.$@]", token)
            raise self._fail(
                f"{token!r} is " + ("no register or symbol" if is_word else "out of place")
            )
        return lambda: constant
