"""The Amiga 500, before one is built."""

from typing import TYPE_CHECKING, Any

from machines.amiga import recognition
from machines.core.model import Model, Option, Setup

if TYPE_CHECKING:
    from machines.core.machine import Machine

COMPILED_MODULES = ("machines.amiga.clock", "machines.amiga.firmware.graphics.raster")

OPTIONS = (
    Option("video", "pal", "The television standard", ("pal", "ntsc")),
    Option("chip", "1024", "Chip RAM in KB", ("512", "1024")),
    Option("slow", "512", "Slow RAM at $C00000 in KB", ("0", "512", "1024", "1536")),
    Option("fast", "0", "Fast RAM in KB", ("0", "512", "1024", "2048", "4096", "8192")),
    Option("drives", "1", "Floppy drives; each further disk connects one more", limits=(1, 4)),
    Option("protect", "off", "Write-protect the disks", ("on", "off")),
    Option("kickstart", "1.3", "The release that the built-in firmware claims", ("1.3", "2.0")),
    Option("separation", "70", "Stereo separation in percent", limits=(0, 100), guest_sees=False),
)


def _build(setup: Setup) -> "Machine[Any]":
    from machines.amiga.machine import AmigaMachine

    return AmigaMachine(setup)


MODEL = Model(
    name="amiga",
    title="Amiga 500",
    options=OPTIONS,
    sound_chips=("paula",),
    recognise=recognition.recognise,
    describe=recognition.describe,
    programs_in=recognition.programs_in,
    build=_build,
    compiled_modules=COMPILED_MODULES,
)
