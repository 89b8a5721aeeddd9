"""The Print Manager of a system with no printer. It starts, and gives records for a US letter."""

import struct
from dataclasses import dataclass
from typing import NoReturn

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Pointer,
    System,
    SystemData,
    Word,
    tool,
)

MISSING_DRIVER = 0x1301
RECORD_SIZE = 140
_JOB = 80
# The version; the device, dots per inch down and across; the page's and the paper's rectangles.
_LETTER = struct.pack("<4H8h", 4, 1, 36, 80, 0, 0, 378, 640, -18, -20, 378, 660)
_ONE_COPY = struct.pack("<3H", 1, 9999, 1)


@dataclass
class Printing(SystemData):
    error: int = 0
    document_name: int = 0


def _no_printer(system: System) -> NoReturn:
    system.data(Printing).error = MISSING_DRIVER
    system.machine.setup.notify("the program wants to print, but no printer is connected")
    raise CallError(MISSING_DRIVER)


@tool(0x0213)
def pm_start_up(system: System, user_id: Word, direct_page: Word) -> None:
    system.forget(Printing)


@tool(0x0913)
def pr_default(system: System, record: Handle) -> None:
    heap.set_content(
        system, record, (_LETTER.ljust(_JOB, b"\0") + _ONE_COPY).ljust(RECORD_SIZE, b"\0")
    )


@tool(0x0A13)
def pr_validate(system: System, record: Handle) -> bool:
    """Whether it had to be changed."""
    is_foreign = not heap.content_of(system, record).startswith(_LETTER)
    if is_foreign:
        pr_default(system, record)
    return is_foreign


@tool(0x0B13)
def pr_stl_dialog(system: System, record: Handle) -> bool:
    _no_printer(system)


@tool(0x0C13)
def pr_job_dialog(system: System, record: Handle) -> bool:
    _no_printer(system)


@tool(0x1613)
def pr_choose_printer(system: System) -> bool:
    _no_printer(system)


@tool(0x0D13)
def pr_pixel_map(system: System, location: Pointer, rect: Pointer, in_colour: bool) -> None:
    _no_printer(system)


@tool(0x0E13)
def pr_open_doc(system: System, record: Handle, port: Pointer) -> Pointer:
    _no_printer(system)


@tool(0x0F13)
def pr_close_doc(system: System, port: Pointer) -> None:
    raise CallError(MISSING_DRIVER)


@tool(0x1013)
def pr_open_page(system: System, port: Pointer, frame: Pointer) -> None:
    raise CallError(MISSING_DRIVER)


@tool(0x1113)
def pr_close_page(system: System, port: Pointer) -> None:
    raise CallError(MISSING_DRIVER)


@tool(0x1213)
def pr_pic_file(system: System, record: Handle, port: Pointer, status: Pointer) -> None:
    raise CallError(MISSING_DRIVER)


@tool(0x1413)
def pr_error(system: System) -> Word:
    return system.data(Printing).error


@tool(0x1513)
def pr_set_error(system: System, error: Word) -> None:
    system.data(Printing).error = error


@tool(0x1813)
def pr_get_printer_specs(system: System) -> tuple[Word, Word]:
    raise CallError(MISSING_DRIVER)


@tool(0x2313)
def pr_driver_ver(system: System) -> Word:
    raise CallError(MISSING_DRIVER)


@tool(0x2413)
def pr_port_ver(system: System) -> Word:
    raise CallError(MISSING_DRIVER)


@tool(0x2813)
def pr_get_printer_dvr_name(system: System) -> Pointer:
    raise CallError(MISSING_DRIVER)


@tool(0x2913)
def pr_get_port_dvr_name(system: System) -> Pointer:
    raise CallError(MISSING_DRIVER)


@tool(0x3413)
def pm_unload_driver(system: System, which: Word) -> None:
    """None is loaded."""


@tool(0x3513)
def pm_load_driver(system: System, which: Word) -> None:
    raise CallError(MISSING_DRIVER)


@tool(0x3613)
def pr_get_doc_name(system: System) -> Pointer:
    return system.data(Printing).document_name


@tool(0x3713)
def pr_set_doc_name(system: System, name: Pointer) -> None:
    system.data(Printing).document_name = name


@tool(0x3813)
def pr_get_pg_orientation(system: System, record: Handle) -> Word:
    """Portrait."""
    return 0
