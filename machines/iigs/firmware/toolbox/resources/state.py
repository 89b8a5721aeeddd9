"""Open resource files, and the order in which they are searched."""

import enum
from dataclasses import dataclass, field

from machines.core.errors import BadFile
from machines.formats.apple import resources
from machines.iigs.firmware.system import service
from machines.iigs.firmware.toolbox.calls import CallError, System, SystemData

SYSTEM_FILE = 0x0001
SYSTEM_APPLICATION = 0x401E
ALL_FILES = 0xFFFF


class Error(enum.IntEnum):
    FORK_USED = 0x1E01
    BAD_FORMAT = 0x1E02
    NO_CONVERTER = 0x1E03
    NO_CURRENT_FILE = 0x1E04
    DUPLICATE_ID = 0x1E05
    NOT_FOUND = 0x1E06
    FILE_NOT_FOUND = 0x1E07
    BAD_APPLICATION = 0x1E08
    NO_UNIQUE_ID = 0x1E09
    INDEX_RANGE = 0x1E0A
    HAS_CHANGED = 0x1E0C
    NAME_NOT_FOUND = 0x1E10
    INVALID_TYPE_OR_ID = 0x1E13


class Attribute(enum.IntEnum):
    MEMORY = 0xC31C  # those that the Memory Manager gets
    CHANGED = 0x0020
    PRELOAD = 0x0040
    PROTECTED = 0x0080
    CONVERTER = 0x0800


@dataclass
class Item:
    attributes: int = 0
    offset: int = 0
    size: int = 0
    handle: int = 0


@dataclass
class ResourceFile:
    number: int = 0
    reference: int = 0  # GS/OS's
    items: dict[tuple[int, int], Item] = field(default_factory=dict)  # by type and ID
    has_changed: bool = False
    map_handle: int = 0


def items_of(fork: bytes) -> dict[tuple[int, int], Item]:
    try:
        references = resources.references(fork) if resources.is_iigs_fork(fork) else None
    except BadFile:
        references = None
    if references is None:
        raise CallError(Error.BAD_FORMAT)
    return {
        (r.type, r.id): Item(r.attributes & ~Attribute.CHANGED, r.offset, r.size)
        for r in references
    }


def system_fork() -> bytes:
    fork: bytes = service("toolbox.resources.system_file").fork()  # QuickDraw imports this package
    return fork


def _system_file() -> ResourceFile:
    return ResourceFile(SYSTEM_FILE, items=items_of(system_fork()))


@dataclass
class Application:
    files: list[ResourceFile] = field(default_factory=list)  # the latest first
    current: int = SYSTEM_FILE
    depth: int = ALL_FILES
    loads: bool = True
    converters: dict[int, int] = field(default_factory=dict)


@dataclass
class Resources(SystemData):
    applications: dict[int, Application] = field(default_factory=dict)
    current: int = SYSTEM_APPLICATION
    system_file: ResourceFile = field(default_factory=_system_file)


def application(system: System) -> Application:
    state = system.data(Resources)
    return state.applications.setdefault(state.current, Application())


def file_numbered(system: System, number: int) -> ResourceFile:
    """Zero is the current one."""
    owner = application(system)
    for file in (*owner.files, system.data(Resources).system_file):
        if file.number == (number or owner.current):
            return file
    raise CallError(Error.FILE_NOT_FOUND)


def search_path(system: System) -> list[ResourceFile]:
    owner = application(system)
    numbers = [file.number for file in owner.files]
    first = numbers.index(owner.current) if owner.current in numbers else len(numbers)
    return [*owner.files[first:], system.data(Resources).system_file][: owner.depth]
