"""Paint the demo's screen 5 picture, in whole numbers only: picture.py FONT.txt OUT.bin"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from machines.formats import font_art

WIDTH, HEIGHT = 256, 212
HORIZON, PANEL = 132, 192
SIZE = 56 * 1024  # the cartridge's seven banks after the code

# Indices into the palette in scene.asm.
BLACK, NIGHT, DUSK, VIOLET, PLUM, ROSE, CORAL, AMBER, GOLD = range(1, 10)
WHITE, ICE, CYAN, BLUE, GRID = range(10, 15)

BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
RIDGE = ((0, 16), (14, 27), (27, 17), (42, 33), (60, 14), (70, 19), (96, 0), (158, 0))
RIDGE += ((180, 15), (190, 10), (211, 30), (226, 18), (240, 25), (256, 13))

Canvas = list[list[int]]


def blend(colours: tuple[int, ...], position: int, length: int, x: int, y: int) -> int:
    """The colour at `position` of a dithered gradient."""
    level = position * (len(colours) - 1) * 16 // length
    return colours[min((level + BAYER[y % 4][x % 4]) // 16, len(colours) - 1)]


def paint_sky(canvas: Canvas) -> None:
    for y in range(HORIZON):
        for x in range(WIDTH):
            canvas[y][x] = blend((BLACK, NIGHT, DUSK, VIOLET, PLUM, ROSE), y, HORIZON, x, y)
    seed = 1983
    for star in range(70):
        seed = seed * 75 % 65537
        canvas[seed // 256 % 84][seed % WIDTH] = (WHITE, BLUE, BLUE, ICE)[star % 4]


def paint_sun(canvas: Canvas) -> None:
    radius, centre = 44, HORIZON - 18
    top = centre - radius
    for y in range(top, HORIZON):
        if (y - top) % 7 < (y - top - 14) // 11:
            continue
        for x in range(WIDTH):
            if (2 * x + 1 - WIDTH) ** 2 + (2 * (y - centre) + 1) ** 2 < 4 * radius**2:
                canvas[y][x] = blend((GOLD, GOLD, AMBER, CORAL), y - top, HORIZON - top, x, y)


def paint_mountains(canvas: Canvas) -> None:
    for (left, start), (right, end) in pairwise(RIDGE):
        for x in range(left, right):
            height = start + (end - start) * (x - left) // (right - left)
            faces_sun = (end < start) == (x < WIDTH // 2)
            shades = (VIOLET, DUSK, NIGHT) if faces_sun else (DUSK, NIGHT, NIGHT)
            for depth in range(height):
                y = HORIZON - height + depth
                canvas[y][x] = blend(shades, depth, height, x, y)
            if height and faces_sun:
                canvas[HORIZON - height][x] = CORAL


def paint_floor(canvas: Canvas) -> None:
    """The lines that run to the horizon. The cartridge draws the moving ones."""
    for y in range(HORIZON, PANEL):
        depth = y - HORIZON + 8
        for x in range(WIDTH):
            canvas[y][x] = blend((DUSK, NIGHT, BLACK), y - HORIZON, PANEL - HORIZON, x, y)
        for line in range(-23, 24, 2):
            ends = [abs(line) * (depth + step) * 3 // 8 for step in (0, 1)]
            for offset in range(ends[0], min(max(ends[1], ends[0] + 1), WIDTH // 2)):
                canvas[y][WIDTH // 2 + offset if line > 0 else WIDTH // 2 - 1 - offset] = GRID
    canvas[HORIZON] = [CYAN] * WIDTH
    canvas[PANEL] = [BLUE] * WIDTH


def ink(font: bytes, text: str) -> Iterator[tuple[int, int]]:
    for place, letter in enumerate(text):
        for y, dots in enumerate(font[ord(letter) * font_art.HEIGHT :][: font_art.HEIGHT]):
            yield from ((place * 6 + x, y) for x in range(6) if dots & 0x80 >> x)


def write(canvas: Canvas, font: bytes, text: str, at: tuple[int, int], pen: int) -> None:
    for shift, colour in ((1, BLACK), (0, pen)):
        for x, y in ink(font, text):
            canvas[at[1] + y + shift][at[0] + x + shift] = colour


def paint_title(canvas: Canvas, font: bytes) -> None:
    """The font at four times its size, emboldened and slanted, over a shadow."""
    chrome = (WHITE, ICE, CYAN, BLUE, ICE)
    dots = {
        (x * 4 + across, y * 4 + down)
        for x, y in ink(font, "RETROEMU")
        for across in range(6)
        for down in range(5)
    }
    for x, y in dots:
        canvas[16 + y][38 + x - y // 4] = PLUM
    for x, y in dots:
        canvas[14 + y][36 + x - y // 4] = blend(chrome, y, 34, x, y)


def paint(font: bytes) -> bytes:
    canvas = [[BLACK] * WIDTH for _ in range(HEIGHT)]
    for painter in (paint_sky, paint_sun, paint_mountains, paint_floor):
        painter(canvas)
    paint_title(canvas, font)
    write(canvas, font, "the file is all you need", (56, 52), WHITE)
    write(canvas, font, "ARROWS fly  SPACE fires", (6, 199), ICE)
    write(canvas, font, "SCC", (168, 199), AMBER)
    packed = bytes(row[x] << 4 | row[x + 1] for row in canvas for x in range(0, WIDTH, 2))
    return packed.ljust(SIZE, b"\xff")


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_bytes(paint(font_art.parse(source.read_text(encoding="ascii"))))
