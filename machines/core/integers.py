"""Guests' numbers, for firmware in Python."""


def signed(value: int, bits: int) -> int:
    """The low bits, as two's complement."""
    sign = 1 << bits - 1
    return (value & 2 * sign - 1 ^ sign) - sign
