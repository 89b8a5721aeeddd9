"""One machine's picture in its part of the window."""

import math

import numpy as np
import pygame

from emu.session import Session
from emu.settings import Settings
from emu.window import scaler
from emu.window.display import ACCENT, Display

THUMBNAIL_WIDTH = 400


def tiles(area: pygame.Rect, count: int) -> list[pygame.Rect]:
    columns = math.ceil(math.sqrt(count))
    width, height = area.width // columns, area.height // math.ceil(count / columns)
    places = [
        pygame.Rect(n % columns * width, n // columns * height, width, height) for n in range(count)
    ]
    return [place.inflate(-4, -4) if count > 1 else place for place in places]


def fitted(size: tuple[int, int], aspect: float, room: pygame.Rect, whole: bool) -> pygame.Rect:
    """Where the picture goes: with its true shape, or the nearest in whole multiples."""
    height = min(room.height, room.width / aspect)
    width = height * aspect
    if whole and size[0] <= room.width and size[1] <= room.height:
        height = max(1, int(height // size[1])) * size[1]
        width = max(1, min(round(height * aspect / size[0]), room.width // size[0])) * size[0]
    return pygame.Rect(0, 0, max(1, round(width)), max(1, round(height))).move_to(
        center=room.center
    )


class Monitor:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.area = pygame.Rect(0, 0, 1, 1)

    def _scaled(self, size: tuple[int, int], scan_lines: bool) -> pygame.Surface:
        width, height = size
        pixels, spare = np.empty(width * height, np.uint32), np.empty(3 * width, np.uint32)
        scaler.scale(self.session.board.picture, pixels.data, width, scan_lines, spare.data)
        surface = pygame.image.frombuffer(pixels.data, size, "BGRA")
        surface.set_alpha(None)
        return surface

    def draw(self, display: Display, room: pygame.Rect, settings: Settings) -> None:
        picture, machine = self.session.board.picture, self.session.machine
        size = picture.width, picture.height
        self.area = fitted(size, machine.aspect, room, settings.scaling == "integer")
        display.surface.blit(self._scaled(self.area.size, settings.scan_lines), self.area)
        if machine.disk_active:
            light = pygame.Rect(0, 0, display.row, display.row // 3)
            margin = display.row // 2
            display.box(
                light.move_to(right=room.right - margin, bottom=room.bottom - margin), ACCENT
            )

    def pixel_at(self, position: tuple[int, int]) -> tuple[int, int]:
        """The nearest pixel of the machine's picture."""
        picture = self.session.board.picture
        x = (position[0] - self.area.x) * picture.width // self.area.width
        y = (position[1] - self.area.y) * picture.height // self.area.height
        return max(0, min(x, picture.width - 1)), max(0, min(y, picture.height - 1))


def thumbnail(screen: "np.typing.NDArray[np.uint8]", aspect: float) -> pygame.Surface:
    surface = pygame.image.frombytes(screen.tobytes(), (screen.shape[1], screen.shape[0]), "RGB")
    doubled = pygame.transform.scale_by(surface, 2)
    return pygame.transform.smoothscale(doubled, (THUMBNAIL_WIDTH, round(THUMBNAIL_WIDTH / aspect)))
