"""Starting and ending programs."""

import re
import struct
from enum import IntEnum
from typing import TYPE_CHECKING

from machines.core.errors import Fault
from machines.core.steps import SUSPEND, Outcome, step
from machines.cpu.i8088 import state as i8088
from machines.cpu.i8088.state import DS, ES, SP, SS, Flag, linear
from machines.formats.filesystem import split
from machines.pc.firmware.dos import ansi, arena, handles, loader
from machines.pc.firmware.dos.calls import call, plain_call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.paths import Place, locate
from machines.pc.firmware.dos.state import (
    COMMAND_TAIL,
    FIRST_FCB,
    HANDLE_TABLE,
    SAVED_VECTORS,
    SAVED_VECTORS_SIZE,
    SECOND_FCB,
    Batch,
    Shell,
)
from machines.pc.firmware.frame import Frame
from machines.pc.programs import SHELL

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

RUN, LOAD, OVERLAY = 0, 1, 3
# The environment's segment, then far pointers to the command tail and to two FCBs.
PARAMETERS = struct.Struct("<7H")
FCB_SIZE, TAIL_SIZE = 12, 128
SMALLEST_RESIDENT = 6
CRASHED = 0xFF


class Ending(IntEnum):
    NORMAL = 0
    BROKEN = 1
    RESIDENT = 3


def enter(dos: "Dos", start: loader.Start) -> Outcome:
    """The registers are as MS-DOS happens to leave them, which tiny programs rely on."""
    cpu = dos.cpu
    for number, value in enumerate((0, 0xFF, start.psp, 0, start.sp, 0x0912, start.ip, start.sp)):
        cpu.registers[number] = value
    cpu.segments[DS] = cpu.segments[ES] = start.psp
    cpu.segments[SS] = start.ss
    i8088.set_flags(cpu, Flag.INTERRUPT)
    i8088.resume_at(cpu, start.cs, start.ip)
    return SUSPEND


def _remember_stack(dos: "Dos") -> None:
    """Where the current program's registers are, for when a child of its ends."""
    dos.psp_at(dos.state.psp).stack = dos.frame.ss << 16 | dos.frame.sp


def _read_program(dos: "Dos", place: Place) -> bytes:
    content = place.files.read(place.path)
    dos.transferred(place.drive, min(len(content), 1 << 20) * handles.CYCLES_PER_BYTE)
    return content


def load_child(dos: "Dos", place: Place, variables: bytes, tail: bytes) -> loader.Start:
    """COMMAND.COM is always the built-in one, since any other runs only on its own DOS."""
    _remember_stack(dos)
    if split(place.path)[1] == SHELL:
        commands = re.findall("(?i)/C(.*)", tail.decode("latin-1"))
        shell = Shell([Batch(pending=commands)], prompts=not commands)
        start = loader.load_shell(dos, shell, str(place), variables)
    else:
        start = loader.load(dos, _read_program(dos, place), str(place), variables)
    dos.memory.set_pointer(SAVED_VECTORS, dos.frame.cs, dos.frame.ip)
    dos.psp_at(start.psp).terminate_address = dos.frame.cs << 16 | dos.frame.ip
    return start


@call(0x4B)
def execute(dos: "Dos", path: str, al: int, es: int, bx: int) -> Outcome:
    if al not in (RUN, LOAD, OVERLAY):
        raise DosError(Code.INVALID_FUNCTION)
    memory, place = dos.memory, locate(dos, path)
    segment, *pointers = PARAMETERS.unpack(memory.read_far(es, bx, PARAMETERS.size))
    if al == OVERLAY:
        loader.load_overlay(memory, _read_program(dos, place), segment, relocation=pointers[0])
        return None
    copies = {
        at: memory.read_far(pointers[2 * n + 1], pointers[2 * n], size)
        for n, (at, size) in enumerate(
            ((COMMAND_TAIL, TAIL_SIZE), (FIRST_FCB, FCB_SIZE), (SECOND_FCB, FCB_SIZE))
        )
    }
    variables = loader.variables_at(memory, segment or dos.psp_at(dos.state.psp).environment)
    length, *tail = copies[COMMAND_TAIL]
    start = load_child(dos, place, variables, bytes(tail[:length]).partition(b"\r")[0])
    for at, copy in copies.items():
        memory.write_far(start.psp, at, copy)
    if al == RUN:
        return enter(dos, start)
    sp = start.sp - 2 & 0xFFFF
    memory.write_far(start.ss, sp, bytes(2))  # the program's AX
    memory.write_far(es, bx + PARAMETERS.size, struct.pack("<4H", sp, start.ss, start.ip, start.cs))
    return None


