"""What is too large is refused before memory is spent, and what is allowed costs in proportion."""

import gzip
import subprocess
import sys
import time
import tracemalloc
import zipfile

import pytest

import emu
from machines.core.files import MIB
from machines.formats.apple.files import BLOCK
from tests.emu.floppies import prodos_disk
from tests.emu.helpers import ROOT
from tests.emu.scenario import program
from tests.sizes import size

GIB = 1 << 30
CAPPED = f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_AS, ({GIB}, {GIB}))
runpy.run_module("emu", run_name="__main__")
"""


def sparse(path):
    with path.open("wb") as file:
        file.truncate(GIB)


def zip_of(path, *sizes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, mebibytes in enumerate(sizes):
            with archive.open(str(number), "w") as member:
                for _ in range(mebibytes):
                    member.write(bytes(MIB))


def zips_in_a_zip(path):
    """Each is within the limit, so that only their sum is past it."""
    zip_of(path, 60)
    inner = path.read_bytes()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(100):
            archive.writestr(f"{number}.zip", inner)


def gzipped(path):
    with gzip.open(path, "wb", compresslevel=1) as file:
        for _ in range(size(quick=65, full=2048)):
            file.write(bytes(MIB))


TOO_LARGE = {
    "file": sparse,
    "member": lambda path: zip_of(path, size(quick=65, full=2000)),
    "members": lambda path: zip_of(path, *[60] * size(quick=5, full=34)),
    "nested": zips_in_a_zip,
    "gzip": gzipped,
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("kind", TOO_LARGE)
def test_too_much_is_refused_under_a_memory_cap(tmp_path, kind):
    import resource

    TOO_LARGE[kind](tmp_path / "x")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = [sys.executable, "-c", CAPPED, "run", tmp_path / "x"]
    ran = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert ran.returncode == 2 and "the limit of" in ran.stderr
    print(f"{kind}: {sum(after[:2]) - sum(before[:2]):.2f} s of CPU time")


def hard_disk(path, blocks, is_full):
    files = {"GAME.SYSTEM": program("iigs").read_bytes()}
    files |= {f"DATA{n}": b"data" * (MIB // 4) for n in range(is_full * blocks * BLOCK // MIB - 1)}
    path.write_bytes(prodos_disk(files, blocks))


def cost_of_starting(path):
    """The peak of memory, and the CPU time."""
    tracemalloc.start()
    began = time.process_time()
    assert emu.open(path).run(seconds=20, until_text="READY").stop == "text"
    cost = tracemalloc.get_traced_memory()[1], time.process_time() - began
    tracemalloc.stop()
    return cost


def test_a_hard_disk_costs_in_proportion(tmp_path):
    peaks = {}
    for blocks in (1600, 1600, *size(quick=(), full=(16384, 32768)), 65535):
        hard_disk(tmp_path / "x", blocks, is_full=size(quick=False, full=True))
        peaks[blocks], seconds = cost_of_starting(tmp_path / "x")
        print(f"{blocks} blocks: {peaks[blocks] / MIB:.0f} MiB, {seconds:.2f} s of CPU time")
    assert peaks[65535] - peaks[1600] < 2.5 * 65535 * BLOCK
