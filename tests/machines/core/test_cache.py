"""The compile cache, through fresh processes and a small module of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SOURCE = """
from machines.core.jit import entry
from machines.core.records import Record
from constants import STEP

class Counter(Record):
    {fields}

@entry
def bump(counter: Counter) -> int:
    counter.count += STEP
    return counter.count
"""
SCRIPT = """
import chip
from machines.core.compiler import loader
loader.load(["chip"], lambda done: done or print("compiling"))
counter = chip.Counter()
print(chip.bump(counter), counter.count)
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "chip.py").write_text(SOURCE.format(fields="count: int"))
    (tmp_path / "constants.py").write_text("STEP = 2")
    return tmp_path


def start(project, cache="cache"):
    environment = {"EMU_CACHE": str(project / cache), "PYTHONPATH": str(ROOT)}
    environment |= {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.Popen(
        command, cwd=project, env=os.environ | environment, stdout=-1, text=True
    )


def run(project, **options):
    return start(project, **options).communicate(timeout=200)[0].split()


def test_only_changes_to_code_constants_and_layouts_compile_again(project):
    assert run(project) == ["compiling", "2", "2"]
    (project / "chip.py").write_text("# A comment\n" + SOURCE.format(fields="count: int"))
    assert run(project) == ["2", "2"]
    (project / "constants.py").write_text("STEP = 5")
    assert run(project) == ["compiling", "5", "5"]
    # Stale code for a record of the same name would silently write to the wrong field.
    (project / "chip.py").write_text(SOURCE.format(fields="other: int; count: int"))
    assert run(project) == ["compiling", "5", "5"]


def test_processes_share_a_cache_and_rebuild_a_damaged_one(project):
    for process in [start(project) for _ in range(3)]:
        assert process.communicate(timeout=200)[0].split()[-2:] == ["2", "2"]
    (unit,) = (project / "cache").glob("*.unit")
    unit.write_bytes(unit.read_bytes()[:-40] + bytes(40))
    assert run(project) == ["compiling", "2", "2"]


def test_an_unwritable_cache_is_bypassed(project):
    assert run(project, cache="constants.py/inside") == ["compiling", "2", "2"]
