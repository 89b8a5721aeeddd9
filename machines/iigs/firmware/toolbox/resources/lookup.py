"""Finding, loading and changing resources."""

import enum

from machines.core.errors import BadFile, Unimplemented
from machines.iigs.firmware.system import heap, loader
from machines.iigs.firmware.system.records import Record, long, word
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Integer,
    Long,
    Pointer,
    System,
    Word,
    routine,
    tool,
)
from machines.iigs.firmware.toolbox.resources import forks
from machines.iigs.firmware.toolbox.resources.state import (
    SYSTEM_FILE,
    Attribute,
    Error,
    Item,
    ResourceFile,
    Resources,
    application,
    file_numbered,
    search_path,
)
from machines.iigs.memory import ADDRESS_MASK

ANY_RANGE = 0xFFFF
LAST_RANGE = 0x07FE
LOG_IN = 0x0001


class Reference(enum.IntEnum):
    """How a tool call is given a record."""

    POINTER = 0
    HANDLE = 1
    RESOURCE = 2
    NEW_HANDLE = 3


class Match(Record):
    kind = word()
    id = long()


def find(system: System, kind: int, number: int) -> tuple[ResourceFile, Item] | None:
    found = ((file, file.items.get((kind, number))) for file in search_path(system))
    return next(((file, item) for file, item in found if item), None)


def _existing(system: System, kind: int, number: int) -> tuple[ResourceFile, Item]:
    found = find(system, kind, number)
    if found is None:
        raise CallError(Error.NOT_FOUND)
    return found


def load(system: System, kind: int, number: int) -> int:
    """A resource's handle, which stays the Resource Manager's."""
    file, item = _existing(system, kind, number)
    if item.attributes & Attribute.CONVERTER and not heap.is_handle(system, item.handle):
        _convert(system, kind, file, item)
    forks.fill(system, file, item)
    return item.handle


def content(system: System, kind: int, number: int) -> bytes:
    return heap.content_of(system, load(system, kind, number))


def load_copy(system: System, kind: int, number: int, owner: int = heap.SYSTEM_OWNER) -> int:
    """A new handle, the caller's to dispose of."""
    return heap.store(system, content(system, kind, number), owner)


def resolve(system: System, how: int, reference: int, kind: int) -> int:
    """The address of a record given as a `Reference`. `kind` is its type as a resource."""
    if how == Reference.RESOURCE:
        return system.pointer(load(system, kind, reference))
    reference &= ADDRESS_MASK
    return system.pointer(reference) if how == Reference.HANDLE and reference else reference


@routine
def code_resource_converter(system: System, command: Word, parameters: Pointer) -> Long:
    """Only its address matters: `load` does the work."""
    return 0


def _convert(system: System, kind: int, file: ResourceFile, item: Item) -> None:
    converter = application(system).converters.get(kind)
    if converter not in (None, dispatcher.address_of(system, code_resource_converter)):
        raise Unimplemented("a resource converter of the program's own")
    code, owner = (
        forks.read_fork(system, file, item.offset, item.size),
        system.data(Resources).current,
    )
    try:
        item.handle = loader.load(system, code, owner, ())[0].segments[0].handle
    except BadFile:
        raise CallError(Error.NO_CONVERTER) from None


@tool(0x281E)
def resource_converter(system: System, converter: Pointer, kind: Word, flags: Word) -> None:
    converters = application(system).converters
    converters.pop(kind, None)
    if flags & LOG_IN:
        converters[kind] = converter


@tool(0x0E1E, cycles=3000)
def load_resource(system: System, kind: Word, number: Long) -> Handle:
    return load(system, kind, number)


@tool(0x291E, cycles=3000)
def load_resource2(
    system: System, flags: Word, buffer: Pointer, kind: Word, number: Long
) -> Handle:
    master = heap.master_of(system, load(system, kind, number))
    system.memory.set_word(buffer, master.attributes)
    master.attributes |= heap.Attribute.LOCKED
    return int(master)


@tool(0x271E, cycles=3000)
def load_abs_resource(
    system: System, address: Pointer, most: Long, kind: Word, number: Long
) -> Long:
    file, item = _existing(system, kind, number)
    system.memory.write(address, forks.read_fork(system, file, item.offset, min(item.size, most)))
    return item.size


@tool(0x241E)
def set_resource_load(system: System, loads: Integer) -> Word:
    owner = application(system)
    old, owner.loads = owner.loads, owner.loads if loads < 0 else bool(loads)
    return int(old)


@tool(0x171E)
def release_resource(system: System, purge_level: Integer, kind: Word, number: Long) -> None:
    _, item = _existing(system, kind, number)
    if item.attributes & Attribute.CHANGED:
        raise CallError(Error.HAS_CHANGED)
    if not heap.is_handle(system, item.handle):
        return
    if purge_level < 0:
        heap.dispose(system, item.handle)
        item.handle = 0
    else:
        master = heap.master_of(system, item.handle)
        kept = master.attributes & ~(heap.Attribute.LOCKED | heap.Attribute.PURGE_LEVEL)
        master.attributes = kept | purge_level << 8 & heap.Attribute.PURGE_LEVEL


