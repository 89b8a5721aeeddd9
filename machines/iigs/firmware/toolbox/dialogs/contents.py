"""The calls that read and change a dialog's items."""

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    Handle,
    Later,
    PascalString,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.controls import buttons, messages, working
from machines.iigs.firmware.toolbox.controls.kinds import kind_of
from machines.iigs.firmware.toolbox.controls.records import INVISIBLE, Extended
from machines.iigs.firmware.toolbox.dialogs.records import (
    DISABLED,
    Dialogs,
    Type,
    control_of,
    dialog_of,
    item_of,
)
from machines.iigs.firmware.toolbox.quickdraw import PointValue, RectAt, StoredRect
from machines.iigs.firmware.toolbox.windows.records import Window


@tool(0x1E15)
def get_control_d_item(system: System, window: Window, number: Word) -> Handle:
    return control_of(system, window, number)


@tool(0x1B15)
def param_text(
    system: System, first: Pointer, second: Pointer, third: Pointer, fourth: Pointer
) -> None:
    for number, address in enumerate((first, second, third, fourth)):
        if address:
            system.data(Dialogs).parameters[number] = system.pascal_string(address)


@tool(0x1F15, cycles=1000)
def get_i_text(system: System, window: Window, number: Word, result: Pointer) -> None:
    control = control_of(system, window, number)
    system.set_pascal_string(result, kind_of(control).text(system, control))


@tool(0x2015, cycles=2000)
def set_i_text(system: System, window: Window, number: Word, text: PascalString) -> Later[None]:
    control = control_of(system, window, number)
    return [messages.set_text(control, text), messages.draw(control)]


@tool(0x2115, cycles=2000)
def select_i_text(
    system: System, window: Window, number: Word, start: Word, end: Word
) -> Later[None]:
    if item_of(system, window, number).base_type != Type.EDIT_LINE:
        return None
    control = control_of(system, window, number)
    return [messages.make_target(control, False), messages.select(control, start, end)]


@tool(0x2215, cycles=1000)
def hide_d_item(system: System, window: Window, number: Word) -> Later[None]:
    return working.hide_control(system, control_of(system, window, number))


@tool(0x2315, cycles=1000)
def show_d_item(system: System, window: Window, number: Word) -> Later[None]:
    return working.show_control(system, control_of(system, window, number))


@tool(0x2415, cycles=1000)
def find_d_item(system: System, window: Window, point: PointValue) -> Word:
    local = quickdraw.to_local(window, point)
    for item in reversed(dialog_of(system, window).items):
        control = system.view(Extended, item.control)
        if control.rect.contains(local) and not control.flag & INVISIBLE:
            return item.id
    return 0


@tool(0x2615)
def get_d_item_type(system: System, window: Window, number: Word) -> Word:
    return item_of(system, window, number).type


@tool(0x2715)
def set_d_item_type(system: System, kind: Word, window: Window, number: Word) -> None:
    item_of(system, window, number).type = kind


@tool(0x3915)
def disable_d_item(system: System, window: Window, number: Word) -> None:
    item_of(system, window, number).type |= DISABLED


@tool(0x3A15)
def enable_d_item(system: System, window: Window, number: Word) -> None:
    item_of(system, window, number).type &= ~DISABLED


@tool(0x2815)
def get_d_item_box(system: System, window: Window, number: Word, result: StoredRect) -> None:
    result.value = control_of(system, window, number).rect


@tool(0x2915)
def set_d_item_box(system: System, window: Window, number: Word, rect: RectAt) -> Later[None]:
    control = control_of(system, window, number)
    old, control.rect = control.rect, rect
    return messages.moved(control, rect.left - old.left, rect.top - old.top)


@tool(0x2A15)
def get_first_d_item(system: System, window: Window) -> Word:
    return next((item.id for item in reversed(dialog_of(system, window).items)), 0)


@tool(0x2B15)
def get_next_d_item(system: System, window: Window, number: Word) -> Word:
    items = dialog_of(system, window).items
    index = items.index(item_of(system, window, number))
    return items[index - 1].id if index else 0


@tool(0x2E15)
def get_d_item_value(system: System, window: Window, number: Word) -> Word:
    return control_of(system, window, number).value


@tool(0x2F15, cycles=1000)
def set_d_item_value(system: System, value: Word, window: Window, number: Word) -> Later[None]:
    return messages.set_value(control_of(system, window, number), value)


@tool(0x3715)
def get_def_button(system: System, window: Window) -> Word:
    dialog = dialog_of(system, window)
    return dialog.default if any(item.id == dialog.default for item in dialog.items) else 0


@tool(0x3815, cycles=1000)
def set_def_button(system: System, number: Word, window: Window) -> None:
    """The bold outline moves to it."""
    dialog = dialog_of(system, window)
    old, dialog.default = dialog.default, number
    for item in dialog.items:
        if item.base_type == Type.BUTTON and item.id in (old, number) and old != number:
            control = system.view(Extended, item.control)
            messages.erase(system, control)
            control.flag = control.flag & ~buttons.BOLD | (item.id == number) * buttons.BOLD
            messages.invalidate(system, control)
