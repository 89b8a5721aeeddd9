"""The list as a control: scrolling, and selecting with the mouse."""

from machines.iigs.firmware.toolbox import dispatcher, scrolling
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Later,
    Outcome,
    Step,
    System,
    Word,
    give,
    routine,
    step,
    wait,
)
from machines.iigs.firmware.toolbox.controls import creation, kinds, messages
from machines.iigs.firmware.toolbox.controls.records import Extended, More, Part, Proc, Template
from machines.iigs.firmware.toolbox.events import mouse, queue
from machines.iigs.firmware.toolbox.events.records import Event, Modifier
from machines.iigs.firmware.toolbox.lists import keys, members
from machines.iigs.firmware.toolbox.lists.members import COLOURS, Kind, ListControl
from machines.iigs.firmware.toolbox.look import canvas, ports
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect
from machines.iigs.firmware.toolbox.windows.records import Window

PART = 0x88
_SCROLL_TICKS = 4
_LAYOUT = "H H H H I H H I I"  # size, view, type, start, draw, height, member size, list, colours


@step
def make(system: System, window: int, rect: Rect, *parameters: int) -> Outcome:
    """With a template's parameters. Its result is the control."""
    given = (*parameters, 0)[: len(_LAYOUT.split())]
    return creation.from_parts(
        system.view(Window, window), 0, rect, Proc.LIST, 0, 0, _LAYOUT, *given
    )


@step
def show_from(system: System, control: ListControl, first: int, redraws: bool = False) -> Outcome:
    first = max(min(first, control.count - control.view + 1), 1)
    drawing = [members.draw_members(control)] if redraws or first != control.value else []
    control.value = first
    return [scrolling.set_bar(control.bar, first - 1, control.view, control.count), *drawing]


@step
def reveal(system: System, control: ListControl, number: int) -> Outcome:
    return show_from(control, min(max(control.value, number - control.view + 1), number))


@routine
def scroll_list(system: System, part: Word, bar: Extended) -> Later[None]:
    control = system.view(ListControl, bar.ref_con)
    motion = scrolling.motion(part, 1, max(control.view - 1, 1))
    return show_from(control, bar.value + 1 if motion is None else control.value + motion)


def press(system: System, control: ListControl, local: Point, where: Point) -> list[Step]:
    """Steps that follow a press in the list or its scroll bar; none if it is elsewhere."""
    hit = (
        each for each in (control, system.view(Extended, control.bar)) if each.rect.contains(local)
    )
    return [messages.track(each, where, messages.OWN_ACTION) for each in hit][:1]


@step
def _keep_bar(system: System, control: ListControl, bar: Extended) -> None:
    control.bar = bar
    bar.set(value=control.value - 1, data=control.count << 16 | control.view)


@step
def _drag(
    system: System, control: ListControl, kept: tuple[int, ...], extends: bool, number: int
) -> Outcome:
    """`kept` stays selected. Dragging past an end scrolls."""
    rows = members.members_of(system, control)
    first, last = sorted((number, control.anchor if extends else number))
    swept = (
        n
        for n in range(max(first, 1), min(last, len(rows)) + 1)
        if members.can_select(control, rows[n - 1])
    )
    return [
        members.select_only(control, (*kept, *swept)),
        wait(),
        _follow_mouse(control, kept, extends, number),
    ]


@step
def _follow_mouse(
    system: System, control: ListControl, kept: tuple[int, ...], extends: bool, number: int
) -> Outcome:
    if not queue.is_held(system):
        return PART
    now = members.number_at(
        control, ports.to_local(system, control.owner, Point(*mouse.position(system)))
    )
    reach = int(system.ticks % _SCROLL_TICKS == 0)
    now = max(min(now, control.value + control.view - 1 + reach), control.value - reach, 1)
    if now == number:
        return [wait(), _follow_mouse(control, kept, extends, number)]
    return [reveal(control, now), _drag(control, kept, extends, now)]


@kinds.kind(Proc.LIST)
class List(kinds.Kind):
    size = ListControl.SIZE
    part = PART

    def create(self, system: System, control: Extended, template: Template) -> Outcome:
        count, view, kind, start, draw, height, size, first, colours = template.parameters(
            *_LAYOUT.split()
        )
        record, rect = system.view(ListControl, control), control.rect
        view = view or max((rect.height - 2) // max(height, 1), 1)
        rect = rect._replace(
            right=rect.right - scrolling.bar_width(system) * bool(kind & Kind.BAR_INSIDE)
        )
        record.set(
            rect=rect._replace(bottom=rect.top + view * height + 2), flag=control.flag | kind & 0x7F
        )
        record.set(count=count, view=view, member_draw=draw, member_height=height, member_size=size)
        record.set(members=first, colours=colours, value=max(min(start, count - view + 1), 1))
        action = dispatcher.address_of(system, scroll_list)
        return [scrolling.add_bar(control, record.rect, action), _keep_bar(record, RESULT)]

    def dispose(self, system: System, control: Extended) -> Outcome:
        return creation.discard(system.view(Extended, system.view(ListControl, control).bar))

    def moved(self, system: System, control: Extended, right: int, down: int) -> None:
        scrolling.follow(system, control, system.view(ListControl, control).bar, right, down)

    def visibility_changed(self, system: System, control: Extended) -> None:
        self.moved(system, control, 0, 0)

    def draw(self, system: System, control: Extended) -> Outcome:
        with canvas.drawing(system) as painter:
            painter.frame(control.rect, kinds.colours_of(system, control, COLOURS)[0] & 0xF)
        record = system.view(ListControl, control)
        return [
            show_from(record, record.value, True),
            messages.draw(system.view(Extended, record.bar)),
        ]

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        """Shift extends the selection, and Apple adds to it or takes from it."""
        record = system.view(ListControl, control)
        modifiers = 0 if control.flag & Kind.SINGLE else queue.modifiers(system)
        number, selected = members.number_at(record, point), members.selection(system, record)
        if modifiers & Modifier.APPLE and number in selected:
            return [
                members.select_only(record, tuple(n for n in selected if n != number)),
                give(PART),
            ]
        extends = bool(modifiers & Modifier.SHIFT)
        record.anchor = (
            min(selected, key=lambda n: -abs(n - number)) if extends and selected else number
        )
        return _drag(record, tuple(selected) if modifiers & Modifier.APPLE else (), extends, number)

    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        record = system.view(ListControl, control)
        is_listening = (
            control.more_flags & More.TARGET or not control.more_flags & More.CAN_BE_TARGET
        )
        return (
            [handle_key(record, event), give(PART)]
            if is_listening and keys.is_for_list(event)
            else Part.NONE
        )


@step
def handle_key(system: System, control: ListControl, event: Event) -> Outcome:
    numbers = keys.selected_by(system, control, event)
    return [members.select_only(control, numbers), reveal(control, numbers[0])] if numbers else None
