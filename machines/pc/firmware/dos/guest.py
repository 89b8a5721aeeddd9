"""The way back into DOS's ROM, and the steps that run its routines."""

from enum import IntEnum, auto
from typing import TYPE_CHECKING

from machines.core.steps import SUSPEND, Outcome, step
from machines.cpu.i8088.state import AX, BX, CX, DS, DX, I8088, SI, resume_at
from machines.pc.firmware.dos.state import CONSOLE_BUFFER, CONSOLE_BUFFER_SIZE, DATA_SEGMENT

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

ROM_SEGMENT = 0xE000
JUMP_TABLE, JUMP_SIZE = 0x10, 3
NO_KEY = 0xFFFF


class Routine(IntEnum):
    """In the order of the ROM's jump table."""

    LEAVE_CALL = 0
    FINISHED = auto()
    WRITE_CONSOLE = auto()
    READ_KEY = auto()
    PEEK_KEY = auto()
    CALL_VIDEO = auto()
    RAISE_BREAK = auto()
    IGNORE = auto()
    TERMINATE = auto()
    DOS = auto()
    ABORT = auto()
    CRITICAL_ERROR = auto()
    READ_SECTORS = auto()
    WRITE_SECTORS = auto()
    STAY_RESIDENT = auto()
    FAST_CONSOLE = auto()
    NOTE_BREAK = auto()
    MOUSE = auto()
    MOUSE_IRQ = auto()
    CPM_CALL = auto()
    FAR_RETURN = auto()
    DIVIDE_OVERFLOW = auto()

    @property
    def pointer(self) -> tuple[int, int]:
        return ROM_SEGMENT, JUMP_TABLE + JUMP_SIZE * self


VECTORS = {
    **dict.fromkeys(range(0x20, 0x40), Routine.IGNORE),
    0x00: Routine.DIVIDE_OVERFLOW,
    0x0C: Routine.MOUSE_IRQ,
    0x1B: Routine.NOTE_BREAK,
    0x20: Routine.TERMINATE,
    0x21: Routine.DOS,
    0x22: Routine.FINISHED,
    0x23: Routine.ABORT,
    0x24: Routine.CRITICAL_ERROR,
    0x25: Routine.READ_SECTORS,
    0x26: Routine.WRITE_SECTORS,
    0x27: Routine.STAY_RESIDENT,
    0x29: Routine.FAST_CONSOLE,
    0x33: Routine.MOUSE,
}


def enter(cpu: I8088, routine: Routine) -> Outcome:
    resume_at(cpu, *routine.pointer)
    return SUSPEND


@step
def teletype(dos: "Dos", text: bytes) -> Outcome:
    if len(text) > CONSOLE_BUFFER_SIZE:
        pieces = range(0, len(text), CONSOLE_BUFFER_SIZE)
        return [teletype(text[at : at + CONSOLE_BUFFER_SIZE]) for at in pieces]
    if not text:
        return None
    cpu = dos.cpu
    if dos.machine.setup.firmware:  # the built-in BIOS reports what it prints by itself
        dos.machine.print(text.decode(dos.machine.output_encoding))
    dos.memory.write_far(DATA_SEGMENT, CONSOLE_BUFFER, text)
    cpu.segments[DS], cpu.registers[SI], cpu.registers[CX] = DATA_SEGMENT, CONSOLE_BUFFER, len(text)
    return enter(cpu, Routine.WRITE_CONSOLE)


@step
def read_key(dos: "Dos") -> Outcome:
    return enter(dos.cpu, Routine.READ_KEY)


@step
def peek_key(dos: "Dos") -> Outcome:
    """Gives NO_KEY if none waits."""
    return enter(dos.cpu, Routine.PEEK_KEY)


@step
def video(dos: "Dos", ax: int, bx: int, cx: int, dx: int) -> Outcome:
    for register, value in zip((AX, BX, CX, DX), (ax, bx, cx, dx), strict=True):
        dos.cpu.registers[register] = value & 0xFFFF
    return enter(dos.cpu, Routine.CALL_VIDEO)
