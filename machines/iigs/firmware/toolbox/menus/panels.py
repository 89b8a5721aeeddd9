"""A menu while it is pulled down: its size, its drawing, and which item is at a point.

Items are counted from 1 here, with 0 for none.
"""

import enum
from dataclasses import dataclass

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Outcome,
    Step,
    System,
    SystemData,
    call_guest,
    step,
)
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.look.canvas import (
    BLACK_ON_WHITE,
    WHITE_ON_BLACK,
    Canvas,
    background,
    dot_width,
    drawing,
    foreground,
    woven,
)
from machines.iigs.firmware.toolbox.menus.records import (
    DIVIDER_TITLE,
    Item,
    ItemFlag,
    Menu,
    MenuFlag,
    Menus,
    icon_of,
    is_enabled,
    items_of,
    title_of,
)
from machines.iigs.firmware.toolbox.quickdraw import Icon, Point, Rect, Region

ITEM_HEIGHT = 12
MARK_WIDTH = 14  # pixels, in either mode, as text is
USUAL_COLOURS = (BLACK_ON_WHITE, WHITE_ON_BLACK, 0x00)  # plain, selected, outline
SCROLL_TICKS = 4
_APPLE_KEY = b"\x11"
_KEY_WIDTH = 24
_GAP = 8
_IS_ITEM = 0x8000  # to and from a definition procedure; also asks for highlighting


class Message(enum.IntEnum):
    DRAW = 0
    CHOOSE = 1
    SIZE = 2
    DRAW_TITLE = 3
    DRAW_ITEM = 4
    ITEM_ID = 5


@dataclass
class Panel(SystemData):
    menu: int = 0
    edges: tuple[int, ...] = (0, 0, 0, 0)
    colours: tuple[int, ...] = USUAL_COLOURS
    saved: int = 0  # what it covers
    hidden: int = 0  # how many items have scrolled off the top
    lit: int = 0
    scrolled_at: int = 0

    @property
    def rect(self) -> Rect:
        """Inside its outline, in global coordinates."""
        return Rect(*self.edges)


def is_custom(menu: Menu) -> bool:
    return bool(menu.flag & MenuFlag.CUSTOM and menu.procedure)


def tell(
    system: System, menu: Menu, message: int, rect: Rect, point: Point, parameter: int
) -> Step:
    menus = system.data(Menus)
    menus.scratch = menus.scratch or heap.allocate(system, rect.pack())
    system.memory.write(menus.scratch, rect.pack())
    arguments = message, menu, menus.scratch, *point, parameter
    return call_guest(menu.procedure, "wllwww", *arguments, returns="w")


def _tell_in_port(system: System, message: int, point: Point, parameter: int = 0) -> Outcome:
    panel = system.data(Panel)
    told = tell(system, system.view(Menu, panel.menu), message, panel.rect, point, parameter)
    return ports.within(system, system.data(Menus).port, lambda: told)


def _icon(system: System, item: Item) -> Icon:
    return system.view(Icon, icon_of(system, item))


def _icon_width(canvas: Canvas, item: Item) -> int:
    icon = _icon(canvas.system, item)
    return (icon.width + 2) * canvas.dot if icon else 0


def height_of(system: System, item: Item) -> int:
    icon = _icon(system, item)
    return max(ITEM_HEIGHT, icon.height + 2 if icon else 0)


def natural_size(system: System, menu: Menu) -> Point:
    items = items_of(system, menu)
    with drawing(system, system.data(Menus).port) as canvas:
        widths = [
            canvas.width_of(title_of(system, item), item.style)
            + _icon_width(canvas, item)
            + (_KEY_WIDTH + _GAP if item.key else 0)
            for item in items
        ]
    return Point(
        MARK_WIDTH + max(widths, default=0) + _GAP, sum(height_of(system, item) for item in items)
    )


def size_of(system: System, menu: Menu) -> Point:
    """A program can make a standard menu wider than its items, but no narrower."""
    if is_custom(menu):
        return Point(menu.width, menu.height)
    width, height = natural_size(system, menu)
    return Point(max(width, menu.width), height)


def _rows(system: System, panel: Panel) -> dict[int, Rect]:
    """Of the items that fit."""
    rect, rows = panel.rect, {}
    top, items = rect.top, items_of(system, system.view(Menu, panel.menu))
    for number, item in enumerate(items[panel.hidden :], panel.hidden + 1):
        rows[number] = rect._replace(top=top, bottom=(top := top + height_of(system, item)))
        if top > rect.bottom:
            del rows[number]
            break
    return rows


def _arrows(system: System, panel: Panel, rows: dict[int, Rect]) -> dict[int, int]:
    """The rows that scroll the menu in place of showing their item, and which way."""
    count, arrows = system.view(Menu, panel.menu).count, {}
    if rows and panel.hidden:
        arrows[min(rows)] = -1
    if rows and max(rows) < count:
        arrows[max(rows)] = 1
    return arrows


def draw_label(canvas: Canvas, item: Item, row: Rect, x: int, ink: int) -> None:
    if icon := _icon(canvas.system, item):
        top = row.top + (row.height - icon.height) // 2
        quickdraw.draw_icon(canvas.system, icon, 0, x & -canvas.dot, top)
    canvas.text(x + _icon_width(canvas, item), row, title_of(canvas.system, item), ink, item.style)


