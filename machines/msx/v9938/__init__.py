"""The Yamaha V9938 video processor, or its forerunner the TMS9918.

Everything here takes the time from `board.cycles`, at the Z80's 3.58 MHz. The board calls
`catch_up` once `next_event` is due; `interrupt`, the level of the INT pin, is right until then.
A port access that changes either lowers `board.deadline`.

docs/msx-video.md lists what is approximated.
"""

from machines.msx.v9938.inspection import SCAN_LINES, beam, is_in_step, registers
from machines.msx.v9938.ports import peek, read, reset, write
from machines.msx.v9938.screen_text import text
from machines.msx.v9938.state import V9938
from machines.msx.v9938.timing import catch_up
from machines.msx.v9938.views import views

__all__ = [
    "SCAN_LINES",
    "V9938",
    "beam",
    "catch_up",
    "is_in_step",
    "peek",
    "read",
    "registers",
    "reset",
    "text",
    "views",
    "write",
]
