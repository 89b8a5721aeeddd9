"""The PC's options, and how the frontend finds and builds it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from machines.core.files import File
from machines.core.media import Disk
from machines.core.model import Model, Option, Setup
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import blank_image
from machines.pc.recognition import describe, programs_in, recognise
from machines.pc.timing import CPU_SPEEDS

if TYPE_CHECKING:
    from machines.pc.machine import PcMachine

SHARED_DISK_KILOBYTES = 360
OPTIONS = (
    Option("clock", "4.77", "The CPU's clock in MHz", tuple(CPU_SPEEDS)),
    Option("monitor", "rgb", "Composite shows artifact colours", ("rgb", "composite"), None, False),
    Option("border", "auto", "Show the overscan always, or if used", ("auto", "on"), None, False),
    Option("boot", "on", "Boot a disk, or start its program under the built-in DOS", ("on", "off")),
    Option("dos_version", "3.30", "What the built-in DOS says it is", ("2.11", "3.30", "5.00")),
)


def build(setup: Setup) -> "PcMachine":
    from machines.pc.machine import PcMachine

    return PcMachine(setup)


def make_disk(contents: Mapping[str, bytes]) -> File:
    files = Fat12(Disk("shared.img", blank_image(SHARED_DISK_KILOBYTES)))
    for name, content in contents.items():
        files.store(name, content)
    return File(files.disk.name, files.disk.image())


MODEL = Model(
    name="pc",
    title="8088 PC",
    options=OPTIONS,
    sound_chips=("speaker",),
    recognise=recognise,
    describe=describe,
    programs_in=programs_in,
    build=build,
    compiled_modules=("machines.pc.clock",),
    make_disk=make_disk,
)
