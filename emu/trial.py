"""Tries something that may never end in a forked copy of the process.

Every chip catches up with the clock in a loop, which a wrong time or period in a state can make
endless. Compiled code can't be interrupted, and checks in those loops would slow every run.
"""

import os
import signal
import warnings
from collections.abc import Callable

from machines.core.jit import INTERPRETED

PATIENCE = 5.0  # CPU seconds, so a busy host doesn't count
LONGEST_WAIT = 120  # seconds; the copy could be blocked on a lock that another thread held
FAILED = 1


def fails(action: Callable[[], bool]) -> bool:
    """Whether it hangs or returns false. What it does or raises is lost, and a doubt is a no."""
    if not hasattr(os, "fork") or INTERPRETED or os.environ.get("EMU_TRACEBACK"):
        return False
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            child = os.fork()
        if not child:
            _attempt(action)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (FAILED, -signal.SIGPROF)
    except OSError:
        return False


def _attempt(action: Callable[[], bool]) -> None:
    status = 0
    try:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)
        for number in (signal.SIGPROF, signal.SIGALRM, signal.SIGINT):
            signal.signal(number, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
        signal.alarm(LONGEST_WAIT)
        status = 0 if action() else FAILED
    finally:
        os._exit(status)
