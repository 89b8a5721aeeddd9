"""Works out which machine runs what was found, and which file it starts."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from emu.files import foreign, sets
from emu.files.search import Found
from machines import registry
from machines.core.errors import BadFile, BadUsage, ChoiceNeeded
from machines.core.files import File
from machines.core.model import Confidence, Match, Model

# Programs that come beside a game and aren't it.
ACCESSORY = re.compile(r"(un)?install.*|setup.*|config.*|read.?me.*|help.*|order|catalog")


@dataclass(frozen=True)
class Candidate:
    file: File
    model: Model
    match: Match


@dataclass(frozen=True)
class Choice:
    start: Candidate
    further_disks: tuple[File, ...] = ()
    program: str | None = None  # left for the machine to find inside the file
    others: tuple[Candidate, ...] = ()


def _stem(name: str) -> str:
    return name.lower().split(".")[0]


def _best(candidates: list[Candidate]) -> list[Candidate]:
    highest = max(candidate.match.confidence for candidate in candidates)
    return [candidate for candidate in candidates if candidate.match.confidence == highest]


def _candidates(file: File, machine: str | None) -> list[Candidate]:
    """The machines with the best claim to a file. Raises BadFile where it can't run on any."""
    candidates, refusals = [], []
    for model in map(registry.model, [machine] if machine else registry.NAMES):
        try:
            if match := model.recognise(file):
                candidates.append(Candidate(file, model, match))
        except BadFile as refusal:
            refusals.append(refusal)
    confidence = max((candidate.match.confidence for candidate in candidates), default=0)
    if confidence < Confidence.CERTAIN and (name := foreign.name_of(file.content)):
        raise BadFile(f"{file.name} is {name}; these machines can't run it")
    if confidence < Confidence.LIKELY:
        if refusals:
            raise refusals[0]
        if foreign.is_text(file.content):
            return []
    return _best(candidates) if candidates else []


def _unknown(name: str, problem: str) -> BadFile:
    titles = ", ".join(registry.model(machine).title for machine in registry.NAMES)
    return BadFile(f"{name} {problem} for any of {titles}; if it is one, add --machine")


def _choose_single(file: File, machine: str | None, program: str | None) -> Choice:
    candidates = _candidates(file, machine)
    if len(candidates) > 1:
        names = [candidate.model.name for candidate in candidates]
        raise ChoiceNeeded(f"{file.name} could be for more than one machine", "machine", names)
    if candidates:
        return Choice(candidates[0], program=program)
    if foreign.is_text(file.content):
        raise BadFile(f"{file.name} is a text file; open a cartridge, disk or program")
    if machine is None:
        raise _unknown(file.name, "isn't recognised as a cartridge, disk or program")
    match = Match("unknown", Confidence.POSSIBLE, "The machine was chosen by the user.")
    return Choice(Candidate(file, registry.model(machine), match), program=program)


def _is_named(file: File, program: str) -> bool:
    wanted, path = program.lower().replace("\\", "/"), PurePosixPath("/" + file.path.lower())
    spellings = (str(path), str(path.with_suffix("")), str(path).split("#")[0])
    return any(spelling.endswith("/" + wanted.lstrip("/")) for spelling in spellings)


def _in_natural_order(candidate: Candidate) -> list[str]:
    return [part.zfill(12) for part in re.split(r"(\d+)", candidate.file.path.lower())]


def _obvious(candidates: list[Candidate], container: str) -> list[Candidate]:
    named_alike = [c for c in candidates if _stem(c.file.name) == _stem(container)]
    main = [c for c in candidates if not ACCESSORY.fullmatch(_stem(c.file.name))]
    return _best(named_alike or main or candidates)


def _disks(
    best: Candidate, candidates: list[Candidate], files: list[File]
) -> tuple[Candidate, tuple[File, ...]]:
    """A numbered set starts with its first, and its data disks needn't look like anything."""
    disks = [c for c in candidates if c.match.is_disk and c.model is best.model]
    disks.sort(key=_in_natural_order)
    by_path = {file.path: file for file in files}
    for first in disks:
        following = [
            by_path[p] for p in sets.further_disks(first.file.path, by_path, sets.NUMBERED)
        ]
        if following and best.file in (first.file, *following):
            size, known = len(first.file.content), [c.file for c in disks]
            further = [f for f in following if f in known or len(f.content) == size]
            return first, (*further, *(f for f in known if f not in (first.file, *further)))
    return best, tuple(c.file for c in disks if c is not best)


def _choose_member(found: Found, machine: str | None, program: str | None) -> Choice:
    named = [file for file in found.files if program and _is_named(file, program)]
    candidates, refusals = [], list(found.damage)
    for file in named or found.files:
        try:
            candidates += _candidates(file, machine)
        except BadFile as refusal:
            refusals.append(refusal)
    if not candidates:
        if len(named or found.files) == 1 and not found.damage:
            return _choose_single((named or found.files)[0], machine, None if named else program)
        raise (
            refusals[0] if refusals else _unknown(found.name, "holds no cartridge, disk or program")
        )
    plausible = [c for c in candidates if c.match.confidence > Confidence.POSSIBLE] or candidates
    best = sorted(_best(candidates), key=_in_natural_order)
    if all(c.match.is_disk and c.model is best[0].model for c in best):
        start, further = _disks(best[0], candidates, found.files)
        return Choice(start, further, None if named else program, tuple(plausible))
    paths = list(dict.fromkeys(candidate.file.path for candidate in plausible))
    if program and not named and len(paths) > 1:
        raise BadUsage(f"{found.name} has no program {program}; it has {', '.join(paths)}")
    chosen = _obvious(plausible, found.name)
    if len({candidate.file.path for candidate in chosen}) > 1:
        raise ChoiceNeeded(f"{found.name} holds several programs", "program", paths)
    single = _choose_single(chosen[0].file, machine, None if named else program)
    return Choice(single.start, (), single.program, tuple(plausible))


def choose(found: Found, machine: str | None, program: str | None) -> Choice:
    if found.is_container:
        return _choose_member(found, machine, program)
    return _choose_single(found.files[0], machine, program)
