"""The small conveniences that came with release 2: messages, paths, variables and lists."""

import re

from machines.amiga.firmware.calls import D1, D2, D3, D4, DOS, Long
from machines.amiga.firmware.dos import files, names
from machines.amiga.firmware.dos.arguments import RDARGS_SIZE
from machines.amiga.firmware.dos.errors import END, QUICK_CYCLES, call, process_of
from machines.amiga.firmware.dos.structures import (
    BCPL,
    TRUE,
    DateStamp,
    DosError,
    DosLibrary,
    DosList,
    FileInfoBlock,
    Problem,
)
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System

DOS_FIB, DOS_RDARGS = 2, 5
LIST_KINDS = {DosList.DEVICE: 4, DosList.VOLUME: 8, DosList.ASSIGN: 16}


def _explained(problem: int, heading: str) -> str:
    text = Problem(problem).text if problem in tuple(Problem) else f"error {problem}"
    return f"{heading}: {text}" if heading else text


@DOS.call(-468, name="Fault")
def explain(
    system: System, problem: D1[Long], heading: D2[str], buffer: D3[int], room: D4[Long]
) -> int:
    text = _explained(problem, heading)[: max(room - 1, 0)]
    system.set_string(buffer, text, room)
    return len(text)


@call(-474)
def PrintFault(system: System, problem: D1[Long], heading: D2[str]) -> int:
    files.say(system, _explained(problem, heading) + "\n")
    return TRUE


@DOS.call(-870)
def FilePart(system: System, path: D1[int]) -> int:
    text = system.string(path)
    return path + max(text.rfind("/"), text.rfind(":")) + 1


@DOS.call(-876)
def PathPart(system: System, path: D1[int]) -> int:
    end = FilePart(system, path)
    return end - bool(re.search("[^/:]/$", system.string(path)[: end - path]))


@call(-882, cycles=QUICK_CYCLES)
def AddPart(system: System, path: D1[int], name: D2[str], room: D3[Long]) -> int:
    folder = "" if ":" in name else system.string(path)
    whole = folder + "/" * bool(name and folder and folder[-1] not in "/:") + name
    if len(whole) >= room:
        raise DosError(Problem.LINE_TOO_LONG)
    system.set_string(path, whole)
    return TRUE


@call(-564)
def GetCurrentDirName(system: System, buffer: D1[int], room: D2[Long]) -> int:
    place = names.place_of(system, process_of(system).folder)
    system.set_string(buffer, names.full_name(system, place), room)
    return TRUE


@DOS.call(-738)
def CompareDates(system: System, first: D1[DateStamp], second: D2[DateStamp]) -> int:
    one, other = (system.read(date, DateStamp.SIZE) for date in (first, second))
    return (one < other) - (one > other)


@call(-906, END)
def GetVar(system: System, name: D1[str], buffer: D2[int], room: D3[Long]) -> int:
    value = names.content_of(system, f"ENV:{name}").decode("latin-1").partition("\n")[0]
    system.set_string(buffer, value, room)
    return min(len(value), room - 1)


@call(-900)
def SetVar(system: System, name: D1[str], value: D2[int], size: D3[Long]) -> int:
    place = names.resolve(system, f"ENV:{name}")
    content = encoded(system.string(value)) if size < 0 else system.read(value, size)
    names.writable_tree(system, place).write(place.path, content, names.today(system))
    return TRUE


@DOS.call(-228)
def AllocDosObject(system: System, kind: D1[int]) -> int:
    sizes = {DOS_FIB: FileInfoBlock.SIZE, DOS_RDARGS: RDARGS_SIZE}
    if kind not in sizes:
        system.lacks(f"dos.library/AllocDosObject of type {kind}")
        return 0
    return allocation.vector(system, sizes[kind])


@DOS.call(-234)
def FreeDosObject(system: System, address: D2[int]) -> None:
    allocation.FreeVec(system, address)


@DOS.call(-666, name="AttemptLockDosList")
@DOS.call(-654)
def LockDosList(system: System) -> int:
    """The link that heads the list serves as an entry before the first."""
    return DosLibrary(system, system.base(DOS.name)).root.info.address_of("devices")


@DOS.call(-660)
def UnLockDosList(system: System) -> None:
    """Each call sees the list whole, so there is no lock."""


@DOS.call(-690)
def NextDosEntry(system: System, entry: D1[DosList], kinds: D2[int]) -> int:
    later = chain(entry.following, "following")
    return next((other for other in later if LIST_KINDS.get(other.type, 0) & kinds), 0)


@DOS.call(-684)
def FindDosEntry(system: System, name: D2[str], kinds: D3[int]) -> int:
    fitting = (e for e in names.device_list(system) if LIST_KINDS.get(e.type, 0) & kinds)
    wanted = name.lower()
    return next((e for e in fitting if system.counted_string(e.name << BCPL).lower() == wanted), 0)
