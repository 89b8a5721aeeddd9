"""MSX2, 8088 PC, Apple IIGS and Amiga 500 emulators. The names here are the public API."""

from emu.api import Machine, Result, open
from emu.link_api import Link, link
from machines.core.errors import BadFile, BadUsage, ChoiceNeeded, Error

__all__ = [
    "BadFile",
    "BadUsage",
    "ChoiceNeeded",
    "Error",
    "Link",
    "Machine",
    "Result",
    "link",
    "open",
]
