"""Menus. While the right button is held, the bar and each open list is a layer of its own."""

from collections.abc import Sequence

from machines.amiga.firmware.calls import A0, A1, D0, INTUITION, UShort
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import layers, surfaces, text
from machines.amiga.firmware.graphics.structures import Box, Layer, LayerFlag, RastPort
from machines.amiga.firmware.intuition import imagery, messages
from machines.amiga.firmware.intuition.structures import (
    Idcmp,
    Image,
    IntuiText,
    Menu,
    MenuItem,
    Window,
)
from machines.amiga.firmware.system import System

MENUNULL = 0xFFFF
FIELDS = (0, 0x1F), (5, 0x3F), (11, 0x1F)  # a menu number's shifts and masks: menu, item, sub-item
BAR_MARGIN, COMMAND_WIDTH = 4, 26
Path = list[int]


def _children(window: Window, path: Path) -> Sequence[Menu | MenuItem]:
    if not path:
        return list(chain(window.menus, "following"))
    parent = _at(window, path)
    return list(chain(parent.first, "following")) if parent else []


def _at(window: Window, path: Path) -> Menu | MenuItem | None:
    siblings = _children(window, path[:-1])
    return siblings[path[-1]] if path[-1] < len(siblings) else None


def _path_of(number: int) -> Path:
    parts = [number >> shift & mask for shift, mask in FIELDS]
    count = next((n for n, (_, mask) in enumerate(FIELDS) if parts[n] == mask), len(FIELDS))
    return parts[:count]


def _number_of(path: Path) -> int:
    parts = [*path, *(mask for _, mask in FIELDS[len(path) :])]
    return sum(part << shift for part, (shift, _) in zip(parts, FIELDS, strict=True))


def _is_enabled(window: Window, path: Path) -> bool:
    along = (_at(window, path[:length]) for length in range(1, len(path) + 1))
    return all(entry and entry.flags & entry.ENABLED for entry in along)


def _boxes(window: Window, path: Path) -> list[Box]:
    """Where the entries below `path` are on the screen."""
    screen, entries = window.screen, _children(window, path)
    if not path:
        return [
            Box.sized(BAR_MARGIN + menu.left, 0, menu.width, screen.bar_height) for menu in entries
        ]
    parent = _boxes(window, path[:-1])[path[-1]]
    top = parent.top if path[1:] else parent.bottom + 1
    boxes = [item.box.moved(parent.left, top) for item in entries]
    overhang = max((box.right + BAR_MARGIN - screen.width for box in boxes), default=0)
    return [box.moved(-max(overhang, 0), 0) for box in boxes]


def _draw_item(system: System, window: Window, port: RastPort, item: MenuItem, box: Box) -> None:
    if item.flags & MenuItem.TEXT:
        imagery.PrintIText(system, port, IntuiText(system, item.fill), box.left, box.top)
    else:
        imagery.DrawImage(system, port, Image(system, item.fill), box.left, box.top)
    if item.flags & MenuItem.CHECKIT and item.flags & MenuItem.CHECKED:
        imagery.label(system, port, box.left + 2, box.top, "»", window.detail_pen)
    if item.flags & MenuItem.COMMSEQ:
        shortcut = f"A-{chr(item.command)}"
        imagery.label(system, port, box.right - COMMAND_WIDTH, box.top, shortcut, window.detail_pen)


def _open_level(system: System, window: Window, path: Path, pointed: int | None) -> None:
    screen, boxes = window.screen, _boxes(window, path)
    area = surfaces.extent([(surfaces.SOLID, box) for box in boxes]).inset(-BAR_MARGIN, -2)
    area = (area if path else Box(0, 0, screen.width, screen.bar_height)) & Box(
        0, 0, screen.width, screen.height
    )
    if not boxes or not area:
        return
    layer = layers.create(system, screen.layers, screen.bitmap, area, LayerFlag.SMART)
    system.data.intuition.menu_layers.append(int(layer))
    port = layer.set(
        scroll_x=area.left, scroll_y=area.top
    ).port  # so it has the screen's coordinates
    text.SetFont(system, port, window.font)
    surfaces.fill(system, port, area, window.block_pen)
    if path:
        imagery.frame(system, port, area, window.detail_pen)
    for index, (entry, box) in enumerate(zip(_children(window, path), boxes, strict=True)):
        if isinstance(entry, Menu):
            imagery.label(system, port, box.left, 1, system.string(entry.name), window.detail_pen)
        else:
            _draw_item(system, window, port, entry, box)
        if not _is_enabled(window, [*path, index]):
            imagery.ghost(system, port, box, window.block_pen)
        elif index == pointed:
            imagery.invert(system, port, box)


