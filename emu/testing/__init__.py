"""Testing guest programs. The names here are public; the pytest plugin adds fixtures."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emu import Machine

__all__ = ["assert_screen"]


def assert_screen(
    machine: "Machine",
    reference: str | os.PathLike[str],
    *,
    tolerance: int = 0,
    pixels: int = 0,
    ignore: Sequence[tuple[int, int, int, int]] = (),
    update: bool = False,
) -> None:
    """Raise AssertionError unless the screen is like a PNG; with `update`, write the PNG.

    A colour may be off by `tolerance` of 255 in each channel, and `pixels` may differ outright.
    The regions to `ignore` are (x, y, width, height).
    """
    from pathlib import Path

    from emu.testing.pictures import Reference

    __tracebackhide__ = True
    expected = Reference(Path(reference), tolerance, pixels, tuple(ignore))
    if problem := expected.check(machine.screen, update).problem:
        raise AssertionError(problem)
