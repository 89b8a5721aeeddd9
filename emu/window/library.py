"""The first screen: the bundled games and recent files, as pictures."""

import contextlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import pygame

from emu.files import bundled, host
from emu.window.display import ACCENT, BACKGROUND, FAINT, PANEL, TEXT, Display
from emu.window.keepsakes import picture_at
from machines import registry
from machines.core.errors import Error

MOST_RECENT = 24
COLUMNS = 4
ROWS = 3
MOVES = {"left": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}


@dataclass(frozen=True)
class Card:
    title: str
    machine: str
    files: list[str]
    picture: str
    program: str | None = None
    args: str = ""
    options: dict[str, str] = field(default_factory=dict)


OPEN_FILE = Card("Open a file…", "", [], "")


def _recent_path() -> Path:
    return host.data_folder() / "recent.json"


def recent() -> list[Card]:
    """A damaged list is only a lost convenience."""
    with contextlib.suppress(Error, ValueError, TypeError, OSError):
        cards = [Card(**entry) for entry in json.loads(host.read_text(_recent_path()))]
        return [card for card in cards if card.machine in registry.NAMES]
    return []


def remember(card: Card) -> None:
    others = [c for c in recent() if (c.files, c.program) != (card.files, card.program)]
    entries = [asdict(entry) for entry in [card, *others][:MOST_RECENT]]
    host.write_atomically(_recent_path(), json.dumps(entries, indent=1).encode())


class Library:
    def __init__(self) -> None:
        games = [
            Card(game.title, machine, [game.name], str(path.parent / f"{machine}.png"))
            for game in bundled.games().values()
            for machine, path in game.builds.items()
        ]
        present = [card for card in recent() if all(Path(file).exists() for file in card.files)]
        self.cards = [*games, *present, OPEN_FILE]
        self.selected = 0
        self._first_row = 0
        self._places: dict[int, pygame.Rect] = {}

    def act(self, action: str) -> Card | None:
        """Returns the card that was chosen."""
        self.selected = max(0, min(self.selected + MOVES.get(action, 0), len(self.cards) - 1))
        return self.cards[self.selected] if action == "choose" else None

    def mouse(self, event: pygame.Event) -> Card | None:
        if event.type == pygame.MOUSEWHEEL:
            return self.act("up" if event.y > 0 else "down") if event.y else None
        under = [number for number, place in self._places.items() if place.collidepoint(event.pos)]
        if under:
            self.selected = under[0]
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        return self.act("choose") if under and is_click else None

    def draw(self, display: Display) -> None:
        row, selected_row = display.row, self.selected // COLUMNS
        self._first_row = max(min(self._first_row, selected_row), selected_row - ROWS + 1)
        display.surface.fill(BACKGROUND)
        width, height = 7 * row, 6 * row + row // 4
        left, top = display.area.centerx - COLUMNS * width // 2, display.area.centery - 9 * row
        display.place(
            display.text("retroemu", ACCENT, scale=1.7), bottomleft=(left + row // 2, top)
        )
        hint = display.text("Choose a game, or drop a file here", FAINT)
        display.place(hint, bottomright=(left + COLUMNS * width - row // 2, top - row // 6))
        first = self._first_row * COLUMNS
        self._places = {
            first + n: pygame.Rect(
                left + n % COLUMNS * width, top + n // COLUMNS * height, width, height
            )
            .inflate(-row // 2, -row // 4)
            .move(0, row // 2)
            for n in range(min(ROWS * COLUMNS, len(self.cards) - first))
        }
        for number, place in self._places.items():
            self._draw_card(display, self.cards[number], place)
        display.box(self._places[self.selected].inflate(4, 4), ACCENT, outline=max(2, row // 10))

    def _draw_card(self, display: Display, card: Card, place: pygame.Rect) -> None:
        row = display.row
        display.box(place, PANEL)
        room = pygame.Rect(place.left, place.top, place.width, place.height - row * 3 // 2)
        room.inflate_ip(-row // 2, -row // 2)
        if picture := card.picture and picture_at(Path(card.picture)):
            spot = picture.get_rect().fit(room)
            display.surface.blit(pygame.transform.smoothscale(picture, spot.size), spot)
        elif card is OPEN_FILE:
            display.place(display.text("+", FAINT, scale=4), center=room.center)
        title = display.text(card.title, TEXT, room.width, scale=0.9)
        below = display.place(title, midtop=(place.centerx, room.bottom + row // 4)).bottom
        machine = registry.model(card.machine).title if card.machine else ""
        display.place(display.text(machine, FAINT, room.width, 0.75), midtop=(place.centerx, below))
