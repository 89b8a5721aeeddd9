"""Where the host's mouse is, in the screen mode's coordinates."""

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.quickdraw import Point


def position(system: System) -> Point:
    return quickdraw.mouse_location(system)


def place(system: System, x: int, y: int) -> None:
    """Until the host's mouse next moves."""
    adb, screen = system.machine.board.adb, quickdraw.screen_rect(system)
    adb.pointer_x = max(0, min(x, screen.right - 1)) * (1 if quickdraw.is_640(system) else 2)
    adb.pointer_y = max(0, min(y, screen.bottom - 1))
