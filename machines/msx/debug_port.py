"""The debug device that openMSX has on ports 2Eh and 2Fh, by which a guest prints.

Unlike openMSX's, its single-byte mode doesn't print the time.
"""

from enum import IntEnum

from machines.core.board import Board, print_byte
from machines.core.jit import compiled, inline, table

DIGITS = table("B", b"0123456789abcdef")
NEWLINE, SPACE, QUOTE, HEX_SUFFIX, BINARY_SUFFIX = b"\n 'hb"


class Mode(IntEnum):
    SINGLE = 0x10  # a line for each byte, in each format whose bit is set
    STREAM = 0x20  # in the one format that the low bits number
    KEEP_LINE = 0x40


class Format(IntEnum):
    HEX = 0
    BINARY = 1
    DECIMAL = 2
    ASCII = 3


@compiled
def _print_number(board: Board, value: int, base: int, first_place: int) -> None:
    place = first_place
    while place:
        print_byte(board, DIGITS[value // place % base])
        place //= base


@compiled
def _print_formatted(board: Board, format: int, value: int) -> None:
    match format:
        case Format.HEX:
            _print_number(board, value, 16, 0x10)
            print_byte(board, HEX_SUFFIX)
        case Format.BINARY:
            _print_number(board, value, 2, 0x80)
            print_byte(board, BINARY_SUFFIX)
        case Format.DECIMAL:
            _print_number(board, value, 10, 100)
        case _:
            for byte in (QUOTE, value, QUOTE):
                print_byte(board, byte)
    print_byte(board, SPACE)


@inline
def write_mode(board: Board, mode: int) -> None:
    if not mode & Mode.KEEP_LINE:
        print_byte(board, NEWLINE)


@compiled
def write_data(board: Board, mode: int, value: int) -> None:
    kind = mode & (Mode.SINGLE | Mode.STREAM)
    if kind == Mode.SINGLE:
        for format in range(Format.ASCII + 1):
            if mode >> format & 1:
                _print_formatted(board, format, value)
        print_byte(board, NEWLINE)
    elif kind == Mode.STREAM and mode & 3 == Format.ASCII:
        print_byte(board, value)
    elif kind == Mode.STREAM:
        _print_formatted(board, mode & 3, value)
