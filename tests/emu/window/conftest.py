import pygame
import pytest

from emu.launch import Launch
from emu.window import app as window
from emu.window import game, host_keys

SCANCODES = {name: code for code, name in host_keys.NAMES.items()}


class Driver:
    """Works the window through its events, with no waiting."""

    def __init__(self):
        self.app = window.App()

    @property
    def game(self):
        return self.app.player.game

    @property
    def held(self):
        return self.game.session.progress.inputs.held

    def start(self, *files, **options):
        self.app.start(Launch(tuple(map(str, files)), options={"write": "overlay"} | options))

    def turns(self, count=1):
        for _ in range(count):
            self.app.step()

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.turns()

    def down(self, name, character=""):
        self.post(pygame.KEYDOWN, scancode=SCANCODES[name], unicode=character)

    def up(self, name):
        self.post(pygame.KEYUP, scancode=SCANCODES[name])

    def tap(self, *chords):
        for names in (chord.split("+") for chord in chords):
            for name in names:
                self.down(name)
            for name in reversed(names):
                self.up(name)

    def choose(self, *labels):
        """Each by the keyboard, from the main menu on."""
        if not self.app.menu:
            self.tap("f12")
        for label in labels:
            page = self.app.menu.pages[-1]
            place = [item.label for item in page.items()].index(label)
            self.tap(*["down"] * ((place - page.selected) % len(page.items())), "enter")


@pytest.fixture
def driver(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("emu.window.speaker._works", lambda probe: False)
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    monkeypatch.setattr("emu.window.display.FIRST_SIZE", (320, 240))
    monkeypatch.setattr(game.Game, "wait", 0)
    monkeypatch.setattr(window, "IDLE_SECONDS", 0)
    driver = Driver()
    yield driver
    driver.app.close()
