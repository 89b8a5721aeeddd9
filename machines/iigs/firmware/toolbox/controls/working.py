"""The Control Manager's calls on controls that exist."""

from machines.iigs.firmware.toolbox import quickdraw, resources
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Integer,
    Later,
    Long,
    Outcome,
    PascalString,
    Pointer,
    System,
    Word,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import buttons, custom, dragging, messages
from machines.iigs.firmware.toolbox.controls.custom import Message
from machines.iigs.firmware.toolbox.controls.kinds import kind_of
from machines.iigs.firmware.toolbox.controls.records import (
    INVISIBLE,
    Controls,
    Error,
    Extended,
    More,
    Part,
    controls_of,
    is_extended,
    target_of,
)
from machines.iigs.firmware.toolbox.controls.scroll_bars import THICKNESS
from machines.iigs.firmware.toolbox.events.records import Event, Task, What
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.look.canvas import dot_width
from machines.iigs.firmware.toolbox.quickdraw import Point
from machines.iigs.firmware.toolbox.windows.records import Where, Window, front, window_or_front

CURRENT_PORT = 0xFFFFFF  # in place of a window
NONE_SELECTED = 0xFFFF


def _window(system: System, window: Window) -> Window:
    if window == CURRENT_PORT:
        return system.view(Window, quickdraw.get_port(system))
    if not (window := window_or_front(system, window)):
        raise CallError(Error.NO_FRONT_WINDOW)
    return window


def _extended(control: Extended) -> Extended:
    if not is_extended(control):
        raise CallError(Error.NOT_EXTENDED)
    return control


def with_id(system: System, window: Window, number: int) -> Extended:
    for control in controls_of(system, _window(system, window)):
        if control.id == number and is_extended(control):
            return control
    raise CallError(Error.NO_SUCH_ID)


@tool(0x1210)
def ctl_new_res(system: System) -> None:
    """Sizes are worked out from the mode each time."""


@tool(0x1F10)
def get_ctl_dpage(system: System) -> Word:
    return system.data(Controls).direct_page


@tool(0x1810)
def set_ctl_icons(system: System, font: Long) -> Long:
    """The font is only kept: controls are drawn from our own art."""
    controls = system.data(Controls)
    old, controls.icon_font = controls.icon_font, controls.icon_font if font >> 31 else font
    return old


@tool(0x1E10)
def grow_size(system: System) -> Long:
    return quickdraw.long_of(Point(THICKNESS * dot_width(system), THICKNESS))


@tool(0x3210)
def cm_load_resource(system: System, kind: Word, number: Long) -> Handle:
    return resources.load(system, kind, number)


@tool(0x3310)
def cm_release_resource(system: System, kind: Word, number: Long) -> None:
    """It stays in memory."""


@tool(0x3410)
def set_ctl_param_ptr(system: System, array: Pointer) -> None:
    system.data(Controls).substitutions = array


@tool(0x3510)
def get_ctl_param_ptr(system: System) -> Pointer:
    return system.data(Controls).substitutions


# Drawing


@tool(0x1010, cycles=2000)
def draw_controls(system: System, window: Window) -> Later[None]:
    return messages.draw_all(system, window_or_front(system, window))


@tool(0x2510)
def draw_one_ctl(system: System, control: Extended) -> Later[None]:
    return messages.draw(control)


@tool(0x2410)
def erase_control(system: System, control: Extended) -> None:
    if control.owner and not control.flag & INVISIBLE:
        messages.erase(system, control)
        control.flag |= INVISIBLE


@tool(0x0E10)
def hide_control(system: System, control: Extended) -> Later[None]:
    if not control.owner or control.flag & INVISIBLE:
        return None
    erase_control(system, control)
    messages.invalidate(system, control)
    return messages.visibility_changed(control)


@tool(0x0F10)
def show_control(system: System, control: Extended) -> Later[None]:
    if not control.flag & INVISIBLE:
        return None
    control.flag &= ~INVISIBLE
    return [messages.visibility_changed(control), messages.draw(control)]


@tool(0x1110)
def hilite_control(system: System, part: Word, control: Extended) -> Later[None]:
    return messages.highlight(control, part)


@tool(0x3710)
def inval_ctls(system: System, window: Window) -> None:
    for control in controls_of(system, window_or_front(system, window)):
        messages.invalidate(system, control)


