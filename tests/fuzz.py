"""Damages good files at random and opens them: only `emu.Error` may come of it, and soon.

    python -m tests.fuzz SECONDS FILE...      CPU seconds for each file; findings go to ./findings

The seed of a case is its number, so `case(content, number)` makes it again.
"""

import contextlib
import gzip
import io
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

import emu
from emu import replays, settings, states
from emu.debugger import symbol_files
from emu.plan import make_plan
from emu.testing import suites

PATIENCE = 10  # CPU seconds for one case
MEMORY = 2 << 30
TELLING = [b"\0", b"\xff", b"\x7f", b"\x80", b"\0\0\0\0", b"\xff\xff\xff\xff", b"\1", b"9" * 30]


def _damaged(content, choose):
    data = bytearray(content)
    for _ in range(choose.choice([1, 1, 2, 4, 16])):
        # Headers and directories are near the start, the end, or a disk's middle.
        near = choose.choice([0, 0, len(data), len(data) // 2, choose.randrange(len(data) + 1)])
        at = max(0, min(near + round(choose.gauss(0, choose.choice([30, 500, 6000]))), len(data)))
        kind = choose.random()
        if kind < 0.06:
            del data[at:]
        elif kind < 0.12:
            data[at : at + choose.randrange(9)] = choose.randbytes(choose.randrange(9))
        else:
            patch = choose.choice([*TELLING, choose.randbytes(1), choose.randbytes(2)])
            data[at : at + len(patch)] = patch[: len(data) - at]
    return bytes(data)


def case(content, number):
    """An archive is more often damaged inside its checksums, where the damage gets further."""
    choose = random.Random(number)
    if content.startswith(b"\x1f\x8b") and number % 4:
        return _damaged(gzip.decompress(content), choose)
    if not (content.startswith(b"PK\3\4") and number % 4):
        return _damaged(content, choose)
    source, buffer = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    victim = choose.choice([source.namelist()[0], choose.choice(source.namelist())])
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, _damaged(source.read(name), choose) if name == victim else source.read(name)
            )
    return buffer.getvalue()


def _run_program(path):
    plan = make_plan([path])
    plan.model.describe(plan.files[0], plan.program)
    emu.open(path).run(seconds=0.3)


def _run_state(path):
    content = path.read_bytes()
    name = str(states.parse(content).manifest["file"].get("name"))
    programs = {path.name: path for path in (Path(__file__).parents[1] / "roms/scenario").iterdir()}
    if name in programs:
        machine = emu.open(programs[name])
        machine.load_state(content)
        machine.run(seconds=0.1, audio=True)


READERS = {
    ".state": _run_state,
    ".replay": replays.read,
    ".toml": lambda path: settings.read(path) if "settings" in path.name else suites.read(path),
    **dict.fromkeys((".sym", ".map", ".elf"), symbol_files.read),
}


def try_case(original, number, folder):
    """Returns whether it was accepted."""
    path = folder / original.name
    path.write_bytes(case(original.read_bytes(), number))
    try:
        READERS.get(original.suffix, _run_program)(path)
    except emu.Error:
        return False
    return True


class Hang(BaseException):
    pass


def _give_up(*_):
    raise Hang


def fuzz(original, seconds):
    places, accepted, number, end = set(), 0, 0, time.process_time() + seconds
    while time.process_time() < end:
        number += 1
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
        try:
            with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
                accepted += try_case(original, number, Path(folder))
        except (Exception, Hang) as error:
            place = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, Hang) else -1]
            if (place.filename, place.lineno) not in places:
                places.add((place.filename, place.lineno))
                print(
                    f"{original.name} case {number}: {error!r} at {place.filename}:{place.lineno}"
                )
                Path("findings").mkdir(exist_ok=True)
                Path("findings", f"{number}-{original.name}").write_bytes(
                    case(original.read_bytes(), number)
                )
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(
        f"{original.name}: {number} cases, {accepted} accepted, {len(places)} findings", flush=True
    )
    return len(places)


if __name__ == "__main__":
    signal.signal(signal.SIGPROF, _give_up)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    sys.exit(sum(fuzz(Path(name), float(sys.argv[1])) for name in sys.argv[2:]) > 0)
