"""Four channels of 8-bit samples, and the A500's two low-pass filters behind them."""

import cmath

from machines.amiga.memory import dma_read, with_half
from machines.amiga.paula import interrupts
from machines.amiga.paula.state import AudioChannel, Phase
from machines.amiga.registers import Adkcon, Dma, Interrupt, Register
from machines.amiga.state import Amiga
from machines.core import sound
from machines.core.board import NEVER
from machines.core.jit import compiled, inline
from machines.cpu.m68000.state import BYTE, signed

CHANNELS = 4
FULL_VOLUME = 64
GAIN = 2  # two channels at their loudest fill one side

# 360 ohms into 0.1 µF always; and a Butterworth pair while the power LED is bright.
FIXED_POLE = -4420
SWITCHED_POLE = cmath.rect(3275, 0.75 * cmath.pi)
FIXED_FILTER = sound.filtered_kernels([FIXED_POLE])
BOTH_FILTERS = sound.filtered_kernels([FIXED_POLE, SWITCHED_POLE, SWITCHED_POLE.conjugate()])


@inline
def _modulates(m: Amiga, number: int) -> tuple[bool, bool]:
    """Whether the channel's words go to the next one's volume, and to its period."""
    attachments = m.paula.adkcon >> number
    return attachments & Adkcon.USE0V1 != 0, attachments & Adkcon.USE0P1 != 0


@compiled
def _sound(m: Amiga, number: int, cycles: int) -> None:
    channel, (volume, period) = m.paula.channels[number], _modulates(m, number)
    level = 0 if volume or period else GAIN * channel.sample * channel.volume
    kernels = BOTH_FILTERS if m.paula.filter_on else FIXED_FILTER
    sound.set_filtered_level(m.sound, number, cycles, level, kernels)


@compiled
def sound_all(m: Amiga, cycles: int) -> None:
    for number in range(CHANNELS):
        _sound(m, number, cycles)


@inline
def _volume(value: int) -> int:
    return min(value & 0x7F, FULL_VOLUME)


@inline
def _play(m: Amiga, number: int, phase: int, byte: int, cycles: int) -> None:
    channel, sample = m.paula.channels[number], signed(byte, BYTE)
    channel.phase, channel.due = phase, cycles + 2 * (channel.period & 0xFFFF or 0x1_0000)
    if sample != channel.sample:
        channel.sample = sample
        if m.sound.enabled and channel.volume:
            _sound(m, number, cycles)


@inline
def _ask_for_word(m: Amiga, number: int, cycles: int) -> None:
    """DMA brings it, and interrupts once a block; without DMA the CPU is asked each time."""
    channel = m.paula.channels[number]
    if channel.looped or not channel.dma_on:
        interrupts.request(m, Interrupt.AUD0 << number, cycles)
    channel.wants_word, channel.looped = channel.dma_on, False


@compiled
def _begin_word(m: Amiga, number: int, cycles: int) -> None:
    channel, (volume, period) = m.paula.channels[number], _modulates(m, number)
    channel.buffer = channel.data
    if volume and number + 1 < CHANNELS:
        m.paula.channels[number + 1].volume = _volume(channel.data)
        _sound(m, number + 1, cycles)
    if volume or not period:
        _ask_for_word(m, number, cycles)
    _play(m, number, Phase.HIGH_BYTE, channel.buffer >> 8, cycles)


@inline
def _start_dma(channel: AudioChannel) -> None:
    channel.phase, channel.due = Phase.STARTING, NEVER
    channel.wants_word, channel.looped = True, False


@inline
def _end_sample(m: Amiga, number: int) -> None:
    channel = m.paula.channels[number]
    cycles = channel.due
    if channel.phase == Phase.HIGH_BYTE:
        if _modulates(m, number)[1]:
            if number + 1 < CHANNELS:
                m.paula.channels[number + 1].period = channel.data
            _ask_for_word(m, number, cycles)
        _play(m, number, Phase.LOW_BYTE, channel.buffer, cycles)
    elif channel.dma_on or not m.paula.intreq & Interrupt.AUD0 << number:
        _begin_word(m, number, cycles)
    else:
        channel.phase, channel.due = Phase.IDLE, NEVER


@inline
def _schedule(m: Amiga) -> None:
    """The soonest that a channel could interrupt."""
    event = NEVER
    for channel in m.paula.channels:
        if channel.looped or not channel.dma_on:
            event = min(event, channel.due)
    m.paula.audio_event = event
    m.deadline = min(m.deadline, event)


@compiled
def catch_up(m: Amiga, cycles: int) -> None:
    """In order of time, since one channel can modulate another."""
    channels = m.paula.channels
    while True:
        first = 0
        for number in range(1, CHANNELS):
            first = number if channels[number].due < channels[first].due else first
        if channels[first].due > cycles:
            break
        _end_sample(m, first & CHANNELS - 1)
    _schedule(m)


@inline
def _rewind(channel: AudioChannel) -> None:
    channel.pointer, channel.words_left = channel.location, channel.length or 0x1_0000


@inline
def _fetch(m: Amiga, number: int, cycles: int) -> None:
    channel = m.paula.channels[number]
    if channel.phase == Phase.STARTING:  # the first word is thrown away
        _rewind(channel)
        channel.phase = Phase.PRIMING
        interrupts.request(m, Interrupt.AUD0 << number, cycles)
        return
    channel.data, channel.wants_word = dma_read(m, channel.pointer), False
    channel.pointer += 2
    channel.words_left -= 1
    if channel.phase == Phase.PRIMING:
        _begin_word(m, number, cycles)
    if channel.words_left <= 0:
        _rewind(channel)
        channel.looped = True


@compiled
def begin_line(m: Amiga, cycles: int) -> int:
    """Serve the channels that want a word. Returns a bit for each."""
    catch_up(m, cycles)
    served = 0
    for number in range(CHANNELS):
        if m.paula.channels[number].wants_word:
            _fetch(m, number, cycles)
            served |= 1 << number
    _schedule(m)
    return served


@compiled
def follow_dmacon(m: Amiga, cycles: int) -> None:
    """A channel that is playing notices only when its word ends."""
    catch_up(m, cycles)
    for number in range(CHANNELS):
        channel, is_on = m.paula.channels[number], m.agnus.channels & Dma.AUD0EN << number != 0
        if is_on and channel.phase == Phase.IDLE:
            _start_dma(channel)
        elif not is_on and (channel.phase == Phase.STARTING or channel.phase == Phase.PRIMING):
            channel.phase = Phase.IDLE
        channel.dma_on = is_on
        channel.wants_word &= is_on
    _schedule(m)


@compiled
def write(m: Amiga, register: int, value: int, cycles: int) -> None:
    catch_up(m, cycles)
    number = register - Register.AUD0LCH >> 4 & CHANNELS - 1
    channel = m.paula.channels[number]
    match Register.AUD0LCH + (register & 0xF):
        case Register.AUD0LCH | Register.AUD0LCL:
            channel.location = with_half(channel.location, register, value)
        case Register.AUD0LEN:
            channel.length = value
        case Register.AUD0PER:
            channel.period = value
        case Register.AUD0VOL:
            channel.volume = _volume(value)
            _sound(m, number, cycles)
        case Register.AUD0DAT:
            channel.data = value
            if channel.phase == Phase.IDLE and not m.paula.intreq & Interrupt.AUD0 << number:
                _begin_word(m, number, cycles)
                _schedule(m)
