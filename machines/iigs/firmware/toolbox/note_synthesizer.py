"""The Note Synthesizer: instruments with envelopes and vibrato, stepped by a DOC timer."""

import enum
from dataclasses import dataclass, field

from machines.iigs.firmware.system.records import Record, byte, integer, word
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Outcome,
    Pointer,
    System,
    SystemData,
    Word,
    call_guest,
    tool,
)
from machines.iigs.firmware.toolbox.sound import generators
from machines.iigs.firmware.toolbox.sound.generators import TIMER, SoundTools, Synthesizer
from machines.iigs.sound.doc import CENTRE, Control, Register

GENERATORS = 14
TIMER_OSCILLATOR = 2 * TIMER
DEFAULT_RATE = 500  # in units of 0.4 Hz
LOCKED = 128  # a generator with this priority can't be taken
SEGMENTS = 8
LOUDEST = 127
STEPS_PER_DOUBLING = 16
UNBENT = 64
# A wave of 256 bytes at the lowest resolution plays concert A, note 69, at this frequency.
CONCERT_A, CONCERT_A_FREQUENCY = 69, 440 * (1 << 17) / 26_320
UPDATE_CYCLES = 150  # for each sounding note


class Error(enum.IntEnum):
    ALREADY_STARTED = 0x1901
    NO_SOUND_TOOLS = 0x1902
    NONE_AVAILABLE = 0x1921
    BAD_GENERATOR = 0x1922
    NOT_STARTED = 0x1923


class Segment(Record):
    level = byte()
    increment = word()  # in 256ths of a level; zero sustains


class Instrument(Record):
    """It begins with its envelope's segments, and ends with two lists of waves."""

    release_segment = byte(at=SEGMENTS * Segment.SIZE)
    priority_increment = byte()
    pitch_bend_range = byte()
    vibrato_depth = byte()
    vibrato_speed = byte()
    spare = byte()
    a_wave_count = byte()
    b_wave_count = byte()


class Wave(Record):
    top_key = byte()
    page = byte()
    size = byte()
    control = byte()
    relative_pitch = integer()  # in 256ths of a semitone


@dataclass
class Note:
    instrument: int = 0
    pitches: tuple[int, ...] = ()  # each oscillator's, relative to the note
    segment: int = 0
    level: int = 0  # in 256ths
    vibrato_phase: int = 0
    sustained: bool = False


@dataclass
class NoteSynthesizer(SystemData):
    rate: int = 0  # while started
    user_routine: int = 0
    priorities: list[int] = field(default_factory=lambda: [0] * GENERATORS)
    notes: dict[int, Note] = field(default_factory=dict)


def _started(system: System, generator: int = 0) -> NoteSynthesizer:
    synthesizer = system.data(NoteSynthesizer)
    if not synthesizer.rate:
        raise CallError(Error.NOT_STARTED)
    if generator >= GENERATORS:
        raise CallError(Error.BAD_GENERATOR)
    return synthesizer


def _run_timer(system: System) -> None:
    generators.set_frequency(system, TIMER_OSCILLATOR, 2 * system.data(NoteSynthesizer).rate)
    generators.write(system, Register.CONTROL + TIMER_OSCILLATOR, Control.INTERRUPT_ENABLE)


@tool(0x0219)
def ns_start_up(system: System, rate: Word, user_routine: Pointer) -> None:
    synthesizer, ram = system.data(NoteSynthesizer), system.machine.board.doc.ram
    if synthesizer.rate:
        raise CallError(Error.ALREADY_STARTED)
    if system.data(SoundTools).work_area is None:
        raise CallError(Error.NO_SOUND_TOOLS)
    synthesizer.rate, synthesizer.user_routine = rate or DEFAULT_RATE, user_routine
    ram[:0x100] = bytes(sample or CENTRE for sample in ram[:0x100])  # the timer plays this page
    for register in (Register.VOLUME, Register.POINTER, Register.SIZE):
        generators.write(system, register + TIMER_OSCILLATOR, 0)
    _run_timer(system)


@tool(0x0319)
def ns_shut_down(system: System) -> None:
    if system.data(NoteSynthesizer).rate and system.data(SoundTools).work_area is not None:
        all_notes_off(system)
        generators.silence(system, TIMER)
    system.forget(NoteSynthesizer)


@tool(0x0919)
def alloc_gen(system: System, priority: Word) -> Word:
    """Takes the generator of lowest priority. The others age, so old notes give way first."""
    priorities = _started(system).priorities
    users = [generators.control_block(system, n).synthesizer for n in range(GENERATORS)]
    free = [n for n, user in enumerate(users) if user in (Synthesizer.NONE, Synthesizer.NOTE)]
    generator = min(free, key=priorities.__getitem__, default=None)
    if generator is None or priorities[generator] > min(priority, LOCKED - 1):
        raise CallError(Error.NONE_AVAILABLE)
    dealloc_gen(system, generator)
    priorities[:] = [each - (1 < each < LOCKED) for each in priorities]
    priorities[generator] = min(priority, LOCKED)
    return generator


@tool(0x0A19)
def dealloc_gen(system: System, generator: Word) -> None:
    synthesizer = _started(system, generator)
    synthesizer.priorities[generator] = 0
    if synthesizer.notes.pop(generator, None):
        generators.silence(system, generator)
        generators.control_block(system, generator).synthesizer = Synthesizer.NONE


