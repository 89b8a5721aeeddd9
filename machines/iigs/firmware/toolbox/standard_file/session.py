"""What a Standard File dialog is about while it is up, and the files that it lists."""

import enum
import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from machines.core.errors import BadFile
from machines.formats.apple import prodos
from machines.formats.apple.files import Access, Entry, FileType, Info
from machines.formats.apple.prodos_storage import Extent
from machines.iigs.firmware.system import heap, layouts, open_files, parameters, paths
from machines.iigs.firmware.system.records import Raw, Record, word
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Outcome,
    System,
    SystemData,
    call_guest,
    step,
)
from machines.iigs.firmware.toolbox.quickdraw import RectField

_DIRECTORY_ENTRY = layouts.GSOS[0x201C].fields
_TYPE = struct.Struct("<HHI")
_ANY_AUX_TYPE, _ANY_TYPE, _DIMMED = 0x8000, 0x4000, 0x2000


class Purpose(enum.IntEnum):
    GET = 0
    GET_SEVERAL = 1
    PUT = 2


class Verdict(enum.IntEnum):
    """A filter procedure's."""

    HIDE = 0
    DIM = 1
    SHOW = 2


class Row(NamedTuple):
    name: str
    file_type: int
    aux_type: int
    is_enabled: bool

    @property
    def is_folder(self) -> bool:
        return self.file_type == FileType.DIR


class Scratch(Record):
    """Guest memory for what the dialog passes to other code."""

    hit = word()
    rect = RectField()
    prompt = Raw(256)
    text = Raw(256)
    entry = Raw(80)
    name_buffer = Raw(260)


@dataclass
class Session(SystemData):
    purpose: int = Purpose.GET
    is_old: bool = False  # a call of ProDOS 16's time, with its records
    reply: int = 0
    filter: int = 0
    types: int = 0
    hook: int = 0
    item_draw: int = 0
    longest_name: int = 32
    scratch: int = 0
    saved_port: int = 0
    dialog: int = 0
    list_control: int = 0
    members: int = 0  # a handle
    path_box: tuple[int, ...] = ()
    free_box: tuple[int, ...] = ()
    folder: tuple[str, ...] = ()  # none while volumes are listed
    rows: list[tuple[str, int, int, bool]] = field(default_factory=list)
    dimmed: dict[int, bool] = field(default_factory=dict)  # buttons, as last set
    needs_scan: bool = False
    texts: list[int] = field(default_factory=list)  # addresses to free afterwards
    last_click: tuple[int, int] = (0, 0)  # its tick and row


@dataclass
class Preferences(SystemData):
    shows_invisible: bool = False


def scratch_of(system: System) -> Scratch:
    return system.view(Scratch, system.data(Session).scratch)


def rows_of(system: System) -> list[Row]:
    return [Row(*row) for row in system.data(Session).rows]


def _entries(system: System, folder: tuple[str, ...]) -> list[Entry] | None:
    if not folder:
        volumes = [device.volume for device in system.volumes.devices() if device.volume]
        return [Entry(volume.name, Info(FileType.DIR), is_folder=True) for volume in volumes]
    try:
        place = paths.place_of(system, folder)
        return place.volume.entries(place.path) if place.entry.is_folder else None
    except (CallError, BadFile):
        return None


def _by_type(system: System, info: Info) -> int:
    session, memory = system.data(Session), system.memory
    count = session.types and (memory.byte if session.is_old else memory.word)(session.types)
    if not count:
        return Verdict.SHOW
    if session.is_old:
        return (
            Verdict.SHOW
            if info.file_type in memory.read(session.types + 1, count)
            else Verdict.HIDE
        )
    for flags, file_type, aux_type in _TYPE.iter_unpack(
        memory.read(session.types + 2, count * _TYPE.size)
    ):
        if (flags & _ANY_TYPE or file_type == info.file_type) and (
            flags & _ANY_AUX_TYPE or aux_type == info.aux_type
        ):
            return Verdict.DIM if flags & _DIMMED else Verdict.SHOW
    return Verdict.HIDE


@step
def scan(system: System) -> Outcome:
    """Fills the session's rows. A folder that has gone gives way to the one above it."""
    session = system.data(Session)
    while (entries := _entries(system, session.folder)) is None:
        session.folder = session.folder[:-1]
    session.rows, session.needs_scan, steps = [], False, []
    shows_invisible = system.data(Preferences).shows_invisible
    for entry in (
        sorted(entries, key=lambda entry: entry.name.upper()) if session.folder else entries
    ):
        verdict = Verdict.SHOW if entry.is_folder else _by_type(system, entry.info)
        if verdict == Verdict.HIDE or (
            entry.info.access & Access.INVISIBLE and not shows_invisible
        ):
            continue
        is_enabled = entry.is_folder or (verdict == Verdict.SHOW and session.purpose != Purpose.PUT)
        row = Row(entry.name, entry.info.file_type, entry.info.aux_type, is_enabled)
        if session.filter and not entry.is_folder:
            steps += [_ask_filter(entry.name), _add(row, RESULT)]
        else:
            steps.append(_add(row, Verdict.SHOW))
    return steps


@step
def _ask_filter(system: System, name: str) -> Outcome:
    """It is shown the file as ProDOS's directory has it, or as GetDirEntry gives it."""
    session, scratch = system.data(Session), scratch_of(system)
    entry, address = (
        paths.place_of(system, (*session.folder, name)).entry,
        scratch.address_of("entry"),
    )
    described = open_files.describe_entry(entry)
    if session.is_old:
        extent = Extent(described["storage"], 0, entry.blocks, entry.size & 0xFFFFFF)
        scratch.entry = prodos.pack_entry(name[: prodos.LONGEST_NAME], entry.info, extent, 0)
    else:
        count, buffer = (
            len(parameters.fields_of(_DIRECTORY_ENTRY)),
            scratch.address_of("name_buffer"),
        )
        scratch.entry = struct.pack("<H8xI", count, buffer)
        system.memory.set_word(buffer, len(scratch.name_buffer))
        described |= open_files.describe_listing(entry)
        parameters.store(system, _DIRECTORY_ENTRY, address + 2, count, described)
    return call_guest(session.filter, "l", address, returns="w")


@step
def _add(system: System, row: Row, verdict: int) -> None:
    if verdict != Verdict.HIDE:
        is_enabled = bool(row.is_enabled) and verdict != Verdict.DIM
        system.data(Session).rows.append((row.name, row.file_type, row.aux_type, is_enabled))


def begin(system: System, purpose: int, reply: int, prompt: bytes, **fields: int) -> Session:
    system.forget(Session)
    session = system.data(Session)
    vars(session).update(fields, purpose=int(purpose), reply=reply)
    session.scratch = heap.allocate(system, Scratch.SIZE)
    session.members = heap.store(system, b"")
    system.set_pascal_string(scratch_of(system).address_of("prompt"), prompt)
    first, second = (0, 8) if session.is_old else (8, 0)
    session.folder = paths.prefix(system, first) or paths.prefix(system, second)
    return session