@step
def end(dos: "Dos", code: int, ending: int) -> None:
    """The call returns from the parent's last one, to the child's terminate address."""
    memory, state, psp = dos.memory, dos.state, dos.psp_at(dos.state.psp)
    state.return_code = ending << 8 | code
    vectors = memory.read(psp.address_of("terminate_address"), SAVED_VECTORS_SIZE)
    memory.write(SAVED_VECTORS, vectors)
    if ending != Ending.RESIDENT and psp.parent != state.psp:
        for at in handles.table_of(dos, state.psp):
            handles.release(dos, at)
        state.load_segments.pop(state.psp, None)
        try:
            arena.free_all(memory, state.psp)
        except DosError:
            if psp.parent != dos.shell:
                raise Fault("a program has overwritten DOS's memory blocks") from None
    state.psp, state.transfer_area = psp.parent, (psp.parent, COMMAND_TAIL)
    ss, sp = divmod(dos.psp_at(state.psp).stack, 0x10000)
    dos.cpu.segments[SS], dos.cpu.registers[SP] = ss, sp
    frame = dos.frame = Frame(memory, ss, sp)
    (frame.cs, frame.ip), frame.carry = memory.pointer(SAVED_VECTORS), False


@plain_call(0x00, 0x4C)
def terminate(dos: "Dos", ah: int, al: int) -> Outcome:
    return end(al if ah else 0, Ending.NORMAL)


@plain_call(0x31)
def stay_resident(dos: "Dos", al: int, dx: int) -> Outcome:
    psp = dos.state.psp
    dos.psp_at(psp).top = psp + arena.set_size(dos.memory, psp, max(dx, SMALLEST_RESIDENT))
    return end(al, Ending.RESIDENT)


def divide_overflow() -> Outcome:
    return [ansi.show_plain(b"\r\nDivide overflow\r\n"), end(CRASHED, Ending.BROKEN)]


@call(0x4D)
def get_return_code(dos: "Dos") -> None:
    dos.frame.ax, dos.state.return_code = dos.state.return_code, 0


@plain_call(0x26)
def copy_psp(dos: "Dos", dx: int) -> None:
    memory, psp = dos.memory, dos.psp_at(dx)
    _remember_stack(dos)
    memory.write(psp, memory.read(linear(dos.state.psp, 0), loader.PSP_SIZE))
    memory.write(
        psp.address_of("terminate_address"), memory.read(SAVED_VECTORS, SAVED_VECTORS_SIZE)
    )
    psp.handles = dx << 16 | HANDLE_TABLE


@plain_call(0x55)
def make_child_psp(dos: "Dos", dx: int, si: int) -> None:
    parent = dos.state.psp
    _remember_stack(dos)
    loader.make_psp(dos, dx, si, parent)
    dos.psp_at(dx).environment = dos.psp_at(parent).environment
    loader.inherit_files(dos, parent, dx)
    dos.state.psp = dx


@plain_call(0x50)
def set_psp(dos: "Dos", bx: int) -> None:
    dos.state.psp = bx


@plain_call(0x51, 0x62)
def get_psp(dos: "Dos") -> None:
    dos.frame.bx = dos.state.psp
