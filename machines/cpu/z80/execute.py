"""Running instructions, taking interrupts and waiting in HALT."""

from machines.core.board import halts_before, note_interrupt
from machines.core.jit import compiled, inline
from machines.cpu.z80 import instructions
from machines.cpu.z80.bus import (
    FETCH_STATES,
    acknowledge_interrupt,
    fetch_wait_states,
    idle,
    push,
    read_memory,
    read_word,
)
from machines.cpu.z80.state import Flag, Z80Board

# The board's wait state falls within the two that the Z80 adds to this M1 cycle itself.
ACKNOWLEDGE_STATES = 6
MODE_1_ADDRESS = 0x38
RST_ADDRESS_BITS = 0x38


@inline
def _take_interrupt(board: Z80Board) -> None:
    cpu = board.cpu
    if cpu.iff2_copied_at == cpu.fetches:
        cpu.f &= ~Flag.PARITY  # an NMOS Z80 clears IFF2 before LD A,I has copied it
    cpu.iff1 = cpu.iff2 = cpu.halted = False
    cpu.fetches += 1
    on_bus = acknowledge_interrupt(board)
    idle(board, ACKNOWLEDGE_STATES)
    push(board, cpu.pc)
    if cpu.interrupt_mode == 2:
        cpu.wz = read_word(board, cpu.i << 8 | on_bus)
    else:
        cpu.wz = MODE_1_ADDRESS if cpu.interrupt_mode == 1 else on_bus & RST_ADDRESS_BITS
    cpu.pc = cpu.wz
    note_interrupt(board, cpu.pc)


@inline
def _wait(board: Z80Board) -> None:
    """A halted Z80 repeats a fetch, so it wakes only on a multiple of that."""
    states = FETCH_STATES + fetch_wait_states(board)
    fetches = max(0, (board.deadline - board.cycles + states - 1) // states)
    board.cycles += fetches * states
    board.cpu.fetches += fetches


@compiled
def run(board: Z80Board) -> None:
    """Run until `board.deadline`, or return sooner. A board that pulls `interrupt_line` low in
    the meantime also ends the burst."""
    cpu = board.cpu
    if cpu.interrupt_line and cpu.iff1 and board.cycles < board.deadline:
        if cpu.interrupts_deferred_at == cpu.fetches:
            board.deadline = board.cycles + 1
        else:
            _take_interrupt(board)
    if cpu.halted:
        _wait(board)
    cycles, pc = board.cycles, cpu.pc
    while cycles < board.deadline and not halts_before(board, pc):
        cycles, pc = instructions.execute(board, cycles, pc, read_memory(board, pc & 0xFFFF))
