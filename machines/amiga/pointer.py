"""Brings the guest's pointer to a pixel, though an Amiga's mouse only tells how far it has moved.

The mouse is driven into the top left corner, and then a little way out. A sprite that follows is
the pointer: that shows its speed and hot spot, and from then on it is steered by where it is. If
none follows, the pointer is drawn some other way, and a count is taken to be a pixel.
"""

from dataclasses import dataclass, field
from enum import IntEnum

from machines.amiga import game_ports
from machines.amiga.denise.state import LEFT, first_line
from machines.amiga.registers import Bplcon0
from machines.amiga.state import Amiga

Place = tuple[int, int]

COUNTS_PER_FRAME = 60  # safe for a guest that reads the mouse at every second frame
CORNER, PROBE = -760, 32  # counts
MOST_PROBES = 6  # AMOS lets its pointer go far beyond the corner of the picture
SETTLING_FRAMES = 3
CORRECTIONS = 4
LARGEST_SPRITE = 16
SHORTEST_CLICK = 6  # frames


class Stage(IntEnum):
    RESTING = 0
    HOMING = 1
    PROBING = 2
    SEEKING = 3
    CLICKING = 4


@dataclass
class Course:
    """Places are in low-resolution pixels and lines, as the chips count them."""

    stage: int = 0
    frame: int = 0
    goal: Place = (0, 0)
    counts: Place = (0, 0)  # still to send
    wait: int = 0
    corrections: int = 0
    probes: int = 0
    in_corner: list[Place | None] = field(default_factory=list)
    sprite: int | None = None
    counts_per_pixel: tuple[float, float] = (1.0, 1.0)
    hot_spot: Place = (0, 0)
    # Buttons that changed on the way. They wait for the pointer to arrive.
    buttons: list[tuple[str, bool]] = field(default_factory=list)


class Pointer:
    def __init__(self, board: Amiga, course: Course) -> None:
        self.board, self.course = board, course

    def point(self, x: int, y: int) -> None:
        course = self.course
        course.goal = LEFT + x // 2, first_line(self.board.agnus.is_pal) + y // 2
        self.board.steering = self.board.ports.ports[0].has_mouse = True
        course.corrections = CORRECTIONS
        if course.sprite is not None and self._sprites()[course.sprite]:
            self._go(Stage.SEEKING, 0, 0)
        else:
            self._go(Stage.HOMING, CORNER, CORNER)

    def move(self, right: int, down: int) -> None:
        game_ports.move_mouse(self.board.ports, right, down)

    def set_button(self, key: str, down: bool) -> None:
        if self.board.steering:
            self.course.buttons.append((key, down))
        else:
            game_ports.set_key(self.board.ports, key, down)

    def steer(self) -> None:
        """Called at least once a frame while `board.steering`."""
        course = self.course
        if course.frame == self.board.frames:
            return
        course.frame = self.board.frames
        if any(course.counts):
            right, down = (max(-COUNTS_PER_FRAME, min(n, COUNTS_PER_FRAME)) for n in course.counts)
            self.move(right, down)
            course.counts = course.counts[0] - right, course.counts[1] - down
        elif course.wait:
            course.wait -= 1
        elif course.stage == Stage.HOMING:
            course.probes = 0
            self._probe()
        elif course.stage == Stage.PROBING:
            self._learn()
        elif course.stage == Stage.SEEKING:
            self._seek()
        else:
            self._click()

    def _go(self, stage: Stage, right: float, down: float) -> None:
        course = self.course
        course.stage, course.counts, course.wait = (
            stage,
            (round(right), round(down)),
            SETTLING_FRAMES,
        )

    def _sprites(self) -> list[Place | None]:
        return [
            (sprite.seen_at & 0xFFFF, sprite.seen_at >> 16)
            if sprite.seen_in >= max(self.board.frames - 2, 0)
            else None
            for sprite in self.board.agnus.sprites
        ]

    def _probe(self) -> None:
        self.course.in_corner = self._sprites()
        self.course.probes += 1
        self._go(Stage.PROBING, PROBE, PROBE)

    def _learn(self) -> None:
        course, corner = self.course, (self.board.denise.hstart, self.board.agnus.vstart)
        for number, (before, after) in enumerate(
            zip(course.in_corner, self._sprites(), strict=False)
        ):
            if (
                before
                and after
                and all(4 <= b - a <= 2 * PROBE for a, b in zip(before, after, strict=True))
            ):
                course.sprite = number
                course.counts_per_pixel = (
                    PROBE / (after[0] - before[0]),
                    PROBE / (after[1] - before[1]),
                )
                # In the corner, it is the hot spot that stands at the window's edge.
                right, down = corner[0] - before[0], corner[1] - before[1]
                is_plausible = 0 <= right < LARGEST_SPRITE and 0 <= down < LARGEST_SPRITE
                course.hot_spot = (right, down) if is_plausible and course.probes == 1 else (0, 0)
                self._seek()
                return
        if course.probes < MOST_PROBES:
            self._probe()
            return
        course.sprite, gone = None, PROBE * course.probes
        fineness = 2 if self.board.denise.bplcon0 & Bplcon0.HIRES else 1
        right, down = course.goal[0] - corner[0], course.goal[1] - corner[1]
        self._go(Stage.CLICKING, right * fineness - gone, down - gone)

    def _seek(self) -> None:
        course = self.course
        place = None if course.sprite is None else self._sprites()[course.sprite]
        right, down = (
            (course.goal[n] - course.hot_spot[n] - place[n]) * course.counts_per_pixel[n]
            if place
            else 0
            for n in range(2)
        )
        if course.corrections and (right or down):
            course.corrections -= 1
            self._go(Stage.SEEKING, right, down)
        else:
            course.stage = Stage.CLICKING
            self._click()

    def _click(self) -> None:
        course = self.course
        if course.buttons:
            game_ports.set_key(self.board.ports, *course.buttons.pop(0))
            course.wait = SHORTEST_CLICK
        else:
            course.stage, self.board.steering = Stage.RESTING, False
