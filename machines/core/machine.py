"""The contract between a machine and everything above it."""

import io
import os
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from machines.core.board import NEVER, NO_TRAP, Board
from machines.core.errors import BadUsage, Fault, Unimplemented
from machines.core.files import File
from machines.core.keys import US_CHARACTERS
from machines.core.model import Setup
from machines.core.processor import Processor
from machines.core.sound import UNITY_GAIN
from machines.core.views import Views

B = TypeVar("B", bound=Board)
T = TypeVar("T")

# What a wild pointer from the guest, or a doctored state, makes firmware or a chip raise.
_BAD_VALUES = (LookupError, ValueError, ArithmeticError, struct.error)
_GUEST_ERRORS = () if os.environ.get("EMU_TRACEBACK") else _BAD_VALUES


@dataclass(frozen=True)
class MemorySpace:
    """Bytes by address, read and written without side effects."""

    size: int
    peek: Callable[[int], int]
    poke: Callable[[int, int], None]
    view: memoryview | None = None  # all of it, where it is one array
    base: int | None = None  # of RAM that the CPU sees at a fixed address

    @classmethod
    def of(cls, view: memoryview, base: int | None = None) -> "MemorySpace":
        return cls(len(view), view.__getitem__, view.__setitem__, view, base)


@dataclass(frozen=True)
class Voice:
    """One of `sound`'s voices: the chip that it belongs to, and its share of each side."""

    chip: str
    left: float = 1.0
    right: float = 1.0


@dataclass
class Status:
    exit_code: int | None = None
    fault: str | None = None
    unimplemented: list[str] = field(default_factory=list)
    drives: dict[str, str | None] = field(default_factory=dict)  # the key of the medium in each


