"""The MSX beside openMSX. Both run the same cartridge on C-BIOS, with the same keys.

openMSX draws with its software renderer, unscaled, into SDL's dummy video driver. It draws every
frame only at the real pace, so those figures include its waking up and understate it somewhat.
"""

import functools
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import emu
from benchmarks import measure
from machines.msx.keys import switch_of

C_BIOS = Path("/usr/share/cbios")
START = 16  # seconds; by then each game is in play
HOLD = 0.15


@dataclass(frozen=True)
class Program:
    name: str
    peer_mapper: str
    presses: tuple[float, ...]  # of the space bar


@dataclass(frozen=True)
class Mode:
    name: str
    presenting: bool
    seconds: float
    target: float


PROGRAMS = (
    Program("zombie-near", "Konami", (8, 10, 12)),
    Program("uridium2-scc", "KonamiSCC", (8, 10)),
    Program("ny2025", "ASCII8", ()),
)
MODES = (Mode("no picture", False, 120, 1.25), Mode("picture and sound", True, 10, 4))

SCRIPT = """
set save_settings_on_exit off
set sound_driver null
set throttle off
set scale_factor 1
set minframeskip 0
set maxframeskip 0
set renderer {renderer}
{presses}
after time {start} {{set throttle {throttle}}}
after time {end} exit
"""


def _cartridge(program: Program) -> Path:
    return measure.corpus_file(f"msx/{program.name}.rom")


def ours(program: Program, mode: Mode) -> float:
    firmware: dict[str, Any] = {"firmware": C_BIOS} if C_BIOS.is_dir() else {}
    with emu.open(_cartridge(program), video="pal", **firmware) as machine:
        for moment in program.presses:
            machine.run(seconds=moment - machine.seconds)
            machine.press("space", HOLD)
        machine.run(seconds=START - machine.seconds)
        return measure.our_speed(machine, mode.seconds, mode.presenting)


def _peer_cost(program: Program, mode: Mode, end: float) -> float:
    row, bit = switch_of("space")
    presses = "\n".join(
        f"after time {moment} {{keymatrixdown {row} {bit}}}\n"
        f"after time {moment + HOLD} {{keymatrixup {row} {bit}}}"
        for moment in program.presses
    )
    renderer, throttle = ("SDL", "on") if mode.presenting else ("none", "off")
    with tempfile.TemporaryDirectory() as home:
        script = Path(home, "run.tcl")
        script.write_text(
            SCRIPT.format(
                renderer=renderer, presses=presses, start=START, throttle=throttle, end=end
            )
        )
        cartridge = ["-cart", str(_cartridge(program)), "-romtype", program.peer_mapper]
        return measure.cpu_seconds(
            ["openmsx", "-machine", "C-BIOS_MSX2", *cartridge, "-script", str(script)],
            {"HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        )


def peer(program: Program, mode: Mode) -> float:
    return measure.peer_speed(functools.partial(_peer_cost, program, mode), START, mode.seconds)


def main() -> None:
    arguments = measure.argument_parser(__doc__).parse_args()
    has_peer = shutil.which("openmsx") and C_BIOS.is_dir()
    comparisons = [
        measure.Comparison(
            f"`{program.name}`, {mode.name}",
            functools.partial(ours, program, mode),
            functools.partial(peer, program, mode) if has_peer else None,
            mode.target,
        )
        for mode in MODES
        for program in PROGRAMS
    ]
    measure.report("openMSX", comparisons, arguments)


if __name__ == "__main__":
    main()
