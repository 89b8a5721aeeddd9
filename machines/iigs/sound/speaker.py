"""The Apple II's one-bit speaker."""

from machines.core.jit import inline
from machines.core.records import Record
from machines.core.sound import Sound, set_level

VOICE = 2
LEVEL = 8000


class Speaker(Record):
    high: bool


@inline
def report(speaker: Speaker, sound: Sound, cycles: int) -> None:
    set_level(sound, VOICE, cycles, LEVEL * speaker.high)


@inline
def toggle(speaker: Speaker, sound: Sound, cycles: int) -> None:
    speaker.high = not speaker.high
    report(speaker, sound, cycles)
