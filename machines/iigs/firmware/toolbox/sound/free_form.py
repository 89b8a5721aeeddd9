"""The free-form synthesizer: a generator's oscillators play two buffers in swap mode, and each
one's interrupt refills it from the program's chain of waves."""

from dataclasses import dataclass, field

from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox.calls import CallError, Outcome, System, SystemData, Word, tool
from machines.iigs.firmware.toolbox.sound import generators
from machines.iigs.firmware.toolbox.sound.generators import GENERATORS, Error, Synthesizer
from machines.iigs.sound.doc import RAM_SIZE, Control, Mode, Register
from machines.iigs.state import PAGE

LAST_BLOCK = 0x8000  # in a generator's status
CYCLES_PER_BYTE = 2


class Wave(Record):
    start = pointer()
    pages = word()
    frequency = word()
    buffer = word()
    buffer_size = word()  # the DOC's code for it
    next_wave = pointer()
    volume = word()


@dataclass
class Stream:
    channel: int = 0
    buffer: int = 0
    size_code: int = 0
    wave: int = 0  # the one being loaded; null once all is
    loaded: int = 0  # bytes of it
    frequency: int = 0
    volume: int = 0
    last_oscillator: int = -1  # the one that has the end
    playing: bool = False
    done: bool = False


@dataclass
class Streams(SystemData):
    by_generator: dict[int, Stream] = field(default_factory=dict)


def _load(system: System, stream: Stream, oscillator: int) -> None:
    """Give a halted oscillator the next piece. One that is short ends with a zero."""
    wave, size = system.view(Wave, stream.wave), PAGE << stream.size_code
    if not stream.loaded:
        stream.frequency, stream.volume = wave.frequency, wave.volume
    length = max(0, min(size, wave.pages * PAGE - stream.loaded))
    address = (stream.buffer + size * (oscillator & 1)) % RAM_SIZE
    piece = system.memory.read(wave.start + stream.loaded, length)
    system.machine.board.doc.ram[address : address + size] = piece.ljust(size, b"\0")
    system.spend(length * CYCLES_PER_BYTE)
    stream.loaded += length
    if stream.loaded >= wave.pages * PAGE:
        stream.wave, stream.loaded = wave.next_wave, 0
    if not stream.wave:
        stream.last_oscillator = oscillator
    mode = Mode.SWAP if stream.wave else Mode.ONE_SHOT
    generators.set_frequency(system, oscillator, stream.frequency)
    for register, value in {
        Register.VOLUME: stream.volume,
        Register.POINTER: address // PAGE,
        # With the resolution equal to the size, a frequency means the same for every size.
        Register.SIZE: stream.size_code << 3 | stream.size_code,
        Register.CONTROL: stream.channel << 4 | Control.INTERRUPT_ENABLE | mode | Control.HALT,
    }.items():
        generators.write(system, register + oscillator, value)


def _refill(system: System, oscillator: int) -> list[Outcome] | None:
    stream = system.data(Streams).by_generator.get(oscillator // 2)
    if stream is None or stream.done:
        return None
    if oscillator == stream.last_oscillator:
        stream.done = True
        generators.silence(system, oscillator // 2)
        generators.control_block(system, oscillator // 2).synthesizer = Synthesizer.NONE
    elif stream.wave:
        _load(system, stream, oscillator)
        if generators.is_halted(system, oscillator ^ 1):  # the interrupt was kept waiting
            generators.release(system, oscillator)
    return []


generators.HANDLERS.append(_refill)


def _selected(mask: int) -> list[int]:
    return [generator for generator in range(GENERATORS) if mask >> generator & 1]


@tool(0x1508)
def ff_set_up_sound(system: System, channel_generator_mode: Word, wave: Wave) -> None:
    generator = generators.checked(channel_generator_mode >> 8 & 15)
    block, streams = generators.control_block(system, generator), system.data(Streams).by_generator
    if channel_generator_mode & 15 != Synthesizer.FREE_FORM:
        raise CallError(Error.BAD_MODE)
    if generator in streams and streams[generator].playing and not streams[generator].done:
        raise CallError(Error.BUSY)
    size_code = wave.buffer_size & 7
    buffer = wave.buffer & -(PAGE << size_code)
    stream = streams[generator] = Stream(channel_generator_mode >> 12, buffer, size_code, int(wave))
    block.synthesizer, block.generator = Synthesizer.FREE_FORM, generator
    generators.silence(system, generator)
    for oscillator in generators.oscillators(generator):
        if stream.wave:
            _load(system, stream, oscillator)


@tool(0x1608)
def ff_start_playing(system: System, mask: Word) -> None:
    for generator in _selected(mask):
        stream = system.data(Streams).by_generator.get(generator)
        if stream and not stream.playing:
            stream.playing = True
            generators.release(system, 2 * generator)


@tool(0x0E08)
def ff_start_sound(system: System, channel_generator_mode: Word, wave: Wave) -> None:
    ff_set_up_sound(system, channel_generator_mode, wave)
    ff_start_playing(system, 1 << (channel_generator_mode >> 8 & 15))


@tool(0x0F08)
def ff_stop_sound(system: System, mask: Word) -> None:
    for generator in _selected(mask):
        generators.silence(system, generator)
        if system.data(Streams).by_generator.pop(generator, None):
            generators.control_block(system, generator).synthesizer = Synthesizer.NONE


@tool(0x1008)
def ff_sound_status(system: System) -> Word:
    streams = system.data(Streams).by_generator
    return sum(1 << generator for generator, stream in streams.items() if not stream.done)


@tool(0x1108)
def ff_generator_status(system: System, generator: Word) -> Word:
    synthesizer = generators.control_block(system, generators.checked(generator)).synthesizer
    stream = system.data(Streams).by_generator.get(generator)
    if stream is None:
        return synthesizer and synthesizer << 8 | generator
    return (not stream.wave) * LAST_BLOCK | synthesizer << 8 | stream.channel << 4 | generator


@tool(0x1408)
def ff_sound_done_status(system: System, generator: Word) -> bool:
    stream = system.data(Streams).by_generator.get(generators.checked(generator))
    return stream is None or stream.done
