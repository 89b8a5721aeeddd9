"""Resources' names. Those of one type in one file are together a resource of their own."""

import struct

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Long,
    PascalString,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.resources import forks, lookup
from machines.iigs.firmware.toolbox.resources.state import (
    Attribute,
    Error,
    Item,
    ResourceFile,
    file_numbered,
    search_path,
)

_HEADER = struct.Struct("<HI")  # version, count
_ENTRY = struct.Struct("<IB")  # ID, the name's length


def _key(kind: int) -> tuple[int, int]:
    return int(ResourceType.RESOURCE_NAME), 0x10000 | kind


def _names(system: System, file: ResourceFile, kind: int) -> dict[int, bytes]:
    item = file.items.get(_key(kind))
    if item is None:
        return {}
    forks.fill(system, file, item)
    data, place = heap.content_of(system, item.handle), _HEADER.size
    names: dict[int, bytes] = {}
    while place + _ENTRY.size <= len(data) and len(names) < _HEADER.unpack_from(data)[1]:
        number, length = _ENTRY.unpack_from(data, place)
        place += _ENTRY.size + length
        names[number] = data[place - length : place]
    return names


def _named(system: System, kind: int, name: bytes) -> tuple[ResourceFile, int]:
    for file in search_path(system):
        for number, known in _names(system, file, kind).items():
            if known == name and (kind, number) in file.items:
                return file, number
    raise CallError(Error.NAME_NOT_FOUND)


@tool(0x2A1E, cycles=3000)
def rm_find_named_resource(system: System, kind: Word, name: PascalString, home: Pointer) -> Long:
    file, number = _named(system, kind, name)
    if home:
        system.memory.set_word(home, file.number)
    return number


@tool(0x2C1E, cycles=3000)
def rm_load_named_resource(system: System, kind: Word, name: PascalString) -> Handle:
    file, number = _named(system, kind, name)
    forks.fill(system, file, file.items[kind, number])
    return file.items[kind, number].handle


@tool(0x2B1E, cycles=3000)
def rm_get_resource_name(system: System, kind: Word, number: Long, buffer: Pointer) -> None:
    file = file_numbered(system, lookup.home_resource_file(system, kind, number))
    name = _names(system, file, kind).get(number)
    system.set_pascal_string(buffer, name or b"")
    if name is None:
        raise CallError(Error.NAME_NOT_FOUND)


@tool(0x2D1E, cycles=3000)
def rm_set_resource_name(system: System, kind: Word, number: Long, name: PascalString) -> None:
    """An empty name removes the old one."""
    file = file_numbered(system, lookup.home_resource_file(system, kind, number))
    names = {
        n: known for n, known in (_names(system, file, kind) | {number: name}).items() if known
    }
    entries = (_ENTRY.pack(n, len(known)) + known for n, known in sorted(names.items()))
    item = file.items.setdefault(_key(kind), Item())
    forks.fill(system, file, item)
    heap.set_content(system, item.handle, _HEADER.pack(1, len(names)) + b"".join(entries))
    item.attributes |= Attribute.CHANGED
    file.has_changed = True
