"""Choosing from menus, by mouse and by key.

Besides pressing, dragging and releasing, a plain click leaves a menu open until the next one.
Programs can't tell, and it is what hands used to trackpads expect.
"""

from dataclasses import dataclass

from machines.iigs.firmware.system.calling import CPU_RATE
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Handle,
    Later,
    Outcome,
    System,
    SystemData,
    give,
    pause,
    step,
    tool,
    wait,
)
from machines.iigs.firmware.toolbox.controls.records import Control
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.events.records import Event, Modifier, Task, What
from machines.iigs.firmware.toolbox.look.canvas import dot_width
from machines.iigs.firmware.toolbox.menus import bars, panels
from machines.iigs.firmware.toolbox.menus.panels import Panel
from machines.iigs.firmware.toolbox.menus.records import (
    Item,
    Menu,
    Menus,
    all_items,
    bar_or_current,
    is_enabled,
    menus_of,
)
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect

REPORTS_INACTIVE = 0x4000  # in a task mask
BLINK_CYCLES = CPU_RATE // 30
MOST_BLINKS = 5
_STILL = 3  # how far the pointer may stray during a click


@dataclass
class Choosing(SystemData):
    pressed_at: tuple[int, int] = (0, 0)
    clicked: int = 0  # the menu that a click has left open
    is_left_open: bool = False
    seen: tuple[int, int] = (-1, -1)


def _titles(system: System, bar: Control) -> dict[Menu, Rect]:
    """In global coordinates."""
    bounds = bars.port_of(system, bar).bounds
    rects = bars.title_rects(system, bar).items()
    return {menu: rect.offset(-bounds.left, -bounds.top) for menu, rect in rects}


@step
def _pull_down(system: System, bar: Control, menu: Menu, title: Rect) -> Outcome:
    old = system.view(Menu, system.data(Panel).menu)
    panels.hide(system)
    rect = Rect.at(title.left + dot_width(system), title.bottom + 1, *panels.size_of(system, menu))
    return [
        bars.select_title(bar, old, False),
        bars.select_title(bar, menu, True),
        panels.show(menu, rect, 0, bars.colours_of(system, bar)),
    ]


@step
def follow(system: System, bar: Control, start: Point) -> Outcome:
    """Until the user has chosen, from the open menu or, given a bar, any of its menus.

    The result is the item's number, which may be that of a dimmed one. The menu stays open.
    """
    system.forget(Choosing)
    system.data(Choosing).pressed_at = start.x, start.y
    return [_open_at(bar, start), _look(bar, 0)]


@step
def _open_at(system: System, bar: Control, point: Point) -> Outcome:
    for menu, title in _titles(system, bar).items() if bar else ():
        if title.inset(0, -1).contains(point) and menu != system.data(Panel).menu:
            return _pull_down(bar, menu, title)
    return None


@step
def _look(system: System, bar: Control, under: int) -> Outcome:
    """Off the items, a pointer that stays put may still be scrolling the menu."""
    state, point = system.data(Choosing), queue.pointer(system)
    if point == state.seen and (under or point.y < bars.HEIGHT):
        return _over(bar, under)
    state.seen = point.x, point.y
    return [_open_at(bar, point), panels.item_at(point), _over(bar, RESULT)]


def _is_click(system: System, state: Choosing, bar: Control) -> bool:
    """A release on the title that opened the menu, or for a pop-up where the press was."""
    panel, (x, y), point = system.data(Panel), state.pressed_at, Point(*state.seen)
    if not panel.saved or panel.menu == state.clicked:
        return False
    if bar:
        title = _titles(system, bar)[system.view(Menu, panel.menu)]
        return title.contains(point) and title.inset(0, -1).contains(Point(x, y))
    return abs(point.x - x) <= _STILL * dot_width(system) and abs(point.y - y) <= _STILL


@step
def _over(system: System, bar: Control, number: int) -> Outcome:
    state = system.data(Choosing)
    lit = panels.light(number if panels.can_choose(system, number) else 0)
    if state.is_left_open:
        if queue.drop(system, What.KEY_DOWN):
            return [panels.light(0), give(0)]
        if queue.drop(system, What.MOUSE_DOWN):
            state.is_left_open, state.pressed_at = False, state.seen
    elif not queue.is_held(system):
        if not _is_click(system, state, bar):
            return [lit, _blink(), give(number)]
        state.is_left_open, state.clicked = True, system.data(Panel).menu
    return [lit, wait(), _look(bar, number)]


@step
def _blink(system: System) -> Outcome:
    lit, count = system.data(Panel).lit, min(system.data(Menus).blinks, MOST_BLINKS)
    blink = [panels.light(0), pause(BLINK_CYCLES), panels.light(lit), pause(BLINK_CYCLES)]
    return blink * count if lit and count else None


@step
def by_mouse(system: System, task: Task, bar: int) -> Outcome:
    """The title of the menu chosen from stays selected."""
    chosen = bar_or_current(system, bar)
    lit = [bars.select_title(chosen, menu, False) for menu in menus_of(system, chosen)]
    return [*lit, follow(chosen, task.where), _identify(task, chosen, RESULT)]


@step
def _identify(system: System, task: Task, bar: Control, number: int) -> Outcome:
    return [panels.id_of(number), _finish(task, bar, panels.can_choose(system, number), RESULT)]


@step
def _finish(system: System, task: Task, bar: Control, is_chosen: bool, item: int) -> Outcome:
    menu = system.view(Menu, system.data(Panel).menu)
    panels.hide(system)
    if is_chosen:
        task.data = menu.id << 16 | item
        return None
    task.data = item << 16 if task.mask & REPORTS_INACTIVE else 0
    return bars.select_title(bar, menu, False)


def with_key(system: System, bar: int, event: Event) -> tuple[Menu, Item] | None:
    if event.key and event.modifiers & Modifier.APPLE:
        for menu, item in all_items(system, bar):
            if event.key in (item.key, item.other_key) and is_enabled(menu, item):
                return menu, item
    return None


@step
def by_key(system: System, task: Task, bar: int) -> Outcome:
    chosen = bar_or_current(system, bar)
    found = with_key(system, chosen, task)
    task.data = found[0].id << 16 | found[1].id if found else 0
    return found and bars.select_title(chosen, found[0], True)


@tool(0x2B0F, cycles=3000)
def menu_select(system: System, task: Task, bar: Handle) -> Later[None]:
    return by_mouse(task, bar)


@tool(0x090F, cycles=2000)
def menu_key(system: System, task: Task, bar: Handle) -> Later[None]:
    return by_key(task, bar)
