"""What the benchmarks share: measuring by CPU time, taking turns with the peer, and the table.

A speed is emulated seconds for each second of CPU time, over a span that starts once the program
is under way. So neither side is charged for starting up or compiling.
"""

import argparse
import os
import platform
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import emu

PEER_PATIENCE = 900  # seconds by the wall clock


@dataclass(frozen=True)
class Comparison:
    """Each side is a function that measures one speed."""

    work: str
    ours: Callable[[], float]
    peer: Callable[[], float] | None  # None where the peer isn't installed
    target: float  # the least ratio of our speed to the peer's


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--repeats", type=int, default=5, help="runs to take the median of (5)")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows that contain this")
    return parser


def corpus_file(name: str) -> Path:
    path = Path(os.environ.get("EMU_CORPUS", ""), name)
    if not path.is_file():
        sys.exit(f"{name} is missing; set EMU_CORPUS to the folder of test programs")
    return path


def our_speed(machine: emu.Machine, seconds: float, presenting: bool) -> float:
    """Run on from here. `presenting` draws every frame and makes all the sound."""
    session = machine._session
    start, until = machine.seconds, session.now + session.cycles_in(seconds)
    started = time.process_time()
    if presenting:
        session.run(until, on_sound=lambda samples: None, on_frame=lambda: None)
    else:
        session.run(until)
    spent = time.process_time() - started
    if fault := session.machine.status.fault:
        sys.exit(f"stopped {fault}")
    return (machine.seconds - start) / spent


def cpu_time(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def cost_ratio(work: Callable[[], object], plain: Callable[[], object], turns: int = 8) -> float:
    """They take short turns, so that the host's changes of pace touch both alike."""
    times = [(cpu_time(work), cpu_time(plain)) for _ in range(turns)]
    return sum(first for first, _ in times) / sum(second for _, second in times)


def cpu_seconds(command: Sequence[str], environment: Mapping[str, str] | None = None) -> float:
    """What a command takes, in all its threads and children."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(
        command,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=PEER_PATIENCE,
    )
    return spent() - before


def peer_speed(cost_until: Callable[[float], float], start: float, seconds: float) -> float:
    """From the CPU time of two whole runs, which end at the span's start and at its end."""
    return seconds / (cost_until(start + seconds) - cost_until(start))


def _processor() -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor())


def report(peer: str, comparisons: Iterable[Comparison], arguments: argparse.Namespace) -> None:
    """Print a Markdown table. The two sides take turns, so a busy host slows both alike."""
    print(f"{_processor()}, Python {platform.python_version()}, median of {arguments.repeats}\n")
    print(f"| Work | retroemu | {peer} | Ratio | Target |\n|---|--:|--:|--:|--:|")
    for row in comparisons:
        if arguments.only not in row.work:
            continue
        sides = [row.ours, row.peer] if row.peer else [row.ours]
        turns = [[side() for side in sides] for _ in range(arguments.repeats)]
        ours, *theirs = map(statistics.median, zip(*turns, strict=True))
        beside = f"{theirs[0]:.1f} × | {ours / theirs[0]:.2f}" if theirs else "not installed | "
        print(f"| {row.work} | {ours:.1f} × | {beside} | {row.target:g} |", flush=True)
