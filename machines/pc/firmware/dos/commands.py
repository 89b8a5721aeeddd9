"""The command interpreter's own commands, but for those that steer a batch file.

Each takes the rest of its line. It raises DosError or Complaint to fail, and may return steps.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from machines.core.media import join
from machines.core.steps import Outcome, step
from machines.formats.filesystem import packed_name, split, unpacked_name, upper
from machines.pc.firmware.dos import ansi, clock, devices, directories, handles, keys, paths
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.paths import Place, locate
from machines.pc.firmware.dos.state import OpenFile, Shell

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

Command = Callable[["Dos", Shell, str], Outcome]
COMMANDS: dict[str, Command] = {}
MOST_VARIABLES = 200  # of a line's length each, they still fit an environment
END_OF_TEXT = bytes([keys.CTRL_Z])
SWITCH = re.compile(r"/\w")


class Complaint(Exception):
    """What the interpreter prints before it goes on with the next line."""


def command(*names: str) -> Callable[[Command], Command]:
    def declare(function: Command) -> Command:
        COMMANDS.update(dict.fromkeys(names, function))
        return function

    return declare


def words_of(text: str) -> list[str]:
    return re.findall(r"[^ \t,;=]+", text)


def _names(text: str, count: int) -> list[str]:
    if len(names := words_of(SWITCH.sub(" ", text))) != count:
        raise Complaint("Wrong number of parameters")
    return names


@step
def say(dos: "Dos", text: str) -> Outcome:
    return devices.write_output(dos, text.encode("latin-1"))


def _is_folder(place: Place) -> bool:
    entry = place.files.find(place.path)
    return entry is not None and entry.is_folder


def _inside(place: Place) -> Place:
    """A folder stands for all the files in it."""
    pattern = unpacked_name(packed_name("*.*"))
    return place.at(join(place.path, pattern)) if _is_folder(place) else place


def files_like(pattern: Place) -> list[Place]:
    folder, name = split(pattern.path)
    entries = directories.matching(pattern.files, folder, packed_name(name), 0)
    return [pattern.at(join(folder, entry.name)) for entry in entries]


def _existing(pattern: Place) -> list[Place]:
    if not (places := files_like(pattern)):
        raise DosError(Code.FILE_NOT_FOUND)
    return places


def _named_after(pattern: str, source: Place) -> str:
    """Wildcards in a new name take the old name's characters."""
    folder, name = split(pattern)
    pairs = zip(packed_name(name), packed_name(split(source.path)[1]), strict=True)
    return join(folder, unpacked_name(bytes(old if new == ord("?") else new for new, old in pairs)))


@command("REM", "BREAK", "VERIFY", "PROMPT")
def ignore(dos: "Dos", shell: Shell, text: str) -> None:
    """A remark, or a setting that changes nothing that a program does."""


@command("ECHO")
def echo(dos: "Dos", shell: Shell, text: str) -> Outcome:
    if upper(text.strip()) in ("ON", "OFF"):
        shell.echoes = upper(text.strip()) == "ON"
        return None
    return say(
        (text[1:] if text.strip() else f"ECHO is {'on' if shell.echoes else 'off'}") + "\r\n"
    )


@command("CLS")
def clear_screen(dos: "Dos", shell: Shell, text: str) -> Outcome:
    return ansi.obey("J", (2,))


@command("PAUSE")
def pause(dos: "Dos", shell: Shell, text: str) -> Outcome:
    return [say("Press a key to go on . . . "), keys.read_character(True), _after_pause()]


@step
def _after_pause(dos: "Dos") -> Outcome:
    dos.state.console.second_code = None
    return say("\r\n")


@command("SET")
def set_variable(dos: "Dos", shell: Shell, text: str) -> Outcome:
    name, equals, value = text.lstrip().partition("=")
    if not text.strip():
        return say("".join(f"{name}={value}\r\n" for name, value in shell.variables.items()))
    if not (name and equals):
        raise Complaint("Syntax error")
    shell.variables.pop(upper(name), None)
    if value and len(shell.variables) >= MOST_VARIABLES:
        raise Complaint("Out of environment space")
    if value:
        shell.variables[upper(name)] = value
    return None


@command("PATH")
def set_path(dos: "Dos", shell: Shell, text: str) -> Outcome:
    if folders := text.strip(" \t="):
        return set_variable(dos, shell, f"PATH={upper(folders).strip(';')}")
    return say(f"PATH={shell.variables.get('PATH', '')}\r\n")


@command("CD", "CHDIR")
def change_directory(dos: "Dos", shell: Shell, text: str) -> Outcome:
    if re.fullmatch("(.:)?", path := text.strip()):
        return say(f"{locate(dos, path)}\r\n")
    directories.change_directory(dos, path)
    return None


@command("MD", "MKDIR")
def make_directory(dos: "Dos", shell: Shell, text: str) -> None:
    directories.make_directory(dos, *_names(text, 1))


@command("RD", "RMDIR")
def remove_directory(dos: "Dos", shell: Shell, text: str) -> None:
    directories.remove_directory(dos, *_names(text, 1))


@command("TYPE")
def type_file(dos: "Dos", shell: Shell, text: str) -> Outcome:
    place = locate(dos, *_names(text, 1))
    content = b"" if place.device else place.files.read(place.path)
    return devices.write_output(dos, content.partition(END_OF_TEXT)[0])


@command("DEL", "ERASE")
def delete(dos: "Dos", shell: Shell, text: str) -> None:
    for place in _existing(_inside(locate(dos, *_names(text, 1)))):
        directories.delete_file(dos, str(place))


@command("REN", "RENAME")
def rename(dos: "Dos", shell: Shell, text: str) -> None:
    old, new = _names(text, 2)
    pattern = split(locate(dos, new).path)[1]
    for place in _existing(locate(dos, old)):
        place.files.rename(place.path, _named_after(join(split(place.path)[0], pattern), place))


def _store(dos: "Dos", place: Place, content: bytes) -> Outcome:
    if place.device:
        return handles.write_to(dos, OpenFile(place.device), content.partition(END_OF_TEXT)[0])
    handles.check_writable(place)
    place.files.create(place.path, stamp=clock.stamp(dos))
    return handles.write_to(dos, OpenFile(place.path, place.drive), content)


def _contents(dos: "Dos", name: str) -> list[tuple[Place, bytes]]:
    pattern = locate(dos, name)
    if pattern.device == paths.CONSOLE:
        dos.machine.note_unimplemented("COPY from the console")
        raise Complaint("Can't copy from the console")
    if pattern.device:
        return [(pattern, b"")]
    return [(place, place.files.read(place.path)) for place in _existing(_inside(pattern))]


@command("COPY")
def copy(dos: "Dos", shell: Shell, text: str) -> Outcome:
    """Files that are joined into one end at Ctrl-Z, unless /B is given."""
    names = words_of(re.sub(r"\s*\+\s*", "+", SWITCH.sub(" ", text)))
    if len(names) not in (1, 2):
        raise Complaint("Wrong number of parameters")
    sources = [found for name in names[0].split("+") for found in _contents(dos, name)]
    target = _inside(locate(dos, names[1] if len(names) > 1 else ""))
    if "+" in names[0] or (len(sources) > 1 and "?" not in target.path):
        is_binary = "/B" in upper(text)
        parts = (part if is_binary else part.partition(END_OF_TEXT)[0] for _, part in sources)
        sources = [(sources[0][0], b"".join(parts))]
    shown = [
        _store(dos, target.at(_named_after(target.path, place)), content)
        for place, content in sources
    ]
    return [*filter(None, shown), say(f"{len(sources):9} file(s) copied\r\n")]
