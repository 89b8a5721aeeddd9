"""Which program of a disk or folder the user means."""

import enum

from machines.amiga.trees import Tree, files_in
from machines.core.errors import BadFile
from machines.core.programs import asked_for, likeliest, only
from machines.formats import adf, hunk

STARTUP = "s/startup-sequence"
SYSTEM_FOLDERS = {"c", "l", "libs", "devs", "fonts", "system", "prefs", "utilities", "expansion"}
SUPPORT_SUFFIXES = (".library", ".device", "-handler", ".datatype", ".slave", ".lib")
# What comes with a game without being it: text viewers and installers.
HELPERS = ("more", "muchmore", "ppmore", "less", "textview", "install", "readme", "iconx")
# What a start-up sequence may hold and still start nothing but the desktop.
DESKTOP_COMMANDS = {"loadwb", "endcli", "endshell"}
LONGEST_STANDARD_BOOT = 128


class Standing(enum.IntEnum):
    SUPPORT = 0
    PLAIN = 1
    HAS_ICON = 2


def standing(path: str, has_icon: bool) -> Standing:
    *folders, name = path.lower().split("/")
    if SYSTEM_FOLDERS & set(folders) or name.endswith(SUPPORT_SUFFIXES):
        return Standing.SUPPORT
    if name.removesuffix(".exe") in HELPERS or name.startswith("install"):
        return Standing.SUPPORT
    return Standing.HAS_ICON if has_icon else Standing.PLAIN


def programs(tree: Tree) -> dict[str, Standing]:
    paths = [path for path, _ in files_in(tree)]
    known = {path.lower() for path in paths}
    return {
        path: standing(path, f"{path.lower()}.info" in known)
        for path in paths
        if _is_program(tree, path)
    }


def _is_program(tree: Tree, path: str) -> bool:
    try:
        return tree.read(path).startswith(hunk.SIGNATURE)
    except (BadFile, KeyError):
        return False  # one unreadable file mustn't hide the others


def candidates(tree: Tree) -> list[str]:
    """The programs that a user might want started."""
    found = programs(tree)
    best = max(found.values(), default=Standing.SUPPORT)
    return [path for path, rank in found.items() if rank == best > Standing.SUPPORT]


def chosen(tree: Tree, wanted: str | None) -> str:
    """The path of the program named, or of the obvious one."""
    holder = f"the disk {tree.name!r}"
    if wanted is not None:
        return asked_for(holder, list(programs(tree)), wanted)
    if not (paths := candidates(tree)):
        raise BadFile(f"{holder} starts nothing; give the game's first disk")
    return only(holder, likeliest(paths, tree.name), paths)


def startup_lines(tree: Tree) -> list[str]:
    entry = tree.entry(STARTUP)
    if entry is None or entry.is_folder:
        return []
    lines = (line.strip() for line in tree.read(STARTUP).decode("latin-1").split("\n"))
    return [line for line in lines if line and not line.startswith(";")]


def started_by_startup(tree: Tree) -> list[str]:
    """The programs that the start-up sequence names, besides the system's own commands."""
    words = {_last_part(word) for line in startup_lines(tree) for word in line.split()[:3]}
    found = programs(tree).items()
    return [path for path, rank in found if rank > Standing.SUPPORT and _last_part(path) in words]


def has_own_startup(tree: Tree) -> bool:
    """False if the user would be left to open an icon, or at a bare prompt."""
    commands = {_last_part(line.split()[0]) for line in startup_lines(tree)}
    if "loadwb" in commands and candidates(tree):
        return bool(started_by_startup(tree))
    return not commands <= DESKTOP_COMMANDS


def _last_part(path: str) -> str:
    return path.strip('"').lower().replace(":", "/").rpartition("/")[2]


def boots_only_dos(image: bytes) -> bool:
    """Whether the boot block does no more than the one that Install writes, if anything."""
    code = image[: adf.BOOT_BLOCK].rstrip(b"\0")
    is_standard = len(code) <= LONGEST_STANDARD_BOOT and b"dos.library" in code
    return is_standard or not adf.is_bootable(image)
