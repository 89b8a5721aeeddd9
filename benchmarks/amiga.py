"""The Amiga beside FS-UAE. Both boot the same disk on AROS, and draw every frame with sound.

FS-UAE runs cycle-exact and unthrottled under Xvfb, and only its emulation thread is counted.
It can't be stopped at a given frame, so it runs for some CPU time, its input recording tells how
far it came, and we then run as far.
"""

import contextlib
import functools
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import emu
from benchmarks import measure

DISKS = ("rinkadink", "stateart", "traprunner")
ROMS = {"kickstart_file": "amiga/aros-rom.bin", "kickstart_ext_file": "amiga/aros-ext.bin"}
TARGET = 3
PEER_CPU_SECONDS = 12
SECONDS_ALONE = 100
FRAME_SECONDS = 313 * 454 / 7_093_790
FRAME_MARK = 0x8000_0000  # in FS-UAE's recording, with the frame's number


def _emulation_seconds(process: int) -> float:
    for thread in Path(f"/proc/{process}/task").iterdir():
        name, _, rest = (thread / "stat").read_text().rpartition(")")
        if name.endswith("(emulation"):
            return sum(map(int, rest.split()[11:13])) / os.sysconf("SC_CLK_TCK")
    return 0


@contextlib.contextmanager
def _display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "160x120x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def _spend(arguments: list[str], environment: dict[str, str]) -> float:
    """Run FS-UAE for PEER_CPU_SECONDS. Returns just how many."""
    with subprocess.Popen(
        ["fs-uae", *arguments],
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as peer:
        try:
            while (spent := _emulation_seconds(peer.pid)) < PEER_CPU_SECONDS:
                if peer.poll() is not None:
                    sys.exit("FS-UAE ended early")
                time.sleep(0.05)
        finally:
            peer.terminate()
    return spent


def _run_peer(disk: Path) -> tuple[float, float]:
    """Emulated seconds, and CPU seconds."""
    with tempfile.TemporaryDirectory() as home:
        recording = Path(home, "recording")
        options = {name: measure.corpus_file(file) for name, file in ROMS.items()} | {
            "base_dir": home,
            "amiga_model": "A500",
            "chip_memory": 1024,
            "slow_memory": 512,
            "floppy_drive_0": disk,
            "floppy_drive_volume": 0,
            "window_width": 160,
            "window_height": 120,
            "benchmark": 1,
            "record": recording,
        }
        with _display() as display:
            environment = {"HOME": home, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}
            spent = _spend([f"--{name}={value}" for name, value in options.items()], environment)
        entries = (entry for (entry,) in struct.iter_unpack(">I", recording.read_bytes()))
        frames = max(entry - FRAME_MARK for entry in entries)
        return frames * FRAME_SECONDS, spent


class Race:
    """The peer goes first, since it sets the distance."""

    def __init__(self, name: str) -> None:
        self.disk = measure.corpus_file(f"amiga/{name}.adf")
        self.has_peer = all(map(shutil.which, ("fs-uae", "Xvfb")))
        self.peer_speed = 0.0

    def ours(self) -> float:
        seconds, spent = _run_peer(self.disk) if self.has_peer else (SECONDS_ALONE, 1)
        self.peer_speed = seconds / spent
        with tempfile.TemporaryDirectory() as firmware:
            for file in ROMS.values():
                shutil.copy(measure.corpus_file(file), firmware)
            with emu.open(self.disk, firmware=firmware) as machine:
                return measure.our_speed(machine, seconds, presenting=True)

    def comparison(self) -> measure.Comparison:
        peer = functools.partial(getattr, self, "peer_speed") if self.has_peer else None
        return measure.Comparison(f"`{self.disk.stem}`, picture and sound", self.ours, peer, TARGET)


def main() -> None:
    arguments = measure.argument_parser(__doc__).parse_args()
    measure.report("FS-UAE", [Race(name).comparison() for name in DISKS], arguments)


if __name__ == "__main__":
    main()
