"""The firmware as the machine sees it, and the dispatch of its traps."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from machines.core.errors import Unimplemented
from machines.cpu.i8088.state import SP, SS, linear
from machines.pc.firmware import bios_data, disk, mouse
from machines.pc.firmware.dos import guest
from machines.pc.firmware.dos.calls import CALLS
from machines.pc.firmware.dos.system import Dos
from machines.pc.firmware.frame import Frame
from machines.pc.firmware.traps import Trap
from machines.pc.programs import Launch

if TYPE_CHECKING:
    from machines.pc.machine import PcMachine


class System:
    """There is a DOS only if it has a program to start."""

    def __init__(self, machine: "PcMachine", launch: Launch | None) -> None:
        self.machine, self.memory, self.cpu = machine, machine.memory, machine.board.cpu
        self.mouse = mouse.Mouse(machine)
        self.dos = dos = Dos(machine, launch) if launch else None
        self._handlers: dict[int, Callable[[], None]] = {
            **({trap: partial(dos.serve, trap) for trap in Trap} if dos else {}),
            Trap.DISK: self._disk,
            Trap.MOUSE: self._mouse,
            Trap.MOUSE_EVENT: self.mouse.call_handler,
            Trap.NO_BASIC: self._no_basic,
            Trap.VIDEO_MODE: self._video_mode,
        }

    def serve(self, trap: int) -> None:
        """Any other ESC instruction does nothing, as on a PC without an 8087."""
        if trap in self._handlers:
            self._handlers[trap]()

    def symbols(self) -> Mapping[str, int]:
        dos = {"int21_dos": linear(*guest.Routine.DOS.pointer)} if self.dos else {}
        return bios_data.ENTRY_POINTS | dos

    def call_names(self) -> Iterator[str]:
        yield from (f"disk_{function.name.lower()}" for function in disk.Function)
        yield from (f"mouse_{function.name.lower()}" for function in mouse.Function)
        if self.dos:
            yield from ("read_sectors", "write_sectors", *(call.name for call in CALLS.values()))

    def program_sections(self) -> list[int]:
        segment = self.dos and self.dos.state.load_segments.get(self.dos.state.psp)
        return [linear(segment, 0)] if segment else []

    def _frame(self) -> Frame:
        return Frame(self.memory, self.cpu.segments[SS], self.cpu.registers[SP])

    def _disk(self) -> None:
        frame = self._frame()
        disk.serve(self.machine, frame)
        frame.store()

    def _mouse(self) -> None:
        frame = self._frame()
        self.mouse.serve(frame)
        guest.enter(self.cpu, guest.Routine.LEAVE_CALL)
        frame.store()

    def _no_basic(self) -> None:
        raise Unimplemented("INT 18h (ROM BASIC)", "the disk has nothing that it can boot")

    def _video_mode(self) -> None:
        mode = self.memory.byte(self.machine.processor.stack_location + 2)
        self.machine.note_unimplemented(f"EGA or VGA video mode {mode:02X}h")
