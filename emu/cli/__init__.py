"""The `emu` command. Each subcommand is a module with `declare(parser)` and `main(arguments)`."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from emu.cli.status import Status
from machines.core.errors import BadUsage, Error, Fault

COMMANDS = {
    "play": "play in a window (the default); with no file, choose from the library",
    "run": "run headless, as fast as possible",
    "debug": "debug at a console, from a script, or with gdb",
    "test": "run a suite of test ROMs",
    "info": "say what a file is, what is inside it and how it would be run",
    "bench": "measure speed in multiples of real time",
    "diff": "name the fields in which two states differ",
    "saves": "say where a game's saves are, or export its changed disk",
    "compile": "compile machines ahead of time",
}
# Their text may begin with a dash, as in `--args -v`, which argparse would take for an option.
TEXT_OPTIONS = ("--args", "--until-text")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadUsage(f"{message}; see {self.prog} --help")


def _overview() -> str:
    commands = "\n".join(f"  {name:<9}{job}" for name, job in COMMANDS.items())
    return (
        "usage: emu [COMMAND] FILE... [OPTION...]\n\n"
        "MSX2, 8088 PC, Apple IIGS and Amiga 500 emulators. FILE is a cartridge, disk image,\n"
        "program, archive, folder or bundled game; its content decides the machine.\n\n"
        f"commands:\n{commands}\n\n`emu COMMAND --help` lists a command's options."
    )


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("retroemu")
    except metadata.PackageNotFoundError:
        return "(a checkout that isn't installed)"


def _refuse_mistyped_command(word: str) -> None:
    """It would be taken for a file to play."""
    if word.isalpha() and not os.path.lexists(word):
        import difflib

        for name in difflib.get_close_matches(word.lower(), [*COMMANDS, "--help"], 1, 0.75):
            raise BadUsage(f"there is no command or file {word!r}; try emu {name}")


def _with_texts_attached(words: list[str]) -> list[str]:
    attached: list[str] = []
    for word in words:
        if attached and attached[-1] in TEXT_OPTIONS:
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _dispatch(words: list[str]) -> int:
    if words[:1] in (["-h"], ["--help"]):
        print(_overview())
        return Status.OK
    if words[:1] == ["--version"]:
        print("retroemu", _version())
        return Status.OK
    if words and words[0] not in COMMANDS:
        _refuse_mistyped_command(words[0])
    name = words.pop(0) if words and words[0] in COMMANDS else "play"
    command = importlib.import_module(f"emu.cli.{name}")
    parser = _Parser(prog=f"emu {name}", description=COMMANDS[name], allow_abbrev=False)
    command.declare(parser)
    return int(command.main(parser.parse_intermixed_args(_with_texts_attached(words))))


def main(arguments: Sequence[str] | None = None) -> int:
    # numpy's linear algebra would start a thread for each core, which nothing here uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.OK
    except (Error, OSError) as error:
        from emu.messages import notify

        notify(str(error))
        for note in getattr(error, "__notes__", ()):
            print(note, file=sys.stderr)
        return Status.FAULT if isinstance(error, Fault) else Status.BAD_USAGE
    except KeyboardInterrupt:
        return Status.INTERRUPTED
