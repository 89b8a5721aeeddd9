"""Starting AmigaDOS, and what its first shell does."""

from machines.amiga import programs
from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import DOS
from machines.amiga.firmware.devices import timer
from machines.amiga.firmware.dos import consoles, files, locks, names, processes, shell
from machines.amiga.firmware.dos.errors import FAILURES, process_of
from machines.amiga.firmware.dos.structures import (
    BCPL,
    DosEnvec,
    DosError,
    DosInfo,
    DosLibrary,
    DosList,
    FileHandle,
    FileSysStartupMsg,
    Process,
    RootNode,
)
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.state import OpenFile, Place
from machines.amiga.firmware.system import System
from machines.core.errors import BadFile
from machines.core.media import join
from machines.core.steps import RESULT, Outcome, step
from machines.formats import amiga_icon

SYSTEM_FOLDERS = ("C", "S", "L", "LIBS", "DEVS", "FONTS")
TEMPORARY_FOLDERS = ("T", "ENV", "CLIPS")
# Of a start-up sequence, what still serves when another program is started in its place.
PREPARATIONS = ("assign", "makedir", "path", "stack")
# Programs look for these in exec's lists, as well as opening them.
STARTED = (
    "layers.library",
    "intuition.library",
    "mathffp.library",
    "audio.device",
    "console.device",
)
PROGRAM_STACK, LARGEST_STACK = 32 << 10, 256 << 10
MOST_SHELLS = 20
FLOPPY_GEOMETRY = {
    "table_size": 11,
    "longs_per_block": 128,
    "surfaces": 2,
    "sectors_per_block": 1,
    "blocks_per_track": 11,
    "reserved_blocks": 2,
    "high_cylinder": 79,
    "buffers": 5,
}
LAST_LOOK = 3  # ticks, so that the last words reach the picture


@DOS.setup
def make_base(system: System, base: DosLibrary) -> None:
    base.set(root=allocation.new(system, RootNode), global_vector=system.rom["bcpl_vector"])
    shells = allocation.allocate(system, 4 * (MOST_SHELLS + 1))
    system.set_long(shells, MOST_SHELLS)
    base.root.set(info=allocation.new(system, DosInfo), tasks=shells >> BCPL)


def start(system: System) -> Outcome:
    dos, disk = system.data.dos, system.machine.floppies.disks[0]
    dos.boot_disk = disk.key if disk else ""
    for name in STARTED:
        system.base(name)
    process = processes.adopt(system, Process(system, system.task))
    try:
        _mount(system)
    except DosError:
        raise BadFile("the boot block starts AmigaDOS, but the disk has no file system") from None
    dos.console = consoles.new(system, "////Shell", is_cooked=True)
    process.input, process.output = (files.Open(system, "*", 0) for _ in range(2))
    files.new_handle(system, OpenFile(console=dos.console))  # so that it outlives careless programs
    process.console_port = FileHandle(system, process.output << BCPL).port
    process.file_system_port = locks.DeviceProc(system, "SYS:")
    processes.give_cli(system, process)
    system.set_long(
        (DosLibrary(system, system.base(DOS.name)).root.tasks << BCPL) + 4, process.port
    )
    script = names.found(system, "S:startup-sequence")
    lines = shell.lines_of(names.content_at(system, script[0])) if script and script[1].size else ()
    if (path := system.plan.program) is None:
        return [shell.run_script(lines, 0, 0), find_program(RESULT), finish(RESULT)]
    return [prepare(lines), launch(path), finish(RESULT)]


def _add_device(system: System, name: str) -> DosList:
    return names.add_entry(system, name, DosList.DEVICE, names.handler_port(system, name))


def _floppy_startup(system: System, unit: int) -> FileSysStartupMsg:
    """Programs read this to find the trackdisk unit behind a drive's name."""
    geometry = allocation.new(system, DosEnvec).set(**FLOPPY_GEOMETRY)
    device = names.new_counted_string(system, "trackdisk.device\0")
    message = allocation.new(system, FileSysStartupMsg)
    return message.set(unit=unit, device=device, environment=geometry)


def _mount(system: System) -> None:
    boot = names.boot_volume(system)
    for unit, device in enumerate(names.DRIVES):
        if system.board.drives[unit].connected:
            _add_device(system, device).startup = _floppy_startup(system, unit)
    for device in (names.RAM, *[names.FOLDER] * (boot == names.FOLDER)):
        _add_device(system, device)
    tree = names.tree_of(system, boot)
    above = names.folders_above(system.plan.program or "") if system.plan.folder else [""]
    for name in SYSTEM_FOLDERS:
        entries = ((join(folder, name), tree.entry(join(folder, name))) for folder in above)
        path = next((path for path, entry in entries if entry and entry.is_folder), above[-1])
        locks.AssignLock(system, name, locks.new_lock(system, Place(boot, path)))
    locks.AssignLock(system, "SYS", locks.new_lock(system, Place(boot)))
    for name in TEMPORARY_FOLDERS:
        locks.AssignLock(system, name, locks.new_lock(system, Place(names.RAM)))
    process_of(system).folder = locks.new_lock(system, Place(boot))


@step
def prepare(system: System, lines: tuple[str, ...]) -> Outcome:
    wanted = tuple(f"{line} >NIL:" for line in lines if shell.command_name(line) in PREPARATIONS)
    return shell.run_script(wanted, 0, 0)


def _icon_stack(system: System, name: str) -> int:
    try:
        stack = amiga_icon.parse(names.content_of(system, name + ".info")).stack
    except FAILURES:
        return 0
    return stack if stack <= LARGEST_STACK else 0


@step
def launch(system: System, path: str) -> Outcome:
    """As from its icon: in its own folder."""
    volume, (folder, _, name) = names.boot_volume(system), path.rpartition("/")
    locks.CurrentDir(system, locks.new_lock(system, Place(volume, folder)))
    cli = process_of(system).cli
    cli.stack_longs = max(cli.stack_longs, max(PROGRAM_STACK, _icon_stack(system, name)) // 4)
    return shell.run_program(system, Place(volume, path), name, system.machine.setup.args)


@step
def find_program(system: System, code: int) -> Outcome:
    """For a script that has led to nothing but a desktop or a prompt."""
    tree = names.tree_of(system, names.boot_volume(system))
    if system.data.dos.has_run_program or len(system.data.dos.processes) > 1:
        return code
    has_run_nothing = not system.data.sections and programs.candidates(tree)
    is_left_to_user = has_run_nothing or not programs.has_own_startup(tree)
    return launch(programs.chosen(tree, None)) if is_left_to_user else code


@step
def finish(system: System, code: int) -> Outcome:
    """The run ends with the last process."""
    if len(system.data.dos.processes) > 1:
        return [flow.doze(), finish(code)]
    files.commit_all(system)
    return [timer.sleep(system, LAST_LOOK), leave(code), flow.wait(0)]


@step
def leave(system: System, code: int) -> None:
    system.machine.exit(code)
