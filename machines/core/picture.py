"""The picture: one page that is being drawn, and one that is shown."""

from typing import Annotated

from machines.core.jit import inline
from machines.core.records import Longs, Record

PITCH = 1024
ROWS = 1024
PAGE = PITCH * ROWS


class Picture(Record):
    enabled: bool = True  # while False nobody looks, and a video chip skips its pixel work
    width: int = 320  # of the page shown
    height: int = 240
    page: int  # the one being drawn
    pixels: Annotated[Longs, 2 * PAGE]  # 0xRRGGBB


@inline
def _row(picture: Picture, page: int, y: int) -> Longs:
    start = (page & 1) * PAGE + (y & ROWS - 1) * PITCH
    return picture.pixels[start : start + PITCH]


@inline
def row(picture: Picture, y: int) -> Longs:
    """A row of the frame being drawn. It holds stale pixels: draw every row of every frame."""
    return _row(picture, picture.page, y)


@inline
def shown_row(picture: Picture, y: int) -> Longs:
    """A row of the previous frame, to weave interlaced fields."""
    return _row(picture, picture.page ^ 1, y)


@inline
def fill(pixels: Longs, colour: int) -> None:
    for x in range(len(pixels)):
        pixels[x] = colour


@inline
def show(picture: Picture, width: int, height: int) -> None:
    if picture.enabled:
        picture.page ^= 1
        picture.width = max(1, min(width, PITCH))
        picture.height = max(1, min(height, ROWS))


@inline
def from_12_bits(colour: int) -> int:
    """From four bits each of red, green and blue."""
    return (colour << 8 & 0xF0000 | colour << 4 & 0xF00 | colour & 0xF) * 0x11
