"""Writes openmsx.json: what openMSX makes of each scene. Needs Debian's openmsx and cbios.

python -m tests.machines.msx.v9938.record_openmsx
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from tests.machines.msx.v9938.scenes import checksum, colour_codes, defined_bits, scenes

SETTINGS = """<!DOCTYPE settings SYSTEM 'settings.dtd'>
<settings><settings><setting id="renderer">SDL</setting><setting id="sound_driver">null</setting>
<setting id="scale_factor">1</setting></settings></settings>
"""
# The Z80 is parked in "di; halt", and the script works the chip through the debugger.
DRIVER = """
set save_settings_on_exit off
set scanline 0; set blur 0; set glow 0; set gamma 1.0; set minframeskip 0; set maxframeskip 0
proc pause {seconds} {after time $seconds [info coroutine]; yield}
proc load {place name} {
    set file [open $name rb]; debug write_block $place 0 [read $file]; close $file
}
proc save {name data} {set file [open $name ab]; puts -nonewline $file $data; close $file}
proc set_registers {first values} {
    foreach value $values {debug write {VDP regs} $first $value; incr first}
}
proc command {name values data} {
    set_registers 32 $values
    foreach value $data {pause 0.0001; set_registers 44 $value}
    pause 0.03
    save $name [debug read_block {VDP status regs} 2 1][debug read_block {VDP status regs} 7 3]
    save $name [debug read_block {VDP regs} 32 12]
    set_registers 46 0
}
proc run {} {
    set ::throttle off
    pause 0.5
    debug write_block memory 0xC000 "\\xF3\\x76"; reg pc 0xC000
    pause 0.1
    if {[catch {source scenes.tcl} error]} {puts stderr $error}
    exit
}
coroutine driver run
"""


def _script(scene, folder, name):
    (folder / f"{name}.vram").write_bytes(scene.vram)
    (folder / f"{name}.palette").write_bytes(scene.palette)
    yield f"set_registers 0 {{{' '.join(map(str, scene.registers))}}}; pause 0.001"
    yield f"load {{physical VRAM}} {name}.vram"
    if not scene.tms9918:
        yield f"load {{VDP palette}} {name}.palette"
    for command in scene.commands:
        values, data = (" ".join(map(str, part)) for part in (command[:15], command[15:]))
        yield f"command {name}.out {{{values}}} {{{data}}}"
    if scene.commands:
        yield f"save {name}.out [debug read_block {{physical VRAM}} 0 0x20000]"
    else:
        yield f"set ::throttle on; pause 0.1; screenshot -raw -doublesize ./{name}.png"
        yield "set ::throttle off"


def _result(scene, folder, name):
    if scene.commands:
        return defined_bits(scene, (folder / f"{name}.out").read_bytes())
    rgb = np.asarray(Image.open(folder / f"{name}.png").convert("RGB"))
    return colour_codes(rgb[::2, 40:600], scene.tms9918)


def record(wanted):
    """Each scene's picture, 560 by 240; or what its commands left in registers and VRAM."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "settings.xml").write_text(SETTINGS)
        (folder / "driver.tcl").write_text(DRIVER)
        for machine, tms9918 in (("C-BIOS_MSX2", False), ("C-BIOS_MSX1_JP", True)):
            own = [(n, scene) for n, scene in enumerate(wanted) if scene.tms9918 == tms9918]
            lines = (line for n, scene in own for line in _script(scene, folder, n))
            (folder / "scenes.tcl").write_text("\n".join(lines))
            quiet = {"OPENMSX_HOME": name, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
            options = ["-machine", machine, "-setting", "settings.xml", "-script", "driver.tcl"]
            subprocess.check_output(
                ["openmsx", *options], cwd=folder, env=os.environ | quiet, timeout=300
            )
        return {scene.name: _result(scene, folder, n) for n, scene in enumerate(wanted)}


if __name__ == "__main__":
    checksums = {name: checksum(result) for name, result in record(list(scenes())).items()}
    Path(__file__).with_name("openmsx.json").write_text(json.dumps(checksums, indent=0) + "\n")
