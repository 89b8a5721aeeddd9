"""The command interpreter: a tiny program that asks, over and over, for one command to be run.

So it has a PSP and handles like any parent, and interrupts are served between commands.
"""

import re
from typing import TYPE_CHECKING

from machines.core.steps import RESULT, Outcome, step
from machines.formats.filesystem import FileSystemError, split, upper
from machines.pc.firmware.dos import ansi, batch, handles, keys, loader, paths, processes
from machines.pc.firmware.dos.calls import plain_call
from machines.pc.firmware.dos.commands import COMMANDS, Complaint, say
from machines.pc.firmware.dos.devices import INPUT, OUTPUT
from machines.pc.firmware.dos.errors import DosError, code_of
from machines.pc.firmware.dos.paths import Place, locate
from machines.pc.firmware.dos.state import Batch, Shell

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

LINE_CYCLES = 40_000
DEEPEST_CALL = 32
EXTENSIONS = (".COM", ".EXE", ".BAT")  # in the order that they are tried
# DOS's own commands and programs that aren't here. Any other name is a file that is missing.
LACKING = (
    *("APPEND", "ASSIGN", "ATTRIB", "BASIC", "BASICA", "CHCP", "CHKDSK", "CHOICE", "COMP", "CTTY"),
    *("DATE", "DEBUG", "DELTREE", "DIR", "DISKCOMP", "DISKCOPY", "DOSKEY", "EDIT", "EDLIN", "FC"),
    *("FIND", "FORMAT", "GRAFTABL", "GRAPHICS", "GWBASIC", "JOIN", "KEYB", "LABEL", "LH"),
    *("LOADFIX", "LOADHIGH", "MEM", "MODE", "MORE", "MOVE", "PRINT", "QBASIC", "SETVER", "SHARE"),
    *("SORT", "SUBST", "SYS", "TIME", "TREE", "VER", "VOL", "XCOPY"),
)
REDIRECTION = re.compile(r"(<|>>?)\s*([^\s<>|]*)")
PROGRAM = re.compile(r"[\s,;=]*([^\s,;=/]*)(.*)", re.DOTALL)
KEYWORD = re.compile(r"[\s,;=]*([A-Za-z]*)((?:[\s,;=/\\.+:\[\"].*)?)", re.DOTALL)


@plain_call(loader.NEXT_COMMAND)
def next_command(dos: "Dos") -> Outcome:
    """To any other program this is one of the functions that DOS has no use for."""
    if (shell := dos.state.shells.get(dos.state.psp)) is None:
        dos.frame.al = 0
        return None
    dos.machine.spend(LINE_CYCLES)
    _finish_command(dos, shell)
    if keys.is_break_pending(dos):
        return keys.raise_break()
    if (line := batch.next_line(shell)) is not None:
        shown = f"\r\n{_prompt(dos)}{line}\r\n" * (shell.echoes and not line.startswith("@"))
        return [say(shown), obey(line.lstrip("@"))]
    if shell.prompts:
        typed = keys.read_line(b"", batch.LONGEST_LINE, b"")
        return [say(f"\r\n{_prompt(dos)}"), typed, take_typed_line(RESULT)]
    # DOS's own tells its parent nothing, but the run's exit code is worth having.
    is_first = dos.psp_at(dos.state.psp).parent == dos.shell
    return processes.end(shell.error_level * is_first, processes.Ending.NORMAL)


def _prompt(dos: "Dos") -> str:
    return f"{paths.letter(dos.state.drive)}>"


def _finish_command(dos: "Dos", shell: Shell) -> None:
    if shell.has_child:
        shell.error_level, shell.has_child = dos.state.return_code & 0xFF, False
    while shell.saved_handles:
        standard, saved = shell.saved_handles.popitem()
        handles.redirect(dos, saved, standard)
        handles.close_file(dos, saved)


@step
def take_typed_line(dos: "Dos", line: bytes) -> Outcome:
    if shell := dos.state.shells.get(dos.state.psp):
        shell.batches.append(Batch(pending=[line.decode("latin-1")]))
    return say("\n")


