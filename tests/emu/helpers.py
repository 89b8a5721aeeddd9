import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from emu.cli import main

ROOT = Path(__file__).parents[2]
TABLE = ROOT / "docs/example/table.rom"  # prints, then exits
DEMO = ROOT / "games/demo/demo.rom"  # moves, sounds and takes keys for ever


def emu_process(*words, cwd=ROOT, input=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "emu", *map(str, words)],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        input=input,
        stdin=subprocess.DEVNULL if input is None else None,
        capture_output=True,
        text=True,
        timeout=600,
    )


def emu_main(*words):
    return main([str(word) for word in words])


def refusal(capsys, *words):
    """The one line with which the command is refused."""
    capsys.readouterr()
    assert emu_main(*words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    return line


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
