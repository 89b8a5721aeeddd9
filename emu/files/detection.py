"""Works out which machine runs what was found, and which file it starts."""

import re
from dataclasses import dataclass

from emu.files import foreign, sets
from emu.files.search import Found
from machines import registry
from machines.core import programs
from machines.core.errors import BadFile, ChoiceNeeded
from machines.core.files import File
from machines.core.model import Confidence, Match, Model

# How collections mark an alternative, bad or oversized dump.
SPARE_DUMP = re.compile(r" ?\[[abo]\d*( [^\]]*)?\]")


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
            is_named = file.name in str(refusal)
            refusals.append(refusal if is_named else BadFile(f"{file.name}: {refusal}"))
    confidence = max((candidate.match.confidence for candidate in candidates), default=0)
    if confidence < Confidence.CERTAIN and (problem := foreign.problem_of(file.content)):
        raise BadFile(f"{file.name} is {problem}")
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


def _in_natural_order(candidate: Candidate) -> list[str]:
    parts = re.split(r"(\d+)", candidate.file.full_path.lower())
    return [part.zfill(12) if part.isdigit() else part for part in parts]


def _paths(candidates: list[Candidate]) -> list[str]:
    return list(dict.fromkeys(candidate.file.full_path for candidate in candidates))


def _at(candidates: list[Candidate], paths: list[str]) -> list[Candidate]:
    wanted = set(paths)
    return [candidate for candidate in candidates if candidate.file.full_path in wanted]


def _without_spare_dumps(candidates: list[Candidate]) -> list[Candidate]:
    good = {path for path in _paths(candidates) if not SPARE_DUMP.search(path)}
    kept = [p for p in _paths(candidates) if p in good or SPARE_DUMP.sub("", p) not in good]
    return _at(candidates, kept)


def _disks(
    best: Candidate, candidates: list[Candidate], files: list[File]
) -> tuple[Candidate, tuple[File, ...]]:
    """A numbered set starts with its first, and its data disks needn't look like anything."""
    disks = [c for c in candidates if c.match.is_disk and c.model is best.model]
    disks.sort(key=_in_natural_order)
    by_path = {file.full_path: file for file in files}
    for first in disks:
        following = [
            by_path[p] for p in sets.further_disks(first.file.full_path, by_path, sets.NUMBERED)
        ]
        if following and best.file in (first.file, *following):
            size, known = len(first.file.content), [c.file for c in disks]
            further = [f for f in following if f in known or len(f.content) == size]
            return first, (*further, *(f for f in known if f not in (first.file, *further)))
    return best, tuple(c.file for c in disks if c is not best)


def _choose_member(found: Found, machine: str | None, program: str | None) -> Choice:
    named = [file for file in found.files if program and programs.is_named(file.full_path, program)]
    candidates, refusals = [], list(found.damage)
    for file in named or found.files:
        try:
            candidates += _candidates(file, machine)
        except BadFile as refusal:
            refusals += [] if foreign.is_document(file.content) else [refusal]
    if not candidates:
        if len(named or found.files) == 1 and not found.damage:
            return _choose_single((named or found.files)[0], machine, None if named else program)
        raise (
            refusals[0] if refusals else _unknown(found.name, "holds no cartridge, disk or program")
        )
    if program and named:
        candidates = _at(candidates, programs.named(_paths(candidates), program))
    candidates = _without_spare_dumps(candidates)
    plausible = [c for c in candidates if c.match.confidence > Confidence.POSSIBLE] or candidates
    best = sorted(_best(candidates), key=_in_natural_order)
    if all(c.match.is_disk and c.model is best[0].model for c in best):
        start, further = _disks(best[0], candidates, found.files)
        return Choice(start, further, None if named else program, tuple(plausible))
    paths = _paths(plausible)
    if program and not named and len(paths) > 1:
        raise programs.absent(found.name, program, paths)
    chosen = _best(_at(plausible, programs.likeliest(paths, found.name)))
    programs.only(found.name, _paths(chosen), paths)
    single = _choose_single(chosen[0].file, machine, None if named else program)
    return Choice(single.start, (), single.program, tuple(plausible))


def choose(found: Found, machine: str | None, program: str | None) -> Choice:
    if found.is_container:
        return _choose_member(found, machine, program)
    return _choose_single(found.files[0], machine, program)
