"""The Apple IIGS's options, and how the frontend finds and builds it."""

from typing import TYPE_CHECKING

from machines.core.model import Model, Option, Setup
from machines.iigs.recognition import describe, programs_in, recognise

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

OPTIONS = (
    Option("ram", "8", "Fast RAM in MB", limits=(1, 8)),
    Option(
        "stereo",
        "auto",
        "A stereo card; auto is mono until the program uses a left channel",
        ("auto", "on", "off"),
        guest_sees=False,
    ),
)


def build(setup: Setup) -> "IigsMachine":
    from machines.iigs.machine import IigsMachine

    return IigsMachine(setup)


MODEL = Model(
    name="iigs",
    title="Apple IIGS",
    options=OPTIONS,
    sound_chips=("doc", "speaker"),
    recognise=recognise,
    describe=describe,
    programs_in=programs_in,
    build=build,
    compiled_modules=("machines.iigs.clock", "machines.iigs.firmware.toolbox.quickdraw.pixels"),
)
