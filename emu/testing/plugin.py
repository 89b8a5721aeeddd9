"""The pytest plugin. Until a test uses it, it imports nothing of the emulators."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from emu import Machine
    from emu.testing.suites import Test

# A TOML file is a suite if it has both. Cargo's [[test]] tables have no seconds.
SUITE_SIGNS = (rb"(?im)^(\xef\xbb\xbf)?\s*\[\[\s*test\s*\]\]", rb"(?im)^\s*seconds\s*=")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("retroemu")
    group.addoption("--emu-update", action="store_true", help="write the reference pictures")
    group.addoption(
        "--emu-report",
        metavar="DIR",
        default="emu-report",
        help="where failures leave their evidence",
    )


@pytest.fixture
def open_machine(request: pytest.FixtureRequest) -> Iterator[Callable[..., "Machine"]]:
    """`emu.open`, for files relative to the test's own. Machines close with the test."""
    import emu

    with contextlib.ExitStack() as machines:

        def open_machine(*files: str | Path, **options: Any) -> "Machine":
            beside = [request.path.parent / file for file in files]
            paths = [
                path if path.exists() else file for path, file in zip(beside, files, strict=True)
            ]
            return machines.enter_context(emu.open(*paths, **options))

        yield open_machine


@pytest.fixture
def assert_screen(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`emu.testing.assert_screen`, relative to the test's file and heeding --emu-update."""
    from emu import testing

    def assert_screen(machine: "Machine", reference: str | Path, **allowance: Any) -> None:
        __tracebackhide__ = True
        update = request.config.getoption("--emu-update")
        testing.assert_screen(machine, request.path.parent / reference, update=update, **allowance)

    return assert_screen


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() == ".toml":
        content = file_path.read_bytes()
        if all(re.search(sign, content) for sign in SUITE_SIGNS):
            return SuiteFile.from_parent(parent, path=file_path)
    return None


class SuiteFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from emu.testing import suites
        from machines.core.errors import Error

        try:
            tests = suites.read(self.path)
        except Error as error:
            raise self.CollectError(str(error)) from None
        for test in tests:
            yield SuiteItem.from_parent(self, name=ascii(test.name)[1:-1], test=test)


class SuiteItem(pytest.Item):
    def __init__(self, *, test: "Test", **node: Any) -> None:
        super().__init__(**node)
        self.test = test

    def runtest(self) -> None:
        from emu.testing import reports, runner

        option = self.config.getoption
        outcome = runner.run_test(self.test, Path(option("--emu-report")), option("--emu-update"))
        if outcome.result == "skipped":
            pytest.skip(outcome.problems[0])
        if outcome.result != "passed":
            pytest.fail(reports.details(outcome), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.test.line - 1, self.name
