"""Running"""

from emu.debugger import places
from emu.debugger.commands.shell import Shell, command
from emu.debugger.commands.text import count_of, listing_line
from emu.debugger.engine import Pause
from emu.debugger.stops import WATCHES, Kind, Stop
from machines.core.errors import BadUsage

MOST_REVERSE_STEPS = 10**6


def _hit_text(shell: Shell, stop: Stop, is_forward: bool) -> str:
    engine, probe = shell.engine, shell.engine.probe
    text = f"{stop.kind.value.capitalize()} {stop.number}, {stop.where}"
    if stop.kind is Kind.CALL and is_forward:
        return f"{text}: {engine.stops.last_call}" + " has been served" * engine.has_passed
    if stop.kind is Kind.INTERRUPT and is_forward:
        return f"{text}: vector ${probe.address:x}"
    if stop.kind in WATCHES and is_forward:
        text += f": ${probe.value:0{2 * probe.size}x} {'written' if probe.wrote else 'read'}"
        for _, address in engine.recent_instructions(1):
            text += f" by {_writer(shell)}{engine.target.name(address)}"
    return text


def _writer(shell: Shell) -> str:
    call = shell.engine.stops.writer
    return f"the firmware's {call}, at " if call else ""


def report(shell: Shell, pause: Pause, is_forward: bool = True) -> None:
    engine, status = shell.engine, shell.engine.session.machine.status
    remarks = {
        "time": f"Stopped at {engine.session.seconds:.3f} s",
        "exit": f"The guest exited with code {status.exit_code}",
        "fault": f"The machine stopped {status.fault}",
        "interrupt": "Interrupted",
        "start": "This is the start of the history",
    }
    if pause.reason in remarks:
        shell.say(remarks[pause.reason])
    for stop in engine.hit:
        if stop.number in pause.stops:
            shell.say(_hit_text(shell, stop, is_forward))
    shell.memory.pop("disassemble", None)
    shell.say(listing_line(engine.target, engine.target.processor.location)[0])


@command("continue [SECONDS]", "c", "run", repeats=True)
def continue_(shell: Shell, text: str) -> None:
    """Run to the next stop, for at most that long.

    With no time and no window, that is 600 emulated seconds. Ctrl-C breaks in.

        continue 2.5
    """
    try:
        seconds = float(text) if text else None
    except ValueError:
        raise BadUsage(f"continue takes emulated seconds, not {text!r}") from None
    report(shell, shell.engine.resume(seconds))


@command("step [N]", "s", "si", "stepi", repeats=True)
def step(shell: Shell, text: str) -> None:
    """Run N instructions, entering calls and interrupts.

    step 100
    """
    report(shell, shell.engine.step(count_of(shell, text)))


@command("next [N]", "n", "ni", "nexti", repeats=True)
def next_(shell: Shell, text: str) -> None:
    """Run N instructions, taking a call or a repeating instruction as one.

    next 3
    """
    for _ in range(count_of(shell, text)):
        if (pause := shell.engine.step_over()).reason != "step":
            break
    report(shell, pause)


@command("finish", "fin", repeats=True)
def finish(shell: Shell, text: str) -> None:
    """Run until this routine returns.

    finish
    """
    report(shell, shell.engine.finish())


@command("until [PLACE]", "u", "advance")
def until(shell: Shell, text: str) -> None:
    """Run to a place; with none, to the next instruction, which leaves a loop.

    until main_loop
    """
    target = shell.engine.target
    here = target.processor.location
    place = text or str(here + target.instruction(here).length)
    report(shell, shell.engine.resume(until=[places.breakpoint_at(target, place, "")]))


@command("reverse-step [N]", "rs", "rsi", "reverse-stepi", repeats=True)
def reverse_step(shell: Shell, text: str) -> None:
    """Go back N instructions.

    reverse-step 20
    """
    report(shell, shell.engine.reverse_step(count_of(shell, text, most=MOST_REVERSE_STEPS)))


@command("reverse-continue", "rc", repeats=True)
def reverse_continue(shell: Shell, text: str) -> None:
    """Go back to the last stop: for a watchpoint or a call, to just before its instruction.

    reverse-continue
    """
    report(shell, shell.engine.reverse_resume(), is_forward=False)


@command("who-wrote PLACE")
def who_wrote(shell: Shell, text: str) -> None:
    """Name the instruction that last wrote there. The machine stays where it is.

    who-wrote score
    who-wrote vram:$1800
    """
    engine = shell.engine
    if found := engine.who_wrote(text):
        address, cycles = found
        ago = (engine.board.cycles - cycles) / engine.session.machine.clock_rate
        shell.say(f"Last written {ago:.6f} s ago by {_writer(shell)}".rstrip())
        shell.say(listing_line(engine.target, address)[0])
    else:
        shell.say("No instruction has written there within the history")
