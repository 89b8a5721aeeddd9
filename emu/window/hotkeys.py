"""Keys pressed while F12 is held. No guest has F11 or F12, so no game loses a key."""

from collections.abc import Callable
from dataclasses import dataclass

from emu.window.actions import Actions

MODIFIER = "f12"
FULLSCREEN = "f11"
REWIND = "left"
FAST_FORWARD = "right"
PASS_KEYBOARD = "tab"
QUIT = "q"


@dataclass(frozen=True)
class Hotkey:
    job: str
    act: Callable[[Actions], None]


HOTKEYS = {
    "p": Hotkey("Pause", Actions.pause),
    "n": Hotkey("Advance one frame", Actions.advance_frame),
    "r": Hotkey("Reset", Actions.reset),
    "s": Hotkey("Save a state", Actions.save_state),
    "l": Hotkey("Load it", Actions.load_state),
    "c": Hotkey("Take a screenshot", Actions.screenshot),
    "g": Hotkey("Record a GIF, or stop", Actions.record),
    "v": Hotkey("Paste", Actions.paste),
    "j": Hotkey("Use the keyboard as a joystick", Actions.swap_joystick),
    "d": Hotkey("Break into the debugger", Actions.debug),
    "i": Hotkey("Insert the next disk", Actions.next_disk),
    "b": Hotkey("Press Ctrl-Break, or Ctrl-STOP", Actions.press_break),
}

HELP = [
    ("F12", "Menu; frees the mouse"),
    ("F11", "Full screen"),
    ("F12 + Left, held", "Rewind"),
    ("F12 + Right, held", "Fast-forward"),
    *((f"F12 + {key.upper()}", hotkey.job) for key, hotkey in HOTKEYS.items()),
    ("F12 + 1 to 9", "Choose the state slot"),
    ("F12 + Q", "Quit"),
]
