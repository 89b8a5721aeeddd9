"""Files and help"""

import textwrap
from collections.abc import Iterable

from emu import states
from emu.debugger.commands.moving import report
from emu.debugger.commands.shell import COMMANDS, Shell, command, find
from emu.debugger.commands.text import path_of
from emu.debugger.engine import Pause
from emu.files import host
from machines.core.errors import BadUsage, Error
from machines.core.files import LARGEST_ARCHIVE

DEEPEST_SOURCE = 8
EXPRESSIONS = """\
Numbers     255  $ff  0xff  ffh  0b1010  'A'
Names       registers (a, hl, ax, d0, pc, sp), flags (flags.z), symbols
            cycles, frame, line, column; slot and bank of the next instruction
            value and address of the access that a watchpoint saw
Memory      [hl]  word[sp+2]  long[a0]  vram[$1800]  ports[$a8]
Addresses   b800:0000 and ds:si on the 8088;  e1/2000 on the 65816
            on the 8088, [bp+4] and `x si` lie in the segment that the CPU would use
            SPACE:ADDRESS as a place, such as vram:$1800
Operators   - ~ !   * / %   + -   << >>   &   ^   |   == != < <= > >=   &&   ||"""


@command("symbols FILE[, BASE]", "symbol-file")
def symbols(shell: Shell, text: str) -> None:
    """Load symbols, from wherever the program was loaded or from BASE.

    Known are the files of sjasmplus, pasmo, SDCC (.noi, .map), z88dk, DOS linkers, NASM, ca65
    (-Ln), 64tass and nm, and Amiga executables and 32-bit ELF files.

        symbols game.sym
    """
    file, _, base = text.partition(",")
    target = shell.engine.target
    count = target.symbols.load(path_of(file), target.evaluate(base) if base else None)
    shell.say(f"Loaded {count} symbols")


@command("save-state FILE")
def save_state(shell: Shell, text: str) -> None:
    """Save the machine.

    save-state before-boss.state
    """
    host.write_atomically(path_of(text), states.save(shell.engine.session))


@command("load-state FILE")
def load_state(shell: Shell, text: str) -> None:
    """Load a saved machine.

    load-state before-boss.state
    """
    states.load(shell.engine.session, host.read_bytes(path_of(text), LARGEST_ARCHIVE))
    report(shell, Pause("step"))


def run_lines(shell: Shell, lines: Iterable[str], name: str) -> None:
    """Stops at the first error, which then names its line."""
    for number, line in enumerate(lines, 1):
        try:
            shell.execute(line, shell.say)
        except Error as error:
            raise BadUsage(f"{name}, line {number}: {error}") from None
        if shell.has_quit:
            break


@command("source FILE")
def source(shell: Shell, text: str) -> None:
    """Run the commands in a file.

    source breakpoints.txt
    """
    depth = shell.memory["source"] = shell.memory.get("source", 0) + 1
    try:
        if depth > DEEPEST_SOURCE:
            raise BadUsage("scripts source each other without end")
        run_lines(shell, host.read_text(path_of(text)).split("\n"), str(path_of(text)))
    finally:
        shell.memory["source"] -= 1


@command("echo TEXT")
def echo(shell: Shell, text: str) -> None:
    """Print a line, in a script.

    echo The second frame
    """
    shell.say(text)


@command("help [COMMAND | expressions]", "h", "?")
def help_(shell: Shell, text: str) -> None:
    """List the commands, or explain one.

    help watch
    """
    from emu.debugger.commands import GROUPS

    if text.lower() == "expressions":
        lines = EXPRESSIONS.splitlines()
    elif text:
        found = find(text)
        summary, *details, examples = found.help.split("\n\n")
        short = f"   (also {', '.join(found.aliases)})" if found.aliases else ""
        examples = textwrap.indent(textwrap.dedent(examples), "    ")
        lines = "\n\n".join([found.usage + short, summary, *details, examples]).splitlines()
    else:
        lines = []
        for group in GROUPS:
            own = [c for c in COMMANDS.values() if c.action.__module__ == group.__name__]
            lines += [
                f"{group.__doc__}:",
                *(f"  {c.name:<17} {c.help.splitlines()[0]}" for c in own),
            ]
        lines.append("`help COMMAND` gives examples; `help expressions` says what can be written.")
    for line in lines:
        shell.say(line)


@command("quit", "q", "exit")
def quit_(shell: Shell, text: str) -> None:
    """Leave the debugger.

    quit
    """
    shell.has_quit = True
