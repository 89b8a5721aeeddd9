"""The firmware as the machine sees it, and the dispatch of its traps: `out (2Dh),a`."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any

from machines.core.data import ROMS
from machines.core.errors import BadUsage, Fault, Unimplemented
from machines.core.files import File
from machines.core.machine import Machine, MemorySpace
from machines.msx.firmware import math_pack
from machines.msx.firmware.characters import CHARACTERS
from machines.msx.firmware.dos.calls import CALLS
from machines.msx.firmware.dos.shell import Shell
from machines.msx.firmware.dos.system import Dos
from machines.msx.firmware.drives import Drives
from machines.msx.firmware.guest import Guest
from machines.msx.firmware.traps import Trap

USE_OWN_ROMS = "give it an MSX's ROMs with --set firmware=FOLDER"
LINE_FEED = 0x0A
_EQUATE = re.compile(r"^(\w+)\s+equ ([0-9A-F]+)h$", re.MULTILINE)


def symbols() -> dict[str, int]:
    """The main ROM's entries, the work area and the hooks, by their documented names."""
    text = "".join((ROMS / "msx/include" / name).read_text() for name in ("bios.inc", "work.inc"))
    equates = ((name, int(value, 16)) for name, value in _EQUATE.findall(text))
    return {name: address for name, address in equates if not name.startswith("SUB_")}


def call_names() -> Iterator[str]:
    yield "DSKIO"
    yield from (call.name for call in CALLS.values())
    yield from (name for name, _, _ in math_pack.ENTRIES.values())


class System:
    """`ram` is the 64 KB that the mapper has selected, and `clock` tells the emulated time.
    `disks` holds a disk or a program and any further disks, or nothing if there is no disk ROM.
    """

    def __init__(
        self,
        machine: Machine[Any],
        ram: MemorySpace,
        clock: Callable[[], datetime],
        disks: list[File],
    ) -> None:
        self.machine = machine
        self.guest = guest = Guest(machine, ram)
        self._drives: Drives | None = None
        self._handlers: dict[int, Callable[[], None]] = {
            Trap.CONSOLE: self._console,
            Trap.NO_DEVICE: self._no_device,
            Trap.BASIC_CALL: self._basic_call,
            Trap.SUBROM_CALL: self._subrom_call,
            Trap.BASIC_CARTRIDGE: self._basic_cartridge,
            Trap.NOTHING_STARTED: self._nothing_started,
            Trap.MATH: lambda: math_pack.serve(guest),
        }
        if disks:
            self._handlers |= self._start_disk_system(clock, disks)

    def _start_disk_system(
        self, clock: Callable[[], datetime], disks: list[File]
    ) -> Mapping[int, Callable[[], None]]:
        drives = self._drives = Drives(self.guest)
        dos = Dos(self.guest, drives, clock)
        shell = Shell(dos, disks)
        return {
            Trap.BASIC_DISK: shell.refuse_basic,
            Trap.DISK_INIT: shell.power_on,
            Trap.START: shell.start_next,
            Trap.BDOS: dos.serve,
            Trap.DSKIO: drives.dskio,
            Trap.DSKCHG: drives.dskchg,
            Trap.GETDPB: drives.getdpb,
            Trap.FORMAT: drives.dskfmt,
        }

    def serve(self, trap: int) -> None:
        """Any other number is a program writing to a port where a real MSX has nothing."""
        if trap in self._handlers:
            self._handlers[trap]()

    def insert(self, drive: str, file: File | None) -> None:
        if self._drives is None:
            raise BadUsage("this MSX has no drives, since it was started without a disk")
        self._drives.insert(drive, self._drives.open_disk(file) if file else None)

    @property
    def disk_active(self) -> bool:
        drives = self._drives
        return drives is not None and self.machine.board.cycles < drives.state.lamp_until

    def _console(self) -> None:
        code = self.guest["c"]
        self.machine.print("\n" if code == LINE_FEED else CHARACTERS[code])

    def _no_device(self) -> None:
        address = self.guest["hl"]
        name = next((name for name, at in symbols().items() if at == address), f"{address:04X}h")
        self.machine.note_unimplemented(f"the device behind {name}")

    def _basic_call(self) -> None:
        raise Unimplemented(f"BASIC's routine at {self.guest['hl']:04X}h", USE_OWN_ROMS)

    def _subrom_call(self) -> None:
        raise Unimplemented(f"the sub-ROM's entry at {self.guest['hl']:04X}h", USE_OWN_ROMS)

    def _basic_cartridge(self) -> None:
        raise Fault(
            f"this cartridge needs BASIC, which the built-in firmware lacks; {USE_OWN_ROMS}"
        )

    def _nothing_started(self) -> None:
        raise Fault(
            "the cartridge didn't start, or went back to BASIC, which the built-in firmware lacks; "
            f"try another --set mapper, or {USE_OWN_ROMS}"
        )
