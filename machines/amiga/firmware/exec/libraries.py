"""Libraries, devices and resources: making, finding, opening and patching them."""

import itertools

from machines.amiga.firmware import calls, catalogue, flow
from machines.amiga.firmware.calls import A0, A1, A2, D0, D1, EXEC, Short, UShort
from machines.amiga.firmware.catalogue import VECTOR
from machines.amiga.firmware.exec import allocation, tasks
from machines.amiga.firmware.exec.structures import (
    IORequest,
    Library,
    List,
    Node,
    NodeType,
    Resident,
)
from machines.amiga.firmware.system import System
from machines.core.errors import Fault
from machines.core.integers import signed
from machines.core.steps import RESULT, Outcome, step

DOS = "dos.library"
JMP = b"\x4e\xf9"
OPEN, CLOSE, EXPUNGE, RESERVED = -6, -12, -18, -24
VERSIONS = {"1.3": 34, "2.0": 37}
NEWEST_VERSION = 37  # a program that asks for this gets it, whatever the bases say
REVISION = 5
IOERR_OPENFAIL = -1
MOST_VECTORS = 5000
TYPES = {"library": NodeType.LIBRARY, "device": NodeType.DEVICE, "resource": NodeType.RESOURCE}


def _list_for(system: System, kind: int) -> List:
    base = system.exec
    if kind == NodeType.LIBRARY:
        return base.libraries
    return base.devices if kind == NodeType.DEVICE else base.resources


def _write_vectors(system: System, base: int, targets: list[int]) -> None:
    table = b"".join(JMP + (target & 0xFFFFFFFF).to_bytes(4) for target in reversed(targets))
    system.write(base - len(table), table)


def _target(system: System, part: catalogue.Part, offset: int) -> int:
    trap = catalogue.trap_of(part.name, offset)
    if address := system.rom.vectors.get((part.name, offset)):
        return address
    if trap not in calls.CALLS and offset >= RESERVED and part.kind != "resource":
        return system.rom[{OPEN: "open_library", CLOSE: "close_library"}.get(offset, "nothing")]
    return system.rom.gate(trap)


def build(system: System, name: str, at: int = 0) -> None:
    """Make a built-in part. Only exec's own base has to be given its place."""
    part = catalogue.BY_NAME[name]
    calls.load(part, whole=False)
    kind, setup = calls.SETUPS.get(name, (Library, None))
    below = part.vectors * VECTOR + 3 & ~3
    base: Library = kind(system, at or allocation.allocate(system, below + kind.SIZE) + below)
    system.data.bases[name] = int(base)
    offsets = range(-VECTOR, -VECTOR * (part.vectors + 1), -VECTOR)
    _write_vectors(system, base, [_target(system, part, offset) for offset in offsets])
    version = VERSIONS[system.machine.setup.options.get("kickstart", "1.3")]
    base.set(type=TYPES[part.kind], version=version, revision=REVISION)
    base.set(negative_size=below, positive_size=kind.SIZE)
    base.name = base.id_string = allocation.new_string(system, name)
    _list_for(system, base.type).append(base)
    if setup:
        setup(system, base)


def _known(system: System, kind: NodeType, path: str, as_last_resort: bool = False) -> int:
    """One that is in memory or built in."""
    name = path.replace(":", "/").rpartition("/")[2]
    if found := tasks.find_name(system, _list_for(system, kind), name):
        return found
    part = catalogue.BY_NAME.get(name.lower())
    if name == DOS:  # that it can't be opened is how a program knows that a boot block started it
        return 0
    fits = part and TYPES.get(part.kind) == kind and part.is_last_resort == as_last_resort
    return system.base(part.name) if part and fits else 0


