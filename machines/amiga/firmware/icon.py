"""icon.library, for programs that keep their settings in their icon's tool types."""

import itertools

from machines.amiga.firmware.calls import A0, A1, Interface
from machines.amiga.firmware.dos import names
from machines.amiga.firmware.dos.errors import FAILURES, fail, problem_of
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System
from machines.core.structures import Number, Structure
from machines.formats import amiga_icon

ICON = Interface("icon.library")
MOST_TOOL_TYPES = 1000


class DiskObject(Structure):
    image = Number("I", at=22)
    selected_image = Number("I")
    default_tool = Number("I", at=50)
    tool_types = Number("I")
    drawer = Number("I", at=66)
    tool_window = Number("I")
    stack = Number("I")


@ICON.call(-132, name="GetDiskObjectNew")
@ICON.call(-78, cycles=5000)
def GetDiskObject(system: System, name: A0[str]) -> int:
    """Without its pictures."""
    try:
        content = names.content_of(system, name + ".info")
        icon = amiga_icon.parse(content)
    except FAILURES as error:
        return fail(system, problem_of(system, error))
    strings = [encoded(text) + b"\0" for text in (icon.default_tool, *icon.tool_types)]
    table_size = 4 * len(strings)
    size = DiskObject.SIZE + table_size + sum(map(len, strings))
    result = DiskObject(system, allocation.vector(system, size))
    table = result + DiskObject.SIZE
    starts = list(itertools.accumulate(map(len, strings[:-1]), initial=table + table_size))
    pointers = b"".join(start.to_bytes(4) for start in (*starts[1:], 0))
    system.write(result, content[: DiskObject.SIZE] + pointers + b"".join(strings))
    result.set(image=0, selected_image=0, drawer=0, tool_window=0)
    return result.set(default_tool=starts[0], tool_types=table)


@ICON.call(-90)
def FreeDiskObject(system: System, icon: A0[DiskObject]) -> None:
    allocation.FreeVec(system, icon)


@ICON.call(-96, cycles=1000)
def FindToolType(system: System, table: A0[int], name: A1[str]) -> int:
    addresses = (system.long(table + 4 * index) for index in range(MOST_TOOL_TYPES if table else 0))
    for address in itertools.takewhile(bool, addresses):
        key, equals, _ = system.string(address).partition("=")
        if key.lower() == name.lower():
            return address + len(key + equals)
    return 0


@ICON.call(-102)
def MatchToolValue(system: System, values: A0[str], wanted: A1[str]) -> bool:
    return wanted.lower() in values.lower().split("|")
