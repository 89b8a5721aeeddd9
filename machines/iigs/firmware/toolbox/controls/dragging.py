"""An outline that follows the mouse: for windows, thumbs and DragRect."""

import enum
from typing import NamedTuple

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Integer,
    Later,
    Long,
    Outcome,
    Pointer,
    System,
    Word,
    call_guest,
    give,
    step,
    tool,
    wait,
)
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.look.canvas import BLACK, WHITE, drawing, woven
from machines.iigs.firmware.toolbox.quickdraw import EVERYWHERE, Point, Rect, RectAt

GREY = woven(BLACK, WHITE)
ABANDONED = 0x80008000


class Style(enum.IntEnum):
    """DragRect's flags. The high byte is the grid's width."""

    HORIZONTAL = 0x01
    VERTICAL = 0x02
    OWN_SHAPE = 0x04
    NEVER_ABANDONED = 0x08
    LIMITS_RECT = 0x20  # not the pointer
    GROWS = 0x10000  # ours: only the far corner moves


GRID_SHIFT = 8


class Drag(NamedTuple):
    port: int
    style: int
    pattern: bytes = GREY
    action: int = 0


def travel(rect: Rect, within: Rect) -> Rect:
    """How far a rectangle can move each way and stay within another."""
    return Rect(*(outer - inner for outer, inner in zip(within, rect, strict=True)))


def _motion(system: System, how: Drag, start: Point, reach: Rect, slop: Rect) -> Point | None:
    point = ports.to_local(system, how.port, queue.pointer(system))
    if not slop.contains(point):
        return None
    right = max(reach.left, min(point.x - start.x, reach.right))
    down = max(reach.top, min(point.y - start.y, reach.bottom))
    grid = how.style >> GRID_SHIFT & 0xFF or 1
    right = int(right / grid) * grid
    return Point(
        0 if how.style & Style.VERTICAL else right, 0 if how.style & Style.HORIZONTAL else down
    )


@step
def _toggle(system: System, how: Drag, rect: Rect, motion: Point) -> Outcome:
    if how.style & Style.OWN_SHAPE and how.action:
        return ports.within(system, how.port, lambda: _draw_own_shape(system, how, motion))
    moved = rect.offset(*motion)
    with drawing(system, how.port) as canvas:
        grown = Rect(rect.top, rect.left, moved.bottom, moved.right)
        canvas.outline(grown if how.style & Style.GROWS else moved, how.pattern)
    return None


def _draw_own_shape(system: System, how: Drag, motion: Point) -> Outcome:
    state = quickdraw.drawing_state(system)
    quickdraw.port(system).set(pen_pattern=how.pattern, pen_mode=quickdraw.Mode.XOR)
    return [call_guest(how.action, "ww", *motion), _restore_pen(state)]


@step
def _restore_pen(system: System, state: bytes) -> None:
    quickdraw.set_drawing_state(system, state)


@step
def drag(
    system: System, how: Drag, rect: Rect, start: Point, reach: Rect, slop: Rect = EVERYWHERE,
    shown: tuple[int, int] | None = None,
) -> Outcome:  # fmt: skip
    """`reach` bounds the motion, which is the result: None if the mouse ends outside `slop`."""
    motion, is_held = _motion(system, how, start, reach, slop), queue.is_held(system)
    wanted = motion if is_held else None
    steps = [
        _toggle(how, rect, Point(*each)) for each in (shown, wanted) if each and shown != wanted
    ]
    if not is_held:
        return [*steps, give(motion)]
    if how.action and not how.style & Style.OWN_SHAPE:
        steps.append(call_guest(how.action))
    return [*steps, wait(), drag(how, rect, start, reach, slop, wanted)]


def drag_in(
    system: System, port: int, action: int, pattern: int, start: Point, rect: Rect, limit: int,
    slop: int, style: int,
) -> Outcome:  # fmt: skip
    """As DragRect, whose pointers may be null."""
    within, near = (quickdraw.read_rect(system, at) if at else EVERYWHERE for at in (limit, slop))
    reach = travel(rect if style & Style.LIMITS_RECT else Rect.at(*start, 1, 1), within)
    how = Drag(port, style, system.memory.read(pattern, len(GREY)) if pattern else GREY, action)
    near = EVERYWHERE if style & Style.NEVER_ABANDONED else near
    return [drag(how, rect, start, reach, near), _as_long(RESULT)]


@step
def _as_long(system: System, motion: Point) -> int:
    return quickdraw.long_of(motion) if motion else ABANDONED


@tool(0x1D10)
def drag_rect(
    system: System, action: Pointer, pattern: Pointer, x: Integer, y: Integer, rect: RectAt,
    limit: Pointer, slop: Pointer, style: Word,
) -> Later[Long]:  # fmt: skip
    port = quickdraw.port(system)
    steps: Later[int] = drag_in(
        system, port, action, pattern, Point(x, y), rect, limit, slop, style
    )
    return steps
