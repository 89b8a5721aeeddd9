"""Runs tests in worker processes, so that one that crashes or hangs takes no other with it."""

import gc
import multiprocessing
import signal
import time
from collections import deque
from collections.abc import Iterator
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from emu.testing.outcomes import Outcome
from emu.testing.suites import Test

STARTING_SECONDS = 900  # enough to compile a machine on a slow host
SHORTEST_TIMEOUT = 60
STARTED = "started"


def timeout_of(test: Test) -> float:
    """In host seconds."""
    return float(test.keys.get("timeout", SHORTEST_TIMEOUT + 2 * test.keys["seconds"]))


def _work(pipe: Any, report: Path, update: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    from emu.testing.runner import run_test

    gc.freeze()
    while True:
        try:
            test = pipe.recv()
        except EOFError:
            return
        pipe.send(run_test(test, report, update, lambda: pipe.send(STARTED)))
        gc.collect()  # a machine is cyclic garbage that holds megabytes


class _Worker:
    def __init__(self, report: Path, update: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end, report, update), daemon=True)
        self.process.start()
        far_end.close()
        self.test: Test | None = None
        self.deadline = 0.0

    def give(self, test: Test) -> None:
        self.test, self.deadline = test, time.monotonic() + STARTING_SECONDS
        self.pipe.send(test)

    def outcome(self, test: Test) -> Outcome | None:
        """None while the test goes on."""
        try:
            message = self.pipe.recv() if self.pipe.poll() else None
        except (EOFError, OSError):
            self.end()
            return Outcome("failed", [f"the emulator crashed (status {self.process.exitcode})"])
        if message == STARTED:
            self.deadline = time.monotonic() + timeout_of(test)
        elif message is None and time.monotonic() > self.deadline:
            self.end()
            return Outcome(
                "failed", [f"it was still running after its timeout of {timeout_of(test):g} s"]
            )
        return message if isinstance(message, Outcome) else None

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def run_all(
    tests: list[Test], jobs: int, report: Path, update: bool
) -> Iterator[tuple[Test, Outcome]]:
    """In the order in which they finish."""
    waiting, workers = deque(tests), list[_Worker]()
    try:
        while waiting or any(worker.test for worker in workers):
            workers = [worker for worker in workers if not worker.pipe.closed]
            workers += [
                _Worker(report, update) for _ in range(min(jobs - len(workers), len(waiting)))
            ]
            for worker in workers:
                if waiting and not worker.test:
                    worker.give(waiting.popleft())
            busy = [worker for worker in workers if worker.test]
            patience = min(worker.deadline for worker in busy) - time.monotonic()
            wait([worker.pipe for worker in busy], max(0, min(patience, 60)))
            for worker in busy:
                if worker.test and (outcome := worker.outcome(worker.test)):
                    yield worker.test, outcome
                    worker.test = None
    finally:
        for worker in workers:
            worker.end()
