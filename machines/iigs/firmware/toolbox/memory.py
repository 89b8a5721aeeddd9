"""The Memory Manager's calls. system/heap.py does the work."""

from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.heap import Attribute, Error, Heap, Master
from machines.iigs.firmware.system.launcher import Running
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Later,
    Long,
    Outcome,
    Pointer,
    System,
    SystemData,
    Word,
    call_guest,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.queues import TASK_HEADER, add_task, remove_task
from machines.iigs.memory import ADDRESS_MASK

CYCLES_PER_BYTE = 7
SLOW_BANKS = 2
_PURGE_SHIFT = 8


@dataclass
class OutOfMemoryQueue(SystemData):
    tasks: list[int] = field(default_factory=list)


@tool(0x0202)
def mm_start_up(system: System) -> Word:
    """The ID is that of the block from which the call came, or else the application's."""
    handle = heap.find_handle(system, system.pointer(system.cpu.s + 1))
    user_id = heap.master_of(system, handle).owner if handle else system.data(Running).user_id
    if not user_id:
        raise CallError(Error.ID)
    return user_id


@tool(0x0302)
def mm_shut_down(system: System, user_id: Word) -> None:
    """The program's blocks go when it quits."""


@tool(0x0902, cycles=2500)
def new_handle(
    system: System, size: Long, owner: Word, attributes: Word, location: Pointer
) -> Later[Handle]:
    if not owner:
        raise CallError(Error.ID)
    attributes &= ~Attribute.BANK_ALIGNED
    try:
        return heap.new_handle(system, size, owner, attributes, location)
    except CallError:
        tasks = system.data(OutOfMemoryQueue).tasks
        calls = [call_guest(task + TASK_HEADER, "lw", size, 1, returns="l") for task in tasks]
        return [*calls, _try_again(size, owner, attributes, location)]


@step
def _try_again(system: System, size: int, owner: int, attributes: int, location: int) -> Outcome:
    return heap.new_handle(system, size, owner, attributes, location)


@tool(0x0A02, cycles=2500)
def re_alloc_handle(
    system: System, size: Long, owner: Word, attributes: Word, location: Pointer, handle: Handle
) -> None:
    heap.refill(system, handle, size, attributes & ~Attribute.BANK_ALIGNED, location)
    heap.master_of(system, handle).owner = owner


@tool(0x0B02, cycles=2500)
def restore_handle(system: System, handle: Handle) -> None:
    master = heap.master_of(system, handle)
    if master.attributes & (Attribute.FIXED_ADDRESS | Attribute.FIXED_BANK):
        raise CallError(Error.ATTRIBUTE)
    heap.refill(system, handle, master.size, master.attributes, 0)


@tool(0x0C02)
def add_to_oom_queue(system: System, task: Pointer) -> None:
    add_task(system, system.data(OutOfMemoryQueue).tasks, task)


@tool(0x0D02)
def remove_from_oom_queue(system: System, task: Pointer) -> None:
    remove_task(system.data(OutOfMemoryQueue).tasks, task)


@tool(0x1002)
def dispose_handle(system: System, handle: Handle) -> None:
    heap.dispose(system, handle)


@tool(0x1102, cycles=2500)
def dispose_all(system: System, user_id: Word) -> None:
    heap.dispose_all(system, user_id)


@tool(0x1202)
def purge_handle(system: System, handle: Handle) -> None:
    attributes = heap.master_of(system, handle).attributes
    if attributes & Attribute.LOCKED:
        raise CallError(Error.LOCK)
    if not attributes & Attribute.PURGE_LEVEL:
        raise CallError(Error.PURGE)
    heap.purge(system, handle)


@tool(0x1302, cycles=2500)
def purge_all(system: System, user_id: Word) -> None:
    owned, allowed = heap.owned_by(system, user_id), heap.purgeable(system)
    for master in owned:
        if master in allowed:
            heap.purge(system, master)
    if kept := [master for master in owned if master.address]:
        raise CallError(Error.LOCK if kept[0].attributes & Attribute.LOCKED else Error.PURGE)


