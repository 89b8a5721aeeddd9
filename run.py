"""Runs `emu` from a checkout, installed into .venv: `python3 run.py [ARGUMENT...]`."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str = "") -> None:
    """Does nothing if this version of pyproject.toml has been installed with these extras."""
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    stamp = ENVIRONMENT / f"installed-{version}{extras}"
    if not stamp.exists():
        print(f"Installing into {ENVIRONMENT}; this happens once", file=sys.stderr, flush=True)
        if not PYTHON.exists():
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
            sys.exit("Installing failed; pip has said why.")
        stamp.touch()


def become(module: str, *arguments: str) -> None:
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    install()
    become("emu", *sys.argv[1:])
