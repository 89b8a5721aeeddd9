"""Function tables, tool sets on disk, and the prompts to mount a disk."""

from machines.core.errors import BadFile
from machines.formats.apple.files import Path
from machines.iigs.firmware.system import gsos, heap, keyboard, loader, paths
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.keyboard import Key
from machines.iigs.firmware.system.terminal import TEXT_PAGE
from machines.iigs.firmware.toolbox import dispatcher, sets
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Integer,
    Later,
    Long,
    Outcome,
    PascalString,
    Pointer,
    System,
    Word,
    call_guest,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import SET_NOT_FOUND, USER_SET, Tools
from machines.iigs.firmware.toolbox.sets import Standard
from machines.iigs.switches import Io, NewVideo

VERSION_ERROR = 0x0110
TOOL_SET_ID = 0x4000
OK, CANCEL = 1, 2
_TEXT_BANKS = (0x000000, 0x010000, 0xE00000, 0xE10000)
_TEXT_SIZE = 0x400
_RELEASE = 0x0FFF  # the rest of a version word marks prototypes


def _key(kind: int, tool_set: int) -> int:
    return tool_set & 0xFF | kind & USER_SET


@tool(0x0901)
def get_ts_ptr(system: System, kind: Word, tool_set: Word) -> Pointer:
    tools, key = system.data(Tools), _key(kind, tool_set)
    if key in tools.tables:
        return tools.tables[key]
    if not sets.is_built_in(key):
        raise CallError(SET_NOT_FOUND)
    if key not in tools.built_in_tables:
        count = 1 + max(number >> 8 for number in sets.catalog() if number & 0xFF == key)
        entries = [dispatcher.address_of(system, n << 8 | key) - 1 for n in range(1, count)]
        table = b"".join(entry.to_bytes(4, "little") for entry in (count, *entries))
        tools.built_in_tables[key] = heap.allocate(system, table)
    # The program may patch the table where it is, so calls go through it from now on.
    dispatcher.set_table(system, key, tools.built_in_tables[key])
    return tools.tables[key]


@tool(0x0A01)
def set_ts_ptr(system: System, kind: Word, tool_set: Word, table: Pointer) -> Later[None]:
    """An entry of zero keeps the function that was there."""
    tools, key, memory = system.data(Tools), _key(kind, tool_set), system.memory
    if not table:
        dispatcher.set_table(system, key, 0)
        return None
    if key in tools.tables or sets.is_built_in(key):
        old = get_ts_ptr(system, kind, tool_set)
        for place in range(4, 4 * min(memory.long(old), memory.long(table), 0x100), 4):
            memory.set_long(table + place, memory.long(table + place) or memory.long(old + place))
    dispatcher.set_table(system, key, table)
    vector = dispatcher.TOOL_VECTOR + (8 if key & USER_SET else 0)
    return call_guest(vector, x=Standard.BOOT_INIT << 8 | tool_set & 0xFF)


@tool(0x0B01)
def get_func_ptr(system: System, kind: Word, number: Word) -> Pointer:
    """Like the table, it gives the address less one."""
    table = system.data(Tools).tables.get(_key(kind, number))
    if table:
        return dispatcher.guest_function(system, table, number >> 8)
    if not sets.is_built_in(_key(kind, number)):
        raise CallError(SET_NOT_FOUND)
    if number not in sets.catalog():
        raise CallError(dispatcher.FUNCTION_NOT_FOUND)
    return dispatcher.address_of(system, number) - 1


@tool(0x0C01)
def get_wap(system: System, kind: Word, tool_set: Word) -> Long:
    return system.data(Tools).work_areas.get(_key(kind, tool_set), 0)


@tool(0x0D01)
def set_wap(system: System, kind: Word, tool_set: Word, work_area: Long) -> None:
    dispatcher.set_work_area(system, _key(kind, tool_set), work_area)


@tool(0x0E01)
def load_tools(system: System, table: Pointer) -> Later[None]:
    word = system.memory.word
    return [load(word(table + 2 + 4 * n), word(table + 4 + 4 * n)) for n in range(word(table))]


@tool(0x0F01)
def load_one_tool(system: System, tool_set: Word, version: Word) -> Later[None]:
    return load(tool_set, version)


def _find_tool_file(system: System, name: str) -> tuple[Path, bytes] | None:
    volumes = [device.volume.name for device in system.volumes.devices() if device.volume]
    beside = paths.prefix(system, paths.APPLICATION)
    folders = [(*root, "System", "Tools") for root in (beside, *zip(volumes, strict=True))]
    for folder in (beside, (*beside, "Tools"), *folders) if beside else folders[1:]:
        place = paths.place_of(system, (*folder, name))
        if place.volume.find(place.path):
            return place.full, place.volume.read(place.path)
    return None


