"""The List Manager's calls. The older ones take a list record, and members by address."""

from machines.iigs.firmware.system.records import Record, long, pointer, word
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Integer,
    Later,
    Long,
    Outcome,
    Pointer,
    Registers,
    System,
    Word,
    call_guest,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls.records import Proc
from machines.iigs.firmware.toolbox.events.records import Event
from machines.iigs.firmware.toolbox.lists import control as lists
from machines.iigs.firmware.toolbox.lists import keys, members
from machines.iigs.firmware.toolbox.lists.members import Flag, ListControl, Member
from machines.iigs.firmware.toolbox.quickdraw import RectField
from machines.iigs.memory import ADDRESS_MASK

REJECTED = 0x1C02
IGNORING_CASE = 1  # in place of a comparing procedure
SAME_WORD, SAME_POINTER, SAME_LONG = 0xFFFF, ADDRESS_MASK, 0xFFFFFFFF
_REFERENCE_KIND = 0x0003
_WORD_STRINGS = 0x0001


class ListRecord(Record):
    rect = RectField()
    count = word()
    view = word()
    kind = word()
    start = word()
    control = pointer()
    member_draw = pointer()
    member_height = word()
    member_size = word()
    members = pointer()
    ref_con = long()
    bar_colours = pointer()


@tool(0x091C, cycles=6000)
def create_list(system: System, window: Pointer, record: ListRecord) -> Later[Handle]:
    fields = (record.count, record.view, record.kind, record.start, record.member_draw)
    made = lists.make(
        window, record.rect, *fields, record.member_height, record.member_size, record.members
    )
    return [made, _keep_control(record, RESULT)]


@step
def _keep_control(system: System, record: ListRecord, control: ListControl) -> int:
    record.control = control.set(ref_con=record.ref_con, version=0, more_flags=0)
    return record.control


def _control(system: System, record: ListRecord) -> ListControl:
    return system.view(ListControl, record.control)


def _members(system: System, record: ListRecord) -> list[Member]:
    return members.members_at(system, record.members, record.count, record.member_size)


def _number(record: ListRecord, member: int) -> int:
    return member and (member - record.members) // max(record.member_size, 1) + 1


@tool(0x0E1C)
def get_list_def_proc(system: System) -> Long:
    """The Control Manager takes this code wherever it takes a procedure."""
    return Proc.LIST


@tool(0x0B1C, cycles=1500)
def next_member(system: System, member: Pointer, record: ListRecord) -> Pointer:
    later = _members(system, record)[_number(record, member) :]
    return next((each for each in later if each.flags & Flag.SELECTED), 0)


@tool(0x121C, cycles=1500)
def next_member2(system: System, number: Word, control: ListControl) -> Word:
    return next((n for n in members.selection(system, control) if n > number), 0)


@tool(0x0F1C, cycles=1500)
def reset_member(system: System, record: ListRecord) -> Pointer:
    member = system.view(Member, next_member(system, 0, record))
    return member and member.set(flags=member.flags & ~Flag.SELECTED)


@tool(0x131C, cycles=1500)
def reset_member2(system: System, control: ListControl) -> Word:
    number = next_member2(system, 0, control)
    for member in members.members_of(system, control)[number - 1 : number]:
        member.flags &= ~Flag.SELECTED
    return number


@tool(0x111C, cycles=8000)
def draw_member2(system: System, number: Word, control: ListControl) -> Later[None]:
    return members.draw_member(control, number) if number else members.draw_members(control)


@tool(0x0C1C, cycles=8000)
def draw_member(system: System, member: Pointer, record: ListRecord) -> Later[None]:
    return draw_member2(system, _number(record, member), _control(system, record))


@tool(0x141C, cycles=8000)
def select_member2(system: System, number: Word, control: ListControl) -> Later[None]:
    shown = [lists.reveal(control, number)] if number else []
    return [members.select_only(control, (number,)), *shown]


@tool(0x0D1C, cycles=8000)
def select_member(system: System, member: Pointer, record: ListRecord) -> Later[None]:
    return select_member2(system, _number(record, member), _control(system, record))


@tool(0x161C, cycles=20_000)
def new_list2(
    system: System, draw: Pointer, start: Word, reference: Long, how: Word, count: Word,
    control: ListControl,
) -> Later[None]:  # fmt: skip
    """What is all ones stays as it is."""
    control.member_draw = control.member_draw if draw == SAME_POINTER else draw
    control.members = control.members if reference == SAME_LONG else reference
    control.count = control.count if count == SAME_WORD else count
    if how != SAME_WORD:
        control.more_flags = control.more_flags & ~_REFERENCE_KIND | how & _REFERENCE_KIND
    return lists.show_from(control, control.value if start == SAME_WORD else start, True)


@tool(0x101C, cycles=20_000)
def new_list(system: System, member: Pointer, record: ListRecord) -> Later[None]:
    control = _control(system, record)
    control.set(members=record.members, count=record.count, member_draw=record.member_draw)
    shown = lists.show_from(control, record.start, True)
    return (
        [
            shown,
            members.select_only(control, (_number(record, member),)),
            lists.reveal(control, _number(record, member)),
        ]
        if member
        else shown
    )


@tool(0x171C, cycles=8000)
def list_key(system: System, flags: Word, event: Event, control: ListControl) -> Later[None]:
    if not keys.is_for_list(event):
        raise CallError(REJECTED)
    return lists.handle_key(control, event)


@tool(0x181C)
def compare_strings(system: System, flags: Word, first: Pointer, second: Pointer) -> Integer:
    read = system.word_string if flags & _WORD_STRINGS else system.pascal_string
    left, right = read(first).upper(), read(second).upper()
    return (left > right) - (left < right)


@tool(0x0A1C, cycles=20_000)
def sort_list(system: System, compare: Pointer, record: ListRecord) -> Later[None]:
    return _sort(compare, tuple(_members(system, record)), record.member_size, record.kind)


@tool(0x151C, cycles=20_000)
def sort_list2(system: System, compare: Pointer, control: ListControl) -> Later[None]:
    return _sort(
        compare, tuple(members.members_of(system, control)), control.member_size, control.flag
    )


@step
def _sort(
    system: System, compare: int, addresses: tuple[int, ...], size: int, kind: int
) -> Outcome:
    def name(address: int) -> bytes:
        text = members.text_of(system, kind, system.view(Member, address))
        return text.upper() if compare == IGNORING_CASE else text

    if compare <= IGNORING_CASE:
        return _rearrange(tuple(sorted(addresses, key=name)), size)
    return _insert(compare, addresses, size, min(len(addresses), 1), 0, 1)


@step
def _insert(
    system: System, compare: int, order: tuple[int, ...], size: int, done: int, low: int, high: int,
    answer: Registers | None = None,
) -> Outcome:  # fmt: skip
    """The first `done` are in order, and the next one's place is being searched for by halves.
    The program's procedure sets carry unless its first member comes before its second."""
    if answer:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if answer.carry else (low, middle)
    if low == high:
        order = (*order[:low], order[done], *order[low:done], *order[done + 1 :])
        done, low, high = done + 1, 0, done + 1
    if done >= len(order):
        return _rearrange(order, size)
    ask = call_guest(compare, "ll", order[done], order[(low + high) // 2])
    return [ask, _insert(compare, order, size, done, low, high, RESULT)]


@step
def _rearrange(system: System, order: tuple[int, ...], size: int) -> None:
    if order:
        system.memory.write(min(order), b"".join(system.memory.read(at, size) for at in order))
