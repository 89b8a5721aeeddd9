"""Generators, the pairs of oscillators that the synthesizers share, and their interrupt."""

import enum
from collections.abc import Callable
from dataclasses import dataclass

from machines.iigs.firmware.system.records import Record, byte
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Outcome,
    System,
    SystemData,
    call_guest,
    routine,
)
from machines.iigs.sound import doc
from machines.iigs.sound.doc import Control, Register

GENERATORS = 15  # the last pair of oscillators is the system's timer
TIMER = 15
CONTROL_BLOCK_SIZE = 16
IRQ_SOUND_DATA = 0xE100CC  # the DOC's interrupt register, as the firmware read it


class Error(enum.IntEnum):
    ADDRESS_RANGE = 0x0811
    NOT_STARTED = 0x0812
    BAD_GENERATOR = 0x0813
    BAD_MODE = 0x0814
    BUSY = 0x0815
    ALREADY_STARTED = 0x0818


class Synthesizer(enum.IntEnum):
    NONE = 0
    FREE_FORM = 1
    NOTE = 2


class ControlBlock(Record):
    """A generator's, in the direct page that SoundStartUp was given."""

    synthesizer = byte()
    generator = byte()
    semitone = byte()
    volume = byte()
    pitch_bend = byte()
    vibrato_depth = byte()


@dataclass
class SoundTools(SystemData):
    work_area: int | None = None  # while started
    user_handler: int = 0
    earlier_vector: int = 0


# Each synthesizer's part of the interrupt. It is given the oscillator, and returns None if that
# isn't its own, or else the steps to run.
HANDLERS: list[Callable[[System, int], list[Outcome] | None]] = []


def checked(generator: int) -> int:
    if generator >= GENERATORS:
        raise CallError(Error.BAD_GENERATOR)
    return generator


def control_block(system: System, generator: int) -> ControlBlock:
    work_area = system.data(SoundTools).work_area
    if work_area is None:
        raise CallError(Error.NOT_STARTED)
    return system.view(ControlBlock, work_area + generator * CONTROL_BLOCK_SIZE)


def oscillators(generator: int) -> tuple[int, int]:
    return 2 * generator, 2 * generator + 1


def peek(system: System, register: int) -> int:
    return doc.peek(system.machine.board.doc, register)


def write(system: System, register: int, value: int) -> None:
    board = system.machine.board
    doc.write(board.doc, register, value & 0xFF)
    board.sound_irq = doc.is_interrupting(board.doc)


def set_frequency(system: System, oscillator: int, frequency: int) -> None:
    write(system, Register.FREQUENCY_LOW + oscillator, frequency)
    write(system, Register.FREQUENCY_HIGH + oscillator, frequency >> 8)


def set_volume(system: System, generator: int, volume: int) -> None:
    for oscillator in oscillators(generator):
        write(system, Register.VOLUME + oscillator, volume)


def is_halted(system: System, oscillator: int) -> bool:
    return bool(peek(system, Register.CONTROL + oscillator) & Control.HALT)


def release(system: System, oscillator: int) -> None:
    register = Register.CONTROL + oscillator
    write(system, register, peek(system, register) & ~Control.HALT)


def silence(system: System, generator: int) -> None:
    set_volume(system, generator, 0)
    for oscillator in oscillators(generator):
        write(system, Register.CONTROL + oscillator, Control.HALT)


@routine
def sound_interrupt(system: System) -> Outcome:
    register = system.memory.byte(IRQ_SOUND_DATA)
    for handler in HANDLERS:
        if (steps := handler(system, register >> 1 & doc.OSCILLATORS - 1)) is not None:
            return steps
    user_handler = system.data(SoundTools).user_handler
    return call_guest(user_handler, a=register, short=True) if user_handler else None
