"""The options that `play`, `run` and `debug` share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from emu import options
from machines import registry
from machines.core.errors import BadUsage

if TYPE_CHECKING:
    from emu.launch import Launch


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
    parser.add_argument("--replay", metavar="F", type=Path, help="play recorded input")
    parser.add_argument("--record", metavar="F", type=Path, help="record the input")
    parser.add_argument(
        "--players", metavar="N", type=int, default=1, help="N linked PCs on one shared disk"
    )


def chosen_options(arguments: argparse.Namespace) -> dict[str, str]:
    chosen = {}
    for setting in arguments.set:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadUsage(f"--set takes KEY=VALUE, not {setting!r}")
        chosen[options.normal_key(key)] = value
    return chosen


def launch_of(arguments: argparse.Namespace, write: str = "discard") -> "Launch":
    from emu.launch import Launch  # `emu info` starts sooner without

    if arguments.record and any(is_same_file(arguments.record, file) for file in arguments.files):
        raise BadUsage(f"--record would overwrite {arguments.record}; name another file")
    if arguments.players != 1 and (arguments.state or arguments.replay or arguments.record):
        raise BadUsage("a state or a replay is of one machine; leave out --players")
    # A replay starts from the disks as they were when it was made, and mustn't replace saves.
    chosen = {"write": "discard" if arguments.replay else write} | chosen_options(arguments)
    return Launch(
        tuple(arguments.files),
        arguments.machine,
        arguments.program,
        arguments.args,
        chosen,
        arguments.state,
        arguments.replay,
        arguments.record,
        arguments.players,
    )


def is_same_file(path: Path, name: str) -> bool:
    return path.exists() and Path(name).exists() and path.samefile(name)
