"""Sets the system up at reset, starts programs, and takes over when they quit."""

from dataclasses import dataclass, field
from typing import Any

from machines.core.errors import BadFile, Fault
from machines.core.steps import Outcome, step
from machines.formats.apple import omf, resources
from machines.formats.apple.files import FileSystem, FileType, Fork, Path, type_name
from machines.iigs import containers
from machines.iigs.containers import APPLICATIONS, Start
from machines.iigs.firmware.system import (
    System,
    SystemData,
    calling,
    heap,
    loader,
    open_files,
    paths,
    prodos8,
)
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.console import ConsoleInput
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import NO_RETURN, Results, call
from machines.iigs.firmware.system.interrupts import (
    HEARTBEAT_QUEUE,
    TICKS_WANTED,
    Vector,
    set_vector,
)
from machines.iigs.firmware.system.terminal import TerminalState
from machines.iigs.firmware.system.volumes import CONSOLE
from machines.iigs.firmware.toolbox.dispatcher import TOOL_TABLES, WORK_AREAS
from machines.iigs.switches import Inhibit, Io, NewVideo
from machines.iigs.traps import Trap

APPLICATION_ID = 0x1000
USUAL_STACK = 0x1000
SHELL_NAME = b"RETROEMU"
RETURN_AFTERWARDS = 0x8000
EXTENDED_QUIT = 0xEE
OS_KIND = 0xE100BC  # then the kind that booted, and a word of busy flags
SHADOW_TEXT_ONLY = Inhibit.HIRES1 | Inhibit.HIRES2 | Inhibit.SUPER_HIRES | Inhibit.AUXILIARY_HIRES
_VECTOR_LABELS = {
    Vector.TOOL: "tool",
    Vector.TOOL_FROM_GLUE: "tool_from_glue",
    Vector.USER_TOOL: "user_tool",
    Vector.USER_TOOL_FROM_GLUE: "user_tool_from_glue",
    Vector.VERTICAL_BLANKING: "heartbeat",
    Vector.INCREMENT_BUSY: "increment_busy",
    Vector.DECREMENT_BUSY: "decrement_busy",
    Vector.GSOS_INLINE: "gsos_inline",
    Vector.GSOS_STACK: "gsos_stack",
}


@dataclass
class Running(SystemData):
    path: tuple[str, ...] = ()
    user_id: int = 0  # none under ProDOS 8
    returns: list[tuple[str, ...]] = field(default_factory=list)  # to start again on quitting


def choose_start(system: System) -> Start | None:
    """While the machine is built, so that a bad file is refused before anything runs."""
    setup = system.machine.setup
    if not setup.files:
        return None
    container = system.volumes.containers[0]
    start = containers.choose(container, setup.files[0].name, setup.program)
    if start.path and (volume := system.volumes.file_system(start.medium.key)):
        _check(volume, start.path)
    return start


def _check(volume: FileSystem, path: Path) -> None:
    entry, content = volume.find(path), volume.read(path)
    kind = entry.info.file_type if entry else FileType.NON
    if kind in (FileType.BAS, FileType.INT):
        raise containers.needs_basic(path[-1])
    if kind in APPLICATIONS:
        omf.check(omf.segments(content))
        if resources.is_iigs_fork(fork := volume.read(path, Fork.RESOURCE)):
            resources.references(fork)
    elif entry is None or kind not in containers.PROGRAMS or not content:
        raise BadFile(f"{path[-1]} is a file of type {type_name(kind)}, not a program")
    elif prodos8.load_address(entry) + len(content) > containers.LOADABLE.stop:
        raise BadFile(f"{path[-1]} is too large for ProDOS 8 to load")


def serve(system: System, trap: int) -> None:
    if trap == Trap.PROGRAM_RETURNED:
        status = system.cpu.a & 0xFFFF
        _run(system, lambda: _leave(system, "", 0, min(status, 0xFF)))
        return
    system.forget_all()
    heap.start(system)
    system.memory.write(TOOL_TABLES, bytes(2 * (WORK_AREAS - TOOL_TABLES)))
    system.memory.set_long(HEARTBEAT_QUEUE, 0)
    system.memory.set_byte(TICKS_WANTED, False)
    for vector, label in _VECTOR_LABELS.items():
        set_vector(system, vector, system.machine.labels[label])
    start = system.start
    volume = start and system.volumes.file_system(start.medium.key)
    if volume:
        paths.set_prefix(system, paths.BOOT, (volume.name,))
    if volume and start and start.path:
        full = (volume.name, *start.path)
        _run(system, lambda: launch(system, full, system.machine.setup.args))


