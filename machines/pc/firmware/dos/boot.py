"""Sets DOS up at power-on, and starts the program that was opened."""

from typing import TYPE_CHECKING

from machines.core.errors import Fault
from machines.cpu.i8088.state import linear
from machines.formats.filesystem import FileSystemError, split
from machines.pc.firmware import bios_data
from machines.pc.firmware.dos import arena, batch, guest, handles, loader, paths, processes
from machines.pc.firmware.dos.errors import DosError
from machines.pc.firmware.dos.guest import Routine
from machines.pc.firmware.dos.state import (
    DATA_SEGMENT,
    DRIVE_COUNT,
    FIRST_BLOCK,
    LIST_OF_LISTS,
    PSP_PARAGRAPHS,
    STACK_TOP,
    DosState,
    OpenFile,
    Shell,
)
from machines.pc.firmware.frame import LAYOUT
from machines.pc.memory import PARAGRAPH
from machines.pc.programs import SHELL, is_batch

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

FAR_JUMP = 0xEA
DRIVE_C = 2
LAST_DRIVE_AT = 0x21  # in the list of lists


def start(dos: "Dos") -> None:
    memory, state = dos.memory, dos.state
    vars(state).update(vars(DosState()))
    dos.machine.system.mouse.reset()
    for vector, routine in guest.VECTORS.items():
        memory.set_pointer(4 * vector, *routine.pointer)
    memory.set_byte(loader.CPM_ENTRY, FAR_JUMP)
    memory.set_pointer(loader.CPM_ENTRY + 1, *Routine.CPM_CALL.pointer)
    memory.write_far(DATA_SEGMENT, 0, bytes(STACK_TOP))
    memory.set_word(linear(DATA_SEGMENT, LIST_OF_LISTS - 2), FIRST_BLOCK)
    memory.write_far(DATA_SEGMENT, LIST_OF_LISTS, b"\xff" * 16)  # no chains to follow
    memory.set_byte(linear(DATA_SEGMENT, LIST_OF_LISTS + LAST_DRIVE_AT), DRIVE_COUNT)
    _make_shell(dos)
    try:
        _start_program(dos)
    except (DosError, FileSystemError) as error:
        raise Fault(f"{dos.launch.path} can't be started: {error}") from None


def _make_shell(dos: "Dos") -> None:
    top = dos.memory.word(bios_data.KILOBYTES) * 1024 // PARAGRAPH
    first = arena.block_of(dos.memory, dos.shell)
    first.set(mark=arena.LAST, owner=arena.FREE, size=max(top - dos.shell, PSP_PARAGRAPHS))
    dos.state.psp = arena.take(dos.memory, PSP_PARAGRAPHS, dos.shell).segment
    loader.make_psp(dos, dos.shell, top, parent=dos.shell)
    dos.psp_at(dos.shell).stack = DATA_SEGMENT << 16 | STACK_TOP - LAYOUT.size
    for name in (paths.CONSOLE,) * 3 + ("AUX", "PRN"):
        handles.add(dos, OpenFile(name, mode=handles.READ_WRITE))


def _start_program(dos: "Dos") -> None:
    state, launch = dos.state, dos.launch
    path = dos.folder.dos_path(launch.path) if dos.folder else launch.path
    if dos.folder:
        state.drive = DRIVE_COUNT - 1 if dos.machine.drives[DRIVE_C] else DRIVE_C
    for drive in range(DRIVE_COUNT):
        if dos.file_system(drive) is dos.file_system(state.drive):
            state.folders[drive] = split(path)[0]
    place, root = paths.locate(dos, "/" + path), f"{paths.letter(state.drive)}:\\"
    variables = f"COMSPEC={root}{SHELL}\0PATH={root}\0".encode()
    if is_batch(path):
        first = batch.of(launch.content, split(path)[1], launch.tail.decode("latin-1"))
        entry = loader.load_shell(dos, Shell([first]), root + SHELL, variables)
    else:
        entry = loader.load(dos, launch.content, str(place), variables)
    loader.set_arguments(dos.memory, entry.psp, launch.tail)
    processes.enter(dos, entry)
