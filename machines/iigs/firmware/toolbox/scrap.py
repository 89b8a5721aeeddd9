"""The Scrap Manager: the clipboard, which stays in memory."""

import re
from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, long, pointer, word
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Later,
    Long,
    Pointer,
    System,
    SystemData,
    Word,
    give,
    tool,
)
from machines.iigs.firmware.toolbox.windows import alerts

TEXT = 0
OPEN_WINDOW = 0x8000
_SHOWN_AT_MOST = 200
BAD_TYPE = 0x1610
USUAL_PATH = b"*/System/Clipboard"


class ScrapInfo(Record):
    kind = word()
    size = long()
    handle = pointer()


@dataclass
class Scrap(SystemData):
    handles: dict[int, int] = field(default_factory=dict)  # by type
    count: int = 0
    path: int = 0


def content(system: System, kind: int) -> bytes:
    handle = system.data(Scrap).handles.get(kind)
    return heap.content_of(system, handle) if handle else b""


def append(system: System, kind: int, data: bytes) -> None:
    handles = system.data(Scrap).handles
    handles[kind] = handles.get(kind) or heap.store(system, b"")
    heap.set_content(system, handles[kind], content(system, kind) + data)


@tool(0x0916)
def unload_scrap(system: System) -> None:
    """There is room to keep it."""


@tool(0x0A16)
def load_scrap(system: System) -> None:
    """It never left."""


@tool(0x0B16)
def zero_scrap(system: System) -> None:
    scrap = system.data(Scrap)
    while scrap.handles:
        heap.dispose(system, scrap.handles.popitem()[1])
    scrap.count += 1


@tool(0x0C16, cycles=3000)
def put_scrap(system: System, size: Long, kind: Word, source: Pointer) -> None:
    append(system, kind, system.memory.read(source, size))


@tool(0x0D16, cycles=3000)
def get_scrap(system: System, handle: Handle, kind: Word) -> None:
    heap.set_content(system, handle, heap.content_of(system, get_scrap_handle(system, kind)))


@tool(0x0E16)
def get_scrap_handle(system: System, kind: Word) -> Handle:
    if kind not in system.data(Scrap).handles:
        raise CallError(BAD_TYPE)
    return system.data(Scrap).handles[kind]


@tool(0x0F16)
def get_scrap_size(system: System, kind: Word) -> Long:
    return heap.size_of(system, get_scrap_handle(system, kind))


@tool(0x1016)
def get_scrap_path(system: System) -> Pointer:
    scrap = system.data(Scrap)
    scrap.path = scrap.path or heap.allocate(system, bytes([len(USUAL_PATH)]) + USUAL_PATH)
    return scrap.path


@tool(0x1116)
def set_scrap_path(system: System, path: Pointer) -> None:
    system.data(Scrap).path = path


@tool(0x1216)
def get_scrap_count(system: System) -> Word:
    return system.data(Scrap).count


@tool(0x1316)
def get_scrap_state(system: System) -> bool:
    """Whether it is in memory."""
    return True


@tool(0x1416)
def get_ind_scrap(system: System, index: Word, info: ScrapInfo) -> None:
    kinds = list(system.data(Scrap).handles)
    if not 0 < index <= len(kinds):
        raise CallError(BAD_TYPE)
    kind = kinds[index - 1]
    info.set(kind=kind, size=get_scrap_size(system, kind), handle=get_scrap_handle(system, kind))


@tool(0x1516)
def show_clipboard(system: System, flags: Word, zoom_from: Pointer) -> Later[Pointer]:
    """The start of its text, in an alert. So no window is ever left open."""
    if not flags & OPEN_WINDOW:
        return 0
    text = re.sub(rb"[|*#^\0]", b" ", content(system, TEXT)[:_SHOWN_AT_MOST])
    return [alerts.show(b"60|%b|^OK" % (text or b"The clipboard has no text.")), give(0)]
