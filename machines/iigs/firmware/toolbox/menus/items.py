"""The calls that make, change and ask about menus and their items. None of them draws."""

from machines.iigs.firmware.system import heap, paths
from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Long,
    Pointer,
    System,
    Word,
    WordString,
    tool,
)
from machines.iigs.firmware.toolbox.menus import templates
from machines.iigs.firmware.toolbox.menus.records import (
    CHECK_MARK,
    HAS_ICON,
    STRUCTURE_SHIFT,
    TITLE_SHIFT,
    Item,
    ItemFlag,
    ItemStructure,
    Menu,
    MenuFlag,
    Menus,
    find_item,
    find_menu,
    items_of,
    menus_of,
    set_menus,
    splice_items,
    structure_of,
)
from machines.iigs.firmware.toolbox.resources import Reference

FIRST, LAST = 0x0000, 0xFFFF  # in place of the ID to insert after
NO_STRUCTURE = 0x0F03
_CLEARS = 0x8000  # in a new value for flags
_VOLUME_AT_TOP = 0x0001


class PathItems(Record):
    """The program disposes of both handles."""

    highest = word()
    names = pointer()
    spare = pointer()


def _item(system: System, number: int) -> Item:
    return find_item(system, number)[1]


def _changed(flag: int, value: int) -> int:
    """A negative value is a mask of the bits to keep, and any other has the bits to set."""
    return flag & value if value & _CLEARS else flag | value


def _place_after(numbers: list[int], after: int) -> int:
    return 0 if after == FIRST else numbers.index(after) + 1 if after in numbers else len(numbers)


def _retitle(system: System, owner: Menu | Item, how: int, reference: int) -> None:
    structure = structure_of(system, owner) if isinstance(owner, Item) else None
    (structure or owner).title = reference
    owner.flag = owner.flag & ~ItemFlag.TITLE_REFERENCE | (how & 3) << TITLE_SHIFT


# Menus


@tool(0x2D0F, cycles=8000)
def new_menu(system: System, lines: Pointer) -> Handle:
    return templates.menu_from_lines(system, lines)


@tool(0x3E0F, cycles=8000)
def new_menu2(system: System, how: Word, reference: Long) -> Handle:
    return templates.menu_from_template(system, how, reference)


@tool(0x2E0F)
def dispose_menu(system: System, menu: Handle) -> None:
    heap.dispose(system, menu)


@tool(0x0D0F)
def insert_menu(system: System, menu: Menu, after: Word) -> None:
    heap.master_of(system, menu)
    bar = system.data(Menus).current_bar
    menus = menus_of(system, bar)
    menus.insert(_place_after([each.id for each in menus], after), menu)
    set_menus(system, bar, menus)


@tool(0x0E0F)
def delete_menu(system: System, number: Word) -> None:
    bar, doomed = system.data(Menus).current_bar, find_menu(system, number)
    set_menus(system, bar, [menu for menu in menus_of(system, bar) if menu != doomed])


@tool(0x160F)
def get_m_handle(system: System, number: Word) -> Handle:
    return find_menu(system, number) or 0


@tool(0x140F)
def count_m_items(system: System, number: Word) -> Word:
    return menu.count if (menu := find_menu(system, number)) else 0


@tool(0x1D0F)
def set_m_title_width(system: System, width: Word, number: Word) -> None:
    if menu := find_menu(system, number):
        menu.title_width = width


@tool(0x1E0F)
def get_m_title_width(system: System, number: Word) -> Word:
    return menu.title_width if (menu := find_menu(system, number)) else 0


@tool(0x1F0F)
def set_menu_flag(system: System, value: Word, number: Word) -> None:
    if menu := find_menu(system, number):
        menu.flag = _changed(menu.flag, value)


@tool(0x200F)
def get_menu_flag(system: System, number: Word) -> Word:
    return menu.flag & ~MenuFlag.TITLE_REFERENCE if (menu := find_menu(system, number)) else 0


@tool(0x210F)
def set_menu_title(system: System, title: Pointer, number: Word) -> None:
    set_menu_title2(system, Reference.POINTER, title, number)


@tool(0x400F)
def set_menu_title2(system: System, how: Word, title: Long, number: Word) -> None:
    if menu := find_menu(system, number):
        _retitle(system, menu, how, title)


@tool(0x220F)
def get_menu_title(system: System, number: Word) -> Long:
    return menu.title if (menu := find_menu(system, number)) else 0


@tool(0x370F)
def set_menu_id(system: System, new: Word, number: Word) -> None:
    if menu := find_menu(system, number):
        menu.id = new


# Items


def insert_item(system: System, record: bytes, after: int, number: int) -> None:
    """Menu 0 is the bar's first."""
    menus = menus_of(system, system.data(Menus).current_bar)
    if menu := find_menu(system, number) if number else next(iter(menus), None):
        index = _place_after([item.id for item in items_of(system, menu)], after)
        splice_items(system, menu, index, 0, record)


@tool(0x0F0F)
def insert_m_item(system: System, line: Pointer, after: Word, menu: Word) -> None:
    insert_item(system, templates.item_from_line(system, line)[0], after, menu)


@tool(0x3F0F)
def insert_m_item2(system: System, how: Word, reference: Long, after: Word, menu: Word) -> None:
    insert_item(system, templates.item_from_template(system, how, reference), after, menu)