@step
def obey(dos: "Dos", line: str) -> Outcome:
    shell = dos.state.shells.get(dos.state.psp)
    if shell is None or upper(line).split()[:1] == ["REM"]:
        return None
    try:
        return _run(dos, shell, line)
    except FileSystemError as error:
        problem = str(DosError(code_of(error.problem))).capitalize()
    except (DosError, Complaint) as error:
        problem = str(error).capitalize()
    return ansi.show_plain(f"{problem}\r\n".encode())


def _redirect(dos: "Dos", shell: Shell, sign: str, path: str) -> None:
    standard = INPUT if sign == "<" else OUTPUT
    if standard not in shell.saved_handles:
        handles.duplicate(dos, standard)
        shell.saved_handles[standard] = dos.frame.ax
    place = locate(dos, path)
    if sign == "<" or (sign == ">>" and place.files.find(place.path)):
        handles.open_file(dos, path, handles.READ if sign == "<" else handles.WRITE)
    else:
        handles.create_file(dos, path, 0)
    file = handles.file_of(dos, handle := dos.frame.ax)
    file.position = handles.size_of(dos, file) if sign == ">>" else 0
    handles.redirect(dos, handle, standard)
    handles.close_file(dos, handle)


def _run(dos: "Dos", shell: Shell, line: str) -> Outcome:
    match = KEYWORD.fullmatch(line)
    keyword, rest = (upper(match[1]), match[2]) if match else ("", "")
    if keyword == "IF":
        return _run(dos, shell, batch.chosen_by_if(dos, shell, rest))
    if "|" in line:
        dos.machine.note_unimplemented("A pipe between DOS commands")
        raise Complaint("There are no pipes")
    if keyword != "FOR" and REDIRECTION.search(line):
        for sign, path in REDIRECTION.findall(line):
            _redirect(dos, shell, sign, path)
        return _run(dos, shell, REDIRECTION.sub("", line))
    if keyword in COMMANDS:
        return COMMANDS[keyword](dos, shell, rest)
    if len(keyword) == 1 and rest.rstrip(" \t\\") == ":":
        paths.files_on(dos, drive := ord(keyword) - ord("A"))
        dos.state.drive = drive
        return None
    return _start(dos, shell, rest if keyword == "CALL" else line, returns=keyword == "CALL")


def _search(dos: "Dos", shell: Shell, name: str) -> Place | None:
    has_folder = "\\" in name or ":" in name
    folders = [] if has_folder else shell.variables.get("PATH", "").split(";")
    endings = ("",) if upper(name).endswith(EXTENSIONS) else EXTENSIONS
    for folder in ("", *(folder.rstrip("\\") + "\\" for folder in folders if folder)):
        for ending in endings:
            try:
                place = locate(dos, folder + name + ending)
                if place.is_missing_shell or place.files.find(place.path):
                    return place
            except (DosError, FileSystemError):
                break
    return None


def _report_missing(dos: "Dos", name: str) -> None:
    if (command := name.rpartition("\\")[2].partition(".")[0]) in LACKING:
        dos.machine.note_unimplemented(f"The DOS command {command}")
    elif name not in dos.state.missing_programs:
        dos.state.missing_programs.add(name)
        dos.machine.setup.notify(f"DOS can't find {name}; is a file or a disk missing?")


def _start(dos: "Dos", shell: Shell, line: str, returns: bool) -> Outcome:
    """Without CALL, a batch file takes the place of the one that names it."""
    name, tail = PROGRAM.findall(line)[0]
    if not name:
        return None
    if (place := _search(dos, shell, name)) is None:
        _report_missing(dos, re.sub("[^!-~]", "?", upper(name)))
        raise Complaint("Bad command or file name")
    if split(place.path)[1].endswith(".BAT"):
        called = batch.of(place.files.read(place.path), name, tail)
        if not returns:
            shell.batches.pop()
        if len(shell.batches) >= DEEPEST_CALL:
            raise Complaint("Batch files call each other too deeply")
        shell.batches.append(called)
        return None
    variables = "".join(f"{name}={value}\0" for name, value in shell.variables.items())
    start = processes.load_child(dos, place, variables.encode("latin-1"), tail.encode("latin-1"))
    loader.set_arguments(dos.memory, start.psp, tail.encode("latin-1"))
    shell.has_child = True
    return processes.enter(dos, start)
