"""The games that come with the package: each a folder of games/ with a game.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from machines.core.data import GAMES
from machines.core.errors import BadUsage


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    builds: dict[str, Path]  # by machine; the first is the default

    def build_for(self, machine: str | None) -> Path:
        if machine is not None and machine not in self.builds:
            raise BadUsage(f"{self.name} has no {machine} build; use {', '.join(self.builds)}")
        return self.builds[machine or next(iter(self.builds))]


def games() -> dict[str, Game]:
    """Those for the most machines first."""
    found = {}
    for path in sorted(GAMES.glob("*/game.toml")):
        folder, facts = path.parent, tomllib.loads(path.read_text("utf-8"))
        builds = {machine: folder / name for machine, name in facts["builds"].items()}
        found[folder.name] = Game(folder.name, facts["title"], builds)
    return dict(sorted(found.items(), key=lambda entry: -len(entry[1].builds)))
