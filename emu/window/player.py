"""The screen on which a game is played: where its input goes, and what is drawn over it."""

from typing import TYPE_CHECKING

import pygame

from emu import messages
from emu.inputs import Event
from emu.window import gamepads, hotkeys
from emu.window.actions import Actions
from emu.window.display import ACCENT
from emu.window.game import Game
from emu.window.gamepads import Press
from emu.window.keepsakes import SLOTS
from emu.window.monitor import tiles

if TYPE_CHECKING:
    from emu.window.app import App

MOUSE_BUTTONS = {pygame.BUTTON_LEFT: "mouse.left", pygame.BUTTON_RIGHT: "mouse.right"}


class Player:
    def __init__(self, app: "App", game: Game) -> None:
        self.game = game
        self.actions = Actions(app, game)
        self._app = app
        self._reported_fault: str | None = None
        self._motion = [0.0, 0.0]  # what is left of the mouse's, below one step

    def let_go(self) -> None:
        """Input stops reaching the game: the menu opens, or the focus is lost."""
        for controls in self.game.controls:
            controls.release_all()
        self.game.is_rewinding = self.game.is_hurrying = False
        self.free_mouse()

    def free_mouse(self) -> None:
        pygame.mouse.set_relative_mode(False)
        pygame.mouse.set_visible(True)

    def hotkey(self, name: str) -> None:
        if name in (hotkeys.REWIND, hotkeys.FAST_FORWARD):
            self._shuttle("rewind" if name == hotkeys.REWIND else "fast-forward", True)
        elif name.isdecimal() and int(name) in SLOTS:
            self.actions.choose_slot(int(name))
        elif name == hotkeys.PASS_KEYBOARD:
            self._app.display.toast(self.game.pass_keyboard())
        elif name in hotkeys.HOTKEYS:
            hotkeys.HOTKEYS[name].act(self.actions)

    def _shuttle(self, job: str, down: bool) -> None:
        if job == "rewind":
            if down:
                self.game.require_one_machine()
                self.game.require_no_debugger()
            self.game.is_rewinding = down
        else:
            self.game.is_hurrying = down

    def key_down(self, name: str, character: str) -> None:
        self.game.key_down(name, character, bool(self._app.gamepads.pads))

    def key_up(self, name: str) -> None:
        if name in (hotkeys.REWIND, hotkeys.FAST_FORWARD):
            self._shuttle("rewind" if name == hotkeys.REWIND else "fast-forward", False)
        for controls in self.game.controls:
            controls.release(name)

    def button(self, press: Press) -> None:
        job = (gamepads.USUAL_JOBS | self.game.settings.gamepad).get(press.button, "none")
        if job in ("rewind", "fast-forward"):
            self._shuttle(job, press.down)
        elif not press.down:
            for controls in self.game.controls:
                controls.release(press.source)
        elif job == "menu":
            self._app.toggle_menu()
        else:
            self.game.button_down(press, job)

    def mouse(self, event: pygame.Event) -> None:
        session, monitor = self.game.session, self.game.monitors[0]
        pointer, is_captured = session.machine.pointer, pygame.mouse.get_relative_mode()
        if event.type == pygame.MOUSEBUTTONUP:
            self.game.controls[0].release(event.button)
        elif event.type == pygame.MOUSEMOTION and pointer and is_captured:
            self._move(event.rel)
        elif event.type == pygame.MOUSEMOTION:
            is_followed = pointer == "absolute"
            pygame.mouse.set_visible(not (is_followed and monitor.area.collidepoint(event.pos)))
            if is_followed:
                session.point(*monitor.pixel_at(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in MOUSE_BUTTONS:
            if pointer == "relative" and not is_captured:
                pygame.mouse.set_relative_mode(True)
                self._app.display.toast("F12 frees the mouse")
            elif pointer:
                if not is_captured:  # the guest may have begun to follow since the last motion
                    session.point(*monitor.pixel_at(event.pos))
                self.game.controls[0].hold(event.button, MOUSE_BUTTONS[event.button])

    def _move(self, pixels: tuple[int, int]) -> None:
        session, area = self.game.session, self.game.monitors[0].area
        picture = session.board.picture  # whose pixels may be far from square
        exact = [
            self._motion[0] + pixels[0] * picture.width / area.width,
            self._motion[1] + pixels[1] * picture.height / area.height,
        ]
        right, down = map(int, exact)
        self._motion = [exact[0] - right, exact[1] - down]
        session.schedule(Event(session.board.cycles, "move", x=right, y=down))

    def draw(self) -> None:
        display, game = self._app.display, self.game
        display.surface.fill(0)
        for monitor, room in zip(
            game.monitors, tiles(display.area, len(game.monitors)), strict=True
        ):
            monitor.draw(display, room, game.settings)
        modes = {
            "Rewinding": game.is_rewinding,
            "Fast-forward": game.is_hurrying,
            game.banner: game.banner,
            "Paused": game.is_paused,
            "In the debugger": game.is_held,
            "Recording": game.recorder,
        }
        margin, ending = display.row // 2, self._ending()
        if words := ", ".join(word for word, is_on in modes.items() if is_on):
            display.label(words, ACCENT, topright=(display.area.right - margin, margin))
        elif ending:
            display.label(ending, ACCENT, midtop=(display.area.centerx, margin))

    def _ending(self) -> str:
        status = self.game.status_session.machine.status
        if status.fault and status.fault != self._reported_fault:
            messages.notify(f"stopped {status.fault}")
        self._reported_fault = status.fault
        if status.fault:
            return f"Stopped {status.fault}"
        if status.exit_code is None:
            return ""
        code = f" with code {status.exit_code}" if status.exit_code else ""
        return f"The program ended{code}. F12 opens the menu."
