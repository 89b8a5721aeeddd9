"""`emu bench`: speed in multiples of real time, by the CPU time used."""

import argparse
import json
import time
from typing import TYPE_CHECKING, Any

from emu import messages
from emu.cli import opening
from emu.cli.status import Status
from emu.files import bundled
from emu.plan import Plan, make_plan
from machines.core.errors import BadUsage, Fault

if TYPE_CHECKING:
    from emu.session import Session

START_UP_SECONDS = 3


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="*", help="the bundled games by default")
    opening.declare_detection(parser)
    parser.add_argument(
        "--seconds", metavar="S", type=float, default=20, help="emulated time to measure (20)"
    )
    parser.add_argument("--json", action="store_true", help="a JSON list")


def _speed(session: "Session", seconds: float, presenting: bool) -> float:
    start, started = session.seconds, time.process_time()
    until = session.now + session.cycles_in(seconds)
    if presenting:
        session.run(until, on_sound=lambda samples: None, on_frame=lambda: None)
    else:
        session.run(until)
    if fault := session.machine.status.fault:
        raise Fault(f"stopped {fault}")
    return round((session.seconds - start) / max(time.process_time() - started, 1e-9), 1)


def _measure(plan: Plan, seconds: float) -> dict[str, Any]:
    from emu.session import Session

    result: dict[str, Any] = {"file": plan.files[0].name, "machine": plan.model.name}
    for name, presenting in (("headless", False), ("picture_and_sound", True)):
        session = Session(plan)
        if session.run(session.cycles_in(START_UP_SECONDS)) != "time":
            session = Session(plan)  # a short program is measured from power-on
        result[name] = _speed(session, seconds, presenting)
    return result


def main(arguments: argparse.Namespace) -> Status:
    if not arguments.seconds > 0:
        raise BadUsage("--seconds takes a time above 0")
    jobs = [(file, arguments.machine) for file in arguments.files] or [
        (str(path), machine)
        for game in bundled.games().values()
        for machine, path in game.builds.items()
        if arguments.machine in (None, machine)
    ]
    chosen = opening.chosen_options(arguments)
    plans = [make_plan([file], machine, arguments.program, chosen=chosen) for file, machine in jobs]
    results = [_measure(plan, arguments.seconds) for plan in plans]
    if arguments.json:
        print(json.dumps(results, indent=2))
        return Status.OK
    print(f"{'file':<30} {'machine':<8} {'headless':>10} {'picture and sound':>19}")
    for file, machine, headless, presenting in (result.values() for result in results):
        print(f"{messages.printable(file):<30} {machine:<8} {headless:>8} × {presenting:>17} ×")
    return Status.OK
