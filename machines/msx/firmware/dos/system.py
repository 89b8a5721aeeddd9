"""MSX-DOS as a whole: what its calls share, and their dispatch."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from machines.formats.filesystem import FileSystemError
from machines.msx.firmware.dos import clock, disks, fcb  # noqa: F401 - each declares its calls
from machines.msx.firmware.dos.calls import CALLS
from machines.msx.firmware.drives import Drives
from machines.msx.firmware.guest import ZERO, Guest

INVALID_FUNCTION = 0xDC  # as MSX-DOS 2 numbers it
FIRST_DOS_2_FUNCTION = 0x31
# MSX-DOS 1 answers 0 to any function that it lacks. Programs count on that with these two:
# to learn the version, and to exit with a code where they can.
DOS_2_PROBES = (0x6F, 0x62)
DEFAULT_DMA = 0x0080
CALL_CYCLES = 400


@dataclass
class DosState:
    dma: int = DEFAULT_DMA
    drive: int = 0
    search_drive: int = 0
    search_pattern: bytes = b""
    search_slot: int = 0
    clock_offset: int = 0  # the seconds by which the program has set the clock forward


class Dos:
    def __init__(self, guest: Guest, drives: Drives, rtc: Callable[[], datetime]) -> None:
        self.guest, self.drives, self.rtc = guest, drives, rtc
        self.state = guest.machine.keep("dos", DosState())

    def serve(self) -> None:
        guest, number = self.guest, self.guest["c"]
        guest.spend(CALL_CYCLES)
        if (call := CALLS.get(number)) is None:
            is_missed = number >= FIRST_DOS_2_FUNCTION and number not in DOS_2_PROBES
            if is_missed:
                guest.machine.note_unimplemented(f"MSX-DOS 2 function {number:02X}h")
            self._return(INVALID_FUNCTION if is_missed else 0, as_cpm=True)
            return
        guest.machine.announce(call.name, {"de": guest["de"], "hl": guest["hl"]})
        try:
            result = call.function(self, *(guest[register] for register in call.parameters))
        except FileSystemError:
            result = call.failure
        self._return(result, call.as_cpm)

    def _return(self, result: int, as_cpm: bool) -> None:
        guest = self.guest
        guest["a"], guest["f"] = result, 0 if result else ZERO
        if as_cpm:
            guest["hl"], guest["b"] = result, 0

    def restart(self) -> None:
        self.state.dma, self.state.drive = DEFAULT_DMA, 0
