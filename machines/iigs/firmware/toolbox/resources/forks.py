"""Opening, updating and closing resource files."""

import itertools

from machines.formats.apple import resources
from machines.formats.apple.files import Access, Fork
from machines.formats.apple.prodos_storage import Storage
from machines.iigs.firmware.system import errors, files, gsos, heap, launcher, open_files, paths
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Long,
    Pointer,
    System,
    Word,
    WordString,
    tool,
)
from machines.iigs.firmware.toolbox.loading import program_of
from machines.iigs.firmware.toolbox.resources.state import (
    SYSTEM_APPLICATION,
    SYSTEM_FILE,
    Application,
    Attribute,
    Error,
    Item,
    ResourceFile,
    Resources,
    application,
    file_numbered,
    items_of,
    system_fork,
)
from machines.iigs.firmware.toolbox.sets import ToolSet

NO_PRELOAD = 0x8000
INTERNAL_LEVEL = -1  # below any level that a program closes
_MEMO = slice(12, resources.HEADER.size)


def read_fork(system: System, file: ResourceFile, start: int = 0, length: int = -1) -> bytes:
    if file.number == SYSTEM_FILE:
        return system_fork()[start:][: None if length < 0 else length]
    opened = open_files.file_of(system, file.reference)
    volume = open_files.volume_of(system, opened)
    data: bytes = gsos.guarded(
        system, lambda _: volume.read(opened.path, Fork.RESOURCE, start, length)
    )
    return data


def fill(system: System, file: ResourceFile, item: Item) -> None:
    """Gives a resource a handle, and its content unless that is there or not wanted."""
    attributes = item.attributes & Attribute.MEMORY
    owner = heap.SYSTEM_OWNER if file.number == SYSTEM_FILE else system.data(Resources).current
    if not heap.is_handle(system, item.handle):
        item.handle = heap.new_handle(system, 0, owner, attributes)
    if application(system).loads and item.size and not system.pointer(item.handle):
        data = read_fork(system, file, item.offset, item.size)
        heap.refill(system, item.handle, item.size, attributes, 0)
        system.memory.write(system.pointer(item.handle), data)
        system.spend(item.size)


@tool(0x021E)
def resource_start_up(system: System, user_id: Word) -> None:
    state = system.data(Resources)
    state.applications.setdefault(user_id, Application())
    state.current = user_id


@tool(0x031E)
def resource_shut_down(system: System) -> None:
    for file in list(application(system).files):
        close_resource_file(system, file.number)
    state = system.data(Resources)
    del state.applications[state.current]
    state.current = SYSTEM_APPLICATION


def start_for_application(system: System, user_id: int, for_writing: bool) -> int:
    """As StartUpTools does. Returns the file's ID, or 0 if the program has no resources."""
    resource_start_up(system, user_id)
    system.data(dispatcher.Tools).started.add(ToolSet.RESOURCE_MANAGER)
    path = system.data(launcher.Running).path
    if not path or not paths.place_of(system, path).entry.resource_size:
        return 0
    access = 0 if for_writing else Access.READ
    return open_resource_file(system, access, 0, paths.encode(paths.spell(path)))


@tool(0x091E, cycles=20_000)
def create_resource_file(
    system: System, aux_type: Long, file_type: Word, access: Word, name: WordString
) -> None:
    path = paths.decode(name)
    place = paths.locate(system, path)
    entry = place.volume.find(place.path)
    if entry and entry.resource_size:
        raise CallError(Error.FORK_USED)
    if not entry or entry.resource_size is None:
        storage = files.ADD_RESOURCE_FORK if entry else Storage.EXTENDED
        gsos.guarded(system, files.create, path, access, file_type, aux_type, storage)
    gsos.guarded(
        system, lambda _: place.volume.write(place.path, Fork.RESOURCE, 0, resources.build([]))
    )


@tool(0x0A1E, cycles=20_000)
def open_resource_file(system: System, access: Word, map_: Pointer, name: WordString) -> Word:
    opened = gsos.guarded(
        system, open_files.open_file, paths.decode(name), access & ~NO_PRELOAD, Fork.RESOURCE
    )
    owners = system.data(Resources).applications.values()
    used = {SYSTEM_FILE} | {file.number for owner in owners for file in owner.files}
    file = ResourceFile(next(n for n in itertools.count(1) if n not in used), opened["reference"])
    open_files.file_of(system, file.reference).level = INTERNAL_LEVEL
    try:
        file.items = items_of(read_fork(system, file))
    except CallError:
        open_files.close(system, file.reference)
        raise
    owner = application(system)
    owner.files.insert(0, file)
    owner.current = file.number
    for item in file.items.values():
        if item.attributes & Attribute.PRELOAD and not (
            access & NO_PRELOAD or item.attributes & Attribute.CONVERTER
        ):
            fill(system, file, item)
    return file.number


