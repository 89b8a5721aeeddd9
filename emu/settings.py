"""The window's settings, kept for each game as a TOML file that people may edit."""

import contextlib
import dataclasses
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from emu.files import host, toml
from emu.plan import Plan
from machines.core.errors import BadFile

VERSION = 1
PORTS = ("joy1", "joy2")
LOUDEST = 400
CHOICES: dict[str, tuple[str, ...]] = {
    "scaling": ("aspect", "integer"),
    "keyboard": ("position", "character"),
    "keyboard_joystick": ("auto", "off", *PORTS),
    "first_gamepad": ("auto", *PORTS),
}


@dataclass
class Settings:
    scaling: str = "aspect"
    scan_lines: bool = False
    fast_loading: bool = True
    keyboard: str = "position"
    keyboard_joystick: str = "auto"
    first_gamepad: str = "auto"
    volume: dict[str, int] = field(default_factory=dict)  # in percent, by chip
    gamepad: dict[str, str] = field(default_factory=dict)  # what each remapped button does


def game_folder(plan: Plan) -> Path:
    """For the game's settings, state slots and picture."""
    return host.data_folder() / "games" / plan.files[0].digest[:32]


def _checked(path: Path, name: str, value: Any) -> Any:
    defaults = dataclasses.asdict(Settings())
    if name not in defaults:
        raise BadFile(f"{path} has the unknown setting {name!r}; use {', '.join(defaults)}")
    if name in CHOICES:
        value, valid = str(value).lower(), ", ".join(CHOICES[name])
        fits = value in CHOICES[name]
    elif name == "volume":
        valid = f"a table of numbers from 0 to {LOUDEST}"
        fits = isinstance(value, dict) and all(v in range(LOUDEST + 1) for v in value.values())
    elif name == "gamepad":
        valid = "a table of key names"
        fits = isinstance(value, dict) and all(isinstance(v, str) for v in value.values())
    else:
        valid, fits = "true or false", isinstance(value, bool)
    if not fits:
        raise BadFile(f"{path}: {name} can't be {value!r}; use {valid}")
    return value


def read(path: Path) -> dict[str, Any]:
    table = toml.read(path) if path.is_file() else {}
    version = table.pop("version", VERSION)
    if type(version) is not int:
        raise BadFile(f"{path}: version is a whole number, without quotes; write {VERSION}")
    if version > VERSION:
        raise BadFile(f"{path} is from a newer retroemu; upgrade, or move it away")
    return {name: _checked(path, name, value) for name, value in table.items()}


def _defaults(plan: Plan) -> dict[str, Any]:
    profile = plan.profile.settings if plan.profile else {}
    return dataclasses.asdict(Settings()) | read(host.data_folder() / "settings.toml") | profile


def load(plan: Plan) -> Settings:
    """The game's own settings, over its profile's, over those for all games."""
    return Settings(**_defaults(plan) | read(game_folder(plan) / "settings.toml"))


def save(plan: Plan, settings: Settings, for_all_games: bool = False) -> None:
    """Only what differs is written, so that later changes for all games reach this one."""
    folder = host.data_folder() if for_all_games else game_folder(plan)
    defaults = dataclasses.asdict(Settings()) if for_all_games else _defaults(plan)
    changed = {k: v for k, v in dataclasses.asdict(settings).items() if v != defaults[k]}
    with contextlib.suppress(OSError):  # the write reports it
        folder.mkdir(parents=True, exist_ok=True)
    text = toml.dumps({"version": VERSION} | changed)
    host.write_atomically(folder / "settings.toml", text.encode())
