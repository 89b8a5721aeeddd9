"""icon.library, for programs that keep their settings in an icon, or give one to what they save."""

import itertools

from machines.amiga.firmware.calls import A0, A1, Interface
from machines.amiga.firmware.dos import names
from machines.amiga.firmware.dos.errors import FAILURES, fail, problem_of
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import Memf
from machines.amiga.firmware.intuition.structures import Image
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System
from machines.core.structures import Number, Numbers, Structure
from machines.formats import amiga_icon

ICON = Interface("icon.library")
MOST_TOOL_TYPES = 1000


class DiskObject(Structure):
    images = Numbers("I", 2, at=22)
    default_tool = Number("I", at=50)
    tool_types = Number("I")
    drawer = Number("I", at=66)
    tool_window = Number("I")
    stack = Number("I")


@ICON.call(-132, name="GetDiskObjectNew")
@ICON.call(-78, cycles=5000)
def GetDiskObject(system: System, name: A0[str]) -> int:
    try:
        icon = amiga_icon.parse(names.content_of(system, name + ".info"))
    except FAILURES as error:
        return fail(system, problem_of(system, error))
    types = icon.tool_types or ()
    free = allocation.vector(system, len(bytes(icon)) + 4 * len(types) + 16, Memf.CHIP)

    def keep(data: bytes) -> int:
        nonlocal free
        address, free = free, free + len(data) + 1 & ~1
        system.write(address, data)
        return address

    result = DiskObject(system, keep(icon.header)).set(tool_window=0)
    result.drawer = result.drawer and keep(icon.drawer)
    slots = [slot for slot in range(2) if result.images[slot]]
    for slot, image in zip(slots, map(keep, icon.images), strict=True):
        result.images[slot] = Image(system, image).set(data=image + Image.SIZE, following=0)
    result.default_tool = result.default_tool and keep(icon.default_tool or b"\0")
    return result.set(tool_types=keep(b"".join(at.to_bytes(4) for at in (*map(keep, types), 0))))


def _tool_types(system: System, table: int) -> list[int]:
    addresses = (system.long(table + 4 * index) for index in range(MOST_TOOL_TYPES if table else 0))
    return list(itertools.takewhile(bool, addresses))


@ICON.call(-84, cycles=5000)
def PutDiskObject(system: System, name: A0[str], source: A1[DiskObject]) -> int:
    def text(address: int) -> bytes:
        return encoded(system.string(address)) + b"\0"

    def image(address: int) -> bytes:
        start = system.read(address, Image.SIZE)
        return start + system.read(Image(system, address).data, amiga_icon.planes_size(start))

    icon = amiga_icon.Icon(
        system.read(source, DiskObject.SIZE),
        system.read(source.drawer, amiga_icon.DRAWER_SIZE * bool(source.drawer)),
        tuple(image(source.images[slot]) for slot in range(2) if source.images[slot]),
        text(source.default_tool) if source.default_tool else None,
        tuple(map(text, _tool_types(system, source.tool_types))) if source.tool_types else None,
    )
    try:
        place = names.resolve(system, name + ".info")
        names.writable_tree(system, place).write(place.path, bytes(icon), names.today(system))
    except FAILURES as error:
        return fail(system, problem_of(system, error))
    return True


@ICON.call(-90)
def FreeDiskObject(system: System, icon: A0[DiskObject]) -> None:
    allocation.FreeVec(system, icon)


@ICON.call(-96, cycles=1000)
def FindToolType(system: System, table: A0[int], name: A1[str]) -> int:
    for address in _tool_types(system, table):
        key, equals, _ = system.string(address).partition("=")
        if key.lower() == name.lower():
            return address + len(key + equals)
    return 0


@ICON.call(-102)
def MatchToolValue(system: System, values: A0[str], wanted: A1[str]) -> bool:
    return wanted.lower() in values.lower().split("|")
