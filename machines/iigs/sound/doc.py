"""The Ensoniq 5503 Digital Oscillator Chip: 32 oscillators that play tables from 64 KB of RAM.

The chip serves one oscillator in each slot of eight clocks, and then takes two slots to refresh.
Here a whole scan happens at once, and its outputs are summed. Not emulated: the analogue input,
and the one silent sample when an odd oscillator swaps to an even one.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, inline
from machines.core.records import UNSAVED, Bytes, Record
from machines.core.sound import Sound, set_level
from machines.iigs.timing import LINE

OSCILLATORS = 32
RAM_SIZE = 0x10000
REFRESH_SLOTS = 2
SLOTS_PER_LINE = 57  # 894,886 a second
LEFT_VOICE, RIGHT_VOICE = 0, 1
CENTRE = 0x80  # a sample of zero halts the oscillator
HEADROOM_BITS = 3


class Register(IntEnum):
    """The first seven are each the first of 32."""

    FREQUENCY_LOW = 0x00
    FREQUENCY_HIGH = 0x20
    VOLUME = 0x40
    DATA = 0x60
    POINTER = 0x80
    CONTROL = 0xA0
    SIZE = 0xC0  # bits 3 to 5; the resolution is in bits 0 to 2
    INTERRUPT = 0xE0
    ENABLE = 0xE1
    CONVERTER = 0xE2


class Control(IntEnum):
    HALT = 0x01
    MODE = 0x06
    INTERRUPT_ENABLE = 0x08
    LEFT = 0x10  # stereo cards take the channel's lowest bit


class Mode(IntEnum):
    FREE_RUN = 0
    ONE_SHOT = 2
    SYNC = 4  # an even oscillator restarts the odd one below; an odd one modulates the next
    SWAP = 6


class Stereo(IntEnum):
    OFF = 0
    ON = 1
    AUTO = 2  # from the first use of an odd channel, since older programs use channel 0 alone


NO_INTERRUPT = 0x80
INTERRUPT_FIXED_BITS = 0x41


class Oscillator(Record):
    frequency: int
    volume: int
    data: int = CENTRE
    pointer: int
    control: int = Control.HALT
    size: int
    accumulator: int


class Doc(Record):
    stereo: Annotated[int, UNSAVED] = Stereo.AUTO
    used_left: bool
    last: int  # the highest oscillator that is enabled
    next_scan: int  # in slots since power-on
    running: int  # a bit for each oscillator
    timing_oscillators: int  # those whose interrupt is enabled
    interrupts: int  # those that wait to be read
    last_interrupt: int
    oscillators: Annotated[list[Oscillator], OSCILLATORS]
    ram: Annotated[Bytes, RAM_SIZE]


@inline
def is_interrupting(doc: Doc) -> bool:
    return doc.interrupts != 0


@inline
def _set_control(doc: Doc, number: int, control: int) -> None:
    oscillator, bit = doc.oscillators[number], 1 << number
    if oscillator.control & ~control & Control.HALT:
        oscillator.accumulator = 0
    oscillator.control = control
    doc.running = doc.running & ~bit if control & Control.HALT else doc.running | bit
    may_interrupt = control & Control.INTERRUPT_ENABLE
    timing = doc.timing_oscillators | bit if may_interrupt else doc.timing_oscillators & ~bit
    doc.timing_oscillators = timing


@compiled
def _end_table(doc: Doc, number: int, met_zero: bool) -> None:
    control = doc.oscillators[number].control
    mode = control & Control.MODE
    if control & Control.INTERRUPT_ENABLE:
        doc.interrupts |= 1 << number
    if met_zero or mode == Mode.ONE_SHOT or mode == Mode.SWAP:
        _set_control(doc, number, control | Control.HALT)
    if mode == Mode.SWAP:
        partner = doc.oscillators[number ^ 1]
        _set_control(doc, number ^ 1, partner.control & ~Control.HALT)
    elif mode == Mode.SYNC and number and not number & 1:
        doc.oscillators[number - 1].accumulator = 0


@inline
def _step(doc: Doc, number: int) -> int:
    """A running oscillator's next sample, from -127 to 127."""
    oscillator = doc.oscillators[number]
    resolution, size = oscillator.size & 7, oscillator.size >> 3 & 7
    within = (0x100 << size) - 1
    offset = oscillator.accumulator >> 9 + resolution - size & within
    data = doc.ram[(oscillator.pointer << 8 & ~within | offset) & RAM_SIZE - 1]
    total, period = oscillator.accumulator + oscillator.frequency, 1 << 17 + resolution
    oscillator.data, oscillator.accumulator = data, total & period - 1
    if data == 0 or total >= period:
        _end_table(doc, number, data == 0)
    return data - CENTRE if data else 0


