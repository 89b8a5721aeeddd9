"""Menus, their items, and the bars that hold them. A pop-up control is a bar with one menu."""

import enum
from collections.abc import Iterator
from dataclasses import dataclass

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, byte, long, pointer, word
from machines.iigs.firmware.toolbox.calls import CallError, System, SystemData
from machines.iigs.firmware.toolbox.controls.records import Control, Relocatable, located

MOST_MENUS = 64
MOST_ITEMS = 1024
TITLE_SHIFT = 14  # where a flag word says how its title is referred to
ITEM_NOT_FOUND = 0x0F02
APPLE_TITLE = b"@"
DIVIDER_TITLE = b"-"
CHECK_MARK = 0x12


class MenuFlag(enum.IntEnum):
    INVISIBLE = 0x0004
    CUSTOM = 0x0010
    XOR = 0x0020
    SELECTED = 0x0040
    DISABLED = 0x0080
    TITLE_REFERENCE = 0xC000


class ItemFlag(enum.IntEnum):
    BOLD = 0x0001
    ITALIC = 0x0002
    UNDERLINE = 0x0004
    XOR = 0x0020
    DIVIDED = 0x0040  # a line below it
    DISABLED = 0x0080
    STRUCTURE_REFERENCE = 0x0300
    HAS_STRUCTURE = 0x0400
    OUTLINE = 0x0800
    SHADOW = 0x1000
    TITLE_REFERENCE = 0xC000


_LOW_STYLES = ItemFlag.BOLD | ItemFlag.ITALIC | ItemFlag.UNDERLINE
_HIGH_STYLES = ItemFlag.OUTLINE | ItemFlag.SHADOW
_HIGH_STYLE_SHIFT = 8
STRUCTURE_SHIFT = 8
HAS_ICON = 0x8000


class Item(Record):
    id = word()
    key = byte()
    other_key = byte()
    mark = word()
    flag = word()
    title = long()

    @property
    def style(self) -> int:
        """As QuickDraw's text face."""
        return self.flag & _LOW_STYLES | (self.flag & _HIGH_STYLES) >> _HIGH_STYLE_SHIFT

    def set_style(self, face: int) -> None:
        kept = self.flag & ~(_LOW_STYLES | _HIGH_STYLES)
        self.flag = kept | face & _LOW_STYLES | face << _HIGH_STYLE_SHIFT & _HIGH_STYLES


class ItemStructure(Record):
    """What an item with an icon has in place of its title."""

    flag = word()
    title = long()
    icon = long()


class Menu(Relocatable):
    """Its items follow."""

    id = word()
    width = word()
    height = word()
    procedure = pointer()
    flag = word()
    count = word()
    title_width = word()
    title = long()
    cache = pointer()


@dataclass
class Menus(SystemData):
    system_bar: int = 0
    current_bar: int = 0
    port: int = 0
    user_id: int = 0
    blinks: int = 3
    global_flags: int = 0
    is_bar_hidden: bool = False
    scratch: int = 0


def bar_or_current(system: System, bar: int) -> Control:
    return system.view(Control, bar or system.data(Menus).current_bar)


def menus_of(system: System, bar: int) -> list[Menu]:
    menus: list[Menu] = []
    first = system.pointer(bar) + Control.SIZE
    while bar and len(menus) < MOST_MENUS and (handle := system.pointer(first + 4 * len(menus))):
        menus.append(system.view(Menu, handle))
    return menus


def set_menus(system: System, bar: int, menus: list[Menu]) -> None:
    handles = b"".join(menu.to_bytes(4, "little") for menu in menus) + bytes(4)
    if heap.size_of(system, bar) < Control.SIZE + len(handles):
        heap.resize(system, bar, Control.SIZE + len(handles), despite_lock=True)
    system.memory.write(system.pointer(bar) + Control.SIZE, handles)


def items_of(system: System, menu: Menu) -> list[Item]:
    if not menu or menu.flag & MenuFlag.CUSTOM:
        return []
    first = system.pointer(menu) + Menu.SIZE
    return [system.view(Item, first + n * Item.SIZE) for n in range(min(menu.count, MOST_ITEMS))]


def splice_items(system: System, menu: Menu, index: int, dropped: int, added: bytes = b"") -> None:
    content, at = bytearray(heap.content_of(system, menu)), Menu.SIZE + index * Item.SIZE
    content[at : at + dropped * Item.SIZE] = added
    heap.set_content(system, int(menu), bytes(content))
    menu.count += len(added) // Item.SIZE - dropped


def find_menu(system: System, number: int) -> Menu | None:
    """In the current bar."""
    menus = menus_of(system, system.data(Menus).current_bar)
    return next((menu for menu in menus if menu.id == number), None)


def all_items(system: System, bar: int) -> Iterator[tuple[Menu, Item]]:
    return ((menu, item) for menu in menus_of(system, bar) for item in items_of(system, menu))


def find_item(system: System, number: int) -> tuple[Menu, Item]:
    """In the current bar."""
    for menu, item in all_items(system, system.data(Menus).current_bar):
        if item.id == number:
            return menu, item
    raise CallError(ITEM_NOT_FOUND)


def structure_of(system: System, item: Item) -> ItemStructure:
    """Null if it has none."""
    how = (item.flag & ItemFlag.STRUCTURE_REFERENCE) >> STRUCTURE_SHIFT
    has_one = item.flag & ItemFlag.HAS_STRUCTURE
    address = has_one and located(system, how, item.title, ResourceType.ITEM_STRUCT)
    return system.view(ItemStructure, address)


def icon_of(system: System, item: Item) -> int:
    structure = structure_of(system, item)
    if not structure or not structure.flag & HAS_ICON:
        return 0
    return located(system, structure.flag, structure.icon, ResourceType.ICON)


def title_of(system: System, owner: Menu | Item) -> bytes:
    structure = structure_of(system, owner) if isinstance(owner, Item) else None
    how, reference = owner.flag >> TITLE_SHIFT, (structure or owner).title
    return system.pascal_string(located(system, how, reference, ResourceType.PASCAL_STRING))


def is_enabled(menu: Menu, item: Item) -> bool:
    return not (menu.flag & MenuFlag.DISABLED or item.flag & ItemFlag.DISABLED)
