"""From an operand to the address of its data."""

from machines.core.jit import inline
from machines.cpu.w65816.bus import IN_BANK, IN_PAGE, LINEAR, following, read, spend
from machines.cpu.w65816.opcodes import Mode
from machines.cpu.w65816.state import Cpu, CpuBoard


@inline
def direct(board: CpuBoard, operand: int) -> int:
    if board.cpu.d & 0xFF:
        spend(board, 1)
    return board.cpu.d + (operand & 0xFF) & IN_BANK


@inline
def _direct_wrap(cpu: Cpu) -> int:
    """A direct page that is aligned wraps as the 6502's zero page did."""
    return IN_PAGE if cpu.e and not cpu.d & 0xFF else IN_BANK


@inline
def _indexed(board: CpuBoard, base: int, index: int, reading: bool) -> int:
    """Only a read can skip the cycle that carries into the high byte."""
    if reading and (not board.cpu.short_index or (base & 0xFF) + index > 0xFF):
        spend(board, 1)
    return base + index


@inline
def _through_direct_page(board: CpuBoard, mode: int, operand: int, reading: bool) -> int:
    cpu = board.cpu
    address, wrap = direct(board, operand), _direct_wrap(cpu)
    if mode == Mode.DIRECT:
        return address
    if mode == Mode.DIRECT_X or mode == Mode.DIRECT_Y:
        return following(address, cpu.x if mode == Mode.DIRECT_X else cpu.y, wrap)
    if mode == Mode.INDIRECT_X:
        pointer = following(address, cpu.x, wrap)
        return cpu.dbr << 16 | read(board, pointer, 2, IN_PAGE if cpu.e else IN_BANK)
    if mode == Mode.INDIRECT or mode == Mode.INDIRECT_Y:
        base = cpu.dbr << 16 | read(board, address, 2, wrap)
        return base if mode == Mode.INDIRECT else _indexed(board, base, cpu.y, reading)
    return read(board, address, 3, IN_BANK) + (cpu.y if mode == Mode.INDIRECT_LONG_Y else 0)


@inline
def data_address(board: CpuBoard, mode: int, operand: int, reading: bool) -> int:
    cpu = board.cpu
    absolute = cpu.dbr << 16 | operand & 0xFFFF
    if mode <= Mode.INDIRECT_LONG_Y:
        address = _through_direct_page(board, mode, operand, reading)
    elif mode == Mode.STACK:
        address = cpu.s + (operand & 0xFF) & IN_BANK
    elif mode == Mode.STACK_INDIRECT_Y:
        pointer = cpu.s + (operand & 0xFF) & IN_BANK
        address = (cpu.dbr << 16 | read(board, pointer, 2, IN_BANK)) + cpu.y
    elif mode == Mode.ABSOLUTE:
        address = absolute
    elif mode == Mode.ABSOLUTE_X or mode == Mode.ABSOLUTE_Y:
        address = _indexed(board, absolute, cpu.x if mode == Mode.ABSOLUTE_X else cpu.y, reading)
    else:
        address = operand + (cpu.x if mode == Mode.LONG_X else 0)
    return address & LINEAR


@inline
def data_wrap(mode: int) -> int:
    """The direct page and the stack never leave bank 0."""
    return IN_BANK if mode <= Mode.DIRECT_Y or mode == Mode.STACK else LINEAR
