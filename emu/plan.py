"""What would be run, on which machine and with which options. Planning compiles nothing."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from emu import options
from emu.files import detection, host, patches, sets
from emu.files.detection import Candidate
from emu.files.search import Found, search
from emu.profiles import Profile, profile_of
from machines import registry
from machines.core.errors import BadFile, BadUsage, ChoiceNeeded
from machines.core.files import MIB, File
from machines.core.model import Match, Model

PathLike = str | os.PathLike[str]

LARGEST_FIRMWARE = 2 * MIB
PLAYERS = range(2, 5)  # on linked machines


@dataclass(frozen=True)
class Plan:
    model: Model
    match: Match
    files: tuple[File, ...]
    options: dict[str, str]
    program: str | None
    args: str
    firmware: tuple[File, ...]
    notices: tuple[str, ...]
    profile: Profile | None
    others: tuple[Candidate, ...]  # all that could start in the same folder or archive


def open_medium(path: PathLike, machine: str) -> tuple[File, ...]:
    """A further disk, cartridge or patch. An archive may hold a set of disks."""
    found = search(path, machine)
    if len(found.files) == 1:
        return (found.files[0],)
    try:
        choice = detection.choose(found, machine, None)
    except BadFile:
        if not (held := list(filter(patches.is_patch, found.files))):
            raise
        if len(held) > 1:
            names = ", ".join(file.full_path for file in held)
            raise BadFile(f"{found.name} holds several patches; unpack one of {names}") from None
        return (held[0],)
    return (choice.start.file, *choice.further_disks)


def _rest_of_set(first: Path, machine: str, notices: list[str]) -> list[File]:
    """The disks that lie beside a first one, where their names leave no doubt."""
    names, files = list(host.open_folder(first.parent).entries), list[File]()
    for name in (labelled := sets.further_disks(first.name, names)):
        try:
            found = open_medium(first.with_name(name), machine)
            match = registry.model(machine).recognise(found[0])
        except (BadFile, BadUsage) as problem:
            notices.append(f"{name} is left out of the set: {problem}")
        else:
            files += found if match is None or match.is_disk else ()
    if not labelled and (numbered := sets.further_disks(first.name, names, sets.NUMBERED)):
        notices.append(f"if {numbered[0]} is this game's next disk, name it after {first.name}")
    return files


def _unapplied_patches(found: Found) -> list[str]:
    """One that comes with its game may be optional, or applied already."""
    names = ", ".join(file.full_path for file in found.files if patches.is_patch(file))
    advice = f"to use a patch, take it out and name it after {found.name}"
    return [f"not applied: {names}; {advice}"] if names and found.is_container else []


def _firmware(path: object) -> tuple[File, ...]:
    if not isinstance(path, str | os.PathLike) or not str(path):
        raise BadUsage("firmware takes the path of a ROM file, or of a folder of them")
    files = tuple(
        file for file in search(Path(path)).files if len(file.content) <= LARGEST_FIRMWARE
    )
    if not files:
        raise BadFile(f"{path} holds no firmware; name a ROM file or a folder of them")
    return files


def make_plan(
    paths: Sequence[PathLike],
    machine: str | None = None,
    program: str | None = None,
    args: str = "",
    chosen: Mapping[str, object] | None = None,
) -> Plan:
    if not paths:
        raise BadUsage("name a file to open")
    machine = machine and registry.model(machine.lower()).name
    found = search(paths[0], machine)
    choice = detection.choose(found, machine, program)
    start, files = choice.start, [choice.start.file, *choice.further_disks]
    notices = _unapplied_patches(found) if len(paths) == 1 else []
    if len(paths) == len(files) == 1 and start.match.is_disk:
        files += _rest_of_set(Path(paths[0]), start.model.name, notices)
    for path in paths[1:]:
        for file in open_medium(path, start.model.name):
            if patches.is_patch(file):
                files[0] = patches.patched(files[0], file)
                start = replace(start, match=start.model.recognise(files[0]) or start.match)
            else:
                files.append(file)
    profile = profile_of(start.model.name, files[0])
    values = dict(profile.options) if profile else {}
    values |= {options.normal_key(key): value for key, value in (chosen or {}).items()}
    firmware = values.pop(options.FIRMWARE, None)
    notices += (notice for key, notice in start.match.doubts.items() if key not in values)
    return Plan(
        start.model,
        start.match,
        tuple(files),
        options.resolve(start.model, start.match.options, values),
        choice.program,
        args,
        () if firmware is None else _firmware(firmware),
        tuple(notices),
        profile,
        choice.others,
    )


def programs_offered(path: PathLike, machine: str | None) -> list[str]:
    """What `program` could be: the files of an archive or folder, or else those on its disk."""
    try:
        plan = make_plan([path], machine)
        beside = [other.file.full_path for other in plan.others if not other.match.is_disk]
        return beside if len(beside) > 1 else plan.model.programs_in(plan.files[0])
    except ChoiceNeeded as choice:
        return choice.choices if choice.option == "program" else []
    except (BadFile, BadUsage, OSError):
        return []  # the file has gone, or it boots in spite of a damaged directory


def is_disk_for(path: Path, running: Plan) -> bool:
    try:
        return make_plan([path], running.model.name).match.is_disk
    except (BadFile, BadUsage):
        return False


def check_linking(plan: Plan, players: object) -> None:
    if plan.model.make_disk is None:
        raise BadUsage(f"the {plan.model.title} can't be linked; leave out --players")
    if players not in PLAYERS:
        raise BadUsage(f"{players!r} machines can't be linked; use {PLAYERS[0]} to {PLAYERS[-1]}")
