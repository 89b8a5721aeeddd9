"""Handles and their blocks: what the Memory Manager, the loader and every tool set allocate from.

A block moves only when it is resized, so an address stays good across other allocations.
"""

import bisect
import enum
from collections.abc import Iterator
from dataclasses import dataclass, field

from machines.iigs.firmware.system import System, SystemData
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.records import Record, long, pointer, word

BANK = 0x10000
PAGE = 0x100
SYSTEM_OWNER = 0x4001  # the user ID of what tool sets allocate for themselves
FIRST_HANDLES = range(0xE11700, 0xE11B00)
HANDLES_AT_ONCE = 200
# What there is besides the banks from 2 up.
SPECIAL_MEMORY = (
    (0x000800, 0x00BC00),
    (0x010800, 0x01C000),
    (0xE02000, 0xE0C000),
    (0xE12000, 0xE1C000),
)
_ID_TYPE, _ID_AUXILIARY, _ID_MAIN = 0xF000, 0x0F00, 0x00FF


class Attribute(enum.IntEnum):
    FIXED_BANK = 0x0001
    FIXED_ADDRESS = 0x0002
    PAGE_ALIGNED = 0x0004
    NO_SPECIAL = 0x0008
    NO_CROSSING = 0x0010
    PURGE_LEVEL = 0x0300
    BANK_ALIGNED = 0x2000  # unused by Apple; the loader needs it
    FIXED = 0x4000
    LOCKED = 0x8000


DIRECT_PAGE = Attribute.LOCKED | Attribute.FIXED | Attribute.PAGE_ALIGNED | Attribute.FIXED_BANK
PERMANENT = Attribute.LOCKED | Attribute.FIXED | Attribute.NO_SPECIAL | Attribute.NO_CROSSING


class Error(enum.IntEnum):
    MEMORY = 0x0201
    EMPTY = 0x0202
    NOT_EMPTY = 0x0203
    LOCK = 0x0204
    PURGE = 0x0205
    HANDLE = 0x0206
    ID = 0x0207
    ATTRIBUTE = 0x0208
    NO_MORE_IDS = 0x030B


class Master(Record):
    """What a handle points to. Programs lock blocks by writing here."""

    address = pointer()
    attributes = word()
    owner = word()
    size = long()
    previous = pointer()
    following = pointer()


@dataclass
class Heap(SystemData):
    gaps: list[tuple[int, int]] = field(default_factory=list)  # sorted, as (start, end)
    blocks: dict[int, tuple[int, int]] = field(default_factory=dict)  # (0, 0) for an empty handle
    spare_handles: list[int] = field(default_factory=list)
    user_ids: set[int] = field(default_factory=set)


def start(system: System) -> None:
    heap = system.data(Heap)
    heap.gaps = sorted([*SPECIAL_MEMORY, (2 * BANK, max(system.machine.board.ram_banks, 2) * BANK)])
    heap.spare_handles = list(FIRST_HANDLES[: -Master.SIZE : Master.SIZE])[::-1]
    heap.user_ids = {SYSTEM_OWNER}


# User IDs


def new_user_id(system: System, kind: int) -> int:
    used = system.data(Heap).user_ids
    for main in range(1, _ID_MAIN + 1):
        if (number := kind & _ID_TYPE | main) not in used:
            used.add(number)
            return number | kind & _ID_AUXILIARY
    raise CallError(Error.NO_MORE_IDS)


def main_id(user_id: int) -> int:
    return user_id & ~_ID_AUXILIARY


def owned_by(system: System, user_id: int) -> list[Master]:
    """A field of the ID that is zero matches any."""
    if not user_id & _ID_TYPE:
        raise CallError(Error.ID)
    mask = sum(part for part in (_ID_TYPE, _ID_AUXILIARY, _ID_MAIN) if user_id & part)
    masters = (system.view(Master, handle) for handle in system.data(Heap).blocks)
    return [master for master in masters if master.owner & mask == user_id]


# Free space


