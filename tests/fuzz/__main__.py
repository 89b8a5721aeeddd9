"""Feeds damaged samples to the parsers: only `emu.Error` may come of it, soon and in little memory.

A case is made from its number alone. Findings go to ./findings as TARGET-NUMBER.
"""

import argparse
import contextlib
import faulthandler
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import emu
from emu import trial
from tests.fuzz.damage import Target, damaging, written
from tests.fuzz.families import FAMILIES, TARGETS

PATIENCE = 5  # CPU seconds for one case
MOST_MEMORY = 512 << 20
MEMORY_CAP = 3 << 30
FINDINGS = Path("findings").resolve()
processes = multiprocessing.get_context("fork")


class Campaign:
    """Cases run in a child process, since one may hang or crash in native code."""

    def __init__(self, name, target, after):
        self.name, self.target, self.after = name, target, after
        self.cases, self.accepted, self.findings = (processes.RawValue("q") for _ in range(3))

    @property
    def number(self):
        return self.after + self.cases.value

    def report(self, problem):
        self.findings.value += 1
        FINDINGS.mkdir(exist_ok=True)
        path = FINDINGS / f"{self.name}-{self.number}"
        path.write_bytes(self.target.case(self.number))
        print(f"{path.name}: {problem}", flush=True)

    def work(self, seconds):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        faulthandler.register(signal.SIGPROF, all_threads=False, chain=True)
        trial.PATIENCE = 0.5  # many doctored states use all of it
        places = set()
        while time.process_time() + _children_seconds() < seconds:
            self.cases.value += 1
            content = self.target.case(self.number)
            signal.setitimer(signal.ITIMER_PROF, PATIENCE)
            try:
                self.target.read(content)
                self.accepted.value += 1
            except emu.Error:
                pass
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                if (place := f"{frame.filename}:{frame.lineno}") not in places:
                    places.add(place)
                    self.report(f"{error!r:.200} at {place}")
            if (peak := resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10) > MOST_MEMORY:
                return self.report(f"it took {peak >> 20} MiB")

    def run(self, seconds):
        self.target.case(0)  # what it prepares once, such as a machine, is then the children's too
        start = _children_seconds()
        while (spent := _children_seconds() - start) < seconds:
            child = processes.Process(target=self.work, args=[seconds - spent])
            child.start()
            child.join()
            if child.exitcode:
                is_hang = child.exitcode == -signal.SIGPROF
                self.report("it hangs" if is_hang else f"it ends with status {child.exitcode}")
        counts = f"{self.cases.value} cases, {self.accepted.value} accepted"
        print(f"  {self.name}: {spent:.1f} s, {counts}, {self.findings.value} findings", flush=True)


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _running(path):
    def read(content):
        emu.open(written(content, path.name)).run(seconds=0.3)

    return {path.name: Target(damaging(path.read_bytes()), read)}


def fuzz(name, targets, seconds, after):
    campaigns = [Campaign(*named, after) for named in targets.items()]
    began, spent = time.monotonic(), _children_seconds()
    for campaign in campaigns:
        campaign.run(seconds / len(campaigns))
    cases, findings = (sum(getattr(c, n).value for c in campaigns) for n in ("cases", "findings"))
    times = f"{_children_seconds() - spent:.1f} s of CPU in {time.monotonic() - began:.0f} s"
    print(f"{name}: {times}, {cases} cases, {findings} findings", flush=True)
    return findings


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("seconds", type=float, help="of CPU time, for each name")
    parser.add_argument(
        "names",
        nargs="*",
        default=FAMILIES,
        help="a family or target in families.py, a file to damage and run, or a finding to repeat",
    )
    parser.add_argument("--after", type=int, default=0, help="pass over this many cases")
    arguments = parser.parse_args()
    known = FAMILIES | {name: {name: target} for name, target in TARGETS.items()}
    known |= {name: _running(Path(name)) for name in arguments.names if Path(name).is_file()}
    findings = 0
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["EMU_DATA"] = folder
        for name in arguments.names:
            if name in known:
                findings += fuzz(name, known[name], arguments.seconds, arguments.after)
            else:
                target, number = name.rsplit("-", 1)
                TARGETS[target].read(TARGETS[target].case(int(number)))
    return findings > 0


if __name__ == "__main__":
    sys.exit(main())