@tool(0x181E)
def detach_resource(system: System, kind: Word, number: Long) -> None:
    _, item = _existing(system, kind, number)
    if item.attributes & Attribute.CHANGED:
        raise CallError(Error.HAS_CHANGED)
    item.handle = 0


@tool(0x0C1E)
def add_resource(
    system: System, handle: Handle, attributes: Word, kind: Word, number: Long
) -> None:
    file = file_numbered(system, 0)
    if file.number == SYSTEM_FILE:
        raise CallError(Error.NO_CURRENT_FILE)
    if not kind or not number:
        raise CallError(Error.INVALID_TYPE_OR_ID)
    if (kind, number) in file.items:
        raise CallError(Error.DUPLICATE_ID)
    heap.master_of(system, handle).attributes &= ~heap.Attribute.PURGE_LEVEL
    file.items[kind, number] = Item(attributes | Attribute.CHANGED, handle=handle)
    file.has_changed = True


@tool(0x0F1E)
def remove_resource(system: System, kind: Word, number: Long) -> None:
    file, item = _existing(system, kind, number)
    if heap.is_handle(system, item.handle):
        heap.dispose(system, item.handle)
    del file.items[kind, number]
    file.has_changed = True


@tool(0x101E)
def mark_resource_change(system: System, has_changed: bool, kind: Word, number: Long) -> None:
    _, item = _existing(system, kind, number)
    item.attributes = item.attributes & ~Attribute.CHANGED | Attribute.CHANGED * has_changed


@tool(0x161E)
def write_resource(system: System, kind: Word, number: Long) -> None:
    forks.update_resource_file(system, home_resource_file(system, kind, number))


@tool(0x151E)
def home_resource_file(system: System, kind: Word, number: Long) -> Word:
    return _existing(system, kind, number)[0].number


@tool(0x191E)
def unique_resource_id(system: System, id_range: Word, kind: Word) -> Long:
    used = {key[1] for file in application(system).files for key in file.items if key[0] == kind}
    if LAST_RANGE < id_range != ANY_RANGE:
        raise CallError(Error.NO_UNIQUE_ID)
    first = 1 if id_range in (0, ANY_RANGE) else id_range << 16
    return next(number for number in range(first, first + len(used) + 1) if number not in used)


@tool(0x1A1E)
def set_resource_id(system: System, new: Long, kind: Word, old: Long) -> None:
    file, _ = _existing(system, kind, old)
    if new != old and (kind, new) in file.items:
        raise CallError(Error.DUPLICATE_ID)
    file.items[kind, new] = file.items.pop((kind, old))
    file.has_changed = True


@tool(0x1B1E)
def get_resource_attr(system: System, kind: Word, number: Long) -> Word:
    return _existing(system, kind, number)[1].attributes


@tool(0x1C1E)
def set_resource_attr(system: System, attributes: Word, kind: Word, number: Long) -> None:
    file, item = _existing(system, kind, number)
    item.attributes = attributes | item.attributes & Attribute.CHANGED
    file.has_changed = True


@tool(0x1D1E)
def get_resource_size(system: System, kind: Word, number: Long) -> Long:
    _, item = _existing(system, kind, number)
    return item.size if item.offset else heap.size_of(system, item.handle)


@tool(0x1E1E)
def match_resource_handle(system: System, match: Match, handle: Handle) -> None:
    for file in application(system).files:
        for key, item in file.items.items():
            if handle and item.handle == handle:
                match.kind, match.id = key
                return
    raise CallError(Error.NOT_FOUND)


def _types(system: System) -> list[int]:
    return sorted({kind for file in search_path(system) for kind, _ in file.items})


def _ids(system: System, kind: int) -> list[int]:
    return [key[1] for file in search_path(system) for key in sorted(file.items) if key[0] == kind]


def _at_index(values: list[int], index: int) -> int:
    if not 0 < index <= len(values):
        raise CallError(Error.INDEX_RANGE)
    return values[index - 1]


@tool(0x201E, cycles=3000)
def count_types(system: System) -> Word:
    return len(_types(system))


@tool(0x211E, cycles=3000)
def get_ind_type(system: System, index: Word) -> Word:
    return _at_index(_types(system), index)


@tool(0x221E, cycles=3000)
def count_resources(system: System, kind: Word) -> Long:
    return len(_ids(system, kind))


@tool(0x231E, cycles=3000)
def get_ind_resource(system: System, kind: Word, index: Long) -> Long:
    return _at_index(_ids(system, kind), index)
