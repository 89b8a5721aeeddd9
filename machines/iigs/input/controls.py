"""The host's keys, joysticks and mouse, passed to the devices that they stand for."""

from machines.core.keys import JOYSTICK_KEYS
from machines.iigs.input import game_port
from machines.iigs.input.microcontroller import Microcontroller
from machines.iigs.state import Iigs
from machines.iigs.switches import Io
from machines.iigs.video.vgc import SCREEN_HEIGHT, SCREEN_WIDTH

# The Apple keys are wired to the first two buttons.
_BUTTONS = {
    "open-apple": Io.BUTN0, "joy1.fire": Io.BUTN0, "option": Io.BUTN1, "joy1.fire2": Io.BUTN1,
    "joy2.fire": Io.BUTN2, "joy2.fire2": Io.BUTN3,
}  # fmt: skip
_PADDLES = [
    (f"{stick}.{less}", f"{stick}.{more}")
    for stick in ("joy1", "joy2")
    for less, more in (("left", "right"), ("up", "down"))
]
_MOST_MOTION = 1000  # what nobody reads doesn't pile up


def set_key(board: Iigs, controller: Microcontroller, key: str, down: bool) -> None:
    if key == "mouse.left":
        board.adb.button = down
    elif key in JOYSTICK_KEYS:
        bit, port = 1 << JOYSTICK_KEYS.index(key), board.game_port
        port.sticks = port.sticks | bit if down else port.sticks & ~bit
    else:
        controller.set_key(key, down)
    update_game_port(board.game_port, controller.state.held)


def update_game_port(port: game_port.GamePort, keys: list[str]) -> None:
    held = {*keys, *(key for bit, key in enumerate(JOYSTICK_KEYS) if port.sticks >> bit & 1)}
    port.buttons = sum({1 << (address & 3) for key, address in _BUTTONS.items() if key in held})
    for number, (less, more) in enumerate(_PADDLES):
        position = game_port.CENTRE * (1 + (more in held) - (less in held))
        port.paddles[number] = min(position, game_port.FARTHEST)


def move_mouse(board: Iigs, right: int, down: int) -> None:
    adb = board.adb
    adb.pointer_x = max(0, min(adb.pointer_x + right, SCREEN_WIDTH - 1))
    adb.pointer_y = max(0, min(adb.pointer_y + down, SCREEN_HEIGHT - 1))
    adb.motion_x = max(-_MOST_MOTION, min(adb.motion_x + right, _MOST_MOTION))
    adb.motion_y = max(-_MOST_MOTION, min(adb.motion_y + down, _MOST_MOTION))
