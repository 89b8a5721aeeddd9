"""What an 8088 needs from its board. A board adds its own wait states to `m.cycles`."""

from machines.core.jit import pin
from machines.cpu.i8088.state import I8088Board


@pin
def read_code(m: I8088Board, address: int) -> int:
    raise NotImplementedError


@pin
def read_memory(m: I8088Board, low: int, high: int, wide: bool) -> int:
    """A word's bytes need not be neighbours, since offsets and addresses both wrap. For a byte,
    `high` equals `low`."""
    raise NotImplementedError


@pin
def write_memory(m: I8088Board, low: int, high: int, wide: bool, value: int) -> None:
    raise NotImplementedError


@pin
def read_port(m: I8088Board, port: int) -> int:
    raise NotImplementedError


@pin
def write_port(m: I8088Board, port: int, value: int) -> None:
    raise NotImplementedError


@pin
def acknowledge_interrupt(m: I8088Board) -> int:
    """The vector's number."""
    raise NotImplementedError


@pin
def escape(m: I8088Board, operation: int) -> None:
    """An ESC instruction with a register operand: nine bits for a coprocessor, if there is one."""
    raise NotImplementedError
