"""Dialogs' items, their templates, and the kind of control that draws text, icons and the like."""

import enum
import re
from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Raw, Record, long, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import CallError, Outcome, System, SystemData, call_guest
from machines.iigs.firmware.toolbox.controls.kinds import Kind, kind
from machines.iigs.firmware.toolbox.controls.records import Extended, Part, Proc
from machines.iigs.firmware.toolbox.look import text_box
from machines.iigs.firmware.toolbox.look.canvas import drawing
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect, RectField

DISABLED = 0x8000  # in an item's type: it isn't reported
OK, CANCEL = 1, 2
MOST_ITEMS = 256
_PARAMETER = re.compile(rb"\^([0-3])")


class Error(enum.IntEnum):
    BAD_ITEM_TYPE = 0x150A
    NEW_ITEM_FAILED = 0x150B
    ITEM_NOT_FOUND = 0x150C
    NOT_MODAL = 0x150D


class Type(enum.IntEnum):
    BUTTON = 10
    CHECK_BOX = 11
    RADIO_BUTTON = 12
    SCROLL_BAR = 13
    USER_CONTROL = 14
    STATIC_TEXT = 15
    LONG_TEXT = 16
    EDIT_LINE = 17
    ICON = 18
    PICTURE = 19
    USER_ITEM = 20
    USER_CONTROL_2 = 21
    FORMATTED_TEXT = 22


class ItemTemplate(Record):
    id = word()
    rect = RectField()
    type = word()
    descriptor = long()
    value = word()
    flag = word()
    colours = pointer()


class DialogTemplate(Record):
    """Pointers to its items' templates follow, up to a null one."""

    rect = RectField()
    is_visible = word()
    ref_con = long()


class AlertTemplate(Record):
    """Pointers to its items' templates follow, up to a null one."""

    rect = RectField()
    id = word()
    stages = Raw(4)


@dataclass
class Item:
    id: int = 0
    type: int = 0
    descriptor: int = 0
    control: int = 0
    text: bytes = b""  # static text's own copy

    @property
    def base_type(self) -> int:
        return self.type & ~DISABLED


@dataclass
class Dialog:
    items: list[Item] = field(default_factory=list)  # in the order of making
    default: int = OK
    icon: str = ""  # an alert's


@dataclass
class Dialogs(SystemData):
    by_window: dict[int, Dialog] = field(default_factory=dict)
    parameters: list[bytes] = field(default_factory=lambda: [b""] * 4)
    font: int = 0
    sound: int = 0
    last_alert: int = 0
    stage: int = -1


def dialog_of(system: System, window: int) -> Dialog:
    if (dialog := system.data(Dialogs).by_window.get(window)) is None:
        raise CallError(Error.ITEM_NOT_FOUND)
    return dialog


def item_of(system: System, window: int, number: int) -> Item:
    for item in reversed(dialog_of(system, window).items):
        if item.id == number:
            return item
    raise CallError(Error.ITEM_NOT_FOUND)


def control_of(system: System, window: int, number: int) -> Extended:
    return system.view(Extended, item_of(system, window, number).control)


def item_with(system: System, control: Extended) -> Item | None:
    dialog = system.data(Dialogs).by_window.get(control.owner) if control else None
    return (
        next((item for item in dialog.items if item.control == control), None) if dialog else None
    )


@kind(Proc.DIALOG_ITEM)
class Passive(Kind):
    """Text, icons, pictures and user items."""

    part = Part.STATIC_TEXT
    is_scenery = True

    def track(self, system: System, control: Extended, point: Point, action: int) -> int:
        return self.part

    def text(self, system: System, control: Extended) -> bytes:
        item = item_with(system, control) or Item()
        if item.base_type == Type.STATIC_TEXT or item.text:
            return item.text
        is_long = item.base_type in (Type.LONG_TEXT, Type.FORMATTED_TEXT)
        return system.memory.read(item.descriptor, control.value) if is_long else b""

    def set_text(self, system: System, control: Extended, text: bytes) -> None:
        if item := item_with(system, control):
            item.text = text

    def draw(self, system: System, control: Extended) -> Outcome:
        item, rect = item_with(system, control) or Item(), control.rect
        match item.base_type:
            case Type.USER_ITEM:
                return item.descriptor and call_guest(item.descriptor, "lw", control.owner, item.id)
            case Type.PICTURE if heap.is_handle(system, item.descriptor):
                quickdraw.draw_picture(system, item.descriptor, rect)
            case Type.ICON if item.descriptor:
                _draw_icon(system, system.pointer(item.descriptor), rect)
            case Type.STATIC_TEXT | Type.LONG_TEXT | Type.FORMATTED_TEXT:
                given = system.data(Dialogs).parameters
                text = _PARAMETER.sub(
                    lambda found: given[int(found[1])], self.text(system, control)
                )
                with drawing(system) as canvas:
                    canvas.erase(rect)
                text_box.draw(system, text, rect, has_codes=item.base_type == Type.FORMATTED_TEXT)
        return None


def _draw_icon(system: System, address: int, rect: Rect) -> None:
    """The icon is a rectangle, and then pixels in the screen's mode."""
    size = quickdraw.read_rect(system, address)
    row_bytes = -(-size.width * quickdraw.port(system).location.depth // 8)
    if not size.is_empty and row_bytes * size.height <= 0xFFFF:
        image = system.memory.read(address + len(size.pack()), row_bytes * size.height)
        with drawing(system, clip=Rect.at(*rect.corner, size.width, size.height)):
            quickdraw.draw_image(system, *rect.corner, row_bytes, image, b"")
