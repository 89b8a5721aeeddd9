"""The steps by which every manager works a control. Each makes its window the current port."""

from collections.abc import Callable

from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Outcome,
    Step,
    System,
    give,
    step,
    wait,
)
from machines.iigs.firmware.toolbox.controls.kinds import Kind, kind_of
from machines.iigs.firmware.toolbox.controls.records import (
    INVISIBLE,
    Extended,
    More,
    Part,
    controls_of,
    frame_controls_of,
    is_extended,
    is_usable,
    target_of,
)
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.events.records import Event, Key, Modifier
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.look.canvas import drawing
from machines.iigs.firmware.toolbox.quickdraw import Point
from machines.iigs.firmware.toolbox.windows import updates
from machines.iigs.firmware.toolbox.windows.records import Window, is_window

OWN_ACTION = 0xFFFFFFFF  # for TrackControl: the one in the control's record


def port_for(system: System, control: Extended) -> int:
    """A frame's controls have global coordinates, and a port that shows only that frame."""
    window = system.view(Window, control.owner)
    if is_window(system, window) and control in frame_controls_of(system, window):
        return updates.frame_port(system, window)
    return window


def _send(system: System, control: Extended, message: Callable[[Kind], Outcome]) -> Outcome:
    return ports.within(system, port_for(system, control), lambda: message(kind_of(control)))


def _is_shown(control: Extended) -> bool:
    return bool(control.owner) and not control.flag & INVISIBLE


@step
def draw(system: System, control: Extended, is_needed: bool = True) -> Outcome:
    if not is_needed or not _is_shown(control):
        return None
    return _send(system, control, lambda kind: kind.draw(system, control))


def draw_all(system: System, window: int) -> list[Step]:
    """The first made is drawn last."""
    return [draw(control) for control in controls_of(system, window)]


def erase(system: System, control: Extended) -> None:
    with drawing(system, port_for(system, control)) as canvas:
        canvas.erase(kind_of(control).bounds(system, control))


def invalidate(system: System, control: Extended) -> None:
    updates.invalidate(system, control.owner, kind_of(control).bounds(system, control))


@step
def highlight(system: System, control: Extended, part: int) -> Outcome:
    old, control.highlight = control.highlight, part
    if old == control.highlight or not _is_shown(control):
        return None
    return _send(system, control, lambda kind: kind.highlight_changed(system, control, old))


@step
def set_value(system: System, control: Extended, value: int) -> Outcome:
    old, control.value = control.value, value
    return [_value_changed(control, old), draw(control, RESULT)]


@step
def _value_changed(system: System, control: Extended, old: int) -> Outcome:
    return _send(system, control, lambda kind: kind.value_changed(system, control, old))


@step
def set_parameters(system: System, control: Extended, first: int, second: int) -> Outcome:
    """Its result is true if the control needs drawing."""
    return _send(system, control, lambda kind: kind.set_parameters(system, control, first, second))


@step
def moved(system: System, control: Extended, right: int, down: int) -> Outcome:
    return _send(system, control, lambda kind: kind.moved(system, control, right, down))


@step
def visibility_changed(system: System, control: Extended) -> Outcome:
    return _send(system, control, lambda kind: kind.visibility_changed(system, control))


@step
def set_text(system: System, control: Extended, text: bytes) -> Outcome:
    return _send(system, control, lambda kind: kind.set_text(system, control, text))


@step
def select(system: System, control: Extended, start: int, end: int) -> Outcome:
    return _send(system, control, lambda kind: kind.select(system, control, start, end))


@step
def dispose(system: System, control: Extended) -> Outcome:
    return _send(system, control, lambda kind: kind.dispose(system, control))


@step
def window_changed(system: System, control: Extended, is_active: bool) -> Outcome:
    return _send(system, control, lambda kind: kind.window_changed(system, control, is_active))


@step
def window_resized(system: System, control: Extended, wider: int, taller: int) -> Outcome:
    return _send(system, control, lambda kind: kind.window_resized(system, control, wider, taller))


# The mouse


@step
def test(system: System, control: Extended, point: Point) -> Outcome:
    """Its result is the part at a local point."""
    if not is_usable(control):
        return Part.NONE
    return _send(system, control, lambda kind: kind.test(system, control, point))


@step
def find(system: System, window: int, point: Point) -> Outcome:
    """Its result is the control at a local point and the part, or two zeros."""
    controls = [control for control in controls_of(system, window) if is_usable(control)]
    controls.sort(key=lambda control: kind_of(control).is_scenery)
    return _search(tuple(controls), point, 0, 0)


@step
def _search(
    system: System, rest: tuple[int, ...], point: Point, tested: int, part: int | None
) -> Outcome:
    if part or not rest:
        return (tested, part) if part else (0, 0)
    return [test(system.view(Extended, rest[0]), point), _search(rest[1:], point, rest[0], RESULT)]


@step
def track(system: System, control: Extended, point: Point, action: int) -> Outcome:
    """Follow a press at a global point. Its result is the part that it was released in."""
    point = ports.to_local(system, port_for(system, control), point)
    action = control.action if action == OWN_ACTION else action
    action = 0 if action == OWN_ACTION and control.proc >> 24 else action
    return [
        _track_specially(control, point, action),
        _track_plainly(control, point, action, RESULT),
    ]


