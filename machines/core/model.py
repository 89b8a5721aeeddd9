"""A kind of machine, before one is built: which files are its own, and its options."""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from machines.core.errors import BadUsage
from machines.core.files import File
from machines.core.media import Shelf

if TYPE_CHECKING:
    from machines.core.machine import Machine


class Confidence(enum.IntEnum):
    POSSIBLE = 1  # nothing speaks against it, as with a headerless program
    LIKELY = 2  # its size, code or name fits
    CERTAIN = 3  # a signature or a file system of this machine alone


@dataclass(frozen=True)
class Match:
    """What a machine makes of a file."""

    format: str  # short and lower case: "cartridge", "exe", "adf"
    confidence: Confidence
    reason: str  # one sentence
    options: Mapping[str, str] = field(default_factory=dict)  # detected; the user's overrule them
    is_disk: bool = False  # several of these in one archive are a set, not a choice
    doubts: Mapping[str, str] = field(default_factory=dict)  # a notice, unless that option is set


@dataclass(frozen=True)
class Option:
    """A `--set` key: one of `choices`, or a whole number within `limits`."""

    name: str
    default: str
    help: str
    choices: tuple[str, ...] = ()
    limits: tuple[int, int] | None = None
    guest_sees: bool = True  # a state loads only where these are as they were

    def checked(self, value: object) -> str:
        if isinstance(value, bool):
            value = "on" if value else "off"
        text = str(value).strip().lower()
        if text in self.choices:
            return text
        if self.limits and text.isdecimal() and self.limits[0] <= int(text[:18]) <= self.limits[1]:
            return str(int(text))
        raise BadUsage(f"{self.name} can't be {value!r}; use {self.valid}")

    @property
    def valid(self) -> str:
        numbers = ("{} to {}".format(*self.limits),) if self.limits else ()
        return ", ".join(self.choices + numbers)


@dataclass(frozen=True)
class Setup:
    """All that a machine is built from."""

    files: tuple[File, ...]  # the first is the one to start; the rest are disks or cartridges
    options: Mapping[str, str]  # checked and complete
    shelf: Shelf = field(default_factory=Shelf)
    program: str | None = None  # which program inside the first file
    args: str = ""
    firmware: tuple[File, ...] = ()  # the user's ROM, or the files of their folder
    notify: Callable[[str], None] = lambda message: None  # a line for the user


@dataclass(frozen=True)
class Model:
    """`machines/NAME/model.py` holds one as MODEL. Importing that is quick and compiles nothing."""

    name: str
    title: str
    options: tuple[Option, ...]
    # Its sound chips. Each gets the option NAME_volume.
    sound_chips: tuple[str, ...]
    # None for a file that isn't this machine's. BadFile for one that is, but can't run.
    recognise: Callable[[File], Match | None]
    # For `emu info`: what is inside the file, or that program of it, and how it would start.
    # The values are text, numbers, or lists or dictionaries of those.
    describe: Callable[[File, str | None], dict[str, Any]]
    # Those inside the file that a player may choose between, as `--program` takes them.
    programs_in: Callable[[File], list[str]]
    # Raises ChoiceNeeded where the file holds several programs and none is the obvious one.
    build: Callable[[Setup], "Machine[Any]"]
    # The modules that hold its `entry` functions.
    compiled_modules: tuple[str, ...]
    # Where several can be linked: a new disk for them to share, with these files on it.
    make_disk: Callable[[Mapping[str, bytes]], File] | None = None
