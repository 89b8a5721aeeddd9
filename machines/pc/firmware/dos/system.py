"""DOS as a whole: what its calls share, and the dispatch of its traps."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from machines.core.steps import SUSPEND, Agenda, Outcome, advance
from machines.cpu.i8088 import state as i8088
from machines.cpu.i8088.state import AX, SP, SS, linear
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import PARAMETERS, PARAMETERS_AT
from machines.formats.filesystem import FileSystem, FileSystemError
from machines.formats.volume_files import VolumeFiles
from machines.pc.firmware.dos import (  # noqa: F401 - each declares its calls
    arena,
    boot,
    country,
    devices,
    directories,
    disks,
    guest,
    handles,
    ioctl,
    keys,
    processes,
    settings,
    shell,
)
from machines.pc.firmware.dos.calls import CALLS, Reports
from machines.pc.firmware.dos.errors import Code, DosError, code_of
from machines.pc.firmware.dos.guest import Routine
from machines.pc.firmware.dos.state import FIRST_BLOCK, DosState, Psp
from machines.pc.firmware.frame import SAVED_REGISTERS_SIZE, Frame
from machines.pc.firmware.traps import Trap
from machines.pc.memory import PARAGRAPH
from machines.pc.programs import Launch

if TYPE_CHECKING:
    from machines.pc.machine import PcMachine

CALL_CYCLES = 600
LONGEST_STRING = 128
MOST_WAITING_CALLS = 32  # a program can jump out of one for good
LAST_CHARACTER_CALL = 0x0C


class Dos:
    shell = FIRST_BLOCK + 1  # a PSP that stands in for the command interpreter's

    def __init__(self, machine: "PcMachine", launch: Launch) -> None:
        self.machine, self.memory, self.cpu = machine, machine.memory, machine.board.cpu
        self.launch = launch
        self.state = machine.keep("dos", DosState())
        self.frame = Frame(self.memory, 0, 0)
        self._agenda: Agenda = []
        self._fats: dict[tuple[str, bytes], Fat12] = {}
        self.folder: VolumeFiles | None = None
        if not launch.is_on_disk:
            self.folder = VolumeFiles(machine.setup.shelf.volume(machine.setup.files[0]))

    # What the calls use

    def file_system(self, drive: int) -> FileSystem | None:
        if (floppy := self.machine.drives[drive]) is None:
            return self.folder
        key = floppy.disk.key, floppy.disk.read(PARAMETERS_AT, PARAMETERS.size)
        if key not in self._fats:
            try:
                self._fats[key] = Fat12(floppy.disk)
            except FileSystemError:
                return None
        return self._fats[key]

    def psp_at(self, segment: int) -> Psp:
        return Psp(self.memory, linear(segment, 0))

    def string_at(self, segment: int, offset: int) -> str:
        text = self.memory.read_far(segment, offset, LONGEST_STRING)
        return text.partition(b"\0")[0].decode("latin-1")

    def transferred(self, drive: int, cycles: int) -> None:
        self.machine.spend(cycles)
        if self.machine.drives[drive]:
            self.machine.note_disk_activity()

    def abandon_call(self) -> None:
        """For Ctrl-C: the call will start again from the top, if at all."""
        self._agenda.clear()
        self.state.break_stack = self.frame.sp + SAVED_REGISTERS_SIZE & 0xFFFF

    # Traps

    def serve(self, trap: Trap) -> None:
        match trap:
            case Trap.DOS_BOOT:
                boot.start(self)
            case Trap.FINISHED:
                self.machine.exit(self.state.return_code & 0xFF)
            case Trap.BREAK_RETURNED:
                self._after_break()
            case Trap.DOS:
                self._run(self._call)
            case Trap.RESUME:
                self._run(lambda: self.cpu.registers[AX], resumes=True)
            case Trap.READ_SECTORS | Trap.WRITE_SECTORS:
                self._run(lambda: disks.transfer_sectors(self, trap is Trap.WRITE_SECTORS))
            case Trap.STAY_RESIDENT:
                self._run(lambda: processes.stay_resident(self, 0, -(-self.frame.dx // PARAGRAPH)))
            case Trap.DIVIDE_OVERFLOW:
                self._run(processes.divide_overflow)

    def _run(self, begin: Callable[[], Outcome], resumes: bool = False) -> None:
        cpu, agendas = self.cpu, self.state.agendas
        self.frame = Frame(self.memory, cpu.segments[SS], cpu.registers[SP])
        key, function = linear(self.frame.ss, self.frame.sp), self.frame.ah
        waiting = agendas.pop(key, [])
        self._agenda = waiting if resumes else []
        try:
            outcome = advance(self, self._agenda, begin())
        except (DosError, FileSystemError) as error:
            outcome = None
            self._fail(
                function, error.code if isinstance(error, DosError) else code_of(error.problem)
            )
        self.frame.store()
        if outcome is not SUSPEND:
            guest.enter(cpu, Routine.LEAVE_CALL)
        elif self._agenda:
            agendas[key] = self._agenda
            if len(agendas) > MOST_WAITING_CALLS:
                del agendas[next(iter(agendas))]

    def _call(self) -> Outcome:
        frame, function = self.frame, self.frame.ah
        self.machine.spend(CALL_CYCLES)
        if (
            self.state.checks_break
            and function > LAST_CHARACTER_CALL
            and keys.is_break_pending(self)
        ):
            return keys.raise_break()
        if (call := CALLS.get(function)) is None:
            self.machine.note_unimplemented(f"INT 21h function {function:02X}h")
            raise DosError(Code.INVALID_FUNCTION)
        arguments = {
            name: self.string_at(frame.ds, frame.dx) if name == "path" else getattr(frame, name)
            for name in call.parameters
        }
        self.machine.announce(call.name, arguments)
        if call.reports is Reports.BY_CARRY:
            frame.carry = False
        elif call.reports is Reports.BY_AL:
            frame.al = 0
        return call.function(self, **arguments)

    def _fail(self, function: int, code: Code) -> None:
        self.state.last_error = int(code)
        reports = CALLS[function].reports if function in CALLS else Reports.BY_CARRY
        if reports is Reports.BY_CARRY:
            self.frame.ax, self.frame.carry = code, True
        elif reports is Reports.BY_AL:
            self.frame.al = 0xFF

    def _after_break(self) -> None:
        """A handler that returns by RETF leaves flags behind, and by carry ends the program."""
        cpu = self.cpu
        if cpu.registers[SP] != self.state.break_stack:
            i8088.adjust(cpu, SP, 2)
            if cpu.carry:
                i8088.adjust(cpu, SP, -SAVED_REGISTERS_SIZE)
                self._run(lambda: processes.end(0, processes.Ending.BROKEN))
