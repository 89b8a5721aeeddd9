"""exec's structures and constants."""

import enum
from collections.abc import Iterator
from typing import TypeVar

from machines.core.errors import Fault
from machines.core.structures import Inner, Number, Numbers, Pointer, Skip, Structure

ABS_EXEC_BASE = 4
LONGEST_LIST = 50_000
S = TypeVar("S", bound=Structure)


class NodeType(enum.IntEnum):
    TASK = 1
    INTERRUPT = 2
    DEVICE = 3
    MSGPORT = 4
    MESSAGE = 5
    FREEMSG = 6
    REPLYMSG = 7
    RESOURCE = 8
    LIBRARY = 9
    MEMORY = 10
    SOFTINT = 11
    FONT = 12
    PROCESS = 13
    SIGNALSEM = 15


class Memf(enum.IntEnum):
    ANY = 0
    PUBLIC = 1
    CHIP = 2
    FAST = 4
    CLEAR = 1 << 16
    LARGEST = 1 << 17
    REVERSE = 1 << 18
    TOTAL = 1 << 19


class TaskState(enum.IntEnum):
    RUN = 2
    READY = 3
    WAIT = 4
    REMOVED = 6


class PortAction(enum.IntEnum):
    SIGNAL = 0
    SOFTINT = 1
    IGNORE = 2
    CALL = 3  # the port's task field is a subroutine


class Source(enum.IntEnum):
    """An interrupt's bit in INTENA and INTREQ."""

    TBE = 0
    DSKBLK = 1
    SOFTINT = 2
    PORTS = 3
    COPER = 4
    VERTB = 5
    BLIT = 6
    AUD0 = 7
    AUD1 = 8
    AUD2 = 9
    AUD3 = 10
    RBF = 11
    DSKSYNC = 12
    EXTER = 13
    INTEN = 14
    NMI = 15


RESCHEDULE = 0x80
IOF_QUICK = 1


def chain(first: S, link: str) -> Iterator[S]:
    """The members of a list that is linked one way and ends in null."""
    seen: set[int] = set()
    while first:
        if first in seen or len(seen) > LONGEST_LIST:
            raise Fault("the program has corrupted a system list")
        seen.add(first)
        following = getattr(first, link)
        yield first
        first = following


class MinNode(Structure):
    successor: "Pointer[Node]" = Pointer(lambda: Node)
    predecessor: "Pointer[Node]" = Pointer(lambda: Node)

    def insert_after(self, predecessor: int) -> None:
        before = MinNode(self._memory, predecessor)
        after = before.successor
        self.successor, self.predecessor = after, before
        before.successor = after.predecessor = self

    def remove(self) -> None:
        self.predecessor.successor = self.successor
        self.successor.predecessor = self.predecessor


class Node(MinNode):
    type = Number("B")
    priority = Number("b")
    name = Number("I")


class MinList(Structure):
    head = Pointer(lambda: Node)
    tail = Number("I")
    last = Pointer(lambda: Node)

    def clear(self) -> None:
        self.set(head=self.address_of("tail"), tail=0, last=self)

    def nodes(self, kind: type[S]) -> list[S]:
        linked = chain(self.head, "successor")
        return [kind(self._memory, node) for node in linked if node.successor]

    def append(self, node: MinNode) -> None:
        """As in the ROM, a list of zeros spoils only address 0."""
        node.successor, node.predecessor = self.address_of("tail"), self.last
        self.last = node.predecessor.successor = node

    def enqueue(self, node: Node) -> None:
        """Behind those of the same priority or higher."""
        lower = (other for other in self.nodes(Node) if other.priority < node.priority)
        following = next(lower, None)
        if following:
            node.insert_after(following.predecessor)
        else:
            self.append(node)


class List(MinList):
    type = Number("B")
    _1 = Skip(1)


class Library(Node):
    flags = Number("B")
    _1 = Skip(1)
    negative_size = Number("H")
    positive_size = Number("H")
    version = Number("H")
    revision = Number("H")
    id_string = Number("I")
    checksum = Number("I")
    open_count = Number("H")


