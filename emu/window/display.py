"""The host's window, and drawing on it in a size that follows the window's."""

import functools
import os
import time

import pygame

from emu.messages import printable
from machines.core.errors import BadUsage

Colour = tuple[int, int, int]

BACKGROUND = (14, 16, 24)
PANEL = (28, 32, 46)
HIGHLIGHT = (58, 92, 168)
ACCENT = (255, 196, 72)
TEXT = (234, 236, 242)
FAINT = (150, 158, 180)

FIRST_SIZE = (960, 720)
ROWS = 22  # of text that fit the window
TOAST_SECONDS = 3


@functools.lru_cache(16)
def _font(size: int) -> pygame.Font:
    return pygame.Font(None, size)


@functools.lru_cache(512)
def _rendered(text: str, size: int, colour: Colour, width: int, wrap: bool) -> pygame.Surface:
    font, text = _font(size), printable(text)[:600]
    if wrap:
        return font.render(text, True, colour, wraplength=max(width, size * 2))
    while len(text) > 1 and font.size(text)[0] > width:
        text = text[:-2] + "…"
    return font.render(text, True, colour)


class Display:
    def __init__(self) -> None:
        try:
            pygame.display.init()
            pygame.font.init()
            if pygame.display.get_driver() == "x11":
                # Shared memory is quicker than a detour through OpenGL, which may be emulated.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            fit = min(1, 0.85 * pygame.display.get_desktop_sizes()[0][1] / FIRST_SIZE[1])
            size = round(FIRST_SIZE[0] * fit), round(FIRST_SIZE[1] * fit)
            pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error as error:
            raise BadUsage(f"no window can be opened ({error}); use `emu run`") from None
        self.set_title("")
        self._window_size = size
        self.is_fullscreen = False
        self._toast = ("", 0.0)

    def close(self) -> None:
        _rendered.cache_clear()
        _font.cache_clear()
        pygame.quit()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def set_title(self, game: str) -> None:
        pygame.display.set_caption(f"{printable(game)} - retroemu" if game else "retroemu")

    @property
    def area(self) -> pygame.Rect:
        return self.surface.get_rect()

    @property
    def row(self) -> int:
        """The height of a row of text, and the unit of every layout."""
        return max(14, min(self.area.height, self.area.width * 3 // 4) // ROWS)

    def toggle_fullscreen(self) -> None:
        self.is_fullscreen = not self.is_fullscreen
        if self.is_fullscreen:
            self._window_size = self.area.size
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._window_size, pygame.RESIZABLE)

    def text(
        self, text: str, colour: Colour = TEXT, width: int = 0, scale: float = 1, wrap: bool = False
    ) -> pygame.Surface:
        return _rendered(
            text, round(self.row * 0.85 * scale), colour, width or self.area.width, wrap
        )

    def place(self, picture: pygame.Surface, **anchor: tuple[int, int]) -> pygame.Rect:
        return self.surface.blit(picture, picture.get_rect(**anchor))

    def box(self, area: pygame.Rect, colour: Colour, outline: int = 0) -> None:
        pygame.draw.rect(self.surface, colour, area, outline, border_radius=self.row // 4)

    def label(self, text: str, colour: Colour = TEXT, **anchor: tuple[int, int]) -> None:
        """Text on a plate, to be legible over a game."""
        rendered = self.text(text, colour, self.area.width - 3 * self.row, wrap=True)
        if rendered.get_height() < self.row:
            rendered = self.text(text, colour)
        plate = rendered.get_rect().inflate(self.row, self.row // 2).move_to(**anchor)
        self.box(plate, PANEL)
        self.place(rendered, center=plate.center)

    def toast(self, message: str) -> None:
        self._toast = (message, time.monotonic() + TOAST_SECONDS + len(message) / 25)

    def present(self) -> None:
        message, until = self._toast
        if time.monotonic() < until:
            self.label(message, midbottom=(self.area.centerx, self.area.bottom - self.row // 2))
        pygame.display.flip()