@step
def find(system: System, kind: int, path: str) -> Outcome:
    """Its base, once it has been loaded from the disk if need be; or zero."""
    if found := _known(system, NodeType(kind), path):
        return found
    segments = 0
    if DOS in system.data.bases:
        from machines.amiga.firmware.dos import loader

        segments = loader.load_module(
            system, "LIBS:" if kind == NodeType.LIBRARY else "DEVS:", path
        )
    resident = _resident_in(system, segments)
    if not resident:
        found = _known(system, NodeType(kind), path, as_last_resort=True)
        if not found and path != DOS:
            system.lacks(path)
        return found
    return [initialise(resident, segments), look_up(kind, system.string(resident.name))]


@step
def look_up(system: System, kind: int, name: str) -> int:
    return _known(system, NodeType(kind), name)


def _resident_in(system: System, segments: int) -> Resident:
    start = segments << 2
    for address in range(start, start + system.long(start - 4), 2) if segments else ():
        resident = Resident(system, address)
        if resident.match_word == Resident.MATCH_WORD and resident.match_tag == address:
            return resident
    return Resident(system, 0)


@EXEC.call(-552, cycles=1000)
def OpenLibrary(system: System, name: A1[str], version: D0[Short]) -> Outcome:
    return [find(NodeType.LIBRARY, name), open_library(RESULT, version)]


@EXEC.call(-408, cycles=1000)
def OldOpenLibrary(system: System, name: A1[str]) -> Outcome:
    return OpenLibrary(system, name, 0)


@step
def open_library(system: System, library: Library, version: int) -> Outcome:
    if not library:
        return 0
    is_built_in = library in system.data.bases.values()
    if version > (NEWEST_VERSION if is_built_in else library.version):
        system.lacks(f"version {version} of {system.string(library.name)}")
        return 0
    return flow.call(library + OPEN, a6=library, d0=version)


@EXEC.call(-414)
def CloseLibrary(system: System, library: A1[Library]) -> Outcome:
    is_library = library and system.read(library + CLOSE, len(JMP)) == JMP
    return flow.call(library + CLOSE, a6=library) if is_library else None


@EXEC.call(-444, cycles=1000)
def OpenDevice(
    system: System, name: A0[str], unit: D0[int], request: A1[IORequest], flags: D1[int]
) -> Outcome:
    return [find(NodeType.DEVICE, name), open_device(RESULT, request, unit, flags), opened(request)]


@step
def open_device(
    system: System, device: Library, request: IORequest, unit: int, flags: int
) -> Outcome:
    request.set(device=device, error=0 if device else IOERR_OPENFAIL)
    return device and flow.call(device + OPEN, a6=device, a1=request, d0=unit, d1=flags)


@step
def opened(system: System, request: IORequest) -> int:
    if request.error:
        request.device = 0
    return request.error


@EXEC.call(-450)
def CloseDevice(system: System, request: A1[IORequest]) -> Outcome:
    device = request.device
    is_open = device in system.exec.devices.nodes(Library)
    return flow.call(device + CLOSE, a6=device, a1=request) if is_open else None


@EXEC.call(-498)
def OpenResource(system: System, name: A1[str]) -> int:
    return _known(system, NodeType.RESOURCE, name)


@EXEC.call(-396)
def AddLibrary(system: System, library: A1[Library]) -> None:
    system.exec.libraries.enqueue(library)


@EXEC.call(-432)
def AddDevice(system: System, device: A1[Library]) -> None:
    system.exec.devices.enqueue(device)


@EXEC.call(-486)
def AddResource(system: System, resource: A1[Node]) -> None:
    system.exec.resources.enqueue(resource)


@EXEC.call(-438, name="RemDevice")
@EXEC.call(-402)
def RemLibrary(system: System, library: A1[Library]) -> Outcome:
    return flow.call(library + EXPUNGE, a6=library)


@EXEC.call(-492)
def RemResource(system: System, resource: A1[Node]) -> None:
    resource.remove()


@EXEC.call(-420)
def SetFunction(system: System, library: A1[Library], offset: A0[Short], target: D0[int]) -> int:
    old = system.long(library + offset + len(JMP))
    system.write(library + offset, JMP + target.to_bytes(4))
    return old