@tool(0x1610)
def move_control(system: System, x: Integer, y: Integer, control: Extended) -> Later[None]:
    if not control.owner:
        return None
    if not control.flag & INVISIBLE:
        messages.erase(system, control)
        messages.invalidate(system, control)
    right, down = x - control.rect.left, y - control.rect.top
    control.rect = control.rect.offset(right, down)
    return [messages.moved(control, right, down), messages.draw(control)]


# Fields


@tool(0x0C10)
def set_ctl_title(system: System, title: Long, control: Extended) -> Later[None]:
    control.data = title
    if control.owner and not control.flag & INVISIBLE:
        messages.erase(system, control)
    return messages.draw(control)


@tool(0x0D10)
def get_ctl_title(system: System, control: Extended) -> Long:
    return control.data


@tool(0x1910)
def set_ctl_value(system: System, value: Word, control: Extended) -> Later[None]:
    return messages.set_value(control, value)


@tool(0x1A10)
def get_ctl_value(system: System, control: Extended) -> Word:
    return control.value


@tool(0x1B10)
def set_ctl_params(
    system: System, second: Integer, first: Integer, control: Extended
) -> Later[None]:
    return [messages.set_parameters(control, first, second), messages.draw(control, RESULT)]


@tool(0x1C10)
def get_ctl_params(system: System, control: Extended) -> Long:
    return control.data


@tool(0x2010)
def set_ctl_action(system: System, action: Long, control: Extended) -> None:
    control.action = action


@tool(0x2110)
def get_ctl_action(system: System, control: Extended) -> Long:
    return control.action


@tool(0x2210)
def set_ctl_ref_con(system: System, value: Long, control: Extended) -> None:
    control.ref_con = value


@tool(0x2310)
def get_ctl_ref_con(system: System, control: Extended) -> Long:
    return control.ref_con


@tool(0x2A10)
def get_ctl_id(system: System, control: Extended) -> Long:
    return _extended(control).id


@tool(0x2B10)
def set_ctl_id(system: System, number: Long, control: Extended) -> None:
    _extended(control).id = number


@tool(0x2E10)
def get_ctl_more_flags(system: System, control: Extended) -> Word:
    return _extended(control).more_flags


@tool(0x2F10)
def set_ctl_more_flags(system: System, flags: Word, control: Extended) -> None:
    _extended(control).more_flags = flags


# By ID


@tool(0x3010)
def get_ctl_handle_from_id(system: System, window: Window, number: Long) -> Handle:
    return with_id(system, window, number)


@tool(0x3A10)
def set_le_text_by_id(
    system: System, window: Window, number: Long, text: PascalString
) -> Later[None]:
    control = with_id(system, window, number)
    return [messages.set_text(control, text), messages.select(control, 0, len(text))]


@tool(0x3B10)
def get_le_text_by_id(system: System, window: Window, number: Long, text: Pointer) -> None:
    """A zero follows the string, so that it is also one of C's."""
    control = with_id(system, window, number)
    content = kind_of(control).text(system, control)[:0xFF]
    system.memory.write(text, bytes([len(content)]) + content + b"\0")


@tool(0x3C10)
def set_ctl_value_by_id(system: System, value: Word, window: Window, number: Long) -> Later[None]:
    return messages.set_value(with_id(system, window, number), value)


@tool(0x3D10)
def get_ctl_value_by_id(system: System, window: Window, number: Long) -> Word:
    return with_id(system, window, number).value


@tool(0x3E10)
def inval_one_ctl_by_id(system: System, window: Window, number: Long) -> None:
    messages.invalidate(system, with_id(system, window, number))


@tool(0x3F10)
def hilite_ctl_by_id(system: System, part: Word, window: Window, number: Long) -> Later[None]:
    return messages.highlight(with_id(system, window, number), part)


@tool(0x3910)
def find_radio_button(system: System, window: Window, family: Word) -> Word:
    """How far the selected one's ID is from its family's lowest."""
    radios = buttons.family_of(system, _window(system, window), family)
    lowest = min((radio.id & 0xFFFF for radio in radios), default=0)
    return next((radio.id - lowest for radio in radios if radio.value), NONE_SELECTED)


# The mouse


