"""Makes menus and items from their two descriptions: lines of text, and templates."""

import re
import struct

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, long, word
from machines.iigs.firmware.toolbox import resources
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.menus.records import (
    MOST_ITEMS,
    MOST_MENUS,
    TITLE_SHIFT,
    Item,
    ItemFlag,
    Menu,
    MenuFlag,
    Menus,
)

_LONGEST_LINE = 300
_NAME = re.compile(rb"..([^\\\r\0]*)", re.DOTALL)
# Menus written for TML Pascal spell the end of a line as a backslash and a zero.
_LINE_END = re.compile(rb"\\0\r?|[\r\0]|$")
_OPTION = re.compile(rb"\*..|C.|H..|N[0-9]*|.", re.DOTALL)
_MENU_ENDS = b".\0"
_ITEM_LAYOUT = struct.Struct("<H2sHHI")
_ITEM_REFERENCE_SHIFT = 12
_VERSION_SIZE = 2
_FLAGS = {
    b"B": ItemFlag.BOLD,
    b"D": ItemFlag.DISABLED,
    b"I": ItemFlag.ITALIC,
    b"O": ItemFlag.OUTLINE,
    b"S": ItemFlag.SHADOW,
    b"U": ItemFlag.UNDERLINE,
    b"V": ItemFlag.DIVIDED,
}


class MenuTemplate(Record):
    """References to its items follow, up to a zero."""

    version = word()
    id = word()
    flag = word()
    title = long()


class BarTemplate(Record):
    """References to its menus follow, up to a zero."""

    version = word()
    flag = word()


def item_from_line(system: System, address: int) -> tuple[bytes, int]:
    """An item's record, and where the next line starts.

    The line's second character is there to be overwritten with the length of the name, which the
    item goes on pointing to.
    """
    line = system.memory.read(address, _LONGEST_LINE)
    name = _NAME.match(line)
    at = name.end() if name else 0
    system.memory.set_byte(address + 1, min(at - 2, 0xFF))
    number, keys, mark, flag = 0, b"", 0, int(ItemFlag.XOR)
    while not _LINE_END.match(line, at) and (option := _OPTION.match(line, at)):
        letter, value, at = option[0][:1], option[0][1:], option.end()
        if letter == b"*":
            keys = value
        elif letter == b"C":
            mark = int.from_bytes(value)
        elif letter in b"HN":
            number = int.from_bytes(value, "little") if letter == b"H" else int(value or b"0")
        elif letter == b"X":
            flag &= ~ItemFlag.XOR
        flag |= _FLAGS.get(letter, 0)
    end = _LINE_END.match(line, at)
    return _ITEM_LAYOUT.pack(number & 0xFFFF, keys, mark, flag, address + 1), address + (
        end.end() if end else at
    )


def plain_item(number: int, title: int) -> bytes:
    return _ITEM_LAYOUT.pack(number & 0xFFFF, b"", 0, ItemFlag.XOR, title)


def _new_menu(system: System, number: int, flag: int, title: int, items: list[bytes]) -> Menu:
    owner = system.data(Menus).user_id or heap.SYSTEM_OWNER
    menu = system.view(Menu, heap.store(system, bytes(Menu.SIZE) + b"".join(items), owner))
    return menu.set(id=number, flag=flag, title=title, count=len(items))


def menu_from_lines(system: System, address: int) -> Menu:
    """The items are the lines that start as the first of them does."""
    memory = system.memory
    items: list[bytes] = []
    ends = _MENU_ENDS + memory.read(address, 1)
    heading, address = item_from_line(system, address)
    marker = memory.byte(address)
    while marker not in ends and memory.byte(address) == marker and len(items) < MOST_ITEMS:
        item, address = item_from_line(system, address)
        items.append(item)
    number, _, _, flag, title = _ITEM_LAYOUT.unpack(heading)
    return _new_menu(system, number, flag & (MenuFlag.XOR | MenuFlag.DISABLED), title, items)


def item_from_template(system: System, how: int, reference: int) -> bytes:
    address = resources.resolve(system, how & 3, reference, ResourceType.MENU_ITEM)
    return system.memory.read(address + _VERSION_SIZE, Item.SIZE)


def _references(system: System, address: int, most: int) -> list[int]:
    found: list[int] = []
    while len(found) < most and (reference := system.memory.long(address + 4 * len(found))):
        found.append(reference)
    return found


def menu_from_template(system: System, how: int, reference: int) -> Menu:
    address = resources.resolve(system, how & 3, reference, ResourceType.MENU)
    template = system.view(MenuTemplate, address)
    references = _references(system, template + template.SIZE, MOST_ITEMS)
    items = [
        item_from_template(system, template.flag >> _ITEM_REFERENCE_SHIFT, each)
        for each in references
    ]
    flag = template.flag & ~(MenuFlag.CUSTOM | MenuFlag.SELECTED)
    return _new_menu(system, template.id, flag, template.title, items)


def menus_from_template(system: System, how: int, reference: int) -> list[Menu]:
    address = resources.resolve(system, how & 3, reference, ResourceType.MENU_BAR)
    template = system.view(BarTemplate, address)
    references = _references(system, template + template.SIZE, MOST_MENUS)
    return [menu_from_template(system, template.flag >> TITLE_SHIFT, each) for each in references]
