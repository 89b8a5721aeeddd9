"""ChooseFont's dialog. It is narrow enough for 320 mode."""

from typing import TypeAlias

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Later,
    Long,
    Outcome,
    System,
    Word,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import call_tool
from machines.iigs.firmware.toolbox.fonts import families, library
from machines.iigs.firmware.toolbox.fonts.installing import install_font
from machines.iigs.firmware.toolbox.fonts.library import FontId
from machines.iigs.firmware.toolbox.quickdraw import Rect, Style

# The Dialog Manager's calls and kinds of item
NEW_MODAL_DIALOG, CLOSE_DIALOG, NEW_D_ITEM, MODAL_DIALOG = 0x0A15, 0x0C15, 0x0D15, 0x0F15
REMOVE_D_ITEM, GET_I_TEXT, SET_D_ITEM_VALUE = 0x0E15, 0x1F15, 0x2F15
BUTTON, CHECK_BOX, RADIO_BUTTON, LABEL, EDIT_LINE, DISABLED = 0x0A, 0x0B, 0x0C, 0x0F, 0x11, 0x8000
# Items
OK, CANCEL, SIZE, SIZE_LABEL, MORE, FIRST_STYLE, FIRST_FAMILY = 1, 2, 3, 4, 5, 10, 20
FAMILIES_SHOWN = 10
WIDTH, HEIGHT, ROW = 290, 140, 12
# In the dialog's block of memory: a rectangle, the size as typed, and then the titles.
SIZE_TEXT, TITLES, TITLE_ROOM = 8, 0x108, 32

Item: TypeAlias = tuple[int, int, Rect, bytes, int]  # its ID, kind, place, title and value


def _items(font: FontId) -> list[Item]:
    styles = [
        (
            FIRST_STYLE + n,
            CHECK_BOX,
            Rect.at(180, 6 + n * ROW, 104, ROW - 1),
            name,
            font.style >> n & 1,
        )
        for n, name in enumerate(style.name.title().encode() for style in Style)
    ]
    return [
        (OK, BUTTON, Rect.at(190, 120, 80, 13), b"OK", 0),
        (CANCEL, BUTTON, Rect.at(190, 100, 80, 13), b"Cancel", 0),
        (SIZE_LABEL, LABEL | DISABLED, Rect.at(180, 78, 40, 11), b"Size:", 0),
        (SIZE, EDIT_LINE | DISABLED, Rect.at(224, 76, 44, 13), b"%d" % font.size, 3),
        *styles,
    ]


def _page(system: System, font: FontId, specs: int, first: int) -> list[Item]:
    names, listed = library.known(system).families, families.listed(system, specs)
    shown = [
        (FIRST_FAMILY + n, RADIO_BUTTON, Rect.at(8, 4 + n * ROW, 166, ROW - 1), names[family],
         int(family == font.family))
        for n, family in enumerate(listed[first : first + FAMILIES_SHOWN])
    ]  # fmt: skip
    more = (MORE, BUTTON, Rect.at(8, 125, 100, 12), b"More fonts", 0)
    return [*shown, more] if len(listed) > FAMILIES_SHOWN else shown


@step
def _add(
    system: System,
    dialog: int,
    block: int,
    item: int,
    kind: int,
    rect: Rect,
    title: bytes,
    value: int,
) -> Outcome:
    address = block + TITLES + item * TITLE_ROOM
    system.memory.write(block, rect.pack())
    system.set_pascal_string(address, title[: TITLE_ROOM - 1])
    return call_tool(NEW_D_ITEM, dialog, item, block, kind, address, value, 0, 0)


@tool(0x161B, cycles=5000)
def choose_font(system: System, font_id: Long, specs: Word) -> Later[Long]:
    """Returns 0 if the user cancels. The choice is also installed in the current port."""
    font = FontId.of(font_id or quickdraw.port(system).font_id)
    listed = families.listed(system, specs)
    font = font if font.family in listed else font._replace(family=library.BUILT_IN.family)
    first = listed.index(font.family) // FAMILIES_SHOWN * FAMILIES_SHOWN
    block = heap.allocate(system, TITLES + (FIRST_FAMILY + FAMILIES_SHOWN) * TITLE_ROOM)
    left = (quickdraw.screen_rect(system).width - WIDTH) // 8 * 4
    system.memory.write(block, Rect.at(left, 35, WIDTH, HEIGHT).pack())
    port = quickdraw.get_port(system)
    return [
        call_tool(NEW_MODAL_DIALOG, block, 1, 0),
        _fill(RESULT, block, font, specs, first),
        _finish(RESULT, block, port),
    ]


@step
def _fill(system: System, dialog: int, block: int, font: FontId, specs: int, first: int) -> Outcome:
    items = [*_items(font), *_page(system, font, specs, first)]
    return [
        *(_add(dialog, block, *item) for item in items),
        _ask(dialog, block, font, specs, first),
    ]


@step
def _ask(system: System, dialog: int, block: int, font: FontId, specs: int, first: int) -> Outcome:
    return [call_tool(MODAL_DIALOG, 0), _react(RESULT, dialog, block, font, specs, first)]


@step
def _react(
    system: System, item: int, dialog: int, block: int, font: FontId, specs: int, first: int
) -> Outcome:
    listed, changes = families.listed(system, specs), []
    if item in (OK, CANCEL):
        size = call_tool(GET_I_TEXT, dialog, SIZE, block + SIZE_TEXT)
        return [size, call_tool(CLOSE_DIALOG, dialog), _chosen(item == OK, block, font)]
    if item == MORE:
        old = _page(system, font, specs, first)
        first = first + FAMILIES_SHOWN if first + FAMILIES_SHOWN < len(listed) else 0
        changes = [call_tool(REMOVE_D_ITEM, dialog, each[0]) for each in old]
        changes += [_add(dialog, block, *each) for each in _page(system, font, specs, first)]
    elif item >= FIRST_FAMILY:
        font = font._replace(family=listed[first + item - FIRST_FAMILY])
        changes = [call_tool(SET_D_ITEM_VALUE, 1, dialog, item)]
    elif item >= FIRST_STYLE:
        font = font._replace(style=font.style ^ 1 << item - FIRST_STYLE)
        changes = [call_tool(SET_D_ITEM_VALUE, font.style >> item - FIRST_STYLE & 1, dialog, item)]
    return [*changes, _ask(dialog, block, font, specs, first)]


@step
def _chosen(system: System, is_accepted: bool, block: int, font: FontId) -> Outcome:
    typed = system.pascal_string(block + SIZE_TEXT).strip()
    size = int(typed) if typed.isdigit() and 0 < int(typed) <= 0xFF else font.size
    return font._replace(size=size).number if is_accepted else 0


@step
def _finish(system: System, font_id: int, block: int, port: int) -> Outcome:
    heap.free(system, block)
    quickdraw.set_port(system, port)
    if font_id:
        install_font(system, font_id, 0)
    return font_id
