"""Where a guest's writes go: into overlays, through to the user's files, or nowhere."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from emu.files import host
from machines.core.errors import BadFile
from machines.core.files import LARGEST_ARCHIVE
from machines.core.machine import Machine
from machines.core.media import Changes, Disk, Medium

OVERLAY_VERSION = 1
# In host seconds. While the guest is in the middle of writing, the longer one applies.
WRITE_INTERVAL = 0.3
LONGEST_WRITE_INTERVAL = 0.7
SETTLED_SECONDS = 0.1  # emulated, without a write


def overlay_path(medium: Medium) -> Path:
    return host.data_folder() / "saves" / f"{medium.key}.overlay"


def read_overlay(medium: Medium) -> Changes:
    path = overlay_path(medium)
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path's, this survives a closed folder
        return {}
    from emu import bundles

    try:
        content = host.read_bytes(path, LARGEST_ARCHIVE)
        manifest, parts = bundles.unpack("overlay", OVERLAY_VERSION, content)
        return bundles.unpack_changes(medium, manifest["changes"], parts["changes"])
    except (BadFile, ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadFile(f"{path}: {error}; move it away to start without these saves") from None


def _write_overlay(medium: Medium, changes: Changes, path: Path) -> None:
    from emu import bundles

    lengths, content = bundles.pack_changes(changes)
    manifest = {"name": medium.name, "changes": lengths}
    path.parent.mkdir(parents=True, exist_ok=True)
    host.write_atomically(
        path, bundles.pack("overlay", OVERLAY_VERSION, manifest, {"changes": content})
    )


def write_files(changes: Changes, root: Path) -> None:
    """Apply a volume's changes to a host folder."""
    removed = sorted((name for name in changes if changes[name] is None), reverse=True)
    for name in [*removed, *sorted(changes.keys() - removed)]:
        path, content = root / name, changes[name]
        if not path.resolve().is_relative_to(root.resolve()):
            raise BadFile(f"{path} leads out of {root}")
        if content is not None and name.endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
        elif content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            host.write_atomically(path, content)
        elif not path.is_dir():
            path.unlink(missing_ok=True)
        elif name.endswith("/") and not any(path.iterdir()):
            path.rmdir()


def _is_writable(path: Path) -> bool:
    """A file is replaced whole, which its folder must allow too."""
    folder = path if path.is_dir() else path.resolve().parent
    return os.access(path, os.W_OK) and os.access(folder, os.W_OK)


class Saves:
    def __init__(self, mode: str, notify: Callable[[str], None]) -> None:
        self._mode = mode
        self._notify = notify
        self._written: dict[str, Changes] = {}
        self._written_at = time.monotonic()
        self._revision, self._changed_at = 0, 0
        self._complaint = ""

    def abandon(self) -> None:
        """From now on nothing is written."""
        self._mode = "discard"

    def _goes_through(self, medium: Medium) -> bool:
        return self._mode == "through" and medium.host_path is not None

    def adopt(self, medium: Medium) -> None:
        """Give a medium what earlier runs wrote to it."""
        if self._mode == "through" and medium.host_path and not _is_writable(medium.host_path):
            self._notify(f"{medium.host_path} is read-only, so its changes are kept in an overlay")
            medium.host_path = None
        if self._mode != "discard" and not self._goes_through(medium):
            medium.replace_changes(read_overlay(medium))
        self._written[medium.key] = dict(medium.changes)

    def _is_due(self, machine: Machine[Any]) -> bool:
        revision = sum(medium.revision for medium in machine.setup.shelf.media.values())
        if revision != self._revision:
            self._revision, self._changed_at = revision, machine.board.cycles
        is_settled = machine.board.cycles - self._changed_at > SETTLED_SECONDS * machine.clock_rate
        interval = WRITE_INTERVAL if is_settled else LONGEST_WRITE_INTERVAL
        return time.monotonic() - self._written_at >= interval

    def write_if_due(self, machine: Machine[Any]) -> None:
        """A failure, such as a full disk, is reported once, and the write is tried again."""
        if self._mode != "discard" and self._is_due(machine):
            self._written_at = time.monotonic()
            try:
                self.write(machine)
            except BadFile as error:
                if str(error) != self._complaint:
                    self._complaint = str(error)
                    self._notify(self._complaint)

    def write(self, machine: Machine[Any]) -> None:
        if self._mode == "discard":
            return
        machine.flush()
        for medium in machine.setup.shelf.media.values():
            # A medium that linked machines share is written by the one that adopted it.
            if medium.changes != self._written.get(medium.key, medium.changes):
                try:
                    self._write(medium, self._written[medium.key])
                except OSError as error:
                    raise BadFile(f"{medium.name} can't be saved: {error.strerror}") from None
                self._written[medium.key] = dict(medium.changes)

    def _write(self, medium: Medium, written: Changes) -> None:
        if not self._goes_through(medium) or medium.host_path is None:
            path = overlay_path(medium)
            if written and written == medium.first_changes:
                # Loading an old state takes the disk back with it; keep what this run began with.
                _write_overlay(medium, written, path.with_suffix(".previous"))
            _write_overlay(medium, medium.changes, path)
        elif isinstance(medium, Disk):
            host.write_atomically(medium.host_path, medium.file())
        else:
            write_files(dict(medium.changes.items() - written.items()), medium.host_path)
