"""The PC behind the machine contract."""

from collections.abc import Iterable, Mapping
from typing import Literal

from machines.core.errors import BadFile
from machines.core.files import File
from machines.core.keys import JOYSTICK_SWITCHES, MOUSE_KEYS
from machines.core.machine import Machine, MemorySpace, Voice
from machines.core.model import Setup
from machines.core.views import Views
from machines.cpu.i8088 import state as i8088
from machines.cpu.i8088.processor import I8088Processor
from machines.pc import clock, game_port, inspection, keyboard, programs, system_roms, timing
from machines.pc.cga import monitor, views
from machines.pc.cga.state import FONT_SIZE
from machines.pc.firmware import bios_data
from machines.pc.firmware.system import System
from machines.pc.firmware.traps import EXIT_WITH_CODE, FLOPPY_COMMAND
from machines.pc.floppy.commands import Execution
from machines.pc.floppy.drives import NAMES, Drives
from machines.pc.keys import CODES, HOST_KEYS, KEYS
from machines.pc.memory import Memory
from machines.pc.recognition import is_disk
from machines.pc.state import RAM_SIZE, Pc, ticks

DISK_LIGHT_SECONDS = 0.2


class PcMachine(Machine[Pc]):
    keys = KEYS
    host_keys = HOST_KEYS
    scan_lines = range(monitor.MOST_LINES)
    output_encoding = "cp437"

    def __init__(self, setup: Setup) -> None:
        pc, options = Pc(), setup.options
        pc.cpu_sixths = timing.CPU_SPEEDS[options["clock"]]
        pc.cga.monitor.is_composite = options["monitor"] == "composite"
        pc.cga.monitor.always_overscan = options["border"] == "on"
        rate = timing.HERTZ * pc.cpu_sixths // timing.SIXTHS
        super().__init__(setup, pc, rate, (Voice("speaker"),))
        self.processor = I8088Processor(pc.cpu)
        self.memory = Memory(pc)
        self.drives = Drives(self)
        self._disk_used_at = -rate
        started = self._mount(setup)
        self.system = System(self, started)
        for name, image in system_roms.fit(pc, self.memory, setup.firmware, bool(started)).items():
            self.keep_firmware(name, image)
        self.reset()

    def _mount(self, setup: Setup) -> programs.Launch | None:
        """Fills the drives in order. Returns the program that DOS is to start, if any."""
        first, *others = setup.files
        if stray := next((file for file in others if not is_disk(file)), None):
            raise BadFile(f"{stray.name} isn't a floppy image; further files go in the drives")
        disks = [self.drives.add(file) for file in setup.files if is_disk(file)]
        for name, disk in zip(NAMES, disks, strict=False):
            self.drives.hold(name, disk)
        if not is_disk(first) or (floppy := self.drives[0]) is None:
            return programs.from_program(first, setup.args)
        if setup.options["boot"] == "on" and not setup.program:
            return None
        return programs.from_disk(first, floppy.disk.image(), setup.program, setup.args)

    def reset(self) -> None:
        self.board.ram[:] = bytes(RAM_SIZE)
        i8088.reset(self.board.cpu)
        self.board.keyboard.clearing = True  # keys that are typed ahead wait for the BIOS
        self.system.mouse.reset()

    def execute(self, until: int) -> None:
        clock.run(self.board, until)

    def serve(self, trap: int) -> None:
        if trap >= EXIT_WITH_CODE:
            self.exit(trap - EXIT_WITH_CODE)
        elif trap == FLOPPY_COMMAND:
            Execution(self.board, self.memory, self.drives).run()
            self.note_disk_activity()
        else:
            self.system.serve(trap)

    def spend(self, cycles: int) -> None:
        self.board.cycles += cycles

    def set_key(self, key: str, down: bool) -> None:
        if key in JOYSTICK_SWITCHES:
            game_port.set_switch(self.board.game_port, *JOYSTICK_SWITCHES[key], down)
        elif key in MOUSE_KEYS:
            self.system.mouse.set_button(MOUSE_KEYS.index(key), down)
        else:
            keyboard.set_key(self.board.keyboard, ticks(self.board), CODES[key], down)

    @property
    def pointer(self) -> Literal["absolute", "relative"] | None:
        return self.system.mouse.pointer

    def point(self, x: int, y: int) -> None:
        self.system.mouse.point(x, y)

    def move_mouse(self, right: int, down: int) -> None:
        self.system.mouse.move(right, down)

    def insert(self, drive: str, file: File | None) -> None:
        self.drives.insert(drive, file)
        self.board.fdc.units[NAMES.index(drive)].changed = True

    def note_disk_activity(self) -> None:
        self._disk_used_at = self.board.cycles

    @property
    def disk_active(self) -> bool:
        return 0 <= self.board.cycles - self._disk_used_at < DISK_LIGHT_SECONDS * self.clock_rate

    def text(self) -> str:
        upper = i8088.linear(*self.memory.pointer(bios_data.UPPER_FONT_VECTOR))
        halves = (bios_data.FONT, upper) if upper else (bios_data.FONT,)
        font = b"".join(self.memory.read(start, FONT_SIZE // 2) for start in halves)
        return views.text(self.board.cga, self.board.vram, font)

    def beam(self) -> tuple[int, int]:
        return self.board.cga.monitor.y, self.board.cga.monitor.x

    def views(self) -> Views:
        return views.views(self.board.cga, self.board.vram)

    def spaces(self) -> Mapping[str, MemorySpace]:
        return inspection.spaces(self.board, self.memory)

    def chips(self) -> Mapping[str, Mapping[str, int | str]]:
        return inspection.chips(self.board)

    def symbols(self) -> Mapping[str, int]:
        return self.system.symbols()

    def call_names(self) -> Iterable[str]:
        return self.system.call_names()

    def entry_points(self) -> Mapping[int, str]:
        """The services, which are the interrupts from 10h on."""
        return {at: name for name, at in bios_data.ENTRY_POINTS.items() if name.startswith("int1")}

    def program_sections(self) -> list[int]:
        return self.system.program_sections()
