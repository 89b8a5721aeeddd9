"""The Apple IIGS beside KEGS, which isn't packaged: build it elsewhere and give its path.

Both run roms/iigs/tests/sieve.rom as their ROM; 1 × is 2.6 MHz. KEGS runs at its unlimited
speed on the display in DISPLAY, which may be Xvfb's.
"""

import functools
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

import emu
from benchmarks import measure
from machines.core.data import ROMS

ROM_SIZE = 128 << 10
DISK = (b"\x01\x80\xfe").ljust(800 << 10, b"\0")
FIRST_PASSES, PASSES = 100, 1500
PASS_COUNT = 0x14  # in the sieve's direct page
SIEVE_SECONDS = 300
BESIDE_THE_SIEVE = "$f0f0"
DEMO = "nucleus-fta"
DEMO_TITLE, DEMO_START, DEMO_SECONDS = 6, 80, 30
KEGS_SETTINGS = "g_limit_speed = 0\n"


def _sieve_rom(folder: str, passes: int) -> Path:
    sieve, path = (ROMS / "iigs/tests/sieve.rom").read_bytes(), Path(folder, "ROM")
    path.write_bytes((passes.to_bytes(2, "little") + sieve[2:]).rjust(ROM_SIZE, b"\0"))
    return path


def _open_sieve(folder: str) -> emu.Machine:
    Path(folder, "disk.po").write_bytes(DISK)
    return emu.open(Path(folder, "disk.po"), firmware=_sieve_rom(folder, 0))


def our_sieve() -> float:
    with tempfile.TemporaryDirectory() as folder, _open_sieve(folder) as machine:
        return measure.our_speed(machine, SIEVE_SECONDS, presenting=False)


@functools.cache
def _seconds_per_pass() -> float:
    with tempfile.TemporaryDirectory() as folder, _open_sieve(folder) as machine:
        machine.run(seconds=SIEVE_SECONDS)
        passes = int.from_bytes(machine.memory["cpu"][PASS_COUNT : PASS_COUNT + 2], "little")
        return SIEVE_SECONDS / passes


def _kegs_cost(kegs: Path, passes: float) -> float:
    """Its CPU time until it reports the sieve's WDM."""
    with tempfile.TemporaryDirectory() as folder:
        _sieve_rom(folder, round(passes))
        Path(folder, "config.kegs").write_text(KEGS_SETTINGS)
        command = ["stdbuf", "-oL", str(kegs.resolve()), "-audio", "0"]
        environment = {**os.environ, "HOME": folder}
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL
        ) as process:
            if not any(b"do_wdm" in line for line in process.stdout or ()):
                raise SystemExit("KEGS ended early; is DISPLAY set?")
            process.kill()
            usage = os.wait4(process.pid, 0)[2]
            return usage.ru_utime + usage.ru_stime


def kegs_sieve(kegs: Path) -> float:
    cost = functools.partial(_kegs_cost, kegs)
    return measure.peer_speed(cost, FIRST_PASSES, PASSES) * _seconds_per_pass()


def breakpoint_cost(seconds: int = 40) -> float:
    """At its dearest: in the page that the sieve runs in."""
    with tempfile.TemporaryDirectory() as folder:
        plain, debugged = _open_sieve(folder), _open_sieve(folder)
        debugged.debugger.execute(f"break {BESIDE_THE_SIEVE}")
        return measure.cost_ratio(lambda: debugged.run(seconds), lambda: plain.run(seconds))


def our_demo() -> float:
    with emu.open(measure.corpus_file(f"iigs/{DEMO}.gz")) as machine:
        machine.run(seconds=DEMO_TITLE)
        machine.press("space")
        machine.run(seconds=DEMO_START - DEMO_TITLE)
        return measure.our_speed(machine, DEMO_SECONDS, presenting=True)


def main() -> None:
    parser = measure.argument_parser(__doc__)
    parser.add_argument("--kegs", type=Path, metavar="PATH", help="the xkegs program")
    arguments = parser.parse_args()
    peer = functools.partial(kegs_sieve, arguments.kegs) if arguments.kegs else None
    sieve = measure.Comparison("`sieve.s`", our_sieve, peer, 1.2)
    measure.report("KEGS", [sieve], arguments)
    if arguments.only in "breakpoint":
        cost = statistics.median(breakpoint_cost() for _ in range(arguments.repeats))
        print(f"\nTime with a breakpoint in the sieve's page: {cost:.2f} ×")
    if arguments.only in DEMO:  # KEGS can't run it without Apple's ROM
        speed = statistics.median(our_demo() for _ in range(arguments.repeats))
        print(f"\n`{DEMO}` with picture and sound: {speed:.1f} ×")


if __name__ == "__main__":
    main()