def _is_special(address: int) -> bool:
    return not 2 <= address >> 16 < 0xE0


def _place_in(start: int, end: int, size: int, attributes: int) -> int | None:
    """What can't move goes low and the rest high, so that both leave the middle free."""
    unit = PAGE if attributes & Attribute.PAGE_ALIGNED else 1
    unit = BANK if attributes & Attribute.BANK_ALIGNED else unit
    is_confined = attributes & Attribute.NO_CROSSING and size <= BANK
    if attributes & Attribute.FIXED:
        place = start + -start % unit
        if is_confined and place % BANK + size > BANK:
            place += -place % BANK
    else:
        place = (end - size) & -unit
        if is_confined and place % BANK + size > BANK:
            place = (place + -place % BANK - size) & -unit
    return place if start <= place <= end - size else None


def _candidates(heap: Heap, size: int, attributes: int, location: int) -> Iterator[int | None]:
    if attributes & Attribute.FIXED_ADDRESS:
        yield from (location for low, high in heap.gaps if low <= location <= high - size)
        return
    gaps = heap.gaps if attributes & Attribute.FIXED else heap.gaps[::-1]
    if attributes & Attribute.FIXED_BANK:
        bank = location & -BANK
        for low, high in gaps:
            yield _place_in(max(low, bank), min(high, bank + BANK), size, attributes)
        return
    # Special memory is scarce, so it comes last.
    for special in (False,) if attributes & Attribute.NO_SPECIAL else (False, True):
        for low, high in gaps:
            if high - low >= size and _is_special(low) == special:
                yield _place_in(low, high, size, attributes)


def _claim(heap: Heap, size: int, attributes: int, location: int = 0) -> int | None:
    place = next(filter(None, _candidates(heap, size, attributes, location)), None)
    if place is not None:
        index = bisect.bisect_right(heap.gaps, (place, 1 << 32)) - 1
        low, high = heap.gaps[index]
        rest = ((low, place), (place + size, high))
        heap.gaps[index : index + 1] = [gap for gap in rest if gap[0] < gap[1]]
    return place


def _release(heap: Heap, address: int, size: int) -> None:
    if not size:
        return
    first = last = bisect.bisect_left(heap.gaps, (address, 0))
    low, high = address, address + size
    if first and heap.gaps[first - 1][1] == low:
        first -= 1
        low = heap.gaps[first][0]
    if last < len(heap.gaps) and heap.gaps[last][0] == high:
        high = heap.gaps[last][1]
        last += 1
    heap.gaps[first:last] = [(low, high)]


def purgeable(system: System) -> list[Master]:
    """Those with the highest purge level first."""
    blocks = system.data(Heap).blocks
    masters = (system.view(Master, handle) for handle, (_, size) in blocks.items() if size)
    unlocked = [
        m
        for m in masters
        if 0 < m.attributes & (Attribute.LOCKED | Attribute.PURGE_LEVEL) < Attribute.LOCKED
    ]
    return sorted(unlocked, key=lambda master: -(master.attributes & Attribute.PURGE_LEVEL))


def _claim_or_purge(system: System, size: int, attributes: int, location: int) -> int:
    heap = system.data(Heap)
    place = _claim(heap, size, attributes, location)
    for master in purgeable(system) if place is None else ():
        purge(system, master)
        if place := _claim(heap, size, attributes, location):
            break
    if place is None:
        raise CallError(Error.MEMORY)
    return place


def _settle(system: System, master: Master, address: int, size: int) -> None:
    system.data(Heap).blocks[int(master)] = address, size
    master.address, master.size = address, size


# Handles


def is_handle(system: System, handle: int) -> bool:
    return handle in system.data(Heap).blocks


def master_of(system: System, handle: int) -> Master:
    if not is_handle(system, handle):
        raise CallError(Error.HANDLE)
    return system.view(Master, handle)