def close(system: System) -> None:
    state = system.data.intuition
    while state.menu_layers:
        layers.DeleteLayer(system, Layer(system, state.menu_layers.pop()))


def track(system: System, window: Window) -> None:
    """Show the menus as the pointer has them."""
    state, screen = system.data.intuition, window.screen
    old = state.menu_path if state.menu_layers else []
    path = old[:1]
    for depth in range(min(len(old), len(FIELDS) - 1), -1, -1):
        boxes = enumerate(_boxes(window, old[:depth]))
        if hits := [index for index, box in boxes if box.holds(screen.mouse_x, screen.mouse_y)]:
            path = [*old[:depth], hits[0]]
            break
    if path != old or not state.menu_layers:
        close(system)
        state.menu_path = path
        for depth in range(min(len(path) + 1, len(FIELDS))):
            _open_level(system, window, path[:depth], path[depth] if depth < len(path) else None)


def _pick(system: System, window: Window, path: Path) -> None:
    item = _at(window, path) if path else None
    if (
        not isinstance(item, MenuItem)
        or not _is_enabled(window, path)
        or (len(path) == 2 and item.first)
    ):
        messages.send(system, window, Idcmp.MENUPICK, MENUNULL)
        return
    if item.flags & MenuItem.CHECKIT:
        is_unchecked = item.flags & MenuItem.TOGGLE and item.flags & MenuItem.CHECKED
        for index, other in enumerate(_children(window, path[:-1])):
            if item.excludes >> index & 1 or other == item:
                other.flags &= ~MenuItem.CHECKED
        item.flags |= 0 if is_unchecked else MenuItem.CHECKED
    item.next_selected = MENUNULL
    messages.send(system, window, Idcmp.MENUPICK, _number_of(path))


def finish(system: System, window: Window) -> None:
    path = system.data.intuition.menu_path if system.data.intuition.menu_layers else []
    close(system)
    _pick(system, window, path)


def shortcut(system: System, window: Window, typed: str) -> bool:
    paths: list[Path] = [[]]
    for path in paths:
        if len(path) < len(FIELDS):
            paths += [[*path, index] for index in range(len(_children(window, path)))]
        item = _at(window, path) if path else None
        has_key = isinstance(item, MenuItem) and item.flags & MenuItem.COMMSEQ
        if isinstance(item, MenuItem) and has_key and chr(item.command).lower() == typed.lower():
            _pick(system, window, path)
            return True
    return False


@INTUITION.call(-702, name="ResetMenuStrip")
@INTUITION.call(-264)
def SetMenuStrip(system: System, window: A0[Window], menus: A1[Menu]) -> bool:
    close(system)
    window.menus = menus
    return True


@INTUITION.call(-54)
def ClearMenuStrip(system: System, window: A0[Window]) -> None:
    SetMenuStrip(system, window, Menu(system, 0))


@INTUITION.call(-144)
def ItemAddress(system: System, menus: A0[Menu], number: D0[UShort]) -> int:
    path, entry = _path_of(number), 0
    first: Menu | MenuItem = menus
    for index in path if path[1:] else ():
        siblings = list(chain(first, "following"))
        if index >= len(siblings):
            return 0
        entry, first = siblings[index], siblings[index].first
    return entry


@INTUITION.call(-192)
def OnMenu(system: System, window: A0[Window], number: D0[UShort]) -> None:
    if (path := _path_of(number)) and (entry := _at(window, path)):
        entry.flags |= entry.ENABLED


@INTUITION.call(-180)
def OffMenu(system: System, window: A0[Window], number: D0[UShort]) -> None:
    if (path := _path_of(number)) and (entry := _at(window, path)):
        entry.flags &= ~entry.ENABLED
