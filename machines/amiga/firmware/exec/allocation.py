"""exec's memory. The free lists are in guest memory, first fit, since programs walk them."""

from typing import TypeVar

from machines.amiga.firmware.calls import A0, A1, D0, D1, D2, EXEC, Byte, OutOfMemory
from machines.amiga.firmware.exec.structures import (
    MemChunk,
    MemEntry,
    Memf,
    MemHeader,
    MemList,
    MinList,
    MinNode,
    NodeType,
    chain,
)
from machines.amiga.firmware.memory import ADDRESS_MASK, encoded
from machines.amiga.firmware.system import System
from machines.core.structures import Number, Structure

S = TypeVar("S", bound=Structure)

GRAIN = MemChunk.SIZE
KINDS = Memf.CHIP | Memf.FAST
ENTRY_FAILED = 1 << 31
CLEARING_CYCLES, COPYING_CYCLES = 3, 5  # for each byte


def _rounded(size: int) -> int:
    return size + GRAIN - 1 & -GRAIN


def _chunks(system: System, header: MemHeader) -> list[tuple[MemChunk, MemChunk]]:
    """Each free chunk, after whatever links to it."""
    chunks = list(chain(header.first, "following"))
    return list(zip([MemChunk(system, header.address_of("first")), *chunks], chunks, strict=False))


def _carve(
    system: System, header: MemHeader, link: MemChunk, chunk: MemChunk, start: int, size: int
) -> int:
    following, end = int(chunk.following), chunk + chunk.size
    if start + size < end:
        following = MemChunk(system, start + size).set(following=following, size=end - start - size)
    if start > chunk:
        chunk.set(following=following, size=start - chunk)
    else:
        link.following = following
    header.free -= size
    return start


def _take(system: System, header: MemHeader, size: int, from_top: bool = False) -> int:
    size = _rounded(size)
    for link, chunk in _chunks(system, header)[:: -1 if from_top else 1]:
        if 0 < size <= chunk.size:
            return _carve(system, header, link, chunk, chunk + from_top * (chunk.size - size), size)
    return 0


def _headers(system: System, requirements: int) -> list[MemHeader]:
    headers = system.exec.memory.nodes(MemHeader)
    return [header for header in headers if not requirements & KINDS & ~header.attributes]


def _header_at(system: System, address: int) -> MemHeader | None:
    headers = _headers(system, Memf.ANY)
    return next((header for header in headers if header.lower <= address < header.upper), None)


@EXEC.call(-186)
def Allocate(system: System, header: A0[MemHeader], size: D0[int]) -> int:
    return _take(system, header, size)


@EXEC.call(-192)
def Deallocate(system: System, header: A0[MemHeader], address: A1[int], size: D0[int]) -> None:
    start, end = address & -GRAIN, _rounded(address + size)
    link = MemChunk(system, header.address_of("first"))
    before = [chunk for chunk in chain(header.first, "following") if chunk <= start][-1:]
    link = before[0] if before else link
    after = link.following
    if not size or (before and link + link.size > start) or (after and end > after):
        return  # freed twice, which many programs get away with
    header.free += end - start
    if after == end:
        end, after = end + after.size, after.following
    if before and link + link.size == start:
        link.set(following=after, size=end - link)
    else:
        link.following = MemChunk(system, start).set(following=after, size=end - start)


@EXEC.call(-198, cycles=500)
def AllocMem(system: System, size: D0[int], requirements: D1[int]) -> int:
    for header in _headers(system, requirements):
        if address := _take(system, header, size, bool(requirements & Memf.REVERSE)):
            if requirements & Memf.CLEAR:
                system.write(address, bytes(_rounded(size)))
                system.spend(size * CLEARING_CYCLES)
            return address
    return 0


@EXEC.call(-204, cycles=500)
def AllocAbs(system: System, size: D0[int], address: A1[int]) -> int:
    start, end = address & -GRAIN, _rounded(address + size)
    if header := _header_at(system, start):
        for link, chunk in _chunks(system, header):
            if chunk <= start < end <= chunk + chunk.size:
                return _carve(system, header, link, chunk, start, end - start)
    return 0


@EXEC.call(-210, cycles=400)
def FreeMem(system: System, address: A1[int], size: D0[int]) -> None:
    address &= ADDRESS_MASK
    header = _header_at(system, address)
    if header and address + size <= header.upper:
        Deallocate(system, header, address, size)


