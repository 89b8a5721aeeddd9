"""Tracing and measuring"""

from collections.abc import Callable

from emu.debugger.commands.moving import report
from emu.debugger.commands.shell import Shell, command
from emu.debugger.commands.text import count_of, listing_line, path_of, register_text
from emu.debugger.stops import call_text
from emu.files import host
from machines.core.errors import BadUsage

MOST_TRACED = 10**6
PROFILE_ROWS = 20


def _trace_forward(shell: Shell, count: int, write: Callable[[str], None]) -> None:
    engine, target = shell.engine, shell.engine.target

    def note() -> None:
        listing = listing_line(target, target.processor.location)[0][3:]
        registers = " ".join(register_text(target))
        write(f"{engine.session.machine.cpu_cycles:>10} {listing:<64} {registers}")

    report(shell, engine.step(count, before_each=note))


@command("trace [N] | trace run N [FILE] | trace calls [off]")
def trace(shell: Shell, text: str) -> None:
    """List the last N instructions; run N, listing each with its registers; or name firmware calls.

    trace 30
    trace run 5000 trace.txt
    trace calls
    """
    engine, (word, _, rest) = shell.engine, text.partition(" ")
    if word == "calls":
        if rest.strip() not in ("", "on", "off"):
            raise BadUsage("trace calls takes on or off")
        is_on = rest.strip() != "off"
        engine.stops.on_call = (lambda *call: shell.say(call_text(*call))) if is_on else None
    elif word == "run":
        number, _, file = rest.strip().partition(" ")
        count, path = count_of(shell, number, 20, MOST_TRACED), path_of(file) if file else None
        lines: list[str] = []
        if path:
            host.write_atomically(path, b"")  # find out before running whether it can be written
        _trace_forward(shell, count, lines.append if path else shell.say)
        if path:
            host.write_atomically(path, "".join(line + "\n" for line in lines).encode())
    else:
        for _, address in engine.recent_instructions(count_of(shell, text, 20, MOST_TRACED)):
            shell.say("  " + listing_line(engine.target, address)[0][2:])


def _switched(shell: Shell, text: str) -> bool:
    profile = shell.engine.profile
    if text == "on":
        profile.clear()
    if text in ("on", "off"):
        profile.is_on = text == "on"
    elif not profile.counts:
        raise BadUsage("nothing has been measured; use `profile on`, then run")
    return text in ("on", "off")


@command("profile on | off | [N]")
def profile(shell: Shell, text: str) -> None:
    """Count cycles while running, and list the N symbols that took most.

    profile on
    profile 10
    """
    if not _switched(shell, text):
        target = shell.engine.target
        cycles = shell.engine.profile.by_symbol(target.symbols, target.processor.format_address)
        total = sum(cycles.values()) or 1
        for name, spent in list(cycles.items())[: count_of(shell, text, PROFILE_ROWS)]:
            shell.say(f"{spent / total:6.1%} {spent:>12}  {name}")


@command("coverage on | off | [PLACE, END]")
def coverage(shell: Shell, text: str) -> None:
    """List the code that has run since `coverage on`, or the instructions of a range with counts.

    coverage on
    coverage multiply, multiply_end
    """
    if _switched(shell, text):
        return
    target, counts = shell.engine.target, shell.engine.profile.counts
    if text:
        first, _, last = text.partition(",")
        address, end, run = target.address(first), target.address(last), []
        while address < end:
            line, length = listing_line(target, address)
            run.append(counts[address] > 0)
            shell.say(f"{counts[address] or 'never':>9} {line[2:]}")
            address += length
        shell.say(f"{sum(run)} of {len(run)} instructions ran")
        return
    ranges: list[list[int]] = []
    for address in sorted(counts):
        if not ranges or address > ranges[-1][1]:
            ranges.append([address, address])
        ranges[-1][1] = address + target.instruction(address).length
    for start, end in ranges:
        shell.say(f"{target.name(start):<32} {end - start} bytes")
    shell.say(f"{len(counts)} instructions ran")
