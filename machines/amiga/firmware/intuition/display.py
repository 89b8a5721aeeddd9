"""Intuition's View, made of its screens, and the mouse pointer on it."""

from machines.amiga.firmware.calls import A0, INTUITION
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import Memf, chain
from machines.amiga.firmware.graphics import copper, sprites, surfaces, views
from machines.amiga.firmware.graphics.structures import Mode, SimpleSprite, ViewPort
from machines.amiga.firmware.intuition.structures import IntuitionBase, Screen, Window
from machines.amiga.firmware.system import System

# "#" is the sprite's first colour and "o" its second.
ARROW = (
    "oo", "o#o", "o##o", "o###o", "o####o", "o#####o", "o######o", "o###oooo", "o#oo#o", "oo  o#o",
    "     oo",
)  # fmt: skip
SPRITE_WIDTH = 16
POINTER_SPRITE = 0


def base_of(system: System) -> IntuitionBase:
    return IntuitionBase(system, system.base(INTUITION.name))


def screens_of(system: System) -> list[Screen]:
    """From the front."""
    return list(chain(base_of(system).first_screen, "following"))


def windows_of(screen: Screen) -> list[Window]:
    return list(chain(screen.first_window, "following"))


def make_pointer(system: System) -> None:
    def plane(row: str, mark: str) -> bytes:
        return int("".join("01"[dot == mark] for dot in row.ljust(SPRITE_WIDTH)), 2).to_bytes(2)

    state = system.data.intuition
    image = bytes(4) + b"".join(plane(row, "#") + plane(row, "o") for row in ARROW) + bytes(4)
    state.arrow = allocation.new_bytes(system, image, Memf.CHIP)
    state.pointer = int(allocation.new(system, SimpleSprite))
    sprites.GetSprite(system, SimpleSprite(system, state.pointer), POINTER_SPRITE)


def screen_at_pointer(system: System) -> Screen:
    y = base_of(system).mouse_y
    return next((screen for screen in screens_of(system) if y >= _top(screen)), Screen(system, 0))


def _top(screen: Screen) -> int:
    """In interlaced rows."""
    return screen.top * 2 // copper.scale(screen.view_port)[1]


def move_pointer(system: System, x: int, y: int) -> None:
    """To that place in the View, and tell every screen and window."""
    base, screens = base_of(system), screens_of(system)
    right, bottom = 640, 2 * surfaces.base_of(system).normal_rows
    for screen in screens[:1]:
        across, down = copper.scale(screen.view_port)
        right = max(right, screen.width * 2 // across)
        bottom = max(bottom, screen.height * 2 // down)
    base.mouse_x, base.mouse_y = x, y = min(max(x, 0), right - 1), min(max(y, 0), bottom - 1)
    for screen in screens:
        across, down = copper.scale(screen.view_port)
        screen.set(mouse_x=x * across // 2 - screen.left, mouse_y=y * down // 2 - screen.top)
        for window in windows_of(screen):
            window.set(mouse_x=screen.mouse_x - window.left, mouse_y=screen.mouse_y - window.top)
            window.inner_mouse_x = window.mouse_x - window.borders[0]
            window.inner_mouse_y = window.mouse_y - window.borders[1]
    show_pointer(system)


def show_pointer(system: System) -> None:
    base, state, graphics = base_of(system), system.data.intuition, surfaces.base_of(system)
    if system.long(graphics.simple_sprites) != state.pointer or not graphics.sprites_reserved & 1:
        return  # a program has taken the sprite
    sprite, window = SimpleSprite(system, state.pointer), base.active_window
    x, y = base.mouse_x // 2, base.mouse_y // 2
    if window and window.pointer:
        sprite.set(data=window.pointer, height=window.pointer_height)
        x, y = x + window.pointer_x + 1, y + window.pointer_y
    else:
        sprite.set(data=state.arrow, height=len(ARROW))
    sprites.MoveSprite(system, ViewPort(system, 0), sprite, x, y)


@INTUITION.call(-384, cycles=8000, name="RemakeDisplay")
@INTUITION.call(-390, cycles=8000)
def RethinkDisplay(system: System) -> int:
    """Each screen shows from its top down to the first screen in front of it."""
    view, limit, above = base_of(system).view, 1 << 16, 0
    for screen in screens_of(system):
        port = screen.view_port.set(left=screen.left, top=screen.top)
        if _top(screen) < limit - 2 * copper.ROWS_BETWEEN:
            port.set(modes=port.modes & ~Mode.HIDE, following=above)
            limit, above = _top(screen), port
        else:
            port.modes |= Mode.HIDE
            views.MakeVPort(system, view, port)
            port.display_list.set(long_frame_start=0, short_frame_start=0)
    view.first = above
    views.MrgCop(system, view)
    views.LoadView(system, view)
    return 0


@INTUITION.call(-378, cycles=4000)
def MakeScreen(system: System, screen: A0[Screen]) -> int:
    return views.MakeVPort(system, base_of(system).view, screen.view_port)


@INTUITION.call(-294)
def ViewAddress(system: System) -> int:
    return base_of(system).view


@INTUITION.call(-300)
def ViewPortAddress(system: System, window: A0[Window]) -> int:
    return window.screen.view_port
