"""What doesn't need a peer: starting, short runs, threads, long runs, the debugger and suites.

python -m benchmarks.frontend [--only TEXT]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import emu
from benchmarks import measure
from benchmarks.measure import cost_ratio, cpu_time
from emu.files import bundled
from machines import registry

Row = tuple[str, Callable[[], float], str]

THREAD_SECONDS = 0.5  # of host time, for one machine alone
# A process of its own, since Linux counts what a parent holds in its child's peak memory.
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def game(machine: str) -> Path:
    return next(game.builds[machine] for game in bundled.games().values() if machine in game.builds)


def under_way(machine: str) -> emu.Machine:
    opened = emu.open(game(machine))
    opened.run(seconds=5)
    return opened


def command(*words: object, **environment: str) -> tuple[float, float]:
    """Its seconds by the wall clock, and the most megabytes that one of its processes held."""
    meter = [sys.executable, "-c", METER, sys.executable, "-m", "emu", *map(str, words)]
    done = subprocess.run(meter, env=os.environ | environment, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"emu {words[0]} failed")
    seconds, kilobytes = map(float, done.stdout.split())
    return seconds, kilobytes / 1024


def first_start(machine: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return command("run", game(machine), "--frames", 1, EMU_CACHE=cache)[0]


def frame_by_frame(machine: str, frames: int = 150) -> float:
    pieces, whole = under_way(machine), under_way(machine)
    return cost_ratio(
        lambda: [pieces.run(frames=1) for _ in range(frames)],
        lambda: measure.our_speed(whole, pieces.seconds - whole.seconds, presenting=True),
    )


def two_threads(machine: str) -> float:
    pair = under_way(machine), under_way(machine)
    seconds = THREAD_SECONDS * measure.our_speed(pair[0], 20, presenting=False)

    def wall_time(machines: Sequence[emu.Machine]) -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(len(machines)) as pool:
            list(pool.map(lambda opened: opened.run(seconds), machines))
        return time.perf_counter() - started

    return 2 * wall_time(pair[:1]) / wall_time(pair)


def hour_time(machine: str) -> float:
    long, short = under_way(machine), under_way(machine)
    return cpu_time(partial(long.run, 3600)) / cpu_time(partial(short.run, 360))


def hour_memory(machine: str) -> float:
    long, short = (command("run", game(machine), "--seconds", seconds) for seconds in (3600, 360))
    return long[1] / short[1]


def debugger_cost(machine: str, line: str, seconds: int = 20) -> float:
    """Any stop is armed at an address that the game doesn't use."""
    plain, debugged = under_way(machine), under_way(machine)
    debugged.debugger.execute(line)
    return cost_ratio(partial(debugged.run, seconds), partial(plain.run, seconds))


def step_back(machine: str) -> float:
    """The slowest of twenty, each after a run."""
    debugger, times = under_way(machine).debugger, []
    for turn in range(20):
        debugger.resume(1 + turn / 7)
        times.append(cpu_time(debugger.reverse_step))
    return 1000 * max(times)


def suite(count: int, figure: int) -> float:
    keys = f"file = '{game('msx')}'\nseconds = 2\nmemory = {{ '$4000' = 'AB' }}\n"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "suite.toml")
        path.write_text("".join(f"[[test]]\nname = '{n}'\n{keys}" for n in range(count)))
        return command("test", path, "-j", 2)[figure]


def machine_rows(machine: str) -> Iterator[Row]:
    start = ("run", game(machine), "--frames", 1)
    yield "First start", partial(first_start, machine), "s"
    yield "Warm start to the first frame", lambda: command(*start)[0], "s"
    yield "`emu info`", lambda: command("info", game(machine))[0], "s"
    yield "Memory", lambda: command("run", game(machine), "--seconds", 20)[1], "MB"
    yield "`run(frames=1)` loop against one run, time", partial(frame_by_frame, machine), "×"
    yield "Two threads against one, speed", partial(two_threads, machine), "×"
    yield "An hour against six minutes, time", partial(hour_time, machine), "×"
    yield "An hour against six minutes, memory", partial(hour_memory, machine), "×"
    yield "The debugger open, no stop armed, time", partial(debugger_cost, machine, "delete"), "×"
    yield "A breakpoint armed, time", partial(debugger_cost, machine, "break $1235"), "×"
    yield "A watchpoint armed, time", partial(debugger_cost, machine, "watch $1235 if 0"), "×"
    yield "A step back", partial(step_back, machine), "ms"


def general_rows() -> Iterator[Row]:
    yield "`emu --help`", lambda: command("--help")[0], "s"
    for count in (200, 2000):
        yield f"{count:,} MSX tests of 2 s on two cores", partial(suite, count, 0), "s"
        yield f"{count:,} MSX tests, memory of a process", partial(suite, count, 1), "MB"


def main() -> None:
    parser = measure.argument_parser(__doc__)
    parser.add_argument("--machines", nargs="+", default=registry.NAMES)
    arguments = parser.parse_args()
    command("compile", *arguments.machines)

    def cell(row: Row) -> str:
        return f"{statistics.median(row[1]() for _ in range(arguments.repeats)):.3g} {row[2]}"

    print(f"| Work | {' | '.join(arguments.machines)} |\n|---|{'--:|' * len(arguments.machines)}")
    for rows in zip(*map(machine_rows, arguments.machines), strict=True):
        if arguments.only in rows[0][0]:
            print(f"| {rows[0][0]} | {' | '.join(map(cell, rows))} |", flush=True)
    print("\n| Work | |\n|---|--:|")
    for row in general_rows():
        if arguments.only in row[0]:
            print(f"| {row[0]} | {cell(row)} |", flush=True)


if __name__ == "__main__":
    main()
