"""What the 65816 needs from its board, and its stack."""

from machines.core.jit import inline, pin
from machines.core.records import Bytes
from machines.cpu.w65816.state import STACK_PAGE, CpuBoard, set_stack

# Which bits of an address count on from one byte of a value to the next.
IN_PAGE = 0xFF
IN_BANK = 0xFFFF
LINEAR = 0xFFFFFF


@pin
def program_page(board: CpuBoard, address: int) -> Bytes:
    """The 256 bytes from that address, if reading them has no effect at all. Otherwise none, and
    the CPU will `fetch` what it needs. A board that changes its map ends the run."""
    raise NotImplementedError


@pin
def fetch(board: CpuBoard, address: int) -> int:
    raise NotImplementedError


@pin
def read(board: CpuBoard, address: int, size: int, wrap: int) -> int:
    """One to three bytes of data. The board reports the access to the probe."""
    raise NotImplementedError


@pin
def write(board: CpuBoard, address: int, size: int, wrap: int, value: int) -> None:
    """The low one or two bytes of `value`. The board reports the access to the probe."""
    raise NotImplementedError


@pin
def read_vector(board: CpuBoard, address: int) -> int:
    """A word, read while the vector-pull pin is active."""
    raise NotImplementedError


@pin
def escape(board: CpuBoard, signature: int) -> None:
    """WDM has been executed. The chip itself does nothing."""
    raise NotImplementedError


@inline
def following(address: int, count: int, wrap: int) -> int:
    return address & ~wrap | address + count & wrap


@inline
def spend(board: CpuBoard, cycles: int) -> None:
    board.cycles += cycles * board.cpu.cycle_length


@inline
def push(board: CpuBoard, size: int, value: int) -> None:
    """As the 6502's instructions do: in emulation mode, all within page 1."""
    cpu = board.cpu
    s = cpu.s - size
    set_stack(cpu, s)
    address = STACK_PAGE | s + 1 & IN_PAGE if cpu.e else s + 1 & IN_BANK
    write(board, address, size, IN_PAGE if cpu.e else IN_BANK, value)


@inline
def pull(board: CpuBoard, size: int) -> int:
    cpu = board.cpu
    s = cpu.s
    set_stack(cpu, s + size)
    address = STACK_PAGE | s + 1 & IN_PAGE if cpu.e else s + 1 & IN_BANK
    return read(board, address, size, IN_PAGE if cpu.e else IN_BANK)


@inline
def push_freely(board: CpuBoard, value: int) -> None:
    """A word, as the 65816's own instructions push: they may reach outside page 1."""
    s = board.cpu.s - 2
    set_stack(board.cpu, s)
    write(board, s + 1 & IN_BANK, 2, IN_BANK, value)


@inline
def pull_freely(board: CpuBoard, size: int) -> int:
    s = board.cpu.s
    set_stack(board.cpu, s + size)
    return read(board, s + 1 & IN_BANK, size, IN_BANK)
