"""Which of the programs on a disk or in an archive the user means. Paths are joined by "/"."""

import re
from collections.abc import Iterable, Sequence

from machines.core.errors import BadFile, BadUsage, ChoiceNeeded

# What comes beside a game and isn't it.
_ACCESSORY = re.compile(r"(un)?install.*|setup.*|config.*|read.?me.*|help.*|order|catalog")
# The "#" part is how an Apple II file keeps its type on another system.
_EXTENSIONS = re.compile(r"(?<=[^/])(\.(\w{1,3}|system|sys16))*(#\w+)?$")
_REMARKS = re.compile(r"\(.*?\)|\[.*?\]")


def _title(path: str) -> str:
    return _EXTENSIONS.sub("", path.lower().rpartition("/")[2], count=1)


def _letters(path: str) -> str:
    return "".join(filter(str.isalpha, _REMARKS.sub("", _title(path))))


def _misfit(path: str, wanted: str) -> tuple[bool, bool] | None:
    """Whether the user left out its folders, and its extension. None if it is another file."""
    whole = "/" + path.lower()
    wanted = re.sub(r"[\\:/]+", "/", "/" + re.sub(r"^[a-z]:", "", wanted.lower()))
    for spelling in (whole, whole.partition("#")[0], _EXTENSIONS.sub("", whole, count=1)):
        if spelling.endswith(wanted):
            return spelling != wanted, spelling != whole
    return None


def is_named(path: str, wanted: str) -> bool:
    """In any letter case, with any machine's separators, and perhaps without folders or type."""
    return _misfit(path, wanted) is not None


def named(paths: Iterable[str], wanted: str) -> list[str]:
    """Those that the name fits best."""
    misfits = {path: misfit for path in paths if (misfit := _misfit(path, wanted))}
    best = min(misfits.values(), default=None)
    return [wanted] if wanted in misfits else [p for p in misfits if misfits[p] == best]


def likeliest(paths: Sequence[str], *titles: str) -> list[str]:
    """Those that are named like their disk or archive, or else all but the accessories."""
    for key in (_title, _letters):
        keys = set(filter(None, map(key, titles)))
        if alike := [path for path in paths if key(path) in keys]:
            return alike
    return [path for path in paths if not _ACCESSORY.fullmatch(_title(path))] or list(paths)


def only(holder: str, paths: Sequence[str], choices: Sequence[str] = ()) -> str:
    """Raises ChoiceNeeded, with `choices` or else `paths`, if there are several."""
    if len(paths) > 1:
        raise ChoiceNeeded(f"{holder} holds several programs", "program", list(choices or paths))
    return paths[0]


def absent(holder: str, wanted: str, paths: Iterable[str]) -> BadUsage:
    return BadUsage(f"{holder} has no program {wanted!r}; it has {', '.join(paths) or 'none'}")


def asked_for(holder: str, paths: Sequence[str], wanted: str) -> str:
    if not (found := named(paths, wanted)):
        raise absent(holder, wanted, paths)
    return only(holder, found)


def firmware_instead(name: str, kind: str) -> BadFile:
    """For a system ROM that was opened as if it were a program."""
    return BadFile(f"{name} is {kind}, not a program; to run one on it, add --set firmware=ROM")
