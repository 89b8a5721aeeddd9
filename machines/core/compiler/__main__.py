"""The worker: `python -m machines.core.compiler FOLDER MODULE...` compiles their missing units.

It is a process of its own so that numba's memory, and our changes to its types, end with it.
"""

import contextlib
import gc
import sys
from pathlib import Path

import filelock

from machines.core.compiler import cache
from machines.core.compiler.units import Unit, units_of


def report(weight: float) -> None:
    # One write, so that the lines of two workers can't mix.
    print(f"done {weight}\n", end="", flush=True)


def build(folder: Path, unit: Unit, patience: float) -> None:
    if cache.read(folder, unit.name) is not None:
        return
    with filelock.FileLock(f"{cache.path_of(folder, unit.name)}-lock", timeout=patience):
        if cache.read(folder, unit.name) is None:
            from machines.core.compiler.backend import object_code

            cache.write(folder, unit.name, object_code(unit, report))


def main(folder: Path, modules: list[str]) -> None:
    gc.set_threshold(200_000)  # numba makes little garbage but many objects
    units = [unit for module in modules for unit in units_of(module)]
    units.sort(key=lambda unit: -unit.weight)
    for unit in units:
        with contextlib.suppress(filelock.Timeout):
            build(folder, unit, patience=0)
    for unit in units:  # wait for those that other workers took
        build(folder, unit, patience=-1)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2:])
    except (OSError, TypeError) as error:
        sys.exit(str(error))
