"""Timed input as people write it: "8:space", "2.5:dir\\n", "3:100,80", "10:b:disk2.img"."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from machines.core.errors import BadUsage

if TYPE_CHECKING:
    from emu.session import Session

NUMBER = r"\s*(\d+\.?\d*|\.\d+)\s*"
FORMS = {
    "press": ("T:KEY[+KEY][:HOLD]", rf"{NUMBER}:([^:]+)(?::{NUMBER})?"),
    "type": ("T:TEXT", rf"{NUMBER}:(.*)"),
    "click": ("T:X,Y", rf"{NUMBER}:\s*(\d{{1,6}})\s*,\s*(\d{{1,6}})\s*"),
    "insert": ("T:DRIVE:FILE", rf"{NUMBER}:([^:]+)::?(.*)"),
}
ESCAPES = {"n": "\n", "r": "\n", "t": "\t", "e": "\x1b", "\\": "\\"}


def unescaped(text: str) -> str:
    return re.sub(r"\\([nrte\\])", lambda found: ESCAPES[found[1]], text)


def parse(kind: str, line: str) -> tuple[str, ...]:
    """The line's parts, the time first."""
    form, pattern = FORMS[kind]
    if not (found := re.fullmatch(pattern, line, re.DOTALL)):
        raise BadUsage(f"{kind} takes {form}, with T in seconds, not {line!r}")
    return found.groups("")


def schedule(session: "Session", lines: dict[str, list[str]], folder: Path = Path()) -> None:
    """`lines` is by kind of input. The files that they name are relative to `folder`."""
    parsed = [(kind, *parse(kind, line)) for kind in lines for line in lines[kind]]
    for kind, time, *parts in sorted(parsed, key=lambda entry: float(entry[1])):
        at = float(time)
        if session.cycles_in(at) < session.now - session.cycles_in(0.001):
            continue  # before the state that the run starts from
        match kind, *parts:
            case "press", keys, "":
                session.press(keys, at=at)
            case "press", keys, hold:
                session.press(keys, float(hold), at)
            case "type", text:
                session.type(unescaped(text), at)
            case "click", x, y:
                session.click(int(x), int(y), at)
            case "insert", drive, name:
                session.insert(drive, folder / name if name else None, at)
