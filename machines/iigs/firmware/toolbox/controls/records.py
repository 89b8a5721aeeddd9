"""Control records and their templates."""

import enum
import struct
from dataclasses import dataclass
from typing import Any, Self

from machines.core.errors import Fault
from machines.core.structures import Memory
from machines.iigs.firmware.system.records import Raw, Record, byte, long, pointer, word
from machines.iigs.firmware.toolbox import resources
from machines.iigs.firmware.toolbox.calls import CallError, System, SystemData
from machines.iigs.firmware.toolbox.quickdraw import RectField
from machines.iigs.firmware.toolbox.windows.records import Window
from machines.iigs.memory import ADDRESS_MASK

MOST_CONTROLS = 4096
INACTIVE = 0xFF  # as a highlight
INVISIBLE = 0x80  # in a control's flag
COLOURS_SHIFT = 2  # where `more_flags` says how the colour table is referred to


class Error(enum.IntEnum):
    NO_CONTROLS = 0x1004
    NO_TARGET = 0x1006
    NOT_EXTENDED = 0x1007
    CANNOT_BE_TARGET = 0x1008
    NO_SUCH_ID = 0x1009
    TOO_FEW_PARAMETERS = 0x100A
    NONE_CAN_BE_TARGET = 0x100B
    NO_FRONT_WINDOW = 0x100C


class Proc(enum.IntEnum):
    """Stands for a standard definition procedure. NewControl's codes lack bit 31."""

    BUTTON = 0x80000000
    STATIC_TEXT = 0x81000000
    CHECK_BOX = 0x82000000
    EDIT_LINE = 0x83000000
    RADIO_BUTTON = 0x84000000
    EDIT_TEXT = 0x85000000
    SCROLL_BAR = 0x86000000
    POP_UP = 0x87000000
    SIZE_BOX = 0x88000000
    LIST = 0x89000000
    PICTURE = 0x8D000000
    ICON_BUTTON = 0x87FF0001
    THERMOMETER = 0x87FF0002
    RECTANGLE = 0x87FF0003
    DIALOG_ITEM = 0x8F000000  # ours


STANDARD = 0x80000000


class Part(enum.IntEnum):
    NONE = 0
    BUTTON = 2
    CHECK_BOX = 3
    RADIO_BUTTON = 4
    UP_ARROW = 5
    DOWN_ARROW = 6
    PAGE_UP = 7
    PAGE_DOWN = 8
    STATIC_TEXT = 9
    SIZE_BOX = 10
    EDIT_LINE = 11
    THUMB = 0x81


class More(enum.IntEnum):
    TELL_ABOUT_SIZE = 0x0800
    PROC_IS_REFERENCE = 0x1000
    WANTS_EVENTS = 0x2000
    CAN_BE_TARGET = 0x4000
    TARGET = 0x8000


class Edit(enum.IntEnum):
    """The IDs of the Edit menu's standard items."""

    UNDO = 250
    CUT = 251
    COPY = 252
    PASTE = 253
    CLEAR = 254


class _Block:
    """Memory in which a handle's address stands for that of its block."""

    def __init__(self, memory: Memory, handle: int) -> None:
        self._memory, self._handle = memory, handle

    def _place(self, address: int) -> int:
        return int.from_bytes(self._memory.read(self._handle, 3), "little") + address - self._handle

    def read(self, address: int, length: int) -> bytes:
        return self._memory.read(self._place(address), length) if self._handle else bytes(length)

    def write(self, address: int, data: bytes) -> None:
        if self._handle:
            self._memory.write(self._place(address), data)


class Relocatable(Record):
    """A record that is known by its handle: as an int, the view is the handle."""

    def __new__(cls, memory: Memory, address: int) -> Self:
        return super().__new__(cls, _Block(memory, address), address)


class Control(Relocatable):
    following = pointer()
    owner = pointer()
    rect = RectField()
    flag = byte()
    highlight = byte()
    value = word()
    proc = long()
    action = long()
    data = long()
    ref_con = long()
    colours = long()


class Extended(Control):
    """Ours all have these fields. `version` is zero in those that NewControl made."""

    key = Raw(6)
    id = long(at=0x38)
    more_flags = word()
    version = word()


EXTENDED_VERSION = 0xFFFF


class Template(Record):
    """NewControl2's."""

    count = word()
    id = long()
    rect = RectField()
    proc = long()
    flag = word()
    more_flags = word()
    ref_con = long()

    SHARED_PARAMETERS = 6

    def parameters(self, *layouts: str) -> list[Any]:
        """Those that follow, one `struct` layout each. Any that `count` leaves out is zero."""
        values, address = [], self + self.SIZE
        for number, layout in enumerate(layouts, self.SHARED_PARAMETERS):
            size = struct.calcsize("<" + layout)
            raw = self._memory.read(address, size) if number < self.count else bytes(size)
            values.append(struct.unpack("<" + layout, raw)[0])
            address += size
        return values


@dataclass
class Controls(SystemData):
    user_id: int = 0
    direct_page: int = 0
    substitutions: int = 0  # for static text
    icon_font: int = 0
    scratch: int = 0


def located(system: System, how: int, reference: int, kind: int) -> int:
    """The address of a title or the like. The low two bits of `how` say what `reference` is.

    A missing resource gives null, and so draws as nothing.
    """
    try:
        return reference and resources.resolve(system, how & 3, reference, kind)
    except CallError:
        return 0


def _chain(system: System, handle: int) -> list[Extended]:
    found: list[Extended] = []
    while handle & ADDRESS_MASK:
        found.append(system.view(Extended, handle))
        handle = found[-1].following
        if len(found) > MOST_CONTROLS:
            raise Fault("a window's list of controls is damaged")
    return found


def controls_of(system: System, window: int) -> list[Extended]:
    """The latest first."""
    return _chain(system, window and system.view(Window, window).controls)


def frame_controls_of(system: System, window: Window) -> list[Extended]:
    return _chain(system, window.frame_controls)


def is_extended(control: Extended) -> bool:
    return control.version == EXTENDED_VERSION


def is_usable(control: Control) -> bool:
    return not control.flag & INVISIBLE and control.highlight != INACTIVE


def target_of(system: System, window: int) -> Extended | None:
    marked = (each for each in controls_of(system, window) if each.more_flags & More.TARGET)
    return next(filter(is_extended, marked), None)
