"""The shell: scripts, and command lines with their redirections."""

import contextlib
import re

from machines.amiga import programs
from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import D1, D2, D3, DOS, trap
from machines.amiga.firmware.dos import commands, files, loader, locks, names, processes
from machines.amiga.firmware.dos.errors import FAILURES, problem_of, process_of
from machines.amiga.firmware.dos.structures import BCPL, TRUE, DosError, Mode, Problem, ReturnCode
from machines.amiga.firmware.exec import allocation, tasks
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.state import OpenFile, Place
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.amiga.firmware.utility import tags_at
from machines.core.errors import Fault
from machines.core.steps import RESULT, Outcome, step
from machines.formats import hunk

WORD = re.compile(r'(?:(>>|[<>])\s*)?("(?:\*.|[^"*])*"?|[^\s;"][^\s;]*)|;.*')
ESCAPES = {"n": "\n", "e": "\x1b"}
LINE_CYCLES = 20_000
SYS_INPUT, SYS_OUTPUT, SYS_ASYNCH = 0x80000021, 0x80000022, 0x80000023
# A command that isn't there doesn't end a script: it may be one of Commodore's that we lack.
UNKNOWN = 1 << 32


def unquoted(word: str) -> str:
    if not word.startswith('"'):
        return word
    return re.sub(r"\*(.)", lambda m: ESCAPES.get(m[1].lower(), m[1]), word[1:].removesuffix('"'))


def split(line: str) -> tuple[list[str], dict[str, str]]:
    """The words as they are written, and the file for each redirection."""
    words: list[str] = []
    redirections = {}
    for match in WORD.finditer(line):
        if match[1] and words:
            redirections[match[1]] = unquoted(match[2])
        elif match[2]:
            words.append(match[2])
    return words, redirections


def lines_of(content: bytes) -> tuple[str, ...]:
    return tuple(line.strip(" \t\r\0") for line in content.decode("latin-1").split("\n"))


def command_name(line: str) -> str:
    words = split(line)[0]
    return re.split("[:/]", unquoted(words[0]))[-1].lower() if words else ""


# Scripts


@step
def run_script(system: System, lines: tuple[str, ...], index: int, code: int) -> Outcome:
    """`code` is that of the line before."""
    cli = process_of(system).cli
    cli.return_code = ReturnCode.ERROR if code == UNKNOWN else code
    if code != UNKNOWN and code >= cli.fail_level:
        return code
    while index < len(lines) and (onward := _flow(system, lines, index)) is not None:
        if onward <= index:  # a loop, which must let time pass
            return [flow.call(system.rom["nothing"]), run_script(lines, onward, cli.return_code)]
        index = onward
    if index >= len(lines):
        return cli.return_code
    return [run_line(lines[index]), run_script(lines, index + 1, RESULT)]


def _flow(system: System, lines: tuple[str, ...], index: int) -> int | None:
    """The line to go on at, if this one does no more than steer."""
    name, words = command_name(lines[index]), [unquoted(w) for w in split(lines[index])[0][1:]]
    if name in ("", "endif", "lab", "endskip") or lines[index].startswith("."):
        return index + 1
    if name == "if":
        return index + 1 if _holds(system, words) else _end_of_branch(lines, index)
    if name == "else":
        return _end_of_branch(lines, index)
    if name == "skip":
        wanted = ["lab", *(word.lower() for word in words[:1])]
        order = [*range(index, len(lines)), *range(index)]
        found = (
            n for n in order if [command_name(lines[n]), *lines[n].lower().split()[1:2]] == wanted
        )
        return next(found, len(lines))
    return len(lines) if name in ("quit", "endcli", "endshell") else None


def _end_of_branch(lines: tuple[str, ...], start: int) -> int:
    depth = 1
    for index in range(start + 1, len(lines)):
        name = command_name(lines[index])
        depth += (name == "if") - (name == "endif")
        if depth == 0 or (depth == 1 and name == "else"):
            return index + 1
    return len(lines)


def _holds(system: System, words: list[str]) -> bool:
    match [word.lower() for word in words]:
        case ["not", *_]:
            return not _holds(system, words[1:])
        case ["exists", *_] if words[1:]:
            return names.found(system, words[1]) is not None
        case ["warn" | "error" | "fail" as level, *_]:
            return process_of(system).cli.return_code >= ReturnCode[level.upper()]
        case [left, "eq", right, *_]:
            return left == right
    return False


# Command lines


@step
def run_line(system: System, line: str) -> Outcome:
    (words, redirections), process = split(line), process_of(system)
    system.spend(LINE_CYCLES)
    if not words:
        return ReturnCode.OK
    if command_name(line) in ("run", "runback"):
        return spawn(system, " ".join(words[1:]), is_quiet=">" in redirections)
    restore = end_redirection(RESULT, process.input, process.output)
    try:
        _redirect(system, redirections)
        outcome = _start(system, words)
    except DosError as error:
        files.say(system, f"{unquoted(words[0])}: {error.problem.text}\n")
        outcome = UNKNOWN
    return [*(outcome if isinstance(outcome, list) else [flow.give(outcome)]), restore]


