"""Turns the host's keys, gamepads and mouse into one machine's input."""

from collections.abc import Hashable

from emu.inputs import Event
from emu.session import Session
from emu.settings import PORTS, Settings

# A guest that looks once a frame must see even the quickest tap.
SHORTEST_PRESS = 0.045
SHIFTS = ("shift", "right-shift")
KEYBOARD_JOYSTICK = {
    "up": "up", "down": "down", "left": "left", "right": "right",
    "right-ctrl": "fire", "right-alt": "fire", "right-shift": "fire2",
}  # fmt: skip
# Unasked, the joystick doesn't take these away from the keyboard.
SHARED_KEYS = ("up", "down", "left", "right", "right-shift")


class Controls:
    """A guest key is down while any source, such as a host key or a gamepad button, holds it."""

    def __init__(self, session: Session, settings: Settings) -> None:
        self.session = session
        self._settings = settings
        self._sources: dict[Hashable, tuple[str, ...]] = {}
        self._typed: list[Hashable] = []  # the sources that stand for a character, oldest first
        self._down: set[str] = set()
        self._is_pasting = False
        self._settled: dict[str, int] = {}  # the cycle before which a key mustn't change again

    def hold(self, source: Hashable, *keys: str) -> None:
        self._sources[source] = tuple(key for key in keys if key in self.session.machine.keys)
        self._send()

    def release(self, source: Hashable) -> None:
        self._sources.pop(source, None)
        if source in self._typed:
            self._typed.remove(source)
        self._send()

    def release_all(self) -> None:
        self._sources.clear()
        self._typed.clear()
        self._send()

    def follow_state(self) -> None:
        """After a state is loaded, the keys that it held give way to those held now."""
        inputs = self.session.progress.inputs
        inputs.pending = [event for event in inputs.pending if event.action not in ("down", "up")]
        inputs.typed_until = 0
        self._down, self._settled = set(inputs.held), {}
        self._send()

    def paste(self, text: str) -> None:
        self.session.type(text)
        self._is_pasting = True

    def _stop_pasting(self) -> None:
        was_pasting, self._is_pasting = self._is_pasting, False
        if was_pasting and self.session.progress.inputs.typed_until > self.session.board.cycles:
            self.follow_state()

    def _send(self) -> None:
        session = self.session
        wanted = {key for keys in self._sources.values() for key in keys}
        if self._typed and "shift" not in self._sources[self._typed[-1]]:
            wanted -= set(SHIFTS)  # the host's layout needs Shift here, and the guest's doesn't
        shortest = round(SHORTEST_PRESS * session.machine.clock_rate)
        for key in sorted(wanted ^ self._down, key=lambda key: (key not in SHIFTS, key)):
            cycles = max(session.board.cycles, self._settled.get(key, 0))
            session.schedule(Event(cycles, "down" if key in wanted else "up", key))
            self._settled[key] = cycles + (shortest if key in wanted else shortest // 2)
        self._down = wanted

    def keyboard_port(self, has_gamepad: bool) -> str | None:
        """The joystick that the arrow keys move."""
        machine, chosen = self.session.machine, self._settings.keyboard_joystick
        if chosen == "auto" and machine.needs_joystick and not has_gamepad:
            return machine.game_port
        return chosen if chosen in PORTS else None

    def gamepad_port(self, number: int) -> str:
        chosen = self._settings.first_gamepad
        first = PORTS.index(chosen if chosen in PORTS else self.session.machine.game_port)
        if chosen == "auto" and self._settings.keyboard_joystick == PORTS[first]:
            first += 1
        return PORTS[(first + number) % len(PORTS)]

    def key_down(self, name: str, character: str, has_gamepad: bool) -> None:
        self._stop_pasting()
        machine, port = self.session.machine, self.keyboard_port(has_gamepad)
        key = machine.host_keys.get(name, name)
        if key not in machine.keys:
            key = key.removeprefix("right-").removeprefix("keypad-")
        is_character = character > " " and character in machine.characters
        if port and name in KEYBOARD_JOYSTICK:
            is_shared = self._settings.keyboard_joystick == "auto" and name in SHARED_KEYS
            self.hold(name, f"{port}.{KEYBOARD_JOYSTICK[name]}", *[key] * is_shared)
        elif self._settings.keyboard == "position":
            self.hold(name, key)
        elif is_character and not name.startswith("keypad"):
            self._typed.append(name)
            self.hold(name, *machine.characters[character])
        elif name not in ("right-alt", "caps-lock") and (len(name) > 1 or character < " "):
            self.hold(name, key)  # those two only help the host to make characters
