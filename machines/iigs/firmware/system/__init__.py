"""The operating system and Toolbox that stand in for Apple's. docs/iigs-system.md describes them.

This is what every call receives. Each service is imported when the guest first asks for it.
"""

import importlib
import os
import struct
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from machines.core.errors import BadFile, Fault
from machines.core.files import File
from machines.iigs.firmware.system.records import Record
from machines.iigs.memory import ADDRESS_MASK
from machines.iigs.traps import Trap

if TYPE_CHECKING:
    from machines.iigs.firmware.system.volumes import Volumes
    from machines.iigs.machine import IigsMachine

LONGEST_C_STRING = 0x10000
# What a call raises when it is led through a wild pointer.
_WILD_ARGUMENTS = (
    ()
    if os.environ.get("EMU_TRACEBACK")
    else (LookupError, ValueError, ArithmeticError, struct.error, RecursionError, BadFile)
)
_C_STRING_PIECE = 256


# Each of these modules has `serve(system, trap)`.
_SERVICES = {
    Trap.START_SYSTEM: "system.launcher",
    Trap.RESUME: "system.calling",
    Trap.TOOL: "toolbox.dispatcher",
    Trap.TOOL_FROM_GLUE: "toolbox.dispatcher",
    Trap.USER_TOOL: "toolbox.dispatcher",
    Trap.USER_TOOL_FROM_GLUE: "toolbox.dispatcher",
    Trap.ROUTINE: "toolbox.dispatcher",
    Trap.TICK: "toolbox.miscellaneous.heartbeat",
    Trap.GSOS_INLINE: "system.gsos",
    Trap.GSOS_STACK: "system.gsos",
    Trap.PRODOS8: "system.prodos8",
    Trap.PROGRAM_RETURNED: "system.launcher",
    Trap.LOAD_SEGMENT: "system.loader",
}


def service(name: str) -> Any:
    return importlib.import_module(f"machines.iigs.firmware.{name}")


@dataclass
class SystemData:
    """The base of what a service remembers: plain data, with a default for every field.

    States store it under its class's name, which must be unique. See `System.data`.
    """

    @classmethod
    def import_subclasses(cls) -> None:
        """Before a state is read, since it names services' classes and steps."""
        for name in _SERVICES.values():
            service(name)
        service("toolbox.sets").import_all()


@dataclass
class Services:
    data: dict[str, SystemData] = field(default_factory=dict)


D = TypeVar("D", bound=SystemData)
R = TypeVar("R", bound=Record)
T = TypeVar("T")


class System:
    def __init__(self, machine: "IigsMachine") -> None:
        self.machine = machine
        self.memory = machine.memory
        self.cpu = machine.board.cpu
        self._services = machine.keep("system", Services())
        self.owed = 0  # like `spend`, but paid with interrupts served as the call returns
        self._caches: dict[Any, Any] = {}
        self._servers: dict[int, Callable[[System, int], None]] = {}
        self.volumes: Volumes = service("system.volumes").Volumes(machine)
        self.start = service("system.launcher").choose_start(self)

    # What the machine calls

    def serve(self, trap: int) -> None:
        """Any other WDM does nothing, as on the real machine."""
        if trap not in _SERVICES:
            return
        if trap not in self._servers:
            self._servers[trap] = service(_SERVICES[Trap(trap)]).serve
        try:
            self._servers[trap](self, trap)
        except _WILD_ARGUMENTS as error:
            raise Fault(f"the program gave the system an impossible value ({error})") from None
        if self.owed:
            self.spend(self.owed)
            self.owed = 0

    def text(self) -> str:
        """What QuickDraw has drawn."""
        if "Transcript" not in self._services.data:
            return ""
        text: str = service("toolbox.quickdraw.transcript").screen_text(self)
        return text

    def symbols(self) -> Mapping[str, int]:
        found: Mapping[str, int] = service("system.loader").symbols(self)
        return found

    def call_names(self) -> Iterator[str]:
        layouts = service("system.layouts")
        yield from ("block device", "SmartPort")
        yield from (call.name for call in (*layouts.GSOS.values(), *layouts.PRODOS8.values()))
        yield from service("toolbox.dispatcher").call_names()

    def program_sections(self) -> list[int]:
        found: list[int] = service("system.loader").sections(self)
        return found

    def insert(self, drive: str, file: File | None) -> None:
        self.volumes.insert(drive, file)

    def restored(self) -> None:
        self._caches.clear()

    # What services call

    def data(self, kind: type[D]) -> D:
        """The one instance of a class, made on first use. Ask again in each call or step."""
        found: Any = self._services.data.get(kind.__name__)
        if found is None:
            found = self._services.data[kind.__name__] = kind()
        return found  # type: ignore[no-any-return]

    def peek_data(self, kind: type[D]) -> D:
        """For the debugger and `text`, which must leave the state as it is."""
        return self.data(kind) if kind.__name__ in self._services.data else kind()

    def forget(self, kind: type[SystemData]) -> None:
        self._services.data.pop(kind.__name__, None)

    def forget_all(self) -> None:
        self._services.data.clear()
        self._caches.clear()

    def cached(self, make: Callable[[], T]) -> T:
        """`make()`, kept until a state is loaded. For what can be worked out again."""
        if make not in self._caches:
            self._caches[make] = make()
        return self._caches[make]  # type: ignore[no-any-return]

    def spend(self, cycles: int) -> None:
        """Let CPU cycles pass, without interrupts. For a long time, use the step `pause`."""
        self.machine.spend(cycles)

    @property
    def ticks(self) -> int:
        """Sixtieths of a second since power-on."""
        return self.machine.board.frames

    def view(self, kind: type[R], address: int) -> R:
        return kind(self.memory, address & ADDRESS_MASK)

    def pointer(self, address: int) -> int:
        """The pointer stored there; for a handle, its block."""
        return self.memory.long(address) & ADDRESS_MASK

    def pascal_string(self, address: int) -> bytes:
        """Like the other strings, empty if the pointer is null."""
        return self.memory.read(address + 1, self.memory.byte(address)) if address else b""

    def word_string(self, address: int) -> bytes:
        """After a length word, as GS/OS's class 1 strings are."""
        return self.memory.read(address + 2, self.memory.word(address)) if address else b""

    def c_string(self, address: int) -> bytes:
        text = b""
        while address and b"\0" not in text[-_C_STRING_PIECE:] and len(text) < LONGEST_C_STRING:
            text += self.memory.read(address + len(text), _C_STRING_PIECE)
        return text.partition(b"\0")[0]

    def set_pascal_string(self, address: int, text: bytes) -> None:
        self.memory.write(address, bytes([min(len(text), 255)]) + text[:255])

    def set_word_string(self, address: int, text: bytes) -> None:
        self.memory.write(address, len(text).to_bytes(2, "little") + text)

    def push(self, data: bytes) -> None:
        """In native mode."""
        self.cpu.s = (self.cpu.s - len(data)) & 0xFFFF
        self.memory.write(self.cpu.s + 1, data)

    def pull(self, length: int) -> bytes:
        data = self.memory.read(self.cpu.s + 1, length)
        self.cpu.s = (self.cpu.s + length) & 0xFFFF
        return data

    def push_return(self, address: int) -> None:
        """So that RTL goes on at `address`."""
        self.push((address & 0xFF0000 | (address - 1) & 0xFFFF).to_bytes(3, "little"))

    @property
    def location(self) -> int:
        return self.cpu.pbr << 16 | self.cpu.pc

    def jump(self, address: int) -> None:
        self.cpu.pbr, self.cpu.pc = address >> 16 & 0xFF, address & 0xFFFF
