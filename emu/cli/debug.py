"""`emu debug`: the console, a script, or gdb."""

import argparse
import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from emu.cli import opening
from emu.cli.status import Status
from emu.files import host
from machines.core.errors import BadUsage

if TYPE_CHECKING:
    from emu.session import Session
    from emu.window.app import App


def declare(parser: argparse.ArgumentParser) -> None:
    opening.declare(parser)
    parser.add_argument("--script", metavar="F", type=Path, help="run these commands first")
    parser.add_argument(
        "--symbols", metavar="F", type=Path, action="append", default=[], help="load a symbol file"
    )
    parser.add_argument("--window", action="store_true", help="show the machine, at its own pace")
    parser.add_argument("--gdb", metavar="PORT", type=int, help="serve gdb on this loopback port")


def debug(
    session: "Session",
    app: "App | None" = None,
    symbols: list[Path] | None = None,
    script: Path | None = None,
    port: int | None = None,
) -> Status:
    from emu.debugger import debugger_of, gdb
    from emu.debugger.console import Console

    debugger = debugger_of(session)
    for path in symbols or ():
        debugger.load_symbols(path)
    shell = debugger._shell
    with contextlib.ExitStack() as attached:
        console = attached.enter_context(contextlib.closing(Console(shell)))
        if app:
            from emu.window.debugging import Attachment

            console.idle = attached.enter_context(contextlib.closing(Attachment(app, shell))).idle
        if script:
            console.run_script(host.read_text(script), str(script))
        if port is not None:
            gdb.serve(shell, port, console.idle)
        elif not script or sys.stdin.isatty():
            console.read_commands()
    return Status.OK


def main(arguments: argparse.Namespace) -> Status:
    launch = opening.launch_of(arguments)
    plan = launch.plan()
    if launch.players != 1 and not arguments.window:
        raise BadUsage("linked machines are debugged in their window; add --window")
    wishes = arguments.symbols, arguments.script, arguments.gdb
    if arguments.window:
        from emu.window.app import App

        with contextlib.closing(App()) as app:
            app.start(launch)
            while app.is_open and app.menu and not app.player:  # it asks which program
                app.step()
            return debug(app.player.game.session, app, *wishes) if app.player else Status.OK
    from emu.session import Session

    with contextlib.closing(Session(plan)) as session:
        launch.prepare(session)
        return debug(session, None, *wishes)
