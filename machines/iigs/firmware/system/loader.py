"""Puts an OMF load file in memory. Dynamic segments are loaded at once, since there is room."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, field

from machines.core.errors import Unimplemented
from machines.core.steps import Step
from machines.formats.apple import omf
from machines.formats.apple.omf import Kind, Relocation, Segment
from machines.iigs.firmware.system import System, SystemData, heap
from machines.iigs.firmware.system.calling import CallError, call_guest
from machines.iigs.firmware.system.heap import Attribute
from machines.iigs.firmware.system.interrupts import JUMP_LONG

EXPRESS_LOAD = "~expressload"
JUMP_TO_SUBROUTINE_LONG = 0x22
_JUMP_TABLE_HEADER = 8
_JUMP_ENTRY = struct.Struct("<HHHII")  # user ID, file, segment, offset, and a JSL or JML


@dataclass
class LoadedSegment:
    number: int = 0
    name: str = ""
    kind: int = 0  # with its attributes
    handle: int = 0
    address: int = 0


@dataclass
class Program:
    user_id: int = 0
    path: tuple[str, ...] = ()
    segments: list[LoadedSegment] = field(default_factory=list)
    # ExpressLoad's numbers, by the linker's less one.
    renumbering: list[int] = field(default_factory=list)
    entry: int = 0
    direct_page: int = 0
    direct_page_size: int = 0
    path_text: int = 0  # in guest memory, once asked for


@dataclass
class Programs(SystemData):
    loaded: dict[int, Program] = field(default_factory=dict)  # by user ID


def _attributes(segment: Segment, avoid_special: bool) -> int:
    attributes = Attribute.LOCKED | Attribute.FIXED
    if segment.kind == Kind.DIRECT_PAGE:
        return heap.DIRECT_PAGE
    if segment.attributes & omf.Attribute.ABSOLUTE_BANK or segment.kind == Kind.ABSOLUTE_BANK:
        return attributes | Attribute.FIXED_BANK
    if segment.origin:
        return attributes | Attribute.FIXED_ADDRESS
    if avoid_special or segment.attributes & omf.Attribute.NO_SPECIAL_MEMORY:
        attributes |= Attribute.NO_SPECIAL
    if segment.alignment:
        attributes |= (
            Attribute.BANK_ALIGNED if segment.alignment > heap.PAGE else Attribute.PAGE_ALIGNED
        )
    return attributes | (Attribute.NO_CROSSING if segment.bank_size else 0)


def _renumbering(express: Segment) -> list[int]:
    """After a reserved long word: the last index, eight bytes for each segment, then the list."""
    image = express.content[0]
    count = int.from_bytes(image[4:6], "little") + 1
    numbers = image[6 + 8 * count :][: 2 * count]
    return [number for (number,) in struct.iter_unpack("<H", numbers[: len(numbers) & -2])]


def load(
    system: System, content: bytes, user_id: int, path: tuple[str, ...], avoid_special: bool = False
) -> tuple[Program, list[Step]]:
    """Also the steps that run its initialization segments. A damaged file raises BadFile."""
    segments = omf.segments(content)
    omf.check(segments)
    program, wanted = Program(user_id, path), []
    for segment in segments:
        if segment.name.lower() in (EXPRESS_LOAD, EXPRESS_LOAD[1:]):
            program.renumbering = _renumbering(segment)
        elif not segment.attributes & omf.Attribute.SKIP and segment.kind != Kind.PATHNAME:
            wanted.append(segment)
    _allocate(system, program, wanted, avoid_special)
    addresses = {placed.number: placed.address for placed in program.segments}

    def address_of(relocation: Relocation) -> int:
        return addresses.get(relocation.segment, 0) if relocation.file == 1 else 0

    initializers = []
    for segment in (segment for segment in wanted if segment.number in addresses):
        address, image = addresses[segment.number], segment.relocated(address_of)
        if segment.kind == Kind.JUMP_TABLE:
            image = _linked(system, image, user_id, addresses)
        elif segment.kind == Kind.DIRECT_PAGE:
            program.direct_page, program.direct_page_size = address, len(image)
        elif segment.kind == Kind.INITIALIZATION:
            initializers.append(call_guest(address + segment.entry, a=user_id))
        elif segment.is_static and not program.entry:
            program.entry = address + segment.entry
        system.memory.write(address, image)
    system.data(Programs).loaded.setdefault(user_id, program)
    return program, initializers


def _allocate(
    system: System, program: Program, segments: list[Segment], avoid_special: bool
) -> None:
    for segment in sorted(segments, key=lambda each: (not each.is_static, not each.origin)):
        size, attributes = len(segment.content[0]), _attributes(segment, avoid_special)
        try:
            handle = heap.new_handle(system, size, program.user_id, attributes, segment.origin)
        except CallError:
            if not segment.is_static:
                continue  # it is named if it is ever called
            for placed in program.segments:
                heap.dispose(system, placed.handle)
            raise
        kind = segment.kind | int(segment.attributes)
        program.segments.append(
            LoadedSegment(segment.number, segment.name, kind, handle, system.pointer(handle))
        )


def _linked(system: System, table: bytes, user_id: int, addresses: Mapping[int, int]) -> bytes:
    linked = bytearray(table)
    for place in range(_JUMP_TABLE_HEADER, len(table) - _JUMP_ENTRY.size + 1, _JUMP_ENTRY.size):
        _, file, number, offset, _ = _JUMP_ENTRY.unpack_from(table, place)
        if file == 1 and number in addresses:
            jump = (addresses[number] + offset & 0xFFFFFF) << 8 | JUMP_LONG
        else:
            jump = system.machine.labels["load_segment"] << 8 | JUMP_TO_SUBROUTINE_LONG
        if file:
            _JUMP_ENTRY.pack_into(linked, place, user_id, file, number, offset, jump)
    return bytes(linked)


def unload(system: System, user_id: int) -> None:
    heap.dispose_all(system, heap.main_id(user_id))
    system.data(Programs).loaded.pop(user_id, None)
    system.data(heap.Heap).user_ids.discard(heap.main_id(user_id))


def serve(system: System, trap: int) -> None:
    raise Unimplemented("calling a run-time library or an overlay segment")


def symbols(system: System) -> dict[str, int]:
    found: dict[str, int] = {}
    for program in system.peek_data(Programs).loaded.values():
        name = program.path[-1] if program.path else f"id{program.user_id:04x}"
        found |= {
            f"{name}.{s.name or s.number}".replace(" ", "_"): s.address for s in program.segments
        }
    return found


def sections(system: System) -> list[int]:
    """Of the first program that is in memory, in the order of its segments."""
    programs = list(system.peek_data(Programs).loaded.values())[:1]
    return [
        s.address for program in programs for s in sorted(program.segments, key=lambda s: s.number)
    ]