def _draw_item(canvas: Canvas, menu: Menu, item: Item, row: Rect, colours: int) -> None:
    ink, paper = foreground(colours), background(colours)
    canvas.fill(row, paper)
    if title_of(canvas.system, item) == DIVIDER_TITLE:
        canvas.fill(Rect.at(row.left, row.top + row.height // 2, row.width, 1), woven(ink, paper))
        return
    if item.mark & 0xFF:
        canvas.text(row.left + 2, row, bytes([item.mark & 0xFF]), ink)
    draw_label(canvas, item, row, row.left + MARK_WIDTH, ink)
    if item.key:
        canvas.text(row.right - _KEY_WIDTH, row, _APPLE_KEY + bytes([item.key]), ink)
    if not is_enabled(menu, item):
        canvas.dim(row, paper)
    if item.flag & ItemFlag.DIVIDED:
        canvas.fill(row._replace(top=row.bottom - 1), ink)


def _draw_rows(system: System, panel: Panel, only: int = 0) -> None:
    menu, rows = system.view(Menu, panel.menu), _rows(system, panel)
    items, arrows, plain = items_of(system, menu), _arrows(system, panel, rows), panel.colours[0]
    with drawing(system, system.data(Menus).port, panel.rect) as canvas:
        if not only:
            canvas.fill(panel.rect, background(plain))
        for number, row in rows.items():
            if number in arrows and not only:
                name = "more-above" if arrows[number] < 0 else "more-below"
                canvas.centred_drawing(name, row, foreground(plain))
            elif only in (0, number):
                _draw_item(canvas, menu, items[number - 1], row, panel.colours[number == panel.lit])


@step
def show(system: System, menu: Menu, rect: Rect, hidden: int, colours: tuple[int, ...]) -> Outcome:
    """The rectangle is moved, and cut short, to fit on the screen."""
    dot, panel = dot_width(system), system.data(Panel)
    room = quickdraw.screen_rect(system).inset(2 * dot, 1)
    rect = rect.offset(min(room.right - rect.right, 0), 0)
    rect = rect.offset(max(room.left - rect.left, 0), 0)
    if rect.bottom >= room.bottom and not is_custom(menu):
        rect = rect._replace(
            bottom=rect.top + (room.bottom - 1 - rect.top) // ITEM_HEIGHT * ITEM_HEIGHT
        )
    panel.menu, panel.edges, panel.colours = int(menu), tuple(rect), tuple(colours)
    panel.hidden = hidden
    if rect.is_empty:
        return None
    outer = rect.inset(-dot, -1)
    panel.saved = quickdraw.save_screen(system, outer | outer.offset(dot, 1))
    with drawing(system, system.data(Menus).port) as canvas:
        canvas.box(outer, background(colours[2]), background(colours[0]))
        canvas.fill(Region.of(outer.offset(dot, 1)) - outer, background(colours[2]))
    if is_custom(menu):
        return _tell_in_port(system, Message.DRAW, Point(0, 0))
    _draw_rows(system, panel)
    return None


def hide(system: System) -> None:
    if saved := system.data(Panel).saved:
        quickdraw.restore_screen(system, saved)
    system.forget(Panel)


@step
def item_at(system: System, point: Point) -> Outcome:
    """A point on an arrow, or beyond it, scrolls the menu."""
    panel = system.data(Panel)
    menu, rect = system.view(Menu, panel.menu), panel.rect
    if not panel.saved or not rect.left <= point.x < rect.right:
        return 0
    if is_custom(menu):
        return (
            [*ports.steps_of(_tell_in_port(system, Message.CHOOSE, point)), _chosen_item(RESULT)]
            if rect.contains(point)
            else 0
        )
    rows = _rows(system, panel)
    for number, way in _arrows(system, panel, rows).items():
        if point.y < rows[number].bottom if way < 0 else point.y >= rows[number].top:
            if system.ticks >= panel.scrolled_at + SCROLL_TICKS:
                panel.hidden, panel.lit, panel.scrolled_at = panel.hidden + way, 0, system.ticks
                _draw_rows(system, panel)
            return 0
    return next((number for number, row in rows.items() if row.contains(point)), 0)


@step
def _chosen_item(system: System, answer: int) -> int:
    return answer & ~_IS_ITEM if answer & _IS_ITEM else 0


def can_choose(system: System, number: int) -> bool:
    menu = system.view(Menu, system.data(Panel).menu)
    if not number or is_custom(menu):
        return bool(number) and not menu.flag & MenuFlag.DISABLED
    item = items_of(system, menu)[number - 1]
    return is_enabled(menu, item) and title_of(system, item) != DIVIDER_TITLE


@step
def light(system: System, number: int) -> Outcome:
    panel = system.data(Panel)
    old, panel.lit = panel.lit, number
    changed = [each for each in (old, number) if each and old != number]
    return [_redraw(each) for each in changed] or None


@step
def _redraw(system: System, number: int) -> Outcome:
    panel = system.data(Panel)
    if is_custom(system.view(Menu, panel.menu)):
        return _tell_in_port(
            system, Message.DRAW_ITEM, Point(0, 0), number | (number == panel.lit) * _IS_ITEM
        )
    _draw_rows(system, panel, number)
    return None


@step
def id_of(system: System, number: int) -> Outcome:
    menu = system.view(Menu, system.data(Panel).menu)
    if number and is_custom(menu):
        return _tell_in_port(system, Message.ITEM_ID, Point(0, 0), number)
    return number and items_of(system, menu)[number - 1].id
