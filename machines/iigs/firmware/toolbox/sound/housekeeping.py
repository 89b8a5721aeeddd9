"""Starting and stopping, volumes, vectors, and direct access to the DOC."""

from machines.iigs.firmware.battery import IRQ_VOLUME
from machines.iigs.firmware.system.interrupts import get_vector, set_vector
from machines.iigs.firmware.toolbox.calls import CallError, Pointer, System, Word, tool
from machines.iigs.firmware.toolbox.dispatcher import address_of
from machines.iigs.firmware.toolbox.sound import generators
from machines.iigs.firmware.toolbox.sound.free_form import CYCLES_PER_BYTE, Streams
from machines.iigs.firmware.toolbox.sound.generators import GENERATORS, Error, SoundTools
from machines.iigs.sound.doc import OSCILLATORS, RAM_SIZE, Register

SOUND_VECTOR = 0x0B  # as SetVector numbers it
WORK_AREA_SIZE = 0x100
# A DOC register block is a word, then these for each of two oscillators.
BLOCK_REGISTERS = (
    Register.FREQUENCY_LOW, Register.FREQUENCY_HIGH, Register.VOLUME,
    Register.POINTER, Register.CONTROL, Register.SIZE,
)  # fmt: skip
FIRST_OSCILLATOR, SECOND_OSCILLATOR = 0x4000, 0x8000


def _silence_all(system: System) -> None:
    system.forget(Streams)
    for generator in range(OSCILLATORS // 2):
        generators.silence(system, generator)


@tool(0x0208)
def sound_start_up(system: System, work_area: Word) -> None:
    tools = system.data(SoundTools)
    if tools.work_area is not None:
        raise CallError(Error.ALREADY_STARTED)
    tools.work_area, tools.earlier_vector = work_area, get_vector(system, SOUND_VECTOR)
    system.memory.write(work_area, bytes(WORK_AREA_SIZE))
    _silence_all(system)
    generators.write(system, Register.ENABLE, 2 * (OSCILLATORS - 1))
    set_vector(system, SOUND_VECTOR, address_of(system, generators.sound_interrupt))


@tool(0x0308)
def sound_shut_down(system: System) -> None:
    tools = system.data(SoundTools)
    if tools.work_area is not None:
        _silence_all(system)
        set_vector(system, SOUND_VECTOR, tools.earlier_vector)
        system.forget(SoundTools)


def _sound_ram(system: System, start: int, count: int) -> memoryview:
    if start + count > RAM_SIZE:
        raise CallError(Error.ADDRESS_RANGE)
    system.spend(count * CYCLES_PER_BYTE)
    return system.machine.board.doc.ram[start : start + count]


@tool(0x0908)
def write_ram_block(system: System, source: Pointer, start: Word, count: Word) -> None:
    _sound_ram(system, start, count)[:] = system.memory.read(source, count)


@tool(0x0A08)
def read_ram_block(system: System, destination: Pointer, start: Word, count: Word) -> None:
    system.memory.write(destination, _sound_ram(system, start, count))


@tool(0x0B08)
def get_table_address(system: System) -> Pointer:
    return system.machine.labels["sound_routines"]


@tool(0x0C08)
def get_sound_volume(system: System, generator: Word) -> Word:
    """Past the last generator is the system's volume, in the high four bits of a byte."""
    if generator >= GENERATORS:
        return (system.memory.byte(IRQ_VOLUME) & 15) << 4
    return generators.peek(system, Register.VOLUME + 2 * generator)


@tool(0x0D08)
def set_sound_volume(system: System, volume: Word, generator: Word) -> None:
    if generator >= GENERATORS:
        system.memory.set_byte(IRQ_VOLUME, volume >> 4 & 15)
        return
    generators.set_volume(system, generator, volume)
    if stream := system.data(Streams).by_generator.get(generator):
        stream.volume = volume


@tool(0x1208)
def set_sound_mirqv(system: System, handler: Pointer) -> None:
    set_vector(system, SOUND_VECTOR, handler)


@tool(0x1308)
def set_user_sound_irqv(system: System, handler: Pointer) -> Pointer:
    tools = system.data(SoundTools)
    earlier, tools.user_handler = tools.user_handler, handler
    return earlier


def _block_places(system: System, block: int) -> list[tuple[int, int]]:
    """The registers that a block asks for, and where it has each. Control comes last."""
    kind = system.memory.word(block)
    pair = generators.oscillators(generators.checked(kind >> 8 & 15))
    places = [
        (register + oscillator, block + 2 + half * len(BLOCK_REGISTERS) + n)
        for half, oscillator in enumerate(pair)
        for n, register in enumerate(BLOCK_REGISTERS)
        if kind & (FIRST_OSCILLATOR, SECOND_OSCILLATOR)[half]
    ]
    return sorted(places, key=lambda place: place[0] & -OSCILLATORS == Register.CONTROL)


@tool(0x1708)
def set_doc_reg(system: System, block: Pointer) -> None:
    for register, address in _block_places(system, block):
        generators.write(system, register, system.memory.byte(address))


@tool(0x1808)
def read_doc_reg(system: System, block: Pointer) -> None:
    for register, address in _block_places(system, block):
        system.memory.set_byte(address, generators.peek(system, register))
