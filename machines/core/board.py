"""What every machine's record starts with, and the calls by which compiled code reports back."""

from typing import Annotated

from machines.core.jit import compiled, inline
from machines.core.picture import Picture, show
from machines.core.probe import Halt, Probe, check_access, is_marked, may_be_watched, visit
from machines.core.records import UNSAVED, Bytes, Record
from machines.core.sound import Sound

NO_TRAP = -1
NEVER = 1 << 62
OUTPUT_SIZE = 1024


class Board(Record):
    cycles: int  # since power-on, at the machine's `clock_rate`; never goes back, even on reset
    deadline: Annotated[int, UNSAVED]  # the CPU runs while cycles < deadline; devices lower it
    frames: int
    frame_limit: Annotated[int, UNSAVED] = NEVER
    leaving: Annotated[bool, UNSAVED]  # return to Python once this instruction ends
    frozen: Annotated[bool, UNSAVED]  # time passes for the devices, but the CPU does nothing
    trap: Annotated[int, UNSAVED] = NO_TRAP
    output_length: Annotated[int, UNSAVED]
    output: Annotated[Bytes, OUTPUT_SIZE, UNSAVED]
    probe: Annotated[Probe, UNSAVED]
    sound: Annotated[Sound, UNSAVED]
    picture: Annotated[Picture, UNSAVED]


@inline
def leave(board: Board) -> None:
    board.leaving = True
    board.deadline = 0


@inline
def request_trap(board: Board, number: int) -> None:
    """Have Python call the machine's `serve(number)` before the next instruction."""
    board.trap = number
    leave(board)


@compiled
def print_byte(board: Board, byte: int) -> None:
    """Guest output, as from a debug or serial port."""
    board.output[board.output_length] = byte & 0xFF
    board.output_length += 1
    if board.output_length >= OUTPUT_SIZE // 2:
        leave(board)


@compiled
def finish_frame(board: Board, width: int, height: int) -> None:
    """Called once for every frame, drawn or not, from an event that is due at the frame's end."""
    show(board.picture, width, height)
    board.frames += 1
    if board.frames >= board.frame_limit:
        leave(board)


@inline
def halts_before(board: Board, address: int) -> bool:
    """A CPU asks before each instruction, with its linear address, and returns at once if so.

    It needn't within a page for which `is_page_marked` is false.
    """
    if is_marked(board.probe, address) and visit(board.probe, address, board.cycles):
        leave(board)
        return True
    return False


@inline
def note_access(board: Board, space: int, address: int, size: int, value: int, write: bool) -> None:
    """Each data access of the CPU is reported; fetching instructions is not."""
    probe = board.probe
    if may_be_watched(probe, address) and check_access(probe, space, address, size, value, write):
        leave(board)


@inline
def note_interrupt(board: Board, vector: int) -> None:
    """A CPU reports each interrupt or exception once it has entered it."""
    if board.probe.catching_interrupts:
        board.probe.halt = Halt.INTERRUPT
        board.probe.address = vector
        leave(board)
