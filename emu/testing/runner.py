"""Runs one test."""

import contextlib
import shlex
import time
from collections.abc import Callable
from pathlib import Path

from emu import script, states
from emu.debugger import debugger_of
from emu.debugger.target import Target
from emu.files import host
from emu.recording import png
from emu.session import Session, Stop
from emu.testing import expectations
from emu.testing.outcomes import KEPT_TEXT, Outcome, folder_for
from emu.testing.pictures import Pixels, Reference, Verdict
from emu.testing.suites import Test
from machines.core.errors import Error

LAST_INSTRUCTIONS = 40
PICTURES = ("expected", "actual", "difference")
EVIDENCE = (*(f"{name}.png" for name in PICTURES), "instructions.txt", "failure.state")


def _start(test: Test) -> Session:
    launch = test.launch
    session = Session(launch.plan(), notify=lambda message: None)
    launch.prepare(session)
    script.schedule(session, test.inputs, test.suite.parent)
    return session


def _run(test: Test, witness: expectations.Witness) -> Stop:
    keys, session = test.keys, witness.session
    until, hear = session.cycles_in(keys["seconds"]), witness.hear if "sound" in keys else None
    if "motion" in keys:
        session.run(until - session.cycles_in(expectations.MOTION_SECONDS), on_sound=hear)
    look = witness.look if "motion" in keys else None
    stop = session.run(until, text=keys.get("until_text"), on_sound=hear, on_frame=look)
    if session.playback:
        session.playback.finish()
    return stop


def _verdict(test: Test, session: Session, update: bool) -> Verdict:
    keys = test.keys
    if "screen" not in keys:
        return Verdict()
    allowance = keys.get("tolerance", 0), keys.get("pixels", 0), tuple(keys.get("ignore", ()))
    return Reference(test.path(keys["screen"]), *allowance).check(session.screen(), update)


def _last_instructions(test: Test) -> str:
    """Passing tests pay nothing for this: a failure is run again, under the debugger."""
    session = _start(test)
    session.saves.abandon()
    debugger = debugger_of(session)
    for name in test.all("symbols"):
        debugger.load_symbols(test.path(name))
    _run(test, expectations.Witness(session))
    return debugger.execute(f"trace {LAST_INSTRUCTIONS}") + debugger.execute("info registers")


def _debug_command(test: Test, session: Session, state: Path) -> str:
    launch = test.launch
    inserted = [str(file.host_path) for file in session.files.values() if file.host_path]
    files = dict.fromkeys([*launch.files, *inserted[len(session.plan.files) :]])
    words = ["emu", "debug", *files, "--state", str(state)]
    words += ["--set", f"firmware={launch.options['firmware']}"] if session.plan.firmware else []
    for name in test.all("symbols"):
        words += ["--symbols", str(test.path(name))]
    return shlex.join(words)


def _leave_evidence(
    test: Test, session: Session, pictures: dict[str, Pixels], outcome: Outcome, folder: Path
) -> None:
    outcome.text = session.machine.text()
    outcome.instructions = _last_instructions(test)
    folder.mkdir(parents=True, exist_ok=True)
    for name in PICTURES:
        if name in pictures:
            outcome.pictures[name] = folder / f"{name}.png"
            host.write_atomically(outcome.pictures[name], png(pictures[name]))
    host.write_atomically(folder / "instructions.txt", outcome.instructions.encode())
    host.write_atomically(folder / "failure.state", states.save(session))
    outcome.command = _debug_command(test, session, folder / "failure.state")


def _judge(test: Test, session: Session, folder: Path, update: bool) -> Outcome:
    target, witness = Target(session.machine), expectations.Witness(session)
    for name in test.all("symbols"):
        target.symbols.load(test.path(name))
    stop = _run(test, witness)
    problems = list(expectations.problems(test, stop, witness, target))
    verdict = _verdict(test, session, update)
    problems += filter(None, [verdict.problem])
    if reason := test.keys.get("known_failure"):
        if problems:
            return Outcome("skipped", [f"known failure: {reason}"])
        problems = ["it passes now; remove its known_failure"]
    outcome = Outcome("failed" if problems else "passed", problems, was_updated=verdict.was_updated)
    if problems:
        outcome.output = session.machine.output.getvalue()[-KEPT_TEXT:]
        try:
            _leave_evidence(
                test, session, verdict.pictures | {"actual": session.screen()}, outcome, folder
            )
        except (Error, OSError) as error:
            problems.append(f"its evidence wasn't saved: {error}")
    return outcome


def run_test(
    test: Test, report: Path, update: bool = False, on_started: Callable[[], None] = lambda: None
) -> Outcome:
    """`on_started` is called once any compiling is over."""
    if variable := test.unset_variable:
        return Outcome("skipped", [f"{variable} isn't set"])
    started, folder = time.perf_counter(), folder_for(test, report)
    with contextlib.suppress(OSError):  # what an earlier failure left would mislead
        for name in EVIDENCE if folder.is_dir() else ():
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()
    try:
        with contextlib.closing(_start(test)) as session:
            on_started()
            outcome = _judge(test, session, folder, update)
    except (Error, OSError) as error:
        outcome = Outcome("error", [f"{test.suite}, line {test.line}: {error}"])
    outcome.host_seconds = time.perf_counter() - started
    return outcome
