"""A 65816 on 16 MB of plain RAM."""

from typing import Annotated

from machines.core.jit import compiled, entry, inline, wired
from machines.core.records import Bytes
from machines.cpu.w65816 import bus, execute
from machines.cpu.w65816.processor import W65816
from machines.cpu.w65816.state import CpuBoard


class Flat(CpuBoard):
    ram: Annotated[Bytes, 1 << 24]
    signature: int = -1


@wired(bus.program_page)
@inline
def program_page(board: Flat, address: int) -> Bytes:
    return board.ram[address : address + 256]


@wired(bus.fetch)
@inline
def fetch(board: Flat, address: int) -> int:
    return board.ram[address]


@wired(bus.read)
@compiled
def read(board: Flat, address: int, size: int, wrap: int) -> int:
    value = 0
    for n in range(size):
        value |= board.ram[bus.following(address, n, wrap)] << 8 * n
    return value


@wired(bus.write)
@compiled
def write(board: Flat, address: int, size: int, wrap: int, value: int) -> None:
    for n in range(size):
        board.ram[bus.following(address, n, wrap)] = value >> 8 * n & 0xFF


@wired(bus.read_vector)
@inline
def read_vector(board: Flat, address: int) -> int:
    return read(board, address, 2, bus.IN_BANK)


@wired(bus.escape)
@inline
def escape(board: Flat, signature: int) -> None:
    board.signature = signature


@entry
def run(board: Flat, cycles: int) -> int:
    """At least one instruction. Returns the cycles taken."""
    start = board.cycles
    while board.cycles < start + cycles:
        board.deadline = start + cycles
        execute.run(board)
    return board.cycles - start


def prepared(code, board=None, **registers):
    """The code at pc, $1000 unless given, in native mode with 16-bit registers unless told."""
    board = board or Flat()
    processor = W65816(board.cpu, board.ram.__getitem__)
    for name, value in ({"e": 0, "p": 0, "pc": 0x1000, "sp": 0x1F0, "d": 0} | registers).items():
        processor.set(name, value)
    board.ram[processor.location : processor.location + len(code)] = bytes(code)
    return board, processor
