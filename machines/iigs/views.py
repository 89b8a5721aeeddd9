"""The debugger's views of the palettes, the scan-line control bytes and the DOC's RAM."""

import struct

from machines.core.picture import from_12_bits
from machines.core.views import Image, Views, swatches
from machines.iigs.state import Iigs
from machines.iigs.video import super_hires, vgc

TRACE_HEIGHT = 16


def views(m: Iigs) -> Views:
    return {
        "palettes": lambda: _palettes(m),
        "scanlines": lambda: _control_bytes(m),
        "waveforms": lambda: _waveforms(m),
    }


def _palettes(m: Iigs) -> Image:
    """A row of swatches for each."""
    entries = struct.unpack_from("<256H", m.slow_ram, vgc.PALETTES)
    colours = [from_12_bits(entry) for entry in entries]
    return swatches([colours[first : first + 16] for first in range(0, len(colours), 16)])


def _control_bytes(m: Iigs) -> str:
    return "\n".join(
        f"{line:3} {640 if control & super_hires.MODE_640 else 320}"
        f" palette {control & super_hires.PALETTE_NUMBER}"
        + " fill" * bool(control & super_hires.FILL)
        + " interrupt" * bool(control & vgc.SCAN_INTERRUPT)
        for line, control in enumerate(m.slow_ram[vgc.CONTROL_BYTES :][: vgc.SCREEN_HEIGHT])
    )


def _waveforms(m: Iigs) -> Image:
    """The DOC's RAM as 64 traces of 1 KB. Zeros, which halt an oscillator, are red."""
    import numpy as np

    samples = np.frombuffer(m.doc.ram, np.uint8).reshape(64, 1, 1024)
    traced = (255 - samples) // TRACE_HEIGHT == np.arange(TRACE_HEIGHT).reshape(1, TRACE_HEIGHT, 1)
    colours = np.where(samples[..., np.newaxis] == 0, (255, 64, 64), (96, 255, 96))
    picture: Image = (traced[..., np.newaxis] * colours).astype(np.uint8)
    return picture.reshape(-1, 1024, 3)
