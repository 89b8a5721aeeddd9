"""Other people's cartridges: their mappers, and that they agree with openMSX on C-BIOS."""

import re

import numpy as np
import pytest
from PIL import Image

import emu
from emu.plan import make_plan
from machines.msx.keys import switch_of
from tests.machines.msx import openmsx
from tests.machines.msx.openmsx import C_BIOS, needs_openmsx
from tests.machines.msx.v9938.scenes import colour_codes

# From each one's source or documentation.
MAPPERS = {
    "plain": "crawlers gl-16k-page2 gl-sprite gl-vdpcmd screen-split screen3 transball vatt",
    "konami": "gl-konami zombie-near",
    "konami-scc": "gl-konamiscc trilo-scc uridium2-scc",
    "ascii8": "gl-mapper gl-swsprite ny2025 scc-pcm",
    "ascii16": "go-penguin viott",
}
MAPPER_OF = {name: mapper for mapper, names in MAPPERS.items() for name in names.split()}
PEER_MAPPERS = {"plain": "Mirrored", "konami-scc": "KonamiSCC"}
HOLD = 0.15


@pytest.fixture
def both(corpus, tmp_path):
    def start(name, script, presses=()):
        """Runs openMSX with the script, and returns our machine at its last key press."""
        path, mapper = corpus / f"msx/{name}.rom", MAPPER_OF[name]
        machine = emu.open(path, firmware=C_BIOS)
        for moment, key in presses:
            row, bit = switch_of(key)
            script += f"\nafter time {moment} {{keymatrixdown {row} {bit}}}"
            script += f"\nafter time {moment + HOLD} {{keymatrixup {row} {bit}}}"
            machine.run(seconds=moment - machine.seconds)
            machine.press(key, HOLD)
        options = ["-romtype", PEER_MAPPERS.get(mapper, mapper)]
        openmsx.run(tmp_path, path, script, *options, *["-extb", "scc"] * (name == "scc-pcm"))
        return machine

    return start


@pytest.mark.parametrize("name", MAPPER_OF)
def test_the_mapper_is_detected(corpus, name):
    path = corpus / f"msx/{name}.rom"
    plan = make_plan([path])
    assert (plan.options["mapper"], plan.notices) == (MAPPER_OF[name], ())


@needs_openmsx
@pytest.mark.parametrize(
    ("name", "seconds"),
    [
        *((name, 10) for name in ("gl-16k-page2", "gl-konami", "gl-konamiscc")),
        *((name, 10) for name in ("gl-vdpcmd", "scc-pcm", "screen3", "vatt")),
        *(("zombie-near", 6), ("transball", 6), ("crawlers", 6), ("go-penguin", 6), ("viott", 80)),
    ],
)
def test_still_screens_agree_with_openmsx(both, tmp_path, name, seconds):
    script = f"""
        set renderer SDL; set scale_factor 1; set maxframeskip 0
        set scanline 0; set blur 0; set glow 0; set gamma 1.0
        after time {seconds - 0.2} {{set throttle on}}
        after time {seconds} {{screenshot -raw -doublesize ./peer.png; exit}}
    """
    machine = both(name, script)
    machine.run(seconds=seconds)
    ours = machine.screen.repeat(560 // machine.screen.shape[1], axis=1)
    theirs = np.asarray(Image.open(tmp_path / "peer.png").convert("RGB"))[::2, 40:600]
    assert (colour_codes(ours, False) != colour_codes(theirs, False)).sum() == 0


@needs_openmsx
def test_viott_measures_the_same_cycles(both, tmp_path):
    script = """after time 80 {
        set file [open screen wb]; puts $file [debug read_block VRAM 0 1920]; close $file; exit
    }"""
    machine = both("viott", script)
    machine.run(seconds=80)
    screens = bytes(machine.memory["vram"][:1920]), (tmp_path / "screen").read_bytes()
    ours, theirs = (list(map(float, re.findall(rb" (\d+\.?\d*)", screen))) for screen in screens)
    assert len(ours) > 100
    assert ours == pytest.approx(theirs, rel=0.01)


def third_octaves(samples, rate):
    """The power in each band from 63 Hz to 12.7 kHz, in dB of their sum."""
    power = abs(np.fft.rfft(samples - samples.mean())) ** 2
    edges = (63 * 2 ** (np.arange(24) / 3) * len(samples) / rate).astype(int)
    bands = np.add.reduceat(power, edges)[:-1]
    return 10 * np.log10(bands / bands.sum())


@needs_openmsx
@pytest.mark.parametrize(
    ("name", "presses"),
    [
        ("trilo-scc", []),
        ("uridium2-scc", [(8, "space"), (10, "space")]),
        ("scc-pcm", [(10, "c")]),
        ("zombie-near", []),
    ],
)
def test_the_spectrum_agrees_with_openmsx(both, tmp_path, name, presses):
    machine = both(name, openmsx.recording_script(10, 25), presses)
    machine.run(seconds=max(0, 10 - machine.seconds))
    ours = machine.run(seconds=15, audio=True).audio[:, 0]
    theirs, rate = openmsx.recorded(tmp_path)
    assert ours.std() > 100
    difference = third_octaves(ours, 48_000) - third_octaves(theirs, rate)
    assert abs(difference).max() < 2
    assert np.median(abs(difference)) < 0.3
