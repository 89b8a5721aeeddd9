"""A stack of pages of items, worked by keyboard, mouse or gamepad."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame

from emu.window.display import ACCENT, FAINT, HIGHLIGHT, PANEL, TEXT, Display

MOST_ROWS = 15
WIDTH_IN_ROWS = 25
KEYS = {
    "up": "up", "down": "down", "left": "left", "right": "right", "enter": "choose",
    "keypad-enter": "choose", "space": "choose", "esc": "back", "backspace": "back",
    "page-up": "page-up", "page-down": "page-down",
}  # fmt: skip
REPEATING = ("up", "down", "left", "right", "page-up", "page-down")
BUTTONS = {"up": "up", "down": "down", "left": "left", "right": "right", "a": "choose", "b": "back"}
MOVES = {"up": -1, "down": 1, "page-up": -MOST_ROWS, "page-down": MOST_ROWS}


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], "Page | None"] | None = None
    value: str = ""
    adjust: Callable[[int], None] | None = None  # by -1 or 1
    picture: Callable[[], pygame.Surface | None] | None = None


@dataclass
class Page:
    title: str
    items: Callable[[], list[Item]]  # asked anew for each drawing, so values stay current
    selected: int = 0
    first_shown: int = 0


@dataclass
class Menu:
    pages: list[Page] = field(default_factory=list)
    _places: dict[int, pygame.Rect] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.pages)

    def close(self) -> None:
        self.pages.clear()

    def act(self, action: str) -> None:
        page = self.pages[-1]
        items = page.items()
        if action == "back" or not items:
            self.pages.pop()
            return
        item = items[page.selected % len(items)]
        if action in ("up", "down"):
            page.selected = (page.selected + MOVES[action]) % len(items)
        elif action in MOVES:
            page.selected = max(0, min(page.selected + MOVES[action], len(items) - 1))
        elif action == "choose" and item.choose:
            if following := item.choose():
                self.pages.append(following)
        elif item.adjust:
            item.adjust(-1 if action == "left" else 1)

    def mouse(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.act("up" if event.y > 0 else "down")
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.act("back")
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            under = [n for n, place in self._places.items() if place.collidepoint(event.pos)]
            items = self.pages[-1].items()
            if under and under[0] < len(items):
                self.pages[-1].selected = under[0]
                if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                    is_left = event.pos[0] < self._places[under[0]].centerx
                    self.act("left" if is_left and items[under[0]].adjust else "choose")

    def draw(self, display: Display) -> None:
        page, row = self.pages[-1], display.row
        items = page.items()
        count = min(len(items), MOST_ROWS)
        page.selected = min(page.selected, len(items) - 1)
        page.first_shown = max(min(page.first_shown, page.selected), page.selected - count + 1, 0)
        display.surface.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        panel = pygame.Rect(0, 0, WIDTH_IN_ROWS * row, (count + 3) * row)
        panel.center = display.area.center
        display.box(panel, PANEL)
        inner = panel.inflate(-row, -row)
        title = display.text(page.title, ACCENT, inner.width - 4 * row, scale=1.25)
        display.place(title, midleft=(inner.left + row // 2, inner.top + row * 3 // 4))
        if len(items) > count:
            position = display.text(f"{page.selected + 1} / {len(items)}", FAINT)
            display.place(position, midright=(inner.right - row // 2, inner.top + row * 3 // 4))
        if any(item.picture for item in items):
            inner.width -= 10 * row
            room = pygame.Rect(inner.right + row // 2, inner.top + 2 * row, 9 * row, 7 * row)
            self._draw_picture(display, items[page.selected], room)
        self._places = {
            page.first_shown + n: pygame.Rect(
                inner.left, inner.top + (n + 2) * row, inner.width, row
            )
            for n in range(min(count, len(items) - page.first_shown))
        }
        for number, place in self._places.items():
            self._draw_item(display, items[number], place, number == page.selected)

    def _draw_picture(self, display: Display, item: Item, room: pygame.Rect) -> None:
        if picture := item.picture and item.picture():
            place = picture.get_rect().fit(room)
            display.surface.blit(pygame.transform.smoothscale(picture, place.size), place)

    def _draw_item(
        self, display: Display, item: Item, place: pygame.Rect, is_selected: bool
    ) -> None:
        if is_selected:
            display.box(place, HIGHLIGHT)
        place = place.inflate(-display.row, 0)
        words = f"‹ {item.value} ›" if item.adjust and is_selected else item.value
        value = display.text(words, TEXT if is_selected else FAINT, place.width * 3 // 5)
        display.place(value, midright=place.midright)
        room = place.width - value.get_width() - display.row // 2
        display.place(display.text(item.label, TEXT, room), midleft=place.midleft)
