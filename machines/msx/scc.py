"""Konami's wavetable chips: the SCC (051649), and the SCC-I (052539) with its fifth waveform.

Not emulated: that a rotating waveform sounds different.
"""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, inline
from machines.core.records import Record, SignedBytes
from machines.core.sound import Sound, set_level

CHANNELS = 5
WAVE_LENGTH = 32
SHARED = 3  # this channel's waveform is the next one's too, but for the SCC-I's own layout
SHORTEST_PERIOD = 9  # below this a channel stands still
GAIN = 24  # against psg.FULL_LEVEL


class Layout(IntEnum):
    SCC = 0
    COMPATIBLE = 1  # an SCC-I that passes for an SCC
    ENHANCED = 2  # an SCC-I as itself


class Block(IntEnum):
    """What 32 addresses hold. Values below these are the channels' waveforms."""

    CONTROL = 5
    TEST = 6
    NOTHING = 7


class Control(IntEnum):
    PERIOD = 0  # two for each channel
    VOLUME = 10  # one for each channel
    ENABLE = 15


class Test(IntEnum):
    PERIOD_4_BITS = 0x01
    PERIOD_8_BITS = 0x02
    RESTART_WAVE = 0x20
    ROTATE_ALL = 0x40
    ROTATE_SHARED = 0x80


class Channel(Record):
    wave: Annotated[SignedBytes, WAVE_LENGTH]
    written_period: int
    period: int  # a sample lasts one cycle more than this
    count: int
    position: int
    volume: int
    enabled: bool
    output: int  # latched at each step, so new samples and volumes are heard only then


class Scc(Record):
    cycles: int
    test: int
    rotation_began: int  # in cycles
    channels: Annotated[list[Channel], CHANNELS]


@inline
def _step(channel: Channel, steps: int) -> None:
    channel.position = (channel.position + steps) % WAVE_LENGTH
    channel.output = channel.wave[channel.position] * channel.volume >> 4 if channel.enabled else 0


@inline
def _run_channel(channel: Channel, sound: Sound, voice: int, start: int, end: int) -> None:
    set_level(sound, voice, start, channel.output * GAIN)
    if channel.period < SHORTEST_PERIOD:
        return
    length = channel.period + 1
    stepped_at = start - max(0, min(channel.count, channel.period))
    if sound.enabled and (channel.output or channel.enabled * channel.volume):
        while stepped_at + length <= end:
            stepped_at += length
            before = channel.output
            _step(channel, 1)
            if channel.output != before:
                set_level(sound, voice, stepped_at, channel.output * GAIN)
    elif stepped_at + length <= end:
        steps = (end - stepped_at) // length
        stepped_at += steps * length
        _step(channel, steps)
    channel.count = end - stepped_at


@compiled
def catch_up(scc: Scc, sound: Sound, first_voice: int, cycles: int) -> None:
    for number in range(CHANNELS):
        _run_channel(scc.channels[number], sound, first_voice + number, scc.cycles, cycles)
    scc.cycles = cycles


@inline
def _block_at(layout: int, address: int) -> int:
    block = address >> 5 & 7
    if block <= SHARED or layout == Layout.ENHANCED:
        return block
    if block == SHARED + 1:
        return Block.CONTROL
    if layout == Layout.COMPATIBLE:
        return (SHARED + 1, Block.TEST, Block.NOTHING)[block - CHANNELS]
    return Block.TEST if block == 7 else Block.NOTHING


@inline
def is_test_register(layout: int, address: int) -> bool:
    return _block_at(layout, address) == Block.TEST


@inline
def _rotation(scc: Scc, layout: int, number: int, cycles: int) -> int:
    """By how many samples the test register has shifted a waveform."""
    rotates = scc.test & Test.ROTATE_ALL != 0
    if number >= SHARED and scc.test & Test.ROTATE_SHARED:
        rotates = not rotates
    elif number == SHARED and layout != Layout.ENHANCED:
        number += 1  # the fifth channel sets the pace
    elapsed = cycles - scc.rotation_began
    return elapsed // max(1, scc.channels[number].period + 1) if rotates else 0


@compiled
def peek(scc: Scc, layout: int, cycles: int, address: int) -> int:
    """Only the waveforms can be read."""
    block = _block_at(layout, address)
    if block >= CHANNELS:
        return 0xFF
    position = (address + _rotation(scc, layout, block, cycles)) % WAVE_LENGTH
    return scc.channels[block].wave[position] & 0xFF


@inline
def _write_period(scc: Scc, channel: Channel, is_high: bool, value: int) -> None:
    period = channel.written_period
    period = (value & 0x0F) << 8 | period & 0xFF if is_high else period & 0xF00 | value
    channel.written_period = period
    if scc.test & Test.PERIOD_8_BITS:
        period &= 0xFF
    elif scc.test & Test.PERIOD_4_BITS:
        period >>= 8
    channel.period, channel.count = period, 0
    if scc.test & Test.RESTART_WAVE:
        channel.position, scc.rotation_began = 0, scc.cycles
    _step(channel, 0)


@inline
def _write_control(scc: Scc, register: int, value: int) -> None:
    if register < Control.VOLUME:
        _write_period(scc, scc.channels[register >> 1], register & 1 == 1, value)
    elif register < Control.ENABLE:
        scc.channels[register - Control.VOLUME].volume = value & 0x0F
    else:
        for number in range(CHANNELS):
            channel = scc.channels[number]
            channel.enabled = value >> number & 1 == 1
            channel.output *= channel.enabled


@inline
def _write_wave(scc: Scc, layout: int, number: int, position: int, value: int) -> None:
    shares = number >= SHARED and layout != Layout.ENHANCED
    is_protected = scc.test & Test.ROTATE_ALL != 0 or (
        shares and scc.test & Test.ROTATE_SHARED != 0
    )
    if is_protected or (shares and number > SHARED):
        return
    sample = (value ^ 0x80) - 0x80
    scc.channels[number].wave[position] = sample
    if shares:
        scc.channels[SHARED + 1].wave[position] = sample


@compiled
def write(scc: Scc, layout: int, address: int, value: int) -> None:
    """The chip must have caught up."""
    block = _block_at(layout, address)
    if block < CHANNELS:
        _write_wave(scc, layout, block, address % WAVE_LENGTH, value)
    elif block == Block.CONTROL:
        _write_control(scc, address & 0x0F, value)
    elif block == Block.TEST:
        value &= 0xFF if layout == Layout.SCC else ~Test.ROTATE_SHARED
        if value != scc.test:
            scc.test, scc.rotation_began = value, scc.cycles


def reset(scc: Scc) -> None:
    scc.test = 0
    _write_control(scc, Control.ENABLE, 0)


def power_on(scc: Scc) -> None:
    for channel in scc.channels:
        channel.wave.cast("B")[:] = b"\xff" * WAVE_LENGTH
        channel.volume = 15


def registers(scc: Scc) -> dict[str, int | str]:
    decoded: dict[str, int | str] = {}
    for number, channel in enumerate(scc.channels, 1):
        decoded[f"{number} period"] = channel.written_period
        decoded[f"{number} volume"] = channel.volume
        decoded[f"{number} enabled"] = int(channel.enabled)
        decoded[f"{number} wave"] = channel.wave.hex()
    return decoded | {"test": scc.test}