class Machine(ABC, Generic[B]):
    """Deterministic: what it does depends on its setup and its input at given cycles alone.

    In particular it doesn't depend on where runs end, nor on whether picture and sound are on.
    Its whole state is `board`'s saved fields, what it `keep`s, and its media's changes.
    """

    keys: ClassVar[Collection[str]]  # keyboard, joysticks and mouse buttons
    scan_lines: ClassVar[range]  # all that `beam` can report, in any video mode
    characters: ClassVar[Mapping[str, tuple[str, ...]]] = US_CHARACTERS  # the keys that type each
    # Its own keys that a host keyboard lacks, by the host key that stands in: {"f7": "select"}.
    host_keys: ClassVar[Mapping[str, str]] = {}
    game_port: ClassVar[str] = "joy1"  # where the first player's joystick goes
    needs_joystick: ClassVar[bool] = False  # most of its games ignore the keyboard
    key_seconds: ClassVar[float] = 0.04  # a typed key is down this long, and up as long
    firmware_banks: ClassVar[Mapping[str, int]] = {}  # what `bank_at` says of `entry_points`
    output_encoding: ClassVar[str] = "latin-1"
    aspect: float = 4 / 3  # of the whole picture on a monitor
    processor: Processor

    def __init__(self, setup: Setup, board: B, clock_rate: int, voices: tuple[Voice, ...]) -> None:
        self.setup = setup
        self.board = board
        self.clock_rate = board.sound.clock_rate = clock_rate
        self.voices = voices
        self.output = io.StringIO()
        self.kept: dict[str, Any] = {}
        # The bytes in use of the board's arrays that have room for more. Snapshots skip the rest.
        self.fitted: dict[str, int] = {}
        self.firmware_images: dict[str, memoryview] = {}
        self.status = self.keep("status", Status())
        self.edits = 0  # how often the frontend has changed the state between runs
        # The debugger's ear for `announce`.
        self.on_call: Callable[[str, Mapping[str, Any]], None] | None = None
        board.sound.stereo = any(voice.left != voice.right for voice in voices)
        for chip in {voice.chip for voice in voices}:
            self.set_volume(chip, int(setup.options.get(f"{chip}_volume", 100)))

    # What each machine supplies

    @abstractmethod
    def execute(self, until: int) -> None:
        """Run until that cycle or `board.leaving`. End with every device caught up, even if
        no instruction ran."""

    @abstractmethod
    def serve(self, trap: int) -> None:
        """Answer `request_trap`. May raise Fault or Unimplemented."""

    @abstractmethod
    def reset(self) -> None:
        """The reset button: start the same program again. Time and media go on."""

    @abstractmethod
    def set_key(self, key: str, down: bool) -> None:
        """`key` is one of `keys`."""

    @abstractmethod
    def text(self) -> str:
        """The text on screen, a line for each row without trailing spaces; "" if there is none."""

    @abstractmethod
    def spaces(self) -> Mapping[str, MemorySpace]:
        """Named memories. "cpu" is the CPU's view, by linear address."""

    @abstractmethod
    def beam(self) -> tuple[int, int]:
        """The scan line and the position within it, as the video chip counts."""

    @abstractmethod
    def chips(self) -> Mapping[str, Mapping[str, int | str]]:
        """Each chip's registers, decoded under the data sheet's names. No side effects."""

    # What a machine overrides where it has such a thing

    @property
    def pointer(self) -> Literal["absolute", "relative"] | None:
        """Whether the guest's pointer can follow the host's at present, or takes only motion."""
        return None

    def point(self, x: int, y: int) -> None:
        """Move the mouse to that pixel of the picture."""
        raise BadUsage("this machine has no mouse")

    def move_mouse(self, right: int, down: int) -> None:
        raise BadUsage("this machine has no mouse")

    def insert(self, drive: str, file: File | None) -> None:
        """Change the disk in one of `status.drives`, or eject it."""
        raise BadUsage("this machine has no drives")

    @property
    def disk_active(self) -> bool:
        return False

    @property
    def cpu_cycles(self) -> int:
        """Where the CPU's clock isn't the one that `board.cycles` counts."""
        return self.board.cycles

    def bank_at(self, address: int) -> Mapping[str, int]:
        """What is switched in at a CPU address, such as {"slot": 1, "bank": 7}."""
        return {}

    def symbols(self) -> Mapping[str, int]:
        """The firmware's entry points and the loaded program's own symbols, by linear address."""
        return {}

    def entry_points(self) -> Mapping[int, str]:
        """The firmware calls that are guest code, so that nothing `announce`s them."""
        return {}

    def call_names(self) -> Iterable[str]:
        """Whatever the firmware may `announce`."""
        return ()

    def program_sections(self) -> list[int]:
        """Where the running program's segments or hunks were loaded, to place a symbol file."""
        return []

    def views(self) -> Views:
        """For the debugger: RGB pictures of palettes, tiles or sprites, and listings."""
        return {}

    def flush(self) -> None:
        """Write what waits in the record, such as battery RAM, to its medium. The guest must
        not be able to tell."""

    def restored(self) -> None:
        """A state has been loaded: rebuild whatever is derived from it and unsaved."""

    # What machines and firmware call

    def keep(self, name: str, data: T) -> T:
        """Make a dataclass of plain data part of the state. Loading a state keeps this object
        but replaces its attributes."""
        self.kept[name] = data
        return data

    def keep_firmware(self, name: str, image: memoryview) -> None:
        """Have states carry this built-in ROM, since saved addresses point into it."""
        self.firmware_images[name] = image

    def print(self, text: str) -> None:
        self.output.write(text.replace("\r", ""))

    def exit(self, code: int) -> None:
        self.status.exit_code = code

    def announce(self, call: str, arguments: Mapping[str, Any]) -> None:
        """Firmware names each call as it begins to serve it."""
        if self.on_call:
            self.on_call(call, arguments)

    def note_unimplemented(self, call: str) -> None:
        """For a missing call that the guest is told about by an error code, and survives."""
        if call not in self.status.unimplemented:
            self.status.unimplemented.append(call)
            self.setup.notify(f"{call} isn't implemented")

    # What the frontend calls

    @property
    def ended(self) -> bool:
        return self.status.exit_code is not None or self.status.fault is not None

    def set_volume(self, chip: str, percent: int) -> None:
        sound = self.board.sound
        for number, voice in enumerate(self.voices):
            if voice.chip == chip:
                sound.left.gains[number] = round(UNITY_GAIN * voice.left * percent / 100)
                sound.right.gains[number] = round(UNITY_GAIN * voice.right * percent / 100)

    def run(self, until: int, frame_limit: int = NEVER) -> None:
        """Run to that cycle or frame count, unless the guest ends or the probe halts it first."""
        board = self.board
        board.frame_limit = frame_limit
        served = False
        try:
            while board.cycles < until and board.frames < frame_limit and not board.probe.halt:
                if self.ended and not board.frozen:
                    break
                served = self._execute(until)
            if served:
                self._execute(0)  # firmware may have charged cycles that devices haven't seen
        except Fault as fault:
            self._fail(fault)
        except _GUEST_ERRORS as error:
            self._fail(Fault(f"the machine's state is invalid ({error})"))

    def _execute(self, until: int) -> bool:
        """Whether it ended by serving a trap."""
        board = self.board
        board.leaving = False
        self.execute(until)
        if board.output_length:
            self.print(str(board.output[: board.output_length], self.output_encoding, "replace"))
            board.output_length = 0
        trap, board.trap = board.trap, NO_TRAP
        if trap != NO_TRAP:
            self.serve(trap)
        return trap != NO_TRAP

    def _fail(self, fault: Fault) -> None:
        if isinstance(fault, Unimplemented):
            self.status.unimplemented.append(fault.call)
        where = self.processor.format_address(self.processor.location)
        self.status.fault = self.status.fault or f"at {where}: {fault}"
