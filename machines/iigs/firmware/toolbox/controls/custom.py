"""Controls whose definition procedure is the program's."""

import enum

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Outcome,
    Step,
    System,
    call_guest,
    give,
    step,
)
from machines.iigs.firmware.toolbox.controls import dragging, messages
from machines.iigs.firmware.toolbox.controls.kinds import CUSTOM, Kind, kind
from machines.iigs.firmware.toolbox.controls.records import (
    INACTIVE,
    Controls,
    Extended,
    More,
    Part,
    Template,
    is_extended,
)
from machines.iigs.firmware.toolbox.events.records import Event
from machines.iigs.firmware.toolbox.quickdraw import Point, RectField

_FIRST_INDICATOR = 0x80  # parts from here on are dragged


class Message(enum.IntEnum):
    DRAW = 0
    CALCULATE_RECT = 1
    TEST = 2
    INITIALISE = 3
    DISPOSE = 4
    POSITION = 5
    THUMB = 6
    DRAG = 7
    AUTO_TRACK = 8
    NEW_VALUE = 9
    SET_PARAMETERS = 10
    MOVE = 11
    RECORD_SIZE = 12
    HANDLE_EVENT = 13
    CHANGE_TARGET = 14
    CHANGE_BOUNDS = 15
    WINDOW_SIZE = 16
    HANDLE_TAB = 17
    NOTIFY_MULTI_PART = 18
    WINDOW_STATE = 19


class Limits(Record):
    """What the procedure says of how its indicator may be dragged."""

    limit = RectField()
    slop = RectField()
    axis = word()
    pattern = pointer()
    indicator = RectField()  # ours, for CALCULATE_RECT


def tell(control: Extended, message: int, parameter: int = 0) -> Step:
    return call_guest(control.proc, "wll", message, parameter, control, returns="l")


@step
def _low_word(system: System, result: int) -> int:
    return result & 0xFFFF


def _pair(high: int, low: int) -> int:
    return (high & 0xFFFF) << 16 | low & 0xFFFF


@kind(CUSTOM)
class Custom(Kind):
    def record_size(self, system: System, proc: int, template: int) -> Outcome:
        asked = call_guest(proc, "wll", Message.RECORD_SIZE, template, 0, returns="l")
        return [asked, _low_word(RESULT)]

    def create(self, system: System, control: Extended, template: Template) -> Step:
        return tell(control, Message.INITIALISE, template)

    def create_classic(self, system: System, control: Extended, first: int, second: int) -> Step:
        return tell(control, Message.INITIALISE, _pair(second, first))

    def dispose(self, system: System, control: Extended) -> Step:
        return tell(control, Message.DISPOSE)

    def draw(self, system: System, control: Extended) -> Step:
        return tell(control, Message.DRAW)

    def highlight_changed(self, system: System, control: Extended, old: int) -> Step:
        is_whole = INACTIVE in (old, control.highlight)
        return tell(control, Message.DRAW, 0 if is_whole else control.highlight or old)

    def value_changed(self, system: System, control: Extended, old: int) -> Outcome:
        return [tell(control, Message.NEW_VALUE, _pair(old, control.value)), give(False)]

    def set_parameters(self, system: System, control: Extended, first: int, second: int) -> Outcome:
        return [tell(control, Message.SET_PARAMETERS, _pair(second, first)), give(False)]

    def moved(self, system: System, control: Extended, right: int, down: int) -> Outcome:
        """The procedure is left to change the rectangle, so it sees the old one."""
        wanted, control.rect = control.rect, control.rect.offset(-right, -down)
        told = tell(control, Message.MOVE, quickdraw.long_of(wanted.corner))
        return [told, _place(control, wanted)]

    def test(self, system: System, control: Extended, point: Point) -> Outcome:
        if not control.rect.contains(point):
            return Part.NONE
        return [tell(control, Message.TEST, quickdraw.long_of(point)), _low_word(RESULT)]

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        return [messages.test(control, point), _track_part(control, point, action, RESULT)]

    def act(self, system: System, control: Extended, action: int, part: int) -> Outcome:
        if action == messages.OWN_ACTION:
            return tell(control, Message.AUTO_TRACK, part)
        return super().act(system, control, action, part)

    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        return [tell(control, Message.HANDLE_EVENT, event), _low_word(RESULT)]

    def target_changed(self, system: System, control: Extended, by_tab: bool) -> Step:
        is_target = control.more_flags & More.TARGET
        return tell(control, Message.CHANGE_TARGET, 0xFFFFFFFF if is_target else 0)

    def window_resized(self, system: System, control: Extended, wider: int, taller: int) -> Step:
        return tell(control, Message.WINDOW_SIZE)

    def window_changed(self, system: System, control: Extended, is_active: bool) -> Step | None:
        return tell(control, Message.WINDOW_STATE, is_active) if is_extended(control) else None


@step
def _place(system: System, control: Extended, rect: quickdraw.Rect) -> None:
    control.rect = rect


@step
def _track_part(system: System, control: Extended, point: Point, action: int, part: int) -> Outcome:
    if part < _FIRST_INDICATOR:
        return messages.press(control, action, part)
    return [tell(control, Message.DRAG, part), _drag_indicator(control, point, part, RESULT)]


@step
def _drag_indicator(
    system: System, control: Extended, point: Point, part: int, has_dragged: int
) -> Outcome:
    if has_dragged:
        return part
    controls = system.data(Controls)
    controls.scratch = controls.scratch or heap.allocate(system, Limits.SIZE)
    limits = system.view(Limits, controls.scratch).erase()
    limits.set(limit=control.rect, slop=quickdraw.EVERYWHERE, indicator=control.rect)
    system.memory.set_word(limits.address_of("indicator"), part)
    return [
        tell(control, Message.THUMB, limits),
        tell(control, Message.CALCULATE_RECT, limits.address_of("indicator")),
        _follow(control, point, limits),
        _drop(control, part, RESULT),
    ]


@step
def _follow(system: System, control: Extended, point: Point, limits: Limits) -> Outcome:
    limit, slop = limits.address_of("limit"), limits.address_of("slop")
    style = limits.axis | dragging.Style.LIMITS_RECT
    return dragging.drag_in(
        system, control.owner, 0, limits.pattern, point, limits.indicator, limit, slop, style
    )


@step
def _drop(system: System, control: Extended, part: int, motion: int) -> Outcome:
    if motion == dragging.ABANDONED:
        return Part.NONE
    return [tell(control, Message.POSITION, motion), give(part)]