@tool(0x1310, cycles=2000)
def find_control(
    system: System, result: Pointer, x: Integer, y: Integer, window: Window
) -> Later[Word]:
    point = quickdraw.to_local(window, Point(x, y))
    return [messages.find(window, point), store_found(result, RESULT)]


@step
def store_found(system: System, result: int, found: tuple[int, int]) -> int:
    system.memory.set_long(result, found[0])
    return found[1]


@tool(0x1410)
def test_control(system: System, x: Integer, y: Integer, control: Extended) -> Later[Word]:
    return messages.test(control, Point(x, y))


@tool(0x1510, cycles=2000)
def track_control(
    system: System, x: Integer, y: Integer, action: Long, control: Extended
) -> Later[Word]:
    action = messages.OWN_ACTION if action >> 31 else action
    return messages.track(control, Point(x, y), action) if control.owner else Part.NONE


@tool(0x1710)
def drag_control(
    system: System, x: Integer, y: Integer, limit: Pointer, slop: Pointer, axis: Word,
    control: Extended,
) -> Later[None]:  # fmt: skip
    style = axis | dragging.Style.LIMITS_RECT
    steps = dragging.drag_in(
        system, control.owner, 0, 0, Point(x, y), control.rect, limit, slop, style
    )
    return [*steps, _drop_control(control, RESULT)]


@step
def _drop_control(system: System, control: Extended, motion: int) -> Outcome:
    if motion in (0, dragging.ABANDONED):
        return None
    return move_control(system, *control.rect.corner.offset(*quickdraw.point_of(motion)), control)


# Targets and events


@tool(0x2610)
def find_target_ctl(system: System) -> Handle:
    if not (target := target_of(system, _window(system, front(system)))):
        raise CallError(Error.NO_TARGET)
    return target


@tool(0x2710)
def make_next_ctl_target(system: System) -> Later[Handle]:
    if not (target := messages.next_target(system, _window(system, front(system)))):
        raise CallError(Error.NONE_CAN_BE_TARGET)
    return [messages.make_target(target, True), give(target)]


@tool(0x2810)
def make_this_ctl_target(system: System, control: Extended) -> Later[None]:
    if not _extended(control).more_flags & More.CAN_BE_TARGET:
        raise CallError(Error.CANNOT_BE_TARGET)
    return messages.make_target(control, False)


@tool(0x2910, cycles=1500)
def send_event_to_ctl(system: System, target_only: bool, window: Window, task: Task) -> Later[bool]:
    window = _window(system, window)
    if task.key is not None:
        return [messages.offer_key(window, task, target_only), _was_taken(task, RESULT)]
    if task.what == Where.SPECIAL:
        return messages.edit(window, task.data & 0xFFFF)
    return [messages.idle(window), give(False)] if task.what == What.NULL else False


@step
def _was_taken(system: System, task: Task, taken: tuple[int, int]) -> bool:
    if taken[0]:
        task.data2 = taken[0]
    return taken[0] != 0


@tool(0x2C10)
def call_ctl_def_proc(
    system: System, control: Extended, message: Word, parameter: Long
) -> Later[Long]:
    """A standard control answers the messages that programs send it."""
    if isinstance(kind_of(control), custom.Custom):
        told: Later[int] = ports.within(
            system, control.owner, lambda: custom.tell(control, message, parameter)
        )
        return told
    if message == Message.TEST:
        return messages.test(control, quickdraw.point_of(parameter))
    if message == Message.HANDLE_EVENT and system.view(Event, parameter).key is not None:
        return messages.key(control, system.view(Event, parameter))
    if message == Message.CHANGE_BOUNDS:
        control.rect = quickdraw.read_rect(system, parameter)
        return [messages.moved(control, 0, 0), give(0)]
    return [messages.draw(control, message in (Message.DRAW, Message.NEW_VALUE)), give(0)]


@step
def _notify(system: System, control: Extended, message: int, parameter: int) -> Outcome:
    return call_ctl_def_proc(system, control, message, parameter)


@tool(0x2D10)
def notify_ctls(
    system: System, mask: Word, message: Word, parameter: Long, window: Window
) -> Later[None]:
    controls = filter(is_extended, controls_of(system, _window(system, window)))
    return [_notify(each, message, parameter) for each in controls if each.more_flags & mask]
