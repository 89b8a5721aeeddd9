"""`emu test`: suites of test ROMs."""

import argparse
import os
import sys
import textwrap
from pathlib import Path

from emu import messages
from emu.cli.status import Status
from emu.files import host
from emu.testing import pool, reports, suites
from emu.testing.outcomes import USUAL_REPORT_FOLDER, Outcome
from emu.testing.suites import Test
from machines.core.errors import BadUsage

COLOURS = {"passed": 32, "failed": 31, "error": 31, "skipped": 33}


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("suites", metavar="SUITE.toml", type=Path, nargs="+")
    parser.add_argument("--junit", metavar="F", type=Path, help="write JUnit XML")
    parser.add_argument(
        "--report",
        metavar="DIR",
        type=Path,
        help=f"write index.html there; without this, failures go to {USUAL_REPORT_FOLDER}",
    )
    parser.add_argument("-j", metavar="N", type=int, dest="jobs", help="tests at once (one a core)")
    parser.add_argument("-k", metavar="TEXT", default="", help="only tests with this in their name")
    parser.add_argument("--update", action="store_true", help="write the reference pictures")


def _show(test: Test, outcome: Outcome, done: int, total: int) -> None:
    word = f"{'updated' if outcome.was_updated and not outcome.problems else outcome.result:<7}"
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        word = f"\x1b[{COLOURS[outcome.result]}m{word}\x1b[0m"
    print(f"[{done:>{len(str(total))}}/{total}] {word} {messages.printable(test.name)}", flush=True)
    if outcome.problems:
        print(textwrap.indent(reports.details(outcome), "    "), flush=True)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    host.write_atomically(path, content)


def main(arguments: argparse.Namespace) -> Status:
    jobs = os.cpu_count() or 1 if arguments.jobs is None else arguments.jobs
    if not 1 <= jobs <= 256:
        raise BadUsage("-j takes a number from 1 to 256")
    tests = [test for path in arguments.suites for test in suites.read(path)]
    if not (tests := [test for test in tests if arguments.k.lower() in test.name.lower()]):
        raise BadUsage(f"no test has {arguments.k!r} in its name")
    folder, outcomes = arguments.report or USUAL_REPORT_FOLDER, {}
    for test, outcome in pool.run_all(tests, jobs, folder, arguments.update):
        outcomes[id(test)] = outcome
        _show(test, outcome, len(outcomes), len(tests))
    results = [(test, outcomes[id(test)]) for test in tests]
    kinds = {outcome.result for _, outcome in results}
    name = ", ".join(path.name for path in arguments.suites)
    if arguments.junit:
        _write(arguments.junit, reports.junit(name, results))
    if arguments.report or (
        folder.is_dir() and ("failed" in kinds or (folder / "index.html").exists())
    ):
        _write(folder / "index.html", reports.page(name, results))
        messages.notify(f"the report is {folder / 'index.html'}")
    print(reports.summary(results))
    if errors := [outcome for _, outcome in results if outcome.result == "error"]:
        raise BadUsage(errors[0].problems[0])
    return Status.FAILED if "failed" in kinds else Status.OK
