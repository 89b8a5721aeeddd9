"""What a kind of control does. A tool set supplies one like this:

    @kind(Proc.EDIT_LINE)
    class EditLine(Kind):
        def draw(self, system: System, control: Extended) -> Outcome: ...

Any method may return steps. It runs with the control's window as the current port, and points
are local to that. messages.py has the steps that call the methods.
"""

import struct
from collections.abc import Callable
from typing import TypeVar

from machines.core.errors import Unimplemented
from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.toolbox import sets
from machines.iigs.firmware.toolbox.calls import Outcome, System, call_guest
from machines.iigs.firmware.toolbox.controls.records import (
    COLOURS_SHIFT,
    STANDARD,
    Extended,
    Part,
    Proc,
    Template,
    is_extended,
    located,
)
from machines.iigs.firmware.toolbox.events.records import Event
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect
from machines.iigs.firmware.toolbox.sets import ToolSet

CUSTOM = -1
_PROC_CODE = 0xFF000000
_SUPPLIERS: dict[int, ToolSet] = {
    Proc.EDIT_LINE: ToolSet.LINE_EDIT,
    Proc.EDIT_TEXT: ToolSet.TEXT_EDIT,
    Proc.LIST: ToolSet.LIST_MANAGER,
    Proc.POP_UP: ToolSet.MENU_MANAGER,
    Proc.DIALOG_ITEM: ToolSet.DIALOG_MANAGER,
}


class Kind:
    size = Extended.SIZE  # of its record
    part: int = Part.NONE  # what a click anywhere in it hits
    takes_tab = False  # as the target; otherwise Tab moves on
    takes_return = False  # as the target, ahead of a button's key equivalent
    is_scenery = False  # clicks go to any other control that overlaps it
    repeat_ticks = (0, 0)  # from the first call of an action procedure, and from each later one
    is_text = False  # the pointer becomes an I-beam over it

    def record_size(self, system: System, proc: int, template: int) -> Outcome:
        return self.size

    def create(self, system: System, control: Extended, template: Template) -> Outcome:
        """The fields that all templates share are filled in. It must not draw."""

    def create_classic(self, system: System, control: Extended, first: int, second: int) -> Outcome:
        """By NewControl, with its two parameters."""

    def dispose(self, system: System, control: Extended) -> Outcome:
        """Free what the record refers to."""

    def bounds(self, system: System, control: Extended) -> Rect:
        """All that it draws on."""
        return control.rect

    def draw(self, system: System, control: Extended) -> Outcome:
        """Only called while it is visible."""

    def highlight_changed(self, system: System, control: Extended, old: int) -> Outcome:
        return self.draw(system, control)

    def value_changed(self, system: System, control: Extended, old: int) -> Outcome:
        """Its result is true if it needs drawing."""
        return control.value != old

    def set_parameters(self, system: System, control: Extended, first: int, second: int) -> Outcome:
        """Either is -1 to stay as it is. Its result is true if it needs drawing."""

    def moved(self, system: System, control: Extended, right: int, down: int) -> Outcome:
        """Its rectangle has been offset."""

    def visibility_changed(self, system: System, control: Extended) -> Outcome:
        """It has been hidden or is about to be shown; any controls of its own should follow."""

    def test(self, system: System, control: Extended, point: Point) -> Outcome:
        """Its result is the part at that point."""
        return self.part if control.rect.contains(point) else Part.NONE

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        """Follow a press, with the part as the result. None: highlight it as a button."""

    def act(self, system: System, control: Extended, action: int, part: int) -> Outcome:
        return call_guest(action, "wl", part, control)

    def chosen(self, system: System, control: Extended) -> Outcome:
        """What TaskMaster does after a click or a key equivalent."""

    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        """Its result is the part that took the key, or zero. Targets and others all get asked."""

    def idle(self, system: System, control: Extended) -> Outcome:
        """For the target of the front window."""

    def edit(self, system: System, control: Extended, command: int) -> Outcome:
        """For the target: an `Edit`. Its result is true if it obeyed."""

    def target_changed(self, system: System, control: Extended, by_tab: bool) -> Outcome:
        """`More.TARGET` has been set or cleared."""

    def window_changed(self, system: System, control: Extended, is_active: bool) -> Outcome:
        """Its window has come to the front, or left it."""

    def window_resized(self, system: System, control: Extended, wider: int, taller: int) -> Outcome:
        """Only with `More.TELL_ABOUT_SIZE`."""

    def text(self, system: System, control: Extended) -> bytes:
        return b""

    def set_text(self, system: System, control: Extended, text: bytes) -> Outcome:
        """Shows it, too."""

    def select(self, system: System, control: Extended, start: int, end: int) -> Outcome:
        """Part of its text."""


K = TypeVar("K", bound=type[Kind])
_KINDS: dict[int, Kind] = {}


def kind(proc: int) -> Callable[[K], K]:
    def declare(supplier: K) -> K:
        _KINDS[proc] = supplier()
        return supplier

    return declare


def kind_for(proc: int) -> Kind:
    """Anything but a standard code is the address of the program's own definition procedure."""
    is_standard = proc & STANDARD or not proc & ~_PROC_CODE
    code = proc | STANDARD if is_standard else CUSTOM
    if code not in _KINDS:
        sets.is_built_in(_SUPPLIERS.get(code, ToolSet.CONTROL_MANAGER))
    if code not in _KINDS:
        raise Unimplemented(f"the standard control ${code:08X}")
    return _KINDS[code]


def kind_of(control: Extended) -> Kind:
    return kind_for(control.proc)


def is_a(control: Extended, proc: Proc) -> bool:
    return control.proc | STANDARD == proc


def colours_of(system: System, control: Extended, usual: tuple[int, ...]) -> tuple[int, ...]:
    """The words of its colour table."""
    how = control.more_flags >> COLOURS_SHIFT if is_extended(control) else 0
    address = located(system, how, control.colours, ResourceType.CONTROL_COLOR_TABLE)
    if not address:
        return usual
    return struct.unpack(f"<{len(usual)}H", system.memory.read(address, 2 * len(usual)))


def title_of(system: System, control: Extended) -> bytes:
    how = control.more_flags if is_extended(control) else 0
    return system.pascal_string(located(system, how, control.data, ResourceType.PASCAL_STRING))
