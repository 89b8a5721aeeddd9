"""The two controller ports. The first has both a mouse and a joystick, and shows the last used."""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import inline
from machines.core.records import Record

FIRE0 = 0x40  # in CIA-A's port A
DATLX, DATLY, DATA_PINS = 0x0100, 0x0400, 0x5500  # in POTGO
# The counters have eight bits and are read once a frame, so they may move by 127 in one at most.
LINES_PER_COUNT = 3
MOST_BACKLOG = 1000


class Switch(IntEnum):
    UP = 0x01
    DOWN = 0x02
    LEFT = 0x04
    RIGHT = 0x08
    FIRE = 0x10
    FIRE2 = 0x20
    FIRE3 = 0x40


BUTTONS = {"left": Switch.FIRE, "right": Switch.FIRE2, "middle": Switch.FIRE3}


class Port(Record):
    has_mouse: bool
    stick: int  # the switches that are closed
    buttons: int  # the mouse's
    x: int  # the counters
    y: int


class GamePorts(Record):
    ports: Annotated[list[Port], 2]
    potgo: int
    # How far the mouse has moved that the counters haven't yet.
    right: int
    down: int


def set_key(ports: GamePorts, key: str, down: bool) -> None:
    device, name = key.split(".")
    port = ports.ports[device == "joy2"]
    if device == "mouse":
        port.buttons = port.buttons & ~BUTTONS[name] | BUTTONS[name] * down
    else:
        port.stick = port.stick & ~Switch[name.upper()] | Switch[name.upper()] * down
    if down:
        port.has_mouse = device == "mouse"


def move_mouse(ports: GamePorts, right: int, down: int) -> None:
    ports.right = max(-MOST_BACKLOG, min(ports.right + right, MOST_BACKLOG))
    ports.down = max(-MOST_BACKLOG, min(ports.down + down, MOST_BACKLOG))
    ports.ports[0].has_mouse |= bool(right or down)


@inline
def roll(ports: GamePorts, line: int) -> None:
    if ports.right | ports.down and line % LINES_PER_COUNT == 0:
        mouse = ports.ports[0]
        right, down = max(-1, min(ports.right, 1)), max(-1, min(ports.down, 1))
        mouse.x, mouse.y = mouse.x + right & 0xFF, mouse.y + down & 0xFF
        ports.right -= right
        ports.down -= down


@inline
def _with_switches(counter: int, side: bool, end: bool) -> int:
    """A counter's low bits follow two pins, which on a joystick are two of its switches."""
    return counter & 0xFC | side << 1 | side ^ end


@inline
def read_joydat(port: Port) -> int:
    if port.has_mouse:
        return port.y << 8 | port.x
    y = _with_switches(port.y, port.stick & Switch.LEFT != 0, port.stick & Switch.UP != 0)
    return y << 8 | _with_switches(
        port.x, port.stick & Switch.RIGHT != 0, port.stick & Switch.DOWN != 0
    )


@inline
def write_joytest(ports: GamePorts, value: int) -> None:
    for port in ports.ports:
        port.x, port.y = port.x & 3 | value & 0xFC, port.y & 3 | value >> 8 & 0xFC


@inline
def _is_pressed(port: Port, switch: int) -> bool:
    return (port.stick | port.buttons) & switch != 0


@inline
def fire_buttons(ports: GamePorts) -> int:
    first, second = (
        _is_pressed(ports.ports[0], Switch.FIRE),
        _is_pressed(ports.ports[1], Switch.FIRE),
    )
    return FIRE0 * (first | second << 1)


@inline
def read_potgor(ports: GamePorts) -> int:
    """A pin is high unless a button, or Paula itself, pulls it low."""
    low = ports.potgo >> 1 & ~ports.potgo
    for number in range(2):
        port = ports.ports[number]
        pressed = DATLY * _is_pressed(port, Switch.FIRE2) | DATLX * _is_pressed(port, Switch.FIRE3)
        low |= pressed << 4 * number
    return DATA_PINS & ~low
