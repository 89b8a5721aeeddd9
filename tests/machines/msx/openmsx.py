"""Runs a cartridge in openMSX on C-BIOS, for tests that take their expected results from it."""

import os
import shutil
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest

C_BIOS = Path("/usr/share/cbios")
needs_c_bios = pytest.mark.skipif(not C_BIOS.is_dir(), reason="Debian's cbios isn't installed")
needs_openmsx = pytest.mark.skipif(
    not (shutil.which("openmsx") and C_BIOS.is_dir()), reason="Debian's openmsx isn't installed"
)

SETTINGS = """<!DOCTYPE settings SYSTEM 'settings.dtd'>
<settings><settings><setting id="renderer">SDL</setting>
<setting id="sound_driver">null</setting></settings></settings>
"""


def run(folder, cartridge, script, *options):
    """What it prints. The script must exit; it runs in `folder`, at 50 Hz."""
    (folder / "settings.xml").write_text(SETTINGS)
    (folder / "script.tcl").write_text(f"set throttle off\nset renderer none\n{script}")
    quiet = {"OPENMSX_HOME": str(folder), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = ["openmsx", "-machine", "C-BIOS_MSX2", "-cart", cartridge, *options]
    command += ["-setting", "settings.xml", "-script", "script.tcl"]
    return subprocess.check_output(
        command, cwd=folder, env=os.environ | quiet, text=True, timeout=300
    )


def recording_script(start, end):
    return f"""
        after time {start} {{record start -audioonly ./peer.wav}}
        after time {end} {{record stop; exit}}
    """


def recorded(folder):
    """The samples that a `recording_script` left, and their rate."""
    with wave.open(str(folder / "peer.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return samples[:: file.getnchannels()], file.getframerate()
