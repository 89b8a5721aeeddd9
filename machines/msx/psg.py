"""The YM2149 programmable sound generator: three square waves, noise and an envelope.

Not emulated: the AY-3-8910's coarser envelope, and its unused register bits, which read as zero.
The two I/O ports are the board's business.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, inline, table
from machines.core.records import Bytes, Record
from machines.core.sound import Sound, set_level

CHANNELS = 3
CYCLES_PER_TICK = 16  # the chip gets half the CPU's clock and divides that by 8
ULTRASONIC_PERIOD = 4  # 28 kHz and up is heard as its average
ENVELOPE_STEPS = 32
USE_ENVELOPE = 0x10
NOISE_BITS = 17
NOISE_TAP = 3
FULL_LEVEL = 7180
# 1.5 dB a step. A fixed volume selects every second one.
LEVELS = table("h", [round(FULL_LEVEL * 2 ** ((n - 31) / 4)) * (n > 1) for n in range(32)])


class Register(IntEnum):
    TONE = 0  # two for each channel
    NOISE = 6
    MIXER = 7
    VOLUME = 8  # one for each channel
    ENVELOPE = 11
    SHAPE = 13
    PORT_A = 14
    PORT_B = 15


class Shape(IntEnum):
    HOLD = 1
    ALTERNATE = 2
    ATTACK = 4
    CONTINUE = 8


class Divider(Record):
    period: int = 1  # in ticks
    count: int


class Channel(Record):
    divider: Divider
    phase: int


class Psg(Record):
    cycles: int
    address: int
    registers: Annotated[Bytes, 16]
    channels: Annotated[list[Channel], CHANNELS]
    noise_divider: Divider
    noise: int = 1  # a shift register, whose lowest bit is heard
    envelope_divider: Divider
    envelope_step: int  # within two ramps, after which every shape holds or repeats


@inline
def _remaining(divider: Divider) -> int:
    return max(1, divider.period - divider.count)


@inline
def _divide(divider: Divider, ticks: int) -> int:
    """How often the period ends within `ticks`."""
    period = max(1, divider.period)
    total = ticks + period - _remaining(divider)
    ends = 0 if total < period else 1 if total < 2 * period else total // period
    divider.count = total - ends * period
    return ends


@inline
def _shift_noise(psg: Psg, shifts: int) -> None:
    while shifts > 0:
        # So many new bits depend only on bits that are in the register already.
        count = min(shifts, NOISE_BITS - NOISE_TAP)
        fed_back = (psg.noise ^ psg.noise >> NOISE_TAP) & (1 << count) - 1
        psg.noise = psg.noise >> count | fed_back << NOISE_BITS - count
        shifts -= count


@inline
def _envelope_repeats(psg: Psg) -> bool:
    return psg.registers[Register.SHAPE] & (Shape.CONTINUE | Shape.HOLD) == Shape.CONTINUE


@inline
def _envelope_level(psg: Psg) -> int:
    shape, top = psg.registers[Register.SHAPE], ENVELOPE_STEPS - 1
    rising, step = shape & Shape.ATTACK != 0, psg.envelope_step & top
    if psg.envelope_step > top:
        if not shape & Shape.CONTINUE:
            return 0
        rising ^= shape & Shape.ALTERNATE != 0
        step = top if shape & Shape.HOLD else step
    return step if rising else top - step


@compiled
def _advance(psg: Psg, ticks: int) -> None:
    for channel in psg.channels:
        channel.phase ^= _divide(channel.divider, ticks) & 1
    _shift_noise(psg, _divide(psg.noise_divider, ticks))
    step = psg.envelope_step + _divide(psg.envelope_divider, ticks)
    repeats = _envelope_repeats(psg)
    psg.envelope_step = step % (2 * ENVELOPE_STEPS) if repeats else min(step, ENVELOPE_STEPS)


@inline
def _output(psg: Psg, number: int, steady: int) -> tuple[int, int]:
    """A channel's level, and for how many of `steady` ticks it is sure to last."""
    channel, volume = psg.channels[number], psg.registers[Register.VOLUME + number]
    if volume & USE_ENVELOPE:
        level = LEVELS[_envelope_level(psg)]
        if psg.envelope_step < ENVELOPE_STEPS or _envelope_repeats(psg):
            steady = min(steady, _remaining(psg.envelope_divider))
    else:
        level = LEVELS[(volume & 0x0F) * 2 + 1]
    disabled = psg.registers[Register.MIXER] >> number
    if level and not disabled & 1:
        if channel.divider.period <= ULTRASONIC_PERIOD:
            level //= 2
        else:
            level *= channel.phase & 1
            steady = min(steady, _remaining(channel.divider))
    if level and not disabled >> CHANNELS & 1:
        level *= psg.noise & 1
        steady = min(steady, _remaining(psg.noise_divider))
    return level, steady


@compiled
def catch_up(psg: Psg, sound: Sound, first_voice: int, cycles: int) -> None:
    tick, last_tick = psg.cycles // CYCLES_PER_TICK, cycles // CYCLES_PER_TICK
    while tick <= last_tick:
        ticks = last_tick - tick
        if sound.enabled:
            for number in range(CHANNELS):
                level, ticks = _output(psg, number, ticks)
                set_level(sound, first_voice + number, psg.cycles, level)
        if ticks == 0:
            break
        _advance(psg, ticks)
        tick += ticks
        psg.cycles = tick * CYCLES_PER_TICK
    psg.cycles = cycles


@inline
def _word(psg: Psg, register: int) -> int:
    return psg.registers[register + 1] << 8 | psg.registers[register]


@compiled
def write(psg: Psg, register: int, value: int) -> None:
    """The chip must have caught up."""
    psg.registers[register & 0x0F] = value
    for number in range(CHANNELS):
        psg.channels[number].divider.period = _word(psg, Register.TONE + 2 * number) & 0x0FFF
    psg.noise_divider.period = 2 * max(1, psg.registers[Register.NOISE] & 0x1F)
    psg.envelope_divider.period = _word(psg, Register.ENVELOPE)
    if register == Register.SHAPE:
        psg.envelope_step = psg.envelope_divider.count = 0


def reset(psg: Psg) -> None:
    psg.address = 0
    for register in range(len(psg.registers)):
        write(psg, register, 0)


def registers(psg: Psg) -> dict[str, int | str]:
    decoded: dict[str, int | str] = {}
    for number, name in enumerate("ABC"):
        disabled = psg.registers[Register.MIXER] >> number
        sources = ["tone"] * (not disabled & 1) + ["noise"] * (not disabled >> CHANNELS & 1)
        volume = psg.registers[Register.VOLUME + number]
        decoded[f"{name} period"] = _word(psg, Register.TONE + 2 * number) & 0x0FFF
        decoded[f"{name} volume"] = "envelope" if volume & USE_ENVELOPE else volume & 0x0F
        decoded[f"{name} mixer"] = " and ".join(sources) or "off"
    return decoded | {
        "noise period": psg.registers[Register.NOISE] & 0x1F,
        "envelope period": _word(psg, Register.ENVELOPE),
        "envelope shape": psg.registers[Register.SHAPE] & 0x0F,
        "envelope level": _envelope_level(psg),
        "port B": psg.registers[Register.PORT_B],
    }
