"""Every code block of the manual runs, with our own programs under the names that it makes up."""

import ast
import doctest
import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import emu
from emu import cli, replays, settings
from emu.window.app import App
from machines.core import jit, records
from tests.emu.files.test_floppies import save
from tests.emu.floppies import floppy
from tests.emu.helpers import ROOT, zipped
from tests.emu.scenario import program
from tests.machines.amiga.bench import rom as kickstart

# Those that test_docs.py, test_gdb.py and the suites themselves run.
RUN_ELSEWHERE = ("(emu)", "gdb-multiarch", "export EMU_CORPUS")


def blocks():
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))):
        found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        for number, (language, text) in enumerate(found, 1):
            if not text.startswith(RUN_ELSEWHERE):
                yield pytest.param(language, text, id=f"{page.stem}-{number}")


@functools.cache
def stand_ins():
    """Content decides what a file is, so a name's extension needn't be true."""

    def read(name):
        return (ROOT / name).read_bytes()

    lives = read("roms/tutorial/lives.rom")
    msx, pc, iigs = (program(name).read_bytes() for name in ("msx", "pc", "iigs"))
    contents = {
        "game.rom other.rom test.rom": lives,
        "game.sym": read("roms/tutorial/lives.sym"),
        "game.zip": zipped({"game.rom": lives}),
        "checks.txt": b"continue 0.1\nbacktrace\n",
        "cbios/main.rom": read("roms/msx/bios.rom") + read("roms/msx/subrom.rom"),
        "game.dsk disk1.dsk": floppy("msx"),
        "disk2.dsk tools.dsk": floppy("msx", {"EDIT.COM": msx, "SORT.COM": msx}),
        "game.bin": bytes.fromhex("fe 00c0 01c0 00c0 18fe"),  # loops at C000h
        "test.com": bytes.fromhex("110901 0e09 cd0500 c9") + b"PASSED$",  # MSX-DOS prints it
        "tests.com masm.exe": bytes.fromhex("ba0c01 b409 cd21 b8004c cd21") + b"PASSED$",
        "sopwith1.zip": zipped({"game.com": pc}),
        "booter.img disk1.img freedos.img": floppy("pc"),
        "disk2.img": floppy("pc", {"DATA": b"2"}),
        "glabios.rom": read("roms/pc/bios.rom"),
        "game.2mg demo.2mg": read("roms/iigs/tests/trove.as"),
        "game.po disk.po editor.po": floppy("iigs"),
        "side2.po pictures.shk": floppy("iigs", {"DATA": b"2"}),
        "tools.shk": zipped({"Fishhead#ff2000": iigs, "Other#ff2000": iigs}),
        "rom01.bin": read("roms/iigs/tests/sieve.rom"),
        "game.adf disk1.adf demo.dms": floppy("amiga"),
        "disk2.adf": floppy("amiga", {"DATA": b"2"}),
        "kick13.rom aros/kick.rom": kickstart(),
    }
    return {name: content for names, content in contents.items() for name in names.split()}


@pytest.fixture(autouse=True)
def newcomers_folder(text, tmp_path, monkeypatch):
    """Holds docs/example and the files that the block names. A window closes by itself."""
    shutil.copytree(ROOT / "docs/example", tmp_path, dirs_exist_ok=True)
    for name, content in stand_ins().items():
        if name.split("/")[0] in text:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
    for name in ("docs", "roms"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("emu.window.speaker._works", lambda probe: False)
    monkeypatch.setattr("emu.window.display.FIRST_SIZE", (320, 240))
    monkeypatch.setattr("emu.debugger.gdb.serve", lambda *arguments: None)
    monkeypatch.setattr(App, "step", one_step)
    with Path(os.devnull).open() as nothing:
        monkeypatch.setattr("sys.stdin", nothing)
        yield


def one_step(app, step=App.step):
    step(app)
    assert not app.menu, "the window has to ask what to start"
    app.quit()


def shell(text):
    """A remark follows a # or two spaces. What runs another program is passed over."""
    lines = re.findall(r"^(?: *- run: )?emu\b(.*?)(?:  .*)?$", text, re.MULTILINE)
    assert lines or text.startswith("python3 run.py")  # which is how CI runs these tests
    for words in (shlex.split(line, comments=True) for line in lines):
        if "--export" in words:
            save(words[1], write="overlay")
        assert cli.main(words) == 0, words


def plain(text):
    if not text.startswith("retroemu replay"):
        return shell(text)
    Path("a.replay").write_text(text, "utf-8")
    assert replays.read(Path("a.replay")).events


def session(text):
    example = doctest.DocTestParser().get_doctest(text, {"emu": emu}, "example", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


def declarations(source):
    """Each function's name and parameter types, and its decorators less their keywords."""
    return {
        (
            node.name,
            *(ast.unparse(part.annotation or part) for part in node.args.args),
            *(re.sub(r", \w+=.*|\)$", "", ast.unparse(mark)) for mark in node.decorator_list),
        )
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
    }


def python(text):
    if text.startswith("@"):  # an excerpt, which would be registered twice if it ran
        (shown,) = declarations(text)
        sources = (path.read_text("utf-8") for path in ROOT.glob("machines/**/*.py"))
        assert any(shown in declarations(code) for code in sources if f"def {shown[0]}(" in code)
    elif text.startswith("def test_"):
        Path("test_shown.py").write_text(text, "utf-8")
        command = [sys.executable, "-m", "pytest", "-p", "emu.testing.plugin", "test_shown.py"]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    else:
        exec(text, {**vars(jit), **vars(records), "emu": emu})


def toml(text):
    Path("shown.toml").write_text(text, "utf-8")
    if "[[test]]" in text:
        assert cli.main(["test", "shown.toml"]) == 0
    else:
        assert settings.read(Path("shown.toml")).keys() == vars(settings.Settings()).keys()


def z80(text):
    if not shutil.which("pasmo"):
        pytest.skip("needs pasmo")
    Path("a.asm").write_text(text, "utf-8")
    subprocess.run(["pasmo", "-I", "roms/msx/include", "a.asm", "a.rom"], check=True)
    machine = emu.open("a.rom")
    assert (machine.run(seconds=1).exit_code, machine.output) == (0, "passed\n")


RUNNERS = {
    "sh": shell,
    "yaml": shell,
    "": plain,
    "pycon": session,
    "python": python,
    "toml": toml,
    "asm": z80,
}


@pytest.mark.parametrize(("language", "text"), list(blocks()))
def test_example(language, text):
    RUNNERS[language](text)
