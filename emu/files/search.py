"""Lists the files that a path leads to, through folders and nested archives."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from emu.files import archives, bundled, host
from emu.files.archives import Allowance, TooLarge
from machines.core.errors import BadFile
from machines.core.files import LARGEST_FILE, File, Folder, Member
from machines.core.media import join

CLUTTER = ("__MACOSX", ".git", ".DS_Store", "Thumbs.db")
DEEPEST_FOLDER = 8


@dataclass
class Found:
    name: str
    is_container: bool = False
    files: list[File] = field(default_factory=list)
    damage: list[BadFile] = field(default_factory=list)


def search(name: str | os.PathLike[str], machine: str | None = None) -> Found:
    """`name` is a path, or else a bundled game."""
    path = Path(name)
    if not os.path.exists(path) and (game := bundled.games().get(str(name).lower())):  # noqa: PTH110
        path = game.build_for(machine)
    found = Found(path.name or path.resolve().name)
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, this survives any name
        _add_folder(found, host.open_folder(path), None, Allowance(), depth=0)
    else:
        _add_file(found, host.open_file(path), Allowance(), depth=0)
    return found


def _add_file(found: Found, file: File, allowance: Allowance, depth: int) -> None:
    kind = archives.kind_of(file.content)
    if kind is None:
        found.files.append(file)
    elif depth == archives.DEEPEST:
        raise TooLarge(f"{found.name} nests archives more than {depth} deep; unpack it first")
    elif kind == "gzip":
        _add_file(found, archives.gunzip(file, allowance), allowance, depth + 1)
    else:
        folder = archives.unpack(file, kind, allowance)
        if folder.find("META-INF/MANIFEST.MF"):
            raise BadFile(f"{file.name} is a Java archive; run it with Java")
        _add_folder(found, folder, file, allowance, depth + 1)


def _add_folder(
    found: Found, root: Folder, archive: File | None, allowance: Allowance, depth: int
) -> None:
    digest = archive.digest if archive else ""
    within = f"{archive.full_path}/" if archive and found.is_container else ""
    found.is_container = True
    for folder, name, member in _walk(root, ""):
        if root.host_path:
            allowance.spend(found.name, member.size, 1)
        host_path = root.host_path and root.host_path / folder / name
        try:
            file = File(name, member.read(), root, folder, digest, host_path, within)
            _add_file(found, file, allowance, depth)
        except TooLarge:
            raise
        except BadFile as error:
            found.damage.append(error)


def _walk(folder: Folder, path: str) -> Iterator[tuple[str, str, Member]]:
    for name, entry in folder.entries.items():
        if name in CLUTTER or name.startswith("._"):
            continue
        if not isinstance(entry, Folder):
            if 0 < entry.size <= LARGEST_FILE:
                yield path, name, entry
        elif path.count("/") < DEEPEST_FOLDER:
            yield from _walk(entry, join(path, name))