def new_handle(
    system: System, size: int, owner: int = SYSTEM_OWNER, attributes: int = 0, location: int = 0
) -> int:
    """The block keeps whatever memory held."""
    heap = system.data(Heap)
    if not heap.spare_handles:
        more = _claim_or_purge(system, HANDLES_AT_ONCE * Master.SIZE, PERMANENT, 0)
        heap.spare_handles = [more + n * Master.SIZE for n in reversed(range(HANDLES_AT_ONCE))]
    address = _claim_or_purge(system, size, attributes, location) if size else 0
    master = system.view(Master, heap.spare_handles.pop()).erase()
    master.attributes, master.owner = attributes & ~Attribute.BANK_ALIGNED, owner
    _settle(system, master, address, size)
    return int(master)


def store(system: System, content: bytes, owner: int = SYSTEM_OWNER, attributes: int = 0) -> int:
    """A new handle with that content."""
    handle = new_handle(system, len(content), owner, attributes or Attribute.NO_SPECIAL)
    system.memory.write(system.pointer(handle), content)
    return handle


def allocate(system: System, content: bytes | int, owner: int = SYSTEM_OWNER) -> int:
    """The address of a fixed block with that content, or that many zeros. See `free`."""
    return system.pointer(store(system, bytes(content), owner, PERMANENT))


def free(system: System, address: int) -> None:
    if handle := find_handle(system, address):
        dispose(system, handle)


def size_of(system: System, handle: int) -> int:
    return system.data(Heap).blocks[master_of(system, handle)][1]


def content_of(system: System, handle: int) -> bytes:
    return system.memory.read(system.pointer(handle), size_of(system, handle))


def set_content(system: System, handle: int, content: bytes) -> None:
    """Resizes the block, and moves it if it must, even if it is locked."""
    resize(system, handle, len(content), despite_lock=True)
    system.memory.write(system.pointer(handle), content)


def resize(system: System, handle: int, size: int, despite_lock: bool = False) -> None:
    heap, master = system.data(Heap), master_of(system, handle)
    (address, old), attributes = heap.blocks[handle], master.attributes
    if size <= old:
        _release(heap, address + size, old - size)
        _settle(system, master, address if size else 0, size)
        return
    crosses = attributes & Attribute.NO_CROSSING and address % BANK + size > BANK >= size
    if old and not crosses and _claim(heap, size - old, Attribute.FIXED_ADDRESS, address + old):
        _settle(system, master, address, size)
        return
    if old and attributes & (Attribute.LOCKED | Attribute.FIXED) and not despite_lock:
        raise CallError(Error.LOCK if attributes & Attribute.LOCKED else Error.MEMORY)
    master.attributes = attributes | Attribute.LOCKED  # lest it be purged to make room for itself
    try:
        moved = _claim_or_purge(system, size, attributes, address)
    finally:
        master.attributes = attributes
    system.memory.write(moved, system.memory.read(address, old))
    _release(heap, address, old)
    _settle(system, master, moved, size)


def refill(system: System, handle: int, size: int, attributes: int, location: int) -> None:
    """Give an empty handle a block again."""
    master = master_of(system, handle)
    if size_of(system, handle):
        raise CallError(Error.NOT_EMPTY)
    _settle(
        system, master, _claim_or_purge(system, size, attributes, location) if size else 0, size
    )
    master.attributes = attributes


def purge(system: System, handle: int) -> None:
    """The master keeps its size, for RestoreHandle."""
    heap, master = system.data(Heap), master_of(system, handle)
    _release(heap, *heap.blocks[handle])
    heap.blocks[int(handle)], master.address = (0, 0), 0


def dispose(system: System, handle: int) -> None:
    """The master is left as it is: programs do read through a handle just disposed of."""
    heap = system.data(Heap)
    _release(heap, *heap.blocks.pop(master_of(system, handle)))
    heap.spare_handles.append(int(handle))


def dispose_all(system: System, user_id: int) -> None:
    for master in owned_by(system, user_id):
        dispose(system, master)


def find_handle(system: System, address: int) -> int:
    blocks = system.data(Heap).blocks.items()
    return next((handle for handle, (low, size) in blocks if low <= address < low + size), 0)
