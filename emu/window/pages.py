"""The pages of the menu over a game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from emu import settings
from emu.window import gamepads, hotkeys
from emu.window.actions import Actions
from emu.window.browser import browser
from emu.window.game import Game
from emu.window.keepsakes import SLOTS, Slot
from emu.window.menu import Item, Page

if TYPE_CHECKING:
    from emu.window.app import App

VOLUME_STEP = 10
SETTING_WORDS = {
    True: "on", False: "off", "aspect": "true shape", "integer": "whole multiples",
    "position": "by position", "character": "by character", "auto": "automatic",
    "joy1": "port 1", "joy2": "port 2", "off": "off",
}  # fmt: skip
BUTTON_JOBS = (
    "none",
    "fire",
    "fire2",
    "up",
    "down",
    "left",
    "right",
    "menu",
    "rewind",
    "fast-forward",
)


class Pages:
    def __init__(self, app: "App", game: Game) -> None:
        self._app = app
        self._game = game
        self._session = game.session
        self._actions = Actions(app, game)

    def main(self) -> Page:
        app, actions = self._app, self._actions
        items = [
            Item("Resume", app.menu.close),
            Item("Save state", partial(self._slots, saving=True)),
            Item("Load state", partial(self._slots, saving=False)),
        ]
        pages = {"Disks": self._disks} if self._session.machine.status.drives else {}
        if len(app.programs) > 1:
            pages["Program"] = self._programs
        pages |= {"Controls": self._controls, "Picture": self._picture, "Sound": self._sound}
        pages |= {"Capture": self._capture, "Keys and help": self._help}
        items += [Item(title, partial(Page, title, listing)) for title, listing in pages.items()]
        items += [
            Item("Reset", actions.reset),
            Item("Library", app.show_library),
            Item("Quit", app.quit),
        ]
        return Page(self._game.title, lambda: items)

    def _slots(self, saving: bool) -> Page:
        act = self._actions.save_state if saving else self._actions.load_state
        items = [
            Item(
                f"Slot {slot.number}",
                partial(act, slot.number),
                slot.saved_at,
                picture=slot.picture,
            )
            for slot in (Slot(self._session, number) for number in SLOTS)
        ]
        return Page("Save state" if saving else "Load state", lambda: items, self._game.slot - 1)

    def _disks(self) -> list[Item]:
        drives = [
            Item(
                f"Drive {drive}",
                partial(Page, f"Drive {drive}", partial(self._drive, drive)),
                disk or "empty",
            )
            for drive, disk in self._game.drives().items()
        ]
        return [*drives, self._setting("Hurry while loading in silence", "fast_loading")]

    def _drive(self, drive: str) -> list[Item]:
        insert, files = partial(self._actions.insert, drive), self._game.disks()
        folder = self._session.plan.files[0].root.host_path or Path()
        return [
            *(Item(file.name, partial(insert, file)) for file in files),
            Item("Another disk…", partial(browser, f"Drive {drive}", folder, insert)),
            Item("Eject", partial(insert, None)),
        ]

    def _programs(self) -> list[Item]:
        return [Item(name, partial(self._app.start_program, name)) for name in self._app.programs]

    def _setting(self, label: str, name: str) -> Item:
        value = SETTING_WORDS[getattr(self._game.settings, name)]
        return Item(label, value=value, adjust=partial(self._actions.change_setting, name))

    def _for_all_games(self) -> Item:
        return Item("Use these settings for all games", partial(self._actions.save_settings, True))

    def _controls(self) -> list[Item]:
        controls = self._game.controls[0]
        pads = [
            Item(pad.joystick.get_name(), value=SETTING_WORDS[controls.gamepad_port(number)])
            for number, pad in self._app.gamepads.pads.items()
        ]
        return [
            self._setting("Keyboard", "keyboard"),
            self._setting("Arrows and right Ctrl as a joystick", "keyboard_joystick"),
            self._setting("First gamepad", "first_gamepad"),
            *pads,
            Item("Gamepad buttons", partial(Page, "Gamepad buttons", self._buttons)),
            Item("Paste", self._actions.paste),
            self._for_all_games(),
        ]

    def _buttons(self) -> list[Item]:
        chosen = gamepads.USUAL_JOBS | self._game.settings.gamepad
        keys = sorted(key for key in self._session.machine.keys if not key.startswith("joy"))
        jobs = list(dict.fromkeys([*BUTTON_JOBS, *keys, *chosen.values()]))

        def remap(button: str, step: int) -> None:
            job = jobs[(jobs.index(chosen[button]) + step) % len(jobs)]
            self._game.settings.gamepad[button] = job
            self._actions.save_settings()

        return [
            Item(
                button.replace("_", " ").title(),
                value=chosen[button],
                adjust=partial(remap, button),
            )
            for button in gamepads.REMAPPABLE
        ]

    def _picture(self) -> list[Item]:
        display = self._app.display
        return [
            Item("Full screen", display.toggle_fullscreen, SETTING_WORDS[display.is_fullscreen]),
            self._setting("Scaling", "scaling"),
            self._setting("Scan lines", "scan_lines"),
            self._for_all_games(),
        ]

    def _sound(self) -> list[Item]:
        plan, volume = self._session.plan, self._game.settings.volume
        now = {c: volume.get(c, int(plan.options[f"{c}_volume"])) for c in plan.model.sound_chips}

        def turn(chip: str, step: int) -> None:
            volume[chip] = max(0, min(now[chip] + step * VOLUME_STEP, settings.LOUDEST))
            self._game.apply_volumes()
            self._actions.save_settings()

        return [
            Item(
                chip.upper() if len(chip) <= 3 else chip.title(),
                None,
                f"{percent}%",
                partial(turn, chip),
            )
            for chip, percent in now.items()
        ]

    def _capture(self) -> list[Item]:
        record = self._actions.record
        kinds = {"Record a GIF": ".gif", "Record an MP4": ".mp4", "Record sound as WAV": ".wav"}
        recordings = [Item(label, partial(record, suffix)) for label, suffix in kinds.items()]
        return [
            Item("Screenshot", self._actions.screenshot),
            *([Item("Stop recording", record)] if self._game.recorder else recordings),
        ]

    def _help(self) -> list[Item]:
        profile, machine = self._session.plan.profile, self._session.machine
        own_keys = [
            (host.replace("-", " ").title(), f"The {self._session.plan.model.title}'s {key} key")
            for host, key in machine.host_keys.items()
        ]
        lines = [
            *(profile.controls if profile else ()),
            *self._game.key_help(),
            *hotkeys.HELP,
            *own_keys,
        ]
        return [Item(keys, value=job) for keys, job in lines]