def _redirect(system: System, redirections: dict[str, str]) -> None:
    process = process_of(system)
    if "<" in redirections:
        process.input = files.Open(system, redirections["<"], Mode.OLDFILE)
    if ">" in redirections:
        process.output = files.Open(system, redirections[">"], Mode.NEWFILE)
    elif ">>" in redirections:
        process.output = files.Open(system, redirections[">>"], Mode.READWRITE)
        files.Seek(system, process.output, 0, files.FROM_END)


@step
def end_redirection(system: System, code: int, old_input: int, old_output: int) -> int:
    process = process_of(system)
    for handle in {process.input, process.output} - {old_input, old_output}:
        with contextlib.suppress(*FAILURES):
            files.Close(system, handle)
    process.set(input=old_input, output=old_output)
    return code


def _start(system: System, words: list[str]) -> Outcome:
    name, arguments = command_name(words[0]), [unquoted(word) for word in words[1:]]
    if name == "execute" and arguments:
        return [run_script(lines_of(names.content_of(system, arguments[0])), 0, 0)]
    if command := commands.COMMANDS.get(re.sub(r"(?<=^setpatch).*", "", name)):
        try:
            return command(system, arguments)
        except FAILURES as error:
            files.say(system, f"{name}: {problem_of(system, error).text}\n")
            return ReturnCode.WARN
    place = _find(system, unquoted(words[0]))
    if not (content := names.content_at(system, place)).startswith(hunk.SIGNATURE):
        if b"\0" in content:
            raise DosError(Problem.FILE_NOT_OBJECT)
        return [run_script(lines_of(content), 0, 0)]
    return run_program(system, place, unquoted(words[0]), " ".join(words[1:]))


def _find(system: System, name: str) -> Place:
    folders = [""] if ":" in name else ["", *system.data.dos.search_path, "C:"]
    for folder in folders:
        if (found := names.found(system, folder + name)) and not found[1].is_folder:
            return found[0]
    raise DosError(Problem.OBJECT_NOT_FOUND)


def run_program(system: System, place: Place, name: str, arguments: str) -> Outcome:
    process, dos = process_of(system), system.data.dos
    cli = process.cli
    try:
        segments = loader.load(system, place)
    except DosError as error:
        if error.problem == Problem.NO_FREE_STORE:
            raise Fault(f"{name} doesn't fit in memory; try --set fast=4096") from None
        raise
    dos.has_run_program |= programs.standing(place.path, False) > programs.Standing.SUPPORT
    system.data.sections = [link + loader.LINK for link in loader.links_of(system, segments)]
    line = allocation.new_string(system, arguments + "\n")
    finish = program_ended(RESULT, line, cli.module, process.home)
    cli.module = segments
    process.home = locks.new_lock(system, Place(place.volume, place.path.rpartition("/")[0]))
    system.set_counted_string(cli.command_name << BCPL, name, processes.NAME_ROOM)
    stack, length = 4 * cli.stack_longs, len(encoded(arguments)) + 1
    return [*processes.RunCommand(system, segments, stack, line, length), finish]


@step
def program_ended(system: System, code: int, line: int, module: int, home: int) -> int:
    process = process_of(system)
    loader.UnLoadSeg(system, process.cli.module)  # one that has detached itself cleared this
    allocation.FreeVec(system, line)
    process.cli.module, process.home = module, home
    return code


def spawn(system: System, line: str, is_quiet: bool) -> int:
    """Run a command line in a process of its own."""
    parent, dos = process_of(system), system.data.dos
    child = processes.new_process(system, "Background CLI", parent.priority, 0)
    child.set(
        folder=locks.DupLock(system, parent.folder), input=files.new_handle(system, OpenFile())
    )
    child.output = files.new_handle(system, OpenFile(console=0 if is_quiet else dos.console))
    processes.give_cli(system, child)
    child.cli.background = TRUE
    dos.jobs[int(child)] = run_line(line)
    tasks.AddTask(system, child, system.rom.gate(Trap.RUN_SHELL), 0)
    return ReturnCode.OK


@trap(Trap.RUN_SHELL)
def run_job(system: System) -> Outcome:
    return system.data.dos.jobs.pop(system.task, None)


def _run_lines(system: System, text: str, source: int, target: int) -> Outcome:
    process = process_of(system)
    if not process.cli:
        processes.give_cli(system, process)
    leave = leave_command(RESULT, process.input, process.output, process.folder)
    process.set(input=source or process.input, output=target or process.output)
    process.folder = locks.DupLock(system, process.folder)
    return [run_script(lines_of(encoded(text)), 0, 0), leave]


@step
def leave_command(system: System, code: int, source: int, target: int, folder: int) -> int:
    process = process_of(system)
    locks.UnLock(system, process.folder)
    process.set(input=source, output=target, folder=folder)
    return code


@DOS.call(-222)
def Execute(system: System, command: D1[str], source: D2[int], target: D3[int]) -> Outcome:
    file = system.data.dos.files.get(source)
    if file and file.place:  # further commands
        command += "\n" + bytes(files.content_of(system, file)[file.position :]).decode("latin-1")
    return [*_run_lines(system, command, 0, target), flow.give(TRUE)]


@DOS.call(-606)
def SystemTagList(system: System, command: D1[str], tag_list: D2[int]) -> Outcome:
    tags = tags_at(system, tag_list)
    if tags.get(SYS_ASYNCH):
        return spawn(system, command, is_quiet=False)
    return _run_lines(system, command, tags.get(SYS_INPUT, 0), tags.get(SYS_OUTPUT, 0))
