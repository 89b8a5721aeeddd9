"""The mouse firmware of slot 4. Its position follows the host's pointer across the clamps."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from machines.iigs.switches import Io, MegaInterrupt
from machines.iigs.video.vgc import SCREEN_HEIGHT, SCREEN_WIDTH

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

SLOT = 4
# Screen holes. Those of slot 0 pass the clamps; slot 4's hold X, then Y.
LOW_BYTES, HIGH_BYTES = (0x478, 0x4F8), (0x578, 0x5F8)
STATUS, MODE = 0x778 + SLOT, 0x7F8 + SLOT
INTERRUPT_MODES = 0x0E
WANTS_INTERRUPTS = 0xE1019F  # the interrupt manager then passes each vertical blank on
BUTTON_DOWN, BUTTON_WAS_DOWN, MOVED = 0x80, 0x40, 0x20
DEFAULT_CLAMP = (0, 1023)


class Call(IntEnum):
    """In the order of the table at $C412."""

    SETMOUSE, SERVEMOUSE, READMOUSE, CLEARMOUSE = range(4)
    POSMOUSE, CLAMPMOUSE, HOMEMOUSE, INITMOUSE = range(4, 8)


@dataclass
class MouseState:
    clamps: list[tuple[int, int]] = field(default_factory=lambda: [DEFAULT_CLAMP] * 2)
    position: list[int] = field(default_factory=lambda: [0, 0])
    pointer: list[int] = field(default_factory=lambda: [0, 0])  # the host's, when last read
    button: bool = False


class Mouse:
    def __init__(self, machine: "IigsMachine") -> None:
        self._board, self._memory = machine.board, machine.memory
        self._state = machine.keep("mouse_card", MouseState())

    def call(self) -> None:
        """The ROM has put the call's number in Y."""
        cpu, state = self._board.cpu, self._state
        cpu.carry = False
        match cpu.y:
            case Call.SETMOUSE:
                self._set_mode(cpu.a & 0xFF)
            case Call.SERVEMOUSE:
                self._memory.set_byte(STATUS, self._memory.byte(MODE) & INTERRUPT_MODES)
            case Call.READMOUSE:
                self._read()
            case Call.CLEARMOUSE | Call.INITMOUSE:
                state.position = [0, 0]
                if cpu.y == Call.INITMOUSE:
                    state.clamps = [DEFAULT_CLAMP] * 2
                self._report()
            case Call.POSMOUSE:
                state.position = self._holes(SLOT)
            case Call.CLAMPMOUSE:
                low, high = self._holes(0)
                state.clamps[cpu.a & 1] = low, high
            case Call.HOMEMOUSE:
                state.position = [low for low, _ in state.clamps]
        cpu.y = SLOT << 4

    def _holes(self, slot: int) -> list[int]:
        pairs = zip(LOW_BYTES, HIGH_BYTES, strict=True)
        words = (bytes(self._memory.byte(hole + slot) for hole in pair) for pair in pairs)
        return [int.from_bytes(word, "little", signed=True) for word in words]

    def _set_mode(self, mode: int) -> None:
        memory = self._memory
        self._board.cpu.carry = mode > 15
        if mode <= 15:
            memory.set_byte(MODE, mode)
            memory.set_byte(WANTS_INTERRUPTS, mode & INTERRUPT_MODES)
            if mode & INTERRUPT_MODES:
                memory.write_io(Io.INTEN, memory.read_io(Io.INTEN) | MegaInterrupt.VBL)

    def _read(self) -> None:
        adb, state = self._board.adb, self._state
        pointer = [adb.pointer_x, adb.pointer_y]
        status = adb.button * BUTTON_DOWN | state.button * BUTTON_WAS_DOWN
        if pointer != state.pointer:
            axes = zip(pointer, state.clamps, (SCREEN_WIDTH, SCREEN_HEIGHT), strict=True)
            state.position = [
                low + at * (high - low) // (size - 1) for at, (low, high), size in axes
            ]
            status |= MOVED
        state.pointer, state.button = pointer, adb.button
        self._memory.set_byte(STATUS, status)
        self._report()

    def _report(self) -> None:
        for value, low, high in zip(self._state.position, LOW_BYTES, HIGH_BYTES, strict=True):
            self._memory.set_byte(low + SLOT, value)
            self._memory.set_byte(high + SLOT, value >> 8)
