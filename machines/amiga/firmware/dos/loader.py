"""LoadSeg. A segment is a size, a BCPL link to the next, and a hunk."""

import contextlib

from machines.amiga.firmware.calls import D1, D2, D3, DOS, OutOfMemory
from machines.amiga.firmware.dos import files, names
from machines.amiga.firmware.dos.errors import FAILURES, call
from machines.amiga.firmware.dos.structures import BCPL, TRUE, DosError, Problem
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import LONGEST_LIST, Memf
from machines.amiga.firmware.state import OpenFile, Place
from machines.amiga.firmware.system import System
from machines.formats import hunk

LINK = 4
# An overlaid program starts with a branch, this mark, and four words for the loader to fill in.
OVERLAY_MARK, OVERLAY_MARK_OFFSET = 0xABCD, 8
BYTE_CYCLES = 2


def _note_symbols(system: System, part: hunk.Hunk, start: int) -> None:
    """Those of a program that has ended stay, until another is loaded over them."""
    room, known = range(start, start + part.size), system.data.symbols
    system.data.symbols = {name: at for name, at in known.items() if at not in room}
    system.data.symbols |= {name: start + at for name, at in part.symbols.items()}


def _place(system: System, program: hunk.Program, earlier: list[int]) -> list[int]:
    """Each hunk's segment, in memory and linked. `earlier` are those that an overlay refers to."""
    links: list[int] = []
    try:
        for part in program.hunks:
            kind = Memf.CHIP if part.needs_chip else Memf.ANY
            links.append(allocation.vector(system, LINK + part.size, kind))
    except OutOfMemory:
        for link in links:
            allocation.FreeVec(system, link)
        raise DosError(Problem.NO_FREE_STORE) from None
    addresses = [link + LINK for link in earlier + links]
    for part, link, following in zip(program.hunks, links, [*links[1:], 0], strict=True):
        system.write(link, (following >> BCPL).to_bytes(LINK) + part.relocated(addresses))
        _note_symbols(system, part, link + LINK)
        system.spend(len(part.data) * BYTE_CYCLES)
    return links


def load(system: System, place: Place) -> int:
    content = names.content_at(system, place)
    if not content.startswith(hunk.SIGNATURE):
        raise DosError(Problem.FILE_NOT_OBJECT)
    program = hunk.parse(content)
    links = _place(system, program, [0] * program.first)
    if program.overlay_table is not None:
        table = b"".join((link >> BCPL).to_bytes(4) for link in links)
        hunks = allocation.new_bytes(system, table.ljust(4 * program.table_size + 4, b"\0"))
        handle = files.new_handle(system, OpenFile(place, position=program.end))
        words = handle, allocation.new_bytes(system, program.overlay_table), hunks >> BCPL, 0
        mark = links[0] + OVERLAY_MARK_OFFSET
        if system.long(mark) == OVERLAY_MARK:
            system.write(mark + 4, b"".join(word.to_bytes(4) for word in words))
    return links[0] >> BCPL


def _load_overlay(system: System, table: int, handle: int) -> int:
    file = files.file_of(system, handle)
    program = hunk.parse(bytes(files.content_of(system, file)), file.position)
    earlier = [system.long(table + 4 * number) << BCPL for number in range(program.first)]
    links = _place(system, program, earlier)
    for number, link in enumerate(links, program.first):
        system.set_long(table + 4 * number, link >> BCPL)
    if earlier:
        system.set_long(earlier[-1], links[0] >> BCPL)
    file.position = program.end
    return links[0] >> BCPL


@call(-150, cycles=10_000)
def LoadSeg(system: System, name: D1[int], hunk_table: D2[int], handle: D3[int]) -> int:
    """With no name, the next node of an overlaid program."""
    if not name:
        return _load_overlay(system, hunk_table << BCPL, handle)
    return load(system, names.resolve(system, system.string(name)))


def links_of(system: System, segments: int) -> list[int]:
    links: list[int] = []
    while segments and len(links) < LONGEST_LIST:
        links.append(segments << BCPL)
        segments = system.long(segments << BCPL)
    return links


@DOS.call(-156, cycles=1000)
def UnLoadSeg(system: System, segments: D1[int]) -> int:
    for link in links_of(system, segments):
        allocation.FreeVec(system, link)
    return TRUE


def load_quietly(system: System, name: str) -> int:
    with contextlib.suppress(*FAILURES):
        return load(system, names.resolve(system, name))
    return 0


def load_module(system: System, folder: str, name: str) -> int:
    """A library or device: from its assign, or from beside the program."""
    beside = f"PROGDIR:{name}", f"PROGDIR:{folder.removesuffix(':')}/{name}", name
    paths = [name] if ":" in name else [folder + name, *beside]
    return next(filter(None, (load_quietly(system, path) for path in paths)), 0)
