"""The MSX's options, and how the frontend finds and builds it."""

from typing import TYPE_CHECKING

from machines.core.model import Model, Option, Setup
from machines.msx.cartridges.kinds import KINDS
from machines.msx.recognition import describe, programs_in, recognise

if TYPE_CHECKING:
    from machines.msx.machine import MsxMachine

MAPPERS = ("auto", *KINDS)
OPTIONS = (
    Option("model", "auto", "MSX2, unless the firmware is an MSX1's", ("auto", "msx2", "msx1")),
    Option("video", "auto", "60 Hz, unless the firmware is for 50", ("auto", "ntsc", "pal")),
    Option("ram", "512", "An MSX2's RAM in KB; an MSX1 has 64", ("64", "128", "256", "512")),
    Option("mapper", "auto", "The cartridge's mapper", MAPPERS),
    Option("address", "auto", "Where a plain ROM starts", ("auto", "0000", "4000", "8000", "c000")),
    Option("mapper2", "auto", "The second cartridge's mapper", MAPPERS),
    Option(
        "slot2", "empty", "A sound cartridge, if no file needs the slot", ("empty", "scc", "scc-i")
    ),
    Option("columns", "40", "The text width that an MSX-DOS program starts with", limits=(1, 80)),
)


def build(setup: Setup) -> "MsxMachine":
    from machines.msx.machine import MsxMachine

    return MsxMachine(setup)


MODEL = Model(
    name="msx",
    title="MSX2",
    options=OPTIONS,
    sound_chips=("psg", "scc", "click"),
    recognise=recognise,
    describe=describe,
    programs_in=programs_in,
    build=build,
    compiled_modules=("machines.msx.clock",),
)
