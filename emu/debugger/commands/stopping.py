"""Stopping"""

from emu.debugger import places
from emu.debugger.commands.shell import Shell, command
from emu.debugger.commands.text import split_condition
from emu.debugger.stops import Kind, Stop
from machines.core.errors import BadUsage


def stop_text(stop: Stop) -> str:
    condition = f" if {stop.condition_text}" if stop.condition else ""
    return f"{stop.kind.value.capitalize()} {stop.number}: {stop.where}{condition}"


def _add(shell: Shell, stop: Stop) -> None:
    shell.say(stop_text(shell.engine.stops.add(stop)))


def _numbered(shell: Shell, text: str) -> list[Stop]:
    stops, evaluate = shell.engine.stops, shell.engine.target.evaluate
    numbers = [evaluate(word) for word in text.replace(",", " ").split()] or list(stops.listed)
    return [stops.numbered(number) for number in dict.fromkeys(numbers)]


def _number_and_rest(shell: Shell, text: str) -> tuple[Stop, str]:
    number, _, rest = text.partition(" ")
    if not number:
        raise BadUsage("give a stop's number; `info breakpoints` lists them")
    return _numbered(shell, number)[0], rest


@command("break [PLACE] [if CONDITION]", "b")
def break_(shell: Shell, text: str) -> None:
    """Stop before the instruction at a place.

    On a machine with banks, say which: as "slot S bank B" after the address, or "S/B:" or "B:"
    before it.

        break main
        break $8000 bank 3 if a == 0
        break 1/3:$8000
    """
    _add(shell, places.breakpoint_at(shell.engine.target, *split_condition(text)))


@command("tbreak [PLACE] [if CONDITION]", "tb")
def tbreak(shell: Shell, text: str) -> None:
    """Stop there once.

    tbreak main
    """
    stop = places.breakpoint_at(shell.engine.target, *split_condition(text))
    stop.is_temporary = True
    _add(shell, stop)


def _watch(shell: Shell, kind: Kind, text: str) -> None:
    _add(shell, places.watchpoint_at(shell.engine.target, kind, *split_condition(text)))


@command("watch PLACE[, LENGTH] [if CONDITION]", "w")
def watch(shell: Shell, text: str) -> None:
    """Stop after a write to memory, video memory or a port.

    In the condition, `value` and `address` are the access's.

        watch lives if value == 0
        watch vram:$1800, 768
        watch port:$99
    """
    _watch(shell, Kind.WRITE, text)


@command("rwatch PLACE[, LENGTH] [if CONDITION]")
def rwatch(shell: Shell, text: str) -> None:
    """Stop after a read.

    rwatch port:$a9
    """
    _watch(shell, Kind.READ, text)


@command("awatch PLACE[, LENGTH] [if CONDITION]")
def awatch(shell: Shell, text: str) -> None:
    """Stop after a read or a write.

    awatch word[score]
    """
    _watch(shell, Kind.ACCESS, text)


@command("catch EVENT [if CONDITION]")
def catch(shell: Shell, text: str) -> None:
    """Stop at an interrupt, a scan line, a frame or a firmware call.

    `trace calls` shows the calls' names; * stands for any letters.

        catch interrupt
        catch line 100
        catch frame 600
        catch call Open*
    """
    _add(shell, places.catchpoint(shell.engine.target, *split_condition(text)))


@command("delete [NUMBER...]", "d")
def delete(shell: Shell, text: str) -> None:
    """Remove those stops, or all.

    delete 1 3
    """
    for stop in _numbered(shell, text):
        del shell.engine.stops.listed[stop.number]


@command("disable [NUMBER...]")
def disable(shell: Shell, text: str) -> None:
    """Keep those stops, or all, from stopping.

    disable 2
    """
    for stop in _numbered(shell, text):
        stop.is_enabled = False


@command("enable [NUMBER...]")
def enable(shell: Shell, text: str) -> None:
    """Let them stop again.

    enable 2
    """
    for stop in _numbered(shell, text):
        stop.is_enabled = True


@command("condition NUMBER [CONDITION]")
def condition(shell: Shell, text: str) -> None:
    """Change a stop's condition, or remove it.

    condition 1 hl > $c000 && flags.z
    """
    shell.say(stop_text(places.with_condition(shell.engine.target, *_number_and_rest(shell, text))))


@command("ignore NUMBER COUNT")
def ignore(shell: Shell, text: str) -> None:
    """Let a stop's next hits pass.

    ignore 1 99
    """
    stop, count = _number_and_rest(shell, text)
    stop.ignore_count = max(0, shell.engine.target.evaluate(count))
    shell.say(f"The next {stop.ignore_count} hits of {stop.number} will pass")
