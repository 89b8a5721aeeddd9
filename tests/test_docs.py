"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import emu
from emu import settings
from emu.debugger.commands import COMMANDS
from emu.testing import suites

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 10 and not result.failed


def test_the_debuggers_walk_through():
    machine = emu.open(ROOT / "roms/tutorial/lives.rom")
    machine.debugger.load_symbols(ROOT / "roms/tutorial/lives.sym")
    exchanges = re.findall(r"^\(emu\) (.*)\n((?:(?!\(emu\)|```).*\n)*)", page("debugger.md"), re.M)
    assert len(exchanges) > 10
    for command, shown in exchanges:
        answer = machine.debugger.execute(command)
        # How long ago depends on how long the BIOS takes to start.
        assert re.sub(r"[\d.]+ s ago", "", answer) == re.sub(r"[\d.]+ s ago", "", shown)


def test_the_manual_names_every_command_and_suite_key():
    unnamed = {name for name in COMMANDS if f"`{name}" not in page("debugger.md")}
    assert unnamed <= {"source", "echo", "quit"}
    assert [key for key in suites.KEYS if f"`{key}`" not in page("testing.md")] == []


def test_the_settings_and_the_suite_shown_are_valid(tmp_path):
    (tmp_path / "settings.toml").write_text(block("playing.md", "toml"))
    assert settings.read(tmp_path / "settings.toml").keys() == vars(settings.Settings()).keys()
    (tmp_path / "suite.toml").write_text(block("testing.md", "toml"))
    assert len(suites.read(tmp_path / "suite.toml")) == 1


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
