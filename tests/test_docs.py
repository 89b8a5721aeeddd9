"""The manual agrees with the product, and its links lead somewhere."""

import argparse
import importlib
import inspect
import re
from pathlib import Path

import pytest

import emu
import emu.testing
from emu import cli, options
from emu.cli.status import Status
from emu.debugger import Debugger
from emu.debugger.calls import Return
from emu.debugger.commands import COMMANDS
from emu.debugger.engine import Pause
from emu.testing import suites
from machines import registry

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def rows(name, heading):
    """Those of the first table under a heading, as lists of cells."""
    table = re.search(rf"^#+ {heading}\n.*?^\|-[^\n]*\n(.*?)^$", page(name), re.M | re.S)[1]
    return [row[2:-2].split(" | ") for row in table.splitlines()]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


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


@pytest.mark.parametrize("name", registry.NAMES)
def test_the_option_table_is_the_machines(name):
    real = options.options_of(registry.model(name))
    del real[options.WRITE.name]
    shown = {key: row[1:] for row in rows(f"{name}.md", "Options") for key in quoted(row[0])}
    assert shown.pop(options.FIRMWARE)
    assert shown.keys() == real.keys()
    for key, (values, meaning) in shown.items():
        option, listed = real[key], quoted(values)
        if "next table" in values:
            listed += (kind for row in rows(f"{name}.md", "Cartridges") for kind in quoted(row[0]))
        if option.limits:
            assert values == option.valid
            assert key.endswith("_volume") or re.search(rf"\b{option.default}\b", meaning)
        else:
            assert (listed[0], sorted(listed)) == (option.default, sorted(option.choices))


def test_the_commands_flags_and_statuses_are_the_real_ones():
    flags = {"--version"}
    for name in cli.COMMANDS:
        parser = argparse.ArgumentParser()
        importlib.import_module(f"emu.cli.{name}").declare(parser)
        flags |= {action.option_strings[-1] for action in parser._actions if action.option_strings}
    text = page("commands.md")
    assert set(re.findall(r"`emu \[?([a-z]+)", text)) == cli.COMMANDS.keys()
    assert set(re.findall(r"(?<=[`\[ ])--?[a-z][a-z-]*", text)) == flags
    assert [int(row[0]) for row in rows("commands.md", "Exit statuses")] == list(Status)


def spelled(name, function):
    """A call as the manual writes it: with defaults, and without self or types."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return name + str(inspect.Signature(bare)).replace("'", '"')


def test_the_python_page_has_every_public_name_and_signature():
    public = {f"{m.__name__}.{n}": getattr(m, n) for m in (emu, emu.testing) for n in m.__all__}
    for kind in (emu.Machine, emu.Link, emu.Result, Debugger, Pause, Return):
        public |= dict.fromkeys(getattr(kind, "__dataclass_fields__", ())) | vars(kind)
    wanted = {
        spelled(name, value) if inspect.isfunction(value) else name
        for name, value in public.items()
        if not name.startswith("_")
    }
    assert wanted - set(quoted(re.sub(r"(?s)```.*?```", "", page("python.md")))) == set()


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_and_paths_lead_somewhere(path):
    text = path.read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = path.parent / (file or path.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)
    names = re.findall(r"`((?:docs|emu|games|machines|roms|tests)/[a-z0-9_./-]+)`", text)
    assert [name for name in names if not (ROOT / name).exists()] == []
    assert path == PAGES[0] or f"(docs/{path.name})" in PAGES[0].read_text("utf-8")
