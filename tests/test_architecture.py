"""The arrows between the packages."""

import ast
import functools
import re
import subprocess
import sys
from pathlib import Path

from machines import registry

ROOT = Path(__file__).parents[1]


@functools.cache
def imports(folder):
    return list(_imports(folder))


def _imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def reaching(folder, *packages):
    pattern = rf"({'|'.join(map(re.escape, packages))})(\.|$)"
    return [found for found in imports(folder) if re.match(pattern, found[1])]


def test_machines_know_neither_the_frontend_nor_the_host():
    assert reaching("machines", "emu", "pygame", "sounddevice", "random") == []
    assert {path for path, _ in reaching("machines", "time")} == {"cache.py"}


def test_only_a_machine_itself_imports_its_modules():
    for name in registry.NAMES:
        others = [f"machines/{other}" for other in registry.NAMES if other != name]
        for folder in ("emu", "machines/core", "machines/cpu", "machines/formats", *others):
            assert reaching(folder, f"machines.{name}") == []


def test_the_frontend_names_no_machine():
    for path in (ROOT / "emu").rglob("*.py"):
        named = set(re.findall(r"""["'](\w+)["']""", path.read_text("utf-8"))) & set(registry.NAMES)
        # To the debugger, "pc" is the program counter.
        assert named <= ({"pc"} if "debugger" in path.relative_to(ROOT).parts else set()), path


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_each_command_imports_only_what_it_needs():
    heavy = {"numba", "pygame", "sounddevice", "prompt_toolkit"}
    command = "from emu.cli import main; assert main({}.split()) == 0".format
    assert not modules_after("import emu.testing.plugin") & {*heavy, "numpy", "machines.registry"}
    assert not modules_after(command('"info docs/example/table.rom"')) & {*heavy, "llvmlite"}
    assert not modules_after(command('"run docs/example/table.rom"')) & heavy
