"""Events as programs see them."""

import enum

from machines.iigs.firmware.system.records import Record, long, word
from machines.iigs.firmware.toolbox.quickdraw import PointField

EVERY_EVENT = 0xFFFF


class What(enum.IntEnum):
    """An event mask has bit `1 << what` for each."""

    NULL = 0
    MOUSE_DOWN = 1
    MOUSE_UP = 2
    KEY_DOWN = 3
    AUTO_KEY = 5
    UPDATE = 6
    ACTIVATE = 8
    SWITCH = 9
    DESK_ACCESSORY = 10
    DRIVER = 11
    APPLICATION_4 = 15


KEY_EVENTS = (What.KEY_DOWN, What.AUTO_KEY)


class Modifier(enum.IntEnum):
    ACTIVE = 0x0001
    BUTTON_1_UP = 0x0040
    BUTTON_0_UP = 0x0080
    APPLE = 0x0100
    SHIFT = 0x0200
    CAPS_LOCK = 0x0400
    OPTION = 0x0800
    CONTROL = 0x1000
    KEYPAD = 0x2000


class Key(enum.IntEnum):
    TAB = 0x09
    RETURN = 0x0D
    CLEAR = 0x18
    ESCAPE = 0x1B
    PERIOD = 0x2E


class Event(Record):
    what = word()
    message = long()
    when = long()
    where = PointField()  # global
    modifiers = word()

    @property
    def key(self) -> int | None:
        return self.message & 0xFF if self.what in KEY_EVENTS else None

    @property
    def is_cancel(self) -> bool:
        """Escape, or Open-Apple-period."""
        has_apple = bool(self.modifiers & Modifier.APPLE)
        return self.key == Key.ESCAPE or (self.key == Key.PERIOD and has_apple)


class Task(Event):
    """TaskMaster's record. Programs older than System 5 end it after `mask`."""

    data = long()
    mask = long()
    last_click_tick = long()
    click_count = word()
    data2 = long()
    data3 = long()
    data4 = long()
    last_click = PointField()
