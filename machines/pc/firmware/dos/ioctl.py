"""IOCTL: what a handle or a drive is."""

from enum import IntEnum
from typing import TYPE_CHECKING

from machines.core.steps import RESULT, Outcome
from machines.pc.firmware.dos import paths
from machines.pc.firmware.dos.calls import call
from machines.pc.firmware.dos.devices import READY, has_input, report_status
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.handles import file_of, is_console
from machines.pc.firmware.dos.state import OpenFile

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

# A handle's device information.
IS_DEVICE, NOT_AT_END, RAW, IS_CONSOLE, IS_NULL, NOT_WRITTEN = 0x8080, 0x40, 0x20, 0x13, 0x04, 0x40


class Control(IntEnum):
    GET_INFORMATION = 0x00
    SET_INFORMATION = 0x01
    INPUT_STATUS = 0x06
    OUTPUT_STATUS = 0x07
    IS_FIXED = 0x08
    IS_REMOTE_DRIVE = 0x09
    IS_REMOTE_HANDLE = 0x0A
    DRIVE_MAP = 0x0E


def _information(file: OpenFile) -> int:
    if file.drive is not None:
        return file.drive | NOT_WRITTEN * (not file.is_written)
    kind = IS_CONSOLE if is_console(file) else IS_NULL * (file.path == "NUL")
    return IS_DEVICE | NOT_AT_END | RAW * file.is_raw | kind


@call(0x44)
def control_device(dos: "Dos", al: int, bx: int, dx: int) -> Outcome:
    frame = dos.frame
    match al:
        case Control.GET_INFORMATION:
            frame.ax = frame.dx = _information(file_of(dos, bx))
        case Control.SET_INFORMATION:
            file_of(dos, bx).is_raw = bool(dx & RAW)
        case Control.INPUT_STATUS:
            return [has_input(dos, file_of(dos, bx)), report_status(RESULT)]
        case Control.OUTPUT_STATUS:
            frame.al = READY
        case Control.IS_REMOTE_HANDLE:
            frame.dx = _information(file_of(dos, bx)) & 0xFF
        case Control.IS_FIXED | Control.IS_REMOTE_DRIVE | Control.DRIVE_MAP:
            drive = paths.numbered(dos, frame.bl)
            paths.files_on(dos, drive)
            frame.ax, frame.dx = al == Control.IS_FIXED and not dos.machine.drives[drive], 0
        case _:
            dos.machine.note_unimplemented(f"INT 21h function 44{al:02X}h")
            raise DosError(Code.INVALID_FUNCTION)
    return None
