"""The System Loader's calls. system/loader.py does the work."""

import enum
from typing import TypeAlias

from machines.core.errors import BadFile
from machines.iigs.firmware.system import files, gsos, heap, loader, paths
from machines.iigs.firmware.system.launcher import APPLICATION_ID
from machines.iigs.firmware.system.loader import LoadedSegment, Program, Programs
from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Later,
    PascalString,
    Pointer,
    System,
    Word,
    WordString,
    give,
    tool,
)

# The direct page's size and address, the entry point, and the user ID.
Loaded: TypeAlias = tuple[Word, Word, Pointer, Word]


class Error(enum.IntEnum):
    NOT_FOUND = 0x1101
    NOT_LOAD_FILE = 0x1104


class Source(enum.IntEnum):
    CLASS_0_PATH = 0
    CLASS_1_PATH = 1
    MEMORY = 2


class MemoryImage(Record):
    address = pointer()
    length = word()


class SegmentInfo(Record):
    user_id = word()
    handle = pointer()
    file = word()
    number = word()
    kind = word()


def program_of(system: System, user_id: int) -> Program:
    loaded = system.data(Programs).loaded
    program = loaded.get(user_id) or loaded.get(heap.main_id(user_id))
    if program is None:
        raise CallError(Error.NOT_FOUND)
    return program


def _summary(program: Program) -> Loaded:
    return program.direct_page_size, program.direct_page, program.entry, program.user_id


@tool(0x2011, cycles=100_000)
def initial_load2(
    system: System, user_id: Word, source: Pointer, avoid_special: bool, kind: Word
) -> Later[Loaded]:
    full: tuple[str, ...] = ()
    if kind >= Source.MEMORY:
        image = system.view(MemoryImage, source)
        content = system.memory.read(image.address, image.length)
    else:
        name = paths.decode(system.word_string(source) if kind else system.pascal_string(source))
        full, content = paths.expand(system, name), gsos.guarded(system, files.read_file, name)
    if not user_id & 0xFF:
        user_id = heap.new_user_id(system, user_id or APPLICATION_ID)
    try:
        program, initializers = loader.load(system, content, user_id, full, avoid_special)
    except BadFile:
        raise CallError(Error.NOT_LOAD_FILE) from None
    return [*initializers, give(_summary(program))]


@tool(0x0911, cycles=100_000)
def initial_load(
    system: System, user_id: Word, path: Pointer, avoid_special: bool
) -> Later[Loaded]:
    return initial_load2(system, user_id, path, avoid_special, Source.CLASS_0_PATH)


@tool(0x0A11)
def restart(system: System, user_id: Word) -> Loaded:
    """UserShutDown leaves nothing to restart, so only a program still in memory is found."""
    return _summary(program_of(system, user_id))


def _segment(system: System, user_id: int, number: int) -> LoadedSegment:
    program = program_of(system, user_id)
    number = program.renumbering[number - 1] if 0 < number <= len(program.renumbering) else number
    for segment in program.segments:
        if segment.number == number:
            return segment
    raise CallError(Error.NOT_FOUND)


@tool(0x0B11)
def load_seg_num(system: System, user_id: Word, file: Word, number: Word) -> Pointer:
    return _segment(system, user_id, number).address


@tool(0x0C11)
def unload_seg_num(system: System, user_id: Word, file: Word, number: Word) -> None:
    """Segments stay where they are."""
    program_of(system, user_id)


def _linkers_number(program: Program, segment: LoadedSegment) -> int:
    numbers = program.renumbering
    return numbers.index(segment.number) + 1 if segment.number in numbers else segment.number


@tool(0x0D11)
def load_seg_name(
    system: System, user_id: Word, path: Pointer, name: PascalString
) -> tuple[Word, Word, Word, Pointer]:
    program = program_of(system, user_id)
    for segment in program.segments:
        if segment.name.lower() == paths.decode(name).strip().lower():
            return _linkers_number(program, segment), 1, program.user_id, segment.address
    raise CallError(Error.NOT_FOUND)


@tool(0x0E11)
def unload_seg(system: System, address: Pointer) -> tuple[Word, Word, Word]:
    """The address is that of a jump table's entry, after its user ID, file and segment."""
    user_id, file, number = (system.memory.word(address - 10 + 2 * n) for n in range(3))
    return number, file, user_id


@tool(0x0F11)
def get_load_seg_info(
    system: System, user_id: Word, file: Word, number: Word, info: SegmentInfo
) -> None:
    segment = _segment(system, user_id, number)
    info.set(user_id=user_id, handle=segment.handle, file=file, number=number, kind=segment.kind)


@tool(0x2111)
def get_user_id2(system: System, path: WordString) -> Word:
    wanted = [*map(str.lower, paths.expand(system, paths.decode(path)))]
    for program in system.data(Programs).loaded.values():
        if [*map(str.lower, program.path)] == wanted:
            return program.user_id
    raise CallError(Error.NOT_FOUND)


@tool(0x1011)
def get_user_id(system: System, path: PascalString) -> Word:
    return get_user_id2(system, path)


@tool(0x1311)
def rename_pathname(system: System, old: WordString, new: WordString) -> None:
    before, after = (paths.expand(system, paths.decode(name)) for name in (old, new))
    for program in system.data(Programs).loaded.values():
        if [*map(str.lower, program.path[: len(before)])] == [*map(str.lower, before)]:
            program.path, program.path_text = after + program.path[len(before) :], 0


def _path_text(system: System, user_id: int) -> int:
    """Both spellings: the class 1 string, then the class 0 one."""
    program = program_of(system, user_id)
    if not program.path_text:
        new, old = (paths.encode(paths.spell(program.path, separator))[:255] for separator in ":/")
        text = len(new).to_bytes(2, "little") + new + bytes([len(old)]) + old
        program.path_text = heap.allocate(system, text)
    return program.path_text


@tool(0x2211)
def l_get_pathname2(system: System, user_id: Word, file: Word) -> Pointer:
    return _path_text(system, user_id)


@tool(0x1111)
def l_get_pathname(system: System, user_id: Word, file: Word) -> Pointer:
    text = _path_text(system, user_id)
    return text + 2 + system.memory.word(text)


@tool(0x1211)
def user_shut_down(system: System, user_id: Word, flags: Word) -> Word:
    user_id = program_of(system, user_id).user_id
    loader.unload(system, user_id)
    return user_id
