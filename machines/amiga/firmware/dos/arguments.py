"""ReadArgs: a command line, matched against a template."""

import re

from machines.amiga.firmware.calls import D1, D2, D3, DOS
from machines.amiga.firmware.dos import shell
from machines.amiga.firmware.dos.errors import END, call, process_of
from machines.amiga.firmware.dos.structures import TRUE, DosError, Problem
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.memory import LONG_MASK, encoded
from machines.amiga.firmware.system import System

OWNED_OFFSET, RDARGS_SIZE = 12, 32
NUMBER = re.compile(r"[ \t]*([-+]?[0-9]{1,10})")


@DOS.call(-816)
def StrToLong(system: System, text: D1[str], answer: D2[int]) -> int:
    match = NUMBER.match(text)
    system.set_long(answer, int(match[1]) if match else 0)
    return match.end() if match else END


def _matched(template: str, line: str) -> list[tuple[str, list[str]]]:
    """Each item's modifiers, and the words that it takes."""
    items = [item.upper().split("/") for item in template.split(",")]
    keys = {key: index for index, item in enumerate(items) for key in item[0].split("=")}
    kinds, loose = ["".join(item[1:]) for item in items], []
    taken: list[list[str]] = [[] for _ in items]
    words = [shell.unquoted(word) for word in shell.split(line)[0]]
    while words:
        key, equals, value = (word := words.pop(0)).partition("=")
        if (index := keys.get(key.upper())) is None:
            loose.append(word)
        elif "S" in kinds[index] or equals or words:
            taken[index].append(value if "S" in kinds[index] or equals else words.pop(0))
    for kind, own in zip(kinds, taken, strict=True):
        if not own and not set(kind) & set("SK"):
            count = len(loose) if set(kind) & set("MF") else 1
            own += [" ".join(loose)] if "F" in kind and loose else loose[:count]
            del loose[:count]
        if "A" in kind and not own:
            raise DosError(Problem.REQUIRED_ARG_MISSING)
        if "N" in kind and not all(map(NUMBER.fullmatch, own)):
            raise DosError(Problem.BAD_NUMBER)
    if loose:
        raise DosError(Problem.TOO_MANY_ARGS)
    return list(zip(kinds, taken, strict=True))


@call(-798)
def ReadArgs(system: System, template: D1[str], answers: D2[int], given: D3[int]) -> int:
    line = system.string((given and system.long(given)) or process_of(system).arguments)
    items = _matched(template, line)
    room = RDARGS_SIZE + len(line) + sum(12 * len(words) + 8 for _, words in items)
    block = allocation.vector(system, room)
    free = block + RDARGS_SIZE

    def keep(data: bytes) -> int:
        nonlocal free
        address, free = free, free + len(data) + 3 & ~3
        system.write(address, data)
        return address

    for index, (kind, words) in enumerate(items):
        as_numbers = "N" in kind
        data = (
            (int(w) & LONG_MASK).to_bytes(4) if as_numbers else encoded(w) + b"\0" for w in words
        )
        if values := list(map(keep, data)):
            many = keep(b"".join(value.to_bytes(4) for value in (*values, 0))) if "M" in kind else 0
            system.set_long(answers + 4 * index, TRUE if "S" in kind else many or values[-1])
    system.set_long((given or block) + OWNED_OFFSET, block)
    return given or block


@DOS.call(-858)
def FreeArgs(system: System, arguments: D1[int]) -> None:
    if arguments:
        block = system.long(arguments + OWNED_OFFSET)
        system.set_long(arguments + OWNED_OFFSET, 0)
        allocation.FreeVec(system, block)