@EXEC.call(-426)
def SumLibrary(system: System, library: A1[Library]) -> None:
    words = range(library - library.negative_size, library, 2)
    library.checksum = sum(map(system.word, words)) << 16


def _vector_table(system: System, table: int, origin: int) -> list[int]:
    """Addresses, or words that count from `origin`, up to a -1."""
    size = 2 if origin else 4
    entries = (system.read(table + size * n, size) for n in range(MOST_VECTORS))
    values = (int.from_bytes(entry, signed=True) for entry in entries)
    return [origin + value for value in itertools.takewhile(lambda value: value != -1, values)]


@EXEC.call(-90)
def MakeFunctions(system: System, base: A0[int], table: A1[int], origin: A2[int]) -> int:
    targets = _vector_table(system, table, origin)
    _write_vectors(system, base, targets)
    return VECTOR * len(targets)


@EXEC.call(-78)
def InitStruct(system: System, table: A1[int], memory: A2[int], size: D0[UShort]) -> None:
    """A command byte is ddssnnnn: where to (or "repeat"), the size of each item, and a count."""
    system.write(memory, bytes(size))
    target = memory
    for _ in range(MOST_VECTORS):
        if not (command := system.byte(table)):
            return
        how, width, count = command >> 6, 4 >> (command >> 4 & 3), (command & 15) + 1
        offset_size = (0, 0, 1, 3)[how]
        if offset_size:
            target = memory + int.from_bytes(system.read(table + 1, offset_size))
        table += 1 + offset_size
        if width > 1:
            table, target = table + 1 & ~1, target + 1 & ~1
        data = system.read(table, width if how == 1 else width * count)
        system.write(target, data * count if how == 1 else data)
        table, target = table + len(data) + 1 & ~1, target + width * count
    raise Fault("InitStruct was given a table without an end")


def _made(system: System, table: int, structure: int, size: int) -> Library:
    is_relative = signed(system.word(table), 16) == -1
    targets = _vector_table(system, table + 2 * is_relative, table * is_relative)
    below = VECTOR * len(targets) + 3 & ~3
    library = Library(system, allocation.allocate(system, below + size) + below)
    _write_vectors(system, library, targets)
    library.set(negative_size=below, positive_size=size)
    if structure:
        InitStruct(system, structure, library, 0)
    return library


@EXEC.call(-84, cycles=1000)
def MakeLibrary(
    system: System,
    table: A0[int],
    structure: A1[int],
    init: A2[int],
    size: D0[int],
    segments: D1[int],
) -> Outcome:
    library = _made(system, table, structure, size)
    return flow.call(init, d0=library, a0=segments, a6=system.exec) if init else library


@EXEC.call(-96)
def FindResident(system: System, name: A1[str]) -> int:
    for entry in range(system.exec.residents, system.exec.residents + 4 * MOST_VECTORS, 4):
        resident = Resident(system, system.long(entry))
        if not resident or system.string(resident.name) == name:
            return resident
    return 0


@EXEC.call(-102)
def InitResident(system: System, resident: A1[Resident], segments: D1[int]) -> Outcome:
    return initialise(resident, segments)


@step
def initialise(system: System, resident: Resident, segments: int) -> Outcome:
    if not resident.flags & Resident.AUTOINIT:
        return flow.call(resident.init, d0=0, a0=segments, a6=system.exec)
    size, table, structure, init = (system.long(resident.init + 4 * n) for n in range(4))
    library = _made(system, table, structure, size)
    library.set(type=resident.type, name=library.name or resident.name)
    library.version = library.version or resident.version
    start = flow.call(init, d0=library, a0=segments, a6=system.exec) if init else flow.give(library)
    return [start, publish(RESULT, resident.type)]


@step
def publish(system: System, library: Library, kind: int) -> int:
    if library:
        _list_for(system, kind).enqueue(library)
    return library