@step
def _track_specially(system: System, control: Extended, point: Point, action: int) -> Outcome:
    if not is_usable(control):
        return Part.NONE
    return _send(system, control, lambda kind: kind.track(system, control, point, action))


@step
def _track_plainly(
    system: System, control: Extended, point: Point, action: int, part: int | None
) -> Outcome:
    return part if part is not None else [test(control, point), press(control, action, RESULT)]


@step
def press(system: System, control: Extended, action: int, part: int) -> Outcome:
    """Highlight a part for as long as the mouse is held in it."""
    return _while_pressed(control, action, part, system.ticks, False, part) if part else Part.NONE


@step
def _while_pressed(
    system: System,
    control: Extended,
    action: int,
    part: int,
    due: int,
    has_waited: bool,
    under: int,
) -> Outcome:
    if has_waited and not queue.is_held(system):
        ending = give(part if under == part else Part.NONE)
        return [highlight(control, Part.NONE), ending] if is_usable(control) else ending
    steps = [highlight(control, part if under == part else Part.NONE)] if is_usable(control) else []
    if action and under == part and system.ticks >= due:
        steps.append(act(control, action, part))
        due = system.ticks + kind_of(control).repeat_ticks[has_waited]
    return [
        *steps,
        wait(),
        _test_mouse(control),
        _while_pressed(control, action, part, due, True, RESULT),
    ]


@step
def act(system: System, control: Extended, action: int, part: int) -> Outcome:
    return _send(system, control, lambda kind: kind.act(system, control, action, part))


@step
def _test_mouse(system: System, control: Extended) -> Outcome:
    return test(control, ports.to_local(system, port_for(system, control), queue.pointer(system)))


@step
def choose(system: System, control: Extended, part: int) -> Outcome:
    """Do what a click that ended in that part means. The part is its result, too."""
    return [_chosen(control), give(part)] if part else Part.NONE


@step
def _chosen(system: System, control: Extended) -> Outcome:
    return _send(system, control, lambda kind: kind.chosen(system, control))


def click(control: Extended, point: Point) -> list[Step]:
    """All that TaskMaster does for a press at a global point. The result is the part."""
    can_be_target = is_extended(control) and control.more_flags & More.CAN_BE_TARGET
    aim = [make_target(control, False)] if can_be_target else []
    return [*aim, track(control, point, OWN_ACTION), choose(control, RESULT)]


# The keyboard


@step
def make_target(system: System, control: Extended, by_tab: bool) -> Outcome:
    old = target_of(system, control.owner)
    if old == control:
        return None
    return [_set_target(each, each == control, by_tab) for each in (old, control) if each]


@step
def _set_target(system: System, control: Extended, is_target: bool, by_tab: bool) -> Outcome:
    control.more_flags = control.more_flags & ~More.TARGET | is_target * More.TARGET
    return _send(system, control, lambda kind: kind.target_changed(system, control, by_tab))


def next_target(system: System, window: int, backwards: bool = False) -> Extended | None:
    target = target_of(system, window)
    ring = [
        control
        for control in controls_of(system, window)[:: -1 if backwards else 1]
        if control == target
        or (is_extended(control) and control.more_flags & More.CAN_BE_TARGET and is_usable(control))
    ]
    return ring[(ring.index(target) + 1) % len(ring) if target else 0] if ring else None


@step
def offer_key(system: System, window: int, event: Event, target_only: bool = False) -> Outcome:
    """Its result is the control that took the key and the part, or two zeros.

    Key equivalents come before the target, which would take any key.
    """
    target = target_of(system, window)
    others = [
        control
        for control in controls_of(system, window)
        if is_extended(control) and is_usable(control) and control.more_flags & More.WANTS_EVENTS
        and not control.more_flags & More.CAN_BE_TARGET and not target_only
    ]  # fmt: skip
    if target and event.key == Key.TAB and not kind_of(target).takes_tab:
        following = next_target(system, window, bool(event.modifiers & Modifier.SHIFT)) or target
        return [make_target(following, True), give((following, Part.EDIT_LINE))]
    askable = [target] if target and is_usable(target) else []
    first = askable if target and kind_of(target).takes_return and event.key == Key.RETURN else []
    return _ask_in_turn((*first, *others, *(askable if not first else [])), event, 0, 0)


@step
def _ask_in_turn(
    system: System, rest: tuple[int, ...], event: Event, asked: int, part: int | None
) -> Outcome:
    if part or not rest:
        return (asked, int(part)) if part else (0, 0)
    return [
        key(system.view(Extended, rest[0]), event),
        _ask_in_turn(rest[1:], event, rest[0], RESULT),
    ]


@step
def key(system: System, control: Extended, event: Event) -> Outcome:
    return _send(system, control, lambda kind: kind.key(system, control, event))


@step
def idle(system: System, window: int) -> Outcome:
    target = target_of(system, window)
    return target and _send(system, target, lambda kind: kind.idle(system, target))


@step
def edit(system: System, window: int, command: int) -> Outcome:
    """Its result is true if the window's target obeyed."""
    target = target_of(system, window)
    return target and _send(system, target, lambda kind: kind.edit(system, target, command))
