"""The message center, and requests between programs."""

import enum
from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Later,
    Long,
    Outcome,
    PascalString,
    Pointer,
    System,
    SystemData,
    Word,
    call_guest,
    step,
    tool,
)

FIRST_NAMED = 0x8000
ACCEPTED = STOP_AFTER_ONE = 0x8000
_TYPE = 4  # a message's type follows a link
_HEADER = 6


class Action(enum.IntEnum):
    ADD = 1
    GET = 2
    DELETE = 3


class Target(enum.IntEnum):
    EVERYONE = 0
    BY_NAME = 1
    BY_USER_ID = 2


class Error(enum.IntEnum):
    NOT_FOUND = 0x0111
    NOT_ACCEPTED = 0x0120
    DUPLICATE_NAME = 0x0121


@dataclass
class Messages(SystemData):
    handles: dict[int, int] = field(default_factory=dict)  # by type
    names: dict[bytes, int] = field(default_factory=dict)
    acceptors: list[tuple[bytes, int, int]] = field(default_factory=list)  # name, ID, procedure


def _handle(system: System, kind: int) -> int:
    if kind not in system.data(Messages).handles:
        raise CallError(Error.NOT_FOUND)
    return system.data(Messages).handles[kind]


def _put(system: System, kind: int, body: bytes) -> None:
    handles = system.data(Messages).handles
    if kind in handles:
        heap.dispose(system, handles[kind])
    handles[kind] = heap.store(system, bytes(_TYPE) + kind.to_bytes(2, "little") + body)


@tool(0x1501)
def message_center(system: System, action: Word, kind: Word, message: Handle) -> None:
    if action == Action.ADD:
        _put(system, kind, heap.content_of(system, message)[_HEADER:])
    elif action == Action.GET:
        heap.set_content(system, message, heap.content_of(system, _handle(system, kind)))
    else:
        heap.dispose(system, _handle(system, kind))
        del system.data(Messages).handles[kind]


@tool(0x1701)
def message_by_name(system: System, create: bool, record: Pointer) -> tuple[bool, Word]:
    messages, name = system.data(Messages), system.pascal_string(record + 2)
    if messages.names.get(name) in messages.handles:
        return False, messages.names[name]
    if not create:
        raise CallError(Error.NOT_FOUND)
    kind = messages.names.setdefault(name, FIRST_NAMED + len(messages.names))
    _put(system, kind, system.memory.read(record, system.memory.word(record)))
    return True, kind


@tool(0x1A01)
def get_msg_handle(system: System, flags: Word, reference: Long) -> Handle:
    """By its place among the messages, its type or its name."""
    messages = system.data(Messages)
    if flags == 0:
        reference = sum(list(messages.handles)[reference - 1 : reference]) if reference else 0
    elif flags == 2:
        reference = messages.names.get(system.pascal_string(reference), 0)
    return _handle(system, reference & 0xFFFF)


@tool(0x1B01)
def accept_requests(system: System, name: PascalString, user_id: Word, procedure: Pointer) -> None:
    acceptors = system.data(Messages).acceptors
    if not procedure:
        acceptors[:] = [a for a in acceptors if (a[0] != name if name else a[1] != user_id)]
    elif name and any(known == name for known, _, _ in acceptors):
        raise CallError(Error.DUPLICATE_NAME)
    else:
        acceptors.insert(0, (name, user_id, procedure))


@tool(0x1C01)
def send_request(
    system: System, request: Word, how: Word, target: Long, data: Long, answer: Pointer
) -> Later[None]:
    kind = how & ~STOP_AFTER_ONE
    prefix = system.pascal_string(target) if kind == Target.BY_NAME else b""
    procedures = tuple(
        procedure
        for name, user_id, procedure in system.data(Messages).acceptors
        if name.startswith(prefix) and (kind != Target.BY_USER_ID or user_id == target & 0xFFFF)
    )
    return _offer(procedures, request, how, data, answer, 0, 0)


@step
def _offer(
    system: System, procedures: tuple[int, ...], request: int, how: int, data: int, answer: int,
    count: int, reply: int,
) -> Outcome:  # fmt: skip
    count += bool(reply & ACCEPTED)
    if procedures and not (count and how & STOP_AFTER_ONE):
        ask = call_guest(procedures[0], "wll", request, data, answer, returns="w")
        return [ask, _offer(procedures[1:], request, how, data, answer, count, RESULT)]
    if answer:
        system.memory.set_word(answer, count)
    if not count:
        raise CallError(Error.NOT_ACCEPTED)
    return None
