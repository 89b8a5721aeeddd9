"""The chip as the frontend and the debugger see it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from machines.msx.v9938.state import V9938


def aspect(vdp: V9938) -> float:
    return 4 / 3


def beam(vdp: V9938, cycles: int) -> tuple[int, int]:
    return cycles // 228 % 262, cycles % 228 * 6


def text(vdp: V9938) -> str:
    return ""


def registers(vdp: V9938) -> dict[str, int | str]:
    return {f"R#{number}": vdp.registers[number] for number in range(24)}


def views(vdp: V9938) -> dict[str, Callable[[], NDArray[np.uint8] | str]]:
    return {}