@step
def load(system: System, tool_set: int, version: int, is_needed: bool = True) -> Outcome:
    """A built-in set comes first: Apple's own would need Apple's ROM."""
    if sets.is_built_in(tool_set) or tool_set in system.data(Tools).tables:
        return None
    found = gsos.guarded(system, _find_tool_file, f"Tool{tool_set:03}")
    if found is None:
        system.machine.note_unimplemented(f"the tool set {sets.about(tool_set).title}")
        if tool_set not in sets.SETS:
            system.machine.setup.notify(
                f"put the file Tool{tool_set:03} beside the program, or in a disk's System/Tools"
            )
        if is_needed:
            raise CallError(Error.FILE_NOT_FOUND)
        return None
    try:
        user_id = heap.new_user_id(system, TOOL_SET_ID)
        program, initializers = loader.load(system, found[1], user_id, found[0], avoid_special=True)
    except BadFile as damage:
        system.machine.setup.notify(f"{found[0][-1]}: {damage}")
        raise CallError(VERSION_ERROR) from None
    ask = call_guest(dispatcher.TOOL_VECTOR, x=Standard.VERSION << 8 | tool_set, returns="w")
    return [*initializers, _install(tool_set, program.entry), ask, _check_version(version, RESULT)]


@step
def _install(system: System, tool_set: int, table: int) -> Outcome:
    return set_ts_ptr(system, 0, tool_set, table)


@step
def _check_version(system: System, wanted: int, version: int) -> None:
    if version & _RELEASE < wanted & _RELEASE:
        raise CallError(VERSION_ERROR)


@tool(0x1001)
def unload_one_tool(system: System, tool_set: Word) -> None:
    """It stays, as Apple's does until memory runs short."""


@tool(0x1601)
def set_default_tpt(system: System) -> None:
    """Nothing resets the tables between programs, so every patch is permanent already."""


@tool(0x1301)
def save_text_state(system: System) -> Handle:
    pages = b"".join(system.memory.read(bank + TEXT_PAGE, _TEXT_SIZE) for bank in _TEXT_BANKS)
    video = system.memory.read_io(Io.NEWVIDEO)
    system.memory.write_io(Io.NEWVIDEO, video & ~NewVideo.SUPER_HIRES)
    system.memory.read_io(Io.TXTSET)
    return heap.store(system, pages + bytes([video]))


@tool(0x1401)
def restore_text_state(system: System, handle: Handle) -> None:
    saved = heap.content_of(system, handle)
    for index, bank in enumerate(_TEXT_BANKS):
        system.memory.write(bank + TEXT_PAGE, saved[index * _TEXT_SIZE :][:_TEXT_SIZE])
    system.memory.write_io(Io.NEWVIDEO, sum(saved[-1:]))
    heap.dispose(system, handle)


@tool(0x1201)
def tl_text_mount_volume(
    system: System,
    first: PascalString,
    second: PascalString,
    ok: PascalString,
    cancel: PascalString,
) -> Later[Word]:
    saved, console = save_text_state(system), system.machine.console
    console.start(80)
    for character in b"\r%b\r%b\r\rReturn: %b   Esc: %b\r" % (first, second, ok, cancel):
        console.write(character | 0x80)
    return [keyboard.read_key(), _answer(saved, RESULT)]


@tool(0x1101)
def tl_mount_volume(
    system: System, x: Integer, y: Integer, first: PascalString, second: PascalString,
    ok: PascalString, cancel: PascalString,
) -> Later[Word]:  # fmt: skip
    if not dispatcher.is_started(system, sets.ToolSet.WINDOW_MANAGER):
        return tl_text_mount_volume(system, first, second, ok, cancel)
    text = heap.allocate(system, b"42\x1f%b\r%b\x1f^%b\x1f%b\0" % (first, second, ok, cancel))
    return [dispatcher.call_named("AlertWindow", 0, 0, text), _button(text, RESULT)]


@step
def _button(system: System, text: int, index: int) -> int:
    heap.free(system, text)
    return CANCEL if index else OK


@step
def _answer(system: System, saved: int, key: Key) -> Outcome:
    if key.character not in (keyboard.RETURN, keyboard.ESCAPE):
        return [keyboard.read_key(), _answer(saved, RESULT)]
    restore_text_state(system, saved)
    return OK if key.character == keyboard.RETURN else CANCEL
