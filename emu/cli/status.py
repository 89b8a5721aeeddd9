"""Exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0
    FAILED = 1  # the guest exited with a failure, or an expectation failed
    BAD_USAGE = 2  # or a bad file
    TIMED_OUT = 3
    FAULT = 4
    INTERRUPTED = 130
