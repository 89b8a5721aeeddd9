"""The items of the dialogs: ours, and those of a program's template."""

import enum
from typing import NamedTuple

from machines.iigs.firmware.system.records import Record, long, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.quickdraw import Rect, RectField
from machines.iigs.firmware.toolbox.standard_file.session import Purpose

BUTTON, STATIC_TEXT, EDIT_LINE, USER_ITEM, DISABLED = 0x0A, 0x0F, 0x11, 0x14, 0x8000
MOST_ITEMS = 100
BAD_TEMPLATE = 0x1706
_ITEM_LIST = 14  # in a dialog's template, after its rectangle, visibility and reference


class Role(enum.IntEnum):
    NONE = 0
    OPEN = enum.auto()
    CLOSE = enum.auto()
    VOLUMES = enum.auto()
    CANCEL = enum.auto()
    ACCEPT = enum.auto()
    SAVE = enum.auto()
    NEW_FOLDER = enum.auto()
    SCROLL_BAR = enum.auto()  # a place holder, since the list brings its own
    PATH = enum.auto()
    FILES = enum.auto()
    PROMPT = enum.auto()
    NAME = enum.auto()
    FREE_SPACE = enum.auto()


_BUTTONS = (Role.OPEN, Role.CLOSE, Role.VOLUMES, Role.CANCEL)
_TEXTS = (Role.PATH, Role.FILES, Role.PROMPT)
# In the order of their item numbers, from 1.
_ROLES: dict[int, tuple[Role, ...]] = {
    Purpose.GET: (*_BUTTONS, Role.SCROLL_BAR, *_TEXTS),
    Purpose.GET_SEVERAL: (*_BUTTONS, Role.ACCEPT, *_TEXTS),
    Purpose.PUT: (
        Role.SAVE,
        *_BUTTONS,
        Role.SCROLL_BAR,
        *_TEXTS,
        Role.NAME,
        Role.FREE_SPACE,
        Role.NEW_FOLDER,
    ),
}


class Item(NamedTuple):
    number: int
    rect: Rect
    kind: int
    descriptor: int | bytes = 0
    value: int = 0
    flag: int = 0
    colours: int = 0


class ItemTemplate(Record):
    number = word()
    rect = RectField()
    kind = word()
    descriptor = long()
    value = word()
    flag = word()
    colours = pointer()


def role_of(purpose: int, number: int) -> Role:
    return _ROLES[purpose][number - 1] if 0 < number <= len(_ROLES[purpose]) else Role.NONE


def number_of(purpose: int, role: Role) -> int:
    return _ROLES[purpose].index(role) + 1 if role in _ROLES[purpose] else 0


def programs(system: System, template: int) -> tuple[Rect, list[Item]]:
    items: list[Item] = []
    while len(items) < MOST_ITEMS and (
        address := system.pointer(template + _ITEM_LIST + 4 * len(items))
    ):
        given = system.view(ItemTemplate, address)
        items.append(
            Item(
                given.number,
                given.rect,
                given.kind,
                given.descriptor,
                given.value,
                given.flag,
                given.colours,
            )
        )
    return quickdraw.read_rect(system, template), items


def ours(system: System, purpose: int) -> tuple[Rect, list[Item]]:
    width, margin, button, bar = (
        (400, 14, 116, 40) if quickdraw.is_640(system) else (280, 8, 94, 22)
    )
    left, is_put = width - margin - button, purpose == Purpose.PUT
    files = Rect(26, margin, 88 if is_put else 108, left - bar)
    column = (
        {
            Role.VOLUMES: 26,
            Role.NEW_FOLDER: 41,
            Role.OPEN: 56,
            Role.CLOSE: 71,
            Role.SAVE: 89,
            Role.CANCEL: 107,
        }
        if is_put
        else {Role.VOLUMES: 26, Role.ACCEPT: 43, Role.OPEN: 62, Role.CLOSE: 80, Role.CANCEL: 96}
    )
    parts: dict[Role, tuple[Rect, int, bytes | int]] = {
        role: (Rect.at(left, top, button, 12), BUTTON, role.name.title().replace("_", " ").encode())
        for role, top in column.items()
    }
    top_line, second_line = (Rect.at(margin, top, width - 2 * margin, 10) for top in (3, 14))
    parts |= {
        Role.PATH: (second_line, USER_ITEM, 0),
        Role.FILES: (files, USER_ITEM | DISABLED, 0),
        Role.PROMPT: (
            Rect(93, margin, 103, left - 8) if is_put else top_line,
            STATIC_TEXT | DISABLED,
            0,
        ),
        Role.NAME: (Rect(105, margin, 118, left - 16), EDIT_LINE | DISABLED, 0),
        Role.FREE_SPACE: (top_line, USER_ITEM | DISABLED, 0),
    }
    roles = enumerate(_ROLES[purpose], 1)
    items = [Item(number, *parts[role]) for number, role in roles if role in parts]
    return Rect(0, 0, 123 if is_put else 114, width), items
