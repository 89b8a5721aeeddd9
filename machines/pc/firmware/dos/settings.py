"""Calls that ask about DOS itself, or set its switches and the interrupt vectors."""

import struct
from typing import TYPE_CHECKING

from machines.cpu.i8088.state import linear
from machines.pc.firmware.dos.calls import call, plain_call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.state import DATA_SEGMENT, IN_DOS_FLAG, LIST_OF_LISTS

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

# The start of the swappable area: after four flags, the last error, the transfer area, the
# PSP, the return code, the drive and the break setting.
SWAPPABLE = struct.Struct("<4xH6xHHH2xHBB2x")
SERVER_CALL, COMMIT_ALL, GET_SWAPPABLE_AREA, SET_ERROR = 0x00, 0x01, 0x06, 0x0A
GET, SET, SWAP = range(3)
INVALID = 0xFF
# An error's class, the action that DOS suggests, and where it arose.
NOT_FOUND, OTHER_ERROR, ASK_AGAIN, UNKNOWN_PLACE = 8, 13, 3, 1


@plain_call(0x25)
def set_vector(dos: "Dos", al: int, ds: int, dx: int) -> None:
    dos.memory.set_pointer(4 * al, ds, dx)


@plain_call(0x35)
def get_vector(dos: "Dos", al: int) -> None:
    dos.frame.es, dos.frame.bx = dos.memory.pointer(4 * al)


@plain_call(0x2E)
def set_verify(dos: "Dos", al: int) -> None:
    dos.state.verifies = bool(al & 1)


@plain_call(0x54)
def get_verify(dos: "Dos") -> None:
    dos.frame.al = dos.state.verifies


@plain_call(0x30)
def get_version(dos: "Dos") -> None:
    frame = dos.frame
    frame.al, frame.ah = map(int, dos.machine.setup.options["dos_version"].split("."))
    frame.bx = frame.cx = 0


@plain_call(0x33)
def break_checking(dos: "Dos", al: int, dl: int) -> None:
    state = dos.state
    if al in (GET, SWAP):
        dos.frame.dl = state.checks_break
    if al in (SET, SWAP):
        state.checks_break = bool(dl & 1)
    elif al != GET:
        dos.frame.al = INVALID


@plain_call(0x34)
def get_in_dos_flag(dos: "Dos") -> None:
    """It stays zero: a call is over in an instant, or else can be interrupted by another."""
    dos.frame.es, dos.frame.bx = DATA_SEGMENT, IN_DOS_FLAG


@plain_call(0x37)
def switch_character(dos: "Dos", al: int) -> None:
    dos.frame.al, dos.frame.dl = 0 if al in (GET, SET) else INVALID, ord("/")


@plain_call(0x52)
def get_list_of_lists(dos: "Dos") -> None:
    dos.frame.es, dos.frame.bx = DATA_SEGMENT, LIST_OF_LISTS


@plain_call(0x59)
def get_extended_error(dos: "Dos") -> None:
    frame, code = dos.frame, dos.state.last_error
    is_missing = code in (Code.FILE_NOT_FOUND, Code.PATH_NOT_FOUND, Code.NO_MORE_FILES)
    frame.ax, frame.bh = code, NOT_FOUND if is_missing else OTHER_ERROR
    frame.bl, frame.ch = ASK_AGAIN, UNKNOWN_PLACE


@call(0x5D)
def internal(dos: "Dos", al: int, ds: int, dx: int) -> None:
    """The rest need SHARE or a network. The area is a copy: writing to it changes nothing."""
    frame, state = dos.frame, dos.state
    if al == GET_SWAPPABLE_AREA:
        segment, offset = state.transfer_area
        running = offset, segment, state.psp, state.return_code, state.drive, state.checks_break
        frame.ds, frame.si = DATA_SEGMENT, IN_DOS_FLAG - 1
        frame.cx = frame.dx = SWAPPABLE.size
        dos.memory.write_far(frame.ds, frame.si, SWAPPABLE.pack(state.last_error, *running))
    elif al == SET_ERROR:
        state.last_error = dos.memory.word(linear(ds, dx))
    elif al != COMMIT_ALL:
        if al == SERVER_CALL:
            dos.machine.note_unimplemented("INT 21h function 5D00h")
        raise DosError(Code.INVALID_FUNCTION)


@call(0x5E, 0x5F)
def network(dos: "Dos") -> None:
    """As DOS answers without one."""
    raise DosError(Code.INVALID_FUNCTION)


@plain_call(0x64)
def set_lookahead(dos: "Dos") -> None:
    """Whether to look for Ctrl-C while reading a device. It answers nothing."""


@plain_call(0x18, 0x1D, 0x1E, 0x20, 0x63, *range(0x69, 0x100))
def unassigned(dos: "Dos") -> None:
    """What DOS 3.3 does with the numbers that it has no use for."""
    dos.frame.al = 0
