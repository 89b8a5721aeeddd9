"""Preferences, and Intuition's odds and ends."""

from machines.amiga.firmware.calls import A0, D0, D1, INTUITION, UShort
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import colours, copper
from machines.amiga.firmware.intuition.structures import Screen
from machines.amiga.firmware.system import System
from machines.core.structures import Number, Numbers, Pointer, Skip, Structure


class Preferences(Structure):
    font_height = Number("B")
    repeat_period = Number("I", at=8)  # the microseconds of three TimeVals
    repeat_delay = Number("I", at=16)
    double_click = Number("I", at=24)
    pointer_colours = Numbers("H", 3, at=102)
    pointer_ticks = Number("H")
    colours = Numbers("H", 4)
    view_left = Number("h", at=120)
    view_top = Number("h")
    _1 = Skip(108)


class Remember(Structure):
    following: "Pointer[Remember]" = Pointer(lambda: Remember)
    size = Number("I")
    memory = Number("I")


def _defaults(system: System) -> bytes:
    made = allocation.new(system, Preferences).set(font_height=8, pointer_ticks=1)
    made.set(repeat_period=60_000, repeat_delay=500_000, double_click=500_000)
    made.set(view_left=copper.VIEW_LEFT, view_top=copper.VIEW_TOP)
    system.set_words(made.address_of("colours"), colours.DEFAULT_COLOURS[:4])
    system.set_words(made.address_of("pointer_colours"), colours.DEFAULT_COLOURS[17:20])
    content = system.read(made, Preferences.SIZE)
    allocation.dispose(system, made)
    return content


@INTUITION.call(-126)
def GetDefPrefs(system: System, buffer: A0[int], size: D0[UShort]) -> int:
    system.write(buffer, _defaults(system)[:size])
    return buffer


@INTUITION.call(-132)
def GetPrefs(system: System, buffer: A0[int], size: D0[UShort]) -> int:
    system.write(buffer, (system.data.intuition.preferences or _defaults(system))[:size])
    return buffer


@INTUITION.call(-324)
def SetPrefs(system: System, given: A0[Preferences], size: D0[UShort]) -> int:
    """They are kept for GetPrefs, and the Workbench screen takes the colours."""
    state, size = system.data.intuition, min(size, Preferences.SIZE)
    state.preferences = system.read(given, size) + (state.preferences or _defaults(system))[size:]
    if state.workbench and size >= Preferences.offset_of("view_left"):
        port = Screen(system, state.workbench).view_port
        colours.LoadRGB4(system, port, given.address_of("colours"), 4)
    return given


@INTUITION.call(-396, cycles=1000)
def AllocRemember(system: System, key: A0[int], size: D0[int], requirements: D1[int]) -> int:
    if memory := allocation.AllocMem(system, size, requirements):
        node = allocation.new(system, Remember).set(following=system.long(key))
        system.set_long(key, node.set(size=size, memory=memory))
    return memory


@INTUITION.call(-408, cycles=1000)
def FreeRemember(system: System, key: A0[int], with_memory: D0[bool]) -> None:
    for node in chain(Remember(system, system.long(key)), "following"):
        if with_memory:
            allocation.FreeMem(system, node.memory, node.size)
        allocation.dispose(system, node)
    system.set_long(key, 0)


@INTUITION.call(-420, name="UnlockIBase")
@INTUITION.call(-414)
def LockIBase(system: System) -> int:
    """Each of Intuition's changes is made whole, so there is nothing to lock."""
    return 0
