"""What the user is told on standard error, and the guest's output on standard output."""

import io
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


class OutputEcho:
    """Copies what the guest has newly printed to standard output, each time it is called."""

    def __init__(self, output: io.StringIO) -> None:
        self._output = output
        self._echoed = output.tell()
        self._is_mid_line = False

    def __call__(self) -> None:
        self._echoed = min(self._echoed, self._output.tell())  # the debugger may have gone back
        if self._output.tell() > self._echoed:
            self._output.seek(self._echoed)
            text, self._echoed = self._output.read(), self._output.tell()
            sys.stdout.write(printable(text, keep="\n\t\b") if sys.stdout.isatty() else text)
            sys.stdout.flush()
            self._is_mid_line = not text.endswith("\n")

    def end_line(self) -> None:
        if self._is_mid_line:
            self._is_mid_line = False
            print()
