"""Opening and closing dialogs, and adding and removing their items."""

import enum

from machines.iigs.firmware.system.records import Record, integer, long
from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Later,
    Long,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    call_guest,
    give,
    routine,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import buttons, creation, messages
from machines.iigs.firmware.toolbox.controls.records import (
    INVISIBLE,
    STANDARD,
    Extended,
    More,
    Part,
    Proc,
    target_of,
)
from machines.iigs.firmware.toolbox.dialogs.records import (
    MOST_ITEMS,
    Dialog,
    Dialogs,
    DialogTemplate,
    Error,
    Item,
    ItemTemplate,
    Type,
    dialog_of,
    item_of,
    item_with,
)
from machines.iigs.firmware.toolbox.look.ports import steps_of
from machines.iigs.firmware.toolbox.quickdraw import Rect, RectAt
from machines.iigs.firmware.toolbox.windows import life
from machines.iigs.firmware.toolbox.windows.records import IN_FRONT, Frame, Window
from machines.iigs.memory import ADDRESS_MASK

_MODELESS_FRAME = Frame.TITLE | Frame.CLOSE | Frame.MOVABLE | Frame.VISIBLE
_LONGEST_LINE = 255
_PROCS = {
    Type.BUTTON: Proc.BUTTON,
    Type.CHECK_BOX: Proc.CHECK_BOX,
    Type.RADIO_BUTTON: Proc.RADIO_BUTTON,
    Type.SCROLL_BAR: Proc.SCROLL_BAR,
}


class Scroll(enum.IntEnum):
    """What a scroll bar's routine is asked. It answers with a size or the new value."""

    VIEW = 1
    WHOLE = 2
    VALUE = 3
    LINE_UP = 4
    THUMB = 8


class UserControl(Record):
    procedure = long()
    title = long()
    second = integer()
    first = integer()


@tool(0x0215, cycles=3000)
def dialog_start_up(system: System, user_id: Word) -> None:
    system.forget(Dialogs)


@tool(0x1C15)
def set_da_font(system: System, font: Handle) -> None:
    system.data(Dialogs).font = font


def _create(system: System, rect: Rect, frame: int, plane: int, ref_con: int) -> Window:
    dialogs, window = system.data(Dialogs), life.create(system, rect, frame, plane)
    dialogs.by_window[int(window)] = Dialog()
    return window.set(ref_con=ref_con, font=dialogs.font or window.font)


@step
def open_modal(system: System, rect: Rect, is_visible: bool, ref_con: int) -> Outcome:
    """Its result is the dialog."""
    frame = Frame.ALERT | (Frame.VISIBLE if is_visible else 0)
    return life.present(_create(system, rect, frame, IN_FRONT, ref_con))


@tool(0x0A15, cycles=15_000)
def new_modal_dialog(
    system: System, rect: RectAt, is_visible: bool, ref_con: Long
) -> Later[Pointer]:
    return open_modal(rect, is_visible, ref_con)


@tool(0x0B15, cycles=15_000)
def new_modeless_dialog(
    system: System,
    rect: RectAt,
    title: Long,
    behind: Long,
    frame: Word,
    ref_con: Long,
    zoom: Pointer,
) -> Later[Pointer]:
    window = _create(system, rect, frame or _MODELESS_FRAME, behind, ref_con).set(title=title)
    if zoom:
        window.zoom_rect = quickdraw.read_rect(system, zoom)
    return life.present(window)


@step
def from_template(system: System, template: DialogTemplate) -> Outcome:
    """Its result is the dialog."""
    opened = open_modal(template.rect, bool(template.is_visible), template.ref_con)
    return [opened, add_listed(template + template.SIZE, RESULT)]


@step
def add_listed(system: System, pointers: int, window: Window) -> Outcome:
    steps: list[Step] = []
    while len(steps) < MOST_ITEMS and (address := system.pointer(pointers + 4 * len(steps))):
        steps.append(_add_from(window, system.view(ItemTemplate, address)))
    return [*steps, give(window)]


@tool(0x3215, cycles=20_000)
def get_new_modal_dialog(system: System, template: DialogTemplate) -> Later[Pointer]:
    return from_template(template)


@step
def close(system: System, window: Window) -> Outcome:
    return [life.close(window), _forget(window)]


@step
def _forget(system: System, window: int) -> None:
    system.data(Dialogs).by_window.pop(window, None)


@tool(0x0C15, cycles=8000)
def close_dialog(system: System, window: Window) -> Later[None]:
    return close(window)


# Items