@inline
def _scan(doc: Doc) -> tuple[int, int]:
    left = right = 0
    running = doc.running  # one that a swap starts waits for the next scan
    for number in range((doc.last & OSCILLATORS - 1) + 1):
        if running >> number & 1:
            oscillator = doc.oscillators[number]
            level = _step(doc, number) * oscillator.volume
            if number & 1 and oscillator.control & Control.MODE == Mode.SYNC:
                doc.oscillators[number + 1 & OSCILLATORS - 1].volume = oscillator.data
            elif oscillator.control & Control.LEFT:
                left += level
            else:
                right += level
    return left, right


@inline
def _output(doc: Doc, sound: Sound, left: int, right: int) -> None:
    if doc.stereo == Stereo.OFF or (doc.stereo == Stereo.AUTO and not doc.used_left):
        left = right = left + right
    cycles = doc.next_scan * LINE // SLOTS_PER_LINE
    set_level(sound, LEFT_VOICE, cycles, left >> HEADROOM_BITS)
    set_level(sound, RIGHT_VOICE, cycles, right >> HEADROOM_BITS)


@compiled
def catch_up(doc: Doc, sound: Sound, cycles: int) -> None:
    now, period = cycles * SLOTS_PER_LINE // LINE, (doc.last & OSCILLATORS - 1) + 1 + REFRESH_SLOTS
    while doc.next_scan <= now:
        is_silent = not doc.running & (2 << doc.last) - 1
        left, right = _scan(doc)
        if sound.enabled:
            _output(doc, sound, left, right)
        scans = (now - doc.next_scan) // period + 1 if is_silent else 1
        doc.next_scan += scans * period


@compiled
def peek(doc: Doc, register: int) -> int:
    oscillator = doc.oscillators[register & OSCILLATORS - 1]
    match register & ~(OSCILLATORS - 1):
        case Register.FREQUENCY_LOW:
            return oscillator.frequency & 0xFF
        case Register.FREQUENCY_HIGH:
            return oscillator.frequency >> 8
        case Register.VOLUME:
            return oscillator.volume
        case Register.DATA:
            return oscillator.data
        case Register.POINTER:
            return oscillator.pointer
        case Register.CONTROL:
            return oscillator.control
        case Register.SIZE:
            return oscillator.size
    if register == Register.INTERRUPT:
        for number in range(OSCILLATORS):
            if doc.interrupts >> number & 1:
                return INTERRUPT_FIXED_BITS | number << 1
        return NO_INTERRUPT | INTERRUPT_FIXED_BITS | doc.last_interrupt << 1
    return doc.last << 1 if register == Register.ENABLE else CENTRE


@compiled
def read(doc: Doc, register: int) -> int:
    value = peek(doc, register)
    if register == Register.INTERRUPT:
        doc.last_interrupt = value >> 1 & OSCILLATORS - 1
        doc.interrupts &= ~(1 << doc.last_interrupt)
    return value


@compiled
def write(doc: Doc, register: int, value: int) -> None:
    number = register & OSCILLATORS - 1
    oscillator = doc.oscillators[number]
    match register - number:
        case Register.FREQUENCY_LOW:
            oscillator.frequency = oscillator.frequency & 0xFF00 | value
        case Register.FREQUENCY_HIGH:
            oscillator.frequency = value << 8 | oscillator.frequency & 0xFF
        case Register.VOLUME:
            oscillator.volume = value
        case Register.POINTER:
            oscillator.pointer = value
        case Register.CONTROL:
            _set_control(doc, number, value)
            doc.used_left |= value & (Control.LEFT | Control.HALT) == Control.LEFT
            if not value & Control.INTERRUPT_ENABLE:
                doc.interrupts &= ~(1 << number)
        case Register.SIZE:
            oscillator.size = value
    if register == Register.ENABLE:
        doc.last = value >> 1 & OSCILLATORS - 1
