"""The options that `play`, `run` and `debug` share."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from emu import options
from emu.files import host
from emu.plan import Plan, make_plan
from machines import registry
from machines.core.errors import BadFile, BadUsage, Error
from machines.core.files import LARGEST_ARCHIVE

if TYPE_CHECKING:
    from emu.session import Session


def declare_detection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--machine", type=str.lower, choices=registry.NAMES, help="overrule detection"
    )
    parser.add_argument("--program", metavar="NAME", help="which program of a container to start")
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="a machine option, such as firmware=PATH; `emu info FILE` lists them",
    )


def declare(parser: argparse.ArgumentParser, files: str = "+") -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs=files, help="what to start, then further disks or a patch"
    )
    declare_detection(parser)
    parser.add_argument("--args", metavar="TEXT", default="", help="the program's command line")
    parser.add_argument("--state", metavar="F", type=Path, help="start from a saved state")


def arguments_for(
    files: Sequence[str],
    machine: str | None = None,
    program: str | None = None,
    args: str = "",
    settings: Sequence[str] = (),
) -> argparse.Namespace:
    """As if from a command line that gave only these."""
    parser = argparse.ArgumentParser()
    declare(parser, files="*")
    given = {"machine": machine, "program": program, "args": args, "set": list(settings)}
    return argparse.Namespace(**vars(parser.parse_args([])) | given | {"files": list(files)})


def is_disk_for(path: Path, running: Plan) -> bool:
    try:
        return make_plan([path], running.model.name).match.is_disk
    except Error:
        return False


def chosen_options(arguments: argparse.Namespace) -> dict[str, str]:
    chosen = {}
    for setting in arguments.set:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadUsage(f"--set takes KEY=VALUE, not {setting!r}")
        chosen[options.normal_key(key)] = value
    return chosen


def plan_of(arguments: argparse.Namespace, write: str = "discard") -> Plan:
    """A state supplies the machine, program and options that it was saved with."""
    machine, program, chosen = arguments.machine, arguments.program, {"write": write}
    if arguments.state:
        from emu import states

        try:
            saved = states.parse(host.read_bytes(arguments.state, LARGEST_ARCHIVE)).manifest
        except BadFile as error:
            raise _about(arguments.state, error) from None
        program = program or (str(saved["program"]) if saved.get("program") else None)
        machine = machine or saved["machine"]
        chosen |= saved["options"]
    chosen |= chosen_options(arguments)
    return make_plan(arguments.files, machine, program, arguments.args, chosen)


def prepare(session: "Session", arguments: argparse.Namespace) -> None:
    """Bring a new session to where the options say that it starts."""
    if arguments.state:
        from emu import states

        try:
            states.load(session, host.read_bytes(arguments.state, LARGEST_ARCHIVE))
        except BadFile as error:
            raise _about(arguments.state, error) from None


def _about(path: Path, error: BadFile) -> BadFile:
    return error if str(error).startswith(str(path)) else BadFile(f"{path}: {error}")
