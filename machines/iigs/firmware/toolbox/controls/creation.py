"""Makes controls and disposes of them."""

import enum
import struct

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import resources
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Integer,
    Later,
    Long,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.kinds import kind_for, kind_of
from machines.iigs.firmware.toolbox.controls.records import (
    EXTENDED_VERSION,
    INVISIBLE,
    MOST_CONTROLS,
    STANDARD,
    Controls,
    Error,
    Extended,
    More,
    Proc,
    Template,
    controls_of,
    is_usable,
)
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.quickdraw import Rect, RectAt
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.windows.records import Window, window_or_front

_ICON_BUTTON_RESOURCE = Proc.ICON_BUTTON & ~STANDARD
_SYSTEM_RESOURCES = range(_ICON_BUTTON_RESOURCE, (Proc.RECTANGLE & ~STANDARD) + 1)


class Input(enum.IntEnum):
    """What NewControl2 is given. Three codes follow each: for pointers, handles and resources."""

    SINGLE = 0
    POINTER_TO_LIST = 3
    HANDLE_TO_LIST = 6
    RESOURCE_LIST = 9


@tool(0x0210, cycles=3000)
def ctl_start_up(system: System, user_id: Word, direct_page: Word) -> None:
    system.forget(Controls)
    controls = system.data(Controls)
    controls.user_id, controls.direct_page = user_id, direct_page


def allocate(system: System, window: int, proc: int, size: int) -> Extended:
    """A blank control that is in no list yet."""
    owner = system.data(Controls).user_id or heap.SYSTEM_OWNER
    handle = heap.store(system, bytes(max(size, Extended.SIZE)), owner)
    return system.view(Extended, handle).set(owner=window, proc=proc)


def _add(system: System, window: Window, proc: int, size: int) -> Extended:
    control = allocate(system, window, proc, size)
    if window:
        control.following, window.controls = window.controls, control
    return control


@step
def _finish(system: System, control: Extended) -> Outcome:
    """The latest control that can be the target becomes it."""
    if control.owner and not control.flag & INVISIBLE:
        messages.invalidate(system, control)
    if control.owner and control.more_flags & More.CAN_BE_TARGET and is_usable(control):
        return [messages.make_target(control, True), give(control)]
    return control


@step
def _record_size(system: System, proc: int, template: int) -> Outcome:
    return kind_for(proc).record_size(system, proc, template)


@tool(0x0910, cycles=4000)
def new_control(
    system: System, window: Window, rect: RectAt, title: Long, flag: Word, value: Word,
    first: Integer, second: Integer, proc: Long, ref_con: Long, colours: Pointer,
) -> Later[Handle]:  # fmt: skip
    fields = (title, flag, value, ref_con, colours)
    return [_record_size(proc, 0), _make_classic(window, rect, proc, fields, first, second, RESULT)]


@step
def _make_classic(
    system: System, window: Window, rect: Rect, proc: int, fields: tuple[int, ...], first: int,
    second: int, size: int,
) -> Outcome:  # fmt: skip
    title, flag, value, ref_con, colours = fields
    control = _add(system, window, proc, size)
    control.set(rect=rect, data=title, flag=flag, highlight=flag >> 8, value=value)
    control.set(ref_con=ref_con, colours=colours)
    made = ports.within(
        system, window, lambda: kind_of(control).create_classic(system, control, first, second)
    )
    return [*ports.steps_of(made), _finish(control)]


def _proc_of(system: System, template: Template) -> int:
    proc = template.proc
    if proc & STANDARD or not template.more_flags & More.PROC_IS_REFERENCE:
        return proc
    if proc in _SYSTEM_RESOURCES:
        return proc | STANDARD
    return system.pointer(resources.load(system, ResourceType.CONTROL_DEF_PROC, proc))


@step
def from_template(system: System, window: Window, how: int, reference: int) -> Outcome:
    """Its result is the control."""
    address = resources.resolve(system, how, reference, ResourceType.CONTROL_TEMPLATE)
    template = system.view(Template, address)
    if template.count < Template.SHARED_PARAMETERS:
        raise CallError(Error.TOO_FEW_PARAMETERS)
    proc = _proc_of(system, template)
    return [_record_size(proc, template), _make_extended(window, template, proc, RESULT)]


@step
def _make_extended(
    system: System, window: Window, template: Template, proc: int, size: int
) -> Outcome:
    control = _add(system, window, proc, size)
    control.set(rect=template.rect, flag=template.flag, highlight=template.flag >> 8)
    control.set(id=template.id, ref_con=template.ref_con, version=EXTENDED_VERSION)
    control.more_flags = template.more_flags & ~More.TARGET
    made = ports.within(system, window, lambda: kind_of(control).create(system, control, template))
    return [*ports.steps_of(made), _finish(control)]


@step
def from_parts(
    system: System, window: Window, number: int, rect: Rect, proc: int, flag: int, more_flags: int,
    layout: str, *parameters: int | bytes,
) -> Outcome:  # fmt: skip
    """For other tool sets: as from a template, with a `struct` layout for each further parameter,
    separated by spaces. Its result is the control."""
    count = Template.SHARED_PARAMETERS + len(parameters)
    template = system.view(
        Template,
        heap.allocate(system, bytes(Template.SIZE) + struct.pack("<" + layout, *parameters)),
    )
    template.set(count=count, id=number, rect=rect, proc=proc, flag=flag)
    template.more_flags = more_flags | More.PROC_IS_REFERENCE
    return [from_template(window, Reference.POINTER, template), _free(template, RESULT)]


@step
def _free(system: System, template: int, control: int) -> int:
    heap.free(system, template)
    return control


@tool(0x3110, cycles=6000)
def new_control2(system: System, window: Window, given: Word, reference: Long) -> Later[Handle]:
    """The result is null for a list."""
    window = window_or_front(system, window)
    if given < Input.POINTER_TO_LIST:
        return from_template(window, given, reference)
    list_how, how = divmod(given - Input.POINTER_TO_LIST, 3)
    address = resources.resolve(system, list_how, reference, ResourceType.CONTROL_LIST)
    how = Reference.RESOURCE if given >= Input.RESOURCE_LIST else how
    steps: list[Step] = []
    while len(steps) < MOST_CONTROLS and (each := system.memory.long(address + 4 * len(steps))):
        steps.append(from_template(window, how, each))
    return [*steps, give(0)]


@step
def _release(system: System, control: Extended) -> None:
    if control.owner:
        window = system.view(Window, control.owner)
        if window.controls == control:
            window.controls = control.following
        for earlier in controls_of(system, window):
            if earlier.following == control:
                earlier.following = control.following
    if heap.is_handle(system, control):
        heap.dispose(system, control)


@step
def discard(system: System, control: Extended) -> Outcome:
    """One that is gone already is left alone: a list takes its scroll bar with it."""
    is_there = heap.is_handle(system, control)
    return [messages.dispose(control), _release(control)] if is_there else None


@tool(0x0A10, cycles=1500)
def dispose_control(system: System, control: Extended) -> Later[None]:
    """It stays on the screen."""
    heap.master_of(system, control)
    return discard(control)


@step
def discard_all(system: System, window: Window) -> Outcome:
    return [discard(control) for control in controls_of(system, window)]


@tool(0x0B10, cycles=1500)
def kill_controls(system: System, window: Window) -> Later[None]:
    return discard_all(window)