@EXEC.call(-216)
def AvailMem(system: System, requirements: D1[int]) -> int:
    headers = _headers(system, requirements)
    if requirements & Memf.LARGEST:
        sizes = (chunk.size for header in headers for chunk in chain(header.first, "following"))
        return max(sizes, default=0)
    if requirements & Memf.TOTAL:
        return sum(header.upper - header.lower for header in headers)
    return sum(header.free for header in headers)


@EXEC.call(-222)
def AllocEntry(system: System, wanted: A0[MemList]) -> int:
    given = MemList(system, allocate(system, MemList.SIZE + wanted.count * MemEntry.SIZE))
    given.count = wanted.count
    for request, entry in zip(wanted.entries(), given.entries(), strict=True):
        entry.set(address=AllocMem(system, request.size, request.address), size=request.size)
        if request.size and not entry.address:
            FreeEntry(system, given)
            return ENTRY_FAILED | request.address
    return given


@EXEC.call(-228)
def FreeEntry(system: System, given: A0[MemList]) -> None:
    blocks = [(entry.address, entry.size) for entry in given.entries()]
    for address, size in [*blocks, (given, MemList.SIZE + len(blocks) * MemEntry.SIZE)]:
        FreeMem(system, address, size)


@EXEC.call(-534)
def TypeOfMem(system: System, address: A1[int]) -> int:
    header = _header_at(system, address)
    return header.attributes if header else 0


@EXEC.call(-618)
def AddMemList(
    system: System,
    size: D0[int],
    attributes: D1[int],
    priority: D2[Byte],
    header: A0[MemHeader],
    name: A1[int],
) -> None:
    lower, upper = _rounded(header + MemHeader.SIZE), header + size & -GRAIN
    MemChunk(system, lower).set(following=0, size=upper - lower)
    header.set(type=NodeType.MEMORY, priority=priority, name=name, attributes=attributes)
    header.set(first=lower, lower=lower, upper=upper, free=upper - lower)
    system.exec.memory.enqueue(header)


@EXEC.call(-630, name="CopyMemQuick")
@EXEC.call(-624)
def CopyMem(system: System, source: A0[int], target: A1[int], size: D0[int]) -> None:
    data = system.read(source, size)
    system.write(target, data)
    system.spend(len(data) * COPYING_CYCLES)


@EXEC.call(-684, cycles=500)
def AllocVec(system: System, size: D0[int], requirements: D1[int]) -> int:
    address = size and AllocMem(system, size + 4, requirements)
    if address:
        system.set_long(address, size + 4)
    return address and address + 4


@EXEC.call(-690, cycles=400)
def FreeVec(system: System, address: A1[int]) -> None:
    if address:
        FreeMem(system, address - 4, system.long(address - 4))


class Pool(MinList):
    requirements = Number("I")


@EXEC.call(-696)
def CreatePool(system: System, requirements: D0[int]) -> int:
    pool = new(system, Pool).set(requirements=requirements)
    pool.clear()
    return pool


@EXEC.call(-702)
def DeletePool(system: System, pool: A0[Pool]) -> None:
    if pool:
        for block in pool.nodes(MinNode):
            FreeVec(system, block)
        dispose(system, pool)


@EXEC.call(-708)
def AllocPooled(system: System, pool: A0[Pool], size: D0[int]) -> int:
    block = MinNode(system, vector(system, MinNode.SIZE + size, pool.requirements))
    pool.append(block)
    return block + MinNode.SIZE


@EXEC.call(-714)
def FreePooled(system: System, pool: A0[Pool], address: A1[int]) -> None:
    if address:
        MinNode(system, address - MinNode.SIZE).remove()
        FreeVec(system, address - MinNode.SIZE)


# For the firmware's own use: cleared, and OutOfMemory in place of a null.


def allocate(system: System, size: int, requirements: int = Memf.ANY) -> int:
    if address := AllocMem(system, size, requirements):
        system.write(address, bytes(size))
        return address
    raise OutOfMemory


def vector(system: System, size: int, requirements: int = Memf.ANY) -> int:
    """Memory for FreeVec."""
    address = allocate(system, size + 4, requirements)
    system.set_long(address, size + 4)
    return address + 4


def new(system: System, kind: type[S], requirements: int = Memf.ANY) -> S:
    return kind(system, allocate(system, kind.SIZE, requirements))


def dispose(system: System, structure: Structure) -> None:
    if structure:
        FreeMem(system, structure, structure.SIZE)


def new_bytes(system: System, data: bytes, requirements: int = Memf.ANY) -> int:
    """Memory for FreeVec."""
    address = vector(system, len(data), requirements)
    system.write(address, data)
    return address


def new_string(system: System, text: str) -> int:
    return new_bytes(system, encoded(text) + b"\0")
