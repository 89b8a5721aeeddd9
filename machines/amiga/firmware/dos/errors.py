"""How AmigaDOS calls fail: with a result that says so, and the reason left for IoErr."""

import functools
from collections.abc import Callable
from typing import Any, cast

from machines.amiga.firmware.calls import DOS
from machines.amiga.firmware.dos.structures import FALSE, DosError, Problem, Process
from machines.amiga.firmware.exec.structures import NodeType
from machines.amiga.firmware.system import System
from machines.core.calls import F
from machines.core.errors import BadFile
from machines.core.steps import RESULT, Outcome, step
from machines.formats.amigados import DiskFull

END = -1  # how the calls that give a character or a length fail
NO_REQUESTERS = -1
FILE_SYSTEM_CYCLES, QUICK_CYCLES = 3000, 300


def process_of(system: System) -> Process:
    """Null in a task that isn't a process."""
    task = system.task
    return Process(system, task if task.type == NodeType.PROCESS else 0)


def fail(system: System, problem: int, result: int = FALSE) -> int:
    if process := process_of(system):
        process.error = problem
    return result


def problem_of(system: System, error: Exception) -> Problem:
    if isinstance(error, DosError):
        return error.problem
    if isinstance(error, DiskFull):
        return Problem.DISK_FULL
    system.machine.setup.notify(str(error))
    return Problem.NOT_A_DOS_DISK


FAILURES = (DosError, DiskFull, BadFile)


def call(offset: int, failure: int = FALSE, cycles: int = FILE_SYSTEM_CYCLES) -> Callable[[F], F]:
    """Declares a call that may raise one of FAILURES. Python callers still see the exception."""

    def declare(function: F) -> F:
        @functools.wraps(function)
        def guarded(system: System, *arguments: Any) -> Outcome:
            try:
                return function(system, *arguments)
            except FAILURES as error:
                problem, process = problem_of(system, error), process_of(system)
                wanted = error.wanted if isinstance(error, DosError) else ""
                if wanted and process and process.window != NO_REQUESTERS:
                    from machines.amiga.firmware.intuition.requesters import ask_for_disk

                    return [ask_for_disk(wanted), retry(RESULT, problem, failure)]
                return fail(system, problem, failure)

        DOS.call(offset, cycles)(cast(F, guarded))
        return function

    return declare


@step
def retry(system: System, is_wanted: int, problem: int, failure: int) -> Outcome:
    return system.invoke() if is_wanted else fail(system, problem, failure)
