"""The mouse firmware's calls. The position is the host pointer's, scaled to the clamps."""

import enum
from dataclasses import dataclass

from machines.iigs.firmware.toolbox.calls import (
    Integer,
    Later,
    System,
    SystemData,
    Word,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.events import idling

WIDTH, HEIGHT = 640, 200  # of the host pointer's range


class Status(enum.IntEnum):
    MOVED = 0x20
    WAS_DOWN = 0x40
    IS_DOWN = 0x80


@dataclass
class MouseFirmware(SystemData):
    mode: int = 0
    clamps: tuple[int, int, int, int] = (0, 1023, 0, 1023)
    absolute_clamps: tuple[int, int, int, int] = (0, 0, 0, 0)
    pointer: tuple[int, int] = (-1, -1)  # the host's, when last read
    position: tuple[int, int] = (0, 0)
    was_down: bool = False


def _scaled(place: int, extent: int, low: int, high: int) -> int:
    """Clamps within the screen are in its pixels; wider ones are spread over it."""
    span = extent if high < extent else high + 1
    span = extent // 2 if extent == WIDTH and high <= extent // 2 else span
    return max(low, min(place * span // extent, high))


@tool(0x1703)
def read_mouse(system: System) -> Later[tuple[Integer, Integer, Word]]:
    return [*idling.rest(system, "ReadMouse"), _reading()]


@step
def _reading(system: System) -> tuple[int, int, int]:
    """A position that the program has set holds until the mouse moves."""
    mouse, adb = system.data(MouseFirmware), system.machine.board.adb
    pointer = adb.pointer_x, adb.pointer_y
    status = Status.IS_DOWN * bool(adb.button) | Status.WAS_DOWN * mouse.was_down
    if pointer != mouse.pointer:
        status |= Status.MOVED
        x, y = (
            _scaled(pointer[0], WIDTH, *mouse.clamps[:2]),
            _scaled(pointer[1], HEIGHT, *mouse.clamps[2:]),
        )
        mouse.pointer, mouse.position = pointer, (x, y)
    mouse.was_down = bool(adb.button)
    return *mouse.position, status << 8 | mouse.mode


@tool(0x3303)
def read_mouse2(system: System) -> Later[tuple[Integer, Integer, Word]]:
    return read_mouse(system)


@tool(0x1803)
def init_mouse(system: System, slot: Word) -> None:
    system.forget(MouseFirmware)


@tool(0x1903)
def set_mouse(system: System, mode: Word) -> None:
    system.data(MouseFirmware).mode = mode & 0xFF


@tool(0x1E03)
def pos_mouse(system: System, x: Integer, y: Integer) -> None:
    mouse, adb = system.data(MouseFirmware), system.machine.board.adb
    mouse.pointer, mouse.position = (adb.pointer_x, adb.pointer_y), (x, y)


@tool(0x1A03)
def home_mouse(system: System) -> None:
    pos_mouse(system, *system.data(MouseFirmware).clamps[::2])


@tool(0x1B03)
def clear_mouse(system: System) -> None:
    pos_mouse(system, 0, 0)


@tool(0x1C03)
def clamp_mouse(
    system: System, left: Integer, right: Integer, top: Integer, bottom: Integer
) -> None:
    system.data(MouseFirmware).clamps = left, right, top, bottom


@tool(0x1D03)
def get_mouse_clamp(system: System) -> tuple[Integer, Integer, Integer, Integer]:
    return system.data(MouseFirmware).clamps


@tool(0x1F03)
def serve_mouse(system: System) -> Word:
    """Reading the pointer takes no interrupt, so none is ever waiting."""
    return 0


@tool(0x2A03)
def set_abs_clamp(
    system: System, left: Integer, right: Integer, top: Integer, bottom: Integer
) -> None:
    system.data(MouseFirmware).absolute_clamps = left, right, top, bottom


@tool(0x2B03)
def get_abs_clamp(system: System) -> tuple[Integer, Integer, Integer, Integer]:
    return system.data(MouseFirmware).absolute_clamps
