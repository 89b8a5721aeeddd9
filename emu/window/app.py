"""The window's loop, and the way from the library to a game and back."""

import contextlib
import time
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, cast

import pygame

from emu import messages, settings
from emu.launch import Launch
from emu.linking import Lockstep
from emu.plan import Plan, is_disk_for
from emu.session import Session
from emu.window import host_keys, hotkeys, keepsakes, library, menu, scaler
from emu.window.browser import browser
from emu.window.display import ACCENT, BACKGROUND, FAINT, PANEL, Display
from emu.window.game import IDLE_SECONDS, Game
from emu.window.gamepads import Gamepads, Press
from emu.window.library import Card, Library
from emu.window.linked_game import LinkedGame
from emu.window.menu import Item, Menu, Page
from emu.window.pages import Pages
from emu.window.player import Player
from emu.window.speaker import Speaker
from machines.core import sound
from machines.core.compiler import loader
from machines.core.errors import ChoiceNeeded, Error

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
KEEPING_SAVES = {"write": "overlay"}
MOST_SKIPPED_DRAWINGS = 4
LATE = -0.01  # seconds, beyond which a drawing is skipped so that the sound goes on


class App:
    def __init__(self) -> None:
        self.display = Display()
        self.speaker = Speaker(self.notify)
        self.gamepads = Gamepads()
        self.menu = Menu()
        self.library = Library()
        self.player: Player | None = None
        self.is_open = True
        self.wants_debugger = False
        self._launch = Launch(())
        self._modifier_was_used: bool | None = None  # None while it is up
        self._keys_down: set[str] = set()
        self._skipped_drawings = 0

    def notify(self, message: str) -> None:
        messages.notify(message)
        self.display.toast(message[:1].upper() + message[1:])

    @contextlib.contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (Error, OSError) as error:
            self.notify(str(error))

    def quit(self) -> None:
        self.is_open = False

    def close(self) -> None:
        try:
            self._end_game()
        finally:
            self.speaker.close()
            self.display.close()

    # Starting and ending games

    def start(self, launch: Launch) -> None:
        """Asks where there is a choice."""
        try:
            plan = launch.plan()
            if not self._compile(plan):
                return
            if self.player:  # the new session may read the same saves
                session = self.player.game.session
                session.saves.write(session.machine)
            game = self._new_game(launch, plan)
        except ChoiceNeeded as choice:
            self._ask(launch, choice)
            return
        self._end_game()
        self.player, self._launch = Player(self, game), launch
        self.menu.close()
        self.display.set_title(game.title)
        if not plan.notices:
            stick = game.controls[0].keyboard_port(bool(self.gamepads.pads))
            self.display.toast(
                "The arrows and right Ctrl are the joystick. " * bool(stick) + "F12: menu"
            )

    def _new_game(self, launch: Launch, plan: Plan) -> Game:
        if launch.players != 1:
            return LinkedGame(Lockstep(plan, launch.players, notify=self.notify), self.speaker)
        session = Session(plan, self.notify)
        launch.prepare(session)
        return Game(session, self.speaker)

    def _ask(self, launch: Launch, choice: ChoiceNeeded) -> None:
        def start(answer: str) -> None:
            self.start(replace(launch, **{choice.option: cast(Any, answer)}))

        items = [Item(answer, partial(start, answer)) for answer in choice.choices]
        self._show(Page(f"Which {choice.option}?", lambda: items))

    @property
    def programs(self) -> list[str]:
        return self._launch.programs

    def start_program(self, name: str) -> None:
        now = self._launch
        self.start(Launch(now.files, now.machine, name, options=now.options, players=now.players))

    def _start_card(self, card: Card | None) -> None:
        if card is library.OPEN_FILE:
            self.menu.pages.append(browser("Open", Path(), self._start_file))
        elif card:
            options = KEEPING_SAVES | card.options
            self.start(Launch(tuple(card.files), card.machine, card.program, card.args, options))

    def _start_file(self, *paths: Path) -> None:
        self.start(Launch(tuple(map(str, paths)), options=KEEPING_SAVES))

    def _compile(self, plan: Plan) -> bool:
        """Keeps the window alive meanwhile. False if it was closed."""
        reports: list[float] = []
        loaded: Future[None] = Future()
        on_terminal = messages.compiling(plan.model)

        def report(done: float) -> None:
            reports.append(done)
            on_terminal(done)

        def load() -> None:
            try:
                loader.load([*plan.model.compiled_modules, sound.__name__, scaler.__name__], report)
                loaded.set_result(None)
            except BaseException as error:
                loaded.set_exception(error)

        worker = Thread(target=load, daemon=True)
        worker.start()
        while worker.is_alive() and self.is_open:
            worker.join(IDLE_SECONDS)
            if reports:
                self._draw_progress(messages.compiling_notice(plan.model), reports[-1])
                if any(event.type == pygame.QUIT for event in pygame.event.get(pygame.QUIT)):
                    self.quit()
                pygame.event.clear((pygame.KEYDOWN, *MOUSE_EVENTS))
        return self.is_open and loaded.result() is None

    def _draw_progress(self, notice: str, done: float) -> None:
        display = self.display
        display.surface.fill(BACKGROUND)
        bar = pygame.Rect(0, 0, 16 * display.row, display.row // 2).move_to(
            center=display.area.center
        )
        display.place(display.text(notice), midbottom=(bar.centerx, bar.top - display.row))
        display.place(
            display.text(f"{done:.0%}", FAINT), midtop=(bar.centerx, bar.bottom + display.row)
        )
        display.box(bar, PANEL)
        display.box(bar.move_to(width=max(bar.height, round(bar.width * done))), ACCENT)
        display.present()

    def _end_game(self) -> None:
        player, self.player = self.player, None
        if player:
            player.let_go()
            self.speaker.pause()
            player.game.close()
            with self._reporting_errors():
                self._remember(player.game)

    def _remember(self, game: Game) -> None:
        launch, plan = self._launch, game.session.plan
        if all(Path(file).exists() for file in launch.files):  # a bundled game has its card
            picture = settings.game_folder(plan) / "last.png"
            keepsakes.save_thumbnail(game.session, picture)
            files = [str(Path(file).resolve()) for file in launch.files]
            options = {key: str(value) for key, value in launch.options.items() if key != "write"}
            if "firmware" in options:
                options["firmware"] = str(Path(options["firmware"]).resolve())
            start = launch.program, launch.args, options
            library.remember(Card(game.title, plan.model.name, files, str(picture), *start))

    def show_library(self) -> None:
        self.menu.close()
        self._end_game()
        self.library = Library()
        self.display.set_title("")

    def _show(self, page: Page) -> None:
        if self.player:
            self.player.let_go()
        self.menu.pages.append(page)

    def toggle_menu(self) -> None:
        if self.menu:
            self.menu.close()
        elif self.player:
            self._show(Pages(self, self.player.game).main())

    # Input

    def _navigate(self, action: str | None) -> None:
        if action and self.menu:
            self.menu.act(action)
        elif action:
            self._start_card(self.library.act(action))

    def _key_down(self, name: str, character: str) -> None:
        is_repeat = name in self._keys_down
        self._keys_down.add(name)
        if is_repeat:
            if name in menu.REPEATING and (self.menu or not self.player):
                self._navigate(menu.KEYS[name])
        elif name == hotkeys.MODIFIER:
            self._modifier_was_used = False
        elif name == hotkeys.FULLSCREEN:
            self.display.toggle_fullscreen()
        elif self._modifier_was_used is not None:
            self._modifier_was_used = True
            if name == hotkeys.QUIT:
                self.quit()
            elif self.player:
                self.player.hotkey(name)
        elif self.player and not self.menu:
            self.player.key_down(name, character)
        else:
            self._navigate(menu.KEYS.get(name))

    def _key_up(self, name: str) -> None:
        self._keys_down.discard(name)
        if name == hotkeys.MODIFIER:
            was_used, self._modifier_was_used = self._modifier_was_used, None
            if was_used is False:
                self.toggle_menu()
        elif self.player:
            self.player.key_up(name)

    def _button(self, press: Press) -> None:
        if self.player and not self.menu:
            self.player.button(press)
        elif press.down and press.button == "start":
            self.toggle_menu()
        elif press.down:
            self._navigate(menu.BUTTONS.get(press.button))

    def _mouse(self, event: pygame.Event) -> None:
        if self.menu:
            self.menu.mouse(event)
        elif self.player:
            self.player.mouse(event)
        else:
            self._start_card(self.library.mouse(event))

    def _dropped(self, path: Path, *further: Path) -> None:
        """One disk for the running machine goes into a drive; anything else is opened."""
        player = self.player
        drives = player.game.drives() if player and not further else {}
        if not (player and drives and is_disk_for(path, player.game.session.plan)):
            return self._start_file(path, *further)
        items = [
            Item(f"Put it in drive {drive}", partial(player.actions.insert, drive, path), disk)
            for drive, disk in drives.items()
        ]
        items.append(Item("Start it", partial(self._start_file, path)))
        self.menu.close()
        self._show(Page(path.name, lambda: items))

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.KEYDOWN and event.scancode in host_keys.NAMES:
            self._key_down(host_keys.NAMES[event.scancode], event.unicode)
        elif event.type == pygame.KEYUP and event.scancode in host_keys.NAMES:
            self._key_up(host_keys.NAMES[event.scancode])
        elif event.type in MOUSE_EVENTS:
            self._mouse(event)
        elif event.type == pygame.JOYDEVICEADDED:
            self.display.toast(
                self.gamepads.plug(event.device_index) or "A gamepad can't be opened"
            )
        elif event.type == pygame.JOYDEVICEREMOVED:
            for press in self.gamepads.unplug(event.instance_id):
                self._button(press)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._modifier_was_used = None
            self._keys_down.clear()
            if self.player:
                self.player.let_go()

    # The loop

    def step(self) -> None:
        """Take input, run what is due, draw, and wait for the next turn."""
        # Held keys repeat in menus; a guest repeats them itself.
        pygame.key.set_repeat(*((0,) if self.player and not self.menu else (350, 50)))
        events = pygame.event.get()
        for event in events:
            with self._reporting_errors():
                self.handle(event)
        if dropped := sorted(Path(e.file) for e in events if e.type == pygame.DROPFILE):
            with self._reporting_errors():
                self._dropped(*dropped)
        for press in self.gamepads.changes():
            with self._reporting_errors():
                self._button(press)
        game = self.player and self.player.game
        if game:
            with self._reporting_errors():
                game.advance(is_covered=bool(self.menu))
        if game and game.wait < LATE and self._skipped_drawings < MOST_SKIPPED_DRAWINGS:
            self._skipped_drawings += 1
        else:
            self._draw()
        time.sleep(max(0, game.wait) if game else IDLE_SECONDS)

    def _draw(self) -> None:
        self._skipped_drawings = 0
        if self.player:
            self.player.draw()
        else:
            self.library.draw(self.display)
        if self.menu:
            self.menu.draw(self.display)
        self.display.present()