@tool(0x2E1E, cycles=20_000)
def open_resource_file_by_id(system: System, access: Word, user_id: Word) -> Word:
    old, path = system.data(Resources).current, program_of(system, user_id).path
    resource_start_up(system, user_id)
    open_resource_file(system, access, 0, paths.encode(paths.spell(path)))
    return old


def _is_changed(system: System, item: Item) -> bool:
    return bool(item.attributes & Attribute.CHANGED) and heap.is_handle(system, item.handle)


@tool(0x0D1E, cycles=20_000)
def update_resource_file(system: System, number: Word) -> None:
    """Writes the whole fork anew, so it never has gaps."""
    file = file_numbered(system, number)
    if not file.has_changed and not any(_is_changed(system, item) for item in file.items.values()):
        return
    opened = open_files.file_of(system, file.reference, Access.WRITE)
    if system.volumes.device_of(opened.medium).is_protected:
        raise CallError(errors.Error.WRITE_PROTECTED)
    old, kept = read_fork(system, file), []
    for key, item in file.items.items():
        data = (
            heap.content_of(system, item.handle)
            if _is_changed(system, item)
            else old[item.offset :][: item.size]
        )
        kept.append(resources.Resource(*key, item.attributes & ~Attribute.CHANGED, data))
    fork, volume = resources.build(kept, old[_MEMO]), open_files.volume_of(system, opened)
    gsos.guarded(system, lambda _: volume.write(opened.path, Fork.RESOURCE, 0, fork))
    volume.resize(opened.path, Fork.RESOURCE, len(fork))
    for key, item in items_of(fork).items():
        item.handle = file.items[key].handle
        file.items[key] = item
    opened.written, file.has_changed = True, False


@tool(0x2F1E)
def compact_resource_file(system: System, flags: Word, number: Word) -> None:
    file_numbered(system, number).has_changed = True
    update_resource_file(system, number)


@tool(0x0B1E, cycles=5000)
def close_resource_file(system: System, number: Word) -> None:
    owner, file = application(system), file_numbered(system, number)
    if file.number == SYSTEM_FILE:
        raise CallError(Error.FILE_NOT_FOUND)
    opened = system.data(open_files.OpenFiles).files.get(file.reference)
    if opened and opened.access & Access.WRITE:
        update_resource_file(system, file.number)
    for handle in (file.map_handle, *(item.handle for item in file.items.values())):
        if heap.is_handle(system, handle):
            heap.dispose(system, handle)
    if opened:
        open_files.close(system, file.reference)
    index = owner.files.index(file)
    del owner.files[index]
    if owner.current == file.number:
        owner.current = owner.files[index].number if index < len(owner.files) else SYSTEM_FILE


@tool(0x111E)
def set_cur_resource_file(system: System, number: Word) -> None:
    application(system).current = file_numbered(system, number).number


@tool(0x121E)
def get_cur_resource_file(system: System) -> Word:
    return application(system).current


@tool(0x131E)
def set_cur_resource_app(system: System, user_id: Word) -> None:
    state = system.data(Resources)
    if user_id not in (*state.applications, SYSTEM_APPLICATION):
        raise CallError(Error.BAD_APPLICATION)
    state.current = user_id


@tool(0x141E)
def get_cur_resource_app(system: System) -> Word:
    return system.data(Resources).current


@tool(0x1F1E)
def get_open_file_ref_num(system: System, number: Word) -> Word:
    return file_numbered(system, number).reference


@tool(0x251E)
def set_resource_file_depth(system: System, depth: Word) -> Word:
    owner = application(system)
    old, owner.depth = owner.depth, depth or owner.depth
    return old


@tool(0x261E)
def get_map_handle(system: System, number: Word) -> Handle:
    """A copy of the map as the fork has it."""
    file = file_numbered(system, number)
    fork = read_fork(system, file) or resources.build([])
    _, start, size, _ = resources.HEADER.unpack_from(fork)
    if not heap.is_handle(system, file.map_handle):
        file.map_handle = heap.new_handle(system, 0)
    heap.set_content(system, file.map_handle, fork[start : start + size])
    return file.map_handle
