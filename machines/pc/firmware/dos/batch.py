"""Batch files: their lines, parameters and variables, and the commands that steer them."""

import re
from typing import TYPE_CHECKING

from machines.formats.filesystem import FileSystemError, split, upper
from machines.pc.firmware.dos.commands import Complaint, command, files_like, words_of
from machines.pc.firmware.dos.errors import DosError
from machines.pc.firmware.dos.paths import locate
from machines.pc.firmware.dos.state import Batch, Shell

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

LONGEST_LINE = 127
LABEL_LENGTH = 8
CONDITION = re.compile(
    r"\s*(not\s+)?(?:errorlevel[\s=]+(\d+)|exist\s+(\S+)|([^\s=]+)\s*==\s*(\S+))\s+(.*)", re.I
)
LOOP = re.compile(r"\s*(%\S)\s+in\s*\((.*?)\)\s*do\s+(.*)", re.I)


def of(content: bytes, name: str, tail: str) -> Batch:
    text = content.decode("latin-1").partition("\x1a")[0].replace("\0", " ")
    return Batch(re.split(r"\r\n?|\n", text), [name, *words_of(tail)])


def _expanded(line: str, batch: Batch, variables: dict[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        if match[1]:
            return "".join(batch.arguments[int(match[1]) :][:1])
        return variables.get(upper(match[2]), "") if match[2] else "%"

    return re.sub(r"%(?:(\d)|([^%]*)%)", value, line[:LONGEST_LINE])[:LONGEST_LINE]


def next_line(shell: Shell) -> str | None:
    """None when all are done. It starts with "@" if it isn't to be shown."""
    while shell.batches:
        batch = shell.batches[-1]
        if batch.pending:
            return "@" + batch.pending.pop(0)
        if batch.position >= len(batch.lines):
            shell.batches.pop()
            continue
        line = batch.lines[batch.position].lstrip(" \t")
        batch.position += 1
        if line and not line.startswith(":"):
            return _expanded(line, batch, shell.variables)
    return None


def _label(text: str) -> str:
    return upper("".join(words_of(text.lstrip(" \t:"))[:1]))[:LABEL_LENGTH]


@command("GOTO")
def go_to(dos: "Dos", shell: Shell, text: str) -> None:
    batch, wanted = shell.batches[-1], _label(text)
    batch.pending.clear()
    for number, line in enumerate(batch.lines):
        if line.lstrip().startswith(":") and _label(line) == wanted:
            batch.position = number
            return
    batch.position = len(batch.lines)
    raise Complaint("Label not found")


@command("SHIFT")
def shift(dos: "Dos", shell: Shell, text: str) -> None:
    del shell.batches[-1].arguments[:1]


def _found(dos: "Dos", pattern: str) -> list[str]:
    """A device is in every folder that there is, which is how a folder is tested for."""
    try:
        place = locate(dos, pattern)
        names = [split(file.path)[1] for file in files_like(place)]
    except (DosError, FileSystemError):
        return []
    return [place.device] if place.device else names


def chosen_by_if(dos: "Dos", shell: Shell, text: str) -> str:
    """The command that follows the condition, if that holds."""
    if not (match := CONDITION.match(text)):
        raise Complaint("Syntax error")
    negated, level, pattern, left, right, line = match.groups()
    if level:
        holds = shell.error_level >= int(level)
    else:
        holds = bool(_found(dos, pattern)) if pattern else left == right
    return line if holds != bool(negated) else ""


@command("FOR")
def repeat(dos: "Dos", shell: Shell, text: str) -> None:
    if not (match := LOOP.match(text)) or LOOP.search(match[3]):
        raise Complaint("Syntax error")
    variable, members, line = match.groups()
    values = []
    for member in words_of(members):
        folder = re.sub(r"[^\\:]*$", "", member)
        is_pattern = "*" in member or "?" in member
        values += [folder + name for name in _found(dos, member)] if is_pattern else [member]
    shell.batches[-1].pending = [line.replace(variable, value)[:LONGEST_LINE] for value in values]


@command("EXIT")
def leave(dos: "Dos", shell: Shell, text: str) -> None:
    shell.batches.clear()
    shell.prompts = False
