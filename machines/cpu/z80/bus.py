"""The pins that a board wires, and the machine cycles that instructions are made of.

Each function here adds its own T-states, so an instruction reads as one line per machine cycle.
"""

from machines.core.board import note_access
from machines.core.jit import inline, pin
from machines.core.probe import Space
from machines.cpu.z80.state import Z80Board

FETCH_STATES = 4
MEMORY_STATES = 3
PORT_STATES = 4


@pin
def read_memory(board: Z80Board, address: int) -> int:
    """Adds no wait states; see `fetch_wait_states`."""
    raise NotImplementedError


@pin
def write_memory(board: Z80Board, address: int, value: int) -> None:
    raise NotImplementedError


@pin
def read_port(board: Z80Board, address: int) -> int:
    """`address` has all 16 bits."""
    raise NotImplementedError


@pin
def write_port(board: Z80Board, address: int, value: int) -> None:
    raise NotImplementedError


@pin
def acknowledge_interrupt(board: Z80Board) -> int:
    """The byte on the data bus: an RST in mode 0, the low half of the vector in mode 2."""
    raise NotImplementedError


@pin
def fetch_wait_states(board: Z80Board) -> int:
    """What the board adds to each M1 cycle."""
    raise NotImplementedError


@inline
def idle(board: Z80Board, states: int) -> None:
    board.cycles += states


@inline
def end_burst(board: Z80Board) -> None:
    """Return to the board after this instruction. Interrupts are looked at only then."""
    board.deadline = 0


@inline
def _pass_byte(board: Z80Board, states: int) -> None:
    board.cpu.pc = (board.cpu.pc + 1) & 0xFFFF
    board.cycles += states


@inline
def pass_opcode(board: Z80Board) -> None:
    """The rest of an M1 cycle whose byte has been read."""
    _pass_byte(board, FETCH_STATES + fetch_wait_states(board))
    board.cpu.fetches += 1


@inline
def fetch_opcode(board: Z80Board) -> int:
    opcode = read_memory(board, board.cpu.pc & 0xFFFF)
    pass_opcode(board)
    return opcode


@inline
def fetch(board: Z80Board) -> int:
    value = read_memory(board, board.cpu.pc & 0xFFFF)
    _pass_byte(board, MEMORY_STATES)
    return value


@inline
def fetch_signed(board: Z80Board) -> int:
    return (fetch(board) ^ 0x80) - 0x80


@inline
def fetch_word(board: Z80Board) -> int:
    low = fetch(board)
    return fetch(board) << 8 | low


@inline
def read(board: Z80Board, address: int) -> int:
    value = read_memory(board, address & 0xFFFF)
    note_access(board, Space.CPU, address & 0xFFFF, 1, value, write=False)
    board.cycles += MEMORY_STATES
    return value


@inline
def write(board: Z80Board, address: int, value: int) -> None:
    write_memory(board, address & 0xFFFF, value)
    note_access(board, Space.CPU, address & 0xFFFF, 1, value, write=True)
    board.cycles += MEMORY_STATES


@inline
def read_word(board: Z80Board, address: int) -> int:
    low = read(board, address)
    return read(board, address + 1) << 8 | low


@inline
def write_word(board: Z80Board, address: int, value: int) -> None:
    write(board, address, value & 0xFF)
    write(board, address + 1, value >> 8 & 0xFF)


@inline
def push(board: Z80Board, value: int) -> None:
    top = board.cpu.sp
    board.cpu.sp = (top - 2) & 0xFFFF
    idle(board, 1)
    write(board, top - 1, value >> 8 & 0xFF)
    write(board, top - 2, value & 0xFF)


@inline
def pop(board: Z80Board) -> int:
    top = board.cpu.sp
    board.cpu.sp = (top + 2) & 0xFFFF
    return read_word(board, top)


@inline
def port_in(board: Z80Board, address: int) -> int:
    idle(board, 1)  # /IORQ falls in the second T-state
    value = read_port(board, address)
    note_access(board, Space.PORTS, address & 0xFF, 1, value, write=False)
    idle(board, PORT_STATES - 1)
    return value


@inline
def port_out(board: Z80Board, address: int, value: int) -> None:
    idle(board, 1)
    write_port(board, address, value)
    note_access(board, Space.PORTS, address & 0xFF, 1, value, write=True)
    idle(board, PORT_STATES - 1)
