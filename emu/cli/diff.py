"""`emu diff`: the fields in which two states differ. Like diff, its status is 1 if any do."""

import argparse
import itertools
import reprlib
from pathlib import Path
from typing import Any

from emu import messages, states
from emu.cli.status import Status
from emu.files import host
from machines.core.errors import BadFile
from machines.core.files import LARGEST_ARCHIVE

PLACES_SHOWN = 4


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", type=Path)
    parser.add_argument("second", metavar="B", type=Path)


def _read(path: Path) -> states.State:
    content = host.read_bytes(path, LARGEST_ARCHIVE)
    try:
        return states.parse(content)
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from None


def _described(first: Any, second: Any) -> str:
    if not isinstance(first, bytes) and not isinstance(second, bytes):
        shown = (
            f"{v} (${v:x})" if type(v) is int and v > 9 else reprlib.repr(v)
            for v in (first, second)
        )
        return " -> ".join(shown)
    import numpy as np

    parts = [part if isinstance(part, bytes) else b"" for part in (first, second)]
    a, b = (np.frombuffer(part.ljust(max(map(len, parts)), b"\0"), np.uint8) for part in parts)
    places = np.flatnonzero(a != b)
    changes = (
        f"${at:x}: {a[at]:02x} -> {b[at]:02x}" for at in itertools.islice(places, PLACES_SHOWN)
    )
    more = ", ..." * (len(places) > PLACES_SHOWN)
    return f"{len(places)} byte{'s' * (len(places) != 1)} ({', '.join(changes)}{more})"


def main(arguments: argparse.Namespace) -> Status:
    try:
        found = states.differences(_read(arguments.first), _read(arguments.second))
    except (TypeError, ValueError, RecursionError) as error:
        raise BadFile(f"one of the states is damaged ({error})") from None
    for name, values in found.items():
        print(messages.printable(f"{name.removeprefix('board.')}: {_described(*values)}"))
    if not found:
        messages.notify("the states are the same")
    return Status.FAILED if found else Status.OK
