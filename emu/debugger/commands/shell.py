"""The table of commands, and running one line."""

import difflib
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from emu.debugger.engine import Engine
from machines.core.errors import BadUsage

Action = Callable[["Shell", str], None]


@dataclass(frozen=True)
class Command:
    name: str
    usage: str
    help: str  # a summary, then details and examples
    action: Action
    aliases: tuple[str, ...]
    repeats: bool  # an empty line at the console does it again


COMMANDS: dict[str, Command] = {}


def command(usage: str, *aliases: str, repeats: bool = False) -> Callable[[Action], Action]:
    """The function's docstring is the command's help."""

    def declare(action: Action) -> Action:
        name = re.split(r"[ /\[]", usage)[0]
        COMMANDS[name] = Command(
            name, usage, inspect.getdoc(action) or "", action, aliases, repeats
        )
        return action

    return declare


def find(word: str) -> Command:
    """By its name, an alias, or a beginning that fits no other."""
    word = word.lower()
    exact = [c for c in COMMANDS.values() if word == c.name or word in c.aliases]
    fitting = exact or [c for c in COMMANDS.values() if c.name.startswith(word)]
    if len(fitting) == 1:
        return fitting[0]
    near = [c.name for c in fitting] or difflib.get_close_matches(word, COMMANDS)
    advice = f"did you mean {' or '.join(near)}?" if near else "`help` lists them"
    raise BadUsage(f"there is no command {word[:40]!r}; {advice}")


@dataclass
class Shell:
    engine: Engine
    say: Callable[[str], None] = print
    has_quit: bool = False
    last: Command | None = None
    # What commands remember from one use to the next, each under its own name.
    memory: dict[str, Any] = field(default_factory=dict)

    def execute(self, line: str, say: Callable[[str], None]) -> None:
        line = re.sub(r"(^|\s)#(\s.*|$)|^\s*#.*", "", line).strip()
        if line:
            word = re.match(r"[\w-]+|\S", line)
            assert word
            self.say, self.last = say, find(word[0])
            self.last.action(self, line[word.end() :].strip())
