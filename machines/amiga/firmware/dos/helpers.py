"""The conveniences that came with release 2: character and formatted I/O, paths and arguments."""

import re

from machines.amiga.firmware.calls import D1, D2, D3, D4, DOS, Long, UByte
from machines.amiga.firmware.dos import files, names, shell
from machines.amiga.firmware.dos.errors import call, process_of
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
from machines.amiga.firmware.exec.formatting import formatted
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.memory import LONG_MASK, encoded
from machines.amiga.firmware.system import System
from machines.core.steps import Outcome

END = -1
QUICK = 300  # cycles
DOS_FIB, DOS_RDARGS = 2, 5
OWNED_OFFSET, RDARGS_SIZE = 12, 32
NUMBER = re.compile(r"[ \t]*([-+]?[0-9]{1,10})")
LIST_KINDS = {DosList.DEVICE: 4, DosList.VOLUME: 8, DosList.ASSIGN: 16}


@call(-306, END, QUICK)
def FGetC(system: System, handle: D1[int]) -> Outcome:
    data = files.take(system, files.file_of(system, handle), 1)
    if data is None:
        return files.await_typing()
    return data[0] if data else END


@call(-318, cycles=QUICK)
def UnGetC(system: System, handle: D1[int], character: D2[Long]) -> int:
    file = files.file_of(system, handle)
    if (console := system.data.consoles.get(file.console)) and character >= 0:
        console.typed = chr(character & 0xFF) + console.typed
    file.position = max(0, file.position - 1)
    return TRUE


@call(-336, cycles=QUICK)
def FGets(system: System, handle: D1[int], buffer: D2[int], room: D3[Long]) -> Outcome:
    file = files.file_of(system, handle)
    data = files.take(system, file, room - 1)
    if data is None:
        return files.await_typing()
    line = data[: data.find(b"\n") + 1 or None]
    file.position -= len(data) - len(line)
    system.write(buffer, line + b"\0")
    return buffer if line else 0


@call(-324, cycles=QUICK)
def FRead(
    system: System, handle: D1[int], buffer: D2[int], size: D3[int], count: D4[int]
) -> Outcome:
    read = files.Read(system, handle, buffer, size * count)
    return read // max(size, 1) if isinstance(read, int) else read


@call(-330, cycles=QUICK)
def FWrite(system: System, handle: D1[int], buffer: D2[int], size: D3[int], count: D4[int]) -> int:
    return files.Write(system, handle, buffer, size * count) // max(size, 1)


@call(-312, END, QUICK)
def FPutC(system: System, handle: D1[int], character: D2[UByte]) -> int:
    files.give(system, files.file_of(system, handle), bytes([character]))
    return character


@call(-342, END, QUICK)
def FPuts(system: System, handle: D1[int], text: D2[str]) -> int:
    files.give(system, files.file_of(system, handle), encoded(text))
    return 0


@call(-948, END, QUICK)
def PutStr(system: System, text: D1[str]) -> int:
    return FPuts(system, process_of(system).output, text)


@call(-942, END, QUICK)
def WriteChars(system: System, buffer: D1[int], count: D2[Long]) -> int:
    return files.Write(system, process_of(system).output, buffer, count)


@call(-354, END)
def VFPrintf(system: System, handle: D1[int], template: D2[str], values: D3[int]) -> int:
    text, _ = formatted(system, template, values)
    return files.give(system, files.file_of(system, handle), encoded(text))


@call(-954, END)
def VPrintf(system: System, template: D1[str], values: D2[int]) -> int:
    return VFPrintf(system, process_of(system).output, template, values)


@DOS.call(-360)
def Flush(system: System) -> int:
    """Nothing is buffered."""
    return TRUE


@DOS.call(-366)
def SetVBuf(system: System) -> int:
    return 0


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


@call(-882, cycles=QUICK)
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


@DOS.call(-816)
def StrToLong(system: System, text: D1[str], answer: D2[int]) -> int:
    match = NUMBER.match(text)
    system.set_long(answer, int(match[1]) if match else 0)
    return match.end() if match else END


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


def _matched(template: str, line: str) -> list[tuple[str, list[str]]]:
    """Each item's modifiers, and the words that it takes."""
    items = [item.upper().split("/") for item in template.split(",")]
    keys = {key: index for index, item in enumerate(items) for key in item[0].split("=")}
    kinds, loose = ["".join(item[1:]) for item in items], []
    taken: list[list[str]] = [[] for _ in items]
    words = [shell.unquoted(word) for word in shell.split(line)[0]]
    while words:
        key, equals, value = (word := words.pop(0)).partition("=")
        if (index := keys.get(key.upper())) is None:
            loose.append(word)
        elif "S" in kinds[index] or equals or words:
            taken[index].append(value if "S" in kinds[index] or equals else words.pop(0))
    for kind, own in zip(kinds, taken, strict=True):
        if not own and not set(kind) & set("SK"):
            count = len(loose) if set(kind) & set("MF") else 1
            own += [" ".join(loose)] if "F" in kind and loose else loose[:count]
            del loose[:count]
        if "A" in kind and not own:
            raise DosError(Problem.REQUIRED_ARG_MISSING)
        if "N" in kind and not all(map(NUMBER.fullmatch, own)):
            raise DosError(Problem.BAD_NUMBER)
    if loose:
        raise DosError(Problem.TOO_MANY_ARGS)
    return list(zip(kinds, taken, strict=True))


@call(-798)
def ReadArgs(system: System, template: D1[str], answers: D2[int], given: D3[int]) -> int:
    line = system.string((given and system.long(given)) or process_of(system).arguments)
    items = _matched(template, line)
    room = RDARGS_SIZE + len(line) + sum(12 * len(words) + 8 for _, words in items)
    block = allocation.vector(system, room)
    free = block + RDARGS_SIZE

    def keep(data: bytes) -> int:
        nonlocal free
        address, free = free, free + len(data) + 3 & ~3
        system.write(address, data)
        return address

    for index, (kind, words) in enumerate(items):
        as_numbers = "N" in kind
        data = (
            (int(w) & LONG_MASK).to_bytes(4) if as_numbers else encoded(w) + b"\0" for w in words
        )
        if values := list(map(keep, data)):
            many = keep(b"".join(value.to_bytes(4) for value in (*values, 0))) if "M" in kind else 0
            system.set_long(answers + 4 * index, TRUE if "S" in kind else many or values[-1])
    system.set_long((given or block) + OWNED_OFFSET, block)
    return given or block


@DOS.call(-858)
def FreeArgs(system: System, arguments: D1[int]) -> None:
    if arguments:
        block = system.long(arguments + OWNED_OFFSET)
        system.set_long(arguments + OWNED_OFFSET, 0)
        allocation.FreeVec(system, block)
