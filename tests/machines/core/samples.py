"""Compiled code for the compiler's tests."""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, entry, inline, jump_table, pin, table, wired
from machines.core.records import Bytes, Floats, Record, SignedBytes, Words

SQUARES = table("H", [n * n for n in range(16)])
PRIMES = (2, 3, 5, 7)


class Operation(IntEnum):
    ADD = 0
    DOUBLE = 1


class Voice(Record):
    volume: int = 15
    on: bool


class Base(Record):
    total: int


class Sample(Base):
    ratio: float
    memory: Annotated[Bytes, 16]
    signed: Annotated[SignedBytes, 3]
    floats: Annotated[Floats, 2]
    voices: Annotated[list[Voice], 3]


@pin
def read(board: Base, address: int) -> int:
    raise NotImplementedError


@wired(read)
@inline
def read_memory(sample: Sample, address: int) -> int:
    return sample.memory[address]


@jump_table(4)
def execute(board: Base, operand: int, opcode: int) -> None:
    if opcode == Operation.ADD:
        board.total += read(board, operand)
    elif opcode == Operation.DOUBLE:
        board.total *= 2
    else:
        board.total = SQUARES[operand] + PRIMES[opcode]


@compiled
def split(value: int, negate: bool) -> tuple[int, bool]:
    return abs(-value if negate else value) // 3, value % 3 == 0


@inline
def loudest(voices: list[Voice]) -> Voice:
    best = voices[0]
    for voice in voices:
        if voice.on and voice.volume > best.volume:
            best = voice
    return best


@entry
def step(sample: Sample, opcode: int, operand: int) -> int:
    execute(sample, operand, opcode)
    return sample.total


@entry
def mixture(sample: Sample, value: int) -> int:
    third, exact = split(value, negate=True)
    sample.voices[1].on = exact
    sample.voices[1].volume = third
    sample.memory[4:8] = sample.memory[:4]
    sample.ratio = value / 4
    sample.floats[1] = sample.ratio * 2
    match value & 3:
        case 0:
            third += sample.memory[0] - sample.memory[1]
        case Operation.DOUBLE:
            third += sample.signed[0] << 8
        case _:
            third = max(third, 5, len(sample.memory[2:]))
    for n in range(value & 7, 0, -2):
        third += n if 2 < n < 6 or n in PRIMES else ~n
    return third + loudest(sample.voices).volume + int(sample.floats[1]) + (exact << 4)


@entry
def has_zero(words: Words) -> bool:
    for word in words:
        if not word:
            return True
    return False
