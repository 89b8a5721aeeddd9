"""The machines. A new one is a folder with a `model.py`, and its name here."""

import importlib

from machines.core.errors import BadUsage
from machines.core.model import Model

NAMES: list[str] = [
    "msx",
    "pc",
    "iigs",
    "amiga",
]  # fmt: skip


def model(name: str) -> Model:
    if name not in NAMES:
        raise BadUsage(f"there is no machine {name!r}; use {', '.join(NAMES)}")
    found: Model = importlib.import_module(f"machines.{name}.model").MODEL
    return found