def _add_from(window: Window, template: ItemTemplate) -> Step:
    fields = template.type, template.descriptor, template.value, template.flag, template.colours
    return add_item(window, template.id, template.rect, *fields)


def _control_for(
    system: System, window: Window, item: Item, rect: Rect, value: int, flag: int, colours: int
) -> list[Step]:
    kind, title, first, second = item.base_type, item.descriptor, 0, 0
    if kind == Type.EDIT_LINE:
        more = More.CAN_BE_TARGET | More.WANTS_EVENTS
        longest = min(value or _LONGEST_LINE, _LONGEST_LINE)
        return [
            creation.from_parts(
                window, item.id, rect, Proc.EDIT_LINE, flag & INVISIBLE, more, "H I", longest, title
            )
        ]
    proc = _PROCS[Type(kind)] & ~STANDARD if kind in _PROCS else int(Proc.DIALOG_ITEM)
    if kind == Type.USER_CONTROL:
        proc, title = item.descriptor, 0
    elif kind == Type.USER_CONTROL_2:
        block = system.view(UserControl, item.descriptor)
        proc, title, first, second = block.procedure, block.title, block.first, block.second
    elif kind == Type.BUTTON and item.id == dialog_of(system, window).default:
        flag |= buttons.BOLD
    elif kind == Type.SCROLL_BAR:
        first, second = 0, 0xFFFF  # until its routine says
    return steps_of(
        creation.new_control(
            system, window, rect, title, flag, value, first, second, proc, 0, colours
        )
    )


@step
def add_item(
    system: System, window: Window, number: int, rect: Rect, kind: int, descriptor: int, value: int,
    flag: int, colours: int,
) -> Outcome:  # fmt: skip
    item = Item(number, int(kind), descriptor & ADDRESS_MASK)
    if not Type.BUTTON <= item.base_type <= Type.FORMATTED_TEXT:
        raise CallError(Error.BAD_ITEM_TYPE)
    if item.base_type == Type.STATIC_TEXT:
        item.text = system.pascal_string(item.descriptor)
    steps, target = (
        _control_for(system, window, item, rect, value, flag, colours),
        target_of(system, window),
    )
    dialog_of(system, window).items.append(item)
    # Unlike in other windows, the first edit line stays the one that is typed in.
    kept = [messages.make_target(target, True)] if target else []
    return [*steps, _attach(window, RESULT), *kept]


@step
def _attach(system: System, window: Window, control: Extended) -> Outcome:
    item = dialog_of(system, window).items[-1]
    item.control = int(control)
    if item.base_type != Type.SCROLL_BAR:
        return None
    control.action = dispatcher.address_of(system, scroll_dialog_item)
    if not item.descriptor:
        return None
    return [
        _ask(window, item, Scroll.VIEW), _set_size(control, 0, RESULT),
        _ask(window, item, Scroll.WHOLE), _set_size(control, 16, RESULT),
        _ask(window, item, Scroll.VALUE), messages.set_value(control, RESULT),
    ]  # fmt: skip


def _ask(window: int, item: Item, command: int) -> Step:
    return call_guest(item.descriptor, "wlw", command, window, item.id, returns="w")


@step
def _set_size(system: System, control: Extended, shift: int, size: int) -> None:
    control.data = control.data & ~(0xFFFF << shift) | size << shift


@routine
def scroll_dialog_item(system: System, part: Word, bar: Extended) -> Later[None]:
    """The action procedure of a dialog's scroll bars."""
    item = item_with(system, bar)
    if not item or not item.descriptor:
        return None
    command = Scroll.THUMB if part == Part.THUMB else Scroll.LINE_UP + part - Part.UP_ARROW
    return [_ask(bar.owner, item, command), messages.set_value(bar, RESULT)]


@tool(0x0D15, cycles=4000)
def new_d_item(
    system: System, window: Window, number: Word, rect: RectAt, kind: Word, descriptor: Long,
    value: Word, flag: Word, colours: Pointer,
) -> Later[None]:  # fmt: skip
    return add_item(window, number, rect, kind, descriptor, value, flag, colours)


@tool(0x3315, cycles=4000)
def get_new_d_item(system: System, window: Window, template: ItemTemplate) -> Later[None]:
    return _add_from(window, template)


@tool(0x0E15, cycles=2000)
def remove_d_item(system: System, window: Window, number: Word) -> Later[None]:
    item = item_of(system, window, number)
    control = system.view(Extended, item.control)
    if not control.flag & INVISIBLE:
        messages.erase(system, control)
    dialog_of(system, window).items.remove(item)
    return creation.discard(control)
