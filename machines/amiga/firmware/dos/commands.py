"""The commands that game disks' scripts use. They take the place of the disk's own copies, most
of which are written in BCPL."""

import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from machines.amiga.firmware import flow
from machines.amiga.firmware.devices import timer
from machines.amiga.firmware.dos import files, locks, names
from machines.amiga.firmware.dos.errors import process_of
from machines.amiga.firmware.dos.structures import DosError, Problem, ReturnCode
from machines.amiga.firmware.state import Place
from machines.amiga.firmware.system import System
from machines.core.media import join
from machines.core.steps import Outcome, step

Command = Callable[[System, list[str]], Outcome]

# These tune, patch or furnish a Workbench that isn't there.
NEEDLESS = """
    addbuffers adddatatypes alias avail binddrivers changetaskpri conclip cpu date diskchange
    fastfonts fastmemfirst ff iprefs loadwb mount noclick prompt protect resident set setclock
    setenv setkeyboard setmap setpatch unset unsetenv version
""".split()
COMMANDS: dict[str, Command] = dict.fromkeys(NEEDLESS, lambda system, words: ReturnCode.OK)
SWITCHES = {"all", "quiet", "clone", "to", "from", "add", "defer", "path", "force", "noreq"}
DEEPEST_COPY = 16


def command(function: Command) -> Command:
    COMMANDS[function.__name__.rstrip("_")] = function
    return function


def _operands(words: list[str]) -> list[str]:
    return [word for word in words if word.lower() not in SWITCHES]


def _number(words: list[str], default: int) -> int:
    return next((int(word[:9]) for word in words if word.isascii() and word.isdecimal()), default)


@command
def assign(system: System, words: list[str]) -> int:
    if not words:
        return ReturnCode.OK
    name, options = words[0].removesuffix(":"), {word.lower() for word in words[1:]}
    if "exists" in options:
        return ReturnCode.OK if names.found(system, words[0]) else ReturnCode.WARN
    targets = [] if "remove" in options else _operands(words[1:])
    old = names.found(system, name + ":")
    if not ("add" in options and old and old[0].path):
        locks.AssignLock(system, name, locks.Lock(system, targets[0]) if targets else 0)
    return ReturnCode.OK


@command
def cd(system: System, words: list[str]) -> int:
    if words:
        locks.UnLock(system, locks.CurrentDir(system, locks.Lock(system, words[0])))
    else:
        place = names.place_of(system, process_of(system).folder)
        files.say(system, names.full_name(system, place) + "\n")
    return ReturnCode.OK


@command
def path(system: System, words: list[str]) -> int:
    for place, _ in filter(None, (names.found(system, word) for word in _operands(words))):
        system.data.dos.search_path.append(names.full_name(system, place) + "/" * bool(place.path))
    return ReturnCode.OK


@command
def echo(system: System, words: list[str]) -> int:
    shown = [word for word in words if word.lower() != "noline"]
    files.say(system, " ".join(shown) + "\n" * (shown == words))
    return ReturnCode.OK


@command
def type_(system: System, words: list[str]) -> int:
    for name in words[:1]:
        files.say(system, names.content_of(system, name).decode("latin-1"))
    return ReturnCode.OK


@command
def dir_(system: System, words: list[str]) -> int:
    files.say(
        system,
        "".join(f"  {name}\n" for name in sorted(names.names_in(system, "".join(words[:1])))),
    )
    return ReturnCode.OK


COMMANDS["list"] = dir_


@command
def cls(system: System, words: list[str]) -> int:
    files.say(system, "\f")
    return ReturnCode.OK


@command
def wait(system: System, words: list[str]) -> Outcome:
    unit = 60 if any(word.lower().startswith("min") for word in words) else 1
    return [timer.sleep(system, _number(words, 1) * unit * timer.TICKS), flow.give(ReturnCode.OK)]


@command
def ask(system: System, words: list[str]) -> Outcome:
    files.say(system, " ".join(words) + " ")
    return [await_answer()]


@step
def await_answer(system: System) -> Outcome:
    file = system.data.dos.files.get(process_of(system).input)
    line = files.take(system, file, 256) if file else b""
    if line is None:
        return [flow.doze(), await_answer()]
    return ReturnCode.WARN if line.lower().startswith(b"y") else ReturnCode.OK


@command
def stack(system: System, words: list[str]) -> int:
    cli = process_of(system).cli
    cli.stack_longs = max(cli.stack_longs, _number(words, 0) // 4)
    return ReturnCode.OK


@command
def failat(system: System, words: list[str]) -> int:
    process_of(system).cli.fail_level = max(1, _number(words, ReturnCode.ERROR))
    return ReturnCode.OK


@command
def makedir(system: System, words: list[str]) -> int:
    for name in words:
        locks.UnLock(system, locks.CreateDir(system, name))
    return ReturnCode.OK


@command
def rename(system: System, words: list[str]) -> int:
    operands = [word for word in _operands(words) if word.lower() != "as"]
    if len(operands) != 2:
        raise DosError(Problem.REQUIRED_ARG_MISSING)
    locks.Rename(system, *operands)
    return ReturnCode.OK


def _matches(system: System, pattern: str) -> list[str]:
    """Names in which the last part may have the wildcards "#?", "*" and "?"."""
    last = re.split("[:/]", pattern)[-1]
    if not re.search(r"[?*]", last):
        return [pattern]
    wanted = last.lower().replace("#?", "*").replace("[", "[[]")
    folder = pattern.removesuffix(last)
    return [folder + n for n in names.names_in(system, folder) if fnmatchcase(n.lower(), wanted)]


@command
def delete(system: System, words: list[str]) -> int:
    for pattern in _operands(words):
        for name in _matches(system, pattern):
            locks.DeleteFile(system, name)
    return ReturnCode.OK


@command
def copy(system: System, words: list[str]) -> int:
    *patterns, target_name = [*_operands(words), ""][: max(2, len(_operands(words)))]
    target, depth = (
        names.resolve(system, target_name),
        DEEPEST_COPY * ("all" in map(str.lower, words)),
    )
    existing = names.found(system, target_name)
    for pattern in patterns:
        for name in _matches(system, pattern):
            source = names.resolve(system, name)
            entry = names.entry_at(system, source)
            goes_inside = name != pattern or (
                not entry.is_folder and existing and existing[1].is_folder
            )
            inside = Place(target.volume, join(target.path, entry.name))
            _copy(system, source, inside if goes_inside else target, depth + (name == pattern))
    return ReturnCode.OK


def _copy(system: System, source: Place, target: Place, depth: int) -> None:
    existing = names.tree_of(system, target.volume).entry(target.path)
    is_folder, today = names.entry_at(system, source).is_folder, names.today(system)
    if existing and existing.is_folder != is_folder:
        raise DosError(Problem.OBJECT_WRONG_TYPE)
    if not is_folder:
        content = names.content_at(system, source)
        tree = names.writable_tree(system, target)
        if len(content) > tree.room() + (existing.size if existing else 0):
            raise DosError(Problem.DISK_FULL)
        tree.write(target.path, content, today)
    elif depth:
        entries = names.tree_of(system, source.volume).entries(source.path)
        if not existing:
            names.writable_tree(system, target).make_folder(target.path, today)
        for entry in entries:
            parts = (
                Place(place.volume, join(place.path, entry.name)) for place in (source, target)
            )
            _copy(system, next(parts), next(parts), depth - 1)
