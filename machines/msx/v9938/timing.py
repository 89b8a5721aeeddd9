"""The beam's way through the frame."""

from machines.core.board import Board, finish_frame
from machines.core.jit import compiled
from machines.msx.v9938.state import V9938


@compiled
def catch_up(vdp: V9938, board: Board) -> None:
    while vdp.next_event <= board.cycles:
        vdp.next_event += 262 * 228
        vdp.interrupt = True
        finish_frame(board, 272, 228)