@tool(0x500F, cycles=8000)
def insert_path_m_items(
    system: System, flags: Word, path: WordString, device: Word, menu: Word, after: Word,
    first: Word, result: PathItems,
) -> None:  # fmt: skip
    """An item for each name in a path, with IDs that rise from the volume's. They have no icons."""
    names = [paths.encode(name) for name in paths.expand(system, paths.decode(path))]
    owner = system.data(Menus).user_id or heap.SYSTEM_OWNER
    strings = b"".join(bytes([len(name[:0xFF])]) + name[:0xFF].ljust(0xFF) for name in names)
    result.set(highest=first + len(names) - 1, names=heap.store(system, strings, owner))
    result.spare = heap.new_handle(system, 0, owner)
    for index in range(len(names))[:: -1 if flags & _VOLUME_AT_TOP else 1]:
        title = system.pointer(result.names) + 0x100 * index
        insert_item(system, templates.plain_item(first + index, title), after, menu)


@tool(0x100F)
def delete_m_item(system: System, number: Word) -> None:
    menu, item = find_item(system, number)
    splice_items(system, menu, items_of(system, menu).index(item), 1)


@tool(0x240F)
def set_m_item(system: System, line: Pointer, number: Word) -> None:
    """Only the name is taken from the line."""
    templates.item_from_line(system, line)
    set_m_item_name(system, line + 1, number)


@tool(0x410F)
def set_m_item2(system: System, how: Word, reference: Long, number: Word) -> None:
    item = _item(system, number)
    system.memory.write(item, templates.item_from_template(system, how, reference))


@tool(0x250F)
def get_m_item(system: System, number: Word) -> Long:
    item = _item(system, number)
    return (structure_of(system, item) or item).title


@tool(0x3A0F)
def set_m_item_name(system: System, name: Pointer, number: Word) -> None:
    _retitle(system, _item(system, number), Reference.POINTER, name)


@tool(0x420F)
def set_m_item_name2(system: System, how: Word, name: Long, number: Word) -> None:
    _retitle(system, _item(system, number), how, name)


@tool(0x260F)
def set_m_item_flag(system: System, value: Word, number: Word) -> None:
    item = _item(system, number)
    kept = item.flag & ItemFlag.TITLE_REFERENCE
    item.flag = _changed(item.flag, value) & ~ItemFlag.TITLE_REFERENCE | kept


@tool(0x270F)
def get_m_item_flag(system: System, number: Word) -> Word:
    return _item(system, number).flag


@tool(0x300F)
def enable_m_item(system: System, number: Word) -> None:
    _item(system, number).flag &= ~ItemFlag.DISABLED


@tool(0x310F)
def disable_m_item(system: System, number: Word) -> None:
    _item(system, number).flag |= ItemFlag.DISABLED


@tool(0x320F)
def check_m_item(system: System, is_checked: bool, number: Word) -> None:
    _item(system, number).mark = CHECK_MARK if is_checked else 0


@tool(0x330F)
def set_m_item_mark(system: System, mark: Word, number: Word) -> None:
    _item(system, number).mark = mark


@tool(0x340F)
def get_m_item_mark(system: System, number: Word) -> Word:
    return _item(system, number).mark


@tool(0x350F)
def set_m_item_style(system: System, face: Word, number: Word) -> None:
    _item(system, number).set_style(face)


@tool(0x360F)
def get_m_item_style(system: System, number: Word) -> Word:
    return _item(system, number).style


@tool(0x380F)
def set_m_item_id(system: System, new: Word, number: Word) -> None:
    _item(system, number).id = new


@tool(0x280F)
def set_m_item_blink(system: System, count: Word) -> None:
    system.data(Menus).blinks = count


@tool(0x4F0F)
def get_m_item_blink(system: System) -> Word:
    return system.data(Menus).blinks


# Items with icons


def _structure(system: System, number: int) -> ItemStructure:
    structure = structure_of(system, _item(system, number))
    if not structure:
        raise CallError(NO_STRUCTURE)
    return structure


@tool(0x470F)
def set_m_item_icon(system: System, how: Word, icon: Long, number: Word) -> None:
    structure = _structure(system, number)
    structure.set(icon=icon, flag=structure.flag & ~3 | how & 3 | HAS_ICON)


@tool(0x480F)
def get_m_item_icon(system: System, number: Word) -> Long:
    return _structure(system, number).icon


@tool(0x490F)
def set_m_item_struct(system: System, how: Word, structure: Long, number: Word) -> None:
    item = _item(system, number)
    kept = item.flag & ~ItemFlag.STRUCTURE_REFERENCE
    item.set(title=structure, flag=kept | ItemFlag.HAS_STRUCTURE | (how & 3) << STRUCTURE_SHIFT)


@tool(0x4A0F)
def get_m_item_struct(system: System, number: Word) -> Long:
    item = _item(system, number)
    return item.title if item.flag & ItemFlag.HAS_STRUCTURE else 0


@tool(0x4B0F)
def remove_m_item_struct(system: System, number: Word) -> None:
    item = _item(system, number)
    if structure := structure_of(system, item):
        flag = item.flag & ~(ItemFlag.HAS_STRUCTURE | ItemFlag.STRUCTURE_REFERENCE)
        item.set(title=structure.title, flag=flag)


@tool(0x4C0F)
def get_m_item_flag2(system: System, number: Word) -> Word:
    return _structure(system, number).flag


@tool(0x4D0F)
def set_m_item_flag2(system: System, value: Word, number: Word) -> None:
    _structure(system, number).flag = value
