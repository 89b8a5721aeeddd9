"""The four ports. Only the low two bits of a port's number count."""

from machines.core.board import Board
from machines.core.jit import compiled
from machines.msx.v9938.state import V9938


def reset(vdp: V9938, board: Board) -> None:
    """Also at power-on, once `tms9918` and `pal` are set."""
    vdp.interrupt = False


@compiled
def peek(vdp: V9938, port: int) -> int:
    return vdp.interrupt << 7


@compiled
def read(vdp: V9938, board: Board, port: int) -> int:
    value = peek(vdp, port)
    vdp.interrupt = False
    return value


@compiled
def write(vdp: V9938, board: Board, port: int, value: int) -> None:
    vdp.registers[port & 3] = value
