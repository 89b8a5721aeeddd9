"""What is known about particular games: data in games/profiles/, matched by hash or by name."""

import fnmatch
import hashlib
from dataclasses import dataclass, field
from typing import Any

from emu.files import toml
from machines.core.data import GAMES
from machines.core.files import File


@dataclass(frozen=True)
class Profile:
    title: str
    machine: str = ""  # any, if empty
    sha256: list[str] = field(default_factory=list)
    sha1: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # lower-case patterns for the file's name
    controls: list[list[str]] = field(default_factory=list)  # pairs of keys and what they do
    options: dict[str, Any] = field(default_factory=dict)  # as for --set, which overrules them
    settings: dict[str, Any] = field(default_factory=dict)  # the window's defaults
    link: dict[str, Any] = field(default_factory=dict)  # how several machines play together

    def matches(self, machine: str, file: File) -> bool:
        return self.machine in ("", machine) and (
            file.digest in self.sha256
            or any(fnmatch.fnmatchcase(file.name.lower(), name) for name in self.names)
            or (bool(self.sha1) and hashlib.sha1(file.content).hexdigest() in self.sha1)
        )


def profile_of(machine: str, file: File) -> Profile | None:
    profiles = (Profile(**toml.read(path)) for path in sorted(GAMES.glob("profiles/*.toml")))
    return next((profile for profile in profiles if profile.matches(machine, file)), None)