@tool(0x1802)
def get_handle_size(system: System, handle: Handle) -> Long:
    return heap.size_of(system, handle)


@tool(0x1902, cycles=2000)
def set_handle_size(system: System, size: Long, handle: Handle) -> None:
    master = heap.master_of(system, handle)
    if master.size and not master.address:
        raise CallError(Error.EMPTY)
    heap.resize(system, handle, size)


@tool(0x1A02, cycles=2000)
def find_handle(system: System, address: Pointer) -> Handle:
    return heap.find_handle(system, address)


@tool(0x1B02)
def free_mem(system: System) -> Long:
    return sum(end - start for start, end in system.data(Heap).gaps)


@tool(0x1C02)
def max_block(system: System) -> Long:
    return max((end - start for start, end in system.data(Heap).gaps), default=0)


@tool(0x1D02)
def total_mem(system: System) -> Long:
    return (system.machine.board.ram_banks + SLOW_BANKS) * heap.BANK


@tool(0x1E02)
def check_handle(system: System, handle: Handle) -> None:
    heap.master_of(system, handle)


@tool(0x1F02)
def compact_mem(system: System) -> None:
    """No block needs to move: fixed and movable ones are kept apart from the start."""


def _set_bits(masters: list[Master], mask: int, bits: int) -> None:
    for master in masters:
        master.attributes = master.attributes & ~mask | bits & mask


@tool(0x2002)
def h_lock(system: System, handle: Handle) -> None:
    _set_bits([heap.master_of(system, handle)], Attribute.LOCKED, Attribute.LOCKED)


@tool(0x2102, cycles=2000)
def h_lock_all(system: System, user_id: Word) -> None:
    _set_bits(heap.owned_by(system, user_id), Attribute.LOCKED, Attribute.LOCKED)


@tool(0x2202)
def h_unlock(system: System, handle: Handle) -> None:
    _set_bits([heap.master_of(system, handle)], Attribute.LOCKED, 0)


@tool(0x2302, cycles=2000)
def h_unlock_all(system: System, user_id: Word) -> None:
    _set_bits(heap.owned_by(system, user_id), Attribute.LOCKED, 0)


@tool(0x2402)
def set_purge(system: System, level: Word, handle: Handle) -> None:
    _set_bits([heap.master_of(system, handle)], Attribute.PURGE_LEVEL, level << _PURGE_SHIFT)


@tool(0x2502, cycles=2000)
def set_purge_all(system: System, level: Word, user_id: Word) -> None:
    _set_bits(heap.owned_by(system, user_id), Attribute.PURGE_LEVEL, level << _PURGE_SHIFT)


def _block_of(system: System, handle: int, count: int) -> int:
    address = system.pointer(handle) if handle else heap.master_of(system, handle)
    if count and not address:
        raise CallError(Error.EMPTY)
    return address


@tool(0x2802)
def ptr_to_hand(system: System, source: Pointer, handle: Handle, count: Long) -> None:
    block_move(system, source, _block_of(system, handle, count), count)


@tool(0x2902)
def hand_to_ptr(system: System, handle: Handle, destination: Pointer, count: Long) -> None:
    block_move(system, _block_of(system, handle, count), destination, count)


@tool(0x2A02)
def hand_to_hand(system: System, source: Handle, destination: Handle, count: Long) -> None:
    hand_to_ptr(system, source, _block_of(system, destination, count), count)


@tool(0x2B02)
def block_move(system: System, source: Pointer, destination: Pointer, count: Long) -> None:
    count &= ADDRESS_MASK
    system.memory.write(destination, system.memory.read(source, count))
    system.spend(CYCLES_PER_BYTE * count)


@tool(0x2F02)
def real_free_mem(system: System) -> Long:
    return free_mem(system) + sum(master.size for master in heap.purgeable(system))


@tool(0x3002)
def set_handle_id(system: System, owner: Word, handle: Handle) -> Word:
    master = heap.master_of(system, handle)
    old = master.owner
    master.owner = owner or old
    return old
