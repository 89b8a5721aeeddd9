"""Gamepads and joysticks, plugged in at any time, as named buttons."""

from dataclasses import dataclass, field
from typing import Any

import pygame
from pygame._sdl2 import controller

DIRECTIONS = ("up", "down", "left", "right")
USUAL_JOBS = {
    "a": "fire", "b": "fire2", "x": "space", "y": "enter", "back": "esc", "start": "menu",
    "guide": "menu", "left_shoulder": "rewind", "right_shoulder": "fast-forward",
    **{direction: direction for direction in DIRECTIONS},
}  # fmt: skip
_BUTTONS = {
    "a": pygame.CONTROLLER_BUTTON_A,
    "b": pygame.CONTROLLER_BUTTON_B,
    "x": pygame.CONTROLLER_BUTTON_X,
    "y": pygame.CONTROLLER_BUTTON_Y,
    "left_shoulder": pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    "right_shoulder": pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    "back": pygame.CONTROLLER_BUTTON_BACK,
    "start": pygame.CONTROLLER_BUTTON_START,
    "guide": pygame.CONTROLLER_BUTTON_GUIDE,
    **{name: getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{name.upper()}") for name in DIRECTIONS},
}
REMAPPABLE = tuple(_BUTTONS)[:8]  # also a plain joystick's buttons, in their order
TILT = 0.5
FULL_AXIS = 32768


@dataclass(frozen=True)
class Press:
    pad: int  # counted from 0 in the order of plugging in
    button: str
    down: bool

    @property
    def source(self) -> tuple[int, str]:
        return self.pad, self.button


def _directions(x: float, y: float) -> set[str]:
    tilted = (y < -TILT, y > TILT, x < -TILT, x > TILT)
    return {name for name, is_tilted in zip(DIRECTIONS, tilted, strict=True) if is_tilted}


@dataclass
class Pad:
    joystick: Any
    known: Any  # SDL's controller, where it knows the layout
    held: set[str] = field(default_factory=set)

    def read(self) -> set[str]:
        if self.known:
            x, y = (self.known.get_axis(axis) / FULL_AXIS for axis in (0, 1))
            return {
                name for name in _BUTTONS if self.known.get_button(_BUTTONS[name])
            } | _directions(x, y)
        stick = self.joystick
        names = REMAPPABLE[: stick.get_numbuttons()]
        held = {name for number, name in enumerate(names) if stick.get_button(number)}
        if stick.get_numaxes() >= 2:
            held |= _directions(stick.get_axis(0), stick.get_axis(1))
        if stick.get_numhats():
            x, up = stick.get_hat(0)
            held |= _directions(x, -up)
        return held


class Gamepads:
    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self.pads: dict[int, Pad] = {}

    def plug(self, device: int) -> str | None:
        """A pad takes the lowest free number, so one that drops out comes back as itself."""
        try:
            joystick = pygame.Joystick(device)
            known = controller.Controller(device) if controller.is_controller(device) else None
        except pygame.error:
            return None  # gone again already
        number = min(set(range(len(self.pads) + 1)) - set(self.pads))
        self.pads[number] = Pad(joystick, known)
        return f"Gamepad {number + 1}: {joystick.get_name()}"

    def unplug(self, instance: int) -> list[Press]:
        gone = [n for n, pad in self.pads.items() if pad.joystick.get_instance_id() == instance]
        return [Press(n, button, False) for n in gone for button in self.pads.pop(n).held]

    def changes(self) -> list[Press]:
        presses = []
        for number, pad in self.pads.items():
            held = pad.read()
            presses += [Press(number, button, button in held) for button in sorted(held ^ pad.held)]
            pad.held = held
        return presses
