"""What hotkeys and menu items do to the game."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from emu import settings
from emu.window import keepsakes
from emu.window.game import Game
from emu.window.keepsakes import Recorder, Slot
from machines.core.errors import BadUsage
from machines.core.files import File

if TYPE_CHECKING:
    from emu.window.app import App


class Actions:
    def __init__(self, app: "App", game: Game) -> None:
        self._app = app
        self._game = game
        self._session = game.session

    def _done(self, message: str) -> None:
        self._app.menu.close()
        self._app.display.toast(message)

    def pause(self) -> None:
        self._game.is_paused = not self._game.is_paused

    def advance_frame(self) -> None:
        self._game.require_no_debugger()
        self._game.is_paused = True
        self._game.run_frame()

    def debug(self) -> None:
        if not (self._session.supervisor or (sys.stdin and sys.stdin.isatty())):
            raise BadUsage("The debugger needs a terminal; start emu from one")
        self._app.wants_debugger = True

    def reset(self) -> None:
        self._game.require_one_machine()
        self._session.reset()
        self._game.is_paused = False
        self._done("Reset")

    def choose_slot(self, number: int) -> None:
        self._game.slot = number
        self._done(f"Slot {number}: {Slot(self._session, number).saved_at}")

    def save_state(self, number: int | None = None) -> None:
        self._game.require_one_machine()
        self._game.slot = number or self._game.slot
        Slot(self._session, self._game.slot).save()
        self._done(f"Saved in slot {self._game.slot}")

    def load_state(self, number: int | None = None) -> None:
        self._game.require_one_machine()
        self._game.slot = number or self._game.slot
        Slot(self._session, self._game.slot).load()
        self._game.state_was_loaded()
        self._done(f"Loaded slot {self._game.slot}")

    def screenshot(self) -> None:
        self._done(f"Saved {keepsakes.screenshot(self._session.plan, self._game.filmed)}")

    def record(self, suffix: str = ".gif") -> None:
        """Start, or stop the recording that is under way."""
        if recorder := self._game.recorder:
            self._game.stop_recording()
            self._done(f"Saved {recorder.path}")
        else:
            self._game.recorder = Recorder(self._session.plan, self._game.filmed, suffix)
            self._done("Recording; F12+G stops")

    def paste(self) -> None:
        text = pygame.scrap.get_text()
        self._game.typist.paste(text)
        self._done(f"Typing {len(text)} characters; a key stops it" if text else "No text to paste")

    def insert(self, drive: str, disk: Path | File | None) -> None:
        self._session.insert(drive, disk)
        self._done(f"{disk.name} is in {drive}" if disk else f"{drive} is empty")

    def next_disk(self) -> None:
        """Of a set, into the first drive that holds one of them."""
        disks, drives = self._game.disks(), self._game.drives()
        if len(disks) < 2 or not drives:
            raise BadUsage("There is no other disk; drop one on the window")
        names = [disk.name for disk in disks]
        drive = next((drive for drive in drives if drives[drive] in names), next(iter(drives)))
        following = names.index(drives[drive]) + 1 if drives[drive] in names else 0
        self.insert(drive, disks[following % len(disks)])

    def press_break(self) -> None:
        """Many keyboards lack the Pause key that stands for it."""
        if not (key := self._session.machine.host_keys.get("pause")):
            raise BadUsage(f"The {self._session.plan.model.title} has no Break key")
        self._game.typist.session.press(f"ctrl+{key}")

    def change_setting(self, name: str, step: int = 1) -> None:
        choices: tuple[object, ...] = settings.CHOICES.get(name, (False, True))
        place = choices.index(getattr(self._game.settings, name))
        setattr(self._game.settings, name, choices[(place + step) % len(choices)])
        self.save_settings()

    def swap_joystick(self) -> None:
        """To the first player's port, then to the other, then off."""
        usual = self._session.machine.game_port
        turns = [None, usual, *(port for port in settings.PORTS if port != usual), None]
        now = self._game.controls[0].keyboard_port(bool(self._app.gamepads.pads))
        port = turns[turns.index(now) + 1]
        self._game.settings.keyboard_joystick = port or "off"
        self.save_settings()
        self._done(
            f"The arrows and right Ctrl are the joystick in port {port[-1]}"
            if port
            else "The keyboard is no longer a joystick"
        )

    def save_settings(self, for_all_games: bool = False) -> None:
        if for_all_games:
            settings.save(self._session.plan, self._game.settings, for_all_games)
            self._done("These settings now hold for all games")
        settings.save(self._session.plan, self._game.settings)
