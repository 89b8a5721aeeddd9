"""Which medium is in each drive. A state holds only its key, and the shelf has the rest."""

from collections.abc import Iterable
from typing import Any

from machines.core.machine import Machine
from machines.core.media import Disk, Medium


class Bays:
    """What a machine's drives have in common. It adds the mechanics, and what each one takes."""

    def __init__(self, machine: Machine[Any], names: Iterable[str]) -> None:
        self.machine, self.shelf = machine, machine.setup.shelf
        self.media_keys.update(dict.fromkeys(names))

    @property
    def media_keys(self) -> dict[str, str | None]:
        """By the drive's name. Loading a state replaces this."""
        return self.machine.status.drives

    def medium_in(self, name: str) -> Medium | None:
        return self.shelf.media.get(self.media_keys.get(name) or "")

    def disk_in(self, name: str) -> Disk | None:
        """None for an empty drive, and for a folder, which has no sectors."""
        medium = self.medium_in(name)
        return medium if isinstance(medium, Disk) else None

    def hold(self, name: str, medium: Medium | None) -> None:
        self.media_keys[name] = None if medium is None else self.shelf.add(medium).key
