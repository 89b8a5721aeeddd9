"""Where the host's mouse is, in the screen mode's coordinates."""

from dataclasses import dataclass

from machines.iigs.firmware.toolbox.calls import System, SystemData

FULL_WIDTH = 640
FULL_HEIGHT = 200


@dataclass
class MouseRange(SystemData):
    width: int = FULL_WIDTH


def _shift(system: System) -> int:
    return system.peek_data(MouseRange).width <= FULL_WIDTH // 2


def position(system: System) -> tuple[int, int]:
    """As x and y."""
    adb = system.machine.board.adb
    return adb.pointer_x >> _shift(system), adb.pointer_y


def place(system: System, x: int, y: int) -> None:
    """Until the host's mouse next moves."""
    adb = system.machine.board.adb
    adb.pointer_x = max(0, min(x << _shift(system), FULL_WIDTH - 1))
    adb.pointer_y = max(0, min(y, FULL_HEIGHT - 1))
