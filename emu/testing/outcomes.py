"""How a test came out, and what a failure leaves behind."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from emu.testing.suites import Test

# An error is a mistake in the suite or a bad file, not in the guest.
Result = Literal["passed", "failed", "skipped", "error"]

USUAL_REPORT_FOLDER = Path("emu-report")
KEPT_TEXT = 20_000


@dataclass
class Outcome:
    result: Result
    problems: list[str] = field(default_factory=list)  # or why it was skipped
    host_seconds: float = 0
    text: str = ""  # on screen; kept for a failure
    output: str = ""
    instructions: str = ""
    pictures: dict[str, Path] = field(default_factory=dict)  # expected, actual, difference
    command: str = ""  # that opens the failure in the debugger
    was_updated: bool = False


def folder_for(test: Test, report: Path) -> Path:
    """A name that is safe on any file system, and this test's alone."""
    words = re.sub(r"[^A-Za-z0-9]+", "-", test.name).strip("-")[:60] or "test"
    return (
        report
        / f"{words}-{hashlib.sha256(f'{test.suite.name}/{test.name}'.encode()).hexdigest()[:6]}"
    )
