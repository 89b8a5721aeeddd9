"""What of each window can be seen, and what of that the program has yet to draw."""

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import System, tool
from machines.iigs.firmware.toolbox.quickdraw import (
    NO_REGION,
    GrafPort,
    Rect,
    RectAt,
    Region,
    RegionIn,
    read_region,
    write_region,
)
from machines.iigs.firmware.toolbox.windows.records import Desktop, Frame, Window, is_window

DESK = 0
_EMPTY = NO_REGION.pack()


def shown(system: System, window: int) -> Region:
    """In global coordinates."""
    packed = system.data(Desktop).shown.get(window)
    return Region.unpack(packed) if packed else NO_REGION


def set_shown(system: System, window: int, region: Region) -> None:
    """What is left out of it gets drawn at the next refresh."""
    system.data(Desktop).shown[int(window)] = region.pack()


def frame_port(system: System, window: Window, within: Region | Rect | None = None) -> GrafPort:
    """A port with global coordinates that shows only that window's frame."""
    port = system.view(GrafPort, system.data(Desktop).frame_port)
    visible = shown(system, window) - read_region(system, window.content)
    write_region(system, port.visible_region, visible if within is None else visible & within)
    return port


def restore_visible(system: System, window: Window) -> None:
    content = shown(system, window) & read_region(system, window.content)
    write_region(system, window.visible_region, content.offset(*window.bounds.corner))


def _global(window: Window, shape: Region | Rect) -> Region:
    bounds = window.bounds
    return Region.of(shape).offset(-bounds.left, -bounds.top)


def invalidate(system: System, port: int, shape: Region | Rect) -> None:
    """The shape is in local coordinates. A port that is no window has no updates."""
    if is_window(system, port):
        window = system.view(Window, port)
        stale = _global(window, shape) & read_region(system, window.content) & shown(system, port)
        write_region(system, window.update, read_region(system, window.update) | stale)


def validate(system: System, port: int, shape: Region | Rect) -> None:
    if is_window(system, port):
        window = system.view(Window, port)
        write_region(
            system, window.update, read_region(system, window.update) - _global(window, shape)
        )


def needs_update(system: System, window: Window) -> bool:
    """Every poll for an event asks, so the usual answer takes few reads."""
    is_empty = system.memory.read(system.pointer(window.update), len(_EMPTY)) == _EMPTY
    return (
        not is_empty
        and window.frame & Frame.VISIBLE != 0
        and bool(read_region(system, window.update))
    )


def next_to_update(system: System) -> int:
    for address in system.data(Desktop).windows:
        if needs_update(system, Window(system.memory, address)):
            return address
    return 0


def next_activation(system: System, removes: bool) -> tuple[int, bool] | None:
    """The next window that the program must be told of, and whether it has become active."""
    desktop = system.data(Desktop)
    old, new = desktop.announced, desktop.active
    if old == new:
        return None
    if removes:
        desktop.announced = 0 if old else new
    return (old, False) if old else (new, True)


@tool(0x3A0E, cycles=1500)
def inval_rect(system: System, rect: RectAt) -> None:
    invalidate(system, quickdraw.get_port(system), rect)


@tool(0x3B0E, cycles=1500)
def inval_rgn(system: System, region: RegionIn) -> None:
    invalidate(system, quickdraw.get_port(system), region)


@tool(0x3C0E, cycles=1500)
def valid_rect(system: System, rect: RectAt) -> None:
    validate(system, quickdraw.get_port(system), rect)


@tool(0x3D0E, cycles=1500)
def valid_rgn(system: System, region: RegionIn) -> None:
    validate(system, quickdraw.get_port(system), region)


@tool(0x1E0E, cycles=2500)
def begin_update(system: System, window: Window) -> None:
    """As in System 6, the window is the current port until EndUpdate."""
    if is_window(system, window):
        stale = read_region(system, window.update) & shown(system, window)
        write_region(system, window.visible_region, stale.offset(*window.bounds.corner))
        write_region(system, window.update, NO_REGION)
        system.data(Desktop).updating.setdefault(int(window), quickdraw.get_port(system))
        quickdraw.set_port(system, window)


@tool(0x1F0E, cycles=2000)
def end_update(system: System, window: Window) -> None:
    if is_window(system, window):
        restore_visible(system, window)
        earlier = system.data(Desktop).updating.pop(window, None)
        if earlier is not None and quickdraw.get_port(system) == window:
            quickdraw.set_port(system, earlier)
