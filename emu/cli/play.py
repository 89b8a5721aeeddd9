"""`emu play`: in a window."""

import argparse
import contextlib

from emu.cli import opening
from emu.cli.status import Status
from machines.core.errors import ChoiceNeeded


def declare(parser: argparse.ArgumentParser) -> None:
    opening.declare(parser, files="*")


def main(arguments: argparse.Namespace) -> Status:
    launch = opening.launch_of(arguments, write="overlay")
    if launch.files:
        with contextlib.suppress(ChoiceNeeded):  # the window asks
            launch.plan()  # a bad file is refused before any window opens
    from emu.window.app import App

    with contextlib.closing(App()) as app:
        if launch.files:
            app.start(launch)
        while app.is_open:
            app.step()
            if app.wants_debugger and app.player:
                from emu.cli.debug import debug

                debug(app.player.game.session, app)
        has_fault = app.player and app.player.game.session.machine.status.fault
    return Status.FAULT if has_fault else Status.OK
