"""Families by number and by name, and a menu of them."""

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Later,
    PascalString,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import call_tool
from machines.iigs.firmware.toolbox.fonts import library
from machines.iigs.firmware.toolbox.fonts.installing import NO_FAMILY, SYSTEM_ALIASES
from machines.iigs.firmware.toolbox.fonts.library import Error, FontId, Fonts, Stats

BASE_ONLY = 0x0020
LONGEST_NAME = 25
INSERT_M_ITEM = 0x0F0F
AT_THE_END = 0xFFFF


def _is_base(fonts: Fonts, family: int) -> bool:
    real = (FontId.of(n) for n, font in fonts.by_id.items() if not font.stats & Stats.NOT_ON_DISK)
    return any(each.family == family and not each.style for each in real)


def listed(system: System, specs: int) -> list[int]:
    """In the order of their names."""
    fonts = library.known(system)
    families = [n for n in fonts.families if not specs & BASE_ONLY or _is_base(fonts, n)]
    return sorted(families, key=lambda family: fonts.families[family].upper())


@tool(0x091B, cycles=1500)
def count_families(system: System, specs: Word) -> Word:
    return len(listed(system, specs))


@tool(0x0A1B, cycles=2000)
def find_family(system: System, specs: Word, position: Word, name: Pointer) -> Word:
    families = listed(system, specs)
    if not 0 < position <= len(families):
        return NO_FAMILY
    get_fam_info(system, families[position - 1], name)
    return families[position - 1]


@tool(0x0B1B, cycles=1500)
def get_fam_info(system: System, family: Word, name: Pointer) -> Word:
    fonts = library.known(system)
    if family == NO_FAMILY:
        raise CallError(Error.BAD_FAMILY)
    family = FontId.of(fonts.system_id).family if family in SYSTEM_ALIASES else family
    if family not in fonts.families:
        return Stats.NOT_FOUND
    if name:
        system.set_pascal_string(name, fonts.families[family][:LONGEST_NAME])
    stats = 0 if _is_base(fonts, family) else Stats.NOT_ON_DISK
    return stats | (family in fonts.programs_families) * Stats.PROGRAMS_FAMILY


@tool(0x0C1B, cycles=2000)
def get_fam_num(system: System, name: PascalString) -> Word:
    if not name:
        raise CallError(Error.BAD_NAME)
    families = library.known(system).families.items()
    return next((number for number, known in families if known.upper() == name.upper()), NO_FAMILY)


@tool(0x0D1B, cycles=2000)
def add_family(system: System, family: Word, name: PascalString) -> None:
    if family in (NO_FAMILY, *SYSTEM_ALIASES):
        raise CallError(Error.BAD_FAMILY)
    if not name:
        raise CallError(Error.BAD_NAME)
    fonts = library.known(system)
    if family not in fonts.families:
        fonts.families[family] = name
        fonts.programs_families.add(family)


@tool(0x151B, cycles=5000)
def fix_font_menu(system: System, menu: Word, first_item: Word, specs: Word) -> Later[None]:
    fonts = library.known(system)
    fonts.menu_items = dict(enumerate(listed(system, specs), first_item))
    lines = (b"--%b\\N%d\r" % (fonts.families[n], item) for item, n in fonts.menu_items.items())
    return [
        call_tool(INSERT_M_ITEM, heap.allocate(system, line), AT_THE_END, menu) for line in lines
    ]


def _menu_items(system: System) -> dict[int, int]:
    if not (items := system.data(Fonts).menu_items):
        raise CallError(Error.NO_MENU)
    return items


@tool(0x171B)
def item_id_2_fam_num(system: System, item: Word) -> Word:
    if item not in _menu_items(system):
        raise CallError(Error.FAMILY_NOT_FOUND)
    return _menu_items(system)[item]


@tool(0x1B1B)
def fam_num_2_item_id(system: System, family: Word) -> Word:
    item = next((item for item, known in _menu_items(system).items() if known == family), None)
    if item is None:
        raise CallError(Error.FAMILY_NOT_FOUND)
    return item
