"""What the user is told, on standard error."""

import sys
from collections.abc import Callable

from machines.core.model import Model


def printable(text: str, keep: str = "") -> str:
    """Names and guest text must not steer the terminal."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def notify(message: str) -> None:
    print(f"emu: {printable(message)}", file=sys.stderr, flush=True)


def compiling_notice(model: Model) -> str:
    return f"Compiling the {model.title} for this computer; this happens once"


def compiling(model: Model) -> Callable[[float], None]:
    def show(done: float) -> None:
        if sys.stderr.isatty():
            line = f"\remu: {compiling_notice(model)} ({done:.0%})"
            print(line, end="\n" if done == 1 else "", file=sys.stderr, flush=True)
        elif done == 0:
            notify(compiling_notice(model))

    return show
