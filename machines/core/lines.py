"""Which pixels a straight line takes, for firmware that draws.

They are those of Bresenham's walk, but each is worked out directly, so that a clipped line needn't
be walked from its start.
"""

from machines.core.jit import inline


@inline
def along(step: int, steps: int, distance: int) -> int:
    """How much of `distance` is covered after `step` of `steps`. A half rounds up."""
    return (2 * step * distance + steps) // (2 * steps) if steps else 0


@inline
def run_in_row(row: int, across: int, down: int) -> tuple[int, int]:
    """How far across a line's first and last pixels in a row are. Neither extent is negative."""
    if down == 0:
        return 0, across
    if across <= down:
        column = along(row, down, across)
        return column, column
    first = ((2 * row - 1) * across + 2 * down - 1) // (2 * down)
    following = ((2 * row + 1) * across + 2 * down - 1) // (2 * down)
    return max(first, 0), min(following - 1, across)
