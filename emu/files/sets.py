"""The disks of one game, told by their names."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

# Each splits a name into its title, the disk's number or letter, and the rest.
LABELLED = (
    re.compile(r"(.*?(?:dis[ck]|(?<![a-z])side)[ _#.-]*)(\d{1,2}|[a-z](?![a-z]))(?!\d)(.*)"),
    re.compile(r"(.*?[ _(\[-]d)(\d{1,2})(?![a-z\d])(.*)"),
    re.compile(r"(.*?)(?<!\d)(\d{1,2})([ _]?of[ _]?\d.*)"),
)
# A sequel's name has this form too.
NUMBERED = (*LABELLED, re.compile(r"(.*?)(\d{1,2}|(?<![a-z])[a-z])([)\]]?(?:\.\w{1,4}){0,2})"))


def _parts(name: str, form: re.Pattern[str]) -> tuple[str, int, str] | None:
    if not (found := form.fullmatch(name.lower())):
        return None
    title, mark, rest = found.groups()
    return title, int(mark) if mark.isdigit() else ord(mark) - ord("a") + 1, rest


def further_disks(
    first: str, names: Iterable[str], forms: Iterable[re.Pattern[str]] = LABELLED
) -> list[str]:
    """The names that follow a set's first, in order. Of two dumps of a disk, the likelier."""
    for form in forms:
        if own := _parts(first, form):
            break
    else:
        return []
    title, number, rest = own
    dumps: dict[int, list[tuple[bool, int, str]]] = {}
    for name in names:
        parts = _parts(name, form)
        if parts and parts[0] == title and _extension(name) == _extension(first):
            dumps.setdefault(parts[1], []).append((parts[2] != rest, len(name), name))
    if number > 1:
        return []
    return [min(dumps[later])[2] for later in sorted(dumps) if later > number]


def _extension(name: str) -> str:
    suffix = PurePosixPath(name.lower()).suffix
    return "" if suffix[1:].isdigit() else suffix
