"""The console: a prompt on a terminal, or plain lines through a pipe."""

import contextlib
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from threading import Thread
from typing import TYPE_CHECKING, Any

from emu import messages
from emu.debugger.commands import COMMANDS, Shell
from emu.debugger.commands.looking import TOPICS
from emu.debugger.commands.moving import report
from emu.debugger.commands.session import run_lines
from emu.debugger.engine import Pause
from emu.debugger.places import CATCHES
from emu.files import host
from machines.core.errors import Error

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

PROMPT = "(emu) "
MOST_COMPLETIONS = 200
STYLES = {
    r"^=>": "1;32",
    r"<[^<> ]+>": "33",
    r"^(?:[A-Z][\w ]*point \d+|Interrupted|The guest exited|The machine stopped)": "1",
    r"\b[\w']+(?==\S)": "36",
}


def coloured(line: str) -> str:
    styles = list(STYLES.values())
    pattern = "|".join(f"({pattern})" for pattern in STYLES)
    return re.sub(
        pattern, lambda found: f"\x1b[{styles[(found.lastindex or 1) - 1]}m{found[0]}\x1b[0m", line
    )


def completions(shell: Shell, line: str) -> tuple[str, list[str]]:
    """The word that is being typed, and what it could become."""
    word, target = (
        re.split(r"[^\w.@'-]" if " " not in line else r"[^\w.@']", line)[-1],
        shell.engine.target,
    )
    before = line.removesuffix(word).split()
    choices: Any = {
        (): COMMANDS,
        ("help",): [*COMMANDS, "expressions"],
        ("info",): TOPICS,
        ("info", "chips"): target.machine.chips(),
        ("catch",): CATCHES,
        ("catch", "call"): (name.rpartition("/")[2] for name in target.call_names()),
        ("view",): ["screen", *target.machine.views()],
        ("press",): target.machine.keys,
    }.get(tuple(before), [*target.registers, *target.symbols, *target.variables])
    fitting = sorted({choice for choice in choices if choice.lower().startswith(word.lower())})
    return word, fitting[:MOST_COMPLETIONS]


class Console:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._echo = messages.OutputEcho(shell.engine.session.machine.output)
        self._has_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        # With a window: keeps it alive for a moment, and returns False once it is closed.
        self.idle: Callable[[], bool] | None = None
        shell.say = self.say
        shell.engine.session.on_slice.append(self._echo)

    def close(self) -> None:
        self._shell.engine.session.on_slice.remove(self._echo)

    def say(self, line: str) -> None:
        self._echo()
        self._echo.end_line()
        line = messages.printable(line).rstrip()
        print(coloured(line) if self._has_colour else line, flush=True)

    @contextlib.contextmanager
    def _breaking_in(self) -> Iterator[None]:
        """Ctrl-C stops the machine between instructions, not Python in the middle of one."""
        engine = self._shell.engine
        before = signal.signal(signal.SIGINT, lambda *_: setattr(engine, "is_interrupted", True))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)
            engine.is_interrupted = False

    def run_script(self, text: str, name: str) -> None:
        with self._breaking_in():
            run_lines(self._shell, text.split("\n"), name)

    def read_commands(self) -> None:
        """From standard input, until it ends or says quit."""
        if self._shell.has_quit:
            return
        if sys.stdin.isatty():
            return self._interact()
        lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        with self._breaking_in():
            run_lines(self._shell, lines, "standard input")

    def _interact(self) -> None:
        shell, prompt, session = self._shell, self._prompt(), self._shell.engine.session
        self.say("`help` lists the commands. Ctrl-C breaks in, and Ctrl-D leaves.")
        report(shell, Pause("step"))
        repeated = ""
        while not shell.has_quit:
            try:
                line = self._ask(prompt).strip() or repeated
                with self._breaking_in():
                    shell.execute(line, self.say)
                session.saves.write(session.machine)  # the prompt may wait for ever
                # Steps repeat with their count; listings go on from where they ended.
                is_listing = shell.last and shell.last.name in ("x", "disassemble")
                repeated = (line.split()[0] if is_listing and line else line) * bool(
                    shell.last and shell.last.repeats
                )
            except KeyboardInterrupt:
                continue
            except EOFError:
                break
            except Error as error:
                repeated = ""
                messages.notify(str(error))

    def _ask(self, prompt: "PromptSession[str]") -> str:
        if self.idle is None:
            return prompt.prompt()
        answer: Future[str] = Future()

        def ask() -> None:
            try:
                answer.set_result(prompt.prompt(handle_sigint=False))
            except BaseException as error:
                answer.set_exception(error)

        Thread(target=ask, daemon=True).start()
        is_leaving = False
        while not answer.done():
            if not self.idle() and not is_leaving and prompt.app.is_running and prompt.app.loop:
                is_leaving = True
                prompt.app.loop.call_soon_threadsafe(lambda: prompt.app.exit(exception=EOFError))
        return answer.result()

    def _prompt(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession, history
        from prompt_toolkit.completion import Completer, Completion

        shell = self._shell

        class Names(Completer):
            def get_completions(self, document: Any, event: Any) -> Iterator[Completion]:
                word, choices = completions(shell, document.text_before_cursor)
                return (Completion(choice, -len(word)) for choice in choices)

        lines: history.History = history.InMemoryHistory()
        with contextlib.suppress(OSError):
            path = host.data_folder() / "debugger-history"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            lines = history.FileHistory(path)
        return PromptSession(
            PROMPT,
            history=lines,
            completer=Names(),
            complete_while_typing=False,
            reserve_space_for_menu=4,
        )
