"""The title picture: the name in bevelled gold, over a chase through a cave."""

import math
from itertools import pairwise

import art

Point = tuple[float, float]

HEIGHT = 11 * art.HEIGHT
WIDTH = 320  # the logo and the roof are laid out for this, and sampled at any width

# Each letter is strokes through points on a grid 4 wide and 6 high.
STROKES: dict[str, list[list[Point]]] = {
    "W": [[(-0.6, 0), (0.5, 6), (2, 2.2), (3.5, 6), (4.6, 0)]],
    "A": [[(0, 6), (2, 0), (4, 6)], [(0.8, 4.4), (3.2, 4.4)]],
    "N": [[(0, 6), (0, 0), (4, 6), (4, 0)]],
    "D": [[(0, 0), (2.2, 0), (3.5, 0.8), (4, 2), (4, 4), (3.5, 5.2), (2.2, 6), (0, 6), (0, 0)]],
    "E": [[(3.8, 0), (0, 0), (0, 6), (3.8, 6)], [(0, 3), (2.8, 3)]],
    "R": [
        [(0, 6), (0, 0), (2.8, 0), (3.8, 0.8), (3.8, 2.3), (2.8, 3.2), (0, 3.2)],
        [(2, 3.2), (4, 6)],
    ],
}
NAME = "WANDERER"
LEFT, TOP, PITCH, UNIT, ARCH = 22, 23, 36, 5.8, 5
PEN, OUTLINE, SHADOW = 4.2, 1.3, 3
GILDING = "wyyyooor"

SCENE = "monster blank blank hero_2 blank gem gem boulder blank balloon sprite blank open_door"
ZOOM = 3
FLOOR = HEIGHT - 2 * art.HEIGHT + 4


def _distance(point: Point, start: Point, end: Point) -> float:
    x, y = point[0] - start[0], point[1] - start[1]
    wide, high = end[0] - start[0], end[1] - start[1]
    along = min(1, max(0, (x * wide + y * high) / (wide * wide + high * high)))
    return math.sqrt((x - along * wide) ** 2 + (y - along * high) ** 2)


def _top_of(place: int) -> float:
    middle = (len(NAME) - 1) / 2
    return TOP + ARCH * (((place - middle) / middle) ** 2 - 0.5)


def _place_at(x: float) -> int:
    return min(len(NAME) - 1, max(0, int((x - LEFT + (PITCH - 4 * UNIT) / 2) // PITCH)))


def _from_pen(x: float, y: float) -> float:
    """How far a point is from the middle of the nearest stroke."""
    place = _place_at(x)
    point = (x - LEFT - place * PITCH) / UNIT, (y - _top_of(place)) / UNIT
    lines = (line for stroke in STROKES[NAME[place]] for line in pairwise(stroke))
    return UNIT * min(_distance(point, *line) for line in lines)


def _logo(x: float, y: int, is_odd: bool) -> str | None:
    distance = _from_pen(x, y)
    if distance <= PEN:
        if _from_pen(x - 1, y - 1) > PEN:
            return "w"
        if _from_pen(x + 1, y + 1) > PEN:
            return "r"
        depth = (y - _top_of(_place_at(x)) + PEN) / (6 * UNIT + 2 * PEN)
        return GILDING[int(depth * (len(GILDING) - 1) + is_odd / 2)]
    if distance <= PEN + OUTLINE:
        return "."
    return "b" if _from_pen(x - SHADOW, y - SHADOW) <= PEN else None


def _roof(x: float) -> float:
    """Stalactites: three rows of teeth, which grow towards the walls."""
    teeth = sum(abs(x % period / period - 0.5) * 2 * size for period, size in ((23, 7), (37, 5)))
    return teeth + abs(x % 9 - 4.5) * 0.6 + 75 * (abs(x - WIDTH / 2) / (WIDTH / 2)) ** 30


def picture(tile_width: int) -> art.Picture:
    drawn, width = art.drawings(tile_width), art.COLUMNS * tile_width
    scene = art.side_by_side([drawn[name] for name in SCENE.split()])
    scene_left, scene_top = (width - ZOOM * len(scene[0])) // 2, FLOOR - ZOOM * art.HEIGHT

    def texture(name: str, column: int, y: int) -> str:
        variant = "_2" * (column // tile_width % 3 == 0)
        return drawn[name + variant][y % art.HEIGHT][column % tile_width]

    def pixel(column: int, y: int) -> str:
        x = (column + 0.5) * WIDTH / width
        if y >= FLOOR:
            is_worn_away = HEIGHT - y < _roof(x * 0.8 + 31) * 0.7
            name = "ledge" if y < FLOOR + art.HEIGHT else "rock"
            return "." if is_worn_away else texture(name, column, y - FLOOR)
        if y >= scene_top and 0 <= column - scene_left < ZOOM * len(scene[0]):
            return scene[(y - scene_top) // ZOOM][(column - scene_left) // ZOOM]
        if ink := _logo(x, y, (column + y) % 2 == 1):
            return ink
        rock_left = _roof(x) - y
        return "." if rock_left < 0 else "3" if rock_left < 1.5 else texture("rock", column, y)

    return ["".join(pixel(column, y) for column in range(width)) for y in range(HEIGHT)]
