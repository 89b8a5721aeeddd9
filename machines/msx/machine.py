"""The MSX behind the machine contract."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from machines.core.errors import BadUsage
from machines.core.files import File
from machines.core.keys import JOYSTICK_SWITCHES
from machines.core.machine import Machine, MemorySpace, Voice
from machines.core.model import Setup
from machines.core.views import Views
from machines.cpu.z80 import state as z80
from machines.cpu.z80.processor import Z80Processor
from machines.msx import clock, fitting, inspection, psg, rtc, scc, slots, v9938
from machines.msx.cartridges.loading import Battery
from machines.msx.firmware.system import System, call_names, symbols
from machines.msx.keys import HOST_KEYS, KEYS, switch_of
from machines.msx.ports import EXIT_TRAP
from machines.msx.recognition import is_cartridge
from machines.msx.state import CLOCK_RATE, Msx

# In the order of state.FirstVoice.
VOICES = (Voice("psg"),) * psg.CHANNELS + (Voice("click"),) + (Voice("scc"),) * 2 * scc.CHANNELS


class MsxMachine(Machine[Msx]):
    keys = KEYS
    scan_lines = v9938.SCAN_LINES
    host_keys = HOST_KEYS
    firmware_banks: ClassVar[Mapping[str, int]] = {"slot": 0}
    key_seconds = 0.07  # a maker's BIOS scans the keyboard at every third interrupt

    def __init__(self, setup: Setup) -> None:
        msx = Msx()
        super().__init__(setup, msx, CLOCK_RATE, VOICES)
        self.processor = Z80Processor(msx.cpu)
        cartridges = [file for file in setup.files if is_cartridge(file)]
        disks = [file for file in setup.files if file not in cartridges]
        if not disks and (setup.program or setup.args):
            raise BadUsage("a cartridge starts by itself; leave out --program and --args")
        for name, image in fitting.fit_system(msx, setup, has_disks=bool(disks)).items():
            self.keep_firmware(name, image)
        fitting.fit_cartridges(msx, cartridges, setup.options)
        self.batteries = [
            Battery(cartridge, file, setup.shelf)
            for file, cartridge in zip(cartridges, msx.slots.cartridges, strict=False)
            if cartridge.sram_size
        ]
        rtc.power_on(msx.rtc)
        self.reset()
        ram = inspection.selected_ram(msx)
        self.system = System(self, ram, lambda: rtc.now(msx.rtc), disks)

    def reset(self) -> None:
        msx = self.board
        z80.reset(msx.cpu)
        slots.reset(msx.slots)
        psg.reset(msx.psg)
        v9938.reset(msx.vdp, msx)
        msx.cpu.interrupt_line = msx.vdp.interrupt
        msx.ppi.port_c = msx.debug_mode = 0

    def execute(self, until: int) -> None:
        clock.run(self.board, until)

    def serve(self, trap: int) -> None:
        if trap >= EXIT_TRAP:
            self.exit(trap - EXIT_TRAP)
        else:
            self.system.serve(trap)

    def set_key(self, key: str, down: bool) -> None:
        if key in JOYSTICK_SWITCHES:
            switches, (row, bit) = self.board.joysticks, JOYSTICK_SWITCHES[key]
        else:
            switches, (row, bit) = self.board.ppi.pressed, switch_of(key)
        switches[row] = switches[row] | bit if down else switches[row] & ~bit

    def flush(self) -> None:
        for battery in self.batteries:
            battery.flush()

    def restored(self) -> None:
        if not v9938.is_in_step(self.board.vdp):
            raise ValueError("its beam is out of step with its frame")
        slots.remap(self.board.slots, slots.ALL_WINDOWS)

    def insert(self, drive: str, file: File | None) -> None:
        self.system.insert(drive, file)

    @property
    def disk_active(self) -> bool:
        return self.system.disk_active

    def text(self) -> str:
        return v9938.text(self.board.vdp)

    def beam(self) -> tuple[int, int]:
        return v9938.beam(self.board.vdp, self.board.cycles)

    def views(self) -> Views:
        return v9938.views(self.board.vdp)

    def spaces(self) -> Mapping[str, MemorySpace]:
        return inspection.spaces(self.board)

    def chips(self) -> Mapping[str, Mapping[str, int | str]]:
        return inspection.chips(self.board)

    def bank_at(self, address: int) -> Mapping[str, int]:
        return inspection.bank_at(self.board, address)

    def symbols(self) -> Mapping[str, int]:
        return symbols()

    def call_names(self) -> Iterable[str]:
        return call_names()

    def entry_points(self) -> Mapping[int, str]:
        return {at: name for name, at in symbols().items() if at < slots.PAGE_SIZE}
