"""`emu compile`: fill the cache ahead of time."""

import argparse

from emu import messages
from emu.cli.status import Status
from machines import registry
from machines.core import sound
from machines.core.errors import BadUsage


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machines", metavar="MACHINE", nargs="*", help="all of them by default")
    parser.epilog = "The code goes into the folder EMU_CACHE if that is set."


def main(arguments: argparse.Namespace) -> Status:
    from machines.core.compiler import cache, loader

    models = [registry.model(name.lower()) for name in arguments.machines or registry.NAMES]
    folder = cache.usual_folder()
    if not cache.is_writable(folder):
        raise BadUsage(f"{folder} can't be written; set EMU_CACHE to another folder")
    for model in models:
        loader.load([*model.compiled_modules, sound.__name__], messages.compiling(model))
        messages.notify(f"The {model.title} is ready in {folder}")
    return Status.OK
