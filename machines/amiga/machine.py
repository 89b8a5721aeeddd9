"""The Amiga 500 behind the machine contract."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal

from machines.amiga import bus, clock, game_ports, inspection, keyboard, system_roms, views
from machines.amiga.agnus.beam import PAL_LINES
from machines.amiga.floppies import Floppies
from machines.amiga.keys import CODES, HOST_KEYS, KEYS
from machines.amiga.paula import serial
from machines.amiga.pointer import Course, Pointer
from machines.amiga.state import KIB, NTSC_CLOCK, PAL_CLOCK, Amiga
from machines.core.errors import BadFile, Fault
from machines.core.files import File
from machines.core.keys import JOYSTICK_KEYS
from machines.core.machine import Machine, MemorySpace, Voice
from machines.core.model import Setup
from machines.core.views import Views
from machines.cpu.m68000 import exceptions
from machines.cpu.m68000.processor import M68000
from machines.cpu.m68000.state import DOUBLE_FAULT

if TYPE_CHECKING:
    from machines.amiga.firmware.system import System

FIRMWARE_TRAPS = 0x1000


def _voices(separation: int) -> tuple[Voice, ...]:
    near, far = (100 + separation) / 200, (100 - separation) / 200
    left, right = Voice("paula", near, far), Voice("paula", far, near)
    return left, right, right, left


class AmigaMachine(Machine[Amiga]):
    keys = KEYS
    host_keys = HOST_KEYS
    scan_lines = range(PAL_LINES + 1)
    game_port = "joy2"
    needs_joystick = True

    def __init__(self, setup: Setup) -> None:
        amiga, options = Amiga(), setup.options
        amiga.is_ntsc = options["video"] == "ntsc"
        amiga.chip_size, amiga.slow_size, amiga.fast_size = (
            int(options[kind]) * KIB for kind in ("chip", "slow", "fast")
        )
        rate = NTSC_CLOCK if amiga.is_ntsc else PAL_CLOCK
        super().__init__(setup, amiga, rate, _voices(int(options["separation"])))
        self.fitted = {"chip": amiga.chip_size, "slow": amiga.slow_size, "fast": amiga.fast_size}
        self.processor = M68000(amiga.cpu)
        self.mouse = Pointer(amiga, self.keep("pointer", Course()))
        amiga.has_own_firmware = not setup.firmware
        clock.reset(amiga)
        self.floppies = Floppies(self, amiga)
        self.system = None if setup.firmware else self._fit_own_firmware()
        if setup.firmware:
            self._fit_kickstart()
        self._start()

    def _fit_own_firmware(self) -> "System":
        from machines.amiga.firmware.system import System

        system = System(self)
        self.board.rom[:] = system.image * 2
        self.keep_firmware("rom", self.board.rom)
        return system

    def _fit_kickstart(self) -> None:
        amiga, first = self.board, self.setup.files[0]
        found, notices = system_roms.load(self.setup.firmware)
        if self.floppies.open(first) is None:
            raise BadFile(
                f"a Kickstart starts only disks; leave the firmware option out for {first.name}"
            )
        for notice in notices:
            self.setup.notify(notice)
        amiga.rom[:], amiga.has_extended_rom = found.rom, found.extended is not None
        if found.extended:
            amiga.extended_rom[:] = found.extended

    def _start(self) -> None:
        rom = self.board.rom
        exceptions.reset(self.board.cpu, int.from_bytes(rom[:4]), int.from_bytes(rom[4:8]))

    def reset(self) -> None:
        if self.system:
            self.system.reset()
        clock.reset(self.board)
        self._start()

    def execute(self, until: int) -> None:
        self.floppies.serve()  # firmware may have moved a head or written to a disk
        clock.run(self.board, until)
        self.floppies.serve()
        if self.board.steering:
            self.mouse.steer()

    def serve(self, trap: int) -> None:
        if self.system and trap < FIRMWARE_TRAPS:
            self.system.serve(trap)
            return
        if trap == DOUBLE_FAULT:
            raise Fault("the 68000 has halted: an address error met an odd stack or vector")
        self.print(serial.drain(self.board).decode(self.output_encoding))
        self.exit(trap - bus.EXIT_KEY)

    def restored(self) -> None:
        if not clock.is_in_step(self.board):
            raise ValueError("its chips are out of step with its clock")
        self.floppies.restored()
        if self.system:
            self.system.restored()

    # Input

    def set_key(self, key: str, down: bool) -> None:
        if key in JOYSTICK_KEYS:
            game_ports.set_key(self.board.ports, key, down)
        elif key in CODES:
            keyboard.set_key(self.board.keyboard, key, down)
            if down and keyboard.asks_for_reset(self.board.keyboard):
                self.reset()
        else:
            self.mouse.set_button(key, down)

    @property
    def pointer(self) -> Literal["relative"]:
        return "relative"

    def point(self, x: int, y: int) -> None:
        self.mouse.point(x, y)

    def move_mouse(self, right: int, down: int) -> None:
        self.mouse.move(right, down)

    def insert(self, drive: str, file: File | None) -> None:
        self.floppies.insert(drive, file)
        if self.system:
            self.system.disk_changed()

    @property
    def disk_active(self) -> bool:
        return self.board.cycles < self.board.paula.disk.active_until

    # For firmware. These have the effects of the CPU's accesses, but take no time.

    def peek(self, address: int) -> int:
        return bus.peek(self.board, address)

    def poke(self, address: int, byte: int) -> None:
        bus.poke(self.board, address, byte)

    def read_custom(self, register: int) -> int:
        return clock.read_custom(self.board, register)

    def write_custom(self, register: int, word: int) -> None:
        clock.write_custom(self.board, register, word)

    def read_cia(self, which: int, register: int) -> int:
        return clock.read_cia(self.board, which, register)

    def write_cia(self, which: int, register: int, byte: int) -> None:
        clock.write_cia(self.board, which, register, byte)

    def finish_blit(self) -> None:
        """Let time pass until the blitter is done."""
        clock.finish_blit(self.board)

    # Looking

    def text(self) -> str:
        return self.system.text() if self.system else ""

    def symbols(self) -> Mapping[str, int]:
        return self.system.symbols() if self.system else {}

    def call_names(self) -> Iterable[str]:
        return self.system.call_names() if self.system else ()

    def entry_points(self) -> Mapping[int, str]:
        routines = self.system.rom.items() if self.system else ()
        return {at: name for name, at in routines if "/" in name}

    def program_sections(self) -> list[int]:
        return self.system.data.sections if self.system else []

    def beam(self) -> tuple[int, int]:
        return self.board.agnus.v, self.board.agnus.h

    def spaces(self) -> Mapping[str, MemorySpace]:
        return inspection.spaces(self.board)

    def chips(self) -> Mapping[str, Mapping[str, int | str]]:
        return inspection.chips(self.board)

    def views(self) -> Views:
        return views.views(self.board)