class Resident(Structure):
    MATCH_WORD = 0x4AFC
    AUTOINIT = 0x80

    match_word = Number("H")
    match_tag = Number("I")
    end_skip = Number("I")
    flags = Number("B")
    version = Number("B")
    type = Number("B")
    priority = Number("b")
    name = Number("I")
    id_string = Number("I")
    init = Number("I")


class Interrupt(Node):
    data = Number("I")
    code = Number("I")


class IntVector(Structure):
    data = Number("I")
    code = Number("I")
    node = Number("I")


class ServerList(List):
    mask = Number("H")  # the interrupt's bit


class MemChunk(Structure):
    following: "Pointer[MemChunk]" = Pointer(lambda: MemChunk)
    size = Number("I")


class MemHeader(Node):
    attributes = Number("H")
    first = Pointer(lambda: MemChunk)
    lower = Number("I")
    upper = Number("I")
    free = Number("I")


class MemEntry(Structure):
    address = Number("I")  # or, in a request, the requirements
    size = Number("I")


class MemList(Node):
    count = Number("H")

    def entries(self) -> list[MemEntry]:
        first = self + self.SIZE
        return [MemEntry(self._memory, first + n * MemEntry.SIZE) for n in range(self.count)]


class Task(Node):
    flags = Number("B")
    state = Number("B")
    disable_count = Number("b")
    forbid_count = Number("b")
    signals_allocated = Number("I")
    signals_awaited = Number("I")
    signals_received = Number("I")
    signals_excepted = Number("I")
    traps_allocated = Number("H")
    trap_data = Number("I", at=46)
    trap_code = Number("I")
    stack_pointer = Number("I")
    stack_lower = Number("I")
    stack_upper = Number("I")
    memory = Inner(List, at=74)
    user_data = Number("I")


class Context(Structure):
    """What lies on the stack of a task that isn't running."""

    pc = Number("I")
    sr = Number("H")
    registers = Numbers("I", 15)


class MsgPort(Node):
    action = Number("B")
    signal_bit = Number("B")
    task = Pointer(lambda: Task)
    messages = Inner(List)


class Message(Node):
    reply_port = Pointer(lambda: MsgPort)
    length = Number("H")


class IORequest(Message):
    device = Pointer(lambda: Library)
    unit = Number("I")
    command = Number("H")
    flags = Number("B")
    error = Number("b")


class IOStdReq(IORequest):
    actual = Number("I")
    count = Number("I")
    data = Number("I")
    offset = Number("I")


class SemaphoreRequest(MinNode):
    waiter = Pointer(lambda: Task)


class SignalSemaphore(Node):
    nest_count = Number("h")
    waiting = Inner(MinList)
    owner = Pointer(lambda: Task, at=40)
    queue_count = Number("h")


class ExecBase(Library):
    soft_version = Number("H")
    complement = Number("I", at=38)
    cold_capture = Number("I")
    cool_capture = Number("I")
    warm_capture = Number("I")
    system_stack_upper = Number("I")
    system_stack_lower = Number("I")
    chip_end = Number("I")
    slow_end = Number("I", at=78)
    vector_checksum = Number("H")
    vectors = Inner(IntVector)
    this_task = Pointer(lambda: Task, at=276)
    idle_count = Number("I")
    dispatch_count = Number("I")
    quantum = Number("H")
    elapsed = Number("h")
    system_flags = Number("B")
    disable_count = Number("b", at=294)
    forbid_count = Number("b")
    attention_flags = Number("H")
    residents = Number("I", at=300)
    task_trap_code = Number("I")
    task_exit_code = Number("I", at=312)
    task_signals = Number("I")
    task_traps = Number("H")
    memory = Inner(List)
    resources = Inner(List)
    devices = Inner(List)
    interrupts = Inner(List)
    libraries = Inner(List)
    ports = Inner(List)
    ready = Inner(List)
    waiting = Inner(List)
    soft_interrupts = Inner(List)
    frame_rate = Number("B", at=530)
    mains_frequency = Number("B")
    semaphores = Inner(List)
    e_clock_rate = Number("I", at=568)
    _1 = Skip(60)

    def vector(self, source: int) -> IntVector:
        return IntVector(self._memory, self.vectors + IntVector.SIZE * (source & Source.NMI))
