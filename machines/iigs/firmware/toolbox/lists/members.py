"""A list control's record, its members and how they are drawn. Members count from 1."""

import enum

from machines.core.errors import Fault
from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system.records import Record, byte, long, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import Outcome, Step, System, call_guest, step
from machines.iigs.firmware.toolbox.controls.kinds import colours_of
from machines.iigs.firmware.toolbox.controls.records import (
    INVISIBLE,
    Extended,
    is_extended,
    located,
)
from machines.iigs.firmware.toolbox.look import canvas, ports
from machines.iigs.firmware.toolbox.quickdraw import Mode, Point, Rect, RectField, Region

# The frame's, the text's plain and selected, and the background's plain and selected.
COLOURS = (0x0, 0x0, 0xF, 0xF, 0x0)
MOST_MEMBERS, LARGEST_LIST, LONGEST_NAME = 0x4000, 8 << 20, 255


class Flag(enum.IntEnum):
    INACTIVE = 0x20
    DISABLED = 0x40
    SELECTED = 0x80


class Kind(enum.IntEnum):
    """Bits of the control's flag."""

    C_STRINGS = 0x01
    SINGLE = 0x02
    BAR_INSIDE = 0x04
    HONOURS_INACTIVE = 0x40


class Member(Record):
    text = pointer()
    flags = byte()


class ListControl(Extended):
    """Its value is the first member in view."""

    view = word(at=0x1C)
    count = word()
    member_draw = pointer(at=0x28)
    member_height = word()
    member_size = word()
    members = long()
    bar = pointer()
    # Not in Apple's record.
    member_rect = RectField(at=0x40)
    anchor = word()


def first_member(system: System, control: ListControl) -> int:
    how = control.more_flags if is_extended(control) else 0
    return located(system, how, control.members, ResourceType.LIST_REF)


def members_at(system: System, first: int, count: int, size: int) -> list[Member]:
    if count > MOST_MEMBERS or count * size > LARGEST_LIST:
        raise Fault(f"a list can't have {count} members of {size} bytes")
    return [system.view(Member, first + index * size) for index in range(count)]


def members_of(system: System, control: ListControl) -> list[Member]:
    first = first_member(system, control)
    return members_at(system, first, control.count if first else 0, control.member_size)


def text_of(system: System, kind: int, member: Member) -> bytes:
    if kind & Kind.C_STRINGS and member.text:
        return system.memory.read(member.text, LONGEST_NAME).partition(b"\0")[0]
    return system.pascal_string(member.text)


def selection(system: System, control: ListControl) -> list[int]:
    return [
        n for n, member in enumerate(members_of(system, control), 1) if member.flags & Flag.SELECTED
    ]


def can_select(control: ListControl, member: Member) -> bool:
    return not (member.flags & Flag.INACTIVE and control.flag & Kind.HONOURS_INACTIVE)


def number_at(control: ListControl, point: Point) -> int:
    """Of the row at that height, which may be past either end."""
    return control.value + (point.y - control.rect.top - 1) // max(control.member_height, 1)


def dim(system: System, rect: Rect) -> None:
    with canvas.drawing(system) as painter:
        painter.dim(rect, COLOURS[3])


@step
def draw_member(system: System, control: ListControl, number: int) -> Outcome:
    row, inside = number - control.value, control.rect.inset(canvas.dot_width(system), 1)
    if control.flag & INVISIBLE or not 0 <= row < control.view:
        return None
    rect = Rect.at(
        inside.left, inside.top + row * control.member_height, inside.width, control.member_height
    )
    first = first_member(system, control)
    member = system.view(Member, first and first + (number - 1) * control.member_size)
    is_there = member and number <= control.count
    if is_there and control.member_draw:
        control.member_rect = rect
        address = system.pointer(control) + control.offset_of("member_rect")
        draw = call_guest(control.member_draw, "lll", address, member, control)
        return ports.within(system, control.owner, lambda: _lend_port(system, inside, draw))
    colours = [colour & 0xF for colour in colours_of(system, control, COLOURS)]
    is_selected = bool(is_there and member.flags & Flag.SELECTED)
    with canvas.drawing(system, control.owner, rect & inside) as painter:
        painter.fill(rect, colours[3 + is_selected])
        if is_there:
            text = text_of(system, control.flag, member)
            painter.text(rect.left + 2 * painter.dot, rect, text, colours[1 + is_selected])
        if is_there and member.flags & (Flag.DISABLED | Flag.INACTIVE):
            painter.dim(rect, colours[3 + is_selected])
    return None


def _lend_port(system: System, inside: Rect, draw: Step) -> list[Step]:
    """Routines like Technical Note 74's skip members outside the clipping region's bounds."""
    port, state = quickdraw.port(system), quickdraw.drawing_state(system)
    clip, port.text_mode = quickdraw.read_region(system, port.clip_region), Mode.FORE
    quickdraw.set_clip(system, clip & inside)
    return [draw, _take_port_back(port, clip.pack(), state)]


@step
def _take_port_back(system: System, port: int, clip: bytes, state: bytes) -> None:
    quickdraw.set_port(system, port)
    quickdraw.set_clip(system, Region.unpack(clip))
    quickdraw.set_drawing_state(system, state)


@step
def draw_members(system: System, control: ListControl) -> Outcome:
    if control.view > MOST_MEMBERS:
        raise Fault(f"a list can't show {control.view} members")
    return [draw_member(control, control.value + row) for row in range(control.view)]


@step
def select_only(system: System, control: ListControl, numbers: tuple[int, ...]) -> Outcome:
    steps, wanted = [], set(numbers)
    for number, member in enumerate(members_of(system, control), 1):
        flags = member.flags & ~Flag.SELECTED | Flag.SELECTED * (number in wanted)
        if flags != member.flags:
            member.flags = flags
            steps.append(draw_member(control, number))
    return steps