def _run(system: System, begin: Any) -> None:
    calling.run(system, begin, _launched(), [])  # type: ignore[call-arg]


@step
def _launched(system: System, result: Any, error: int) -> None:
    if error:
        advice = "; give the machine more with --set ram=" if error == heap.Error.MEMORY else ""
        raise Fault(f"the program can't be loaded (error ${error:04X}){advice}")


def launch(system: System, full: Path, arguments: str = "") -> Outcome:
    place = paths.place_of(system, full)
    entry, running = place.entry, system.data(Running)
    if entry.info.file_type not in containers.PROGRAMS:
        raise CallError(Error.NOT_EXECUTABLE)
    content = place.volume.read(place.path)
    _clean_up(system)
    running.path = place.full
    is_gsos = entry.info.file_type in APPLICATIONS
    system.memory.write(OS_KIND, bytes([is_gsos, True, 0, 0]))
    system.memory.write_io(Io.NEWVIDEO, system.memory.read_io(Io.NEWVIDEO) & ~NewVideo.SUPER_HIRES)
    _set_prefixes(system, place.full[:-1])
    if not is_gsos:
        prodos8.launch(system, place, content)
        return NO_RETURN
    system.memory.write_io(Io.SHADOW, SHADOW_TEXT_ONLY)
    system.machine.console.start(80)
    running.user_id = heap.new_user_id(system, APPLICATION_ID)
    program, initializers = loader.load(system, content, running.user_id, place.full)
    if not program.entry:
        raise CallError(Error.NOT_EXECUTABLE)
    has_command_line = bool(arguments) or entry.info.file_type == FileType.EXE
    return [*initializers, _enter(f"{entry.name} {arguments}".strip() * has_command_line)]


def _set_prefixes(system: System, folder: Path) -> None:
    for designator in (0, 1, 8, 9, paths.APPLICATION):
        paths.set_prefix(system, designator, folder)
    paths.set_prefix(system, 2, (*paths.prefix(system, paths.BOOT), "System", "Libs"))
    for designator in open_files.STANDARD_PREFIXES:
        paths.set_prefix(system, designator, (CONSOLE,))


@step
def _enter(system: System, command_line: str) -> Outcome:
    """A holds the user ID. As from a shell, X and Y point to the command line."""
    cpu, user_id = system.cpu, system.data(Running).user_id
    program = system.data(loader.Programs).loaded[user_id]
    start, size = program.direct_page, program.direct_page_size
    if not size:
        size = USUAL_STACK
        start = system.pointer(heap.new_handle(system, size, user_id, heap.DIRECT_PAGE))
    text = SHELL_NAME + paths.encode(command_line) + b"\0"
    cpu.x, cpu.y = divmod(heap.allocate(system, text, user_id) if command_line else 0, 0x10000)
    cpu.e = cpu.short_a = cpu.short_index = cpu.decimal = cpu.irq_disable = False
    cpu.a, cpu.d, cpu.s, cpu.dbr = user_id, start, start + size - 1, 0
    system.push_return(system.machine.labels["program_returned"])
    system.jump(program.entry)
    return NO_RETURN


def _clean_up(system: System) -> None:
    system.data(open_files.OpenFiles).level = -0x100
    open_files.close(system, 0)
    system.data(open_files.OpenFiles).level = 0
    for kind in (calling.UnfinishedCalls, TerminalState, ConsoleInput):
        system.forget(kind)
    running = system.data(Running)
    if running.user_id:
        loader.unload(system, running.user_id)
    running.user_id = 0


def _leave(system: System, path: str, flags: int, status: int = 0) -> Outcome:
    running = system.data(Running)
    if path:
        leaving = running.path
        outcome = launch(system, paths.expand(system, path))
        running.returns += [leaving] * bool(flags & RETURN_AFTERWARDS)
        return outcome
    if running.returns:
        return launch(system, running.returns.pop())
    _clean_up(system)
    system.machine.exit(status)
    return NO_RETURN


@call("Quit")
def quit_program(system: System, path: str = "", flags: int = 0) -> Outcome:
    return _leave(system, path, flags)


@call("Quit8")
def quit_prodos8(system: System, kind: int, path: str) -> Outcome:
    return _leave(system, path if kind == EXTENDED_QUIT else "", 0)


@call("OSShutdown")
def os_shutdown(system: System) -> Outcome:
    system.data(Running).returns.clear()
    return _leave(system, "", 0)


@call("GetName")
def get_name(system: System) -> Results:
    running = system.data(Running)
    return {"name": "".join(running.path[-1:]), "user_id": running.user_id}
