"""Runs the tests on every core: `python3 run_tests.py [PYTEST ARGUMENT...]`."""

import os
import sys

from run import ROOT, become, install

if __name__ == "__main__":
    install("[dev]")
    os.chdir(ROOT)
    become("pytest", "--numprocesses", "auto", "--dist", "worksteal", *sys.argv[1:])