def _wave_for(system: System, first: int, count: int, semitone: int) -> Wave:
    waves = [system.view(Wave, first + n * Wave.SIZE) for n in range(max(count, 1))]
    return next((wave for wave in waves if wave.top_key >= semitone), waves[-1])


@tool(0x0B19)
def note_on(
    system: System, generator: Word, semitone: Word, volume: Word, instrument: Instrument
) -> None:
    synthesizer = _started(system, generator)
    block = generators.control_block(system, generator)
    block.synthesizer, block.generator, block.semitone = Synthesizer.NOTE, generator, semitone
    block.volume, block.pitch_bend, block.vibrato_depth = volume, UNBENT, instrument.vibrato_depth
    first = instrument + Instrument.SIZE
    second = first + instrument.a_wave_count * Wave.SIZE
    waves = (
        _wave_for(system, first, instrument.a_wave_count, semitone),
        _wave_for(system, second, instrument.b_wave_count, semitone),
    )
    note = Note(int(instrument), tuple(wave.relative_pitch for wave in waves))
    synthesizer.notes[generator] = note
    generators.silence(system, generator)
    for oscillator, wave in zip(generators.oscillators(generator), waves, strict=True):
        generators.write(system, Register.POINTER + oscillator, wave.page)
        generators.write(system, Register.SIZE + oscillator, wave.size)
        control = wave.control & ~Control.INTERRUPT_ENABLE
        generators.write(system, Register.CONTROL + oscillator, control)
    _update_note(system, generator, note)


@tool(0x0C19)
def note_off(system: System, generator: Word, semitone: Word) -> None:
    """Does nothing if the generator has since been taken for another note."""
    synthesizer = _started(system, generator)
    note = synthesizer.notes.get(generator)
    if note and generators.control_block(system, generator).semitone == semitone:
        release = system.view(Instrument, note.instrument).release_segment
        if note.segment < release:
            note.segment = release
            if synthesizer.priorities[generator] < LOCKED:
                synthesizer.priorities[generator] //= 2


@tool(0x0D19)
def all_notes_off(system: System) -> None:
    for generator in range(GENERATORS):
        dealloc_gen(system, generator)


@tool(0x0E19)
def ns_set_update_rate(system: System, rate: Word) -> Word:
    synthesizer = _started(system)
    earlier, synthesizer.rate = synthesizer.rate, rate or DEFAULT_RATE
    _run_timer(system)
    return earlier


@tool(0x0F19)
def ns_set_user_update_rtn(system: System, user_routine: Pointer) -> Pointer:
    synthesizer = _started(system)
    earlier, synthesizer.user_routine = synthesizer.user_routine, user_routine
    return earlier


def _step_envelope(system: System, generator: int, note: Note) -> bool:
    """Whether the note still sounds."""
    if note.segment >= SEGMENTS:
        return False
    segment = system.view(Segment, note.instrument + note.segment * Segment.SIZE)
    target, increment = min(segment.level, LOUDEST) << 8, segment.increment
    if increment:
        note.level += max(-increment, min(target - note.level, increment))
        note.segment += note.level == target
        return note.level > 0
    priorities = system.data(NoteSynthesizer).priorities
    if not note.sustained and priorities[generator] < LOCKED:
        lowered = (
            priorities[generator] - system.view(Instrument, note.instrument).priority_increment
        )
        priorities[generator] = max(lowered, 1)
    note.sustained = True
    return note.level > 0


def _update_note(system: System, generator: int, note: Note) -> None:
    system.spend(UPDATE_CYCLES)
    if not _step_envelope(system, generator, note):
        dealloc_gen(system, generator)
        return
    block = generators.control_block(system, generator)
    instrument = system.view(Instrument, note.instrument)
    below_loudest = 2 * LOUDEST - (note.level >> 8) - min(block.volume, LOUDEST)
    generators.set_volume(system, generator, round(255 / 2 ** (below_loudest / STEPS_PER_DOUBLING)))
    note.vibrato_phase = note.vibrato_phase + instrument.vibrato_speed & 0xFF
    triangle = abs((note.vibrato_phase + 0xC0 & 0xFF) - 0x80) / 0x40 - 1
    bend = (block.pitch_bend - UNBENT) / UNBENT * instrument.pitch_bend_range
    semitones = block.semitone - CONCERT_A + bend + triangle * block.vibrato_depth / 256
    for oscillator, pitch in zip(generators.oscillators(generator), note.pitches, strict=True):
        frequency = CONCERT_A_FREQUENCY * 2 ** ((semitones + pitch / 256) / 12)
        generators.set_frequency(system, oscillator, min(round(frequency), 0xFFFF))


def _update(system: System, oscillator: int) -> list[Outcome] | None:
    synthesizer = system.peek_data(NoteSynthesizer)
    if oscillator != TIMER_OSCILLATOR or not synthesizer.rate:
        return None
    _run_timer(system)  # a zero in its page would have halted it
    for generator, note in list(synthesizer.notes.items()):
        _update_note(system, generator, note)
    return [call_guest(synthesizer.user_routine)] if synthesizer.user_routine else []


generators.HANDLERS.append(_update)
