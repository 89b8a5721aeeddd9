"""Comparing the screen with a reference picture."""

import io
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emu.files import host
from emu.recording import png
from machines.core import picture
from machines.core.errors import BadFile

Pixels = NDArray[np.uint8]

DIFFERENT = (255, 40, 40)
IGNORED = (30, 50, 110)


@dataclass(frozen=True)
class Verdict:
    problem: str | None = None
    pictures: dict[str, Pixels] = field(default_factory=dict)  # the expected one, the difference
    was_updated: bool = False


@dataclass(frozen=True)
class Reference:
    path: Path
    tolerance: int = 0
    pixels: int = 0
    ignore: tuple[tuple[int, int, int, int], ...] = ()

    def _read(self) -> Pixels:
        content = host.read_bytes(self.path)
        try:
            with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
                if image.width > picture.PITCH or image.height > picture.ROWS:
                    raise ValueError("it is larger than any screen")
                return np.asarray(image.convert("RGB"))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise BadFile(f"{self.path} isn't a usable PNG picture ({error})") from None

    def _compare(self, actual: Pixels) -> Verdict:
        try:
            expected = self._read()
        except BadFile as error:
            return Verdict(f"{error}, or write it with --update (--emu-update under pytest)")
        if expected.shape != actual.shape:
            sizes = [f"{image.shape[1]}×{image.shape[0]}" for image in (actual, expected)]
            problem = f"the screen is {sizes[0]}, but {self.path.name} is {sizes[1]}"
            return Verdict(problem, {"expected": expected})
        differs = (np.abs(actual.astype(np.int16) - expected) > self.tolerance).any(axis=2)
        difference = np.repeat(actual.max(axis=2, keepdims=True) // 3, 3, axis=2)
        for x, y, width, height in self.ignore:
            differs[y : y + height, x : x + width] = False
            difference[y : y + height, x : x + width] = IGNORED
        rows, columns = np.nonzero(differs)
        if len(rows) <= self.pixels:
            return Verdict()
        difference[differs] = DIFFERENT
        box = f"x {columns.min()} to {columns.max()}, y {rows.min()} to {rows.max()}"
        problem = f"{len(rows)} pixels differ from {self.path.name}, within {box}"
        return Verdict(problem, {"expected": expected, "difference": difference})

    def check(self, actual: Pixels, update: bool = False) -> Verdict:
        """An update leaves a reference that still passes alone."""
        verdict = self._compare(actual)
        if not (update and verdict.problem):
            return verdict
        self.path.parent.mkdir(parents=True, exist_ok=True)
        host.write_atomically(self.path, png(actual))
        return Verdict(was_updated=True)
