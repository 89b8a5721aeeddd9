"""Every built-in library, device and resource, and the trap numbers of their jump tables."""

import bisect
import functools
import itertools
from dataclasses import dataclass
from pathlib import Path

VECTOR = 6  # a JMP instruction


@dataclass(frozen=True)
class Part:
    name: str
    vectors: int
    module: str  # imported as it is made: those with its setup, its Open and its first calls
    further: str = ""  # modules with more of its calls, imported when one of those is first made
    is_last_resort: bool = False  # a copy on the disk is better

    @property
    def kind(self) -> str:
        return self.name.rpartition(".")[2]


def _within(package: str, modules: str) -> str:
    return " ".join(f"{package}.{module}" for module in modules.split())


# A part's traps follow those of the part before, so parts and vectors are only ever appended.
PARTS = (
    Part("rom", 64, "boot"),
    Part("exec.library", 138, "", _within("exec", "allocation formatting interrupts ports tasks")),
    Part(
        "graphics.library",
        176,
        _within("graphics", "views colours"),
        _within("graphics", "areas blits drawing gels layers regions sprites text user_lists"),
    ),
    Part("layers.library", 36, "", "graphics.layers"),
    Part("intuition.library", 138, "intuition.events", "intuition.preferences"),
    Part("dos.library", 166, "dos.startup", _within("dos", "arguments helpers packets streams")),
    Part("diskfont.library", 9, "", "graphics.diskfont"),
    Part("mathffp.library", 16, "", "maths"),
    Part("mathtrans.library", 21, "", "maths"),
    Part("mathieeedoubbas.library", 16, "", "maths"),
    Part("mathieeedoubtrans.library", 21, "", "maths"),
    Part("mathieeesingbas.library", 16, "", "maths"),
    Part("mathieeesingtrans.library", 21, "", "maths"),
    Part("expansion.library", 27, "expansion"),
    Part("utility.library", 45, "utility"),
    Part("icon.library", 23, "icon"),
    Part("timer.device", 11, "devices.timer"),
    Part("trackdisk.device", 6, "devices.trackdisk"),
    Part("input.device", 7, "devices.input"),
    Part("keyboard.device", 6, "devices.input"),
    Part("gameport.device", 6, "devices.gameport"),
    Part("audio.device", 6, "devices.audio"),
    Part("console.device", 12, "devices.console"),
    Part("ciaa.resource", 4, "devices.resources"),
    Part("ciab.resource", 4, "devices.resources"),
    Part("potgo.resource", 3, "devices.resources"),
    Part("misc.resource", 2, "devices.resources"),
    Part("disk.resource", 6, "devices.resources"),
    Part("keymap.library", 8, "devices.console"),
    Part("translator.library", 5, "devices.speech", is_last_resort=True),
    Part("narrator.device", 6, "devices.speech", is_last_resort=True),
)
BY_NAME = {part.name: part for part in PARTS}
_FIRST_TRAPS = [0, *itertools.accumulate(part.vectors for part in PARTS)]
TRAPS = _FIRST_TRAPS[-1]


def trap_of(name: str, offset: int) -> int:
    """The trap behind the vector at that negative offset from a base."""
    return _FIRST_TRAPS[PARTS.index(BY_NAME[name])] + -offset // VECTOR - 1


def vector_of(trap: int) -> tuple[Part, int]:
    index = bisect.bisect_right(_FIRST_TRAPS, trap) - 1
    return PARTS[index], -VECTOR * (trap - _FIRST_TRAPS[index] + 1)


@functools.cache
def documented_names() -> dict[str, list[str]]:
    """Each part's calls in the order of its vectors, implemented or not; "-" is a private one."""
    text = Path(__file__).with_name("calls.txt").read_text(encoding="ascii")
    sections = (section.split() for section in text.split("\n\n"))
    return {name: calls for name, *calls in sections}


def name_of(trap: int) -> str:
    part, offset = vector_of(trap)
    name = "".join(documented_names().get(part.name, [])[-offset // VECTOR - 1 :][:1])
    return f"{part.name}/{name if name.strip('-') else f'offset {offset}'}"
