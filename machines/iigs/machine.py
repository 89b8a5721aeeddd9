"""The Apple IIGS behind the machine contract."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Literal

from machines.core.board import NEVER
from machines.core.errors import Fault
from machines.core.files import File
from machines.core.machine import Machine, MemorySpace, Voice
from machines.core.model import Setup
from machines.core.views import Views
from machines.cpu.w65816.processor import W65816
from machines.iigs import clock, inspection, rtc, speed, system_roms, timing, views
from machines.iigs.disk import iwm
from machines.iigs.disk.drives import Drives
from machines.iigs.firmware import battery
from machines.iigs.firmware.console import Console
from machines.iigs.firmware.monitor import Monitor
from machines.iigs.firmware.system import System
from machines.iigs.input import controls
from machines.iigs.input.microcontroller import Controller, Microcontroller
from machines.iigs.keys import HOST_KEYS, KEYS
from machines.iigs.memory import Memory
from machines.iigs.recognition import open_disk
from machines.iigs.sound.doc import Stereo
from machines.iigs.state import BANK, ROM_SIZE, Iigs
from machines.iigs.switches import FAST_SPEED, Inhibit, Io, NewVideo, Switch
from machines.iigs.traps import FIRST_GUEST_TRAP, FIRST_SYSTEM_TRAP, Trap
from machines.iigs.video import vgc

# In the order of the voices in sound/.
VOICES = (Voice("doc", right=0), Voice("doc", left=0), Voice("speaker"))
BANKS_PER_MEGABYTE = 16
RESET_SWITCHES = Switch.RDROM | Switch.LCBANK2 | Switch.LCWRITE | Switch.TEXT | Switch.AN3
RESET_REGISTERS = {
    Io.SHADOW: Inhibit.SUPER_HIRES,
    Io.CYAREG: FAST_SPEED,
    Io.NEWVIDEO: NewVideo.BANK_LATCH,
    **dict.fromkeys((Io.VGCINT, Io.SCANINT, Io.INTEN, Io.CLRVBLINT, Io.SLTROMSEL, Io.DISKREG), 0),
}


class IigsMachine(Machine[Iigs]):
    keys = KEYS
    scan_lines = range(timing.LINES)
    host_keys = HOST_KEYS

    def __init__(self, setup: Setup) -> None:
        board = Iigs()
        super().__init__(setup, board, timing.CLOCK_RATE, VOICES)
        self._fit(setup)
        self.memory = Memory(board)
        self.processor = W65816(board.cpu, self.memory.byte)
        self.drives = Drives(self, board.iwm)
        is_rom_03 = board.rom_banks * BANK == ROM_SIZE
        self.controller = Microcontroller(board.adb, self.keep("adb", Controller()), is_rom_03)
        self.console = Console(self)
        self.monitor = Monitor(self)
        self._battery = setup.shelf.battery("battery", battery.defaults(), setup.files[0])
        board.clock.battery_ram[:] = self._battery.image()
        self.reset()
        self.system = None if setup.firmware else System(self)
        for file in setup.files if setup.firmware else ():
            self.drives.mount(open_disk(setup.shelf, file))

    def _fit(self, setup: Setup) -> None:
        board = self.board
        rom = system_roms.users(setup.firmware) if setup.firmware else system_roms.built_in()
        board.rom[-len(rom) :] = rom
        if not setup.firmware:
            self.keep_firmware("rom", board.rom[-len(rom) :])
        board.rom_banks = max(len(rom) // BANK, 2)
        board.ram_banks = int(setup.options["ram"]) * BANKS_PER_MEGABYTE
        self.fitted = {"ram": board.ram_banks * BANK}
        board.video.font[:] = system_roms.font()
        board.doc.stereo = Stereo[setup.options["stereo"].upper()]
        controls.update_game_port(board.game_port, [])

    def reset(self) -> None:
        board = self.board
        board.switches, board.iwm.lines, board.dozing = RESET_SWITCHES, 0, False
        clock.map_memory(board)
        for address, value in RESET_REGISTERS.items():
            self.memory.write_io(address, value)
        self.controller.reset()
        self.monitor.force_cold_start()
        clock.reset_cpu(board)

    def execute(self, until: int) -> None:
        clock.run(self.board, until)

    def serve(self, trap: int) -> None:
        if trap < FIRST_GUEST_TRAP:
            if self.system is not None:
                (self.system if trap >= FIRST_SYSTEM_TRAP else self.monitor).serve(trap)
        elif trap == Trap.PRINT:
            self.print(chr(self.board.cpu.a & 0x7F).replace("\r", "\n"))
        elif trap == Trap.EXIT:
            self.exit(self.board.cpu.a & 0xFF)
        elif trap == Trap.ADB_COMMAND:
            self.controller.receive(self.board.adb.command)
        elif trap == Trap.TRACK:
            self.drives.change_track()
        elif trap == Trap.STOPPED:
            raise Fault("the program stopped the CPU with STP")

    # For firmware

    @property
    def labels(self) -> Mapping[str, int]:
        return system_roms.labels()

    def spend(self, cpu_cycles: int) -> None:
        self.board.cycles += cpu_cycles * self.board.cpu.cycle_length

    def idle(self) -> None:
        """The CPU waits for an interrupt, the vertical blank or the top of the picture."""
        self.board.dozing = self.board.cpu.waiting = True

    def now(self) -> datetime:
        return rtc.EPOCH + timedelta(seconds=rtc.seconds(self.board.clock, self.board.cycles))

    # Input and media

    def set_key(self, key: str, down: bool) -> None:
        controls.set_key(self.board, self.controller, key, down)

    @property
    def pointer(self) -> Literal["absolute", "relative"]:
        return "relative" if self.board.adb.motion_is_read else "absolute"

    def point(self, x: int, y: int) -> None:
        adb = self.board.adb
        x = max(0, min(x - vgc.LEFT, vgc.SCREEN_WIDTH - 1))
        y = max(0, min(y - vgc.TOP, vgc.SCREEN_HEIGHT - 1))
        self.move_mouse(x - adb.pointer_x, y - adb.pointer_y)

    def move_mouse(self, right: int, down: int) -> None:
        controls.move_mouse(self.board, right, down)

    def insert(self, drive: str, file: File | None) -> None:
        if self.system is not None:
            self.system.insert(drive, file)
        else:
            self.drives.insert(drive, open_disk(self.setup.shelf, file) if file else None)

    @property
    def disk_active(self) -> bool:
        return iwm.is_enabled(self.board.iwm) or self.monitor.smartport.is_active

    def flush(self) -> None:
        self._battery.write(0, bytes(self.board.clock.battery_ram))

    def restored(self) -> None:
        board = self.board
        board.video.next_drawing, board.video.border_painted = NEVER, board.cycles
        clock.map_memory(board)
        if self.system is not None:
            self.system.restored()

    # Inspection

    @property
    def cpu_cycles(self) -> int:
        return speed.cpu_cycles(self.board)

    def text(self) -> str:
        if not self.board.video.new_video & NewVideo.SUPER_HIRES:
            return inspection.text(self.board)
        return "" if self.system is None else self.system.text()

    def beam(self) -> tuple[int, int]:
        return timing.scan_line(self.board.cycles), timing.line_cycle(self.board.cycles)

    def views(self) -> Views:
        return views.views(self.board)

    def spaces(self) -> Mapping[str, MemorySpace]:
        return inspection.spaces(self.board, self.memory)

    def chips(self) -> Mapping[str, Mapping[str, int | str]]:
        return inspection.chips(self.board)

    def bank_at(self, address: int) -> Mapping[str, int]:
        return inspection.bank_at(self.board, address)

    def symbols(self) -> Mapping[str, int]:
        return {} if self.system is None else {**self.labels, **self.system.symbols()}

    def call_names(self) -> Iterable[str]:
        return () if self.system is None else self.system.call_names()

    def entry_points(self) -> Mapping[int, str]:
        """The Monitor's, which alone have labels in capitals."""
        return {at: name for name, at in self.labels.items() if name.isupper()}

    def program_sections(self) -> list[int]:
        return [] if self.system is None else self.system.program_sections()
